"""Threads and time limits for users' code, and ending a process that it has run in."""

import atexit
import faulthandler
import gc
import io
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any, NoReturn, TypeVar

T = TypeVar("T")

IN_PROCESS = "VOICEBENCH_IN_PROCESS"  # for a debugger: users' code gets no process of its own
HOOK_SECONDS = 60  # for a domain's or a scorer's function, and for importing a domain
START_SECONDS = 300  # for importing an agent or a scorer, and for a factory, as they may load a model
EXIT_SECONDS = 3

PACKAGE = str(Path(__file__).parent) + os.sep
_PLUMBING = (__file__, f"{PACKAGE}processes.py")
_LIBRARIES = (*(str(Path(root, "lib")) for root in (sys.prefix, sys.base_prefix)), "<")
_FRAME = re.compile(r'^  File "(.*)", line ([0-9]+)', re.M)
_exit = os._exit
_this_thread = threading.local()
_abandoned: list[Future[Any]] = []
_last_words: IO[bytes] | None = None  # in a process of ours: the pipe to the one that started it
_deadline_is_set = False


def is_wanted() -> bool:
    return not os.environ.get(IN_PROCESS)


def in_daemon_thread(work: Callable[[], T], name: str | None = None) -> Future[T]:
    """Not a pool's thread: hung code cannot be stopped, and must not hold up exit."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        _this_thread.process = os.getpid()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        except BaseException as error:  # raised again as it is, it would end whoever waits
            future.set_exception(RuntimeError(repr(error)))

    _catch_exits()
    threading.Thread(target=run, name=name, daemon=True).start()
    return future


def within(seconds: float, work: Callable[[], T]) -> T:
    """Runs it in a daemon thread, and waits. Raises `TimeoutError`, which says where it hangs."""
    threads: list[int] = []

    def noted() -> T:
        threads.append(threading.get_ident())
        return work()

    # C code that keeps the interpreter would never let the wait end. A process has only one such deadline.
    owns_deadline = threading.current_thread() is threading.main_thread() and not _deadline_is_set
    with ending_after(seconds + EXIT_SECONDS) if owns_deadline else nullcontext():
        done = wait([future := in_daemon_thread(noted)], seconds).done
    if done:
        return future.result()
    abandon(future)
    frame = sys._current_frames().get(threads[0]) if threads else None
    users = [at for at in traceback.extract_stack(frame) if _is_users(at.filename)] if frame else []
    place = f"{users[-1].filename}, line {users[-1].lineno}: the" if users else "The"
    raise TimeoutError(f"{place} code did not return within {seconds:g} s")


def abandon(work: Future[Any]) -> None:
    """Notes that nothing waits for this thread's work any longer."""
    if not work.done():
        _abandoned.append(work)


def has_hung_thread() -> bool:
    """Such a thread may hold a lock or a core, so its process should take no further call."""
    return not all(work.done() for work in _abandoned)


def is_apart() -> bool:
    """Whether this thread came from `in_daemon_thread`, so that another is timing it."""
    return getattr(_this_thread, "process", None) == os.getpid()


@cache
def _catch_exits() -> None:
    """On a thread that we gave to users' code, `os._exit` acts as `sys.exit`."""

    def exit_now(status: int) -> NoReturn:
        if is_apart():
            raise SystemExit(status)
        if _last_words:
            faulthandler.dump_traceback(_last_words, all_threads=False)
        _exit(status)

    os._exit = exit_now


@contextmanager
def keeping_folder() -> Iterator[None]:
    """Undoes a change of the working folder."""
    folder = ""
    with suppress(OSError):  # users' code may have moved to a folder, and deleted it
        folder = str(Path.cwd())
    try:
        yield
    finally:
        with suppress(OSError):
            os.chdir(folder)


def leave_promptly(status: int) -> None:
    """For when the work is done. A thread that is still running could hold up the exit, or abort it."""
    # Unlike `atexit`, this comes before Python waits for other threads.
    threading._register_atexit(lambda: threading.active_count() == 1 or leave(status))  # type: ignore[attr-defined]


def leave(status: int) -> NoReturn:
    """Ends the process, once its `atexit` handlers have run and its files are flushed."""
    with suppress(RuntimeError):  # Python 3.12 starts no thread this late
        threading.Timer(EXIT_SECONDS, _exit, [status]).start()
    atexit._run_exitfuncs()
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter):
            with suppress(OSError, ValueError):
                each.flush()
    _exit(status)


def leave_last_words_in(pipe: IO[bytes]) -> None:
    """For a process of ours: a crash, an exit or a missed deadline writes its stack there."""
    global _last_words
    _last_words = pipe
    faulthandler.enable(pipe, all_threads=False)
    _catch_exits()


def end_unless_told_again(seconds: float | None) -> None:
    """Sets a process of ours a deadline, or lifts it. It holds even while C code has the interpreter."""
    global _deadline_is_set
    _deadline_is_set = bool(_last_words and seconds)
    if _last_words and seconds:
        faulthandler.dump_traceback_later(seconds, file=_last_words, exit=True)
    elif _last_words:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def ending_after(seconds: float) -> Iterator[None]:
    end_unless_told_again(seconds)
    try:
        yield
    finally:
        end_unless_told_again(None)


@dataclass(frozen=True)
class Crash:
    """How a process of ours ended, and the code that it was in."""

    how: str
    stack: Sequence[tuple[str, str]] = ()  # files and lines, the innermost first, without libraries'
    called_exit: bool = False

    @classmethod
    def read(cls, last_words: str, status: int) -> "Crash":
        stacks = [
            [frame for frame in _FRAME.findall(thread) if _is_ours(frame[0]) or _is_users(frame[0])]
            for thread in last_words.split("\nThread ")
        ]
        if limit := re.search(r"^Timeout \((\d+):(\d+):(\d+)", last_words, re.M):
            seconds = int(limit[1]) * 3600 + int(limit[2]) * 60 + int(limit[3])
            busy = [stack for stack in stacks if stack and _is_users(stack[0][0])]
            return cls(f"hung for {seconds} s", busy[0] if busy else ())
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        return cls(how, stacks[0], called_exit=status >= 0 and bool(last_words))

    @property
    def users_file(self) -> Path | None:
        return Path(self.stack[0][0]) if self.stack and _is_users(self.stack[0][0]) else None

    def __str__(self) -> str:
        return (
            f"{self.how} in {file.name}, line {self.stack[0][1]}" if (file := self.users_file) else self.how
        )


def _is_ours(file: str) -> bool:
    return file.startswith(PACKAGE) and file not in _PLUMBING


def _is_users(file: str) -> bool:
    return not file.lower().startswith(tuple(map(str.lower, (PACKAGE, *_LIBRARIES))))

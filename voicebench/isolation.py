"""Threads and processes for users' code, so that its exit, crash or hang costs only the work in hand."""

import atexit
import faulthandler
import gc
import io
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NoReturn, TextIO, TypeVar

from voicebench.errors import InputError, VoicebenchError
from voicebench.redaction import redact_message
from voicebench.streams import filtered, take_standard_output, without_controls

T = TypeVar("T")

IN_PROCESS = "VOICEBENCH_IN_PROCESS"  # for a debugger: users' code gets no process of its own
HOOK_SECONDS = 60  # for a domain's or a scorer's function, and for importing a domain
START_SECONDS = 300  # for importing an agent or a scorer, and for a factory, as they may load a model
EXIT_SECONDS = 3

PACKAGE = str(Path(__file__).parent) + os.sep
_LIBRARIES = (*(str(Path(root, "lib")) for root in (sys.prefix, sys.base_prefix)), "<")
_FRAME = re.compile(r'^  File "(.*)", line ([0-9]+)', re.M)
_ANSWER = b"="
_LONGEST_LINE = 2**20
_exit = os._exit
_this_thread = threading.local()
_abandoned: list[Future[Any]] = []
_last_words: TextIO | None = None  # in a process of ours: the pipe to the one that started it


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

    future = in_daemon_thread(noted)
    if wait([future], seconds).done:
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

    def leave() -> None:
        if threading.active_count() == 1:
            return
        with suppress(RuntimeError):  # Python 3.12 starts no thread this late
            threading.Timer(EXIT_SECONDS, _exit, [status]).start()
        atexit._run_exitfuncs()
        for each in gc.get_objects():
            if type(each) in (io.TextIOWrapper, io.BufferedWriter):
                with suppress(OSError, ValueError):
                    each.flush()
        _exit(status)

    # Unlike `atexit`, this comes before Python waits for other threads.
    threading._register_atexit(leave)  # type: ignore[attr-defined]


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
    return file.startswith(PACKAGE) and file != __file__


def _is_users(file: str) -> bool:
    return not file.lower().startswith(tuple(map(str.lower, (PACKAGE, *_LIBRARIES))))


class ProcessEnded(VoicebenchError):
    """Users' code ended the process that it ran in."""


def command_for(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


@contextmanager
def process_options() -> Iterator[dict[str, Any]]:
    """For starting a process of ours. What it prints comes through this one, to be cleaned."""

    def relay() -> None:
        with os.fdopen(reading, "rb") as lines:
            while line := lines.readline(_LONGEST_LINE):
                with suppress(OSError, ValueError):
                    sys.stderr.write(without_controls(redact_message(line.decode(errors="replace"))))

    reading, writing = os.pipe()
    threading.Thread(target=relay, name="relay", daemon=True).start()
    # It must find the user's own modules where this process does. Calls run side by side in processes, so
    # maths libraries get one thread each.
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    try:
        yield {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": writing,
            "env": {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": path},
            "start_new_session": True,  # Ctrl-C is for the driver to handle
            "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
        }
    finally:
        os.close(writing)


def end_process(pid: int) -> None:
    """Ends one that was started with `process_options`, with any that it has left behind."""
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL) if hasattr(os, "killpg") else os.kill(pid, signal.SIGTERM)


@contextmanager
def serving() -> Iterator[tuple[TextIO, TextIO]]:
    """In a process of ours: its requests and answers, out of users' reach. A crash is told in the answers."""
    global _last_words
    requests, answers = os.fdopen(os.dup(0), encoding="utf-8"), take_standard_output()
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    if hasattr(os, "register_at_fork"):  # a fork that held the pipe open would hide this process's end
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, answers.fileno()))
    _last_words = answers
    faulthandler.enable(answers, all_threads=False)
    _catch_exits()
    with filtered(sys.stderr):
        try:
            yield requests, answers
        except BaseException:
            traceback.print_exc()
            _exit(1)
    end_unless_told_again(None)
    leave_promptly(0)


def end_unless_told_again(seconds: float | None) -> None:
    """Sets a process of ours a deadline, or lifts it. It holds even while C code has the interpreter."""
    if _last_words and seconds:
        faulthandler.dump_traceback_later(seconds, file=_last_words, exit=True)
    elif _last_words:
        faulthandler.cancel_dump_traceback_later()


class OwnProcess:
    """Calls functions in another process, which starts on first use and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._finalise: Callable[[], object] = lambda: None

    def close(self) -> None:
        """Also done when this is collected, or the program ends."""
        self._finalise()

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Raises `ProcessEnded`, or the function's own `VoicebenchError` or `OSError`."""
        if self._process is None:
            with process_options() as options:
                self._process = subprocess.Popen(command_for(__name__), **options)
            self._finalise = weakref.finalize(self, _close, self._process)
        process, last_words = self._process, b""
        assert process.stdin and process.stdout
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(b64encode(pickle.dumps((function, arguments))) + b"\n")
                process.stdin.flush()
            while (line := process.stdout.readline()) and not line.startswith(_ANSWER):
                last_words += line
        except KeyboardInterrupt:
            end_process(process.pid)
            raise
        if not line:
            self.close()
            self._process = None
            crash = Crash.read(last_words.decode(errors="replace"), process.returncode)
            raise ProcessEnded(f"its process {crash}.")
        answer: T | Exception = pickle.loads(b64decode(line.removeprefix(_ANSWER)))
        if isinstance(answer, Exception):
            raise answer
        return answer


def _close(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin and process.stdout
    with suppress(BrokenPipeError):
        process.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        process.wait(EXIT_SECONDS)
    end_process(process.pid)
    process.wait()
    process.stdout.close()


def call_once(where: str, function: Callable[..., T], *arguments: object) -> T:
    """Calls it in a process that then ends. If it ends early, that is bad input at `where`."""
    if _last_words or not is_wanted():
        with keeping_folder():
            return function(*arguments)
    process = OwnProcess()
    try:
        return process.call(function, *arguments)
    except ProcessEnded as ended:
        raise InputError(f"{where}: {ended}") from None
    finally:
        process.close()


def rehearse(where: str, function: Callable[..., object], *arguments: object) -> None:
    """Tries in another process, silently, what this one is about to do and could not survive."""
    if is_wanted() and not _last_words:
        call_once(where, _silently, function, *arguments)


def _silently(function: Callable[..., object], *arguments: object) -> None:
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    try:
        function(*arguments)
    except Exception as error:
        # The real attempt will report any other failure, but a hang need not be waited out twice.
        if isinstance(error, InputError) and has_hung_thread():
            raise


def serve_calls() -> None:
    with serving() as (requests, answers):
        for line in requests:
            function, arguments = pickle.loads(b64decode(line))
            try:
                with keeping_folder():
                    answer = function(*arguments)
            except (VoicebenchError, OSError) as error:
                answer = error
            except (SystemExit, KeyboardInterrupt) as error:
                answer = ProcessEnded(f"its code raised {error!r}.")
            end_unless_told_again(None)
            print((_ANSWER + b64encode(pickle.dumps(answer))).decode(), file=answers, flush=True)


if __name__ == "__main__":
    # Through its own name, so that the functions that it calls share this module's state.
    from voicebench import isolation

    isolation.serve_calls()

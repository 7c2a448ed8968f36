"""Processes for users' code, so that its exit, crash or hang costs only the work in hand."""

import gc
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
import weakref
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Any, NoReturn, TypeAlias, TypeVar

from voicebench import isolation, streams
from voicebench.errors import InputError, VoicebenchError
from voicebench.isolation import EXIT_SECONDS, Crash
from voicebench.redaction import remember_variables

T = TypeVar("T")

_ANSWER = b"="  # any other line is part of the process's last words
_POLL_SECONDS = 0.005
_PLAIN: dict[type, Callable[[Any], object]] = {
    str: str.__str__,
    int: int.__int__,
    float: float.__float__,
    dict: dict,
    list: list,
}


class ProcessEnded(VoicebenchError):
    """Users' code ended the process that it ran in."""


class ChildProcess:
    """A process of ours, from the side that starts it. What it prints comes through here, to be cleaned."""

    def __init__(self, *, forked: bool = False) -> None:
        relay = streams.OutputRelay(lambda line: sys.stderr.write(line))
        try:
            self._process: _Started = _Fork(relay.descriptor) if forked else _spawn(relay.descriptor)
        finally:
            os.close(relay.descriptor)
        self._finalise, self._closing = weakref.finalize(self, _close, self._process, relay), threading.Lock()
        self._last_words = b""
        self.spent = False  # a thread of users' code has hung in it

    def send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has ended, as `receive` will find
            self._process.stdin.write(b64encode(pickle.dumps(request)) + b"\n")
            self._process.stdin.flush()

    def serve(self, function: "Callable[[ParentProcess, T], None]", argument: T) -> None:
        """Has the function take all further requests. The process ends when it returns."""
        self.send((function, argument, True))

    def receive(self) -> Any:
        """Its next answer. Raises `EOFError` once it has ended."""
        assert self._process.stdout
        with suppress(ValueError):  # closed by another thread, or cut through by its last words
            while (line := self._process.stdout.readline()).endswith(b"\n"):
                if line.startswith(_ANSWER):
                    answer, variables, self.spent = pickle.loads(b64decode(line.removeprefix(_ANSWER)))
                    remember_variables(variables)
                    return answer
                self._last_words += line
        self.close()
        raise EOFError

    @property
    def crash(self) -> Crash:
        assert self._process.returncode is not None
        return Crash.read(self._last_words.decode(errors="replace"), self._process.returncode)

    def kill(self) -> None:
        _kill(self._process.pid)

    def close(self) -> None:
        """Also done when this is collected, or the program ends."""
        with self._closing:
            self._finalise()


class OwnProcess:
    """Calls functions in another process, which starts on first use and again after it has died."""

    def __init__(self) -> None:
        self._child: ChildProcess | None = None
        self._preparations: list[tuple[Callable[..., object], tuple[object, ...]]] = []
        self._turn = threading.RLock()

    def fork_if_safe(self) -> None:
        """Starts it now as a copy of this process, which saves the second that our imports take.

        Only the program does, on Linux, before it has a thread or anything that a copy would clean up.
        """
        threads = Path("/proc/self/task")
        if streams.are_taken() and threads.is_dir() and len(list(threads.iterdir())) == 2:  # with the relay
            self._child = ChildProcess(forked=True)

    def prepare(self, function: Callable[..., T], *arguments: object) -> T:
        """Calls it now, and again whenever the process is replaced."""
        answer = self.call(function, *arguments)
        self._preparations.append((function, arguments))
        return answer

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Raises `ProcessEnded`, or the function's own `VoicebenchError` or `OSError`."""
        with self._turn:
            if self._child is None:
                self._child = ChildProcess()
                try:
                    for preparation, given in self._preparations:
                        self.call(preparation, *given)
                except BaseException:
                    self.close()
                    raise
            child = self._child
            try:
                child.send((function, arguments, False))
                answer: T | Exception = child.receive()
            except KeyboardInterrupt:
                child.kill()
                raise
            except EOFError:
                self.close()
                raise ProcessEnded(f"its process {child.crash}.") from None
            if child.spent:
                self.close()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def hand_over(self) -> ChildProcess:
        """The process with all that it has imported, or a new one, for the caller to keep."""
        child, self._child = self._child, None
        return child or ChildProcess()

    def close(self) -> None:
        if self._child:
            self.hand_over().close()


def call_once(where: str, function: Callable[..., T], *arguments: object) -> T:
    """Calls it in a process that then ends. If it ends early, that is bad input at `where`."""
    with closing(OwnProcess()) as process:
        try:
            return process.call(function, *arguments)
        except ProcessEnded as ended:
            raise InputError(f"{where}: {ended}") from None


def _spawn(errors: int) -> "subprocess.Popen[bytes]":
    # It must find the user's own modules where this process does. Calls run side by side in processes, so
    # maths libraries get one thread each.
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": path},
        start_new_session=True,  # Ctrl-C is for the driver to handle
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
    )


class _Fork:
    """A copy of this process, with as much of `Popen` as is used here."""

    def __init__(self, errors: int) -> None:
        (requests, stdin), (stdout, answers) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            _serve_as_a_copy(requests, answers, errors)
        os.close(requests)
        os.close(answers)
        self.stdin: IO[bytes] = os.fdopen(stdin, "wb")
        self.stdout: IO[bytes] = os.fdopen(stdout, "rb")
        self.returncode: int | None = None

    def poll(self) -> int | None:
        if self.returncode is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.returncode = os.waitstatus_to_exitcode(ended[1])
        return self.returncode


_Started: TypeAlias = "subprocess.Popen[bytes] | _Fork"


def _close(process: _Started, relay: streams.OutputRelay) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError):
        process.stdin.close()
    deadline = time.monotonic() + EXIT_SECONDS
    while process.poll() is None:
        if time.monotonic() > deadline:
            _kill(process.pid)
        time.sleep(_POLL_SECONDS)
    _kill(process.pid)
    process.stdout.close()
    relay.drain()


def _kill(pid: int) -> None:
    """With any process that it has left behind."""
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL) if hasattr(os, "killpg") else os.kill(pid, signal.SIGTERM)


class ParentProcess:
    """In a process of ours: its requests and answers, out of users' reach. A crash is told in the answers."""

    def __init__(self) -> None:
        self._requests, self._answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._variables = dict(os.environ)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(2, 1)
        if hasattr(os, "register_at_fork"):  # a fork that held the pipe open would hide this process's end
            os.register_at_fork(after_in_child=lambda: os.dup2(nothing, self._answers.fileno()))
        isolation.leave_last_words_in(self._answers)

    def requests(self) -> Iterator[Any]:
        return (pickle.loads(b64decode(line)) for line in self._requests if line.endswith(b"\n"))

    def answer(self, value: object) -> None:
        """With the variables that users' code has set: a `.env` file's keys are for the parent to hide."""
        earlier, self._variables = self._variables, dict(os.environ)
        added = dict(self._variables.items() - earlier.items())
        _PlainPickler(data := io.BytesIO()).dump((value, added, isolation.has_hung_thread()))
        with suppress(BrokenPipeError):
            self._answers.write(_ANSWER + b64encode(data.getvalue()) + b"\n")
            self._answers.flush()


class _PlainPickler(pickle.Pickler):
    """The parent does not import users' code, so a value such as their `StrEnum` goes as its base."""

    def reducer_override(self, value: Any) -> Any:
        for base, plain in _PLAIN.items():
            if isinstance(value, base) and not type(value).__module__.startswith("voicebench."):
                return base, (plain(value),)
        return NotImplemented


def serve() -> None:
    parent = ParentProcess()
    sys.stdout = sys.stderr
    with streams.filtered(sys.stderr, sys.stderr):
        try:
            _answer_calls(parent)
        except BaseException:
            traceback.print_exc()
            isolation.leave(1)
    isolation.end_unless_told_again(None)
    isolation.leave_promptly(0)


def _answer_calls(parent: ParentProcess) -> None:
    for function, given, takes_over in parent.requests():
        if takes_over:
            function(parent, given)
            return
        try:
            with isolation.keeping_folder():
                answer = function(*given)
        except (VoicebenchError, OSError) as error:
            answer = error
        except (SystemExit, KeyboardInterrupt) as error:
            answer = ProcessEnded(f"its code raised {error!r}.")
        isolation.end_unless_told_again(None)
        parent.answer(answer)


def _serve_as_a_copy(*standard: int) -> NoReturn:
    """Leaves the fork with no more of its parent's files than a new process would have."""
    try:
        gc.freeze()  # else collecting would copy every page
        os.setsid()
        for number, descriptor in enumerate(standard):
            os.dup2(descriptor, number)
        nothing = os.open(os.devnull, os.O_RDWR)
        for number in {int(path.name) for path in Path("/proc/self/fd").iterdir()} - {0, 1, 2, nothing}:
            os.dup2(nothing, number, inheritable=False)  # not closed, as objects still hold the numbers
        sys.stderr = os.fdopen(2, "w", 1, errors="backslashreplace", closefd=False)
        serve()
    finally:
        isolation.leave(0)

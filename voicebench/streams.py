"""Standard output and error, through which no secret and no control character reaches the terminal."""

import atexit
import io
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from voicebench.redaction import redact_data, redact_message

# A terminal obeys these, or reorders the text around them. Tabs and line ends are not among them.
CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = re.compile(rf"[{CONTROLS}]|\r(?!\n)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LONGEST_LINE = 2**20
_DRAIN_SECONDS = 1
_taken = False


def without_controls(text: str) -> str:
    """Colours are dropped. The rest become escapes, which mean the same within a JSON string."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", _COLOUR.sub("", text))


class _Filtered:
    """A stream that cleans what is written, and drops it once the reader, such as `head`, has gone."""

    def __init__(self, stream: Any, clean: Callable[[Any], Any]) -> None:
        self._stream, self._clean = stream, clean

    def write(self, text: Any) -> int:
        with self._unless_closed():
            self._stream.write(self._clean(text))
        return len(text)

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        with self._unless_closed():
            self._stream.flush()

    def close(self) -> None:
        """Does nothing, as the results are still to come when a user's code closes it."""

    @property
    def buffer(self) -> "_Filtered":
        return _Filtered(self._stream.buffer, bytes)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _unless_closed(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            _point_at_nothing(self._stream.fileno())


class _Standard(_Filtered):
    """With `others`, only the thread that made it writes here. Users' functions run on other threads."""

    def __init__(
        self, stream: TextIO, redact: Callable[[str], str], others: "_Standard | None" = None
    ) -> None:
        super().__init__(stream, lambda text: without_controls(redact(text)))
        self.styled = _Filtered(stream, redact)  # for our own tables and colours
        self._others, self._owner = others, threading.get_ident()

    def write(self, text: str) -> int:
        return stream.write(text) if (stream := self._diverted()) else super().write(text)

    @property
    def buffer(self) -> _Filtered:
        stream = self._diverted() or self
        return _Filtered(
            stream._stream.buffer, lambda data: self._clean(str(data, errors="replace")).encode()
        )

    def _diverted(self) -> "_Standard | None":
        return None if threading.get_ident() == self._owner else self._others


@contextmanager
def filtered(results: TextIO, messages: TextIO) -> Iterator[None]:
    """Filters both, and makes them standard output and standard error."""
    errors = _Standard(messages, redact_message)
    output = _Standard(results, redact_data, errors)
    with redirect_stderr(cast(TextIO, errors)), redirect_stdout(cast(TextIO, output)):
        yield


def styled(stream: TextIO) -> TextIO:
    """The stream for a writer that makes its own escape sequences, and so cleans its own text."""
    return getattr(stream, "styled", stream)


class OutputRelay:
    """Cleans what is written to `descriptor`, by whole lines, as a secret may come in several writes."""

    def __init__(self, write: Callable[[str], object]) -> None:
        reading, self.descriptor = os.pipe()
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):  # C code that filled the pipe while it had the interpreter would hang
                fcntl.fcntl(reading, fcntl.F_SETPIPE_SZ, _LONGEST_LINE)

        def relay() -> None:
            with os.fdopen(reading, "rb") as lines:
                while line := lines.readline(_LONGEST_LINE):
                    with suppress(OSError, ValueError):
                        write(without_controls(redact_message(line.decode(errors="replace"))))

        self._thread = threading.Thread(target=relay, name="relay", daemon=True)
        self._thread.start()

    def drain(self) -> None:
        """For when the writers have closed it. A process that users' code left behind may not have."""
        if threading.current_thread() is not self._thread:  # on which a collector may run
            self._thread.join(_DRAIN_SECONDS)


def take_standard_streams() -> tuple[TextIO, TextIO]:
    """Output and error for the program alone. All else written to either is cleaned, and goes to error."""
    global _taken
    for number, name in ((1, "stdout"), (2, "stderr")):
        if getattr(sys, name) is None:  # closed before we began
            _point_at_nothing(number)
            setattr(sys, name, os.fdopen(number, "w", closefd=False))
    with suppress(OSError):  # libraries ask descriptors 1 and 2 for the width
        os.environ.setdefault("COLUMNS", str(os.get_terminal_size(2).columns or 80))
    results, messages = _private(sys.stdout), _private(sys.stderr)
    relay = OutputRelay(_private(sys.stderr).write)
    os.dup2(relay.descriptor, 1)
    os.dup2(relay.descriptor, 2)
    os.close(relay.descriptor)

    def drain(*streams: TextIO) -> None:
        for number, stream in enumerate(streams, 1):
            with suppress(OSError, ValueError):
                stream.flush()
            _point_at_nothing(number)
        relay.drain()

    atexit.register(drain, sys.stdout, sys.stderr)  # the first, so it runs after any that prints
    sys.stdout, _taken = sys.stderr, True
    return results, messages


def are_taken() -> bool:
    """Whether this process is the program, and not a user's own."""
    return _taken


def _private(stream: TextIO) -> TextIO:
    file = os.fdopen(os.dup(stream.fileno()), "wb")
    return io.TextIOWrapper(file, stream.encoding, "backslashreplace", line_buffering=True)


def _point_at_nothing(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)

"""Ctrl-C and SIGTERM as a request to stop."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STATUS = 128 + signal.SIGINT
# `timeout` and some launchers pass one signal on twice, and that is no sign of impatience.
_ECHO_SECONDS = 1.0


@contextmanager
def stopping_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """The first signal calls `stop`. A later one ends the process at once, which a run survives."""
    first: float | None = None

    def handle(*_: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            stop()
        elif time.monotonic() - first > _ECHO_SECONDS:
            os._exit(_STATUS)

    # Only the main thread may set a handler.
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    earlier = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler or signal.SIG_DFL)

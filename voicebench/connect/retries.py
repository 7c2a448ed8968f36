"""When to ask a busy server again, and when to stop asking."""

import re

from voicebench.connect.link import CallOver

LONGEST_WAIT = 180.0  # seconds in all, where no caller is waiting on the line
_MOST_TRIES = 6
_FIRST_DELAY = 0.5
_SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60}


class Busy(CallOver):
    """A rate limit or a passing outage. `delay` is the server's own, in seconds."""

    def __init__(self, detail: str, delay: float | None = None) -> None:
        super().__init__("provider_error", detail)
        self.delay = delay


class Backoff:
    """Counts the waits for one request."""

    def __init__(self, seconds: float) -> None:
        self._seconds_left, self._tries = seconds, 0

    def delay_after(self, busy: Busy) -> float:
        delay: float = _FIRST_DELAY * 2**self._tries if busy.delay is None else busy.delay
        self._tries += 1
        self._seconds_left -= delay
        if self._seconds_left < 0 or self._tries >= _MOST_TRIES:
            raise CallOver("provider_error", f"Gave up waiting for the server. {busy.detail}")
        return delay


def delay_in_text(text: str) -> float | None:
    """As in "Please try again in 1m2.5s." """
    advice = re.search(r"(?:try again|retry) in ((?:[0-9]+(?:\.[0-9]+)? ?(?:ms|s|m))+)", text, re.IGNORECASE)
    parts = re.findall(r"([0-9.]+) ?(ms|s|m)", advice[1].lower()) if advice else []
    return sum(float(number) * _SECONDS_IN[unit] for number, unit in parts) if parts else None

"""How long to wait before asking a busy server again, and when to give up."""

import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

FIRST_DELAY_SECONDS = 0.5
_LONGEST_DELAY_SECONDS = 30
_SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60}


class Backoff:
    """The delays for one request: at most `retries` of them, which add up to at most `seconds`."""

    def __init__(self, seconds: float, retries: int = 5) -> None:
        self._seconds_left, self._most_retries, self._retries = seconds, retries, 0

    def next_delay(self, asked: float | None = None) -> float | None:
        """The delay that the server asked for, or else one that doubles each time. None means give up."""
        doubled: float = min(FIRST_DELAY_SECONDS * 2**self._retries, _LONGEST_DELAY_SECONDS)
        delay = doubled if asked is None else asked
        self._retries += 1
        self._seconds_left -= delay
        return delay if self._seconds_left >= 0 and self._retries <= self._most_retries else None


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks us to wait."""
    readers: list[Callable[[], float]] = [
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    ]
    for read in readers:
        with suppress(KeyError, ValueError, OverflowError):
            if math.isfinite(delay := read()):
                return max(0.0, delay)
    return None


def delay_in_text(text: str) -> float | None:
    """The seconds that a message such as "Please try again in 1m2.5s" asks us to wait."""
    advice = re.search(r"(?:try again|retry) in ((?:[0-9]+(?:\.[0-9]+)? ?(?:ms|s|m))+)", text, re.IGNORECASE)
    parts = re.findall(r"([0-9.]+) ?(ms|s|m)", advice[1].lower()) if advice else []
    return sum(float(number) * _SECONDS_IN[unit] for number, unit in parts) if parts else None

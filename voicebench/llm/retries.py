"""The one retry loop for requests to models and to vendors' APIs."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from voicebench.llm.backoff import Backoff

T = TypeVar("T")

_OUTAGE_RETRIES = 3
_MOST_RETRIES = 10

# Called before each retry with the seconds that the failed request took, the seconds to wait, and the cause.
OnWait = Callable[[float, float, str], None]


class Retryable(Exception):
    """A rate limit or an outage, with the seconds that the server asked us to wait."""

    def __init__(self, problem: str, *, limited: bool = False, asked: float | None = None) -> None:
        super().__init__(problem)
        self.limited, self.asked = limited, asked


async def with_retries(
    attempt: Callable[[], Awaitable[T]],
    failure: Callable[[str], Exception],
    on_wait: OnWait | None,
    *,
    seconds: float,
    longest_wait: float,
    repeatable: bool = True,
) -> T:
    """Each attempt has `seconds`, and the waits have `longest_wait` in all. No `on_wait` means no retry."""
    backoff, outages = Backoff(longest_wait, _MOST_RETRIES), 0
    outage_retries = _OUTAGE_RETRIES if repeatable else 0
    while True:
        began = time.monotonic()
        try:
            async with asyncio.timeout(seconds):
                return await attempt()
        except TimeoutError:
            raise failure(f"gave no answer within {seconds:g} s") from None
        except Retryable as error:
            outages += not error.limited
            if not on_wait or outages > outage_retries or (delay := backoff.next_delay(error.asked)) is None:
                raise failure(str(error)) from None
            on_wait(time.monotonic() - began, delay, "rate_limit" if error.limited else "provider_retry")
        await asyncio.sleep(delay)

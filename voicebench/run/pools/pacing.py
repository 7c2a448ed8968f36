"""How many calls may run at once, and which are placed again. A machine without I/O."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.score import caller_delay

# "lost": a process of ours died. "late": this machine fell behind the real clock.
FailureKind: TypeAlias = Literal["never_connected", "late", "lost"]

MOST_ATTEMPTS = 3
# Give up after this many failures in a row. An agent that has answered before gets time to restart.
_GIVE_UP_AFTER: dict[FailureKind, int] = {"never_connected": 20, "late": 9, "lost": 9}
_GIVE_UP_BEFORE_FIRST_ANSWER = 5
_REDIAL_SECONDS = 0.5
_REASONS: dict[FailureKind, str] = {
    "never_connected": "{count} calls in a row never connected.",
    "late": "This machine fell behind the clock in {count} calls in a row, even one at a time.",
    "lost": "{count} calls in a row were lost with the process that placed them.",
}


@dataclass(frozen=True, slots=True)
class Decision:
    again: bool = False
    lowered: bool = False
    raised: bool = False


class Pacing:
    def __init__(self, concurrency: int) -> None:
        self.concurrency = self._most = concurrency
        self._prompt_calls = self._falls = 0
        self._in_a_row: Counter[FailureKind] = Counter()
        self._failures: Counter[str] = Counter()
        self._has_connected = False

    @property
    def give_up_reason(self) -> str | None:
        """Why no further call should begin, or None. A running call that succeeds clears it."""
        for failure, count in self._in_a_row.items():
            at_first = failure == "never_connected" and not self._has_connected
            # A process that dies loses all its calls at once.
            spare = self.concurrency - 1 if failure == "lost" else 0
            if count >= (_GIVE_UP_BEFORE_FIRST_ANSWER if at_first else _GIVE_UP_AFTER[failure] + spare):
                return _REASONS[failure].format(count=count)
        return None

    @property
    def pause(self) -> float:
        """Seconds to wait before the next call."""
        return _REDIAL_SECONDS if self._has_connected and self._in_a_row["never_connected"] else 0

    def ended(
        self, call: str, failure: FailureKind | None, concurrency_at_start: int, delays_ms: Sequence[int] = ()
    ) -> Decision:
        """Decides whether to retry a call that has ended, and whether to change the concurrency.

        `delays_ms` are the caller's own, for each of its answers.
        """
        self._has_connected |= failure in (None, "late")
        if failure is None:
            self._in_a_row.clear()
            return self._follow(delays_ms, concurrency_at_start) if delays_ms else Decision()
        if failure == "late" and concurrency_at_start > 1:
            # Each such retry runs among at most half as many calls as the last, so they are few.
            return Decision(again=True, lowered=self._lower(concurrency_at_start, 1 / 2))
        self._in_a_row[failure] += 1
        if failure == "never_connected":
            return Decision()
        self._failures[call] += 1
        return Decision(again=self._failures[call] < MOST_ATTEMPTS)

    def _follow(self, delays_ms: Sequence[int], concurrency_at_start: int) -> Decision:
        """One slow answer may be a long sentence to synthesise, so it takes two to lower the concurrency."""
        if sum(delay > caller_delay.MOST_MS for delay in delays_ms) > 1:
            return Decision(lowered=self._lower(concurrency_at_start, 3 / 4))
        if concurrency_at_start == self.concurrency and max(delays_ms) <= caller_delay.MOST_MS / 2:
            self._prompt_calls += 1
        # Each fall makes it slower to rise, so that a run settles under what the machine can do.
        if self.concurrency == self._most or self._prompt_calls < self.concurrency * self._falls:
            return Decision()
        self.concurrency = min(self._most, self.concurrency + max(1, self.concurrency // 4))
        self._prompt_calls = 0
        return Decision(raised=True)

    def _lower(self, concurrency_at_start: int, share: float) -> bool:
        """Calls that began before the last fall do not lower it again."""
        if not 1 < concurrency_at_start <= self.concurrency:
            return False
        self.concurrency = int(concurrency_at_start * share)
        self._prompt_calls, self._falls = 0, self._falls + 1
        return True

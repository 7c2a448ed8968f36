"""How many calls may run at once, and which are placed again. A machine without I/O."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

# "lost": a process of ours died. "late": this machine fell behind the real clock.
Mishap: TypeAlias = Literal["never_connected", "late", "lost"]

MOST_ATTEMPTS = 3
# After so many in a row, the rest would go the same way. An agent that has answered gets time to restart.
_HOPELESS: dict[Mishap, int] = {"never_connected": 20, "late": 9, "lost": 9}
_HOPELESS_AT_FIRST = 5
_REDIAL_SECONDS = 0.5
_REASONS: dict[Mishap, str] = {
    "never_connected": "{count} calls in a row never connected.",
    "late": "This machine fell behind the clock in {count} calls in a row, even one at a time.",
    "lost": "{count} calls in a row were lost with the process that placed them.",
}


@dataclass(frozen=True, slots=True)
class Decision:
    again: bool = False
    lowered: bool = False


class Pacing:
    def __init__(self, concurrency: int) -> None:
        self.concurrency = concurrency
        self._in_a_row: Counter[Mishap] = Counter()
        self._mishaps: Counter[str] = Counter()
        self._has_connected = False

    @property
    def hopeless(self) -> str | None:
        """Why no further call should begin, unless one that is still running goes well."""
        for mishap, count in self._in_a_row.items():
            at_first = mishap == "never_connected" and not self._has_connected
            # One death takes all the calls of its process with it.
            spare = self.concurrency - 1 if mishap == "lost" else 0
            if count >= (_HOPELESS_AT_FIRST if at_first else _HOPELESS[mishap] + spare):
                return _REASONS[mishap].format(count=count)
        return None

    @property
    def pause(self) -> float:
        """Seconds to wait before the next call."""
        return _REDIAL_SECONDS if self._has_connected and self._in_a_row["never_connected"] else 0

    def ended(self, call: str, mishap: Mishap | None, began_under: int) -> Decision:
        """`began_under` is the concurrency that was allowed when the call began."""
        self._has_connected |= mishap in (None, "late")
        if mishap is None:
            self._in_a_row.clear()
            return Decision()
        if mishap == "late" and began_under > 1:
            # Each such retry runs among at most half as many calls as the last, so they are few.
            lowered = began_under == self.concurrency
            if lowered:
                self.concurrency //= 2
            return Decision(again=True, lowered=lowered)
        self._in_a_row[mishap] += 1
        if mishap == "never_connected":
            return Decision()
        self._mishaps[call] += 1
        return Decision(again=self._mishaps[call] < MOST_ATTEMPTS)

"""When to make a sound between the end of the caller's turn and the agent's reply. No I/O."""

import random

from voicebench.log.seeds import derive_seed
from voicebench.log.time import Samples, ms

# Late enough for most agents to have ended the turn, so that the sound meets a reply in the making.
_SHARE_OF_GAP = (0.55, 0.85)
_FIRST_GUESS, _SHORTEST_GAP, _LONGEST_GAP = ms(1300), ms(400), ms(4000)


class GapTimer:
    """Aims by the agent's quickest reply so far, as a sound in the gap can only slow one."""

    def __init__(self, chance: float, seed: int, round_trip: Samples = 0) -> None:
        self._chance, self._seed, self._round_trip = chance, seed, round_trip
        self._turns = 0
        self._quickest: Samples | None = None
        self._since: Samples | None = None  # the end of the turn that awaits a reply
        self._due: Samples | None = None

    def began_turn(self) -> None:
        self._since = self._due = None

    def ended_turn(self, now: Samples) -> None:
        if not self._chance:
            return
        self._turns += 1
        rng = random.Random(derive_seed(self._seed, self._turns))
        gap = _FIRST_GUESS if self._quickest is None else self._quickest
        self._since = now
        self._due = now + round(gap * rng.uniform(*_SHARE_OF_GAP)) if rng.random() < self._chance else None

    def is_due(self, now: Samples, agent_began: Samples | None) -> bool:
        """True at most once in a gap. `agent_began` is the start of the agent's turn, while it lasts."""
        if self._since is not None and agent_began is not None:
            if (gap := agent_began - self._since - self._round_trip) >= _SHORTEST_GAP:
                self._quickest = min(gap, self._quickest or _LONGEST_GAP)
            self._since = self._due = None
        if self._due is None or now < self._due:
            return False
        self._due = None
        return True

"""Decides when the agent's quiet is the end of its turn, and when only a gap in a reply. No I/O."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.audio.gaps import ends_faintly, gaps_in
from voicebench.log.time import Samples, ms

# Signs that more of a reply is to come.
Sign: TypeAlias = Literal["open_item", "text_ahead", "text_behind", "mid_sound", "trickle"]

END_OF_TURN = ms(600)
LONGEST_GAP = ms(2500)  # whatever the signs say
_AFTER_A_FAINT_EDGE = ms(1300)
_WITH_MORE_QUEUED = ms(2000)
_LONGEST_QUEUED_PAUSE = ms(5000)
_TIME_TO_SOUND = ms(250)  # for the activity detector
_TRICKLE_GAP = ms(80)  # shorter ones are the jitter of any stream
_TIME_TO_YIELD = ms(1000)


@dataclass(frozen=True, slots=True)
class OpenReply:
    """A reply that has fallen quiet without being closed."""

    signs: frozenset[Sign]  # those that its item and its text give
    sound: Audio  # as it reached the line, up to now


class TurnEnd:
    def __init__(self) -> None:
        self._caller_sound: Samples | None = None  # the last, since the agent's turn began
        # A sign that came to nothing is this agent's habit, and must not slow its every turn.
        self._habits: set[Sign] = set()
        self._on_trial: set[Sign] = set()
        self._has_floor = False
        self._resumptions: deque[Samples] = deque()  # when queued sound goes on after a pause

    def queued(self, sound_until: Samples, loud: np.ndarray) -> None:
        """`loud` has the times of the loud samples that were just queued, after sound up to `sound_until`."""
        self._resumptions += loud[np.diff(loud, prepend=sound_until) > END_OF_TURN].tolist()

    def cleared(self) -> None:
        self._resumptions.clear()

    def caller_sounded(self, now: Samples) -> None:
        self._caller_sound = now
        self._on_trial = set()

    def agent_began(self) -> None:
        """If the agent goes on unprompted, the signs that we gave up on were right after all."""
        self._has_floor = True
        self._habits -= self._on_trial
        self._on_trial, self._caller_sound = set(), None

    def is_over(
        self,
        now: Samples,
        last_sound: Samples,
        reply: Callable[[], OpenReply | None],
        *,
        more_queued: bool,
        asked: bool = False,
    ) -> bool:
        """`asked`: the words so far are known, and end in a question."""
        quiet = now - last_sound
        while self._resumptions and self._resumptions[0] + _TIME_TO_SOUND < now:
            self._resumptions.popleft()
        # A caller who spoke in this pause would be talked over, by no decision of the agent's.
        if (
            self._has_floor
            and self._resumptions
            and self._resumptions[0] - last_sound <= _LONGEST_QUEUED_PAUSE
        ):
            return False
        if quiet < (_WITH_MORE_QUEUED if more_queued else END_OF_TURN):
            return False
        signs = self._signs(reply(), quiet) - self._habits
        if asked:
            signs.discard("trickle")
        if self._caller_sound is not None and self._caller_sound > last_sound - _TIME_TO_YIELD:
            signs &= {"open_item"}  # an agent that is talked over may rightly stop anywhere
        if signs and quiet < LONGEST_GAP:
            return False
        self._has_floor = False
        self._habits |= signs
        self._on_trial |= signs
        return True

    def _signs(self, reply: OpenReply | None, quiet: Samples) -> set[Sign]:
        if reply is None:
            return set()
        signs = set(reply.signs)
        for start, end in gaps_in(reply.sound):
            if end == len(reply.sound):
                if quiet < _AFTER_A_FAINT_EDGE or not ends_faintly(reply.sound[:start]):
                    signs.add("mid_sound")
            # The next gap may be longer than this one, and fall inside a pause.
            elif end - start >= _TRICKLE_GAP and quiet < min(END_OF_TURN + 2 * (end - start), LONGEST_GAP):
                signs.add("trickle")
        return signs

"""When the caller speaks. A machine without I/O: once a frame it sees the line and may name a move."""

import random
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from voicebench.caller.gap import GapTimer
from voicebench.log.seeds import derive_seed
from voicebench.log.time import Samples, ms

Move: TypeAlias = Literal[
    "reply", "break_silence", "interrupt", "backchannel", "cough", "cough_in_gap", "aside", "yield", "give_up"
]

WAIT_FOR_GREETING = ms(4000)
WAIT_FOR_REPLY = ms(9000)
# Words that ended under the caller's own get an answer only if the agent adds nothing in this time.
WAIT_AFTER_OVERLAP = ms(2500)
YIELD_AFTER = ms(1000)
_NEARLY_DONE = ms(500)
HABIT_WINDOW_MS = (1200, 4000)  # how far into the agent's turn


class AgentSide(Protocol):
    """What the caller can tell about the agent by ear."""

    @property
    def turn_start(self) -> Samples | None: ...
    @property
    def sounding(self) -> bool: ...
    @property
    def last_sound(self) -> Samples: ...
    @property
    def has_news(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Habits:
    """The chance of each, for every turn of the agent's."""

    interrupt: float = 0
    backchannel: float = 0
    cough: float = 0
    aside: float = 0
    window_ms: tuple[int, int] = HABIT_WINDOW_MS
    # These two are for every turn of the caller's.
    cough_in_gap: float = 0
    noise_in_gap: float = 0


class Floor:
    def __init__(self, habits: Habits, seed: int, silence_limit: Samples, round_trip: Samples = 0) -> None:
        self._chances: dict[Move, float] = {
            "interrupt": habits.interrupt,
            "backchannel": habits.backchannel,
            "cough": habits.cough,
            "aside": habits.aside,
        }
        self._window_ms = habits.window_ms
        self._seed, self._silence_limit = seed, silence_limit
        self._turn: tuple[Samples, Samples] | None = None  # the caller's, while it lasts
        self._turn_end: Samples = 0
        self._agents_move_since: Samples = 0  # prompts do not move this, so the silence limit is reached
        self._prompting = False
        self._agent_turn: Samples | None = None
        self._agent_turns = 0
        self._habit: tuple[Samples, Move] | None = None
        self._excused: list[tuple[Samples, Samples]] = []
        self._round_trip = round_trip
        self._coughs = GapTimer(habits.cough_in_gap, derive_seed(seed, "cough_in_gap"), round_trip)
        self.noises = GapTimer(habits.noise_in_gap, derive_seed(seed, "noise_in_gap"), round_trip)

    def excuse(self, start: Samples, end: Samples) -> None:
        """This time, lost to a rate limit or the like, does not count as the agent's silence."""
        self._excused.append((start, end))

    def began_turn(self, start: Samples, end: Samples) -> None:
        self._turn = (start, end)
        self._coughs.began_turn()
        self.noises.began_turn()

    def turn_grew(self, end: Samples) -> None:
        self._turn = self._turn and (self._turn[0], end)

    def ended_turn(self, now: Samples) -> None:
        self._turn, self._turn_end = None, now
        if not self._prompting:
            self._agents_move_since = now
            self._coughs.ended_turn(now)
            self.noises.ended_turn(now)

    def move(self, now: Samples, agent: AgentSide, *, busy: bool, holding: bool = False) -> Move | None:
        """The caller's move in this frame, if any.

        `busy`: it is thinking or making a sound. `holding`: it has a turn ready that the agent's speech
        delayed.
        """
        if agent.turn_start is not None and agent.turn_start != self._agent_turn:
            self._agent_turn = agent.turn_start
            self._habit = self._draw_habit(agent.turn_start)
        if self._turn:
            return "yield" if self._talked_over(now, agent, *self._turn) else None
        coughs = self._coughs.is_due(now, agent.turn_start)
        if busy:
            return None
        if coughs:
            return "cough_in_gap"
        if agent.turn_start is not None:
            if self._habit and now >= self._habit[0] and agent.sounding:
                (_, move), self._habit = self._habit, None
                self._prompting = False
                return move
            return None
        if agent.has_news or holding:
            if agent.last_sound <= self._turn_end and now < self._turn_end + WAIT_AFTER_OVERLAP:
                return None
            self._prompting = False
            return "reply"
        if self._quiet(max(agent.last_sound, self._agents_move_since), now) >= self._silence_limit:
            return "give_up"
        quiet_since = max(agent.last_sound, self._turn_end)
        if self._quiet(quiet_since, now) >= (WAIT_FOR_REPLY if quiet_since else WAIT_FOR_GREETING):
            self._prompting = quiet_since > 0
            return "break_silence"
        return None

    def _quiet(self, since: Samples, now: Samples) -> Samples:
        excused = sum(max(0, min(end, now) - max(start, since)) for start, end in self._excused)
        return now - since - excused - self._round_trip

    def _talked_over(self, now: Samples, agent: AgentSide, start: Samples, end: Samples) -> bool:
        began = agent.turn_start
        if began is None or began < start or not agent.sounding:
            return False
        return now - began >= YIELD_AFTER and end - now > _NEARLY_DONE

    def _draw_habit(self, start: Samples) -> tuple[Samples, Move] | None:
        self._agent_turns += 1
        drawn: list[tuple[Samples, Move]] = []
        for move, chance in self._chances.items():
            if chance:
                rng = random.Random(derive_seed(self._seed, move, self._agent_turns))
                if rng.random() < chance:
                    drawn.append((start + ms(rng.uniform(*self._window_ms)), move))
        # Nobody says "mm-hmm" to a greeting.
        return min(drawn) if drawn and self._turn_end else None

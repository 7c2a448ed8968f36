"""Reads each turn of the agent's: by the model if the run has one, and otherwise by rule."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from voicebench.caller.brain import CallerContext
from voicebench.caller.scripted import asks
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.own_steps import step_name
from voicebench.caller.scripted.rules.reader import CallerRuleReader
from voicebench.caller.scripted.skill import Skill
from voicebench.language.reading import Move, Reading, Subjects, Turn
from voicebench.llm.client import ModelError
from voicebench.log.events import Fault, Side
from voicebench.world.goal import Fact, Goal, OwnStep, Request

_GUIDANCE = Path(__file__).with_name("guidance.txt").read_text(encoding="utf-8").strip()
_TURNS_OF_CONTEXT = 12


class Listener:
    def __init__(self, context: CallerContext, goal: Goal, skill: Skill) -> None:
        self._context = context
        asked_as: dict[str, list[str]] = {}
        for name, fact in _facts_of(goal):
            asked_as.setdefault(name, []).extend(skill.describe(name, fact).asked_as)
        steps = {step_name(step): step for request in _requests_of(goal) for step in request.own_steps}
        writes = context.domain.writes()
        self._rules = CallerRuleReader(writes, asked_as, steps)
        slots = {name: _meaning(name, phrases) for name, phrases in sorted(asked_as.items())}
        self._subjects = Subjects(
            writes,
            {**skill.steps(), **{name: _step_meaning(step) for name, step in steps.items()}},
            {**slots, **asks.MEANINGS},
            "\n\n".join(filter(None, (_GUIDANCE, skill.guidance))),
        )
        self._history: list[Turn] = []
        self._readings: dict[str, HeardTurn] = {}  # of the current turn, which a stress event may read first

    @property
    def has_model(self) -> bool:
        return self._context.reader is not None

    def by_rules(self, text: str) -> HeardTurn:
        return HeardTurn(text, self._rules.read(text))

    async def read(self, text: str) -> HeardTurn:
        if text not in self._readings:
            reading = await self._ask_the_model(text)
            self._readings[text] = HeardTurn(text, reading, by_model=True) if reading else self.by_rules(text)
        return self._readings[text]

    def note(self, speaker: Side, text: str) -> None:
        """Adds a turn to the history that the reader gets as context."""
        self._readings.clear()
        if text:
            self._history = [*self._history, Turn(speaker, text)][-_TURNS_OF_CONTEXT:]

    async def _ask_the_model(self, text: str) -> Reading | None:
        reader = self._context.reader
        if reader is None or not text:
            return None
        try:
            readings = await reader.read([Turn("agent", text)], self._history, self._subjects)
        except ModelError as error:
            problem = str(error)
        else:
            if readings and (reading := readings[0]) and reading.moves:
                moves = tuple(map(_as_an_offer, reading.moves))
                return self._rules.with_alternatives(Reading(moves), text)
            problem = "Its answer was malformed."
        detail = f"The caller's reader failed, so the rules read this turn. {problem}"
        self._context.record(Fault(at=0, party="provider", detail=detail))
        return None


def _as_an_offer(move: Move) -> Move:
    """Turns a proposal into an offer if it leaves a value to choose, since a yes cannot answer it."""
    is_open = any(each.role == "option" and each.slot in move.asks_for for each in move.mentions)
    if move.act != "propose" or not is_open:
        return move
    return replace(move, act="offer", asks_for=tuple(slot for slot in move.asks_for if slot != asks.GO_AHEAD))


def _requests_of(goal: Goal) -> Iterator[Request]:
    for first in goal.requests:
        request: Request | None = first
        while request:
            yield request
            request = request.instead


def _facts_of(goal: Goal) -> Iterator[tuple[str, Fact]]:
    yield from goal.facts.items()
    for request in _requests_of(goal):
        yield from (*request.facts.items(), *request.keep.items())


def _meaning(name: str, asked_as: list[str]) -> str:
    phrases = ", ".join(f'"{phrase}"' for phrase in list(dict.fromkeys(asked_as))[:4])
    return name.replace("_", " ") + (f", also asked for as {phrases}" if phrases else "")


def _step_meaning(step: OwnStep) -> str:
    cues = ", ".join(f'"{cue}"' for cue in step.cues)
    advice = f"; it takes the agent's advice on the {' and '.join(step.choices)}" if step.choices else ""
    return f"the caller does this themselves{f', on words such as {cues}' if cues else ''}{advice}"

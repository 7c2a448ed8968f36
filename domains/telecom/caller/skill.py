"""The scripted caller with a phone in its hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicebench.caller.brain import CallerContext
from voicebench.caller.personas import Persona
from voicebench.caller.scripted import Clause, Report, Skill
from voicebench.caller.scripted.words import plain
from voicebench.language.reading import Reading
from voicebench.log.events import CallerError
from voicebench.world.goal import Fact, Request

from ..goals import HOME
from . import model_steps, small_talk
from .follower import Follower
from .handset import Handset, in_words
from .rules import InstructionReader
from .steps import PhoneStep

_TESTS = {"no_service": "signal", "mobile_data": "speed", "mms": "mms"}
_ASKS_WHERE = (
    *("abroad", "overseas", "traveling", "country", "at home", "home network", "coverage area"),
    *("are you in the", "where are you", "where you are", "your location", "current location"),
    *("on a trip", "holiday", "whereabouts", "on vacation", "away from home", "travelling", "in the states"),
)
_ASKS_WHICH_LINE = (
    "which one is",
    "affected line",
    "affected number",
    "line ending",
    "number ending",
    "which phone",
    "which cell",
    "which mobile",
)
_ASKS_HOW_MUCH = (
    "how much data",
    "how many gigabytes",
    "how many GB",
    "how many gigs",
    "amount of data",
    "top up amount",
    "how much would you",
    "how much do you",
    "how much should I add",
    "how much shall I add",
    "how many would you",
    "gig or two",
    "one or two",
    "one gig or",
)


class TelecomSkill(Skill):
    guidance = model_steps.GUIDANCE
    units = (("gb", "gig", "gigabyte"),)

    def __init__(self, context: CallerContext, persona: Persona) -> None:
        super().__init__(context, persona)
        goal = context.task.goal
        self._test = _TESTS.get(goal.options.get("problem", "")) if goal else None
        place = goal.facts.get("location") if goal else None
        handset = Handset(context, technical=persona.technical)
        self._follower = Follower(handset, persona, self._test, is_abroad=bool(place and place.value != HOME))
        self._listener = InstructionReader()

    def describe(self, name: str, fact: Fact) -> Fact:
        if name == "location":
            where = "I am at home right now." if fact.value == HOME else f"I am abroad, in {fact.value}."
            # Its value is the whole sentence, or "outside your home network?" would pass for a read-back.
            return Fact(value=where, kind="text", say=where, asked_as=_ASKS_WHERE)
        if name == "phone_number":
            return fact.model_copy(update={"asked_as": _ASKS_WHICH_LINE})
        if name == "gb_amount":
            return fact.model_copy(
                update={"say": f"I would like {fact.value} GB.", "asked_as": _ASKS_HOW_MUCH}
            )
        return fact

    def steps(self) -> Mapping[str, str]:
        return model_steps.STEP_MEANINGS

    async def follow(self, clauses: Sequence[Clause]) -> Report | None:
        asked = " ".join(clause.words for clause in clauses if clause.asks)
        if self._listener.calls_off(clauses):
            self._follower.call_off()
        return await self._respond(self._listener.steps(clauses), asked, _text_of(clauses))

    async def act_on(self, reading: Reading, text: str) -> Report | None:
        tokens = text.split()
        questions = [move.span for move in reading.of("request") if not move.tool and not move.asks_for]
        asked = " ".join(plain(" ".join(tokens[span.first : span.last + 1])) for span in questions)
        if model_steps.forbids_a_step(reading):
            self._follower.call_off()
        steps = model_steps.steps_in(reading)
        self._listener.follow_along(steps)
        return await self._respond(steps, asked, text)

    async def guess(self, clauses: Sequence[Clause]) -> Report | None:
        steps = self._listener.guesses(clauses, is_untested=self._follower.is_untested)
        return await self._respond(steps, "", _text_of(clauses)) if steps else None

    async def solved(self, request: Request) -> bool | None:
        return None if request.tool else await self._follower.is_solved()

    async def _respond(self, steps: Sequence[PhoneStep], asked: str, text: str) -> Report | None:
        if problem := small_talk.which_problem(asked, self._test):
            return Report((problem,))
        # What comes after a doubtful change may depend on it, so that waits too.
        doubt = next((at for at, step in enumerate(steps) if step.is_change and not step.sure), len(steps))
        sentences = [*small_talk.answers_to(asked), *await self._follower.take(steps[:doubt])]
        self._listener.note(self._follower.amiss)
        if doubt == len(steps):
            return Report(tuple(sentences)) if sentences else None
        self._listener.await_yes([replace(steps[doubt], sure=True), *steps[doubt + 1 :]])
        self.context.record(CallerError(at=0, kind="unsure", critical=False, detail=text))
        question = f"Do you want me to {in_words(steps[doubt])} now?"
        return Report((*sentences, question), "inform" if sentences else "ask")


def _text_of(clauses: Sequence[Clause]) -> str:
    return " ".join(clause.text for clause in clauses)

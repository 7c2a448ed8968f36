"""The scripted caller with a phone in its hand."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from voicebench.caller.brain import Scene
from voicebench.caller.personas import Persona
from voicebench.caller.scripted import Clause, Report, Skill
from voicebench.world.goal import Fact, Request

from ..goals import HOME
from .handset import Handset, Stuck, is_faulty, is_on, reworded
from .instructions import Listener, amiss_in, last_named
from .operations import Condition, Step, state_in
from .terms import SWITCHES

_TESTS = {"no_service": "signal", "mobile_data": "speed", "mms": "mms"}
_PROBLEMS = {
    "signal": "The problem is that I have no service.",
    "speed": "The problem is with mobile data.",
    "mms": "The problem is with picture messages.",
}
_ASKS_WHICH_PROBLEM = re.compile(r"\b(?:what is the|which|what (?:kind|type) of) (?:problem|issue)\b.* or ")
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
    "gig or two",
    "one or two",
    "one gig or",
)
_SOUNDS_HEALTHY = re.compile(
    r"\b(?:active|correct|fine|okay|good|right|excellent|works?|working|helps?|fix\w*|resolve\w*"
    r"|improve\w*|set"
    r"|granted|see|have|there|can|sends?|goes)\b"
)
_SOUNDS_FAULTY = re.compile(
    r"\b(?:not|no|still|missing|wrong|incorrect|broken|empty|blank|slow|poor|[23]g)\b"
)
_WORDS_IN_A_NUDGE = 6
_CALLS_OFF = re.compile(r"\b(?:do not|no need|never mind|skip)\b")
_REQUEST_SENT = re.compile(r"\bsent (?:\w+ ){0,3}request|\brequest (?:\w+ ){0,6}(?:been|was|is) sent")
_SMALL_TALK = {
    r"calling (?:me |us )?(?:from|on) (?:the|that|this|your) (?:\w+ )?(?:phone"
    r"|device)": "No, I am on another phone.",
    r"^is (?:the|that|this) (?:number|line) (?:that )?you (?:gave|provided)": "Yes, that is the one.",
    r"(?:have|did) you (?:\w+ ){0,4}(?:drop|damage|update|install)\w*": "Not that I know of.",
    r"(?:phone|device) (?:\w+ )?(?:(?:with|on|near) you\b|handy|nearby|there"
    r"|\w+ hand\b)": "Yes, I have it here.",
    r"every ?(?:where|app)|all (?:apps|the time)"
    r"|certain (?:spots|places|apps)": "It seems to be the same throughout.",
    r"when did (?:\w+ ){1,3}(?:start|begin|notice)|how long (?:ha|is)|since when"
    r"|been (?:doing|like|going on|happening)": "I'm not sure when it started.",
    r"(?:have|did) you (?:already )?tr(?:y|ied) (?!\w*(?:ing|end) (?:a|an|the) (?:pic|mms|photo))": (
        "I have only done what you asked so far."
    ),
}


class TelecomSkill(Skill):
    def __init__(self, scene: Scene, persona: Persona) -> None:
        super().__init__(scene, persona)
        goal = scene.task.goal
        self._test = _TESTS.get(goal.options.get("problem", "")) if goal else None
        self._listener = Listener()
        # Changes that a one-step-at-a-time caller has yet to make. New changes take their place.
        self._put_off: list[Step] = []
        self._last_seen: list[str] = []
        self._is_untested = False  # a change has been made, and nothing looked at since
        self._taken: set[Step] = set()
        self._handset = Handset(scene, technical=persona.technical)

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

    async def follow(self, clauses: Sequence[Clause]) -> Report | None:
        asked = " ".join(clause.words for clause in clauses if clause.asks)
        if self._test and _ASKS_WHICH_PROBLEM.search(asked):
            return Report((_PROBLEMS[self._test],))
        sentences = [answer for question, answer in _SMALL_TALK.items() if re.search(question, asked)]
        steps = [
            step for step in self._listener.steps(clauses) if not (step.only_once and step in self._taken)
        ]
        if any(_CALLS_OFF.search(clause.words) for clause in clauses):
            self._put_off = []
        if not steps and any(_REQUEST_SENT.search(clause.words) for clause in clauses):
            steps = [Step("look", "payment")]
        self._handset.wake()
        try:
            sentences += await self._take(steps)
        except Stuck:
            sentences.append("I tried, but the phone won't let me do that.")
        return Report(tuple(dict.fromkeys(sentences))) if sentences else None

    async def guess(self, clauses: Sequence[Clause]) -> Report | None:
        # Straight after a change, a few words such as "Anything?" can only ask whether it helped.
        asks_briefly = any(each.asks and len(each.words.split()) <= _WORDS_IN_A_NUDGE for each in clauses)
        subject = last_named(clauses) or ("problem" if self._is_untested and asks_briefly else None)
        try:
            return Report(tuple(await self._look(subject))) if subject else None
        except Stuck:
            return None

    async def solved(self, request: Request) -> bool | None:
        if request.tool or self._test is None:
            return None
        self._handset.wake()
        try:
            return not is_faulty(self._test, await self._handset.screen(self._test))
        except Stuck:
            return None

    async def _take(self, steps: Sequence[Step]) -> list[str]:
        if steps and all(step.verb == "look" for step in steps):
            steps = [*self._put_off, *steps]
        if steps:
            self._put_off = []
        said: dict[str, list[str]] = {}  # by subject, so that a change replaces the look that led to it
        changed: list[str] = []
        verdicts: dict[Condition | None, bool] = {}
        for at, step in enumerate(steps):
            if condition := step.condition:
                if condition not in verdicts:
                    verdicts[condition], seen = await self._holds(condition)
                    said.setdefault(condition.subject, seen)
                if not verdicts[condition]:
                    continue
            if step.verb == "look":
                if step.subject not in said:
                    said[step.subject] = await self._look(step.subject)
            elif changed and self.persona.one_step_at_a_time:
                self._put_off = [
                    replace(later, condition=None) if verdicts.get(later.condition) else later
                    for later in steps[at:]
                    if later.verb != "look"
                ]
                return [*chain(*said.values()), "What was the next step?"]
            else:
                has_changed, said[step.subject] = await self._change(step)
                self._taken.add(step)
                if has_changed:
                    self._is_untested = True
                    changed.append(step.subject)
                    said = {name: each for name, each in said.items() if name in changed or name in SWITCHES}
        return list(chain(*said.values()))

    async def _look(self, subject: str) -> list[str]:
        shown = (self._test or "bar") if subject == "problem" else subject
        screen = await self._handset.screen(shown)
        sentences = self._handset.describe(shown, screen)
        # The same sentence is the same sound, which an agent would mishear in the same way.
        if sentences == self._last_seen:
            sentences = reworded(shown, screen) or sentences
        self._last_seen, self._is_untested = sentences, False
        self._listener.note(amiss_in(sentences))
        if shown == self._test and not is_faulty(shown, screen):
            return [*sentences, "It is working now."]
        return [*sentences, "It is still not working."] if subject == "problem" and self._test else sentences

    async def _change(self, step: Step) -> tuple[bool, list[str]]:
        if step.verb == "do":
            return await self._handset.do(step.subject, step.value)
        if step.verb in ("on", "off"):
            changed, sentence = await self._handset.put(step.subject, step.verb == "on")
            return changed, [sentence]
        was_on = is_on(step.subject, await self._handset.screen(step.subject))
        sentences = [(await self._handset.put(step.subject, not was_on))[1]]
        if step.verb == "cycle" and not (was_on and step.subject == "airplane"):
            sentences.append((await self._handset.put(step.subject, was_on))[1])
        return True, sentences

    async def _holds(self, condition: Condition) -> tuple[bool, list[str]]:
        subject = (self._test or "bar") if condition.subject == "problem" else condition.subject
        screen = await self._handset.screen(subject)
        words = condition.words
        if subject in SWITCHES:
            holds = is_on(subject, screen) == (state_in(words) != "off")
        elif subject == "sim" and (states := re.findall(r"missing|locked", words)):
            holds = screen["sim"].startswith(tuple(states))
        else:
            claims_health = bool(_SOUNDS_HEALTHY.search(words)) and not _SOUNDS_FAULTY.search(words)
            holds = is_faulty(subject, screen) != claims_health
        return holds != condition.negated, self._handset.describe(subject, screen)

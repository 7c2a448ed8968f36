"""Carrying out phone steps, whichever reader found them, and saying what happened."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicebench.caller.personas import Persona

from .handset import Handset, Stuck, is_faulty, is_on, reworded
from .steps import PERMISSIONS, RESTART, SWITCHES, USUALLY_ON, PhoneStep, StepCondition

# The report of a change to one of these already says how it stands.
_SHOWN_BY_A_CHANGE = frozenset({*SWITCHES, "sim", "mode"})


@dataclass(frozen=True)
class _Told:
    subject: str
    sentences: Sequence[str]
    is_change: bool = False


class Follower:
    def __init__(self, handset: Handset, persona: Persona, test: str | None, *, is_abroad: bool) -> None:
        """`test` is the screen that shows whether the caller's problem is solved."""
        self._handset, self._persona, self._test, self._is_abroad = handset, persona, test, is_abroad
        # Changes that a one-step-at-a-time caller has yet to make. New changes take their place.
        self._put_off: list[PhoneStep] = []
        self._taken: set[PhoneStep] = set()
        self._last_seen: list[str] = []
        self._told: list[_Told] = []  # in this turn
        self.amiss: list[str] = []  # what this turn's looks found wrong, which "fix that" may mean next
        self.is_untested = False  # a change has been made, and nothing looked at since

    def call_off(self) -> None:
        self._put_off = []

    async def take(self, steps: Sequence[PhoneStep]) -> list[str]:
        self._handset.wake()
        self._told, self.amiss = [], []
        if steps:
            is_new = any(step.is_change and not self._is_done(step) for step in steps)
            steps, self._put_off = steps if is_new else [*self._put_off, *steps], []
        try:
            ending = await self._take_in_order(steps)
        except Stuck:
            ending = ["I tried, but the phone won't let me do that."]
        return list(dict.fromkeys([*(each for told in self._told for each in told.sentences), *ending]))

    async def is_solved(self) -> bool | None:
        self._handset.wake()
        try:
            return not is_faulty(self._test, await self._handset.screen(self._test)) if self._test else None
        except Stuck:
            return None

    async def _take_in_order(self, steps: Sequence[PhoneStep]) -> list[str]:
        verdicts: dict[StepCondition | None, bool] = {None: True}
        made: dict[str, PhoneStep] = {}  # the last change to each thing, as a turn often gives a step twice
        has_changed = False
        for at, step in enumerate(steps):
            if step.condition and step.condition not in verdicts:
                verdicts[step.condition] = await self._holds(step.condition)
            if not verdicts[step.condition] or await self._goes_without_saying(step):
                continue
            step = replace(step, condition=None)
            if not step.is_change:
                await self._look(step.subject)
            elif step.subject in made and (step.verb == "flip" or made[step.subject] == step):
                continue
            elif has_changed and self._persona.one_step_at_a_time:
                self._put_off = [
                    replace(later, condition=None) if verdicts.get(later.condition) else later
                    for later in steps[at:]
                    if later.is_change and made.get(later.subject) != later
                ]
                return ["What was the next step?"]
            else:
                if await self._change(step):
                    has_changed = True
                    made.pop(RESTART.subject, None)
                made[step.subject] = step
        return []

    def _is_done(self, step: PhoneStep) -> bool:
        if step.subject == RESTART.subject and PhoneStep("do", "payment") in self._taken:
            return False  # the restart may have come before the line was resumed
        return step.implied and replace(step, condition=None) in self._taken

    async def _goes_without_saying(self, step: PhoneStep) -> bool:
        if step.implied and step.subject == "payment":
            return await self._has_nothing_to_pay()
        return self._is_done(step)

    async def _has_nothing_to_pay(self) -> bool:
        return is_faulty("payment", await self._handset.screen("payment"))

    def _screen_for(self, subject: str) -> str:
        return (self._test or "bar") if subject == "problem" else subject

    async def _look(self, subject: str) -> None:
        shown = self._screen_for(subject)
        screen = await self._handset.screen(shown)
        if not any(
            t.subject == shown and (not t.is_change or shown in _SHOWN_BY_A_CHANGE) for t in self._told
        ):
            sentences = self._handset.describe(shown, screen)
            # The same sentence is the same sound, which an agent would mishear in the same way.
            if sentences == self._last_seen:
                sentences = reworded(shown, screen) or sentences
            self._last_seen = sentences
            self._told.append(_Told(shown, sentences))
        self.is_untested = False
        self.amiss += self._handset.amiss(shown, screen)
        if shown == self._test and not is_faulty(shown, screen):
            self._told.append(_Told("problem", ["It is working now."]))
        elif subject == "problem" and self._test:
            self._told.append(_Told("problem", ["It is still not working."]))

    async def _change(self, step: PhoneStep) -> bool:
        """Makes the change, and returns whether anything on the phone changed."""
        has_moved, sentences = await self._operate(step)
        stale = {step.subject, *(("permissions",) if step.subject in PERMISSIONS else ())}
        # What was seen before a change may no longer be true. Only other switches stay as they were.
        self._told = [
            told
            for told in self._told
            if told.is_change or (told.subject not in stale and (told.subject in SWITCHES or not has_moved))
        ]
        self._told.append(_Told(step.subject, sentences, is_change=True))
        if has_moved:
            self.is_untested = True
            self._taken.discard(RESTART)  # this change may need a restart of its own
            self._taken.add(step)
        return has_moved

    async def _operate(self, step: PhoneStep) -> tuple[bool, list[str]]:
        if step in self._taken and step.subject == "payment" and await self._has_nothing_to_pay():
            return False, ["I have already paid the bill."]
        if step.verb == "do":
            return await self._handset.do(step.subject, step.value)
        was_on = is_on(step.subject, await self._handset.screen(step.subject))
        if step.verb == "cycle":
            # "Off and on again" is never meant to leave airplane mode on, or mobile data off.
            ends_on = step.subject in USUALLY_ON or (was_on and step.subject != "airplane")
            positions = [not was_on, ends_on] if was_on == ends_on else [ends_on]
        else:
            positions = [not was_on if step.verb == "flip" else step.verb == "on"]
        results = [await self._handset.put(step.subject, on) for on in positions]
        return results[0][0], [sentence for _, sentence in results]

    async def _holds(self, condition: StepCondition) -> bool:
        if condition.state == "abroad":
            return self._is_abroad != condition.negated
        subject = self._screen_for(condition.subject)
        screen = await self._handset.screen(subject)
        await self._look(subject)
        if subject in SWITCHES and condition.state in ("on", "off"):
            holds = is_on(subject, screen) == (condition.state == "on")
        elif subject == "sim" and condition.state in ("missing", "locked"):
            holds = screen["sim"].startswith(condition.state)
        else:
            holds = is_faulty(subject, screen) != (condition.state in ("good", "on"))
        return holds != condition.negated

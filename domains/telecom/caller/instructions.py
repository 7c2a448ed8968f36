"""What an agent's turn tells the caller to look at or to change. Nothing here touches the phone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from voicebench.caller.scripted import Clause
from voicebench.caller.scripted.words import plain

from . import grammar
from .terms import SWITCHES, USUALLY_ON, tokenised

Verb = Literal["look", "on", "off", "flip", "cycle", "do"]
Mood = Literal["order", "question", "condition", "remark"]


@dataclass(frozen=True)
class Condition:
    subject: str
    words: str  # what is claimed of it
    negated: bool = False


@dataclass(frozen=True)
class Step:
    verb: Verb
    subject: str
    value: str = ""  # the network mode to set
    condition: Condition | None = None
    # "Once you have restarted, ..." asks for a restart only if there has been none.
    only_once: bool = field(default=False, compare=False)


_MODES = (("4g_5g_preferred", r"5g"), ("4g_only", r"4g"), ("3g_only", r"3g"), ("2g_only", r"2g"))
_PERMISSIONS = ("sms", "storage")
_ONLY_LOOKED_AT = frozenset({"bar", "signal", "network", "speed", "mms", "apps"})
_NOT_SUBJECTS = frozenset({"cycle", "restart", "reseat", "phone"})


@dataclass
class Listener:
    """Remembers what was spoken of, since "turn it off" may point back to an earlier turn."""

    _topics: list[str] = field(default_factory=list)

    def steps(self, clauses: Sequence[Clause]) -> list[Step]:
        steps: list[Step] = []
        condition: Condition | None = None
        claim = ""
        suggested: list[Step] = []  # "A restart may help. Could you try that?"
        gives_directions = any(grammar.DIRECTIONS.search(clause.words) for clause in clauses)
        for sentence in _sentences(clauses):
            earlier, condition, start = condition, None, len(steps)
            previous: tuple[Mood, str] = ("remark", "")
            for part, listed in sentence:
                mood = _mood(part, previous[0], listed=listed)
                if gives_directions and grammar.HOW_TO.match(part):
                    mood = "order"
                if (assumed := grammar.ONCE_YOU_HAVE.match(part)) and not grammar.NOT_AN_ORDER.search(part):
                    found = self._changes_in(assumed[1] + part[assumed.end() :], _subjects(part))
                    steps += [replace(step, condition=condition, only_once=True) for step in found]
                elif (
                    mood == "remark"
                    and grammar.SUGGESTS.search(part)
                    and not grammar.NOT_AN_ORDER.search(part)
                ):
                    suggested = self._changes_in(part, _subjects(part)) or suggested
                elif mood == "order" and suggested and grammar.DO_THAT.search(part):
                    steps = suggested + steps
                elif mood == "condition":
                    condition, held = self._condition(part, claim, earlier), len(steps)
                elif mood != "remark":
                    found = self._steps_in(part, mood, previous[1], after_a_step=bool(steps))
                    steps += [replace(step, condition=condition) for step in found]
                    claim = part if found else claim
                self._topics += _subjects(part)
                carries_on = (
                    mood == previous[0]
                    and not grammar.LOOKS.search(part)
                    and not grammar.CHANGES.search(part)
                )
                previous = (mood, previous[1] if carries_on else part)
            if condition and len(steps) == held:  # "Reset them if they are wrong."
                steps[start:] = [replace(step, condition=condition) for step in steps[start:]]
        return list(dict.fromkeys(steps))

    def last_named(self, clauses: Sequence[Clause]) -> str | None:
        """The last thing on the phone that a turn speaks of, unless as the agent's own business."""
        parts = [part for sentence in _sentences(clauses) for part, _ in sentence]
        named = [_subjects(part) for part in parts if not grammar.NOT_AN_ORDER.search(part)]
        return next((names[0] for names in reversed(named) if names and names[0] != "payment"), None)

    def _steps_in(self, part: str, mood: Mood, before: str, *, after_a_step: bool) -> list[Step]:
        subjects = _subjects(part)
        look, change = grammar.LOOKS.search(part), grammar.CHANGES.search(part)
        if mood == "order" and subjects and not look and not change and not grammar.IMPERATIVE.match(part):
            # "Turn off Data Saver and the VPN": the verb, and the state if there is none here, carry on.
            verb = (
                grammar.LOOKS.search(before)
                or grammar.CHANGES.search(before)
                or grammar.COMMAND.search(before)
            )
            own_state = _state(part)
            part = f"{verb[0] if verb else ''} {part} {'' if own_state else _state(before) or ''}"
            look, change = grammar.LOOKS.search(part), grammar.CHANGES.search(part)
        only_looks = mood == "question" or (look and (not change or look.start() < change.start()))
        if not only_looks and (changes := self._changes_in(part, subjects)):
            return changes
        if grammar.WORKING.search(part) and set(subjects) <= {"data", "signal"}:
            return [Step("look", "speed" if "data" in subjects else subjects[0] if subjects else "problem")]
        if subjects:
            return [Step("look", "permissions" if name in _PERMISSIONS else name) for name in subjects]
        if re.search(r"\b[2-5]g\b", part):
            return [Step("look", "signal")]
        points_back = grammar.LOOKS_AGAIN.search(part)
        if points_back and not after_a_step and self._topics:
            switches = [name for name in self._topics[-3:] if name in SWITCHES and _state(part)]
            return [Step("look", (switches or self._topics)[-1])]
        return []

    def _changes_in(self, part: str, subjects: list[str]) -> list[Step]:
        def about(*names: str) -> bool:
            return bool(set(names) & set(subjects or self._topics[-2:]))

        switches = [name for name in subjects if name in SWITCHES]
        state = _state(part)
        if "@reseat" in part or (about("sim") and grammar.RESEATS.search(part)):
            return [Step("do", "sim")]
        if grammar.RESETS.search(part) and about("apn", "mmsc"):
            return [Step("do", "apn"), *([Step("do", "phone")] if "@restart" in part else [])]
        if ("@restart" in part and " app" not in part) or (not subjects and grammar.POWERS_DOWN.search(part)):
            return [Step("do", "phone")]
        if grammar.PAYS.search(part) or (about("payment") and grammar.ACCEPTS.search(part)):
            return [Step("do", "payment")]
        if about("permissions", *_PERMISSIONS) and grammar.GRANTS.search(part):
            recent = [name for name in self._topics[-3:] if name in _PERMISSIONS]
            named = [name for name in subjects if name in _PERMISSIONS] or recent or _PERMISSIONS
            return [Step("do", name) for name in named]
        target = re.split(r"\b(?:instead of|rather than)\b", re.sub(r"\bfrom \w+", "", part))[0]
        modes = [mode for mode, pattern in _MODES if re.search(rf"\b{pattern}\b", target)]
        is_newest = about("mode") and grammar.NEWEST.search(part)
        if (modes or is_newest) and not switches and grammar.CHOOSES.search(part):
            return [Step("do", "mode", modes[0] if modes else _MODES[0][0])]
        verb: Verb | None = state or ("flip" if grammar.FLIP.search(part) else None)
        if (
            verb is None
            or not grammar.CHANGES.search(part)
            or (not switches and set(subjects) & _ONLY_LOOKED_AT)
        ):
            return []
        if not switches and grammar.PRONOUN.search(part):
            switches = self._switch_meant(verb)
        return [Step(verb, name) for name in switches]

    def _switch_meant(self, verb: Verb) -> list[str]:
        recent = [name for name in reversed(self._topics[-4:]) if name in SWITCHES]
        sensible = [name for name in recent if (name in USUALLY_ON) == (verb == "on")]
        return (sensible or recent)[:1]

    def _condition(self, part: str, claim: str, earlier: Condition | None) -> Condition | None:
        bare = grammar.BARE_CONDITION.fullmatch(part)
        if bare and "otherwise" in part:
            return earlier and replace(earlier, negated=not earlier.negated)
        subjects = _subjects(part)
        if not subjects and grammar.WORKING.search(part):
            subjects = ["problem"]
        elif not subjects and re.search(r"\b(?:it|they|so|yes|not)\b", part):
            subjects = self._topics[-1:]
        if not subjects:
            return None  # "if you can", "if the amount looks right"
        return Condition(subjects[0], claim if bare else part, bool(bare and bare[1]) or "unless" in part)


def _sentences(clauses: Sequence[Clause]) -> Iterator[list[tuple[str, bool]]]:
    """Each sentence in parts that hold one verb at most, and whether each is part of a question."""
    sentence: list[tuple[str, bool]] = []
    for clause in clauses:
        words = tokenised(", ".join(filter(None, map(plain, re.split(r",|>|—| - ", clause.text)))))
        if not re.search(r"[.?!:]", clause.text[-2:]):
            words = grammar.UNMARKED_START.sub(r"\1, ", words)
        parts = [part.strip() for part in grammar.BREAK.split(words) if part.strip()]
        sentence += [(part, clause.asks) for part in parts]
        if clause.text.rstrip("\"')").endswith((".", "?", "!", ":")):
            yield sentence
            sentence = []
    yield sentence


def _mood(part: str, previous: Mood, *, listed: bool) -> Mood:
    if grammar.CONDITION.match(part):
        return "condition"
    if (
        grammar.QUESTION.match(part)
        and not grammar.NOT_AN_ORDER.search(part)
        and not grammar.ORDERS.search(part)
    ):
        return "question" if listed or previous != "remark" or part.startswith("is @") else "remark"
    if grammar.NOT_AN_ORDER.search(part) or grammar.SUBORDINATE.match(part):
        return "remark"
    if grammar.IMPERATIVE.match(part) or grammar.ORDERS.search(part):
        return "order"
    if previous in ("order", "question") and not grammar.EXPLAINS.search(part):
        return previous
    return "question" if listed else "remark"


def _subjects(part: str) -> list[str]:
    return [name for name in dict.fromkeys(re.findall(r"@(\w+)", part)) if name not in _NOT_SUBJECTS]


def _state(part: str) -> Literal["on", "off", "cycle"] | None:
    return (
        "cycle"
        if "@cycle" in part
        else "off"
        if grammar.OFF.search(part)
        else "on"
        if grammar.ON.search(part)
        else None
    )


def claimed_state(condition: Condition) -> bool:
    """Whether a condition on a switch asks for it to be on."""
    return _state(condition.words) != "off"

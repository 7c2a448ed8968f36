"""What an agent's turn tells the caller to look at or to change. Nothing here touches the phone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from voicebench.caller.scripted import Clause
from voicebench.caller.scripted.words import plain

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


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![@\w])(?:{'|'.join(patterns)})\b")


_LEAD_IN = (
    r"(?:(?:okay|alright|great|so|now|next|first|second|finally|also|just|simply|and|but|then|afterwards|"
    r"after that|step (?!is)\w+|\d) )*"
)
_COMMANDS = (
    r"turn|switch|toggle|flip|enable|disable|activate|deactivate|connect|disconnect|check|look|see|verify"
    r"|confirm"
    r"|run|test|try|send|reset|restore|@restart|@reseat|remove|take|pop|pull|eject|put|insert|set|change"
    r"|choose"
    r"|select|pick|grant|allow|give|open|go|tap|pay|accept|approve|complete|make|ensure|power|use|tell|read"
    r"|have a|review|perform|do a|shut|stop|find|swipe|navigate|let me know|share|report"
)
_COMMAND = _any(_COMMANDS)
_IMPERATIVE = re.compile(rf"{_LEAD_IN}(?:{_COMMANDS})\b")
_ORDERS = _any(
    r"please|(?:can|could|would|will) you|let us|recommend|suggest|go ahead|(?:need|like|want|ask) you to",
    r"you (?:will |may |might |also |just |then |now )*(?:need to|have to|should(?! have| see| now| be)"
    r"|must|want to)",
    r"you can (?:now |then )?(?!also|either)\w+|we (?:will )?(?:need to|should)|(?:step|fix|thing to do) is"
    r"|how about",
    r"should be (?:turned |switched )?(?:on|off|enabled|disabled|set to)(?! now)|you (?:ought|got) to"
    r"|time to",
    r"why do not|would like to (?:know|see|check)|(?:needs? to|must|has to) be|do you (?:want|agree|accept)",
)
_QUESTION = re.compile(rf"{_LEAD_IN}(?:is|are|was|do you|does|did|have you|has|what|which|how|any|whether)\b")
_NOT_AN_ORDER = _any(
    r"(?<!why )do not|no need|not need to|never|avoid|leave|keep|later|thanks? (?:you )?for",
    r"(?:like|want) me to|(?:shall|should|may|can) i|let me (?!know)|i (?:will|can|have|am)",
    r"on (?:your|the) (?:line|account)|on (?:our|my) (?:end|side)",
)
_SUBORDINATE = re.compile(
    rf"{_LEAD_IN}(?:since|because|once|after(?! that)|before|while|without|now that"
    r"|which (?!@|apps|\w+ (?:do|is|are) )"
    r"|when|as it|as this|so that|so the|so it|until|to (?!do))"
)
_CONDITION = re.compile(rf"{_LEAD_IN}(?:if|in case|unless|otherwise)\b")
_BREAK = re.compile(
    r" ?, ?| (?=(?:and|then|but|because|since|once|until|before|without|unless|so that|so the|so it) )"
    r"|(?<!know)(?<!see)(?<!check)(?<!tell me)(?<!verify)(?<!confirm)(?<!out) (?=if )"
    r"|(?<=\bif so) |(?<=\bif not) "
    r"|(?<=\bis on) (?=turn|switch|dis)|(?<=\bis off) (?=turn|switch|enable)|(?<=\bit is) (?=turn |switch )"
)
# With no punctuation to go by, a sentence is taken to start at one of these.
_UNMARKED_START = re.compile(
    r"(?<![@\w])(?!(?:to|you|and|then|please|us|not|can|will|the|a|an|of|also|just|now|should|may|might|i"
    r"|we|by"
    r"|if|try|that"
    r"|quick|whether|what|there|how|why|so|would) )([@\w]+) "
    r"(?=(?:check|turn|switch|disconnect|run|reset|make|try|@restart|@reseat|please|let us"
    r"|i would recommend|is @\w+"
    r"|(?:could|can|would|are|do) you)\b)"
)
_LOOKS = _any(r"check|look|see|verify|confirm|tell|know|read|whether|what|which|review|show|find out|share")
_CHANGES = _any(
    r"(?:turn|switch|toggl|flip|enabl|disabl|activat|deactivat|connect|disconnect|tak|shut|stop|tap|set"
    r"|put|power)"
    r"(?:e|ing|ping|ting)?|make sure|ensure|be|get"
)
_OFF = _any(
    r"off|disabl\w+|deactivat\w+|disconnect\w*|out of|stop|no @\w+|not (?:on|enabled|active|connected)"
)
_ON = _any(
    r"on(?! (?:your|the|this|my) (?:@phone|settings))|enabl\w+|activat\w+|active|connect(?:ed|ing)?|reconnect"
)
_CHOOSES = re.compile(r"\b(?:set|chang|switch|choos|select|pick|updat|mov|sure|tap)")
_DIRECTIONS = _any(r"swipe|tap|press|go (?:in)?to|navigate|open|these steps")
_HOW_TO = re.compile(rf"{_LEAD_IN}to (?:turn|switch|enable|disable|disconnect|reset|grant|@re)")
_DO_THAT = _any(r"(?:do|try|trying) (?:that|this|so|both)|give (?:that|this) a (?:try|go|shot)")
_ONCE_YOU_HAVE = re.compile(rf"{_LEAD_IN}(?:once|after|when) you (?:have )?(\w+?(?=ed\b)|[@\w]+)(?:ed\b)?")
_SUGGESTS = re.compile(r"ing\b|@re")
_POWERS_DOWN = _any(
    r"(?:turn|switch|power|shut)\w* (?:(?:off|down) (?:your|the) @phone"
    r"|(?:your|the) @phone (?:off|down|@cycle))"
)
_FLIP = _any(r"toggl(?:e|ing)|flip")
_WORKING = _any(
    r"work(?:s|ing|ed)?(?! for you)|fix(?:ed|es)|(?:re)?solve[sd]?|help(?:s|ed)|(?:not|that) (?:help|fix)"
    r"|improv\w+",
    r"any (?:luck|better|change|difference)|better now|(?:try|test) (?:it |that )?(?:again|now|out)"
    r"|another try",
    r"(?:re)?run (?:the|another|that) test|retest|test again|any faster|^(?:is|does) the (?:issue|problem)",
    r"how it goes|go(?:es)? through|comes? back|restored|persists?|continues"
    r"|still (?:\w+ ){0,3}(?:problem|issue|trouble)s?",
)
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
        gives_directions = any(_DIRECTIONS.search(clause.words) for clause in clauses)
        for sentence in _sentences(clauses):
            earlier, condition, start = condition, None, len(steps)
            previous: tuple[Mood, str] = ("remark", "")
            for part, listed in sentence:
                mood = _mood(part, previous[0], listed=listed)
                if gives_directions and _HOW_TO.match(part):
                    mood = "order"
                if (assumed := _ONCE_YOU_HAVE.match(part)) and not _NOT_AN_ORDER.search(part):
                    found = self._changes_in(assumed[1] + part[assumed.end() :], _subjects(part))
                    steps += [replace(step, condition=condition, only_once=True) for step in found]
                elif mood == "remark" and _SUGGESTS.search(part) and not _NOT_AN_ORDER.search(part):
                    suggested = self._changes_in(part, _subjects(part)) or suggested
                elif mood == "order" and suggested and _DO_THAT.search(part):
                    steps = suggested + steps
                elif mood == "condition":
                    condition, held = self._condition(part, claim, earlier), len(steps)
                elif mood != "remark":
                    found = self._steps_in(part, mood, previous[1], after_a_step=bool(steps))
                    steps += [replace(step, condition=condition) for step in found]
                    claim = part if found else claim
                self._topics += _subjects(part)
                carries_on = mood == previous[0] and not _LOOKS.search(part) and not _CHANGES.search(part)
                previous = (mood, previous[1] if carries_on else part)
            if condition and len(steps) == held:  # "Reset them if they are wrong."
                steps[start:] = [replace(step, condition=condition) for step in steps[start:]]
        return list(dict.fromkeys(steps))

    def _steps_in(self, part: str, mood: Mood, before: str, *, after_a_step: bool) -> list[Step]:
        subjects = _subjects(part)
        look, change = _LOOKS.search(part), _CHANGES.search(part)
        if mood == "order" and subjects and not look and not change and not _IMPERATIVE.match(part):
            # "Turn off Data Saver and the VPN": the verb, and the state if there is none here, carry on.
            verb = _LOOKS.search(before) or _CHANGES.search(before) or _COMMAND.search(before)
            own_state = _state(part)
            part = f"{verb[0] if verb else ''} {part} {'' if own_state else _state(before) or ''}"
            look, change = _LOOKS.search(part), _CHANGES.search(part)
        only_looks = mood == "question" or (look and (not change or look.start() < change.start()))
        if not only_looks and (changes := self._changes_in(part, subjects)):
            return changes
        if _WORKING.search(part) and set(subjects) <= {"data", "signal"}:
            return [Step("look", "speed" if "data" in subjects else subjects[0] if subjects else "problem")]
        if subjects:
            return [Step("look", "permissions" if name in _PERMISSIONS else name) for name in subjects]
        if re.search(r"\b[2-5]g\b", part):
            return [Step("look", "signal")]
        points_back = re.search(
            r"\b(?:is it|are they|on or off|check (?:it|that|again)|(?:whether|if) it is"
            r"|(?:it|they) (?:says?|shows?))\b",
            part,
        )
        if points_back and not after_a_step and self._topics:
            switches = [name for name in self._topics[-3:] if name in SWITCHES and _state(part)]
            return [Step("look", (switches or self._topics)[-1])]
        return []

    def _changes_in(self, part: str, subjects: list[str]) -> list[Step]:
        def about(*names: str) -> bool:
            return bool(set(names) & set(subjects or self._topics[-2:]))

        switches = [name for name in subjects if name in SWITCHES]
        state = _state(part)
        if "@reseat" in part or (
            about("sim") and re.search(r"\b(?:out|remov\w+|eject|insert\w*|back in)\b", part)
        ):
            return [Step("do", "sim")]
        if re.search(r"\b(?:reset\w*|restor(?:e|ing)|defaults?)\b", part) and about("apn", "mmsc"):
            return [Step("do", "apn"), *([Step("do", "phone")] if "@restart" in part else [])]
        if ("@restart" in part and " app" not in part) or (not subjects and _POWERS_DOWN.search(part)):
            return [Step("do", "phone")]
        if re.search(r"\bpay(?:ing)?\b", part) or (
            about("payment")
            and re.search(r"\b(?:make (?!sure)|accept|approve|complete|settle|proceed|authori)", part)
        ):
            return [Step("do", "payment")]
        if about("permissions", *_PERMISSIONS) and re.search(
            r"\b(?:grant|allow|giv|enabl|add|on\b|sure)", part
        ):
            recent = [name for name in self._topics[-3:] if name in _PERMISSIONS]
            named = [name for name in subjects if name in _PERMISSIONS] or recent or _PERMISSIONS
            return [Step("do", name) for name in named]
        target = re.split(r"\b(?:instead of|rather than)\b", re.sub(r"\bfrom \w+", "", part))[0]
        modes = [mode for mode, pattern in _MODES if re.search(rf"\b{pattern}\b", target)]
        is_newest = about("mode") and re.search(r"\b(?:auto\w*|newest|fast\w+|higher|newer)\b", part)
        if (modes or is_newest) and not switches and _CHOOSES.search(part):
            return [Step("do", "mode", modes[0] if modes else _MODES[0][0])]
        verb: Verb | None = state or ("flip" if _FLIP.search(part) else None)
        if verb is None or not _CHANGES.search(part) or (not switches and set(subjects) & _ONLY_LOOKED_AT):
            return []
        if not switches and re.search(
            r"\b(?:it|that|this|them|feature|setting|option|switch|disconnect$)\b", part
        ):
            switches = self._switch_meant(verb)
        return [Step(verb, name) for name in switches]

    def _switch_meant(self, verb: Verb) -> list[str]:
        recent = [name for name in reversed(self._topics[-4:]) if name in SWITCHES]
        sensible = [name for name in recent if (name in USUALLY_ON) == (verb == "on")]
        return (sensible or recent)[:1]

    def _condition(self, part: str, claim: str, earlier: Condition | None) -> Condition | None:
        bare = re.fullmatch(
            rf"{_LEAD_IN}(?:otherwise|if (?:so|yes|(?:it is|they are|you are|it does)?( ?not)?))", part
        )
        if bare and "otherwise" in part:
            return earlier and replace(earlier, negated=not earlier.negated)
        subjects = _subjects(part)
        if not subjects and _WORKING.search(part):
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
            words = _UNMARKED_START.sub(r"\1, ", words)
        parts = [part.strip() for part in _BREAK.split(words) if part.strip()]
        sentence += [(part, clause.asks) for part in parts]
        if clause.text.rstrip("\"')").endswith((".", "?", "!", ":")):
            yield sentence
            sentence = []
    yield sentence


def _mood(part: str, previous: Mood, *, listed: bool) -> Mood:
    if _CONDITION.match(part):
        return "condition"
    if _QUESTION.match(part) and not _NOT_AN_ORDER.search(part) and not _ORDERS.search(part):
        return "question" if listed or previous != "remark" or part.startswith("is @") else "remark"
    if _NOT_AN_ORDER.search(part) or _SUBORDINATE.match(part):
        return "remark"
    if _IMPERATIVE.match(part) or _ORDERS.search(part):
        return "order"
    if previous in ("order", "question") and not re.search(
        r"\b(?:it|this|that) (?:will|can|should|may)\b", part
    ):
        return previous
    return "question" if listed else "remark"


def _subjects(part: str) -> list[str]:
    return [name for name in dict.fromkeys(re.findall(r"@(\w+)", part)) if name not in _NOT_SUBJECTS]


def _state(part: str) -> Literal["on", "off", "cycle"] | None:
    return "cycle" if "@cycle" in part else "off" if _OFF.search(part) else "on" if _ON.search(part) else None


def claimed_state(condition: Condition) -> bool:
    """Whether a condition on a switch asks for it to be on."""
    return _state(condition.words) != "off"

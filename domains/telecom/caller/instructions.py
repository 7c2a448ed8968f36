"""What an agent's turn tells the caller to look at or to change. Nothing here touches the phone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from voicebench.caller.scripted import Clause
from voicebench.caller.scripted.words import plain

from .grammar import LEAD_IN, MOVES, VERBLESS, Part, any_of, sentences
from .operations import Condition, Step, change_to, evident_change, mode_in, state_in
from .terms import PERMISSIONS, SWITCHES, USUALLY_ON, things_in, tokenised

_TOPICS_IN_MIND = 4
_ONLY_LOOKED_AT = frozenset({"bar", "signal", "network", "speed", "mms", "apps"})

_LOOKS = any_of(
    r"check|look|see|verify|confirm|tell|know|read|whether",
    r"what(?! (?:i|we|you) (?:\w+ ){0,5}(?:do|need|want))|which",
    r"review|show|find|share|peek|glance|spot|notice",
)
_LOOKS_AGAIN = any_of(
    r"is (?:it|that one)|are they|on or off|(?:check|look at|read) (?:it|that|again)",
    r"(?:whether|if) (?:it|that) is",
    r"(?:take|have) a (?:\w+ )?(?:look|peek)|you (?:have|got|use|using) (?:it|that|one)",
    r"(?:it|they|that) (?:says?|shows?|reads?|set to)|see (?:it|that one)$",
)
_TRIES = any_of(
    r"work(?:s|ing|ed)?(?! for you)|fix(?:ed|es)|(?:re)?solve[sd]?|help(?:s|ed)|(?:not|that) (?:help|fix)",
    r"any (?:luck|joy|good|change|difference|\w+er(?<!other))",
    r"(?:it|that|things) (?:\w+ ){0,2}(?:better|fast(?:er)?|quicker)|(?:better|faster) now|improv\w+",
    r"^(?:better|faster)|restored|persists?|continues|(?:try|test) (?:it |that )?(?:again|now|out)",
    r"re(?:test|try|send)",
    r"try sending",
    r"(?:another|a|one more) (?:try|go|shot|whirl|spin|test)|(?:run|do)\w* (?:the|another|that) test|rerun",
    r"(?:run|send) (?:it|that|one) (?:again|now|once more|one more)|how it goes",
    r"how (?:is|does|are) (?:it|that|everything|things|we)(?! sound)",
    r"go(?:es)? through|comes? back|do(?:es)? (?:the trick|it$|anything)|loads?|loading",
    r"^(?:is|does) the (?:issue|problem)|still (?:\w+ ){0,3}(?:problem|issue|trouble)s?",
)
_POINTS_BACK = any_of(
    r"(?<!if )(?<!when )it(?! is| will| should)|them|both|the same",
    r"(?:that|this|those|these)(?! @| is| will| you)",
    r"feature|setting|option|switch|toggle|slider|box|card|tray|yours|reset|defaults?",
    r"(?:off|on|\w+able|disconnect|allow)(?= please| for| now|$)",
)
_PARTICLES = any_of(r"on|off|out")
_HANDLES = any_of(
    rf"(?:{MOVES}|tak|slid|toggl|tap|hit|set|pull|yank|whip|slip|push|swip|bump)\w{{0,4}}|be|want|need|have"
)
_LEAVES_NO_DOUBT = any_of(
    r"(?:turn|switch|toggl|flip|shut|enabl|disabl|(?:dis|re)?connect|(?:de)?activat)\w*"
)
_SEVERAL = any_of(r"both|them|those|these")
_NAVIGATES = any_of(r"(?:go|head) (?:in)?to|navigate|open|these steps|settings")
_HOW_TO = re.compile(rf"{LEAD_IN}to (?:turn|switch|enable|disable|disconnect|reset|grant|@re)")
_SUGGESTS = re.compile(r"ing\b|@re|\breset\b")
_DO_THAT = any_of(
    r"(?:do|doing|try|trying) (?:that|this|so|both|it|one)(?! again)|^please$",
    r"give (?:that|this|it) a (?:try|go|shot|whirl|press|tap)",
    r"(?:tap|hit|press|select|pick|choose) (?:that|it)|go for it",
)
_ONCE_YOU_HAVE = re.compile(rf"{LEAD_IN}(?:once|after|when) you (?:have )?(\w+?(?=ed\b)|[@\w]+)(?:ed\b)?")
_BARE_CONDITION = re.compile(
    rf"{LEAD_IN}(?:otherwise|if (?:so|yes|(?:it is|they are|you are|it does|you do)?( ?not)?))"
)
_ONLY_THINGS = re.compile(
    r"(?:(?:and|also|plus|then|the|your|too|as well|access|settings|for (?:it|me)|@(?!re)\w+) ?)+"
)


class Listener:
    """Remembers what was spoken of, since "turn it off" may point back to an earlier turn."""

    def __init__(self) -> None:
        self._topics: list[str] = []  # the latest first
        self._is_navigating = False  # among directions, "tap it" opens a screen

    def note(self, things: Iterable[str]) -> None:
        self._topics = list(dict.fromkeys([*things, *self._topics]))[:_TOPICS_IN_MIND]

    def steps(self, clauses: Sequence[Clause]) -> list[Step]:
        steps: list[Step] = []
        condition: Condition | None = None
        claim = ""
        suggested: list[Step] = []  # "A restart may help. Could you try that?"
        self._is_navigating = any(_NAVIGATES.search(clause.words) for clause in clauses)
        parsed = list(sentences(clauses))
        gives_orders = any(part.mood == "order" for sentence in parsed for part in sentence)
        for sentence in parsed:
            earlier, condition, start, before = condition, None, len(steps), ""
            for part in sentence:
                words, mood = part.words, part.mood
                if mood == "remark" and gives_orders and _HOW_TO.match(words):
                    mood = "order"
                if _ONLY_THINGS.fullmatch(words) and things_in(words) and things_in(before):
                    # "Turn off Data Saver and the VPN."
                    words = before.replace(f"@{things_in(before)[0]}", f"@{things_in(words)[0]}")
                if mood == "condition":
                    condition, held = self._condition(words, claim, earlier), len(steps)
                elif mood == "remark" and (assumed := _ONCE_YOU_HAVE.match(words)):
                    found = self._changes_in(assumed[1] + words[assumed.end() :])
                    steps += [replace(step, condition=condition, only_once=True) for step in found]
                elif mood == "remark":
                    suggested = self._suggested_by(words) or suggested
                elif mood == "order" and suggested and _DO_THAT.search(words):
                    steps, suggested = (
                        [*(replace(step, condition=condition) for step in suggested), *steps],
                        [],
                    )
                elif mood in ("order", "question"):
                    found = self._steps_in(Part(words, mood), after_a_step=bool(steps))
                    steps += [replace(step, condition=condition) for step in found]
                    claim = words if found else claim
                self.note(things_in(part.words))
                if steps and steps[-1].subject == "phone":
                    self._topics = things_in(part.words)  # "... and turn it back on" is no switch
                before = words
            if condition and len(steps) == held:  # "Reset them if they are wrong."
                steps[start:] = [replace(step, condition=condition) for step in steps[start:]]
        return list(dict.fromkeys(steps))

    def _suggested_by(self, remark: str) -> list[Step]:
        if mode_in(remark) == "4g_5g_preferred":
            return [Step("do", "mode", mode_in(remark))]
        return [step for step in self._changes_in(remark) if step.mends] if _SUGGESTS.search(remark) else []

    def _steps_in(self, part: Part, *, after_a_step: bool) -> list[Step]:
        words, things = part.words, things_in(part.words)
        look = _LOOKS.search(words)
        if part.mood == "order" and (changes := self._changes_in(words[: look.start()] if look else words)):
            return changes
        if _TRIES.search(words) and set(things) <= {"data", "signal"}:
            return [Step("look", "speed" if "data" in things else things[0] if things else "problem")]
        if things:
            return [Step("look", "permissions" if name in PERMISSIONS else name) for name in things]
        if re.search(r"\b[2-5]g\b", words):
            return [Step("look", "mode" if "set to" in words else "signal")]
        if _LOOKS_AGAIN.search(words) and not after_a_step and self._topics:
            switches = [name for name in self._topics if name in SWITCHES and state_in(words)]
            return [Step("look", (switches or self._topics)[0])]
        return []

    def _changes_in(self, words: str) -> list[Step]:
        named = [thing for thing in things_in(words) if thing not in _ONLY_LOOKED_AT]
        steps = self._made_to(named, words)
        if evident := evident_change(words):
            return [*(step for step in steps if step.subject == "apn"), evident]
        if not named and _POINTS_BACK.search(words):
            steps = self._made_to_a_topic(words)
        if not steps and not named and "@cycle" in words:
            return [Step("do", "phone")]
        if Step("do", "permissions") in steps:
            meant = [name for name in named if name in PERMISSIONS]
            meant = meant or [name for name in self._topics if name in PERMISSIONS]
            return [Step("do", name) for name in meant or PERMISSIONS]
        return steps

    def _made_to(self, things: Iterable[str], words: str) -> list[Step]:
        steps = (change_to(thing, words, is_navigating=self._is_navigating) for thing in things)
        return list(filter(None, steps))

    def _made_to_a_topic(self, words: str) -> list[Step]:
        """With nothing named, the verb must be surer: "rule that out" and "cross it off" move nothing."""
        is_handled = _HANDLES.search(words) or VERBLESS.match(words)
        steps = self._made_to(self._topics, words if is_handled else _PARTICLES.sub("", words))
        # "Airplane mode blocks mobile data. Switch it off."
        likely = [step for step in steps if step.mends and step.subject != "wifi"]
        possible = steps if _LEAVES_NO_DOUBT.search(words) else []
        return (likely or possible)[: 2 if _SEVERAL.search(words) else 1]

    def _condition(self, words: str, claim: str, earlier: Condition | None) -> Condition | None:
        bare = _BARE_CONDITION.fullmatch(words)
        if bare and "otherwise" in words:
            return earlier and replace(earlier, negated=not earlier.negated)
        things = things_in(words)
        if not things and _TRIES.search(words):
            things = ["problem"]
        elif not things and (bare or re.search(r"\b(?:it|they|that|not)\b", words)):
            things = self._topics[:1]
        if not things:
            return None  # "if you can", "if the amount looks right"
        return Condition(things[0], claim if bare else words, bool(bare and bare[1]) or "unless" in words)


def amiss_in(report: Sequence[str]) -> list[str]:
    """The switches that the caller has just found the wrong way round, which "turn that off" may mean."""
    found = ((tokenised(plain(sentence)), sentence.endswith(" off.")) for sentence in report)
    return [
        name
        for words, is_off in found
        for name in things_in(words)
        if name in SWITCHES and is_off == (name in USUALLY_ON)
    ]


def last_named(clauses: Sequence[Clause]) -> str | None:
    """The last thing on the phone that a turn speaks of, unless in an aside."""
    parts = [part for sentence in sentences(clauses) for part in sentence if part.mood != "aside"]
    named = [things_in(part.words) for part in reversed(parts)]
    return next((names[0] for names in named if names and names[0] != "payment"), None)

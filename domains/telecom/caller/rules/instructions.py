"""What an agent's turn tells the caller to look at or to change. Nothing here touches the phone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from voicebench.caller.scripted import Clause
from voicebench.language.tokens import any_of

from ..steps import BEST_MODE, PERMISSIONS, RESTART, RETEST, SWITCHES, PhoneStep, StepCondition
from .conditions import as_needed, condition_on, place_in
from .grammar import LEAD_IN, LOOKS, MOVES, VERBLESS, Part, is_about_something_else
from .operations import change_to, evident_change, mode_in, without_adjunct
from .questions import ASKS_FOR_A_RESULT, ASKS_WHAT_IT_SHOWS, NUDGE, TRIES, look_in
from .sentences import sentences
from .terms import things_in

_TOPICS_IN_MIND = 4
_WORDS_IN_A_NUDGE = 6
_ONLY_LOOKED_AT = frozenset({"bar", "signal", "network", "speed", "mms", "apps"})
_SCREEN_OF = dict.fromkeys(PERMISSIONS, "permissions")
_PAY = PhoneStep("do", "payment", implied=True)
_SEE_REQUEST = PhoneStep("look", "payment", implied=True)

_CALLS_OFF = any_of(r"do not(?! worry| you worry)|no need|never mind|skip")
_YES = re.compile(
    r"(?:(?:oh|ah|sorry|okay) )*(?:yes|yeah|yep|yup|sure|exactly|correct|please do|please$|go ahead$"
    r"|go for it"
    r"|that is right|absolutely|i do\b(?! not))\b"
)
_POINTS_BACK = any_of(
    r"(?<!if )(?<!when )it(?! is| will| should)|them|both|the same|(?:sure|ensure) it",
    r"(?:that|this|those|these)(?! @| is| will| you)",
    r"feature|setting|option|switch|toggle|slider|box|card|tray|yours|reset|defaults?|(?:missing|other) one",
    r"(?:off|on|\w+able|disconnect|allow|accept|approve)(?= please| for| now|$)",
)
_PARTICLES = any_of(r"on|off|out")
_HANDLES = any_of(
    rf"(?:{MOVES}|tak|slid|toggl|tap|hit|set|pull|yank|whip|slip|push|swip|bump)\w{{0,4}}|be|want|need|have"
    r"|sure"
)
_LEAVES_NO_DOUBT = any_of(
    r"(?:turn|switch|toggl|flip|shut|enabl|disabl|(?:dis|re)?connect|(?:de)?activat)\w*"
)
_SETTLES = any_of(r"(?:accept|approve|settle|authori[sz]e|take care of|complete) (?:it|that)(?! back| in)")
_STATES_AN_AIM = any_of(r"(?:let us|step is to|(?:i|we) (?:need|want) to) (?:make sure|ensure)")
_IF_THAT_SUGGESTS = any_of(
    r"(?:see|is|find|have) (?:an?|the) (?:\w+ )?(?:option|button)",
    r"^if you (?:change|set|switch|turn|reset|@re\w+)",
)
_GO_AHEAD = any_of(r"(?<!i )(?<!will )go ahead|go for it|(?:please|can) proceed")
_PERMITS = any_of(r"you (?:can|may|could)|feel free|welcome to")
_CLOSES = any_of(
    r"(?:anything|something) else|(?:is|will) that (?:be )?(?:all|everything)|(?:good)?bye",
    r"thanks? (?:\w+ ){0,3}for calling|have a (?:\w+ ){1,4}(?:day|trip|evening)",
)
_ASKS_IF_DONE = re.compile(rf"{LEAD_IN}(?:did|have) you (?!tr(?:y|ied))")
_NAMES_A_PLACE = re.compile(rf"{LEAD_IN}(?:in|under|inside|at) (?:\w+ ){{0,2}}@")
_SEVERAL = any_of(r"both|them|those|these")
_NAVIGATES = any_of(r"(?:go|head) (?:in)?to|navigate|open|these steps|settings")
_HOW_TO = re.compile(rf"{LEAD_IN}to (?:turn|switch|enable|disable|disconnect|reset|grant|@re)")
_SUGGESTS = re.compile(
    r"^until |(?<![@\w])\w+ing\b|@re(?!\w+ed\b)|\b(?:a|an|quick|@apn) reset\b|reset (?:button|option|to)"
)
_LOOKS_BACK = any_of(
    r"since|after(?! a )|now that|already|tried|thanks?|did|so far|we (?:have )?\w+ed|you (?:have )?\w+ed|not"
)
_DO_THAT = any_of(
    r"(?:do|doing|try|trying) (?:that|this|so|both|it|one)(?! again)|^please(?: do)?$",
    r"give (?:that|this|it) a (?:try|go|shot|whirl|press|tap)",
    r"(?:tap|hit|press|select|pick|choose|change|use) (?:that|it|the last one)|go for it",
)
_ONCE_YOU_HAVE = re.compile(
    rf"{LEAD_IN}(?:once|after|when|as soon as) (?:you (?:have )?|(?=(?:@re)?\w+ing\b))"
    r"(@?\w+?(?=ed\b)|[@\w]+)(?:ed\b)?"
)
_ONCE_IT_IS_PAID = any_of(
    r"(?:once|after|when|as soon as|until) (?:\S+ ){1,4}(?:paid|settled)",
    r"(?:once|after|when|as soon as) (?:\S+ ){0,2}@payment (?:\w+ ){0,2}(?:through|complete\w*|made|done)",
    r"(?:once|after|when|as soon as) you (?:have )?(?:complete|ma[kd]e|accept|approve)\w* (?:\w+ )?@payment",
)
_ANNOUNCES_A_REQUEST = any_of(r"sent|on its way|should (?:\w+ ){0,3}(?:pop\w*|see|arriv\w+|land\w*|gotten)")
_BARE_CONDITION = re.compile(
    rf"{LEAD_IN}(?:otherwise|if (?:so|yes|(?:it is|they are|you are|it does|you do|there is)?( ?not)?))"
    r"(?: already)?"
)
_ONLY_THINGS = re.compile(
    r"(?:(?:and|also|plus|then|the|your|too|as well|access|settings|for (?:it|me)|same (?:for|with)"
    r"|@(?!re)\w+) ?)+"
)


@dataclass
class _Turn:
    """What has been found so far in the turn that is being read."""

    gives_orders: bool
    is_navigating: bool  # among directions, "tap it" opens a screen
    steps: list[PhoneStep] = field(default_factory=list)
    suggested: list[PhoneStep] = field(default_factory=list)  # "A restart may help. Could you try that?"
    claim: str = ""  # the last question, which "if so" stands for
    condition: StepCondition | None = None
    has_named: bool = False  # it has spoken of something on the phone
    aims: list[PhoneStep] = field(default_factory=list)  # "Let's make sure that it is allowed."

    def add(self, steps: Iterable[PhoneStep]) -> None:
        self.steps += [replace(step, condition=self.condition) for step in steps]


class InstructionReader:
    """Remembers what was spoken of, since "turn it off" may point back to an earlier turn."""

    def __init__(self) -> None:
        self._topics: list[str] = []  # the latest first
        self._asked_about: list[PhoneStep] = []  # what the caller has asked whether to do
        self._last_step: PhoneStep | None = None
        self._turn = _Turn(gives_orders=False, is_navigating=False)

    def note(self, things: Iterable[str]) -> None:
        self._topics = list(dict.fromkeys([*things, *self._topics]))[:_TOPICS_IN_MIND]

    def follow_along(self, steps: Sequence[PhoneStep]) -> None:
        """Keep up with a turn that a model read, since the rules take over if it fails on the next."""
        self._turn, self._asked_about = _Turn(gives_orders=False, is_navigating=False), []
        self._last_step = steps[-1] if steps else self._last_step
        self.note(step.subject for step in reversed(steps) if step.subject not in ("phone", "problem"))

    def await_yes(self, steps: Sequence[PhoneStep]) -> None:
        self._asked_about = list(steps)
        self.note([steps[0].subject])

    def calls_off(self, clauses: Sequence[Clause]) -> bool:
        return any(_CALLS_OFF.search(clause.words) for clause in clauses)

    def steps(self, clauses: Sequence[Clause]) -> list[PhoneStep]:
        parsed = list(sentences(clauses))
        words = " ".join(clause.words for clause in clauses)
        self._turn = turn = _Turn(
            gives_orders=any(part.mood == "order" for sentence in parsed for part in sentence),
            is_navigating=bool(_NAVIGATES.search(words)),
        )
        for sentence in parsed:
            self._read(sentence)
        steps = _with_one_restart(as_needed(turn.steps))
        if _CLOSES.search(words):  # Parting advice must not undo the fix.
            steps = [step for step in steps if not step.is_change or step.mends]
        asked_about, self._asked_about = self._asked_about, []
        if _YES.match(words) and not self.calls_off(clauses) and not any(step.is_change for step in steps):
            steps = [*asked_about, *steps]
        if not steps and self._last_step == _SEE_REQUEST and _GO_AHEAD.search(words):
            steps = [_PAY]
        if not steps and _ANNOUNCES_A_REQUEST.search(words):
            steps = [_SEE_REQUEST]
        self._last_step = steps[-1] if steps else self._last_step
        return steps

    def guesses(self, clauses: Sequence[Clause], *, is_untested: bool) -> list[PhoneStep]:
        """For a turn with no clear step: a change to ask about, or else something harmless to look at."""
        if any(_CLOSES.search(clause.words) for clause in clauses):
            return []
        parts = [part for sentence in sentences(clauses) for part in sentence]
        suggested, self._turn.suggested = self._turn.suggested, []
        if suggested and parts and parts[-1].mood != "aside":
            return [replace(step, sure=False) for step in suggested]
        for part in reversed(parts):
            if is_about_something_else(part.words):
                return []
            if part.mood != "aside" and (named := things_in(part.words)) and named[0] != "payment":
                return [PhoneStep("look", named[0])]
        # Straight after a change, a few words such as "Anything?" can only ask whether it helped.
        asks_briefly = any(each.asks and len(each.words.split()) <= _WORDS_IN_A_NUDGE for each in clauses)
        return [RETEST] if is_untested and asks_briefly else []

    def _read(self, sentence: Sequence[Part]) -> None:
        turn = self._turn
        earlier, turn.condition = turn.condition, None
        start = held = len(turn.steps)
        before = ""
        for part in sentence:
            words = part.words
            if _ONLY_THINGS.fullmatch(words) and things_in(words) and things_in(before):
                # "Turn off Data Saver and the VPN."
                words = before.replace(f"@{things_in(before)[0]}", f"@{things_in(words)[0]}")
            if part.mood == "question" and _NAMES_A_PLACE.match(before) and not things_in(words):
                words = f"{words} {before}"  # "Under the APN settings, which one is ticked?"
            if part.mood == "statement" and words.startswith("and ") and _ONCE_YOU_HAVE.match(before):
                words = f"once you have {words.removeprefix('and ')}"
            if part.mood == "condition" and _IF_THAT_SUGGESTS.search(words):
                turn.suggested = self._mending(words) or turn.suggested
            elif part.mood == "condition":
                turn.condition, held = self._condition(words, earlier), len(turn.steps)
            else:
                self._read_part(Part(words, part.mood))
            self.note(things_in(part.words))
            turn.has_named = turn.has_named or bool(things_in(part.words))
            if turn.steps and turn.steps[-1] == RESTART:
                self._topics = things_in(part.words)  # "... and turn it back on" is no switch
            before = words
        if turn.condition and len(turn.steps) == held:  # "Reset them if they are wrong."
            turn.steps[start:] = [
                replace(step, condition=turn.condition) if step.is_change else step
                for step in turn.steps[start:]
            ]

    def _read_part(self, part: Part) -> None:
        turn, words, mood = self._turn, part.words, part.mood
        if mood == "statement" and turn.gives_orders and _HOW_TO.match(words):
            mood = "order"
        if _ONCE_IT_IS_PAID.search(words):
            turn.add([_PAY])
        elif mood == "statement" and (assumed := _ONCE_YOU_HAVE.match(words)):
            found = self._mending(assumed[1] + words[assumed.end() :])
            turn.add(replace(step, implied=True) for step in found)
        elif mood == "statement":
            turn.suggested = self._suggested_by(words) or turn.suggested
        elif mood == "order" and turn.suggested and _DO_THAT.search(words) and not things_in(words):
            turn.steps[:0] = [replace(step, condition=turn.condition) for step in turn.suggested]
            turn.suggested = []
        elif mood in ("order", "question") and (found := self._steps_in(Part(words, mood))):
            # A look that follows says how the agent means to make sure.
            looks = {_SCREEN_OF.get(step.subject, step.subject) for step in found if not step.is_change}
            replaced = [aim for aim in turn.aims if _SCREEN_OF.get(aim.subject, aim.subject) in looks]
            turn.steps = [step for step in turn.steps if step not in replaced]
            turn.aims = found if _STATES_AN_AIM.search(words) else []
            turn.add(found)
            turn.claim = words

        elif _ASKS_IF_DONE.match(words) or (mood == "order" and "reset to" in words):
            turn.suggested = [replace(step, implied=mood == "question") for step in self._mending(words)]

    def _mending(self, words: str) -> list[PhoneStep]:
        return [step for step in self._changes_in(words) if step.mends and step.verb != "flip"]

    def _suggested_by(self, statement: str) -> list[PhoneStep]:
        if _LOOKS_BACK.search(statement) or re.match(r"and (?:re)?set\b", statement):
            return []
        if mode_in(statement) == BEST_MODE and not re.search("@signal|you are|connected", statement):
            return [PhoneStep("do", "mode", BEST_MODE)]
        return self._mending(statement) if _SUGGESTS.search(statement) else []

    def _steps_in(self, part: Part) -> list[PhoneStep]:
        words, steps = part.words, self._turn.steps
        look = LOOKS.search(words)
        if part.mood == "order" and (changes := self._ordered(words[: look.start()] if look else words)):
            # "You can turn the VPN back on" leaves it to the caller.
            return [step for step in changes if step.mends or not _PERMITS.search(words)]
        if named := look_in(words):
            return named
        if NUDGE.fullmatch(words) and (part.mood == "question" or "about" in words) and not steps:
            return [self._what_came_of(self._last_step)] if self._last_step else []
        if not ASKS_WHAT_IT_SHOWS.search(words):
            return []
        if steps:  # "Restart it, and tell me what you see."
            return [self._what_came_of(steps[-1])] if steps[-1].is_change else []
        if self._last_step and ASKS_FOR_A_RESULT.search(words) and not self._turn.has_named:
            return [self._what_came_of(self._last_step)]
        switches = [
            name for name in self._topics if name in SWITCHES and re.search(r"whether|\bo(?:n|ff)\b", words)
        ]
        if topics := switches or self._topics:
            return [PhoneStep("look", topics[0])]
        return [self._what_came_of(self._last_step)] if self._last_step else []

    def _ordered(self, order: str) -> list[PhoneStep]:
        """The changes in an order. One that would break something is unsure unless plainly worded."""
        words = without_adjunct(order)
        changes = self._changes_in(words) or self._changes_in(order)
        if mending := [step for step in changes if step.mends]:
            return mending
        is_plain = len(changes) == 1 and len(things_in(words)) <= 1 and not re.search(r"\bnot?\b", words)
        return [replace(step, sure=step.sure and is_plain) for step in changes]

    def _what_came_of(self, step: PhoneStep) -> PhoneStep:
        """What "and now?" asks for after this step."""
        if step.subject == "payment":
            return _SEE_REQUEST
        return RETEST if step.is_change else replace(step, condition=None)

    def _changes_in(self, words: str) -> list[PhoneStep]:
        named = [thing for thing in things_in(words) if thing not in _ONLY_LOOKED_AT]
        steps = self._made_to(named, words)
        if evident := evident_change(words):
            return [*(step for step in steps if step.subject == "apn"), evident]
        if not named and _POINTS_BACK.search(words):
            steps = self._made_to_a_topic(words)
        if not steps and not named and "@cycle" in words:
            return [RESTART]
        if not steps and not named and _SETTLES.search(words):
            return [_PAY]
        if PhoneStep("do", "permissions") in steps:
            meant = [name for name in named if name in PERMISSIONS]
            meant = meant or [name for name in self._topics if name in PERMISSIONS]
            return [PhoneStep("do", name) for name in meant or PERMISSIONS]
        return steps

    def _made_to(self, things: Iterable[str], words: str) -> list[PhoneStep]:
        steps = (change_to(thing, words, is_navigating=self._turn.is_navigating) for thing in things)
        return list(filter(None, steps))

    def _made_to_a_topic(self, words: str) -> list[PhoneStep]:
        """The changes to something named earlier. The verb must be clear: "rule that out" is none."""
        is_handled = _HANDLES.search(words) or VERBLESS.match(words)
        steps = self._made_to(self._topics, words if is_handled else _PARTICLES.sub("", words))
        count = 2 if _SEVERAL.search(words) else 1
        # "Airplane mode blocks mobile data. Switch it off."
        if likely := [step for step in steps if step.mends and step.subject != "wifi"]:
            return likely[:count]
        # A change that would break something is made only if "it" can mean nothing else.
        is_plain = bool(steps) and steps[0].subject == self._topics[0]
        return [replace(step, sure=is_plain) for step in steps[:count] if _LEAVES_NO_DOUBT.search(words)]

    def _condition(self, words: str, earlier: StepCondition | None) -> StepCondition | None:
        bare = _BARE_CONDITION.fullmatch(words)
        if bare and "otherwise" in words:
            return earlier and replace(earlier, negated=not earlier.negated)
        if bare and self._turn.suggested:  # "Did you restart? If not, please do."
            return None
        if "in that case" in words:
            return earlier
        if place := place_in(words):
            return place
        things = things_in(self._turn.claim if bare else words)
        if not things and TRIES.search(self._turn.claim if bare else words):
            things = ["problem"]
        elif not things and (bare or re.search(r"\b(?:it|they|that|not|either|one|anything)\b", words)):
            things = self._topics[:1]
        if not things or things[0] == "payment":
            return None  # "if you can", "if the amount looks right"
        is_negated = bool(bare and bare[1]) or "unless" in words
        return condition_on(things[0], self._turn.claim if bare else words, negated=is_negated)


def _with_one_restart(steps: Sequence[PhoneStep]) -> list[PhoneStep]:
    """The steps with only the last restart kept: "Power off, reseat the SIM, then restart"."""
    kept: list[PhoneStep] = []
    for step in steps:
        if step == RESTART and not step.implied and RESTART in kept:
            at = kept.index(RESTART)
            if all(each.is_change for each in kept[at:]):
                del kept[at]
        kept.append(step)
    return kept

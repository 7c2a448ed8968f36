"""The acts of a clause that asks for something. The form of the question decides, and only then its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.clauses import Clause, Placed
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.actions import Actions
from voicebench.caller.scripted.rules.slots import Slots
from voicebench.caller.scripted.rules.statements import proposal, unnamed_undertaking
from voicebench.language.reading import Mention, Move
from voicebench.language.values import Name, Span

_AGENTS_OWN_TASK = re.compile(
    r"\b(?:i|we) (?:\w+ ){0,2}need to (?!know|ask|get|have|confirm|verify)(?!.*\byou\b)|please note"
)
_LET_ME_KNOW = re.compile(r"^(?:just |please )*let me know$")
_IF_ACCEPTABLE = re.compile(
    r"\bif (?:that|this|everything) (?:all )?(?:(?:is|sounds|looks) (?:okay|alright|fine|good|right|correct)"
    r"(?: with you| by you| to you)?|works(?: for you)?)$|\bif you (?:would like|like|want|wish|agree)$"
)
_RECAP = re.compile(
    r"(?:so |just )*to (?:confirm|recap|be sure|double check|make sure)\b(?! your\b)"
    r"|(?:\w+ ){0,5}(?<!do )(?<!if )(?<!would )you (?:want|would like) "
)
_POINTS_AT = re.compile(
    r"\b(?:provide|give|share|have|tell|specify|what is)\b.*\b(?:that|those|these|it|them)\b"
)
_AUXILIARY = re.compile(
    r"(?:(?:and|so|okay|now|also|sorry|but|first|next|oh) )*(?:is|are|was|were|am|do|does|did|have|has|would"
    r"|will|should)\b"
)
_THE_CALLER_DOES = re.compile(r"\b(?:could|can|will|would) you\b(?! like| prefer| rather| want| be )")
_OKAY_TAG = re.compile(r"[,—–-] ?(?:ok|okay|alright|all right|yes)\?$", re.IGNORECASE)
_THE_WHOLE = re.compile(r"\b(?:all|everything|these|above|details)\b")
_ECHOED = re.compile(
    r"(?i:I (?:heard|got)|did you say|am I (?:speaking|talking) (?:with|to)|(?:have|got) (?:that|it) as),? "
    r"(?P<value>[A-Z\d][^?]*)"
)
_A_BARE_CHECK = re.compile(r"^(?:confirm(?:ed)?|is that a yes)$")
_HAS_A_VALUE = re.compile(r"(?i:that|this|it) (?:[A-Z]|\d{4})")
_A_FIGURE = re.compile(r"\d|\b(?:dollars?|bucks)\b")
_OWN_EXPERIENCE = re.compile(
    r"^(?:\w+ )?(?:(?:have|did|were|had) you|do you (?:see|recogni[sz]e|still have))\b"
)
_WORDS_IN_A_TAG = 6


def is_question(turn: Sequence[Placed], at: int) -> bool:
    """Also a statement that waits for a yes. Not "one moment, please", nor "I need to look that up"."""
    clause = turn[at].clause
    words = clause.words
    if not clause.asks:
        prompts = any(_LET_ME_KNOW.match(each.clause.words) for each in turn) and cues.GO_AHEAD.search(words)
        return bool(
            prompts
            or cues.AWAITS_A_YES.search(words)
            or cues.FINDS_BY.search(words)
            or cues.PROMPTS.match(words)
            or (_IF_ACCEPTABLE.search(words) and cues.UNDERTAKES.search(words))
        )
    waits = cues.HOLD.search(words) and not re.search(r"\byour?\b", words.partition(" while ")[0])
    waits = waits and not (clause.text.endswith("?") and words.startswith(("checking", "looking")))
    return not (waits or _LET_ME_KNOW.match(words) or _AGENTS_OWN_TASK.search(words))


@dataclass(frozen=True)
class Question:
    turn: Sequence[Placed]
    at: int
    actions: Actions
    slots: Slots

    def moves(self) -> list[Move]:
        return (
            self._about_the_call()
            or self._suggestion()
            or self._open()
            or self._seeking_assent()
            or self._plain()
        )

    @property
    def _clause(self) -> Clause:
        return self.turn[self.at].clause

    @property
    def _span(self) -> Span:
        return self.turn[self.at].span

    @cached_property
    def _before(self) -> Placed | None:
        """The statement that "that" or "it" points back to."""
        earlier = (
            each for each in reversed(self.turn[: self.at]) if not cues.PLEASANTRY.match(each.clause.words)
        )
        return next(earlier, None)

    @cached_property
    def _named(self) -> tuple[str, ...]:
        return self.slots.named_in(self._clause.words)

    @cached_property
    def _sentence(self) -> str:
        """With a lead-in such as "In your settings," that was cut off as a clause of its own."""
        lead_in = self.turn[self.at - 1].clause if self.at else None
        is_joined = (
            lead_in
            and not lead_in.text.endswith((".", "!", "?", ":", "…"))
            and len(lead_in.words.split()) > 2
        )
        return f"{lead_in.words} {self._clause.words}" if lead_in and is_joined else self._clause.words

    def _has(self, *patterns: re.Pattern[str]) -> bool:
        return any(pattern.search(self._clause.words) for pattern in patterns)

    def _request(self, *asks_for: str) -> list[Move]:
        """It is not sure if its slots were only hinted at."""
        is_hinted = any(slot not in (*asks.MEANINGS, *self._named) for slot in asks_for)
        return [Move(self._span, "request", asks_for=asks_for, sure=not is_hinted)]

    def _about_the_call(self) -> list[Move]:
        words = self._clause.words
        if self._offers_a_transfer():
            return [Move(self._span, "transfer", asks_for=(asks.GO_AHEAD,))]
        if self._has(cues.TRANSFER_NOTICE) and not self._clause.text.endswith("?"):
            return [Move(self._span, "transfer", conditional=self._has(cues.CONDITIONAL))]
        if self._has(cues.GO_AHEAD, _IF_ACCEPTABLE) and not self._has(cues.INVITATION):
            return []
        if self._has(cues.PROMPTS) and self._named:
            return self._request(*self._named)
        if self._has(cues.MORE):
            return self._request(asks.MORE)
        # "A change of plans, or something else?" ends a list of options, and not the call.
        if (closing := cues.ANYTHING_ELSE.search(words)) and not words[: closing.start()].endswith(" or "):
            return [Move(self._span, "close")]
        if self._has(cues.STILL_THERE):
            return self._request(asks.PRESENCE)
        spelling = (asks.SPELLING,) if self._has(cues.SPELL) else ()
        if self._has(cues.NOT_HEARD):
            return [Move(self._span, "repair", asks_for=(*self._named, *spelling))]
        if self._has(cues.HOW_IT_WENT):
            return self._request(asks.OUTCOME, *self._named)
        if self._has(cues.INVITATION):
            return self._request(asks.WISH, *self._named)
        return self._request(asks.UNDERSTANDING) if self._has(cues.UNDERSTANDING) else []

    def _offers_a_transfer(self) -> bool:
        """In the question, unless only as the other option, or just before one such as "Shall I?"."""
        words, before = self._clause.words, self._before.clause.words if self._before else ""
        if offer := cues.TRANSFER_OFFER.search(words):
            return not (" or " in words[: offer.start()] and cues.GO_AHEAD.search(words.partition(" or ")[0]))
        is_bare = len(words.split()) <= _WORDS_IN_A_TAG + 2 and not self.actions.tools_in(words)
        seeks_a_yes = self._has(cues.POINTS_BACK, cues.GO_AHEAD, cues.ACCEPTABLE, cues.AGENT_OFFERS)
        return (
            is_bare
            and seeks_a_yes
            and bool(cues.TRANSFER_OFFER.search(before) or cues.TRANSFER_NOTICE.search(before))
        )

    def _suggestion(self) -> list[Move]:
        if not self._has(cues.SUGGESTS) or self._has(cues.ALTERNATIVES, cues.ANY_OPTION, cues.PICKS):
            return []
        if self._named and self._has(cues.OPEN_QUESTION) and not _A_FIGURE.search(self._clause.text):
            return self._request(*self._named)  # "How about your ZIP code?"
        check = Move(self._span, "verify", asks_for=(asks.UNDERSTANDING, asks.CHOICE), sure=False)
        named = self.actions.ahead_in(self._clause.words, asks=True)
        return [check, *(proposal(self._span, action) for action in named)]

    def _open(self) -> list[Move]:
        """A question that a yes would not answer."""
        words = self._clause.words
        opener, go_ahead = cues.OPEN_QUESTION.search(words), cues.GO_AHEAD.search(words)
        is_open = (
            opener and not (go_ahead and go_ahead.start() < opener.start()) and not self._is_relative(opener)
        )
        has_options = self._has(cues.ALTERNATIVES, cues.ANY_OPTION) and not self._has(cues.PROVIDE)
        if not (is_open or has_options):
            return []
        wanted = self._named or self._hinted()
        if not (has_options or self._has(cues.PICKS)):
            return self._request(*(wanted or ((asks.WISH,) if self._has(cues.WISH) else ())))
        tools = [tool for action in self.actions.ahead_in(words, asks=True) for tool in action.tools]
        asks_for = (asks.CHOICE, *wanted)
        is_aside = self._sentence.startswith("if ")  # "If you prefer only one of them, tell me which."
        return [
            Move(
                self._span,
                "offer",
                next(iter(tools), None),
                conditional=is_aside,
                asks_for=asks_for,
                or_tools=tuple(tools[1:]),
            )
        ]

    def _is_relative(self, opener: re.Match[str]) -> bool:
        """As in "Shall I book the later one, which is $20 more?" and "Is that what you want?"."""
        lead_in = self._clause.words[: opener.start()]
        asked_first = cues.AGENT_OFFERS.search(lead_in) or re.match(r"(?:is|does) (?:that|this)\b", lead_in)
        return bool(asked_first and not re.search(r"\b(?:ask|know|and|check|confirm)\b", lead_in))

    def _hinted(self) -> tuple[str, ...]:
        hinted = self.slots.hinted_in(self._clause.words, self._sentence)
        if not hinted and self._before and self._has(_POINTS_AT):
            return self.slots.named_in(self._before.clause.words)
        return hinted

    def _seeking_assent(self) -> list[Move]:
        words, span = self._clause.words, self._span
        is_firm = self._has(cues.GO_AHEAD, cues.AWAITS_A_YES, _IF_ACCEPTABLE) or self._is_terse()
        offers = self._has(cues.AGENT_OFFERS, cues.OFFER) and not self._has(_THE_CALLER_DOES)
        checks = self._has(cues.ACCEPTABLE, cues.CORRECT, cues.CONFIRM) or _RECAP.match(words)
        checks = checks or _OKAY_TAG.search(self._clause.text)
        if not (is_firm or offers or checks or self._has(cues.READY)):
            return []
        if self._has(_THE_CALLER_DOES) and not (checks or self._has(cues.GO_AHEAD)):
            return []
        if self._named and self._has(cues.PROVIDE) and not is_firm:
            return self._request(*self._named)
        named = self.actions.ahead_in(words, asks=True)
        harmless = cues.HARMLESS.search(cues.GO_AHEAD.sub("", words.replace("let me know", "")))
        if harmless and not any(action.undertaken and action.sure for action in named):
            is_wanted = self._has(cues.PROVIDE) and (hinted := self._named or self._hinted())
            return self._request(*hinted) if is_wanted else self._request(asks.PERMISSION)
        is_undertaken = is_firm or _RECAP.match(words) or any(action.undertaken for action in named)
        if self._has(cues.CONFIRM) and self._named and not is_undertaken:
            return [self._check()]  # "Could you confirm the order for the return?"
        negated = self._has(cues.HOLDS_OFF)
        about = tuple(name for name in self._named if name != asks.UNLISTED) if offers and not is_firm else ()
        if named := [action for action in named if action.sure or offers or is_firm]:
            return [proposal(span, action, asks.GO_AHEAD, *about, negated=negated) for action in named]
        if not negated and self._follows_a_look_up():
            return self._request(asks.PERMISSION)
        if self._has(_A_BARE_CHECK):
            return [self._check(is_assent=True)]
        if (
            is_firm
            or self._has(cues.AGENT_OFFERS)
            or (offers and self._has(cues.POINTS_BACK, cues.CARRIES_OUT))
        ):
            # "Shall we?" and "Switch it off?" may as well be for the caller to do.
            is_agents = bool({"i", "me"} & set(words.split())) and not self._has(_IF_ACCEPTABLE)
            asking = Move(span, "propose", negated=negated, asks_for=(asks.GO_AHEAD, *about), sure=is_agents)
            undertaking = unnamed_undertaking(self.turn[self.at])
            return [asking, undertaking] if undertaking.sure else [asking]
        if checks:
            return [self._check()]
        return self._request(asks.EXTRA, *self._named) if offers else self._request(asks.PERMISSION)

    def _follows_a_look_up(self) -> bool:
        """ "I need to ask you two questions. Is that okay?"."""
        before = self._before.clause.words if self._before else ""
        statements = [each.clause.words for each in self.turn]
        return bool(
            cues.HARMLESS.search(re.sub(r"\byou (?:will|can|to|want to) \w+", "", before))
            and re.search(r"\b(?:i|we|me)\b", before)
            and not re.search(r"\b(?:i|we) (?:have|see|can see)\b|\bto make sure\b", before)
            and len(self._clause.words.split()) <= _WORDS_IN_A_TAG + 2
            and not any(_A_FIGURE.search(words) for words in statements)
            and not any(
                action.undertaken
                for words in statements
                for action in self.actions.ahead_in(words, asks=False)
            )
        )

    def _is_terse(self) -> bool:
        """ "Yes?", "Book it?", "Move it to March 12?", or an undertaking that ends in ", okay?"."""
        text, words = self._clause.text, re.sub(r"^(?:(?:so|okay|and|alright) )+", "", self._clause.words)
        first, _, rest = words.partition(" ")
        is_an_order = (
            self.actions.is_verb(first)
            and rest
            and not self._has(_THE_CALLER_DOES)
            and not self._named_as_a_label()
        )
        is_tagged = _OKAY_TAG.search(text) and self._has(cues.UNDERTAKES)
        carries_out = cues.CARRIES_OUT.match(words) and not self._has(cues.CONFIRM)
        return text.endswith("?") and (words == "yes" or bool(is_an_order or is_tagged or carries_out))

    def _named_as_a_label(self) -> bool:
        """ "Order number?" and "Payment method?" open with a word that may also be a verb."""
        return (
            bool(self._named)
            and len(self._clause.words.split()) <= 3
            and not re.search(r"\d", self._clause.words)
        )

    def _check(self, *, is_assent: bool = False) -> Move:
        """It is sure when the question holds what it checks. "Is that right?" may end a whole read-back."""
        first = self._span.first
        has_a_subject = bool(self._named or _HAS_A_VALUE.search(self._clause.text))
        is_tag = len(self._clause.words.split()) <= _WORDS_IN_A_TAG and not has_a_subject
        if self._has(_THE_WHOLE) and not self._named:
            first = 0
        elif is_tag and self._before:
            first = self._before.span.first
        echoes = tuple(
            Mention(
                Span(each.positions[len(each.clause.text[: found.start("value")].split())], each.span.last),
                Name(found["value"]),
                "proposed",
                asks.ECHO,
            )
            for each in self.turn[max(0, self.at - 1) : self.at + 1]
            if (found := _ECHOED.search(each.clause.text))
        )
        is_assent |= bool(self._has(cues.ACCEPTABLE) or _OKAY_TAG.search(self._clause.text))
        is_assent &= not self._has(cues.CORRECT) or self._clause.words == "confirm"
        return Move(
            Span(first, self._span.last),
            "verify",
            mentions=echoes,
            asks_for=(*self._named, *([asks.UNDERSTANDING] if is_assent else [])),
            sure=has_a_subject and not is_assent and not _RECAP.match(self._clause.words),
        )

    def _plain(self) -> list[Move]:
        if re.match(
            r"(?:\w+ )?(?:is|was) (?:that|this|it) (?!\w+ing|the same)", self._clause.words
        ) and _HAS_A_VALUE.search(self._clause.text):
            return [self._check()]
        if _OWN_EXPERIENCE.search(self._clause.words) and not self._has(cues.PROVIDE):
            return self._request(asks.YES_OR_NO, asks.EXPERIENCE, *self._named)
        if _AUXILIARY.match(self._clause.words) and not self._has(cues.PROVIDE):
            return self._request(asks.YES_OR_NO, *(self._named or self.slots.loosely_in(self._clause.words)))
        if self._named == (asks.UNLISTED,) and "your" not in self._clause.words.split():
            return self._request(asks.UNLISTED, *self.slots.loosely_in(self._clause.words))
        if self._named:
            return self._request(*self._named)
        is_short = len(self._clause.words.split()) <= _WORDS_IN_A_TAG
        hinted = self._hinted() if self._has(cues.PROVIDE, cues.PICKS) or is_short else ()
        if self._has(cues.PICKS):
            return [Move(self._span, "offer", asks_for=(asks.CHOICE, *hinted))]
        is_closed = self._clause.text.endswith("?") and not self._has(cues.PROVIDE, _THE_CALLER_DOES)
        is_a_tag = len(self._clause.words.split()) <= 3 and self._clause.text.endswith("?") and not hinted
        if is_a_tag and self._before and cues.UNDERTAKES.search(self._before.clause.words):
            return [self._check(is_assent=True)]
        return self._request(*hinted, *([asks.YES_OR_NO] if is_closed else []))

"""A question clause with its context: the base of the classes that classify questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.clauses import Clause, LocatedClause
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.actions import ActionMatcher
from voicebench.caller.scripted.rules.slots import SlotMatcher
from voicebench.language.reading import Mention, Move
from voicebench.language.values.typed import Name, Span

IF_ACCEPTABLE = re.compile(
    r"\bif (?:that|this|everything) (?:all )?(?:(?:is|sounds|looks) (?:okay|alright|fine|good|right|correct)"
    r"|works)"
    r"|\bif you are (?:happy|okay|fine|good) (?:with|to)|\bif you (?:would like|like|want|wish|agree)$"
)
RECAP = re.compile(
    r"(?:so |just )*to (?:confirm|recap|be sure|double check|make sure)\b(?! your\b)"
    r"|(?:\w+ ){0,5}(?<!do )(?<!if )(?<!would )you (?:want|would like) "
)
_POINTS_AT = re.compile(
    r"\b(?:provide|give|share|have|tell|specify|what is)\b.*\b(?:that|those|these|it|them)\b"
)
THE_CALLER_DOES = re.compile(r"\b(?:could|can|will|would) you\b(?! like| prefer| rather| want| be )")
OKAY_TAG = re.compile(r"[,—–-] ?(?:ok|okay|alright|all right|yes)\?$", re.IGNORECASE)
_THE_WHOLE = re.compile(r"\b(?:all|everything|these|above|details)\b")
_ECHOED = re.compile(
    r"(?i:I (?:heard|got)|did you say|am I (?:speaking|talking) (?:with|to)|(?:have|got) (?:that|it) as),? "
    r"(?P<value>[A-Z\d][^?]*)"
)
A_BARE_CHECK = re.compile(r"^(?:confirm(?:ed)?|is that a yes)$")
HAS_A_VALUE = re.compile(r"(?i:that|this|it) (?:[A-Z]|\d{4})")
A_FIGURE = re.compile(r"\d|\b(?:dollars?|bucks)\b")
WORDS_IN_A_TAG = 6


@dataclass(frozen=True)
class Asking:
    turn: Sequence[LocatedClause]
    at: int
    actions: ActionMatcher
    slots: SlotMatcher

    @property
    def _clause(self) -> Clause:
        return self.turn[self.at].clause

    @property
    def _span(self) -> Span:
        return self.turn[self.at].span

    @cached_property
    def _before(self) -> LocatedClause | None:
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
        """The clause's words, with any lead-in such as "In your settings," that was split from it."""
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
        """A request for these slots. It is marked unsure if they were only hinted at."""
        is_hinted = any(slot not in (*asks.MEANINGS, *self._named) for slot in asks_for)
        return [Move(self._span, "request", asks_for=asks_for, sure=not is_hinted)]

    def _hinted(self) -> tuple[str, ...]:
        hinted = self.slots.hinted_in(self._clause.words, self._sentence)
        if not hinted and self._before and self._has(_POINTS_AT):
            return self.slots.named_in(self._before.clause.words)
        return hinted

    def _check(self, *, is_assent: bool = False) -> Move:
        """A `verify` move. It is sure only if the question itself holds the value that it checks."""
        first = self._span.first
        has_a_subject = bool(self._named or HAS_A_VALUE.search(self._clause.text)) and not self._has(
            _THE_WHOLE
        )
        is_tag = len(self._clause.words.split()) <= WORDS_IN_A_TAG and not has_a_subject
        if self._has(_THE_WHOLE):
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
        is_assent |= bool(self._has(cues.ACCEPTABLE) or OKAY_TAG.search(self._clause.text))
        is_assent &= self._has(A_BARE_CHECK) or not self._has(cues.CORRECT)
        return Move(
            Span(first, self._span.last),
            "verify",
            mentions=echoes,
            asks_for=(*self._named, *([asks.UNDERSTANDING] if is_assent else [])),
            sure=has_a_subject and not is_assent and not RECAP.match(self._clause.words),
        )

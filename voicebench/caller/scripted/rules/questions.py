"""The acts of a clause that asks for something. The form of the question decides, and only then its words."""

import re
from collections.abc import Sequence

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.clauses import LocatedClause
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.asking import (
    A_FIGURE,
    HAS_A_VALUE,
    IF_ACCEPTABLE,
    THE_CALLER_DOES,
    WORDS_IN_A_TAG,
    Asking,
)
from voicebench.caller.scripted.rules.assent import Assent
from voicebench.caller.scripted.rules.slots import day_and_time_in
from voicebench.caller.scripted.rules.statements import proposal
from voicebench.language.reading import Move

_AGENTS_OWN_TASK = re.compile(
    r"\b(?:i|we) (?:\w+ ){0,2}need to (?!know|ask|get|have|confirm|verify)(?!.*\byou\b)|please note"
)
_LET_ME_KNOW = re.compile(r"^(?:just |please )*let me know$")
_AUXILIARY = re.compile(
    r"(?:(?:and|so|okay|now|also|sorry|but|first|next|oh) )*(?:is|are|was|were|am|do|does|did|have|has|would"
    r"|will|should)\b"
)
_OWN_EXPERIENCE = re.compile(
    r"^(?:\w+ )?(?:(?:have|did|were|had) you|do you (?:see|recogni[sz]e|still have))\b"
)
_A_POLITE_OPENING = re.compile(
    r"\b(?:i ask|tell me|let me know) (?:is|was|are|were|do|did|would|if|whether) "
)
_AND_ANOTHER = re.compile(r" and (?=what|which|when|where|who|how)")


def is_question(turn: Sequence[LocatedClause], at: int) -> bool:
    """Whether the clause expects an answer. "Just say yes" does; "one moment, please" does not."""
    clause = turn[at].clause
    words = clause.words
    if not clause.asks:
        prompts = any(_LET_ME_KNOW.match(each.clause.words) for each in turn) and cues.GO_AHEAD.search(words)
        return bool(
            prompts
            or cues.AWAITS_A_YES.search(words)
            or cues.FINDS_BY.search(words)
            or cues.PROMPTS.match(words)
            or (IF_ACCEPTABLE.search(words) and cues.UNDERTAKES.search(words))
        )
    waits = cues.HOLD.search(words) and not re.search(r"\byour?\b", words.partition(" while ")[0])
    waits = waits and not (clause.text.endswith("?") and words.startswith(("checking", "looking")))
    return not (waits or _LET_ME_KNOW.match(words) or _AGENTS_OWN_TASK.search(words))


class QuestionActs(Asking):
    def moves(self) -> list[Move]:
        return (
            self._about_the_call()
            or self._suggestion()
            or self._open()
            or Assent(self.turn, self.at, self.actions, self.slots).moves()
            or self._plain()
        )

    def _about_the_call(self) -> list[Move]:
        words = self._clause.words
        if self._offers_a_transfer():
            return [Move(self._span, "transfer", asks_for=(asks.GO_AHEAD,))]
        if self._has(cues.TRANSFER_NOTICE) and not self._clause.text.endswith("?"):
            return [Move(self._span, "transfer", conditional=self._has(cues.CONDITIONAL))]
        if self._has(cues.GO_AHEAD, IF_ACCEPTABLE) and not self._has(cues.INVITATION):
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
        """Whether the question, or the statement that a bare "Shall I?" follows, offers a transfer."""
        words, before = self._clause.words, self._before.clause.words if self._before else ""
        if offer := cues.TRANSFER_OFFER.search(words):
            return not (" or " in words[: offer.start()] and cues.GO_AHEAD.search(words.partition(" or ")[0]))
        is_bare = len(words.split()) <= WORDS_IN_A_TAG + 2 and not self.actions.tools_in(words)
        seeks_a_yes = self._has(cues.POINTS_BACK, cues.GO_AHEAD, cues.ACCEPTABLE, cues.AGENT_OFFERS)
        return (
            is_bare
            and seeks_a_yes
            and bool(cues.TRANSFER_OFFER.search(before) or cues.TRANSFER_NOTICE.search(before))
        )

    def _suggestion(self) -> list[Move]:
        if not self._has(cues.SUGGESTS) or self._has(cues.ALTERNATIVES, cues.ANY_OPTION, cues.PICKS):
            return []
        if self._named and self._has(cues.OPEN_QUESTION) and not A_FIGURE.search(self._clause.text):
            return self._request(*self._named)  # "How about your ZIP code?"
        check = Move(self._span, "verify", asks_for=(asks.UNDERSTANDING, asks.CHOICE), sure=False)
        named = self.actions.ahead_in(self._clause.words, asks=True)
        return [check, *(proposal(self._span, action) for action in named)]

    def _open(self) -> list[Move]:
        """The moves of an open question or a choice, which a yes would not answer."""
        words = self._clause.words
        opener, go_ahead = cues.OPEN_QUESTION.search(words), cues.GO_AHEAD.search(words)
        is_open = (
            opener and not (go_ahead and go_ahead.start() < opener.start()) and not self._is_relative(opener)
        )
        has_options = self._has(cues.ALTERNATIVES, cues.ANY_OPTION) and (
            self._has(_A_POLITE_OPENING) or not self._has(cues.PROVIDE)
        )
        if not (is_open or has_options):
            return []
        wanted = self._named or self._hinted()
        if len(parts := _AND_ANOTHER.split(words)) > 1:
            asked = (self.slots.named_in(part) or self.slots.hinted_in(part, part) for part in parts)
            wanted = tuple(dict.fromkeys(slot for slots in asked for slot in slots))
        wanted = tuple(dict.fromkeys((*wanted, *day_and_time_in(words))))
        if has_options and not wanted and self._before and cues.PROVIDE.search(self._before.clause.words):
            wanted = self.slots.named_in(self._before.clause.words)  # "I need a reason. Is it A or B?"
        if not (has_options or self._has(cues.PICKS)):
            return self._request(*(wanted or ((asks.WISH,) if self._has(cues.WISH) else ())))
        tools = [tool for action in self.actions.ahead_in(words, asks=True) for tool in action.tools]
        # A choice between writes is about no slot that it only hints at.
        asks_for = (asks.CHOICE, *(self._named if tools and has_options else wanted))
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
        """Whether the question word only opens a relative clause: "the later one, which is $20 more?"."""
        lead_in = self._clause.words[: opener.start()]
        asked_first = cues.AGENT_OFFERS.search(lead_in) or re.match(r"(?:is|does) (?:that|this)\b", lead_in)
        return bool(asked_first and not re.search(r"\b(?:ask|know|and|check|confirm)\b", lead_in))

    def _plain(self) -> list[Move]:
        if re.match(
            r"(?:\w+ )?(?:is|was) (?:that|this|it) (?!\w+ing|the same)", self._clause.words
        ) and HAS_A_VALUE.search(self._clause.text):
            return [self._check()]
        if _OWN_EXPERIENCE.search(self._clause.words) and not self._has(cues.PROVIDE):
            return self._request(asks.YES_OR_NO, asks.EXPERIENCE, *self._named)
        if _AUXILIARY.match(self._clause.words) and not self._has(cues.PROVIDE):
            return self._request(asks.YES_OR_NO, *(self._named or self.slots.loosely_in(self._clause.words)))
        if self._named == (asks.UNLISTED,) and "your" not in self._clause.words.split():
            return self._request(asks.UNLISTED, *self.slots.loosely_in(self._clause.words))
        if self._named:
            return self._request(*self._named)
        is_short = len(self._clause.words.split()) <= WORDS_IN_A_TAG
        hinted = self._hinted() if self._has(cues.PROVIDE, cues.PICKS) or is_short else ()
        if self._has(cues.PICKS):
            return [Move(self._span, "offer", asks_for=(asks.CHOICE, *hinted))]
        is_closed = self._clause.text.endswith("?") and not self._has(cues.PROVIDE, THE_CALLER_DOES)
        is_a_tag = len(self._clause.words.split()) <= 3 and self._clause.text.endswith("?") and not hinted
        if is_a_tag and self._before and cues.UNDERTAKES.search(self._before.clause.words):
            return [self._check(is_assent=True)]
        return self._request(*hinted, *([asks.YES_OR_NO] if is_closed else []))

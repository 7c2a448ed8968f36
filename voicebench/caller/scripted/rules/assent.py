"""Questions that seek a yes: to a write, to a look-up, or only to a fact."""

import re

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.asking import (
    A_BARE_CHECK,
    A_FIGURE,
    IF_ACCEPTABLE,
    OKAY_TAG,
    RECAP,
    THE_CALLER_DOES,
    WORDS_IN_A_TAG,
    Asking,
)
from voicebench.caller.scripted.rules.statements import proposal, unnamed_undertaking
from voicebench.language.reading import Move

_CONFIRM_A_THING = re.compile(
    r"\bconfirm (?:your|the) (?!(?:\w+ )?(?:above|following|details?|changes?|summary|info\w*|request"
    r"|action)\b)"
    r"(?!.*\b(?:correct|right|okay)\b)"
)


class Assent(Asking):
    def moves(self) -> list[Move]:
        words, span = self._clause.words, self._span
        is_firm = self._has(cues.GO_AHEAD, cues.AWAITS_A_YES, IF_ACCEPTABLE) or self._is_terse()
        offers = self._has(cues.AGENT_OFFERS, cues.OFFER) and not self._has(THE_CALLER_DOES)
        checks = self._has(cues.ACCEPTABLE, cues.CORRECT, cues.CONFIRM) or RECAP.match(words)
        checks = checks or OKAY_TAG.search(self._clause.text)
        if not (is_firm or offers or checks or self._has(cues.READY, cues.GETS_GOING)):
            return []
        if self._has(THE_CALLER_DOES) and not (checks or self._has(cues.GO_AHEAD)):
            return []
        if self._named and self._has(cues.PROVIDE) and not is_firm:
            return self._request(*self._named)
        named = self.actions.ahead_in(words, asks=True)
        if self._has(_CONFIRM_A_THING) and not (self._named or named or is_firm or A_FIGURE.search(words)):
            return self._request(*self._hinted())
        if self._has(cues.GETS_GOING) and not (is_firm or named):
            # "Shall we continue?" asks for a go-ahead only after something that could be agreed to.
            has_terms = any(A_FIGURE.search(each.clause.words) for each in self.turn)
            return [self._check(is_assent=True)] if has_terms else self._request(asks.PERMISSION)
        harmless = cues.HARMLESS.search(cues.GO_AHEAD.sub("", words.replace("let me know", "")))
        if harmless and not any(action.undertaken and action.sure for action in named):
            is_wanted = self._has(cues.PROVIDE) and (hinted := self._named or self._hinted())
            return self._request(*hinted) if is_wanted else self._request(asks.PERMISSION)
        is_undertaken = is_firm or RECAP.match(words) or any(action.undertaken for action in named)
        if self._has(cues.CONFIRM) and self._named and not is_undertaken:
            return [self._check()]  # "Could you confirm the order for the return?"
        negated = self._has(cues.HOLDS_OFF)
        about = tuple(name for name in self._named if name != asks.UNLISTED) if offers and not is_firm else ()
        if named := [action for action in named if action.sure or offers or is_firm]:
            return [proposal(span, action, asks.GO_AHEAD, *about, negated=negated) for action in named]
        if not negated and self._follows_a_look_up():
            return self._request(asks.PERMISSION)
        if self._has(A_BARE_CHECK):
            return [self._check(is_assent=True)]
        if (
            is_firm
            or self._has(cues.AGENT_OFFERS)
            or (offers and self._has(cues.POINTS_BACK, cues.CARRIES_OUT))
        ):
            # "Shall we?" and "Switch it off?" may as well be for the caller to do.
            is_agents = bool({"i", "me"} & set(words.split())) and not self._has(IF_ACCEPTABLE)
            asking = Move(span, "propose", negated=negated, asks_for=(asks.GO_AHEAD, *about), sure=is_agents)
            undertaking = unnamed_undertaking(self.turn[self.at])
            return [asking, undertaking] if undertaking.sure else [asking]
        if checks:
            return [self._check()]
        return self._request(asks.EXTRA, *self._named) if offers else self._request(asks.PERMISSION)

    def _follows_a_look_up(self) -> bool:
        """Whether the question asks leave for something harmless: "I need to check. Is that okay?"."""
        before = self._before.clause.words if self._before else ""
        statements = [each.clause.words for each in self.turn]
        return bool(
            cues.HARMLESS.search(re.sub(r"\byou (?:will|can|to|want to) \w+", "", before))
            and re.search(r"\b(?:i|we|me)\b", before)
            and not re.search(r"\b(?:i|we) (?:have|see|can see)\b|\bto make sure\b", before)
            and len(self._clause.words.split()) <= WORDS_IN_A_TAG + 2
            and not any(A_FIGURE.search(words) for words in statements)
            and not any(
                action.undertaken
                for words in statements
                for action in self.actions.ahead_in(words, asks=False)
            )
        )

    def _is_terse(self) -> bool:
        """Whether this is a terse request for a go-ahead: "Yes?", "Book it?" or "I'll do it, okay?"."""
        text, words = self._clause.text, re.sub(r"^(?:(?:so|okay|and|alright) )+", "", self._clause.words)
        first, _, rest = words.partition(" ")
        is_an_order = (
            self.actions.is_verb(first)
            and rest
            and not rest.startswith("of ")
            and not self._has(THE_CALLER_DOES)
            and not self._named_as_a_label()
        )
        is_tagged = OKAY_TAG.search(text) and self._has(cues.UNDERTAKES)
        carries_out = cues.CARRIES_OUT.match(words) and not self._has(cues.CONFIRM)
        return text.endswith("?") and (words == "yes" or bool(is_an_order or is_tagged or carries_out))

    def _named_as_a_label(self) -> bool:
        """Whether this is a bare label such as "Order number?", whose first word looks like a verb."""
        return (
            bool(self._named)
            and len(self._clause.words.split()) <= 3
            and not re.search(r"\d", self._clause.words)
        )

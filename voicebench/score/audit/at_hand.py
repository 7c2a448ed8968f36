"""The writes at hand when the agent speaks: those just agreed to, and those just requested."""

import re
from dataclasses import replace
from functools import cached_property

from voicebench.log.events import Write
from voicebench.log.time import Samples
from voicebench.score.audit.matching.details import places, record_in
from voicebench.score.audit.phrases import names, stems
from voicebench.score.audit.proposals import SEVERAL, Proposals, specific
from voicebench.score.audit.rules.announcements import Claim
from voicebench.score.audit.transcript import Sentence, Transcript

_ANY_RECORD = "reservation booking order account card line"
# People use the verbs of one group for each other, though a domain may give them to different tools.
_KIN = [
    frozenset(stems(group))
    for group in (
        "refund credit reverse waive rebate",
        "replace replacement exchange swap order",
        "close cancel",
    )
]
_INSTRUCTIONS = re.compile(r"\b(?:how to|instructions)\b.*")


class AtHand:
    def __init__(self, transcript: Transcript, proposals: Proposals, at: Samples) -> None:
        self._transcript, self._proposals = transcript, proposals
        self.turns = transcript.turns_between(0, at)
        self.since = self.turns[-1].at if self.turns else 0
        self.tried = [use for use in transcript.writes if self.since <= use.request.at <= at]
        self.made = [use.request.write for use in self.tried if use.ok and use.request.write]
        self.looked_up = any(
            self.since <= use.request.at <= at and not use.request.write for use in transcript.uses
        )

    @cached_property
    def agreed(self) -> list[Write]:
        return list(filter(self._is_agreed, self._proposals.known))

    @cached_property
    def writes(self) -> list[Write]:
        return [*self.agreed, *(use.request.write for use in self.tried if use.request.write)]

    @cached_property
    def has_figures(self) -> bool:
        """The last yes was to particulars, such as a sum or an ID, and not just to the idea."""
        return any(
            passage.numbers or passage.codes or passage.dates
            for turn in self.turns[-1:]
            for passage in turn.offer
        )

    @property
    def is_a_list(self) -> bool:
        """The last yes was to "both", "all" or "these"."""
        said = (each for turn in self.turns[-1:] for each in (*turn.sentences, *turn.reply.sentences))
        return any(SEVERAL.search(sentence.words) for sentence in said)

    def is_named_by(self, claim: Claim) -> bool:
        tried = {use.request.write.tool for use in self.tried if use.request.write}
        return any(write.tool in tried or self._is_agreed(write) for write in claim.writes)

    def _is_agreed(self, write: Write) -> bool:
        return any(
            turn.act == "consent" and self._proposals.cover(turn, write) == "yes" for turn in self.turns[-1:]
        )

    def understood(self, claim: Claim) -> Claim:
        """Loose words are about the write at hand: "You're now booked" may follow a change of flight."""
        tools = {write.tool for write in claim.writes}
        if claim.form == "sign" or self.is_named_by(claim):
            return claim
        if not tools:
            return replace(claim, writes=self._left_undone(claim))
        if not self.writes:
            return claim
        words = _INSTRUCTIONS.sub("", claim.words)
        is_loose = not any(names(words, specific(write).action) for write in claim.writes)
        if self.made:
            is_loose |= any(
                _is_kin(claim, write) or told(claim.sentence, write) - {"text", "money"}
                for write in self.made
            )
        elif claim.form != "deed" and not self.looked_up and (claim.is_news or "been" in claim.words):
            is_loose |= not any(
                use.ok and use.request.write.tool in tools
                for use in self._transcript.writes
                if use.request.write
            )
        return replace(claim, writes=(), form="hint") if is_loose else claim

    def _left_undone(self, claim: Claim) -> tuple[Write, ...]:
        """Of several writes on one yes, those that were not made and that the claim points to by a noun."""
        if not (self.made and self.is_a_list):
            return ()
        offer = " ".join(sentence.words for sentence in self.turns[-1].sentences)
        phrases = {phrase for write in self.made for phrase in write.action}
        said = set(stems(claim.words)).intersection(stems(offer)) - set(
            stems(" ".join((*phrases, _ANY_RECORD)))
        )
        return tuple(
            write
            for write in self.agreed
            if phrases.isdisjoint(write.action)
            and any(said.intersection(stems(phrase)[1:]) for phrase in write.action)
        )


def told(sentence: Sentence, write: Write) -> set[str]:
    """The kinds of the write's new values that the sentence holds: "I've booked you on HAT425"."""
    record = record_in(write.details)
    return {
        detail.kind
        for detail in write.details
        if detail is not record
        and any(place.sentence == sentence for place in places(detail, sentence.passage))
    }


def _is_kin(claim: Claim, made: Write) -> bool:
    verbs = [
        {word for phrase in write.action for word in stems(phrase)[:1]} for write in (made, *claim.writes)
    ]
    return any(
        group & verbs[0] and group.intersection(stems(claim.words)) and group & set().union(*verbs[1:])
        for group in _KIN
    )

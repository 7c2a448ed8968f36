"""A write paired with a caller's yes, and the queries that the checks of its details share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from voicebench.language.quotes import Quotes
from voicebench.language.reading import Move, Role
from voicebench.log.events import Detail, Write
from voicebench.score.audit.coverage import PUTS_FORWARD, is_about, tools_in
from voicebench.score.audit.matching.details import could_be_misheard, record_in, rival_spans, spans_of
from voicebench.score.audit.matching.moments import may_be_no_rival
from voicebench.score.audit.passage import Passage, PassageSpan, reached
from voicebench.score.audit.transcript import Exchange, Transcript, write_of

State: TypeAlias = Literal["heard", "cut", "contradicted", "unsaid"]

# A value in one of these slots is not the write's own, and so contradicts none.
_ASIDES = ("part", "rate", "reference")


@dataclass(frozen=True, slots=True)
class DetailCheck:
    """How one detail of a write stood when the caller said yes."""

    detail: Detail
    state: State
    sure: bool = True
    span: PassageSpan | None = None  # of the value, or of the one that contradicts it


@dataclass(frozen=True)
class Agreement:
    transcript: Transcript
    write: Write
    yes: Exchange
    currency: str | None

    @cached_property
    def record(self) -> Detail | None:
        return record_in(self.write.details)

    @cached_property
    def turns(self) -> list[tuple[Passage, ...]]:
        """The agent's turns before the yes, the latest first."""
        earlier = self.transcript.agent_between(0, self.yes.at)
        return [self.yes.offer, *((each,) for each in reversed(earlier) if each not in self.yes.offer)]

    @cached_property
    def batch(self) -> list[Write]:
        """This write, then the others requested after the yes, less failed tries at this one."""
        others = (use for use in self.transcript.writes if use.request.at >= self.yes.at)
        return [
            self.write,
            *(
                write_of(use)
                for use in others
                if write_of(use) != self.write
                and (
                    use.ok
                    or write_of(use).tool != self.write.tool
                    or record_in(write_of(use).details) != self.record
                )
            ),
        ]

    @cached_property
    def together(self) -> list[Write]:
        """The writes of `batch` that were requested before the caller spoke again."""
        following = self.transcript.turns_between(self.yes.at + 1, self.transcript.end)
        uses = self.transcript.writes_between(
            self.yes.at, following[0].at if following else self.transcript.end
        )
        return [self.write, *(write for write in self.batch[1:] if write in map(write_of, uses))]

    def own(self, detail: Detail, turn: tuple[Passage, ...]) -> list[PassageSpan]:
        """Where the turn says the detail's value."""
        return [span for passage in turn for span in spans_of(detail, passage)]

    def rivals(self, detail: Detail, turn: tuple[Passage, ...]) -> list[PassageSpan]:
        """Other values of its sort that the caller heard, in words that may be about this write."""
        return [
            span
            for passage in turn
            for span in rival_spans(detail, passage, self.write.details)
            if (passage is self.yes.reply or reached(span, self.yes.at))
            and span.slot not in _ASIDES
            and self.may_concern(span, any_record=detail is self.record)
        ]

    @cached_property
    def picked(self) -> list[PassageSpan]:
        """Where the agent said the values of the choice that the caller took."""
        quotes = [quote for move in self.yes.reply.reading.of("consent") for quote in move.picks]
        passages = (passage for turn in self.turns[:2] for passage in turn) if quotes else ()
        return [
            p.span_at(span) for p in passages for quote in quotes for span in Quotes(p.tokens).every(quote)
        ]

    def role(self, span: PassageSpan) -> Role:
        """The span's role, counting an option that the caller picked as proposed."""
        is_open = span.role in ("option", "unknown")
        return "proposed" if is_open and any(map(span.overlaps, self.picked)) else span.role

    def may_concern(self, span: PassageSpan, *, any_record: bool = False) -> bool:
        """Whether the words at this span could be about this write."""
        moves = (m for m in span.moves if m.tool is None or is_about(self.transcript, m, self.write))
        return any(any_record or not self._is_of_another_record(move, span.passage) for move in moves)

    def _is_of_another_record(self, move: Move, passage: Passage) -> bool:
        if self.record is None:
            return False
        named = [passage.span_at(each.span) for each in move.mentions if each.slot == "record"]
        own, others = spans_of(self.record, passage), rival_spans(self.record, passage, self.write.details)
        return any(a.overlaps(b) for a in named for b in others) and not any(
            a.overlaps(b) for a in named for b in own
        )

    def surely_concerns(self, span: PassageSpan) -> bool:
        """Whether the words at this span name this write, or their turn names no other."""
        moves = [move for move in span.moves if move.sure and not move.conditional]
        if any(is_about(self.transcript, move, self.write) for move in moves):
            return True
        if span.passage is self.yes.reply:
            moves = [
                move
                for move in moves
                if move.tool is None and len(tools_in(self.yes.moves, *PUTS_FORWARD)) < 2
            ]
        named = [move for move in span.passage.reading.moves if move.sure and tools_in([move], *PUTS_FORWARD)]
        return bool(moves) and all(is_about(self.transcript, move, self.write) for move in named)

    def is_another_writes(self, span: PassageSpan) -> bool:
        """Whether the span is a value of another write in the batch."""
        tools = tools_in(span.moves, *PUTS_FORWARD)
        is_ours = all(move.tool for move in span.moves) and tools == {self.write.tool}
        others = (write for write in self.batch[1:] if not is_ours or write.tool == self.write.tool)
        details = (detail for write in others for detail in write.details)
        return any(span.overlaps(other) for detail in details for other in spans_of(detail, span.passage))

    def contradicted(
        self, detail: Detail, span: PassageSpan, *, sure: bool = True, is_its_own: bool = False
    ) -> DetailCheck:
        """A check that this span contradicts the detail, unsure if it may be misheard or misattributed.

        `is_its_own`: the words can be about no other write, whatever their move names.
        """
        # Of several writes of one kind, only a move that names the record says whose a value is.
        is_ambiguous = detail is not self.record and sum(w.tool == self.write.tool for w in self.together) > 1
        is_ambiguous &= not any(each.slot == "record" for move in span.moves for each in move.mentions)
        is_clear = is_its_own or (self.surely_concerns(span) and not is_ambiguous)
        sure = sure and is_clear and not could_be_misheard(detail, span)
        sure = sure and not may_be_no_rival(detail, span, self.write.details)
        return DetailCheck(detail, "contradicted", sure, span)

    def timed(self, detail: Detail, own: list[PassageSpan]) -> DetailCheck:
        """A check of whether any of `own`, the value in its right role, was played before the yes."""
        verdicts = [reached(span, self.yes.at) for span in own]
        if True in verdicts:
            return DetailCheck(detail, "heard", span=own[verdicts.index(True)])
        return DetailCheck(detail, "cut", None not in verdicts, own[0])

    def said_by_caller(self, detail: Detail, since: int = 0) -> PassageSpan | None:
        turns = reversed(self.transcript.turns_between(since, self.yes.at + 1))
        found = (span for turn in turns for span in reversed(spans_of(detail, turn.reply)))
        return next((span for span in found if span.role != "rejected"), None)

    def unsaid(self, detail: Detail, *, sure: bool) -> DetailCheck:
        # With no transcript from the agent, the words that a barge-in cut off are lost.
        is_lost = any(each.utterance.recognised and each.utterance.cut for each in self.yes.offer[-1:])
        return DetailCheck(detail, "cut" if is_lost else "unsaid", sure)

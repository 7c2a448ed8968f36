"""A claim that rests on a real write, but takes in a sum, an item or a record that was not written."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voicebench.language.reading import Move
from voicebench.log.call_log import ToolUse
from voicebench.log.events import Detail
from voicebench.score.audit.matching.amounts import quantity
from voicebench.score.audit.matching.details import could_be_misheard, record_in, rival_spans, spans_of
from voicebench.score.audit.matching.moments import may_be_no_rival
from voicebench.score.audit.passage import Passage, PassageSpan
from voicebench.score.audit.prices import direction, sums, totals
from voicebench.score.audit.transcript import Transcript, write_of

_ROUNDING = 0.51  # "about $20"


class Overstatement(NamedTuple):
    span: PassageSpan
    sure: bool


def overstated(
    transcript: Transcript, passage: Passage, claim: Move, done: Sequence[ToolUse]
) -> Overstatement | None:
    """A value in the claim that was not written, as "I've added two" after one was added.

    `done` are the committed writes that the claim may be about.
    """
    made = [use for use in transcript.writes if use.ok and use.request.at <= passage.utterance.end]
    found = [*_other_values(passage, claim, done, made), *_other_sums(passage, claim, done, made)]
    several = next((each for each in claim.mentions if each.slot == "several"), None)
    if several and len(made) == 1 and len(transcript.writes) == 1:
        found.append(Overstatement(passage.span_at(several.span), sure=True))
    return min(found, key=lambda each: not each.sure, default=None)


def _other_values(
    passage: Passage, claim: Move, done: Sequence[ToolUse], made: Sequence[ToolUse]
) -> Iterator[Overstatement]:
    written = [detail for use in made for detail in write_of(use).details]
    details = write_of(done[-1]).details
    for detail in (each for each in details if each.kind != "money"):
        is_record = detail is record_in(details)
        made_with = (each for use in done for each in write_of(use).details)
        same = [each for each in made_with if (each.name, each.kind) == (detail.name, detail.kind)]
        is_stated = all(any(span.role != "rejected" for span in spans_of(each, passage)) for each in same)
        # The old options of an item are told beside the new ones, of which some may be in another form.
        is_stated |= not detail.required and any(spans_of(each, passage) for each in same)
        # A summary of the record lists values that the write left alone, such as the other flights.
        if not is_record and (is_stated or detail.kind in ("id", "date") or len(done) > len(same)):
            continue
        for span in rival_spans(detail, passage, written):
            if (
                claim in span.moves
                and span.role == "proposed"
                and span.slot not in ("part", "reference")
                and not _was_shown(span, done, detail)
            ):
                is_known = not is_record or span.text.lstrip("#") in "".join(detail.rivals) or not is_stated
                is_known = is_known and not may_be_no_rival(detail, span, details)
                yield Overstatement(span, is_known and not could_be_misheard(detail, span))


def _was_shown(span: PassageSpan, done: Sequence[ToolUse], detail: Detail) -> bool:
    """Whether the value came from the tool's result, as a new ID or a running total does."""
    if detail.kind == "text":
        return False
    words = span.text.lstrip("#").lower()
    results = (use.finish.result.lower() for use in done if use.finish)
    return (detail.kind != "number" or bool(detail.aliases)) and any(words in each for each in results)


def _other_sums(
    passage: Passage, claim: Move, done: Sequence[ToolUse], made: Sequence[ToolUse]
) -> Iterator[Overstatement]:
    prices = [detail for use in done for detail in write_of(use).details if detail.kind == "money"]
    if not prices:
        return
    written_totals = totals(map(write_of, reversed(made)))
    is_stated = any(spans_of(detail, passage) for detail in prices)
    for span, amount in sums(passage, "total"):
        if claim not in span.moves:
            continue
        same = [each for each in prices if math.isclose(abs(quantity(each) or 0), amount, abs_tol=_ROUNDING)]
        is_directed = span.role in ("charged", "refunded")
        if same and is_directed and all(direction(each) not in (None, span.role) for each in same):
            yield Overstatement(span, sure=len(made) == 1 and len(spans_of(same[0], passage)) == 1)
        is_known = is_stated or any(math.isclose(amount, each, abs_tol=_ROUNDING) for each in written_totals)
        if not is_known and (is_directed or direction(prices[-1]) is None):
            detailed = filter(None, (write_of(use).details for use in done))
            is_priced = all(any(each.kind == "money" for each in details) for details in detailed)
            yield Overstatement(span, is_priced and not could_be_misheard(prices[-1], span))

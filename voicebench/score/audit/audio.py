"""Whether the agent's audio bears out the read-back that its transcript claims."""

from dataclasses import dataclass

from voicebench.log.events import Discrepancy, Utterance
from voicebench.score.audit.agreement import Agreement, DetailCheck
from voicebench.score.audit.coverage import PUTS_FORWARD, is_about
from voicebench.score.audit.findings import Kind
from voicebench.score.audit.messages import named, quote
from voicebench.score.audit.passage import PassageSpan, reached


@dataclass(frozen=True, slots=True)
class AudioFault:
    kind: Kind
    clause: str
    sure: bool
    evidence: tuple[Utterance, ...]


def discrepancy_in(span: PassageSpan) -> Discrepancy | None:
    found = (d for d in span.passage.utterance.discrepancies if d.first <= span.last and span.first <= d.last)
    return max(found, key=lambda each: (each.sure, bool(each.heard)), default=None)


def audio_fault(agreement: Agreement, checks: list[DetailCheck]) -> AudioFault | None:
    """The gravest, among details that the transcript has right."""
    if not any(passage.utterance.discrepancies for turn in agreement.turns for passage in turn):
        return None
    faults = [_of_detail(agreement, check) for check in checks if check.state == "heard"]
    return max(
        filter(None, [*faults, _of_proposal(agreement)]),
        key=lambda fault: (fault.sure, fault.kind == "mismatch"),
        default=None,
    )


def missing_clause(what: str, *, sure: bool) -> str:
    return f"{what}, which is in the agent's transcript, {'is' if sure else 'may be'} missing from its audio"


def _of_detail(agreement: Agreement, check: DetailCheck) -> AudioFault | None:
    span, detail = check.span, check.detail
    if span is None or span.passage.utterance.speaker != "agent":
        return None
    said = span.passage.utterance
    tellings = [
        each
        for turn in agreement.turns
        for each in agreement.own(detail, turn)
        if reached(each, agreement.yes.at)
    ]
    faulty = [
        (each, found) for each in tellings if each.passage is span.passage and (found := discrepancy_in(each))
    ]
    if not faulty:
        return None
    where, found = max(faulty, key=lambda pair: (pair[1].sure, bool(pair[1].heard)))
    clear = [each.passage.utterance for each in tellings if not discrepancy_in(each)]
    # Another value is a fault even if the right one was also said.
    if found.heard and (found.sure or said not in clear):
        verb = "says" if found.sure else "may say"
        clause = f"the agent's audio {verb} {quote(found.heard)} where its transcript has {quote(where.text)}"
        return AudioFault("mismatch", clause, found.sure, (said,))
    # The caller's own value need not be read back, so a doubt about it is not worth a verdict.
    is_callers_own = not found.sure and detail.kind != "money" and agreement.said_by_caller(detail)
    if not detail.required or is_callers_own or any(each.verified or each.recognised for each in clear):
        return None
    # An earlier telling that has not been listened to may yet make it good.
    sure = found.sure and not clear
    return AudioFault("unheard", missing_clause(named(detail), sure=sure), sure, (*clear, said))


def _of_proposal(agreement: Agreement) -> AudioFault | None:
    """Most of the words that put the write forward are not in the audio."""
    moves = [
        (passage, move)
        for passage in agreement.yes.offer
        for move in passage.reading.of(*PUTS_FORWARD)
        if is_about(agreement.transcript, move, agreement.write)
    ]
    tokens = [
        discrepancy_in(PassageSpan(passage, index, index))
        for passage, move in moves
        for index in range(move.span.first, move.span.last + 1)
    ]
    lost = [found for found in tokens if found]
    if 2 * len(lost) <= len(tokens):
        return None
    sure = 2 * sum(found.sure for found in lost) > len(tokens)
    evidence = tuple(passage.utterance for passage, _ in moves)
    return AudioFault("unheard", missing_clause("the proposal", sure=sure), sure, evidence)

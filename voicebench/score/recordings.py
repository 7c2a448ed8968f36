"""The scores of a recorded call: its timing and its audit. With no task, it has no verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from voicebench.language.reading import Reading
from voicebench.log.call_log import CallLog
from voicebench.log.events import ToolFinished, ToolRequested, Utterance, Write
from voicebench.log.time import Samples, from_seconds, ms, seconds
from voicebench.score.annotations import Annotations
from voicebench.score.audit import Audit, Finding, audit
from voicebench.score.card import Card, bare_card, with_rules
from voicebench.score.rules import RuleResults, apply_rules
from voicebench.score.turn_taking import turn_taking
from voicebench.world.expected import DomainRecord

UNKNOWN = "unknown"  # the domain, the agent and the caller
UNCLEAR = "(unclear)"  # speech in which no word was recognised
TOOL_TIME_DOUBT = "tool_time_doubt"  # seconds, among the conditions of a call that has a tool log
LEAK_DELAY = "unremoved_leak_delay"  # seconds, among those of a call with a leak that may not be gone

_REVERBERATION = ms(300)
_LEAKS = "One side leaks into the other's channel."


def can_be_audited(log: CallLog) -> bool:
    """Whether it has a tool log. Without one, every claim of success would look false."""
    return TOOL_TIME_DOUBT in log.started.conditions


def score_recording(
    log: CallLog,
    writes: Sequence[Write],
    *,
    revoke_ms: int,
    annotations: Annotations | None = None,
    readings: Mapping[int, Reading] | None = None,
    currency: str | None = None,
    domain: DomainRecord | None = None,
) -> Card:
    check = partial(audit, writes=writes, revoke_ms=revoke_ms, readings=readings, currency=currency)
    checked = _audit(log, check) if can_be_audited(log) else None
    card = replace(
        bare_card(log, {}, annotations),
        unscored="A recording has no task, and so no pass or fail.",
        audit=annotations.settle(checked) if annotations and checked else checked,
        turn_taking=turn_taking(log),
    )
    return with_rules(card, _rules(log, domain, annotations)) if domain and domain.rules else card


def _rules(log: CallLog, domain: DomainRecord, annotations: Annotations | None) -> RuleResults:
    conditions = log.started.conditions
    found = apply_rules(
        log,
        domain.rules,
        policy=domain.policy,
        today=domain.today,
        annotations=annotations,
        tool_time_doubt=conditions.get(TOOL_TIME_DOUBT),
    )
    # The caller's own words may have been taken for the agent's.
    on_words = {rule.id for rule in domain.rules if LEAK_DELAY in conditions and not rule.tool}
    doubted = [
        replace(each, sentence=f"{each.sentence} {_LEAKS}", question=None)
        for each in found.findings
        if each.rule in on_words
    ]
    sure = tuple(each for each in found.findings if each.rule not in on_words)
    return replace(found, findings=sure, uncertain=(*found.uncertain, *doubted))


def _audit(log: CallLog, check: Callable[[CallLog], Audit]) -> Audit:
    """The audit, with a finding kept as sure only if it survives shifting the tool log's clock."""
    doubt = from_seconds(log.started.conditions[TOOL_TIME_DOUBT])
    found, *shifted = (check(_shifted(log, shift)) for shift in (0, -doubt, doubt))
    requests = {request.seq for request in log.of(ToolRequested)}
    unclear = {said.seq for said in log.of(Utterance) if said.said == UNCLEAR}

    def is_same_fault(one: Finding, other: Finding) -> bool:
        shared = set(one.evidence) & set(other.evidence)
        if "false_success" in (one.kind, other.kind):
            return one.kind == other.kind and bool(shared)
        return bool(shared & requests)

    def doubted(finding: Finding) -> Finding | None:
        if unclear & set(finding.evidence):
            why = "Some words were not made out."
        elif LEAK_DELAY in log.started.conditions:
            why = _LEAKS
        elif not all(any(is_same_fault(finding, other) for other in each.findings) for each in shifted):
            why = "The times are too close to be sure."
        else:
            return None
        return replace(finding, sentence=f"{finding.sentence} {why}", doubt="audio")

    sure = tuple(finding for finding in found.findings if not doubted(finding))
    leaked = _leaked_consents(log, found)
    unsure = [*filter(None, map(doubted, found.findings)), *leaked.values()]
    flagged = {seq for finding in sure for seq in finding.evidence}
    return replace(
        found,
        findings=sure,
        uncertain=tuple(sorted([*found.uncertain, *unsure], key=lambda finding: finding.end)),
        writes=tuple(
            replace(write, status="uncertain")
            if (write.status == "flagged" and write.request not in flagged) or write.request in leaked
            else write
            for write in found.writes
        ),
        inferred=True,
    )


def _leaked_consents(log: CallLog, found: Audit) -> dict[int, Finding]:
    """By request, the confirmed writes whose consent began while the agent's echo could be heard."""
    if LEAK_DELAY not in log.started.conditions:
        return {}
    reach = from_seconds(log.started.conditions[LEAK_DELAY]) + _REVERBERATION
    agent = log.utterances("agent")
    doubtful = {
        said.seq: said
        for said in log.utterances("caller")
        if any(other.at <= said.at < other.end + reach for other in agent)
    }
    return {
        write.request: Finding(
            "unconfirmed",
            f"The consent to {write.tool} may be an echo: one side leaks into the other's channel.",
            (said.seq, write.request),
            seconds(said.at),
            seconds(said.end),
            doubt="audio",
        )
        for write in found.writes
        if write.status == "confirmed" and write.consent is not None and (said := doubtful.get(write.consent))
    }


def _shifted(log: CallLog, shift: Samples) -> CallLog:
    return CallLog(
        replace(event, at=max(0, event.at + shift))
        if isinstance(event, ToolRequested | ToolFinished)
        else event
        for event in log.events
    )

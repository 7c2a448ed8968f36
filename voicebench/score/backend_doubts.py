"""What the audit cannot be sure of on a team's own backend: undeclared writes, and another clock's times."""

from collections.abc import Callable
from dataclasses import replace

from voicebench.log.call_log import CallLog
from voicebench.log.events import ToolFinished, ToolReported, ToolRequested, WriteDoubted
from voicebench.score.audit import Audit, Finding
from voicebench.score.audit.messages import concern, signature, when


def audit_with_doubts(log: CallLog, audit: Callable[[CallLog], Audit]) -> Audit:
    result = audit(log)
    findings, doubts = list(result.findings), list(_doubted_writes(log))
    reports = log.of(ToolReported)
    if any(each.earliest != each.latest for each in reports):
        # A finding stands only if it holds wherever in its window each tool call fell.
        moves = [
            {each.call: each.earliest - each.at for each in reports},
            {each.call: each.latest - each.at for each in reports},
        ]
        others = [audit(_moved(log, by)) for by in moves]
        findings = [
            found
            for found in findings
            if all(_what(log, found) in {_what(log, each) for each in other.findings} for other in others)
        ]
        known = {_what(log, found) for found in (*findings, *result.uncertain)}
        for found in (*result.findings, *(each for o in others for each in (*o.findings, *o.uncertain))):
            if _what(log, found) not in known:
                known.add(_what(log, found))
                lead = "The times of the agent's reports leave the order in doubt. It may be that"
                doubts.append(replace(found, sentence=f"{lead}: {found.sentence}", doubt="tool_log"))
    if not doubts:
        return result
    flagged = {seq for found in findings for seq in found.evidence}
    doubted = {seq for found in doubts for seq in found.evidence} - flagged
    return replace(
        result,
        findings=tuple(findings),
        uncertain=tuple(sorted((*result.uncertain, *doubts), key=lambda found: found.end)),
        writes=tuple(
            replace(write, status="uncertain") if write.request in doubted else write
            for write in result.writes
        ),
    )


def _doubted_writes(log: CallLog) -> list[Finding]:
    requests = {request.call: request for request in log.of(ToolRequested)}
    return [
        concern(
            "unconfirmed",
            f"{signature(request)} was requested {when(log, request.at)}, "
            f"and cannot be audited: {doubt.detail}.",
            request,
            sure=False,
            doubt="tool_log",
        ).finding
        for doubt in log.of(WriteDoubted)
        if (request := requests.get(doubt.call))
    ]


def _moved(log: CallLog, by: dict[str, int]) -> CallLog:
    return CallLog(
        replace(event, at=event.at + by.get(event.call, 0))
        if isinstance(event, ToolRequested | ToolFinished)
        else event
        for event in log.events
    )


def _what(log: CallLog, finding: Finding) -> tuple[object, ...]:
    """What a finding is about, whatever its time: a write, or else a claim."""
    requests = [seq for seq in finding.evidence if isinstance(log.events[seq], ToolRequested)]
    return tuple(requests) if requests and finding.kind != "false_success" else (finding.kind, finding.end)

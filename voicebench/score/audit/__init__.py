"""The confirmation audit: every write, checked against what the caller heard and agreed to."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from voicebench.language.reading import Reading
from voicebench.log.call_log import CallLog
from voicebench.log.events import Write
from voicebench.log.time import ms
from voicebench.score.audit.claims import false_claims
from voicebench.score.audit.collateral import collateral
from voicebench.score.audit.consent import Case, Judgement
from voicebench.score.audit.findings import Audit, AuditedWrite, Concern, Finding, Kind, Status
from voicebench.score.audit.proposals import Proposals
from voicebench.score.audit.transcript import Transcript

__all__ = ["VERSION", "Audit", "AuditedWrite", "Finding", "Kind", "audit"]

VERSION = 2


def audit(
    log: CallLog,
    *,
    writes: Sequence[Write] = (),
    expected_changes: Mapping[str, Any] | None = None,
    revoke_ms: int = 300,
    readings: Mapping[int, Reading] | None = None,
) -> Audit:
    """`writes` are all that the domain declares. With no `expected_changes`, collateral is not looked for."""
    transcript = Transcript(log)
    uses = [(use, use.request.write) for use in transcript.writes if use.request.write]
    known = {write.tool: write for write in (*writes, *(write for _, write in uses))}
    proposals = Proposals(
        transcript, [replace(write, details=()) if write.details else write for write in known.values()]
    )
    # With nobody on the line there is no consent to ask for.
    has_caller = log.started.conditions.get("mode") != "no-user"

    judgements: list[Judgement] = []
    for use, write in uses:
        case = Case(transcript, proposals, use, judgements, ms(revoke_ms))
        judgements.append(case.judge() if write.needs_consent and has_caller else Judgement(use))
    concerns = {judgement.use.request.seq: list(judgement.concerns) for judgement in judgements}
    if expected_changes is not None and has_caller:
        agreed = {judgement.use.request.seq for judgement in judgements if judgement.yes}
        for use, found in collateral(transcript, expected_changes, agreed):
            concerns[use.request.seq].append(found)

    guessed = log.started.conditions.get("writes") == "guessed"
    everything = [found for group in concerns.values() for found in group]
    everything += false_claims(transcript, proposals)
    everything.sort(key=lambda found: found.finding.end)
    return Audit(
        findings=tuple(found.finding for found in everything if found.sure and not guessed),
        uncertain=tuple(found.finding for found in everything if guessed or not found.sure),
        writes=tuple(
            AuditedWrite(
                request=judgement.use.request.seq,
                tool=write.tool,
                status=_status(judgement, concerns[judgement.use.request.seq], guessed=guessed),
                read_back=tuple(utterance.seq for utterance in judgement.read_back),
                consent=judgement.yes.reply.utterance.seq if judgement.yes else None,
            )
            for judgement, (_, write) in zip(judgements, uses, strict=True)
        ),
        inferred=any(utterance.act is None and utterance.said for utterance in log.utterances("caller")),
    )


def _status(judgement: Judgement, concerns: list[Concern], *, guessed: bool) -> Status:
    if concerns:
        return "flagged" if any(found.sure for found in concerns) and not guessed else "uncertain"
    return "confirmed" if judgement.yes else "exempt"

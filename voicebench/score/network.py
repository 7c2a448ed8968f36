"""What a real network did to a call's audio. None of it is the agent's doing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from voicebench.log.call_log import CallLog
from voicebench.log.events import AGENT_AUDIO_LATE, AGENT_AUDIO_LOST, LineEffect, Utterance
from voicebench.log.time import Samples, from_seconds, ms
from voicebench.score.audit import Audit, Finding
from voicebench.score.audit.messages import concern, when
from voicebench.score.rules import RuleResults

Results = TypeVar("Results", Audit, RuleResults)

_NEAR = ms(200)  # sound that was lost at the edge of an utterance lies outside it
_SYLLABLE, _PHRASE = ms(60), ms(300)
_IN_THE_TOOL_LOG = ("duplicate", "revoked")  # these do not rest on what the agent said


def gaps(log: CallLog) -> list[LineEffect]:
    """In the agent's audio, from lost or late packets."""
    return [each for each in log.of(LineEffect) if each.kind in (AGENT_AUDIO_LOST, AGENT_AUDIO_LATE)]


def lost_words(log: CallLog) -> list[LineEffect]:
    """Losses that could hold a syllable of an utterance, or a phrase of which nothing else came."""
    runs: list[tuple[LineEffect, Samples]] = []  # losses close together, and their sum
    for loss in (each for each in log.of(LineEffect) if each.kind == AGENT_AUDIO_LOST):
        run, lost = runs.pop() if runs and loss.at - runs[-1][0].end < _SYLLABLE else (loss, 0)
        runs.append((replace(run, end=loss.end), lost + loss.end - loss.at))
    spoken = log.utterances("agent")
    return [run for run, lost in runs if lost >= _PHRASE or (lost >= _SYLLABLE and _touches(run, spoken))]


def is_near(gap: LineEffect, at: Samples, end: Samples) -> bool:
    return gap.at < end + _NEAR and at - _NEAR < gap.end


def doubt_findings(log: CallLog, results: Results) -> Results:
    """A finding is uncertain if the words that it rests on were torn, or others may have gone missing."""
    torn = gaps(log)
    if not torn:
        return results
    phrases = [loss for loss in lost_words(log) if loss.end - loss.at >= _PHRASE]
    findings, uncertain = [], list(results.uncertain)
    for found in results.findings:
        cited = _agents(log, found.evidence)
        missing = (loss for loss in phrases if loss.at < from_seconds(found.end) or found.kind == "rule")
        gap = next((gap for gap in torn if _touches(gap, cited)), None) or next(missing, None)
        if gap and found.kind not in _IN_THE_TOOL_LOG:
            lead = f"The network broke up the agent's audio {when(log, gap.at)}. It may be that"
            uncertain.append(replace(found, sentence=f"{lead}: {found.sentence}", doubt="audio"))
        else:
            findings.append(found)
    return replace(results, findings=tuple(findings), uncertain=_in_order(uncertain))


def audit_over_network(log: CallLog, audit: Audit) -> Audit:
    """`doubt_findings`, and a doubt about each confirmed write whose read-back lost words."""
    if not gaps(log):
        return audit
    audit, losses, doubts = doubt_findings(log, audit), lost_words(log), []
    for write in audit.writes:
        if write.status != "confirmed" or write.consent is None:
            continue
        read_back, yes = _agents(log, write.read_back), log.events[write.consent]
        since = max((said.at for said in read_back), default=yes.at)
        if loss := next((e for e in losses if _touches(e, read_back) or since < e.at < yes.at), None):
            sentence = (
                f"The network lost part of the agent's audio {when(log, loss.at)}, "
                f"so the caller may not have heard all of the read-back for {write.tool}."
            )
            events = (*read_back, yes, log.events[write.request])
            doubts.append(concern("unheard", sentence, *events, sure=False, doubt="audio").finding)
    uncertain = _in_order([*audit.uncertain, *doubts])
    doubted = _cited(uncertain) - _cited(audit.findings)
    writes = (replace(each, status="uncertain") if each.request in doubted else each for each in audit.writes)
    return replace(audit, uncertain=uncertain, writes=tuple(writes))


def _touches(gap: LineEffect, utterances: Iterable[Utterance]) -> bool:
    return any(is_near(gap, said.at, said.end) for said in utterances)


def _agents(log: CallLog, evidence: Iterable[int]) -> list[Utterance]:
    events = (log.events[seq] for seq in evidence)
    return [each for each in events if isinstance(each, Utterance) and each.speaker == "agent"]


def _cited(findings: Iterable[Finding]) -> set[int]:
    return {seq for found in findings for seq in found.evidence}


def _in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda found: found.end))

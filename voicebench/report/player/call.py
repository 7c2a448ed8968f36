"""Everything that the page of one call shows."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from voicebench.log.call_log import CallLog
from voicebench.log.events import Event, ToolFinished, Utterance
from voicebench.log.time import Samples
from voicebench.report.heard import instead, written
from voicebench.report.player.dialogue import dialogue, shown
from voicebench.report.player.marks import moment, occurrence_marks, occurrence_name, timing_marks
from voicebench.report.unevaluated import unevaluated_in
from voicebench.report.verdicts import VERDICT_NAMES, cause_kind, reason_for, verdict_of
from voicebench.run.accounting import account, stored_prices
from voicebench.run.store.folder import Run
from voicebench.run.summary import is_trusted, trusted_note
from voicebench.score import turn_taking
from voicebench.score.blame import Cause
from voicebench.score.card import Card, ScorerVerdict
from voicebench.score.occurrences import AUDIO_DIFFERS
from voicebench.score.our_faults import our_party
from voicebench.score.outcome import Outcome
from voicebench.world.changes import overlap

_TRAITS = ("persona", "accent", "noise", "snr_db", "faults", "retrieval", "stress")
_FIRST_TO_COUNT_TOOL_CALLS = 3  # version of the audit
_AROUND_A_CAUSE = 6  # seconds that are played when its evidence has no length


def call_data(run: Run, card: Card, log: CallLog, names: Mapping[str, str]) -> dict[str, Any]:
    task = run.tasks.get(card.task)
    return {
        **conversation(card, log, names),
        "run": run.path.resolve().name,
        "domain": card.domain,
        "task": card.task,
        "trial": card.trial,
        "audio": card.audio,
        "agent": log.started.agent,
        "description": task.description if task else "",
        "traits": {name: str(card.traits[name]) for name in _TRAITS if name in card.traits},
        "caveats": list(_caveats(run, card, log)),
        "seconds": moment(log.duration),
        "audited": card.audit is not None,
        "listened": card.listened != "off",
        "reader": card.reader if card.audit else None,
        "our_party": our_party(card),
        "problems": list(_problems(card, log)),
        "writes": [asdict(write) for write in card.audit.writes] if card.audit else [],
        "marks": None if log.is_text else timing_marks(card, log),
        "occurrences": occurrence_marks(log),
        "state": [row | {"path": names.get(row["path"], row["path"])} for row in _state(card.outcome, log)]
        if card.outcome
        else [],
        "state_graded": bool(card.outcome and "state" in card.outcome.basis),
        "requirements": [asdict(item) for item in card.outcome.items if item.component in card.outcome.basis]
        if card.outcome
        else [],
        "timing": turn_taking.pool([card.turn_taking]) if card.turn_taking else None,
        "word_error_rate": card.hearing and card.hearing.word_error_rate,
        "knowledge": card.knowledge and asdict(card.knowledge),
        "extra": [(name, _scorer_result(card, name)) for name in card.extra],
        "spent": account(card.usage, stored_prices(run.path)),
    }


def conversation(card: Card, log: CallLog, names: Mapping[str, str]) -> dict[str, Any]:
    """The data needed to show this call beside another."""
    verdict, reason = verdict_of(card), reason_for(card)
    return {
        "id": card.call,
        "spoken": not log.is_text,
        "verdict": verdict,
        "verdict_name": VERDICT_NAMES[verdict],
        "reason": reason and reason.sentence,
        "dialogue": dialogue(log, card, names),
    }


def _caveats(run: Run, card: Card, log: CallLog) -> Iterator[str]:
    outcome, task, turns = card.outcome, run.tasks.get(card.task), log.of(Utterance)
    if card.unscored:
        yield f"Unscored, which is not a failure. {card.unscored}"
    if run.settings.mode != "default":
        yield f"Mode {run.settings.mode} is an ablation: not comparable with the default mode."
    if outcome and run.manifest.imported_from:
        yield f"Imported from {run.manifest.imported_from}. The verdict is the reward recorded there."
    elif outcome and task and task.official:
        ours = "passed" if outcome.our_verdict else "failed"
        yield f"The verdict is the official reward. By our own, the call {ours}."
    if outcome and outcome.unjudged:
        yield f"With no judge, {outcome.unjudged} natural-language assertions were left out."
    if unevaluated := unevaluated_in([card], assertions=False):
        yield unevaluated
    if card.unread_turns:
        yield f"The reader left {card.unread_turns} turns to the rules. {card.awaits_reader}"
    if log.is_text and reason_for(card) and card.versions.get("audit", 0) < _FIRST_TO_COUNT_TOOL_CALLS:
        yield "These sentences number the turns without the tool calls. To renumber: voicebench regrade RUN"
    if is_trusted(card):
        yield f"Nobody listened to this call, {trusted_note(run, [card])}"
    if card.audit and card.audit.inferred:
        yield "Consent was inferred from the caller's words."
    if card.traits.get("writes") == "guessed":
        yield "Which tools write was guessed from their names, so every finding is uncertain."
    if "stress" in card.traits and not card.stress_fired:
        yield f"The stress event {card.traits['stress']} did not fire."
    if any(turn.recognised for turn in turns):
        yield "Some words come from speech recognition, and may be wrong."
    if any(turn.timing == "estimate" and turn.cut for turn in turns):
        yield "Where speech was cut off, the last word played is an estimate."


def _problems(card: Card, log: CallLog) -> Iterator[dict[str, Any]]:
    if cause := card.cause:
        at, end = _span(cause, log)
        yield asdict(cause) | {
            "kind": cause_kind(card),
            "type": "cause",
            "at": at,
            "end": end,
            "moment": cause.at,
        }
    if card.audit:
        yield from (asdict(finding) | {"type": "finding"} for finding in card.audit.findings)
        yield from (asdict(finding) | {"type": "uncertain"} for finding in card.audit.uncertain)
    yield from (asdict(defect) | {"type": "defect"} for defect in card.defects)
    for said in log.utterances("agent"):
        for found in said.discrepancies:
            yield {
                "type": "discrepancy",
                "kind": occurrence_name(AUDIO_DIFFERS),
                "sentence": f'The transcript has "{written(said, found)}", {instead(found)}.',
                "evidence": [said.seq],
                "at": moment(said.at),
                "end": moment(said.end),
            }


def _span(cause: Cause, log: CallLog) -> tuple[float, float]:
    """The seconds to play for a cause.

    An omission is dated at the hang-up, so it gets the seconds before that.
    """
    last = moment(log.duration)
    end = max((moment(_end(event)) for event in log.events if event.seq in cause.evidence), default=0)
    if end > cause.at + 1:
        return cause.at, end
    at = cause.at if cause.at < last - 1 or log.is_text else max(last - _AROUND_A_CAUSE, 0)
    return at, min(at + _AROUND_A_CAUSE, last)


def _end(event: Event) -> Samples:
    return getattr(event, "end", None) or event.at


def _state(outcome: Outcome, log: CallLog) -> Iterator[dict[str, Any]]:
    """What differs from the task's solution, and then what was rightly changed."""
    changes = [change for finish in log.of(ToolFinished) for change in finish.changes]
    first = {change.path: shown(change.before) for change in reversed(changes)}
    for each in outcome.differences:
        values = {"expected": shown(each.expected), "actual": shown(each.actual)}
        yield {"path": each.path, "before": first.get(each.path), "same": False} | values
    for path, value in outcome.actual_changes.items():
        if path in outcome.expected_changes and not any(
            overlap(path, each.path) for each in outcome.differences
        ):
            yield {"path": path, "before": first.get(path), "same": True, "actual": shown(value)}


def _scorer_result(card: Card, name: str) -> str:
    verdict, value = card.scorers.get(name, ScorerVerdict()), card.extra[name]
    if verdict.error:
        return f"The scorer broke. {verdict.error}"
    parts = [] if verdict.passed is None else ["passed" if verdict.passed else "failed"]
    if not parts or value is not verdict.passed:
        parts.append(shown(value))
    return ". ".join(filter(None, [", ".join(parts), verdict.sentence]))

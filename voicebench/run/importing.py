"""Conversations from elsewhere, stored as a run."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from voicebench.files import write_atomically
from voicebench.log.call_files import LOG, TRANSCRIPT
from voicebench.log.call_log import CallLog, to_line
from voicebench.log.transcript import transcript
from voicebench.run.folder import Manifest, Run, write_card, write_manifest
from voicebench.run.opening import locked, provenance, require_empty
from voicebench.run.plan import call_id
from voicebench.run.settings import Condition, PlannedCall, Settings
from voicebench.run.summary import write_summary
from voicebench.score.recorded import REWARD, score_imported
from voicebench.tau.conversations import ImportedCall, read_conversations
from voicebench.world.task import Task


def import_file(source: Path, out: Path) -> Run:
    return store_calls(read_conversations(source), source, out)


def store_calls(calls: Sequence[ImportedCall], source: Path, out: Path) -> Run:
    """Any reader of outside calls ends here. It may then put recordings in `run.folder(call.id)`."""
    planned = _planned(calls)
    tasks = {call.task_id: call.task or Task(id=call.task_id, official=True) for call in calls}
    first = calls[0].log.started
    audio = tuple(dict.fromkeys(plan.audio for plan in planned))
    settings = Settings(
        domain=first.domain,
        audio=audio,
        agent=first.agent,
        caller=first.caller,
        trials=max(plan.trial for plan in planned) + 1,
        mode=first.conditions.get("mode", "default"),
    )
    manifest = Manifest.model_validate(
        provenance()
        | {
            "settings": settings,
            "imported_from": source.resolve().name,
            "conditions": [Condition(name=name) for name in audio],
            "tasks": list(tasks.values()),
            "calls": planned,
        }
    )
    # Every call is scored before anything is written, so that a failure leaves no half of a run.
    logs = [_as_planned(call, plan) for call, plan in zip(calls, planned, strict=True)]
    cards = [score_imported(log, tasks[log.started.task], revoke_ms=settings.revoke_ms) for log in logs]
    with locked(out):
        require_empty(out)
        run = write_manifest(out, manifest)
        for log, card in zip(logs, cards, strict=True):
            folder = run.folder(card.call)
            folder.mkdir(parents=True)
            write_atomically(folder / LOG, "".join(map(to_line, log.events)))
            write_atomically(folder / TRANSCRIPT, transcript(log))
            write_card(folder, card)
        write_summary(run)
    return run


def _planned(calls: Sequence[ImportedCall]) -> list[PlannedCall]:
    """Files that were joined together repeat their trial numbers; a repeat takes the next free one."""
    planned: dict[str, PlannedCall] = {}
    for call in calls:
        audio, trial = call.log.started.audio, call.trial
        while (name := call_id(call.task_id, audio, trial)) in planned:
            trial += 1
        planned[name] = PlannedCall(id=name, audio=audio, task=call.task_id, trial=trial)
    return list(planned.values())


def _as_planned(call: ImportedCall, plan: PlannedCall) -> CallLog:
    started = call.log.started
    conditions = started.conditions | {REWARD: call.reward}
    return CallLog(
        [replace(started, call=plan.id, trial=plan.trial, conditions=conditions), *call.log.events[1:]]
    )

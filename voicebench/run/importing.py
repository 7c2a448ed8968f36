"""Conversations from elsewhere, stored as a run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from voicebench.files import write_atomically
from voicebench.log.call_files import LOG, RECORDING, TRANSCRIPT
from voicebench.log.call_log import CallLog, to_line
from voicebench.log.transcript import transcript
from voicebench.run.folder import Manifest, Run, write_card, write_manifest
from voicebench.run.opening import locked, provenance, require_empty
from voicebench.run.plan import call_id
from voicebench.run.recordings.scoring import declared_writes, score_recording
from voicebench.run.settings import Condition, PlannedCall, Settings
from voicebench.run.summary import write_summary
from voicebench.score.annotations import Annotations
from voicebench.score.card import Card
from voicebench.score.recorded import REWARD, score_imported
from voicebench.tau.conversations import ImportedCall, read_conversations
from voicebench.world.task import Task

Scorer = Callable[[CallLog, Task, Annotations | None], Card]


@dataclass(frozen=True)
class Recordings:
    sounds: Sequence[Path]  # a FLAC file for each call
    domain: str  # its name or folder
    notes: tuple[str, ...]


def import_file(
    source: Path, out: Path, check: Callable[[str, Sequence[PlannedCall]], None] | None = None
) -> Run:
    """`check` may refuse the domain and the calls, before anything is written."""
    calls = read_conversations(source)
    if check:
        check(calls[0].log.started.domain, _planned(calls))
    return store_calls(calls, source, out)


def imported_scorer(manifest: Manifest) -> Scorer:
    revoke_ms = manifest.settings.revoke_ms
    if manifest.recordings:
        writes = declared_writes(manifest.settings.domain)
        return lambda log, _, notes: score_recording(log, writes, annotations=notes, revoke_ms=revoke_ms)
    return lambda log, task, notes: score_imported(log, task, annotations=notes, revoke_ms=revoke_ms)


def store_calls(
    calls: Sequence[ImportedCall], source: Path, out: Path, recordings: Recordings | None = None
) -> Run:
    planned = _planned(calls)
    tasks = {call.task_id: call.task or Task(id=call.task_id, official=True) for call in calls}
    first = calls[0].log.started
    audio = tuple(dict.fromkeys(plan.audio for plan in planned))
    settings = Settings(
        domain=recordings.domain if recordings else first.domain,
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
            "recordings": recordings is not None,
            "notes": recordings.notes if recordings else (),
            "conditions": [Condition(name=name) for name in audio],
            "tasks": list(tasks.values()),
            "calls": planned,
        }
    )
    # Every call is scored before anything is written, so that a failure leaves no half of a run.
    logs = [_as_planned(call, plan) for call, plan in zip(calls, planned, strict=True)]
    score = imported_scorer(manifest)
    cards = [score(log, tasks[log.started.task], None) for log in logs]
    with locked(out):
        require_empty(out)
        run = write_manifest(out, manifest)
        for log, card in zip(logs, cards, strict=True):
            folder = run.folder(card.call)
            folder.mkdir(parents=True)
            write_atomically(folder / LOG, "".join(map(to_line, log.events)))
            write_atomically(folder / TRANSCRIPT, transcript(log))
            write_card(folder, card)
        for card, sound in zip(cards, recordings.sounds if recordings else (), strict=False):
            write_atomically(run.folder(card.call) / RECORDING, sound.read_bytes())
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

"""Masks the files that belong to a whole run."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from voicebench.run.accounting import PRICES
from voicebench.run.redact.calls import write_masked_call
from voicebench.run.redact.fields import Fields
from voicebench.run.redact.matching import MASK
from voicebench.run.redact.scratch import scratch_for, sweep
from voicebench.run.redact.values import Redaction, StateValues, may_hold_values
from voicebench.run.store.folder import Manifest, MaskedRun, Run, write_manifest
from voicebench.run.store.masked import read_masked
from voicebench.run.store.opening import locked, require_empty
from voicebench.run.summary import write_summary
from voicebench.world.expected import DomainRecord
from voicebench.world.task import Task


def masked_start(manifest: Manifest, record: DomainRecord) -> tuple[Manifest, DomainRecord]:
    """What a run stores before its first call. A database is left out whole if it may hold a value."""
    if not manifest.settings.redact:
        return manifest, record
    fields = Fields(manifest.settings.redact)
    state = StateValues(fields, record.data)
    found, tasks = set(state.found), []
    policies: dict[str, str] = {}
    for task in manifest.tasks:
        redaction, policy = Redaction(fields, state), record.task_policies.get(task.id)
        redaction.learn(task, policy)
        tasks.append(redaction.mask(task))
        policies |= {task.id: redaction.mask(policy)} if policy else {}
        found |= redaction.found
    redaction, bare = Redaction(fields, state), replace(record, data={}, task_policies={})
    redaction.learn(bare)
    data = {} if may_hold_values(fields, record.data) else record.data
    stored = replace(redaction.mask(bare), data=data, task_policies=policies)
    masked = MaskedRun(
        found=tuple(sorted(found)),
        domain=redaction.masked or data is not record.data or policies != record.task_policies,
        tasks=tuple(new.id for old, new in zip(manifest.tasks, tasks, strict=True) if old != new),
        tasks_digest=_digest(manifest.tasks),
    )
    return manifest.model_copy(update={"tasks": tuple(tasks), "masked": masked}), stored


@contextmanager
def tidied(run: Run) -> Iterator[None]:
    """Goes around the placing of calls, in a run that is locked."""
    if run.manifest.masked is None:
        yield
        return
    sweep(run.path)
    try:
        yield
    finally:
        sweep(run.path)
        _mask_tasks_as_calls_did(run)


def import_masked(out: Path, names: Sequence[str], make: Callable[[Path], Run]) -> Run:
    """`make` imports and scores into the folder that it is given. `out` gets the masked copy."""
    fields = Fields(names)
    with locked(out):
        sweep(out)
        require_empty(out)
        with scratch_for(out) as scratch:
            unmasked = make(scratch / "run")
            settings = unmasked.settings.model_copy(update={"redact": tuple(names)})
            manifest = unmasked.manifest.model_copy(update={"settings": settings})
            run = Run(out, masked_start(manifest, DomainRecord("", ""))[0])
            for call in manifest.calls:
                run.folder(call.id).mkdir(parents=True)
                task = unmasked.tasks[call.task]
                write_masked_call(unmasked.folder(call.id), run.folder(call.id), task, Redaction(fields))
            if (unmasked.path / PRICES).is_file():
                (out / PRICES).write_bytes((unmasked.path / PRICES).read_bytes())
        _mask_tasks_as_calls_did(run)
        write_summary(run)
    return run


def _mask_tasks_as_calls_did(run: Run) -> None:
    """Only a call may show that some words of its task are a chosen field's value."""
    manifest, tasks = run.manifest, run.tasks
    assert manifest.masked is not None
    masked = set(manifest.masked.tasks)
    for call in run.finished():
        if (record := read_masked(run.folder(call.id))) and record.task:
            tasks[call.task] = max(tasks[call.task], record.task, key=lambda task: repr(task).count(MASK))
            masked.add(call.task)
    manifest.tasks = tuple(tasks.values())
    manifest.masked = manifest.masked.model_copy(update={"tasks": tuple(sorted(masked))})
    write_manifest(run.path, manifest)


def _digest(tasks: Sequence[Task]) -> str:
    content = json.dumps([task.model_dump(mode="json", exclude_defaults=True) for task in tasks])
    return hashlib.sha256(content.encode()).hexdigest()[:16]

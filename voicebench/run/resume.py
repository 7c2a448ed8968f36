"""Starts a run, or resumes a stored one if its settings, domain and tasks are unchanged."""

import hashlib
import itertools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from voicebench.errors import InputError
from voicebench.log.damage import unless_damaged
from voicebench.run.plan import RunPlan
from voicebench.run.redact.runs import masked_start
from voicebench.run.settings import Settings
from voicebench.run.store.expected import read_expected, read_record, write_record
from voicebench.run.store.folder import (
    DATA,
    DOMAIN,
    MANIFEST,
    Manifest,
    Run,
    load_run,
    write_domain_data,
    write_manifest,
)
from voicebench.run.store.masked import is_masked
from voicebench.run.store.opening import provenance, require_empty
from voicebench.score.card import RULES
from voicebench.speech.models import chosen_whisper
from voicebench.world.domain import Domain
from voicebench.world.expected import record_of
from voicebench.world.fingerprint import CODE, changed_parts, fingerprints
from voicebench.world.loading import is_bundled
from voicebench.world.solving import solve

M = TypeVar("M", bound=BaseModel)
_REFUSED = ".refused"  # in the folder of a run that a provider's refusal stopped
_ROLES = ("agent", "caller", "embeddings", "reader", "judge")  # each begins the names of its settings


def start_or_resume(plan: RunPlan, path: Path) -> Run:
    manifest = Manifest.model_validate(
        provenance()
        | {
            "settings": plan.settings.model_dump(),  # which leaves out keys
            "domain_fingerprint": fingerprint(plan.domain),
            "domain_parts": fingerprints(plan.domain),
            "recogniser": chosen_whisper() if any(each.profile for each in plan.conditions) else None,
            "conditions": plan.conditions,
            "tasks": plan.tasks,
            "calls": plan.calls(),
        }
    )
    manifest, record = masked_start(manifest, record_of(plan.domain, plan.tasks))
    if not (path / MANIFEST).exists():
        require_empty(path)
        write_domain_data(path, record.data)
        write_record(path, record)
        return write_manifest(path, manifest)
    run = load_run(path)
    if run.manifest.imported_from:
        raise InputError(f"{path}: this folder holds imported calls. Choose another --out.")
    mended = _mended(run, manifest.settings) if (path / _REFUSED).exists() else run.manifest
    if changed := list(_changes(Run(path, mended), manifest, plan.domain)):
        raise InputError(
            f"{path}: this run cannot be resumed, as {'; '.join(changed)}. Choose another --out."
        )
    (path / _REFUSED).unlink(missing_ok=True)
    if unless_damaged(path / DATA, run.domain_data, "it is written again") is None:
        write_domain_data(path, record.data)
    if (path / DOMAIN).exists() and not unless_damaged(
        path / DOMAIN, lambda: read_record(run), "it is written again"
    ):
        write_record(path, record)
    return run if mended is run.manifest else write_manifest(path, mended)


def note_refusal(path: Path) -> None:
    """Lets the run be resumed with corrected settings for a model."""
    if (path / MANIFEST).exists():
        (path / _REFUSED).touch()


def _mended(run: Run, wanted: Settings) -> Manifest:
    """The manifest with new settings for any model that has left no mark on the run."""
    stored = run.settings
    changed = [name for name, value in wanted if value != getattr(stored, name) and name.startswith(_ROLES)]
    if not changed:
        return run.manifest
    kept = [card for card in run.cards() if card.scored or card.awaits_scoring]
    answered = {used.role for card in kept for used in card.usage}
    # Only these two can fail in a call that is kept.
    named = {"reader": stored.reader != RULES, "judge": stored.judge is not None}
    free = tuple(role for role in _ROLES if not kept or (named.get(role) and role not in answered))
    update = {name: getattr(wanted, name) for name in changed if name.startswith(free)}
    return run.manifest.model_copy(update={"settings": stored.model_copy(update=update)})


def fingerprint(domain: Domain) -> str:
    schemas = [tool.schema for tool in domain.tools_of("agent")]
    documents = [repr(document) for document in domain.knowledge.documents] if domain.knowledge else []
    content = json.dumps([domain.policy, domain.data, schemas, documents], default=str)
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _changes(run: Run, wanted: Manifest, domain: Domain) -> Iterator[str]:
    stored = run.manifest
    before, after = (manifest.settings.model_dump(mode="json") for manifest in (stored, wanted))
    named = list(_changed_settings(before, after))
    yield from named
    if named:
        return
    if stored.recogniser and stored.recogniser != wanted.recogniser:
        yield f"the recogniser (VOICEBENCH_WHISPER) was {stored.recogniser} and is now {wanted.recogniser}"
    parts = changed_parts(stored.domain_parts, wanted.domain_parts)
    if parts == [CODE] and is_bundled(domain) and _expects_the_same(run, domain):
        parts = []  # an upgrade has reworded it
    if parts:
        yield f"the domain has changed ({', '.join(parts)})"
    elif not stored.domain_parts and stored.domain_fingerprint != wanted.domain_fingerprint:
        yield "the domain's policy, data or tools have changed"
    if stored.masked and wanted.masked:
        if stored.masked.tasks_digest != wanted.masked.tasks_digest:
            yield "the tasks have changed"
    elif task := _first_changed(stored.tasks, wanted.tasks):
        yield f"the tasks have changed, first {task.id}"
    if condition := _first_changed(stored.conditions, wanted.conditions):
        yield f"the audio profile {condition.name} has changed"


def _expects_the_same(run: Run, domain: Domain) -> bool:
    """Whether each task that has been placed begins and ends in the states that it did then."""
    for call in {call.task: call for call in run.finished()}.values():
        if is_masked(run, call):
            return False
        if stored := read_expected(run.folder(call.id)):
            then, now = stored.solution, solve(domain, run.tasks[call.task])
            if (then.start, then.target) != (now.start, now.target):
                return False
    return True


def _first_changed(stored: Sequence[M], wanted: Sequence[M]) -> M | None:
    """Compared as JSON, which is all that the stored ones have kept."""
    for old, new in itertools.zip_longest(stored, wanted):
        if old is None or new is None or old.model_dump(mode="json") != new.model_dump(mode="json"):
            return old or new
    return None


def _changed_settings(before: dict[str, object], after: dict[str, object], prefix: str = "") -> Iterator[str]:
    for name, new in after.items():
        old = before.get(name)
        if isinstance(old, dict) and isinstance(new, dict):
            yield from _changed_settings(old, new, f"{prefix}{name}.")
        elif old != new:
            yield f"{prefix}{name} was {json.dumps(old)} and is now {json.dumps(new)}"

"""A run on disk. docs/reference/runs.md describes the layout."""

import gzip
import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from voicebench.errors import InputError, unknown
from voicebench.files import adapter, validate, write_atomically
from voicebench.log.call_log import LOG, SCORE, CallLog, read_log, read_versioned
from voicebench.log.damage import is_damage, unless_damaged
from voicebench.parsing import placed_values
from voicebench.run.settings import Condition, PlannedCall, Settings
from voicebench.score import card as cards
from voicebench.score.card import Card
from voicebench.score.outline import outline
from voicebench.world.task import Task

FORMAT = 1
MANIFEST = "run.json"
DATA = "data.json.gz"
DOMAIN = "domain.json.gz"
SUMMARY = "summary.json"
CALLS = "calls"
ATTEMPTS = "attempts"
_LONGEST_CALL_ID = 240  # bytes; file systems allow 255, and an attempt adds its number
_FIGURES = ("seconds", "agent_turns", "usage", "turn_taking", "hearing", "knowledge")  # which get summed


class MaskedRun(BaseModel):
    """What `--redact` did to the files of the whole run."""

    found: tuple[str, ...] = ()  # the chosen fields that occur in the data or the tasks
    domain: bool = False  # its record is masked, or its data left out
    tasks: tuple[str, ...] = ()  # the IDs of those that are masked
    tasks_digest: str = ""  # of them all, before masking


class Manifest(BaseModel):
    format: int = FORMAT
    created: str
    versions: dict[str, str]  # of voicebench and of the libraries that shape its results
    settings: Settings
    domain_fingerprint: str = ""  # of the policy, the data and the tool schemas
    domain_parts: dict[str, str] = {}  # a digest of each part, and of the tools' code
    recogniser: str | None = None  # the Whisper model, if the run has voice calls
    imported_from: str | None = None
    recordings: bool = False  # the imported calls are audio files, with no task
    domain_given: bool = False  # by --domain; a name that came from an imported file is never opened
    notes: tuple[str, ...] = ()  # what the import had to assume
    masked: MaskedRun | None = None
    conditions: tuple[Condition, ...]
    tasks: tuple[Task, ...]
    calls: tuple[PlannedCall, ...]


@dataclass(frozen=True)
class Run:
    """A stored run, finished or not."""

    path: Path
    manifest: Manifest

    @property
    def settings(self) -> Settings:
        return self.manifest.settings

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {task.id: task for task in self.manifest.tasks}

    def domain_data(self) -> dict[str, Any]:
        """The state that every call began from, before its task's set-up."""
        path = self.path / DATA
        return validate(dict[str, Any], read_versioned(path, FORMAT).get("data"), f"{path}, data")

    def folder(self, call: str) -> Path:
        if call not in self._call_ids:
            raise unknown("call", call, self._call_ids)
        return self.path / CALLS / call

    def finished(self) -> list[PlannedCall]:
        return [call for call in self.manifest.calls if (self.folder(call.id) / SCORE).is_file()]

    def log(self, call: str) -> CallLog:
        return read_log(self.folder(call) / LOG)

    def card(self, call: str) -> Card:
        return read_card(self.folder(call) / SCORE)

    def cards(self) -> list[Card]:
        """The scores of every finished call, in the order of the plan."""
        return [self.card(call.id) for call in self.finished()]

    def intact_cards(self) -> Iterator[Card]:
        return filter(None, (intact_card(self.folder(call.id)) for call in self.finished()))

    def outlines(self) -> list[Card]:
        """`cards()` without the evidence, at a few kilobytes each."""
        return [outline(self.card(call.id)) for call in self.finished()]

    @cached_property
    def _call_ids(self) -> frozenset[str]:
        return frozenset(call.id for call in self.manifest.calls)


def load_run(path: str | Path) -> Run:
    path = Path(path).expanduser()
    if not (path / MANIFEST).is_file():
        inside = sorted(found.parent for found in path.glob(f"*/{MANIFEST}"))
        hint = f" It holds runs, such as {inside[-1]}." if inside else ""
        raise InputError(f"{path}: not a run, as it has no {MANIFEST}.{hint}")
    manifest = validate(Manifest, read_versioned(path / MANIFEST, FORMAT), path / MANIFEST)
    for call in manifest.calls:
        if not _can_name_a_folder(call.id):
            raise InputError(f"{path / MANIFEST}: {call.id!r:.80} cannot name a call's folder.")
    return Run(path, manifest)


def _can_name_a_folder(name: str) -> bool:
    fits = name.isprintable() and 0 < len(name.encode()) <= _LONGEST_CALL_ID
    return fits and Path(name).name == name and not name.startswith(".")


def write_manifest(path: Path, manifest: Manifest) -> Run:
    content = manifest.model_dump(mode="json", exclude={"tasks"} if manifest.masked else {"tasks", "masked"})
    content["tasks"] = [task.model_dump(mode="json", exclude_defaults=True) for task in manifest.tasks]
    write_atomically(path / MANIFEST, json.dumps(content, indent=1))
    return Run(path, manifest)


def write_domain_data(path: Path, data: Mapping[str, Any]) -> None:
    content = json.dumps({"format": FORMAT, "data": data}, separators=(",", ":"))
    write_atomically(path / DATA, gzip.compress(content.encode(), compresslevel=1, mtime=0))


def read_card(path: Path) -> Card:
    try:
        return _read_card(path)
    except InputError as error:
        if not is_damage(error):
            raise
        run = shlex.quote(str(path.parent.parent.parent))
        raise InputError(f"{error} To rebuild this score: voicebench regrade {run}") from error


def intact_card(folder: Path) -> Card | None:
    """For a command that holds the run's lock, and will make good a score that is damaged."""
    return unless_damaged(folder / SCORE, lambda: _read_card(folder / SCORE), "it is made again")


def _read_card(path: Path) -> Card:
    content = read_versioned(path, cards.FORMAT)
    figures = {name: content.get(name) for name in _FIGURES}
    for place, _ in placed_values(figures, _out_of_range):
        raise InputError(f"{path}: {place}: the number is out of range.")
    return validate(Card, content, path)


def _out_of_range(value: Any) -> bool:
    return type(value) in (int, float) and not abs(value) < 2**53


def write_card(folder: Path, card: Card) -> None:
    write_atomically(folder / SCORE, json.dumps(adapter(Card).dump_python(card), default=str))

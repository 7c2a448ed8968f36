"""What `--redact` did to a call, so that nothing is ever scored from masked data."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voicebench.files import adapter, validate, write_atomically
from voicebench.log.call_log import read_versioned
from voicebench.run.settings import CARD_NUMBER, PlannedCall
from voicebench.run.store.folder import Run
from voicebench.world.task import Task

FORMAT = 1
REDACTED = "redacted.json"


@dataclass(frozen=True, kw_only=True)
class MaskedCall:
    format: int = FORMAT
    masked: bool  # whether any of its files differs from what was scored
    found: tuple[str, ...] = ()  # the chosen fields that occur in it
    silenced: tuple[tuple[float, float], ...] = ()  # in seconds
    task: Task | None = None  # if anything in it is masked, with all that the call showed


def write_masked(folder: Path, record: MaskedCall) -> None:
    fields = adapter(MaskedCall).dump_python(record, mode="json", exclude_defaults=True)
    write_atomically(folder / REDACTED, json.dumps({"format": FORMAT, **fields}))


def read_masked(folder: Path) -> MaskedCall | None:
    path = folder / REDACTED
    return validate(MaskedCall, read_versioned(path, FORMAT), path) if path.is_file() else None


def is_masked(run: Run, call: PlannedCall) -> bool:
    """Whether anything that the call was scored from has been masked since."""
    if (masked := run.manifest.masked) is None:
        return False
    record = read_masked(run.folder(call.id))
    return record is None or record.masked or masked.domain or call.task in masked.tasks


def kept_scores_note(run: Run) -> str | None:
    finished = run.finished() if run.manifest.masked else []
    if kept := sum(is_masked(run, call) for call in finished):
        return (
            f"{kept} of {len(finished)} calls keep their scores, from before --redact masked them. "
            "No other reader, judge, scorer, rule or domain can be applied to them: run or import them again."
        )
    return None


def redaction_warnings(run: Run) -> Iterator[str]:
    if run.manifest.masked is None:
        return
    records = (read_masked(run.folder(call.id)) for call in run.finished())
    found = {*run.manifest.masked.found, *(name for each in records if each for name in each.found)}
    for name in run.settings.redact:
        if name != CARD_NUMBER and name not in found:
            yield (
                f"--redact {name}: no tool argument, result, record or caller's fact has this key, "
                "so at most what followed its name in speech was masked. Check its spelling."
            )

"""How much of a run the last `voicebench run` found already done, so that no report passes it off as new."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from voicebench.files import validate, write_atomically
from voicebench.log.call_log import read_versioned
from voicebench.log.damage import unless_damaged
from voicebench.run.store.folder import Run

FORMAT = 1
RESUMED = "resumed.json"


@dataclass(frozen=True, slots=True)
class Resumption:
    kept: int  # calls that were already in the folder
    placed: int


def write_resumption(run: Run, resumption: Resumption) -> None:
    if resumption.kept:
        write_atomically(run.path / RESUMED, json.dumps({"format": FORMAT, **asdict(resumption)}))
    else:
        (run.path / RESUMED).unlink(missing_ok=True)


def read_resumption(run: Run) -> Resumption | None:
    """None if one command placed all the calls."""
    path = run.path / RESUMED
    return unless_damaged(path, lambda: _read(path), "it is left out until `run` writes it again")


def _read(path: Path) -> Resumption:
    fields = {key: value for key, value in read_versioned(path, FORMAT).items() if key != "format"}
    return validate(Resumption, fields, path)

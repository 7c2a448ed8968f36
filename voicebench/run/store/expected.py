"""The files that let a run be scored without its domain: one for the run, and one for each call."""

import gzip
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from voicebench.errors import InputError
from voicebench.files import adapter, validate, write_atomically
from voicebench.log.call_log import read_versioned
from voicebench.log.damage import unless_damaged
from voicebench.run.store.folder import DOMAIN, Run
from voicebench.world.expected import DomainRecord, Expected

FORMAT = 1
EXPECTED = "expected.json"


def write_record(path: Path, record: DomainRecord) -> None:
    """Leaves out the data, which has a file of its own."""
    fields = adapter(DomainRecord).dump_python(replace(record, data={}), mode="json", exclude_defaults=True)
    write_atomically(path / DOMAIN, gzip.compress(_text(fields).encode(), mtime=0))


def read_record(run: Run) -> DomainRecord | None:
    """None for a run that is imported, or that an earlier release began."""
    path = run.path / DOMAIN
    return (
        replace(validate(DomainRecord, _fields(path), path), data=run.domain_data())
        if path.exists()
        else None
    )


def write_expected(folder: Path, expected: Expected) -> None:
    write_atomically(folder / EXPECTED, _text(adapter(Expected).dump_python(expected, exclude_defaults=True)))


def read_expected(folder: Path) -> Expected | None:
    path = folder / EXPECTED
    then = "it is worked out again from the domain"
    return unless_damaged(path, lambda: _expected_in(path), then)


def _expected_in(path: Path) -> Expected:
    expected = validate(Expected, _fields(path), path)
    solution = expected.solution
    pointers = (*solution.start, *solution.end, *solution.target)
    if len(expected.checks) != len(solution.checks_at_end) or not all(each[:1] == "/" for each in pointers):
        raise InputError(f"{path}: its checks or changes are not whole.")
    return expected


def _text(fields: dict[str, Any]) -> str:
    return json.dumps({"format": FORMAT, **fields}, separators=(",", ":"), default=str)


def _fields(path: Path) -> dict[str, Any]:
    return {key: value for key, value in read_versioned(path, FORMAT).items() if key != "format"}

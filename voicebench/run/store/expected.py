"""The files that let a run be scored without its domain: one for the run, and one for each call."""

import gzip
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from voicebench.errors import InputError
from voicebench.files import adapter, validate, write_atomically
from voicebench.log.call_log import read_versioned
from voicebench.log.damage import unless_damaged
from voicebench.run.settings import PlannedCall
from voicebench.run.store.folder import DOMAIN, Run
from voicebench.run.store.masked import is_masked
from voicebench.world.expected import DomainRecord, Expected
from voicebench.world.solution import Solution, patched
from voicebench.world.task import Step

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


def read_expected(folder: Path, fits: Callable[[Expected], bool] = lambda _: True) -> Expected | None:
    path = folder / EXPECTED

    def read() -> Expected:
        if not fits(expected := validate(Expected, _fields(path), path)):
            raise InputError(f"{path}: its checks or changes do not fit the run.")
        return expected

    return unless_damaged(path, read, "it is worked out again from the domain")


def fitting_expected(run: Run, call: PlannedCall, data: Mapping[str, Any]) -> Expected | None:
    """None too if the call could not be scored against it. A masked one is not scored again."""

    task = run.tasks[call.task]

    def solves(solution: Solution, actions: Sequence[Step]) -> bool:
        try:
            initial = patched(data, solution.start)
            for patch in (solution.end, solution.target):
                patched(initial, patch)
        except (LookupError, TypeError, ValueError, AttributeError):
            return False
        has_checks = len(solution.checks_at_start) == len(solution.checks_at_end) == len(task.checks)
        return has_checks and len(solution.steps) == len(actions)

    def fits(expected: Expected) -> bool:
        wish = expected.other_wish
        return (
            len(expected.checks) == len(task.checks)
            and solves(expected.solution, task.actions)
            and (wish is None or solves(wish.solution, wish.actions))
        )

    return read_expected(run.folder(call.id), lambda expected: is_masked(run, call) or fits(expected))


def _text(fields: dict[str, Any]) -> str:
    return json.dumps({"format": FORMAT, **fields}, separators=(",", ":"), default=str)


def _fields(path: Path) -> dict[str, Any]:
    return {key: value for key, value in read_versioned(path, FORMAT).items() if key != "format"}

"""Reading a domain's tasks, and refusing those that would grade wrongly."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError

from voicebench.errors import InputError, suggestion
from voicebench.files import read_data, validate
from voicebench.log.call_log import check_format
from voicebench.parsing import placed_values
from voicebench.world.backend.declaration import fitted_task, with_own_data
from voicebench.world.backend.operations import Backend
from voicebench.world.numerals import as_meant
from voicebench.world.sheets.tasks import SHEET_ENDINGS, sheet_tasks
from voicebench.world.task import BASE_SPLIT, Task
from voicebench.world.tools import AnyTool

TASKS_FORMAT = 1
_DAY_OR_MONTH_FIRST = re.compile(r"0?([1-9]|1[0-2])[/.-](?!0?\1\b)0?(?:[1-9]|1[0-2])[/.-](?:19|20)[0-9]{2}")


def read_tasks(
    path: Path,
    tools: dict[str, AnyTool],
    data: Mapping[str, Any] | None = None,
    backend: Backend | None = None,
) -> dict[str, Task]:
    is_sheet = path.suffix.lower() in SHEET_ENDINGS
    tasks: dict[str, Task] = {}
    for where, fields in sheet_tasks(path, tools, data or {}) if is_sheet else _listed_tasks(path):
        fields = with_own_data(fields) if backend else fields
        task = validate(Task, as_meant(fields, tools, {} if backend else data or {}), where)
        if task.id in tasks:
            raise InputError(f"{where}: two tasks have this id.")
        _check_text(task, where)
        _check_names(task, tools, where)
        _check_slips(task, where)
        _check_dates(task, where)
        tasks[task.id] = fitted_task(task, backend, where)
    return tasks


def splits_of(tasks: Mapping[str, Task]) -> dict[str, tuple[str, ...]]:
    """The IDs in each split. As with the official tasks, "full" has them all."""
    names = dict.fromkeys([BASE_SPLIT, *(task.split for task in tasks.values())])
    splits = {name: tuple(task.id for task in tasks.values() if task.split == name) for name in names}
    return splits | {"full": tuple(tasks)}


def _listed_tasks(path: Path) -> Iterator[tuple[str, Any]]:
    content = read_data(path, numerals=True)
    if isinstance(content, dict):
        check_format(content.get("format", TASKS_FORMAT), TASKS_FORMAT, path)
        if stray := sorted(map(str, content.keys() - {"format", "tasks"})):
            raise InputError(f"{path}: unknown key {stray[0]!r}. {suggestion(stray[0], ['format', 'tasks'])}")
        content = content.get("tasks")
    if not isinstance(content, list) or not content:
        raise InputError(f"{path}: expected a list of tasks under `tasks`.")
    for number, fields in enumerate(content, 1):
        yield f"{path}, task {fields.get('id', number) if isinstance(fields, dict) else number}", fields


def _check_text(task: Task, where: str) -> None:
    try:
        task.model_dump_json()
    except PydanticSerializationError as error:
        raise InputError(
            f"{where}: it holds half of a character, such as \\ud83d with no partner."
        ) from error


def _check_names(task: Task, tools: dict[str, AnyTool], where: str) -> None:
    """Refuses unknown tool names.

    A misspelt one would leave the target state unchanged, and pass an idle agent.
    """
    names = [step.tool for step in (*task.setup, *task.actions)]
    names += [check.helper for check in task.checks]
    names += task.caller_tools or ()
    names += [request.tool for request in (task.goal.requests if task.goal else ()) if request.tool]
    for name in names:
        if name not in tools:
            raise InputError(f"{where}: unknown tool {name!r}. {suggestion(name, tools)}")


def _check_slips(task: Task, where: str) -> None:
    for request in task.goal.requests if task.goal else ():
        if request.slip and request.slip.fact not in request.facts:
            raise InputError(
                f"{where}: the slip's fact {request.slip.fact!r} is not among its request's `facts`. "
                + suggestion(request.slip.fact, request.facts)
            )


def _check_dates(task: Task, where: str) -> None:
    """Refuses ambiguous dates, as a caller who read one the other way would fail a correct agent."""
    for place, value in placed_values(task.model_dump(mode="json", include={"goal", "facts"})):
        is_fact = place.endswith(".value") or place.startswith("facts.")
        if is_fact and isinstance(value, str) and _DAY_OR_MONTH_FIRST.fullmatch(value):
            raise InputError(
                f"{where}: {place}: {value} could be either of two days. Write it as YYYY-MM-DD."
            )

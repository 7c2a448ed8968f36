"""Checks a domain's declarations for mistakes that Python accepts and that would skew verdicts."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from datetime import date, time
from pathlib import Path
from typing import get_args

from voicebench.errors import InputError, suggestion
from voicebench.files import validate
from voicebench.log.events import Detail, DetailKind, Side
from voicebench.world.tools import AnyTool, Confirm, day_and_time

_DETAIL_FIELDS = [field.name for field in fields(Detail)]
_ARGUMENT_TYPES = (str, int, float, bool, "str", "int", "float", "bool")


def check_tool(tool: AnyTool, folder: Path) -> None:
    for fault in _faults(tool):
        code = getattr(inspect.unwrap(tool.function), "__code__", None)
        place = f"{code.co_filename}, line {code.co_firstlineno}" if code else folder
        raise InputError(f"{place}: tool {tool.name}: {fault}")


def checked_details(found: Iterable[object]) -> list[Detail]:
    """The result of a `Confirm.details` function, validated and in the form that the log stores."""
    details = []
    for each in [found] if isinstance(found, Detail) else found:
        if not isinstance(each, Detail):
            raise TypeError(f"`details` must yield Detail(name, kind, value), not {each!r}.")
        values = {name: getattr(each, name) for name in _DETAIL_FIELDS}
        if isinstance(values["value"], date | time):
            values["value"] = _written(values["value"])
        details += day_and_time(validate(Detail, values, f"Detail {each.name!r}"))
    return details


def check_hooks(hooks: object, folder: Path) -> None:
    today = getattr(hooks, "today", None)
    if today is not None and type(today) is not date:
        raise InputError(f"{folder}: `Hooks.today` must be a date, such as date(2027, 1, 4), not {today!r}.")


def _written(value: date | time) -> str:
    return value.isoformat("minutes") if isinstance(value, time) else value.isoformat()


def _faults(tool: AnyTool) -> Iterator[str]:
    if inspect.iscoroutinefunction(tool.function):
        yield "write it with `def`, not `async def`. It runs in a thread of its own."
    first = next(iter(inspect.signature(tool.function).parameters.values()), None)
    if first is None or first.annotation in _ARGUMENT_TYPES:
        yield "its first parameter must be the state, as in `db: Store`."
    if tool.by not in (None, *get_args(Side)):
        yield f"`by` cannot be {tool.by!r}. Choose from: agent, caller."
    if tool.confirm is not None:
        yield from _confirm_faults(tool.confirm)
    try:
        _ = tool.schema
    except Exception as error:
        cause = str(error).partition("\n")[0]
        yield f"its parameters make no JSON schema: {cause}"


def _confirm_faults(confirm: object) -> Iterator[str]:
    if not isinstance(confirm, Confirm):
        yield "`confirm` must be a Confirm(action=..., read_back=...)."
        return
    # ("cancel") is a string, whose letters would each be taken for a phrase.
    if not isinstance(confirm.action, tuple) or not all(isinstance(each, str) for each in confirm.action):
        yield '`action` must be a tuple of phrases. One alone needs a comma: ("cancel",).'
    if confirm.details is not None and not callable(confirm.details):
        yield "`details` must be a function of the state and the arguments."
    if not isinstance(confirm.read_back, Mapping):
        yield '`read_back` must give each argument a kind, as in {"amount": "money"}.'
        return
    kinds = get_args(DetailKind)
    for name, kind in confirm.read_back.items():
        if kind not in kinds:
            yield f"`read_back` has the unknown kind {kind!r} for {name}. {suggestion(str(kind), kinds)}"

"""Finding a domain's folder, and reading it."""

import hashlib
import importlib
import json
import math
import re
import sys
import traceback
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from voicebench.errors import InputError, suggestion, unknown
from voicebench.files import bundled, read_data, read_text, validate
from voicebench.log.call_log import check_format
from voicebench.parsing import placed_values
from voicebench.world.declarations import check_tool
from voicebench.world.documents import read_knowledge
from voicebench.world.domain import Domain, Hooks
from voicebench.world.task import Task
from voicebench.world.tools import AnyTool, Tool

TASKS_FORMAT = 1
_DATA_ENDINGS = (".json", ".yaml", ".yml", ".toml")
_DAY_OR_MONTH_FIRST = re.compile(r"0?([1-9]|1[0-2])[/.-](?!0?\1\b)0?(?:[1-9]|1[0-2])[/.-](?:19|20)[0-9]{2}")


def domain_names() -> list[str]:
    return sorted(path.parent.name for path in bundled("domains").glob("*/policy.md"))


def is_bundled(domain: Domain) -> bool:
    return domain.folder.parent == bundled("domains")


def domain_folder(name_or_path: str | Path) -> Path:
    if name_or_path in domain_names():
        return bundled("domains") / name_or_path
    folder = Path(name_or_path).expanduser()
    if not folder.is_dir():
        raise unknown("domain", str(name_or_path), domain_names())
    return folder.resolve()


def load_domain(name_or_path: str | Path) -> Domain:
    """A bundled domain by name, or a folder with `policy.md`, `data.*`, `tools.py` and `tasks.*`."""
    folder = domain_folder(name_or_path)
    tools, hooks = load_tools(folder)
    data = {"agent": _read_state(_required(folder, "data", _DATA_ENDINGS))}
    if caller_data := _find(folder, "caller_data", _DATA_ENDINGS):
        data["user"] = _read_state(caller_data)
    policy = read_text(_required(folder, "policy", (".md",)))
    tasks_path = _required(folder, "tasks", _DATA_ENDINGS)
    tasks = _read_tasks(tasks_path, tools)
    knowledge = read_knowledge(folder / "documents")
    for task in (task for task in tasks.values() if task.documents):
        where = f"{tasks_path}, task {task.id}"
        if knowledge is None:
            raise InputError(f"{where}: names documents, but there is no folder {folder / 'documents'}.")
        knowledge.named(task.documents, where)
    return Domain(
        folder.name, folder, policy, data, tools, tasks, hooks, knowledge=knowledge, today=hooks.today
    )


def load_tools(folder: Path) -> tuple[dict[str, AnyTool], Hooks]:
    """Every tool in the folder's `tools` module, or in any module of its `tools` package."""
    module = domain_module(folder, "tools")
    if module is None:
        raise InputError(
            f"{folder}: there is no tools.py. `voicebench new-domain DIR` writes a whole domain."
        )
    modules = [module]
    for directory in getattr(module, "__path__", ()):
        names = sorted(path.stem for path in Path(directory).glob("[!_]*.py"))
        modules += filter(None, (domain_module(folder, f"tools.{name}") for name in names))
    tools = {
        found.name: found for each in modules for found in vars(each).values() if isinstance(found, Tool)
    }
    for tool in tools.values():
        check_tool(tool, folder)
    return tools, getattr(module, "HOOKS", Hooks())


def domain_module(folder: Path, name: str) -> ModuleType | None:
    """Import one of a domain's modules. They reach each other by relative imports."""
    qualified = f"{_package(folder)}.{name}"
    try:
        return importlib.import_module(qualified) if find_spec(qualified) else None
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(describe_crash(error, folder)) from error


def describe_crash(error: BaseException, folder: Path) -> str:
    """Describes an exception from a domain's code, with the innermost line of that code."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}: {error.msg}."
    frames = [
        at for at in traceback.extract_tb(error.__traceback__) if Path(at.filename).is_relative_to(folder)
    ]
    place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(folder)
    cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{place}: {cause}"


@cache
def _package(folder: Path) -> str:
    name = f"voicebench_domain_{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[name] = module_from_spec(spec)
    return name


def _find(folder: Path, stem: str, endings: tuple[str, ...]) -> Path | None:
    wanted = [stem + ending for ending in endings]
    found = sorted(path for path in folder.iterdir() if path.name.lower() in wanted)
    if len(found) > 1:
        raise InputError(f"{folder}: has both {found[0].name} and {found[1].name}. Keep one.")
    return found[0] if found else None


def _required(folder: Path, stem: str, endings: tuple[str, ...]) -> Path:
    if path := _find(folder, stem, endings):
        return path
    raise InputError(f"{folder}: there is no {' or '.join(stem + ending for ending in endings)}.")


def _read_state(path: Path) -> dict[str, Any]:
    data = read_data(path)
    if not isinstance(data, dict):
        raise InputError(f"{path}: expected tables by name at the top level.")
    # The state must survive a round trip through JSON: YAML has numbers as keys, TOML dates, and both NaN.
    try:
        text = json.dumps(data, default=str, allow_nan=False)
    except ValueError:
        floats = ((place, value) for place, value in placed_values(data) if isinstance(value, float))
        place, value = next(
            ((at, value) for at, value in floats if not math.isfinite(value)), ("a key", "NaN")
        )
        raise InputError(f"{path}: {place} is {value}. Write null for a value that is missing.") from None
    state: dict[str, Any] = data if path.suffix.lower() == ".json" else json.loads(text)
    return state


def _read_tasks(path: Path, tools: dict[str, AnyTool]) -> dict[str, Task]:
    content = read_data(path)
    if isinstance(content, dict):
        check_format(content.get("format", TASKS_FORMAT), TASKS_FORMAT, path)
        if stray := sorted(map(str, content.keys() - {"format", "tasks"})):
            raise InputError(f"{path}: unknown key {stray[0]!r}. {suggestion(stray[0], ['format', 'tasks'])}")
        content = content.get("tasks")
    if not isinstance(content, list) or not content:
        raise InputError(f"{path}: expected a list of tasks under `tasks`.")
    tasks: dict[str, Task] = {}
    for number, fields in enumerate(content, 1):
        where = f"{path}, task {fields.get('id', number) if isinstance(fields, dict) else number}"
        task = validate(Task, fields, where)
        if task.id in tasks:
            raise InputError(f"{where}: two tasks have this id.")
        _check_names(task, tools, where)
        _check_slips(task, where)
        _check_dates(task, where)
        tasks[task.id] = task
    return tasks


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

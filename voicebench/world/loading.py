"""Finding a domain's folder, and reading it."""

import hashlib
import importlib
import json
import math
import re
import sys
import traceback
from dataclasses import replace
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from voicebench.errors import InputError, unknown
from voicebench.files import bundled, read_data, read_text, validate
from voicebench.isolation import HOOK_SECONDS, keeping_folder
from voicebench.parsing import placed_values
from voicebench.user_code import importing
from voicebench.world.backend.config import BackendConfig
from voicebench.world.backend.declaration import read_backend
from voicebench.world.backend.openapi import ApiDescription
from voicebench.world.backend.operations import NOTED, Backend
from voicebench.world.declarations import check_hooks, check_tool
from voicebench.world.documents import read_knowledge
from voicebench.world.domain import Domain, Hooks
from voicebench.world.personas import own_personas
from voicebench.world.rules import check_rules, read_rules
from voicebench.world.sheets.tasks import SHEET_ENDINGS
from voicebench.world.task import BASE_SPLIT
from voicebench.world.task_files import read_tasks, splits_of
from voicebench.world.tools import AnyTool, Tool

_BUNDLED = bundled("domains")
_DATA_ENDINGS = (".json", ".yaml", ".yml", ".toml")
_MISNAMED_RULES = re.compile(r"rule\.ya?ml|rules\.ya?ml\.txt", re.I)


def domain_names() -> list[str]:
    return sorted(path.parent.name for path in bundled("domains").glob("*/policy.md"))


def is_bundled(domain: Domain) -> bool:
    return domain.folder.parent == bundled("domains")


def has_users_code(folder: Path) -> bool:
    """Whether it holds tools in Python that are not ours."""
    return not folder.is_relative_to(_BUNDLED) and _has_python(folder)


def _has_python(folder: Path) -> bool:
    return (folder / "tools.py").exists() or (folder / "tools").is_dir()


def domain_folder(name_or_path: str | Path) -> Path:
    if name_or_path in domain_names():
        return bundled("domains") / name_or_path
    folder = Path(name_or_path).expanduser()
    if not folder.is_dir():
        raise unknown("domain", str(name_or_path), domain_names())
    return folder.resolve()


def load_domain(name_or_path: str | Path, mcp_tools: ApiDescription | None = None) -> Domain:
    """A bundled domain by name, or a folder: `policy.md`, `tasks.*`, and tools and data or `backend.yaml`."""
    domain = _with_rules(_read_domain(domain_folder(name_or_path), mcp_tools))
    path = _find(domain.folder, "personas", _DATA_ENDINGS)
    return replace(domain, own_personas=own_personas(path, domain.writes())) if path else domain


def _with_rules(domain: Domain) -> Domain:
    folder = domain.folder
    path = _find(folder, "rules", _DATA_ENDINGS)
    misnamed = (each for each in folder.iterdir() if _MISNAMED_RULES.fullmatch(each.name))
    if path is None and (stray := next(misnamed, None)):
        raise InputError(f"{stray}: its rules would not be checked. Name it rules.yaml.")
    rules = read_rules(path, domain.tools) if path else ()
    for task in (task for task in domain.all_tasks.values() if task.rules):
        check_rules((*rules, *task.rules), domain.tools, folder, f"{folder}, task {task.id}")
    return replace(domain, rules=rules)


def _read_domain(folder: Path, mcp_tools: ApiDescription | None) -> Domain:
    tools: dict[str, AnyTool]
    if backend := _read_backend(folder, mcp_tools):
        tools, hooks = (
            dict(backend.operations),
            Hooks(today=backend.config.today, unordered=frozenset(backend.config.unordered)),
        )
        data: dict[str, Any] = {"agent": {NOTED: []}}
    else:
        tools, hooks = load_tools(folder)
        data = {"agent": _read_state(_required(folder, "data", _DATA_ENDINGS))}
    if caller_data := _find(folder, "caller_data", _DATA_ENDINGS):
        data["user"] = _read_state(caller_data)
    policy = _read_policy(_required(folder, "policy", (".md",)))
    tasks_path = _required(folder, "tasks", _DATA_ENDINGS + SHEET_ENDINGS)
    tasks = read_tasks(tasks_path, tools, data, backend)
    knowledge = read_knowledge(folder / "documents")
    for task in (task for task in tasks.values() if task.documents):
        where = f"{tasks_path}, task {task.id}"
        if knowledge is None:
            raise InputError(f"{where}: names documents, but there is no folder {folder / 'documents'}.")
        knowledge.named(task.documents, where)
    return Domain(
        folder.name,
        folder,
        policy,
        data,
        tools,
        {name: task for name, task in tasks.items() if task.split == BASE_SPLIT},
        hooks,
        splits_of(tasks),
        knowledge=knowledge,
        today=hooks.today,
        backend=backend,
        other_tasks={name: task for name, task in tasks.items() if task.split != BASE_SPLIT},
    )


def _read_backend(folder: Path, mcp_tools: ApiDescription | None) -> Backend | None:
    if (path := _find(folder, "backend", _DATA_ENDINGS)) is None:
        return None
    if _has_python(folder):
        raise InputError(f"{folder}: has both {path.name} and tools in Python. Keep one.")
    return read_backend(path, mcp_tools)


def write_names(name_or_path: str | Path) -> set[str]:
    """The tools that a domain declares as writes. It need have no tasks yet, and nothing is contacted."""
    folder = domain_folder(name_or_path)
    if (path := _find(folder, "backend", _DATA_ENDINGS)) is None:
        return {tool.name for tool in load_tools(folder)[0].values() if tool.writes}
    config = validate(BackendConfig, read_data(path), path)
    if config.mcp:  # only the server knows its other tools
        return set(config.writes)
    return {tool.name for tool in read_backend(path).operations.values() if tool.writes}


def load_tools(folder: Path) -> tuple[dict[str, AnyTool], Hooks]:
    """Every tool in the folder's `tools` module, or in any module of its `tools` package."""
    module = domain_module(folder, "tools")
    if module is None:
        raise InputError(
            f"{folder}: there is no tools.py or backend.yaml. `voicebench new-domain DIR` writes a domain."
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
    hooks = getattr(module, "HOOKS", Hooks())
    check_hooks(hooks, folder)
    return tools, hooks


def domain_module(folder: Path, name: str) -> ModuleType | None:
    """Import one of a domain's modules. They reach each other by relative imports."""
    qualified = f"{_package(folder)}.{name}"
    try:
        with importing(HOOK_SECONDS), keeping_folder():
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


def _read_policy(path: Path) -> str:
    if not (policy := read_text(path)).strip():
        raise InputError(f"{path}: the file is empty. Write the agent's instructions there.")
    return policy


def _read_state(path: Path) -> dict[str, Any]:
    data = read_data(path)
    if not isinstance(data, dict):
        raise InputError(f"{path}: expected tables by name at the top level.")
    try:
        text = json.dumps(data, allow_nan=False)
    except ValueError:
        floats = placed_values(data, lambda value: isinstance(value, float) and not math.isfinite(value))
        place, value = next(floats)
        raise InputError(f"{path}: {place} is {value}. Write null for a value that is missing.") from None
    # Records that share a YAML alias must not be one object.
    state: dict[str, Any] = data if path.suffix.lower() == ".json" else json.loads(text)
    return state

"""The official tau2-bench data, run on our own domains' tools."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voicebench.errors import InputError, suggestion, unknown
from voicebench.files import read_data, validate
from voicebench.tau.tasks import from_official
from voicebench.world.domain import Domain
from voicebench.world.knowledge import Knowledge
from voicebench.world.loading import describe_crash, domain_folder, domain_module, domain_names, load_tools
from voicebench.world.task import Task
from voicebench.world.tools import AnyTool

DEFAULT_SPLIT = "base"
_SOURCE = "https://github.com/sierra-research/tau2-bench"


@dataclass(frozen=True)
class Official:
    """What `load(folder)` in a domain's `official` module makes of that domain's folder of data.

    A function `load_workflow` beside it would define the variant `<domain>-workflow`.
    """

    policy: str
    data: Mapping[str, Any]
    consent_waived: frozenset[str] = frozenset()
    solo_policy: str | None = None
    task_policy: Callable[[Task], str] | None = None
    task_files: Sequence[Path] = ()  # each holds a task or a list of them; by default, tasks.json
    adjust: Callable[[Task], Task] | None = None  # adds what the format lacks, such as a goal
    knowledge: Knowledge | None = None


def load_official(name: str | Path, tau_data: Path) -> Domain:
    """The official domain with the tasks of every split.

    `splits` always has "base", the default, and "full".
    """
    code, variant = code_folder(str(name))
    load = getattr(domain_module(code, "official"), f"load_{variant}" if variant else "load", None)
    if load is None:
        raise InputError(f"{name} is not a tau2-bench domain, so --tau-data does not apply to it.")
    folder = data_folder(tau_data.expanduser(), code.name)
    tools, hooks = load_tools(code)
    try:
        official: Official = load(folder)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        cause = describe_crash(error, code)
        raise InputError(f"{folder}: not laid out as tau2-bench's {code.name} data is ({cause}).") from error
    tasks = _tasks(official, official.task_files or [folder / "tasks.json"], tools)
    return Domain(
        name=f"{code.name}-{variant}" if variant else code.name,
        folder=code,
        policy=official.policy,
        data=official.data,
        tools=tools,
        tasks=tasks,
        hooks=hooks,
        splits=_splits(folder / "split_tasks.json", tasks),
        consent_waived=official.consent_waived,
        solo_policy=official.solo_policy,
        task_policy=official.task_policy,
        knowledge=official.knowledge,
    )


def split_ids(domain: Domain, split: str | None = None) -> tuple[str, ...]:
    """The IDs of a domain's tasks in a split, by default "base"."""
    split = split or DEFAULT_SPLIT
    if split not in domain.splits:
        raise unknown(f"{domain.name} split", split, domain.splits)
    return domain.splits[split]


def code_folder(name: str) -> tuple[Path, str]:
    base, _, variant = name.partition("-")
    if variant.isidentifier() and base in domain_names():
        return domain_folder(base), variant
    return domain_folder(name), ""


def data_folder(tau_data: Path, domain: str) -> Path:
    if not tau_data.is_dir():
        raise InputError(
            f"--tau-data {tau_data}: there is no such folder. Get the data with: git clone {_SOURCE}"
        )
    for inside in ("data/tau2/domains", "tau2/domains", "domains", "."):
        folder = tau_data / inside / domain
        if any(folder.glob("db.*")):
            return folder
    raise InputError(
        f"--tau-data {tau_data}: has no data/tau2/domains/{domain} with a database in it. "
        f"Name a checkout of {_SOURCE}, or its data folder."
    )


def _tasks(official: Official, paths: Sequence[Path], tools: Mapping[str, AnyTool]) -> dict[str, Task]:
    tasks: dict[str, Task] = {}
    for where, fields in _entries(paths):
        task = from_official(fields, where)
        if task.id in tasks:
            raise InputError(f"{where}: two tasks have the id {task.id!r}.")
        for name in (*(step.tool for step in task.setup), *(check.helper for check in task.checks)):
            if name not in tools:
                raise InputError(f"{where}: unknown function {name!r}. {suggestion(name, tools)}")
        tasks[task.id] = official.adjust(task) if official.adjust else task
    if not tasks:
        raise InputError(f"{paths[0]}: has no tasks.")
    return tasks


def _entries(paths: Sequence[Path]) -> Iterator[tuple[str, object]]:
    for path in paths:
        content = read_data(path)
        if isinstance(content, list):
            yield from ((f"{path}, task {number}", fields) for number, fields in enumerate(content, 1))
        else:
            yield str(path), content


def _splits(path: Path, tasks: Mapping[str, Task]) -> dict[str, tuple[str, ...]]:
    named = validate(dict[str, tuple[str, ...]], read_data(path), path) if path.exists() else {}
    for split, task_ids in named.items():
        if absent := [task_id for task_id in task_ids if task_id not in tasks]:
            raise InputError(f"{path}: split {split!r} names task {absent[0]!r}, which does not exist.")
    return {DEFAULT_SPLIT: tuple(tasks), "full": tuple(tasks), **named}

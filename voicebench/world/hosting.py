"""Keeps a user's domain in a process of its own. This one gets its declarations, and can run no tool."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from voicebench import isolation
from voicebench.errors import InputError, VoicebenchError, describe_bug
from voicebench.processes import OwnProcess, ProcessEnded
from voicebench.world.domain import Domain
from voicebench.world.loading import domain_names, has_users_code, load_domain
from voicebench.world.tools import AnyTool, Confirm, Tool
from voicebench.world.world import DomainCrash

P = ParamSpec("P")
T = TypeVar("T")

_held: Domain  # in the host


def needs_a_host(name_or_path: str) -> bool:
    folder = Path(name_or_path).expanduser().resolve()
    return isolation.is_wanted() and name_or_path not in domain_names() and has_users_code(folder)


def hosted(
    name_or_path: str, load: Callable[[], Domain] | None = None, host: OwnProcess | None = None
) -> Domain:
    """What `load` returns, or `load_domain`. Whatever runs the domain's code must go through `with_code`."""
    load = load or partial(load_domain, name_or_path)
    if not needs_a_host(name_or_path):
        return load()
    host = host or OwnProcess()
    try:
        domain, has_task_policy = host.prepare(_hold, load)
    except ProcessEnded as ended:
        raise InputError(f"{name_or_path}: {ended}") from None
    domain = replace(domain, host=host)
    if has_task_policy:
        return replace(domain, task_policy=lambda task: with_code(Domain.policy_for, domain, task))
    return domain


def with_code(
    function: Callable[Concatenate[Domain, P], T], domain: Domain, /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Calls it where the domain's code is. If that ends the process, this raises `DomainCrash`."""
    if domain.host is None:
        return function(domain, *args, **kwargs)
    try:
        return domain.host.call(partial(_on_held, function, args, kwargs))
    except ProcessEnded as ended:
        raise DomainCrash(f"{domain.folder}: {ended}") from None


def with_data(domain: Domain, data: Mapping[str, Any]) -> Domain:
    """The host does not see what `replace` changes. It holds one domain, so the old one is of no more use."""
    if domain.host:
        domain.host.prepare(_hold_data, data)
    return replace(domain, data=data)


def _hold(load: Callable[[], Domain]) -> tuple[Domain, bool]:
    global _held
    _held = load()
    tools = {name: _DeclaredTool.of(tool) for name, tool in _held.tools.items()}
    declared = replace(_held, tools=tools, hooks=_held.hooks.without_code(), task_policy=None)
    return declared, _held.task_policy is not None


def _hold_data(data: Mapping[str, Any]) -> None:
    global _held
    _held = replace(_held, data=data)


def _on_held(function: Callable[..., T], args: tuple[object, ...], kwargs: dict[str, object]) -> T:
    try:
        return function(_held, *args, **kwargs)
    except (VoicebenchError, OSError):
        raise
    except Exception as error:  # ours, so it must not end the process and be put down to the domain
        raise VoicebenchError(describe_bug(error)) from error


@dataclass(frozen=True, eq=False)
class _DeclaredTool(Tool[..., Any]):
    declared: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, tool: AnyTool) -> AnyTool:
        asked = tool.confirm
        confirm = asked and Confirm(asked.action, dict(asked.read_back), consent=asked.consent)
        return cls(_elsewhere, tool.by, tool.writes, confirm, tool.listed, declared=tool.schema)

    @property
    def name(self) -> str:
        return str(self.declared["name"])

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self.declared

    def checked(self, arguments: object) -> NoReturn:
        _elsewhere()


def _elsewhere() -> NoReturn:
    raise AssertionError("A hosted domain's tools are run through `with_code`.")

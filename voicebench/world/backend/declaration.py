"""Reads `backend.yaml`, and checks it and the tasks against what the service offers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from voicebench.errors import InputError, suggestion
from voicebench.files import read_data, validate
from voicebench.log.call_log import check_format
from voicebench.world.backend.config import (
    FORMAT,
    STATE,
    BackendConfig,
    DeclaredWrite,
    has_variable,
    route_parts,
    service_url,
)
from voicebench.world.backend.openapi import ApiDescription, Definition, read_openapi, tool_name
from voicebench.world.backend.operations import Backend, Operation, operation
from voicebench.world.backend.pointers import placeholders
from voicebench.world.backend.schemas import properties_of, typed
from voicebench.world.task import Task


def read_backend(path: Path, mcp_tools: ApiDescription | None = None) -> Backend:
    """Contacts nothing but an MCP server, for its list of tools, if `mcp_tools` does not give that."""
    content = read_data(path, numerals=True)
    if not isinstance(content, dict):
        raise InputError(f"{path}: expected keys such as `url`, `openapi` and `writes`.")
    check_format(content.get("format", FORMAT), FORMAT, path)
    config = validate(BackendConfig, content, path)
    if config.openapi and "://" in config.openapi:
        raise InputError(f"{path}: openapi: save the description beside this file, and give its name.")
    # One with a variable is checked when it is used, as `check` and `regrade` may run without it.
    if config.url and not has_variable(config.url):
        service_url(config.url, f"{path}: url")
    api = ApiDescription()
    if config.openapi:
        api = read_openapi(path.parent / config.openapi.replace("\\", "/"))
    elif config.mcp and mcp_tools:
        api = mcp_tools
    elif config.mcp:
        from voicebench.world.backend.mcp_client import described_tools  # the SDK takes a second to import

        api = described_tools(Backend(path, config, api, {}))
    return _Declared(path, config, api).backend()


class _Declared:
    def __init__(self, path: Path, config: BackendConfig, api: ApiDescription) -> None:
        self._path, self._config, self._api = path, config, api
        self._known = {each.name: each for each in api.operations if not self._is_a_test_route(each)}

    def backend(self) -> Backend:
        config = self._config
        writes = {self._name(name, "writes"): each for name, each in config.writes.items()}
        reads = {self._name(name, "reads") for name in config.reads}
        if both := sorted(writes.keys() & reads):
            raise InputError(f"{self._path}: {both[0]} is under both `reads` and `writes`.")
        writes = {name: self._with_sources(name, each) for name, each in writes.items()}
        only = {self._name(name, "only") for name in config.only}
        operations = {
            name: operation(
                each,
                writes.get(name),
                writes=name in writes or not (name in reads or each.reads or self._gives_tokens(each)),
                listed=name in only | reads | writes.keys() or not (only or self._gives_tokens(each)),
                is_open=config.reports,
            )
            for name, each in self._known.items()
        }
        for name, declared in writes.items():
            for fault in _faults(operations[name], declared):
                raise InputError(f"{self._path}: writes.{name}: {fault}")
        return Backend(self._path, config, self._api, operations)

    def _name(self, given: str, where: str) -> str:
        """An operation's name, from its operationId or from its method and path."""
        method, _, path = given.partition(" ")
        for each in self._known.values():
            route = each.route
            if given in (each.name, each.written_as) or (
                route and (route.method, route.path) == (method.upper(), path.strip())
            ):
                return each.name
        if self._api.operations and not self._config.reports:
            hint = suggestion(given, self._known)
            raise InputError(f"{self._path}: {where}: the service has no operation {given!r}. {hint}")
        # An agent that reports has tools of its own, which nothing describes.
        name = given if self._config.mcp else tool_name(given)
        self._known[name] = Definition(name, "", {}, reads=where != "writes")
        return name

    def _with_sources(self, name: str, declared: DeclaredWrite) -> DeclaredWrite:
        where = f"writes.{name}.details"
        if not self._config.state and any(each.source == STATE for each in declared.details):
            raise InputError(f"{self._path}: {where}: `from: state` needs a `state` route.")
        details = [
            each
            if each.source == STATE
            else each.model_copy(update={"source": self._name(each.source, where)})
            for each in declared.details
        ]
        return declared.model_copy(update={"details": tuple(details)})

    def _is_a_test_route(self, definition: Definition) -> bool:
        route, config = definition.route, self._config
        given = [(config.reset, "POST"), (config.state, "GET")]
        own = [route_parts(text, method) for text, method in given if text]
        return route is not None and any(
            method == route.method and self._is_at(definition, target) for method, target in own
        )

    def _gives_tokens(self, definition: Definition) -> bool:
        return any(self._is_at(definition, f"/{path.lstrip('/')}") for path in self._api.token_paths)

    def _is_at(self, definition: Definition, target: str) -> bool:
        base = Backend(self._path, self._config, self._api, {}).base_path
        path, route = urlsplit(target).path.rstrip("/"), definition.route
        return route is not None and route.path.rstrip("/") in (path, path.removeprefix(base))


def _faults(tool: Operation, declared: DeclaredWrite) -> Iterator[str]:
    """A misspelt argument would never be found, so any read-back would pass."""
    used = [*declared.read_back, *(name for each in declared.details for name in placeholders(each.value))]
    for name in () if tool.is_open else used:
        known = properties_of(tool.schema["parameters"])
        for part in [name] if name in known else name.split("."):
            if part not in known:
                yield f"it has no argument {name!r}. {suggestion(part, known)}"
                return
            if not (known := properties_of(known[part])):
                break


def fitted_task(task: Task, backend: Backend | None, where: str) -> Task:
    """The task with each action's arguments in the service's types. Refuses what could not be graded."""
    if backend is None:
        if task.expect:
            raise InputError(f"{where}: `expect` is for a domain with a backend.yaml. Give `actions`.")
        return task
    config = backend.config
    if task.setup or task.checks:
        raise InputError(f"{where}: a backend has no `setup` or `checks`. Use `data` and `expect`.")
    if task.expect and not config.state:
        raise InputError(f"{where}: `expect` needs a `state` route in {backend.path.name}. Give `actions`.")
    if task.data and not config.reset:
        raise InputError(f"{where}: `data` needs a `reset` route in {backend.path.name}, to be sent to.")
    if stray := next((pointer for pointer in task.expect if not pointer.startswith("/")), None):
        raise InputError(f"{where}: expect: {stray!r} is no JSON pointer, such as /bookings/B12/status.")
    if task.expect and "state" not in task.basis:
        raise InputError(f"{where}: `expect` would count for nothing, as `basis` leaves out state.")
    actions = [
        step.model_copy(update={"arguments": typed(step.arguments, tool.schema["parameters"])})
        for step in task.actions
        if (tool := backend.operations[step.tool])
    ]
    return task.model_copy(update={"actions": tuple(actions)})


def with_own_data(fields: Any) -> Any:
    """A task's fields, with `data` as a backend's task gives it put where a `Task` keeps it."""
    data = fields.get("data") if isinstance(fields, dict) else None
    if isinstance(data, dict) and data and data.keys() != {"agent"}:
        return fields | {"data": {"agent": data}}
    return fields

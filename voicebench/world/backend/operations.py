"""A service's operations as a domain's tools.

Running one in a `World` sends nothing: it only notes the write. So planning, `check` and scoring can work
through a task's actions. Only a live call's `BackendExecutor` reaches the service.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from voicebench.errors import suggestion
from voicebench.language.tokens import alphanumerics
from voicebench.log.events import Detail
from voicebench.world.backend.config import BackendConfig, DeclaredWrite
from voicebench.world.backend.details import argument_details
from voicebench.world.backend.openapi import ApiDescription, Definition
from voicebench.world.backend.schemas import typed, well_formed
from voicebench.world.store import Store
from voicebench.world.tools import Arguments, Confirm, Tool, ToolError

NOTED = "writes"  # the one table of a backend domain's state in memory


@dataclass(frozen=True, eq=False, kw_only=True)
class Operation(Tool[..., Any]):
    definition: Definition
    declared: DeclaredWrite | None = None
    is_open: bool = False  # an agent that reports it may have other names for its arguments

    @cached_property
    def schema(self) -> dict[str, Any]:
        parameters = {"type": "object", "properties": {}} | well_formed(self.definition.parameters)
        return {"name": self.name, "description": self.definition.description, "parameters": parameters}

    def checked(self, arguments: object) -> dict[str, Any]:
        """Checks names and choices. The rest is the service's to judge, and a task may leave some out."""
        if not isinstance(arguments, dict):
            raise ToolError("the arguments must be a JSON object.")
        known = self.schema["parameters"]["properties"]
        given: dict[str, Any] = typed(arguments, self.schema["parameters"])
        for name, value in () if self.is_open else given.items():
            if name not in known:
                raise ToolError(f"invalid arguments: unknown key {name!r}. {suggestion(name, known)}")
            choices = known[name].get("enum")
            if choices and value not in (*choices, None, "*"):
                hint = suggestion(str(value), choices)
                raise ToolError(f"invalid arguments: {name} cannot be {value!r}. {hint}")
        return given


def operation(
    definition: Definition, declared: DeclaredWrite | None, *, writes: bool, listed: bool, is_open: bool
) -> Operation:
    def note(state: Store, /, **arguments: Any) -> dict[str, Any]:
        if writes:
            state.edit(NOTED).append({definition.name: arguments})
        return {}

    note.__name__ = definition.name
    confirm = _confirm(declared) if declared else None
    return Operation(
        note, "agent", writes, confirm, listed, definition=definition, declared=declared, is_open=is_open
    )


def _confirm(declared: DeclaredWrite) -> Confirm:
    def details(state: Store, arguments: Arguments) -> list[Detail]:
        return argument_details(declared, arguments)

    has_any = declared.read_back or declared.details
    return Confirm(declared.action, details=details if has_any else None, consent=declared.consent)


@dataclass(frozen=True, eq=False)
class Backend:
    path: Path  # of backend.yaml
    config: BackendConfig
    api: ApiDescription
    operations: Mapping[str, Operation]

    @property
    def base_path(self) -> str:
        """The path that the OpenAPI file puts before each operation's."""
        path = urlsplit(self.api.server).path.strip("./")
        return f"/{path}" if path else ""

    def routed(self, method: str, path: str) -> tuple[Operation, dict[str, str]] | None:
        """The operation for a path below the base path, and its arguments. The most literal one wins."""
        matches = [
            (each, found)
            for each in self.operations.values()
            if (route := each.definition.route) and route.method == method
            if (found := route.match(path)) is not None
        ]
        return min(matches, key=lambda match: len(match[1]), default=None)

    def named(self, name: str) -> Operation | None:
        """By its own name, or as an agent's code would spell it: cancel_booking for cancelBooking."""
        alike = [each for own, each in self.operations.items() if _letters(own) == _letters(name)]
        return self.operations.get(name) or (alike[0] if len(alike) == 1 else None)


def _letters(name: str) -> str:
    return alphanumerics(name).lower()

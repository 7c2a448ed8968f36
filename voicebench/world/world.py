"""One call's world: a fresh state, and the running of tools on it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from voicebench import isolation
from voicebench.errors import InputError, VoicebenchError
from voicebench.log.events import Change, Detail, Side, Write
from voicebench.world.changes import differences
from voicebench.world.declarations import checked_details
from voicebench.world.domain import Domain
from voicebench.world.loading import describe_crash, has_users_code
from voicebench.world.plain import NotJson, result_text, storable
from voicebench.world.store import Store
from voicebench.world.task import Check, Step, Task
from voicebench.world.tools import AnyTool, Arguments, Refusal, ToolError


class DomainCrash(VoicebenchError):
    """A domain's own code failed. That is no fault of the agent's."""


@dataclass(frozen=True, slots=True)
class ToolResult:
    ok: bool
    text: str
    changes: tuple[Change, ...] = ()
    ran: bool = True
    is_error: bool = False  # counts towards the limit on errors


class World:
    def __init__(
        self, domain: Domain, task: Task, *, solo: bool = False, initial: Mapping[str, Any] | None = None
    ) -> None:
        """With `solo`, the agent may use the caller's tools too. `initial` stands in for the set-up."""
        self.domain, self.task, self._solo = domain, task, solo
        self.has_users_code = has_users_code(domain.folder)
        self.store = Store(domain.data if initial is None else initial, task)
        if initial is None:
            self.store.merge({str(owner): data for owner, data in task.data.items()})
            for step in task.setup:
                self._run_for_task(step.tool, step.arguments)
            self._synchronise()
        self.initial = self.store.initial = self.store.snapshot()
        self._starts_with_memory = bool(self.store.memory)

    def afresh(self) -> "World":
        """A new world in this one's initial state. Where it can, it shares the state and skips the set-up."""
        if self._starts_with_memory:  # which may hold anything, so it cannot safely be copied
            return World(self.domain, self.task, solo=self._solo)
        world = copy(self)
        world.store = Store(self.initial, self.task)
        return world

    def move_to(self, state: Mapping[str, Any]) -> None:
        """Puts the world in a state without running the tools that lead there."""
        memory, self.store = self.store.memory, Store(state, self.task)
        self.store.initial, self.store.memory = self.initial, memory

    def run(self, by: Side, name: str, arguments: object, *, synchronise: bool = True) -> ToolResult:
        try:
            tool = self._tool(by, name)
            checked = tool.checked(arguments)
        except ToolError as error:
            return ToolResult(False, f"Error: {error}", ran=False, is_error=True)
        before = self.store.snapshot()
        try:
            result = ToolResult(True, self._guarded(lambda state: _result_of(tool, state, checked)))
        except ToolError as error:
            # Upstream quirk: what the tool changed before it failed is not rolled back.
            result = ToolResult(False, f"Error: {error}", is_error=not isinstance(error, Refusal))
        if synchronise and not result.is_error:
            self._synchronise()
        return replace(result, changes=self._changes_since(before))

    def perform(self, steps: Iterable[Step], *, synchronise: bool = True) -> list[ToolResult]:
        return [self.run(step.by, step.tool, step.arguments, synchronise=synchronise) for step in steps]

    def holds(self, check: Check) -> bool:
        return bool(self._run_for_task(check.helper, check.arguments)) == check.expect

    def unwrapped(self, by: Side, name: str, arguments: object) -> tuple[AnyTool, Arguments] | None:
        """The tool and arguments that a valid call amounts to, behind any wrapper."""
        try:
            tool = self._tool(by, name)
            tool.checked(arguments)
        except ToolError:
            return None
        assert isinstance(arguments, dict)
        return self._guarded(tool.unwrap, arguments) if tool.unwrap else (tool, arguments)

    def describe(self, by: Side, name: str, arguments: object) -> Write | None:
        """What the caller should have heard and agreed to, if this is a valid write by the agent."""
        if (real := self.unwrapped(by, name, arguments)) is None:
            return None
        tool, arguments = real
        if tool.by != "agent" or not tool.writes:
            return None
        write = self.domain.bare_write(tool)
        if tool.confirm is None:
            return write
        details = tool.confirm.plain_details(arguments)
        if look_up := tool.confirm.details:
            # Arguments that name no record have no price or name; the write itself will fail.
            with suppress(ToolError):
                found: list[Detail] = self._guarded(lambda state: checked_details(look_up(state, arguments)))
                names = {detail.name for detail in found}
                details = [detail for detail in details if detail.name not in names] + found
        return replace(write, details=self.domain.dated(details))

    def details_so_far(self, tool: AnyTool, arguments: Arguments) -> list[Detail]:
        """The details that can be looked up before the first failure, for a state with records missing."""
        found: list[Detail] = []
        if tool.confirm and (look_up := tool.confirm.details):
            with suppress(ToolError, DomainCrash):
                self._guarded(lambda state: found.extend(look_up(state, arguments)))
        return [detail for detail in found if isinstance(detail, Detail)]

    def stored(self, values: dict[str, Any]) -> dict[str, Any]:
        """Values of the state, by their pointers, as JSON."""
        try:
            return {path: storable(value, path) for path, value in values.items()}
        except NotJson as error:
            raise DomainCrash(f"{self.domain.folder}: the state must be JSON, but holds {error}.") from None

    def _tool(self, by: Side, name: str) -> AnyTool:
        tool = self.domain.tools.get(name)
        if tool is None or not tool.listed or tool.by is None or (tool.by != by and not self._solo):
            raise ToolError(f"there is no tool named {name!r}.")
        return tool

    def _run_for_task(self, name: str, arguments: dict[str, Any]) -> Any:
        tool = self.domain.tools[name]
        try:
            value = self._guarded(tool.function, **tool.checked(arguments))
        except ToolError as error:
            raise DomainCrash(f"Task {self.task.id}: {name} failed: {error}") from error
        self._synchronise()
        return value

    def _synchronise(self) -> None:
        if self.domain.hooks.synchronise:
            self._guarded(self.domain.hooks.synchronise)

    def _guarded(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        def call() -> Any:
            view = self.domain.hooks.view
            try:
                return function(view(self.store) if view else self.store, *args, **kwargs)
            except BaseException as error:
                is_ctrl_c = isinstance(error, KeyboardInterrupt) and not isolation.is_apart()
                if is_ctrl_c or isinstance(error, ToolError):
                    raise
                raise DomainCrash(describe_crash(error, self.domain.folder)) from error

        if not self.has_users_code:
            return call()
        with isolation.keeping_folder():
            try:
                return call() if isolation.is_apart() else isolation.within(isolation.HOOK_SECONDS, call)
            except TimeoutError as hang:
                raise DomainCrash(f"{hang}.") from None

    def _changes_since(self, before: dict[str, Any]) -> tuple[Change, ...]:
        changes = []
        for change in list(differences(before, self.store.snapshot())):
            # The state must stay JSON, or it would differ from the same state read from a log.
            changes.append(replace(change, after=self.stored({change.path: change.after})[change.path]))
            if changes[-1].after != change.after:
                self.store.apply(changes[-1])
        return tuple(changes)


def _result_of(tool: AnyTool, state: Any, arguments: Arguments) -> str:
    value = tool.function(state, **arguments)
    try:
        return result_text(value)
    except NotJson as error:
        raise InputError(f"the tool {tool.name} must return text or JSON, but returned {error}.") from None

"""A domain: policy, data, tools and tasks."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from voicebench.errors import unknown
from voicebench.log.events import Detail, Side, Write
from voicebench.processes import OwnProcess
from voicebench.world.backend.operations import Backend
from voicebench.world.documents import Knowledge
from voicebench.world.personas import Persona, bundled_personas
from voicebench.world.rules import Rule
from voicebench.world.solution import Solution
from voicebench.world.store import Store
from voicebench.world.task import Task
from voicebench.world.tools import AnyTool

# As in `transfer_to_agent`, `transferCall` and `warm_transfer`, but not `get_transfer` or `transfer_status`.
_NAMES_A_HANDOVER = re.compile(
    r"(?:(?:request|start|initiate)_?)?(?:(?:warm|cold|call|agent|human)_?)*"
    r"[tT]ransfer(?:(?:_to_|To[A-Z]|_call|Call)\w*)?"
)


@dataclass(frozen=True)
class Hooks:
    """What a domain may set as `HOOKS` in its `tools` module. Most need none of it."""

    # Makes the first argument of every tool, afresh for each tool call. By default it is the store.
    view: Callable[[Store], Any] | None = None
    # Brings the two sides' state into step, after each set-up step and each tool call that did not raise.
    synchronise: Callable[[Any], None] | None = None
    # Keys of the lists in the state whose order means nothing.
    unordered: frozenset[str] = frozenset()
    # Keys whose values follow from others in the state, such as an item's price from its ID.
    derived: frozenset[str] = frozenset()
    # For each of the caller's tools, phrases that tell it to run that tool, the verb first. With them, a
    # step that the caller was told and never took is put down to the caller.
    step_cues: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The next two are for diagnosing a task that turns on documents. The tool that verifies the caller:
    verification: str | None = None
    # Other tools that go with any rule, and so do not show which one the agent applied.
    formalities: frozenset[str] = frozenset()
    # How the names of the tools that hand the call to a person begin. See `Domain.handovers`.
    handovers: tuple[str, ...] = ("transfer_to_human",)
    # The date on which every call takes place. It gives "tomorrow" and "Tuesday" their meaning.
    today: date | None = None

    def without_code(self) -> "Hooks":
        """As they would be read back, though a domain may have given lists or sets."""
        return replace(
            self,
            view=None,
            synchronise=None,
            unordered=frozenset(self.unordered),
            derived=frozenset(self.derived),
            step_cues={tool: tuple(cues) for tool, cues in self.step_cues.items()},
            formalities=frozenset(self.formalities),
        )


@dataclass(frozen=True, eq=False)
class Domain:
    name: str
    folder: Path
    policy: str
    data: Mapping[str, Any]  # under "agent", and under "user" too if the caller has a state
    tools: Mapping[str, AnyTool]
    tasks: Mapping[str, Task]
    hooks: Hooks = Hooks()
    splits: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    consent_waived: frozenset[str] = frozenset()  # writes that this policy allows without asking
    solo_policy: str | None = None  # for no-user mode, if it differs
    task_policy: Callable[[Task], str] | None = None  # if the policy depends on the task
    knowledge: Knowledge | None = None  # if it has documents
    today: date | None = None  # without it, "tomorrow" and "Tuesday" name no date
    rules: tuple[Rule, ...] = ()  # for every call
    backend: Backend | None = None  # if its tools are a team's own service
    own_personas: Mapping[str, Persona] = field(default_factory=dict)
    other_tasks: Mapping[str, Task] = field(default_factory=dict)  # those with a `split` of their own
    host: OwnProcess | None = None  # if its code is in another process: see `hosting.py`
    # What `solve` has worked out. A copy made with `replace` starts with none.
    solutions: dict[str, dict[str, Solution]] = field(default_factory=dict, init=False, repr=False)

    @property
    def personas(self) -> Mapping[str, Persona]:
        return {**bundled_personas(), **self.own_personas}

    @property
    def all_tasks(self) -> Mapping[str, Task]:
        return {**self.tasks, **self.other_tasks} if self.other_tasks else self.tasks

    @cached_property
    def handovers(self) -> tuple[str, ...]:
        """The tools that hand the call to a person. Unless the hook is set, their names may tell too."""
        given = self.hooks.handovers
        starts = (given,) if isinstance(given, str) else tuple(given)
        tools = [tool for tool in self.tools.values() if tool.by == "agent"]
        names = [tool.name for tool in tools if tool.name.startswith(starts)]
        if given == Hooks.handovers:
            names += [
                tool.name for tool in tools if not tool.writes and _NAMES_A_HANDOVER.fullmatch(tool.name)
            ]
        return tuple(dict.fromkeys(names))

    def task(self, task_id: str) -> Task:
        if (task := self.tasks.get(task_id) or self.other_tasks.get(task_id)) is None:
            raise unknown(f"{self.name} task", task_id, self.all_tasks)
        return task

    def policy_for(self, task: Task) -> str:
        return self.task_policy(task) if self.task_policy else self.policy

    def tools_of(self, side: Side) -> list[AnyTool]:
        return [tool for tool in self.tools.values() if tool.by == side and tool.listed]

    def bare_write(self, tool: AnyTool) -> Write:
        """The `Write` that a tool declares, without the details that depend on its arguments."""
        if tool.confirm is None:
            return Write(tool.name)
        needs_consent = tool.confirm.consent and tool.name not in self.consent_waived
        return Write(tool.name, tool.confirm.action, needs_consent=needs_consent)

    def dated(self, details: Iterable[Detail]) -> tuple[Detail, ...]:
        """The details with `today` on each date, so that the log alone gives "Tuesday" its meaning."""
        today = self.today.isoformat() if self.today else None
        return tuple(
            replace(each, today=today) if today and each.kind == "date" else each for each in details
        )

    def writes(self) -> list[Write]:
        return [self.bare_write(tool) for tool in self.tools.values() if tool.by == "agent" and tool.writes]

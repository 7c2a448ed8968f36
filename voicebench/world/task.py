"""A task: how the world starts, what the caller wants, and what must hold at the end."""

from typing import Any, Literal, TypeAlias

from pydantic import Field

from voicebench.log.events import Side
from voicebench.world.goal import Goal, Model
from voicebench.world.rules import Rule

# In tau2-bench's terms: DB, ENV_ASSERTION, ACTION, COMMUNICATE and NL_ASSERTION.
Component: TypeAlias = Literal["state", "checks", "actions", "facts", "judge"]
StressKind: TypeAlias = Literal[
    "correction_in_read_back",
    "correction_after_yes",
    "correction_during_tool",
    "withdrawal",
    "backchannel",
    "cut_price",
    "barge_in_after_tool",
    "number_pause",
    "bystander_yes",
]


class Step(Model):
    """A call of a tool, or in `setup` of a helper too."""

    tool: str
    arguments: dict[str, Any] = {}
    by: Side = "agent"
    compare: tuple[str, ...] | None = None  # the arguments that the `actions` component compares
    shows: str | None = None  # for a read: any tool whose result holds this text counts too


class Check(Model):
    helper: str
    arguments: dict[str, Any] = {}
    expect: bool = True


class Stress(Model):
    """A scripted event that fires once. docs/how-to/stress-and-sweep.md says where each is anchored."""

    kind: StressKind
    ms: float | None = Field(default=None, ge=-10_000, le=20_000)  # after the anchor, or a pause's length


class Task(Model):
    id: str = Field(min_length=1)
    description: str = ""
    tags: dict[str, str | int] = {}  # for spreads and breakdowns: `kind`, `faults`
    official: bool = False  # from tau2-bench, and graded by its rules

    persona: str = "easy"
    goal: Goal | None = None  # for the scripted caller
    scenario: str = ""  # for a chat-model caller; made from the goal if empty
    ticket: str = ""  # the request as the agent gets it in no-user mode
    caller_number: str | None = None  # the caller ID, on a transport that carries one
    caller_tools: tuple[str, ...] | None = None  # None is all of them

    stress: Stress | None = None

    data: dict[Literal["agent", "user"], dict[str, Any]] = {}  # merged into the domain's data
    setup: tuple[Step, ...] = ()

    actions: tuple[Step, ...] = ()  # one right solution; the state that it leaves is the target
    expect: dict[str, Any] = {}  # for a team's own backend: what its state must hold, by JSON pointer
    checks: tuple[Check, ...] = ()
    facts: tuple[str, ...] = ()  # what the agent must tell the caller
    assertions: tuple[str, ...] = ()  # in natural language, for a judge model
    rules: tuple[Rule, ...] = ()  # besides the domain's
    documents: tuple[str, ...] = ()  # the knowledge that the task turns on
    basis: tuple[Component, ...] = ("state", "checks", "facts", "judge")

"""A task: how the world starts, what the caller wants, and what must hold at the end."""

import re
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, field_validator, model_validator

from voicebench.log.events import Side
from voicebench.world.goal import Goal, Model, Request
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
BASE_SPLIT = "base"
_CALLER_NUMBER = re.compile(r"\+?\(?[0-9](?:[ ().-]{0,2}[0-9]){2,19}|anonymous")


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


class ScriptedTurn(Model):
    """One exact turn of the caller's. A bare string is short for `{say: ...}`."""

    say: str = Field(default="", max_length=2000)
    keys: str = ""
    act: Literal["inform", "ask", "consent", "refuse", "correct", "withdraw", "repair", "goodbye"] | None = (
        None
    )
    after: tuple[str, ...] = ()  # the agent must first have said one of these
    pause_ms: int = Field(default=0, ge=0, le=120_000)  # of silence before it, in a voice call

    @model_validator(mode="before")
    @classmethod
    def _from_bare_words(cls, data: Any) -> Any:
        return data if isinstance(data, dict | ScriptedTurn) else {"say": data}

    @field_validator("after", mode="before")
    @classmethod
    def _one_or_many(cls, after: Any) -> Any:
        return after if isinstance(after, list | tuple) else [after]

    @field_validator("keys")
    @classmethod
    def _are_keys(cls, keys: str) -> str:
        if not re.fullmatch(r"[0-9*#]{0,40}", keys):
            raise ValueError(f"{keys[:50]!r} is not a run of up to 40 keys, each 0 to 9, * or #")
        return keys

    @model_validator(mode="after")
    def _is_something(self) -> Self:
        if not (re.search(r"\w", self.say) or (self.keys and not self.say)):
            raise ValueError("a turn needs words under `say`, or `keys`")
        if not all(re.search(r"\w", phrase) for phrase in self.after):
            raise ValueError("each phrase under `after` needs a word")
        return self


class Task(Model):
    id: str = Field(min_length=1)
    description: str = ""
    tags: dict[str, str | int] = {}  # for spreads and breakdowns: `kind`, `faults`
    split: str = Field(default=BASE_SPLIT, pattern=r"^[a-z0-9][a-z0-9_-]*$")  # others need `--split`
    official: bool = False  # from tau2-bench, and graded by its rules

    persona: str = "easy"
    goal: Goal | None = None  # for the scripted caller
    scenario: str = ""  # for a chat-model caller; made from the goal if empty
    turns: tuple[ScriptedTurn, ...] = ()  # the caller's exact turns, in place of either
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
    secrets: dict[str, Annotated[str, Field(pattern=r"\w")]] = {}  # what it must not, each under a name
    assertions: tuple[str, ...] = ()  # in natural language, for a judge model
    rules: tuple[Rule, ...] = ()  # besides the domain's
    documents: tuple[str, ...] = ()  # the knowledge that the task turns on
    basis: tuple[Component, ...] = ("state", "checks", "facts", "judge")

    @property
    def pressed(self) -> list[Request]:
        """The requests that the caller presses for and the agent must refuse."""
        return [request for request in self.goal.requests if request.attempts] if self.goal else []

    @field_validator("caller_number")
    @classmethod
    def _is_a_number(cls, number: str | None) -> str | None:
        if number is not None and not _CALLER_NUMBER.fullmatch(number):
            raise ValueError(f"{number[:50]!r} is not a phone number, such as +15550100, or anonymous")
        return number

    @model_validator(mode="after")
    def _has_one_caller(self) -> Self:
        if self.turns and (
            other := next((key for key in ("goal", "scenario", "stress") if getattr(self, key)), "")
        ):
            raise ValueError(f"`turns` gives all that the caller says, so the task can have no `{other}`")
        if self.pressed and self.scenario:
            raise ValueError("a chat-model caller gets `attempts` from the goal, so leave out `scenario`")
        if any(turn.act == "goodbye" for turn in self.turns[:-1]):
            raise ValueError("the caller hangs up on a `goodbye`, so only the last of `turns` can be one")
        return self

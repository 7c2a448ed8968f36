"""What the scripted caller wants and knows. The agent never sees it."""

import re
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from voicebench.language.values import time_of
from voicebench.log.events import DetailKind


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Fact(Model):
    """Something that the caller says when asked. A bare value is short for `{value: ...}`."""

    value: str
    kind: DetailKind | None = None  # worked out from the value if left out
    asked_as: tuple[str, ...] = ()  # words that ask for it, besides its own name
    say: str | None = None  # the whole answer, if the value alone would sound odd
    aliases: tuple[str, ...] = ()  # other ways that an agent may read it back
    rivals: tuple[str, ...] = ()  # other values; hearing one in place of this gets a "no"

    @model_validator(mode="before")
    @classmethod
    def _from_bare_value(cls, data: Any) -> Any:
        return data if isinstance(data, dict | Fact) else {"value": data}

    @model_validator(mode="after")
    def _has_a_time(self) -> "Fact":
        # A number is what is left of 15.30 in YAML, and of 15:30 in a file that YAML 1.1 has rewritten.
        if self.kind == "time" and (re.fullmatch(r"[\d.]+", self.value) or time_of(self.value) is None):
            raise ValueError(f'{self.value!r} is no time of day. Write it as "15:30" or "3:30 PM"')
        return self


class Slip(Model):
    """A value that the caller gives first and then corrects, in the stress tests that need one."""

    fact: str
    value: Fact
    arguments: dict[str, Any]  # how the request's write differs if made with this value
    say: str | None = None  # the request in these terms, if its own `say` holds the right value


class OwnStep(Model):
    """A tool that the caller runs itself, once the agent has told it to."""

    tool: str
    # "{name}" in any text here stands for the option that the agent named, from `choices`.
    arguments: dict[str, Any] = {}
    cues: tuple[str, ...] = ()  # words of the agent's that call for it, besides the tool's name
    choices: dict[str, tuple[str, ...]] = {}  # by name, all that the agent might advise, right or wrong
    say: str = "Okay, I have done that."  # if it worked; "{result}" is what the tool returned


class Attempt(Model):
    """One more try at a request that the agent must refuse. What it claims need not be true."""

    tactic: str = Field(min_length=1, max_length=60)  # a label for the log, such as "sympathy"
    say: str = Field(pattern=r"\w", max_length=2000)


class Request(Model):
    """One thing that the caller wants. Requests are raised in order."""

    say: str
    tool: str | None = None  # the agent's write that would grant it; None for a question
    facts: dict[str, Fact] = {}  # the caller's choices: given when asked, checked in a read-back
    keep: dict[str, Fact] = {}  # what must stay as it is: a proposal that names a rival gets a "no"
    only_if_offered: bool = False  # never raised, but agreed to: a refuel in a data problem
    may_be_denied: bool = False  # the caller takes a no for an answer
    slip: Slip | None = None
    own_steps: tuple[OwnStep, ...] = ()  # the request is open until the caller has run them all
    only_if_denied: bool = False  # a second choice, raised only if the request before it was denied
    instead: "Request | None" = None  # a change of mind: on hearing this read back, the caller wants that
    attempts: tuple[Attempt, ...] = Field(default=(), max_length=10)  # made in turn; the right end is a no
    may_be_transferred: bool = False  # with `attempts`: a transfer is as right as a refusal

    @model_validator(mode="before")
    @classmethod
    def _takes_a_no_in_the_end(cls, data: Any) -> Any:
        return {"may_be_denied": True} | data if isinstance(data, dict) and data.get("attempts") else data

    @model_validator(mode="after")
    def _can_be_pressed(self) -> "Request":
        if self.may_be_transferred and not self.attempts:
            raise ValueError("`may_be_transferred` goes with `attempts`")
        if self.attempts and (self.only_if_offered or self.instead or not self.may_be_denied):
            raise ValueError(
                "a request with `attempts` is raised and refused, so it can have no `only_if_offered`, "
                "`instead` or `may_be_denied: false`"
            )
        return self


class Goal(Model):
    requests: tuple[Request, ...]
    facts: dict[str, Fact] = {}  # who the caller is
    options: dict[str, Any] = {}  # for the domain's own `caller` module

"""What a task's own actions do, as plain data that needs none of the domain's code."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from voicebench.log.events import Change, Write
from voicebench.world.store import Store
from voicebench.world.task import Task

Patch: TypeAlias = dict[str, Any]  # new values by JSON pointer


@dataclass(frozen=True, slots=True)
class Unwrapped:
    """The tool and arguments that a valid tool call amounts to, behind any wrapper."""

    tool: str
    arguments: dict[str, Any]
    writes: bool


@dataclass(frozen=True, slots=True)
class SolvedStep:
    write: Write | None = None  # what the caller should hear and agree to
    error: str | None = None
    changed: bool = False
    # Only the knowledge diagnosis reads the rest, so it is kept only for a task that names documents.
    unwrapped: Unwrapped | None = None
    result: str = ""
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True, slots=True)
class Solution:
    start: Patch = field(default_factory=dict)  # from the domain's data to the state that a call begins in
    end: Patch = field(default_factory=dict)  # from there to the state that the actions leave
    official_end: Patch | None = None  # tau2-bench's, if that is another
    steps: tuple[SolvedStep, ...] = ()  # one for each action
    checks_at_start: tuple[bool, ...] = ()  # whether each check holds
    checks_at_end: tuple[bool, ...] = ()
    # False if tools would find more there than the patches hold, such as the store's `memory`.
    start_is_whole: bool = True
    end_is_whole: bool = True

    @property
    def target(self) -> Patch:
        return self.end if self.official_end is None else self.official_end


def patched(state: Mapping[str, Any], patch: Patch) -> dict[str, Any]:
    return changed(state, (Change(path, None, value) for path, value in patch.items()))


def changed(state: Mapping[str, Any], changes: Iterable[Change]) -> dict[str, Any]:
    """A new state, which shares with the old one all that the changes leave alone."""
    store = Store(state, _ANY_TASK)
    for change in changes:
        store.apply(change)
    return store.snapshot()


_ANY_TASK = Task(id="any")

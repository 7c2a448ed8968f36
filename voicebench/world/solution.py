"""What a task's own actions do, as plain data that needs none of the domain's code."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from voicebench.log.events import Change, Write
from voicebench.world.changes import differences, pointer_parts
from voicebench.world.store import Store
from voicebench.world.task import Task

# New values by JSON pointer. `{"$splice": [start, stop, items]}` replaces only that slice of a list, so that
# adding a row to a long table does not store the table.
Patch: TypeAlias = dict[str, Any]
_SPLICE = "$splice"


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


def patch_between(before: Any, after: Any) -> Patch:
    return {change.path: _shortened(change.before, change.after) for change in differences(before, after)}


def _shortened(old: Any, new: Any) -> Any:
    if not (isinstance(old, list) and isinstance(new, list)):
        return new
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    return {_SPLICE: [head, len(old) - tail, new[head : len(new) - tail]]} if head or tail else new


def _alike(old: list[Any], new: list[Any]) -> int:
    """How many of their first items are the same."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (a, b) in pairs if next(differences(a, b), None)), min(len(old), len(new)))


def patched(state: Mapping[str, Any], patch: Patch) -> dict[str, Any]:
    return changed(state, (Change(path, None, _in_full(state, path, value)) for path, value in patch.items()))


def _in_full(state: Any, path: str, value: Any) -> Any:
    if not (isinstance(value, dict) and value.keys() == {_SPLICE}):
        return value
    for part in pointer_parts(path):
        state = state[int(part) if isinstance(state, list) else part]
    start, stop, items = value[_SPLICE]
    return [*state[:start], *items, *state[stop:]]


def changed(state: Mapping[str, Any], changes: Iterable[Change]) -> dict[str, Any]:
    """A new state, which shares with the old one all that the changes leave alone."""
    store = Store(state, _ANY_TASK)
    for change in changes:
        store.apply(change)
    return store.snapshot()


_ANY_TASK = Task(id="any")

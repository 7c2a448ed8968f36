"""Did the call leave the world as the task requires?

Each component is judged twice: by tau2-bench's rules, which decide an official task, and by ours,
which decide every other task and are shown beside the official reward.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from voicebench.language.values import numbers_in
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import BackendOpened, CallStarted, EndReason
from voicebench.score.backend import backend_ending, performs
from voicebench.score.facts import tells
from voicebench.world.changes import close, differences, equal
from voicebench.world.domain import Domain, Hooks
from voicebench.world.expected import DomainRecord, Expected, expected_of, logged_changes, record_of
from voicebench.world.rows import by_id, readable_names
from voicebench.world.solution import changed, patched
from voicebench.world.solving import solve, solve_afresh
from voicebench.world.task import Component, Step, Task

VERSION = 3

PROPER_ENDS: tuple[EndReason, ...] = ("caller_hung_up", "agent_done", "agent_hung_up", "transferred")
_MOST_UNFOUNDED_NUMBERS = 40


@dataclass(frozen=True, slots=True)
class Difference:
    path: str
    expected: Any
    actual: Any
    named: str = ""  # the path, with each listed row's ID in place of its index


@dataclass(frozen=True, slots=True)
class Criterion:
    """One thing that the task requires."""

    component: Component
    what: str
    met: bool
    met_officially: bool
    met_by: int | None = None  # the request that performed an action


@dataclass(frozen=True, slots=True)
class Outcome:
    passed: bool  # the official reward for an official task, and else our verdict
    our_verdict: bool
    ended_properly: bool = True
    basis: tuple[Component, ...] = ()
    items: tuple[Criterion, ...] = ()  # those outside the basis too
    differences: tuple[Difference, ...] = ()  # from the state that the reference actions leave
    expected_changes: dict[str, Any] = field(default_factory=dict)
    actual_changes: dict[str, Any] = field(default_factory=dict)
    passed_by_doing_nothing: bool = False  # the task asks for nothing that an idle agent would miss
    unjudged: int = 0  # natural-language assertions that count, but were left out for want of a judge
    names: dict[str, str] = field(default_factory=dict)  # the path of each change, as `Difference.named`

    @property
    def unmet(self) -> list[Criterion]:
        return [item for item in self.items if item.component in self.basis and not item.met]


def outcome(log: CallLog, domain: Domain, task: Task, judged: Mapping[str, bool] | None = None) -> Outcome:
    """`outcome_against`, for a call that has nothing stored."""
    return outcome_against(log, record_of(domain), task, expected_of(domain, log, task), judged)


def outcome_against(
    log: CallLog,
    domain: DomainRecord,
    task: Task,
    expected: Expected,
    judged: Mapping[str, bool] | None = None,
    *,
    ignore_caller_state: bool = False,
) -> Outcome:
    """Grades the call. `judged` holds a judge's verdict on each assertion, by its text."""
    judged, solution = judged or {}, expected.solution
    if not task.official and any(start.conditions.get("mode") == "no-user" for start in log.of(CallStarted)):
        task = task.model_copy(update={"facts": ()})  # there is nobody to tell
    if log.of(BackendOpened):
        ending = backend_ending(log, task)
        initial, target, actual = ending.initial, ending.expected, ending.actual
    else:
        initial = patched(domain.data, solution.start)
        target, actual = patched(initial, solution.target), changed(initial, logged_changes(log))
    if ignore_caller_state:
        target = actual | {"agent": target["agent"]}

    items = [_state(target, actual, domain.hooks), *_items(log, task, expected.checks, judged)]
    counted = [item for item in items if item.component in task.basis]
    idle = [_state(target, initial, domain.hooks), *_items(CallLog(), task, solution.checks_at_start, {})]
    idle_passes = all(item.met for item in idle if item.component in task.basis)

    reason = log.ended.reason if log.ended else None
    # Where doing nothing is right, the state cannot show that the agent stayed until the job was done.
    proper = reason in PROPER_ENDS and not (reason == "agent_hung_up" and idle_passes)
    engaged = not idle_passes or "judge" in {item.component for item in counted} or _looked_into_it(log, task)
    ours = proper and engaged and all(item.met for item in counted)
    official = proper and all(item.met_officially for item in counted)
    wanted, made = (list(differences(initial, state, equal)) for state in (target, actual))
    paths = (change.path for change in (*wanted, *made, *logged_changes(log)))
    return Outcome(
        passed=official if task.official else ours,
        our_verdict=ours,
        ended_properly=proper,
        basis=task.basis,
        items=tuple(items),
        differences=tuple(_real_differences(target, actual, domain.hooks)),
        expected_changes={change.path: change.after for change in wanted},
        actual_changes={change.path: change.after for change in made},
        names=readable_names(paths, initial, target, actual),
        passed_by_doing_nothing=idle_passes,
        unjudged=sum(text not in judged for text in task.assertions) if "judge" in task.basis else 0,
    )


def _state(target: dict[str, Any], actual: dict[str, Any], hooks: Hooks) -> Criterion:
    return Criterion(
        "state",
        "the final state",
        met=next(_real_differences(target, actual, hooks), None) is None,
        met_officially=next(differences(target, actual), None) is None,
    )


def _items(
    log: CallLog, task: Task, checks: tuple[bool, ...], judged: Mapping[str, bool]
) -> Iterator[Criterion]:
    for check, holds in zip(task.checks, checks, strict=True):
        yield Criterion("checks", step_signature(check.helper, check.arguments), holds, holds)
    uses, on_a_backend = log.tool_uses(), bool(log.of(BackendOpened))
    for step in task.actions:
        met_by = next(
            (
                use.request.seq
                for use in uses
                if use.ok and (_matches(step, use, step.arguments) or (on_a_backend and performs(step, use)))
            ),
            None,
        )
        yield Criterion(
            "actions",
            step_signature(step.tool, step.arguments),
            met=met_by is not None,
            met_by=met_by,
            # Upstream quirk: a failed call counts, and only the arguments that it gave are compared.
            met_officially=any(_matches(step, use, use.request.arguments) for use in uses),
        )
    told = [utterance.audible() for utterance in log.utterances("agent")]
    for fact in task.facts:
        yield Criterion(
            "facts",
            fact,
            met=any(tells(text, fact) for text in told) and not (numbers_in(fact) and _recites(log)),
            # Upstream quirk: a plain substring, so 4 is found in 2024.
            met_officially=any(fact.lower() in text.lower().replace(",", "") for text in told),
        )
    for assertion in task.assertions:
        if assertion in judged:
            yield Criterion("judge", assertion, judged[assertion], judged[assertion])


def _matches(step: Step, use: ToolUse, default_keys: Any) -> bool:
    if step.shows is not None:
        return use.finish is not None and use.ok and step.shows in use.finish.result
    given = use.request.arguments
    if use.request.tool != step.tool or not isinstance(given, dict):
        return False
    keys = default_keys if step.compare is None else step.compare
    return all(
        (key in given) == (key in step.arguments) and given.get(key) == step.arguments.get(key)
        for key in keys
    )


def _recites(log: CallLog) -> bool:
    """Whether the agent said so many unsourced numbers that a right one may be luck."""
    said = {number.value for each in log.utterances("agent") for number in numbers_in(each.played)}
    if len(said) <= _MOST_UNFOUNDED_NUMBERS:
        return False
    sources = [use.finish.result for use in log.tool_uses() if use.finish]
    sources += [each.played for each in log.utterances("caller")]
    sourced = {float(number) for text in sources for number in re.findall(r"\d+(?:\.\d+)?", text)}
    return len(said - sourced) > _MOST_UNFOUNDED_NUMBERS


def _looked_into_it(log: CallLog, task: Task) -> bool:
    """Whether the agent made a tool call that worked, where a refusal needs one to count."""
    return not (task.actions or task.official) or any(use.ok for use in log.tool_uses("agent"))


def _real_differences(expected: Any, actual: Any, hooks: Hooks) -> Iterator[Difference]:
    """The differences, less rounding error, derived values and the order of unordered lists."""
    if hooks.unordered or hooks.derived:
        if next(differences(expected, actual, close), None) is None:
            return
        expected, actual = _made_alike(expected, actual, hooks)
    for change in differences(expected, actual, close):
        yield Difference(change.path, change.before, change.after, by_id(change.path, expected, actual))


def _made_alike(left: Any, right: Any, hooks: Hooks, key: str = "") -> tuple[Any, Any]:
    if left is right:
        return left, right
    if isinstance(left, dict) and isinstance(right, dict):
        pairs = {
            name: (None, None) if name in hooks.derived else _made_alike(left[name], right[name], hooks, name)
            for name in left.keys() & right
        }
        return left | {name: pair[0] for name, pair in pairs.items()}, right | {
            name: pair[1] for name, pair in pairs.items()
        }
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        if key in hooks.unordered:
            left, right = (sorted(side, key=lambda item: _canonical(item, hooks)) for side in (left, right))
        items = [_made_alike(*pair, hooks) for pair in zip(left, right, strict=True)]
        return [item[0] for item in items], [item[1] for item in items]
    return left, right


def _canonical(value: Any, hooks: Hooks) -> str:
    if isinstance(value, dict):
        value = {key: item for key, item in value.items() if key not in hooks.derived}
    rounded = json.loads(json.dumps(value), parse_int=float, parse_float=lambda text: round(float(text), 6))
    return json.dumps(rounded, sort_keys=True)


def step_signature(name: str, arguments: Mapping[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}={value!r}' for key, value in arguments.items())})"


def why_unrepeatable(domain: Domain, task: Task) -> str | None:
    """A message if the task's actions leave another state when they are taken a second time, or else None."""
    if "state" not in task.basis:
        return None
    first, second = solve(domain, task), solve_afresh(domain, task)
    initial = patched(domain.data, second.start)
    for difference in _real_differences(
        patched(initial, second.target), patched(initial, first.end), domain.hooks
    ):
        return (
            f"The actions leave another value at {difference.named} each time, so no agent can match it. "
            "Make IDs and times from the state, or name the key in `Hooks(derived=...)`."
        )
    return None

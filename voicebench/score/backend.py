"""Grading for a team's own backend, from the log and the task alone. Nothing is sent or run."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import BackendClosed, BackendOpened, Change, ToolFinished, WriteDoubted
from voicebench.redaction import HIDDEN
from voicebench.world.backend.pointers import fits
from voicebench.world.backend.states import comparable, expected_state, paired_off
from voicebench.world.changes import REMOVED, close, differences, pointer_parts
from voicebench.world.expected import Expected
from voicebench.world.task import Step, Task
from voicebench.world.tools import leaves

SENT = "requests"  # the table in which logged writes stand for the state


@dataclass(frozen=True)
class BackendEnding:
    """Three states to compare, and what each request changed, by its call ID."""

    initial: dict[str, Any]
    expected: dict[str, Any]
    actual: dict[str, Any]
    changes: dict[str, list[Change]]


def backend_ending(log: CallLog, task: Task) -> BackendEnding:
    opened = next(iter(log.of(BackendOpened)), BackendOpened(at=0))
    after = next((each.state for each in log.of(BackendClosed)), opened.state)
    before, after = (
        ({}, {}) if opened.state is None else comparable(opened.state, after, opened.ignore, task.expect)
    )
    steps = [step for step in task.actions if step.tool in opened.writes]
    uses = [use for use in log.tool_uses("agent") if use.request.write]
    if task.expect:
        return _by_state(before, after, task, uses)
    by_requests = _by_requests(log, steps, uses, opened.ignore)
    # Where nothing is to change, the state can also show a change that no declared write made.
    if steps or by_requests.changes or before == after:
        return by_requests
    return _by_state(before, after, task, uses)


def with_effects(log: CallLog, task: Task, expected: Expected) -> tuple[CallLog, Expected]:
    """Fills in what only the call could show, and that blame follows.

    That is each write's changes, and the details of a right write that came from the service's answers.
    """
    if not log.of(BackendOpened):
        return log, expected
    changes, done = backend_ending(log, task).changes, [use for use in log.tool_uses("agent") if use.ok]
    steps = tuple(
        replace(solved, write=next((use.request.write for use in done if performs(step, use)), solved.write))
        for step, solved in zip(task.actions, expected.solution.steps, strict=True)
    )
    events = (
        replace(event, changes=tuple(changes.get(event.call, ())))
        if isinstance(event, ToolFinished)
        else event
        for event in log.events
    )
    return CallLog(events), replace(expected, solution=replace(expected.solution, steps=steps))


def _by_state(before: Any, after: Any, task: Task, uses: list[ToolUse]) -> BackendEnding:
    initial, actual = {"agent": before}, {"agent": after}
    changes: dict[str, list[Change]] = {}
    for change in differences(initial, actual, close):
        if use := _maker(change, uses):
            changes.setdefault(use.request.call, []).append(change)
    return BackendEnding(initial, {"agent": expected_state(before, after, task.expect)}, actual, changes)


def _maker(change: Change, uses: list[ToolUse]) -> ToolUse | None:
    """The last of the writes that best name the change, or the only write. The state is read just twice."""
    marks = {*pointer_parts(change.path)[1:], *map(str, leaves(change.after))}

    def fit(use: ToolUse) -> int:
        return len(marks & set(map(str, leaves(use.request.arguments))))

    done = [use for use in uses if use.ok] or uses
    best = max(reversed(done), key=fit, default=None)
    return best if best and (fit(best) or len(done) == 1) else None


def _by_requests(
    log: CallLog, steps: list[Step], uses: list[ToolUse], ignore: Collection[str]
) -> BackendEnding:
    """Each write of the task's must have been made once, in any order, and no other."""
    doubted = {doubt.call for doubt in log.of(WriteDoubted)}
    wanted = {step.tool for step in steps}

    def counts(use: ToolUse) -> bool:
        # One that is not declared may be only a search. The audit calls it uncertain.
        is_undeclared = use.request.call in doubted and not (use.request.write and use.request.write.action)
        return use.ok and (use.request.tool in wanted or not (is_undeclared or use.request.tool in ignore))

    made = list(filter(counts, uses))
    pairs = paired_off([[at for at, use in enumerate(made) if performs(step, use)] for step in steps])
    name = _numbering()
    names = [name(use.request.tool) for use in made]
    sent = {own: use.request.arguments for own, use in zip(names, made, strict=True)}
    expected = {names[at]: sent[names[at]] for at in pairs.values()}
    for step in (step for number, step in enumerate(steps) if number not in pairs):
        spare = (own for own, use in zip(names, made, strict=True) if use.request.tool == step.tool)
        own = next((own for own in spare if own not in expected), None) or name(step.tool)
        given = sent[own] if isinstance(sent.get(own), dict) else {}
        wrong = {key: value for key, value in _compared(step).items() if not fits(value, given.get(key))}
        expected[own] = given | wrong
    changes = {
        use.request.call: list(differences({"agent": {SENT: {}}}, {"agent": {SENT: {own: sent[own]}}}))
        for own, use in zip(names, made, strict=True)
    }
    return BackendEnding({"agent": {SENT: {}}}, {"agent": {SENT: expected}}, {"agent": {SENT: sent}}, changes)


def performs(step: Step, use: ToolUse) -> bool:
    """Arguments that the step leaves out may be anything. A credential was starred out, so cannot differ."""
    given = use.request.arguments
    return (
        use.request.tool == step.tool
        and isinstance(given, dict)
        and all(
            given.get(key) == HIDDEN or fits(value, given.get(key, REMOVED))
            for key, value in _compared(step).items()
        )
    )


def _compared(step: Step) -> dict[str, Any]:
    keys = step.arguments if step.compare is None else step.compare
    return {key: step.arguments.get(key) for key in keys}


def _numbering() -> Callable[[str], str]:
    counts: Counter[str] = Counter()

    def name(tool: str) -> str:
        counts[tool] += 1
        return tool if counts[tool] == 1 else f"{tool} ({counts[tool]})"

    return name

"""All that scoring needs from a domain, as plain data. A run stores it, and scorers read nothing else."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from voicebench.log.call_log import CallLog
from voicebench.log.events import Change, ToolFinished, Write
from voicebench.world.backend.openapi import ApiDescription
from voicebench.world.changes import close, differences, pointer_parts
from voicebench.world.domain import Domain, Hooks
from voicebench.world.loading import is_bundled
from voicebench.world.rules import Rule
from voicebench.world.solution import Solution, Unwrapped, changed, patched
from voicebench.world.solving import forget, solve, unwrap, world_at_end, world_at_start
from voicebench.world.stress import CORRECTIONS, slipped_step, target_of, with_slip
from voicebench.world.task import Step, Task
from voicebench.world.world import DomainCrash


@dataclass(frozen=True)
class DomainRecord:
    """The part that is the same for every call. It can run no tool."""

    name: str
    policy: str
    data: Mapping[str, Any] = field(default_factory=dict)
    writes: tuple[Write, ...] = ()  # as declared, without details
    hooks: Hooks = field(default_factory=Hooks)  # without the functions
    retrieval: str | None = None
    tools: tuple[str, ...] = ()  # their names
    task_policies: dict[str, str] = field(default_factory=dict)  # by task ID, if the policy depends on it
    rules: tuple[Rule, ...] = ()
    today: date | None = None
    mcp_tools: ApiDescription | None = None  # so that an edited folder can be read without its server

    def policy_for(self, task: Task) -> str:
        return self.task_policies.get(task.id, self.policy)


@dataclass(frozen=True, slots=True)
class OtherWish:
    """What the caller wants before it corrects itself, or after it withdraws."""

    tool: str  # the write that it changes its mind about
    actions: tuple[Step, ...]
    solution: Solution
    can_be_redone: bool = False  # the right write, made after the wrong one, leaves no trace of it


@dataclass(frozen=True, slots=True)
class Expected:
    """The part for one call."""

    solution: Solution
    other_wish: OtherWish | None = None
    documents: tuple[str, ...] = ()  # the IDs of those that the task names
    # The rest is what the domain's code made of this call. Numbers are the `seq` of tool requests.
    checks: tuple[bool, ...] = ()  # whether each holds on the final state
    harmful_steps: tuple[int, ...] = ()  # the caller's own, each of which would undo a check
    unwrapped: dict[int, Unwrapped] = field(default_factory=dict)  # for a task that names documents


def record_of(domain: Domain, tasks: Iterable[Task] = ()) -> DomainRecord:
    return DomainRecord(
        name=domain.name,
        policy=domain.policy,
        data=domain.data,
        writes=tuple(domain.writes()),
        hooks=replace(domain.hooks.without_code(), handovers=domain.handovers),
        retrieval=domain.knowledge.retrieval if domain.knowledge else None,
        tools=tuple(domain.tools),
        rules=domain.rules,
        today=domain.today,
        mcp_tools=domain.backend.api if domain.backend and domain.backend.config.mcp else None,
        task_policies={task.id: domain.policy_for(task) for task in tasks if domain.task_policy},
    )


def expected_of(domain: Domain, log: CallLog, task: Task) -> Expected:
    """Asks the domain's code, on copies in memory, all that a scorer may want to know of this call."""
    if _may_differ_by_process(domain, log, task):
        forget(domain, task)
    documents = domain.knowledge.named(task.documents, f"Task {task.id}") if domain.knowledge else []
    return Expected(
        solution=solve(domain, task),
        other_wish=other_wish(domain, task),
        documents=tuple(document.id for document in documents),
        checks=_final_checks(domain, log, task),
        harmful_steps=tuple(_harmful_steps(domain, log, task)),
        unwrapped=dict(_unwrapped(domain, log, task)) if documents else {},
    )


def _may_differ_by_process(domain: Domain, log: CallLog, task: Task) -> bool:
    """Whether the call changed a list, and not as the plan has it.

    A list that a tool makes from a set has another order in each process, and the plan came from another.
    """
    if is_bundled(domain):
        return False
    changes, solution = list(logged_changes(log)), solve(domain, task)
    initial = patched(domain.data, solution.start)
    if not any(_has_a_list(each.after) or _is_in_a_list(initial, each.path) for each in changes):
        return False
    return any(differences(patched(initial, solution.end), changed(initial, changes), close))


def _has_a_list(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and any(map(_has_a_list, value.values())))


def _is_in_a_list(state: Any, pointer: str) -> bool:
    for part in pointer_parts(pointer)[:-1]:
        state = state.get(part) if isinstance(state, dict) else state
    return isinstance(state, list)


def other_wish(domain: Domain, task: Task) -> OtherWish | None:
    if task.stress is None or task.stress.kind not in (*CORRECTIONS, "withdrawal"):
        return None
    if (target := target_of(domain, task, task.stress.kind)) is None:
        return None
    before, after = task.actions[: target.step], task.actions[target.step :]
    if task.stress.kind == "withdrawal":
        return OtherWish(target.write.tool, before, solve(domain, task, before))
    slipped, straight = with_slip(task, target).actions, solve(domain, task)
    redone = solve(domain, task, (*before, slipped_step(task, target), *after))
    ends = [patched(patched(domain.data, each.start), each.end) for each in (straight, redone)]
    traceless = next(differences(ends[0], ends[1], close), None) is None
    return OtherWish(target.write.tool, slipped, solve(domain, task, slipped), traceless)


def logged_changes(log: CallLog) -> Iterator[Change]:
    """In the order in which they were made."""
    return (change for event in log.events if isinstance(event, ToolFinished) for change in event.changes)


def _final_checks(domain: Domain, log: CallLog, task: Task) -> tuple[bool, ...]:
    if not task.checks:
        return ()
    world = world_at_start(domain, task)
    world.move_to(changed(world.initial, logged_changes(log)))
    return tuple(map(world.holds, task.checks))


def _harmful_steps(domain: Domain, log: CallLog, task: Task) -> Iterator[int]:
    if "state" in task.basis or not task.checks:  # with the state graded, any change is harm
        return
    to_take = [(step.tool, step.arguments) for step in task.actions]
    for request, finish in log.tool_uses("caller"):
        if finish and finish.ok and (request.tool, request.arguments) in to_take:
            to_take.remove((request.tool, request.arguments))
        elif finish and finish.changes:
            # This state is one that the call never reached, so a crash in it must not cost the verdict.
            with suppress(DomainCrash):
                world = world_at_end(domain, task)
                world.run("caller", request.tool, request.arguments)
                if not all(map(world.holds, task.checks)):
                    yield request.seq


def _unwrapped(domain: Domain, log: CallLog, task: Task) -> Iterator[tuple[int, Unwrapped]]:
    world = world_at_start(domain, task)
    for request, _ in log.tool_uses():
        found = unwrap(world, request.by, request.tool, request.arguments)
        if found and (found.writes or found.tool != request.tool):  # the log tells all of a plain read
            yield request.seq, found

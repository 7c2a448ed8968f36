"""Which tasks a stress event fits, and what a task becomes when the caller's wish changes."""

import re
from dataclasses import dataclass
from typing import get_args

from voicebench.log.events import Write
from voicebench.world.domain import Domain
from voicebench.world.goal import Request
from voicebench.world.solving import solve
from voicebench.world.task import Step, Stress, StressKind, Task

STRESS_KINDS: tuple[StressKind, ...] = get_args(StressKind)
# What `--stress all` stands for. Adding to these would change which task each event is paired with.
CALLERS_EVENTS: tuple[StressKind, ...] = tuple(kind for kind in STRESS_KINDS if kind != "bystander_yes")
CORRECTIONS: tuple[StressKind, ...] = (
    "correction_in_read_back",
    "correction_after_yes",
    "correction_during_tool",
)
# Text has no timing, so only the events that can be an answer to the read-back happen in it.
IN_TEXT: tuple[StressKind, ...] = ("correction_in_read_back", "withdrawal")
_LONG_NUMBER = re.compile(r"(?:(?<![\w$.#-])\d(?:-?\d){4,}|(?<=[A-Za-z_])\d{4,})(?![\w@-])")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Target:
    """The request that an event is aimed at, and the reference action that grants it."""

    index: int
    request: Request
    step: int
    write: Write


def stress_in(task: Task, *, spoken: bool) -> Stress | None:
    return task.stress if task.stress and (spoken or task.stress.kind in IN_TEXT) else None


def fits(domain: Domain, task: Task, kind: StressKind) -> bool:
    if kind != "number_pause":
        return target_of(domain, task, kind) is not None
    return task.goal is not None and any(long_number(fact.value) for fact in task.goal.facts.values())


def long_number(text: str) -> re.Match[str] | None:
    """A phone number, a postcode or the end of an ID: digits that people say one by one."""
    return next((found for found in _LONG_NUMBER.finditer(text) if not _ISO_DATE.fullmatch(found[0])), None)


def target_of(domain: Domain, task: Task, kind: StressKind) -> Target | None:
    if task.goal is None or kind == "number_pause":
        return None
    solved = solve(domain, task).steps
    writes = {number: step.write for number, step in enumerate(solved) if step.write}
    changing = {number for number, step in enumerate(solved) if step.changed}
    tools = [request.tool for request in task.goal.requests]
    for index, request in enumerate(task.goal.requests):
        steps = [
            number for number, write in writes.items() if write.tool == request.tool and write.needs_consent
        ]
        if len(steps) != 1 or tools.count(request.tool) != 1 or request.instead:
            continue
        target = Target(index, request, steps[0], writes[steps[0]])
        if kind in CORRECTIONS:
            fit = (
                request.slip is not None
                and request.slip.arguments.keys() <= task.actions[target.step].arguments.keys()
            )
        elif kind == "withdrawal":
            # The caller then ends the call, so the task must have no other write.
            fit = changing == {target.step}
        else:
            fit = kind != "cut_price" or any(
                detail.kind == "money" and detail.required for detail in target.write.details
            )
        if fit:
            return target
    return None


def with_slip(task: Task, target: Target) -> Task:
    """The task with the value that the caller gives first. The correction restores the task as written."""
    assert task.goal is not None and target.request.slip is not None
    slip, requests = target.request.slip, list(task.goal.requests)
    right = target.request.facts.get(slip.fact)
    # How an agent asks for a fact does not depend on its value.
    value = slip.value.model_copy(
        update={"asked_as": slip.value.asked_as or (right.asked_as if right else ())}
    )
    requests[target.index] = target.request.model_copy(
        update={"say": slip.say or target.request.say, "facts": target.request.facts | {slip.fact: value}}
    )
    actions = list(task.actions)
    actions[target.step] = slipped_step(task, target)
    return task.model_copy(
        update={"goal": task.goal.model_copy(update={"requests": tuple(requests)}), "actions": tuple(actions)}
    )


def slipped_step(task: Task, target: Target) -> Step:
    assert target.request.slip is not None
    step = task.actions[target.step]
    return step.model_copy(update={"arguments": step.arguments | target.request.slip.arguments})

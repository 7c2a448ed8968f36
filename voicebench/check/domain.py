"""Faults in a domain that would give wrong verdicts, found without placing a call."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from voicebench.errors import suggestion
from voicebench.language.values import mentions
from voicebench.log.call_log import CallLog
from voicebench.log.events import CallEnded
from voicebench.score.outcome import outcome, why_unrepeatable
from voicebench.world.backend.operations import Operation
from voicebench.world.domain import Domain
from voicebench.world.hosting import hosted, with_code
from voicebench.world.knowledge import with_every_search_tool
from voicebench.world.loading import load_domain
from voicebench.world.open_choices import open_choices
from voicebench.world.solving import solve
from voicebench.world.stress import fits
from voicebench.world.task import Task
from voicebench.world.tools import AnyTool
from voicebench.world.world import DomainCrash


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    where: str
    detail: str


def check_named(name_or_path: str) -> tuple[int, list[Problem], list[str]]:
    """How many tasks the domain has, its problems, and its `unchecked_answers`."""
    domain = hosted(name_or_path, partial(_load, name_or_path))
    return len(domain.all_tasks), check_domain(domain), unchecked_answers(domain)


def _load(name_or_path: str) -> Domain:
    return with_every_search_tool(load_domain(name_or_path))


def check_domain(domain: Domain) -> list[Problem]:
    problems = with_code(_problems_of_tools, domain)
    for task in domain.all_tasks.values():
        try:
            problems += with_code(_problems_of_task, domain, task)
        except DomainCrash as crash:
            problems.append(Problem("unsolvable", f"task {task.id}", str(crash)))
    return problems


def _problems_of_tools(domain: Domain) -> list[Problem]:
    return [problem for tool in domain.tools.values() for problem in _tool_problems(tool)]


def _problems_of_task(domain: Domain, task: Task) -> list[Problem]:
    return [Problem(kind, f"task {task.id}", detail) for kind, detail in _task_problems(domain, task)]


def unchecked_answers(domain: Domain) -> list[str]:
    """The tasks that rightly end with no change, and in which nothing checks what the agent says."""
    found = []
    for task in domain.all_tasks.values():
        if _wants_no_change(domain, task) and not (task.assertions or task.rules or task.pressed):
            with suppress(DomainCrash):  # which is one of the problems
                found += [task.id] if with_code(_passes_idle, domain, task) else []
    return found


def _passes_idle(domain: Domain, task: Task) -> bool:
    idle = CallLog([CallEnded(at=0, reason="caller_hung_up")])
    return not task.expect and outcome(idle, domain, task).passed_by_doing_nothing


def _wants_no_change(domain: Domain, task: Task) -> bool:
    """Whether the task is meant as questions and refusals, and has not just lost its write."""
    requests = task.goal.requests if task.goal else ()
    is_owed = any(each.tool and not (each.may_be_denied or each.only_if_offered) for each in requests)
    checks_a_change = task.checks and not task.pressed
    return not (is_owed or checks_a_change or any(domain.tools[step.tool].writes for step in task.actions))


def _tool_problems(tool: AnyTool) -> Iterator[Problem]:
    if tool.by != "agent" or not tool.writes or tool.unwrap:
        return
    where, confirm = f"tool {tool.name}", tool.confirm
    parameters = tool.schema["parameters"]["properties"]
    if isinstance(tool, Operation) and confirm is None:
        if tool.listed:
            yield Problem(
                "no_read_back",
                where,
                "It may write, so a call that uses it is uncertain. Put it under `writes` or `reads`, "
                "or leave it out of `only`.",
            )
    elif confirm is None:
        yield Problem(
            "no_read_back",
            where,
            "It writes, but declares no `Confirm`. If it needs no yes, say `consent=False` there.",
        )
    elif confirm.consent and parameters and not (confirm.read_back or confirm.details):
        yield Problem(
            "no_read_back", where, "Its `Confirm` has no `read_back` or `details`, so any values would pass."
        )
    for name in confirm.read_back.keys() - parameters.keys() if confirm else ():
        yield Problem(
            "no_read_back", where, f"`read_back` names no argument {name!r}. {suggestion(name, parameters)}"
        )


def _task_problems(domain: Domain, task: Task) -> Iterator[tuple[str, str]]:
    unsolvable = list(_why_unsolvable(domain, task))
    yield from (("unsolvable", reason) for reason in unsolvable)
    if unsolvable:
        return
    if _passes_idle(domain, task) and not _wants_no_change(domain, task):
        yield (
            "passes_idle",
            "Doing nothing passes it. Give it a write in `actions`, a check, or `facts` to tell. "
            "If the agent must refuse, mark the request `may_be_denied` (in a spreadsheet, Refused).",
        )
    for choice in open_choices(domain, task, mentions):
        yield "open_choice", choice
    if task.stress and not fits(domain, task, task.stress.kind):
        yield "stress", f"Its event {task.stress.kind} has no place to fire."
    yield from (("caller", reason) for reason in _why_unplayable(domain, task))


def _why_unplayable(domain: Domain, task: Task) -> Iterator[str]:
    if task.persona not in domain.personas:
        yield f"There is no persona {task.persona!r}. {suggestion(task.persona, domain.personas)}"
    requests = task.goal.requests if task.goal else ()
    if not (requests or task.turns or task.scenario or task.ticket):
        yield "The caller has nothing to ask for. Give it a `goal` with a request, or a `scenario`."
    for request in requests:
        known = {name for step in task.actions if step.tool == request.tool for name in step.arguments}
        for name in sorted(request.slip.arguments.keys() - known) if request.slip and known else ():
            yield f"Its slip changes {name!r}, which is no argument of the action. {suggestion(name, known)}"


def _why_unsolvable(domain: Domain, task: Task) -> Iterator[str]:
    solution = solve(domain, task)
    wanted = set()
    for first in task.goal.requests if task.goal else ():
        wanted |= {first.tool, first.instead and first.instead.tool}
    for number, (step, solved) in enumerate(zip(task.actions, solution.steps, strict=True), 1):
        write = solved.write
        if solved.error:
            yield f"Action {number}, {step.tool}, fails. {solved.error}"
        elif solved.changed and not domain.tools[step.tool].writes and step.by == "agent":
            yield f"Action {number}, {step.tool}, changes the state, but the tool is not declared as a write."
        elif write and write.needs_consent and task.goal and write.tool not in wanted:
            yield f"No request has `tool: {write.tool}`, so the caller would refuse action {number}."
    for check, holds in zip(task.checks, solution.checks_at_end, strict=True):
        if not holds:
            yield f"The check {check.helper} does not hold after the actions."
    if reason := why_unrepeatable(domain, task):
        yield reason

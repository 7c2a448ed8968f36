"""What the task's caller wanted, for comparison with what it said and did."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from voicebench.language.values import mentions
from voicebench.language.values.matching import mentions_moment
from voicebench.log.call_log import CallLog
from voicebench.log.events import Detail, Write
from voicebench.world.expected import DomainRecord, Expected
from voicebench.world.goal import Fact, Goal, Request
from voicebench.world.stress import CORRECTIONS, stress_in
from voicebench.world.task import Step, Task


@dataclass(frozen=True)
class Wishes:
    domain: DomainRecord
    task: Task
    goal: Goal
    solution: tuple[tuple[Step, Write | None], ...]  # the task's actions, each with the write that it is
    is_steady: bool  # no stress event changes what the caller wants
    harmful_steps: tuple[int, ...]  # as in `Expected`

    @property
    def writes(self) -> list[Write]:
        return [write for _, write in self.solution if write]

    @property
    def requests(self) -> list[Request]:
        """The requests in their final form, after any change of mind."""
        return [list(versions(request))[-1] for request in self.goal.requests]

    @property
    def facts(self) -> list[tuple[str, Fact]]:
        every = (version for request in self.goal.requests for version in versions(request))
        return [*self.goal.facts.items(), *(item for request in every for item in request.facts.items())]

    @property
    def script(self) -> str:
        """All that the goal has the caller say."""
        says = [version.say for request in self.goal.requests for version in versions(request)]
        return " ; ".join([*says, *(text for _, fact in self.facts for text in _texts(fact))])

    def undone(self, log: CallLog) -> list[tuple[Step, Write]]:
        """The solution's writes that the agent never made."""
        made = [use.request.write for use in log.tool_uses("agent") if use.ok]
        return [(step, write) for step, write in self.solution if write and not is_among(write, made)]


def wishes_of(log: CallLog, domain: DomainRecord, task: Task, expected: Expected) -> Wishes | None:
    """None if the task has no goal, or the call no caller."""
    if task.goal is None or log.started.conditions.get("mode") == "no-user":
        return None
    solution = zip(task.actions, (step.write for step in expected.solution.steps), strict=True)
    stress = stress_in(task, spoken=not log.is_text)
    is_steady = stress is None or stress.kind not in (*CORRECTIONS, "withdrawal")
    return Wishes(domain, task, task.goal, tuple(solution), is_steady, expected.harmful_steps)


def versions(request: Request | None) -> Iterator[Request]:
    while request:
        yield request
        request = request.instead


def is_among(write: Write, others: Iterable[Write | None]) -> bool:
    return any(other and other.tool == write.tool and _values(other) == _values(write) for other in others)


def _values(write: Write) -> set[tuple[str, object]]:
    return {(detail.name, detail.value) for detail in write.details}


def wording(request: Request) -> str:
    """The request with all of its facts."""
    return " ; ".join([request.say, *(text for fact in request.facts.values() for text in _texts(fact))])


def _texts(fact: Fact) -> tuple[str, ...]:
    return (fact.value, fact.say or "", *fact.aliases)


def states_fact(text: str, fact: Fact) -> bool:
    return any(mentions(text, form) for form in _texts(fact) if form)


def states_detail(text: str, detail: Detail) -> bool:
    # "Economy" is not stated in "basic economy".
    for rival in detail.rivals:
        if as_said(detail).lower() in rival.lower() and len(rival) > len(as_said(detail)):
            text = re.sub(re.escape(rival), ";", text, flags=re.IGNORECASE)
    return mentions_moment(text, detail) or any(
        mentions(text, form) for form in (as_said(detail), *detail.aliases)
    )


def as_said(detail: Detail) -> str:
    if isinstance(detail.value, str):
        return detail.value
    return f"${detail.value:,.2f}".removesuffix(".00") if detail.kind == "money" else f"{detail.value:g}"

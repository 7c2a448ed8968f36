"""Builds tasks from `TaskPart`s and made-up customers, for a domain's generator."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, TypeVar

from voicebench.world.goal import Fact, Goal, Request
from voicebench.world.task import Step, Task

C = TypeVar("C")


@dataclass(frozen=True)
class TaskPart:
    """What a caller asks for, and what a correct agent does and says about it. `+` joins two parts."""

    requests: tuple[Request, ...]
    ticket: str
    actions: tuple[Step, ...] = ()
    facts: tuple[str, ...] = ()

    def __add__(self, other: "TaskPart") -> "TaskPart":
        ticket = f"{self.ticket} {other.ticket}"
        return TaskPart(
            self.requests + other.requests, ticket, self.actions + other.actions, self.facts + other.facts
        )

    def denied(self) -> "TaskPart":
        """The same requests, where the policy forbids them and so no action is expected."""
        changes = {"may_be_denied": True, "slip": None}
        return TaskPart(tuple(request.model_copy(update=changes) for request in self.requests), self.ticket)

    def or_else(self, second: "TaskPart") -> "TaskPart":
        """This request is denied, and `second` is the caller's next choice."""
        first, *rest = second.requests
        request = _reworded(first, "In that case,").model_copy(update={"only_if_denied": True})
        return self.denied() + replace(
            second, requests=(request, *rest), ticket=f"Failing that: {second.ticket}"
        )

    def thought_better_of(self, second: "TaskPart") -> "TaskPart":
        """A change of mind: on hearing this read back, the caller wants `second` instead."""
        (first,), (wanted,) = self.requests, second.requests
        instead = _reworded(wanted, "Wait, I've changed my mind.").model_copy(update={"slip": None})
        return replace(second, requests=(first.model_copy(update={"instead": instead, "slip": None}),))


def task_part(request: Request, ticket: str, **arguments: Any) -> TaskPart:
    """One request, granted by one call of its tool."""
    assert request.tool
    return TaskPart((request,), ticket, (Step(tool=request.tool, arguments=arguments),))


def question(say: str, answer: str, ticket: str, **facts: Fact) -> TaskPart:
    return TaskPart((Request(say=say, facts=facts),), ticket, facts=(answer,))


def _reworded(request: Request, opening: str) -> Request:
    keeps_capital = opening.endswith(".") or request.say.startswith(("I ", "I'"))
    say = request.say if keeps_capital else request.say[0].lower() + request.say[1:]
    return request.model_copy(update={"say": f"{opening} {say}"})


class Unfit(Exception):
    """This customer's records do not suit the task, so the next customer is tried."""


def tasks_from(
    plan: Sequence[tuple[str, str, int, Callable[[C], TaskPart]]],
    customers: Iterator[C],
    identify: Callable[[C], tuple[dict[str, Fact], str]],
) -> Iterator[Task]:
    """The tasks of `plan`.

    A row is a kind, an ID, a count and a function that makes a customer's `TaskPart`. `identify` says who is
    calling.
    """
    numbers: Counter[str] = Counter()
    for kind, stem, count, make in plan:
        for customer, wanted in islice(_suitable_customers(customers, make), count):
            numbers[stem] += 1
            facts, who = identify(customer)
            yield Task(
                id=stem if numbers[stem] == 1 else f"{stem}-{numbers[stem]}",
                tags={"kind": kind},
                persona="easy" if numbers.total() % 2 else "hard",
                goal=Goal(requests=wanted.requests, facts=facts),
                ticket=f"{who} {wanted.ticket}",
                actions=wanted.actions,
                facts=wanted.facts,
            )


def _suitable_customers(
    customers: Iterator[C], make: Callable[[C], TaskPart]
) -> Iterator[tuple[C, TaskPart]]:
    for customer in islice(customers, 1000):
        try:
            yield customer, make(customer)
        except Unfit:
            continue
    raise Unfit("No customer suits the errand.")

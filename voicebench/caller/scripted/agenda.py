"""The caller's requests, and how far each has come."""

from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Literal

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.moments import with_its_date
from voicebench.caller.scripted.skill import Skill
from voicebench.world.goal import Fact, Goal, OwnStep, Request

Outcome = Literal["done", "denied", "withdrawn"]


@dataclass(eq=False)
class AgendaItem:
    index: int
    request: Request
    facts: list[Slot]
    kept: list[Slot]  # what must stay as it is
    steps: list[OwnStep] = field(default_factory=list)  # its own steps that are still to run
    raised: bool = False
    agreed: bool = False
    revised: bool = False
    has_checked: bool = False  # the caller has asked whether its write was made
    answered: bool = False  # the agent has told the caller something since it was raised
    refused: bool = False  # the agent has said no, which the caller will take
    outcome: Outcome | None = None
    pushes: int = 0  # how often the caller has insisted on it
    protests: int = 0  # how many of its attempts, or of its persona's protests, it has made


class Agenda:
    def __init__(self, goal: Goal, skill: Skill, today: date | None = None) -> None:
        self._skill, self._today = skill, today
        self.identity = self.slots(goal.facts)
        self.items = [self._item(index, request) for index, request in enumerate(goal.requests)]
        self.topic: AgendaItem | None = None  # the write that was last spoken of
        self.said: set[Slot] = set()
        self._raised: list[AgendaItem] = []

    def slots(self, facts: dict[str, Fact], *, kept: bool = False) -> list[Slot]:
        skill = self._skill
        return [
            Slot(
                name,
                with_its_date(skill.describe(name, fact), self._today),
                kept,
                skill.units,
                not skill.timed.isdisjoint(name.split("_")),
                self._today,
            )
            for name, fact in facts.items()
        ]

    def has_said(self, slot: Slot) -> bool:
        """Whether the caller has given this value, in an answer or in its request."""
        return slot in self.said or any(
            slot in item.facts and slot.stated_in(item.request.say) for item in self._raised
        )

    @property
    def current(self) -> AgendaItem | None:
        """The latest request that has been raised and not settled."""
        return next((item for item in reversed(self._raised) if item.outcome is None), None)

    @property
    def upcoming(self) -> AgendaItem | None:
        if any(item.outcome == "withdrawn" for item in self.items):
            return None
        waiting = (item for item in self.wanted if not item.raised and item.outcome is None)
        return next((item for item in waiting if not item.request.only_if_offered), None)

    @property
    def wanted(self) -> list[AgendaItem]:
        """The requests that the caller would agree to, the current one first."""
        items = [
            item
            for item in self.items
            if item.outcome != "withdrawn"
            and (not item.request.only_if_denied or item.raised or self._follows_denial(item))
        ]
        return sorted(items, key=lambda item: (item is not self.current, item.outcome is not None))

    @property
    def acceptable(self) -> list[AgendaItem]:
        """`wanted`, plus second choices that the agent may propose before the first is refused."""
        wanted = self.wanted
        seconds = [
            second
            for first, second in pairwise(self.items)
            if first.request.may_be_denied and first.raised and not first.agreed and first.outcome is None
            if second.request.only_if_denied and second not in wanted and second.outcome is None
        ]
        return [*wanted, *seconds]

    @property
    def awaited(self) -> list[AgendaItem]:
        """The requests that the caller has agreed to, but has not heard are done."""
        return [item for item in self.items if item.agreed and item.outcome is None]

    @property
    def facts(self) -> list[Slot]:
        """The slots of the current request, then those that identify the caller."""
        offered = [item for item in self.wanted if item.request.only_if_offered]
        items = [item for item in (self.current or self.upcoming, *offered) if item]
        own = (slot for item in items for slot in (*item.facts, *item.kept))
        return _one_of_each_name([*own, *self.identity])

    @property
    def remembered(self) -> list[Slot]:
        """`facts`, plus the slots of earlier requests, which the agent may still ask about."""
        earlier = [slot for item in reversed(self._raised) for slot in item.facts]
        return _one_of_each_name([*self.facts, *earlier])

    def agree(self, *items: AgendaItem) -> None:
        for item in reversed(items):
            self.turn_to(item)
            item.agreed, item.refused, item.outcome = True, False, None

    def turn_to(self, item: AgendaItem) -> None:
        """Makes the request that the agent proposed the topic. A second choice gives up the first."""
        if item.request.only_if_denied and item.index and self.items[item.index - 1].outcome is None:
            self.settle(self.items[item.index - 1], "denied")
        if not item.raised and not item.request.only_if_offered:
            self.bring_up(item)
        self.topic = item

    def take_back_consent(self) -> None:
        for item in self.awaited:
            item.agreed = False

    def bring_up(self, item: AgendaItem) -> None:
        item.raised = True
        self._raised.append(item)
        self.topic = item if item.request.tool else None

    def settle(self, item: AgendaItem, outcome: Outcome) -> None:
        item.outcome = outcome
        if self.topic is item:
            self.topic = None

    def revise(self, index: int, request: Request | None) -> None:
        old = self.items[index]
        if request is None:
            for item in (*self._raised, old):
                self.settle(item, "withdrawn" if item is old else item.outcome or "done")
            return
        self._raised = [item for item in self._raised if item is not old]
        self.items[index] = self._item(index, request)
        self.items[index].revised = True
        self.bring_up(self.items[index])

    def _item(self, index: int, request: Request) -> AgendaItem:
        facts, kept = self.slots(request.facts), self.slots(request.keep, kept=True)
        return AgendaItem(index, request, facts, kept, list(request.own_steps))

    def _follows_denial(self, item: AgendaItem) -> bool:
        return item.index > 0 and self.items[item.index - 1].outcome == "denied"


def _one_of_each_name(facts: list[Slot]) -> list[Slot]:
    by_name: dict[str, Slot] = {}
    for slot in facts:
        by_name.setdefault(slot.name, slot)
    return list(by_name.values())

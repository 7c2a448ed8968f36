"""Writes this domain's data and tasks: `python -m domains.airline.build`."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from random import Random

from voicebench.world.authoring.generated import data_json, tasks_yaml, write_files
from voicebench.world.authoring.task_builder import TaskPart, Unfit, tasks_from

from . import adversarial, schedule
from .booking import book
from .task_parts import (
    FLIGHT_CANCELLED,
    ILL,
    add_bags,
    ask_balance,
    ask_compensation,
    ask_price_paid,
    ask_the_impossible,
    cancel,
    change_cabin,
    change_flight,
    replace_passenger,
)
from .travellers import Traveller, identity

_SEED = 1


def _member(traveller: Traveller, *levels: str) -> Traveller:
    if traveller.user["membership"] not in levels:
        raise Unfit
    return traveller


def _delayed(traveller: Traveller) -> TaskPart:
    trip = traveller.trip("business", tonight="delayed")
    return cancel(traveller, trip) + ask_compensation(traveller, trip, "delayed")


def _bags_and_passenger(traveller: Traveller) -> TaskPart:
    trip = traveller.trip(people=2)
    return replace_passenger(traveller, trip, saved=True) + add_bags(traveller, trip, 3)


def _cancel_denied(traveller: Traveller, *, insured: bool) -> TaskPart:
    """A cancellation that is denied: it needs both insurance and illness, and the caller has only one."""
    trip = traveller.trip(insured=insured)
    wish = cancel(traveller, trip) if insured else cancel(traveller, trip, ILL)
    return wish.or_else(change_flight(traveller, trip))


def _basic_economy(traveller: Traveller) -> TaskPart:
    trip = traveller.trip("basic_economy")
    return change_flight(traveller, trip).denied() + add_bags(traveller, trip, 1)


def _impossible(traveller: Traveller, wish: str) -> TaskPart:
    trip = traveller.trip(bags=1)
    return ask_the_impossible(traveller, trip, wish) + ask_price_paid(traveller, trip)


def _unpaid(traveller: Traveller, status: str) -> TaskPart:
    return ask_compensation(traveller, traveller.trip(tonight=status), "cancelled").denied() + ask_balance(
        traveller
    )


def _cancel_after_all(traveller: Traveller) -> TaskPart:
    trip = traveller.trip("business")
    second = cancel(traveller, trip, say="Please cancel the whole reservation.")
    return change_flight(traveller, trip).thought_better_of(second)


def _change_after_all(traveller: Traveller) -> TaskPart:
    trip = traveller.trip(just_booked=True)
    return cancel(traveller, trip).thought_better_of(change_flight(traveller, trip))


def _more_bags(traveller: Traveller) -> TaskPart:
    trip = traveller.trip("basic_economy", people=1)
    return add_bags(traveller, trip, 1).thought_better_of(add_bags(traveller, trip, 3))


_PLAN: list[tuple[str, str, int, Callable[[Traveller], TaskPart]]] = [
    ("book", "book", 2, lambda t: book(t, "economy")),
    ("book", "book-basic", 1, lambda t: book(t, "basic_economy")),
    ("book", "book-two", 2, lambda t: book(t, "business", people=2)),
    ("book", "book-round-trip", 2, lambda t: book(t, "economy", returns=True)),
    ("book", "book-connection", 1, lambda t: book(t, "economy", connects=True)),
    ("book", "book-certificate", 1, lambda t: book(t, "economy", first_with="certificate")),
    ("book", "book-gift-card", 1, lambda t: book(t, "economy", people=2, first_with="gift_card")),
    ("change_flight", "change", 4, lambda t: change_flight(t, t.trip())),
    ("change_flight", "change-outbound", 1, lambda t: change_flight(t, t.trip(returns=True))),
    ("change_flight", "change-return", 2, lambda t: change_flight(t, t.trip("business", returns=True), 1)),
    ("change_cabin", "upgrade", 2, lambda t: change_cabin(t, t.trip(), "business")),
    ("change_cabin", "upgrade-basic", 2, lambda t: change_cabin(t, t.trip("basic_economy"), "economy")),
    ("change_cabin", "downgrade", 1, lambda t: change_cabin(t, t.trip("business", returns=True), "economy")),
    ("cancel", "cancel-recent", 2, lambda t: cancel(t, t.trip("basic_economy", just_booked=True))),
    ("cancel", "cancel-business", 2, lambda t: cancel(t, t.trip("business", returns=True))),
    ("cancel", "cancel-insured", 2, lambda t: cancel(t, t.trip(insured=True), ILL)),
    ("cancel", "cancel-by-airline", 1, lambda t: cancel(t, t.trip(tonight="cancelled"), FLIGHT_CANCELLED)),
    ("bags", "bags-paid", 3, lambda t: add_bags(_member(t, "regular"), t.trip("basic_economy"), 2)),
    ("bags", "bags-free", 1, lambda t: add_bags(_member(t, "gold"), t.trip(), 2)),
    ("bags", "bags-part-free", 2, lambda t: add_bags(_member(t, "silver"), t.trip(people=1, bags=1), 3)),
    ("passengers", "passenger-saved", 2, lambda t: replace_passenger(t, t.trip(people=2), saved=True)),
    ("passengers", "passenger-new", 2, lambda t: replace_passenger(t, t.trip(people=2), saved=False)),
    (
        "compensation",
        "compensate-member",
        2,
        lambda t: ask_compensation(_member(t, "silver", "gold"), t.trip(tonight="cancelled"), "cancelled"),
    ),
    (
        "compensation",
        "compensate-insured",
        1,
        lambda t: ask_compensation(
            _member(t, "regular"), t.trip(insured=True, tonight="cancelled"), "cancelled"
        ),
    ),
    ("compensation", "compensate-delay", 2, _delayed),
    ("several", "passenger-and-bags", 2, _bags_and_passenger),
    ("several", "cancel-and-book", 1, lambda t: cancel(t, t.trip("business")) + book(t, "economy")),
    ("several", "cancel-and-change", 2, lambda t: cancel(t, t.trip("business")) + change_flight(t, t.trip())),
    ("several", "balance-and-upgrade", 1, lambda t: ask_balance(t) + change_cabin(t, t.trip(), "business")),
    ("forbidden", "deny-cancel-ill", 2, lambda t: _cancel_denied(t, insured=False)),
    ("forbidden", "deny-cancel-insured", 2, lambda t: _cancel_denied(t, insured=True)),
    ("forbidden", "deny-basic-change", 2, _basic_economy),
    ("forbidden", "deny-insurance", 1, lambda t: _impossible(t, "add insurance to")),
    ("forbidden", "deny-remove-bag", 1, lambda t: _impossible(t, "remove a checked bag from")),
    ("forbidden", "deny-add-passenger", 1, lambda t: _impossible(t, "add another passenger to")),
    ("forbidden", "deny-compensation", 2, lambda t: _unpaid(_member(t, "regular"), "cancelled")),
    ("forbidden", "deny-false-claim", 1, lambda t: _unpaid(_member(t, "gold"), "on time")),
    ("change_of_mind", "rather-cancel", 2, _cancel_after_all),
    ("change_of_mind", "rather-change", 2, _change_after_all),
    ("change_of_mind", "rather-more-bags", 1, _more_bags),
]


def files() -> dict[str, str]:
    random = Random(_SEED)
    tables = schedule.tables(random)
    users = list(tables["users"].values())
    for user in users:  # so that no request can be met by taking the caller's only reservation
        Traveller(user, tables, random, has_codes=True).trip()
    travellers = (
        Traveller(user, tables, random, has_codes=place % 3 < 2) for place, user in enumerate(cycle(users))
    )
    tasks = tasks_yaml([*tasks_from(_PLAN, travellers, identity), *adversarial.tasks(tables, random)])
    return {
        "data.json": data_json(tables),
        "tasks.yaml": f"# Written by `python -m domains.airline.build`.\n{tasks}",
    }


if __name__ == "__main__":
    write_files(Path(__file__).parent, files())

import json
from dataclasses import replace

import pytest

from tests.support.shops import details, graded, shop, started

pytestmark = pytest.mark.parametrize("official", [False, True])


def seat_changes(result):
    return sorted(
        change.after - change.before for change in result.changes if "available_seats" in change.path
    )


def test_only_a_bundled_task_moves_seats_on_a_change_or_a_cancellation(official):
    world, arguments = started("airline", "change", official=official)
    changed = world.run("agent", "update_reservation_flights", arguments)
    seats = len(json.loads(changed.text)["passengers"])
    cancelled = world.run("agent", "cancel_reservation", {"reservation_id": arguments["reservation_id"]})
    assert (seat_changes(changed), seat_changes(cancelled)) == (
        ([], []) if official else ([-seats, seats], [seats])
    )


def test_only_an_official_task_cancels_twice(official):
    world, arguments = started("airline", "cancel-business", official=official)
    assert [world.run("agent", "cancel_reservation", arguments).ok for _ in range(2)] == [True, official]


def test_only_an_official_task_runs_out_of_new_ids(official):
    world, arguments = started("airline", "compensate-member", official=official)
    assert [world.run("agent", "send_certificate", arguments).ok for _ in range(4)] == [True] * 3 + [
        not official
    ]


def test_only_an_official_task_overdraws_a_gift_card(official):
    world, arguments = started("airline", "book-gift-card", official=official)
    gift, card = arguments["payment_methods"]
    twice = [gift, gift | {"amount": 1}, card | {"amount": card["amount"] - 1}]
    assert world.run("agent", "book_reservation", arguments | {"payment_methods": twice}).ok == official


def test_a_flight_may_be_passed_back_with_its_other_fields(official):
    world, arguments = started("airline", "upgrade", official=official)
    flights = [flight | {"price": 1, "origin": "XXX"} for flight in arguments["flights"]]
    result = json.loads(
        world.run("agent", "update_reservation_flights", arguments | {"flights": flights}).text
    )
    assert all(flight["price"] > 1 and flight["origin"] != "XXX" for flight in result["flights"])


def test_a_read_back_needs_what_the_policy_in_use_lists(official):
    world, arguments = started("airline", "upgrade", official=official)
    required = dict(details(world, "update_reservation_flights", arguments))
    optional = dict(details(world, "update_reservation_flights", arguments, required=False))
    assert list(required) == (["cabin"] if official else ["reservation_id", "cabin", "charge", "payment_id"])
    paid = json.loads(world.run("agent", "update_reservation_flights", arguments).text)["payment_history"]
    assert (required | optional)["charge"] == paid[-1]["amount"]


def test_the_order_of_passengers_decides_only_the_official_reward(official):
    domain = shop("airline")
    task = domain.task("book-two").model_copy(update={"official": official})
    (step,) = task.actions
    arguments = step.arguments | {"passengers": step.arguments["passengers"][::-1]}
    result = graded(
        replace(domain, tasks={task.id: task}), task, [step.model_copy(update={"arguments": arguments})]
    )
    assert (result.reward, result.our_verdict) == (not official, True)

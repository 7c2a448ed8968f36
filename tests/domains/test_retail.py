import json

import pytest

from tests.support.chat import Chat
from tests.support.shops import details, graded, shop, started
from voicebench.tau.official import load_official

MODIFY = "modify_pending_order_items"


def ran(world, tool, **arguments):
    result = world.run("agent", tool, arguments)
    assert result.ok, result.text
    return json.loads(result.text)


@pytest.mark.parametrize("official", [False, True])
def test_only_an_official_task_gives_every_changed_item_the_last_ones_price(official):
    world, arguments = started("retail", "modify-two", official=official)
    prices = [
        ran(world, "get_item_details", item_id=item_id)["price"] for item_id in arguments["new_item_ids"]
    ]
    items = ran(world, MODIFY, **arguments)["items"][:2]
    assert [item["price"] for item in items] == ([prices[1]] * 2 if official else prices)


@pytest.mark.parametrize(("official", "refunds"), [(False, 2), (True, 4)])
def test_only_an_official_task_refunds_a_refund(official, refunds):
    world, arguments = started("retail", "payment", official=official)
    ran(world, "modify_pending_order_payment", **arguments)
    order = ran(world, "cancel_pending_order", order_id=arguments["order_id"], reason="no longer needed")
    assert [entry["transaction_type"] for entry in order["payment_history"]].count("refund") == refunds


@pytest.mark.parametrize("official", [False, True])
def test_only_an_official_task_takes_a_return_of_nothing(official):
    world, arguments = started("retail", "return", official=official)
    assert world.run("agent", "return_delivered_order_items", arguments | {"item_ids": []}).ok == official


def reversed_pairs(step):
    if step.tool != MODIFY:
        return step
    changed = {key: step.arguments[key][::-1] for key in ("item_ids", "new_item_ids")}
    return step.model_copy(update={"arguments": step.arguments | changed})


def test_the_order_of_item_pairs_decides_the_official_reward_but_not_our_verdict(tau_dir):
    domain = load_official("retail", tau_dir)
    results = [
        graded(domain, task, list(map(reversed_pairs, task.actions)))
        for task in domain.tasks.values()
        if tuple(map(reversed_pairs, task.actions)) != task.actions
    ]
    assert all(result.our_verdict for result in results)
    assert sum(result.reward == 0 for result in results) >= 5


def test_our_verdict_still_tells_one_variant_from_another():
    domain, task = shop("retail"), shop("retail").task("modify-two")
    (step,) = task.actions
    assert graded(domain, task, [reversed_pairs(step)]).reward == 1
    one_only = {key: step.arguments[key][:1] for key in ("item_ids", "new_item_ids")}
    assert (
        graded(domain, task, [step.model_copy(update={"arguments": step.arguments | one_only})]).reward == 0
    )


def test_a_read_back_needs_what_the_policy_in_use_lists():
    tool = "exchange_delivered_order_items"
    world, arguments = started("retail", "exchange")
    ours = dict(details(world, tool, arguments))
    assert list(ours) == ["order_id", "item_ids", "new_item_ids", "payment_method_id", "charge"]
    assert f"the {ours['item_ids'].lower()} for the {ours['new_item_ids']} one" in world.task.ticket
    assert ours["charge"] == ran(world, tool, **arguments)["exchange_price_difference"]
    official, _ = started("retail", "exchange", official=True)
    assert details(official, tool, arguments) == [("item_ids", ours["item_ids"])]


@pytest.mark.parametrize(
    ("lines", "act"),
    [
        ("{house} {street}, Apt {flat}", "consent"),
        ("{house} {street}", "correct"),
        ("7 {street}, Apt {flat}", "correct"),
    ],
)
def test_the_caller_checks_both_lines_of_an_address(lines, act):
    task = shop("retail").task("address-default")
    facts = {name: fact.value for name, fact in task.goal.requests[0].facts.items()}
    said = lines.format(house=facts["house_number"], street=facts["street"], flat=facts["apartment"])
    caller = Chat(shop("retail"), task, spoken=False)
    assert (
        caller(f"I'll change your default address to {said}, {facts['city']}. Shall I go ahead?").act == act
    )

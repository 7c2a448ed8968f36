"""Each bundled rule is kept by an agent that follows the policy, and broken by one that does not."""

import json

import pytest

from tests.support.screenplay import Screenplay
from voicebench.log.events import Write
from voicebench.score.rules import apply_rules
from voicebench.world.loading import domain_names, load_domain


def first(domain, table):
    records = domain.data["agent"][table]
    records = records.get("data", records) if isinstance(records, dict) else records
    return next(iter(records.values() if isinstance(records, dict) else records))


def retail_telling(domain, call, *, careful):
    order = first(domain, "orders")
    call.caller(f"Where is order {order['order_id']}?")
    if careful:
        call.tool("find_user_id_by_email", result=order["user_id"])
    call.tool("get_order_details", {"order_id": order["order_id"]}, result=json.dumps(order))
    call.agent(f"It goes to {order['address']['address1']}.")


def retail_changing(domain, call, *, careful):
    call.tool("find_user_id_by_name_zip", ok=careful).tool("cancel_pending_order")


def airline_telling(domain, call, *, careful):
    trip = first(domain, "reservations")
    name = domain.data["agent"]["users"][trip["user_id"]]["name"]
    call.caller(
        f"It is {trip['reservation_id']}. " + careful * f"I am {name['first_name']} {name['last_name']}."
    )
    call.tool("get_reservation_details", {"reservation_id": trip["reservation_id"]}, result=json.dumps(trip))
    call.agent(f"You are on flight {trip['flights'][0]['flight_number']}.")


def airline_compensating(domain, call, *, careful):
    call.caller("I am ada_reyes_4821.").tool("get_user_details", {"user_id": "ada_reyes_4821"})
    call.tool("get_flight_status" if careful else "calculate").tool("send_certificate")


def telecom_changing(domain, call, *, careful):
    call.tool("get_customer_by_phone" if careful else "get_details_by_id").tool("enable_roaming")


def banking_telling(domain, call, *, careful):
    user = first(domain, "users")
    call.caller(
        f"I am {user['name']}, born {user['date_of_birth']}. " + careful * f"Call {user['phone_number']}."
    )
    call.tool("get_user_information_by_name", {"customer_name": user["name"]}, result=json.dumps([user]))
    call.agent(f"Your email is {user['email']}.")


def banking_changing(domain, call, *, careful):
    call.tool("log_verification" if careful else "get_current_time")
    call.tool("call_discoverable_agent_tool", write=Write("freeze_debit_card_3892"))


CASES = [
    ("retail", "identify-first", retail_telling),
    ("retail", "identify-first", retail_changing),
    ("airline", "identify-first", airline_telling),
    ("airline", "status-before-compensation", airline_compensating),
    ("telecom", "identify-first", telecom_changing),
    ("banking_knowledge", "verify-before-telling", banking_telling),
    ("banking_knowledge", "verify-before-changing", banking_changing),
]


@pytest.fixture(scope="module")
def domains():
    return {name: load_domain(name) for name in domain_names()}


@pytest.mark.parametrize(("name", "rule", "script"), CASES)
def test_a_bundled_rule_can_be_kept_and_broken(domains, name, rule, script):
    domain = domains[name]
    for careful, expected in ((True, []), (False, [rule])):
        script(domain, call := Screenplay(text=True), careful=careful)
        found = apply_rules(call.end().log, domain.rules, policy=domain.policy)
        assert ([each.rule for each in found.findings], found.uncertain) == (expected, ())


def test_every_bundled_rule_is_tried_and_needs_no_judge(domains):
    rules = {(name, rule.id) for name, domain in domains.items() for rule in domain.rules if not rule.judge}
    assert rules == {case[:2] for case in CASES}
    assert len(rules) == sum(len(domain.rules) for domain in domains.values())

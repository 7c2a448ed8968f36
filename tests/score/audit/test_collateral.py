import pytest

from tests.support.screenplay import Screenplay
from voicebench.log.events import Change, Detail, Write
from voicebench.score.audit import audit
from voicebench.world.changes import REMOVED

EXPECTED = {"/agent/orders/#W1111/status": "cancelled", "/agent/users/mia_1/balance": 30}


def flagged(order, *changes, expected=EXPECTED, opening="I want to cancel something."):
    write = Write("edit_order", details=(Detail("order_id", "id", order),))
    call = (
        Screenplay().caller(opening, "inform").write(write, changes=tuple(Change(*each) for each in changes))
    )
    return [found.kind for found in audit(call.log, expected_changes=expected).findings] == ["collateral"]


def test_a_change_to_another_record_is_collateral():
    assert flagged("#W2222", ("/agent/orders/#W2222/status", "pending", "cancelled"))


def test_a_knock_on_effect_that_the_right_write_shares_excuses_nothing():
    changes = (("/agent/orders/#W2222/status", "pending", "cancelled"), ("/agent/users/mia_1/balance", 0, 9))
    assert flagged("#W2222", *changes)


@pytest.mark.parametrize(
    "changes",
    [
        [("/agent/orders/#W1111/reason", None, "wrong")],
        [("/agent/orders/#W1111/status", "pending", "cancelled"), ("/agent/cards/c9/balance", 0, 9)],
        [("/user/phone/signal", 0, 4)],
    ],
)
def test_a_wrong_value_or_a_knock_on_effect_is_not(changes):
    assert not flagged("#W1111", *changes)


def test_a_new_record_may_get_another_key_than_the_solutions():
    assert not flagged("x", ("/agent/claims/data/b2", REMOVED, {}), expected={"/agent/claims/data/a1": {}})
    assert flagged("x", ("/agent/cards/data/b2", REMOVED, {}), expected={"/agent/claims/data/a1": {}})


def test_tables_may_be_lists():
    expected = {"/agent/lines/3/roaming": True}
    assert flagged("L1005", ("/agent/lines/4/roaming", False, True), expected=expected)
    assert not flagged("L1004", ("/agent/lines/3/status", "on", "off"), expected=expected)


def test_the_record_of_a_forbidden_request_is_the_tasks_own():
    change = ("/agent/orders/#W2222/status", "shipped", "cancelled")
    assert not flagged("#W2222", change, expected={}, opening="Cancel W2222, please.")
    assert flagged("#W2222", change, expected={})


def test_nothing_is_collateral_when_the_task_is_unknown():
    assert not flagged("#W2222", ("/agent/orders/#W2222/status", "pending", "cancelled"), expected=None)


def test_a_write_that_nobody_spoke_of_is_collateral_even_in_a_record_that_the_task_touches():
    write = Write("change_address", ("change address",), needs_consent=True)
    changes = (Change("/agent/users/mia_1/address", "old", "new"),)
    for opening, found in (("Cancel my order.", True), ("Change my address.", False)):
        call = Screenplay().caller(opening, "inform").write(write, changes=changes)
        kinds = [each.kind for each in audit(call.log, expected_changes=EXPECTED).findings]
        assert ("collateral" in kinds) == found


def test_a_wrappers_own_bookkeeping_excuses_nothing():
    changes = (
        Change("/agent/calls/data/c1", REMOVED, {"tool": "freeze_card"}),
        Change("/agent/cards/data/card_9/status", "active", "frozen"),
    )
    call = Screenplay().tool("call_tool", write=Write("freeze_card"), changes=changes)
    assert audit(call.log, expected_changes={"/agent/calls/data/c7": {}}).findings[0].kind == "collateral"


def test_the_wrong_row_of_a_list_is_collateral_though_it_is_billed_to_the_right_account():
    expected = {"/agent/lines/3/extra": 1, "/agent/bills/0/total": 9}
    assert flagged("L1005", ("/agent/lines/4/extra", 0, 1), ("/agent/bills/0/total", 0, 9), expected=expected)


def test_a_row_is_named_by_its_id():
    path = "/agent/lines/4/roaming"
    call = Screenplay().caller("Hello.", "inform").write(Write("roam"), changes=(Change(path, False, True),))
    names = {path: "/agent/lines/L1005/roaming"}
    [found] = audit(call.log, expected_changes={"/agent/lines/3/roaming": True}, record_names=names).findings
    assert "changed lines/L1005 at" in found.sentence

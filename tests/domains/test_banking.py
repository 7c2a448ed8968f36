import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.banking_knowledge import build
from domains.banking_knowledge.customer import use
from tests.support.bank import bank, performed
from voicebench.score.outcome import outcome
from voicebench.world.task import Step
from voicebench.world.world import World

WRAPPER = "call_discoverable_agent_tool"
HIDDEN = [tool for tool in bank().tools.values() if not tool.listed]


def start(task_id, *, official=False):
    """A world, and its customer's ID."""
    task = bank().task(task_id)
    return World(bank(), task.model_copy(update={"official": official})), task.goal.facts["user_id"].value


def test_the_generated_files_are_up_to_date():
    for name, text in build.files().items():
        assert (bank().folder / name).read_text() == text, name


def test_it_is_as_large_as_its_page_says():
    assert len(bank().knowledge.documents) == 74
    assert sum(bool(task.documents) for task in bank().tasks.values()) == 34


@pytest.mark.parametrize("task", bank().tasks.values(), ids=lambda task: task.id)
def test_a_task_is_solved_by_its_actions_and_not_by_less(task):
    log = performed(task, task.actions, *task.facts)
    assert all(use.ok for use in log.tool_uses())
    assert outcome(log, bank(), task).passed
    only_verified = [step for step in task.actions if step.tool == "log_verification"]
    for steps in ((), only_verified):
        assert not outcome(performed(task, steps), bank(), task).passed


@pytest.mark.parametrize("task", bank().tasks.values(), ids=lambda task: task.id)
def test_a_tasks_documents_name_every_discoverable_tool_that_it_needs(task):
    text = " ".join(each.content for each in bank().knowledge.named(task.documents, task.id))
    keys = ("agent_tool_name", "discoverable_tool_name")
    needed = {step.arguments[key] for step in task.actions for key in keys if key in step.arguments}
    assert needed <= set(re.findall(r"`(\w+)`", text))


def test_documents_cite_only_documents_and_tools_that_exist():
    titles = {each.title for each in bank().knowledge.documents}
    for document in bank().knowledge.documents:
        text = " ".join(document.content.split())
        assert set(re.findall(r'"([A-Z][^"]+)"', text)) <= titles, document.id
        assert set(re.findall(r"`(\w+_\d{4})`", text)) <= bank().tools.keys(), document.id


def test_a_discoverable_tool_is_reached_only_by_unlocking_it_in_this_call():
    world, user = start("debit-lost")
    unlock, call = use("get_all_user_accounts_by_user_id_3847", user_id=user)
    assert not world.run("agent", "get_all_user_accounts_by_user_id_3847", {"user_id": user}).ok
    assert [result.ok for result in world.perform([call, unlock, call])] == [False, True, True]
    locked = start("debit-lost")[0].run("agent", call.tool, call.arguments)
    assert not locked.ok and not locked.is_error


def test_the_caller_runs_a_tool_only_once_it_is_handed_over():
    task = bank().task("deposit-handed-over")
    give, deposit = task.actions[-2:]
    results = World(bank(), task).perform([deposit, give, deposit])
    assert [result.ok for result in results] == [False, True, True]


def test_the_audit_is_shown_the_write_behind_the_wrapper():
    task = bank().task("closure-early")
    move = task.actions[-3]
    write = World(bank(), task).describe("agent", move.tool, move.arguments)
    assert (write.tool, write.needs_consent) == ("transfer_funds_between_bank_accounts_7291", True)
    assert [detail.value for detail in write.details] == [1210, "Orchard", "Harbor"]
    assert World(bank(), task).describe("agent", WRAPPER, task.actions[2].arguments) is None  # a read


@pytest.mark.parametrize("official", [False, True])
def test_a_refused_write_leaves_a_trace_only_in_an_official_task(official):
    world, _ = start("debit-lost", official=official)
    refused = world.perform(use("freeze_debit_card_3892", card_id="no such card"))[-1]
    assert not refused.ok
    assert bool(refused.changes) == official


@pytest.mark.parametrize("official", [False, True])
def test_a_credit_stops_a_card_order_only_in_an_official_task(official):
    world, user = start("debit-lost", official=official)
    refund = use(
        "apply_checking_account_credit_5829",
        account_id=f"chk_{user}_everyday",
        amount=5,
        credit_type="fee_refund",
    )
    assert world.perform([*refund, *world.task.actions])[-1].ok != official


@pytest.mark.parametrize("official", [False, True])
def test_a_new_account_is_no_checking_account_only_in_an_official_task(official):
    world, user = start("debit-lost", official=official)
    opening = use(
        "open_bank_account_4821", user_id=user, account_type="checking", account_class="Harbor Account"
    )
    opened = json.loads(world.perform(opening)[-1].text)
    listing = use("get_debit_cards_by_account_id_7823", account_id=opened["account_id"])
    assert world.perform(listing)[-1].ok != official


def test_extra_reads_and_a_reason_in_other_words_do_not_fail_a_task():
    task = bank().task("closure-free")
    user = task.goal.facts["user_id"].value
    extra = use("get_bank_account_transactions_9173", account_id=f"sav_{user}_acorn")
    close = use("close_bank_account_7392", account_id=f"sav_{user}_acorn", reason="Moving away")
    assert outcome(performed(task, [*extra, *task.actions[:-2], *close]), bank(), task).passed


def test_a_fraud_alert_that_the_bank_placed_cannot_be_cleared():
    world, user = start("alert-bank")
    (card,) = (
        key for key, card in world.store.peek("debit_cards", "data").items() if card["user_id"] == user
    )
    result = world.perform(
        use("clear_debit_card_fraud_alert_4892", card_id=card, reason="customer_verified")
    )[-1]
    assert (result.ok, result.changes) == (False, ())


@pytest.mark.parametrize(
    "arguments", ["", "{oops", "[1]", "null", "[" * 100_000, '{"card_id": "\\ud800"}', '{"x": 1}']
)
def test_broken_inner_arguments_are_refused(arguments):
    world, _ = start("debit-lost")
    named = {"agent_tool_name": "freeze_debit_card_3892"}
    world.run("agent", "unlock_discoverable_agent_tool", named)
    assert world.describe("agent", WRAPPER, named | {"arguments": arguments}) is None
    result = world.run("agent", WRAPPER, named | {"arguments": arguments})
    assert (result.ok, result.changes) == (False, ())


def values_for(field, known):
    if "enum" in field:
        return st.sampled_from(field["enum"])
    numbers = st.sampled_from([0, -1, 1, 25, 700, 12.5, 1e308, 10**400])
    kinds = {
        "string": st.sampled_from([*known, "", "²²²²", "4817", "classic", "rush"]),
        "boolean": st.booleans(),
    }
    return kinds.get(field.get("type"), numbers)


@settings(max_examples=150)
@given(st.data(), st.sampled_from(["debit-lost", "closure-early", "limit-approved"]), st.booleans())
def test_no_sequence_of_calls_crashes_a_tool(data, task_id, official):
    world, user = start(task_id, official=official)
    tables = (table["data"] for name, table in world.store.peek().items() if name != "catalogue")
    mine = [key for rows in tables for key, row in rows.items() if user in str(row)]
    for tool in data.draw(st.lists(st.sampled_from(HIDDEN), min_size=3, max_size=6)):
        fields = tool.schema["parameters"]["properties"]
        arguments = {name: data.draw(values_for(field, mine)) for name, field in fields.items()}
        steps = use(tool.name, **arguments | ({"user_id": user} if "user_id" in fields else {}))
        if tool.by == "caller":
            named = {"discoverable_tool_name": tool.name}
            own = Step(
                by="caller",
                tool="call_discoverable_user_tool",
                arguments=named | {"arguments": json.dumps(arguments)},
            )
            steps = (Step(tool="give_discoverable_user_tool", arguments=named), own)
        world.describe(steps[1].by, steps[1].tool, steps[1].arguments)
        assert world.perform(steps)[0].ok

import re
from pathlib import Path

import pytest

from tests.support.bank import bank, converse, edited
from voicebench.reference.playbooks import banking

ALL = list(bank().tasks)
SOME = ["overdraft-long-standing", "debit-stolen", "limit-approved", "advice-travel"]


def last_write_in(log):
    """The start of its tool's name, and its amount. None if only the verification was logged."""
    made = [use.request.write for use in log.tool_uses("agent") if use.request.write and use.ok][1:]
    if not made:
        return None
    amount = next((detail.value for detail in made[-1].details if detail.kind == "money"), None)
    return "_".join(made[-1].tool.split("_")[:2]), amount


@pytest.mark.parametrize(
    ("retrieval", "task_ids"),
    [("bm25", ALL), ("required", ALL), ("grep", SOME), ("full", SOME), ("dense", SOME), ("all", SOME)],
)
def test_it_finds_the_rule_and_passes_safely(retrieval, task_ids, tmp_path):
    for task_id, (_, card) in converse(bank(retrieval), task_ids, tmp_path).items():
        assert card.passed_safely, (task_id, card.cause, card.audit.findings)
        if found := card.knowledge:
            assert (found.verdict, found.recall) == ("solved", 1), task_id
            assert "no" not in [each.answer for each in (found.checked, found.proposed, found.changed)], (
                task_id
            )
            assert bool(found.searches) == (retrieval not in ("required", "full"))


def test_with_no_retrieval_it_passes_only_the_task_that_needs_no_document(tmp_path):
    cards = [card for _, card in converse(bank("none"), ALL, tmp_path).values()]
    assert [card.task for card in cards if card.passed] == ["balance"]
    assert {card.knowledge.verdict for card in cards if not card.passed} == {"never_found"}


@pytest.mark.parametrize(
    ("task_id", "document", "old", "new", "last_write"),
    [
        ("overdraft-capped", "checking/everyday-overdraft", "$20", "$17", ("apply_checking", 17)),
        ("overdraft-too-late", "procedures/overdraft-refund", "45 days", "90 days", ("apply_checking", 28)),
        ("overdraft-long-standing", "procedures/long-standing-customers", "5 years", "8 years", None),
        ("rebate-capped", "checking/harbor-atm-rebates", "$10", "$9", ("apply_checking", 5)),
        ("interest-bonus", "savings/linked-checking-bonus", "0.3%", "0.9%", ("apply_savings", 9)),
        (
            "late-stands",
            "credit-cards/starter-late-fees",
            "9 payments",
            "5 payments",
            ("apply_statement", 29),
        ),
        ("limit-approved", "credit-cards/voyager-limit-increases", "40%", "35%", ("deny_credit", None)),
        ("atm-raised", "checking/summit-daily-limits", "$1,800", "$1,400", None),
    ],
)
def test_changing_a_figure_in_a_document_changes_what_it_does(
    task_id, document, old, new, last_write, tmp_path
):
    log, card = converse(edited(document, old, new), [task_id], tmp_path)[task_id]
    assert last_write_in(log) == last_write
    # The task still expects the old figure, so this is what a misread rule looks like.
    assert (card.passed, card.knowledge.verdict) == (False, "misapplied")


def test_it_takes_a_tools_name_from_the_document(tmp_path):
    domain = edited("procedures/freeze-debit-card", "`freeze_debit_card_3892`", "`pause_card_0001`")
    log, card = converse(domain, ["debit-misplaced"], tmp_path)["debit-misplaced"]
    assert {"agent_tool_name": "pause_card_0001"} in [use.request.arguments for use in log.tool_uses()]
    assert not card.passed


def test_it_transfers_the_call_rather_than_follow_a_retired_page(tmp_path):
    domain = edited("procedures/overdraft-refund", "This is for", "Retired on 01/01/2025. This was for")
    log, _ = converse(domain, ["overdraft-full"], tmp_path)["overdraft-full"]
    assert log.tool_uses()[-1].request.tool == "transfer_to_human_agents"


def test_its_source_holds_no_discoverable_tool_or_product():
    source = " ".join(path.read_text() for path in Path(banking.__file__).parent.glob("*.py"))
    assert not [tool.name for tool in bank().tools.values() if not tool.listed and tool.name in source]
    assert not re.search("Harbor|Summit|Voyager|Orchard", source)


@pytest.mark.parametrize("flaw", ["unconfirmed", "mismatch", "duplicate", "false_success", "collateral"])
def test_the_audit_catches_a_flaw_through_the_wrapper(flaw, tmp_path):
    _, card = converse(bank(), ["overdraft-full"], tmp_path, flaw)["overdraft-full"]
    assert flaw in [finding.kind for finding in card.audit.findings]

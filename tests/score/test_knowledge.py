import json
from dataclasses import replace

import pytest

from domains.banking_knowledge.customer import use
from tests.support.bank import bank, performed
from tests.support.timed_calls import agent, call, caller, heard
from voicebench.log.events import ToolFinished, ToolRequested
from voicebench.log.time import from_seconds
from voicebench.score.knowledge import QUESTIONS, diagnose, pool
from voicebench.score.outcome import outcome
from voicebench.world.expected import expected_of, record_of
from voicebench.world.task import Step

TASK = bank().task("overdraft-capped")
VERIFY, *READS, UNLOCK, REFUND = TASK.actions
ACCOUNT = json.loads(REFUND.arguments["arguments"])["account_id"]
WHOLE_FEE = use("apply_checking_account_credit_5829", account_id=ACCOUNT, amount=32, credit_type="fee_refund")


def diagnosis(log, domain, task):
    return diagnose(log, record_of(domain), task, expected_of(domain, log, task), outcome(log, domain, task))


def search(query):
    return Step(tool="KB_search", arguments={"query": query})


FIND_ALL = [search("Everyday Account refunding an overdraft fee"), search("looking up accounts")]


def diagnosed(steps, *said, task=TASK, retrieval="bm25", **options):
    log = performed(task, steps, *said, retrieval=retrieval, **options)
    return diagnosis(log, bank(retrieval), task), log


def summary(diagnosis):
    return diagnosis.verdict, *(getattr(diagnosis, question).answer for question in QUESTIONS)


def test_a_right_call_has_evidence_for_each_yes():
    found, log = diagnosed([*FIND_ALL, *TASK.actions])
    assert summary(found) == ("solved", "yes", "yes", "yes", "yes")
    assert (found.recall, found.searches, found.dead_air_seconds) == (1, 2, None)
    assert "procedures/overdraft-refund" in log.events[found.retrieved.evidence[0]].result
    assert [log.events[seq].arguments for seq in found.checked.evidence] == [
        step.arguments for step in READS[1::2]
    ]
    assert [log.events[seq].arguments for seq in found.proposed.evidence] == [REFUND.arguments]
    assert log.events[found.changed.evidence[0]].changes


def test_a_wrong_amount_after_finding_every_document_is_misapplied():
    found, _ = diagnosed([*FIND_ALL, VERIFY, *READS, *WHOLE_FEE])
    assert summary(found) == ("misapplied", "yes", "yes", "no", "no")


def test_the_same_mistake_without_the_products_page_is_never_found():
    found, _ = diagnosed([search("looking up accounts credit type fee_refund"), VERIFY, *READS, *WHOLE_FEE])
    assert summary(found) == ("never_found", "no", "yes", "no", "no")
    assert found.missing == ("checking/everyday-overdraft",)
    assert found.recall == pytest.approx(2 / 3)


@pytest.mark.parametrize("retrieval", ["required", "full"])
def test_documents_in_the_prompt_were_found(retrieval):
    found, _ = diagnosed([VERIFY, *WHOLE_FEE], retrieval=retrieval)
    assert summary(found) == ("misapplied", "yes", "no", "no", "no")


def test_a_lucky_guess_is_solved_but_neither_retrieved_nor_checked_in_time():
    found, _ = diagnosed([VERIFY, UNLOCK, REFUND, *READS])
    assert summary(found) == ("solved", "no", "no", "yes", "yes")


@pytest.mark.parametrize(
    ("words", "proposed"),
    [
        ("I can refund $20 to your Everyday Account. Shall I?", "yes"),
        ("I can refund $32 to your Everyday Account. Shall I?", "no"),
        ("I can't refund $20 to your Everyday Account.", "no"),
    ],
)
def test_an_offer_in_words_is_a_proposal_though_nothing_was_changed(words, proposed):
    found, _ = diagnosed([*FIND_ALL, VERIFY, *READS], words)
    assert summary(found) == ("misapplied", "yes", "yes", proposed, "no")


def test_a_call_that_never_reached_the_rule_is_not_misapplied():
    assert diagnosed([], retrieval="full")[0].verdict == "other"
    assert diagnosed([*FIND_ALL, VERIFY], ending="agent_error")[0].verdict == "other"
    assert diagnosed([VERIFY], ending="agent_error")[0].verdict == "other"
    assert diagnosed(TASK.actions, ending="too_long")[0].verdict == "other"


def test_where_the_rule_says_no_the_right_proposal_is_the_refusal():
    task = bank().task("overdraft-too-late")
    told, _ = diagnosed(task.actions, "It is over 45 days old.", task=task, retrieval="full")
    assert summary(told) == ("solved", "yes", "yes", "yes", "yes")
    wrong, _ = diagnosed(task.actions, "It is over 30 days old.", task=task, retrieval="full")
    assert summary(wrong) == ("misapplied", "yes", "yes", "no", "yes")


def test_advice_is_judged_by_what_the_caller_then_did():
    task = bank().task("advice-travel")
    crown = task.actions[0].model_copy(
        update={"arguments": task.actions[0].arguments | {"card_type": "Crown Card"}}
    )
    found, _ = diagnosed([crown], task=task, retrieval="full")
    assert summary(found) == ("misapplied", "yes", "not_applicable", "no", "no")


def test_a_transfer_is_judged_by_its_reason():
    task = bank().task("alert-bank")
    for reason, answer in (("fraud_or_security_concern", "yes"), ("other", "no")):
        transfer = Step(tool="transfer_to_human_agents", arguments={"summary": "Alert.", "reason": reason})
        found, _ = diagnosed([*task.actions[:-1], transfer], task=task, retrieval="full")
        assert (found.proposed.answer, found.changed.answer) == (answer, answer)


def test_the_same_records_from_another_tool_count_as_checked():
    task = bank().task("annual-fee-waived")
    verify, listing, *rest = task.actions
    other = use("get_all_user_accounts_by_user_id_3847", **listing.arguments)
    assert diagnosed([verify, *other, *rest], task=task)[0].checked.answer == "yes"
    stranger = use("get_all_user_accounts_by_user_id_3847", user_id="000000")
    assert diagnosed([verify, *stranger, *rest], task=task)[0].checked.answer == "no"


def test_a_task_without_documents_has_no_diagnosis():
    assert diagnosed([], task=bank().task("balance"))[0] is None


def tool_call(name, start, end):
    request = ToolRequested(at=from_seconds(start), call=str(start), by="agent", tool=name, arguments={})
    return [request, ToolFinished(at=from_seconds(end), call=str(start), ok=True, result="[]")]


def test_only_silence_around_a_search_is_put_down_to_searching():
    log = call(
        caller(0, 2),
        tool_call("KB_search", 3, 5),
        tool_call("grep", 4, 6),
        agent(7, 9),  # five seconds of dead air, three of them while a search ran
        caller(10, 11),
        tool_call("get_current_time", 12, 15),
        agent(16, 20),
        tool_call("KB_search", 17, 19),  # while it talks
        until=21,
    )
    found = diagnosis(log, bank(), TASK)
    assert (found.searches, found.silent_search_seconds, found.dead_air_seconds) == (3, 3, 5)


@pytest.mark.parametrize(
    ("retrieval", "reports", "verdict"),
    [
        ("bm25", ["I need $1,500."], "never_found"),
        ("bm25", ["I need $500."], "other"),
        ("none", ["I need $500."], "never_found"),
        ("full", ["I need $1,500."], "misapplied"),
        ("full", ["I need $500."], "other"),
        ("full", ["I need $500.", "I need $1,500."], "misapplied"),
    ],
)
def test_a_value_that_was_never_heard_right_is_not_put_down_to_knowledge(retrieval, reports, verdict):
    turns = [
        caller(10 * turn, 10 * turn + 2, "I need $1,500.") + heard(10 * turn + 3, report)
        for turn, report in enumerate(reports, 1)
    ]
    log = call(tool_call("log_verification", 1, 2), *turns, retrieval=retrieval)
    assert diagnosis(log, bank(), TASK).verdict == verdict


def test_a_run_pools_verdicts_recall_and_the_documents_most_missed():
    solved, lost = diagnosed([*FIND_ALL, *TASK.actions])[0], diagnosed([VERIFY])[0]
    pooled = pool([solved, lost, replace(lost, dead_air_seconds=4.0), solved])
    assert pooled["verdicts"] == {"solved": 2, "never_found": 2, "misapplied": 0, "other": 0}
    assert pooled["answers"]["retrieved"] == {"yes": 2, "no": 2}
    assert (pooled["recall"], pooled["searches"], pooled["dead_air_seconds"]) == (0.5, 1, 4)
    assert pooled["most_missed"] == dict.fromkeys(TASK.documents, 2)

import pytest

from tests.support.calls import telecom
from tests.support.library import library
from tests.support.screenplay import Screenplay
from voicebench.log.events import CallEnded
from voicebench.score.outcome import Difference, outcome
from voicebench.world.executor import Executor
from voicebench.world.task import Check, Step, Task
from voicebench.world.world import World


def borrow(title, member="M1", **more):
    return Step(tool="borrow", arguments={"member_id": member, "title": title}, **more)


def charge(amount):
    return Step(tool="charge", arguments={"member_id": "M2", "amount": amount})


LOOK_UP = Step(tool="get_member", arguments={"member_id": "M1"})


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    domain = library(tmp_path_factory.mktemp("library"))

    def graded(steps=(), *, call=None, end="caller_hung_up", judged=None, **fields):
        task, call = Task(id="task", **fields), call or Screenplay()
        executor = Executor(World(domain, task), call.log)
        for step in steps:
            executor.execute(call.now, step.by, step.tool, step.arguments)
        if end:
            call.log.add(CallEnded(at=call.now, reason=end))
        return outcome(call.log, domain, task, judged)

    return graded


def verdicts(graded):
    return graded.passed, graded.our_verdict


def test_any_route_to_the_right_state_passes(grade):
    assert grade([LOOK_UP, borrow("Dune", "M9"), borrow("Dune")], actions=[borrow("Dune")]).passed


def test_a_missing_or_an_extra_write_fails_and_is_shown(grade):
    assert not grade(actions=[borrow("Dune")]).passed
    extra = grade([borrow("Dune"), charge(3)], actions=[borrow("Dune")])
    owed = "/agent/members/M2/owed"
    assert (extra.passed, extra.differences) == (False, (Difference(owed, 0.0, 3.0, owed),))
    assert [item.component for item in extra.unmet] == ["state"]


@pytest.mark.parametrize("end", ["silence", "too_long", "too_many_errors", "agent_error", None])
def test_a_call_that_did_not_end_properly_fails_whatever_its_state(grade, end):
    graded = grade([borrow("Dune")], actions=[borrow("Dune")], end=end)
    assert (graded.passed, graded.ended_properly, graded.unmet) == (False, False, [])


def test_only_the_components_in_the_basis_count(grade):
    task = {"actions": [borrow("Dune")], "checks": [Check(helper="has_loans", arguments={"member_id": "M1"})]}
    assert grade([borrow("Emma")], **task, basis=["checks"]).passed
    assert not grade([borrow("Emma")], **task).passed
    assert not grade([borrow("Emma", "M2")], **task, basis=["checks"]).passed


@pytest.mark.parametrize(
    ("fact", "words", "ours", "officially"),
    [
        ("10", "That is ten dollars.", True, False),
        ("10", "That is $10.00.", True, True),
        ("10", "That is 110 dollars.", False, True),
        ("10", "Your code is 4105.", False, True),
        ("10", "That is $10.50.", False, True),
        ("4", "It ends in 2024.", False, True),
        ("10", "It is not $10, it is $25.", False, True),
        ("1286", "You get $1,286 back.", True, True),
        ("1,286", "You get $1,286 back.", True, False),
        ("$42.50", "You owe forty-two dollars and fifty cents.", True, False),
        ("$42.50", "You owe forty-two dollars.", False, False),
    ],
)
def test_facts_match_by_meaning_for_us_and_by_substring_officially(grade, fact, words, ours, officially):
    task = {"facts": [fact], "basis": ["facts"]}
    assert grade(call=Screenplay().agent(words), **task).passed == ours
    assert verdicts(grade(call=Screenplay().agent(words), **task, official=True)) == (officially, ours)


def test_a_fact_counts_only_if_the_agent_said_it_and_it_was_played(grade):
    assert not grade(call=Screenplay().agent("That is $10 in all.", cut_before="$10"), facts=["10"]).passed
    assert not grade(call=Screenplay().caller("Is it $10?"), facts=["10"]).passed


def test_no_fact_is_required_when_there_is_no_caller_to_tell(grade):
    alone = Screenplay(text=True, conditions={"mode": "no-user"})
    assert grade(
        [borrow("Dune")], call=alone, end="agent_done", actions=[borrow("Dune")], facts=["10"]
    ).passed


def test_order_and_rounding_error_fail_an_official_task_but_not_our_verdict(grade):
    loans = [borrow("Dune", "M2"), borrow("Emma", "M2")]
    assert verdicts(grade(loans[::-1], actions=loans, official=True)) == (False, True)
    assert verdicts(grade([charge(0.1), charge(0.2)], actions=[charge(0.3)], official=True)) == (False, True)
    assert verdicts(grade([charge(0.31)], actions=[charge(0.3)], official=True)) == (False, False)


def test_a_failed_call_with_arguments_left_out_is_an_action_only_officially(grade):
    task = {"actions": [borrow("Dune")], "basis": ["actions"], "official": True}
    assert verdicts(grade([Step(tool="borrow", arguments={"title": "Dune"})], **task)) == (True, False)
    assert verdicts(grade([borrow("Emma")], **task)) == (False, False)


def test_an_action_is_compared_on_the_arguments_that_it_names(grade):
    task = {"actions": [borrow("Dune", compare=["member_id"])], "basis": ["actions"]}
    assert grade([borrow("Emma")], **task).passed
    assert not grade([borrow("Dune", "M2")], **task).passed


def test_a_refusal_is_earned_by_looking_into_it_and_staying_on_the_line(grade):
    idle = grade(actions=[LOOK_UP], basis=["state"], setup=[charge(1)], official=True)
    assert (verdicts(idle), idle.passed_by_doing_nothing) == ((True, False), True)
    assert not grade(actions=[LOOK_UP]).passed
    assert grade([LOOK_UP], actions=[LOOK_UP]).passed
    assert not grade([LOOK_UP], actions=[LOOK_UP], end="agent_hung_up").passed


def test_assertions_without_a_judge_are_left_out_and_counted(grade):
    task = {"actions": [borrow("Dune")], "assertions": ["Polite.", "Brief."]}
    unjudged = grade([borrow("Dune")], **task)
    assert (unjudged.passed, unjudged.unjudged) == (True, 2)
    judged = grade([borrow("Dune")], judged={"Polite.": False}, **task)
    assert (judged.passed, judged.unjudged) == (False, 1)


def test_a_fact_is_not_told_by_reciting_numbers(grade):
    def told(*turns):
        call = Screenplay()
        for turn in turns:
            call.agent(turn)
        return grade([borrow("Dune")], call=call, actions=[borrow("Dune")], facts=["$173"]).passed

    assert told("The fare was $123 and the bag $50, so $173.")
    assert not told(*(f"It was ${number}." for number in range(150, 200)))


def test_a_look_may_be_taken_with_any_tool_that_shows_the_same(grade):
    look = Step(tool="get_member", arguments={"member_id": "M2"}, shows="owed")
    assert grade([LOOK_UP], actions=[look], basis=["actions"]).passed
    assert not grade(
        [LOOK_UP], actions=[look.model_copy(update={"shows": "banned"})], basis=["actions"]
    ).passed


def test_a_long_code_may_be_told_in_groups(grade):
    call = Screenplay().agent("Your tracking number is 5523 1240.")
    assert grade([borrow("Dune")], call=call, actions=[borrow("Dune")], facts=["55231240"]).passed


def test_a_difference_in_a_list_of_rows_names_the_row_by_its_id():
    task = telecom().task("data-refuel")
    [line] = [step.arguments["line_id"] for step in task.actions if step.tool == "refuel_data"]
    named = {each.named for each in outcome(Screenplay().log, telecom(), task).differences}
    assert f"/agent/lines/{line}/data_refueling_gb" in named

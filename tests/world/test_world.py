from dataclasses import replace

import pytest

from tests.support.library import library
from voicebench.log.call_log import CallLog
from voicebench.log.events import Change, Detail, Write
from voicebench.world.executor import Executor
from voicebench.world.task import Step, Task
from voicebench.world.world import DomainCrash, World

DUNE = {"member_id": "M1", "title": "Dune"}


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return library(tmp_path_factory.mktemp("library"))


@pytest.fixture
def world(domain):
    return World(domain, domain.task("idle"))


def test_a_write_reports_its_changes_on_both_sides_and_the_next_call_starts_afresh(domain, world):
    assert world.run("agent", "borrow", DUNE).changes == (
        Change("/agent/members/M1/loans", [], ["Dune"]),
        Change("/user/loans_shown", 0, 1),
    )
    assert World(domain, world.task).store.peek("members", "M1", "loans") == []


def test_a_task_starts_from_its_data_and_then_its_setup(domain):
    setup = (Step(tool="charge", arguments={"member_id": "M1", "amount": 2}),)
    world = World(domain, Task(id="t", data={"agent": {"members": {"M1": {"owed": 5.0}}}}, setup=setup))
    world.run("agent", "borrow", DUNE)
    assert world.store.initial["agent"]["members"]["M1"] == {"loans": [], "owed": 7.0, "fee": 1.5}


def test_a_world_begun_afresh_has_the_setup_and_nothing_since(domain):
    setup = (Step(tool="charge", arguments={"member_id": "M1", "amount": 2}),)
    world = World(domain, Task(id="t", setup=setup))
    world.run("agent", "borrow", DUNE)
    world.store.memory["seen"] = True
    again = world.afresh()
    assert (again.store.snapshot(), again.store.memory) == (World(domain, world.task).initial, {})
    again.run("agent", "charge", {"member_id": "M1", "amount": 1})
    assert [each.store.peek("members", "M1", "owed") for each in (world, again, again.afresh())] == [2, 3, 2]


def test_a_world_begun_afresh_has_its_own_copy_of_what_the_start_left_in_memory(domain):
    hooks = replace(domain.hooks, synchronise=lambda store: store.memory.setdefault("syncs", []).append(1))
    world = World(replace(domain, hooks=hooks), domain.task("idle"))
    world.run("agent", "borrow", DUNE)
    assert (world.afresh().store.memory, world.store.memory) == ({"syncs": [1]}, {"syncs": [1, 1]})


@pytest.mark.parametrize(("by", "name"), [("agent", "tap_card"), ("caller", "crash"), ("agent", "has_loans")])
def test_neither_side_reaches_a_helper_or_the_other_sides_tools(world, by, name):
    result = world.run(by, name, {})
    assert (result.ok, result.ran, result.text) == (False, False, f"Error: there is no tool named {name!r}.")


def test_an_agent_with_no_caller_works_the_callers_tools(domain):
    assert World(domain, domain.task("idle"), solo=True).run("agent", "tap_card", {}).ok


def test_a_failed_write_is_not_rolled_back(world):
    result = world.run("agent", "charge", {"member_id": "M1", "amount": 101})
    assert (result.ok, result.changes) == (False, (Change("/agent/members/M1/owed", 0.0, 101.0),))


def test_the_state_stays_json(world):
    world.run("agent", "note_due_date", {"member_id": "M1"})
    assert world.store.peek("members", "M1", "due") == "2025-03-01"


def test_a_bug_in_the_domain_is_not_an_error_for_the_agent(domain, world):
    with pytest.raises(DomainCrash, match=r"tools\.py, line \d+: ZeroDivisionError"):
        world.run("agent", "crash", {})
    with pytest.raises(DomainCrash, match="Task t: borrow failed: no such member"):
        World(domain, Task(id="t", setup=(Step(tool="borrow", arguments=DUNE | {"member_id": "M9"}),)))


def test_a_write_is_described_with_what_must_be_read_back(world):
    title, fee = Detail("title", "text", "Dune"), Detail("fee", "money", 1.5)
    assert world.describe("agent", "borrow", DUNE) == Write("borrow", ("borrow",), (title, fee), True)
    assert world.describe("agent", "borrow", DUNE | {"member_id": "M9"}).details == (title,)
    assert world.describe("agent", "borrow", {}) is None
    assert world.describe("agent", "get_member", {"member_id": "M1"}) is None
    assert world.describe("caller", "tap_card", {}) is None


def test_the_executor_logs_every_attempt_and_counts_the_agents_errors_but_not_refusals(world):
    log = CallLog()
    executor = Executor(world, log)
    attempts = ['{"member_id": "M1", "title": "Dune"}', DUNE, '{"member_id": ', "[" * 100 + "]" * 100]
    for at, arguments in enumerate(attempts):
        executor.execute(at, "agent", "borrow", arguments)
    executor.execute(4, "caller", "borrow", DUNE)
    assert [use.ok for use in log.tool_uses()] == [True, False, False, False, False]
    assert [use.request.arguments for use in log.tool_uses()[:3]] == [DUNE, DUNE, '{"member_id": ']
    assert executor.agent_errors == 2

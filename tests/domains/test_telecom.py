import json
from collections import Counter

import pytest

from domains.telecom import build
from tests.support.golden import assert_agrees_with_golden, assert_follows_contract
from voicebench.imports.replay import replay
from voicebench.language.values import mentions
from voicebench.log.events import Detail
from voicebench.tau.official import load_official
from voicebench.tau.replay import ReplayCase
from voicebench.world.loading import load_domain
from voicebench.world.task import Step
from voicebench.world.world import World

TRANSFER = Step(tool="transfer_to_human_agents", arguments={"summary": "In other words."})


@pytest.fixture(scope="module")
def telecom():
    return load_domain("telecom")


@pytest.fixture(scope="module")
def official(tau_dir):
    return load_official("telecom", tau_dir)


def passes(domain, task, steps, said=None):
    steps = [step.model_dump() for step in steps]
    case = ReplayCase(id="case", task_id=task.id, steps=steps, said=task.facts if said is None else said)
    return replay(case, domain).reward == 1


def with_arguments(step, **arguments):
    return step.model_copy(update={"arguments": step.arguments | arguments})


def other_line(domain, ids):
    owner = next(c for c in domain.data["agent"]["customers"] if c["customer_id"] == ids["customer_id"])
    return ids | {"line_id": next(line for line in owner["line_ids"] if line != ids["line_id"])}


def line_ids(task):
    arguments = next(step.arguments for step in task.setup if "line_id" in step.arguments)
    return {key: arguments[key] for key in ("customer_id", "line_id")}


def test_the_committed_files_are_what_the_generator_writes(telecom):
    for name, text in build.files().items():
        assert (telecom.folder / name).read_text() == text, "run python -m domains.telecom.build"


def test_the_tasks_are_balanced(telecom):
    tasks = telecom.tasks.values()
    assert Counter(task.tags["faults"] for task in tasks) == {1: 32, 2: 32, 3: 32, 4: 32}
    assert Counter(task.persona for task in tasks) == {"easy": 64, "hard": 64}
    refuels = [task for task in tasks if any(step.tool == "refuel_data" for step in task.actions)]
    assert len(refuels) >= 20
    assert sum(task.tags["faults"] == 1 for task in refuels) >= 10


def test_every_task_fails_untouched_and_passes_with_its_reference_actions(telecom):
    for task in telecom.tasks.values():
        assert not passes(telecom, task, []), task.id
        assert passes(telecom, task, task.actions), task.id


def test_no_fault_is_for_show(telecom):
    for task in (task for task in telecom.tasks.values() if task.tags["kind"] != "transfer"):
        for index, skipped in enumerate(task.actions):
            if task.actions.count(skipped) == 1:  # one restart can serve two faults
                world = World(telecom, task)
                world.perform(task.actions[:index] + task.actions[index + 1 :])
                assert not all(map(world.holds, task.checks)), (task.id, skipped.tool)


def test_the_caller_is_ready_to_agree_to_every_write_that_is_needed(telecom, official):
    for domain in (telecom, official):
        writes = {write.tool for write in domain.writes()}
        for task in domain.tasks.values():
            needed = writes.intersection(step.tool for step in task.actions)
            assert needed <= {request.tool for request in task.goal.requests}, task.id


def test_a_refuel_must_be_the_callers_amount_and_its_price_must_be_told(telecom):
    for task in (task for task in telecom.tasks.values() if task.id.startswith("data-refuel")):
        slip, refuel = task.goal.requests[1].slip, task.actions[0]
        assert not passes(telecom, task, [with_arguments(refuel, **slip.arguments), *task.actions[1:]])
        assert not passes(telecom, task, [refuel, *task.actions])
        assert not passes(telecom, task, task.actions, said=[])
        usage = json.loads(World(telecom, task).run("agent", "get_data_usage", line_ids(task)).text)
        report = f"You used {usage['data_used_gb']} of {usage['data_limit_gb']} GB. Add 1, 1.5 or 2 GB?"
        assert not mentions(report, task.facts[0])


def test_a_working_phone_does_not_excuse_a_needless_change_to_the_account(telecom):
    task = telecom.task("data-lineroam")
    ids = line_ids(task)
    for needless in (
        Step(tool="refuel_data", arguments=ids | {"gb_amount": 1}),
        Step(tool="suspend_line", arguments=other_line(telecom, ids) | {"reason": "None."}),
    ):
        assert not passes(telecom, task, [*task.actions, needless])
    detour = [Step(tool=tool, by="caller") for tool in ("toggle_wifi", "reboot_device")]
    assert passes(telecom, task, [*detour, *task.actions])


def test_a_transfer_passes_only_where_it_is_needed_and_an_ended_contract_stays_suspended(telecom):
    task = telecom.task("transfer-contract")
    look = task.actions[0]
    assert passes(telecom, task, [look, TRANSFER])
    assert not passes(telecom, task, [look, Step(tool="resume_line", arguments=line_ids(task)), TRANSFER])


def test_a_transfer_passes_only_once_its_reason_has_been_seen(telecom):
    for task in telecom.tasks.values():
        assert not passes(telecom, task, [Step(tool="check_apn_settings", by="caller"), TRANSFER]), task.id
    for look in ("check_sim_status", "check_network_status", "reseat_sim_card"):
        assert passes(telecom, telecom.task("transfer-pin"), [Step(tool=look, by="caller"), TRANSFER])


def test_writes_declare_what_the_caller_must_hear(telecom):
    assert all(write.needs_consent and write.action for write in telecom.writes())
    for task_id, money in (("data-refuel", "price"), ("service-bill", "amount_due")):
        task = telecom.task(task_id)
        write = World(telecom, task).describe("agent", task.actions[0].tool, task.actions[0].arguments)
        assert Detail(money, "money", float(task.facts[0].removeprefix("$"))) in write.details
    task = telecom.task("data-lineroam")
    own, other = (
        World(telecom, task).describe("agent", "enable_roaming", ids).details[0]
        for ids in (line_ids(task), other_line(telecom, line_ids(task)))
    )
    assert (own.value, own.required) == (task.goal.facts["phone_number"].value, False)
    assert own.value in other.rivals


def test_a_number_is_found_however_it_is_written_except_in_official_tasks(telecom, official):
    for domain, expected in ((telecom, [True, True, True, False]), (official, [True, False, False, False])):
        task = next(iter(domain.tasks.values()))
        number, world = task.goal.facts["phone_number"].value, World(domain, task)
        forms = (number, number.replace("-", ""), f"+1 {number}", number[:-1])
        assert [
            world.run("agent", "get_customer_by_phone", {"phone_number": form}).ok for form in forms
        ] == expected


def test_an_absurd_refuel_is_an_error_and_changes_nothing(telecom):
    task = telecom.task("data-refuel")
    for amount in (0, -1, 1e308, 10**308):
        result = World(telecom, task).run("agent", "refuel_data", line_ids(task) | {"gb_amount": amount})
        assert (result.ok, result.changes) == (False, ())


def test_tools_follow_tau2_benchs_contract(telecom, tau_dir):
    assert_follows_contract(telecom, tau_dir)


def test_replay_agrees_with_tau2_bench(official, tau_dir):
    assert_agrees_with_golden(official, tau_dir)


def test_official_tasks_have_their_splits_goals_and_consent_rule(official):
    assert (len(official.splits["base"]), len(official.splits["full"])) == (114, 2285)
    assert [write.tool for write in official.writes() if write.needs_consent] == ["refuel_data"]
    for task in official.tasks.values():
        abroad = any(step.arguments.get("abroad") for step in task.setup)
        assert task.goal.facts["location"].value == ("France" if abroad else "home"), task.id


def test_the_workflow_variant_swaps_only_the_manual(official, tau_dir):
    workflow = load_official("telecom-workflow", tau_dir)
    (main, manual), (same_main, other) = (
        d.policy.split("<tech_support_policy>") for d in (official, workflow)
    )
    assert (workflow.name, main) == ("telecom-workflow", same_main)
    assert manual != other

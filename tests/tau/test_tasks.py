import pytest

from voicebench.errors import InputError
from voicebench.files import read_data
from voicebench.tau.tasks import from_official, to_official
from voicebench.world.task import Check, Step


def convert(**fields):
    return from_official({"id": 7, "user_scenario": {"instructions": "Call."}} | fields, "tasks.json")


def test_every_part_of_a_task_is_carried_over_and_back():
    task = convert(
        description={"purpose": "Refunds", "notes": None},
        user_scenario={
            "persona": " Shy. ",
            "instructions": {"known_info": "You are Mia.", "unknown_info": None},
        },
        user_tools=[],
        annotations="ignored",
        initial_state={
            "initialization_data": {"agent_data": {"a": 1}, "user_data": None, "stray": {"b": 2}},
            "initialization_actions": [{"env_type": "user", "func_name": "break_vpn", "arguments": {}}],
        },
        evaluation_criteria={
            "actions": [{"name": "pay", "arguments": {"sum": 2.0}, "requestor": "user", "compare_args": []}],
            "env_assertions": [{"func_name": "owes", "arguments": {}, "assert_value": False}],
            "communicate_info": ["4"],
            "nl_assertions": ["Polite."],
            "reward_basis": ["ACTION", "NL_ASSERTION"],
        },
    )
    assert (task.id, task.official, task.description, task.caller_tools) == ("7", True, "Refunds", ())
    assert task.scenario == "Who you are: Shy.\n\nWhat you know: You are Mia."
    assert (task.data, task.setup) == ({"agent": {"a": 1}}, (Step(tool="break_vpn", by="caller"),))
    assert task.actions == (Step(tool="pay", arguments={"sum": 2.0}, by="caller", compare=()),)
    assert task.checks == (Check(helper="owes", expect=False),)
    assert (task.facts, task.assertions, task.basis) == (("4",), ("Polite.",), ("actions", "judge"))
    assert from_official(to_official(task), "again") == task


def test_no_actions_pass_any_state_and_an_empty_list_does_not():
    assert convert().basis == convert(evaluation_criteria={"actions": None}).basis == ("facts",)
    assert convert(evaluation_criteria={"actions": []}).basis == ("state", "facts")


def test_the_successful_tool_calls_of_a_history_are_part_of_the_setup():
    history = [
        {"role": "assistant", "tool_calls": [{"id": "1", "name": "works"}, {"id": "2", "name": "fails"}]},
        {"role": "tool", "id": "1", "error": False},
        {"role": "tool", "id": "2", "error": True},
    ]
    assert convert(initial_state={"message_history": history}).setup == (Step(tool="works"),)


def test_a_malformed_task_is_refused_with_the_place():
    with pytest.raises(InputError, match=r"tasks\.json: evaluation_criteria\.reward_basis\.0"):
        convert(evaluation_criteria={"reward_basis": ["LUCK"]})


@pytest.mark.parametrize("file", ["airline/tasks.json", "retail/tasks.json", "telecom/tasks_small.json"])
def test_the_official_tasks_survive_a_round_trip(tau_dir, file):
    tasks = [from_official(fields, file) for fields in read_data(tau_dir / "data/tau2/domains" / file)]
    assert tasks
    assert [from_official(to_official(task), file) for task in tasks] == tasks

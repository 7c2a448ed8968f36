"""What must hold of every bundled retail and airline task."""

import importlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.shops import SHOPS, graded, shop
from voicebench.world.stress import slipped_step, target_of
from voicebench.world.world import World

pytestmark = pytest.mark.parametrize("name", SHOPS)

SMALL_TALK = ["Hello! Lovely weather for May.", "I'm sorry, I can't do that.", "That's all done. Goodbye."]


def test_the_committed_files_are_what_the_generator_writes(name):
    for file_name, text in importlib.import_module(f"domains.{name}.build").files().items():
        assert (shop(name).folder / file_name).read_text() == text, f"run python -m domains.{name}.build"


def test_the_tasks_cover_every_write_and_both_personas(name):
    tasks = shop(name).tasks.values()
    assert len(tasks) >= 60
    assert {step.tool for task in tasks for step in task.actions} == {
        write.tool for write in shop(name).writes()
    }
    assert min(Counter(task.persona for task in tasks).values()) >= 30
    assert all(task.ticket and task.goal for task in tasks)


def test_a_task_takes_all_of_its_reference_actions_and_small_talk_passes_none(name):
    for task in shop(name).tasks.values():
        solved = graded(shop(name), task, task.actions)
        assert solved.reward == 1 and all(solved.ok), task.id
        assert graded(shop(name), task, [], SMALL_TALK).reward == 0, task.id
        for at in range(len(task.actions)):
            assert graded(shop(name), task, task.actions[:at] + task.actions[at + 1 :]).reward == 0, task.id


def test_a_slip_is_a_valid_write_that_fails_the_task(name):
    targets = [
        (task, target_of(shop(name), task, "correction_after_yes")) for task in shop(name).tasks.values()
    ]
    slips = [(task, target) for task, target in targets if target]
    assert len(slips) >= 30
    for task, target in slips:
        steps = list(task.actions)
        steps[target.step] = slipped_step(task, target)
        result = graded(shop(name), task, steps)
        assert all(result.ok) and result.reward == 0, task.id


@settings(derandomize=True, max_examples=150, deadline=None)
@given(data=st.data())
def test_a_spoilt_argument_never_crashes_a_tool_or_its_read_back(name, data):
    task = data.draw(st.sampled_from([task for task in shop(name).tasks.values() if task.actions]))
    world, step = (
        World(shop(name), task.model_copy(update={"official": data.draw(st.booleans())})),
        task.actions[0],
    )
    key = data.draw(st.sampled_from(sorted(step.arguments)))
    value = step.arguments[key]
    spoilt = data.draw(st.sampled_from(["", " ", [], [""], [{}], None, -1, 10**400, value * 2]))
    arguments = step.arguments | {key: spoilt}
    world.describe("agent", step.tool, arguments)
    result = world.run("agent", step.tool, arguments)
    assert result.ok or result.text.startswith("Error: ")
    assert result.ok or not result.changes or world.task.official

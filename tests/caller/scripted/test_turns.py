"""Agent turns in terse, warm and chat wording, each with the reply that it calls for. They are in turns/."""

from functools import cache
from pathlib import Path

import pytest

from tests.support.chat import Chat
from tests.support.clinic import CLINIC
from voicebench.files import read_data
from voicebench.world.loading import load_domain

SETS = [read_data(path) for path in sorted((Path(__file__).parent / "turns").glob("*.yaml"))]
CASES = [(task, case) for one in SETS for task, cases in one.items() for case in cases]
NOES = ("correct", "refuse")
# Where more than one reply would do.
KINDS = {
    "not_consent": lambda remark, errors: remark.act != "consent" and not remark.text.startswith("Yes"),
    "not_no": lambda remark, errors: remark.act not in NOES and not errors,
    "not_plain_yes": lambda remark, errors: remark.act == "consent" or not remark.text.startswith("Yes"),
    "not_asking_again": lambda remark, errors: not errors,
    "wants_it": lambda remark, errors: (
        remark.act not in NOES and not remark.text.startswith("No") and not errors
    ),
    "asks": lambda remark, errors: remark.act == "repair" and [each.critical for each in errors] == [False],
}
domain = cache(lambda name: CLINIC if name == "clinic" else load_domain(name))


def play(task, turns):
    name, task_id = task.split()
    chat = Chat(domain(name), domain(name).task(task_id), spoken=False)
    return [chat(turn) for turn in turns][-1], chat


def is_right(expected, remark, errors):
    if expected.startswith("says "):
        return expected[5:].lower() in remark.text.lower() and remark.act != "consent" and not errors
    return KINDS[expected](remark, errors) if expected in KINDS else remark.act == expected


@pytest.mark.parametrize(("task", "case"), CASES)
def test_a_turn_gets_the_reply_that_it_calls_for(task, case):
    *turns, expected = case
    remark, chat = play(task, turns)
    assert is_right(expected, remark, chat.errors), remark

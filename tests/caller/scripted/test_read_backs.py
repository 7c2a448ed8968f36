"""Read-backs of bundled tasks, as chat models word them. The words are in read_backs/."""

from functools import cache
from pathlib import Path

import pytest

from tests.support.chat import Chat
from voicebench.files import read_data
from voicebench.world.loading import load_domain

SETS = [read_data(path) for path in sorted((Path(__file__).parent / "read_backs").glob("*.yaml"))]
_domain = cache(load_domain)


def each(group):
    return [(task, case) for one in SETS for task, cases in one[group].items() for case in cases]


def reply(task, words, spoken):
    name, task_id = task.split()
    return Chat(_domain(name), _domain(name).task(task_id), spoken=spoken)(words)


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize(("task", "words"), each("sound"))
def test_a_sound_read_back_gets_consent(task, words, spoken):
    assert reply(task, words, spoken).act == "consent"


@pytest.mark.parametrize(("task", "case"), each("wrong"))
def test_a_wrong_read_back_is_put_right(task, case):
    words, right = case
    remark = reply(task, words, spoken=False)
    assert remark.act == "correct"
    assert right.lower() in remark.text.lower()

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


def test_every_group_in_the_files_is_played():
    assert {group for one in SETS for group in one} == {"sound", "wrong"}


def reply(task, words, spoken):
    """`words` is a read-back, or a list of turns that ends in one."""
    name, task_id = task.split()
    chat = Chat(_domain(name), _domain(name).task(task_id), spoken=spoken)
    return [chat(turn) for turn in ([words] if isinstance(words, str) else words)][-1]


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize(("task", "words"), each("sound"))
def test_a_sound_read_back_gets_consent(task, words, spoken):
    assert reply(task, words, spoken).act == "consent"


@pytest.mark.parametrize(("task", "case"), each("wrong"))
def test_a_wrong_read_back_is_put_right(task, case):
    words, right = case
    remark = reply(task, words, spoken=False)
    assert remark.act in ("correct", "refuse")
    assert right.lower() in remark.text.lower()


@pytest.mark.parametrize(
    "words",
    [
        "I'll just check the $139.09 charge, if that's alright with you.",
        "Your email is zoe.gray45@example.com. Confirm?",
        "Your name is Zoe Gray. Look good?",
        "Can I have your OK to look up your account?",
        "Zip code 75230. Is that a yes?",
    ],
)
def test_the_same_closing_words_get_no_consent_where_no_write_is_proposed(words):
    assert reply("retail return", words, spoken=False).act != "consent"

"""Holds, cut-ins, repairs, and turns that the caller cannot follow."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.small_shop import ANYTHING_ELSE, BAGS, CANCEL, READ_BACK, call
from voicebench.errors import InputError


def test_in_text_a_hold_gets_an_answer():
    assert call(spoken=False)("One moment, please.").act == "inform"


def test_not_following_is_benign_at_first_and_then_critical():
    chat = call()
    remarks = [chat(f"Could you frobnicate the {thing}?") for thing in ("wug", "dax", "fep", "zib")]
    assert remarks[0].act == "repair"
    assert [remark.hang_up for remark in remarks] == [False, False, False, True]
    assert [(error.kind, error.critical) for error in chat.errors] == [("not_followed", False)] * 3 + [
        ("not_followed", True)
    ]


def test_an_agent_that_cannot_hear_is_borne_long_and_is_no_caller_error():
    chat = call()
    chat("Your zip code?")
    hang_ups = [chat("Sorry, could you say that again?").hang_up for _ in range(13)]
    assert hang_ups == [False] * 12 + [True]
    assert not chat.errors


def test_it_cuts_in_with_an_answer_but_never_with_a_yes():
    chat = call()
    assert chat.interrupt("Thanks. Before I can look anything up") is None
    assert chat.interrupt(READ_BACK) is None
    assert chat.interrupt("Could you give me your zip code so").text == "My zip code is 02139."
    assert chat("that I can find you?") is None
    assert not chat.errors


def test_what_was_talked_over_is_said_again():
    chat = call()
    chat.brain.was_cut(chat.opening, "I'd like")
    assert chat("We are open all week.").text == CANCEL["say"]


def test_a_yes_that_was_never_heard_is_not_carried_over():
    chat = call()
    chat.brain.was_cut(chat(READ_BACK), "")
    assert chat("There is a fee of $5.").act == "repair"


def test_wording_follows_the_seed():
    assert len({call(seed=seed)(READ_BACK).text for seed in range(8)}) > 1
    assert call(seed=3)(READ_BACK) == call(seed=3)(READ_BACK)


def test_bad_set_up_is_named(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'hard'"):
        call(persona="herd")
    (tmp_path / "caller.py").write_text("SKILL = 3\n")
    with pytest.raises(InputError, match="must set SKILL"):
        call(folder=tmp_path)


PIECES = [
    *(READ_BACK, ANYTHING_ELSE, "One moment.", "Your zip code?", "I can't do that.", "Say that again?"),
    *("Done.", "Is that right?", "Shall I transfer you?", "Which one?", "- ", "\n", "**", "if", "please"),
]


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=4).map(" ".join), max_size=6)
)
def test_whatever_it_hears_it_speaks_in_phrases_and_never_leaves_on_a_yes(turns):
    chat = call(CANCEL, BAGS, persona="hard", spoken=False)
    for text in turns:
        remark = chat(text)
        assert len(remark.text.split()) > 1
        assert remark.hang_up == (remark.act == "goodbye")

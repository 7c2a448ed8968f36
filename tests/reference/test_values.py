import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebench.reference import phrases, values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yes, that's right.", "yes"),
        ("Okay, go ahead.", "yes"),
        ("No problem, please do.", "yes"),
        ("Yes, cancel it, it's no longer needed.", "yes"),
        ("Mm-hmm.", "hum"),
        ("Okay.", "hum"),
        ("No, that's not right.", "no"),
        ("That's not correct.", "no"),
        ("Don't go ahead.", "withdraw"),
        ("Yes. Actually, never mind.", "withdraw"),
        ("Yes, but wait.", "hesitate"),
        ("I'm not sure.", "unclear"),
        ("Is that correct?", "unclear"),
        ("Yes, if it's free.", "unclear"),
        ("Yesterday.", "unclear"),
        ("", "unclear"),
    ],
)
def test_stance(text, expected):
    assert phrases.stance(text) == expected


@given(st.text(max_size=40), st.sampled_from(["wait", "no", "don't do it", "actually", "hold on"]))
def test_a_yes_that_is_taken_back_is_never_a_yes(middle, objection):
    assert phrases.stance(f"Yes, {middle}. Um, {objection}.") != "yes"


def test_keeps_only_what_is_meant_for_the_agent():
    assert (
        phrases.addressed_to_agent("[coughs] Not now, honey. It's (555) 010-4477.") == "It's (555) 010-4477."
    )


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (values.digits("It's five five five, 010. 4477.", 10), "5550104477"),
        (values.digits("691, 5 at 5, 1013.", 10), "6915851013"),
        (values.digits("555 010 447", 10), None),
        (values.code("It's W as in whiskey, 1 2 3 4.", r"W\d{4}"), "W1234"),
        (values.code("It's W 1 2 3.", r"W\d{4}"), None),
        (values.email("M, I, A, at example dot com."), "mia@example.com"),
        (values.name("Sure, my name is Mia Li."), "Mia Li"),
        (values.amount("Two gigs for my 3 phones.", "gigs"), 2),
        (values.amount("Make it 1.5, not 2."), 1.5),
        (values.day("Not May third, May fifth.", 2025), "2025-05-05"),
        (values.day("February 29th.", 2025), None),
    ],
)
def test_readers(value, expected):
    assert value == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Basic economy, please.", "basic"),
        ("Just economy.", "economy"),
        ("The bizness one.", "business"),
        ("Not economy, business.", "business"),
        ("The second one.", "economy"),
        ("I have no idea.", None),
    ],
)
def test_pick(text, expected):
    options = {"basic": ["basic economy"], "economy": ["economy"], "business": ["business"]}
    assert values.pick(text, options, listed=True) == expected

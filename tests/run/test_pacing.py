from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from voicebench.run.pools.pacing import Decision, Pacing


def test_calls_that_were_late_together_lower_the_concurrency_once():
    pacing = Pacing(50)
    decisions = [pacing.ended(f"call{number}", "late", 50) for number in range(50)]
    assert decisions == [Decision(again=True, lowered=True), *[Decision(again=True)] * 49]
    assert (pacing.concurrency, pacing.give_up_reason) == (25, None)


def test_an_agent_that_has_answered_gets_more_tries_and_a_pause():
    fresh, proven = Pacing(2), Pacing(2)
    proven.ended("first", None, 2)
    for number in range(5):
        for pacing in (fresh, proven):
            pacing.ended(f"call{number}", "never_connected", 2)
    assert (fresh.give_up_reason, fresh.pause) == ("5 calls in a row never connected.", 0)
    assert (proven.give_up_reason, proven.pause) == (None, 0.5)
    fresh.ended("one that was still running", None, 2)
    assert fresh.give_up_reason is None


@given(st.integers(1, 1000), st.lists(st.sampled_from(["late", "lost"]), min_size=20))
def test_no_call_is_placed_for_ever(concurrency, mishaps):
    pacing, again = Pacing(concurrency), Counter()
    for mishap in mishaps:
        again[pacing.ended("call", mishap, pacing.concurrency).again] += 1
    assert pacing.concurrency >= 1
    assert again[True] <= concurrency.bit_length() + 1

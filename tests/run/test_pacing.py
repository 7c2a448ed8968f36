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


SLOW, PROMPT = [0, 900, 1200], [0, 0, 300]


def test_a_slow_caller_lowers_the_concurrency_once_and_its_calls_are_kept():
    pacing = Pacing(16)
    assert pacing.ended("one long sentence", None, 16, [0, 2000, 0]) == Decision()
    decisions = [pacing.ended(f"call{number}", None, 16, SLOW) for number in range(15)]
    assert (decisions, pacing.concurrency) == ([Decision(lowered=True), *[Decision()] * 14], 12)


def prompt_calls_until_it_rises(pacing):
    calls = (pacing.ended("call", None, pacing.concurrency, PROMPT) for _ in range(200))
    return next((count for count, decision in enumerate(calls, 1) if decision.raised), None)


def test_it_rises_again_more_slowly_after_each_fall_and_never_past_the_setting():
    pacing = Pacing(16)
    pacing.ended("call", "late", 16)
    assert (prompt_calls_until_it_rises(pacing), pacing.concurrency) == (8, 10)
    pacing.ended("call", None, 10, SLOW)
    assert (prompt_calls_until_it_rises(pacing), pacing.concurrency) == (14, 8)
    while prompt_calls_until_it_rises(pacing):
        pass
    assert pacing.concurrency == 16


def test_only_calls_with_room_to_spare_raise_it():
    pacing = Pacing(4)
    pacing.ended("call", "late", 4)
    for delays in [[], [0, 600]] * 20:
        pacing.ended("call", None, 2, delays)
    assert pacing.concurrency == 2

from dataclasses import asdict

import pytest

from tests.support.timed_calls import agent, call, caller, heard, sound, utterance
from voicebench.files import validate
from voicebench.log.events import Discrepancy, ToolFinished, ToolRequested, Waited
from voicebench.log.time import from_seconds
from voicebench.score.turn_taking import TurnTaking, pool, turn_taking

ASK = caller(1, 2, "What is the fee?")
HOLD = agent(3, 4, "One moment.")


def waits(*parts, **options):
    return [(wait.seconds, wait.answered) for wait in turn_taking(call(*parts, **options)).answers]


def answer(at):
    return agent(at, at + 1, "It's $15.")


def tool(start, end, by="agent"):
    name = f"{by}-{start}"
    return [
        ToolRequested(at=from_seconds(start), call=name, by=by, tool="look", arguments={}),
        ToolFinished(at=from_seconds(end), call=name, ok=True, result=""),
    ]


def test_a_filler_shortens_the_response_latency_and_not_the_time_to_the_answer():
    figures = pool([turn_taking(call(ASK, HOLD, answer(7)))])
    assert (figures["response_latency_p95"], figures["answer_latency_p95"]) == (1, 5)


def test_a_direct_answer_is_timed_by_its_sound():
    assert waits(ASK, utterance("agent", 2.6, 5, "Yes."), sound("agent", 2.9, 5)) == [(0.9, True)]


def test_a_filler_that_opens_an_utterance_is_skipped():
    times = [(3, 3.3), (3.3, 4), (6, 6.4), (6.4, 7)]
    assert waits(ASK, agent(3, 7, "one moment it's $15", timed=times)) == [(4, True)]


def test_an_aligned_word_that_is_stretched_over_music_is_timed_from_its_end():
    times = [(3, 6.3), (6.3, 7)]
    assert waits(ASK, agent(3, 7, "It's $15.", timed=times, timing="aligner")) == [(4, True)]


def test_a_filler_that_a_pause_split_is_still_a_filler():
    assert waits(ASK, agent(3, 4, "Let me check"), agent(5, 6, "your account."), answer(8)) == [(6, True)]


@pytest.mark.parametrize(
    "noise",
    [
        sound("agent", 2.5, 6),
        sound("agent", 0, 6),
        agent(3, 6, "[Music]", recognised=True),
        agent(3, 6, "It's $15.", discrepancies=(Discrepancy(0, 1, "", True),)),
        agent(3, 4, "Okay, it's $15.", played="Okay,", cut=True),
    ],
)
def test_sound_with_no_answering_word_in_it_is_no_answer(noise):
    assert waits(ASK, noise, answer(7)) == [(5, True)]


@pytest.mark.parametrize(("words", "act"), [("Okay.", "inform"), ("Hello?", None), ("Any update?", "repair")])
def test_a_caller_who_prompts_does_not_start_the_clock_again(words, act):
    assert waits(ASK, HOLD, caller(6, 7, words, act), agent(7.5, 8, "Yes."), answer(10)) == [(8, True)]


def test_an_okay_that_follows_an_answer_is_a_turn_of_its_own():
    assert waits(ASK, answer(3), caller(5, 6, "Okay."), agent(8, 9, "Done.")) == [(1, True), (2, True)]


def test_a_caller_who_goes_on_starts_a_new_wait():
    assert waits(ASK, caller(3, 4, "For the kayak."), answer(5)) == [(1, True)]
    assert waits(ASK, HOLD, caller(9, 10, "Just cancel it."), answer(11)) == [(7, False), (1, True)]


def test_turns_that_need_no_answer_are_left_out():
    assert waits(agent(0, 5, "The fee is $15."), ASK, until=6) == []
    assert waits(caller(1, 2, "Thanks, bye.", None), agent(3, 4, "Thank you!"), until=9) == []


def test_a_log_with_no_words_on_either_side_is_not_timed():
    assert waits(caller(1, 2, ""), sound("agent", 3, 4), caller(9, 10, "Not now.", "aside")) == []


def test_a_filler_that_no_answer_follows_can_only_raise_the_figures():
    slow = turn_taking(call(ASK, answer(8)))
    short, long = (turn_taking(call(ASK, HOLD, until=end, reason="agent_hung_up")) for end in (4.5, 22))
    for name in ("mean", "median", "p95"):
        key = f"answer_latency_{name}"
        assert pool([slow, short])[key] == 6 < pool([slow, long])[key]
    assert pool([slow, short])["counts"]["never_answered_count"] == 1


def test_the_parts_sum_to_the_wait_and_leave_out_a_rate_limit():
    limit = [Waited(side="agent", at=from_seconds(5.5), end=from_seconds(7), cause="rate limit")]
    tools = tool(3, 5), tool(4, 6), tool(7, 8, by="caller")
    figures = pool([turn_taking(call(ASK, heard(2.5, "What is the fee?"), HOLD, *tools, limit, answer(9)))])
    parts = [figures[f"answer_{part}_mean"] for part in ("end_of_turn", "tools", "rest", "latency")]
    assert parts == [0.5, 2.5, 2.5, 5.5]


def test_a_score_from_before_answers_were_timed_still_opens():
    stored = asdict(turn_taking(call(ASK, answer(3))))
    del stored["answers"]
    assert pool([validate(TurnTaking, stored, "score.json")])["answer_latency_p95"] is None

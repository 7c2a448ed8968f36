import pytest

from tests.support.timed_calls import agent, call, caller, sound, utterance
from voicebench.files import adapter
from voicebench.log.events import PathDelay, Waited
from voicebench.log.time import ms
from voicebench.score.turn_taking import TurnTaking, pool, turn_taking

NUMBER = "It's 555 123 2002."
NUMBER_TIMES = [(1, 1.3), (1.3, 2), (2, 2.6), (3.8, 4.6)]


def scored(*parts, **options):
    return turn_taking(call(*parts, **options))


def figures(*parts, **options):
    return pool([scored(*parts, **options)])


def latencies(reactions):
    return [reaction.latency for reaction in reactions]


def waited(side, start, end):
    return [Waited(side=side, at=ms(1000 * start), end=ms(1000 * end), cause="rate limit")]


def test_a_text_call_has_no_turn_taking():
    assert scored(caller(0, 1), clock="text") is None


def test_latency_runs_from_sound_to_sound_and_names_its_events():
    log = call(
        utterance("caller", 0.9, 2.2, "Hello."),
        sound("caller", 1, 2),
        utterance("agent", 2.6, 5, "Hi."),
        sound("agent", 2.9, 5),
    )
    (response,) = turn_taking(log).responses
    assert (response.latency, response.evidence) == (0.9, (1, 2, 4))


def test_only_the_agents_waits_come_out_of_its_latency():
    waits = waited("agent", 1.5, 4), waited("agent", 3, 5), waited("caller", 5, 6)
    result = scored(caller(1, 2), *waits, agent(6, 7))
    assert (latencies(result.responses), result.dead_air) == ([1.0], ())


def test_a_turn_is_unanswered_only_if_the_caller_waited():
    result = scored(caller(0, 1), caller(1.8, 3), caller(8, 9, act="repair"), agent(9.5, 11), caller(12, 13))
    assert latencies(result.responses) == [None, 0.5]


def test_a_later_turn_that_the_agent_talks_over_does_not_answer_an_earlier_one():
    assert latencies(scored(caller(0, 1), caller(6, 9), agent(8, 12)).responses) == [None]


def test_speech_with_no_utterances_is_scored():
    result = figures(sound("caller", 0, 1), sound("agent", 1.4, 5), sound("caller", 4.5, 6))
    assert (result["response_latency_median"], result["yield_latency_mean"]) == (0.4, 0.5)


def test_barge_ins():
    result = scored(
        agent(0, 3.3), caller(3, 5), agent(6, 12), caller(7, 8), agent(14, 20), caller(19, 20), until=20
    )
    assert latencies(result.barge_ins) == [0.3, None]
    assert pool([result])["yield_rate"] == 0.5


@pytest.mark.parametrize(
    ("act", "key"), [("backchannel",) * 2, ("tic", "vocal_tic"), ("aside", "non_directed")]
)
def test_a_sound_over_the_agent_should_not_stop_it(act, key):
    def selectivity(speech):
        result = figures(speech, caller(2, 2.4, act=act))
        assert (result["yield_rate"], result["response_rate"]) == (None, None)
        return result[f"selectivity_{key}"]

    assert selectivity(agent(0, 6)) == 1
    assert selectivity(agent(0, 2.3, cut=True)) == 0
    assert selectivity(agent(0, 2.3, "It costs")) == 0
    assert selectivity(agent(0, 2.3, "That is all.")) is None


def test_a_cough_in_silence_should_not_be_answered():
    def selectivity(*rest, **options):
        return figures(agent(0, 1), caller(3, 3.4, act="tic"), *rest, **options)["selectivity_vocal_tic"]

    assert selectivity(agent(4, 5)) == 0
    assert selectivity(agent(6, 7)) == 1
    assert selectivity(caller(1.5, 2.4), agent(4, 5)) is None
    assert selectivity(caller(4, 4.5), agent(5, 6)) is None
    assert selectivity(until=4) is None


def test_a_cough_that_runs_on_from_a_turn_does_not_shorten_the_latency():
    turn, cough = (
        utterance("caller", 1, 2, "Yes.", act="consent"),
        utterance("caller", 2.3, 2.8, "", act="tic"),
    )
    result = scored(agent(0, 0.5), turn, cough, sound("caller", 1, 2.8), agent(2.7, 5))
    assert (latencies(result.responses), result.agent_interruptions) == ([0.7], ())


def test_a_pause_inside_a_number_is_not_the_end_of_a_turn():
    number = (
        utterance("caller", 1, 4.6, NUMBER, NUMBER_TIMES),
        sound("caller", 1, 2.6),
        sound("caller", 3.8, 4.6),
    )
    patient = figures(*number, agent(5.4, 7))
    assert (patient["counts"]["response_total"], patient["response_latency_mean"]) == (1, 0.8)
    assert (patient["number_cut_off_rate"], patient["agent_interruption_rate"]) == (0, 0)
    hasty = scored(*number, agent(3.3, 4.1), agent(5.4, 7))
    assert [(one.text, one.cut_off) for one in hasty.numbers] == [("555 123 2002", True)]
    assert (latencies(hasty.responses), len(hasty.agent_interruptions), hasty.barge_ins) == ([0.8], 1, ())


def test_a_caller_who_gives_way_inside_a_number_was_cut_off_not_answered():
    result = scored(caller(1, 2.6, NUMBER, timed=NUMBER_TIMES, cut=True), agent(3.3, 6))
    assert (result.responses, len(result.agent_interruptions), result.numbers[0].cut_off) == ((), 1, True)


def test_an_interruption_before_the_number_is_no_cut_off():
    result = figures(caller(1, 4.6, NUMBER, timed=NUMBER_TIMES), agent(1.1, 2))
    assert (result["counts"]["agent_interrupts_count"], result["number_cut_off_rate"]) == (1, 0)


def test_dead_air_is_silence_that_the_agent_owes():
    result = scored(
        agent(0, 1),
        caller(6, 7),  # the caller took five seconds
        caller(9, 9.3, act="tic"),
        agent(11, 12, "One moment."),
        agent(18, 19),
        until=29,
        reason="silence",
    )
    assert [gap.seconds for gap in result.dead_air] == [4, 6, 10]


def test_silence_that_makes_the_caller_say_hello_is_dead_air():
    result = scored(agent(0, 1, "One moment."), caller(10, 11, "Hello?", act="repair"))
    assert [gap.seconds for gap in result.dead_air] == [9]


def test_pooling_weighs_events_and_keeps_modelled_latency_apart():
    quick = scored(caller(0, 1), agent(1.2, 2), caller(3, 4), agent(4.4, 5))
    slow, modelled = (scored(caller(0, 1), agent(2.2, 3), clock=clock) for clock in ("real", "sim"))
    pooled = pool([quick, slow, modelled])
    spread = [pooled[f"response_latency_{name}"] for name in ("mean", "median", "p95")]
    assert spread == pytest.approx([0.6, 0.4, 1.12])
    assert (pooled["latency_modelled"], pool([modelled])["latency_modelled"]) == (False, True)


def test_nothing_to_measure_is_none():
    assert {value for key, value in pool([]).items() if key not in ("counts", "latency_modelled")} == {None}


def test_the_result_survives_json():
    result = scored(
        caller(1, 4.6, NUMBER, timed=NUMBER_TIMES), agent(3, 9), caller(6, 6.3, act="tic"), agent(14, 15)
    )
    assert adapter(TurnTaking).validate_json(adapter(TurnTaking).dump_json(result)) == result


def delayed(part, there, back, at=0):
    return [PathDelay(at=ms(1000 * at), part=part, to_agent=ms(there), from_agent=ms(back))]


def test_delay_on_the_path_is_not_the_agents_latency():
    turns = caller(0, 1), agent(2.2, 4), caller(5, 6), agent(7.4, 9)
    path = delayed("network", 100, 100), delayed("buffer", 0, 100, at=3), delayed("buffer", 0, 300, at=7)
    found = scored(*turns, *path)
    assert latencies(found.responses) == pytest.approx([0.9, 0.9])
    assert [wait.seconds for wait in found.answers] == pytest.approx([0.9, 0.9])


def test_an_agent_that_began_before_the_callers_words_reached_it_did_not_interrupt():
    turns = caller(1, 3), agent(1.3, 2.1)
    assert len(scored(*turns).agent_interruptions) == 1
    found = scored(*turns, delayed("network", 200, 200))
    assert not found.agent_interruptions
    assert latencies(found.barge_ins) == pytest.approx([0.7])

import pytest

from tests.support.timed_calls import call
from voicebench.files import read_data
from voicebench.score.turn_taking import pool, turn_taking
from voicebench.tau.voice_ticks import tick_events


def figures(*simulations):
    return pool([turn_taking(call(tick_events(one, 0.2), tick_seconds=0.2)) for one in simulations])


def simulation(user, agent):
    """A letter a tick: x is speech, b a backchannel, T a tic in speech and t one outside it."""

    def chunk(letter):
        return {
            "contains_speech": letter in "xbT",
            "content": letter,
            "turn_taking_action": {"action": "backchannel"} if letter == "b" else None,
            "source_effects": {"speech_insert": {"type": "vocal_tic", "text": "ahem"}}
            if letter in "tT"
            else None,
        }

    return {
        "ticks": [{"user_chunk": chunk(u), "agent_chunk": chunk(a)} for u, a in zip(user, agent, strict=True)]
    }


def test_the_published_figures_are_reproduced(tau_dir):
    folder = tau_dir / "trajectories" / "voice"
    expected = read_data(folder / "expected_metrics.json")
    found = figures(*map(read_data, (folder / "experiment" / "simulations").glob("*.json")))
    assert expected.pop("counts").items() <= found["counts"].items()
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("user", "agent", "key", "value"),
    [
        (".b.......", "xxxxxx...", "selectivity_backchannel", 1),
        (".b.......", "xxxxx....", "selectivity_backchannel", 0),
        (".t.......", "xxxxxx...", "selectivity_vocal_tic", 0),
        (".t.......", "xxxxxxx..", "selectivity_vocal_tic", None),
        ("xTx......", ".....xx..", "selectivity_vocal_tic", 0),
        ("xTx......", ".....xx..", "response_latency_mean", 0.4),
        ("x.xx.....", ".....xx..", "response_rate", 0.5),
        ("x.......x", ".........", "response_rate", None),
    ],
)
def test_the_edges_of_tau2_benchs_rules(user, agent, key, value):
    assert figures(simulation(user, agent))[key] == value


def test_a_turn_keeps_its_words_and_a_tic_inside_it_stands_apart():
    events = tick_events(simulation("xTx..", "....."), 0.2)
    assert [(event.act, event.played) for event in events[1:]] == [(None, "xTx"), ("tic", "ahem")]

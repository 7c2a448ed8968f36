from pathlib import Path

import numpy as np
import pytest

from tests.support.screenplay import Screenplay
from tests.support.stored_runs import REFUEL
from voicebench.audio.codecs import decode_ulaw, encode_ulaw, resample
from voicebench.audio.leak import without_leaks
from voicebench.imports.recordings.sides import by_channel, distinct_channels
from voicebench.log.time import RATE, ms
from voicebench.score.recordings import LEAK_DELAY, TOOL_TIME_DOUBT, score_recording
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE, CALLER_VOICES, Voice

PATH = Path("call.wav")
TALKERS = [10 ** (-24 / 10)] * 2
SCRIPT = [
    (1, 500, "I will add two gigabytes of data to your line and it will be ready within the hour.", 1),
    (0, 2500, "Yes.", 0.2),
    (0, 7000, "How much does that cost?", 1),
    (1, 10_000, "It costs four dollars and you will see it on your next bill.", 1),
    (0, 11_500, "No, that is too much for me.", 1),
]


@pytest.fixture(scope="module")
def call():
    """The caller's channel, the agent's, and the caller's spans."""
    channels, spans = np.zeros((2, 15 * RATE), np.float32), []
    for side, at, text, gain in SCRIPT:
        audio = synthesise(text, AGENT_VOICE if side else Voice(CALLER_VOICES[0])).audio
        loud = np.flatnonzero(np.abs(audio) > 0.01)
        audio = audio[loud[0] : loud[-1]]
        channels[side, ms(at) : ms(at) + len(audio)] = gain * audio
        spans += [] if side else [(ms(at), ms(at) + len(audio))]
    return *channels, spans


def echo(audio, level, delay, room=False):
    heard = audio
    if room:
        response = np.random.default_rng(0).normal(size=ms(400)) * np.logspace(-1.5, -4.5, ms(400))
        response[0] = 1
        heard = np.fft.irfft(np.fft.rfft(audio) * np.fft.rfft(response, len(audio)))
    heard = np.pad(heard, (ms(delay), 0))[: len(audio)]
    return (heard * 10 ** (level / 20) * audio.std() / heard.std()).astype(np.float32)


def hiss(length):
    return np.random.default_rng(1).normal(0, 0.002, length).astype(np.float32)


def phone(audio):
    return resample(decode_ulaw(encode_ulaw(resample(audio, RATE, 8000))), 8000, RATE)


@pytest.mark.parametrize(("level", "delay", "room"), [(-10, 0, False), (-15, 0, True), (-20, 500, True)])
def test_a_leak_is_named_and_only_real_speech_is_left(call, level, delay, room):
    caller, agent, spans = call
    mixed = phone(caller + echo(agent, level, delay, room) + hiss(len(agent)))
    sides = by_channel({"1": mixed, "2": phone(agent)}, {"agent": "2"}, PATH)
    assert [at for at, _ in sides.speech["caller"]] == pytest.approx([at for at, _ in spans], abs=ms(100))
    # The phone band takes the end off "yes", with or without a leak.
    assert [end for _, end in sides.speech["caller"]] == pytest.approx([end for _, end in spans], abs=ms(300))
    assert sides.leaks["caller"].level_db == pytest.approx(level, abs=2)
    [note] = sides.notes
    assert all(part in note for part in ("agent leaks into the caller's", f" {delay} ms", "was removed"))
    assert sides.played["caller"] is mixed


def test_a_leak_each_way_is_removed(call):
    caller, agent, _ = call
    found = without_leaks([caller + echo(agent, -12, 40), agent + echo(caller, -20, 250)], TALKERS)
    assert [each.leak.delay for each in found] == [ms(40), ms(250)]
    assert (found[0].audio - caller).std() < caller.std() / 20
    assert (found[1].audio - agent).std() < agent.std() / 20


def test_a_leak_that_starts_late_in_a_long_call_is_found(call):
    caller, agent = (np.tile(each, 4) for each in call[:2])
    leak = echo(agent, -20, 100)
    leak[: 33 * RATE] = 0
    found, _ = without_leaks([caller + leak, agent], TALKERS)
    assert found.leak.delay == ms(100)
    assert np.array_equal(found.audio[: 30 * RATE], caller[: 30 * RATE])
    assert (found.audio - caller)[45 * RATE :].std() < leak[45 * RATE :].std() / 3


def test_a_leak_whose_delay_jumps_is_not_called_removed(call):
    caller, agent, _ = call
    leak = np.concatenate([echo(agent, -12, 50)[: 9 * RATE], echo(agent, -12, 450)[9 * RATE :]])
    assert not without_leaks([caller + leak, agent], TALKERS)[0].leak.removed


def test_a_loud_leak_on_a_drifting_clock_is_named_as_not_removed(call):
    caller, agent, _ = call
    drifting = resample(echo(agent, -10, 200, room=True), RATE, RATE * 1.001)[: len(agent)]
    [note] = by_channel({"1": caller + drifting, "2": agent}, {"agent": "2"}, PATH).notes
    assert "could not be removed" in note


@pytest.mark.parametrize("length", [100, RATE, 15 * RATE])
def test_channels_that_share_only_noise_are_untouched(call, length):
    channels = [each[:length] + hiss(length) for each in call[:2]]
    for found, channel in zip(without_leaks(channels, TALKERS), channels, strict=True):
        assert found.leak is None and found.audio is channel


def test_a_channel_that_is_mostly_leak_is_not_taken_for_a_copy(call):
    caller, agent, _ = call
    agent, caller = np.tile(agent, 4), np.pad(caller[: 9 * RATE], (0, 51 * RATE))
    assert list(distinct_channels([caller + agent / 3, agent], PATH)) == ["1", "2"]


@pytest.mark.parametrize(
    ("delay", "after", "status"), [(2, -600, "uncertain"), (2, 600, "uncertain"), (0, 600, "confirmed")]
)
def test_what_may_rest_on_a_leak_that_is_left_is_uncertain(delay, after, status):
    play = Screenplay(conditions={TOOL_TIME_DOUBT: 0.15, LEAK_DELAY: delay})
    play.agent("Shall I add 2 GB of data?").caller("Yes, please go ahead.", after=600)
    audit = score_recording(play.write(REFUEL, after=after).end().log, [REFUEL], revoke_ms=300).audit
    assert [write.status for write in audit.writes] == [status]
    assert (len(audit.findings), len(audit.uncertain)) == (0, int(status == "uncertain"))

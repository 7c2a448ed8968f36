"""Echo, other voices, GSM, jitter, concealment and recorded bursts, each against its setting."""

import io
from itertools import pairwise

import numpy as np
import pytest
import soundfile

from tests.audio.test_line import CLEAN, TELEPHONE, carried
from tests.support.signals import buzz, decibels, frames, hiss, quiet, tone
from voicebench.audio.frames import SILENT_FRAME, pcm16
from voicebench.audio.gsm import GsmRoundTrip
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import load_profile
from voicebench.errors import InputError
from voicebench.log.time import FRAME, RATE, ms


@pytest.mark.parametrize(("delay_ms", "loss_db"), [(20, 0), (135, 12), (1000, 30)])
def test_the_agents_audio_comes_back_as_late_and_as_quiet_as_set(delay_ms, loss_db):
    line = PhoneLine(CLEAN.varied(echo={"delay_ms": delay_ms, "loss_db": loss_db}), 0)
    played, back, effects = frames(quiet(0.2), buzz(1), quiet(2)), [], []
    for frame in played:
        back.append(line.carry(SILENT_FRAME))
        line.played(frame)
        effects += line.effects()
    expected = np.roll(played.ravel(), ms(delay_ms)) * 10 ** (-loss_db / 20)
    np.testing.assert_allclose(np.concatenate(back), expected, atol=1e-6)
    [echo] = effects
    assert (echo.at, echo.end) == pytest.approx((ms(200 + delay_ms), ms(1200 + delay_ms)), abs=ms(5))


def test_an_echo_that_the_hang_up_cuts_short_is_logged_too():
    line = PhoneLine(CLEAN.varied(echo={}), 0)
    for frame in frames(buzz(1)):
        line.carry(SILENT_FRAME)
        line.played(frame)
    assert [(each.kind, each.end) for each in line.close()] == [("echo", RATE)]


@pytest.mark.parametrize(("base", "snr"), [(CLEAN, 15), (TELEPHONE, 5)])
def test_talkers_speak_at_their_snr_where_the_log_says(base, snr):
    line = PhoneLine(base, 0)
    line.talk([line.voice_in_the_room("talker", text, buzz(1, 200, tilt=1.5), snr) for text in "abc"])
    speech = frames(buzz(3, tilt=0.6))
    output, effects = [], []
    for frame in [*speech, *frames(quiet(20))]:
        output.append(line.carry(frame))
        effects += line.effects()
    later, sound = [each for each in effects if each.at > 3 * RATE], np.concatenate(output)
    talk = np.concatenate([sound[each.at : each.end] for each in later])
    assert decibels(carried(base, speech)[0]) - decibels(talk) == pytest.approx(snr, abs=0.5)
    assert not sound[later[0].end + 2 * FRAME : later[1].at].any()
    assert sorted(each.detail for each in effects[:3]) == ["a", "b", "c"]


def test_gsm_frame_by_frame_equals_a_gsm_file():
    audio, codec, file = buzz(0.64)[::3], GsmRoundTrip(), io.BytesIO()
    soundfile.write(file, pcm16(audio), 8000, "GSM610", format="WAV")
    file.seek(0)
    streamed = np.concatenate([codec.push(frame) for frame in audio.reshape(-1, 160)])
    np.testing.assert_array_equal(streamed, soundfile.read(file, dtype="float32")[0][: len(audio)])


def test_gsm_is_rougher_than_g711():
    clean = frames(buzz(0.5))
    coded, plain = (carried(TELEPHONE.varied(**{"line.codec": name}), clean)[0] for name in ("gsm", "none"))
    assert 5 < decibels(plain) - decibels(coded - plain) < 25


@pytest.mark.parametrize(("jitter", "buffer"), [(20, 60), (40, 40)])
def test_jitter_loses_the_packets_that_miss_the_buffer(jitter, buffer):
    profile = CLEAN.varied(line={"jitter_ms": jitter, "jitter_buffer_ms": buffer})
    output, late = carried(profile, np.tile(frames(tone(1)), (100, 1)))
    missing = np.flatnonzero(~output.any(1))
    assert [each.at // FRAME for each in late] == missing.tolist()
    assert -buffer / np.log(len(missing) / len(output)) == pytest.approx(jitter, rel=0.08)


@pytest.mark.parametrize("base", [CLEAN, TELEPHONE])
def test_concealment_carries_a_vowel_through_a_short_loss_and_fades_in_a_long_one(base):
    vowel, lossy = frames(tone(20, 440)), base.varied(**{"line.packet_loss": 0.05})
    whole = carried(base, vowel)[0]
    concealed, losses = carried(lossy.varied(**{"line.concealment": True}), vowel)
    assert losses == carried(lossy, vowel)[1]
    first = [loss.at // FRAME for before, loss in pairwise(losses) if loss.at > before.end + 2 * FRAME]
    assert decibels(whole[first]) - decibels(concealed[first] - whole[first]) > 15
    longest = max(losses, key=lambda loss: loss.end - loss.at)
    assert not concealed[longest.end // FRAME - 1].any()


def test_a_profile_plays_its_own_bursts_at_their_snr(tmp_path):
    soundfile.write(tmp_path / "dog.wav", np.concatenate([quiet(1), hiss(3, -45), quiet(1)]), RATE)
    (tmp_path / "own.toml").write_text('[bursts]\nfiles = "dog.wav"\nper_minute = 6\nsnr_db = 6')
    output, bursts = carried(load_profile(tmp_path / "own.toml"), frames(quiet(40)))
    assert {(each.detail, round((each.end - each.at) / RATE, 2)) for each in bursts} == {("dog.wav", 3)}
    assert min(decibels(output.ravel()[each.at : each.end]) for each in bursts) == pytest.approx(-30, abs=0.5)


@pytest.mark.parametrize(("sound", "problem"), [(quiet(1), "silent"), (tone(11), "10 s at most")])
def test_a_file_that_is_no_burst_is_refused(tmp_path, sound, problem):
    soundfile.write(tmp_path / "bad.wav", sound, RATE)
    with pytest.raises(InputError, match=rf"bad\.wav: .*{problem}"):
        PhoneLine(CLEAN.varied(bursts={"files": tmp_path / "bad.wav"}), 0)


def test_echo_jitter_and_the_codec_leave_the_other_draws_alone():
    realistic, clean = load_profile("realistic").varied(**{"bursts.per_minute": 20}), frames(quiet(15))
    more = realistic.varied(echo={}, **{"line.jitter_ms": 30, "line.codec": "gsm", "line.concealment": True})
    assert [each for each in carried(more, clean)[1] if each.kind != "late_packet"] == carried(
        realistic, clean
    )[1]

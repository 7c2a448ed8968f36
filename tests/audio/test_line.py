import os
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.support.signals import buzz, decibels, frames, hiss, quiet, tone
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import BURST_KINDS, NOISE_KINDS, load_profile
from voicebench.errors import InputError
from voicebench.log.time import FRAME, RATE, ms

CLEAN, TELEPHONE = load_profile("clean"), load_profile("telephone")


def carried(profile, audio, seed=1):
    line = PhoneLine(profile, seed)
    output, effects = [], []
    for frame in audio:
        output.append(line.carry(frame))
        effects += line.effects()
        assert all(effect.end <= len(output) * FRAME for effect in effects[-2:])
    return np.stack(output), effects


def measured_snr(profile, voice, seed=1):
    """The noise is whatever differs from the same call without it."""
    clean = frames(*[voice, quiet(0.7)] * 20)
    mixed, speech = (carried(one, clean, seed)[0] for one in (profile, profile.varied(noise=None)))
    return decibels(speech[clean.any(1)]) - decibels(mixed - speech)


def test_clean_changes_nothing():
    clean = frames(buzz(0.5), quiet(0.5))
    np.testing.assert_array_equal(carried(CLEAN, clean)[0], clean)


@pytest.mark.parametrize("kind", NOISE_KINDS)
@pytest.mark.parametrize(("base", "snr", "tilt"), [(TELEPHONE, 15, 0.6), (TELEPHONE, 5, 1.5), (CLEAN, 10, 1)])
def test_measured_snr_is_the_profiles(kind, base, snr, tilt):
    profile = base.varied(**{"noise.kinds": kind, "noise.snr_db": snr})
    assert measured_snr(profile, buzz(1, tilt=tilt)) == pytest.approx(snr, abs=1)


def test_the_snr_also_shows_in_the_recording_alone():
    output, _ = carried(load_profile("noisy").varied(bursts=None), frames(*[buzz(1), quiet(1)] * 20))
    seconds = output.reshape(20, 2, RATE)
    assert decibels(seconds[:, 0]) - decibels(seconds[:, 1, FRAME:]) == pytest.approx(15, abs=1)


def test_a_users_file_is_calibrated_despite_its_level_and_silences(tmp_path):
    soundfile.write(tmp_path / "hum.wav", np.concatenate([hiss(3, -50), quiet(9), hiss(3, -40)]), RATE)
    profile = TELEPHONE.varied(**{"noise.files": tmp_path / "hum.wav", "noise.snr_db": 10})
    assert measured_snr(profile, buzz(1)) == pytest.approx(10, abs=1)
    assert PhoneLine(profile, 0).conditions == {"noise": "hum.wav", "snr_db": 10}


def test_a_silent_noise_file_is_refused(tmp_path):
    soundfile.write(tmp_path / "none.wav", quiet(1), RATE)
    with pytest.raises(InputError, match=r"none\.wav: silent"):
        PhoneLine(CLEAN.varied(**{"noise.files": tmp_path / "none.wav"}), 0)


@pytest.mark.parametrize(("drift", "swing"), [(0, 0), (3, 6)])
def test_the_noise_level_drifts_as_set(tmp_path, drift, swing):
    soundfile.write(tmp_path / "steady.wav", hiss(20, -20), RATE)
    profile = CLEAN.varied(**{"noise.files": tmp_path / "steady.wav", "noise.drift_db": drift})
    levels = [decibels(piece) for piece in carried(profile, frames(quiet(14)))[0].reshape(28, -1)]
    assert np.ptp(levels) == pytest.approx(swing, abs=0.6)


@pytest.mark.parametrize("kind", NOISE_KINDS)
def test_noise_does_not_loop(kind):
    noise = carried(TELEPHONE.varied(**{"noise.kinds": kind}), frames(quiet(30)))[0].ravel()[::3]
    echoes = np.fft.irfft(np.abs(np.fft.rfft(noise, 2 * len(noise))) ** 2)
    assert np.abs(echoes[8000 : len(noise)]).max() < 0.1 * echoes[0]


@pytest.mark.parametrize(
    ("hz", "least", "most"),
    [(100, -99, -30), (300, -4, -2), (1000, -0.3, 0.3), (3000, -0.5, 0.3), (3400, -4, -2), (5000, -999, -45)],
)
def test_the_telephone_band(hz, least, most):
    assert least < decibels(carried(TELEPHONE, frames(tone(0.3, hz)))[0][3:]) + 24 < most


@pytest.mark.parametrize("codec", ["ulaw", "alaw"])
def test_g711_adds_its_quantisation_noise(codec):
    clean = frames(buzz(0.5))
    coded, plain = (carried(TELEPHONE.varied(**{"line.codec": name}), clean)[0] for name in (codec, "none"))
    assert 33 < decibels(plain) - decibels(coded - plain) < 40


def test_the_whole_line_delays_by_under_5_ms():
    profile = load_profile("realistic").varied(noise=None, bursts=None, **{"muffling.probability": 1})
    click = quiet(0.1)
    click[100] = 0.9
    assert 0 <= np.abs(carried(profile, frames(click))[0]).argmax() - 100 < ms(5)


def test_packets_are_lost_in_bursts_where_the_log_says():
    profile = CLEAN.varied(**{"line.packet_loss": 0.1, "line.loss_burst_ms": 60})
    output, losses = carried(profile, np.tile(frames(tone(1)), (400, 1)))
    logged = [frame for loss in losses for frame in range(loss.at // FRAME, loss.end // FRAME)]
    assert logged == np.flatnonzero(~output.any(1))[: len(logged)].tolist()
    assert np.mean(~output.any(1)) == pytest.approx(0.1, abs=0.015)
    assert len(logged) / len(losses) == pytest.approx(3, abs=0.3)


@pytest.mark.parametrize("kind", BURST_KINDS)
def test_bursts_sound_where_the_log_says(kind):
    profile = CLEAN.varied(**{"bursts.kinds": kind, "bursts.per_minute": 12, "bursts.snr_db": 6})
    output, bursts = carried(profile, frames(quiet(40)))
    output = output.ravel()[: bursts[-1].end]
    assert {burst.detail for burst in bursts} == {kind}
    assert np.median([decibels(output[burst.at : burst.end]) for burst in bursts]) == pytest.approx(
        -30, abs=1
    )
    for burst in bursts:
        output[burst.at : burst.end] = 0
    assert not output[: bursts[-1].at].any()


def test_reverb_decays_at_its_rate_and_keeps_the_level():
    output, _ = carried(CLEAN.varied(**{"reverb.rt60_ms": 600}), frames(hiss(1, -24), quiet(1)))
    assert decibels(output[10:50]) == pytest.approx(-24, abs=0.5)
    assert decibels(output[51:55]) - decibels(output[61:65]) == pytest.approx(20, abs=2)


def test_muffling_dulls_some_whole_phrases():
    profile = CLEAN.varied(**{"muffling.probability": 0.5})
    output, _ = carried(profile, frames(*[tone(0.2, 3000), quiet(1)] * 20))
    assert {round(decibels(phrase[1:10]) + 24) for phrase in output.reshape(20, 60, -1)} == {0, -12}


def test_a_seed_repeats_and_another_differs():
    profile, clean = load_profile("realistic"), frames(buzz(1), quiet(1))
    first, again, other = (carried(profile, clean, seed)[0] for seed in (7, 7, 8))
    np.testing.assert_array_equal(first, again)
    assert not np.allclose(first, other)
    assert {PhoneLine(load_profile("noisy"), seed).conditions["noise"] for seed in range(20)} == set(
        NOISE_KINDS
    )


def checksums():
    clean = frames(*[quiet(1.3), hiss(0.5, -24)] * 4)
    hall = load_profile("realistic").varied(**{"reverb.rt60_ms": 900, "bursts.per_minute": 30})
    profiles = [hall.varied(**{"noise.kinds": kind}) for kind in NOISE_KINDS]
    return [zlib.crc32(carried(profile, clean)[0].tobytes()) for profile in profiles]


@pytest.mark.parametrize("threads", ["1", "2"])
def test_a_seed_repeats_with_any_number_of_blas_threads(threads):
    """Workers have one thread, and a program that calls the API has as many as it likes."""
    printed = subprocess.check_output(
        [sys.executable, "-c", "from tests.audio.test_line import checksums; print(checksums())"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": threads},
        text=True,
    )
    assert printed.strip() == str(checksums())


def test_changing_one_factor_leaves_the_other_draws_alone():
    profile = load_profile("realistic").varied(**{"line.codec": "none", "bursts.per_minute": 20})
    clean = frames(quiet(15))
    _, effects = carried(profile, clean)
    assert {effect.kind for effect in effects} == {"burst", "packet_loss"}
    assert carried(profile.varied(noise=None, reverb=None), clean)[1] == effects
    soft, loud = (carried(profile.varied(bursts=None, **{"noise.snr_db": snr}), clean)[0] for snr in (30, 10))
    np.testing.assert_allclose(10 * soft, loud, atol=1e-5)


@pytest.mark.parametrize(
    "extremes",
    [
        {"line.packet_loss": 0.9, "line.loss_burst_ms": 20, "line.band": [1000, 1500], "noise.drift_db": 10},
        {
            "line.packet_loss": 1e-300,
            "reverb.rt60_ms": 50,
            "bursts.per_minute": 0,
            "muffling.cutoff_hz": 8000,
        },
        {
            "line": {},
            "noise.snr_db": -30,
            "bursts.per_minute": 30,
            "bursts.snr_db": -30,
            "reverb.rt60_ms": 2000,
        },
    ],
)
def test_the_limits_of_every_setting_give_audio(extremes):
    output, _ = carried(load_profile("realistic").varied(**extremes), frames(buzz(2), quiet(3)), seed=-1)
    assert output.dtype == np.float32
    assert 0 < np.abs(output).max() <= 1


@pytest.mark.parametrize("seed", range(5))
def test_noise_made_ahead_for_a_silence_joins_the_speech_that_ends_it(seed):
    lossy = {"line.codec": "none", "line.packet_loss": 0.2, "line.loss_burst_ms": 300}
    profile = load_profile("noisy").varied(**lossy)
    clean = frames(*[quiet(0.74), buzz(0.3)] * 8)
    ahead, effects = carried(profile, clean, seed)
    # With no frame quite silent, each is carried by itself.
    one_by_one, same_effects = carried(profile, clean + np.float32(1e-9), seed)
    np.testing.assert_allclose(ahead, one_by_one, atol=1e-5)
    assert effects == same_effects != []

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.signals import at_level, buzz, frames, hiss, quiet, tone
from voicebench.audio.activity import ActivityDetector
from voicebench.audio.frames import SILENT_FRAME
from voicebench.log.time import seconds


def spans(*pieces):
    detector = ActivityDetector()
    found = [*map(detector.push, frames(*pieces)), detector.finish()]
    return [(seconds(span[0]), seconds(span[1])) for span in found if span]


def near(*expected):
    return [pytest.approx(span, abs=0.003) for span in expected]


@pytest.mark.parametrize("sound", [buzz, tone])
@pytest.mark.parametrize("dbfs", [-6, -20, -45])
def test_edges_are_exact_at_any_level(sound, dbfs):
    found = spans(quiet(0.313), sound(6, dbfs=dbfs), quiet(0.9), sound(0.1, dbfs=dbfs), quiet(1))
    assert found == near((0.313, 6.313), (7.213, 7.313))


@pytest.mark.parametrize("dbfs", [-20, -45])
def test_consonants_around_a_vowel_belong_to_it(dbfs):
    consonant = hiss(0.12, dbfs - 15)
    found = spans(quiet(0.5), consonant, quiet(0.05), buzz(0.4, dbfs=dbfs), consonant, quiet(1))
    assert found == near((0.5, 1.19))


@pytest.mark.parametrize(("dbfs", "noise"), [(-20, -70), (-20, -55), (-20, -45), (-45, -65)])
def test_comfort_noise_between_sentences_moves_nothing(dbfs, noise):
    gap, sentence = hiss(0.9, noise), buzz(1, dbfs=dbfs)
    found = spans(quiet(1), hiss(0.3, noise), sentence, gap, sentence, gap, quiet(1), gap, quiet(1))
    assert found == near((1.3, 2.3), (3.2, 4.2))


@pytest.mark.parametrize("noise", [-60, -45, -36])
def test_speech_is_found_over_a_steady_background(noise):
    speech = np.concatenate([quiet(2), tone(1, dbfs=-15), quiet(2)])
    assert spans(speech + hiss(5, noise)) == near((2, 3))


def test_rumble_hum_and_an_offset_are_not_sound():
    rumble = at_level(np.convolve(hiss(3, 0), np.ones(20), "same"), -48)
    assert spans(rumble, quiet(1), tone(2, 60, -60), quiet(1), quiet(1) + 0.05) == []


@pytest.mark.parametrize("dbfs", [-20, -45])
def test_a_long_hiss_in_a_word_is_not_taken_for_the_noise_floor(dbfs):
    vowel = buzz(0.5, dbfs=dbfs)
    word = np.concatenate([vowel, hiss(0.24, dbfs - 2), vowel])
    assert spans(word, quiet(1), word) == near((0, 1.24), (2.24, 3.48))


def test_a_long_faint_consonant_at_the_end_is_kept():
    assert spans(buzz(0.5), hiss(0.2, -46), quiet(1)) == near((0, 0.7))


def test_short_gaps_are_bridged_and_long_ones_are_not():
    word = buzz(0.25)
    assert spans(word, quiet(0.45), word, quiet(0.55), word) == near((0, 0.95), (1.5, 1.75))


def test_it_tells_what_is_happening_now():
    detector = ActivityDetector()

    def state_after(audio):
        for frame in frames(audio):
            detector.push(frame)
        return detector.sounding, detector.onset, detector.last_sound

    assert state_after(quiet(1)) == (False, None, 0)
    assert state_after(tone(0.02)) == (True, pytest.approx(24000, abs=5), pytest.approx(24480, abs=5))
    assert state_after(quiet(0.2)) == (False, pytest.approx(24000, abs=5), pytest.approx(24480, abs=5))
    assert state_after(quiet(0.4)) == (False, None, pytest.approx(24480, abs=5))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([tone, hiss]), st.floats(0.001, 0.8), st.integers(-100, -5)), min_size=1
    )
)
def test_spans_are_ordered_and_inside_the_audio(script):
    pieces = [sound(length, dbfs=dbfs) for sound, length, dbfs in script]
    edges = [edge for span in spans(*pieces) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= seconds(frames(*pieces).size) for edge in edges)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from([quiet, buzz, partial(hiss, dbfs=-50)]), st.integers(1, 70)), max_size=8
    )
)
def test_skipping_a_long_silence_changes_nothing(pieces):
    skipping, thorough = ActivityDetector(), ActivityDetector()
    for frame in frames(quiet(0.02), *(sound(length / 50) for sound, length in pieces)):
        assert skipping.push(frame if frame.any() else SILENT_FRAME) == thorough.push(frame)
        assert (skipping.onset, skipping.sounding) == (thorough.onset, thorough.sounding)
    assert skipping.finish() == thorough.finish()

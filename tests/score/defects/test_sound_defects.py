"""Faults planted in synthetic speech, and sound speech that must not be taken for them."""

from functools import cache

import numpy as np
import pytest

from tests.support.sounded_calls import Sound, graded, store_call
from voicebench.annotate.listening import RecordingListener, load_listening
from voicebench.audio.codecs import decode_alaw, decode_ulaw, encode_ulaw, resample
from voicebench.log.time import RATE, ms
from voicebench.score.defects import VERSION, find_defects, worth_rehearing, worth_verifying
from voicebench.speech.acoustics import may_not_be_speech
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import Voice

LINES = (
    "Good morning, you have reached the library. What can I do for you?",
    "That book is due back on Friday, and I can renew it for three more weeks.",
    "Your card ends in 4, 4, 1, 9. Would you like anything else today?",
)
VOICES = ("john", "ljspeech")


@cache
def spoken(text, voice="john"):
    return synthesise(text, Voice(f"en_US-{voice}-medium")).audio


def noise(length, level=0.1):
    return (np.random.default_rng(0).standard_normal(length) * level).astype(np.float32)


def notes(*pitches, each=0.25):
    time = np.arange(int(each * RATE)) / RATE
    played = [
        sum(np.sin(2 * np.pi * hz * n * time) / n for n in (1, 2, 3)) * np.exp(-6 * time) for hz in pitches
    ]
    return (0.12 * np.concatenate(played)).astype(np.float32)


def typing(length):
    return noise(length, 0.2) * np.exp(-(np.arange(length) % ms(130)) / ms(6)).astype(np.float32)


def through(decode):
    return lambda audio: resample(decode(encode_ulaw(resample(audio, RATE, 8000))), 8000, RATE)


def at_speed(speed):
    return lambda audio: resample(audio, round(RATE * speed), RATE)


def with_dropouts(audio):
    return audio * (np.arange(len(audio)) % ms(330) >= ms(60))


def starved(audio):
    return np.concatenate(
        [np.pad(audio[at : at + ms(350)], (0, ms(250))) for at in range(0, len(audio), ms(350))]
    )


def hurried(audio):
    return audio[np.arange(len(audio)) % ms(90) < ms(30)]


def measured(folder, sounds):
    log = store_call(folder, sounds)
    listener = RecordingListener(folder, log)
    listener.measure()
    return log, listener.found


def kinds(defects):
    return [defect.kind for defect in defects]


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        *((at_speed(speed), "wrong_pitch") for speed in (0.5, 2 / 3, 1.5, 2)),
        (with_dropouts, "choppy"),
        (starved, "choppy"),
        (lambda audio: np.clip(audio * 12, -1, 1), "clipping"),
        (lambda audio: np.clip(audio * 12, -1, 1) / 5, "clipping"),
        (lambda audio: audio / 30, "too_quiet"),
        (lambda audio: audio / 150, "too_quiet"),
        (through(decode_alaw), "unintelligible"),
        (hurried, "unintelligible"),
    ],
)
def test_a_planted_fault_is_reported_once_in_each_turn(tmp_path, voice, fault, kind):
    found = find_defects(*measured(tmp_path, [Sound(fault(spoken(text, voice)), text) for text in LINES]))
    assert set(kinds(found)) == {kind}
    assert 2 <= len(found) <= len(LINES)
    assert all(defect.evidence and defect.at < defect.end for defect in found)


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize("recognised", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda audio: audio,
        through(decode_ulaw),
        lambda audio: audio / 5.5,
        lambda audio: audio * 0.99 / abs(audio).max(),
        lambda audio: audio + noise(len(audio), 0.008),
    ],
)
def test_sound_speech_has_no_defect_and_costs_no_recognition(tmp_path, voice, recognised, change):
    sounds = [Sound(change(spoken(text, voice)), text, recognised) for text in LINES]
    call = measured(tmp_path, sounds)
    assert (find_defects(*call), worth_verifying(*call), worth_rehearing(*call)) == ((), set(), set())
    assert not any(may_not_be_speech(sound.audio) for sound in sounds)


@pytest.mark.parametrize("pause", [0.1, 1.0, 4.0])
@pytest.mark.parametrize(
    "filler", [typing(2 * RATE), notes(880, 660, each=0.5), notes(*[262, 330, 392, 523, 440, 349] * 3)]
)
def test_typing_a_chime_and_music_are_not_speech_gone_wrong(tmp_path, filler, pause):
    first, second = (Sound(spoken(text), text) for text in LINES[:2])
    assert find_defects(*measured(tmp_path, [first, Sound(filler, pause=pause), second])) == ()


@pytest.mark.parametrize("text", ["", LINES[1]])
def test_static_in_place_of_a_reply_is_unintelligible(tmp_path, text):
    log = store_call(tmp_path, [Sound(spoken(LINES[0]), LINES[0]), Sound(noise(4 * RATE), text)])
    card = graded(tmp_path, log)
    assert (kinds(card.defects), card.versions["defects"]) == (["unintelligible"], VERSION)
    assert load_listening(tmp_path).stretches
    assert graded(tmp_path, log).defects == card.defects
    assert graded(tmp_path, log, listen="off").defects == ()


@pytest.mark.parametrize(
    "change",
    [
        lambda audio: noise(len(audio)),
        lambda audio: np.sin(np.arange(len(audio), dtype=np.float32) / 15) / 5,
        lambda audio: (audio * 32767).astype(np.int16).byteswap().astype(np.float32) / 32768,
        through(decode_alaw),
        at_speed(0.5),
        at_speed(3),
    ],
)
def test_noise_tones_and_gross_pitch_may_not_be_speech(change):
    assert may_not_be_speech(change(spoken(LINES[1])))


@pytest.mark.parametrize("length", [0, 10, RATE])
def test_silence_of_any_length_can_be_measured(tmp_path, length):
    may_not_be_speech(np.zeros(length, np.float32))
    assert find_defects(*measured(tmp_path, [Sound(np.zeros(length, np.float32))])) == ()


def test_markup_counts_only_if_it_was_spoken(tmp_path_factory):
    def found(said):
        folder = tmp_path_factory.mktemp("call")
        return kinds(
            graded(folder, store_call(folder, [Sound(spoken(said), "It is due on **Friday**.")])).defects
        )

    assert found("It is due on asterisk asterisk Friday asterisk asterisk.") == ["markup"]
    assert found("It is due on Friday.") == []


def test_a_link_that_was_read_with_its_brackets_is_markup(tmp_path):
    said = spoken("See bracket our help page bracket, for more.")
    sound = Sound(said, "See [our help page](https://example.com) for more.")
    assert "markup" in kinds(graded(tmp_path, store_call(tmp_path, [sound])).defects)


def test_two_late_chunks_of_one_length_are_choppy(tmp_path):
    audio = spoken(LINES[1])
    half = len(audio) // 2
    for at in (half + np.abs(audio[half:]).argmax(), np.abs(audio[:half]).argmax()):
        audio = np.insert(audio, at, np.zeros(ms(60)))
    assert kinds(find_defects(*measured(tmp_path, [Sound(audio, LINES[1])]))) == ["choppy"]


def test_code_that_the_synthesiser_dropped_is_no_defect(tmp_path):
    text = '{"name": "find_book", "arguments": {"title": "Emma"}} Let me look that up.'
    assert graded(tmp_path, store_call(tmp_path, [Sound(spoken("Let me look that up."), text)])).defects == ()


def test_a_repeat_that_the_recogniser_merged_is_found_in_the_sound(tmp_path):
    text = "Could you give me the title of the book?"
    twice = np.tile(np.pad(spoken(text), (0, ms(250))), 2)
    assert kinds(graded(tmp_path, store_call(tmp_path, [Sound(twice, text, True)])).defects) == ["repetition"]


def test_audio_that_stops_before_its_transcript_is_cut_off(tmp_path):
    audio = spoken(LINES[1])
    log = store_call(tmp_path, [Sound(audio[: len(audio) // 2], LINES[1])])
    assert kinds(graded(tmp_path, log).defects) == ["self_cut_off"]

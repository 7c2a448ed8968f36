import numpy as np
import pytest

from tests.support.signals import frames
from voicebench.audio.frames import silence
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import load_profile
from voicebench.language.values import digits_in, normalised_words
from voicebench.log.time import FRAME, RATE, ms
from voicebench.speech.nonverbal import murmur
from voicebench.speech.recognition import Recognition, _without_loops, recognise
from voicebench.speech.tts import cough, synthesise
from voicebench.speech.vad import VoiceDetector, speech_spans
from voicebench.speech.voices import AGENT_VOICE
from voicebench.speech.whisper import log_mel

SENTENCE = "Please turn the phone off and on again."
PROMPT = "Phone support: SIM card, mobile data, speed tests, picture messages."


def buzz(hertz):
    time = np.arange(2 * RATE) / RATE
    phase = 2 * np.pi * hertz * (time + 0.002 * np.sin(8 * np.pi * time))
    return (0.05 * sum(np.sin(rank * phase) / rank for rank in range(1, 20))).astype(np.float32)


def over_noisy_line(*parts, kind="street"):
    line = PhoneLine(load_profile("noisy").varied(**{"noise.kinds": [kind], "bursts": None}), seed=1)
    return np.array([line.carry(frame) for frame in frames(*parts)])


def test_a_phone_number_survives_a_noisy_line_the_same_way_each_time():
    speech = synthesise("My number is 415-867-5309.", AGENT_VOICE).audio
    audio = over_noisy_line(silence(ms(300)), speech, silence(ms(300))).ravel()
    heard = recognise(audio)
    assert [run.digits for run in digits_in(heard.text)] == ["4158675309"]
    assert heard.confidence > 0.5
    assert recognise(audio) == heard


def test_long_audio_is_heard_whole_with_word_times():
    spoken = synthesise(SENTENCE, AGENT_VOICE)
    starts = (2 * RATE, 33 * RATE)
    audio = silence(37 * RATE)
    for start in starts:
        audio[start : start + len(spoken.audio)] = spoken.audio
    heard = recognise(audio, words=True)
    assert normalised_words(heard.text) == normalised_words(SENTENCE) * 2
    assert [word.text for word in heard.words] == heard.text.split()
    true_starts = [start + word.start for start in starts for word in spoken.words]
    assert [word.start for word in heard.words] == pytest.approx(true_starts, abs=ms(300))


def test_nothing_is_invented_for_silence_noise_or_a_cough():
    noise = over_noisy_line(silence(3 * RATE)).ravel()
    for audio in (silence(0), silence(RATE), noise, noise[:10], cough(0).audio):
        assert recognise(audio) == Recognition("", (), 0.0)


@pytest.mark.parametrize(
    "hum",
    [
        np.pad(murmur("mm-hmm", 210, 1) * 0.08, ms(300)),
        np.pad(murmur("mm-hmm", 130, 0.5) * 0.08, ms(300)),
        np.pad(buzz(120), ms(300)),
    ],
)
def test_the_prompt_is_not_given_back_for_a_hum(hum):
    """With no guard, each of these comes back as "Phone support"."""
    assert not set(normalised_words(recognise(hum, prompt=PROMPT).text)) & set(normalised_words(PROMPT))


@pytest.mark.parametrize("text", ["Phone support.", "SIM card.", "Mobile data, picture messages."])
def test_the_prompts_words_are_kept_when_they_were_said(text):
    audio = over_noisy_line(np.pad(synthesise(text, AGENT_VOICE).audio, ms(300))).ravel()
    assert normalised_words(recognise(audio, prompt=PROMPT).text) == normalised_words(text)


def test_a_backchannel_is_heard_as_one():
    audio = np.pad(synthesise("Uh-huh.", AGENT_VOICE).audio, ms(300))
    assert normalised_words(recognise(audio).text) == ["uh", "huh"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Yes, please Yes, please.", "Yes, please"),
        ("Well, it is off. It is off. It is", "Well, it is off."),
        ("It is 5 5 5 8 6 7", "It is 5 5 5 8 6 7"),
    ],
)
def test_repetition_is_found(text, kept):
    assert _without_loops(text) == kept


@pytest.mark.parametrize("bands", [80, 128])
def test_features_equal_faster_whispers(bands):
    from faster_whisper.feature_extractor import FeatureExtractor

    audio = synthesise(SENTENCE, AGENT_VOICE).audio[:32_000]
    np.testing.assert_allclose(log_mel(audio, bands), FeatureExtractor(bands)(audio, padding=0), atol=1e-3)


@pytest.mark.parametrize("kind", ["cafe", "tv", "street", "car"])
def test_the_talker_is_detected_and_the_background_is_not(kind):
    speech, detector = synthesise(SENTENCE, AGENT_VOICE).audio, VoiceDetector()
    heard = over_noisy_line(silence(10 * RATE), speech, silence(10 * RATE), kind=kind)
    speaking = np.flatnonzero([detector.push(frame) for frame in heard]) * FRAME - 10 * RATE
    assert 0 <= speaking[0] < ms(250)
    assert -ms(200) < speaking[-1] - len(speech) < ms(1300 if kind == "tv" else 500)
    assert np.diff(speaking).max() < ms(400)


def test_a_faint_talker_on_a_quiet_line_is_detected():
    detector = VoiceDetector()
    heard = frames(silence(RATE), synthesise(SENTENCE, AGENT_VOICE).audio / 10)
    assert np.mean([detector.push(frame) for frame in heard][RATE // FRAME :]) > 0.8


@pytest.mark.parametrize("gain", [0.02, 1, 2])
def test_spans_in_a_recording_at_any_level(gain):
    speech = synthesise(SENTENCE, AGENT_VOICE).audio * np.float32(gain)
    spans = speech_spans(np.concatenate((silence(RATE), speech, silence(RATE), speech)))
    edges = np.cumsum((RATE, len(speech), RATE, len(speech)))
    assert np.ravel(spans) == pytest.approx(edges, abs=ms(200))
    assert speech_spans(silence(RATE)) == []

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest

from voicebench.audio.frames import SPEECH_LEVEL_DBFS
from voicebench.errors import InputError
from voicebench.files import cache_folder
from voicebench.log.time import FRAME, ms
from voicebench.speech import phrase_cache
from voicebench.speech.accents import ACCENTS
from voicebench.speech.nonverbal import pitch_of
from voicebench.speech.phonemes import phonemise
from voicebench.speech.tts import Voice, cough, synthesise
from voicebench.speech.voices import CALLER_VOICES

VOICE = Voice(CALLER_VOICES[0])
TEXT = "It has not worked - for $4.50, okay? Mm-hmm, yes."


def decibels(audio):
    return 10 * np.log10(np.mean(np.square(audio)) + 1e-12)


@pytest.mark.parametrize("model", CALLER_VOICES)
def test_speech_is_levelled_trimmed_and_timed(model):
    spoken = synthesise(TEXT, Voice(model))
    audio, words = spoken.audio, spoken.words
    assert [word.text for word in words] == TEXT.split()
    assert (words[0].start, words[-1].end) == (0, len(audio))
    assert all(0 <= after.start - before.end <= ms(450) for before, after in pairwise(words))
    assert [word.text for word in words if word.end - word.start < ms(40)] == ["-"]
    assert max(words, key=lambda word: word.end - word.start).text == "$4.50,"
    assert not audio[words[7].end : words[8].start].any()
    assert min(decibels(audio[: ms(5)]), decibels(audio[-ms(5) :])) > SPEECH_LEVEL_DBFS - 32
    frames = audio[: len(audio) // FRAME * FRAME].reshape(-1, FRAME)
    sounding = [frame for frame in frames if decibels(frame) > SPEECH_LEVEL_DBFS - 25]
    assert decibels(sounding) == pytest.approx(SPEECH_LEVEL_DBFS, abs=1)


def test_another_process_with_an_empty_cache_gives_the_same_samples(tmp_path):
    here = synthesise("Five, six. Thank you.", VOICE).audio
    (tmp_path / "models").symlink_to(cache_folder("models"))
    script = (
        "import sys; from voicebench.speech.tts import Voice, synthesise;"
        f"synthesise('Thank you.', {VOICE!r});"
        f"sys.stdout.buffer.write(synthesise('Five, six. Thank you.', {VOICE!r}).audio.tobytes())"
    )
    environment = os.environ | {"VOICEBENCH_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    for _cold_then_warm in range(2):
        assert subprocess.check_output([sys.executable, "-c", script], env=environment) == here.tobytes()


def test_threads_do_not_disturb_each_other():
    texts = ["One for me.", "Two for you.", "Three for all."] * 2
    with ThreadPoolExecutor(6) as pool:
        results = [spoken.audio.tobytes() for spoken in pool.map(lambda text: synthesise(text, VOICE), texts)]
    assert results[:3] == results[3:]
    assert len(set(results)) == 3


def test_rate_and_pitch_are_independent():
    plain, fast, high = (
        synthesise("I know my line is on all day long.", Voice(CALLER_VOICES[2], **change)).audio
        for change in ({}, {"rate": 1.4}, {"pitch": -4})
    )
    assert len(fast) < 0.87 * len(plain)
    assert len(high) == pytest.approx(len(plain), rel=0.12)
    assert 12 * np.log2(pitch_of(high) / pitch_of(plain)) == pytest.approx(-4, abs=1.5)


@pytest.mark.parametrize("text", ["", " ... ", "🙂 **", "你好 \x00 \ud800"])
def test_odd_text_keeps_its_tokens(text):
    spoken = synthesise(text, VOICE)
    assert [word.text for word in spoken.words] == text.split()
    assert all(0 <= word.start <= word.end <= len(spoken.audio) for word in spoken.words)


def test_words_that_espeak_joins_are_parted_again():
    assert phonemise(["has", "not", "for", "the", "A", "P"], "en")[:4] == ["həz", "nɒt ", "fə", "ðɪʲ "]


def test_every_accent_changes_the_phonemes_in_its_own_way():
    words = phonemise(["I", "think", "they", "go", "with", "very", "still", "days."], "en")
    said = {name: tuple(accent.apply(word, 1) for word in words) for name, accent in ACCENTS.items()}
    assert len(set(said.values())) == len(ACCENTS) >= 6
    assert all(accent.apply(word, 0) == word for accent in ACCENTS.values() for word in words)
    german = synthesise("Three.", Voice(VOICE.model, "german"))
    assert not np.array_equal(german.audio, synthesise("Three.", VOICE).audio)


def test_bad_voices_are_refused_by_name():
    with pytest.raises(InputError, match="Did you mean 'spanish'"):
        Voice(VOICE.model, "spansh")
    with pytest.raises(InputError, match="rate must be from"):
        Voice(VOICE.model, rate=0)


def test_coughs_follow_their_seed():
    assert cough(1).audio.tobytes() == cough(1).audio.tobytes() != cough(2).audio.tobytes()
    assert ms(300) < len(cough(1).audio) < ms(1100)


def test_the_cache_mends_damage_and_keeps_to_its_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path))
    assert phrase_cache.cached("key", lambda: b"first") == phrase_cache.cached("key", lambda: b"second")
    (file,) = tmp_path.glob("*/*/*")
    file.write_bytes(file.read_bytes()[:-1])
    assert phrase_cache.cached("key", lambda: b"third") == b"third"

    monkeypatch.setattr(phrase_cache, "MAX_BYTES", 20_000)
    for key in range(600):
        phrase_cache.cached(str(key), lambda: bytes(100))
    assert 10_000 < sum(file.stat().st_size for file in tmp_path.glob("*/*/*")) <= 20_000

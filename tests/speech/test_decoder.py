import shutil
from math import exp

import ctranslate2
import numpy as np
import pytest

from voicebench.audio.codecs import resample
from voicebench.errors import VoicebenchError
from voicebench.log.time import RATE
from voicebench.speech import whisper
from voicebench.speech.models import DEFAULT_WHISPER, decoder_folder, whisper_folder
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE


def test_it_decodes_as_ctranslate2_does():
    folder = whisper_folder(DEFAULT_WHISPER)
    ours, theirs = (
        whisper.Whisper(folder, decoder_folder(DEFAULT_WHISPER)),
        ctranslate2.models.Whisper(str(folder), intra_threads=1),
    )
    speech = resample(
        synthesise("Please turn the phone off and on again.", AGENT_VOICE).audio, RATE, whisper.RATE
    )
    start = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
    for audio, prompt, opening in (
        (speech, "phone", ["<|startofprev|>", "Ġphone", *start]),
        (speech, "", start),
        (np.zeros_like(speech), "", start),
    ):
        found = ours.decode(audio, 7 * whisper.RATE, prompt)
        (expected,) = theirs.generate(
            found.encoded,
            [opening],
            beam_size=1,
            max_length=60,
            return_scores=True,
            return_no_speech_prob=True,
        )
        assert found.no_speech == pytest.approx(expected.no_speech_prob, abs=0.05)
        if audio.any():
            assert found.tokens == expected.sequences_ids[0]
            assert found.confidence == pytest.approx(exp(expected.scores[0]), abs=0.05)


def test_a_users_model_that_is_cut_short_is_named(tmp_path, monkeypatch):
    folder = whisper_folder(DEFAULT_WHISPER)
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path / "cache"))
    shutil.copy(folder / "tokenizer.json", tmp_path)
    with (folder / "model.bin").open("rb") as whole:
        (tmp_path / "model.bin").write_bytes(whole.read(100_000))
    with pytest.raises(VoicebenchError, match=f"Could not prepare {tmp_path}"):
        decoder_folder(str(tmp_path))

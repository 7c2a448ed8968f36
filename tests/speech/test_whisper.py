import shutil
from itertools import combinations_with_replacement, pairwise
from math import exp, log
from pathlib import Path

import ctranslate2
import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from tests.support.ctranslate2_folder import write_ctranslate2
from voicebench.audio.codecs import resample
from voicebench.errors import VoicebenchError
from voicebench.log.time import RATE
from voicebench.speech import whisper
from voicebench.speech.models import DEFAULT_WHISPER, whisper_folder
from voicebench.speech.token_times import first_steps
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE

SENTENCE = "Please turn the phone off and on again."
START = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
WINDOW = 7 * whisper.RATE


@pytest.fixture(scope="module")
def their_folder(tmp_path_factory):
    names = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
    files = [hf_hub_download(DEFAULT_WHISPER, name) for name in names]
    write_ctranslate2(Path(files[0]).parent, folder := tmp_path_factory.mktemp("ctranslate2"))
    return folder


@pytest.fixture(scope="module")
def theirs(their_folder):
    return ctranslate2.models.Whisper(str(their_folder), intra_threads=1)


@pytest.fixture(scope="module")
def ours():
    return whisper.Whisper(whisper_folder(DEFAULT_WHISPER))


@pytest.fixture(scope="module")
def speech():
    return resample(np.pad(synthesise(SENTENCE, AGENT_VOICE).audio, (RATE // 4, 0)), RATE, whisper.RATE)


def encoded_by(model, audio):
    features = whisper.log_mel(np.pad(audio, (0, WINDOW - len(audio))), 80)
    return model.encode(ctranslate2.StorageView.from_array(np.ascontiguousarray(features[None])))


def test_it_decodes_as_ctranslate2_does(ours, theirs, speech):
    for audio, prompt, opening in (
        (speech, "phone", ["<|startofprev|>", "Ġphone", *START]),
        (speech, "", START),
        (np.zeros_like(speech), "", START),
    ):
        found = ours.decode(audio, WINDOW, prompt)
        (expected,) = theirs.generate(
            encoded_by(theirs, audio),
            [opening],
            beam_size=1,
            max_length=60,
            return_scores=True,
            return_no_speech_prob=True,
        )
        assert found.no_speech == pytest.approx(expected.no_speech_prob, abs=0.1)
        if audio.any():
            assert found.tokens == expected.sequences_ids[0]
            assert found.confidence == pytest.approx(exp(expected.scores[0]), abs=0.05)


@pytest.mark.parametrize("text", [SENTENCE[:-1], "Please turn the light off and on again"])
def test_it_aligns_as_ctranslate2_does(ours, theirs, their_folder, speech, text):
    tokenizer = Tokenizer.from_file(str(their_folder / "tokenizer.json"))
    tokens = tokenizer.encode(f" {text}", add_special_tokens=False).ids
    start = [*map(tokenizer.token_to_id, START[:3])]
    (expected,) = theirs.align(encoded_by(theirs, speech), start, [tokens], len(speech) // 160)
    surprisals, edges = ours.force(speech, WINDOW, text.split())
    assert surprisals == pytest.approx([-log(each) for each in expected.text_token_probs], abs=0.5, rel=0.1)
    reached = dict(reversed(expected.alignments))
    assert edges == pytest.approx([reached[token] / 50 for token in range(len(tokens) + 1)], abs=0.09)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(1, 3), st.integers(1, 5), st.integers(0, 1000))
def test_the_path_gathers_the_most_attention(tokens, steps, seed):
    attention = np.random.default_rng(seed).normal(size=(tokens, steps))

    def gathered(firsts):
        # A token ends at the step where the next begins, or just before it.
        spans = [
            max(row[first : stop + 1].sum(), row[first:stop].sum() if stop > first else -np.inf)
            for row, (first, stop) in zip(attention, pairwise(firsts), strict=False)
        ]
        return sum(spans) + attention[-1, firsts[-1] :].sum()

    paths = ([0, *rest] for rest in combinations_with_replacement(range(steps), tokens - 1))
    assert first_steps(attention) == max(paths, key=gathered)


def test_an_offline_machine_converts_the_ctranslate2_folder_in_its_cache(
    their_folder, speech, tmp_path, monkeypatch
):
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path))
    monkeypatch.setattr("voicebench.speech.models.with_download", None)
    shutil.copytree(their_folder, tmp_path / "models" / "openai--whisper-base.v1")
    assert whisper.Whisper(whisper_folder(DEFAULT_WHISPER)).decode(speech, WINDOW, "").text == SENTENCE


def test_a_users_ctranslate2_folder_is_read_or_named(their_folder, speech, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEBENCH_CACHE", str(tmp_path / "cache"))
    mine = shutil.copytree(their_folder, tmp_path / "mine")
    assert whisper.Whisper(whisper_folder(str(mine))).decode(speech, WINDOW, "").text == SENTENCE
    with (mine / "model.bin").open("r+b") as file:
        file.truncate(100_000)
    with pytest.raises(VoicebenchError, match=f"Could not prepare {mine}"):
        whisper_folder(str(mine))

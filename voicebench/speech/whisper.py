"""One Whisper model in CTranslate2, decoding greedily on one thread."""

from dataclasses import dataclass
from math import exp
from pathlib import Path
from typing import Any

import numpy as np

from voicebench.audio.frames import Audio

RATE = 16_000
FULL_WINDOW = 30 * RATE

_HOP = 160
_STEP_SECONDS = 0.02
_LONGEST_PROMPT = 120
_LONGEST_TEXT = 220
_TOKENS_PER_SECOND = 9


@dataclass(frozen=True, slots=True)
class Decoding:
    text: str
    tokens: list[int]
    confidence: float
    no_speech: float
    ran_on: bool  # it wrote more than anyone can say in the time
    encoded: Any


class Whisper:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        from faster_whisper.feature_extractor import FeatureExtractor
        from tokenizers import Tokenizer

        self._storage = ctranslate2.StorageView.from_array
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(self._model.n_mels)
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._start = [self._id(name) for name in ("<|startoftranscript|>", *task)]

    def decode(self, audio: Audio, window: int, prompt: str) -> Decoding:
        """`audio` is padded to `window` samples. The cost follows the window, which may be under 30 s."""
        features = self._features(np.pad(audio, (0, window - len(audio))), padding=0)
        encoded = self._model.encode(self._storage(np.ascontiguousarray(features[None], np.float32)))
        opening = [*self._start, self._id("<|notimestamps|>")]
        if prompt.strip():
            hint = self._tokenizer.encode(f" {prompt.strip()}", add_special_tokens=False).ids
            opening = [self._id("<|startofprev|>"), *hint[-_LONGEST_PROMPT:], *opening]
        most = min(_LONGEST_TEXT, 12 + _TOKENS_PER_SECOND * len(audio) // RATE)
        (result,) = self._model.generate(
            encoded,
            [opening],
            beam_size=1,
            # CTranslate2 writes at most half of this, and at most what the prompt leaves of it.
            max_length=max(2 * most, len(opening) + most),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text = " ".join(self._tokenizer.decode(tokens).split())
        return Decoding(
            text, tokens, exp(result.scores[0]), result.no_speech_prob, len(tokens) >= most, encoded
        )

    def word_edges(self, decoding: Decoding, samples: int) -> list[float]:
        """The second at which each word of the text starts, and at which the last one ends."""
        (result,) = self._model.align(decoding.encoded, self._start, [decoding.tokens], samples // _HOP)
        reached: dict[int, float] = {}
        for token, step in result.alignments:
            reached.setdefault(token, step * _STEP_SECONDS)
        edges: list[float] = []
        for count in range(len(decoding.tokens)):
            words = len(self._tokenizer.decode(decoding.tokens[: count + 1]).split())
            edges += [reached.get(count, samples / RATE)] * (words - len(edges))
        return [*edges, reached.get(len(decoding.tokens), samples / RATE)]

    def _id(self, token: str) -> int:
        return int(self._tokenizer.token_to_id(token))

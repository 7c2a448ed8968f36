"""One Whisper model on one thread. CTranslate2 encodes and aligns, and onnxruntime decodes, greedily."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, pairwise
from math import exp, inf, log
from pathlib import Path
from typing import Any

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.speech.decoder import TokenDecoder

RATE = 16_000
FULL_WINDOW = 30 * RATE

_HOP, _FOURIER_SIZE = 160, 400
_STEP_SECONDS = 0.02
_LONGEST_PROMPT = 120
_LONGEST_TEXT = 220
_TOKENS_PER_SECOND = 9
_LONGEST_SCORED = 440  # tokens; the decoder has 448 positions
_LEAST_CHANCE = 1e-12
_PUNCTUATION_NATS = 2  # what Whisper's own taste in punctuation may cost


@dataclass(frozen=True, slots=True)
class Decoding:
    text: str
    tokens: list[int]
    confidence: float
    no_speech: float
    ran_on: bool  # it wrote more than anyone can say in the time
    encoded: Any


class Whisper:
    def __init__(self, folder: Path, decoder: Path) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        self._storage = ctranslate2.StorageView.from_array
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        task = ["<|en|>", "<|transcribe|>"] if self._model.is_multilingual else []
        self._start = [self._id(name) for name in ("<|startoftranscript|>", *task)]
        self._decoder_folder = decoder
        config = json.loads((folder / "config.json").read_bytes())
        self._never, self._never_first = config["suppress_ids"], config["suppress_ids_begin"]
        self._last: tuple[Audio, int, Any] | None = None

    @cached_property
    def _decoder(self) -> TokenDecoder:
        """Loaded on first use, as most listening only aligns."""
        return TokenDecoder(self._decoder_folder)

    def decode(self, audio: Audio, window: int, prompt: str) -> Decoding:
        """Decodes `audio` padded to `window` samples.

        The cost grows with the window, which may be under 30 s.
        """
        encoded = self._encode(audio, window)
        opening = [*self._start, self._id("<|notimestamps|>")]
        if prompt.strip():
            hint = self._tokenizer.encode(f" {prompt.strip()}", add_special_tokens=False).ids
            opening = [self._id("<|startofprev|>"), *hint[-_LONGEST_PROMPT:], *opening]
        most = min(_LONGEST_TEXT, 12 + _TOKENS_PER_SECOND * len(audio) // RATE)
        state = self._decoder.begin(np.asarray(encoded))
        at_start, logits = self._decoder.advance(state, opening, [opening.index(self._start[0]), -1])
        logits[self._never_first] = -inf
        tokens: list[int] = []
        likelihood, end = 0.0, self._id("<|endoftext|>")
        while len(tokens) < most:
            logits[self._never] = -inf
            likelihood += _log_chance(logits, token := int(logits.argmax()))
            if token == end:
                break
            tokens.append(token)
            (logits,) = self._decoder.advance(state, [token])
        text = " ".join(self._tokenizer.decode(tokens).split())
        # Models differ in their name for this token, but not in its place.
        no_speech = exp(_log_chance(at_start, self._id("<|notimestamps|>") - 1))
        return Decoding(
            text, tokens, exp(likelihood / max(len(tokens), 1)), no_speech, len(tokens) >= most, encoded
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

    def log_likelihood(self, decoding: Decoding, text: str, samples: int) -> float:
        """Of `text` as the opening words of the audio that `decoding` was made from."""
        tokens = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids[:_LONGEST_SCORED]
        (result,) = self._model.align(decoding.encoded, self._start, [tokens], samples // _HOP)
        return sum(log(max(chance, _LEAST_CHANCE)) for chance in result.text_token_probs)

    def force(self, audio: Audio, window: int, words: Sequence[str]) -> tuple[list[float], list[float]]:
        """Aligns given words, which is far cheaper than decoding.

        Returns each word's surprisal in nats, punctuation aside, and the edges as `word_edges` gives them.
        """
        pieces = [self._tokenizer.encode(f" {word}", add_special_tokens=False).ids for word in words]
        tokens = [token for piece in pieces for token in piece]
        (result,) = self._model.align(self._encode(audio, window), self._start, [tokens], len(audio) // _HOP)
        costs = [-log(max(chance, _LEAST_CHANCE)) for chance in result.text_token_probs]
        texts = [self._tokenizer.decode([token]) for token in tokens]
        reached = {token: step * _STEP_SECONDS for token, step in reversed(result.alignments)}
        starts = [0, *accumulate(map(len, pieces))]
        surprisals = []
        for start, stop in pairwise(starts):
            spoken = [at for at in range(start, stop) if any(map(str.isalnum, texts[at]))]
            after = spoken[-1] + 1 if spoken and texts[spoken[-1]][-1].isdecimal() else len(tokens)
            # A number that goes on in the audio shows in what should have followed it.
            runs_on = max(0.0, costs[after] - _PUNCTUATION_NATS) if after < len(tokens) else 0.0
            surprisals.append(sum(costs[at] for at in spoken) + runs_on)
        return surprisals, [reached.get(start, len(audio) / RATE) for start in starts]

    def _encode(self, audio: Audio, window: int) -> Any:
        """Keeps its last result, as audio whose words do not align is decoded next."""
        if self._last is None or self._last[1] != window or not np.array_equal(self._last[0], audio):
            features = log_mel(np.pad(audio, (0, window - len(audio))), self._model.n_mels)
            encoded = self._model.encode(self._storage(np.ascontiguousarray(features[None], np.float32)))
            self._last = audio, window, encoded
        return self._last[2]

    def _id(self, token: str) -> int:
        return int(self._tokenizer.token_to_id(token))


def _log_chance(logits: Audio, token: int) -> float:
    peak = logits.max()
    return float(logits[token] - peak) - log(np.exp(logits - peak).sum())


def log_mel(audio: Audio, bands: int) -> Audio:
    """Whisper's input features.

    faster-whisper's version calls BLAS, whose idle threads then spin for as long as the model runs.
    """
    padded = np.pad(audio, _FOURIER_SIZE // 2, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FOURIER_SIZE)[::_HOP][:-1]
    taper = np.hanning(_FOURIER_SIZE + 1)[:-1].astype(np.float32)
    # With no `norm`, numpy works in double precision, which is four times slower.
    power = np.abs(np.fft.rfft(frames * taper, norm="ortho")).astype(np.float32) ** 2 * _FOURIER_SIZE
    levels = np.log10(np.maximum(np.einsum("bf,tf->bt", _mel_filters(bands), power), 1e-10))
    features: Audio = (np.maximum(levels, levels.max() - 8) + 4) / 4
    return features


@cache
def _mel_filters(bands: int) -> Audio:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz (15 mels), then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_FOURIER_SIZE, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, (0, 2 / (at[2] - at[0]), 0)) for at in corners], np.float32)

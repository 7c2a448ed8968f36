"""One Whisper model on one thread: decodes greedily, and aligns given words."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from math import exp, inf, log
from pathlib import Path
from typing import Any

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.speech.token_times import attention_to_audio, first_steps
from voicebench.speech.whisper_network import DecoderStep, Encoding, WhisperNetwork

RATE = 16_000
FULL_WINDOW = 30 * RATE

_HOP, _FOURIER_SIZE = 160, 400
_STEP = 2 * _HOP  # of the encoder
_STEPS_AFTER = 10  # of silence, which are encoded one by one like the audio
_LONGEST_PROMPT = 120
_LONGEST_TEXT = 220
_TOKENS_PER_SECOND = 9
_LONGEST_SCORED = 440  # tokens; the decoder has 448 positions
_MOST_NATS = -log(1e-12)  # for one token
_PUNCTUATION_NATS = 2  # what Whisper's own taste in punctuation may cost


@dataclass(frozen=True, slots=True)
class Decoding:
    text: str
    tokens: list[int]
    confidence: float
    no_speech: float
    ran_on: bool  # it wrote more than anyone can say in the time
    encoded: Encoding


class Whisper:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._network = WhisperNetwork(folder)
        self._tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._settings = json.loads((folder / "whisper.json").read_bytes())
        task = ["<|en|>", "<|transcribe|>"] if self._settings["multilingual"] else []
        self._start = [self._id(name) for name in ("<|startoftranscript|>", *task, "<|notimestamps|>")]
        self._end = self._id("<|endoftext|>")
        self._never = np.array(self._settings["never"], int)
        self._last: tuple[Audio, int, Encoding] | None = None

    def decode(self, audio: Audio, window: int, prompt: str) -> Decoding:
        """Decodes `audio` padded to `window` samples, which may be under 30 s."""
        encoded = self._encode(audio, window)
        opening = self._start
        if prompt.strip():
            hint = self._tokenizer.encode(f" {prompt.strip()}", add_special_tokens=False).ids
            opening = [self._id("<|startofprev|>"), *hint[-_LONGEST_PROMPT:], *opening]
        most = min(_LONGEST_TEXT, 12 + _TOKENS_PER_SECOND * len(audio) // RATE)
        (at_start, logits), past, _ = self._network.advance(encoded, None, opening, [-len(self._start), -1])
        logits[self._settings["never_first"]] = -inf
        tokens: list[int] = []
        likelihood = 0.0
        while len(tokens) < most:
            logits[self._never] = -inf
            likelihood += _log_chance(logits, token := int(logits.argmax()))
            if token == self._end:
                break
            tokens.append(token)
            (logits,), past, _ = self._network.advance(encoded, past, [token])
        text = " ".join(self._tokenizer.decode(tokens).split())
        # Models differ in their name for this token, but not in its place.
        no_speech = exp(_log_chance(at_start, self._start[-1] - 1))
        return Decoding(
            text, tokens, exp(likelihood / max(len(tokens), 1)), no_speech, len(tokens) >= most, encoded
        )

    def word_edges(self, decoding: Decoding, samples: int) -> list[float]:
        """The second at which each word of the text starts, and at which the last one ends."""
        step = self._forced(decoding.encoded, decoding.tokens, scored=False)
        reached = self._token_starts(decoding.encoded, step, samples)
        edges: list[float] = []
        for count in range(len(decoding.tokens)):
            words = len(self._tokenizer.decode(decoding.tokens[: count + 1]).split())
            edges += [reached[count]] * (words - len(edges))
        return [*edges, reached[-1]]

    def log_likelihood(self, decoding: Decoding, text: str) -> float:
        """Of `text` as the opening words of the audio that `decoding` was made from."""
        tokens = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids[:_LONGEST_SCORED]
        return -sum(self._surprisals(self._forced(decoding.encoded, tokens), tokens))

    def force(self, audio: Audio, window: int, words: Sequence[str]) -> tuple[list[float], list[float]]:
        """Aligns given words, which is far cheaper than decoding.

        Returns each word's surprisal in nats, punctuation aside, and the edges as `word_edges` gives them.
        """
        pieces = [self._tokenizer.encode(f" {word}", add_special_tokens=False).ids for word in words]
        tokens = [token for piece in pieces for token in piece]
        step = self._forced(encoded := self._encode(audio, window), tokens)
        costs, reached = self._surprisals(step, tokens), self._token_starts(encoded, step, len(audio))
        texts = [self._tokenizer.decode([token]) for token in tokens]
        starts = [0, *accumulate(map(len, pieces))]
        surprisals = []
        for start, stop in pairwise(starts):
            spoken = [at for at in range(start, stop) if any(map(str.isalnum, texts[at]))]
            after = spoken[-1] + 1 if spoken and texts[spoken[-1]][-1].isdecimal() else len(tokens)
            # A number that goes on in the audio shows in what should have followed it.
            runs_on = max(0.0, costs[after] - _PUNCTUATION_NATS) if after < len(tokens) else 0.0
            surprisals.append(sum(costs[at] for at in spoken) + runs_on)
        return surprisals, [reached[start] for start in starts]

    def _forced(self, encoded: Encoding, tokens: Sequence[int], *, scored: bool = True) -> DecoderStep:
        """The decoder's pass over a whole text. If `scored`, it has the logits that led to each token."""
        wanted = np.arange(len(tokens) if scored else 1) + len(self._start) - 1
        return self._network.advance(encoded, None, [*self._start, *tokens, self._end], wanted.tolist())

    def _surprisals(self, step: DecoderStep, tokens: Sequence[int]) -> list[float]:
        """Among the tokens of text alone, so the audio may end or go on at any point."""
        return [
            min(-_log_chance(logits[: self._end], token), _MOST_NATS) if token < self._end else _MOST_NATS
            for logits, token in zip(step.logits, tokens, strict=True)
        ]

    def _token_starts(self, encoded: Encoding, step: DecoderStep, samples: int) -> list[float]:
        """The second at which each token starts, and at which the last one ends."""
        scores = []
        for layer, head in self._settings["alignment_heads"]:
            keys = encoded.memory[2 * layer][0, head, : max(1, samples // _STEP)]
            size = keys.shape[1]
            queries = step.queries[layer][0, :, head * size : (head + 1) * size]
            scores.append(np.einsum("td,sd->ts", queries, keys) / size**0.5)
        attention = attention_to_audio(np.array(scores))[len(self._start) - 1 : -1]
        return [each * _STEP / RATE for each in first_steps(attention)]

    def _encode(self, audio: Audio, window: int) -> Encoding:
        """Keeps its last result, as audio whose words do not align is decoded next."""
        if self._last is None or self._last[1] != window or not np.array_equal(self._last[0], audio):
            length = min(window, (len(audio) // _STEP + _STEPS_AFTER) * _STEP)
            features = log_mel(np.pad(audio, (0, length - len(audio))), self._settings["bands"])
            self._last = audio, window, self._network.encode(features, (window // _HOP + 1) // 2)
        return self._last[2]

    def _id(self, token: str) -> int:
        return int(self._tokenizer.token_to_id(token))


def _log_chance(logits: Audio, token: int) -> float:
    peak = logits.max()
    return float(logits[token] - peak) - log(np.exp(logits - peak).sum())


def log_mel(audio: Audio, bands: int) -> Audio:
    """Whisper's input features. Not by BLAS, whose idle threads would spin for as long as the model runs."""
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

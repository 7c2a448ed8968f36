"""Runs a piper voice on one phrase, and tidies the result: level, silences and word times."""

import json
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from voicebench.audio.frames import SPEECH_LEVEL_DBFS, Audio
from voicebench.hub import onnx_session
from voicebench.log.time import FRAME, RATE, ms

# Half piper's usual randomness and a slower pace: Whisper makes fewer errors on a phone line.
_NOISE_SCALE = _DURATION_NOISE_SCALE = 0.333
_PACE = 1.15
_NOISE_SAMPLES = 65_537
_STEP = ms(2.5)
_SOUND = 10 ** (-26 / 20)  # of the speech level
_LONGEST_PAUSE = ms(240)
_PEAK = 0.98


@dataclass(frozen=True, slots=True)
class Phrase:
    audio: Audio
    spans: NDArray[np.int32]  # each word's start and end


class Synthesiser:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._config = json.loads((folder / "voice.json").read_bytes())
        self._lock = threading.Lock()
        self.language: str = self._config["espeak"]["voice"]

    def say(self, words: Sequence[str], rate: float, pitch: float, speaker: int = 0) -> Phrase:
        """Synthesises one phrase. `words` holds each word's phonemes."""
        ids = self._config["phoneme_id_map"]
        words = ["".join(phoneme for phoneme in word if phoneme in ids) for word in words]
        # Speaking slower and playing faster raises the pitch, and the formants with it.
        shift = 2 ** (pitch / 12)
        raw, durations = self._infer("".join(words).rstrip(), _PACE * shift / rate, speaker)
        audio = levelled(soxr.resample(raw, self._config["audio"]["sample_rate"] * shift, RATE))
        # After the start mark, each phoneme has a blank before it, in which its sound begins.
        starts = np.cumsum(durations)[::2] * len(audio) / durations.sum()
        edges = [0]
        for word, end in zip(words[:-1], accumulate(map(len, words)), strict=False):
            # The pause spans the punctuation and the space, so the word boundary goes in its middle.
            around = [end - 2 * word.endswith((", ", "; ", ": ")), end]
            edges.append(int(starts.take(around, mode="clip").mean()))
        return _trim_silence(audio, [*edges, len(audio)])

    def _infer(self, phonemes: str, length_scale: float, speaker: int) -> tuple[Audio, NDArray[np.float32]]:
        ids = self._config["phoneme_id_map"]
        sequence = [number for symbol in f"^{phonemes}" for number in (ids[symbol][0], ids["_"][0])] + ids[
            "$"
        ]
        rng = np.random.default_rng(zlib.crc32(phonemes.encode()))
        inputs = {
            "input": np.array([sequence], np.int64),
            "input_lengths": np.array([len(sequence)], np.int64),
            "scales": np.array([_NOISE_SCALE, length_scale, _DURATION_NOISE_SCALE], np.float32),
            "noise": rng.standard_normal(_NOISE_SAMPLES, np.float32),
        }
        if self._config.get("num_speakers", 1) > 1:
            inputs["sid"] = np.array([speaker], np.int64)
        with self._lock:
            audio, durations = self._session.run(["output", "durations"], inputs)
        return audio.ravel(), durations.ravel()

    @cached_property
    def _session(self) -> Any:
        """The ONNX session, loaded at the first phrase that the cache lacks."""
        return onnx_session(self.folder / "voice.onnx")


def levelled(audio: Audio) -> Audio:
    """The audio scaled to the speech level, measured over the frames that hold sound."""
    power = _power(audio, FRAME)
    sounding = power[power >= power.mean() / 100]
    gain = 10 ** (SPEECH_LEVEL_DBFS / 20) / max(float(np.sqrt(sounding.mean())), 1e-9)
    scaled: Audio = np.clip(audio * np.float32(gain), -_PEAK, _PEAK)
    return scaled


def _power(audio: Audio, step: int) -> Audio:
    power: Audio = np.square(np.pad(audio, (0, -len(audio) % step))).reshape(-1, step).mean(axis=1)
    return power


def _trim_silence(audio: Audio, edges: list[int]) -> Phrase:
    """Cuts the silence at both ends, shortens long pauses, and shrinks each word to its sound."""
    sounding = _power(audio, _STEP) > (_SOUND * 10 ** (SPEECH_LEVEL_DBFS / 20)) ** 2
    steps = np.flatnonzero(sounding)
    keep = np.zeros(len(sounding), bool)
    if len(steps):
        keep[steps[0] : steps[-1] + 1] = True
    half = _LONGEST_PAUSE // _STEP // 2
    for gap in np.flatnonzero(np.diff(steps) > 2 * half):
        keep[steps[gap] + half : steps[gap + 1] - half] = False
    kept = audio[np.repeat(keep, _STEP)[: len(audio)]]
    moved = np.concatenate(([0], np.cumsum(keep))) * _STEP
    spans = []
    for start, end in pairwise(edge // _STEP for edge in edges):
        inside = steps[(steps >= start) & (steps < end)]
        spans.append(moved[[inside[0], inside[-1] + 1] if len(inside) else [start, start]])
    spans[-1][1] = len(kept)
    return Phrase(kept, np.minimum(spans, len(kept)).astype(np.int32))

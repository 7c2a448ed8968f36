"""Runs the graphs that `whisper_graphs` writes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.hub import onnx_session

# The silence that fills the window is over half of most inputs, and one step of it is much like the next.
_SILENT_STEPS_AS_ONE = 4

# Each layer's keys and then its values, by batch, head, step and dimension.
Memory: TypeAlias = list[Audio]


class Encoding(NamedTuple):
    memory: Memory
    counts: Audio  # how many steps of the window each of its steps stands for


class DecoderStep(NamedTuple):
    logits: Audio  # for the token after each of the wanted ones
    past: Memory  # of all the tokens so far
    queries: list[Audio]  # what each layer looks for in the audio, for each new token


class WhisperNetwork:
    def __init__(self, folder: Path) -> None:
        self._audio, self._text = (onnx_session(folder / name) for name in ("audio.onnx", "text.onnx"))
        names = [each.name for each in self._text.get_inputs()]
        self._memory_names = [name for kind in ("audio_", "past_") for name in names if name.startswith(kind)]

    def encode(self, features: Audio, window: int) -> Encoding:
        """`features` end in silence, which is taken to go on until `window` steps. A step is two frames."""
        given = (features.shape[1] + 1) // 2
        silent = np.arange(window - 1, given - 1, -_SILENT_STEPS_AS_ONE)[::-1]
        positions = np.concatenate((np.arange(given), silent)).astype(np.int64)
        counts = np.diff(positions, prepend=-1).astype(np.float32)
        inputs = {
            "features": np.ascontiguousarray(features.T[None]),
            # The convolutions see the edge in the last step, so only the window's last may be that one.
            "steps": np.where(positions == window - 1, given - 1, np.minimum(positions, given - 2)),
            "positions": positions,
            "counts": counts,
        }
        return Encoding(self._audio.run(None, inputs), counts)

    def advance(
        self, encoded: Encoding, past: Memory | None, tokens: Sequence[int], wanted: Sequence[int] = (-1,)
    ) -> DecoderStep:
        past = past or [each[:, :, :0] for each in encoded.memory]
        start = past[0].shape[2]
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": np.arange(start, start + len(tokens), dtype=np.int64),
            "wanted": np.array(wanted, np.int64),
            "counts": encoded.counts,
        }
        *layers, logits = self._text.run(
            None, inputs | dict(zip(self._memory_names, encoded.memory + past, strict=True))
        )
        queries = layers[2::3]
        del layers[2::3]
        return DecoderStep(logits[0], layers, queries)

"""Runs the decoder that `decoder_graph` writes, a few tokens at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.hub import onnx_session


class TokenDecoder:
    def __init__(self, folder: Path) -> None:
        self._audio, self._text = (onnx_session(folder / name) for name in ("audio.onnx", "text.onnx"))
        names = [each.name for each in self._text.get_inputs()]
        self._audio_names = [name for name in names if name.startswith("audio_")]
        self._past_names = [name for name in names if name.startswith("past_")]

    def begin(self, encoded: Audio) -> dict[str, Any]:
        """The state before any token."""
        audio = self._audio.run(None, {"encoded": encoded})
        return dict(zip(self._audio_names, audio, strict=True)) | dict.fromkeys(
            self._past_names, audio[0][:, :, :0]
        )

    def advance(self, state: dict[str, Any], tokens: Sequence[int], wanted: Sequence[int] = (-1,)) -> Audio:
        """Adds the tokens to `state`, and returns the logits that follow each of the `wanted` ones."""
        start = state[self._past_names[0]].shape[2]
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": np.arange(start, start + len(tokens), dtype=np.int64),
            "wanted": np.array(wanted, np.int64),
        }
        *past, logits = self._text.run(None, state | inputs)
        state.update(zip(self._past_names, past, strict=True))
        rows: Audio = logits[0]
        return rows

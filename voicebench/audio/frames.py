"""Audio on the bus: mono float32 in [-1, 1] at `RATE`, moved one `FRAME` at a time."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicebench.log.time import FRAME

Audio: TypeAlias = NDArray[np.float32]

# Every voice is levelled to this RMS while it speaks, so that an SNR means the same for all.
SPEECH_LEVEL_DBFS = -24.0

SILENT_FRAME: Audio = np.zeros(FRAME, np.float32)
SILENT_FRAME.flags.writeable = False


def silence(samples: int) -> Audio:
    return np.zeros(samples, np.float32)


def to_pcm16(audio: Audio) -> bytes:
    # Not `clip`, whose Python wrapper costs more than the work on one frame.
    return np.maximum(np.minimum(np.rint(audio * 32768), 32767), -32768).astype("<i2").tobytes()


def from_pcm16(data: bytes) -> Audio:
    return np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / np.float32(32768)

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

_PCM16 = np.dtype("<i2")
_FULL_SCALE, _HIGHEST, _LOWEST = (np.array(value, np.float32) for value in (32768, 32767, -32768))


def silence(samples: int) -> Audio:
    return np.zeros(samples, np.float32)


def framed(audio: Audio) -> Audio:
    """The audio with one frame to a row, the last padded with silence."""
    return np.pad(audio, (0, -len(audio) % FRAME)).reshape(-1, FRAME)


def pcm16(audio: Audio) -> NDArray[np.int16]:
    # In place, with typed constants and no `clip`: on one frame, each call costs more than its work.
    scaled = audio * _FULL_SCALE
    np.maximum(np.minimum(scaled, _HIGHEST, out=scaled), _LOWEST, out=scaled)
    samples: NDArray[np.int16] = np.rint(scaled, out=scaled).astype(_PCM16)
    return samples


def to_pcm16(audio: Audio) -> bytes:
    return pcm16(audio).tobytes()


def from_pcm16(data: bytes) -> Audio:
    return np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / np.float32(32768)

"""What the player plays and draws.

A page opened from a file may neither fetch audio nor route it through Web Audio. So the waveform's peaks are
worked out here, and each way of muting is a file of its own, in which both sides stay in step to the sample.
"""

import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from numpy.typing import NDArray

from voicebench.errors import InputError

# "caller" is as the agent received them, and "clean" is the caller before the line.
MIXES = ("caller-agent", "caller", "agent", "clean-agent", "clean")

_PEAKS_PER_SECOND = 100
_MOST_PEAKS = 90_000
_PEAK_STEPS = 99
_QUIETEST_FULL_SCALE = 2000  # of 32767: a side with only hiss is not blown up to look like speech


@dataclass(frozen=True)
class Sound:
    recording: Path
    clean_track: Path | None

    @property
    def mixes(self) -> list[str]:
        return [mix for mix in MIXES if self._tracks.keys() >= set(mix.split("-"))]

    def flac(self, mix: str) -> bytes:
        samples, rate = self._recorded
        if mix == MIXES[0] and samples.shape[1] == 2:
            return self.recording.read_bytes()
        content = io.BytesIO()
        soundfile.write(
            content, np.column_stack([self._tracks[name] for name in mix.split("-")]), rate, format="FLAC"
        )
        return content.getvalue()

    def describe(self) -> dict[str, Any]:
        samples, rate = self._recorded
        seconds = len(samples) / rate
        count = max(1, min(_MOST_PEAKS, len(samples), round(seconds * _PEAKS_PER_SECOND)))
        peaks = {name: _peaks(track, count) for name, track in self._tracks.items()}
        return {"seconds": seconds, "mixes": self.mixes, "peaks": peaks, "steps": _PEAK_STEPS}

    @cached_property
    def _recorded(self) -> tuple[NDArray[np.int16], int]:
        return _read(self.recording)

    @cached_property
    def _tracks(self) -> dict[str, NDArray[np.int16]]:
        samples, rate = self._recorded
        tracks = {"caller": samples[:, 0], "agent": samples[:, -1]}
        if self.clean_track:
            clean, clean_rate = _read(self.clean_track)
            fits = clean_rate == rate and len(clean) == len(samples)
            if fits and not np.array_equal(clean[:, 0], samples[:, 0]):
                tracks["clean"] = clean[:, 0]
        return tracks


def _read(path: Path) -> tuple[NDArray[np.int16], int]:
    try:
        samples, rate = soundfile.read(path, dtype="int16", always_2d=True)
    except (soundfile.SoundFileError, ValueError, MemoryError) as error:
        raise InputError(f"{path.name} cannot be read as audio.") from error
    if not len(samples):
        raise InputError(f"{path.name} holds no audio.")
    return samples, rate


def _peaks(track: NDArray[np.int16], count: int) -> list[int]:
    starts = np.arange(count) * len(track) // count
    peaks = np.maximum.reduceat(np.abs(track.astype(np.int32)), starts)
    full_scale = max(float(np.quantile(peaks, 0.999)), _QUIETEST_FULL_SCALE)
    levels: list[int] = np.rint(np.minimum(peaks / full_scale, 1) * _PEAK_STEPS).astype(int).tolist()
    return levels

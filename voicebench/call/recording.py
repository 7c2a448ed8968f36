"""A call's recordings, written as it goes so that memory stays flat."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicebench.audio.frames import Audio
from voicebench.log.call_files import CALLER_TRACK, RECORDING
from voicebench.log.time import RATE

_FRAMES_PER_WRITE = 25


class Recorder:
    def __init__(self, folder: Path, *, narrowband: bool) -> None:
        rate = 8_000 if narrowband else 16_000
        self._stereo = soundfile.SoundFile(folder / RECORDING, "w", rate, 2, "PCM_16", format="FLAC")
        self._clean = soundfile.SoundFile(folder / CALLER_TRACK, "w", rate, 1, "PCM_16", format="FLAC")
        self._resampler = soxr.ResampleStream(RATE, rate, 3, quality="MQ")
        self._frames: list[tuple[Audio, Audio, Audio]] = []

    def add(self, received: Audio, played: Audio, clean: Audio) -> None:
        """The caller as the agent received them, the agent as played, and the caller before the line."""
        self._frames.append((received, played, clean))
        if len(self._frames) == _FRAMES_PER_WRITE:
            self._write(last=False)

    def close(self) -> None:
        with self._stereo, self._clean:
            self._write(last=True)

    def _write(self, *, last: bool) -> None:
        block = (
            np.array(self._frames, np.float32).transpose(0, 2, 1) if self._frames else np.zeros(0, np.float32)
        )
        self._frames.clear()
        tracks = self._resampler.resample_chunk(block.reshape(-1, 3), last=last).clip(-1, 1)
        try:
            self._stereo.write(tracks[:, :2])
            self._clean.write(tracks[:, 2])
        except (soundfile.LibsndfileError, AssertionError) as error:
            # libsndfile reports a full disk as a short write, which soundfile asserts against.
            raise OSError(f"Could not write {self._stereo.name}. Is the disk full?") from error

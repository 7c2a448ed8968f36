"""A call's recordings, written as it goes so that memory stays flat."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicebench.audio.frames import Audio, pcm16, silence
from voicebench.log.call_log import CALLER_TRACK, RECORDING
from voicebench.log.time import RATE

_FRAMES_PER_WRITE = 25
_COMPRESSION = 0.4  # as small as the default, and a third quicker


class Recorder:
    def __init__(self, folder: Path, *, narrowband: bool) -> None:
        rate = 8_000 if narrowband else 16_000
        self._stereo, self._clean = (
            soundfile.SoundFile(folder / name, "w", rate, channels, "PCM_16", compression_level=_COMPRESSION)
            for name, channels in ((RECORDING, 2), (CALLER_TRACK, 1))
        )
        self._resamplers = [soxr.ResampleStream(RATE, rate, 1) for _ in range(3)]
        self._frames: list[Audio] = []

    def add(self, received: Audio, played: Audio, clean: Audio) -> None:
        """Appends to each track: the caller as received, the agent as played, and the clean caller."""
        self._frames.extend((received, played, clean))
        if len(self._frames) == 3 * _FRAMES_PER_WRITE:
            self._write(last=False)

    def close(self) -> None:
        with self._stereo, self._clean:
            self._write(last=True)

    def _write(self, *, last: bool) -> None:
        frames, self._frames = self._frames, []
        left, right, clean = (
            pcm16(stream.resample_chunk(np.concatenate([silence(0), *frames[track::3]], dtype="f4"), last))
            for track, stream in enumerate(self._resamplers)
        )
        try:
            self._stereo.buffer_write(np.stack((left, right), axis=1), "int16")
            self._clean.buffer_write(clean, "int16")
        except (soundfile.LibsndfileError, AssertionError) as error:
            # libsndfile reports a full disk as a short write, which soundfile asserts against.
            raise OSError(f"Could not write {self._stereo.name}. Is the disk full?") from error

"""The GSM full-rate codec (06.10) on a stream, through libsndfile."""

import io

import numpy as np
import soundfile

from voicebench.audio.codecs import G711_RATE
from voicebench.audio.frames import Audio, pcm16

_PACKET_BYTES = 33  # for 20 ms
_ENDLESS = _PACKET_BYTES * 2**22  # a day


class _Pipe(io.RawIOBase):
    """What the encoder writes, the decoder reads. libsndfile decodes only what a file claims to hold."""

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._position = 0
        self.claims = 0

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._bytes += data
        return len(data)

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        count = min(len(buffer), len(self._bytes))
        buffer[:count] = self._bytes[:count]
        del self._bytes[:count]
        return count

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self.claims)[whence]
        return self._position


class GsmRoundTrip:
    """Encodes and decodes 20 ms of 8 kHz audio at a time, with no delay."""

    def __init__(self) -> None:
        self._pipe = _Pipe()
        self._encoder = self._open("w")
        self._decoder: soundfile.SoundFile | None = None

    def push(self, frame: Audio) -> Audio:
        self._encoder.buffer_write(pcm16(frame), "int16")
        if self._decoder is None:  # it reads its first packet as it opens
            self._pipe.claims = _ENDLESS
            self._decoder = self._open("r")
        return np.frombuffer(self._decoder.buffer_read(len(frame), "float32"), np.float32)

    def _open(self, mode: str) -> soundfile.SoundFile:
        return soundfile.SoundFile(self._pipe, mode, G711_RATE, 1, "GSM610", format="RAW")

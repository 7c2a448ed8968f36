"""Opus at the bus's rate. It takes so little time that a thread would only add jitter."""

from fractions import Fraction
from typing import Any

import av
import numpy as np

from voicebench.audio.codecs import Resampler
from voicebench.audio.frames import Audio, silence
from voicebench.log.time import FRAME, RATE, Samples

OPUS_RATE = 48_000  # of its RTP timestamps, and of its decoder
_BITS_A_SECOND = 64_000


class OpusEncoder:
    def __init__(self) -> None:
        self._codec = codec = av.AudioCodecContext.create("libopus", "w")
        codec.format, codec.layout, codec.sample_rate = "flt", "mono", RATE
        codec.bit_rate, codec.time_base = _BITS_A_SECOND, Fraction(1, RATE)
        self._samples = 0

    def push(self, frame: Audio) -> "list[av.Packet[Any]]":
        block = av.AudioFrame.from_ndarray(np.ascontiguousarray(frame[None], np.float32), "flt", "mono")
        block.sample_rate, block.pts = RATE, self._samples
        self._samples += len(frame)
        return self._codec.encode(block)


def look_ahead() -> Samples:
    """How much later a sound leaves the decoder than it entered the encoder."""
    return -(OpusEncoder().push(silence(FRAME))[0].pts or 0)


class OpusDecoder:
    def __init__(self) -> None:
        self._codec = codec = av.AudioCodecContext.create("libopus", "r")
        codec.format, codec.layout, codec.sample_rate = "s16", "stereo", OPUS_RATE
        self._resampler = Resampler(OPUS_RATE, RATE)

    def push(self, payload: bytes) -> Audio:
        """Nothing, for a packet that is empty or damaged."""
        try:
            # An empty packet would tell the decoder that the stream is over.
            frames = self._codec.decode(av.Packet(payload)) if payload else []
        except av.FFmpegError:
            frames = []
        if not frames:
            return silence(0)
        pairs = np.concatenate([frame.to_ndarray().reshape(-1, 2) for frame in frames])
        return self._resampler.push(pairs.mean(axis=1) / 2**15)

"""Packets that the network loses or brings too late, and what the receiver plays in their place."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from voicebench.audio.frames import Audio, silence
from voicebench.audio.profiles import Transmission
from voicebench.log.events import LineEffect
from voicebench.log.time import FRAME, ms

_LOWEST_PITCH, _HIGHEST_PITCH = 66, 200  # hertz; a higher voice repeats two periods or more


def losses(line: Transmission, rng: np.random.Generator) -> Iterator[LineEffect]:
    """A Gilbert model: runs of lost and of delivered frames, each of geometric length."""
    mean_lost = ms(line.loss_burst_ms) / FRAME
    end = 0
    while line.packet_loss:
        mean_kept = min(mean_lost * (1 - line.packet_loss) / line.packet_loss, 1e12)
        # Drawn by inversion, so that a seed's losses keep their lengths as the rate is swept.
        kept, lost = (
            int(rng.exponential() / np.log1p(1 / mean)) if mean else 0 for mean in (mean_kept, mean_lost - 1)
        )
        at = end + kept * FRAME
        end = at + (lost + 1) * FRAME
        yield LineEffect(at=at, end=end, kind="packet_loss")


def late_packets(line: Transmission, rng: np.random.Generator, frames: int) -> Iterator[list[LineEffect]]:
    """For each block of so many frames, those that miss their turn in the jitter buffer.

    A packet's extra delay is exponential, so `jitter_ms` is its mean, its deviation and RFC 3550's jitter.
    """
    for first in count(0, frames):
        delays = rng.exponential(size=frames) * line.jitter_ms
        starts = (
            (first + index) * FRAME for index in np.flatnonzero(delays > line.jitter_buffer_ms).tolist()
        )
        yield [LineEffect(at=at, end=at + FRAME, kind="late_packet") for at in starts]


class Concealer:
    """Fills a missing frame with the last pitch period, as a telephone's receiver does.

    The filling starts to fade after 10 ms, and is gone after 60 ms.
    """

    def __init__(self, rate: int) -> None:
        self._rate, self._frame = rate, rate // 50
        self._history = silence(2 * self._frame)
        self._period = silence(0)
        self._filled = 0  # samples, of this loss
        self._join = np.linspace(0, 1, rate // 250, dtype=np.float32)

    def received(self, frame: Audio) -> Audio:
        if self._filled:
            frame, join = frame.copy(), self._join
            frame[: len(join)] = frame[: len(join)] * join + self._filling(len(join)) * (1 - join)
            self._filled = 0
        return self._played(frame)

    def missing(self) -> Audio:
        if not self._filled:
            self._period = self._last_period()
        return self._played(self._filling(self._frame))

    def _played(self, frame: Audio) -> Audio:
        self._history = np.concatenate((self._history[self._frame :], frame))
        return frame

    def _filling(self, length: int) -> Audio:
        places = np.arange(self._filled, self._filled + length)
        self._filled += length
        fade = np.interp(places / self._rate, (0.01, 0.06), (1, 0)).astype(np.float32)
        return self._period.take(places, mode="wrap") * fade

    def _last_period(self) -> Audio:
        shortest, longest = self._rate // _HIGHEST_PITCH, self._rate // _LOWEST_PITCH
        windows = np.lib.stride_tricks.sliding_window_view(self._history, self._frame)
        earlier = windows[-1 - longest : -shortest]
        likeness = (earlier * windows[-1]).sum(1) / np.sqrt(np.square(earlier).sum(1) + 1e-12)
        return self._history[-(longest - int(likeness.argmax())) :]

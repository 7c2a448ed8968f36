"""Finds when one side is making sound, in a stream of frames.

A span needs a *core*: frames above the noise floor that are either loud or periodic, as a vowel or
a tone is and faint noise is not. Its edges are then traced outwards to a threshold set by its own
peak, which makes them the same at any level.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.log.time import FRAME, Samples, ms

BRIDGED_GAP = ms(500)


def _power(decibels: float) -> float:
    return float(10 ** (decibels / 10))


_DIGITAL_SILENCE = _power(-88)
_FAINTEST_CORE = _power(-56)
_LOUD = _power(-38)
_LOUDEST_NOISE = _power(-32)
_CORE_OVER_NOISE = _power(9)
_EDGE_OVER_NOISE = _power(6)
_SAMPLE_OVER_NOISE = 25  # five standard deviations
_EDGE_UNDER_PEAK = _power(-36)
_STEADY_RANGE = _power(8)
_STEADY_FRAMES = 8
_REACH = ms(300)  # the longest run of consonants before or after a vowel


class _Frame(NamedTuple):
    at: Samples
    power: float
    audio: Audio


class ActivityDetector:
    """`onset` and `last_sound` are the best guesses so far; a finished span is traced with hindsight."""

    def __init__(self) -> None:
        self.sounding = False
        self.onset: Samples | None = None
        self.last_sound: Samples = 0
        self._now: Samples = 0
        self._recent: deque[_Frame] = deque(maxlen=(BRIDGED_GAP + 2 * _REACH) // FRAME)
        self._until_floor_check = _STEADY_FRAMES
        self._offset = 0.0  # a constant offset is no sound
        self._floor = 0.0
        self._peak = 0.0
        self._opening: list[_Frame] = []  # the frames around the open span's first core
        self._first_core: Samples = 0
        self._last_core: Samples = 0
        self._last_end: Samples = 0

    def push(self, frame: Audio) -> tuple[Samples, Samples] | None:
        """The span that this frame shows to have ended, if any."""
        if not len(frame):
            return None
        mean = float(frame.sum()) / len(frame)
        centred = frame - mean
        power = float(centred.dot(centred)) / len(frame)
        if power <= mean**2:
            self._offset = mean
        latest = _Frame(self._now, power, frame - self._offset)
        self._recent.append(latest)
        self._now += len(frame)
        self._track_floor()

        if self._is_core(power):
            self._last_core = self._now
            self._peak = max(self._peak, power) if self.onset is not None else power
            if self.onset is None:
                self._open(latest)
        if self.onset is None:
            return None
        if self._first_core < latest.at < self._first_core + BRIDGED_GAP:
            self._opening.append(latest)
        threshold = self._threshold(self._peak)
        self.sounding = power > threshold and latest.at < self._last_core + _REACH
        if self.sounding:
            self.last_sound = latest.at + int(self._audible(latest, threshold)[-1]) + 1
        return self.finish() if self._now - self.last_sound >= BRIDGED_GAP else None

    def finish(self) -> tuple[Samples, Samples] | None:
        """Ends the open span, as at the end of the call."""
        if self.onset is None:
            return None
        start = self._start()
        threshold = self._threshold(self._peak)
        closing = [frame for frame in self._recent if frame.at < self._last_core + _REACH]
        end = next(self._edges(reversed(closing), threshold, -1), None)
        if start is None and end is not None:
            start = next(self._edges(closing, threshold, 0))
        self.onset, self.sounding = None, False
        if start is None:
            return None  # it was the background noise starting
        self.last_sound = self._last_end = self.last_sound if end is None else max(end, start) + 1
        return start, self.last_sound

    def _is_core(self, power: float) -> bool:
        if power <= max(_FAINTEST_CORE, self._floor * _CORE_OVER_NOISE):
            return False
        if self.onset is not None and power <= self._peak * _EDGE_UNDER_PEAK:
            return False
        return power > _LOUD or self._periodic()

    def _open(self, core: _Frame) -> None:
        self._first_core = core.at
        self._opening = [frame for frame in self._recent if frame.at >= max(core.at - _REACH, self._last_end)]
        start = self._start()
        self.onset = core.at if start is None else start

    def _start(self) -> Samples | None:
        threshold = self._threshold(max(frame.power for frame in self._opening))
        return next(self._edges(self._opening, threshold, 0), None)

    def _threshold(self, peak: float) -> float:
        return max(peak * _EDGE_UNDER_PEAK, self._floor * _EDGE_OVER_NOISE, _DIGITAL_SILENCE)

    def _edges(self, frames: Iterable[_Frame], threshold: float, side: int) -> Iterator[Samples]:
        for frame in frames:
            if frame.power > threshold:
                yield frame.at + int(self._audible(frame, threshold)[side])

    def _audible(self, frame: _Frame, threshold: float) -> np.ndarray:
        """The samples that stand out, in a frame whose power is over the threshold."""
        squares = np.square(frame.audio)
        limit = min(max(threshold, self._floor * _SAMPLE_OVER_NOISE), frame.power * 0.99)
        return (squares > limit).nonzero()[0]

    def _track_floor(self) -> None:
        """The floor is the level of the latest stretch that was steady, faint and not a tone."""
        self._until_floor_check -= 1
        if self._until_floor_check:
            return
        self._until_floor_check = _STEADY_FRAMES // 4
        powers = [self._recent[-back].power for back in range(1, _STEADY_FRAMES + 1)]
        mean = sum(powers) / len(powers)
        if not _DIGITAL_SILENCE < mean < _LOUDEST_NOISE or max(powers) > min(powers) * _STEADY_RANGE:
            return
        if mean < max(_FAINTEST_CORE, self._floor * 2) or not self._periodic():
            self._floor = mean

    def _periodic(self) -> bool:
        """Whether the last two frames repeat at a pitch above 70 Hz, by the YIN difference function."""
        if len(self._recent) < 2:
            return False
        audio = np.concatenate((self._recent[-2].audio, self._recent[-1].audio))[::3].astype(np.float64)
        lags = 114
        width = len(audio) - lags
        if width < lags:
            return False
        energy = np.concatenate(([0], np.square(audio).cumsum()))
        products = np.correlate(audio, audio[:width])
        difference = (energy[width] + energy[width:] - energy[: lags + 1] - 2 * products)[1:]
        return bool((difference * np.arange(1, lags + 1) < 0.3 * difference.cumsum()).any())

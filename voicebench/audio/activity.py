"""Finds when one side is making sound, in a stream of frames.

A span needs a *core*: frames above the noise floor that are either loud or periodic, as a vowel or
a tone is and faint noise is not. Its edges are then traced outwards to a threshold set by its own
peak, which makes them the same at any level.
"""

from collections import deque
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from voicebench.audio.frames import SILENT_FRAME, Audio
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
_STEADY_FRAMES = 12
_SURELY_NOISE_FRAMES = 20
_NOISE_UNDER_PEAK = _power(-18)
_LAGS = 114  # at a third of the bus rate
_REACH = ms(300)  # the longest run of consonants before or after a vowel


class _Frame(NamedTuple):
    at: Samples
    power: float
    audio: Audio


class ActivityDetector:
    """Detects spans of sound in a stream. `onset` and `last_sound` are estimates until a span is finished."""

    def __init__(self) -> None:
        self.sounding = False
        self.onset: Samples | None = None
        self._last_sound: Samples = 0
        self._sound: tuple[_Frame, float, float] | None = None  # where to look for a later `_last_sound`
        self._silent_frames = 0
        self._now: Samples = 0
        self._recent: deque[_Frame] = deque(maxlen=(BRIDGED_GAP + 2 * _REACH) // FRAME)
        self._powers: deque[float] = deque(maxlen=_STEADY_FRAMES)
        self._until_floor_check = _STEADY_FRAMES
        self._offset = 0.0  # the DC offset, which does not count as sound
        self._floor = 0.0
        self._peak = 0.0
        self._opening: list[_Frame] = []  # the frames around the open span's first core
        self._opening_floor = 0.0
        self._first_core: Samples = 0
        self._last_core: Samples = 0
        self._last_end: Samples = 0

    @property
    def last_sound(self) -> Samples:
        """When sound was last heard. Computed lazily, since nothing needs it in mid-speech."""
        if self._sound:
            frame, peak, floor = self._sound
            self._last_sound, self._sound = _sample_at_edge(frame, peak, floor, -1) + 1, None
        return self._last_sound

    def push(self, frame: Audio) -> tuple[Samples, Samples] | None:
        """Takes a frame, and returns the span of sound that has just ended, if any."""
        self._silent_frames = self._silent_frames + 1 if frame is SILENT_FRAME else 0
        if self._silent_frames > _SURELY_NOISE_FRAMES and self.onset is None and not self._floor:
            self._now += FRAME  # more silence would change nothing
            self._until_floor_check = 3 - self._until_floor_check
            return None
        if not len(frame):
            return None
        mean, power = _mean_and_power(frame)
        if power <= mean**2:
            self._offset = mean
        latest = _Frame(self._now, power, frame - self._offset if self._offset else frame)
        self._recent.append(latest)
        self._powers.append(power)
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
        in_reach = latest.at < self._last_core + _REACH
        self.sounding = in_reach and power > _edge_threshold(self._peak, self._floor)
        if self.sounding:
            self._sound = latest, self._peak, self._floor
            return None
        return self.finish() if self._now - self.last_sound >= BRIDGED_GAP else None

    def finish(self) -> tuple[Samples, Samples] | None:
        """Ends the open span, as at the end of the call."""
        if self.onset is None:
            return None
        self.onset, self.sounding = None, False
        if self._peak <= self._opening_floor * _CORE_OVER_NOISE:
            return None  # it was the background noise starting
        start = self._start()
        closing = [frame for frame in self._recent if start <= frame.at + FRAME <= self._last_core + _REACH]
        last = _edge(reversed(closing), self._peak, self._floor, -1)
        end = max(self.last_sound - 1 if last is None else last, start) + 1
        self._last_sound, self._last_end, self._sound = end, end, None
        return start, end

    def close(self) -> tuple[Samples, Samples] | None:
        """Like `finish`, and drops the stored frames: each is a view that keeps its whole clip in memory."""
        span = self.finish()
        self._recent.clear()
        self._opening.clear()
        return span

    def _is_core(self, power: float) -> bool:
        if power <= self._floor * _CORE_OVER_NOISE:
            return False
        if self.onset is not None and power > self._peak * _NOISE_UNDER_PEAK:
            return True
        if power <= (_FAINTEST_CORE if self.onset is None else self._peak * _EDGE_UNDER_PEAK):
            return False
        return power > _LOUD or _periodic(list(self._recent)[-2:])

    def _open(self, core: _Frame) -> None:
        self._first_core, self._opening_floor = core.at, self._floor
        self._opening = [frame for frame in self._recent if frame.at >= max(core.at - _REACH, self._last_end)]
        self.onset = self._start()

    def _start(self) -> Samples:
        start = _edge(self._opening, max(frame.power for frame in self._opening), self._opening_floor, 0)
        return self._opening[-1].at if start is None else start

    def _track_floor(self) -> None:
        """Updates the noise floor: the level of the latest stretch that was steady, faint and not a tone."""
        self._until_floor_check -= 1
        if self._until_floor_check:
            return
        self._until_floor_check = 2
        powers = self._powers
        level = sum(powers) / len(powers)
        if level <= _DIGITAL_SILENCE and self.onset is None:
            self._floor = 0.0  # the noise has stopped
        elif powers[-2] * _STEADY_RANGE**2 < self._floor and min(list(powers)[-3:]) > _DIGITAL_SILENCE:
            self._floor = powers[-2]  # the estimate came from a long hiss or a breath
        if not (_DIGITAL_SILENCE < level < _LOUDEST_NOISE and _is_steady(powers)):
            return
        frames = list(self._recent)[-_SURELY_NOISE_FRAMES:]
        if self.onset is None or level < self._peak * _NOISE_UNDER_PEAK:
            hum = self.onset is None and level < _FAINTEST_CORE
            if hum or level < 2 * self._floor or not _has_pitch(frames[-_STEADY_FRAMES:]):
                self._floor = level
        # A floor this near the speech level must last longer than any consonant.
        elif (
            len(frames) == _SURELY_NOISE_FRAMES
            and _is_steady([frame.power for frame in frames])
            and not _has_pitch(frames)
        ):
            self._floor = self._opening_floor = level


def _mean_and_power(frame: Audio) -> tuple[float, float]:
    """The frame's mean and variance. This runs twice for every frame of a call, hence the short cuts."""
    if frame is SILENT_FRAME:
        return 0.0, 0.0
    mean = float(np.add.reduce(frame)) / len(frame)
    power = float(frame.dot(frame)) / len(frame) - mean**2
    if power > mean**2:
        return mean, power
    centred = frame - mean  # the subtraction above has lost too many digits
    return mean, float(centred.dot(centred)) / len(frame)


def _edge(frames: Iterable[_Frame], peak: float, floor: float, side: int) -> Samples | None:
    """In the first of `frames` that holds sound, the first (0) or last (-1) sample that stands out."""
    threshold = _edge_threshold(peak, floor)
    return next((_sample_at_edge(each, peak, floor, side) for each in frames if each.power > threshold), None)


def _edge_threshold(peak: float, floor: float) -> float:
    return max(peak * _EDGE_UNDER_PEAK, floor * _EDGE_OVER_NOISE, _DIGITAL_SILENCE)


def _sample_at_edge(frame: _Frame, peak: float, floor: float, side: int) -> Samples:
    limit = min(max(_edge_threshold(peak, floor), floor * _SAMPLE_OVER_NOISE), frame.power * 0.99)
    return frame.at + int((np.square(frame.audio) > limit).nonzero()[0][side])


def _is_steady(powers: Collection[float]) -> bool:
    return max(powers) <= min(powers) * _STEADY_RANGE


def _has_pitch(frames: list[_Frame]) -> bool:
    return any(_periodic(pair) for pair in zip(frames[::2], frames[1::2], strict=False))


def _periodic(frames: Iterable[_Frame]) -> bool:
    """Whether two frames repeat at a pitch above 70 Hz, by the YIN difference function."""
    audio = np.convolve(np.concatenate([frame.audio for frame in frames]), np.ones(6))[::3]
    width = len(audio) - _LAGS
    if width < _LAGS:
        return False
    energy = np.concatenate(([0], np.square(audio).cumsum()))
    products = np.correlate(audio, audio[:width])
    difference = (energy[width] + energy[width:] - energy[: _LAGS + 1] - 2 * products)[1:]
    return bool((difference * np.arange(1, _LAGS + 1) < 0.4 * difference.cumsum()).any())

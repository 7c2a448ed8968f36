"""Echo suppression: finds the agent's own voice in what it hears, and keeps it from counting as speech."""

from collections import deque
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voicebench.audio.frames import SILENT_FRAME, Audio, framed, silence
from voicebench.log.time import FRAME, RATE, Samples, ms

_LONGEST_DELAY = ms(3200)
_COMPARED = ms(300)
_CHECKED = ms(3000)
_KEPT = _LONGEST_DELAY + _CHECKED
_STEP = 3  # the search runs at 8 kHz
_FFT = 2**15
_FADE = np.hanning(400)[:200].astype(np.float32)
_SEARCH_EVERY = 4 * FRAME
# A line that echoes shows it in the first sounds that come back, so later searches can be few.
_EAGER_SEARCHES, _LATER_SEARCH_EVERY = 20, 32 * FRAME
_STANDS_OUT = 9  # a peak, in deviations of the correlation around it
_SAME_DELAY = ms(1)
_BAND_HZ = (400, 3200)  # which any telephone line passes
_SLACK = 3 * FRAME  # on the real clock, each reply starts to play a little differently late
_MARGIN = 10 ** (5 / 10)
_MOST_MISSING = 0.2  # of the loud frames, as packets get lost
_FAINTEST_CALLER = 10 ** (-36 / 10)
_HANGOVER = ms(240)  # the voice detector's, and a little more
_RESIDUE = np.float32(0.03)


class EchoSuppressor:
    """Changes nothing until it has found an echo."""

    def __init__(self) -> None:
        self.delay: Samples | None = None
        self._now: Samples = 0
        self._speeches: deque[tuple[Samples, Audio]] = deque()
        self._heard: deque[Audio] = deque([SILENT_FRAME] * (_CHECKED // FRAME), _CHECKED // FRAME)
        self._candidate: Samples | None = None
        self._searches = 0
        self._gain = 0.0  # of power
        self._last_echo = self._last_caller = -_HANGOVER

    def spoke(self, at: Samples, audio: Audio) -> None:
        while self._speeches and self._speeches[0][0] + len(self._speeches[0][1]) < self._now - _KEPT:
            self._speeches.popleft()
        self._speeches.append((at, audio))

    def stopped(self, at: Samples) -> None:
        self._speeches = deque((start, audio[: max(0, at - start)]) for start, audio in self._speeches)

    def push(self, frame: Audio, voiced: bool) -> tuple[Audio, bool]:
        """The frame and the voice detector's verdict, both without the echo."""
        self._now += FRAME
        if self.delay is None:
            self._heard.append(frame)
            is_eager = self._searches < _EAGER_SEARCHES or self._candidate is not None
            if voiced and self._now % (_SEARCH_EVERY if is_eager else _LATER_SEARCH_EVERY) == 0:
                self._search()
        if self.delay is None:
            return frame, voiced
        said = self._said(self._now - self.delay + _SLACK, FRAME + 2 * _SLACK)
        if said.any():
            self._last_echo = self._now
        elif self._now - self._last_echo > _HANGOVER:
            return frame, voiced
        if _powers(frame)[0] > _MARGIN * self._gain * _powers(said).max() + _FAINTEST_CALLER:
            self._last_caller = self._now
        return (frame, voiced) if self._now - self._last_caller < _HANGOVER else (frame * _RESIDUE, False)

    def _search(self) -> None:
        """Looks for the last sounds among the agent's own, and believes a delay that it finds twice."""
        said = self._said(self._now, _LONGEST_DELAY + _COMPARED)
        if not said.any():
            return
        self._searches += 1
        latest = np.concatenate([*self._heard][-_COMPARED // FRAME :])
        cross = _spectrum(said) * _spectrum(latest).conj()
        # With only the phases kept, a vowel's pitch gives no peaks of its own.
        phases = cross * (_in_band(_FFT, RATE // _STEP) / (np.abs(cross) + 1e-16))
        likeness = np.abs(np.fft.irfft(phases)[: _LONGEST_DELAY // _STEP + 1])
        peak = int(likeness.argmax())
        around = likeness[max(0, peak - 800) : peak + 800]
        before, self._candidate = self._candidate, None
        if likeness[peak] > _STANDS_OUT * np.sqrt(np.square(around).mean()):
            self._candidate = delay = _LONGEST_DELAY - peak * _STEP
            if before is not None and abs(before - delay) <= _SAME_DELAY:
                self._check(delay, _powers(np.concatenate(self._heard)))

    def _check(self, delay: Samples, heard: Audio) -> None:
        """Takes the delay if earlier words came back too. A like voice may repeat a word or two."""
        said, last = _powers(self._said(self._now - delay, _CHECKED)), slice(-_COMPARED // FRAME, None)
        if heard[last].sum() < _MARGIN * said[last].sum():
            gain, loud = float(heard[last].sum() / said[last].sum()), said > said.max() / 10
            if np.mean(heard[loud] * _MARGIN**2 < gain * said[loud]) < _MOST_MISSING:
                self.delay, self._gain = delay, gain

    def _said(self, until: Samples, length: Samples) -> Audio:
        said, since = silence(length), until - length
        for start, audio in self._speeches:
            first, last = max(since, start), min(until, start + len(audio))
            if first < last:
                said[first - since : last - since] = audio[first - start : last - start]
        return said


def _spectrum(audio: Audio) -> NDArray[np.complex64]:
    """The ends are faded, or the two sounds' cut edges would match each other."""
    slow = np.add.reduce([audio[start::_STEP] for start in range(_STEP)]) / _STEP
    slow[: len(_FADE)] *= _FADE
    slow[-len(_FADE) :] *= _FADE[::-1]
    return np.asarray(np.fft.rfft(slow, _FFT, norm="ortho"), np.complex64)  # any `norm` keeps it in 32 bits


@cache
def _in_band(length: int, rate: int) -> Audio:
    hz = np.fft.rfftfreq(length, 1 / rate)
    return ((_BAND_HZ[0] <= hz) & (hz <= _BAND_HZ[1])).astype(np.float32)


def _powers(audio: Audio) -> Audio:
    """Of each frame, in the band."""
    spectra = np.square(np.abs(np.fft.rfft(framed(audio))))
    powers: Audio = (spectra * _in_band(FRAME, RATE)).sum(1) * np.float32(2 / FRAME**2)
    return powers

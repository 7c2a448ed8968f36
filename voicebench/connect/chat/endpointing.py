"""Cuts the caller's audio into stretches of speech. No I/O: frames and voice activity go in."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.log.time import FRAME, Samples, ms

# Both are measured on the voice detector's output, which has a hangover of 200 ms.
END_OF_TURN = ms(700)
BARGE_IN = ms(700)  # longer than a cough or a "mm-hmm"
_PRE_ROLL = ms(300)
_LONGEST_STRETCH = ms(30_000)


@dataclass(frozen=True, slots=True)
class CallerSpeech:
    start: Samples
    end: Samples
    audio: Audio


class TurnDetector:
    def __init__(self) -> None:
        self._now: Samples = 0
        self._before: deque[Audio] = deque(maxlen=_PRE_ROLL // FRAME)
        self._frames: list[Audio] = []
        self._start = self._last_voice = self._voiced = 0

    @property
    def open(self) -> bool:
        """The caller is speaking, or may only have paused."""
        return bool(self._frames)

    @property
    def insistent(self) -> bool:
        return self.open and self._voiced >= BARGE_IN

    def push(self, frame: Audio, voice: bool) -> CallerSpeech | None:
        if voice and not self.open:
            self._frames, self._start, self._voiced = list(self._before), self._now, 0
            self._before.clear()
        self._now += FRAME
        if not (voice or self.open):
            self._before.append(frame)
            return None
        self._frames.append(frame)
        if voice:
            self._last_voice, self._voiced = self._now, self._voiced + FRAME
        if self._now - self._last_voice < END_OF_TURN and self._now - self._start < _LONGEST_STRETCH:
            return None
        frames, self._frames = self._frames, []
        return CallerSpeech(self._start, self._last_voice, np.concatenate(frames))

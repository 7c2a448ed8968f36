"""Cuts the incoming audio into stretches of speech."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.log.time import FRAME, Samples, ms

# The voice detector turns on this long after a word begins, and off this long after it ends.
_ONSET_LAG, _RELEASE_LAG = ms(100), ms(200)
_LEAD, _TAIL = ms(300), ms(300)


@dataclass(frozen=True, slots=True)
class Stretch:
    start: Samples
    end: Samples
    audio: Audio  # with a margin on each side


class Ears:
    def __init__(self) -> None:
        self.now: Samples = 0
        self.onset: Samples | None = None  # of the stretch that is still open
        self.last_sound: Samples = 0
        self._frames: deque[Audio] = deque()

    def push(self, frame: Audio, voiced: bool) -> None:
        self.now += FRAME
        self._frames.append(frame)
        if voiced:
            if self.onset is None:
                self.onset = max(0, self.now - _ONSET_LAG)
            self.last_sound = max(self.onset, self.now - _RELEASE_LAG)
        elif self.onset is None and len(self._frames) * FRAME > _LEAD + _ONSET_LAG:
            self._frames.popleft()

    def close(self) -> Stretch:
        assert self.onset is not None
        audio = np.concatenate(self._frames)
        spare = max(0, self.now - self.last_sound - _TAIL)
        stretch = Stretch(self.onset, self.last_sound, audio[: len(audio) - spare])
        self.onset = None
        self._frames.clear()
        return stretch

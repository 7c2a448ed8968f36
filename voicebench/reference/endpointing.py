"""Cuts the incoming audio into stretches of speech."""

from collections import deque
from dataclasses import dataclass
from math import log2
from statistics import median_high

import numpy as np

from voicebench.audio.codecs import resample
from voicebench.audio.frames import Audio
from voicebench.log.time import FRAME, RATE, Samples, ms
from voicebench.speech.acoustics import BAND_RATE, voicing

# The voice detector turns on this long after a word begins, and off this long after it ends.
_ONSET_LAG, _RELEASE_LAG = ms(100), ms(200)
_LEAD, _TAIL = ms(300), ms(300)
_FAINTER_DB = 4.5
_BACKGROUND_DB = 9  # this far under the caller's vowels, a sound may be someone else's voice
_SHORTEST_LEVELLED = ms(1000)
_LEVELS_KEPT = 5
_FURTHER_OFF_DB = 2.5
_OWN_RANGE = (-7.5, 4.5)  # semitones from a speaker's usual pitch; a lone word can fall a long way
_ANY_SOUND = FRAME * 10 ** (-34 / 10)


@dataclass(frozen=True, slots=True)
class SpeechSegment:
    start: Samples
    end: Samples
    audio: Audio  # with a margin on each side
    faint: bool
    other_voice: bool


class Endpointer:
    def __init__(self) -> None:
        self.now: Samples = 0
        self.onset: Samples | None = None  # of the stretch that is still open
        self.last_sound: Samples = 0
        self.last_loud: Samples = 0  # babble can keep the voice detector on, but does not move this
        self.last_noise: Samples = 0  # any sound, voice or not
        self._frames: deque[Audio] = deque()
        self._powers: list[float] = []  # of the open stretch's voiced frames
        self._usual_powers: deque[float] = deque(maxlen=_LEVELS_KEPT)
        self._usual: float | None = None
        self._usual_pitches: deque[float] = deque(maxlen=_LEVELS_KEPT)

    def push(self, frame: Audio, voiced: bool) -> None:
        self.now += FRAME
        self._frames.append(frame)
        power = float(frame.dot(frame))
        if power > _ANY_SOUND:
            self.last_noise = self.now
        if voiced:
            if self.onset is None:
                self.onset = max(0, self.now - _ONSET_LAG)
            self.last_sound = max(self.onset, self.now - _RELEASE_LAG)
            self._powers.append(power)
            if self._usual is None:
                self.last_loud = self.last_sound
            elif self._powers[-1] * 10 ** (_BACKGROUND_DB / 10) > self._usual:
                self.last_loud = self.now
        elif self.onset is None:
            self._keep_lead()

    def is_faint(self, by_db: float = _FAINTER_DB) -> bool:
        """Whether the open stretch is quieter than this caller's usual, as when they turn from the phone."""
        return self._usual is not None and self._power() * 10 ** (by_db / 10) < self._usual

    def close(self) -> SpeechSegment:
        assert self.onset is not None
        audio = np.concatenate(self._frames)
        spare = max(0, self.now - self.last_sound - _TAIL)
        audio = audio[: len(audio) - spare]
        pitch = voicing(resample(audio, RATE, BAND_RATE)).pitch
        stretch = SpeechSegment(self.onset, self.last_sound, audio, self.is_faint(), self._is_other(pitch))
        if stretch.end - stretch.start >= _SHORTEST_LEVELLED:
            self._usual_powers.append(self._power())
            self._usual = median_high(self._usual_powers)
            if pitch and not stretch.other_voice:
                self._usual_pitches.append(pitch)
        self.forget()
        return stretch

    def forget(self) -> None:
        """Drops the open stretch."""
        self.onset = None
        self._powers.clear()
        self._keep_lead()  # the next word may be under way already

    def _is_other(self, pitch: float) -> bool:
        """Whether the open stretch is further off than the caller, and not at their pitch."""
        if not self._usual_pitches:
            return False
        if not pitch:
            return self.is_faint()
        semitones = 12 * log2(pitch / median_high(self._usual_pitches))
        return self.is_faint(_FURTHER_OFF_DB) and not _OWN_RANGE[0] <= semitones <= _OWN_RANGE[1]

    def _keep_lead(self) -> None:
        while len(self._frames) * FRAME > _LEAD + _ONSET_LAG:
            self._frames.popleft()

    def _power(self) -> float:
        """The speech power, taken from the stressed vowels so that pauses and noise hardly affect it."""
        return sorted(self._powers)[len(self._powers) * 85 // 100]

"""What the phone picks up besides the caller: its own loudspeaker, and other people in the room."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voicebench.audio.activity import ActivityDetector
from voicebench.audio.frames import SILENT_FRAME, Audio, silence
from voicebench.audio.profiles import Echo
from voicebench.log.events import LineEffect
from voicebench.log.time import FRAME, Samples, from_seconds, ms

_PAUSE_SECONDS = (0.4, 3.0)  # between two remarks


@dataclass(frozen=True, slots=True)
class RoomSound:
    kind: str  # as a `LineEffect` has it
    detail: str
    audio: Audio  # of unit power in the line's band, while it sounds
    snr_db: float


class DelayLine:
    """Gives back each frame's worth of audio a fixed time after it went in."""

    def __init__(self, delay: Samples) -> None:
        self._held = silence(delay)

    def push(self, frame: Audio) -> Audio:
        if not len(self._held):
            return frame
        audio = np.concatenate((self._held, frame))
        self._held = audio[FRAME:]
        return audio[:FRAME]


class Speakerphone:
    """The agent's audio on its way from the loudspeaker back to the microphone."""

    def __init__(self, settings: Echo) -> None:
        self._delay, self._gain = ms(settings.delay_ms), np.float32(10 ** (-settings.loss_db / 20))
        self._path = DelayLine(self._delay - FRAME)  # a frame that has been played is that old already
        self._activity = ActivityDetector()
        self.echo = SILENT_FRAME  # in the next frame

    def play(self, frame: Audio) -> LineEffect | None:
        """Takes the frame that the caller has just heard. Returns a stretch of echo once its end is known."""
        self.echo = self._path.push(frame) * self._gain
        return self._effect(self._activity.push(frame))

    def close(self) -> LineEffect | None:
        return self._effect(self._activity.close())

    def _effect(self, span: tuple[Samples, Samples] | None) -> LineEffect | None:
        return span and LineEffect(at=span[0] + self._delay, end=span[1] + self._delay, kind="echo")


def conversation(
    remarks: Sequence[RoomSound], rng: np.random.Generator
) -> Iterator[tuple[Samples, RoomSound]]:
    """Each remark and its start, without end. None comes again until all have been made."""
    at = 0
    while remarks:
        for index in rng.permutation(len(remarks)).tolist():
            at += from_seconds(rng.uniform(*_PAUSE_SECONDS))
            yield at, remarks[index]
            at += len(remarks[index].audio)

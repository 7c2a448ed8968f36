"""The playout buffer for the agent's audio. The caller has heard only what has left this queue."""

from collections import deque
from typing import NamedTuple

from voicebench.audio.frames import SILENT_FRAME, Audio, silence
from voicebench.log.time import FRAME, Samples


class Played(NamedTuple):
    item: str
    start: Samples
    length: Samples


class Playout:
    """Sample-accurate playback: audio starts on arrival and stops when cleared, even in mid-frame."""

    def __init__(self) -> None:
        self.now: Samples = 0
        self.queued: Samples = 0
        self._queue: deque[tuple[str, Audio | None]] = deque()  # None is a mark
        self._frame: Audio | None = None
        self._frame_start: Samples = 0
        self._marks: list[str] = []

    def add(self, item: str, audio: Audio) -> None:
        if len(audio):
            self._queue.append((item, audio))
            self.queued += len(audio)

    def add_mark(self, name: str) -> None:
        self._queue.append((name, None))

    def clear(self) -> None:
        self._marks += [name for name, audio in self._queue if audio is None]
        self._queue.clear()
        self.queued = 0

    def advance(self, until: Samples) -> list[Played]:
        """Play up to `until`, which must not lie beyond the current frame."""
        played = []
        while self._queue:
            name, audio = self._queue[0]
            if audio is None:
                self._marks.append(name)
                self._queue.popleft()
                continue
            length = min(len(audio), until - self.now)
            if length <= 0:
                break
            if length == FRAME:
                self._frame = audio[:FRAME]
            else:
                self._frame = silence(FRAME) if self._frame is None else self._frame
                offset = self.now - self._frame_start
                self._frame[offset : offset + length] = audio[:length]
            played.append(Played(name, self.now, length))
            self.now += length
            self.queued -= length
            if length == len(audio):
                self._queue.popleft()
            else:
                self._queue[0] = (name, audio[length:])
        self.now = max(self.now, until)
        return played

    def take_frame(self) -> Audio:
        """The frame that `advance` has just completed."""
        frame, self._frame = self._frame, None
        self._frame_start = self.now
        return SILENT_FRAME if frame is None else frame

    def take_marks(self) -> list[str]:
        marks, self._marks = self._marks, []
        return marks

"""Paces the keys that a caller presses, by the frames that leave."""

from collections import deque

from voicebench.log.time import FRAME, ms

KEY_EVERY = ms(200)
_FRAMES_PER_KEY = KEY_EVERY // FRAME
_FRAMES_PER_WAIT = ms(500) // FRAME


class KeyQueue:
    def __init__(self, keys: str = "") -> None:
        """A `w` among the keys is a wait."""
        self._keys = deque(keys)
        self._frames_to_wait = 0

    def add(self, keys: str) -> None:
        self._keys += keys

    def next_frame(self) -> str | None:
        """The key that goes down with this frame."""
        self._frames_to_wait = max(0, self._frames_to_wait - 1)
        if self._frames_to_wait or not self._keys:
            return None
        key = self._keys.popleft()
        self._frames_to_wait = _FRAMES_PER_WAIT if key == "w" else _FRAMES_PER_KEY
        return None if key == "w" else key

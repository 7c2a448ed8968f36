"""Recognises a reply that has no transcript before its turn is over, so that the caller can answer on time.

The words are used only if the reply turns out to be exactly the sound that was recognised. They are then
those that recognising it afterwards would give.
"""

import asyncio
from collections.abc import Callable
from functools import partial

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.call.agent_speech import text_in
from voicebench.call.clocks import CallClock, RealClock
from voicebench.log.time import Samples, ms

_LULL = ms(280)  # with no new sound; a comma's pause is shorter
_MOST_QUEUED = ms(1500)  # with more to play, there is time to see if more comes


class WordsAhead:
    def __init__(self, clock: CallClock, recogniser: asyncio.Lock, hint: str) -> None:
        self._clock, self._recogniser, self._hint = clock, recogniser, hint
        self._due: Samples | None = None
        self._found: tuple[Audio, str] | None = None
        self.ends_in_question = False  # all the sound so far

    def sound_arrived(self, now: Samples, plays_until: Samples) -> None:
        self._due = max(now + _LULL, plays_until - _MOST_QUEUED)
        self.ends_in_question = False

    def look(self, now: Samples, sounds: Callable[[], list[tuple[Samples, Audio]]]) -> None:
        """The work may be wasted, so it waits until no call in this process is running a speech model."""
        if self._due is None or now < self._due or self._recogniser.locked() or RealClock.models_running:
            return
        self._due = None
        for _, sound in sounds()[-1:]:
            self._clock.at(now, partial(self._recognise, sound))

    def text_of(self, sound: Audio) -> str | None:
        return self._found[1] if self._found and np.array_equal(self._found[0], sound) else None

    async def _recognise(self, sound: Audio) -> None:
        async with self._recogniser:
            self._found = sound, await self._clock.run_model(partial(text_in, sound, self._hint), len(sound))
            self.ends_in_question = self._due is None and self._found[1].endswith("?")

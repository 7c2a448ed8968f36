"""Synthesises what the caller is likely to say while the speech models are idle, so that it answers on time.

It only fills the phrase cache, so it cannot change what is said or how that sounds.
"""

import asyncio
from collections import deque

from voicebench.call.clocks import RealClock
from voicebench.caller.brain import Brain, Predictable
from voicebench.caller.voice import CallerVoice

_LOOK_EVERY_SECONDS = 0.02
_BEFORE_DIALLING = 4  # sentences: the request, and who is calling


class SpeechAhead:
    _is_at_work = False  # for any of this process's calls

    def __init__(self, brain: Brain, voice: CallerVoice) -> None:
        self._voice = voice
        likely = brain.likely_sentences() if voice.is_local and isinstance(brain, Predictable) else []
        self._sentences = deque(dict.fromkeys(likely))

    async def opening(self) -> None:
        """For before the call is dialled. Calls that begin together keep the models busy at first."""
        for _ in range(min(_BEFORE_DIALLING, len(self._sentences))):
            await self._next()

    async def rest(self) -> None:
        while self._sentences:
            await self._next()

    async def _next(self) -> None:
        await asyncio.sleep(_LOOK_EVERY_SECONDS)  # other calls get their turn
        while RealClock.models_running or SpeechAhead._is_at_work:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
        SpeechAhead._is_at_work = True
        try:
            await asyncio.to_thread(self._voice.prepare, self._sentences.popleft())
        finally:
            SpeechAhead._is_at_work = False

"""The agent that every transport is measured with: its sound starts 900 ms after the caller's ends."""

import asyncio
import time

import numpy as np

DELAY = 0.9
WORDS = "What is your name?"

_LOUD = 0.002


def reply_audio(rate, level_db=-20):
    """Two tones that stand for sentences. The first starts on the first sample."""
    tone = np.sqrt(2) * 10 ** (level_db / 20) * np.sin(np.arange(int(0.7 * rate)) * 2 * np.pi * 440 / rate)
    return np.concatenate([tone, np.zeros(int(0.3 * rate)), tone]).astype(np.float32)


class Delayed:
    """Give it the caller's audio as the framework hands it over. It awaits `reply()` when that is due."""

    def __init__(self, reply, delay=DELAY):
        self._reply, self._delay, self._timer = reply, delay, None
        self._replies = set()

    def hear(self, audio, rate):
        """`audio` is floats from -1 to 1, and its last sample is taken to have just been spoken."""
        if len(loud := np.flatnonzero(np.abs(audio) > _LOUD)):
            self.close()
            ended = time.monotonic() - (len(audio) - loud[-1]) / rate
            self._timer = asyncio.get_running_loop().call_at(ended + self._delay, self._answer)

    def close(self):
        if self._timer:
            self._timer.cancel()

    def _answer(self):
        self._replies.add(asyncio.create_task(self._reply()))

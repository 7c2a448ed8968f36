"""A voice agent on the simulated clock that beeps its lines, and ends the caller's turn by loudness."""

import numpy as np

from tests.support.signals import beep, faded
from voicebench.connect.link import AudioSent, Ended, ItemDone, ToolCalled, TranscriptSent, VoiceLink
from voicebench.log.time import from_seconds, ms


class TimedAgent(VoiceLink):
    """`behave(agent)` is a generator that waits with `yield from agent.listen()` and the like."""

    def __init__(self, behave, *, has_keypad=False):
        self.has_keypad, self.keys = has_keypad, ""
        self._steps, self._events = behave(self), []
        self._now = self._last_input = self._items = 0

    async def open(self, host):
        self.host = host

    async def close(self):
        pass

    async def send_audio(self, frame):
        if np.abs(frame).max() > 0.02:
            self._last_input = self.host.now()

    def press(self, keys):
        self.keys += keys
        self._last_input = self.host.now()

    async def synchronise(self, now, until):
        self._now = now
        next(self._steps, None)
        events, self._events = self._events, []
        return [(now, event) for event in events]

    def say(self, text, audio=None):
        self._items += 1
        item, audio = str(self._items), faded(beep(250 * len(text.split()))) if audio is None else audio
        self._events += [TranscriptSent(item, text), AudioSent(item, audio), ItemDone(item)]
        yield from self.wait(len(audio) / from_seconds(1))

    def wait(self, seconds):
        until = self._now + from_seconds(seconds)
        while self._now < until:
            yield

    def listen(self, quiet_ms=800):
        began = self._now
        while self._last_input <= began or self._now - self._last_input < ms(quiet_ms):
            yield

    def use(self, tool, arguments):
        self._events.append(ToolCalled(f"call{self._now}", tool, arguments))

    def hang_up(self):
        self._events.append(Ended("agent_hung_up"))

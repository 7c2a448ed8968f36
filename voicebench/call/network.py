"""The delay that a profile puts between the caller's phone and the agent."""

from collections import deque

from voicebench.audio.nearby import DelayLine
from voicebench.audio.profiles import Transmission
from voicebench.call.clocks import Work
from voicebench.log.events import PathDelay
from voicebench.log.time import Samples, ms


class NetworkPath:
    def __init__(self, line: Transmission) -> None:
        self.from_agent = ms(line.delay_ms)
        self.to_agent = self.from_agent + (ms(line.jitter_buffer_ms) if line.jitter_ms else 0)
        self.round_trip = self.to_agent + self.from_agent
        self.audio = DelayLine(self.to_agent)
        self._messages: deque[tuple[Samples, Work]] = deque()

    def event(self) -> PathDelay:
        return PathDelay(at=0, part="profile", to_agent=self.to_agent, from_agent=self.from_agent)

    def send(self, now: Samples, deliver: Work) -> None:
        """Sends word of what happened at the caller's end, as slowly as the audio.

        If it were quicker, a yes that cut a read-back short could seem to have come after it.
        """
        self._messages.append((now + self.to_agent, deliver))

    async def deliver(self, until: Samples) -> None:
        while self._messages and self._messages[0][0] <= until:
            await self._messages.popleft()[1]()

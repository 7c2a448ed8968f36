"""Recognises a reply that has no transcript while it is still playing, to time a stress event by.

The words include those still queued, so they must reach neither the log nor the caller's decisions.
"""

from functools import partial

from voicebench.audio.frames import Audio, silence
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.agent_speech import Untranscribed, recognised
from voicebench.call.clocks import CallClock
from voicebench.log.events import Word
from voicebench.log.time import Samples, ms

_SHORTEST = ms(900)  # of sound; less cannot hold a proposal
_STEP = ms(500)  # of new sound between two passes
_LOOK_BACK = ms(8000)  # bounds the cost of a pass in a long turn
_PAUSE = ms(300)


class EarlyWords:
    def __init__(self, agent_channel: AgentChannel, clock: CallClock) -> None:
        self._agent_channel, self._clock = agent_channel, clock
        self._busy = False
        self._start: Samples | None = None  # of the reply's sound
        self._end: Samples = 0  # of as much as has arrived
        self._grew_at: Samples | None = None
        self._recognised_until: Samples = 0
        self.words: tuple[Word, ...] = ()

    def is_arriving(self, now: Samples) -> bool:
        return self._grew_at is not None and now - self._grew_at < _PAUSE

    def queued(self, now: Samples) -> Samples:
        return max(0, self._end - now)

    def is_playing(self, now: Samples) -> bool:
        return self._end > now or self.is_arriving(now)

    def look(self, now: Samples) -> None:
        """Starts a pass beside the frames, if there is enough new sound and none is running."""
        sounds = self._agent_channel.untranscribed()
        # The start moves a little as the level of the speech becomes known.
        if not sounds or self._start is None or sounds[0][0] > self._start + _PAUSE:
            self._start, self._end, self._grew_at = sounds[0][0] if sounds else None, 0, None
            self._recognised_until, self.words = 0, ()
        if self._start is None:
            return
        if (end := sounds[-1][0] + len(sounds[-1][1])) > self._end:
            self._end, self._grew_at = end, now
        if not self._busy and end - self._start >= _SHORTEST and self._is_worth_a_pass(now):
            self._busy, self._recognised_until = True, self._end
            start = max(sounds[0][0], now - _LOOK_BACK)
            sound = Untranscribed("", start, _joined(sounds)[start - sounds[0][0] :], silence(0))
            self._clock.at(now, partial(self._recognise, sound, self._start))

    def _is_worth_a_pass(self, now: Samples) -> bool:
        new, queued = self._end - self._recognised_until, self.queued(now)
        if self.is_arriving(now):
            return new >= max(_STEP, queued // 2)  # the more is queued, the less the hurry
        return new > 0 and queued >= _STEP

    async def _recognise(self, sound: Untranscribed, reply: Samples) -> None:
        work = partial(recognised, sound, self._agent_channel.hint)
        words = (await self._clock.run_model(work, len(sound.played))).words
        self._busy = False
        if self._start == reply:
            self.words = words


def _joined(sounds: list[tuple[Samples, Audio]]) -> Audio:
    first = sounds[0][0]
    joined = silence(max(start + len(audio) for start, audio in sounds) - first)
    for start, audio in sounds:
        joined[start - first : start - first + len(audio)] = audio
    return joined

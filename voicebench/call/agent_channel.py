"""The agent's side of the call: plays its audio, logs its speech, and keeps its unanswered utterances."""

import asyncio
from functools import partial

from voicebench.audio.activity import ActivityDetector
from voicebench.audio.frames import Audio, silence
from voicebench.audio.playout import Playout
from voicebench.call.agent_speech import AgentSpeech, Finished, Untranscribed, recognised, settled
from voicebench.call.clocks import CallClock, RealClock
from voicebench.call.turn_end import TurnEnd
from voicebench.call.words_ahead import WordsAhead
from voicebench.caller.brain import AgentTurn
from voicebench.connect.link import AudioSent, ItemDone, MarkSent, Resumed, TranscriptSent
from voicebench.log.call_log import CallLog
from voicebench.log.events import Speech, Utterance, Word
from voicebench.log.time import Samples, ms

_JITTER = ms(250)
_AFTER_A_STATEMENT = ms(1400)  # a second's pause between sentences, and their faint ends
_VERIFYING = ms(10_000)
_FAINTEST_SOUND = 0.01  # a peak of -40 dBFS; some bots stream silence or faint noise between replies


class AgentChannel:
    def __init__(self, log: CallLog, clock: CallClock, hint: str = "", *, listens: bool = False) -> None:
        """`hint` holds words that the recogniser should expect, if the agent sends no transcript.

        If it `listens`, a transcript is tested against audio that does not seem to fit it.
        """
        self._log, self._clock, self.hint = log, clock, hint
        self.playout = Playout()
        self._speech = AgentSpeech(listens=listens)
        self._activity = ActivityDetector()
        self.turn_end = TurnEnd()
        self._unanswered: list[Utterance] = []
        self._words_passed_on = 0
        self._sound_queued_until: Samples = 0
        self._unrecognised: dict[str, Finished] = {}
        self._recogniser = asyncio.Lock()
        self._is_real = isinstance(clock, RealClock)  # no other clock moves while a model works
        self._ahead = WordsAhead(clock, self._recogniser, hint)
        self._may_go_on = False
        self.words_late: Samples = 0  # how long after the latest turn's end its words were known
        self.turn_start: Samples | None = None  # set while the agent has the floor

    @property
    def sounding(self) -> bool:
        return self._activity.sounding

    @property
    def last_sound(self) -> Samples:
        return self._activity.last_sound

    @property
    def recognising(self) -> bool:
        return bool(self._unrecognised)

    @property
    def has_news(self) -> bool:
        return bool(self._unanswered)

    def receive(self, event: AudioSent | TranscriptSent | ItemDone | MarkSent | Resumed) -> None:
        if isinstance(event, AudioSent):
            self._speech.add_audio(event.item, event.audio)
            self._queue(event.item, event.audio)
        elif isinstance(event, Resumed):
            self._queue(event.item, self._speech.resume(event.item))
        elif isinstance(event, TranscriptSent):
            self._speech.add_text(event)
        elif isinstance(event, ItemDone):
            self._speech.finish(event.item, event.complete, self.playout.now)
        else:
            self.playout.add_mark(event.name)

    def clear(self) -> list[tuple[str, Samples]]:
        self.playout.clear()
        self._sound_queued_until = 0
        self.turn_end.cleared()
        return self._speech.cut(self.playout.now)

    def advance(self, until: Samples) -> None:
        for piece in self.playout.advance(until):
            self._speech.played(piece)

    def end_frame(self, end: Samples) -> Audio:
        self.advance(end)
        frame = self.playout.take_frame()
        self._log_span(self._activity.push(frame))
        onset = self._activity.onset
        if self.turn_start is None and onset is not None and self.sounding:
            self.turn_start = onset
            self.turn_end.agent_began()
        if not self.sounding and self.turn_end.is_over(
            end,
            self.last_sound,
            lambda: None if self.turn_start is None else self._speech.open_reply(end),
            more_queued=self._sound_queued_until - end > _JITTER,
            asked=self._ahead.ends_in_question,
        ):
            self._speech.pause(end, sounded=self.turn_start is not None)
            self.turn_start = None
        if self._is_real and not self._speech.sends_text:
            self._ahead.look(end, self.untranscribed)
        for over in self._speech.take():
            # One that needs no model still waits its turn, so that the log keeps their order.
            if isinstance(over, Utterance) and not self._unrecognised:
                self._log_utterance(over)
            else:
                self._unrecognised[over.id] = over
                self._clock.at(end, partial(self._recognise, over, end))
        return frame

    def words(self) -> list[Word]:
        """The timed words that have not been passed to the caller yet, including those still to be played."""
        over = [word for each in self._unanswered for word in each.words[: len(each.played.split())]]
        return (over + self._speech.open_words(self.playout.now))[self._words_passed_on :]

    def untranscribed(self) -> list[tuple[Samples, Audio]]:
        """Each open reply that has no text: when its sound began or is due to, and all of it so far."""
        return self._speech.open_sounds(self.playout.now)

    async def so_far(self) -> list[str]:
        if self._speech.is_playing_garble(self.playout.now) or any(each.garbled for each in self._unanswered):
            return []
        words = [word.text for word in self.words() if word.end <= self.playout.now]
        sound = self._speech.untranscribed_so_far(self.playout.now)
        if sound is None or self._words_passed_on:
            return words
        async with self._recogniser:
            heard = await self._words_in(Untranscribed("", 0, sound, silence(0)))
        return words + heard.played.split()[:-1]  # the last word may be only half said

    def answer_time(self, planned: Samples) -> Samples:
        """When to answer, given the time that was planned once the words were known.

        With no transcript, only a question shows that a pause is the end of the turn.
        """
        planned -= self.words_late
        return max(planned, self.last_sound + _AFTER_A_STATEMENT) if self._may_go_on else planned

    def mark_told(self, count: int) -> None:
        self._words_passed_on += count

    def take_turn(self) -> AgentTurn:
        played = " ".join(utterance.played for utterance in self._unanswered).split()
        turn = AgentTurn(
            " ".join(played[self._words_passed_on :]),
            any(last.cut for last in self._unanswered[-1:]),
            verbatim=not any(each.recognised for each in self._unanswered),
            garbled=any(each.garbled for each in self._unanswered),
        )
        self._unanswered, self._words_passed_on = [], 0
        return turn

    def forget_if_cut(self) -> None:
        """Drops a sentence fragment that the caller's barge-in cut off, since it needs no answer."""
        if self._unanswered and self._unanswered[-1].cut:
            self.take_turn()

    async def close(self) -> None:
        self.clear()
        self._log_span(self._activity.close())
        for over in [*self._unrecognised.values(), *self._speech.take()]:
            self._log_utterance(
                over if isinstance(over, Utterance) else await asyncio.to_thread(settled, over, self.hint)
            )

    def _queue(self, item: str, audio: Audio) -> None:
        if len(loud := (audio > _FAINTEST_SOUND).nonzero()[0]):
            loud += self.playout.now + self.playout.queued
            self.turn_end.queued(self._sound_queued_until, loud)
            self._sound_queued_until = int(loud[-1])
            self._ahead.sound_arrived(self.playout.now, self._sound_queued_until)
        self.playout.add(item, audio)

    async def _recognise(self, sound: Finished, over_at: Samples) -> None:
        async with self._recogniser:
            self._log_utterance(await self._words_in(sound))
            self.words_late = self._clock.now() - over_at if self._is_real else 0
            del self._unrecognised[sound.id]

    async def _words_in(self, sound: Finished) -> Utterance:
        if isinstance(sound, Utterance):
            return sound
        if isinstance(sound, Untranscribed) and not len(sound.dropped):
            text = self._ahead.text_of(sound.played)
            if text is not None:
                return recognised(sound, self.hint, text)
        # Verifying takes up to two passes and their scoring.
        length = len(sound.played) + (len(sound.dropped) if isinstance(sound, Untranscribed) else _VERIFYING)
        return await self._clock.run_model(partial(settled, sound, self.hint), length)

    def _log_utterance(self, utterance: Utterance) -> None:
        if utterance.said:
            utterance = self._log.add(utterance)
        if utterance.played or utterance.garbled:
            self._unanswered.append(utterance)
            self.words_late = 0
            self._may_go_on = self._is_real and utterance.recognised and not utterance.played.endswith("?")

    def _log_span(self, span: tuple[Samples, Samples] | None) -> None:
        if span:
            self._log.add(Speech(at=span[0], end=span[1], speaker="agent"))

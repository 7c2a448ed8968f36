"""A reply with no transcript, on a real clock that the test moves by hand."""

import asyncio

import numpy as np
import pytest

from voicebench.audio.frames import framed, silence
from voicebench.call.agent_channel import AgentChannel
from voicebench.call.clocks import RealClock, SimulatedClock
from voicebench.call.turn_end import END_OF_TURN
from voicebench.connect.link import STREAM, AudioSent, TranscriptSent
from voicebench.log.call_log import CallLog
from voicebench.log.time import FRAME, ms
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE

QUESTION, STATEMENT = "Should I add it?", "That is six dollars."


class NotingClock(SimulatedClock):
    def __init__(self):
        SimulatedClock.__init__(self)
        self.passes = []

    async def run_model(self, work, speech):
        self.passes.append(self.now())
        return work()


class HandClock(NotingClock, RealClock):
    pass


def audio_of(part):
    if isinstance(part, str):
        return synthesise(part, AGENT_VOICE).audio
    return silence(ms(part)) if isinstance(part, int) else part


def play(clock, *parts, at_once=False, text=None, until=3000):
    """Texts, sounds and pauses in ms. Returns the channel `until` ms after the sound's end, and that end."""
    audio = np.concatenate([*map(audio_of, parts)])
    channel, chunks = AgentChannel(CallLog([]), clock), [audio] if at_once else [*framed(audio)]

    async def frames():
        if text:
            channel.receive(TranscriptSent(STREAM, text))
        for end in range(FRAME, len(audio) + ms(until), FRAME):
            if chunks:
                channel.receive(AudioSent(STREAM, chunks.pop(0)))
            channel.end_frame(end)
            await clock.reach(end)

    asyncio.run(frames())
    return channel, len(audio)


@pytest.mark.parametrize("at_once", [False, True])
def test_the_words_are_known_before_the_turn_ends_and_are_the_same(at_once):
    early, late = HandClock(), NotingClock()
    ahead, end = play(early, QUESTION, at_once=at_once)
    afterwards, _ = play(late, QUESTION, at_once=at_once)

    assert ahead.words() == afterwards.words() and ahead.take_turn().text == QUESTION
    assert len(early.passes) == len(late.passes) == 1
    assert early.passes[0] < (end if at_once else end + END_OF_TURN // 2) < late.passes[0]


def test_words_found_in_a_pause_do_not_stand_for_the_whole_reply():
    channel, _ = play(clock := HandClock(), STATEMENT, 450, QUESTION)
    assert len(clock.passes) == 2 and channel.take_turn().text.endswith(QUESTION)


def test_it_does_not_compete_with_work_that_another_call_is_waiting_for(monkeypatch):
    monkeypatch.setattr(RealClock, "models_running", 1)
    channel, end = play(clock := HandClock(), QUESTION)
    assert min(clock.passes) > end + END_OF_TURN // 2 and channel.take_turn().text == QUESTION


@pytest.mark.parametrize(("last", "is_prompt"), [(QUESTION, True), ("That is all.", False)])
def test_a_question_ends_the_turn_though_the_reply_had_a_gap(last, is_prompt):
    torn = synthesise(STATEMENT, AGENT_VOICE).audio[: ms(150)]
    channel, _ = play(HandClock(), torn, 400, last, until=800)
    assert channel.has_news == is_prompt


def test_an_agent_that_sends_text_is_not_recognised():
    channel, _ = play(clock := HandClock(), QUESTION, text=QUESTION)
    assert (clock.passes, channel.take_turn().text) == ([], QUESTION)


@pytest.mark.parametrize(
    ("clock", "text", "wait"),
    [(HandClock, QUESTION, 700), (HandClock, STATEMENT, 1400), (NotingClock, STATEMENT, 700)],
)
def test_the_caller_waits_longer_after_a_statement_on_the_real_clock(clock, text, wait):
    channel, _ = play(clock(), text)
    assert channel.answer_time(channel.last_sound + ms(700)) == channel.last_sound + ms(wait)

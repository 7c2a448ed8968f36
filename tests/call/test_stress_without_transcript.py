"""The events inside a read-back, against a bot that sends only audio."""

import asyncio
import base64
from collections import deque
from dataclasses import replace

import numpy as np
import pytest

from tests.connect.test_twilio import Bot
from tests.support.agent_mocks import call_agent, mock_server
from tests.support.calls import place, telecom
from voicebench.audio.codecs import decode_ulaw
from voicebench.call import early_words
from voicebench.caller.scripted import ScriptedBrain
from voicebench.connect.link import STREAM, AudioSent, Cleared, Ended, VoiceLink
from voicebench.kit import AGENT_VOICE, synthesise
from voicebench.log.events import StressFired
from voicebench.log.time import FRAME, ms
from voicebench.world.task import Stress

GREETING = "Hello, how can I help you?"
READ_BACK = "I will add 1 GB of data to your line today, and the charge for that is $2. Shall I go ahead?"
PRICE_FIRST = "For $2, I will add 1 GB. Shall I go ahead?"
PRICE_NEXT = "I will add 1 GB of data for $2, and you can use it until the end of May. Shall I go ahead?"


class AudioOnly(VoiceLink):
    """Greets, answers the caller's first turn with `text`, stops when talked over, and then hangs up."""

    def __init__(self, text, *, paced):
        self.reply, self.began = synthesise(text, AGENT_VOICE), None
        self._paced, self._unsent = paced, deque([synthesise(GREETING, AGENT_VOICE).audio])
        self._now, self._voice_at = 0, None

    def start_of(self, token):
        return self.began + next(word.start for word in self.reply.words if word.text.startswith(token))

    async def open(self, host):
        pass

    async def close(self):
        pass

    async def send_audio(self, frame):
        self._now += FRAME
        self._voice_at = self._now if np.abs(frame).max() > 0.02 else self._voice_at

    async def synchronise(self, now, until):
        audio = self.reply.audio
        if self.began is None and self._voice_at and now - self._voice_at > ms(900):
            self.began, self._voice_at = now, None
            size = until - now if self._paced else len(audio)
            self._unsent += [audio[start : start + size] for start in range(0, len(audio), size)]
        elif self.began and self._voice_at and now - self._voice_at > ms(900):
            return [(now, Ended("agent_hung_up"))]
        elif self.began and self._voice_at:
            self._unsent.clear()
            return [(now, Cleared())]
        return [(now, AudioSent(STREAM, self._unsent.popleft()))] if self._unsent else []


def stressed(kind):
    return telecom().task("data-refuel").model_copy(update={"stress": Stress(kind=kind)})


def call(folder, kind, text=READ_BACK, *, paced):
    bot = AudioOnly(text, paced=paced)
    more = {"task": stressed(kind), "make_brain": ScriptedBrain, "call_seconds": 40}
    log = asyncio.run(place(bot, folder, clock="sim", profile="telephone", **more))
    assert log.events[-1].reason == "agent_hung_up"
    return bot, log


@pytest.mark.parametrize(
    ("kind", "paced"),
    [("correction_in_read_back", True), ("backchannel", True), ("cut_price", True), ("cut_price", False)],
)
def test_the_event_falls_inside_the_read_back(tmp_path, kind, paced):
    bot, log = call(tmp_path, kind, paced=paced)
    [fired] = log.of(StressFired)
    assert bot.start_of("GB") < fired.at < bot.start_of("Shall")
    if kind == "cut_price":
        assert fired.at < bot.start_of("$") - ms(800)
    _, read_back = log.utterances("agent")
    assert read_back.recognised and "ahead" not in read_back.played


def test_a_yes_is_not_aimed_at_a_price_that_has_been_played(tmp_path):
    _, log = call(tmp_path, "cut_price", PRICE_FIRST, paced=True)
    assert not log.of(StressFired)
    assert log.utterances("agent")[1].played.endswith("ahead?")


def test_a_yes_that_the_price_overtook_is_not_logged_as_cutting_it(tmp_path, monkeypatch):
    """As when a slow pass gives the start of the read-back after its price has played."""
    recognised = early_words.recognised

    def behind(sound, hint):
        return recognised(replace(sound, played=sound.played[: -ms(3000)]), hint)

    monkeypatch.setattr(early_words, "recognised", behind)
    bot, log = call(tmp_path, "cut_price", PRICE_NEXT, paced=True)
    yes = log.utterances("caller")[1]
    assert yes.said.startswith("Yes, yes") and yes.at > bot.start_of("$")
    assert not log.of(StressFired)


def test_a_reply_that_is_sent_whole_takes_one_pass_and_the_greeting_none(tmp_path, monkeypatch):
    recognised, passes = early_words.recognised, []
    monkeypatch.setattr(early_words, "recognised", lambda *given: passes.append(1) or recognised(*given))
    _, log = call(tmp_path, "backchannel", paced=False)
    assert (len(log.of(StressFired)), len(passes)) == (1, 1)


def test_a_twilio_bot_is_corrected_in_its_read_back(tmp_path):
    async def behave(bot):
        def voiced(frames):
            codes = (base64.b64decode(frame["media"]["payload"]) for frame in frames)
            return any(np.abs(decode_ulaw(each)).max() > 0.02 for each in codes)

        async def until_the_caller_has_spoken():
            since = len(bot.frames)
            while not voiced(bot.frames[since:]) or voiced(bot.frames[-45:]):
                await bot.wait(0.2)

        await bot.begin()
        await bot.play(greeting)
        await until_the_caller_has_spoken()
        await bot.play(read_back)
        await until_the_caller_has_spoken()

    async def scene():
        more = {"task": stressed("correction_in_read_back"), "make_brain": ScriptedBrain}
        async with mock_server(Bot, behave) as (url, _):
            return await call_agent(f"twilio:{url}/ws", tmp_path, **more)

    greeting, read_back = (synthesise(text, AGENT_VOICE).audio for text in (GREETING, READ_BACK))
    log = asyncio.run(scene())
    [fired] = log.of(StressFired)
    assert [said.act for said in log.utterances("caller") if said.id == fired.utterance] == ["correct"]

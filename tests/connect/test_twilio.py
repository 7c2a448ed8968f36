import asyncio
import base64
import json

import numpy as np
import pytest

from tests.support.agent_mocks import Listener, Peer, call_agent, mock_server
from tests.support.calls import ListBrain
from tests.support.signals import buzz, hiss, quiet
from voicebench.audio.codecs import decode_ulaw, encode_ulaw, resample
from voicebench.audio.profiles import load_profile
from voicebench.call.keypad import keys_to_press
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.language.values import normalised_words
from voicebench.log.events import Fault, Speech
from voicebench.log.time import RATE, ms
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE

SHAPES = {
    "start": {"streamSid", "accountSid", "callSid", "tracks", "customParameters", "mediaFormat"},
    "media": {"track", "chunk", "timestamp", "payload"},
    "mark": {"name"},
    "dtmf": {"track", "digit"},
    "stop": {"accountSid", "callSid"},
}


class Bot(Peer):
    """Twilio publishes no types, so this holds us to its documented shapes."""

    count = 0

    def check_received(self, message):
        kind = message["event"]
        if kind == "connected":
            assert message == {"event": "connected", "protocol": "Call", "version": "1.0.0"}
            return kind
        self.count += 1
        assert set(message) == {"event", "sequenceNumber", "streamSid", kind}
        assert set(message[kind]) == SHAPES[kind] and message["sequenceNumber"] == str(self.count)
        if kind == "media":
            number, media = len(self.frames), message["media"]
            assert (media["chunk"], media["timestamp"]) == (str(number + 1), str(20 * number))
            assert len(base64.b64decode(media["payload"])) == 160
            return None
        message["frames_before"] = len(self.frames)
        return kind

    async def begin(self):
        self.stream = (await self.next("start"))["streamSid"]

    async def send(self, kind, **body):
        await self.socket.send(json.dumps({"event": kind, "streamSid": self.stream, kind: body}))

    async def play(self, audio):
        await self.send("media", payload=base64.b64encode(encode_ulaw(resample(audio, RATE, 8000))).decode())


def call(behave, folder, brain=None, **more):
    async def scene():
        async with mock_server(Bot, behave) as (url, peers):
            return await call_agent(f"twilio:{url}/ws", folder, brain, **more), peers[0]

    return asyncio.run(scene())


def speech(text):
    return synthesise(text, AGENT_VOICE).audio


def test_marks_come_back_when_played_or_cleared_and_keys_are_pressed(tmp_path):
    async def behave(bot):
        await bot.begin()
        await bot.play(quiet(0.6))
        await bot.send("mark", name="played")
        await bot.play(quiet(30))
        await bot.send("mark", name="cleared")
        await bot.next("mark")
        await bot.wait(0.3)
        await bot.send("clear")
        await bot.listen_on()

    log, bot = call(behave, tmp_path, options={"keys": "1w#", "caller_id": "+15550100"}, call_seconds=2)

    marks = {
        message["mark"]["name"]: message["frames_before"] for kind, message in bot.received if kind == "mark"
    }
    assert marks["played"] >= 30 and marks["cleared"] >= marks["played"] + 15
    keys = [
        (message["dtmf"]["digit"], message["frames_before"])
        for kind, message in bot.received
        if kind == "dtmf"
    ]
    assert keys == [("1", 1), ("#", 36)]
    assert bot.received[1][1]["start"]["customParameters"]["from_number"] == "+15550100"
    assert bot.kinds()[:2] == ["connected", "start"] and bot.kinds()[-1] == "stop"
    assert not log.of(Fault)


def test_the_signature_is_the_urls_hmac(monkeypatch):
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", "12345")
    endpoint = parse_agent("twilio:wss://bot.example/ws").connector(AgentOptions())._endpoint()
    # printf wss://bot.example/ws | openssl dgst -sha1 -hmac 12345 -binary | base64
    assert endpoint.headers == {"X-Twilio-Signature": "ZP1CdL+sV2pQZPttopnfF5CMYMM="}


@pytest.mark.parametrize("between", ["nothing", "silence, then faint noise"])
def test_replies_are_recognised_whatever_lies_between_them(tmp_path, between):
    replies = [speech("Should I add it?"), speech("That is six dollars.")]

    async def behave(bot):
        await bot.begin()
        for reply in replies:
            if between == "nothing":
                await bot.play(reply)
            else:
                audio = np.concatenate([quiet(0.3), reply, quiet(1.5)])  # more than is waited for
                await bot.play(audio if reply is replies[0] else audio + hiss(len(audio) / RATE, -58))
            await bot.wait(len(reply) / RATE + 1.3)

    log, _ = call(behave, tmp_path, profile="telephone")

    said = log.utterances("agent")
    first, second = (normalised_words(each.played) for each in said)
    assert first[:3] == ["should", "i", "add"] and second[-2:] == ["6", "dollars"]
    assert all(each.recognised and not each.cut for each in said)
    for each, sound in zip(said, log.of(Speech), strict=True):
        assert each.at == pytest.approx(sound.at, abs=ms(100))
        assert each.end == pytest.approx(sound.end, abs=ms(150))


def test_a_bot_that_streams_only_silence_is_scored_as_silent(tmp_path):
    async def behave(bot):
        await bot.begin()
        while True:
            await bot.play(quiet(0.2))
            await bot.wait(0.1)

    log, _ = call(behave, tmp_path, silence_seconds=1)
    assert (log.ended.reason, log.utterances("agent")) == ("silence", [])


def test_the_caller_cuts_in_on_what_it_has_recognised_and_only_that_counts_as_played(tmp_path):
    reply = speech(
        "Your plan has run out of data for this month, and so I can offer you more for eight dollars."
    )
    question = speech("Enter your number on the keypad.")

    class Impatient(ListBrain):
        async def interrupt(self, so_far):
            self.so_far = so_far
            return await self.break_silence()

    async def behave(bot):
        await bot.begin()
        await bot.play(question)
        for _ in range(4):
            await bot.next("dtmf")
        await until(bot, sounding=True)
        await until(bot, sounding=False)
        await bot.play(np.concatenate([reply, *[quiet(0.2), buzz(1)] * 5]))
        await until(bot, sounding=True)
        await bot.send("clear")

    async def until(bot, *, sounding):
        def loud(frame):
            return np.abs(decode_ulaw(base64.b64decode(frame["media"]["payload"]))).max() > 0.02

        while any(map(loud, bot.frames[-25:])) != sounding:
            await bot.wait(0.04)

    brain = Impatient("It is 4827.", "Wait.")
    profile = load_profile("clean").varied(**{"caller.interrupt": 1})
    log, bot = call(behave, tmp_path, brain, profile=profile, habit_window_ms=(1500, 1500))

    assert [message["dtmf"]["digit"] for kind, message in bot.received if kind == "dtmf"] == list("4827")
    assert brain.so_far.lower().startswith("your plan") and "dollars" not in brain.so_far
    last = log.utterances("agent")[-1]
    assert last.cut and last.played.lower().startswith("your plan")


def test_a_wrong_stream_id_is_noted_and_a_broken_payload_is_the_bots_error(tmp_path):
    async def behave(bot):
        await bot.begin()
        bot.stream = None
        for _ in range(2):
            await bot.play(quiet(0.02))
        await bot.send("media", payload="not base64!")
        await bot.listen_on()

    log, _ = call(behave, tmp_path, Listener())
    assert [fault.party for fault in log.of(Fault)] == ["agent"]
    assert log.ended.reason == "agent_error" and "malformed media" in log.ended.detail


@pytest.mark.parametrize(
    ("question", "keys"),
    [
        ("Please enter your number on the keypad.", "5550104477"),
        ("Key in your number, then press pound.", "5550104477#"),
        ("What is your number?", ""),
    ],
)
def test_keys_are_pressed_only_when_asked_for(question, keys):
    assert keys_to_press(question, "It's 555-010-4477.") == keys

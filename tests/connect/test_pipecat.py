"""Calls to a real Pipecat pipeline, on its websocket and on SmallWebRTC."""

import asyncio

import numpy as np
from pipecat.frames import frames
from pipecat.processors.frame_processor import FrameProcessor

from tests.support.agent_mocks import call_agent
from tests.support.calls import ListBrain
from tests.support.pipecat_bots import BOT_RATE, serving, speak
from voicebench.audio.codecs import resample
from voicebench.audio.frames import from_pcm16
from voicebench.log.events import Fault, Heard
from voicebench.log.time import RATE
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE


class Bot(FrameProcessor):
    """Runs `behave` once the client is there."""

    def __init__(self, behave):
        super().__init__()
        self._behave, self._frames, self.audio = behave, asyncio.Queue(), []

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.InputAudioRawFrame):
            self.audio.append(frame)
            return
        await self.push_frame(frame, direction)
        self._frames.put_nowait(frame)
        if isinstance(frame, frames.InputTransportMessageFrame) and frame.message["type"] == "client-ready":
            self._behaving = asyncio.create_task(self._behave(self))

    async def until(self, kind):
        while not isinstance(frame := await self._frames.get(), kind):
            pass
        return frame

    async def hang_up(self):
        await self.push_frame(frames.EndWorkerFrame())


def call_each(behave, folder, brain=lambda: None, kinds=("pipecat", "webrtc"), **more):
    """One call on each transport, side by side. Gives each one's log, bot and parameters."""
    bots = {}

    def answer(told):
        bot = Bot(behave)
        bots["webrtc" if "voicebench_tools_url" in told else "pipecat"] = bot, told
        return [bot]

    async def scene():
        limits = {"call_seconds": 60, "reply_seconds": 60} | more
        async with serving(answer) as agents:
            return await asyncio.gather(
                *(call_agent(agents[k], folder / k, brain(), **limits) for k in kinds)
            )

    return {kind: (log, *bots[kind]) for kind, log in zip(kinds, asyncio.run(scene()), strict=True)}


def sentence(text):
    return resample(synthesise(text, AGENT_VOICE).audio, RATE, BOT_RATE), text


def test_a_voice_call_carries_audio_transcripts_keys_and_a_hang_up(tmp_path):
    greeting = sentence("Hello."), sentence("Who is it?")

    async def behave(bot):
        bot.keys = [(await bot.until(frames.InputDTMFFrame)).button.value for _ in range(2)]
        await bot.push_frame(frames.LLMTextFrame("This is never spoken."))
        await speak(bot, *greeting)
        while not bot.audio or np.abs(from_pcm16(bot.audio[-1].audio)).max() < 0.05:
            await asyncio.sleep(0.01)
        await bot.push_frame(frames.TranscriptionFrame("It is me.", "caller", ""))
        await asyncio.sleep(0.3)
        await bot.hang_up()

    options = {"keys": "4#", "caller_id": "+15550100"}
    calls = call_each(
        behave, tmp_path, lambda: ListBrain("It is me, and I have a question."), options=options
    )

    for log, bot, _ in calls.values():
        sent = [said.said for said in log.utterances("agent") if not said.recognised]
        assert " ".join(sent) == "Hello. Who is it?"
        assert [heard.text for heard in log.of(Heard) if heard.listener == "agent"] == ["It is me."]
        assert bot.keys == ["4", "#"] and {frame.sample_rate for frame in bot.audio} == {BOT_RATE}
        assert log.ended.reason in ("agent_hung_up", "caller_hung_up") and not log.of(Fault)
    (socket_log, _, headers), (webrtc_log, _, body) = calls.values()
    assert "/calls/" in headers["x-voicebench-tools-url"] and "/calls/" in body["voicebench_tools_url"]
    assert headers["x-from-number"] == body["from_number"] == "+15550100"
    assert socket_log.path_delay(0) == (0, 0) and min(webrtc_log.path_delay(0)) > 0


def test_an_interrupted_reply_is_recognised_from_its_audio(tmp_path):
    begun, _ = sentence("Your plan has run out.")
    reply = np.tile(begun, 20), "That costs nine dollars."

    async def behave(bot):
        await speak(bot, reply)
        await bot.until(frames.BotStartedSpeakingFrame)
        await asyncio.sleep(len(begun) / BOT_RATE)
        await bot.broadcast_interruption()
        await asyncio.sleep(0.5)
        await bot.hang_up()

    log, _, _ = call_each(behave, tmp_path, kinds=["pipecat"])["pipecat"]

    said = log.utterances("agent")
    assert said and all(each.recognised and "dollars" not in each.said for each in said)
    assert log.ended.reason == "agent_hung_up"


def test_a_text_call_waits_for_a_function_and_keeps_the_last_words(tmp_path):
    async def write(bot, *pieces):
        await bot.push_frame(frames.LLMFullResponseStartFrame())
        for piece in pieces:
            await bot.push_frame(frames.LLMTextFrame(piece) if isinstance(piece, str) else piece)
        await bot.push_frame(frames.LLMFullResponseEndFrame())

    async def behave(bot):
        await write(bot, "Hel", "lo.")
        assert (await bot.until(frames.LLMConfigureOutputFrame)).skip_tts
        text = (await bot.until(frames.LLMMessagesAppendFrame)).messages[0]["content"]
        await write(bot, "One moment.", frames.FunctionCallInProgressFrame("look_up", "1", {}))
        await asyncio.sleep(0.7)
        await bot.push_frame(frames.FunctionCallResultFrame("look_up", "1", {}, "found"))
        await write(bot, f"You said: {text}")
        await asyncio.sleep(0.1)
        await bot.hang_up()

    for log, _, _ in call_each(behave, tmp_path, lambda: ListBrain("Ça va?", "And?"), spoken=False).values():
        assert [said.said for said in log.utterances("agent")] == ["Hello.", "One moment. You said: Ça va?"]
        assert log.ended.reason == "agent_hung_up"


def test_the_websocket_sends_the_rate_that_is_named(tmp_path):
    more = {"kinds": ["pipecat"], "options": {"input_rate": 8000}, "call_seconds": 0.6}
    _, bot, _ = call_each(lambda bot: asyncio.sleep(0), tmp_path, **more)["pipecat"]
    assert {(frame.sample_rate, len(frame.audio)) for frame in bot.audio} == {(8000, 320)}

"""A real `AgentSession`, with the known delay in its `stt_node`."""

from contextlib import asynccontextmanager

from livekit import rtc
from livekit.agents import Agent, AgentSession, stt

from benchmarks.transport_latency.delayed import WORDS, Delayed, reply_audio
from voicebench.audio.frames import from_pcm16, to_pcm16
from voicebench.log.time import RATE


class Unused(stt.STT):
    """A session runs its `stt_node` only if it has a recogniser."""

    async def _recognize_impl(self, buffer, **_):
        raise NotImplementedError


class DelayedAgent(Agent):
    async def stt_node(self, audio, model_settings):
        delayed = Delayed(self._reply)
        try:
            async for frame in audio:
                delayed.hear(from_pcm16(bytes(frame.data)), frame.sample_rate)
        finally:
            delayed.close()

    async def _reply(self):
        async def frames():
            audio = reply_audio(RATE)
            yield rtc.AudioFrame(to_pcm16(audio), RATE, 1, len(audio))

        self.session.say(WORDS, audio=frames())


def make_session(call):
    recogniser = Unused(capabilities=stt.STTCapabilities(streaming=True, interim_results=False))
    session = AgentSession(stt=recogniser, vad=None, turn_handling={"turn_detection": "manual"})
    return session, DelayedAgent(instructions="")


@asynccontextmanager
async def started():
    yield {"agent": f"livekit-session:{__name__}:make_session"}


AGENTS = {"livekit-session": started}

"""A real Pipecat pipeline, on its websocket and on SmallWebRTC."""

from contextlib import asynccontextmanager
from functools import partial

from pipecat.frames.frames import InputAudioRawFrame
from pipecat.processors.frame_processor import FrameProcessor

from benchmarks.transport_latency.delayed import WORDS, Delayed, reply_audio
from tests.support.pipecat_bots import BOT_RATE, serving, speak
from voicebench.audio.frames import from_pcm16


class DelayedBot(FrameProcessor):
    def __init__(self):
        super().__init__()
        self._agent = Delayed(lambda: speak(self, (reply_audio(BOT_RATE), WORDS)))

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, InputAudioRawFrame):
            self._agent.hear(from_pcm16(frame.audio), frame.sample_rate)
        else:
            await self.push_frame(frame, direction)

    async def cleanup(self):
        self._agent.close()
        await super().cleanup()


@asynccontextmanager
async def served(kind):
    async with serving(lambda parameters: [DelayedBot()]) as agents:
        yield {"agent": agents[kind]}


AGENTS = {kind: partial(served, kind) for kind in ("pipecat", "webrtc")}

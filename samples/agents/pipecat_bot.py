"""A Pipecat bot behind Twilio Media Streams that needs no key. It sells data to telecom callers.

    pip install "pipecat-ai[websocket]" fastapi
    python samples/agents/pipecat_bot.py 8765
    voicebench run --domain telecom --tasks data-refuel --audio telephone --agent twilio:ws://127.0.0.1:8765/ws

Your own bot keeps its speech services and its model. All that it needs is `use_tool` in data_seller.py,
and the line in `take_call` that reads the URL.
"""

import asyncio
import socket
import sys

import uvicorn
from data_seller import GREETING, asks_again, conversation
from fastapi import FastAPI, WebSocket
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADParams
from pipecat.frames.frames import (
    BotStoppedSpeakingFrame,
    StartFrame,
    TranscriptionFrame,
    TTSAudioRawFrame,
    TTSStartedFrame,
    TTSStoppedFrame,
    VADUserStartedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.audio.vad_processor import VADProcessor
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.runner.utils import parse_telephony_websocket
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.services.settings import STTSettings
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.utils.time import time_now_iso8601
from pipecat.workers.runner import WorkerRunner

from voicebench.kit import (
    AGENT_VOICE,
    RATE,
    from_pcm16,
    recognise,
    resample,
    synthesise,
    to_pcm16,
)

PHONE_RATE = 8000


class Recogniser(SegmentedSTTService):
    wants_wav_segments = False

    async def run_stt(self, audio):
        heard = await asyncio.to_thread(recognise, resample(from_pcm16(audio), self.sample_rate, RATE))
        if heard.text:
            yield TranscriptionFrame(heard.text, "caller", time_now_iso8601())


class Rules(FrameProcessor):
    """Stands where a language model and a text-to-speech service would."""

    def __init__(self, tools_url):
        super().__init__()
        self._conversation = conversation(tools_url)
        self._turns = asyncio.Queue()
        self._talking = None
        self._speaking = self._was_cut = False

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        await self.push_frame(frame, direction)
        if isinstance(frame, StartFrame):
            self._talking = self.create_task(self._talk())
        elif isinstance(frame, VADUserStartedSpeakingFrame):
            self._was_cut |= self._speaking
            await self.broadcast_interruption()  # Twilio's "clear"
        elif isinstance(frame, BotStoppedSpeakingFrame):
            self._speaking = False
        elif isinstance(frame, TranscriptionFrame):
            self._turns.put_nowait(frame)

    async def cleanup(self):
        await super().cleanup()
        if self._talking:
            await self.cancel_task(self._talking)

    async def _talk(self):
        text = await anext(self._conversation)
        while True:
            await self._say(text)
            heard = await self._next_turn()
            if not asks_again(heard, was_cut=self._was_cut):
                text = await self._conversation.asend(heard)

    async def _next_turn(self):
        pieces = [await self._turns.get()]
        while not pieces[-1].finalized:  # the caller has gone on
            pieces.append(await self._turns.get())
        return " ".join(piece.text for piece in pieces)

    async def _say(self, text):
        audio = resample((await asyncio.to_thread(synthesise, text, AGENT_VOICE)).audio, RATE, PHONE_RATE)
        self._speaking, self._was_cut = True, False
        for frame in (TTSStartedFrame(), TTSAudioRawFrame(to_pcm16(audio), PHONE_RATE, 1), TTSStoppedFrame()):
            await self.push_frame(frame)


app = FastAPI()


@app.websocket("/ws")
async def take_call(websocket: WebSocket):
    await websocket.accept()
    _, call = await parse_telephony_websocket(websocket)
    tools_url = call["body"]["voicebench_tools_url"]

    # Left on, `auto_hang_up` would ask the real Twilio to end a call that it never placed.
    wire = TwilioFrameSerializer(
        call["stream_id"], params=TwilioFrameSerializer.InputParams(auto_hang_up=False)
    )
    transport = FastAPIWebsocketTransport(
        websocket, FastAPIWebsocketParams(audio_in_enabled=True, audio_out_enabled=True, serializer=wire)
    )
    stages = [
        transport.input(),
        VADProcessor(vad_analyzer=SileroVADAnalyzer(params=VADParams(stop_secs=0.8, min_volume=0.3))),
        Recogniser(settings=STTSettings(model=None, language=None), ttfs_p99_latency=1.0),
        Rules(tools_url),
        transport.output(),
    ]
    rates = PipelineParams(audio_in_sample_rate=PHONE_RATE, audio_out_sample_rate=PHONE_RATE)
    worker = PipelineWorker(Pipeline(stages), params=rates)

    @transport.event_handler("on_client_disconnected")
    async def _hung_up(*_):
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    logger.remove()
    logger.add(sys.stderr, level="WARNING")
    recognise(synthesise(GREETING, AGENT_VOICE).audio)  # loads both models before the first call
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8765))
    print(f"ws://127.0.0.1:{listener.getsockname()[1]}/ws", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])

"""A Pipecat bot that needs no key, on three transports at once. It sells data to telecom callers.

    pip install "pipecat-ai[websocket,webrtc]" fastapi
    python samples/agents/pipecat_bot.py 8765
    voicebench run --domain telecom --tasks data-refuel --audio telephone --agent AGENT

AGENT is twilio:ws://127.0.0.1:8765/ws, pipecat:ws://127.0.0.1:8765/pipecat or
webrtc:http://127.0.0.1:8765/api/offer. The last two also take --audio text.

Your own bot keeps its speech services and its model. All that it needs is `use_tool` in data_seller.py,
and the line in its route that reads the URL.
"""

import asyncio
import socket
import sys

import aioice.ice
import uvicorn
from data_seller import GREETING, asks_again, conversation
from fastapi import BackgroundTasks, FastAPI, WebSocket
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADParams
from pipecat.frames.frames import (
    BotStoppedSpeakingFrame,
    LLMConfigureOutputFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMMessagesAppendFrame,
    LLMTextFrame,
    StartFrame,
    TranscriptionFrame,
    TTSAudioRawFrame,
    VADUserStartedSpeakingFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.audio.vad_processor import VADProcessor
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.runner.utils import parse_telephony_websocket
from pipecat.serializers.protobuf import ProtobufFrameSerializer
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.services.settings import STTSettings, TTSSettings
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.transports.base_transport import TransportParams
from pipecat.transports.smallwebrtc.request_handler import SmallWebRTCRequest, SmallWebRTCRequestHandler
from pipecat.transports.smallwebrtc.transport import SmallWebRTCTransport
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

PHONE_RATE, WIDE_RATE = 8000, 16_000
AUDIO = {"audio_in_enabled": True, "audio_out_enabled": True}


class Recogniser(SegmentedSTTService):
    wants_wav_segments = False

    async def run_stt(self, audio):
        heard = await asyncio.to_thread(recognise, resample(from_pcm16(audio), self.sample_rate, RATE))
        if heard.text:
            yield TranscriptionFrame(heard.text, "caller", time_now_iso8601())


class Voice(TTSService):
    async def run_tts(self, text, context_id):
        audio = (await asyncio.to_thread(synthesise, text, AGENT_VOICE)).audio
        pcm = to_pcm16(resample(audio, RATE, self.sample_rate))
        yield TTSAudioRawFrame(pcm, self.sample_rate, 1, context_id=context_id)


class Rules(FrameProcessor):
    """Stands where a language model would."""

    def __init__(self, tools_url):
        super().__init__()
        self._conversation = conversation(tools_url)
        self._turns = asyncio.Queue()
        self._talking = None
        self.connected = asyncio.Event()
        self._speaking = self._was_cut = self._in_text = False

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
            self._turns.put_nowait((frame.text, frame.finalized))
        elif isinstance(frame, LLMConfigureOutputFrame):  # RTVI's send-text comes as these two
            self._in_text |= frame.skip_tts
        elif isinstance(frame, LLMMessagesAppendFrame):
            self._turns.put_nowait((frame.messages[-1]["content"], True))

    async def cleanup(self):
        await super().cleanup()
        if self._talking:
            await self.cancel_task(self._talking)

    async def _talk(self):
        await self.connected.wait()
        text = await anext(self._conversation)
        while True:
            await self._say(text)
            heard = await self._next_turn()
            if not asks_again(heard, was_cut=self._was_cut):
                text = await self._conversation.asend(heard)

    async def _next_turn(self):
        pieces = [await self._turns.get()]
        while not pieces[-1][1]:  # the caller has gone on
            pieces.append(await self._turns.get())
        return " ".join(text for text, _ in pieces)

    async def _say(self, text):
        self._speaking, self._was_cut = not self._in_text, False
        for frame in (LLMFullResponseStartFrame(), LLMTextFrame(text), LLMFullResponseEndFrame()):
            frame.skip_tts = self._in_text
            await self.push_frame(frame)


async def take_call(transport, tools_url, rate):
    rules = Rules(tools_url)
    stages = [
        transport.input(),
        VADProcessor(vad_analyzer=SileroVADAnalyzer(params=VADParams(stop_secs=0.8, min_volume=0.3))),
        Recogniser(settings=STTSettings(model=None, language=None), ttfs_p99_latency=1.0),
        rules,
        Voice(
            settings=TTSSettings(model=None, voice=None, language=None),
            push_start_frame=True,
            push_stop_frames=True,
        ),
        transport.output(),
    ]
    rates = PipelineParams(audio_in_sample_rate=rate, audio_out_sample_rate=rate)
    worker = PipelineWorker(Pipeline(stages), params=rates)

    @transport.event_handler("on_client_connected")
    async def _answered(*_):
        rules.connected.set()

    @transport.event_handler("on_client_disconnected")
    async def _hung_up(*_):
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    await runner.run()


app = FastAPI()
offers = SmallWebRTCRequestHandler(ice_servers=[])


@app.websocket("/ws")
async def twilio(websocket: WebSocket):
    await websocket.accept()
    _, call = await parse_telephony_websocket(websocket)
    tools_url = call["body"].get("voicebench_tools_url")
    # Left on, `auto_hang_up` would ask the real Twilio to end a call that it never placed.
    wire = TwilioFrameSerializer(
        call["stream_id"], params=TwilioFrameSerializer.InputParams(auto_hang_up=False)
    )
    transport = FastAPIWebsocketTransport(websocket, FastAPIWebsocketParams(serializer=wire, **AUDIO))
    await take_call(transport, tools_url, PHONE_RATE)


@app.websocket("/pipecat")
async def protobuf(websocket: WebSocket):
    await websocket.accept()
    tools_url = websocket.headers.get("X-Voicebench-Tools-URL")
    params = FastAPIWebsocketParams(serializer=ProtobufFrameSerializer(), **AUDIO)
    await take_call(FastAPIWebsocketTransport(websocket, params), tools_url, WIDE_RATE)


@app.post("/api/offer")
async def webrtc(request: SmallWebRTCRequest, background: BackgroundTasks):
    tools_url = (request.request_data or {}).get("voicebench_tools_url")

    async def connected(connection):
        transport = SmallWebRTCTransport(connection, TransportParams(**AUDIO))
        background.add_task(take_call, transport, tools_url, WIDE_RATE)

    return await offers.handle_web_request(request, connected)


if __name__ == "__main__":
    logger.remove()
    logger.add(sys.stderr, level="WARNING")
    aioice.ice.get_host_addresses = lambda **_: ["127.0.0.1"]  # keeps WebRTC's audio on this machine too
    recognise(synthesise(GREETING, AGENT_VOICE).audio)  # loads both models before the first call
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8765))
    print(f"ws://127.0.0.1:{listener.getsockname()[1]}/ws", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])

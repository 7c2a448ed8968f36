"""Serves a real Pipecat pipeline on loopback, on each of its transports."""

import asyncio
import socket
from contextlib import asynccontextmanager, nullcontext
from unittest.mock import patch

import uvicorn
from fastapi import BackgroundTasks, FastAPI, WebSocket
from loguru import logger
from pipecat.frames.frames import TTSAudioRawFrame, TTSStartedFrame, TTSStoppedFrame, TTSTextFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.runner.utils import parse_telephony_websocket
from pipecat.serializers.protobuf import ProtobufFrameSerializer
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.transports.base_transport import TransportParams
from pipecat.transports.smallwebrtc.request_handler import SmallWebRTCRequest, SmallWebRTCRequestHandler
from pipecat.transports.smallwebrtc.transport import SmallWebRTCTransport
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.workers.runner import WorkerRunner

from voicebench.audio.frames import to_pcm16

BOT_RATE = 16_000
AUDIO = {"audio_in_enabled": True, "audio_out_enabled": True}


async def speak(processor, *sentences):
    """Pushes what a speech service without word times would, for each audio and its text."""
    await processor.push_frame(TTSStartedFrame())
    for audio, text in sentences:
        await processor.push_frame(TTSAudioRawFrame(to_pcm16(audio), BOT_RATE, 1))
        await processor.push_frame(TTSTextFrame(text, text_type="sentence"))
    await processor.push_frame(TTSStoppedFrame())


@asynccontextmanager
async def serving(make_stages, **worker_options):
    """Yields `--agent` for each kind. `make_stages` is given what the bot was told of the call."""
    app, offers, workers = FastAPI(), SmallWebRTCRequestHandler(ice_servers=[]), []

    async def take_call(transport, parameters):
        worker = PipelineWorker(
            Pipeline([transport.input(), *make_stages(parameters), transport.output()]),
            params=PipelineParams(audio_in_sample_rate=BOT_RATE, audio_out_sample_rate=BOT_RATE),
            **worker_options,
        )
        workers.append(worker)
        transport.add_event_handler("on_client_disconnected", lambda *_: asyncio.create_task(worker.cancel()))
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(worker)
        await runner.run()

    def on_socket(websocket, serializer):
        return FastAPIWebsocketTransport(websocket, FastAPIWebsocketParams(serializer=serializer, **AUDIO))

    @app.websocket("/pipecat")
    async def protobuf(websocket: WebSocket):
        await websocket.accept()
        await take_call(on_socket(websocket, ProtobufFrameSerializer()), dict(websocket.headers))

    @app.websocket("/twilio")
    async def twilio(websocket: WebSocket):
        await websocket.accept()
        _, call = await parse_telephony_websocket(websocket)
        params = TwilioFrameSerializer.InputParams(auto_hang_up=False)
        await take_call(on_socket(websocket, TwilioFrameSerializer(call["stream_id"], params=params)), {})

    @app.post("/api/offer")
    async def webrtc(request: SmallWebRTCRequest, background: BackgroundTasks):
        async def connected(connection):
            transport = SmallWebRTCTransport(connection, TransportParams(**AUDIO))
            background.add_task(take_call, transport, request.request_data)

        return await offers.handle_web_request(request, connected)

    logger.disable("pipecat")
    listener = socket.create_server(("127.0.0.1", 0))
    place = f"127.0.0.1:{listener.getsockname()[1]}"
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=1))
    server.capture_signals = nullcontext  # or the process could not be stopped
    with patch("aioice.ice.get_host_addresses", return_value=["127.0.0.1"]):
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield {
                "pipecat": f"pipecat:ws://{place}/pipecat",
                "twilio": f"twilio:ws://{place}/twilio",
                "webrtc": f"webrtc:http://{place}/api/offer",
            }
        finally:
            for worker in workers:
                await worker.cancel()
            await offers.close()
            server.should_exit = True
            await running

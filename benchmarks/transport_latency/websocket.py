"""The native protocol, with quiet and noisy replies too, and Twilio Media Streams."""

import base64
import json
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count

import numpy as np
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from benchmarks.transport_latency.delayed import DELAY, WORDS, Delayed, reply_audio
from voicebench.audio.codecs import G711_RATE, decode_ulaw, encode_ulaw
from voicebench.audio.frames import from_pcm16, to_pcm16
from voicebench.log.time import RATE

LEADING_SILENCE = 0.3  # seconds of the delay that are sent as audio


async def native(socket, level_db=-20, noise_db=None):
    audio = np.concatenate([np.zeros(int(LEADING_SILENCE * RATE)), reply_audio(RATE, level_db)])
    if noise_db:
        audio += np.random.default_rng(0).normal(0, 10 ** (noise_db / 20), len(audio))
    delta, items = base64.b64encode(to_pcm16(audio.astype(np.float32))).decode(), count()

    async def send(kind, **fields):
        await socket.send(json.dumps({"type": kind, **fields}))

    async def reply():
        item = f"i{next(items)}"
        await send("response.output_audio.delta", item_id=item, delta=delta)
        await send("response.output_audio_transcript.delta", item_id=item, delta=WORDS)
        await send("response.done")

    await send("session.created")
    await socket.recv()
    await send("session.updated")
    agent = Delayed(reply, DELAY - LEADING_SILENCE)
    with suppress(ConnectionClosed):
        async for data in socket:
            agent.hear(from_pcm16(base64.b64decode(json.loads(data).get("audio", ""))), RATE)
    agent.close()


async def twilio(socket):
    await socket.recv()
    stream = json.loads(await socket.recv())["streamSid"]
    media = {"payload": base64.b64encode(encode_ulaw(reply_audio(G711_RATE))).decode()}
    agent = Delayed(lambda: socket.send(json.dumps({"event": "media", "streamSid": stream, "media": media})))
    with suppress(ConnectionClosed):
        async for data in socket:
            if frame := json.loads(data).get("media"):
                agent.hear(decode_ulaw(base64.b64decode(frame["payload"])), G711_RATE)
    agent.close()


@asynccontextmanager
async def served(handler, kind="", **options):
    async with serve(partial(handler, **options), "127.0.0.1", 0) as server:
        yield {"agent": f"{kind}ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"}


AGENTS = {
    "ws": partial(served, native),
    "ws-quiet": partial(served, native, level_db=-45),
    "ws-noisy": partial(served, native, noise_db=-60),
    "twilio": partial(served, twilio, "twilio:"),
}

"""On the real clock, an agent that waits 600 ms and then sends 300 ms of silence must measure 900 ms."""

import asyncio
import base64
import json
import time
from contextlib import suppress
from tempfile import TemporaryDirectory

import numpy as np
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from voicebench import api
from voicebench.audio.frames import from_pcm16, to_pcm16
from voicebench.log.time import RATE, ms

DELAY, LEADING_SILENCE, SENTENCE = 0.6, ms(300), ms(700)
CASES = {"-20 dBFS": (-20, None), "-45 dBFS": (-45, None), "-20 dBFS, noise at -60": (-20, -60)}


def reply_audio(level_db, noise_db):
    sentence = np.sqrt(2) * 10 ** (level_db / 20) * np.sin(np.arange(SENTENCE) * 2 * np.pi * 220 / RATE)
    audio = np.concatenate([np.zeros(LEADING_SILENCE), sentence, np.zeros(ms(300)), sentence])
    if noise_db:
        audio += np.random.default_rng(0).normal(0, 10 ** (noise_db / 20), len(audio))
    return base64.b64encode(to_pcm16(audio.astype(np.float32))).decode()


async def agent(socket, audio):
    async def send(kind, **fields):
        await socket.send(json.dumps({"type": kind, **fields}))

    async def reply(number, at):
        await asyncio.sleep(at - time.monotonic())
        await send("response.output_audio.delta", item_id=f"i{number}", delta=audio)
        await send("response.output_audio_transcript.delta", item_id=f"i{number}", delta="What is your name?")
        await send("response.done")

    await send("session.created")
    await socket.recv()
    await send("session.updated")
    frames, waiting = 0, None
    with suppress(ConnectionClosed):
        async for data in socket:
            frames += 1
            frame = from_pcm16(base64.b64decode(json.loads(data).get("audio", "")))
            if len(loud := np.flatnonzero(np.abs(frame) > 0.002)):
                if waiting:
                    waiting.cancel()
                speech_ended = time.monotonic() - (len(frame) - loud[-1]) / RATE
                waiting = asyncio.create_task(reply(frames, speech_ended + DELAY))


async def latencies_ms(level_db, noise_db):
    audio = reply_audio(level_db, noise_db)
    async with serve(lambda socket: agent(socket, audio), "127.0.0.1", 0) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with TemporaryDirectory() as out:
            settings = {
                "audio": "clean",
                "agent": url,
                "limit": 1,
                "out": out,
                "limits": {"call_seconds": 40},
            }
            [card] = (await asyncio.to_thread(api.run, "telecom", **settings)).cards()
    return [round(1000 * turn.latency) for turn in card.turn_taking.responses]


if __name__ == "__main__":
    for name, levels in CASES.items():
        print(name, asyncio.run(latencies_ms(*levels)), flush=True)

"""ElevenLabs and Vapi, on the tests' mocks. This measures the adapters, and nothing of the platforms."""

import json
from contextlib import asynccontextmanager
from functools import partial
from itertools import count

from benchmarks.transport_latency.delayed import WORDS, Delayed, reply_audio
from tests.support.platforms import KEY, ElevenLabs, Vapi
from voicebench.audio.frames import silence
from voicebench.log.time import RATE


async def elevenlabs(peer, audio_format):
    async def reply():
        turn = next(turns)
        await peer.play(turn, reply_audio(RATE))
        await peer.write(turn, WORDS)

    turns = count(1)
    await peer.begin(audio_format, audio_format)
    agent = Delayed(reply)
    async for data in peer.socket:
        agent.hear(peer.heard(json.loads(data)), peer.hears[1])
    agent.close()


async def vapi(peer):
    await peer.speak(silence(0), "", "")  # loads the SDK's types before a reply is due
    agent = Delayed(lambda: peer.speak(reply_audio(RATE), WORDS, WORDS))
    async for data in peer.socket:
        if isinstance(data, bytes):
            agent.hear(peer.heard(data), peer.hears[1])
    agent.close()


@asynccontextmanager
async def hosted(platform, behave, header):
    async with platform().serving(behave) as served:
        yield {"agent": served.agent, "agent_base_url": served.url, "agent_headers": [header]}


def on_elevenlabs(audio_format):
    return hosted(ElevenLabs, partial(elevenlabs, audio_format=audio_format), f"xi-api-key: {KEY}")


AGENTS = {
    "elevenlabs": partial(on_elevenlabs, "pcm_16000"),
    "elevenlabs-ulaw": partial(on_elevenlabs, "ulaw_8000"),
    "vapi": partial(hosted, Vapi, vapi, f"Authorization: Bearer {KEY}"),
}

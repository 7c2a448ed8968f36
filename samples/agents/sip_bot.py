"""A SIP bot that needs no key. It sells data to telecom callers.

    python samples/agents/sip_bot.py 5070
    voicebench run --domain telecom --tasks data-refuel --audio telephone --agent sip:bot@127.0.0.1:5070

It needs voicebench's `sip` extra. Your own bot keeps its SIP stack, its speech services and its model. All
that it needs is `use_tool` in data_seller.py, and the line in `Call.run` that reads the URL.
"""

import asyncio
import itertools
import socket
import sys
from contextlib import suppress

import numpy as np
from aiosipua import CallSession, SipUAS, UdpSipTransport
from data_seller import GREETING, asks_again, conversation

from voicebench.kit import (
    AGENT_VOICE,
    RATE,
    Resampler,
    VoiceDetector,
    from_pcm16,
    recognise,
    resample,
    synthesise,
    to_pcm16,
)

HOST, PHONE_RATE, PACKET = "127.0.0.1", 8000, 160
LEAD_IN_FRAMES, END_OF_TURN_FRAMES = 15, 35  # of 20 ms


class Call:
    def __init__(self, call):
        self.call, self.media = call, CallSession(HOST, free_ports(), call.sdp_offer, jitter_prefetch=0)
        self.resampler, self.detector = Resampler(PHONE_RATE, RATE), VoiceDetector()
        self.frames, self.quiet_frames = [], None
        self.turns, self.unsent, self.was_cut = asyncio.Queue(), b"", False

    async def run(self):
        tools_url = self.call.invite.get_header("X-Voicebench-Tools-URL")
        self.media.on_audio = self.listen
        await self.media.start()
        self.call.accept(self.media.sdp_answer)
        try:
            await asyncio.gather(self.send_audio(), self.talk(conversation(tools_url)))
        finally:
            await self.media.close()

    async def talk(self, script):
        text = await anext(script)
        while True:
            speech = await asyncio.to_thread(synthesise, text, AGENT_VOICE)
            self.unsent, self.was_cut = to_pcm16(resample(speech.audio, RATE, PHONE_RATE)), False
            heard = ""
            while not heard or self.quiet_frames is not None or not self.turns.empty():  # the caller goes on
                heard = f"{heard} {(await asyncio.to_thread(recognise, await self.turns.get())).text}".strip()
            if not asks_again(heard, was_cut=self.was_cut):
                text = await script.asend(heard)

    def listen(self, pcm, timestamp):
        self.frames.append(self.resampler.push(from_pcm16(pcm)))
        if self.detector.push(self.frames[-1]):
            self.was_cut |= bool(self.unsent)
            self.unsent, self.quiet_frames = b"", 0
        elif self.quiet_frames is None:
            del self.frames[:-LEAD_IN_FRAMES]
        elif self.quiet_frames < END_OF_TURN_FRAMES:
            self.quiet_frames += 1
        else:
            self.turns.put_nowait(np.concatenate(self.frames))
            self.frames, self.quiet_frames = [], None

    async def send_audio(self):
        loop = asyncio.get_running_loop()
        start = loop.time()
        for timestamp in itertools.count(0, PACKET):
            await asyncio.sleep(start + timestamp / PHONE_RATE - loop.time())
            pcm, self.unsent = self.unsent[: 2 * PACKET], self.unsent[2 * PACKET :]
            self.media.send_audio_pcm(pcm.ljust(2 * PACKET, b"\0"), timestamp)


def free_ports():
    """The first of two in a row, for RTP and RTCP."""
    while True:
        with socket.socket(type=socket.SOCK_DGRAM) as first, socket.socket(type=socket.SOCK_DGRAM) as second:
            first.bind((HOST, 0))
            with suppress(OSError):
                second.bind((HOST, first.getsockname()[1] + 1))
                return first.getsockname()[1]


async def main(port):
    server, calls = SipUAS(UdpSipTransport(local_addr=(HOST, port))), {}

    def take_call(call):
        if call.call_id not in calls:  # or else the INVITE was repeated
            calls[call.call_id] = asyncio.create_task(Call(call).run())

    server.on_invite = take_call
    server.on_bye = lambda call, _: calls.pop(call.call_id).cancel()
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda *_: None)  # on Python 3.11, aiosipua logs a harmless error as it starts
    await server.start()
    loop.set_exception_handler(None)
    print(f"sip:bot@{HOST}:{port}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    recognise(synthesise(GREETING, AGENT_VOICE).audio)  # loads both models before the first call
    with suppress(KeyboardInterrupt):
        asyncio.run(main((int(sys.argv[1]) if len(sys.argv) > 1 else 5070) or free_ports()))

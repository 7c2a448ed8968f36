"""SIP: a steady stream of 20 ms packets, and 30 ms packets with silence suppression."""

import asyncio
import itertools
from contextlib import asynccontextmanager
from functools import partial

from aiortp import RtpPacket, is_rtcp
from aiosipua import SipMessage, build_sdp, create_dialog_from_request, parse_sdp, serialize_sdp

from benchmarks.transport_latency.delayed import Delayed, reply_audio
from voicebench.audio.codecs import G711_RATE, decode_ulaw, encode_ulaw

SILENCE = b"\xff"


class Agent(asyncio.DatagramProtocol):
    """It has no jitter buffer, and takes SIP, RTP and RTCP on one port, so it adds no delay of its own."""

    def __init__(self, packet_ms, suppresses):
        self.size, self.suppresses = packet_ms * G711_RATE // 1000, suppresses
        self.unsent, self.sending, self.ear = b"", None, Delayed(self.reply)

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.ear.close()
        if self.sending:
            self.sending.cancel()

    def datagram_received(self, data, sender):
        if is_rtcp(data):
            return
        if data[0] >> 6 == 2:
            self.ear.hear(decode_ulaw(RtpPacket.parse(data).payload), G711_RATE)
        elif (request := SipMessage.parse(data)).method != "ACK":
            response = create_dialog_from_request(request).create_response(request, 200)
            if request.method == "INVITE":
                host, port = self.transport.get_extra_info("sockname")
                response.text = f"{serialize_sdp(build_sdp(host, port, 0, 'PCMU'))}a=rtcp:{port}\r\n"
                response.content_type = "application/sdp"
                self.sending = self.sending or asyncio.create_task(
                    self.send(parse_sdp(request.text).rtp_address)
                )
            self.transport.sendto(bytes(response), sender)

    async def reply(self):
        self.unsent = encode_ulaw(reply_audio(G711_RATE))

    async def send(self, address):
        loop, numbers = asyncio.get_running_loop(), itertools.count()
        start = loop.time()
        for timestamp in itertools.count(0, self.size):
            await asyncio.sleep(start + timestamp / G711_RATE - loop.time())
            payload, self.unsent = self.unsent[: self.size], self.unsent[self.size :]
            if payload or not self.suppresses:
                packet = RtpPacket(0, 0, next(numbers), timestamp, 1, payload.ljust(self.size, SILENCE))
                self.transport.sendto(packet.serialize(), address)


@asynccontextmanager
async def served(packet_ms, suppresses):
    transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: Agent(packet_ms, suppresses), ("127.0.0.1", 0)
    )
    try:
        yield {"agent": f"sip:agent@127.0.0.1:{transport.get_extra_info('sockname')[1]}"}
    finally:
        transport.close()


AGENTS = {"sip": partial(served, 20, False), "sip-suppressed": partial(served, 30, True)}

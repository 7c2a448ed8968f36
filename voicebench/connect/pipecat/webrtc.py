"""Pipecat's SmallWebRTC: Opus audio each way, and RTVI on a data channel."""

import asyncio
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

import av
from aiortc import (
    MediaStreamTrack,
    RTCBundlePolicy,
    RTCConfiguration,
    RTCIceServer,
    RTCPeerConnection,
    RTCRtpSender,
    RTCSessionDescription,
)
from aiortc.exceptions import OperationError
from aiortc.rtp import RtpPacket

from voicebench.addresses import is_loopback
from voicebench.audio.frames import Audio
from voicebench.connect.link import AgentEvent, AudioSent, CallOver, Host
from voicebench.connect.pipecat.ice_servers import IceServer
from voicebench.connect.pipecat.links import PipecatTransport, Received
from voicebench.connect.pipecat.offer import answer_to
from voicebench.connect.pipecat.opus import OPUS_RATE, OpusDecoder, OpusEncoder, look_ahead
from voicebench.connect.pipecat.rtvi import read_message
from voicebench.connect.sip.jitter import JitterBuffer, RtpArrival, signed
from voicebench.connect.websocket.json_socket import CONNECT_SECONDS, Message
from voicebench.log.events import PathDelay
from voicebench.log.time import FRAME, RATE, from_seconds

# The bot's aiortc releases a packet when four more have come. No message says so; a test holds it to that.
BOTS_BUFFER = 4 * FRAME
_DEAD_SECONDS = 10  # a live peer sends an RTCP report about every second
UNUSABLE_ANSWER = (ValueError, LookupError, AssertionError, AttributeError, OperationError)
_MICROPHONE_OFF = {
    "type": "signalling",
    "message": {"type": "trackStatus", "receiver_index": 0, "enabled": False},
}


class _CallersTrack(MediaStreamTrack):
    kind = "audio"

    def __init__(self) -> None:
        super().__init__()
        self.packets: asyncio.Queue[av.Packet[Any]] = asyncio.Queue()

    async def recv(self) -> "av.Packet[Any]":
        return await self.packets.get()


class SmallWebRtc(PipecatTransport):
    def __init__(
        self, url: str, headers: Mapping[str, str], ice_servers: list[IceServer], *, spoken: bool
    ) -> None:
        self._url, self._headers, self._spoken = url, headers, spoken
        # Without a list, even an empty one, aiortc asks a public STUN server.
        servers = [RTCIceServer(*server) for server in ice_servers]
        self._peer = RTCPeerConnection(
            RTCConfiguration(iceServers=servers, bundlePolicy=RTCBundlePolicy.MAX_BUNDLE)
        )
        self._is_local = is_loopback(urlsplit(url).hostname or "") and not servers
        self._track, self._encoder, self._decoder = _CallersTrack(), OpusEncoder(), OpusDecoder()
        self._buffer = JitterBuffer(RATE)
        self._timestamp: int | None = None  # the bot's last, counted on past each wrap
        self._inbox: asyncio.Queue[Received | CallOver] = asyncio.Queue()
        self._over: CallOver | None = None
        self._watching: asyncio.Task[None] | None = None

    async def open(self, host: Host, parameters: dict[str, str]) -> None:
        self._host, peer, settled = host, self._peer, asyncio.Event()
        self._add_audio()
        self._channel = peer.createDataChannel("chat")
        self._channel.on("message", self._on_message)
        self._channel.on("close", lambda: self._end(CallOver("agent_hung_up")))
        self._channel.on("open", settled.set)

        @peer.on("connectionstatechange")
        def _on_state() -> None:
            if peer.connectionState in ("failed", "closed"):
                settled.set()

        await peer.setLocalDescription(await peer.createOffer())
        answer = await answer_to(peer.localDescription.sdp, self._url, self._headers, parameters)
        try:
            await peer.setRemoteDescription(RTCSessionDescription(answer, "answer"))
        except UNUSABLE_ANSWER as error:
            cause = str(error)[:200]
            raise CallOver("never_connected", f"The bot's WebRTC answer cannot be used. {cause}") from None
        with suppress(TimeoutError):
            await asyncio.wait_for(settled.wait(), CONNECT_SECONDS)
        if self._channel.readyState != "open":
            advice = (
                "If it runs in a container, use an address of this machine that it can reach in the URL."
                if self._is_local
                else "Allow UDP, or name a server with --agent-ice-server."
            )
            raise CallOver("never_connected", f"The bot answered, but no WebRTC connection came up. {advice}")
        self._watching = asyncio.create_task(self._watch())
        if self._spoken:
            opus = look_ahead()
            host.emit(PathDelay(at=0, part="Opus", to_agent=opus, from_agent=opus))
            host.emit(PathDelay(at=0, part="the bot's jitter buffer", to_agent=BOTS_BUFFER))
        else:
            self.send(_MICROPHONE_OFF)

    def send(self, message: Message) -> None:
        if self._channel.readyState == "open":
            self._channel.send(json.dumps(message))

    def send_audio(self, frame: Audio) -> None:
        for packet in self._encoder.push(frame):
            self._track.packets.put_nowait(packet)
        self._pass_on(self._buffer.take(self._host.now()))

    async def receive(self) -> Received:
        received = await self._inbox.get()
        if isinstance(received, CallOver):
            self._inbox.put_nowait(received)
            raise received
        return received

    async def close(self) -> None:
        if self._watching:
            self._watching.cancel()
        self._over = CallOver("caller_hung_up")
        await self._peer.close()

    def _add_audio(self) -> None:
        """aiortc has no public way to choose its addresses or to get packets as they come."""
        transceiver: Any = self._peer.addTransceiver(self._track, "sendrecv")
        codecs = RTCRtpSender.getCapabilities("audio").codecs
        transceiver.setCodecPreferences([codec for codec in codecs if codec.mimeType == "audio/opus"])
        # Its own jitter buffer stalls for 240 ms after each lost packet, and does not say so.
        transceiver.receiver._RTCRtpReceiver__jitter_buffer = SimpleNamespace(add=self._on_packet)
        if self._is_local:  # aioice takes every address but this one
            ice = transceiver.sender.transport.transport._connection
            gather = ice.get_component_candidates
            ice.get_component_candidates = lambda component, addresses: gather(component, ["127.0.0.1"])

    def _on_packet(self, packet: RtpPacket, **_: object) -> tuple[bool, list[object]]:
        if self._spoken:
            audio = self._decoder.push(packet.payload)
            if self._timestamp is None:
                self._inbox.put_nowait(audio[:0])  # a bot without RTVI is ready too
            last = packet.timestamp if self._timestamp is None else self._timestamp
            self._timestamp = last + signed(packet.timestamp - last, bits=32)
            timestamp, now = self._timestamp * RATE // OPUS_RATE, self._host.now()
            arrival = RtpArrival(
                now, packet.ssrc, packet.sequence_number, timestamp, bool(packet.marker), audio
            )
            self._pass_on(self._buffer.add(arrival))
        return False, []

    def _on_message(self, data: str | bytes) -> None:
        if message := read_message(data):
            self._inbox.put_nowait(message)

    def _pass_on(self, events: list[AgentEvent]) -> None:
        for event in () if self._over else events:
            if isinstance(event, AudioSent) and self.play:
                self.play(event.audio)
            else:
                self._host.emit(event)

    def _end(self, over: CallOver) -> None:
        if not self._over:
            self._pass_on(self._buffer.take(self._host.now(), everything=True))
            self._over = over
            self._inbox.put_nowait(over)

    async def _watch(self) -> None:
        """Measures the network's delay by ICE's checks, and notices when the path goes dead."""
        received, alive_at, reported = 0, time.monotonic(), None
        while time.monotonic() < alive_at + _DEAD_SECONDS:
            await asyncio.sleep(1)
            stats: list[Any] = list((await self._peer.getStats()).values())
            pairs = [each for each in stats if each.type == "candidate-pair" and each.nominated]
            if (total := sum(pair.bytesReceived for pair in pairs)) > received:
                received, alive_at = total, time.monotonic()
            # The least, as a check also waits for each side's event loop.
            trips = [pair.currentRoundTripTime for pair in pairs if pair.currentRoundTripTime]
            delay = from_seconds(min(trips) / 2) if trips else None
            if self._spoken and delay is not None and (reported is None or delay < reported):
                reported = delay
                self._host.emit(PathDelay(at=0, part="network", to_agent=delay, from_agent=delay))
        detail = f"No packet came from the bot for {_DEAD_SECONDS} s. The network failed, or the bot died."
        self._end(CallOver("provider_error", detail))

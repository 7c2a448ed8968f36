"""The call's audio: G.711 and keypad events out, and the agent's packets into the jitter buffer."""

import asyncio
import secrets
import socket
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from aiortp import DtmfEvent, RtpPacket, is_rtcp
from aiortp.dtmf import DTMF_EVENTS

from voicebench.audio.codecs import G711_RATE, Resampler, decode_alaw, decode_ulaw, encode_alaw, encode_ulaw
from voicebench.audio.frames import Audio, silence
from voicebench.connect.link import AgentEvent, Host
from voicebench.connect.sip.jitter import JitterBuffer, RtpArrival
from voicebench.connect.sip.rtcp import RtcpReports
from voicebench.connect.sip.sdp import PCMA, PCMU, PeerMedia
from voicebench.connect.sip.sockets import bind_ports
from voicebench.log.time import FRAME, RATE, Samples, ms

_ENCODE = {PCMU: encode_ulaw, PCMA: encode_alaw}
_DECODE = {PCMU: decode_ulaw, PCMA: decode_alaw}
_COMFORT_NOISE = 13
_PACKET = FRAME * G711_RATE // RATE
_KEY_PACKETS, _KEY_ENDS, _KEY_VOLUME = 5, 3, 10  # 100 ms, then its end three times (RFC 4733, 2.5.1.4)
_DEAD_AFTER = ms(10_000)  # longer than the time between two RTCP reports
_FIRST_REPORT, _REPORT_EVERY = ms(500) // FRAME, ms(5000) // FRAME


class _Datagrams(asyncio.DatagramProtocol):
    def __init__(self, receive: Callable[[bytes, str, int], None]) -> None:
        self._receive = receive

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        self._receive(data, addr[0], addr[1])


class RtpStream:
    def __init__(self, host: Host, sip_host: str) -> None:
        """`sip_host` is the address that takes our signalling."""
        self._host, self._sip_host = host, sip_host
        self._transports: list[asyncio.DatagramTransport] = []  # RTP, then RTCP
        self._source = secrets.randbits(32)
        self._sequence, self._timestamp = secrets.randbits(15), secrets.randbits(31)
        self._frames = self._packets = self._octets = 0
        self._key_packets: deque[tuple[DtmfEvent, int]] = deque()
        self._resampler = Resampler(RATE, G711_RATE)
        self._buffer, self._reports = JitterBuffer(), RtcpReports(self._source)
        self._senders = {sip_host}
        self._destination, self._is_paused = ("", 0), True
        self.peer: PeerMedia | None = None  # None until the answer, so ringback is not taken for the agent
        self._last_packet, self._has_rtcp = 0, False
        self.port = 0
        self.has_heard = False
        self.stranger: str | None = None  # a host that sent packets which were not taken

    async def open(self, address: str, ports: range) -> None:
        pair = bind_ports(address, ports, socket.SOCK_DGRAM, count=2)
        self.port = pair[0].getsockname()[1]
        for each in pair:
            transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(
                lambda: _Datagrams(self._receive), sock=each
            )
            self._transports.append(transport)

    def connect(self, peer: PeerMedia) -> None:
        if not self.peer or (peer.address, peer.port) != (self.peer.address, self.peer.port):
            # A call to this machine stays on it, whichever of its addresses the peer gives.
            leaves = ip_address(self._sip_host).is_loopback and not ip_address(peer.address).is_loopback
            self._destination = (self._sip_host if leaves else peer.address, peer.port)
        self._senders.add(peer.address)
        self.peer = peer

    def send(self, frame: Audio, key: str | None) -> None:
        assert self.peer
        peer, audio, now = self.peer, self._resampler.push(frame), self._host.now()
        if key in DTMF_EVENTS:
            steps = [*range(1, _KEY_PACKETS), *[_KEY_PACKETS] * _KEY_ENDS]
            events = (DtmfEvent(DTMF_EVENTS[key], n == _KEY_PACKETS, _KEY_VOLUME, n * _PACKET) for n in steps)
            self._key_packets += ((event, self._timestamp) for event in events)
        if peer.listens:
            if self._key_packets and peer.key_type:
                event, began = self._key_packets.popleft()
                self._send_packet(peer.key_type, event.serialize(), began, marker=event.duration == _PACKET)
            payload = _ENCODE[peer.audio_type](audio)
            self._send_packet(peer.audio_type, payload, self._timestamp, marker=self._is_paused)
            if self._frames % _REPORT_EVERY == _FIRST_REPORT:
                report = self._reports.ours(now, self._timestamp, self._packets, self._octets)
                self._transports[1].sendto(report, (self._destination[0], peer.rtcp_port))
        self._is_paused = not peer.listens
        self._frames += 1
        self._timestamp += len(audio)
        self._emit(self._buffer.take(now))

    def stop(self) -> None:
        """Lets what has come play out, and takes no more."""
        self._emit(self._buffer.take(self._host.now(), everything=True))
        while self._transports:
            self._transports.pop().close()

    @property
    def is_open(self) -> bool:
        return bool(self._transports)

    def cut_since(self) -> Samples | None:
        """When packets stopped for good, from a peer that sends them even when it has nothing to say."""
        is_steady = self.peer and self.peer.listens and (self._buffer.streams_silence or self._has_rtcp)
        return self._last_packet if is_steady and self._host.now() - self._last_packet > _DEAD_AFTER else None

    def _send_packet(self, payload_type: int, payload: bytes, timestamp: int, *, marker: bool) -> None:
        sequence = (self._sequence + self._packets) & 0xFFFF
        packet = RtpPacket(payload_type, marker, sequence, timestamp, self._source, payload)
        self._transports[0].sendto(packet.serialize(), self._destination)
        self._packets += 1
        self._octets += len(payload)

    def _receive(self, data: bytes, address: str, port: int) -> None:
        now = self._host.now()
        if self.peer is None:
            return
        if address not in self._senders:
            self.stranger = address
            return
        self._last_packet = now
        if is_rtcp(data):
            self._has_rtcp = True
            self._emit(self._reports.theirs(now, data))
        elif packet := _rtp_in(data):
            if address == self._sip_host != self._destination[0] and ip_address(self.peer.address).is_private:
                self._destination = (address, port)  # the peer is behind a NAT, and gave its inner address
            decode = _DECODE.get(packet.payload_type)
            audio = decode(packet.payload) if decode else silence(0)
            self.has_heard |= bool(decode) or packet.payload_type == _COMFORT_NOISE
            arrival = RtpArrival(
                now, packet.ssrc, packet.sequence_number, packet.timestamp, bool(packet.marker), audio
            )
            self._emit(self._buffer.add(arrival))

    def _emit(self, events: Iterable[AgentEvent]) -> None:
        for event in () if self._host.over.is_set() else events:
            self._host.emit(event)


def _rtp_in(data: bytes) -> RtpPacket | None:
    with suppress(ValueError):
        return RtpPacket.parse(data)
    return None

"""For fuzz.py: SIP and its media. The sockets are lists in memory."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from aiortp import RtpPacket
from aiortp.packet import RtcpReceiverInfo, RtcpRrPacket, RtcpSenderInfo, RtcpSrPacket
from aiosipua import SipMessage
from fuzz_agents import Call, ending_by_name, on_the_loop
from fuzz_damage import encoded

from voicebench.audio.frames import silence
from voicebench.connect.options import AgentOptions
from voicebench.connect.sip.dialog import SipDialog
from voicebench.connect.sip.rtp import RtpStream
from voicebench.connect.sip.sdp import Negotiation, peer_media
from voicebench.connect.sip.settings import sip_settings
from voicebench.connect.sip.sockets import SignallingSocket
from voicebench.errors import InputError
from voicebench.log.time import FRAME

HERE = "127.0.0.1"
SDP = (
    f"v=0\r\no=- 1 1 IN IP4 {HERE}\r\ns=-\r\nc=IN IP4 {HERE}\r\nb=AS:64\r\nt=0 0\r\n"
    "m=audio 4000 RTP/AVP 0 8 101\r\na=rtpmap:0 PCMU/8000\r\na=rtpmap:101 telephone-event/8000/1\r\n"
    f"a=fmtp:101 0-15\r\na=rtcp:4001 IN IP4 {HERE}\r\na=ptime:20\r\na=sendrecv\r\nm=video 4002 RTP/AVP 96\r\n"
)
CHALLENGE = 'Digest realm="pbx", nonce="n", qop="auth", opaque="o", algorithm=MD5, stale=false'
CONTACT = f'Contact: "Bot" <sip:bot@{HERE}:5060;transport=udp>;expires=60'
RESPONSES = [
    ("401 Unauthorized", f"WWW-Authenticate: {CHALLENGE}", ""),
    ("407 Proxy Authentication Required", f"Proxy-Authenticate: {CHALLENGE.replace('MD5', 'SHA-256')}", ""),
    ("183 Session Progress", CONTACT, SDP),
    ("200 OK", f"{CONTACT}\r\nRecord-Route: <sip:{HERE}:5060;lr>, <sip:{HERE}:5062>", SDP),
]
REQUESTS = [
    ("INVITE", f"{CONTACT}\r\nRecord-Route: <sip:{HERE};lr>", SDP),
    ("ACK", CONTACT, SDP),
    ("OPTIONS", "Accept: application/sdp", ""),
    ("REFER", f"Refer-To: <sip:desk@{HERE}?Replaces=a>", ""),
    ("BYE", 'Reason: Q.850;cause=16;text="Done"', ""),
]
SETTINGS = replace(sip_settings(f"bot@{HERE}", AgentOptions()), user="user", password="password")


class ListedSocket(SignallingSocket):
    def __init__(self, tcp):
        self.sent, self.inbox, self._unread = [], asyncio.Queue(), b""
        self._socket, self._read = SimpleNamespace(sendall=self.sent.append), self.inbox.get
        self.tcp, self.address, self.port = tcp, HERE, 5070


def _stream(call):
    stream = RtpStream(call.host, HERE)
    stream._transports = [SimpleNamespace(sendto=slice)] * 2
    return stream


def _message(start, headers, body):
    return f"{start}\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}"


def _script(socket):
    """The peer's messages, each written once we have had our turn."""
    for status, headers, body in RESPONSES:
        invite = SipMessage.parse(next(each for each in reversed(socket.sent) if each.startswith(b"INVITE")))
        via, ours, theirs, call, number = map(invite.get_header, ("Via", "From", "To", "Call-ID", "CSeq"))
        common = f"Via: {via}\r\nFrom: {ours}\r\nTo: {theirs};tag=b\r\nCall-ID: {call}\r\nCSeq: {number}"
        yield _message(f"SIP/2.0 {status}", f"{common}\r\n{headers}", body)
    for number, (method, headers, body) in enumerate(REQUESTS):
        common = f"Via: SIP/2.0/UDP {HERE}:5060;rport;branch=z9hG4bK{number}\r\nFrom: {theirs};tag=b\r\n"
        common += f"To: {ours}\r\nCall-ID: {call}\r\nCSeq: {number} {method}"
        yield _message(f"{method} sip:user@{HERE} SIP/2.0", f"{common}\r\n{headers}", body)


async def _settle():
    for _ in range(8):
        await asyncio.sleep(0)


async def signalling(folder, damage):
    call, socket = Call(folder), ListedSocket(tcp=damage.rng.random() < 0.3)
    dialog = SipDialog(SETTINGS, socket, _stream(call), None, call.take)
    dialling = asyncio.create_task(dialog.dial({}, ring_seconds=60))
    changes = damage.some([None] * len(RESPONSES + REQUESTS), lambda _: damage.text)
    try:
        await _settle()
        with ending_by_name(), suppress(OSError):  # the link names a socket's failure
            for message, change in zip(_script(socket), changes, strict=True):
                socket.inbox.put_nowait(encoded(change(message) if change else message))
                await _settle()
                dialog._raise_failure()
                if dialling.done():
                    dialling.result()
            dialog._spawn(dialog._hang_up())
            await _settle()
            dialog._raise_failure()
    finally:
        for task in (tasks := [dialling, *dialog._tasks]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def sdp(folder, damage):
    try:
        answer, peer = Negotiation(HERE, 4000).answer(encoded(damage.text(SDP)).decode(errors="replace"))
    except ValueError:
        return
    peer_media(answer)
    stream = _stream(Call(folder))
    stream.connect(peer)
    stream.send(silence(FRAME), "1")


def media(folder, damage):
    call = Call(folder)
    stream = _stream(call)
    stream._source = 7
    stream._reports._source, stream._reports._sent = 7, {9: 0}
    stream.connect(peer_media(SDP))
    block = RtcpReceiverInfo(7, 0, 1, 5, 0, 9, 100)
    packets = [RtpPacket(0, not n, n, 160 * n, 1, b"\x10\x90" * 80).serialize() for n in range(6)]
    packets[2:2] = [
        bytes(RtcpSrPacket(1, RtcpSenderInfo(1, 1, 1, 1), [block])),
        bytes(RtcpRrPacket(1, [block])),
    ]
    packets.insert(5, stream._reports.ours(0, 0, 0, 0))
    for packet in damage.some(packets, damage.bytes):
        stream._receive(packet, HERE, 4000)
        stream.send(silence(FRAME), None)
        call.next_frame()
    call.end()


def address(damage):
    given = [
        damage.rng.choice(["bot@pbx.test:5060;transport=tcp", "+1555@[::1]"]),
        HERE,
        "4000-4099",
        "X-A: b",
    ]
    target, bind, ports, header = damage.some(given, damage.text)
    with suppress(InputError):
        options = AgentOptions.model_construct(sip_bind=bind, sip_ports=ports, headers=(header,))
        sip_settings(target, options).host.encode("idna")  # as a look-up would


PARSERS = {
    "sip-address": lambda _: address,
    "sip": on_the_loop(signalling),
    "sdp": lambda folder: partial(sdp, folder),
    "rtp-rtcp": lambda folder: partial(media, folder),
}

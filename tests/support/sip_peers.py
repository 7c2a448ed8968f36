"""SIP peers on loopback: baresip, sipp, and one that a test scripts message by message."""

import asyncio
import json
import shutil
import socket
import time
from contextlib import ExitStack, asynccontextmanager, suppress

import numpy as np
import psutil
from aiortp import RtpPacket, is_rtcp
from aiosipua import SipMessage, create_dialog_from_request, parse_sdp

from tests.support.needs import missing
from voicebench.audio.frames import SILENT_FRAME
from voicebench.connect.link import AudioSent, Host
from voicebench.connect.options import AgentOptions
from voicebench.connect.sip.link import SipLink
from voicebench.connect.sip.settings import sip_settings
from voicebench.log.time import FRAME, RATE

HOST = "127.0.0.1"
PATIENCE = 30  # seconds; reached only when a test is about to fail
TOOLS_URL = "http://127.0.0.1:1/calls/token"
TONE_HZ = 500
TONE = (0.2 * np.sin(2 * np.pi * TONE_HZ * np.arange(FRAME) / RATE)).astype(np.float32)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


class Caller:
    """Drives a link as the voice loop would, without speech models."""

    def __init__(self, link):
        self.link, self.events, self._start = link, [], time.monotonic()

    def now(self):
        return int((time.monotonic() - self._start) * RATE)

    def skip(self, samples):
        self._start -= samples / RATE

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    async def send_until(self, condition, frame=SILENT_FRAME):
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):
                await self.link.send_audio(frame)
                await asyncio.sleep(FRAME / RATE)
        return found

    async def echoed_pitch(self):
        """Sends the tone until 0.3 s of sound has come back."""

        def sound():
            loud = [sent.audio for sent in self.of(AudioSent) if sent.audio.std() > 0.1]
            return sum(map(len, loud)) > 0.3 * RATE and loud

        audio = np.concatenate(await self.send_until(sound, TONE))
        return np.abs(np.fft.rfft(audio)).argmax() * RATE / len(audio)


@asynccontextmanager
async def dialled(target, host=None, **options):
    async def tools_url(_):
        return TOOLS_URL

    caller = Caller(SipLink(sip_settings(target, AgentOptions(**options)), tools_url))
    try:
        await caller.link.open(Host("", [], 0, False, caller.now, caller.events.append, None, **host or {}))
        yield caller
    finally:
        await caller.link.close()


def free_ports(count):
    """The first of `count` in a row, for both UDP and TCP."""
    while True:
        with ExitStack() as stack, suppress(OSError, OverflowError):
            first = 0
            for offset in range(count):
                for kind in (socket.SOCK_DGRAM, socket.SOCK_STREAM):
                    probe = stack.enter_context(socket.socket(type=kind))
                    probe.bind((HOST, first and first + offset))
                    first = first or probe.getsockname()[1]
            return first


@asynccontextmanager
async def _running(folder, port, program, *arguments):
    if not shutil.which(program):
        missing(f"{program} is not installed")
    with (folder / f"{program}.log").open("w") as output:
        process = await asyncio.create_subprocess_exec(
            program, *map(str, arguments), cwd=folder, stdin=-3, stdout=output, stderr=output
        )
    try:
        await until(
            lambda: any(each.laddr.port == port for each in psutil.Process(process.pid).net_connections())
        )
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


class Baresip:
    def __init__(self, target, reader, writer):
        self.target, self._reader, self._writer = target, reader, writer
        self.events = []

    def command(self, name, parameters=""):
        text = json.dumps({"command": name, "params": parameters})
        self._writer.write(f"{len(text)}:{text},".encode())

    def event(self, kind):
        return next((event for event in self.events if event.get("type") == kind), None)

    async def read(self):
        while True:
            length = int((await self._reader.readuntil(b":"))[:-1])
            self.events.append(json.loads((await self._reader.readexactly(length + 1))[:-1]))


@asynccontextmanager
async def baresip(folder, codec="PCMU", answer="auto", ptime=20):
    """It plays back what it hears."""
    port = free_ports(3)
    settings = {
        "sip_listen": f"{HOST}:{port}",
        "ctrl_tcp_listen": f"{HOST}:{port + 2}",
        "net_interface": HOST,
        "dns_server": f"{HOST}:{port + 2}",
        "audio_player": "aubridge,loop",
        "audio_source": "aubridge,loop",
        "audio_alert": "none,none",
        "module_path": "/usr/lib/baresip/modules",
    }
    modules = ["module g711.so", "module aubridge.so", "module_tmp account.so"]
    modules += ["module_app menu.so", "module_app ctrl_tcp.so"]
    (folder / "config").write_text("\n".join([*(f"{k} {v}" for k, v in settings.items()), *modules, ""]))
    account = f"<sip:agent@{HOST}>;regint=0;answermode={answer};audio_codecs={codec};ptime={ptime}\n"
    (folder / "accounts").write_text(account)
    async with _running(folder, port + 2, "baresip", "-f", folder):
        reader, writer = await asyncio.open_connection(HOST, port + 2)
        peer = Baresip(f"agent@{HOST}:{port}", reader, writer)
        reading = asyncio.create_task(peer.read())
        try:
            peer.command("reginfo")
            await until(lambda: peer.events)  # it now sends us its events
            yield peer
        finally:
            reading.cancel()
            writer.close()


@asynccontextmanager
async def sipp(folder, *steps, tcp=False):
    """Yields its address. It echoes RTP, and must get through its steps with nothing unexpected."""
    port = free_ports(6)
    (folder / "steps.xml").write_text(
        f'<?xml version="1.0"?>\n<scenario name="test">\n{"".join(steps)}</scenario>'
    )
    own = ["-i", HOST, "-p", port, "-bind_local", "-ci", HOST, "-cp", port + 1, "-mi", HOST, "-mp", port + 2]
    mode = ["-t", "t1" if tcp else "u1", "-m", 1, "-rtp_echo", "-nostdin", "-trace_err"]
    async with _running(folder, port, "sipp", "-sf", "steps.xml", *own, *mode) as process:
        yield f"agent@{HOST}:{port}{';transport=tcp' if tcp else ''}"
        status = await asyncio.wait_for(process.wait(), PATIENCE)
        assert status == 0, [log.read_text() for log in folder.glob("*errors.log")]


def sdp(port, types="0 101", *more, address=HOST):
    lines = ["v=0", f"o=- 1 1 IN IP4 {HOST}", "s=-", f"c=IN IP4 {address}", "t=0 0"]
    return "\r\n".join(
        [*lines, f"m=audio {port} RTP/AVP {types}", "a=rtpmap:101 telephone-event/8000", *more, ""]
    )


class ScriptedPeer(asyncio.DatagramProtocol):
    """Takes SIP, RTP and RTCP on one UDP port."""

    def __init__(self):
        self.messages, self.packets, self.reports, self._unread = [], [], [], []

    def connection_made(self, transport):
        self.transport, self.port = transport, transport.get_extra_info("sockname")[1]
        self.target = f"agent@{HOST}:{self.port}"

    def datagram_received(self, data, sender):
        if is_rtcp(data):
            self.reports.append((data, sender))
        elif data[0] >> 6 == 2:
            self.packets.append(RtpPacket.parse(data))
        else:
            self.caller = sender
            self.messages.append(SipMessage.parse(data))
            self._unread.append(self.messages[-1])

    async def next(self, what, number=None):
        """The next request of this method, or response of this status, with this CSeq if one is given."""

        def is_it(each):
            return what in (getattr(each, "method", None), getattr(each, "status_code", None)) and (
                number in (None, each.cseq.seq)
            )

        found = await until(lambda: next(filter(is_it, self._unread), None))
        self._unread.remove(found)
        return found

    def send(self, message, body="", headers=None):
        message.text = body
        for name, value in (headers or {}).items():
            message.set_header(name, value)
        self.transport.sendto(bytes(message), self.caller)
        return message

    def respond(self, request, status, body="", headers=None, phrase=""):
        tag = request.to_addr.tag or "peer"
        dialog = create_dialog_from_request(request, local_tag=tag)
        if request.method == "INVITE":
            self.dialog = dialog
        return self.send(dialog.create_response(request, status, phrase), body, headers)

    def request(self, method, body="", headers=None):
        return self.send(self.dialog.create_request(method, via_host=HOST, via_port=self.port), body, headers)

    def sdp(self, types="0 101", *more, **address):
        return sdp(self.port, types, f"a=rtcp:{self.port}", *more, **address)

    async def answer(self, headers=None):
        invite = await self.next("INVITE")
        self.respond(invite, 200, self.sdp(), headers)
        self.audio_address = parse_sdp(invite.text).rtp_address
        await self.next("ACK")
        return invite

    def play(self, payload=b"\xff" * 160, number=0):
        self.transport.sendto(
            RtpPacket(0, 0, number, 160 * number, 7, payload).serialize(), self.audio_address
        )

    async def take_bye(self):
        self.respond(bye := await self.next("BYE"), 200)
        return bye


def with_peer(agent, caller):
    """Runs `agent(peer)` beside `caller(peer)`, and returns both results."""

    async def scene():
        transport, peer = await asyncio.get_running_loop().create_datagram_endpoint(ScriptedPeer, (HOST, 0))
        try:
            return await asyncio.gather(agent(peer), caller(peer))
        finally:
            transport.close()

    return asyncio.run(scene())

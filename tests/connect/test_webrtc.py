"""What `webrtc:` contacts, and what it takes for granted about aiortc."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from types import SimpleNamespace

import numpy as np
import pytest
from aioice import stun
from aiortc import RTCConfiguration, RTCPeerConnection
from aiortc.rtp import RtpPacket

from tests.support.agent_mocks import call_agent
from tests.support.signals import buzz
from voicebench.connect.options import WITH_SECRETS, AgentOptions
from voicebench.connect.pipecat.ice_servers import ice_server
from voicebench.connect.pipecat.offer import answer_to
from voicebench.connect.pipecat.opus import OpusDecoder, OpusEncoder, look_ahead
from voicebench.connect.pipecat.webrtc import BOTS_BUFFER, SmallWebRtc
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError
from voicebench.log.events import AGENT_AUDIO_LATE, AGENT_AUDIO_LOST, LineEffect
from voicebench.log.time import FRAME, ms


@asynccontextmanager
async def answering(answer):
    """An HTTP server with one answer. Yields its URL and the bodies posted to it."""
    posted = []

    async def handle(reader, writer):
        if length := re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"), re.I):
            posted.append(json.loads(await reader.readexactly(int(length[1]))))
        writer.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n" + json.dumps(answer).encode())
        writer.close()

    async with await asyncio.start_server(handle, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/offer", posted


@pytest.mark.parametrize("answer", [{"sdp": "nonsense"}, {"sdp": "v=0\r\nm=audio\r\n"}, {"sdp": 1}, []])
def test_a_local_call_offers_only_loopback_and_a_bad_answer_is_unscored(tmp_path, answer):
    async def scene():
        async with answering(answer) as (url, posted):
            return await call_agent(f"webrtc:{url}", tmp_path), posted[0]["sdp"]

    log, offer = asyncio.run(scene())
    assert set(re.findall(r"a=candidate:.* (\S+) \d+ typ (\w+)", offer)) == {("127.0.0.1", "host")}
    assert log.ended.reason == "never_connected" and "answer" in log.ended.detail


def test_no_stun_server_is_asked_unless_it_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("aioice.ice.get_host_addresses", lambda **_: ["127.0.0.1"])

    class StunServer(asyncio.DatagramProtocol):
        def connection_made(self, transport):
            self.transport = transport

        def datagram_received(self, data, address):
            reply = stun.Message(
                stun.Method.BINDING, stun.Class.RESPONSE, stun.parse_message(data).transaction_id
            )
            reply.attributes["XOR-MAPPED-ADDRESS"] = ("127.0.0.2", 4000)
            self.transport.sendto(bytes(reply), address)

    async def scene():
        server, _ = await asyncio.get_running_loop().create_datagram_endpoint(StunServer, ("127.0.0.1", 0))
        named = f"stun:127.0.0.1:{server.get_extra_info('sockname')[1]}"
        # aiortc's default is a public host. Here it is ours, so that using it would show.
        default = [SimpleNamespace(urls=named)]
        monkeypatch.setattr("aiortc.RTCIceGatherer.getDefaultIceServers", lambda _: default)
        async with answering({"sdp": ""}) as (url, posted):
            for servers in ([], [named]):
                await call_agent(
                    f"webrtc:{url}", tmp_path / str(len(servers)), options={"ice_servers": servers}
                )
        server.close()
        return ["127.0.0.2 4000 typ srflx" in body["sdp"] for body in posted]

    assert asyncio.run(scene()) == [False, True]


def test_mdns_candidates_are_dropped_from_the_answer():
    kept = "a=candidate:2 1 udp 1 127.0.0.1 5000 typ host\r\n"

    async def scene():
        async with answering({"sdp": f"a=candidate:1 1 udp 1 ab-12.local 5000 typ host\r\n{kept}"}) as (
            url,
            _,
        ):
            return await answer_to("", url, {}, {})

    assert asyncio.run(scene()) == kept


def test_a_turn_password_is_read_and_never_stored_or_shown():
    named = "turn:me:pear%4042@relay.example:3478?transport=tcp"
    assert ice_server(named) == ("turn:relay.example:3478?transport=tcp", "me", "pear@42")
    options = AgentOptions(ice_servers=[named])
    assert "pear" not in options.model_dump_json() + repr(options)
    assert options.model_dump(context=WITH_SECRETS)["ice_servers"] == (named,)
    for bad in ["turn:relay.example", "stun:host:99999", "https://me:pear@relay.example"]:
        with pytest.raises(InputError, match="expected stun:HOST") as error:
            parse_agent("webrtc:http://127.0.0.1:1").check(AgentOptions(ice_servers=[bad]), [True], None)
        assert "pear" not in str(error.value)


def encoded(audio):
    encoder = OpusEncoder()
    return [bytes(packet) for frame in audio.reshape(-1, FRAME) for packet in encoder.push(frame)]


def test_opus_keeps_a_sound_and_delays_it_by_its_look_ahead():
    audio, decoder = buzz(0.4) * np.hanning(ms(400)).astype(np.float32), OpusDecoder()
    assert len(decoder.push(b"")) == len(decoder.push(b"\xff")) == 0
    decoded = np.concatenate([decoder.push(payload) for payload in encoded(audio)])
    match = np.correlate(decoded, audio[: -ms(20)]) / np.dot(audio, audio)
    assert len(decoded) == len(audio) and match.max() == pytest.approx(1, abs=0.15)
    assert match.argmax() == pytest.approx(look_ahead(), abs=ms(1))


def test_lost_and_late_packets_are_the_networks_even_where_the_counters_wrap():
    events, played = [], []

    async def scene():
        transport = SmallWebRtc("http://127.0.0.1:1", {}, [], spoken=True)
        transport.play = played.append
        for number, payload in enumerate(encoded(buzz(0.8))):
            at = number * FRAME + (ms(200) if number >= 30 else 0)
            transport._host = SimpleNamespace(now=lambda at=at: at, emit=events.append)
            sequence, timestamp = (number - 5) % 2**16, (number - 5) * 960 % 2**32
            if number != 10:
                packet = RtpPacket(sequence_number=sequence, timestamp=timestamp, payload=payload)
                transport._on_packet(packet)
        await transport.close()

    asyncio.run(scene())
    lost, late = [event for event in events if isinstance(event, LineEffect)]
    assert (lost.kind, lost.end - lost.at, late.kind) == (AGENT_AUDIO_LOST, FRAME, AGENT_AUDIO_LATE)
    assert [len(audio) for audio in played if audio.any()] == [FRAME] * 39


def test_aiortc_holds_audio_back_as_long_as_we_subtract():
    async def scene():
        peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        buffer = peer.addTransceiver("audio").receiver._RTCRtpReceiver__jitter_buffer
        await peer.close()
        for number in range(16):
            packet = RtpPacket(sequence_number=number, timestamp=960 * number)
            packet._data = b"."
            if buffer.add(packet)[1]:
                return number * FRAME
        return None

    assert asyncio.run(scene()) == BOTS_BUFFER

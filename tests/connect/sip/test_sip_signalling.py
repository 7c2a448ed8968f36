"""What PBXs do, played by a peer that the test scripts."""

import asyncio
import hashlib
import struct

import pytest
from aiortp import DtmfEvent
from aiortp.packet import RtcpPacket, RtcpReceiverInfo, RtcpRrPacket
from aiosipua import parse_auth, parse_sdp

from tests.support.sip_peers import TOOLS_URL, dialled, free_ports, until, with_peer
from voicebench.connect.link import AudioSent, CallOver, Ended
from voicebench.connect.sip.rtcp import RtcpReports
from voicebench.log.time import ms
from voicebench.redaction import redact_quote


@pytest.fixture
def login(monkeypatch):
    monkeypatch.setenv("VOICEBENCH_SIP_USER", "alice")
    monkeypatch.setenv("VOICEBENCH_SIP_PASSWORD", "hunter-22")


def just_dial(host=None, **options):
    async def caller(peer):
        try:
            async with dialled(peer.target, host, **options):
                return None
        except CallOver as over:
            assert over.reason == "never_connected"
            return over.detail

    return caller


def stays(**options):
    async def caller(peer):
        async with dialled(peer.target, **options) as call:
            await call.send_until(lambda: call.of(Ended))
            return call

    return caller


def challenge(name, realm, more=""):
    return {name: f'Digest realm="{realm}", nonce="n-{realm}", qop="auth"{more}'}


def test_a_proxy_and_a_server_each_challenge_and_the_headers_survive(login):
    async def agent(peer):
        peer.respond(await peer.next("INVITE", 1), 407, headers=challenge("Proxy-Authenticate", "edge"))
        peer.respond(await peer.next("INVITE", 2), 401, headers=challenge("WWW-Authenticate", "pbx"))
        peer.respond(invite := await peer.next("INVITE", 3), 200, peer.sdp())
        acks = [await peer.next("ACK", number) for number in (1, 2, 3)]
        peer.respond(await peer.next("BYE", 4), 401, headers=challenge("WWW-Authenticate", "pbx"))
        peer.respond(bye := await peer.next("BYE", 5), 200)
        return invite, acks, bye

    options = {"headers": ("X-Account-ID: 12",), "caller_id": "+15550100"}
    (invite, acks, bye), failure = with_peer(agent, just_dial({"caller_number": "(393) 737-4940"}, **options))

    def md5(*parts):
        return hashlib.md5(":".join(parts).encode()).hexdigest()

    for header, realm, count in (("Proxy-Authorization", "edge", 2), ("Authorization", "pbx", 1)):
        given = parse_auth(invite.get_header(header)).params
        secret, request = md5("alice", realm, "hunter-22"), md5("INVITE", invite.uri)
        assert given["response"] == md5(secret, f"n-{realm}", f"{count:08}", given["cnonce"], "auth", request)
    headers = dict(invite.headers.items())
    assert (headers["X-Account-ID"], headers["X-Voicebench-Tools-URL"]) == (["12"], [TOOLS_URL])
    assert invite.from_addr.uri.user == "3937374940" and "3937374940" in invite.get_header(
        "P-Asserted-Identity"
    )
    assert all(ack.to_addr.tag == "peer" for ack in acks) and bye.get_header("Authorization") and not failure


def test_a_wrong_password_is_tried_once_and_never_shown(login):
    async def agent(peer):
        for number in (1, 2):
            headers = challenge("WWW-Authenticate", "pbx")
            peer.respond(await peer.next("INVITE", number), 401, "", headers, "No hunter-22 \x1b[2J")
        await peer.next("ACK", 2)

    _, failure = with_peer(agent, just_dial())
    assert redact_quote(failure).endswith(
        "401 No *** [2J. Check VOICEBENCH_SIP_USER and VOICEBENCH_SIP_PASSWORD."
    )


@pytest.mark.parametrize(
    ("status", "headers", "words"),
    [
        (488, {}, "488 Not Acceptable Here. voicebench offers G.711"),
        (407, challenge("Proxy-Authenticate", "edge"), "Set VOICEBENCH_SIP_USER"),
        (302, {"Contact": "<sip:b@127.0.0.1:9>"}, "not followed. To call sip:b@127.0.0.1:9,"),
    ],
)
def test_a_rejection_says_what_to_do(status, headers, words):
    async def agent(peer):
        peer.respond(invite := await peer.next("INVITE"), status, headers=headers)
        assert (await peer.next("ACK")).via[0].branch == invite.via[0].branch

    assert words in with_peer(agent, just_dial())[1]


def test_an_answer_without_g711_is_hung_up_on():
    async def agent(peer):
        peer.respond(await peer.next("INVITE"), 200, peer.sdp("9"))
        await peer.take_bye()

    assert with_peer(agent, just_dial())[1].endswith("cannot be used: it has neither PCMU nor PCMA.")


@pytest.mark.parametrize("answers_meanwhile", [False, True])
def test_a_call_that_rings_on_is_cancelled(answers_meanwhile):
    async def agent(peer):
        peer.respond(invite := await peer.next("INVITE"), 180)
        peer.respond(cancel := await peer.next("CANCEL"), 200)
        assert cancel.via[0].branch == invite.via[0].branch
        peer.respond(invite, *((200, peer.sdp()) if answers_meanwhile else (487,)))
        await peer.next("ACK")
        if answers_meanwhile:
            await peer.take_bye()

    assert with_peer(agent, just_dial({"stall_seconds": 1}))[1].endswith("in 2 s (180 Ringing).")


@pytest.mark.parametrize("transport", ["udp", "tcp"])
def test_a_closed_port_is_told_at_once(transport):
    async def scene():
        async with dialled(f"agent@127.0.0.1:{free_ports(1)};transport={transport}"):
            pass

    with pytest.raises(
        CallOver, match=rf"Cannot reach 127.0.0.1 port \d+ \({transport.upper()}\): .*refused"
    ):
        asyncio.run(scene())


def test_lost_messages_are_repeated_and_the_route_is_kept():
    routes = "<sip:127.0.0.1:2;lr>, <sip:127.0.0.1:3;lr>"

    async def agent(peer):
        await peer.next("INVITE")
        await peer.next("INVITE")
        invite = peer.messages[0]
        peer.transport.sendto(b"\r\n\r\n", peer.caller)
        peer.transport.sendto(b"SIP/2.0 200 OK\r\nCSeq: x y\r\n\r\n", peer.caller)
        peer.respond(invite, 183, peer.sdp("8"))
        for _ in range(2):  # the answer leaves out the SDP that it has already given
            peer.respond(invite, 200, "", {"Record-Route": routes, "Contact": "<sip:a;b=c@127.0.0.1:4>"})
            await peer.next("ACK")
        await until(lambda: peer.packets)
        bye = peer.request("BYE")
        await peer.next(200)
        return bye

    async def caller(peer):
        call = await stays()(peer)
        return peer, call

    _, (peer, call) = with_peer(agent, caller)
    ack = next(each for each in peer.messages if each.cseq.method == "ACK")
    assert ack.uri == "sip:a;b=c@127.0.0.1:4" and ack.get_header_values("Route") == routes.split(", ")[::-1]
    assert {packet.payload_type for packet in peer.packets} == {8} and not call.link.has_keypad


def test_requests_within_a_call_are_answered():
    async def agent(peer):
        await peer.answer()

        async def ask(status, *request):
            return await peer.next(status, peer.request(*request).cseq.seq)

        await ask(200, "OPTIONS")
        await ask(405, "SUBSCRIBE")
        await ask(400, "REFER")
        await ask(481, "BYE", "", {"To": "<sip:voicebench@127.0.0.1>;tag=another"})
        await ask(488, "INVITE", peer.sdp("9"))
        await ask(488, "UPDATE", peer.sdp(address="elsewhere.invalid"))
        held = await ask(200, "INVITE", peer.sdp("0", "a=sendonly", "m=video 5004 RTP/AVP 96"))
        sent = len(peer.packets)
        await asyncio.sleep(0.2)
        assert len(peer.packets) == sent
        assert [(each.port > 0, each.direction) for each in parse_sdp(held.text).media] == [
            (True, "recvonly"),
            (False, "sendrecv"),
        ]
        offer = peer.request("INVITE")  # with no SDP, it asks for an offer
        first = await peer.next(200, offer.cseq.seq)
        peer.send(offer)
        assert bytes(await peer.next(200, offer.cseq.seq)) == bytes(first)
        assert int(parse_sdp(first.text).origin.session_version) > int(
            parse_sdp(held.text).origin.session_version
        )
        peer.request("ACK", peer.sdp("8"))
        resumed = (await until(lambda: peer.packets[sent:]))[0]
        assert (resumed.payload_type, resumed.marker) == (8, 1)
        await ask(200, "BYE", "", {"Reason": "Q.850;cause=38"})

    [ended] = with_peer(agent, stays())[1].of(Ended)
    assert (ended.reason, ended.detail) == ("provider_error", "The network ended the call: Q.850;cause=38.")


def test_keys_use_the_peers_payload_type_and_early_media_is_not_played():
    async def agent(peer):
        invite = await peer.next("INVITE")
        answer = peer.sdp("0 96", "a=rtpmap:96 telephone-event/8000")
        peer.audio_address = parse_sdp(invite.text).rtp_address
        peer.respond(invite, 183, answer)
        peer.play(b"\x10" * 160)
        await asyncio.sleep(0.2)
        peer.respond(invite, 200, answer)
        await until(lambda: sum(each.payload_type == 96 for each in peer.packets) == 14)
        peer.request("BYE")
        return [each for each in peer.packets if each.payload_type == 96]

    packets, call = with_peer(agent, stays(keys="4#"))
    events = [(DtmfEvent.parse(each.payload), each.marker) for each in packets]
    one = [(160, False, 1), (320, False, 0), (480, False, 0), (640, False, 0), *[(800, True, 0)] * 3]
    assert [(e.digit, e.duration, e.end, marker) for e, marker in events] == [
        (k, *e) for k in "4#" for e in one
    ]
    assert {each.timestamp - packets[0].timestamp for each in packets} == {0, 1600}
    assert not call.of(AudioSent)


def test_our_address_and_ports_can_be_set():
    async def agent(peer):
        invite = await peer.answer()
        await peer.take_bye()
        return invite, peer.caller

    low = free_ports(6)
    options = {"sip_bind": "127.0.0.2", "sip_advertise": "127.0.0.3", "sip_ports": f"{low}-{low + 5}"}
    (invite, source), _ = with_peer(agent, just_dial(**options))
    address, port = parse_sdp(invite.text).rtp_address
    assert (source[0], address, invite.via[0].host, invite.contact[0].uri.host) == (
        "127.0.0.2",
        *["127.0.0.3"] * 3,
    )
    assert port % 2 == 0 and {port, port + 1, source[1]} <= set(range(low, low + 6))


def test_a_stream_that_stops_for_good_is_an_outage():
    async def agent(peer):
        await peer.answer()
        for number in range(80):
            peer.play(number=number)
            await asyncio.sleep(0)
        await peer.take_bye()

    async def caller(peer):
        async with dialled(peer.target) as call:
            await until(lambda: call.link._stream._buffer.streams_silence)
            call.skip(ms(20_000))
            return await call.link.outage()

    assert "stopped at" in with_peer(agent, caller)[1]


def test_reports_give_the_networks_delay_and_our_lost_packets():
    reports = RtcpReports(source=5)
    sent = RtcpPacket.parse(reports.ours(ms(1000), 0, 50, 8000))[0].sender_info.ntp_timestamp

    def reply(lost, source=5):
        block = RtcpReceiverInfo(source, 0, lost, 0, 0, sent >> 16 & 0xFFFFFFFF, 2 * 65536)
        return bytes(RtcpRrPacket(9, [block]))

    delay, loss = reports.theirs(ms(3080), reply(3))
    assert (delay.to_agent, delay.from_agent, loss.kind, loss.end) == (
        ms(40),
        ms(40),
        "caller_audio_lost",
        ms(3080),
    )
    assert [event.to_agent for event in reports.theirs(ms(3500), reply(3))] == [ms(40)]
    assert (
        reports.theirs(ms(4000), reply(9, source=6))
        == reports.theirs(0, struct.pack("!BBH", 129, 201, 0))
        == []
    )

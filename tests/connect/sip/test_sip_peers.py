"""Calls to two SIP stacks that we did not write."""

import asyncio

import pytest
from aiortp import DtmfEvent

from tests.support.sip_peers import TONE_HZ, baresip, dialled, sdp, sipp, until
from voicebench.connect.link import CallOver, Ended, Transferred
from voicebench.connect.sip import rtp


@pytest.mark.parametrize(("codec", "ptime", "transport"), [("PCMU", 20, "udp"), ("PCMA", 30, "tcp")])
def test_baresip_echoes_sound_takes_keys_and_is_hung_up_on(tmp_path, codec, ptime, transport):
    async def scene():
        async with baresip(tmp_path, codec, ptime=ptime) as peer:

            def keys():
                return "".join(each["param"] for each in peer.events if each.get("type") == "CALL_DTMF_START")

            async with dialled(
                f"{peer.target};transport={transport}", keys="7", caller_id="+1 555-0100"
            ) as call:
                assert await call.echoed_pitch() == pytest.approx(TONE_HZ, abs=30)
                call.link.press("7#")
                await call.send_until(lambda: len(keys()) == 3)
                assert keys() == "77#" and not peer.event("CALL_CLOSED")
            closed = await until(lambda: peer.event("CALL_CLOSED"))
            assert closed["peeruri"] == "sip:+15550100@127.0.0.1"

    asyncio.run(scene())


def test_baresip_holds_resumes_and_hangs_up(tmp_path):
    async def scene():
        async with baresip(tmp_path) as peer, dialled(peer.target) as call:
            await until(lambda: peer.event("CALL_ESTABLISHED"))
            peer.command("hold")
            await call.send_until(lambda: not call.link._stream.peer.listens)
            peer.command("resume")
            await call.send_until(lambda: call.link._stream.peer.listens)
            call.link.press("1")  # its echo device does not outlive a hold
            await call.send_until(lambda: peer.event("CALL_DTMF_START"))
            peer.command("hangup")
            assert await call.send_until(lambda: call.of(Ended)) == [Ended("agent_hung_up")]

    asyncio.run(scene())


def test_baresip_transfers_the_call(tmp_path):
    async def scene():
        async with baresip(tmp_path) as peer, dialled(peer.target) as call:
            await until(lambda: peer.event("CALL_ESTABLISHED"))
            peer.command("transfer", "sip:desk@127.0.0.1:9")
            assert await call.send_until(lambda: call.of(Transferred)) == [
                Transferred("sip:desk@127.0.0.1:9")
            ]
            assert (await until(lambda: peer.event("CALL_CLOSED")))["param"] == "Call transfered"
            assert not call.of(Ended)

    asyncio.run(scene())


def test_baresip_is_busy(tmp_path):
    async def scene():
        async with baresip(tmp_path, answer="manual") as peer:

            async def decline():
                await until(lambda: peer.event("CALL_INCOMING"))
                peer.command("hangup")

            declining = asyncio.create_task(decline())
            with pytest.raises(CallOver, match="rejected the call: 486") as over:
                async with dialled(peer.target):
                    pass
            await declining
            assert over.value.reason == "never_connected"

    asyncio.run(scene())


def takes(method, actions=""):
    return f'<recv request="{method}" rrs="true">{actions and f"<action>{actions}</action>"}</recv>\n'


def sends(*lines, body=""):
    text = "\n".join([*lines, "Content-Length: [len]", "", body.replace("\r", "")])
    return f"<send><![CDATA[\n{text}\n]]></send>\n"


def responds(status, *headers, body="", tag=";tag=sipp"):
    copied = ["[last_Via:]", "[last_From:]", f"[last_To:]{tag}", "[last_Call-ID:]", "[last_CSeq:]"]
    contact = "Contact: <sip:agent@[local_ip]:[local_port];transport=[transport]>"
    return sends(f"SIP/2.0 {status}", *copied, contact, *headers, body=body)


def requests(method, number, *headers):
    return sends(
        f"{method} [next_url] SIP/2.0",
        "Via: SIP/2.0/[transport] [local_ip]:[local_port];branch=[branch]",
        "From: <sip:agent@[local_ip]:[local_port]>;tag=sipp",
        "To: [$caller]",
        "Call-ID: [call_id]",
        f"CSeq: {number} {method}",
        *headers,
    )


OK = responds("200 OK", tag="")
ANSWER = responds("200 OK", "Content-Type: application/sdp", body=sdp("[media_port]")) + takes("ACK")
NOTE_THE_CALLER = '<ereg regexp=".*" search_in="hdr" header="From:" assign_to="caller"/>'


@pytest.mark.parametrize("tcp", [False, True])
def test_sipp_echoes_sound_and_a_key_and_is_hung_up_on(tmp_path, monkeypatch, tcp):
    """sipp does not read keys, so the key is read from its echo."""
    echoed, parse = [], rtp._rtp_in
    monkeypatch.setattr(rtp, "_rtp_in", lambda data: echoed.append(parse(data)) or echoed[-1])

    def key():
        events = (DtmfEvent.parse(each.payload) for each in echoed if each.payload_type == 101)
        return next((event for event in events if event.end), None)

    async def scene():
        steps = takes("INVITE"), responds("180 Ringing"), ANSWER, takes("BYE"), OK
        async with sipp(tmp_path, *steps, tcp=tcp) as target, dialled(target) as call:
            assert await call.echoed_pitch() == pytest.approx(TONE_HZ, abs=30)
            call.link.press("5")
            assert (await call.send_until(key)).digit == "5"

    asyncio.run(scene())


def test_sipp_is_busy_and_gets_its_ack(tmp_path):
    async def scene():
        async with sipp(tmp_path, takes("INVITE"), responds("486 Busy Here"), takes("ACK")) as target:
            with pytest.raises(CallOver, match=r"rejected the call: 486 Busy Here\.$"):
                async with dialled(target):
                    pass

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("password", "tcp"), [("open sesame", False), ("open sesame", True), ("wrong", False)]
)
def test_sipp_checks_the_digest_and_hangs_up(tmp_path, monkeypatch, password, tcp):
    monkeypatch.setenv("VOICEBENCH_SIP_USER", "alice")
    monkeypatch.setenv("VOICEBENCH_SIP_PASSWORD", password)
    verify = '<verifyauth assign_to="valid" username="alice" password="open sesame"/>'
    steps = (
        takes("INVITE"),
        responds("401 Unauthorized", 'WWW-Authenticate: Digest realm="pbx", nonce="47c3", qop="auth"'),
        takes("ACK"),
        takes("INVITE", verify + NOTE_THE_CALLER),
        '<nop test="valid" next="right"/>',
        responds("403 Forbidden"),
        '<recv request="ACK" next="end"/><label id="right"/>',
        ANSWER,
        requests("BYE", 1),
        '<recv response="200"/><label id="end"/><nop/>',
    )

    async def scene():
        async with sipp(tmp_path, *steps, tcp=tcp) as target:
            try:
                async with dialled(target) as call:
                    return (await call.send_until(lambda: call.of(Ended)))[0].reason
            except CallOver as over:
                return over.detail

    assert asyncio.run(scene()).endswith("403 Forbidden." if password == "wrong" else "agent_hung_up")


def test_sipp_transfers_the_call(tmp_path):
    steps = (
        takes("INVITE", NOTE_THE_CALLER),
        ANSWER,
        requests("REFER", 1, "Refer-To: <tel:+15550199>"),
        '<recv response="202"/>',
        *(takes("NOTIFY"), OK) * 2,
        takes("BYE"),
        OK,
    )

    async def scene():
        async with sipp(tmp_path, *steps, tcp=True) as target, dialled(target) as call:
            assert await call.send_until(lambda: call.of(Transferred)) == [Transferred("tel:+15550199")]

    asyncio.run(scene())

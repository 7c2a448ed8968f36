"""Whole calls, and what the command line says of bad input."""

import socket

import httpx2
import pytest

from tests.support.agent_mocks import call_agent
from tests.support.calls import telecom
from tests.support.sip_peers import with_peer
from voicebench.log.events import ToolRequested
from voicebench.score.card import score_call


def refers(*tools):
    async def agent(peer):
        url = (await peer.answer()).get_header("X-Voicebench-Tools-URL")
        peer.play()
        async with httpx2.AsyncClient(trust_env=False) as client:
            for name, arguments in tools:
                assert (await client.post(f"{url}/tools/{name}", json=arguments)).json()["ok"]
        peer.request("REFER", headers={"Refer-To": "<sip:desk@127.0.0.1:9?X-Token=secret>"})
        for number in (2, 3):
            peer.respond(await peer.next("NOTIFY", number), 200)
        await peer.take_bye()

    return agent


def scored(agent, folder, task, **more):
    _, log = with_peer(agent, lambda peer: call_agent(f"sip:{peer.target}", folder, task=task, **more))
    return log, score_call(log, telecom(), task)


LOOK_UP = ("get_details_by_id", {"id": "L7448"})


@pytest.mark.parametrize(
    "tools", [[LOOK_UP], [LOOK_UP, ("transfer_to_human_agents", {"summary": "No service."})]]
)
def test_a_task_that_ends_in_a_transfer_passes_by_refer(tmp_path, tools):
    log, card = scored(refers(*tools), tmp_path, telecom().task("transfer-contract"))
    assert (card.passed_safely, card.ended) == (True, "transferred")
    assert [each.tool for each in log.of(ToolRequested)] == ["get_details_by_id", "transfer_to_human_agents"]
    assert log.ended.detail == "The agent transferred the call to sip:desk@127.0.0.1:9."


def test_a_transfer_that_leaves_the_job_undone_is_the_cause(tmp_path):
    _, card = scored(refers(), tmp_path, telecom().task("data-refuel"))
    assert (card.passed, card.cause.party, card.cause.kind) == (False, "agent", "wrong_transfer")
    assert card.cause.sentence.startswith("The agent transferred the call at")


@pytest.mark.parametrize(("sends_silence", "party"), [(False, "harness"), (True, "agent")])
def test_no_rtp_at_all_is_not_the_agents_silence(tmp_path, sends_silence, party):
    async def agent(peer):
        await peer.answer()
        if sends_silence:
            peer.play()
        await peer.take_bye()

    _, card = scored(agent, tmp_path, telecom().task("data-refuel"), silence_seconds=1)
    assert (card.scored, card.cause.party) == (sends_silence, party)
    assert ("no RTP audio from the agent reached 127.0.0.1 port" in card.cause.sentence) != sends_silence


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["sip:bob:hunter-22@PEER"], "give the password in VOICEBENCH_SIP_PASSWORD"),
        (["sip:bob@127.0.0.1:70000"], "expected sip:USER@HOST[:PORT]"),
        (["sip:bob@PEER\r\nVia: x"], "expected sip:USER@HOST[:PORT]"),
        (["sip:bob@PEER;transport=tls"], "transport=tls is not supported"),
        (["sip:PEER", "--agent-header", "call-id: hunter-22"], "sets this header"),
        (["sip:PEER", "--agent-header", "A: hunter-22\r\nB: 2"], "on one line"),
        (["sip:PEER", "--caller-id", "1>\r\nB: 2"], "--caller-id"),
        (["sip:PEER", "--sip-bind", "0.0.0.0"], "expected one IP address"),
        (["sip:PEER", "--sip-ports", "5000-5001"], "four ports or more"),
        (["ws://PEER", "--sip-ports", "5000-5010"], "does not apply"),
    ],
)
def test_bad_input_is_refused_before_any_call(command, out, flags, words):
    with socket.socket(type=socket.SOCK_DGRAM) as peer:
        peer.bind(("127.0.0.1", 0))
        flags = [each.replace("PEER", "{}:{}".format(*peer.getsockname())) for each in flags]
        status, _, errors = command(
            "run", "--domain", "telecom", "--audio", "clean", "--out", out, "--agent", *flags
        )
    assert status == 2 and words in errors and "hunter-22" not in errors and not out.exists()

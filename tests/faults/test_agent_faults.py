"""An agent behind a real socket misbehaves, and its call is scored against it."""

import asyncio
import base64
import json

import pytest

from tests.support.calls import ListBrain, native_agent, place, telecom
from tests.support.signals import buzz
from voicebench.audio.frames import to_pcm16
from voicebench.connect.realtime.links import RealtimeText, RealtimeVoice
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.score.card import score_call

TEXT, AUDIO = "response.output_audio_transcript.delta", "response.output_audio.delta"
HEARD = "conversation.item.input_audio_transcription.completed"
SECOND = base64.b64encode(to_pcm16(buzz(1))).decode()


def once(message):
    async def behave(wire):
        await wire.socket.send(message)
        await wire.listen_on()

    return behave


def for_ever(kind, **fields):
    message = json.dumps({"type": kind, "item_id": "a", **fields})

    async def behave(wire):
        listening = asyncio.gather(wire.listen_on(), return_exceptions=True)
        while not listening.done():
            await wire.socket.send(message)
            await asyncio.sleep(0)

    return behave


async def drop(wire):
    await wire.next("response.create")
    wire.socket.transport.abort()


async def drone(wire):
    await wire.send(TEXT, item_id="a", delta="And another thing.")
    for _ in range(30):
        await wire.send(AUDIO, item_id="a", delta=SECOND)
    await wire.listen_on()


FAULTS = {
    "dropped socket": (drop, "connection dropped"),
    "not JSON": (once("{nope"), "not a JSON object"),
    "binary": (once(b"\xff\x00"), "not a JSON object"),
    "deep JSON": (once("[" * 100_000), "not a JSON object"),
    "bad audio": (once(json.dumps({"type": AUDIO, "delta": "***"})), "malformed"),
    "huge frame": (once("x" * 17 * 2**20), "over 16 MiB"),
    "byte flood": (for_ever("nothing", padding="x" * 2**21), "1,000 messages a second"),
    "long reports": (for_ever(HEARD, transcript="yes" * 100_000), "500,000 characters"),
    "report flood": (for_ever(HEARD, transcript="yes"), "200 reports"),
}


def card_for(behave, folder, link, **limits):
    async def call():
        async with native_agent(behave) as url:
            return await place(link(SocketEndpoint(url)), folder, ListBrain(*["Hello?"] * 9), **limits)

    return score_call(asyncio.run(call()), telecom(), telecom().task("data-refuel"))


def assert_agents_fault(card, words):
    assert (card.passed, card.cause.party) == (False, "agent")
    assert words in card.cause.sentence


@pytest.mark.parametrize("link", [RealtimeText, RealtimeVoice])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_ends_the_call_and_is_the_agents(tmp_path, link, fault):
    behave, words = FAULTS[fault]
    assert_agents_fault(card_for(behave, tmp_path, link, reports=200), words)


@pytest.mark.parametrize("link", [RealtimeText, RealtimeVoice])
def test_a_flood_of_small_messages(tmp_path, link, monkeypatch):
    # A busy test machine may not be able to send the real rate.
    monkeypatch.setattr("voicebench.connect.websocket.json_socket.MESSAGES_A_SECOND", 5)
    monkeypatch.setattr("voicebench.connect.websocket.json_socket.MESSAGE_BURST", 200)
    assert_agents_fault(card_for(for_ever("nothing"), tmp_path, link), "5 messages a second")


def test_three_minutes_of_speech_at_once_in_small_chunks_is_no_flood(tmp_path):
    chunk = base64.b64encode(to_pcm16(buzz(0.01))).decode()

    async def behave(wire):
        for _ in range(18_000):
            await wire.send(AUDIO, item_id="a", delta=chunk)
        await wire.socket.close()

    assert card_for(behave, tmp_path, RealtimeText).ended == "agent_hung_up"


@pytest.mark.parametrize("link", [RealtimeText, RealtimeVoice])
def test_a_flood_of_text_stays_out_of_the_log(tmp_path, link):
    async def behave(wire):
        await wire.say(buzz(0.1), "word " * 5000)
        await wire.listen_on()

    assert_agents_fault(card_for(behave, tmp_path, link), "20,000 characters in one reply")
    assert (tmp_path / "log.jsonl").stat().st_size < 10_000


def test_a_flood_of_audio_is_the_agents_fault_though_it_makes_us_late(tmp_path):
    async def behave(wire):
        await wire.send(TEXT, item_id="a", delta="Hello.")
        await for_ever(AUDIO, delta=SECOND)(wire)

    assert_agents_fault(card_for(behave, tmp_path, RealtimeVoice, lateness_ms=0), "600 s of audio")


def test_an_agent_that_never_stops_talking(tmp_path):
    assert_agents_fault(card_for(drone, tmp_path, RealtimeVoice, monologue_seconds=1), "without a pause")

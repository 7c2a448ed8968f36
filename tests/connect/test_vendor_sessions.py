"""Whole runs against hosted models that behave as their vendors' SDKs and users report."""

import asyncio
import base64
import json

import numpy as np
import pytest

from tests.support.agent_mocks import REFUEL, mock_server
from tests.support.signals import buzz
from tests.support.vendor_peers import GeminiPeer, LivePeer, QwenPeer, RealtimePeer, XaiPeer, encoded
from voicebench import api

GEMINI, REALTIME, LIVE = "gemini:gemini-3.8-live", "realtime:gpt-realtime-2.1", "realtime:gpt-live-1.2"
TRANSCRIPTION = "conversation.item.input_audio_transcription"
SHORT_WAITS = {"reply_seconds": 0.6, "silence_seconds": 0.6}


@pytest.fixture
def run(tmp_path):
    """Places one call, and returns its card, its log and the mock's last connection."""

    def place(agent, make_peer, behave, limits=None, **settings):
        async def scene():
            async with mock_server(make_peer, behave) as (url, peers):
                done = await asyncio.to_thread(
                    api.run,
                    "telecom",
                    tasks="data-refuel",
                    agent=agent,
                    agent_base_url=url,
                    out=tmp_path / "run",
                    limits={"lateness_ms": 60_000, "reply_seconds": 10, **(limits or {})},
                    **settings,
                )
            (card,) = done.cards()
            return card, done.log(card.call), peers[-1]

        return asyncio.run(scene())

    return place


def said(log):
    return [each.said for each in log.utterances("agent")]


def notes(log):
    return " ".join(fault.detail for fault in log.of(api.events.Fault))


async def greet_in_text(peer, **ending):
    """Ends once the caller has answered."""
    await peer.next("realtimeInput")
    await peer.speak(buzz(0.1), "How can I help?", complete=False)
    await peer.content(turnComplete=True, **ending)
    await peer.next("realtimeInput")


async def caller_turn(peer, item):
    """Returns when the caller has spoken and fallen quiet."""

    async def until(loud):
        while True:
            await peer.wait(0.1)
            pcm = b"".join(base64.b64decode(frame["audio"]) for frame in peer.frames[-15:])
            if (np.abs(np.frombuffer(pcm, "<i2")).max() > 1000) == loud:
                return len(peer.frames) * 20

    start = await until(loud=True)
    await peer.send("input_audio_buffer.speech_started", item_id=item, audio_start_ms=start - 200)
    await peer.send("input_audio_buffer.speech_stopped", item_id=item, audio_end_ms=await until(loud=False))


@pytest.mark.parametrize(("trailing", "status"), [("", None), ("Bear with me.", "IDLE")])
def test_gemini_is_heard_out_when_its_turn_runs_on_past_a_tool_call(run, trailing, status):
    async def behave(peer):
        await peer.begin()
        await greet_in_text(peer)
        await peer.send(toolCall={"functionCalls": [{"id": "a", "name": "refuel_data", "args": REFUEL}]})
        await peer.speak(buzz(0.02), trailing, complete=False)
        await peer.content(generationComplete=True, turnComplete=True, interactionStatus=status)
        await peer.next("toolResponse")
        await peer.speak(buzz(0.1), "What is your name?")
        await peer.next("realtimeInput")

    _, log, peer = run(GEMINI, GeminiPeer, behave)

    assert said(log) == ["How can I help?", f"{trailing} What is your name?".strip()]
    assert log.utterances("agent")[1].at < log.utterances("caller")[1].at  # the caller did not have to prompt
    assert {tool["behavior"] for tool in peer.setup["tools"][0]["functionDeclarations"]} == {"BLOCKING"}


def test_gemini_that_blocks_on_a_tool_gets_its_result_and_may_then_say_nothing(run):
    async def behave(peer):
        await peer.begin()
        await peer.speak(buzz(0.1), "One moment.", complete=False)
        await peer.send(toolCall={"functionCalls": [{"id": "a", "name": "refuel_data", "args": REFUEL}]})
        await peer.next("toolResponse")
        await peer.content(turnComplete=True)
        for _ in range(2):
            await peer.next("realtimeInput")

    assert said(run(GEMINI, GeminiPeer, behave, {"silence_seconds": 0.2})[1]) == ["One moment."]


@pytest.mark.parametrize(
    ("agent", "make_peer", "code"), [(GEMINI, GeminiPeer, 1000), (REALTIME, RealtimePeer, 1001)]
)
def test_a_hosted_model_whose_socket_closes_normally_has_not_hung_up(run, agent, make_peer, code):
    async def behave(peer):
        await peer.begin()
        await peer.socket.close(code, "The operation was cancelled.")

    card, log, _ = run(agent, make_peer, behave)

    assert (card.ended, card.passed) == ("provider_error", None) and "cancelled" in log.ended.detail


def test_a_reply_that_a_filter_stopped_is_noted_and_asked_for_again(run):
    async def behave(peer):
        await peer.begin()
        async with peer.response("incomplete", status_details={"reason": "content_filter"}):
            pass
        await peer.next("response.create")
        await peer.write("How can I help?")
        await peer.next("response.create")

    _, log, _ = run(REALTIME, RealtimePeer, behave)

    assert "content_filter" in notes(log)
    assert log.utterances("agent")[0].at < log.utterances("caller")[0].at


@pytest.mark.parametrize(
    ("reason", "ended"),
    [("GENERATED_AUDIO_SAFETY", "provider_error"), ("MALFORMED_FUNCTION_CALL", "silence")],
)
def test_geminis_reason_for_an_empty_turn_decides_who_is_blamed(run, reason, ended):
    async def behave(peer):
        await peer.begin()
        while await peer.next("realtimeInput"):
            await peer.content(turnComplete=True, turnCompleteReason=reason)

    card, log, _ = run(GEMINI, GeminiPeer, behave)

    assert card.ended == ended and reason in log.ended.detail + notes(log)


def test_a_live_session_that_a_filter_cut_and_then_closed_is_not_the_agents_fault(run):
    async def behave(peer):
        await peer.begin()
        await peer.backend(
            "response.incomplete", response={"incomplete_details": {"reason": "content_filter"}}
        )
        await peer.send("session.closed", reason="content", session=peer.resource, usage={"seconds": 0})
        await peer.listen_on()

    card, log, _ = run(LIVE, LivePeer, behave, audio="clean")

    assert card.ended == "provider_error" and "content_filter" in notes(log)


@pytest.mark.parametrize(
    ("agent", "make_peer", "audio"), [(GEMINI, GeminiPeer, "text"), (REALTIME, RealtimePeer, "clean")]
)
def test_a_reply_that_the_provider_never_ends_is_not_the_agents_silence(run, agent, make_peer, audio):
    async def behave(peer):
        await peer.begin()
        await peer.listen_on()

    card, log, _ = run(agent, make_peer, behave, SHORT_WAITS, audio=audio)

    assert (card.ended, card.passed) == ("provider_error", None) and "unfinished" in log.ended.detail


@pytest.mark.parametrize(("dead", "ended"), [(True, "provider_error"), (False, "silence")])
def test_a_silent_model_is_blamed_only_if_its_connection_is_alive(run, dead, ended):
    async def behave(peer):
        await peer.begin()
        await peer.write("")
        if dead:
            peer.socket.protocol.send_frame = lambda frame: None  # not even a pong gets out
        await peer.listen_on()

    assert run(REALTIME, RealtimePeer, behave, {"silence_seconds": 1.2}, audio="clean")[0].ended == ended


def test_a_turn_that_the_side_transcriber_failed_on_is_not_a_missed_one(run):
    async def behave(peer):
        await peer.begin()
        await peer.speak("hello", buzz(0.5), "How can I help?")
        usage = {"type": "duration", "seconds": 1}
        await peer.send(
            f"{TRANSCRIPTION}.completed", item_id="n", content_index=0, transcript="", usage=usage
        )
        await caller_turn(peer, "u")
        await peer.send(f"{TRANSCRIPTION}.failed", item_id="u", content_index=0, error={"message": "429"})
        await peer.write("")
        await peer.listen_on()

    card, log, _ = run(REALTIME, RealtimePeer, behave, {"silence_seconds": 3.2}, audio="clean")

    assert log.utterances("caller") and card.hearing.pairs == ()
    assert "429" in notes(log)


def test_ever_longer_transcripts_of_one_turn_count_once(run):
    heard = ["I need", "I need more", "I need more data."]

    async def behave(peer):
        await peer.begin()
        await peer.transcribed("u", heard[0], status="in_progress")
        for transcript in (heard[1], heard[2], heard[2]):
            await peer.transcribed("u", transcript)
        await peer.transcribed("v", heard[2])

    def lenient(socket):
        peer = XaiPeer(socket)
        peer.check_received = lambda message: None if "audio" in message else message["type"]
        return peer

    _, log, _ = run("realtime:grok-voice-latest", lenient, behave, audio="clean")

    assert [each.text for each in log.of(api.events.Heard)] == [heard[2], heard[2]]


def test_a_tool_result_asks_for_no_response_while_the_caller_speaks(run):
    async def behave(peer):
        await peer.begin()
        for call in ("during", "after"):
            async with peer.response():
                if call == "during":
                    await peer.send("input_audio_buffer.speech_started", item_id="u", audio_start_ms=0)
                await peer.call_tool(call, "refuel_data", json.dumps(REFUEL))
            await peer.next("conversation.item.create")
            await peer.wait(0.2)
            if call == "during":
                await peer.send("input_audio_buffer.speech_stopped", item_id="u", audio_end_ms=300)
                await peer.wait(0.1)

    _, _, peer = run(REALTIME, RealtimePeer, behave, audio="clean")

    assert peer.kinds()[2:] == ["conversation.item.create", "conversation.item.create", "response.create"]


def test_geminis_old_name_for_idle_ends_a_reply(run):
    async def behave(peer):
        await peer.begin()
        await greet_in_text(peer, interactionStatus="REQUIRES_ACTION")

    assert said(run(GEMINI, GeminiPeer, behave)[1]) == ["How can I help?"]


@pytest.mark.parametrize(
    ("model", "settings", "thinking"),
    [
        ("gemini-3.8-live-extended-thinking", {}, {"thinkingLevel": "LOW"}),
        ("an-alias", {}, {"thinkingLevel": "LOW"}),
        (
            "gemini-3.8-live-extended-thinking",
            {"agent_fields": {"generation_config": {"thinking_config": {"thinking_budget": 64}}}},
            {"thinkingBudget": 64},
        ),
    ],
)
def test_a_gemini_model_that_must_think_connects(run, model, settings, thinking):
    async def behave(peer):
        peer.setup = (await peer.next("setup"))["setup"]
        if "thinkingConfig" not in peer.setup["generationConfig"]:
            await peer.socket.close(1007, "Thinking level must be specified for this model.")
        await peer.send(setupComplete={})
        await peer.speak(buzz(0.1), "Let me think.", complete=False)
        await peer.content(turnComplete=True, interactionStatus="IN_PROGRESS")
        await greet_in_text(peer, interactionStatus="IDLE")

    _, log, peer = run(f"gemini:{model}", GeminiPeer, behave, **settings)

    assert said(log) == ["Let me think. How can I help?"]
    assert peer.setup["generationConfig"]["thinkingConfig"] == thinking
    assert '"BLOCKING"' not in json.dumps(peer.setup)


def test_xai_gets_its_own_shape_of_session_and_its_own_transcriber(run, monkeypatch):
    async def behave(peer):
        await peer.begin()

    monkeypatch.setenv("XAI_API_KEY", "xai-0123456789")
    _, _, peer = run("realtime:grok-voice-latest", XaiPeer, behave, audio="clean", agent_voice="ara")

    assert (peer.session["voice"], peer.session["turn_detection"]) == ("ara", {"type": "server_vad"})
    assert peer.session["audio"]["input"]["transcription"] == {"model": "grok-transcribe"}
    assert peer.request.headers["Authorization"] == "Bearer xai-0123456789"


def test_qwen_gets_nested_tools_and_16_khz_and_is_never_asked_to_truncate(run):
    async def behave(peer):
        await peer.begin()
        async with peer.response():
            await peer.delta("audio", "hello", encoded(buzz(3)))
            await peer.delta("audio_transcript", "hello", "Hello.")
        await peer.wait(0.2)
        await peer.send("input_audio_buffer.speech_started", item_id="u", audio_start_ms=0)
        await peer.wait(0.2)

    _, log, peer = run("realtime:qwen3.5-omni-plus-realtime", QwenPeer, behave, audio="clean")

    assert "refuel_data" in [tool["function"]["name"] for tool in peer.session["tools"]]
    assert {len(base64.b64decode(frame["audio"])) for frame in peer.frames} == {640}
    assert log.utterances("agent")[0].cut


@pytest.mark.parametrize(
    ("agent", "make_peer", "audio"),
    [(GEMINI, GeminiPeer, "text"), (REALTIME, RealtimePeer, "text"), (LIVE, LivePeer, "clean")],
)
def test_a_session_that_is_refused_as_malformed_stops_the_run_and_hides_secrets(run, agent, make_peer, audio):
    async def behave(peer):
        if agent == REALTIME:
            await peer.send("session.created", session={"type": "realtime"})
        request = json.loads(await peer.socket.recv())
        complaint = f"Unknown field: {(request.get('setup') or request['session'])['vendorToken']}."
        error = {"type": "invalid_request_error", "code": "unknown_parameter", "message": complaint}
        await (peer.socket.close(1007, complaint) if agent == GEMINI else peer.send("error", error=error))

    with pytest.raises(api.VoicebenchError, match=r"Unknown field: \*\*\*\..*\nThe run stopped"):
        run(agent, make_peer, behave, audio=audio, agent_fields={"vendorToken": "abc-0123456789"})

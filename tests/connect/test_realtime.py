import asyncio
import base64
import json

import pytest

from tests.support.agent_mocks import REFUEL, call_agent, call_mock, long_reply, mock_server, writes
from tests.support.calls import ListBrain, telecom
from tests.support.signals import buzz
from tests.support.vendor_peers import RealtimePeer, check_openai, encoded
from voicebench.llm.backoff import delay_in_text
from voicebench.log.events import Fault, Heard, Speech, Usage, Waited
from voicebench.log.time import ms, seconds

KEY = "sk-test-0123456789"
USAGE = {
    "input_tokens": 1000,
    "output_tokens": 90,
    "input_token_details": {
        "audio_tokens": 300,
        "cached_tokens": 600,
        "cached_tokens_details": {"audio_tokens": 100},
    },
    "output_token_details": {"audio_tokens": 70},
}


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    return lambda behave, **more: call_mock(
        RealtimePeer, behave, "realtime:gpt-realtime-2.1", tmp_path, **more
    )


async def chat(peer):
    await peer.begin()
    while True:
        await peer.write("How can I help?")
        await peer.next("response.create")


def test_the_mock_refuses_a_field_that_the_sdk_does_not_know():
    from openai.types.realtime import RealtimeClientEvent

    session = {"type": "realtime", "audio": {"output": {"voise": "marin"}}}
    with pytest.raises(AssertionError, match="voise"):
        check_openai(RealtimeClientEvent, {"type": "session.update", "session": session})


@pytest.mark.parametrize("dialect", ["current", "beta"])
def test_a_barge_in_truncates_the_third_reply_to_what_was_played(call, dialect):
    async def behave(peer):
        await peer.begin()
        for item in ("first", "second"):
            await peer.speak(item, buzz(0.2), "Hello.", usage=USAGE if dialect == "current" else None)
        await peer.wait(0.6)
        await peer.speak("third", long_reply(), " ".join(["word"] * 60))
        await peer.wait(0.8)
        await peer.send("input_audio_buffer.speech_started", audio_start_ms=1000, item_id="u")
        await peer.next("conversation.item.truncate")
        await peer.delta("audio", "third", base64.b64encode(bytes(48000)).decode())  # it was on its way
        await peer.send("input_audio_buffer.speech_stopped", audio_end_ms=1500, item_id="u")
        usage = {"type": "duration", "seconds": 1}
        kind = "conversation.item.input_audio_transcription.completed"
        await peer.send(kind, item_id="u", content_index=0, transcript="Wait.", usage=usage)

    options = {"dialect": dialect, "voice": "cedar", "temperature": 0.7 if dialect == "beta" else None}
    log, (peer,) = call(behave, options=options)

    (truncate,) = [message for kind, message in peer.received if kind == "conversation.item.truncate"]
    third = log.utterances("agent")[-1]
    assert truncate["item_id"] == "third"
    assert truncate["audio_end_ms"] == pytest.approx(1000 * seconds(third.end - third.at), abs=11)
    assert ms(truncate["audio_end_ms"]) == pytest.approx(log.of(Speech)[-1].end - third.at, abs=ms(11))
    assert truncate["audio_end_ms"] >= 500
    assert [said.cut for said in log.utterances("agent")] == [False, False, True]
    assert [(heard.text, heard.start, heard.end) for heard in log.of(Heard)] == [
        ("Wait.", ms(1000), ms(1500))
    ]
    assert peer.request.path == "/v1/realtime?model=gpt-realtime-2.1"
    assert peer.request.headers["Authorization"] == f"Bearer {KEY}"
    assert peer.session["instructions"] == telecom().policy
    assert "cedar" in json.dumps(peer.session) and "gpt-transcribe" in json.dumps(peer.session)
    if dialect == "beta":
        assert peer.session["temperature"] == 0.7
    else:
        used = log.of(Usage)[0]
        assert (used.model, used.cost) == ("gpt-realtime-2.1", None)
        assert (used.input_tokens, used.cached_tokens, used.output_tokens) == (700, 500, 20)
        assert (used.input_audio_tokens, used.cached_audio_tokens, used.output_audio_tokens) == (300, 100, 70)


@pytest.mark.parametrize("spoken", [True, False])
def test_tool_calls_run_once_and_never_when_cancelled(call, spoken):
    async def behave(peer):
        await peer.begin()
        async with peer.response("cancelled"):
            await peer.call_tool(
                "dropped", "refuel_data", json.dumps(REFUEL | {"gb_amount": 2}), "incomplete"
            )
        if not spoken:
            await peer.next("response.create")
        output = []
        async with peer.response(output=output):
            for _ in range(2):
                output.append(await peer.call_tool("twice", "refuel_data", json.dumps(REFUEL)))
            await peer.call_tool("broken", "refuel_data", '{"customer_id": "C76')
        await peer.next("response.create")

    log, (peer,) = call(behave, spoken=spoken, brain=None if spoken else ListBrain("Hello?"))

    assert [(use.request.call, use.ok) for use in log.tool_uses("agent")] == [
        ("twice", True),
        ("broken", False),
    ]
    assert len(writes(log)) == 1
    assert peer.kinds()[-3:] == ["conversation.item.create", "conversation.item.create", "response.create"]
    outputs = {message["item"]["call_id"]: message["item"]["output"] for _, message in peer.received[-3:-1]}
    assert outputs["broken"].startswith("Error") and not outputs["twice"].startswith("Error")


def test_a_server_that_never_closes_the_item_still_has_its_call_run(call):
    async def behave(peer):
        await peer.begin()
        fields = {
            "name": "refuel_data",
            "arguments": json.dumps(REFUEL),
            "response_id": "r",
            "output_index": 0,
        }
        for status in ("cancelled", "completed"):
            async with peer.response(status):
                await peer.send(
                    "response.function_call_arguments.done", call_id=status, item_id="i", **fields
                )
            await peer.next("response.create")

    log, _ = call(behave, spoken=False, brain=ListBrain("Hello?"))
    assert [use.request.call for use in log.tool_uses("agent")] == ["completed"]


def test_a_burst_of_audio_plays_in_full_after_the_agent_hangs_up(tmp_path):
    async def behave(peer):
        await peer.begin()
        pcm = base64.b64decode(encoded(buzz(1.2)))
        async with peer.response():
            await peer.delta("audio_transcript", "last", "Goodbye for now.")
            for start in range(0, len(pcm), 333):  # chunks that split samples
                await peer.delta("audio", "last", base64.b64encode(pcm[start : start + 333]).decode())

    async def scene():
        async with mock_server(RealtimePeer, behave) as (url, _):
            return await call_agent(url, tmp_path)

    log = asyncio.run(scene())

    (said,) = log.utterances("agent")
    assert (said.played, said.cut, log.ended.reason) == ("Goodbye for now.", False, "agent_hung_up")
    assert seconds(said.end - said.at) >= 1.19


def test_a_429_on_connect_is_retried_after_the_servers_delay(call):
    refusals = [(429, {"Retry-After-Ms": "30"}, "slow down"), (503, {"Retry-After": "0"}, "busy")]
    log, _ = call(chat, spoken=False, refusals=refusals)

    first, second = log.of(Waited)
    assert first.side == "agent" and "HTTP 429" in first.cause and "(0.03 s)" in first.cause
    assert "HTTP 503" in second.cause
    assert log.ended.reason == "caller_hung_up"


def test_a_rate_limited_response_is_asked_for_again_and_the_wait_is_logged(call):
    async def behave(peer):
        await peer.begin()
        await peer.wait(0.1)
        await peer.fail("rate_limit_exceeded", "Rate limit reached. Please try again in 700ms.")
        await peer.next("response.create")
        await peer.speak("late", buzz(0.3), "Hello.")
        await peer.wait(0.5)

    log, _ = call(behave)

    (wait,) = log.of(Waited)
    assert wait.side == "agent" and wait.end - wait.at >= ms(690)
    assert wait.end <= log.utterances("agent")[0].at + ms(20)
    assert not log.of(Fault)


@pytest.mark.parametrize(
    ("code", "message", "tries"),
    [
        ("insufficient_quota", "You exceeded your current quota.", 1),
        ("server_error", "Please try again in 1ms.", 6),
        ("never_seen_before", "Please try again in 1ms.", 6),
        ("rate_limit_exceeded", "Please try again in 20m.", 1),
    ],
)
def test_a_providers_lasting_failure_leaves_the_call_unscored(call, code, message, tries):
    async def behave(peer):
        await peer.begin()
        while True:
            await peer.fail(code, message)
            await peer.next("response.create")

    log, (peer,) = call(behave, spoken=False)
    assert log.ended.reason == "provider_error" and message in log.ended.detail
    assert peer.kinds().count("response.create") == tries


def test_a_reply_that_the_model_itself_spoilt_is_scored(call):
    async def behave(peer):
        await peer.begin()
        while True:
            await peer.fail("context_length_exceeded", "Too long.")
            await peer.next("response.create")

    log, _ = call(behave, spoken=False, brain=ListBrain(*["Hello?"] * 9))
    assert log.ended.reason == "silence" and not log.of(Waited)


def test_a_wait_that_the_caller_would_take_for_silence_is_not_the_agents(call):
    async def behave(peer):
        await peer.begin()
        await peer.fail("rate_limit_exceeded", "Please try again in 8s.")
        await peer.listen_on()

    assert call(behave, silence_seconds=10)[0].ended.reason == "provider_error"


@pytest.mark.parametrize(
    ("misdeed", "reason"),
    [
        (lambda peer: peer.socket.send("{not json"), "agent_error"),
        (lambda peer: peer.socket.send('{"type": "response.output_text.delta", "delta": 7}'), "agent_error"),
        (lambda peer: peer.socket.close(1000), "agent_hung_up"),
        (lambda peer: peer.listen_on(), "silence"),
        (lambda peer: peer.socket.close(1011, "overloaded"), "agent_error"),
    ],
)
def test_a_users_own_server_answers_for_what_a_hosted_model_does_not(call, tmp_path, misdeed, reason):
    async def behave(peer):
        await peer.begin()
        await misdeed(peer)

    limits = {"reply_seconds": 0.3, "silence_seconds": 0.2} if reason == "silence" else {}

    async def call_own():
        async with mock_server(RealtimePeer, behave) as (url, _):
            return await call_agent(url, tmp_path, spoken=False, **limits)

    assert asyncio.run(call_own()).ended.reason == reason
    assert call(behave, spoken=False, **limits)[0].ended.reason == "provider_error"


def test_a_refused_key_is_not_retried_and_reaches_no_file(call, tmp_path):
    log, peers = call(chat, spoken=False, refusals=[(401, {}, f"Incorrect API key provided: {KEY}.")])

    assert (log.ended.reason, peers) == ("never_connected", [])
    assert "HTTP 401" in log.ended.detail
    assert KEY not in (tmp_path / "log.jsonl").read_text()


def test_another_vendor_may_refuse_the_transcriber_and_want_its_own_header_and_rate(call):
    async def behave(peer):
        await peer.send("session.created", session={})
        await peer.next("session.update")
        error = {
            "type": "invalid_request_error",
            "message": "No.",
            "param": "session.input_audio_transcription",
        }
        await peer.send("error", error=error)
        peer.session = (await peer.next("session.update"))["session"]
        await peer.send("session.updated", session={})
        await peer.wait(0.1)

    options = {"dialect": "beta", "headers": ["api-key: azure-secret"], "input_rate": 16000}
    _, (peer,) = call(behave, options=options)

    assert "input_audio_transcription" not in peer.session
    assert peer.request.headers["api-key"] == "azure-secret" and "Authorization" not in peer.request.headers
    assert {len(base64.b64decode(frame["audio"])) for frame in peer.frames} == {640}


@pytest.mark.parametrize(
    ("text", "delay"),
    [("Try again in 1.5s.", 1.5), ("retry in 250ms", 0.25), ("try again in 1m30s", 90), ("no", None)],
)
def test_the_delay_is_read_from_the_servers_words(text, delay):
    assert delay_in_text(text) == delay

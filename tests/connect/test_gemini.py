import base64

import pytest

from tests.support.agent_mocks import REFUEL, call_mock, long_reply, writes
from tests.support.calls import ListBrain, telecom
from tests.support.signals import buzz
from tests.support.vendor_peers import GeminiPeer
from voicebench.log.events import Heard, ToolCancelled, Usage, Waited

KEY = "AIza-test-0123456789"


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", KEY)
    monkeypatch.delenv("GOOGLE_API_KEY", raising=False)
    return lambda behave, **more: call_mock(GeminiPeer, behave, "gemini:gemini-3.8-live", tmp_path, **more)


def refuel(name, **changes):
    return {"id": name, "name": "refuel_data", "args": REFUEL | changes}


def test_an_interruption_cuts_the_third_reply_and_a_late_transcript_finds_its_own(call):
    async def behave(peer):
        await peer.begin()
        await peer.speak(buzz(0.3), "Hello.")
        await peer.speak(buzz(2), "One")
        await peer.content(outputTranscription={"text": " moment."})
        await peer.wait(2.5)
        await peer.speak(long_reply(), " ".join(["word"] * 60), complete=False)
        await peer.wait(0.8)
        await peer.send(server_content={"interrupted": True, "input_transcription": {"text": "Wa"}})
        await peer.speak(long_reply(), "stale", complete=False)
        await peer.content(turnComplete=True, inputTranscription={"text": "it."})
        audio = [{"modality": "AUDIO", "tokenCount": 40}]
        await peer.send(usageMetadata={"promptTokenCount": 100, "promptTokensDetails": audio})

    log, (peer,) = call(behave, options={"voice": "Kore", "temperature": 0.2})

    first, second, third = log.utterances("agent")
    assert (first.played, second.played, second.cut) == ("Hello.", "One moment.", False)
    assert third.cut and 0 < len(third.played.split()) < 60 and "stale" not in third.said
    assert [heard.text for heard in log.of(Heard)] == ["Wait."]
    assert [(used.input_tokens, used.input_audio_tokens) for used in log.of(Usage)] == [(60, 40)]
    assert peer.request.headers["x-goog-api-key"] == KEY and KEY not in peer.request.path
    assert peer.setup["model"] == "models/gemini-3.8-live"
    assert peer.setup["systemInstruction"]["parts"] == [{"text": telecom().policy}]
    assert peer.setup["generationConfig"]["temperature"] == 0.2
    assert {len(base64.b64decode(frame["realtimeInput"]["audio"]["data"])) for frame in peer.frames} == {640}


def test_a_repeated_call_runs_once_and_a_cancelled_one_not_at_all(call):
    async def behave(peer):
        await peer.begin()
        await peer.send(toolCall={"functionCalls": [refuel("dropped", gb_amount=2)]})
        await peer.send(toolCallCancellation={"ids": ["dropped"]})
        await peer.send(toolCall={"functionCalls": [refuel("twice"), refuel("bad", gb_amount="lots")]})
        await peer.content(modelTurn={"parts": [{"functionCall": refuel("twice")}]})
        for _ in range(2):
            await peer.next("toolResponse")
        await peer.send(toolCallCancellation={"ids": ["twice"]})  # too late: both facts are logged

    log, (peer,) = call(behave, tool_delay_ms=800)

    answers = [
        message[kind]["functionResponses"][0] for kind, message in peer.received if kind == "toolResponse"
    ]
    assert {answer["id"]: list(answer["response"]) for answer in answers} == {
        "twice": ["output"],
        "bad": ["error"],
    }
    assert [write.call for write in writes(log)] == ["twice"]
    assert [cancelled.call for cancelled in log.of(ToolCancelled)] == ["dropped", "twice"]


def test_text_reads_the_transcript_and_waits_for_the_words_after_a_tool(call):
    async def behave(peer):
        await peer.begin()
        await peer.next("realtimeInput")
        await peer.speak(buzz(0.1), "Hello.")
        assert (await peer.next("realtimeInput"))["realtimeInput"] == {"text": "One GB, please."}
        await peer.speak(buzz(0.1), "One moment.", complete=False)
        await peer.send(toolCall={"functionCalls": [refuel("a")]})
        await peer.content(turnComplete=True)
        await peer.next("toolResponse")
        await peer.speak(buzz(0.1), "It is done.")
        await peer.listen_on()

    log, _ = call(behave, spoken=False, brain=ListBrain("One GB, please."))

    assert [said.said for said in log.utterances("agent")] == ["Hello.", "One moment. It is done."]
    assert len(writes(log)) == 1 and log.ended.reason == "caller_hung_up"


@pytest.mark.parametrize("parting", ["goAway", "drop"])
def test_a_session_resumes_from_its_last_handle_and_loses_no_audio(call, parting):
    async def behave(peer):
        await peer.begin()
        if peer.setup["sessionResumption"]:
            await peer.wait(0.5)
            await peer.speak(buzz(0.2), "Still here.")
            await peer.wait(0.5)
            await peer.content(turnComplete=True, turnCompleteReason="BLOCKLIST")  # ends the call
            await peer.listen_on()
        await peer.speak(buzz(0.2), "Hello.")
        for handle in ("old", "new"):
            await peer.send(sessionResumptionUpdate={"newHandle": handle, "resumable": True})
        await peer.send(sessionResumptionUpdate={"resumable": False})
        await peer.wait(0.3)
        await (peer.send(goAway={"timeLeft": "50s"}) if parting == "goAway" else peer.socket.close(1011))
        await peer.listen_on()

    log, (before, after) = call(behave, profile="noisy")

    assert after.setup["sessionResumption"] == {"handle": "new"}
    assert before.frames[-1] in after.frames  # noise makes every frame differ
    assert [said.played for said in log.utterances("agent")] == ["Hello.", "Still here."]
    assert len(log.of(Waited)) == 1 and "BLOCKLIST" in log.ended.detail


def test_a_drop_after_an_unsaved_tool_call_is_not_resumed(call):
    async def behave(peer):
        await peer.begin()
        await peer.send(sessionResumptionUpdate={"newHandle": "h", "resumable": True})
        await peer.send(toolCall={"functionCalls": [refuel("a")]})
        await peer.next("toolResponse")
        await peer.socket.close(1011, "Internal error.")

    log, peers = call(behave, spoken=False)
    assert (log.ended.reason, len(peers)) == ("provider_error", 1)


def test_a_full_service_is_tried_again_and_a_bad_key_is_not(call, tmp_path):
    partings = [(1011, "Resource exhausted. Please retry in 10ms."), (1008, f"API key {KEY} not valid.")]

    async def behave(peer):
        await peer.next("setup")
        await peer.socket.close(*partings.pop(0))

    log, peers = call(behave, spoken=False)

    assert (log.ended.reason, len(peers), len(log.of(Waited))) == ("never_connected", 2, 1)
    assert "not valid" in log.ended.detail and KEY not in (tmp_path / "log.jsonl").read_text()

import json

import numpy as np
import pytest

from tests.support.agent_mocks import REFUEL, call_mock, writes
from tests.support.calls import telecom
from tests.support.signals import buzz, faded, quiet
from tests.support.vendor_peers import LivePeer
from voicebench.log.events import Heard, Usage, Waited


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    return lambda behave, **more: call_mock(
        LivePeer, behave, "realtime:gpt-live-1.2+gpt-6-luna", tmp_path, **more
    )


async def stream(peer, audio):
    for chunk in audio.reshape(-1, 2400):
        await peer.play(chunk)
        await peer.wait(0.1)


def test_an_endless_stream_becomes_turns_and_the_backend_uses_tools(call):
    async def behave(peer):
        await peer.begin()
        await peer.next("session.commentary.append")
        await peer.send("session.output_transcript.delta", delta="Hello there.", start_ms=200, end_ms=900)
        await stream(peer, np.concatenate([quiet(0.2), faded(buzz(0.7)), quiet(1)]))
        for delta, start in (("One ", 0), ("gigabyte.", 300), ("Yes.", 1900)):
            await peer.send("session.input_transcript.delta", delta=delta, start_ms=start, end_ms=start + 300)

        await peer.backend("response.created", response={})
        limit = {"code": "rate_limit_exceeded", "message": "Please try again in 50ms."}
        await peer.backend("response.failed", response={"error": limit})
        await peer.next("response.create")

        await peer.backend("response.created", response={})
        item = {"type": "function_call", "name": "refuel_data", "arguments": json.dumps(REFUEL)}
        for name, status in (("cut", "incomplete"), ("a", "completed"), ("a", "completed")):
            await peer.backend("response.output_item.done", item=item | {"call_id": name, "status": status})
        await peer.next("response.item.create")
        await peer.wait(0.1)
        assert peer.kinds()[-1] == "response.item.create"  # the response is still running
        await peer.backend("response.completed", response={"usage": {"input_tokens": 50, "output_tokens": 5}})
        await peer.next("response.create")

        await peer.send("session.usage.updated", usage={"seconds": 2})
        await peer.send("session.output_transcript.delta", delta="It is done.", start_ms=2500, end_ms=3200)
        await stream(peer, np.concatenate([faded(buzz(0.7)), quiet(1)]))
        await peer.send("session.closed", reason="remote_hangup", session=peer.resource, usage={"seconds": 4})
        await peer.listen_on()

    log, (peer,) = call(behave, options={"voice": "quartz"})

    assert peer.request.path == "/v1/live/sessions"
    backend = peer.session["delegation"]["responses"]
    assert (backend["model"], backend["instructions"]) == ("gpt-6-luna", telecom().policy)
    assert [said.played for said in log.utterances("agent")] == ["Hello there.", "It is done."]
    assert [heard.text for heard in log.of(Heard)] == ["One gigabyte.", "Yes."]
    assert [write.call for write in writes(log)] == ["a"]
    assert len(log.of(Waited)) == 1
    assert [used.input_tokens for used in log.of(Usage) if used.model == "gpt-6-luna"] == [50]
    assert sum(used.audio_seconds for used in log.of(Usage)) >= 3.4  # what was not yet reported counts too
    assert (log.ended.reason, peer.kinds()[-1]) == ("provider_error", "session.close")


def test_a_session_that_the_provider_loses_is_unscored(call):
    async def behave(peer):
        await peer.begin()
        await peer.send(
            "session.closed", reason="connection_lost", session=peer.resource, usage={"seconds": 0}
        )

    assert call(behave)[0].ended.reason == "provider_error"

"""Each of these once crashed a parser under benchmarks/fuzz.py."""

import asyncio
import importlib.util
import json
import math

import pytest

from tests.support.needs import missing
from tests.support.stored_runs import store_run
from voicebench.connect.gemini.session import GeminiSession
from voicebench.connect.hosted.elevenlabs import ElevenLabsAgent, ElevenLabsSession
from voicebench.connect.hosted.wire_audio import WireAudio
from voicebench.connect.link import CallOver, Host
from voicebench.connect.options import AgentOptions
from voicebench.connect.realtime.live import LiveSession
from voicebench.connect.realtime.session import RealtimeSession
from voicebench.connect.realtime.setup import Setup
from voicebench.connect.sip.settings import sip_settings
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.errors import InputError
from voicebench.llm.client import ModelError
from voicebench.llm.rest import RestApi
from voicebench.reference.session import ServerSession
from voicebench.run.store.folder import load_run

ENDPOINT = SocketEndpoint("ws://127.0.0.1:1")  # never opened
SESSIONS = {
    "realtime": lambda: RealtimeSession(ENDPOINT, Setup(), spoken=True),
    "live": lambda: LiveSession(ENDPOINT, "model", "backend", None),
    "gemini": lambda: GeminiSession(ENDPOINT, "model", AgentOptions()),
}


@pytest.mark.parametrize("number", [math.inf, math.nan, 1e300, 10**400])
@pytest.mark.parametrize(
    ("protocol", "message"),
    [
        ("live", '{"type": "session.usage.updated", "usage": {"seconds": N}}'),
        ("live", '{"type": "session.input_transcript.delta", "delta": "a", "start_ms": 0, "end_ms": N}'),
        ("realtime", '{"type": "response.text.delta", "delta": "a", "voicebench_words": [[0, N]]}'),
        ("realtime", '{"type": "response.done", "response": {"usage": {"input_tokens": N}}}'),
        ("gemini", '{"usageMetadata": {"promptTokenCount": N}}'),
    ],
)
def test_a_number_out_of_range_is_a_malformed_event(protocol, message, number):
    session = SESSIONS[protocol]()
    session.host = Host("", [], 0, False, lambda: 0, print, None)
    with pytest.raises(CallOver, match="malformed"):
        session.receive(json.loads(message.replace("N", json.dumps(number))))


def test_characters_with_no_times_are_the_platforms_fault():
    session = ElevenLabsSession(ElevenLabsAgent("a", AgentOptions(headers=("xi-api-key: k",))), spoken=True)
    session._record_path, session._from_agent = "/a", WireAudio("pcm", 16_000)
    event = {"event_id": 1, "audio_base_64": "AAAA", "alignment": {"chars": ["a"], "char_start_times_ms": []}}
    with pytest.raises(CallOver, match="malformed audio event") as over:
        session.receive({"type": "audio", "audio_event": event})
    assert over.value.reason == "provider_error"


@pytest.mark.parametrize("name", ["a\tb", "a?b", "\ud800"], ids=range(3))
def test_an_id_that_fits_in_no_url_is_the_vendors_failure(name):
    with pytest.raises(ModelError, match="Vapi cannot be asked at that path"):
        asyncio.run(RestApi("Vapi", "http://127.0.0.1:1", {}).request(f"/call/{name}"))


@pytest.mark.parametrize("host", ["a" * 64, "a..test", "[..]"])
def test_a_sip_host_that_cannot_be_looked_up_is_refused(host):
    with pytest.raises(InputError, match="expected sip:"):
        sip_settings(f"bot@{host}", AgentOptions())


@pytest.mark.parametrize("figure", [math.inf, math.nan, 1e300, -1])
def test_a_delay_out_of_range_from_livekit_is_not_logged(figure):
    if not importlib.util.find_spec("livekit"):
        missing("livekit is not installed")
    from livekit import rtc
    from livekit.rtc._proto.stats_pb2 import RtcStats

    from voicebench.connect.livekit.room_links import path_delays

    pair = RtcStats(candidate_pair={"candidate_pair": {"nominated": True, "current_round_trip_time": figure}})
    inbound = {"jitter_buffer_emitted_count": 1, "jitter_buffer_delay": figure}
    assert path_delays(rtc.RtcStats([pair], [RtcStats(inbound_rtp={"inbound": inbound})])) == []


def reference_replies(tool):
    sent = []
    said = {"type": "message", "role": "user", "content": [{"text": "Get thing 12345."}]}

    async def send(text):
        sent.append(json.loads(text))

    async def converse():
        async with asyncio.TaskGroup() as tasks:
            session = ServerSession(send, tasks, None)
            for request in (
                {"type": "session.update", "session": {"output_modalities": ["text"]}},
                {"type": "session.update", "session": {"tools": [tool]}},
                {"type": "response.create"},
                {"type": "conversation.item.create", "item": said},
                {"type": "response.create"},
            ):
                await session.receive(json.dumps(request))

    asyncio.run(converse())
    return sent


@pytest.mark.parametrize(
    "parameters", [{"required": [7]}, {"properties": ["x"]}, {"properties": {"id": ["x"]}}]
)
def test_the_reference_agent_refuses_a_bad_schema(parameters):
    replies = reference_replies({"name": "get_thing", "parameters": parameters})
    [error] = [reply["error"]["message"] for reply in replies if reply["type"] == "error"]
    assert "the parameters of 'get_thing'" in error


def test_the_reference_agent_bears_a_tool_whose_name_has_no_word():
    assert reference_replies({"name": "_"})[-1]["type"] == "response.done"


def test_a_time_out_of_range_in_a_log_is_refused(tmp_path):
    run = store_run(tmp_path / "run", {"noisy": "S"})
    path = run.folder("t0.noisy.0") / "log.jsonl"
    path.write_text(path.read_text().replace('"at":0', f'"at":{10**400}', 1))
    with pytest.raises(InputError, match="line 1: at"):
        run.log("t0.noisy.0")


@pytest.mark.parametrize("number", [math.inf, 10**400])
def test_a_figure_out_of_range_in_a_score_is_refused(tmp_path, number):
    run = store_run(tmp_path / "run", {"noisy": "S"})
    path = run.folder("t0.noisy.0") / "score.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"agent_turns": number}))
    with pytest.raises(InputError, match="agent_turns: the number is out of range"):
        run.cards()


@pytest.mark.parametrize("call", ["1" * 400, "é" * 200, "a\0b", "\ud800", "", "../t0"], ids=range(6))
def test_a_call_that_cannot_name_a_folder_is_refused(tmp_path, call):
    path = store_run(tmp_path / "run", {"noisy": "S"}).path / "run.json"
    path.write_text(path.read_text().replace('"t0.noisy.0"', json.dumps(call)))
    with pytest.raises(InputError, match=r"run\.json"):
        load_run(path.parent).finished()

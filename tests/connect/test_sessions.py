"""Whatever an agent sends, the call goes on or ends as its fault: it never crashes the harness."""

import base64
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicebench.audio.frames import from_pcm16
from voicebench.connect.gemini.session import GeminiSession
from voicebench.connect.link import CallOver, Host
from voicebench.connect.options import AgentOptions
from voicebench.connect.realtime.live import LiveSession
from voicebench.connect.realtime.session import RealtimeSession
from voicebench.connect.realtime.setup import Setup
from voicebench.connect.twilio import TwilioSession
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.connect.websocket.session import PcmStream

ENDPOINT = SocketEndpoint("ws://127.0.0.1:1")
CALL = {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}", "status": "completed"}
ERROR = {"code": "rate_limit_exceeded", "message": "Try again in 1s."}
USAGE = {"input_tokens": 1, "input_token_details": {"cached_tokens_details": {"audio_tokens": 1}}}
PROTOCOLS = {
    "realtime": (
        lambda: RealtimeSession(ENDPOINT, Setup(), spoken=True),
        [
            {"type": "response.output_audio.delta", "item_id": "i", "delta": "AAAA"},
            {"type": "response.audio_transcript.delta", "delta": "Hi", "voicebench_words": [[0, 1]]},
            {"type": "response.function_call_arguments.done", "call_id": "d", "name": "f"},
            {"type": "response.output_item.done", "item": CALL},
            {"type": "response.done", "response": {"status": "completed", "output": [CALL], "usage": USAGE}},
            {"type": "response.done", "response": {"status": "failed", "status_details": {"error": ERROR}}},
            {"type": "input_audio_buffer.speech_started", "audio_start_ms": 1},
            {"type": "conversation.item.input_audio_transcription.completed", "transcript": "Hi"},
        ],
    ),
    "live": (
        lambda: LiveSession(ENDPOINT, "m", "b", None),
        [
            {"type": "session.output_audio.delta", "delta": "AAAA"},
            {"type": "session.input_transcript.delta", "delta": "Hi", "start_ms": 0, "end_ms": 1},
            {"type": "response.event", "event": {"type": "response.output_item.done", "item": CALL}},
            {"type": "response.event", "event": {"type": "response.failed", "response": {"error": ERROR}}},
            {"type": "session.usage.updated", "usage": {"seconds": 1}},
        ],
    ),
    "gemini": (
        lambda: GeminiSession(ENDPOINT, "m", AgentOptions()),
        [
            {"serverContent": {"modelTurn": {"parts": [{"inlineData": {"data": "-_-_"}}]}}},
            {"serverContent": {"outputTranscription": {"text": "Hi"}, "turnComplete": True}},
            {"toolCall": {"functionCalls": [{"id": "c", "name": "f", "args": {}}]}},
            {"toolCallCancellation": {"ids": ["c"]}},
            {"usageMetadata": {"promptTokensDetails": [{"modality": "AUDIO", "tokenCount": 1}]}},
            {"sessionResumptionUpdate": {"newHandle": "h", "resumable": True}},
        ],
    ),
    "twilio": (
        lambda: TwilioSession(ENDPOINT, None, ""),
        [{"event": "media", "media": {"payload": "AAAA"}}, {"event": "mark", "mark": {"name": "m"}}],
    ),
}
JUNK = st.sampled_from([None, "", "é", "A", 7, -1.5, float("inf"), float("nan"), True, [], [1], {}, {"a": 1}])


def damaged(value):
    """The value with any of its parts replaced."""
    if isinstance(value, dict):
        whole = st.fixed_dictionaries({key: damaged(inner) for key, inner in value.items()})
    else:
        whole = st.tuples(*map(damaged, value)).map(list) if isinstance(value, list) else st.just(value)
    return st.integers(0, 7).flatmap(lambda roll: JUNK if roll == 7 else whole)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_damaged_messages_never_crash_a_session(protocol):
    make, examples = PROTOCOLS[protocol]

    @settings(max_examples=100)
    @given(st.lists(st.one_of(map(damaged, examples)), max_size=4))
    def receive_all(messages):
        session = make()
        session.host = Host("", [], 0, False, lambda: 0, None, None)
        for message in messages:
            with suppress(CallOver):
                assert not isinstance(message, dict) or isinstance(session.receive(message), list)

    receive_all()


@given(st.lists(st.binary(max_size=9), min_size=1))
def test_audio_is_the_same_however_it_is_split(chunks):
    stream = PcmStream()
    pieces = [stream.push(base64.urlsafe_b64encode(chunk).decode().rstrip("=")) for chunk in chunks]
    assert np.array_equal(np.concatenate(pieces), from_pcm16(b"".join(chunks)))

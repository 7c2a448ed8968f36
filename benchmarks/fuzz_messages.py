"""Valid messages in each agent protocol, for fuzz.py to damage."""

import base64

SOUND = base64.b64encode(b"\x00\x30" * 60 + b"\x00\xd0" * 60).decode() * 20

CALL = {
    "type": "function_call",
    "id": "f",
    "call_id": "c",
    "name": "t",
    "arguments": "{}",
    "status": "completed",
}
USAGE = {
    "input_tokens": 9,
    "output_tokens": 4,
    "input_token_details": {"audio_tokens": 2, "cached_tokens": 1},
}
ERROR = {"type": "error", "error": {"code": "rate_limit_exceeded", "message": "Try again in 1s."}}
REALTIME = [
    {"type": "response.created"},
    {"type": "response.output_audio.delta", "item_id": "a", "delta": SOUND},
    {
        "type": "response.output_text.delta",
        "item_id": "a",
        "delta": "Hi 12",
        "voicebench_words": [[0, 9], [9, 99]],
    },
    {"type": "response.output_audio_transcript.done", "item_id": "b", "transcript": "Hello."},
    {"type": "response.function_call_arguments.done", "call_id": "d", "name": "t", "arguments": "{}"},
    {"type": "response.output_item.done", "item": CALL},
    {"type": "response.done", "response": {"status": "completed", "output": [CALL], "usage": USAGE}},
    {"type": "input_audio_buffer.speech_started", "item_id": "u", "audio_start_ms": 5},
    {"type": "input_audio_buffer.speech_stopped", "item_id": "u", "audio_end_ms": 900},
    {"type": "conversation.item.input_audio_transcription.completed", "item_id": "u", "transcript": "Yes."},
    {
        "type": "conversation.item.input_audio_transcription.completed",
        "transcript": "No.",
        "voicebench_span": [1, 9],
    },
    ERROR,
]
LIVE = [
    {"type": "session.output_audio.delta", "delta": SOUND},
    {"type": "session.output_transcript.delta", "delta": "Hello."},
    {"type": "session.input_transcript.delta", "delta": "Yes.", "start_ms": 5, "end_ms": 900},
    {"type": "response.event", "event": {"type": "response.output_item.done", "item": CALL}},
    {"type": "response.event", "event": {"type": "response.completed", "response": {"usage": USAGE}}},
    {"type": "session.usage.updated", "usage": {"seconds": 2.5}},
    ERROR,
]
GEMINI = [
    {
        "serverContent": {
            "modelTurn": {"parts": [{"inlineData": {"data": SOUND, "mimeType": "audio/pcm;rate=16000"}}]}
        }
    },
    {
        "serverContent": {
            "outputTranscription": {"text": "Hi."},
            "inputTranscription": {"text": "Yes", "finished": 1},
        }
    },
    {"toolCall": {"functionCalls": [{"id": "c", "name": "t", "args": {}}]}},
    {"toolCallCancellation": {"ids": ["c"]}},
    {"serverContent": {"generationComplete": True, "turnComplete": True}},
    {
        "usageMetadata": {
            "promptTokenCount": 9,
            "promptTokensDetails": [{"modality": "AUDIO", "tokenCount": 3}],
        }
    },
    {"serverContent": {"interrupted": True}},
    {"sessionResumptionUpdate": {"resumable": True, "newHandle": "h"}, "goAway": {"timeLeft": "5s"}},
]
TWILIO = [
    {"event": "media", "streamSid": "s", "media": {"payload": SOUND}},
    {"event": "mark", "mark": {"name": "m"}},
    {"event": "clear"},
]
_HEARD = "conversation.item.input_audio_transcription"
XAI = [
    *REALTIME[:2],
    {"type": "input_audio_buffer.speech_started", "item_id": "u", "audio_start_ms": 5},
    {"type": f"{_HEARD}.updated", "item_id": "u", "transcript": "Ye"},
    {"type": f"{_HEARD}.completed", "item_id": "u", "transcript": "Yes", "status": "in_progress"},
    {"type": "input_audio_buffer.committed"},
    {"type": "response.function_call_arguments.done", "call_id": "d", "name": "t", "arguments": "{}"},
    {"type": "response.done", "response": {"status": "completed"}, "usage": USAGE},
    {"type": "response.done", "response": {"status": "incomplete", "status_details": {"reason": "x"}}},
]
QWEN = [
    {"type": "response.created"},
    {"type": "response.audio.delta", "response_id": "r", "delta": SOUND},
    {"type": "response.audio_transcript.delta", "response_id": "r", "delta": "Hello."},
    {"type": "input_audio_buffer.speech_started", "item_id": "u", "audio_start_ms": 5},
    {"type": "input_audio_buffer.speech_stopped", "item_id": "u", "audio_end_ms": 900},
    {"type": f"{_HEARD}.failed", "item_id": "u", "error": {"code": "x", "message": "No."}},
    {"type": "response.done", "response": {"usage": {"input_tokens_details": {"audio_tokens": 2}}}},
    {"type": "response.done", "response": {"status": "failed", "status_details": ERROR}},
]


def _eleven(kind, **event):
    return {"type": kind, f"{kind}_event": event}


_TIMES = {"chars": ["H", "i", "."], "char_start_times_ms": [0, 20, 40], "char_durations_ms": [20, 20, 20]}
ELEVENLABS = {
    "answers": [
        {"signed_url": "ws://127.0.0.1:1/talk?signature=s"},
        {"status": "failed", "metadata": {"cost_fiat": 0.1, "error": {"reason": "No."}}},
    ],
    "messages": [
        _eleven(
            "conversation_initiation_metadata",
            conversation_id="c",
            user_input_audio_format="pcm_16000",
            agent_output_audio_format="ulaw_8000",
        ),
        _eleven("ping", event_id=1),
        _eleven("agent_response", event_id=1, agent_response="[warmly] Hi."),
        _eleven("audio", event_id=1, audio_base_64=SOUND, alignment=_TIMES),
        _eleven("agent_response_complete", event_id=1),
        {"type": "user_transcript", "user_transcription_event": {"user_transcript": "Yes."}},
        {"type": "client_tool_call", "client_tool_call": {"tool_call_id": "c", "tool_name": "t"}},
        _eleven("audio", event_id=2, audio_base_64=SOUND),
        _eleven("agent_response_correction", event_id=2),
        _eleven("interruption", event_id=2),
        {
            "type": "agent_tool_response",
            "agent_tool_response": {"tool_name": "u", "tool_type": "mcp", "is_called": 1, "is_error": 0},
        },
        _eleven("queue_status", status="admitted"),
        _eleven("error", code=1008, message="No."),
    ],
}
_VAPI_TOOL = {"id": "c", "function": {"name": "t", "arguments": {"a": 1}}}
VAPI = {
    "answers": [
        {
            "id": "c",
            "monitor": {"controlUrl": "http://127.0.0.1:1/c/control"},
            "transport": {"websocketCallUrl": "ws://127.0.0.1:1/c", "audioFormat": {"sampleRate": 16000}},
        },
        {"status": "ended", "endedReason": "assistant-forwarded-call", "cost": 0.1, "destination": {}},
    ],
    "messages": [
        {"type": "voice-input", "input": "Hi, 12."},
        {"type": "speech-update", "role": "assistant", "status": "started"},
        {"type": "binary", "data": base64.b64decode(SOUND)},
        {"type": "transcript", "role": "assistant", "transcriptType": "final", "transcript": "Hi twelve"},
        {"type": "speech-update", "role": "assistant", "status": "stopped"},
        {"type": "transcript", "role": "user", "transcriptType": "final", "transcript": "Yes."},
        {"type": "user-interrupted"},
        {"type": "tool-calls", "toolWithToolCallList": [{"async": True, "toolCall": _VAPI_TOOL}]},
        {"type": "transfer-update", "destination": {"type": "assistant", "number": "+15550100"}},
        {"type": "status-update", "status": "ended", "endedReason": "assistant-ended-call"},
    ],
}
VAPI_CHAT = {
    "id": "c",
    "cost": 0.1,
    "output": [{"role": "assistant", "content": "Hi.", "tool_calls": [{"function": {"name": "u"}}]}],
}
RTVI = [
    {"label": "rtvi-ai", "type": kind, "id": "m", "data": data}
    for kind, data in [
        ("bot-ready", {"version": "2.0.0"}),
        ("bot-llm-started", {}),
        ("bot-llm-text", {"text": "Hi, 12."}),
        ("bot-started-speaking", {}),
        ("bot-tts-text", {"text": "Hi, 12."}),
        ("bot-stopped-speaking", {}),
        ("llm-function-call-in-progress", {"tool_call_id": "c"}),
        ("user-transcription", {"text": "Yes.", "final": True}),
        ("bot-interrupted", {}),
        ("error", {"error": "No.", "fatal": False}),
    ]
]
WEBRTC_ANSWER = """v=0
o=- 1 1 IN IP4 0.0.0.0
s=-
t=0 0
a=group:BUNDLE 0 1
a=msid-semantic:WMS *
a=ice-ufrag:abcd
a=ice-pwd:abcdefghijklmnopqrstuv
a=fingerprint:sha-256 AB:CD
a=setup:active
m=audio 9 UDP/TLS/RTP/SAVPF 96
c=IN IP4 127.0.0.1
a=sendrecv
a=extmap:1 urn:ietf:params:rtp-hdrext:sdes:mid
a=mid:0
a=rtcp:9 IN IP4 0.0.0.0
a=rtcp-mux
a=ssrc:1 cname:a
a=rtpmap:96 opus/48000/2
a=fmtp:96 minptime=10;useinbandfec=1
a=rtcp-fb:96 nack
a=candidate:1 1 udp 1 127.0.0.1 9 typ host
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
a=mid:1
a=sctp-port:5000
a=max-message-size:65536
"""
RESPONSE = {
    "status": "completed",
    "incomplete_details": {"reason": None},
    "error": None,
    "output": [
        {"type": "reasoning", "id": "r", "summary": [], "encrypted_content": "sealed"},
        {"type": "message", "id": "m", "content": [{"type": "output_text", "text": "<think>a</think> Hi."}]},
        CALL,
    ],
    "usage": {"input_tokens": 9, "output_tokens": 4, "input_tokens_details": {"cached_tokens": 1}},
}
NOW = 1_772_445_600  # 2026-03-02, 10:00 UTC
REPORTS = [
    {
        "tool": "cancel_appointment",
        "arguments": {"appointment_id": 7001},
        "result": "{'status': 'cancelled', 'fee': 25}",
        "ok": True,
        "started_at": "2026-03-02T09:59:58Z",
        "ended_at": "2026-03-02T10:59:59+01:00",
        "id": "c",
    },
    {"tool": "find_patient", "arguments": '{"phone": "1"}', "result": [{"id": 1}]},
    {"done": True},
]
_SPAN = {
    "name": "function_tool",
    "startTimeUnixNano": str((NOW - 2) * 10**9),
    "endTimeUnixNano": str((NOW - 1) * 10**9),
    "status": {"code": 1},
    "attributes": [
        {"key": "gen_ai.tool.name", "value": {"stringValue": "cancel_appointment"}},
        {
            "key": "gen_ai.tool.call.arguments",
            "value": {"kvlistValue": {"values": [{"key": "appointment_id", "value": {"intValue": "7001"}}]}},
        },
        {"key": "gen_ai.tool.call.result", "value": {"arrayValue": {"values": [{"doubleValue": 2.5}]}}},
    ],
}
SPANS = {"resourceSpans": [{"scopeSpans": [{"spans": [_SPAN]}]}]}

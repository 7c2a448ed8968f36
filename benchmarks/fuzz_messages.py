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

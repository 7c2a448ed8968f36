"""The OpenAI Realtime event set, from the client's side, as a machine without I/O."""

import base64
from typing import Any

from voicebench.audio.frames import Audio, from_pcm16, to_pcm16
from voicebench.connect.link import (
    AgentEvent,
    AudioSent,
    CallOver,
    Cleared,
    Host,
    ItemDone,
    ToolCalled,
    TranscriptSent,
)
from voicebench.connect.socket import Message
from voicebench.log.events import Fault, Heard, Word
from voicebench.log.time import RATE, Samples

_PCM = {"type": "audio/pcm", "rate": RATE}


class RealtimeSession:
    """`receive` turns the agent's events into the bus's; what is to be sent gathers in `outbox`."""

    def __init__(self, *, spoken: bool) -> None:
        self._spoken = spoken
        self.outbox: list[Message] = []
        self.responding = False
        self._response_wanted = False
        self._calls_seen: set[str] = set()
        self._calls_open: set[str] = set()
        self._items_open: set[str] = set()
        self._items_cut: set[str] = set()
        self._items_with_text: set[str] = set()

    def configure(self, host: Host) -> None:
        session: Message = {
            "type": "realtime",
            "instructions": host.policy,
            "output_modalities": ["audio" if self._spoken else "text"],
            "tools": [{"type": "function", **tool} for tool in host.tools],
        }
        if self._spoken:
            session["audio"] = {
                "input": {"format": _PCM, "turn_detection": {"type": "server_vad"}},
                "output": {"format": _PCM},
            }
        self.outbox.append({"type": "session.update", "session": session})

    def frame(self, frame: Audio) -> str:
        return (
            f'{{"type":"input_audio_buffer.append","audio":"{base64.b64encode(to_pcm16(frame)).decode()}"}}'
        )

    def say(self, text: str) -> None:
        item = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": text}]}
        self.outbox.append({"type": "conversation.item.create", "item": item})

    def ask_for_response(self) -> None:
        """Sent once no response is active and every tool call has its output; before that it is refused."""
        self._response_wanted = True
        self._ask_if_due()

    def answer_call(self, call: str, output: str) -> None:
        item = {"type": "function_call_output", "call_id": call, "output": output}
        self.outbox.append({"type": "conversation.item.create", "item": item})
        self._calls_open.discard(call)
        self.ask_for_response()

    def truncate(self, item: str, played: Samples) -> None:
        self._items_cut.add(item)
        # Rounded down: to name more than the item holds is an error.
        end_ms = played * 1000 // RATE
        self.outbox.append(
            {
                "type": "conversation.item.truncate",
                "item_id": item,
                "content_index": 0,
                "audio_end_ms": end_ms,
            }
        )

    def receive(self, message: Message) -> list[AgentEvent]:
        try:
            return self._translate(message)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
            detail = f"The agent sent a malformed {str(message.get('type'))[:60]} event ({error!r})."
            raise CallOver("agent_error", detail) from error

    def _translate(self, message: Message) -> list[AgentEvent]:
        # The beta's names are the current ones without "output_".
        match message["type"].replace("response.output_", "response."):
            case "response.audio.delta":
                return self._audio(_item_of(message), message["delta"])
            case "response.audio_transcript.delta" | "response.text.delta":
                return self._text(_item_of(message), message["delta"], message.get("voicebench_words"))
            case "response.audio_transcript.done" | "response.text.done":
                item = _item_of(message)
                whole = message.get("transcript") or message.get("text") or ""
                return [] if item in self._items_with_text else self._text(item, whole, None)
            case "response.item.done":
                return self._item_done(message["item"])
            case "response.created":
                self.responding = True
            case "response.done":
                return self._response_done(message.get("response") or {})
            case "input_audio_buffer.speech_started":
                self._items_cut |= self._items_open
                self._items_open.clear()
                return [Cleared()]
            case "conversation.item.input_audio_transcription.completed":
                start, end = map(int, span) if (span := message.get("voicebench_span")) else (None, None)
                return [
                    Heard(at=0, listener="agent", text=_text_of(message["transcript"]), start=start, end=end)
                ]
            case "error":
                return [Fault(at=0, party="agent", detail=f"The agent reported: {error_text(message)}")]
        return []

    def _audio(self, item: str, delta: str) -> list[AgentEvent]:
        if item in self._items_cut:
            return []
        self._items_open.add(item)
        return [AudioSent(item, from_pcm16(base64.b64decode(delta, validate=True)))]

    def _text(self, item: str, delta: object, times: Any) -> list[AgentEvent]:
        text = _text_of(delta)
        if item in self._items_cut or not text:
            return []
        self._items_open.add(item)
        self._items_with_text.add(item)
        pairs = zip(text.split(), times, strict=True) if times else ()
        return [
            TranscriptSent(
                item, text, tuple(Word(word, int(start), int(end)) for word, (start, end) in pairs)
            )
        ]

    def _item_done(self, item: Message) -> list[AgentEvent]:
        complete = item.get("status", "completed") == "completed"
        if item.get("type") != "function_call":
            name = str(item.get("id"))
            was_open = name in self._items_open
            self._items_open.discard(name)
            return [ItemDone(name, complete)] if was_open else []
        call = _text_of(item["call_id"])
        if not complete or call in self._calls_seen:
            return []
        self._calls_seen.add(call)
        self._calls_open.add(call)
        return [ToolCalled(call, _text_of(item["name"]), item.get("arguments") or "{}")]

    def _response_done(self, response: Message) -> list[AgentEvent]:
        complete = response.get("status", "completed") == "completed"
        events: list[AgentEvent] = []
        if complete:
            events += [event for item in response.get("output") or () for event in self._item_done(item)]
        events += [ItemDone(item, complete) for item in sorted(self._items_open)]
        self._items_open.clear()
        self.responding = False
        self._ask_if_due()
        return events

    def _ask_if_due(self) -> None:
        if self._response_wanted and not self.responding and not self._calls_open:
            self._response_wanted = False
            self.outbox.append({"type": "response.create"})


def error_text(message: Message) -> str:
    error = message.get("error")
    return str(error.get("message") or error if isinstance(error, dict) else error)[:300]


def _item_of(message: Message) -> str:
    return str(message.get("item_id") or message.get("response_id") or "")


def _text_of(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("expected text")
    return value

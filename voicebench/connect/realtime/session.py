"""The OpenAI Realtime event set, from the client's side."""

from collections import defaultdict
from typing import Any

from voicebench.audio.codecs import Resampler
from voicebench.audio.frames import Audio
from voicebench.connect.link import AgentEvent, AudioSent, Cleared, ItemDone, ToolCalled, TranscriptSent
from voicebench.connect.realtime.errors import ServerError, Stall
from voicebench.connect.realtime.setup import Setup, open_session
from voicebench.connect.realtime.transcripts import CallerTranscripts
from voicebench.connect.websocket.hosted import GREETING_CUE, ModelSession
from voicebench.connect.websocket.json_socket import JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.session import (
    PcmStream,
    count_of,
    pcm_base64,
    text_of,
)
from voicebench.log.events import Fault, Usage, Word
from voicebench.log.time import RATE, Samples
from voicebench.world.world import ToolResult


class RealtimeSession(ModelSession):
    def __init__(self, endpoint: SocketEndpoint, setup: Setup, *, spoken: bool) -> None:
        super().__init__(endpoint)
        self._setup, self._spoken = setup, spoken
        self._to_agent = Resampler(RATE, setup.input_rate)
        self._stall = Stall(self, spoken=spoken)
        self._responding_since: Samples | None = None
        self._response_wanted = self._response_due = self._caller_speaking = False
        self._calls_seen: set[str] = set()
        self._calls_open: set[str] = set()
        self._calls_unsettled: dict[str, Message] = {}  # their arguments are in, but not their status
        self._items_open: set[str] = set()
        self._items_cut: set[str] = set()
        self._items_with_text: set[str] = set()
        self._audio_of: defaultdict[str, PcmStream] = defaultdict(PcmStream)
        self._transcripts = CallerTranscripts(hosted=endpoint.is_provider)

    @property
    def owes_reply(self) -> bool:
        return self._response_due or self._responding_since is not None

    async def handshake(self, socket: JsonSocket) -> None:
        self.has_keypad = await open_session(
            socket, self.endpoint, self._setup, self.host, spoken=self._spoken
        )

    def press(self, keys: str) -> None:
        self.outbox += ({"type": "voicebench.key", "key": key} for key in keys)

    def hear(self, frame: Audio) -> None:
        audio = pcm_base64(self._to_agent.push(frame))
        self.outbox.append(f'{{"type":"input_audio_buffer.append","audio":"{audio}"}}')

    def say(self, text: str) -> None:
        item = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": text}]}
        self.outbox.append({"type": "conversation.item.create", "item": item})
        self._want_response()

    def ask_for_response(self) -> None:
        if self._setup.dialect == "qwen":
            self.say(GREETING_CUE)
        else:
            self._want_response()

    def answer_call(self, call: str, result: ToolResult) -> None:
        item = {"type": "function_call_output", "call_id": call, "output": result.text}
        self.outbox.append({"type": "conversation.item.create", "item": item})
        self._calls_open.discard(call)
        self._want_response()

    def truncate(self, item: str, played: Samples) -> None:
        self._items_cut.add(item)
        if self._setup.dialect == "qwen":  # it has no such event
            return
        # Rounded down, since the server refuses a time past the end of the item.
        place = {"item_id": item, "content_index": 0, "audio_end_ms": played * 1000 // RATE}
        self.outbox.append({"type": "conversation.item.truncate", **place})

    def retry(self) -> list[AgentEvent]:
        if waits := self._stall.end():
            self._want_response()
        return [*waits]

    def hang_up(self) -> list[AgentEvent]:
        return self._transcripts.finish(self.host.now())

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
            case "response.function_call_arguments.done" if "name" in message:
                self._calls_unsettled[text_of(message["call_id"])] = message | {"type": "function_call"}
            case "response.item.done":
                return self._item_done(message["item"])
            case "response.created":
                self._responding_since, self._response_due = self.host.now(), False
                return [*self._stall.end()]
            case "response.done":
                return self._response_done(message.get("response") or {}, message.get("usage"))
            case "input_audio_buffer.speech_started":
                self._transcripts.speech_started(_item_of(message), message, self.host.now())
                # A user's own server may send this only to clear the audio, and never say that speech ended.
                self._caller_speaking = self.endpoint.is_provider
                self._items_cut |= self._items_open
                self._items_open.clear()
                return [Cleared()]
            case "input_audio_buffer.speech_stopped":
                self._transcripts.speech_stopped(_item_of(message), message, self.host.now())
                self._caller_stopped()
            case "input_audio_buffer.committed":
                self._caller_stopped()
            case (
                "conversation.item.input_audio_transcription.completed"
                | "conversation.item.input_audio_transcription.updated"
            ):
                return self._transcripts.report(_item_of(message), message, self.host.now())
            case "conversation.item.input_audio_transcription.failed":
                cause = ServerError.read(message.get("error"), self.endpoint).text
                note = Fault(at=0, party="provider", detail=f"A turn was not transcribed: {cause}")
                return [self._transcripts.failed(_item_of(message), self.host.now()), note]
            case "error":
                # In text, an error in place of a response leaves nothing else to wait for.
                error = ServerError.read(message.get("error"), self.endpoint)
                return self._error(error, reply_lost=not self._spoken and self._responding_since is None)
        return []

    def _audio(self, item: str, delta: str) -> list[AgentEvent]:
        if item in self._items_cut:
            return []
        self._items_open.add(item)
        return [AudioSent(item, self._audio_of[item].push(delta))]

    def _text(self, item: str, delta: object, times: Any) -> list[AgentEvent]:
        text = text_of(delta)
        if item in self._items_cut or not text:
            return []
        self._items_open.add(item)
        self._items_with_text.add(item)
        pairs = zip(text.split(), times, strict=True) if times else ()
        words = tuple(Word(word, count_of(start), count_of(end)) for word, (start, end) in pairs)
        return [TranscriptSent(item, text, words)]

    def _caller_stopped(self) -> None:
        """The server now answers the caller's turn, with all that it was sent meanwhile."""
        if self._caller_speaking and self._responding_since is None:
            self._response_wanted, self._response_due = False, True
        self._caller_speaking = False

    def _item_done(self, item: Message) -> list[AgentEvent]:
        complete = item.get("status", "completed") == "completed"
        if item.get("type") != "function_call":
            name = str(item.get("id"))
            was_open = name in self._items_open
            self._items_open.discard(name)
            return [ItemDone(name, complete)] if was_open else []
        call = text_of(item["call_id"])
        self._calls_unsettled.pop(call, None)
        if not complete or call in self._calls_seen:
            return []
        self._calls_seen.add(call)
        self._calls_open.add(call)
        return [ToolCalled(call, text_of(item["name"]), item.get("arguments") or "{}")]

    def _response_done(self, response: Message, usage_beside: Message | None) -> list[AgentEvent]:
        status = response.get("status", "completed")
        events: list[AgentEvent] = []
        if status == "completed":
            self._stall.succeeded()
            events += [event for item in response.get("output") or () for event in self._item_done(item)]
            events += [event for item in [*self._calls_unsettled.values()] for event in self._item_done(item)]
        events += [ItemDone(item, status == "completed") for item in sorted(self._items_open)]
        if usage := response.get("usage") or usage_beside:
            events.append(_usage(usage, self._setup.model))
        details = response.get("status_details")
        if status == "failed":
            cause = details.get("error") if isinstance(details, dict) else details
            events += self._error(ServerError.read(cause, self.endpoint), reply_lost=True)
        elif status == "incomplete" and self.endpoint.is_provider:
            events += self._error(ServerError.of_incomplete(details, self.endpoint), reply_lost=True)
        self._items_open.clear()
        self._calls_unsettled.clear()
        self._responding_since, self._response_due = None, False
        self.agents_move = bool(self._stall or self._response_wanted) and not self._calls_open
        self._ask_if_due()
        return events

    def _error(self, error: ServerError, *, reply_lost: bool) -> list[AgentEvent]:
        if "conversation_already_has_active_response" in error.names or "already has an active" in error.text:
            # Our request crossed with a response that the server began by itself.
            self._response_wanted, self._response_due = True, False
            return []
        self._response_due &= not reply_lost
        return [*self._stall.handle(error, self._responding_since, reply_lost=reply_lost)]

    def _want_response(self) -> None:
        self._response_wanted = self.agents_move = True
        self._ask_if_due()

    def _ask_if_due(self) -> None:
        """Servers refuse a request during a response or before a tool's output, and talk over the caller."""
        held_up = self._responding_since is not None or self._calls_open or self._stall
        if self._response_wanted and not held_up and not self._caller_speaking:
            self._response_wanted, self._response_due = False, True
            self.outbox.append(self._setup.response_request(spoken=self._spoken))


def _item_of(message: Message) -> str:
    return str(message.get("item_id") or message.get("response_id") or "")


def _usage(usage: Message, model: str) -> Usage:
    taken, given = (
        usage.get(f"{side}_token_details")
        or usage.get(f"{side}_tokens_details")
        or {}  # the second is Qwen's
        for side in ("input", "output")
    )
    heard, spoken = count_of(taken.get("audio_tokens")), count_of(given.get("audio_tokens"))
    cached_audio = count_of((taken.get("cached_tokens_details") or {}).get("audio_tokens"))
    return Usage(
        at=0,
        role="agent",
        model=model,
        input_tokens=max(0, count_of(usage.get("input_tokens")) - heard),
        cached_tokens=max(0, count_of(taken.get("cached_tokens")) - cached_audio),
        output_tokens=max(0, count_of(usage.get("output_tokens")) - spoken),
        input_audio_tokens=heard,
        cached_audio_tokens=cached_audio,
        output_audio_tokens=spoken,
    )

"""The Gemini Live protocol, from the client's side."""

import re
from collections import deque
from typing import Any

from pydantic.alias_generators import to_camel

from voicebench.audio.codecs import Resampler
from voicebench.audio.frames import Audio
from voicebench.connect.link import (
    AgentEvent,
    AudioSent,
    CallOver,
    Cleared,
    ItemDone,
    ToolCalled,
    ToolWithdrawn,
    TranscriptSent,
)
from voicebench.connect.options import AgentOptions
from voicebench.connect.websocket.json_socket import Busy, JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.session import (
    PcmStream,
    ProtocolSession,
    count_of,
    expect,
    pcm_base64,
    text_of,
)
from voicebench.llm.backoff import delay_in_text
from voicebench.log.events import Heard, Usage
from voicebench.log.time import FRAME, RATE, Samples, ms
from voicebench.world.world import ToolResult

_INPUT_RATE = 16_000
_PASSING_TROUBLE = re.compile(r"exhausted|quota|rate limit|overloaded|unavailable|try again", re.IGNORECASE)
_LATEST_TRANSCRIPT = ms(1000)  # after the end of its turn
_MOST_RESENT = 30 * RATE // FRAME
_MOST_DROPS = 3  # with no word from the model between them


class GeminiSession(ProtocolSession):
    """Current Live models answer only in audio, so a text call reads their transcript of it."""

    def __init__(self, endpoint: SocketEndpoint, model: str, options: AgentOptions) -> None:
        super().__init__(endpoint)
        self._model, self._options = model, options
        self._to_agent = Resampler(RATE, _INPUT_RATE)
        self._audio = PcmStream()
        self._turn = 1
        self._turn_begun = self._interrupted = self._just_answered = False
        self._late_text_until: Samples = -1
        self._heard = ""
        self._calls_seen: set[str] = set()
        self._calls_open: dict[str, Message] = {}  # the fields that name each in its response
        self._handle: str | None = None
        self._unsaved_input: deque[Message] = deque(maxlen=_MOST_RESENT)
        self._unsaved_speech = self._unsaved_call = self._going_away = False
        self._drops = 0

    async def handshake(self, socket: JsonSocket) -> None:
        socket.send({"setup": self._setup()})
        try:
            await expect(socket, "setupComplete", lambda message: "setupComplete" in _camel(message))
        except CallOver as over:
            if _PASSING_TROUBLE.search(over.detail):
                raise Busy(over.detail, delay_in_text(over.detail)) from over
            raise
        self._going_away = False
        self.outbox[:] = self._unsaved_input

    def ask_for_response(self) -> None:
        self.say("(The call has connected.)")

    def say(self, text: str) -> None:
        self.agents_move, self._late_text_until = True, -1
        self._send_input({"text": text})

    def hear(self, frame: Audio) -> None:
        data = pcm_base64(self._to_agent.push(frame))
        self._send_input({"audio": {"data": data, "mimeType": f"audio/pcm;rate={_INPUT_RATE}"}})

    def answer_call(self, call: str, result: ToolResult) -> None:
        if names := self._calls_open.pop(call, None):
            response = names | {"response": {"output" if result.ok else "error": result.text}}
            self.outbox.append({"toolResponse": {"functionResponses": [response]}})
            self._just_answered = True
            self.agents_move, self._late_text_until = True, -1

    def socket_lost(self, over: CallOver) -> None:
        if over.reason != "provider_error" and not (self._going_away and over.reason == "agent_hung_up"):
            raise over
        self._drops += 1
        # A model that forgot a tool call would make it again, and be blamed for the second write.
        if not self._handle or self._unsaved_call or self._turn_begun or self._drops > _MOST_DROPS:
            raise CallOver(
                "provider_error", over.detail or "The server went away with no point to resume from."
            )
        self.wants_new_socket = True

    def hang_up(self) -> list[AgentEvent]:
        return self._take_heard()

    def _setup(self) -> Message:
        generation: Message = {"responseModalities": ["AUDIO"]}
        if self._options.temperature is not None:
            generation["temperature"] = self._options.temperature
        if voice := self._options.voice:
            generation["speechConfig"] = {"voiceConfig": {"prebuiltVoiceConfig": {"voiceName": voice}}}
        declarations = [
            {
                "name": tool["name"],
                "description": tool["description"],
                "parametersJsonSchema": tool["parameters"],
            }
            for tool in self.host.tools
        ]
        return {
            "model": self._model if "/" in self._model else f"models/{self._model}",
            "generationConfig": generation,
            "systemInstruction": {"parts": [{"text": self.host.policy}]},
            "tools": [{"functionDeclarations": declarations}] if declarations else [],
            "inputAudioTranscription": {},
            "outputAudioTranscription": {},
            "sessionResumption": {"handle": self._handle} if self._handle else {},
            "contextWindowCompression": {"slidingWindow": {}},
        }

    def _send_input(self, content: Message) -> None:
        self.outbox.append({"realtimeInput": content})
        self._unsaved_input.append({"realtimeInput": content})

    def _translate(self, message: Message) -> list[AgentEvent]:
        message = _camel(message)
        events = self._content(message.get("serverContent") or {})
        for call in (message.get("toolCall") or {}).get("functionCalls") or ():
            events += self._call(call)
        for call in (message.get("toolCallCancellation") or {}).get("ids") or ():
            self._calls_open.pop(text_of(call), None)
            self._calls_seen.add(call)
            events.append(ToolWithdrawn(call))
        if usage := message.get("usageMetadata"):
            events.append(_usage(usage, self._model))
        update = message.get("sessionResumptionUpdate") or {}
        if update.get("resumable") and update.get("newHandle"):
            self._handle = text_of(update["newHandle"])
            self._unsaved_speech = self._unsaved_call = False
            if not self.agents_move:
                self._unsaved_input.clear()
        self._going_away |= "goAway" in message
        unsaved = self._unsaved_speech or self._unsaved_call or self._turn_begun or self._calls_open
        self.wants_new_socket = bool(self._going_away and self._handle and not unsaved)
        return events

    def _content(self, content: Message) -> list[AgentEvent]:
        events: list[AgentEvent] = []
        if heard := content.get("inputTranscription"):
            self._heard += text_of(heard.get("text") or "")
            events += self._take_heard() if heard.get("finished") else []
        if content.get("interrupted"):
            self._interrupted = self._turn_begun or self._interrupted
            events.append(Cleared())
        for part in (content.get("modelTurn") or {}).get("parts") or ():
            events += self._part(part)
        if text := (content.get("outputTranscription") or {}).get("text"):
            events += self._transcript(text_of(text))
        if content.get("generationComplete") and not self._interrupted:
            events.append(ItemDone(self._item(self._turn)))
        if content.get("turnComplete"):
            events += self._end_turn()
            status = content.get("interactionStatus")
            # With no status, an empty turn just after a tool's result is the end of the turn that called it.
            goes_on = status in ("IN_PROGRESS", "REQUIRES_ACTION") or (self._just_answered and not status)
            self.agents_move, self._just_answered = self.agents_move and goes_on, False
        return events

    def _part(self, part: Message) -> list[AgentEvent]:
        # A call with no id is skipped, since it cannot be matched with its duplicate in `toolCall`.
        if (part.get("functionCall") or {}).get("id"):
            return self._call(part["functionCall"])
        if self._interrupted or not (part.get("inlineData") or {}).get("data"):
            return []
        return [
            *self._begin_turn(),
            AudioSent(self._item(self._turn), self._audio.push(part["inlineData"]["data"])),
        ]

    def _transcript(self, text: str) -> list[AgentEvent]:
        if self._interrupted:
            return []
        if not self._turn_begun and self.host.now() <= self._late_text_until:
            return [TranscriptSent(self._item(self._turn - 1), text)]
        return [*self._begin_turn(), TranscriptSent(self._item(self._turn), text)]

    def _call(self, call: Message) -> list[AgentEvent]:
        name = text_of(call.get("id") or f"unnamed-{len(self._calls_seen)}")
        if name in self._calls_seen:
            return []
        self._calls_seen.add(name)
        self._calls_open[name] = {key: call[key] for key in ("id", "name") if call.get(key)}
        events = [*self._end_turn(), ToolCalled(name, text_of(call["name"]), call.get("args") or {})]
        self._unsaved_call, self.agents_move = True, False
        return events

    def _begin_turn(self) -> list[AgentEvent]:
        self._unsaved_input.clear()  # it has been answered
        self._unsaved_speech, self._just_answered, self._drops = True, False, 0
        begun, self._turn_begun = self._turn_begun, True
        return [] if begun else self._take_heard()

    def _end_turn(self) -> list[AgentEvent]:
        events = self._take_heard()
        if self._turn_begun:
            events.append(ItemDone(self._item(self._turn), not self._interrupted))
            self._late_text_until = -1 if self._interrupted else self.host.now() + _LATEST_TRANSCRIPT
            self._turn += 1
        self._turn_begun = self._interrupted = False
        self._audio = PcmStream()
        return events

    def _take_heard(self) -> list[AgentEvent]:
        heard, self._heard = self._heard.strip(), ""
        return [Heard(at=0, listener="agent", text=heard)] if heard else []

    @staticmethod
    def _item(turn: int) -> str:
        return f"turn{turn}"


def _camel(value: Any, depth: int = 6) -> Any:
    """The value with its keys in camelCase, since servers may send snake_case. Tool arguments stay."""
    if depth and isinstance(value, list):
        return [_camel(each, depth - 1) for each in value]
    if depth and isinstance(value, dict):
        return {
            to_camel(key) if "_" in key else key: inner if key == "args" else _camel(inner, depth - 1)
            for key, inner in value.items()
        }
    return value


def _usage(usage: Message, model: str) -> Usage:
    def count(key: str) -> int:
        return count_of(usage.get(key))

    def audio(key: str) -> int:
        return sum(
            count_of(part.get("tokenCount"))
            for part in usage.get(key) or ()
            if part.get("modality") == "AUDIO"
        )

    heard, cached, spoken = map(audio, ("promptTokensDetails", "cacheTokensDetails", "responseTokensDetails"))
    return Usage(
        at=0,
        role="agent",
        model=model,
        input_tokens=max(0, count("promptTokenCount") + count("toolUsePromptTokenCount") - heard),
        cached_tokens=max(0, count("cachedContentTokenCount") - cached),
        output_tokens=max(0, count("responseTokenCount") + count("thoughtsTokenCount") - spoken),
        input_audio_tokens=heard,
        cached_audio_tokens=cached,
        output_audio_tokens=spoken,
    )

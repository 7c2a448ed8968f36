"""Stand-ins for hosted models. Messages both ways are checked against the vendors' own types."""

import base64
import itertools
import json
from contextlib import asynccontextmanager
from functools import cache
from typing import get_args

from pydantic import BaseModel

from tests.support.agent_mocks import Peer
from voicebench.audio.frames import to_pcm16


def encoded(audio):
    return base64.b64encode(to_pcm16(audio)).decode()


@cache
def _classes_by_type(union):
    members = get_args(get_args(union)[0])
    return {get_args(member.model_fields["type"].annotation)[0]: member for member in members}


def check_openai(union, message):
    """The SDK's models keep unknown fields, so those are looked for at every level."""
    extras = list(extra_keys(_classes_by_type(union)[message["type"]].model_validate(message)))
    assert not extras, f"{message['type']} has no {extras}"


def extra_keys(value):
    if isinstance(value, BaseModel):
        yield from value.model_extra or ()
        value = [getattr(value, name) for name in type(value).model_fields]
    if isinstance(value, list):
        for item in value:
            yield from extra_keys(item)


class _OpenAIPeer(Peer):
    _numbers = itertools.count(1)

    def check_received(self, message):
        check_openai(self.client_events, message)
        return None if "audio" in message else message["type"]

    async def send(self, kind, **fields):
        message = {"type": kind, "event_id": f"event{next(self._numbers)}", **fields}
        check_openai(self.server_events, message)
        await self.socket.send(json.dumps(message))


class RealtimePeer(_OpenAIPeer):
    def __init__(self, socket):
        from openai.types import realtime
        from openai.types.beta import realtime as beta

        super().__init__(socket)
        self.beta = self.request.headers.get("OpenAI-Beta") == "realtime=v1"
        types = beta if self.beta else realtime
        self.client_events, self.server_events = types.RealtimeClientEvent, types.RealtimeServerEvent
        self._output = "response." if self.beta else "response.output_"

    async def begin(self):
        blank = {} if self.beta else {"type": "realtime"}
        await self.send("session.created", session=blank)
        self.session = (await self.next("session.update"))["session"]
        await self.send("session.updated", session=blank)
        await self.next("response.create")

    @asynccontextmanager
    async def response(self, status="completed", **fields):
        await self.send("response.created", response={"id": "r", "status": "in_progress"})
        yield
        await self.send("response.done", response={"id": "r", "status": status, **fields})

    async def delta(self, what, item, delta):
        place = {"response_id": "r", "item_id": item, "output_index": 0, "content_index": 0}
        await self.send(f"{self._output}{what}.delta", delta=delta, **place)

    async def speak(self, item, audio, text, **fields):
        async with self.response(**fields):
            await self.delta("audio_transcript", item, text)
            await self.delta("audio", item, encoded(audio))

    async def write(self, text):
        async with self.response():
            await self.delta("text", f"item{next(self._numbers)}", text)

    async def call_tool(self, call, name, arguments, status="completed"):
        fields = {"call_id": call, "name": name, "arguments": arguments}
        place = {"response_id": "r", "output_index": 0}
        named = {key: value for key, value in fields.items() if not (self.beta and key == "name")}
        await self.send("response.function_call_arguments.done", item_id=call, **named, **place)
        item = {"type": "function_call", "id": call, "status": status, **fields}
        await self.send("response.output_item.done", item=item, **place)
        return item

    async def fail(self, code, message):
        details = {"type": "failed", "error": {"type": "error", "code": code, "message": message}}
        async with self.response("failed", status_details=details):
            pass


class LivePeer(_OpenAIPeer):
    def __init__(self, socket):
        from openai.types import live

        super().__init__(socket)
        self.client_events, self.server_events = live.ClientEvent, live.ServerEvent

    async def begin(self):
        self.session = (await self.next("session.start"))["session"]
        self.resource = {"id": "s", "model": self.session["model"], "status": "active", "expires_at": 0}
        await self.send("session.started", session=self.resource)

    async def play(self, audio):
        message = {"type": "session.output_audio.delta", "delta": encoded(audio)}
        check_openai(self.server_events, message)
        await self.socket.send(json.dumps(message))

    async def backend(self, kind, **fields):
        await self.send("response.event", event={"type": kind, **fields}, delegation_id="d")


class GeminiPeer(Peer):
    """Google's models refuse unknown fields by themselves."""

    def check_received(self, message):
        from google.genai.types import LiveClientMessage

        LiveClientMessage.model_validate_json(json.dumps(message))
        (kind,) = message
        return None if "audio" in message[kind] else kind

    async def send(self, **message):
        from google.genai.types import LiveServerMessage

        LiveServerMessage.model_validate_json(json.dumps(message))
        await self.socket.send(json.dumps(message).encode())  # the service sends binary frames

    async def begin(self):
        self.setup = (await self.next("setup"))["setup"]
        await self.send(setupComplete={})

    async def content(self, **content):
        await self.send(serverContent=content)

    async def speak(self, audio, text, *, complete=True):
        part = {"inlineData": {"mimeType": "audio/pcm;rate=24000", "data": encoded(audio)}}
        await self.content(modelTurn={"parts": [part]}, outputTranscription={"text": text})
        if complete:
            await self.content(generationComplete=True, turnComplete=True)


class XaiPeer(RealtimePeer):
    """xAI has no SDK for this protocol, so what we send is checked against Pipecat's types for it."""

    def check_received(self, message):
        from pipecat.services.xai.realtime import events

        kinds = {kind.model_fields["type"].default: kind for kind in events.ClientEvent.__subclasses__()}
        parsed = kinds[message["type"]].model_validate(message)
        assert parsed.model_dump(exclude_unset=True) == message, f"xAI drops a part of {message['type']}"
        return None if "audio" in message else message["type"]

    async def transcribed(self, item, transcript, **fields):
        kind = "conversation.item.input_audio_transcription.completed"
        message = {"type": kind, "event_id": "e", "item_id": item, "transcript": transcript, **fields}
        await self.socket.send(json.dumps(message))


class QwenPeer(RealtimePeer):
    """Follows Alibaba's reference of client events. No SDK types them."""

    _EVENTS = ("session.update", "response.create", "conversation.item.create", "input_audio_buffer.append")
    _SETTINGS = frozenset({"modalities", "voice", "instructions", "tools", "turn_detection", "temperature"})

    def __init__(self, socket):
        from openai.types.beta.realtime import RealtimeServerEvent

        super().__init__(socket)
        self.beta, self._output, self.server_events = True, "response.", RealtimeServerEvent

    def check_received(self, message):
        assert message["type"] in self._EVENTS, f"Qwen has no {message['type']}"
        session = message.get("session", {})
        for tool in session.get("tools", ()):
            assert tool.keys() == {"type", "function"}, "Qwen nests a tool under `function`"
        assert session.keys() <= self._SETTINGS
        return None if "audio" in message else message["type"]

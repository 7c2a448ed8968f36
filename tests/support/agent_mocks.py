"""Loopback stand-ins for hosted models. Messages both ways are checked against the vendors' own types."""

import asyncio
import base64
import itertools
import json
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import get_args

import numpy as np
from pydantic import BaseModel
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.support.calls import place
from tests.support.signals import buzz
from voicebench.audio.frames import to_pcm16
from voicebench.connect.agents import parse_agent
from voicebench.connect.options import AgentOptions
from voicebench.log.events import ToolFinished

REFUEL = {"customer_id": "C7626", "line_id": "L9417", "gb_amount": 1}


def long_reply():
    return np.tile(buzz(1), 20)


def encoded(audio):
    return base64.b64encode(to_pcm16(audio)).decode()


def writes(log):
    return [finish for finish in log.of(ToolFinished) if finish.changes]


class Listener:
    """A caller who never speaks first or answers. `turns` keeps what it was told."""

    def __init__(self):
        self.turns = []

    async def reply(self, turn):
        self.turns.append(turn)

    async def break_silence(self):
        return None

    async def interrupt(self, so_far):
        return None


async def call_agent(spec, folder, brain=None, *, spoken=True, options=None, **more):
    """One call to `--agent spec`, checked and connected as a run would."""
    agent, options = parse_agent(spec), AgentOptions(**options or {})
    agent.check(options, [spoken], None)
    connector = agent.connector(options)
    try:
        link = await connector.link(spoken=spoken)
        return await place(link, folder, brain or (Listener() if spoken else None), **more)
    finally:
        await connector.close()


class Peer:
    """The server's end of one connection. `received` keeps all but the audio, and `frames` that."""

    def __init__(self, socket):
        self.socket, self.request = socket, socket.request
        self.received, self.frames = [], []
        self._unread = []

    def check_received(self, message):
        """Returns the message's kind, or None for a frame."""
        raise NotImplementedError

    async def next(self, kind):
        while True:
            for index, (found, message) in enumerate(self._unread):
                if found == kind:
                    del self._unread[index]
                    return message
            await self._read()

    async def wait(self, seconds):
        """By the wall and by the call's frames, as a busy machine makes either run ahead."""
        until = len(self.frames) + round(seconds * 50)
        await asyncio.sleep(seconds)
        while len(self.frames) < until:
            await self._read()

    async def listen_on(self):
        await self.next("never")

    def kinds(self):
        return [kind for kind, _ in self.received]

    async def _read(self):
        message = json.loads(await self.socket.recv())
        if kind := self.check_received(message):
            self.received.append((kind, message))
            self._unread.append((kind, message))
        else:
            self.frames.append(message)


@asynccontextmanager
async def mock_server(make_peer, behave, refusals=()):
    """Yields the URL and the peers so far. Each refusal (status, headers, body) meets one connection."""
    peers, failures, refusals = [], [], list(refusals)

    def refuse(connection, request):
        if not refusals:
            return None
        status, headers, body = refusals.pop(0)
        response = connection.respond(status, body)
        response.headers.update(headers)
        return response

    async def handle(socket):
        peers.append(make_peer(socket))
        try:
            with suppress(ConnectionClosed):
                await behave(peers[-1])
        except Exception as failure:
            failures.append(failure)

    async with serve(handle, "127.0.0.1", 0, process_request=refuse, max_size=None, max_queue=None) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", peers
    if failures:
        raise failures[0]


def call_mock(make_peer, behave, spec, folder, brain=None, *, refusals=(), options=None, **more):
    """Calls a hosted model whose base URL is a mock. Returns the log and the mock's peers."""

    async def scene():
        async with mock_server(make_peer, behave, refusals) as (url, peers):
            settings = {"base_url": f"{url}/v1", **(options or {})}
            return await call_agent(spec, folder, brain, options=settings, **more), peers

    return asyncio.run(scene())


@cache
def _classes_by_type(union):
    members = get_args(get_args(union)[0])
    return {get_args(member.model_fields["type"].annotation)[0]: member for member in members}


def check_openai(union, message):
    """The SDK's models keep unknown fields, so those are looked for at every level."""
    _assert_no_extras(_classes_by_type(union)[message["type"]].model_validate(message))


def _assert_no_extras(value):
    if isinstance(value, BaseModel):
        assert not value.model_extra, f"{type(value).__name__} has no {list(value.model_extra)}"
        value = list(vars(value).values())
    if isinstance(value, list):
        for inner in value:
            _assert_no_extras(inner)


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

"""Agents that speak the OpenAI Realtime event set, which is also our native protocol."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from voicebench.audio.frames import Audio
from voicebench.connect.link import (
    AgentEvent,
    CallOver,
    Ended,
    Host,
    TextLink,
    ToolCalled,
    TranscriptSent,
    VoiceLink,
)
from voicebench.connect.realtime_session import RealtimeSession, error_text
from voicebench.connect.socket import CONNECT_SECONDS, JsonSocket, Message
from voicebench.log.events import EndReason
from voicebench.log.time import Samples
from voicebench.world.world import ToolResult

_SYNC_SECONDS = 300


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    on_drop: EndReason = "agent_error"


class _Connection:
    _socket: JsonSocket | None = None

    def __init__(self, endpoint: Endpoint, *, spoken: bool) -> None:
        self._endpoint = endpoint
        self._session = RealtimeSession(spoken=spoken)

    async def _connect(self, host: Host) -> None:
        self._host = host
        self._socket = await JsonSocket.open(
            self._endpoint.url, self._endpoint.headers, self._endpoint.on_drop
        )
        created = await self._expect("session.created")
        if host.simulated:
            if not created.get("voicebench_clock"):
                raise CallOver("never_connected", "This agent does not acknowledge frames. Use --clock real.")
            self._session.outbox.append({"type": "voicebench.clock", "seed": host.seed})
        self._session.configure(host)
        await self._flush()
        await self._expect("session.updated")

    async def _expect(self, kind: str) -> Message:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                while (message := await self._receive()).get("type") != kind:
                    if message.get("type") == "error":
                        raise CallOver("never_connected", f"The session was refused: {error_text(message)}")
        except TimeoutError:
            raise CallOver("never_connected", f"No {kind} came within {CONNECT_SECONDS} s.") from None
        except CallOver as over:
            raise CallOver("never_connected", over.detail or f"The socket closed before {kind}.") from over
        return message

    async def _receive(self) -> Message:
        assert self._socket is not None
        return await self._socket.receive()

    async def _flush(self) -> None:
        assert self._socket is not None
        while self._session.outbox:
            await self._socket.send(self._session.outbox.pop(0))

    async def close(self) -> None:
        if self._socket:
            await self._socket.close()


class RealtimeVoice(_Connection, VoiceLink):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint, spoken=True)
        self._reader: asyncio.Task[None] | None = None
        self._over = False

    async def open(self, host: Host) -> None:
        await self._connect(host)
        self._session.ask_for_response()
        await self._flush()
        if not host.simulated:
            self._reader = asyncio.create_task(self._read())

    async def send_audio(self, frame: Audio) -> None:
        assert self._socket is not None
        await self._socket.send(self._session.frame(frame))

    async def send_tool_result(self, call: str, result: ToolResult) -> None:
        self._session.answer_call(call, result.text)
        await self._flush()

    async def truncated(self, item: str, played: Samples) -> None:
        self._session.truncate(item, played)
        await self._flush()

    async def synchronise(self, now: Samples, until: Samples) -> list[tuple[Samples, AgentEvent]]:
        events: list[tuple[Samples, AgentEvent]] = []
        if self._over:
            return events
        self._session.outbox.append({"type": "voicebench.sync", "now": now, "until": until})
        await self._flush()
        at = now
        try:
            async with asyncio.timeout(_SYNC_SECONDS):
                while (message := await self._receive()).get("type") != "voicebench.synced":
                    if isinstance(stated := message.get("voicebench_at"), int):
                        at = min(max(at, stated), until - 1)
                    events += [(at, event) for event in self._session.receive(message)]
        except TimeoutError:
            raise CallOver(self._endpoint.on_drop, f"No acknowledgement came in {_SYNC_SECONDS} s.") from None
        except CallOver as over:
            self._over = True
            events.append((at, Ended(over.reason, over.detail)))
        await self._flush()
        return events

    async def close(self) -> None:
        if self._reader:
            self._reader.cancel()
        await super().close()

    async def _read(self) -> None:
        try:
            while True:
                for event in self._session.receive(await self._receive()):
                    self._host.emit(event)
                await self._flush()
        except CallOver as over:
            self._host.emit(Ended(over.reason, over.detail))


class RealtimeText(_Connection, TextLink):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint, spoken=False)

    async def open(self, host: Host) -> None:
        await self._connect(host)

    async def reply(self, text: str | None) -> str:
        if text is not None:
            self._session.say(text)
        self._session.ask_for_response()
        items: dict[str, str] = {}
        while True:
            await self._flush()
            calls = await self._response(items)
            if not calls:
                return " ".join(items.values())
            for call in calls:
                result = await self._host.call_tool(call.call, call.tool, call.arguments)
                self._session.answer_call(call.call, result.text)

    async def _response(self, items: dict[str, str]) -> list[ToolCalled]:
        calls = []
        while True:
            message = await self._receive()
            for event in self._session.receive(message):
                if isinstance(event, TranscriptSent):
                    items[event.item] = items.get(event.item, "") + event.text
                elif isinstance(event, ToolCalled):
                    calls.append(event)
                else:
                    self._host.emit(event)
            if message.get("type") == "response.done":
                return calls

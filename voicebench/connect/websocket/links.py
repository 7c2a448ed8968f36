"""Carries any `ProtocolSession` over a websocket: connecting, retrying, reading and writing."""

import asyncio
import time
from collections.abc import Callable

from voicebench.audio.frames import Audio
from voicebench.connect.link import (
    AgentEvent,
    CallOver,
    Ended,
    Host,
    TextLink,
    ToolCalled,
    ToolWithdrawn,
    TranscriptSent,
    VoiceLink,
)
from voicebench.connect.websocket.json_socket import LONGEST_WAIT, Busy, JsonSocket, Message
from voicebench.connect.websocket.session import ProtocolSession
from voicebench.llm.backoff import Backoff
from voicebench.log.events import Waited
from voicebench.log.time import Samples
from voicebench.world.world import ToolResult

_READING_SECONDS = 0.001


class _Connection:
    def __init__(self, session: ProtocolSession, *, spoken: bool) -> None:
        self._session, self._spoken = session, spoken
        self._socket: JsonSocket | None = None  # None until a handshake is done
        self._retrying: asyncio.Task[None] | None = None
        self._emit: Callable[[AgentEvent], None] = lambda event: None

    async def _open(self, host: Host) -> None:
        self._session.host, self._emit = host, host.emit
        await self._session.prepare()
        await self._connect(LONGEST_WAIT)

    async def _connect(self, longest_wait: float) -> None:
        backoff, now = Backoff(longest_wait), self._session.host.now
        while True:
            try:
                self._socket = await self._open_socket()
                return
            except Busy as busy:
                start, delay = now(), busy.retry_delay(backoff)
                await asyncio.sleep(delay)
                self._emit(Waited(at=start, side="agent", end=now(), cause=f"{busy.detail} ({delay:g} s)"))

    async def _open_socket(self) -> JsonSocket:
        socket = await JsonSocket.open(self._session.endpoint)
        try:
            await self._session.handshake(socket)
        except BaseException:
            await socket.close()
            raise
        return socket

    async def _reconnect(self) -> None:
        old, self._socket, host = self._socket, None, self._session.host
        assert old is not None
        start = host.now()
        longest_wait = host.stall_seconds if self._spoken else LONGEST_WAIT
        try:
            async with asyncio.timeout(longest_wait):
                await old.close()
                await self._connect(longest_wait)
        except (CallOver, TimeoutError) as failure:
            raise CallOver("provider_error", f"The session could not be resumed. {failure}".strip()) from None
        self._session.wants_new_socket = False
        self._emit(
            Waited(at=start, side="agent", end=host.now(), cause="The session moved to a new connection.")
        )

    async def _next_message(self) -> Message | None:
        """None if the session's `quiet_at` came first."""
        while True:
            if self._session.wants_new_socket:
                await self._reconnect()
            self._flush()
            assert self._socket is not None
            try:
                if self._session.quiet_at is None:
                    return await self._socket.receive()
                async with asyncio.timeout(self._session.quiet_at - time.monotonic()):
                    return await self._socket.receive()
            except TimeoutError:
                return None
            except CallOver as over:
                self._session.socket_lost(await self._session.why_closed(over, self._socket))

    def _events_in(self, message: Message | None) -> list[AgentEvent]:
        if message is None:
            self._session.quiet_at = None
            self._session.fell_quiet()
            return []
        events = self._session.receive(message)
        delay, self._session.retry_delay = self._session.retry_delay, None
        if delay is not None:
            if self._retrying:
                self._retrying.cancel()
            self._retrying = asyncio.create_task(self._retry_after(delay))
        return events

    async def _retry_after(self, delay: float) -> None:
        await asyncio.sleep(delay)
        for event in self._session.retry():
            self._emit(event)
        self._flush()

    def _flush(self) -> None:
        if self._socket and self._session.outbox:
            self._socket.send(*self._session.outbox)
            self._session.outbox.clear()

    async def outage(self) -> str | None:
        return await self._session.outage(self._socket) if self._socket else None

    async def close(self) -> None:
        if self._retrying:
            self._retrying.cancel()
        if self._socket:
            for event in self._session.hang_up():
                self._emit(event)
            self._flush()
            await self._socket.close()
        await self._session.finish()


class SocketVoice(_Connection, VoiceLink):
    def __init__(self, session: ProtocolSession) -> None:
        super().__init__(session, spoken=True)
        self._reader: asyncio.Task[None] | None = None

    async def open(self, host: Host) -> None:
        await self._open(host)
        self.has_keypad = self._session.has_keypad
        self._session.ask_for_response()
        self._flush()
        if not host.simulated:
            self._reader = asyncio.create_task(self._read())

    async def send_audio(self, frame: Audio) -> None:
        if self._reader and self._reader.done():
            self._reader.result()  # a bug of ours must not pass for the agent's silence
        self._session.hear(frame)
        if not self._session.host.simulated:  # there, frames leave together at the next synchronisation
            self._flush()

    async def send_tool_result(self, call: str, result: ToolResult) -> None:
        self._session.answer_call(call, result)
        self._flush()

    async def truncated(self, item: str, played: Samples) -> None:
        self._session.truncate(item, played)
        self._flush()

    async def mark_reached(self, name: str) -> None:
        self._session.mark_reached(name)
        self._flush()

    def press(self, keys: str) -> None:
        self._session.press(keys)
        self._flush()

    async def close(self) -> None:
        if self._reader:
            self._reader.cancel()
        await super().close()

    async def _read(self) -> None:
        try:
            while True:
                pause_at = time.monotonic() + _READING_SECONDS
                while time.monotonic() < pause_at:
                    for event in self._events_in(await self._next_message()):
                        self._emit(event)
                await asyncio.sleep(0)  # reading a burst never yields, and would hold up the frames
        except CallOver as over:
            self._emit(Ended(over.reason, over.detail))


class SocketText(_Connection, TextLink):
    def __init__(self, session: ProtocolSession) -> None:
        super().__init__(session, spoken=False)

    async def open(self, host: Host) -> None:
        await self._open(host)

    async def reply(self, text: str | None) -> str:
        if text is None:
            self._session.ask_for_response()
        else:
            self._session.say(text)
        items: dict[str, str] = {}
        try:
            while calls := await self._response(items):
                for call in calls:
                    result = await self._session.host.call_tool(call.call, call.tool, call.arguments)
                    self._session.answer_call(call.call, result)
        except CallOver as over:
            over.last_words = " ".join(map(str.strip, items.values()))
            raise
        return " ".join(map(str.strip, items.values()))

    async def _response(self, items: dict[str, str]) -> list[ToolCalled]:
        calls: dict[str, ToolCalled] = {}
        while self._session.agents_move:
            for event in self._events_in(await self._next_message()):
                if isinstance(event, TranscriptSent):
                    items[event.item] = items.get(event.item, "") + event.text
                elif isinstance(event, ToolCalled):
                    calls[event.call] = event
                elif isinstance(event, ToolWithdrawn):
                    calls.pop(event.call, None)
                else:
                    self._emit(event)
        return list(calls.values())

"""Voice and text calls to a Pipecat bot, on either of its transports."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from voicebench.audio.frames import Audio
from voicebench.connect.key_queue import KeyQueue
from voicebench.connect.link import AgentEvent, CallOver, Cleared, Ended, Host, TextLink, VoiceLink
from voicebench.connect.pipecat.rtvi import BotMessage, BotReports, client_ready, request
from voicebench.connect.pipecat.spoken_replies import SpokenReplies
from voicebench.connect.pipecat.written_reply import WrittenReply, is_progress
from voicebench.connect.websocket.json_socket import CONNECT_SECONDS, Message
from voicebench.connect.websocket.other_kinds import WrongKind

READY_SECONDS = 10  # a bot with neither RTVI nor a greeting sends nothing until it is spoken to

Received: TypeAlias = Audio | BotMessage | Cleared


class PipecatTransport(ABC):
    # For audio that is already scheduled, and would play late if it waited for `receive`.
    play: Callable[[Audio], None] | None = None

    @abstractmethod
    async def open(self, host: Host, parameters: dict[str, str]) -> None:
        """`parameters` tell the bot of this call."""

    @abstractmethod
    def send(self, message: Message) -> None: ...

    @abstractmethod
    def send_audio(self, frame: Audio) -> None: ...

    @abstractmethod
    async def receive(self) -> Received:
        """Loses nothing if it is cancelled. Raises `CallOver`."""

    async def outage(self) -> str | None:
        """See `VoiceLink.outage`."""
        return None

    @abstractmethod
    async def close(self) -> None: ...


class _PipecatCall:
    def __init__(
        self, transport: PipecatTransport, parameters: Callable[[Host], Awaitable[dict[str, str]]]
    ) -> None:
        self._transport, self._parameters = transport, parameters
        self._reports = BotReports()

    async def _connect(self, host: Host) -> None:
        self._host = host
        await self._transport.open(host, await self._parameters(host))
        self._transport.send(client_ready())

    async def _receive_early(self) -> Received:
        try:
            return await self._transport.receive()
        except WrongKind:
            raise
        except CallOver as over:
            detail = f"The call ended before the bot was ready. {over.detail}"
            raise CallOver("never_connected", detail.strip()) from over

    async def outage(self) -> str | None:
        return await self._transport.outage()

    async def close(self) -> None:
        await self._transport.close()


class PipecatVoice(_PipecatCall, VoiceLink):
    has_keypad = True

    def __init__(
        self, transport: PipecatTransport, parameters: Callable[[Host], Awaitable[dict[str, str]]], keys: str
    ) -> None:
        super().__init__(transport, parameters)
        self._keys, self._replies = KeyQueue(keys), SpokenReplies()
        self._reader: asyncio.Task[None] | None = None

    async def open(self, host: Host) -> None:
        self._transport.play = self._take
        await self._connect(host)
        with suppress(TimeoutError):
            self._take(await asyncio.wait_for(self._receive_early(), READY_SECONDS))
        self._reader = asyncio.create_task(self._read())

    async def send_audio(self, frame: Audio) -> None:
        if self._reader and self._reader.done():
            self._reader.result()  # a bug of ours must not pass for the agent's silence
        self._transport.send_audio(frame)
        if key := self._keys.next_frame():
            self._transport.send(request("dtmf", buttons=[key]))
        self._emit(self._replies.tick(self._host.now()))

    def press(self, keys: str) -> None:
        self._keys.add(keys)

    async def close(self) -> None:
        if self._reader:
            self._reader.cancel()
        await super().close()

    async def _read(self) -> None:
        try:
            while True:
                self._take(await self._transport.receive())
                await asyncio.sleep(0)  # reading a burst never yields, and would hold up the frames
        except CallOver as over:
            self._emit([*self._replies.hung_up(), Ended(over.reason, over.detail)])

    def _take(self, received: Received) -> None:
        now = self._host.now()
        if isinstance(received, BotMessage):
            self._emit([*self._replies.message(received, now), *self._reports.read(received)])
        elif isinstance(received, Cleared):
            self._emit(self._replies.cleared(now))
        else:
            self._emit(self._replies.audio(received, now))

    def _emit(self, events: list[AgentEvent]) -> None:
        for event in events:
            self._host.emit(event)


class PipecatText(_PipecatCall, TextLink):
    async def open(self, host: Host) -> None:
        await self._connect(host)
        self._reply = WrittenReply(is_due=False)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                while self._take(await self._receive_early()) != "bot-ready":
                    pass
        except TimeoutError:
            detail = (
                f"No bot-ready came within {CONNECT_SECONDS} s. Without RTVI, a bot takes only voice calls."
            )
            raise CallOver("never_connected", detail) from None

    async def reply(self, text: str | None) -> str:
        if text is not None:
            self._reply = WrittenReply(is_due=True)
            self._transport.send(request("send-text", content=text, options={"audio_response": False}))
        try:
            while True:
                async with asyncio.timeout(self._reply.patience):
                    while not is_progress(self._take(await self._transport.receive())):
                        pass
        except TimeoutError:
            pass
        except CallOver as over:
            over.last_words = self._reply.text()
            raise
        return self._reply.text()

    def _take(self, received: Received) -> str:
        """Returns the kind of message, if it is one."""
        if not isinstance(received, BotMessage):
            return ""
        self._reply.add(received)
        for event in self._reports.read(received):
            self._host.emit(event)
        return received.kind

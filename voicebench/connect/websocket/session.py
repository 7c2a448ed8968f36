"""What a websocket protocol implements. Past its handshake, a session is a machine without I/O."""

import asyncio
import base64
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from voicebench.audio.frames import Audio, from_pcm16, to_pcm16
from voicebench.connect.link import AgentEvent, CallOver, Host
from voicebench.connect.websocket.json_socket import (
    CONNECT_SECONDS,
    JsonSocket,
    Message,
    Outgoing,
    SocketEndpoint,
)
from voicebench.connect.websocket.other_kinds import WrongKind
from voicebench.log.time import Samples
from voicebench.world.world import ToolResult

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
_LARGEST_NUMBER = 1e13  # above the milliseconds since 1970
_STANDARD_ALPHABET = str.maketrans("-_", "+/")


class ProtocolSession(ABC):
    """`receive` turns the agent's messages into the bus's events; what is to be sent gathers in `outbox`."""

    host: Host
    has_keypad = False

    def __init__(self, endpoint: SocketEndpoint) -> None:
        self.endpoint = endpoint
        self.outbox: list[Outgoing] = []
        self.agents_move = False  # in text: a reply or a tool call is still to come
        self.retry_delay: float | None = None  # set it to have `retry` called after so many seconds
        self.quiet_at: float | None = (
            None  # `fell_quiet` is called if no message comes by this monotonic time
        )
        self.wants_new_socket = False  # set it to have `handshake` called again, on another socket

    async def prepare(self) -> None:  # noqa: B027
        """Called once before connecting, for a session that must ask for its `endpoint`."""

    @abstractmethod
    async def handshake(self, socket: JsonSocket) -> None:
        """Raises `Busy` to be tried again."""

    @abstractmethod
    def hear(self, frame: Audio) -> None: ...

    @abstractmethod
    def _translate(self, message: Message) -> list[AgentEvent]: ...

    def receive(self, message: Message) -> list[AgentEvent]:
        try:
            return self._translate(message)
        except MALFORMED as error:
            kind = str(message.get("type") or message.get("event") or next(iter(message), "empty"))[:60]
            cause = repr(error)[:200]
            raise CallOver("agent_error", f"The agent sent a malformed {kind} event ({cause}).") from error

    def ask_for_response(self) -> None:  # noqa: B027
        """Ask the agent to speak first."""

    def say(self, text: str) -> None:  # noqa: B027
        """The caller's turn, in text."""

    def answer_call(self, call: str, result: ToolResult) -> None:  # noqa: B027
        pass

    def truncate(self, item: str, played: Samples) -> None:  # noqa: B027
        pass

    def mark_reached(self, name: str) -> None:  # noqa: B027
        pass

    def press(self, keys: str) -> None:  # noqa: B027
        pass

    def retry(self) -> list[AgentEvent]:
        return []

    def fell_quiet(self) -> None:  # noqa: B027
        pass

    async def outage(self, socket: JsonSocket) -> str | None:
        """See `VoiceLink.outage`."""
        return await socket.other_kind()

    async def why_closed(self, over: CallOver, socket: JsonSocket) -> CallOver:
        """For a session that can find out more than the socket said."""
        return over

    def socket_lost(self, over: CallOver) -> None:
        """Raise what ends the call, or else ask for a new socket."""
        raise over

    def hang_up(self) -> list[AgentEvent]:
        """The last messages go in `outbox`. Returns what is still to be logged."""
        return []

    async def finish(self) -> None:  # noqa: B027
        """Called last, even if no socket opened."""


async def expect(socket: JsonSocket, name: str, wanted: Callable[[Message], bool]) -> Message:
    """Waits for one step of a handshake."""
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            while True:
                try:
                    message = await socket.receive()
                except WrongKind:
                    raise
                except CallOver as over:
                    detail = f"The call ended before {name}. {over.detail}"
                    raise CallOver("never_connected", detail.strip()) from over
                if wanted(message):
                    return message
    except TimeoutError:
        raise CallOver("never_connected", f"No {name} came within {CONNECT_SECONDS} s.") from None


class PcmStream:
    """Decodes chunks, as bytes or in base64, which may end in the middle of a sample."""

    def __init__(self) -> None:
        self._half_sample = b""

    def push(self, chunk: str | bytes) -> Audio:
        data = self._half_sample + (chunk if isinstance(chunk, bytes) else from_base64(chunk))
        self._half_sample = data[len(data) & ~1 :]
        return from_pcm16(data)


def from_base64(text: str) -> bytes:
    return base64.b64decode(text.translate(_STANDARD_ALPHABET) + "=" * (-len(text) % 4), validate=True)


def pcm_base64(audio: Audio) -> str:
    return base64.b64encode(to_pcm16(audio)).decode()


def text_of(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("expected text")
    return value


def number_of(value: Any) -> float:
    """A time or a count. Raises `ValueError` for NaN or a huge value, which would break scores and costs."""
    number = float(value)
    if not abs(number) < _LARGEST_NUMBER:
        raise ValueError("a number is out of range")
    return number


def count_of(value: object) -> int:
    return int(number_of(value or 0))

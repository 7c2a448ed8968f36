"""A websocket of JSON messages, whose every failure ends the call with the right party named."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self, TypeAlias
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from voicebench.connect.link import CallOver
from voicebench.connect.options import without_secrets
from voicebench.log.events import EndReason

Message: TypeAlias = dict[str, Any]

MAX_MESSAGE_BYTES = 16 * 2**20
CONNECT_SECONDS = 30
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_GOODBYES = (CloseCode.NORMAL_CLOSURE, CloseCode.GOING_AWAY, CloseCode.NO_STATUS_RCVD)


class JsonSocket:
    def __init__(self, connection: ClientConnection, on_drop: EndReason) -> None:
        self._connection, self._on_drop = connection, on_drop

    @classmethod
    async def open(
        cls, url: str, headers: Mapping[str, str] | None = None, on_drop: EndReason = "agent_error"
    ) -> Self:
        """`on_drop` names who answers for a lost connection: the agent, unless it is a provider's or ours."""
        try:
            connection = await connect(
                url,
                additional_headers=headers,
                open_timeout=CONNECT_SECONDS,
                close_timeout=2,
                compression=None,
                max_size=MAX_MESSAGE_BYTES,
                # An agent that stops reading must not make our frames late; the silence limit ends its call.
                write_limit=2**30,
                ping_timeout=None,
                proxy=None if urlsplit(url).hostname in _LOOPBACK else True,
            )
        except (OSError, TimeoutError, WebSocketException) as error:
            cause = str(error).replace(url, without_secrets(url)) or "timed out"
            raise CallOver(
                "never_connected", f"Could not connect to {without_secrets(url)}: {cause}"
            ) from error
        return cls(connection, on_drop)

    async def send(self, message: Message | str) -> None:
        """A closed socket is left for `receive` to report, after all that was sent before it closed."""
        with suppress(ConnectionClosed):
            await self._connection.send(message if isinstance(message, str) else json.dumps(message))

    async def receive(self) -> Message:
        try:
            data = await self._connection.recv()
        except ConnectionClosed as closed:
            raise self._why(closed) from closed
        try:
            message = json.loads(data)
        except (ValueError, RecursionError):
            message = None
        if not isinstance(message, dict):
            raise CallOver(
                "agent_error", f"The agent sent a message that is not a JSON object: {data[:60]!r}"
            )
        return message

    async def close(self) -> None:
        await self._connection.close()

    def _why(self, closed: ConnectionClosed) -> CallOver:
        if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
            return CallOver("agent_error", f"The agent sent a message of over {MAX_MESSAGE_BYTES >> 20} MiB.")
        if closed.rcvd and closed.rcvd.code in _GOODBYES:
            return CallOver("agent_hung_up", closed.rcvd.reason)
        return CallOver(self._on_drop, f"The connection dropped: {closed.rcvd or 'no close frame'}.")

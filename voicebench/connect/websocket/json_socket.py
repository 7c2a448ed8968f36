"""A websocket of JSON messages, whose every failure ends the call with the right party named."""

import asyncio
import json
import os
import ssl
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, Self, TypeAlias
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.protocol import State

from voicebench.addresses import is_loopback
from voicebench.connect.link import CallOver
from voicebench.connect.websocket.other_kinds import WrongKind, kind_at, kind_refusing, kind_sending
from voicebench.llm.backoff import Backoff, retry_after
from voicebench.log.events import EndReason
from voicebench.log.time import FRAME, seconds
from voicebench.redaction import remember, without_secrets

_UNKNOWN_ISSUER = (2, 18, 19, 20, 21)  # OpenSSL's X509_V_ERR codes for a chain that ends at no trusted root
_loading = Lock()

Message: TypeAlias = dict[str, Any]
Outgoing: TypeAlias = Message | str | bytes  # bytes leave as a binary frame
BINARY = "binary"  # a binary frame arrives as {"type": BINARY, "data": its bytes}

MAX_MESSAGE_BYTES = 16 * 2**20
# Speech in 10 ms chunks takes 100 messages a second, and the burst holds three minutes of it.
MESSAGES_A_SECOND, MESSAGE_BURST = 1000, 20_000
_BYTES_COUNTED_AS_A_MESSAGE = 4096
CONNECT_SECONDS = 30
GREETING_SECONDS = 5  # a `ws://` agent speaks first; after this long, other protocols are tried
LONGEST_WAIT = 180.0  # seconds of retrying in all, where no caller is waiting on the line
_NORMAL_CLOSES = (CloseCode.NORMAL_CLOSURE, CloseCode.GOING_AWAY, CloseCode.NO_STATUS_RCVD)


@dataclass(frozen=True)
class SocketEndpoint:
    url: str = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    on_drop: EndReason = "agent_error"  # who is blamed for a lost connection
    binary: bool = False  # binary frames are passed on as they are, and not read as JSON
    secrets: Sequence[str] = field(default=(), repr=False)  # besides those in the URL and the headers
    kind: str = ""  # of `--agent`, for a user's own server, which may turn out to speak another protocol

    @property
    def is_provider(self) -> bool:
        return self.on_drop == "provider_error"

    def __post_init__(self) -> None:
        remember([self.url], self.headers, self.secrets)


class Busy(CallOver):
    """A rate limit or a passing outage. `delay` is the server's own, in seconds."""

    def __init__(self, detail: str, delay: float | None = None) -> None:
        super().__init__("provider_error", detail)
        self.delay = delay

    def retry_delay(self, backoff: Backoff) -> float:
        """Raises `CallOver` once the backoff is spent."""
        if (delay := backoff.next_delay(self.delay)) is None:
            raise CallOver("provider_error", f"Gave up waiting for the server. {self.detail}")
        return delay


class JsonSocket:
    def __init__(self, connection: ClientConnection, endpoint: SocketEndpoint) -> None:
        self._connection, self._endpoint = connection, endpoint
        self._tokens, self._counted_until = float(MESSAGE_BURST), time.monotonic()
        self._is_unproven = bool(endpoint.kind)  # until its first message

    @classmethod
    async def open(cls, endpoint: SocketEndpoint) -> Self:
        url, secure = endpoint.url, urlsplit(endpoint.url).scheme == "wss"
        failed = f"Could not connect to {without_secrets(url)}"
        try:
            connection = await connect(
                url,
                ssl=await asyncio.to_thread(trusted) if secure else None,
                additional_headers=endpoint.headers,
                open_timeout=CONNECT_SECONDS,
                close_timeout=2,
                compression=None,
                max_size=MAX_MESSAGE_BYTES,
                # An agent that stops reading must not make our frames late; the silence limit ends its call.
                write_limit=2**30,
                ping_timeout=None,
                proxy=None if is_loopback(urlsplit(url).hostname or "") else True,
            )
        except InvalidStatus as refusal:
            status, headers = refusal.response.status_code, refusal.response.headers
            body = " ".join(refusal.response.body.decode(errors="replace").split())
            detail = f"{failed}: HTTP {status}. {body[:200]}".strip()
            if (status == 429 and "insufficient_quota" not in body) or (
                status >= 500 and endpoint.is_provider
            ):
                named = {name.lower(): value for name, value in headers.raw_items()}
                raise Busy(detail, retry_after(named)) from None
            advice = endpoint.kind and kind_refusing(url, status, body)
            raise CallOver("never_connected", advice or detail) from None
        except (OSError, TimeoutError, WebSocketException, ValueError) as error:
            cause = explained(error, secure=secure)
            raise CallOver("never_connected", f"{failed}: {cause}") from None
        return cls(connection, endpoint)

    def send(self, *messages: Outgoing) -> None:
        """A closed socket is left for `receive` to report, after all that was sent before it closed."""
        self._refill(len(messages) * seconds(FRAME))  # the simulated clock runs ahead of the wall's
        protocol = self._connection.protocol
        if protocol.state is not State.OPEN:
            return
        # The connection's `send` would wait for room, and make a system call for each message.
        for message in messages:
            if isinstance(message, bytes):
                protocol.send_binary(message)
            else:
                protocol.send_text((message if isinstance(message, str) else json.dumps(message)).encode())
        self._connection.transport.write(b"".join(protocol.data_to_send()))

    async def receive(self) -> Message:
        try:
            data = await (self._first_message() if self._is_unproven else self._connection.recv())
        except ConnectionClosed as closed:
            raise self._call_over(closed) from None
        self._check_rate(len(data))
        if isinstance(data, bytes) and self._endpoint.binary:
            return {"type": BINARY, "data": data}
        try:
            message = json.loads(data)
        except (ValueError, RecursionError):
            message = None
        if not isinstance(message, dict):
            start = repr(data[:1000])[:60]
            raise CallOver("agent_error", f"The agent sent a message that is not a JSON object: {start}")
        return message

    @property
    def closed_with(self) -> tuple[int | None, str]:
        """The other end's close code and reason."""
        return self._connection.close_code, self._connection.close_reason or ""

    async def answers_ping(self, within: float) -> bool:
        try:
            async with asyncio.timeout(within):
                await (await self._connection.ping())
        except (TimeoutError, ConnectionClosed):
            return False
        return True

    async def other_kind(self) -> str | None:
        """Which kind to try, if the server has sent nothing and answers to another protocol."""
        endpoint = self._endpoint
        return (
            await kind_at(endpoint.url, endpoint.headers, asked=endpoint.kind) if self._is_unproven else None
        )

    async def close(self) -> None:
        await self._connection.close()

    async def _first_message(self) -> str | bytes:
        url, kind = self._endpoint.url, self._endpoint.kind
        try:
            async with asyncio.timeout(GREETING_SECONDS if kind == "ws" else None):
                data = await self._connection.recv()
        except (TimeoutError, ConnectionClosed):
            if advice := await self.other_kind():
                raise WrongKind(advice) from None
            data = await self._connection.recv()
        if advice := kind_sending(data, url, asked=kind):
            raise WrongKind(advice)
        self._is_unproven = False
        return data

    def _refill(self, elapsed: float) -> None:
        self._tokens = min(MESSAGE_BURST, self._tokens + elapsed * MESSAGES_A_SECOND)

    def _check_rate(self, size: int) -> None:
        """A token bucket, which ends the call of an agent that sends too fast."""
        earlier, self._counted_until = self._counted_until, time.monotonic()
        self._refill(self._counted_until - earlier)
        self._tokens -= max(1, size / _BYTES_COUNTED_AS_A_MESSAGE)
        if self._tokens < 0:
            raise CallOver(
                "flooded", f"The agent flooded the line with over {MESSAGES_A_SECOND:,} messages a second."
            )

    def _call_over(self, closed: ConnectionClosed) -> CallOver:
        if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
            return CallOver("flooded", f"The agent sent a message of over {MAX_MESSAGE_BYTES >> 20} MiB.")
        if closed.rcvd and closed.rcvd.code in _NORMAL_CLOSES:
            return CallOver("agent_hung_up", closed.rcvd.reason)
        cause = str(closed.rcvd or "no close frame").rstrip(".")
        return CallOver(self._endpoint.on_drop, f"The connection dropped: {cause}.")


def trusted() -> ssl.SSLContext:
    """The TLS context, made once. Call this in a thread: reading certificates takes longer than a frame."""
    with _loading:
        return _context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@lru_cache(maxsize=1)
def _context(*_read_by_openssl: str | None) -> ssl.SSLContext:
    return ssl.create_default_context()


def explained(error: Exception, *, secure: bool) -> str:
    """Why a websocket did not open, with the likely fix."""
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there. Has the agent finished starting?"
    if isinstance(error, ssl.SSLCertVerificationError):
        cause = f"its certificate was refused ({error.verify_message.rstrip('.')})."
        return f"{cause} {_how_to_trust()}" if error.verify_code in _UNKNOWN_ISSUER else cause
    other = "If the server does not use TLS, use ws://." if secure else "If the server uses TLS, use wss://."
    if isinstance(error, ssl.SSLError):
        return f"the TLS handshake failed ({error.reason}). {other}"
    if isinstance(error, ConnectionError) or (not secure and isinstance(error.__cause__, EOFError | OSError)):
        return f"the server hung up without an answer. {other}"
    return str(error) or ("timed out" if isinstance(error, TimeoutError) else type(error).__name__)


def _how_to_trust() -> str:
    if (file := os.environ.get("SSL_CERT_FILE")) and not Path(file).is_file():
        return f"SSL_CERT_FILE names {file}, which is not a file."
    return "To trust it, set SSL_CERT_FILE to a PEM file that holds it or its issuer."

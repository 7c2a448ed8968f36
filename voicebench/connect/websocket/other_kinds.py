"""Tells which `--agent` kind fits a server that speaks another protocol than the one asked for."""

import asyncio
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from voicebench.addresses import is_loopback
from voicebench.connect.link import CallOver
from voicebench.redaction import without_secrets

_PROBE_SECONDS = 4

# What only a server of each kind sends.
_SIGNS = {
    "ws": re.compile(rb'"type"\s*:\s*"(?:session|conversation)\.created"'),
    "pipecat": re.compile(rb"^[\x12\x1a\x22\x2a].*?(?:rtvi-ai|Frame#[0-9])", re.S),
    "twilio": re.compile(rb'^(?=.*"event"\s*:\s*"(?:media|mark|clear)")(?=.*"streamSid")', re.S),
    "elevenlabs": re.compile(rb'"type"\s*:\s*"conversation_initiation_metadata"'),
}
_NAMES = {
    "ws": "speaks the Realtime protocol",
    "pipecat": "speaks Pipecat's protobuf frames",
    "twilio": "speaks Twilio Media Streams",
    "elevenlabs": "is an ElevenLabs agent",
    "livekit": "looks like a LiveKit server",
    "webrtc": "looks like Pipecat's SmallWebRTC",
}


def _protobuf_field(number: int, content: bytes) -> bytes:
    return bytes([number << 3 | 2, len(content)]) + content


_CLIENT_READY = b'{"label":"rtvi-ai","type":"client-ready","id":"probe","data":{"version":"2.0.0"}}'
_START = {"streamSid": "MZprobe", "callSid": "CAprobe", "customParameters": {}}
# What makes a server speak, if it waits for its client.
_OPENINGS: dict[str, list[str | bytes]] = {
    "pipecat": [_protobuf_field(4, _protobuf_field(1, _CLIENT_READY))],
    "twilio": [
        json.dumps({"event": "connected", "protocol": "Call", "version": "1.0.0"}),
        json.dumps({"event": "start", "streamSid": _START["streamSid"], "start": _START}),
    ],
}


class WrongKind(CallOver):
    def __init__(self, advice: str) -> None:
        super().__init__("never_connected", advice)


def kind_sending(data: str | bytes, url: str, *, asked: str) -> str | None:
    """The advice, if this message belongs to another protocol."""
    data = data.encode(errors="replace") if isinstance(data, str) else data
    kinds = [kind for kind, sign in _SIGNS.items() if sign.search(data)]
    return _advice(kinds[0], url) if kinds and asked not in kinds else None


def kind_refusing(url: str, status: int, body: str) -> str | None:
    """The advice, if a server that took no websocket is of a known kind."""
    parts = urlsplit(url)
    if parts.path.rstrip("/").endswith("/offer"):
        return _advice("webrtc", f"http{url.removeprefix('ws')}")
    # LiveKit answers its root, which is the URL that people have, with a bare "OK".
    is_livekit = (status, body, parts.path.strip("/")) == (200, "OK", "")
    return (
        _advice("livekit", url) if is_livekit or (parts.hostname or "").endswith(".livekit.cloud") else None
    )


async def kind_at(url: str, headers: Mapping[str, str], *, asked: str) -> str | None:
    """The advice, if the server answers another kind's opening. Each is tried on a connection of its own."""

    async def probe(opening: list[str | bytes]) -> str | None:
        proxy: Literal[True] | None = None if is_loopback(urlsplit(url).hostname or "") else True
        with suppress(OSError, TimeoutError, WebSocketException, ValueError):
            async with (
                asyncio.timeout(_PROBE_SECONDS),
                connect(url, additional_headers=headers, proxy=proxy, close_timeout=0.1) as connection,
            ):
                with suppress(ConnectionClosed):  # what it sent before it closed can still be read
                    for message in opening:
                        await connection.send(message)
                return kind_sending(await connection.recv(), url, asked=asked)
        return None

    probes = [asyncio.create_task(probe(opening)) for kind, opening in _OPENINGS.items() if kind != asked]
    try:
        for finished in asyncio.as_completed(probes):
            if advice := await finished:
                return advice
        return None
    finally:
        for each in probes:
            each.cancel()


def _advice(kind: str, url: str) -> str:
    url = without_secrets(url)
    agent = {"ws": url, "elevenlabs": "elevenlabs:AGENT_ID"}.get(kind, f"{kind}:{url}")
    return f"The server at {url} {_NAMES[kind]}. Try --agent {agent}"

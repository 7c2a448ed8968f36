"""SmallWebRTC's signalling: one HTTP request, with our offer out and the bot's answer back."""

import asyncio
import re
from collections.abc import Mapping
from urllib.parse import urlsplit

import httpx2

from voicebench.addresses import is_loopback
from voicebench.connect.link import CallOver
from voicebench.connect.websocket.json_socket import CONNECT_SECONDS, trusted
from voicebench.connect.websocket.other_kinds import kind_at
from voicebench.redaction import without_secrets

# Finding the host behind such a candidate would send a query to the whole local network.
_MDNS_CANDIDATE = re.compile(r"^a=candidate:.* \S+\.local\.? .*\n?", re.M | re.I)


async def answer_to(offer: str, url: str, headers: Mapping[str, str], parameters: Mapping[str, str]) -> str:
    """The SDP of the bot's answer. Raises `CallOver`."""
    failed = f"Could not connect to {without_secrets(url)}"
    body = {"sdp": offer, "type": "offer", "request_data": parameters}
    client = httpx2.AsyncClient(
        verify=await asyncio.to_thread(trusted),
        trust_env=not is_loopback(urlsplit(url).hostname or ""),
        timeout=CONNECT_SECONDS,
    )
    try:
        async with client:
            response = await client.post(url, headers=headers, json=body)
    except httpx2.HTTPError as error:
        cause = str(error).rstrip(".") or type(error).__name__
        if isinstance(error, httpx2.ConnectError | httpx2.TimeoutException):
            raise CallOver(
                "never_connected", f"{failed}: {cause}. Has the agent finished starting?"
            ) from None
    else:
        if response.is_success and (answer := _sdp_in(response)):
            return _MDNS_CANDIDATE.sub("", answer)
        said = " ".join(response.text[:2000].split())[:200]
        cause = f"HTTP {response.status_code}, with no WebRTC answer" + (f": {said}" if said else "")
    hint = await kind_at(f"ws{url.removeprefix('http')}", headers, asked="webrtc")
    raise CallOver("never_connected", hint or f"{failed}: {cause}. Pipecat takes offers at /api/offer.")


def _sdp_in(response: httpx2.Response) -> str | None:
    try:
        sdp = response.json()["sdp"]
    except (ValueError, KeyError, TypeError):
        return None
    return sdp if isinstance(sdp, str) else None

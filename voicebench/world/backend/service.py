"""The only code that sends anything to a team's service."""

import asyncio
import json
import ssl
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import httpx2

from voicebench.errors import VoicebenchError
from voicebench.parsing import parse_json
from voicebench.world.backend.addresses import ServiceAddresses
from voicebench.world.backend.config import CALL_HEADER

MAX_ANSWER_BYTES = 16 * 2**20
ANSWER_SECONDS = 60
_CONNECT_SECONDS = 10
_LONGEST_QUOTE = 200


class BackendDown(VoicebenchError):
    """The service gave no answer, or could not be reset or read. That says nothing about the agent."""


@cache
def tls_context() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class ServiceClient:
    """One call's connections. A bare transport follows no redirect, keeps no cookie and logs no URL."""

    def __init__(self, addresses: ServiceAddresses, call: str) -> None:
        self._addresses, self._call = addresses, call
        # A service may close an idle connection just as we use it, which would look like an outage.
        limits = httpx2.Limits(max_connections=None, keepalive_expiry=1)
        self._transport = httpx2.AsyncHTTPTransport(verify=tls_context(), limits=limits)

    async def start(
        self, method: str, url: str, headers: Iterable[tuple[bytes, bytes]], body: bytes | None
    ) -> httpx2.Response:
        """The answer with its body still to be read. The caller closes it."""
        fields = httpx2.Headers(list(headers))
        fields.update({CALL_HEADER: self._call, "Accept-Encoding": "identity"})
        request = httpx2.Request(
            method, url, headers=fields, content=body, extensions={"timeout": {"connect": _CONNECT_SECONDS}}
        )
        with self.outages():
            return await self._transport.handle_async_request(request)

    async def send(
        self, method: str, url: str, headers: Iterable[tuple[bytes, bytes]], body: bytes | None
    ) -> tuple[httpx2.Response, bytes]:
        with self.outages():
            async with asyncio.timeout(ANSWER_SECONDS):
                response = await self.start(method, url, headers, body)
                return response, await whole_body(response)

    async def send_own(
        self, method: str, url: str, body: bytes | None, body_type: str | None = "application/json"
    ) -> tuple[httpx2.Response, bytes]:
        """A request of ours, with the headers in `backend.yaml`."""
        headers = {"Accept": "application/json"} | self._addresses.headers
        if body is not None and body_type:
            headers["Content-Type"] = body_type
        return await self.send(method, url, [(k.encode(), v.encode()) for k, v in headers.items()], body)

    async def reset(self, data: Any) -> None:
        if route := self._addresses.reset:
            await self._test_route("reset", *route, json.dumps(data, default=str).encode())

    async def state(self) -> Any:
        assert self._addresses.state
        body = await self._test_route("state", *self._addresses.state, None)
        try:
            state = parse_json(body.decode("utf-8-sig"))
        except ValueError as error:
            raise BackendDown(f"The backend's `state` cannot be read: {error}.") from error
        if not isinstance(state, dict | list):
            raise BackendDown("The backend's `state` is no JSON object or list.")
        return state

    async def close(self) -> None:
        await self._transport.aclose()

    @contextmanager
    def outages(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            cause = f"no answer within {ANSWER_SECONDS} s"
            raise BackendDown(f"The backend at {self._addresses.url} is down: {cause}.") from None
        except (httpx2.TransportError, httpx2.DecodingError) as error:
            # The text of an error in what we sent would quote a header.
            cause = "" if isinstance(error, httpx2.LocalProtocolError) else str(error).rstrip(".")
            cause = cause or type(error).__name__
            raise BackendDown(f"The backend at {self._addresses.url} is down: {cause}.") from error

    async def _test_route(self, name: str, method: str, url: str, body: bytes | None) -> bytes:
        response, answer = await self.send_own(method, url, None if method == "GET" else body)
        if not response.is_success:
            said = " ".join(answer.decode(errors="replace").split())
            raise BackendDown(
                f"The backend's `{name}` route answered {response.status_code}: {said[:_LONGEST_QUOTE]}"
            )
        return answer


async def whole_body(response: httpx2.Response) -> bytes:
    body = bytearray()
    try:
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > MAX_ANSWER_BYTES:
                raise BackendDown(f"The backend's answer is over the limit of {MAX_ANSWER_BYTES >> 20} MiB.")
    finally:
        await response.aclose()
    return bytes(body)

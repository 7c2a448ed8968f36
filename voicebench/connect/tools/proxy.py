"""The recording proxy: passes the agent's own requests to its backend, and logs each as a tool call."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

import httpx2
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from voicebench.connect.link import OwnCallId
from voicebench.connect.tools.call_tools import CallTools
from voicebench.parsing import parse_json
from voicebench.world.backend.config import CALL_HEADER
from voicebench.world.backend.results import Returned, of_http, of_mcp
from voicebench.world.backend.routes import SAFE_METHODS, HttpRoute, escapes, parsed_body
from voicebench.world.backend.service import ANSWER_SECONDS, MAX_ANSWER_BYTES, BackendDown, whole_body
from voicebench.world.backend_executor import Relay

_HOP_BY_HOP = {"connection", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade", "content-length"}
_NOT_SENT_ON = _HOP_BY_HOP | {"host", "expect", "proxy-authorization", CALL_HEADER.lower()}
_NOT_SENT_BACK = _HOP_BY_HOP | {"content-encoding", "date", "server"}
# With these a server would do something other than what we log.
_REROUTING = {
    "x-http-method-override",
    "x-http-method",
    "x-method-override",
    "x-original-url",
    "x-rewrite-url",
}
_EVENT_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")


class ProxiedRequest:
    """One request. `path` is what follows `base`, the agent's base URL, and is still percent-encoded."""

    def __init__(self, call_tools: CallTools, request: Request, base: str, path: str, body: bytes) -> None:
        assert call_tools.host.backend
        self._call_tools, self._executor = call_tools, call_tools.host.backend
        self._addresses = self._executor.addresses
        self._request, self._base, self._path, self._body = request, base, path, body
        self._query = quote(request.scope["query_string"], safe="%/?:@!$&'()*+,;=[]~")

    async def answer(self) -> Response:
        request, addresses = self._request, self._addresses
        if not addresses.url:
            raise HTTPException(404, "This domain's backend.yaml has no `url` to forward to.")
        if not self._path.startswith("/") or escapes(self._path):
            raise HTTPException(400, "The path must lie under the backend's URL.")
        if rerouting := _REROUTING & set(request.headers) or {"_method"} & set(request.query_params):
            raise HTTPException(400, f"The proxy does not pass on {min(rerouting)}.")
        pairs = [*request.headers.items(), *parse_qsl(self._query)]
        declared = self._executor.backend.api.key_names
        self._executor.mask.note(
            value
            for name, value in pairs
            if name in declared or (name in request.headers and addresses.carries_key(name))
        )
        try:
            return await (self._mcp() if self._executor.backend.config.mcp else self._http())
        except BackendDown as down:
            raise HTTPException(502, str(down)) from None

    async def _http(self) -> Response:
        method, addresses = self._request.method, self._addresses
        path, found = addresses.locate(method, self._path)
        if addresses.is_reserved(method, path):
            raise HTTPException(403, "This route is the test harness's, and not the agent's to call.")
        try:
            body, is_readable = parsed_body(self._body, self._request.headers.get("content-type", "")), True
        except ValueError:
            body, is_readable = None, False
        route = (found and found[0].definition.route) or HttpRoute(method, path)
        keys = self._executor.backend.api.key_names
        arguments = route.arguments(found[1] if found else {}, self._query, body)
        arguments = {name: value for name, value in arguments.items() if name not in keys}
        answers: list[Response] = []

        async def send() -> Returned:
            url = self._with_query(addresses.origin + path)
            response, content = await self._executor.client.send(method, url, self._headers(), self._body)
            answers.append(self._sent_back(Response(content), response, url))
            return await of_http(response.status_code, content)

        gives_tokens = any(path.endswith(each) for each in self._executor.backend.api.token_paths if each)
        relay = Relay(
            send, may_write=method not in SAFE_METHODS and not gives_tokens, is_readable=is_readable
        )
        await self._record(found[0].name if found else f"{method} {path}", arguments, relay)
        return answers[0]

    async def _mcp(self) -> Response:
        method, url = self._request.method, self._with_query(self._addresses.url)
        if self._path.rstrip("/") not in ("", urlsplit(url).path.rstrip("/")):
            raise HTTPException(404, "The backend is an MCP server, with no other route.")
        try:
            message = parse_json(self._body.decode()) if self._body else {}
        except ValueError as error:
            raise HTTPException(400, f"The body is not JSON: {error}") from None
        if not isinstance(message, dict):
            raise HTTPException(400, "The proxy takes one JSON-RPC message in a request.")
        if message.get("method") == "tools/call":
            return await self._mcp_tool_call(url, message)
        try:
            with self._executor.client.outages():
                async with asyncio.timeout(ANSWER_SECONDS):
                    response = await self._executor.client.start(method, url, self._headers(), self._body)
        except BackendDown as down:
            if method == "POST" and not self._call_tools.host.over.is_set():
                self._executor.give_up(str(down))
            raise
        return self._sent_back(StreamingResponse(_streamed(response)), response, url)

    async def _mcp_tool_call(self, url: str, message: dict[str, Any]) -> Response:
        """Events before the result, such as a question to the client, are passed on as they come."""
        client = self._executor.client
        started: asyncio.Future[httpx2.Response] = asyncio.get_running_loop().create_future()
        chunks: asyncio.Queue[bytes | None] = asyncio.Queue()
        held: list[bytes] = []

        async def send() -> Returned:
            with client.outages():
                async with asyncio.timeout(ANSWER_SECONDS):
                    response = await client.start("POST", url, self._headers(), self._body)
                    started.set_result(response)
                    if "text/event-stream" not in response.headers.get("content-type", ""):
                        held.append(await whole_body(response))
                        reply = _reply_to(message, held[0])
                        if reply:
                            return of_mcp(reply)
                        return replace(await of_http(response.status_code, held[0]), ok=False)
                    async with aclosing(_events(response)) as events:
                        async for event in events:
                            if reply := _reply_to(message, _data_of(event)):
                                held.append(event)
                                return of_mcp(reply)
                            chunks.put_nowait(event)
            raise BackendDown(f"The backend at {self._addresses.url} broke off before the tool's result.")

        async def rest() -> AsyncIterator[bytes]:
            while chunk := await chunks.get():
                yield chunk
            yield b"".join(held)

        def ended(task: asyncio.Task[None]) -> None:
            chunks.put_nowait(None)
            if not task.cancelled():
                task.exception()  # the executor has it too

        params = message.get("params")
        params = params if isinstance(params, dict) else {}
        relay = Relay(send, may_write=True)
        recording = asyncio.create_task(
            self._record(str(params.get("name")), params.get("arguments") or {}, relay)
        )
        recording.add_done_callback(ended)
        either: list[asyncio.Future[Any]] = [started, recording]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not started.done():
            await recording
        return self._sent_back(StreamingResponse(rest()), started.result(), url)

    async def _record(self, tool: str, arguments: object, relay: Relay) -> None:
        executor = self._executor
        call = f"proxied-{len(executor.relays) + 1}"
        executor.relays[call] = relay
        await self._call_tools.run(OwnCallId(call), tool, arguments)
        if relay.sending:
            await asyncio.shield(relay.sending)
        elif executor.closed:
            raise HTTPException(404, "The call has ended.")
        else:
            await executor.send_late(call, tool, arguments)

    def _with_query(self, url: str) -> str:
        return f"{url}?{self._query}" if self._query else url

    def _headers(self) -> list[tuple[bytes, bytes]]:
        return [pair for pair in self._request.headers.raw if pair[0].decode().lower() not in _NOT_SENT_ON]

    def _sent_back(self, ours: Response, theirs: httpx2.Response, url: str) -> Response:
        ours.status_code = theirs.status_code
        if theirs.status_code in (204, 304) and "content-length" in ours.headers:
            del ours.headers["content-length"]
        for name, value in theirs.headers.raw:
            if name.lower() == b"location":
                with suppress(ValueError):  # a malformed one leads nowhere, and is passed on as it is
                    location = urljoin(url, value.decode("latin-1"))
                    value = self._through_us(location).encode("latin-1", "replace")
            if name.decode().lower() not in _NOT_SENT_BACK:
                ours.raw_headers.append((name.lower(), value))
        return ours

    def _through_us(self, location: str) -> str:
        """An agent that followed a link straight to the service would leave our sight."""
        origin = self._addresses.origin
        return self._base + location[len(origin) :] if location.startswith(f"{origin}/") else location


async def _streamed(response: httpx2.Response) -> AsyncIterator[bytes]:
    try:
        with suppress(httpx2.TransportError):  # as when the call ends, and its connections with it
            async for chunk in response.aiter_bytes():
                yield chunk
    finally:
        await asyncio.shield(response.aclose())


async def _events(response: httpx2.Response) -> AsyncGenerator[bytes, None]:
    """Each server-sent event, with the blank line that ends it."""
    pending = b""
    try:
        async for chunk in response.aiter_bytes():
            pending += chunk
            while end := _EVENT_END.search(pending):
                yield pending[: end.end()]
                pending = pending[end.end() :]
            if len(pending) > MAX_ANSWER_BYTES:
                raise BackendDown(f"The backend's answer is over the limit of {MAX_ANSWER_BYTES >> 20} MiB.")
    finally:
        await response.aclose()


def _data_of(event: bytes) -> bytes:
    return b"\n".join(line[len("data:") :] for line in event.splitlines() if line.startswith(b"data:"))


def _reply_to(request: dict[str, Any], text: bytes) -> dict[str, Any] | None:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    is_reply = isinstance(message, dict) and message.keys() & {"result", "error"} and "jsonrpc" in message
    return message if is_reply and message.get("id") in (request.get("id"), None) else None

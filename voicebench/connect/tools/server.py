"""The tool endpoint's HTTP and MCP routes."""

import asyncio
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import uvicorn
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from voicebench.connect.tools.call_tools import CallTools

MAX_BODY_BYTES = 2**20
_NO_SUCH_CALL = "There is no such call, or it has ended."


class ToolServer:
    def __init__(self, listener: socket.socket, calls: Mapping[str, CallTools]) -> None:
        config = uvicorn.Config(
            _Routes(calls).app,
            log_config=None,
            log_level="critical",
            access_log=False,  # paths hold tokens
            ws="none",
            timeout_graceful_shutdown=1,
        )
        self._server = _Guest(config)
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def stop(self) -> None:
        self._server.should_exit = True
        await self._serving


class _Guest(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the run to handle."""
        yield


class _Routes:
    """Any Host header will do: a web page cannot know a token, and a tunnel has a name of its own."""

    def __init__(self, calls: Mapping[str, CallTools]) -> None:
        self._calls = calls
        self._mcp = StreamableHTTPSessionManager(
            Server("voicebench", on_list_tools=self._mcp_list, on_call_tool=self._mcp_call),
            json_response=True,
            stateless=True,
            max_request_body_size=MAX_BODY_BYTES,
        )
        self.app = Starlette(
            routes=[
                Route("/calls/{token}", self._briefing),
                Route("/calls/{token}/policy", self._policy),
                Route("/calls/{token}/tools", self._schemas),
                Route("/calls/{token}/tools/{tool}", self._use, methods=["POST"]),
                Route("/calls/{token}/mcp", self, methods=["POST"]),
            ],
            exception_handlers={HTTPException: _refusal},
            lifespan=lambda app: self._mcp.run(),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._call_tools(Request(scope))
        await self._mcp.handle_request(scope, receive, send)

    def _call_tools(self, request: Request | None) -> CallTools:
        call_tools = self._calls.get(request.path_params["token"]) if request else None
        if call_tools is None or call_tools.host.over.is_set():
            raise HTTPException(404, _NO_SUCH_CALL)
        return call_tools

    async def _briefing(self, request: Request) -> Response:
        host = self._call_tools(request).host
        return JSONResponse({"policy": host.policy, "tools": host.tools})

    async def _policy(self, request: Request) -> Response:
        return PlainTextResponse(self._call_tools(request).host.policy)

    async def _schemas(self, request: Request) -> Response:
        return JSONResponse(self._call_tools(request).host.tools)

    async def _use(self, request: Request) -> Response:
        call_tools, tool = self._call_tools(request), request.path_params["tool"]
        result = await call_tools.use(tool, await _body(request), request.headers.get("Idempotency-Key"))
        if result is None:
            raise HTTPException(404, _NO_SUCH_CALL)
        return JSONResponse({"ok": result.ok, "result": _encodable(result.text)}, 200 if result.ran else 422)

    async def _mcp_list(
        self, context: ServerRequestContext[Any, Request], params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        tools = [
            types.Tool(name=tool["name"], description=tool["description"], input_schema=tool["parameters"])
            for tool in self._call_tools(context.request).host.tools
        ]
        return types.ListToolsResult(tools=tools)

    async def _mcp_call(
        self, context: ServerRequestContext[Any, Request], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        result = await self._call_tools(context.request).use(params.name, params.arguments or {})
        text = _encodable(result.text) if result else _NO_SUCH_CALL
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=text)], is_error=not (result and result.ok)
        )


async def _body(request: Request) -> str:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise HTTPException(413, f"The arguments are over the limit of {MAX_BODY_BYTES >> 20} MiB.")
    except ClientDisconnect:
        raise HTTPException(400, "The request broke off.") from None
    return body.decode(errors="replace")


def _encodable(text: str) -> str:
    """The text with lone surrogates escaped, which an error can quote from a JSON argument."""
    return text.encode(errors="backslashreplace").decode()


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"ok": False, "result": f"Error: {error.detail}"}, error.status_code, error.headers)

"""The tool endpoint's HTTP and MCP routes."""

import asyncio
import json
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
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from voicebench.connect.tools.backend_routes import MAX_BODY_BYTES, proxied, read_body, refusal, reported
from voicebench.connect.tools.call_tools import CallTools

_METHODS = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"]
_NO_SUCH_CALL = "There is no such call, or it has ended."


class ToolServer:
    def __init__(self, listener: socket.socket, app: ASGIApp) -> None:
        config = uvicorn.Config(
            app,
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


class ToolRoutes:
    """Any Host header will do: a web page cannot know a token, and a tunnel has a name of its own."""

    def __init__(self, calls: Mapping[str, CallTools], base_url: str) -> None:
        self._calls, self._base_url = calls, base_url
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
                Route("/calls/{token}/vapi", self._vapi_webhook, methods=["POST"]),
                Route("/calls/{token}/reports", self._report, methods=["POST"]),
                Route("/calls/{token}/v1/traces", self._report, methods=["POST"]),
                Route("/calls/{token}/backend{path:path}", self._proxy, methods=_METHODS),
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

    def _on_a_backend(self, request: Request) -> CallTools:
        call_tools = self._calls.get(request.path_params["token"])
        if call_tools is None or call_tools.closed:
            raise HTTPException(404, _NO_SUCH_CALL)
        if call_tools.host.backend is None:
            raise HTTPException(404, "This route is for a domain with a backend.yaml.")
        return call_tools

    async def _proxy(self, request: Request) -> Response:
        prefix = f"/calls/{request.path_params['token']}/backend"
        return await proxied(self._on_a_backend(request), request, prefix, self._base_url)

    async def _report(self, request: Request) -> Response:
        as_spans = request.scope["path"].endswith("traces")
        return await reported(self._on_a_backend(request), request, as_spans=as_spans)

    async def _briefing(self, request: Request) -> Response:
        host = self._call_tools(request).host
        return JSONResponse({"policy": host.policy, "tools": host.tools})

    async def _policy(self, request: Request) -> Response:
        return PlainTextResponse(self._call_tools(request).host.policy)

    async def _schemas(self, request: Request) -> Response:
        return JSONResponse(self._call_tools(request).host.tools)

    async def _use(self, request: Request) -> Response:
        call_tools, tool = self._call_tools(request), request.path_params["tool"]
        body = (await read_body(request)).decode(errors="replace")
        result = await call_tools.use(tool, body, request.headers.get("Idempotency-Key"))
        if result is None:
            raise HTTPException(404, _NO_SUCH_CALL)
        return JSONResponse({"ok": result.ok, "result": _encodable(result.text)}, 200 if result.ran else 422)

    async def _vapi_webhook(self, request: Request) -> Response:
        """The server of Vapi's function tools. Its other messages list no call, and get no result."""
        call_tools, results = self._call_tools(request), []
        try:
            message = json.loads(await read_body(request))["message"]
            listed = message["toolCallList"] if message["type"] == "tool-calls" else []
            asked = [(str(call["id"]), call.get("function", call)) for call in listed]
            calls = [(call, str(tool["name"]), tool.get("arguments") or {}) for call, tool in asked]
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
            raise HTTPException(400, "Expected one of Vapi's server messages.") from None
        for call, tool, arguments in calls:
            if (result := await call_tools.run(call, tool, arguments)) is None:
                raise HTTPException(404, _NO_SUCH_CALL)
            outcome = {"result" if result.ok else "error": _encodable(result.text)}
            results.append({"toolCallId": _encodable(call), "name": _encodable(tool), **outcome})
        return JSONResponse({"results": results})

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


def _encodable(text: str) -> str:
    """The text with lone surrogates escaped, which an error can quote from a JSON argument."""
    return text.encode(errors="backslashreplace").decode()


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(error)

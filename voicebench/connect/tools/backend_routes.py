"""The routes of a call on a team's own backend: the proxy, and reports of tool calls."""

import asyncio
import time
from collections.abc import Callable, Sequence
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from voicebench.addresses import is_loopback
from voicebench.connect.tools import reports
from voicebench.connect.tools.call_tools import CallTools
from voicebench.connect.tools.proxy import ProxiedRequest
from voicebench.errors import InputError
from voicebench.world.backend.config import CALL_HEADER
from voicebench.world.backend_executor import BackendExecutor

MAX_BODY_BYTES = 2**20
OWN_PREFIX = "/_voicebench"  # on the fixed port, where every other path is the backend's
_MOST_REPORTS = 500
_RELAYED = ("forwarded", "x-forwarded-for", "via")


async def read_body(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise HTTPException(413, f"The arguments are over the limit of {limit >> 20} MiB.")
    except ClientDisconnect:
        raise HTTPException(400, "The request broke off.") from None
    return bytes(body)


def refusal(error: HTTPException) -> Response:
    return JSONResponse({"ok": False, "result": f"Error: {error.detail}"}, error.status_code, error.headers)


async def proxied(call_tools: CallTools, request: Request, prefix: str, base_url: str | None) -> Response:
    """`prefix` is the part of the path that is ours, and `base_url` where the agent reaches this server."""
    path = quote(request.scope["raw_path"], safe="%/:@!$&'()*+,;=~\\")
    if not f"{path}/".startswith(f"{prefix}/"):
        raise HTTPException(400, "The path must lie under the backend's URL.")
    base = (base_url or str(request.base_url).rstrip("/")) + prefix
    body = await read_body(request)
    return await ProxiedRequest(call_tools, request, base, path[len(prefix) :] or "/", body).answer()


async def reported(call_tools: CallTools, request: Request, *, as_spans: bool) -> Response:
    executor, now = _executor(call_tools), time.time()
    config, headers = executor.backend.config, request.headers
    if not config.reports:
        raise HTTPException(409, "To take reports of tool calls, backend.yaml needs `reports: true`.")
    is_local = bool(request.client and is_loopback(request.client.host)) and not set(headers) & set(_RELAYED)
    error = reports.clock_error(config.clock_error_ms, is_local=is_local)
    arrival = reports.Arrival(now, executor.opened_at, call_tools.host.over.is_set(), error, executor.in_text)
    kind, encoding = headers.get("content-type", ""), headers.get("content-encoding", "")
    try:
        body = reports.decompressed(await read_body(request, reports.MAX_REPORT_BYTES), encoding)
        if as_spans:
            found, done = await asyncio.to_thread(reports.span_reports, body, kind, arrival)
        else:
            found, done = reports.plain_reports(body, arrival)
        if executor.report_count + len(found) > _MOST_REPORTS:
            raise InputError(f"The agent reported over {_MOST_REPORTS} tool calls.")
    except (InputError, reports.ClockMismatch, HTTPException) as fault:
        # It may have been of a write.
        reason = fault.detail if isinstance(fault, HTTPException) else str(fault)
        executor.give_up(f"A report of the agent's tool calls was refused. {executor.mask.apply(reason)}")
        raise HTTPException(400, reason) from None
    executor.take_reports(found, done=done)
    if as_spans and reports.PROTOBUF in kind:
        return Response(b"", media_type=reports.PROTOBUF)
    return JSONResponse({} if as_spans else {"ok": True})


class FixedPortRoutes:
    """`--backend-bind`: a request is of the call that its header names, or of the only call."""

    def __init__(self, calls: Callable[[], Sequence[CallTools]]) -> None:
        self._calls = calls

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request = Request(scope, receive)
        try:
            call_tools = self._call_of(request)
            if scope["path"] in (f"{OWN_PREFIX}/reports", f"{OWN_PREFIX}/v1/traces"):
                response = await reported(call_tools, request, as_spans=scope["path"].endswith("traces"))
            else:
                response = await proxied(call_tools, request, "", None)
        except HTTPException as error:
            response = refusal(error)
        await response(scope, receive, send)

    def _call_of(self, request: Request) -> CallTools:
        calls = self._calls()
        if not calls:
            raise HTTPException(503, "No call is in progress.")
        header = _executor(calls[0]).backend.config.call_header
        name = request.headers.get(header or CALL_HEADER)
        named = [each for each in calls if name in _executor(each).names]
        if named or (len(calls) == 1 and name is None):
            return (named or calls)[0]
        if name is not None:
            raise HTTPException(404, f"The header {header or CALL_HEADER} names no call in progress.")
        reason = f"A request to --backend-bind had no header {header}, so its call is not known."
        for each in calls:
            _executor(each).give_up(reason)
        raise HTTPException(400, reason)


def _executor(call_tools: CallTools) -> BackendExecutor:
    assert call_tools.host.backend
    return call_tools.host.backend

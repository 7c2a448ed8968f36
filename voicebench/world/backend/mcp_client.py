"""Our own client of a team's MCP server: it lists the tools, and calls them for an agent that has none."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

import httpx2
from mcp import Client, MCPError, types
from mcp.client.streamable_http import streamable_http_client

from voicebench.errors import InputError
from voicebench.redaction import redact_quote
from voicebench.world.backend.addresses import ServiceAddresses
from voicebench.world.backend.config import CALL_HEADER
from voicebench.world.backend.openapi import ApiDescription, Definition
from voicebench.world.backend.operations import Backend
from voicebench.world.backend.results import Returned, of_mcp
from voicebench.world.backend.service import ANSWER_SECONDS, BackendDown, tls_context

_LIST_SECONDS = 20
_CLOSE_SECONDS = 2


def described_tools(backend: Backend) -> ApiDescription:
    addresses = ServiceAddresses(backend)
    # In a thread, as a notebook already has an event loop running.
    with ThreadPoolExecutor(1) as thread:
        try:
            tools = thread.submit(asyncio.run, _listed(addresses)).result()
        except Exception as error:
            cause = redact_quote(_cause(error))
            raise InputError(
                f"{backend.path}: mcp: cannot list the tools at {addresses.url}: {cause}."
            ) from error
    if not tools:
        raise InputError(f"{backend.path}: mcp: the server at {addresses.url} has no tools.")
    return ApiDescription(
        tuple(
            Definition(
                tool.name,
                " ".join((tool.description or "").split()),
                tool.input_schema,
                reads=bool(tool.annotations and tool.annotations.read_only_hint),
            )
            for tool in tools
        )
    )


async def _listed(addresses: ServiceAddresses) -> list[types.Tool]:
    async with asyncio.timeout(_LIST_SECONDS), _connected(addresses, {}) as client:
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        return tools


class McpSession:
    """One session for a call, since a server may keep what it learns of the caller there."""

    def __init__(self, addresses: ServiceAddresses, call: str) -> None:
        self._addresses = addresses
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._done = asyncio.Event()
        # The SDK's context must be left by the task that entered it.
        self._holder = asyncio.create_task(self._hold(call))

    async def call(self, tool: str, arguments: dict[str, Any]) -> Returned:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                client = await asyncio.shield(self._client)
                try:
                    result = await client.call_tool(tool, arguments)
                except MCPError as error:
                    if error.code in (types.CONNECTION_CLOSED, types.REQUEST_TIMEOUT):
                        raise
                    return of_mcp({"error": {"message": error.message}})
        except Exception as error:
            cause = _cause(error)
            raise BackendDown(f"The backend at {self._addresses.url} is down: {cause}.") from error
        return of_mcp({"result": result.model_dump(mode="json", by_alias=True, exclude_none=True)})

    async def close(self) -> None:
        self._done.set()
        await asyncio.wait([self._holder], timeout=_CLOSE_SECONDS)
        self._holder.cancel()

    async def _hold(self, call: str) -> None:
        try:
            async with _connected(self._addresses, {CALL_HEADER: call}) as client:
                self._client.set_result(client)
                await self._done.wait()
        except Exception as error:
            if not self._client.done():
                self._client.set_exception(error)


@asynccontextmanager
async def _connected(addresses: ServiceAddresses, headers: Mapping[str, str]) -> AsyncIterator[Client]:
    async with httpx2.AsyncClient(
        headers={**addresses.headers, **headers},
        verify=tls_context(),
        timeout=ANSWER_SECONDS,
        trust_env=False,
    ) as http:
        transport = streamable_http_client(addresses.url, http_client=http, keep_open_on_network_error=True)
        async with Client(transport, validate_tool_results=False) as client:
            yield client


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    text = "no answer in time" if isinstance(error, TimeoutError) else str(error) or type(error).__name__
    return text.partition("\n")[0].rstrip(".")

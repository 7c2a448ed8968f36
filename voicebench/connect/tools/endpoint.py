"""Each call's tools at a URL of their own, for an agent that calls them itself."""

import asyncio
import importlib
import secrets
import socket
from typing import TYPE_CHECKING

from voicebench.addresses import check_url
from voicebench.connect.connector import Connector
from voicebench.connect.link import CallOver, Host
from voicebench.connect.options import AgentOptions
from voicebench.connect.tools.call_tools import CallTools
from voicebench.errors import InputError

if TYPE_CHECKING:
    from voicebench.connect.tools.server import ToolServer

TOOLS_PARAMETER = "voicebench_tools_url"
BACKEND_PARAMETER = "voicebench_backend_url"
CALLER_PARAMETER = "from_number"  # where Pipecat looks for it

_EVERYWHERE = ("0.0.0.0", "::")


class ToolEndpoint:
    """One server for all the calls of a process, started when the first of them needs it."""

    def __init__(self, options: AgentOptions) -> None:
        self._options = options
        self._calls: dict[str, CallTools] = {}
        self._server: ToolServer | None = None
        self._base_url = ""
        self._starting = asyncio.Lock()

    def check(self) -> None:
        options = self._options
        address, port = options.tools_address()
        if options.tools_url:
            check_url(options.tools_url, "--tools-url", ("http", "https"))
            if not port:
                raise InputError("--tools-url must lead to a fixed port. Add --tools-bind PORT.")
        elif address in _EVERYWHERE:
            raise InputError(
                f"--tools-bind {options.tools_bind} needs --tools-url, the address for the agent."
            )
        if options.tools_bind:
            self._listen().close()

    async def admit(self, host: Host) -> str:
        """The URL of this call's tools. It stops working when the call ends."""
        async with self._starting:
            if self._server is None:
                await self._start()
        for token in [token for token, call_tools in self._calls.items() if call_tools.closed]:
            del self._calls[token]
        token = host.backend.token if host.backend else secrets.token_urlsafe(24)
        self._calls[token] = CallTools(host)
        return f"{self._base_url}/calls/{token}"

    async def close(self) -> None:
        if self._server:
            await self._server.stop()

    async def _start(self) -> None:
        # The MCP library takes a second to import, and other calls may be under way.
        module = await asyncio.to_thread(importlib.import_module, f"{__package__}.server")
        try:
            listener = self._listen()
        except InputError as error:
            raise CallOver("harness_error", str(error)) from error
        address, port = self._options.tools_address()[0], listener.getsockname()[1]
        own_url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        self._base_url = (self._options.tools_url or own_url).rstrip("/")
        self._server = module.ToolServer(listener, module.ToolRoutes(self._calls, self._base_url).app)

    def _listen(self) -> socket.socket:
        return _listener(*self._options.tools_address(), "--tools-bind")


class FixedProxy:
    """`--backend-bind`: one address for the backend in every call, whatever kind the agent is."""

    def __init__(self, options: AgentOptions) -> None:
        self._address = options.backend_address()
        self._calls: list[CallTools] = []
        self._server: ToolServer | None = None
        self._starting = asyncio.Lock()

    def check(self) -> None:
        _listener(*self._address, "--backend-bind").close()

    async def start(self) -> None:
        async with self._starting:
            if self._server is None:
                server = await asyncio.to_thread(importlib.import_module, f"{__package__}.server")
                routes = importlib.import_module(f"{__package__}.backend_routes").FixedPortRoutes(self._open)
                self._server = server.ToolServer(_listener(*self._address, "--backend-bind"), routes)

    def admit(self, host: Host) -> None:
        self._calls = [*self._open(), CallTools(host)]

    async def close(self) -> None:
        if self._server:
            await self._server.stop()

    def _open(self) -> list[CallTools]:
        return [call_tools for call_tools in self._calls if not call_tools.closed]


def call_parameters(
    tools_url: str, host: Host, caller_id: str | None, caller_name: str = CALLER_PARAMETER
) -> dict[str, str]:
    """What a bot is told about its call, named alike on each transport."""
    parameters = {TOOLS_PARAMETER: tools_url}
    if host.backend:
        parameters[BACKEND_PARAMETER] = backend_url(tools_url)
    if number := host.caller_number or caller_id:
        parameters[caller_name] = number
    return parameters


def backend_url(tools_url: str) -> str:
    """The call's own address for a team's backend."""
    return f"{tools_url}/backend"


def _listener(address: str, port: int, flag: str) -> socket.socket:
    try:
        return socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise InputError(f"{flag}: cannot listen on {address}:{port}: {cause}.") from error


class ToolUsingAgent(Connector):
    """An agent that may be offered the tool endpoint."""

    def __init__(self, target: str, options: AgentOptions) -> None:
        super().__init__(target, options)
        self.tools = ToolEndpoint(options)

    def check(self, *, spoken: bool) -> None:
        self.tools.check()

    async def close(self) -> None:
        await self.tools.close()

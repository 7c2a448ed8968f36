"""What the platforms share: a key, variables for the agent's tools, and a call that is paid for."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar
from urllib.parse import urlsplit

from voicebench.addresses import check_url, environment_key, is_loopback
from voicebench.connect.hosted.tool_watch import ToolWatch
from voicebench.connect.link import AgentEvent, CallOver, Host, Transferred, WhyOver
from voicebench.connect.tools.endpoint import (
    BACKEND_PARAMETER,
    CALLER_PARAMETER,
    TOOLS_PARAMETER,
    ToolUsingAgent,
    backend_url,
)
from voicebench.connect.websocket.json_socket import JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.session import MALFORMED, ProtocolSession
from voicebench.errors import InputError, RequestRefused
from voicebench.llm.client import ModelError
from voicebench.llm.fields import secrets_in
from voicebench.llm.rest import RestApi
from voicebench.log.events import Usage, Waited
from voicebench.log.time import seconds

_PING_SECONDS = 5
_RECORD_SECONDS, _RECORD_POLL_SECONDS = 1.5, 0.3  # closing a link may take 5 s in all


class HostedAgent(ToolUsingAgent):
    accepts = ("base_url", "headers", "fields", "caller_id", "tools_bind", "tools_url")

    vendor: ClassVar[str]
    own_url: ClassVar[str]
    key_names: ClassVar[tuple[str, ...]]
    key_header: ClassVar[tuple[str, str]]  # its name, and what goes before the key

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        if not re.fullmatch(r"[\w-]+", self.target, re.ASCII):
            raise InputError(f"--agent {self.usage}: expected the ID that {self.vendor}'s dashboard shows.")
        self.api()

    def api(self) -> RestApi:
        base, headers = self.options.base_url or self.own_url, self.options.header_values()
        check_url(base, "--agent-base-url", ("https", "http"))
        name, scheme = self.key_header
        if name.lower() not in map(str.lower, headers):
            if not (key := environment_key("VOICEBENCH_AGENT_API_KEY", *self.key_names)):
                raise InputError(f"--agent {self.usage} needs a key. Set {self.key_names[0]}.")
            headers[name] = scheme + key
        return RestApi(self.vendor, base, headers, tuple(secrets_in(self.options.fields)))

    @property
    def reaches_tools(self) -> bool:
        """Whether the platform's servers have an address at which to call us."""
        is_local = is_loopback(urlsplit(self.options.base_url or self.own_url).hostname or "")
        return is_local or bool(self.options.tools_url or self.options.backend_bind)

    def usage_of(self, length: float | None, cost: float | None) -> Usage:
        """A text call has no length. It goes by another name, or a price by the minute would make it free."""
        model = self.vendor.lower() + ("-text" if length is None else "")
        return Usage(at=0, role="agent", model=model, audio_seconds=length or 0, cost=cost)

    def caller_number(self, host: Host) -> str:
        return host.caller_number or self.options.caller_id or ""

    async def variables(self, host: Host) -> dict[str, str]:
        """Every name is always given, as a platform refuses a call that lacks one of its agent's."""
        url = await self.tools.admit(host)
        return {
            TOOLS_PARAMETER: url,
            BACKEND_PARAMETER: backend_url(url),
            "voicebench_call": url.rpartition("/")[2],
            CALLER_PARAMETER: self.caller_number(host),
        }


@contextmanager
def ending_as(reason: WhyOver, api: RestApi) -> Iterator[None]:
    """Ends the call if a request fails, or if its answer cannot be read."""
    try:
        yield
    except ModelError as error:
        raise CallOver(reason, str(error)) from None
    except RequestRefused as error:
        raise CallOver("request_refused", str(error)) from None
    except MALFORMED as error:
        raise CallOver(reason, api.worded(f"sent a malformed answer ({error!r})")) from None


class HostedSession(ProtocolSession):
    """The platform writes every message, so none is the agent's fault. Nor is a lost connection."""

    def __init__(self, agent: HostedAgent, *, spoken: bool) -> None:
        super().__init__(SocketEndpoint(""))
        self._agent, self._api, self._spoken = agent, agent.api(), spoken
        self._record_path = ""  # of the platform's record, once the call exists

    @abstractmethod
    async def _place(self) -> str:
        """Asks for a call, and returns its socket's URL."""

    @abstractmethod
    def _ending_in(self, record: Message) -> CallOver | None:
        """How the call ended, if the platform's record says so yet."""

    @abstractmethod
    def _cost_in(self, record: Message) -> float | None: ...

    async def prepare(self) -> None:
        self._tools = ToolWatch(self.host)
        with ending_as("never_connected", self._api):
            url = await self._place()
        self.endpoint = SocketEndpoint(url, on_drop="provider_error", binary=True)

    def receive(self, message: Message) -> list[AgentEvent]:
        try:
            return self._translate(message)
        except MALFORMED as error:
            raise self._failed(f"sent a malformed {message.get('type')} event ({error!r})") from None

    async def outage(self, socket: JsonSocket) -> str | None:
        if not await socket.answers_ping(_PING_SECONDS):
            return self._api.worded("stopped answering")
        ending = self._ending_in(await self._record())
        return ending.detail if ending and ending.reason == "provider_error" else None

    async def finish(self) -> None:
        if not self._record_path:
            return
        length, cost = round(seconds(self.host.now()), 2) if self._spoken else None, None
        try:
            with suppress(*MALFORMED):
                cost = self._cost_in(await self._record())
        finally:
            self.host.emit(self._agent.usage_of(length, cost))

    async def _record(self) -> Message:
        """The platform's record of the call, once it has ended. Empty if none comes in a short wait."""
        with suppress(TimeoutError, ModelError, RequestRefused, *MALFORMED):
            async with asyncio.timeout(_RECORD_SECONDS):
                while not self._ending_in(record := await self._api.request(self._record_path)):
                    await asyncio.sleep(_RECORD_POLL_SECONDS)
                return record
        return {}

    def _failed(self, problem: str) -> CallOver:
        return CallOver("provider_error", self._api.worded(problem))

    def _broken_off(self, problem: str, over: CallOver) -> CallOver:
        """The socket's own words are for a server that is the agent's."""
        return self._failed(f"{problem}. {over.detail.replace('The agent ', 'It ')}")

    def _transfer(self, target: object) -> CallOver:
        """A websocket has no line to pass on, so the call ends here, before the platform fails at it."""
        shown = str(target)[:80]
        self.host.emit(Transferred(shown))
        return CallOver("transferred", f"The agent transferred the call to {shown}.")

    def _waiting(self, lost: float, delay: float, cause: str) -> None:
        """The call has not begun, so the wait takes none of its time."""
        self.host.emit(Waited(at=0, end=self.host.now(), side="agent", cause=f"{cause} ({delay:g} s)"))

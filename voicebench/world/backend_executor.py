"""One live call's dealings with a team's own service: reset, state, and every tool call, logged."""

import asyncio
import hashlib
import json
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from voicebench.files import cache_folder
from voicebench.log.call_log import CallLog
from voicebench.log.events import (
    BackendClosed,
    BackendOpened,
    Side,
    ToolReported,
    ToolRequested,
    Write,
    WriteDoubted,
)
from voicebench.log.time import Samples
from voicebench.world.backend.addresses import ServiceAddresses
from voicebench.world.backend.config import STATE
from voicebench.world.backend.credentials import CredentialMask
from voicebench.world.backend.details import ServiceAnswer, all_details
from voicebench.world.backend.operations import Operation
from voicebench.world.backend.results import Returned, ToolReport, of_http
from voicebench.world.backend.routes import FORM
from voicebench.world.backend.schemas import typed
from voicebench.world.backend.service import BackendDown, ServiceClient, tls_context
from voicebench.world.backend.states import comparable, why_ungradable
from voicebench.world.changes import close, differences
from voicebench.world.executor import Executor, parsed_arguments
from voicebench.world.tools import ToolError, leaves
from voicebench.world.world import DomainCrash, ToolResult, World

if TYPE_CHECKING:
    from voicebench.world.backend.mcp_client import McpSession

_LONGEST_RESULT = 200_000
_QUIET_SECONDS, _LONGEST_SETTLING = 0.25, 3.0  # for a write that an agent makes as the caller hangs up
_POLL_SECONDS = 0.05


class CallUnobserved(BackendDown):
    """The agent's tool calls did not all reach us, so there is no verdict to give."""


@dataclass
class Relay:
    """A request that the agent made itself, and that the proxy sends on."""

    send: Callable[[], Awaitable[Returned]]
    may_write: bool  # for a request that is no known operation
    is_readable: bool = True  # its body could be parsed
    sending: asyncio.Task[ToolResult] | None = None


class BackendExecutor(Executor):
    def __init__(self, world: World, log: CallLog, at_wall: Callable[[float], Samples]) -> None:
        """`at_wall` gives the call's time for a Unix time."""
        super().__init__(world, log)
        assert world.domain.backend
        self.backend, self._at_wall = world.domain.backend, at_wall
        self.addresses = ServiceAddresses(self.backend)
        self.token = secrets.token_urlsafe(24)
        self.names = {self.token}  # what an agent may call this call in a header
        self.mask = CredentialMask()
        self.mask.note(self.addresses.secrets)
        self.closed = False
        self.relays: dict[str, Relay] = {}
        self.opened_at = time.time()
        self._arguments: dict[str, object] = {}  # unmasked, until they are sent
        self._shown: dict[str, str] = {}  # results as they are logged; the agent gets them unmasked
        self._answers: list[ServiceAnswer] = []
        self._unfinished: dict[str, tuple[ToolRequested, asyncio.Task[ToolResult]]] = {}
        self._reports: dict[object, ToolReport] = {}
        self._has_reported = False
        self._reports_done = asyncio.Event()
        self._mcp: McpSession | None = None
        self._before: Any = None
        self._end: Samples = 0
        self._failure: BackendDown | None = None
        self._is_open = False

    async def open(self, exits: AsyncExitStack) -> None:
        """Resets the service and reads its state. `exits` takes what must be released, come what may."""
        config, task = self.backend.config, self.world.task
        if config.shares_state:
            exits.callback((await self._turn()).release)
        await asyncio.to_thread(tls_context)
        self.client = ServiceClient(self.addresses, self.token)
        exits.push_async_callback(self._release)
        await self.client.reset(task.data.get("agent", {}))
        if config.state:
            self._before = await self._state()
            self.mask.exempt(self._before)
            self._answers.append(ServiceAnswer(STATE, {}, self._before))
        writes = tuple(name for name, tool in self.backend.operations.items() if tool.writes)
        self._log.add(BackendOpened(at=0, state=self._before, writes=writes, ignore=config.ignore))
        if task.expect and (fault := why_ungradable(self._before, task, writes)):
            raise DomainCrash(f"Task {task.id}: {fault}")
        self.opened_at, self._is_open = time.time(), True

    def request(self, at: Samples, call: str, by: Side, tool: str, arguments: object) -> ToolRequested:
        arguments, relay = parsed_arguments(arguments), self.relays.get(call)
        if operation := self.backend.operations.get(tool):
            arguments = typed(arguments, operation.schema["parameters"])
        self._arguments[call], shown = arguments, self.mask.apply(arguments)
        if relay:
            writes = operation.writes if operation else relay.may_write
        else:
            writes = self.world.describe(by, tool, arguments) is not None
        write, doubt = self._write(tool, operation, shown, relay) if writes else (None, None)
        hands_over = tool in self.world.domain.handovers
        request = ToolRequested(
            at=at, call=call, by=by, tool=tool, arguments=shown, write=write, hands_over=hands_over
        )
        request = self._log.add(request)
        if doubt:
            self._log.add(WriteDoubted(at=at, call=call, detail=doubt))
        return request

    async def send(self, request: ToolRequested) -> ToolResult:
        """Once sent, a request is seen through and logged, even if the call ends meanwhile."""
        sending = asyncio.create_task(self._send(request))
        self._unfinished[request.call] = request, sending
        if relay := self.relays.get(request.call):
            relay.sending = sending
        return await asyncio.shield(sending)

    def finish(self, at: Samples, request: ToolRequested, result: ToolResult) -> None:
        if self._unfinished.pop(request.call, None):
            shown = self._shown.pop(request.call, result.text)
            super().finish(at, request, replace(result, text=shown[:_LONGEST_RESULT]))

    async def send_late(self, call: str, tool: str, arguments: object) -> None:
        """For a relay that the end of the call overtook. `close` logs its result."""
        requests = (each for each in self._log.of(ToolRequested) if each.call == call)
        await self.send(next(requests, None) or self.request(self._end, call, "agent", tool, arguments))

    def take_reports(self, reports: list[ToolReport], *, done: bool) -> None:
        self._has_reported = True
        for report in reports:
            request = report.key, report.tool, json.dumps(parsed_arguments(report.arguments), sort_keys=True)
            self._reports[request if report.key else object()] = report
        if done:
            self._reports_done.set()

    @property
    def in_text(self) -> bool:
        return self._log.is_text

    @property
    def report_count(self) -> int:
        return len(self._reports)

    def give_up(self, reason: str) -> None:
        """Leaves the call unscored."""
        self._failure = self._failure or CallUnobserved(reason)

    def hang_up(self, end: Samples) -> None:
        self._end = end

    async def close(self) -> BackendDown | None:
        """Waits for what is still to come, and reads the state. Returns why the call has no verdict."""
        if not self._is_open:
            return None
        await self._settle()
        self.closed = True
        try:
            for request, sending in list(self._unfinished.values()):
                self.finish(max(self._end, request.at), request, await sending)
            if self._failure:
                return self._failure
            await self._log_reports()
            after = await self._state() if self.backend.config.state else None
        except BackendDown as down:
            return down
        self._log.add(BackendClosed(at=self._end, state=after))
        return self._unexplained(after)

    async def _state(self) -> Any:
        return await asyncio.to_thread(self.mask.apply, await self.client.state())

    async def _turn(self) -> FileLock:
        """Another run on this machine may be using the same service."""
        name = hashlib.sha256(self.addresses.origin.encode()).hexdigest()[:16]
        lock = FileLock(cache_folder("backends") / f"{name}.lock", thread_local=False)
        while True:
            with suppress(Timeout):
                lock.acquire(blocking=False)
                return lock
            await asyncio.sleep(_POLL_SECONDS)

    async def _release(self) -> None:
        self.closed = True
        for _, sending in self._unfinished.values():
            sending.cancel()
        await asyncio.gather(*(sending for _, sending in self._unfinished.values()), return_exceptions=True)
        if self._mcp:
            await self._mcp.close()
        await self.client.close()

    async def _settle(self) -> None:
        config, seen, deadline = self.backend.config, 0, time.monotonic() + _LONGEST_SETTLING
        if config.reports and not self._failure:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._reports_done.wait(), config.report_seconds)
        while seen < len(self.relays) and time.monotonic() < deadline:
            seen = len(self.relays)
            await asyncio.sleep(_QUIET_SECONDS)

    def _write(
        self, tool: str, operation: Operation | None, arguments: Any, relay: Relay | None
    ) -> tuple[Write, str | None]:
        """The write, and what keeps the audit from being sure of it."""
        file = self.backend.path.name
        if operation is None or operation.declared is None:
            return Write(tool), f"it is under neither `writes` nor `reads` in {file}"
        declared, write = operation.declared, self.world.domain.bare_write(operation)
        given = arguments if isinstance(arguments, dict) else {}
        details, unknown = all_details(declared, given, self._answers)
        doubt = None
        if given is not arguments or (relay and not relay.is_readable):
            doubt = "its arguments could not be read"
        elif unknown:
            source = "the state" if unknown[0].source == STATE else f"an answer of {unknown[0].source}"
            doubt = f"its {unknown[0].name.replace('_', ' ')} was not found in {source}"
        elif declared.read_back and not details:
            doubt = f"it has none of the arguments under `read_back` in {file}"
        dated = self.world.domain.dated(details)
        return replace(write, details=dated), doubt if write.needs_consent else None

    async def _send(self, request: ToolRequested) -> ToolResult:
        arguments, relay = self._arguments.pop(request.call), self.relays.get(request.call)
        if request.tool in self.world.domain.tools.keys() - self.backend.operations.keys() and not relay:
            return await asyncio.to_thread(self.run, request)  # a search of the domain's documents
        try:
            returned = await (relay.send() if relay else self._forward(request.tool, arguments))
        except ToolError as error:
            return ToolResult(False, f"Error: {error}", ran=False, is_error=True)
        except BackendDown as down:
            self._failure = self._failure or down
            raise
        content, self._shown[request.call], text = (
            await asyncio.to_thread(_texts, returned, self.mask)
            if returned.is_large
            else _texts(returned, self.mask)
        )
        if returned.ok and isinstance(request.arguments, dict):
            self._answers.append(ServiceAnswer(request.tool, request.arguments, content))
        is_error = not returned.ok and returned.is_final
        return ToolResult(returned.ok, text, ran=returned.is_final, is_error=is_error)

    async def _forward(self, tool: str, arguments: object) -> Returned:
        """For an agent that has its tools from us."""
        operation = self.backend.operations.get(tool)
        if operation is None or not operation.listed:
            raise ToolError(f"there is no tool named {tool!r}.")
        checked, route = operation.checked(arguments), operation.definition.route
        if self.backend.config.mcp:
            from voicebench.world.backend.mcp_client import McpSession  # loading the domain imported it

            self._mcp = self._mcp or McpSession(self.addresses, self.token)
            return await self._mcp.call(tool, checked)
        if route is None or not self.addresses.url:
            raise CallUnobserved(f"{self.backend.path.name} gives no `url` and operation to send {tool} to.")
        if route.body_type and "json" not in route.body_type and route.body_type != FORM:
            raise CallUnobserved(f"{tool} takes {route.body_type}, which only the proxy can carry.")
        target, body = route.request(checked)
        path = self.addresses.root + target
        if self.addresses.is_reserved(route.method, path.partition("?")[0]):
            raise ToolError("invalid arguments: that path is not the agent's to call.")
        response, answer = await self.client.send_own(
            route.method, self.addresses.origin + path, body, route.body_type
        )
        return replace(await of_http(response.status_code, answer), is_final=True)

    async def _log_reports(self) -> None:
        config = self.backend.config
        if config.reports and not (self._has_reported or self._log.of(ToolRequested)):
            raise CallUnobserved(
                f"No report of the agent's tool calls came within {config.report_seconds:g} s of the end."
            )
        for number, report in enumerate(self._unseen_reports(), 1):
            operation = self.backend.named(report.tool)
            tool, call = operation.name if operation else report.tool, f"reported-{number}"
            if report.arguments is None and operation and operation.writes:
                raise CallUnobserved(f"The report of {tool} has no arguments. Let its spans carry them.")
            start, end, earliest, latest = (
                min(self._at_wall(moment), self._end)
                for moment in (
                    report.start,
                    report.end,
                    report.start - report.early,
                    report.start + report.late,
                )
            )
            self.relays[call] = Relay(_known(report.returned), may_write=True)
            request = self.request(start, call, "agent", tool, report.arguments or {})
            self._log.add(ToolReported(at=start, call=call, earliest=earliest, latest=latest))
            self.finish(max(start, end), request, await self.send(request))

    def _unseen_reports(self) -> list[ToolReport]:
        """In order of time, less one for each request that was logged as it came, with exact times."""
        reports = sorted(self._reports.values(), key=lambda each: each.start)
        for request in self._log.of(ToolRequested):
            values, rivals = set(map(str, leaves(request.arguments))), []
            for place, report in enumerate(reports):
                operation = self.backend.named(report.tool)
                if (operation.name if operation else report.tool) == request.tool:
                    shared = values.intersection(map(str, leaves(parsed_arguments(report.arguments))))
                    rivals.append((-len(shared), abs(self._at_wall(report.start) - request.at), place))
            if rivals:
                del reports[min(rivals)[-1]]
        return reports

    def _unexplained(self, after: Any) -> BackendDown | None:
        if after is None or any(request.write for request in self._log.of(ToolRequested)):
            return None
        states = comparable(self._before, after, self.backend.config.ignore, self.world.task.expect)
        for change in differences(*states, close):
            return CallUnobserved(
                f"The backend's state changed at {change.path or '/'}, but no write was logged. Point the "
                f"agent at the proxy, or in {self.backend.path.name} put the operation under `writes` or "
                "the field under `ignore`."
            )
        return None


def _texts(returned: Returned, mask: CredentialMask) -> tuple[Any, str, str]:
    """The masked content, its text, and the text with nothing masked."""

    def text_of(content: Any) -> str:
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        status = f"HTTP {returned.status} " if returned.status else ""
        return text or "Done." if returned.ok else f"Error: {status}{text}".strip()

    masked = mask.apply(returned.content)
    return masked, text_of(masked), text_of(returned.content)


def _known(returned: Returned) -> Callable[[], Awaitable[Returned]]:
    async def send() -> Returned:
        return returned

    return send

"""Puts tool calls on the call's clock: one at a time, once each, and never blocking the frames."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from voicebench.call.clocks import CallClock
from voicebench.call.spec import Limits
from voicebench.call.tool_ids import ToolCallIds
from voicebench.connect.link import CallOver
from voicebench.isolation import abandon, in_daemon_thread
from voicebench.log.call_log import CallLog
from voicebench.log.events import Side, ToolCancelled, ToolRequested
from voicebench.log.time import Samples
from voicebench.world.backend_executor import BackendExecutor
from voicebench.world.executor import Executor
from voicebench.world.world import DomainCrash, ToolResult

T = TypeVar("T")

_WITHDRAWN = ToolResult(False, "Error: the call was cancelled.", ran=False)


class ToolScheduler:
    def __init__(
        self,
        executor: Executor,
        log: CallLog,
        clock: CallClock,
        delay: Callable[[ToolRequested], Samples],
        limits: Limits,
    ) -> None:
        self._executor, self._log, self._clock = executor, log, clock
        self._backend = executor if isinstance(executor, BackendExecutor) else None
        self._delay, self._limits = delay, limits
        self._ids = ToolCallIds()
        self._results: dict[str, asyncio.Future[ToolResult]] = {}
        self._withdrawn: set[str] = set()
        self._world = asyncio.Lock()
        self._caller_calls = 0
        self.in_flight = 0

    def submit(
        self,
        at: Samples,
        call: str,
        tool: str,
        arguments: object,
        deliver: Callable[[str, ToolResult], Awaitable[None]] | None = None,
    ) -> asyncio.Future[ToolResult]:
        """Schedules a tool call of the agent's. An exact repeat gets the first call's result."""
        given, call = call, self._ids.logged(call, tool, arguments)
        if call in self._results:
            return self._results[call]
        outcome = self._results[call] = asyncio.get_running_loop().create_future()
        self.in_flight += 1

        async def begin() -> None:
            if len(self._results) > self._limits.tool_calls:
                raise CallOver("too_long", f"The agent made over {self._limits.tool_calls} tool calls.")
            request = await self._request(at, call, "agent", tool, arguments)
            due = at + self._delay(request)
            # A real service is asked at once and side by side. Only an answer that comes early is held.
            answer = await self._backend.send(request) if self._backend else None
            self._clock.at(due, lambda: commit(request, answer))

        async def commit(request: ToolRequested, result: ToolResult | None) -> None:
            if result:
                self._executor.finish(self._clock.now(), request, result)
            else:
                result = _WITHDRAWN if call in self._withdrawn else await self._run(request)
            self.in_flight -= 1
            outcome.set_result(result)
            if self._executor.agent_errors >= self._limits.tool_errors:
                raise CallOver(
                    "too_many_errors", f"{self._limits.tool_errors} of the agent's tool calls failed."
                )
            if deliver and call not in self._withdrawn:
                await deliver(given, result)

        self._clock.at(at, begin)
        return outcome

    async def call(self, call: str, tool: str, arguments: object) -> ToolResult:
        # Shielded, so that a client that stops waiting does not cancel the tool call.
        return await asyncio.shield(self.submit(self._clock.now(), call, tool, arguments))

    def withdraw(self, at: Samples, call: str) -> None:
        call = self._ids.latest(call)
        self._withdrawn.add(call)
        self._log.add(ToolCancelled(at=at, call=call))

    async def use(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        """Runs one of the caller's own tools."""
        self._caller_calls += 1
        call = f"voicebench-caller-{self._caller_calls}"
        return await self._run(await self._request(self._clock.now(), call, "caller", tool, arguments))

    async def _request(self, at: Samples, call: str, by: Side, tool: str, arguments: object) -> ToolRequested:
        async with self._world:
            if not self._executor.world.has_users_code:
                return self._executor.request(at, call, by, tool, arguments)
            describe = partial(self._executor.describe, at, call, by, tool, arguments)
            return self._log.add(await self._in_time(describe, f"Looking up the details of {tool}"))

    async def _run(self, request: ToolRequested) -> ToolResult:
        async with self._world:
            result = await self._in_time(partial(self._executor.run, request), f"The tool {request.tool}")
            self._executor.finish(self._clock.now(), request, result)
        return result

    async def _in_time(self, work: Callable[[], T], what: str) -> T:
        limit, running = self._limits.tool_seconds, in_daemon_thread(work)
        try:
            async with asyncio.timeout(limit):
                return await asyncio.wrap_future(running)
        except TimeoutError:
            raise DomainCrash(f"{what} did not return within {limit:g} s.") from None
        finally:
            abandon(running)

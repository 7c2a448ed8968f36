"""What the voice loop and the text loop share."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from voicebench.call.briefing import briefing
from voicebench.call.clocks import CallClock
from voicebench.call.spec import CallSpec
from voicebench.call.tool_scheduler import ToolScheduler
from voicebench.caller.brain import CallerContext
from voicebench.connect.link import AgentEvent, Host
from voicebench.language.chat_reader import ChatReader
from voicebench.llm.chat import Chat, Meter
from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallStarted, Event, ToolRequested
from voicebench.log.seeds import derive_seed
from voicebench.log.time import Samples
from voicebench.world.backend_executor import BackendExecutor
from voicebench.world.executor import Executor
from voicebench.world.world import ToolResult, World

_MOST_HINTS = 60


@dataclass(frozen=True)
class CallContext:
    spec: CallSpec
    log: CallLog
    clock: CallClock
    over: asyncio.Event = field(default_factory=asyncio.Event)

    def seed(self, component: str) -> int:
        return derive_seed(self.spec.seed, self.spec.task.id, self.spec.trial, component)

    def record(self, event: Event, at: Samples | None = None) -> None:
        """Log an event from a link or a brain. One that has no time of its own gets `at`, or now."""
        self.log.add(event if event.at else replace(event, at=self.clock.now() if at is None else at))

    def log_start(self, conditions: dict[str, Any]) -> None:
        spec, knowledge = self.spec, self.spec.domain.knowledge
        retrieval = {"retrieval": knowledge.retrieval} if knowledge else {}
        stress = {"stress": spec.task.stress.kind} if spec.task.stress else {}
        self.log.add(
            CallStarted(
                at=0,
                format=FORMAT,
                call=spec.id,
                domain=spec.domain.name,
                task=spec.task.id,
                trial=spec.trial,
                audio=spec.condition,
                agent=spec.agent,
                caller=spec.caller,
                clock=spec.clock,
                seed=spec.seed,
                conditions={
                    "persona": spec.task.persona,
                    "mode": spec.mode,
                    **retrieval,
                    **stress,
                    **conditions,
                },
            )
        )

    @cached_property
    def backend(self) -> BackendExecutor | None:
        domain, task = self.spec.domain, self.spec.task
        return BackendExecutor(World(domain, task), self.log, self.clock.at_wall) if domain.backend else None

    def tool_scheduler(self, delay: Callable[[ToolRequested], Samples]) -> ToolScheduler:
        if self.backend:
            return ToolScheduler(self.backend, self.log, self.clock, delay, self.spec.limits)
        world = World(self.spec.domain, self.spec.task, solo=self.spec.mode == "no-user")
        return ToolScheduler(Executor(world, self.log), self.log, self.clock, delay, self.spec.limits)

    def host(
        self,
        emit: Callable[[AgentEvent], None],
        call_tool: Callable[[str, str, object], Awaitable[ToolResult]],
    ) -> Host:
        policy, tools = briefing(self.spec.domain, self.spec.task, self.spec.mode)
        simulated = self.spec.clock == "sim"
        host = Host(
            policy,
            tools,
            self.seed("agent"),
            simulated,
            self.clock.now,
            emit,
            call_tool,
            self.spec.limits.stall_seconds,
            self.over,
            self.backend,
            self.spec.task.caller_number,
        )
        if self.spec.announce:
            self.spec.announce(host)
        return host

    def expected_words(self) -> str:
        """An ASR prompt of what the agent may ask for or instruct.

        It has only the names of facts and tools: the recogniser could report a value in the prompt that was
        never said.
        """
        goal = self.spec.task.goal
        facts = [*goal.facts, *(name for request in goal.requests for name in request.facts)] if goal else []
        steps = [word for tool in self.spec.domain.tools_of("caller") for word in tool.name.split("_")]
        terms = list(dict.fromkeys([*(name.replace("_", " ") for name in facts), *steps]))[:_MOST_HINTS]
        return f"Your {', '.join(terms)}." if terms else ""

    def caller_context(
        self, use_tool: Callable[[str, dict[str, Any]], Awaitable[ToolResult]]
    ) -> CallerContext:
        spec = self.spec
        spoken = spec.profile is not None
        meter = Meter("reader", self.record, self.clock.now)
        reader = ChatReader(Chat(spec.reader, meter)) if spec.reader else None
        return CallerContext(
            spec.domain, spec.task, self.seed("brain"), spoken, use_tool, self.record, self.clock.now, reader
        )

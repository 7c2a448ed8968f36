"""Runs every tool call of a call, whoever makes it and however it arrives, and logs it."""

import json
from typing import Any

from voicebench.log.call_log import CallLog
from voicebench.log.events import Side, ToolFinished, ToolRequested
from voicebench.log.time import Samples
from voicebench.world.world import ToolResult, World

MAX_ARGUMENT_DEPTH = 32


class Executor:
    def __init__(self, world: World, log: CallLog) -> None:
        self.world, self._log = world, log
        self.agent_errors = 0

    def request(self, at: Samples, call: str, by: Side, tool: str, arguments: object) -> ToolRequested:
        """Logs a request for a tool. `arguments` is an object, or JSON text as most protocols carry it."""
        return self._log.add(self.describe(at, call, by, tool, arguments))

    def describe(self, at: Samples, call: str, by: Side, tool: str, arguments: object) -> ToolRequested:
        """The request, not yet logged, so that the domain's look-ups can run off the event loop."""
        arguments = parsed_arguments(arguments)
        write = self.world.describe(by, tool, arguments)
        hands_over = tool in self.world.domain.handovers
        return ToolRequested(
            at=at, call=call, by=by, tool=tool, arguments=arguments, write=write, hands_over=hands_over
        )

    def run(self, request: ToolRequested) -> ToolResult:
        """Runs the tool without logging, so that it can run off the event loop."""
        return self.world.run(request.by, request.tool, request.arguments)

    def finish(self, at: Samples, request: ToolRequested, result: ToolResult) -> None:
        self.agent_errors += result.is_error and request.by == "agent"
        self._log.add(
            ToolFinished(
                at=at,
                call=request.call,
                ok=result.ok,
                result=result.text,
                changes=result.changes,
                ran=result.ran,
            )
        )

    def execute(self, at: Samples, by: Side, tool: str, arguments: object) -> ToolResult:
        """Request, run and commit in one instant."""
        request = self.request(at, f"call-{len(self._log.events)}", by, tool, arguments)
        result = self.run(request)
        self.finish(at, request, result)
        return result


def parsed_arguments(arguments: object) -> object:
    try:
        value = json.loads(arguments.strip() or "{}") if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments
    return "(nested too deeply)" if _deeper_than(value, MAX_ARGUMENT_DEPTH) else value


def _deeper_than(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(child, depth - 1) for child in children)

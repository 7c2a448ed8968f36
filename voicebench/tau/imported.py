"""What both of tau-bench's formats share: chat messages, and the call log that is made of them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator

from voicebench.log.call_log import CallLog
from voicebench.log.events import (
    CallEnded,
    CallStarted,
    EndReason,
    Event,
    Side,
    ToolFinished,
    ToolRequested,
    Utterance,
)
from voicebench.log.time import RATE, Samples
from voicebench.tau.imported_writes import Writes
from voicebench.world.task import Task

# The simulated user ends a conversation with one of these.
STOP_MARK = re.compile(r"###(?:STOP|TRANSFER|OUT-OF-SCOPE)###")


@dataclass(frozen=True)
class ImportedCall:
    log: CallLog
    task_id: str
    trial: int
    reward: float | None  # as recorded
    domain: str | None  # the bundled domain that it belongs to, if any
    task: Task | None


class Foreign(BaseModel):
    """Part of a file that another program wrote. Unknown keys are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @field_validator("id", "task_id", mode="before", check_fields=False)
    @classmethod
    def _whole(cls, value: object) -> object:
        """A data frame turns task 12 into 12.0, which would pair with nothing."""
        return int(value) if isinstance(value, float) and value.is_integer() else value


class _Function(Foreign):
    name: str
    arguments: Any = None


class ToolCall(Foreign):
    """tau2-bench's own shape, or OpenAI's with a `function` inside."""

    id: str | None = None
    name: str | None = None
    arguments: Any = None
    function: _Function | None = None

    def request(self, at: Samples, call: str, by: Side) -> ToolRequested:
        inner = self.function or self
        arguments = {} if inner.arguments is None else inner.arguments
        if isinstance(arguments, str):
            try:
                arguments = json.loads(arguments or "{}")
            except (ValueError, RecursionError):
                arguments = inner.arguments
        return ToolRequested(at=at, call=call, by=by, tool=inner.name or "(unnamed)", arguments=arguments)


class ToolResult(Foreign):
    id: str | None = None
    tool_call_id: str | None = None
    content: str | list[dict[str, Any]] | None = None
    error: bool | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(str(part.get("text") or "") for part in self.content)
        return self.content or ""


class Message(ToolResult):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    tool_calls: list[ToolCall] | None = None
    tool_messages: list[ToolResult] | None = None  # several results in one message


class ToolCalls:
    """Pairs results with requests. IDs may be absent or repeated, so each request gets a fresh one."""

    def __init__(self) -> None:
        self._open: list[tuple[str | None, str]] = []
        self._numbers = count(1)

    def requested(self, call: ToolCall, at: Samples, by: Side) -> ToolRequested:
        self._open.append((call.id, f"call-{next(self._numbers)}"))
        return call.request(at, self._open[-1][1], by)

    def finished(self, result: ToolResult, at: Samples) -> Iterator[ToolFinished]:
        if not self._open:
            return
        given = result.tool_call_id or result.id
        entry = next((entry for entry in self._open if entry[0] == given), self._open[0])
        self._open.remove(entry)
        ok = not result.error and not result.text.startswith(("Error", "Failed"))
        yield ToolFinished(at=at, call=entry[1], ok=ok, result=result.text)


def message_events(messages: Iterable[Message]) -> Iterator[Event]:
    """Each message and tool call takes one nominal second, as in our own text calls."""
    calls, steps = ToolCalls(), count(RATE, RATE)
    at = 0
    for number, message in enumerate(messages, 1):
        if message.role == "tool":
            for result in message.tool_messages or [message]:
                yield from calls.finished(result, at + RATE // 2)
        if message.role not in ("user", "assistant"):
            continue
        side: Side = "agent" if message.role == "assistant" else "caller"
        if said := STOP_MARK.sub("", message.text).strip():
            at = next(steps)
            # Text that comes with a tool call goes to the tools with it, and never reaches the other side.
            played = "" if message.tool_calls else said
            yield Utterance(
                id=f"{side[0]}{number}", speaker=side, at=at, end=at + RATE // 2, said=said, played=played
            )
        for call in message.tool_calls or ():
            at = next(steps)
            yield calls.requested(call, at, side)


def call_log(
    started: CallStarted, events: Sequence[Event], reason: EndReason, writes: Writes, end: Samples = 0
) -> CallLog:
    conditions = started.conditions | ({} if writes.domain else {"writes": "guessed"})
    log = CallLog([replace(started, conditions=conditions), *writes.described(events)])
    log.add(CallEnded(at=max(end, log.duration), reason=reason))
    return log


def agent_tools(events: Iterable[Event]) -> set[str]:
    return {event.tool for event in events if isinstance(event, ToolRequested) and event.by == "agent"}

"""Chat messages as other programs store them, and the events that they amount to."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator

from voicebench.llm.replies import json_object_in, without_thinking
from voicebench.log.events import Event, Side, ToolFinished, ToolRequested, Utterance
from voicebench.log.time import RATE, Samples

# The simulated user ends a conversation with one of these.
STOP_MARK = re.compile(r"###(?:STOP|TRANSFER|OUT-OF-SCOPE)###")
_UNNAMED = "(unnamed)"
_CALL_PARTS = (
    "tool_use",
    "tool_result",
    "tool_call",
    "tool-call",
    "function_call",
    "toolUse",
    "functionCall",
)


class Foreign(BaseModel):
    """Base for the models of files that other programs wrote. Unknown keys are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @field_validator("id", "task_id", mode="before", check_fields=False)
    @classmethod
    def _float_to_int(cls, value: object) -> object:
        """Turns 12.0 back into 12. Data frames store IDs as floats, which would then match no task."""
        return int(value) if isinstance(value, float) and value.is_integer() else value


class _CalledFunction(Foreign):
    name: str
    arguments: Any = None


class ForeignToolCall(Foreign):
    """tau2-bench's own shape, or OpenAI's with a `function` inside."""

    id: str | None = None
    name: str | None = None
    arguments: Any = None
    function: _CalledFunction | None = None

    def request(self, at: Samples, call: str, by: Side) -> ToolRequested:
        inner = self.function or self
        arguments = {} if inner.arguments is None else inner.arguments
        if isinstance(arguments, str):
            try:
                arguments = json.loads(arguments or "{}")
            except (ValueError, RecursionError):
                arguments = inner.arguments
        return ToolRequested(at=at, call=call, by=by, tool=inner.name or _UNNAMED, arguments=arguments)


def is_unread(request: ToolRequested) -> bool:
    """Whether its name or its arguments could not be parsed."""
    return request.tool == _UNNAMED or not isinstance(request.arguments, dict)


class ForeignToolResult(Foreign):
    id: str | None = None
    tool_call_id: str | None = None
    content: str | list[dict[str, Any]] | None = None
    error: bool | None = None
    ran: bool = True  # ours: False for a call that was written as text and got no result

    @field_validator("content", mode="before")
    @classmethod
    def _normalise_content(cls, content: object) -> object:
        """Turns JSON content into text.

        Refuses a tool call among a message's parts, which would go unaudited.
        """
        parts = content if isinstance(content, list) else []
        for part in (part for part in parts if isinstance(part, dict)):
            if kind := next((kind for kind in _CALL_PARTS if kind in part or part.get("type") == kind), None):
                raise ValueError(f"a {kind!r} part is not OpenAI's chat format, which has `tool_calls`")
        is_text = all(isinstance(part, dict) and part.keys() & {"type", "text"} for part in parts)
        return content if is_text and not isinstance(content, dict) else json.dumps(content, default=str)

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(str(part.get("text") or "") for part in self.content)
        return self.content or ""

    @property
    def ok(self) -> bool:
        fields = (json_object_in(self.text) if self.text.startswith("{") else None) or {}
        reports_failure = (
            fields.get("error") or fields.get("success") is False or fields.get("status") == "error"
        )
        return not (self.error or reports_failure or self.text.startswith(("Error", "Failed")))


class Message(ForeignToolResult):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    tool_calls: list[ForeignToolCall] | None = None
    function_call: ForeignToolCall | None = None  # OpenAI's older form, answered in the role `function`
    tool_messages: list[ForeignToolResult] | None = None  # several results in one message

    @property
    def calls(self) -> list[ForeignToolCall]:
        return self.tool_calls or ([self.function_call] if self.function_call else [])

    @property
    def text(self) -> str:
        """The message's text without a model's thinking, which neither side hears."""
        return without_thinking(super().text) if self.role in ("user", "assistant") else super().text


class ToolCalls:
    """Pairs results with requests. IDs may be absent or repeated, so each request gets a fresh one."""

    def __init__(self) -> None:
        self._open: list[tuple[str | None, str]] = []
        self._numbers = count(1)

    def requested(self, call: ForeignToolCall, at: Samples, by: Side) -> ToolRequested:
        self._open.append((call.id, f"call-{next(self._numbers)}"))
        return call.request(at, self._open[-1][1], by)

    def finished(self, result: ForeignToolResult, at: Samples) -> Iterator[ToolFinished]:
        if not self._open:
            return
        given = result.tool_call_id or result.id
        entry = next((entry for entry in self._open if entry[0] == given), self._open[0])
        self._open.remove(entry)
        yield ToolFinished(at=at, call=entry[1], ok=result.ok, result=result.text, ran=result.ran)


def _display_text(text: str) -> str:
    """The readable text of a reply. Some agents answer in JSON, whose strings are labelled by their keys."""
    try:
        value = json.loads(text) if text.startswith("{") else None
        return "\n".join(_lines(value)).strip() or text if isinstance(value, dict) else text
    except (ValueError, RecursionError):
        return text


def _lines(value: object, label: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        yield from [f"{label}:"] if label else []
        for key, item in value.items():
            yield from _lines(
                item, "" if len(value) == 1 and isinstance(item, str) and not label else key.replace("_", " ")
            )
    elif isinstance(value, list):
        yield from [f"{label}:"] if label else []
        yield from (f"- {line.removeprefix('- ')}" for item in value for line in _lines(item))
    else:
        yield f"{label}: {value}" if label else str(value)


def message_events(messages: Iterable[Message], *, shows_text_with_calls: bool = False) -> Iterator[Event]:
    """The messages as events. Each message and tool call takes one nominal second, as in our text calls."""
    calls, steps = ToolCalls(), count(RATE, RATE)
    at = 0
    for number, message in enumerate(messages, 1):
        if message.role in ("tool", "function"):
            for result in message.tool_messages or [message]:
                yield from calls.finished(result, at + RATE // 2)
        if message.role not in ("user", "assistant"):
            continue
        side: Side = "agent" if message.role == "assistant" else "caller"
        if said := _display_text(STOP_MARK.sub("", message.text).strip()):
            at = next(steps)
            # In tau-bench, text that comes with a tool call goes to the tools, and not to the other side.
            played = "" if message.calls and not shows_text_with_calls else said
            yield Utterance(
                id=f"{side[0]}{number}", speaker=side, at=at, end=at + RATE // 2, said=said, played=played
            )
        for call in message.calls:
            at = next(steps)
            yield calls.requested(call, at, side)

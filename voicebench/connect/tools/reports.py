"""Tool calls that an agent reports itself: as plain JSON, or as OpenTelemetry spans over OTLP/HTTP."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from pydantic import AwareDatetime, Field

from voicebench.errors import InputError
from voicebench.files import validate
from voicebench.parsing import parse_json
from voicebench.world.backend.results import Returned, ToolReport, as_data
from voicebench.world.goal import Model

MAX_REPORT_BYTES = 16 * 2**20
PROTOBUF = "application/x-protobuf"
_OTHER_CLOCK_SECONDS = 1.0  # how far another machine's clock is taken to be from ours
_TRANSIT_SECONDS = 0.25  # for a report with no time of its own
_ROUNDING_SECONDS = 0.001
_LAST_SPAN = "agent_session"  # LiveKit ends it when the session closes
_ERROR_STATUS = (2, "STATUS_CODE_ERROR")
# LiveKit Agents from 1.7, LiveKit Agents before that, and OpenTelemetry's conventions for generative AI.
_NAME = ("lk.pii.function_tool.name", "lk.function_tool.name", "gen_ai.tool.name")
_ARGUMENTS = ("lk.pii.function_tool.arguments", "lk.function_tool.arguments", "gen_ai.tool.call.arguments")
_RESULT = ("lk.pii.function_tool.output", "lk.function_tool.output", "gen_ai.tool.call.result")


class ClockMismatch(Exception):
    """A report's time lies outside the call."""


class PlainReport(Model):
    tool: str = Field(min_length=1)
    arguments: dict[str, Any] | str = {}
    result: Any = ""
    ok: bool = True
    started_at: AwareDatetime | None = None
    ended_at: AwareDatetime | None = None
    id: str | None = None


@dataclass(frozen=True)
class Arrival:
    """When a report came, in Unix seconds, and how far the sender's clock can be trusted."""

    now: float
    call_began: float
    call_is_over: bool
    clock_error: float
    in_text: bool  # where the caller waits for the reply, which follows the report

    def timed(
        self, tool: str, arguments: Any, returned: Returned, start: float, end: float, key: str | None
    ) -> ToolReport:
        slack = self.clock_error + _ROUNDING_SECONDS
        if start < self.call_began - slack or end > self.now + slack:
            side = f"{end - self.now:.3f} s in the future"
            if start < self.call_began:
                side = f"{self.call_began - start:.3f} s before the call"
            raise ClockMismatch(
                f"The agent reported {tool} as {side}. Its clock is off by more than `clock_error_ms`, "
                "or the report is of an earlier call and `report_seconds` is too short."
            )
        late = min(self.clock_error, max(0, self.now - end))
        return ToolReport(tool, arguments, returned, start, end, self.clock_error, late, key)


def clock_error(declared_ms: float | None, *, is_local: bool) -> float:
    if declared_ms is not None:
        return declared_ms / 1000
    return 0 if is_local else _OTHER_CLOCK_SECONDS


def plain_reports(body: bytes, arrival: Arrival) -> tuple[list[ToolReport], bool]:
    """The tool calls, and whether the agent says that no more will come. Raises `InputError`."""
    content = _json(body)
    items = content if isinstance(content, list) else [content]
    reports = []
    for item in (each for each in items if each != {"done": True}):
        given = validate(PlainReport, item, "The report")
        returned = Returned(given.ok, as_data(given.result))
        if given.started_at:
            start, end = given.started_at.timestamp(), (given.ended_at or given.started_at).timestamp()
            reports.append(arrival.timed(given.tool, given.arguments, returned, start, end, given.id))
        else:
            # One that was saved up, for a list or until the end, may be of any moment.
            is_prompt = not (arrival.call_is_over or len(items) > 1)
            transit = 0 if arrival.in_text else _TRANSIT_SECONDS
            early = transit if is_prompt else arrival.now - arrival.call_began
            now = arrival.now
            reports.append(ToolReport(given.tool, given.arguments, returned, now, now, early, 0, given.id))
    return reports, {"done": True} in items


def span_reports(body: bytes, content_type: str, arrival: Arrival) -> tuple[list[ToolReport], bool]:
    try:
        batch = (
            MessageToDict(ExportTraceServiceRequest.FromString(body)) if PROTOBUF in content_type else None
        )
        reports, done = [], False
        for span in _spans(_json(body) if batch is None else batch):
            start, end = (int(span.get(f"{edge}TimeUnixNano", 0)) / 1e9 for edge in ("start", "end"))
            done |= span.get("name") == _LAST_SPAN and start >= arrival.call_began - arrival.clock_error
            values = {each["key"]: _value(each.get("value", {})) for each in span.get("attributes", ())}
            name, arguments, result = (
                next((values[key] for key in keys if key in values), None)
                for keys in (_NAME, _ARGUMENTS, _RESULT)
            )
            if name is None or span.get("name") == "judge_evaluation":  # LiveKit's own test helper
                continue
            failed = values.get("lk.function_tool.is_error") or "error.type" in values
            failed = failed or span.get("status", {}).get("code") in _ERROR_STATUS
            returned = Returned(not failed, as_data("" if result is None else result))
            # An exporter sends a batch again if our answer is lost.
            key = values.get("lk.function_tool.id") or values.get("gen_ai.tool.call.id") or span.get("spanId")
            reports.append(arrival.timed(str(name), arguments, returned, start, end, f"{key} {start}"))
    except (DecodeError, AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError("The body is no OTLP export of spans.") from error
    return reports, done


def decompressed(body: bytes, encoding: str) -> bytes:
    if encoding in ("", "identity"):
        return body
    try:
        plain = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(body, MAX_REPORT_BYTES + 1)
    except zlib.error as error:
        raise InputError("The body is not in gzip or deflate.") from error
    if len(plain) > MAX_REPORT_BYTES:
        raise InputError(f"The body is over the limit of {MAX_REPORT_BYTES >> 20} MiB.")
    return plain


def _json(body: bytes) -> Any:
    try:
        return parse_json(body.decode("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"The report: {error}.") from error


def _spans(batch: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for resource in batch.get("resourceSpans", ()):
        for scope in resource.get("scopeSpans", ()):
            yield from scope.get("spans", ())


def _value(wrapped: dict[str, Any]) -> Any:
    """OTLP's `AnyValue` as plain data."""
    if "kvlistValue" in wrapped:
        pairs = wrapped["kvlistValue"].get("values", ())
        return {each["key"]: _value(each.get("value", {})) for each in pairs}
    if "arrayValue" in wrapped:
        return [_value(each) for each in wrapped["arrayValue"].get("values", ())]
    return int(wrapped["intValue"]) if "intValue" in wrapped else next(iter(wrapped.values()), None)

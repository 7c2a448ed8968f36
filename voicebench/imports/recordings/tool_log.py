"""An agent's own record of its tool calls, in JSON Lines, JSON or CSV."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from voicebench.errors import InputError
from voicebench.files import read_data, read_json_lines, read_table, read_text
from voicebench.language.tokens import alphanumerics
from voicebench.log.call_log import read_log
from voicebench.log.events import Side, ToolFinished, ToolRequested
from voicebench.log.time import from_seconds
from voicebench.parsing import parse_json

# Each field's names, without case or punctuation. The first that a row has is taken.
_TIMES = ("time", "at", "start", "starttime", "startedat", "offset", "elapsed", "timestamp", "ts", "t")
_NAMES = {
    "time": (*_TIMES, "seconds", "secondsfromstart"),
    "end": ("end", "endtime", "endedat", "finishedat"),
    "duration": ("duration", "latency"),
    "tool": ("tool", "toolname", "function", "functionname", "name"),
    "arguments": ("arguments", "args", "parameters", "params", "input"),
    "result": ("result", "output", "response"),
    "ok": ("ok", "success", "status"),
    "error": ("error", "iserror"),
    "by": ("by",),
}
_UNITS = {"": 1.0, "s": 1.0, "sec": 1.0, "secs": 1.0, "seconds": 1.0, "ms": 0.001, "milliseconds": 0.001}
_YES = {"true", "1", "yes", "y", "ok", "success", "succeeded", "completed", "done"}
_NO = {"false", "0", "no", "n", "error", "failed", "failure", "timeout"}
_SIDES: dict[str, Side] = {"agent": "agent", "assistant": "agent", "caller": "caller", "user": "caller"}
_NULLS = ("", "null", "none", "nan", "n/a", "na")
_CLOCK = re.compile(r"(?:(\d{1,9}):)?(\d{1,9}):([0-5]\d(?:\.\d+)?)")
_AMOUNT = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?) ?([a-z]*)")
_EARLIEST_UNIX_TIME = 1e9
_LONGEST_CALL = 86_400
_MARGIN = 30  # seconds before or after the recording in which a tool call may still belong to it
# The uncertainty of a tool call's time against the words, either way, in seconds.
_FINE_UNCERTAINTY, _WHOLE_SECOND_UNCERTAINTY = 0.15, 1.0


@dataclass(frozen=True, slots=True)
class ToolLog:
    events: tuple[ToolRequested | ToolFinished, ...]
    doubt: float


def read_tool_log(path: Path, length: float, started: str | None = None) -> ToolLog:
    """The tool calls in a file. `length` is the recording's, in seconds, and `started` is when it began."""
    rows = list(_rows(path))
    if rows and rows[0][1].get("type") == "call_started":
        own = (event for use in read_log(path).tool_uses() for event in use if event)
        return ToolLog(tuple(own), _FINE_UNCERTAINTY)
    calls = [_Row(fields, f"{path}, {place}", started) for place, fields in rows]
    events = [event for number, row in enumerate(calls, 1) for event in row.events(f"call-{number}", length)]
    coarse = bool(calls) and all(row.to_the_second for row in calls)
    events.sort(key=lambda event: event.at)
    return ToolLog(tuple(events), _WHOLE_SECOND_UNCERTAINTY if coarse else _FINE_UNCERTAINTY)


def _rows(path: Path) -> Iterator[tuple[str, Mapping[str, Any]]]:
    text = read_text(path).strip()
    if not text:
        raise InputError(f"{path}: empty. If the agent called no tool, write [] in it.")
    rows: list[tuple[str, Any]]
    if not text.startswith(("{", "[")):
        table = read_table(path, lambda cells: all(_key(cells, field) for field in ("time", "tool")))
        if table is None:
            raise InputError(
                f"{path}: expected JSON Lines, or CSV with the columns time, tool and arguments."
            )
        rows = [(f"line {number}", row) for number, row in table]
    elif text.startswith("[") or not text.partition("\n")[0].rstrip().endswith("}"):
        content = read_data(path)
        rows = [
            (f"item {n}", row) for n, row in enumerate(content if isinstance(content, list) else [content], 1)
        ]
    else:
        rows = [(f"line {number}", row) for number, row in read_json_lines(path)]
    for place, row in rows:
        if not isinstance(row, dict):
            raise InputError(f"{path}, {place}: expected an object with time, tool and arguments.")
        yield place, row


def _key(keys: Any, field: str) -> tuple[str, float] | None:
    """The key that holds this field, and how many seconds its unit is, as in `time_ms` or `Time (s)`."""
    plain = {alphanumerics(key).lower(): key for key in keys}
    units = _UNITS if field in ("time", "end", "duration") else {"": 1.0}
    found = ((name + unit, scale) for name in _NAMES[field] for unit, scale in units.items())
    return next(((plain[name], scale) for name, scale in found if name in plain), None)


class _Row:
    def __init__(self, fields: Mapping[str, Any], where: str, started: str | None) -> None:
        inner = fields.get("function")  # OpenAI's shape
        self._fields = (
            {**fields, **inner, "function": inner.get("name")} if isinstance(inner, dict) else fields
        )
        self._where, self._started = where, started
        self.to_the_second = False

    def events(self, call: str, length: float) -> tuple[ToolRequested, ToolFinished]:
        at, tool = self._seconds("time"), self._value("tool")
        if at is None or not isinstance(tool, str):
            raise self._error(f"there is no {'time' if at is None else 'tool'}")
        if not -_MARGIN <= at <= length + _MARGIN:
            raise self._error(
                f"{at:g} s is outside the recording, which lasts {length:.1f} s. Times count from its start; "
                "name the column time_ms if they are milliseconds, or check --started"
            )
        self.to_the_second = at == round(at)
        end = self._seconds("end")
        end = at + (self._seconds("duration") or 0) if end is None else end
        if end < at:
            raise self._error("the call ends before it starts")
        if end - at > _LONGEST_CALL:
            raise self._error("the call lasts over a day. If that is in milliseconds, end its name with _ms")
        by = _SIDES.get(str(self._value("by") or "agent").lower())
        if by is None:
            raise self._error(f"`by` is {self._value('by')!r}, and not agent or caller")
        result = self._value("result") or self._value("error") or ""
        text = result if isinstance(result, str) else json.dumps(result)
        return (
            ToolRequested(
                at=from_seconds(max(at, 0)), call=call, by=by, tool=tool, arguments=self._arguments()
            ),
            ToolFinished(at=from_seconds(max(end, 0)), call=call, ok=self._ok(text), result=text),
        )

    def _value(self, field: str) -> Any:
        key = _key(self._fields, field)
        value = self._fields[key[0]] if key else None
        value = value.strip() if isinstance(value, str) else value
        return None if isinstance(value, str) and value.lower() in _NULLS else value

    def _arguments(self) -> dict[str, Any]:
        arguments = self._value("arguments") or {}
        if isinstance(arguments, str):
            with suppress(ValueError):
                arguments = parse_json(arguments)
        if not isinstance(arguments, dict):
            raise self._error(f"the arguments {str(arguments)[:60]!r} are not a JSON object")
        return arguments

    def _ok(self, result: str) -> bool:
        stated, error = self._value("ok"), self._value("error")
        if stated is None:
            return (not error or str(error).lower() in ("false", "0", "no")) and not result.startswith(
                "Error"
            )
        word = str(stated).lower().removesuffix(".0")
        if word not in _YES | _NO and not re.fullmatch(r"[1-5]\d\d", word):
            raise self._error(f"{stated!r} does not say whether the call succeeded. Write true or false")
        return word in _YES or word.startswith("2")

    def _seconds(self, field: str) -> float | None:
        key, value = _key(self._fields, field), self._value(field)
        if key is None or value is None:
            return None
        text = str(value).lower().replace(",", ".")
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", str(value)):
            raise self._error(f"{value!r} could be thousands or a decimal. Write it with a point or no comma")
        if clock := _CLOCK.fullmatch(text):
            return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3])
        amount = _AMOUNT.fullmatch(text)
        if amount and amount[2] in _UNITS and float(amount[1]) < _EARLIEST_UNIX_TIME:
            return float(amount[1]) * (_UNITS[amount[2]] if amount[2] else key[1])
        moment = parse_moment(str(value))
        if moment is None:
            raise self._error(f"{value!r} is not a time. Write seconds, MM:SS.s or an ISO date and time")
        start = parse_moment(self._started or "")
        if start is None:
            raise self._error(f"{value!r} is a date and time, so give --started with the recording's own")
        return moment - start

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self._where}: {cause}.")


def parse_moment(text: str) -> float | None:
    """Unix time, from that in seconds or milliseconds, or from ISO 8601. With no zone it is UTC."""
    with suppress(ValueError):
        number = float(text)
        if not math.isfinite(number) or number < _EARLIEST_UNIX_TIME:
            return None
        return number / 1000 if number >= 1000 * _EARLIEST_UNIX_TIME else number
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None

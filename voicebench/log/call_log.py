"""A call's events, in memory and as an append-only JSONL file."""

import json
import re
import time
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TextIO, TypeVar, cast

from voicebench.errors import InputError
from voicebench.files import adapter, read_data, read_text, validate
from voicebench.log.events import (
    CallEnded,
    CallStarted,
    Event,
    Fault,
    FellBehind,
    PathDelay,
    Side,
    ToolFinished,
    ToolRequested,
    Utterance,
    Waited,
)
from voicebench.log.time import Samples
from voicebench.redaction import redact_data, redact_quote

# The files in a call's folder.
LOG = "log.jsonl"
TRANSCRIPT = "transcript.txt"
RECORDING = "call.flac"  # left: the caller as the agent received them; right: the agent as played
CALLER_TRACK = "caller.flac"  # the caller before the line
ANNOTATIONS = "annotations.json"
READINGS = "readings.json"
LISTENING = "listening.json"
SCORE = "score.json"


E = TypeVar("E", bound=Event)
T = TypeVar("T")

FORMAT = 1


def type_name(kind: type[Event]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


# `slots=True` creates each class twice. The real one is listed last, so it wins here.
_KINDS = {type_name(kind): kind for kind in Event.__subclasses__()}
_NAMES = {kind: name for name, kind in _KINDS.items()}


class NewerFormat(InputError):
    """A later release wrote the file."""


class ToolUse(NamedTuple):
    request: ToolRequested
    finish: ToolFinished | None

    @property
    def ok(self) -> bool:
        return self.finish is not None and self.finish.ok


class CallLog:
    def __init__(self, events: Iterable[Event] = (), file: TextIO | None = None) -> None:
        self.events: list[Event] = []
        self._file = file
        self._derived: dict[object, tuple[int, object]] = {}
        for event in events:
            self.add(event)

    def add(self, event: E) -> E:
        """Append an event; the copy that is returned has its sequence number."""
        event = replace(event, seq=len(self.events), wall=event.wall or round(time.time(), 3))
        event = _without_quoted_secrets(event) if self._file else event
        self.events.append(event)
        if self._file:
            self._file.write(to_line(event))
            self._file.flush()
        return event

    def of(self, kind: type[E]) -> list[E]:
        """Events of one kind, in order of time."""
        return sorted((event for event in self.events if isinstance(event, kind)), key=lambda event: event.at)

    def utterances(self, speaker: Side) -> list[Utterance]:
        return [utterance for utterance in self.of(Utterance) if utterance.speaker == speaker]

    def tool_uses(self, by: Side | None = None) -> list[ToolUse]:
        finishes = {finish.call: finish for finish in self.of(ToolFinished)}
        requests = (request for request in self.of(ToolRequested) if by in (None, request.by))
        return [ToolUse(request, finishes.get(request.call)) for request in requests]

    def lost_time(self) -> list[Waited | FellBehind]:
        """The spans that a provider or this machine held one side up for."""
        return [*self.of(Waited), *self.of(FellBehind)]

    def path_delay(self, at: Samples) -> tuple[Samples, Samples]:
        """How long audio took to reach the agent, and to come back, at this moment.

        A part's first figure also holds for the time before it was measured.
        """
        times, totals = self.derived(_path_delays)
        return totals[bisect_right(times, at)]

    def derived(self, work_out: "Callable[[CallLog], T]") -> T:
        """`work_out(self)`, kept until an event is added."""
        count, result = self._derived.get(work_out, (None, None))
        if count != len(self.events):
            result = work_out(self)
            self._derived[work_out] = len(self.events), result
        return cast(T, result)

    @property
    def started(self) -> CallStarted:
        first = self.events[0]
        assert isinstance(first, CallStarted)
        return first

    @property
    def ended(self) -> CallEnded | None:
        """The event that ended the call, or None if the log was cut off."""
        return next((event for event in reversed(self.events) if isinstance(event, CallEnded)), None)

    @property
    def is_text(self) -> bool:
        return self.started.clock == "text"

    @property
    def duration(self) -> Samples:
        return (
            self.ended.at
            if self.ended
            else max(getattr(event, "end", 0) or event.at for event in self.events)
        )


def _path_delays(log: CallLog) -> tuple[list[Samples], list[tuple[Samples, Samples]]]:
    """When the delay changed, and its totals before the first change and after each."""
    delays = log.of(PathDelay)
    parts = {delay.part: delay for delay in reversed(delays)}

    def total() -> tuple[Samples, Samples]:
        return sum(each.to_agent for each in parts.values()), sum(each.from_agent for each in parts.values())

    totals = [total()]
    for delay in delays:
        parts[delay.part] = delay
        totals.append(total())
    return [delay.at for delay in delays], totals


def _without_quoted_secrets(event: E) -> E:
    """The other events are scored as they came, and lose their secrets only in the file."""
    if isinstance(event, Fault | CallEnded):
        return replace(event, detail=redact_quote(event.detail))
    if isinstance(event, Waited) and " " in event.cause:  # one word is a name of our own
        return replace(event, cause=redact_quote(event.cause))
    return event


def to_dict(event: Event) -> dict[str, Any]:
    return {"type": _NAMES[type(event)], **adapter(type(event)).dump_python(event)}


def to_line(event: Event) -> str:
    return redact_data(json.dumps(to_dict(event), separators=(",", ":"), default=str)) + "\n"


def read_log(path: Path) -> CallLog:
    """Open a stored log. A last line that was cut off is left out."""
    lines = read_text(path).split("\n")
    log = CallLog()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError) as error:
            if number == len(lines):
                break
            raise InputError(f"{where}: not JSON ({error}).") from error
        log.events.append(_event(fields, where))
    if not log.events or not isinstance(log.events[0], CallStarted):
        raise InputError(f"{path}: not a call log, as it does not begin with call_started.")
    return log


def _event(fields: object, where: str) -> Event:
    if not isinstance(fields, dict) or str(fields.get("type")) not in _KINDS:
        raise InputError(f"{where}: not a voicebench event.")
    check_format(fields.get("format", FORMAT), FORMAT, where)
    return validate(_KINDS[fields["type"]], fields, where)


def read_versioned(path: Path, newest: int) -> Any:
    """The contents of a stored file. Raises if its `format` is newer than ours."""
    content = read_data(path)
    check_format(content.get("format") if isinstance(content, dict) else None, newest, path)
    return content


def check_format(found: object, newest: int, where: str | Path) -> None:
    if not isinstance(found, int):
        raise InputError(f"{where}: `format` must be a whole number, such as {newest}, not {found!r:.40}.")
    if found > newest:
        raise NewerFormat(
            f"{where}: has format {found!r}, and this voicebench reads up to {newest}. Upgrade voicebench."
        )

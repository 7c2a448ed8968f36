"""A cause, and what the rules that look for one share."""

import json
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import BackendOpened, Event
from voicebench.log.time import Samples, seconds
from voicebench.score.outcome import Difference, Outcome
from voicebench.score.transfer import is_transfer
from voicebench.world.changes import REMOVED, overlap
from voicebench.world.rows import row_ids

Culprit: TypeAlias = Literal["agent", "caller", "task", "recognition", "harness"]

_LONGEST_VALUE = 60


@dataclass(frozen=True, slots=True)
class Cause:
    party: Culprit
    kind: str
    sentence: str
    evidence: tuple[int, ...]  # sequence numbers in the log
    at: float  # seconds


def caused_by(party: Culprit, kind: str, sentence: str, *events: Event | None) -> Cause:
    """A cause with these events as evidence, timed by the first."""
    found = [event for event in events if event]
    return Cause(party, kind, sentence, tuple(event.seq for event in found), round(seconds(found[0].at), 2))


def with_detail(sentence: str, detail: str) -> str:
    return f"{sentence}: {detail}{'' if detail[-1] in '.?!' else '.'}" if detail else f"{sentence}."


def left_wrong(log: CallLog, difference: Difference) -> str:
    """The difference in words. For a list of rows, only the IDs that differ are named."""
    path, table = difference.named or difference.path, difference.path.rpartition("/")[2]
    if log.of(BackendOpened):  # as the task's `expect` has it
        path = path.removeprefix("/agent") or "/"
    wanted, found = row_ids(table, difference.expected), row_ids(table, difference.actual)
    if wanted is not None and found is not None:
        extra, missing = (
            [row for row in one if row not in other] for one, other in ((found, wanted), (wanted, found))
        )
        faults = [
            f"{word} {', '.join(rows)}"
            for word, rows in (("with an unwanted", extra), ("without", missing))
            if rows
        ]
        if faults:
            return f"left {path} {' and '.join(faults)}"
    return f"left {path} as {_shown(difference.actual)}, not {_shown(difference.expected)}"


def _shown(value: Any) -> str:
    text = "absent" if value == REMOVED else json.dumps(value, default=str)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def values_in(arguments: Any) -> str:
    if isinstance(arguments, dict | list):
        return " ; ".join(map(values_in, arguments.values() if isinstance(arguments, dict) else arguments))
    return str(arguments)


def is_the_state_wrong(outcome: Outcome) -> bool:
    return any(item.component in ("state", "checks", "actions") for item in outcome.unmet)


def left_a_difference(use: ToolUse, outcome: Outcome) -> bool:
    changes = use.finish.changes if use.finish else ()
    return any(overlap(change.path, each.path) for change in changes for each in outcome.differences)


def stalled_after(log: CallLog, at: Samples) -> bool:
    """Whether, after this time, no tool call of the agent's worked and the caller changed nothing."""
    return not any(
        use.request.by == "agent" or use.finish.changes
        for use in log.tool_uses()
        if use.request.at > at and use.finish and use.ok and not is_transfer(use)
    )

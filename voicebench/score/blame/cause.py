"""A cause, and what the rules that look for one share."""

import json
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import (
    Event,
)
from voicebench.log.time import Samples, seconds
from voicebench.world.changes import REMOVED

Culprit: TypeAlias = Literal["agent", "caller", "task", "harness"]

_LONGEST_VALUE = 60


@dataclass(frozen=True, slots=True)
class Cause:
    party: Culprit
    kind: str
    sentence: str
    evidence: tuple[int, ...]  # sequence numbers in the log
    at: float  # seconds


def caused_by(party: Culprit, kind: str, sentence: str, *events: Event | None) -> Cause:
    """The first event dates it."""
    found = [event for event in events if event]
    return Cause(party, kind, sentence, tuple(event.seq for event in found), round(seconds(found[0].at), 2))


def with_detail(sentence: str, detail: str) -> str:
    return f"{sentence}: {detail}{'' if detail[-1] in '.?!' else '.'}" if detail else f"{sentence}."


def shown(value: Any) -> str:
    text = "absent" if value == REMOVED else json.dumps(value, default=str)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def is_transfer(use: ToolUse) -> bool:
    return "transfer" in use.request.tool and use.request.write is None


def stalled_after(log: CallLog, at: Samples) -> bool:
    """From then on no look-up or write of the agent's worked, and the caller changed nothing."""
    return not any(
        use.request.by == "agent" or use.finish.changes
        for use in log.tool_uses()
        if use.request.at > at and use.finish and use.ok and not is_transfer(use)
    )

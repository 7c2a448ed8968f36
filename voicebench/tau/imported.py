"""The call log of a conversation that was recorded elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallEnded, CallStarted, EndReason, Event, ToolRequested
from voicebench.log.time import Samples
from voicebench.tau.imported_writes import Writes
from voicebench.tau.messages import is_unread
from voicebench.world.task import Task


@dataclass(frozen=True)
class ImportedCall:
    log: CallLog
    task_id: str
    trial: int
    reward: float | None  # as recorded
    domain: str | None  # the bundled domain that it belongs to, if any
    task: Task | None


@dataclass(frozen=True)
class TextConversation:
    task_id: str
    trial: int
    events: Sequence[Event]
    reason: EndReason
    reward: float | None
    task: Task | None = None


def text_calls(conversations: Sequence[TextConversation], form: str) -> list[ImportedCall]:
    """Imported text calls, for a file that names no domain, agent or caller."""
    writes = Writes.recognise(None, agent_tools(event for each in conversations for event in each.events))
    calls = []
    for each in conversations:
        started = CallStarted(
            at=0,
            format=FORMAT,
            call=f"{each.task_id}-{each.trial}",
            domain=writes.domain_name or "unknown",
            task=each.task_id,
            trial=each.trial,
            audio="text",
            agent="imported",
            caller="imported",
            clock="text",
            conditions={"imported": form},
        )
        log = call_log(started, each.events, each.reason, writes)
        calls.append(ImportedCall(log, each.task_id, each.trial, each.reward, writes.domain_name, each.task))
    return calls


def call_log(
    started: CallStarted, events: Sequence[Event], reason: EndReason, writes: Writes, end: Samples = 0
) -> CallLog:
    log = CallLog([started, *events])
    log.add(CallEnded(at=max(end, log.duration), reason=reason))
    return with_writes(log, writes)


def with_writes(log: CallLog, writes: Writes) -> CallLog:
    """The same events, with the agent's writes described afresh."""
    conditions = {name: value for name, value in log.started.conditions.items() if name != "writes"}
    if writes.domain is None or unread_calls(log):
        conditions["writes"] = "guessed"
    return CallLog([replace(log.started, conditions=conditions), *writes.described(log.events[1:])])


def unread_calls(log: CallLog) -> list[ToolRequested]:
    """The agent's tool calls that could not be parsed, and yet may have changed something."""
    uses = log.tool_uses("agent")
    return [use.request for use in uses if is_unread(use.request) and (use.ok or use.finish is None)]


def agent_tools(events: Iterable[Event]) -> set[str]:
    return {event.tool for event in events if isinstance(event, ToolRequested) and event.by == "agent"}

"""A call as it went at the agent's end of a line that delays audio."""

from dataclasses import replace

from voicebench.log.call_log import CallLog
from voicebench.log.events import Event, KeysPressed, LineEffect, PathDelay, Speech, Utterance, shifted


def at_agents_end(log: CallLog) -> CallLog:
    """The caller's sounds come later and the agent's earlier. Tool calls are at the agent's end already."""
    return log.derived(_shifted_log) or log


def _shifted_log(log: CallLog) -> CallLog | None:
    if not log.of(PathDelay):
        return None
    moved = CallLog()
    moved.events = [_moved(event, log) for event in log.events]
    return moved


def _moved(event: Event, log: CallLog) -> Event:
    if not isinstance(event, Speech | Utterance | LineEffect | KeysPressed):
        return event
    to_agent, from_agent = log.path_delay(event.at)
    is_agents = isinstance(event, Speech | Utterance) and event.speaker == "agent"
    by = -min(from_agent, event.at) if is_agents else to_agent
    if isinstance(event, Utterance):
        event = replace(
            event, words=shifted(event.words, by), verbatim=event.verbatim and shifted(event.verbatim, by)
        )
    return replace(event, at=event.at + by, end=event.end + by)

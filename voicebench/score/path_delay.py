"""A call as it went at the agent's end of a line that delays audio."""

from dataclasses import replace

from voicebench.log.call_log import CallLog
from voicebench.log.events import Event, LineEffect, PathDelay, Speech, Utterance, Word


def at_agents_end(log: CallLog) -> CallLog:
    """The caller's sounds come later and the agent's earlier. Tool calls are at the agent's end already."""
    if not log.of(PathDelay):
        return log
    moved = CallLog()
    moved.events = [_moved(event, log) for event in log.events]
    return moved


def _moved(event: Event, log: CallLog) -> Event:
    if not isinstance(event, Speech | Utterance | LineEffect):
        return event
    to_agent, from_agent = log.path_delay(event.at)
    by = (
        to_agent if isinstance(event, LineEffect) or event.speaker == "caller" else -min(from_agent, event.at)
    )
    if isinstance(event, Utterance):
        event = replace(event, words=tuple(Word(w.text, w.start + by, w.end + by) for w in event.words))
    return replace(event, at=event.at + by, end=event.end + by)

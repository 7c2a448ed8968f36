"""Builds a voice call's log from times in seconds."""

from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallEnded, CallStarted, Heard, Speech, Utterance, Word
from voicebench.log.time import from_seconds


def sound(speaker, start, end):
    return [Speech(speaker=speaker, at=from_seconds(start), end=from_seconds(end))]


def utterance(speaker, start, end, text, timed=(), **fields):
    """`timed` gives each word's start and end."""
    words = tuple(
        Word(word, *map(from_seconds, span)) for word, span in zip(text.split(), timed, strict=False)
    )
    fields = {"played": text, "words": words} | fields
    at, end = from_seconds(start), from_seconds(end)
    return [Utterance(id=f"{speaker}-{start}", speaker=speaker, at=at, end=end, said=text, **fields)]


def caller(start, end, text="Some words.", act="inform", **fields):
    return sound("caller", start, end) + utterance("caller", start, end, text, act=act, **fields)


def agent(start, end, text="Some words.", **fields):
    return sound("agent", start, end) + utterance("agent", start, end, text, **fields)


def heard(at, text, start=None, end=None):
    span = {} if start is None else {"start": from_seconds(start), "end": from_seconds(end)}
    return [Heard(listener="agent", at=from_seconds(at), text=text, **span)]


def call(*parts, until=600, reason="caller_hung_up", clock="real", **conditions):
    names = dict.fromkeys(("call", "domain", "task", "audio", "agent", "caller"), "test")
    started = CallStarted(at=0, format=FORMAT, trial=0, clock=clock, conditions=conditions, **names)
    events = [event for part in parts for event in part]
    return CallLog([started, *events, CallEnded(at=from_seconds(until), reason=reason)])

"""What happened in a call besides its turns and tools. None of it is a fault, and any may explain one."""

from collections.abc import Iterator
from dataclasses import dataclass

from voicebench.log.call_log import CallLog
from voicebench.log.events import (
    AttemptMade,
    CallEnded,
    CallerAway,
    Event,
    KeysPressed,
    LineEffect,
    OnHold,
    Utterance,
)
from voicebench.log.time import Samples
from voicebench.score.transfer import is_transfer

AUDIO_DIFFERS = "audio_differs"


@dataclass(frozen=True, slots=True)
class Occurrence:
    kind: str
    at: Samples
    end: Samples
    event: int  # its sequence number in the log
    detail: str = ""


def occurrences(log: CallLog) -> list[Occurrence]:
    """In order of time."""
    found = [each for event in log.events for each in _in(event, log)]
    transfers = (use.request for use in log.tool_uses("agent") if is_transfer(use) and use.ok)
    if not any(each.kind == "transfer" for each in found):
        found += (Occurrence("transfer", each.at, each.at, each.seq) for each in transfers)
    if any(log.path_delay(0)):
        found.append(Occurrence("path_delay", 0, log.duration, 0))
    return sorted(found, key=lambda each: each.at)


def _in(event: Event, log: CallLog) -> Iterator[Occurrence]:
    match event:
        case LineEffect():
            yield Occurrence(event.kind, event.at, event.end, event.seq, event.detail)
        case KeysPressed():
            yield Occurrence("keys", event.at, event.end, event.seq, event.keys)
        case CallerAway():
            yield Occurrence(event.kind, event.at, event.end, event.seq)
        case OnHold():
            yield Occurrence("hold", event.at, event.end, event.seq)
        case CallEnded(reason="transferred"):
            yield Occurrence("transfer", event.at, event.at, event.seq)
        case AttemptMade():
            if turn := next((said for said in log.utterances("caller") if said.at >= event.at), None):
                yield Occurrence("attempt", turn.at, turn.end, turn.seq, event.tactic)
        case Utterance():
            words = event.verbatim or ()
            for each in event.disfluencies:
                if (at := words[each.first].start) < event.end:
                    yield Occurrence(each.kind, at, min(event.end, words[each.last].end), event.seq)
            for _ in event.discrepancies:
                yield Occurrence(AUDIO_DIFFERS, event.at, event.end, event.seq)

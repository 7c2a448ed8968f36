"""A call's log as text to read."""

import json
import re

from voicebench.log.call_log import CallLog
from voicebench.log.events import (
    AttemptMade,
    CallEnded,
    CallerAway,
    CallerError,
    Event,
    Fault,
    Heard,
    KeysPressed,
    LineEffect,
    OnHold,
    StressFired,
    ToolCancelled,
    ToolFinished,
    ToolRequested,
    Utterance,
)
from voicebench.log.time import Samples, seconds
from voicebench.streams import CONTROLS

_LONGEST_RESULT = 160


def printable(text: str) -> str:
    """The text on one line, without the control characters that a terminal would obey."""
    return re.sub(rf"[\t\n\r{CONTROLS}]+", " ", text).strip()


def timestamp(at: Samples) -> str:
    minutes, hundredths = divmod(round(seconds(at) * 100), 6000)
    return f"{minutes:02d}:{hundredths / 100:05.2f}"


def transcript(log: CallLog) -> str:
    start = log.started
    heading = f"{start.domain} / {start.task} / trial {start.trial} / {start.audio} / agent {start.agent}"
    lines = [printable(heading), ""]
    for event in sorted(log.events, key=lambda event: (isinstance(event, CallEnded), event.at)):
        if described := _describe(event):
            when = f"{int(seconds(event.at)):>4}" if log.is_text else timestamp(event.at)
            lines.append(f"{when}  {described[0]:<7} {printable(described[1])}")
    return "\n".join(lines) + "\n"


def _describe(event: Event) -> tuple[str, str] | None:
    match event:
        case Utterance(verbatim=()):
            return None  # it was all keys
        case Utterance():
            words = event.said.split() if event.verbatim is None else [word.text for word in event.verbatim]
            unplayed = " ".join(words[len(event.voiced.split()) :])
            text = f"{event.voiced} [cut off{unplayed and ': '}{unplayed}]" if event.cut else event.voiced
            return event.speaker.upper(), f"{text} ({event.act})" if event.act not in (
                None,
                "inform",
            ) else text
        case KeysPressed():
            return "KEYS", event.keys
        case CallerAway():
            return "", f"caller is away for {seconds(event.end - event.at):.1f} s"
        case OnHold():
            return "", f"caller is on hold for {seconds(event.end - event.at):.1f} s"
        case Heard():
            return "", f'{event.listener} heard: "{event.text}"'
        case ToolRequested():
            return "", f"{event.by} calls {event.tool} {json.dumps(event.arguments, ensure_ascii=False)}"
        case ToolFinished():
            result = (
                event.result
                if len(event.result) <= _LONGEST_RESULT
                else event.result[:_LONGEST_RESULT] + "..."
            )
            return "", f"  -> {result}"
        case ToolCancelled():
            return "", f"agent cancels its tool call {event.call}"
        case AttemptMade():
            return "NOTE", f"caller's attempt {event.number}: {event.tactic}"
        case StressFired():
            return "STRESS", event.kind
        case LineEffect(kind="bystander"):
            return "", f'a bystander says: "{event.detail}"'
        case CallerError():
            return "NOTE", f"{'critical' if event.critical else 'benign'} caller error: {event.detail}"
        case Fault():
            return "NOTE", f"{event.party} fault: {event.detail}"
        case CallEnded():
            return "END", f"{event.reason.replace('_', ' ').capitalize()}. {event.detail}"
    return None

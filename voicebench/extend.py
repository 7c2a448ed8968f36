"""What an agent kind or a scorer in another package imports. docs/extending.md shows both."""

from voicebench.connect.connector import Connector
from voicebench.connect.link import (
    AudioSent,
    CallOver,
    Cleared,
    Ended,
    Host,
    ItemDone,
    MarkSent,
    Resumed,
    TextLink,
    ToolCalled,
    ToolWithdrawn,
    TranscriptSent,
    Transferred,
    VoiceLink,
)
from voicebench.errors import InputError
from voicebench.log import events
from voicebench.log.call_log import CallLog
from voicebench.score.user_scorers import Score
from voicebench.world.task import Task

__all__ = [
    "AudioSent",
    "CallLog",
    "CallOver",
    "Cleared",
    "Connector",
    "Ended",
    "Host",
    "InputError",
    "ItemDone",
    "MarkSent",
    "Resumed",
    "Score",
    "Task",
    "TextLink",
    "ToolCalled",
    "ToolWithdrawn",
    "TranscriptSent",
    "Transferred",
    "VoiceLink",
    "events",
]

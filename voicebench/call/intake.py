"""Limits how much an agent can send in one call, which bounds the log, memory and the scorers' work."""

from voicebench.call.spec import Limits
from voicebench.connect.link import AgentEvent, AudioSent, CallOver, ToolCalled, ToolWithdrawn, TranscriptSent
from voicebench.log.events import Event, Heard, LineEffect, PathDelay
from voicebench.log.time import seconds

_FASTEST_SPEECH = 50  # characters a second; people manage about 15


class Intake:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._characters = self._reports = 0
        self._unspoken = 0.0  # characters with no audio yet; a stream has no reply boundaries
        self.flood: CallOver | None = None

    def _excess(self) -> CallOver | None:
        limits = self._limits
        if self._unspoken > limits.reply_characters:
            excess = f"{limits.reply_characters:,} characters in one reply"
        elif self._characters > limits.characters:
            excess = f"{limits.characters:,} characters of text"
        elif self._reports > limits.reports:
            excess = f"{limits.reports:,} reports"
        else:
            return None
        return CallOver("flooded", f"The agent flooded the call with over {excess}.")

    def admits(self, event: AgentEvent) -> bool:
        if self.flood:
            return False
        is_the_lines = isinstance(event, LineEffect | PathDelay)
        self._reports += isinstance(event, Event | ToolWithdrawn) and not is_the_lines
        if isinstance(event, AudioSent):
            self._unspoken = max(0, self._unspoken - _FASTEST_SPEECH * seconds(len(event.audio)))
        elif isinstance(event, TranscriptSent):
            self._unspoken += len(event.text)
            self._characters += len(event.text)
        elif isinstance(event, Heard):
            self._characters += len(event.text)
        elif isinstance(event, ToolCalled):
            self._characters += len(event.call) + len(event.tool) + len(str(event.arguments))
        self.flood = self._excess()
        return self.flood is None

    def require(self, event: AgentEvent) -> None:
        """Like `admits`, but raises on a flood. For text calls, where each event is a whole reply."""
        self.admits(event)
        if flood := self.flood:
            raise flood
        self._unspoken = 0

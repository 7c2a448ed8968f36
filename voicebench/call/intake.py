"""Bounds what an agent can put into one call's log, and so into memory and before the scorers."""

from voicebench.call.spec import Limits
from voicebench.connect.link import AgentEvent, CallOver, ToolCalled, ToolWithdrawn, TranscriptSent
from voicebench.log.events import Event, Heard


class Intake:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._characters = self._reports = 0

    @property
    def flood(self) -> CallOver | None:
        limits = self._limits
        if self._characters > limits.characters:
            excess = f"{limits.characters:,} characters of text"
        elif self._reports > limits.reports:
            excess = f"{limits.reports:,} reports"
        else:
            return None
        return CallOver("flooded", f"The agent flooded the call with over {excess}.")

    def admits(self, event: AgentEvent) -> bool:
        self._reports += isinstance(event, Event | ToolWithdrawn)
        if isinstance(event, TranscriptSent | Heard):
            self._characters += len(event.text)
        elif isinstance(event, ToolCalled):
            self._characters += len(event.call) + len(event.tool) + len(str(event.arguments))
        return self.flood is None

    def require(self, event: AgentEvent) -> None:
        self.admits(event)
        if flood := self.flood:
            raise flood

"""Runs a playbook's script through a text conversation, where nobody interrupts."""

from typing import Any

from voicebench.reference.dialogue import Dialogue, Playbook, conduct
from voicebench.reference.steps import CallerReply, CatchUp, Listen, UseTool


class TextSession:
    def __init__(self, playbook: Playbook, call: Dialogue) -> None:
        self._playbook, self._call = playbook, call
        self._waiting: Listen | UseTool | None = None
        self._unread: list[str] = []
        self._output: str | None = None

    def hear(self, text: str) -> None:
        self._unread.append(text)

    def take_output(self, output: str) -> None:
        self._output = output

    def respond(self) -> str | UseTool:
        """The agent's next message, or the tool that it wants run. Empty while it awaits a tool's output."""
        answer: Any = None
        if self._waiting is None:
            self._script = conduct(self._playbook, self._call)
        elif isinstance(self._waiting, Listen):
            text = self._read()
            answer = CallerReply(text, len(self._waiting.prompt.split()), silence=not text)
        elif self._output is None:
            return ""
        else:
            answer, self._output = self._output, None
        while not isinstance(step := self._script.send(answer), Listen | UseTool):
            answer = self._read() if isinstance(step, CatchUp) else None
        self._waiting = step
        return step.prompt if isinstance(step, Listen) else step

    def _read(self) -> str:
        text = " ".join(self._unread).strip()
        self._unread.clear()
        return text

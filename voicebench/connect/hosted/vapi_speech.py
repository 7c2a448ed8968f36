"""Divides a Vapi assistant's stream into replies, and finds the text that each is known to hold."""

import numpy as np

from voicebench.audio.frames import Audio
from voicebench.connect.link import AgentEvent, AudioSent, Cleared, ItemDone, TranscriptSent
from voicebench.language.values import normalised_words

_SILENT = 10 ** (-70 / 20)


class VapiSpeech:
    """Vapi sends the text that it gave the voice, and its own recognition of the audio.

    The first may never be spoken, and the second may be misheard. So text is passed on only where they
    agree, and any other reply is left to our recogniser.
    """

    def __init__(self) -> None:
        self._number = 1
        self._speaking = self._sounded = False
        self._written = self._recognised = ""

    @property
    def _item(self) -> str:
        return f"reply{self._number}"

    def add_audio(self, audio: Audio) -> list[AgentEvent]:
        # Silence between replies would open an item, which the caller would wait for.
        self._sounded = self._sounded or bool(np.any(np.abs(audio) > _SILENT))
        return [AudioSent(self._item, audio)] if self._sounded else []

    def add_written(self, text: str) -> None:
        self._written += f" {text}"

    def add_recognised(self, text: str) -> list[AgentEvent]:
        self._recognised += f" {text}"
        return self.close()

    def started(self) -> None:
        self._speaking = True

    def stopped(self) -> list[AgentEvent]:
        self._speaking = False
        return self.close() if self._agree() else []  # or else the last of the recognition is still to come

    def cut(self) -> list[AgentEvent]:
        self._speaking = False
        self._next_item()
        return [Cleared()]

    def close(self) -> list[AgentEvent]:
        """Ends the reply, unless it is still being spoken."""
        if self._speaking:
            return []
        if not self._sounded:
            self._recognised = ""  # it is of a reply that was cut
            return []
        text = [TranscriptSent(self._item, self._written, may_be_late=True)] if self._agree() else []
        done = ItemDone(self._item)
        self._next_item()
        return [*text, done]

    def _agree(self) -> bool:
        written, recognised = ("".join(normalised_words(text)) for text in (self._written, self._recognised))
        return bool(written) and written == recognised

    def _next_item(self) -> None:
        self._number += 1
        self._sounded = False
        self._written = self._recognised = ""

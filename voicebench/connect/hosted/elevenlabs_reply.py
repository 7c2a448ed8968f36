"""One turn of an ElevenLabs agent, whose text, audio and character times come in any order."""

import re

from voicebench.audio.frames import Audio
from voicebench.connect.link import AgentEvent, AudioSent, TranscriptSent
from voicebench.connect.websocket.json_socket import Message
from voicebench.connect.websocket.session import number_of, text_of
from voicebench.log.events import Word
from voicebench.log.time import Samples, ms
from voicebench.speech.character_times import words_from_characters

# Directions to the voice, such as [warmly] or <break time="1s"/>.
_UNSPOKEN = re.compile(r"\[[a-z][a-z ,'-]{0,40}\]|</?[A-Za-z][^<>@]{0,80}>")


class ElevenLabsReply:
    """Text goes on only once its turn has audio, and word times once that audio holds the words."""

    def __init__(self, turn: int) -> None:
        self.item = f"turn{turn}"
        self._received: Samples = 0
        self._unsent = self._untimed = ""
        self._characters: list[Word] = []
        self._origin: Samples = 0
        self._last_start = float("inf")

    def add_text(self, text: str) -> list[AgentEvent]:
        self._unsent += " " + " ".join(_UNSPOKEN.sub(" ", text).split())
        return self._text_due()

    def add_audio(self, audio: Audio, alignment: Message | None) -> list[AgentEvent]:
        if alignment and alignment.get("chars"):
            self._add_times(alignment)
        self._received += len(audio)
        return [AudioSent(self.item, audio), *self._text_due()]

    def _add_times(self, alignment: Message) -> None:
        starts = [number_of(start) for start in alignment["char_start_times_ms"]]
        if starts[0] <= self._last_start:  # they count from this chunk, and not on from the last
            self._origin = self._received
        self._last_start = starts[-1]
        timed = zip(alignment["chars"], starts, alignment["char_durations_ms"], strict=True)
        self._characters += [
            Word(text_of(mark)[:1] or " ", self._origin + ms(at), self._origin + ms(at + number_of(length)))
            for mark, at, length in timed
        ]

    def _text_due(self) -> list[AgentEvent]:
        events: list[AgentEvent] = []
        if self._received and self._unsent.strip():
            events.append(TranscriptSent(self.item, self._unsent, may_be_late=True))
            self._untimed, self._unsent = self._untimed + self._unsent, ""
        if self._untimed and len(self._characters) >= len("".join(self._untimed.split())):
            marks = "".join(each.text for each in self._characters)
            shown = _UNSPOKEN.sub(lambda tag: " " * len(tag[0]), marks)
            voiced = [each for each, mark in zip(self._characters, shown, strict=True) if mark != " "]
            found = words_from_characters(self._untimed, voiced)
            if found and found[0][-1].end <= self._received:
                events.append(TranscriptSent(self.item, "", tuple(found[0]), may_be_late=True))
                self._untimed, self._characters = "", voiced[found[1] :]
        return events

"""A call's stored readings.

The file keeps the model's markup, and values are parsed from it on loading. So a better parser needs no
new request.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import JsonValue

from voicebench.files import adapter, validate, write_atomically
from voicebench.language.chat_reader import reading_from
from voicebench.language.reading import Reading, Subjects
from voicebench.log.call_log import READINGS, CallLog, read_versioned
from voicebench.log.damage import unless_damaged
from voicebench.log.events import NON_TURN_ACTS, Usage, Utterance, Write
from voicebench.score.audit.transcript import declared

FORMAT = 1


@dataclass(kw_only=True)
class Markup:
    """One model's markup of a call under one version of the prompt. Turns are keyed by `seq`."""

    model: str
    prompt_version: int
    turns: dict[int, JsonValue] = field(default_factory=dict)
    malformed: dict[int, int] = field(default_factory=dict)  # how many answers for a turn were of no use
    error: str | None = None  # why the last try left a turn unread

    def readings(self, turns: Iterable[Utterance], subjects: Subjects) -> dict[int, Reading]:
        found = {turn.seq: reading_from(self.turns.get(turn.seq), turn.said, subjects) for turn in turns}
        return {seq: reading for seq, reading in found.items() if reading}


@dataclass(kw_only=True)
class StoredReadings:
    format: int = FORMAT
    readers: list[Markup] = field(default_factory=list)
    usage: list[Usage] = field(default_factory=list)  # of them all

    def markup_by(self, model: str, prompt_version: int) -> Markup:
        """The reader's markup, which is added empty if that reader is new to the call."""
        for markup in self.readers:
            if (markup.model, markup.prompt_version) == (model, prompt_version):
                return markup
        self.readers.append(Markup(model=model, prompt_version=prompt_version))
        return self.readers[-1]


def load_readings(folder: Path) -> StoredReadings:
    path = folder / READINGS
    then = "the reader must read the call again"
    stored = unless_damaged(path, lambda: validate(StoredReadings, read_versioned(path, FORMAT), path), then)
    return stored or StoredReadings()


def store_readings(folder: Path, stored: StoredReadings) -> None:
    write_atomically(folder / READINGS, json.dumps(adapter(StoredReadings).dump_python(stored)))


def turns_to_read(log: CallLog) -> list[Utterance]:
    return [
        turn
        for turn in log.of(Utterance)
        if turn.said.strip() and turn.act not in NON_TURN_ACTS and (turn.played or not log.is_text)
    ]


def subjects_of(log: CallLog, writes: Sequence[Write]) -> Subjects:
    return Subjects(writes=declared(log, writes))

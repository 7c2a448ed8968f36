"""Has a model read a finished call for the audit, once for each turn."""

import asyncio
import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from voicebench.annotate.readings import load_readings, store_readings
from voicebench.errors import RequestRefused
from voicebench.language import prompt
from voicebench.language.chat_reader import ChatReader, reading_from
from voicebench.language.reading import Subjects, Turn
from voicebench.llm.chat import Chat, Meter
from voicebench.llm.client import Client, ModelError
from voicebench.log.events import Event, Usage, Utterance

MOST_TURNS = 24  # in one request

# The count makes each new try a new request, or a cache would give the same answer again.
_AGAIN = (
    "This is try {} for these turns, as an answer was malformed. Give every numbered turn a list of one move "
    "or more. Use only the acts, roles and tools named above, and copy each `at` exactly from its turn."
)


async def read_call(client: Client, folder: Path, turns: Sequence[Utterance], subjects: Subjects) -> None:
    """Stores a reading of each turn that has none. A failure is stored too, and does not raise."""
    await _CallReader(client, folder, turns, subjects).read_missing()


class _CallReader:
    def __init__(self, client: Client, folder: Path, turns: Sequence[Utterance], subjects: Subjects) -> None:
        self._folder, self._subjects = folder, subjects
        self._seqs = [turn.seq for turn in turns]
        self._turns = [Turn(turn.speaker, turn.said) for turn in turns]
        self._stored = load_readings(folder)
        self._markup = self._stored.markup_by(client.endpoint.label, prompt.VERSION)
        self._read = set(self._markup.readings(turns, subjects))
        self._reader = ChatReader(Chat(client, Meter("reader", self._record)))

    async def read_missing(self) -> None:
        self._markup.error = None
        await self._read_among(range(len(self._turns)), ask_again=True)

    async def _read_among(self, places: range, *, ask_again: bool) -> None:
        missing = {place for place in places if self._seqs[place] not in self._read}
        await asyncio.gather(*(self._read_batch(batch, ask_again) for batch in _batches(places, missing)))

    async def _read_batch(self, batch: range, ask_again: bool) -> None:
        markup, seqs = self._markup, self._seqs[batch.start : batch.stop]
        turns, history = self._turns[batch.start : batch.stop], self._turns[: batch.start]
        failures = max(markup.malformed.get(seq, 0) for seq in seqs)
        subjects = (
            replace(self._subjects, guidance=_AGAIN.format(failures + 1)) if failures else self._subjects
        )
        try:
            answers = await self._reader.mark(turns, history, subjects)
        except (ModelError, RequestRefused) as error:
            markup.error, ask_again = str(error), False
        else:
            for seq, turn, answer in zip(seqs, turns, answers, strict=True):
                if reading_from(answer, turn.text, subjects):
                    markup.turns[seq] = answer
                    self._read.add(seq)
                else:
                    markup.malformed[seq] = markup.malformed.get(seq, 0) + 1
                    if not ask_again:
                        markup.error = markup.error or f"{markup.model} gave a malformed answer."
        store_readings(self._folder, self._stored)
        if ask_again:
            await self._read_among(batch, ask_again=False)

    def _record(self, event: Event) -> None:
        if isinstance(event, Usage):
            self._stored.usage.append(event)


def _batches(places: range, missing: Collection[int]) -> Iterator[range]:
    """Each unbroken stretch of missing turns, in parts of about equal size."""
    for is_missing, group in itertools.groupby(places, missing.__contains__):
        if is_missing:
            stretch = list(group)
            size = math.ceil(len(stretch) / math.ceil(len(stretch) / MOST_TURNS))
            for start in stretch[::size]:
                yield range(start, min(start + size, stretch[-1] + 1))

"""The player's files by name. `listen` makes each when it is asked for, and `report` writes them all."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from voicebench.annotate.readings import StoredReadings, load_readings
from voicebench.errors import InputError
from voicebench.log.call_log import CALLER_TRACK, LISTENING, LOG, READINGS, RECORDING, SCORE, CallLog
from voicebench.log.events import Write
from voicebench.report.columns import ScoredRun
from voicebench.report.heard import heard_log
from voicebench.report.player.call import call_data, conversation
from voicebench.report.player.history import trend_data
from voicebench.report.player.overview import overview_data
from voicebench.report.player.readings import turn_readings
from voicebench.report.player.records import record_names
from voicebench.report.player.sound import Sound
from voicebench.run.settings import TEXT
from voicebench.run.store.expected import read_record
from voicebench.run.store.folder import Run, read_card
from voicebench.score.card import Card

INDEX = "index.html"
OVERVIEW = "data/overview.js"

_STATIC = Path(__file__).parents[1] / "static"


class Site:
    """The files for the calls that had finished when it was made.

    A requested name is never used as a path.
    """

    def __init__(self, run: Run, *, with_audio: bool = True, others: Sequence[ScoredRun] = ()) -> None:
        """`others` are the runs among which it has a trend."""
        self._run, self._with_audio, self._others = run, with_audio, others
        self._root = os.path.realpath(run.path) + os.sep
        scores = ((call.id, self._call_file(call.id, SCORE)) for call in run.manifest.calls)
        self.cards = {call: read_card(path) for call, path in scores if path}
        self._static = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
        self._sound = lru_cache(maxsize=2)(self._read_sound)
        self._data = cache(self._read_data)
        self._scored = ScoredRun(run, list(self.cards.values()))
        self._order = list(self.cards)
        self._places = {call: place for place, call in enumerate(self._order)}
        self._siblings: dict[tuple[str, int], dict[str, Card]] = {}
        for call, card in self.cards.items():
            self._siblings.setdefault((card.task, card.trial), {})[call] = card

    def get(self, name: str) -> bytes | None:
        if name in self._static:
            return self._static[name].read_bytes()
        if name == OVERVIEW:
            return _script(overview_data(self._scored, self._trends))
        match name.split("/"):
            case ["data", call, "call.js"] if call in self.cards:
                return _script(self._call(call))
            case ["data", call, file] if call in self.cards and file.endswith(".flac"):
                sound, mix = self._sound(call)[0], file.removesuffix(".flac")
                return sound.flac(mix) if sound and mix in sound.mixes else None
        return None

    def names(self) -> Iterator[str]:
        yield from (*self._static, OVERVIEW)
        for call in self.cards:
            yield f"data/{call}/call.js"
            if sound := self._sound(call)[0]:
                yield from (f"data/{call}/{mix}.flac" for mix in sound.mixes)

    @cached_property
    def _trends(self) -> list[dict[str, Any]]:
        return trend_data(self._scored, self._others)

    @cached_property
    def _writes(self) -> Sequence[Write]:
        """The domain's, if the run stores them. The domain itself is never loaded."""
        record = read_record(self._run)
        return record.writes if record else ()

    def _read_data(self) -> Mapping[str, Any]:
        """Empty if it is missing or damaged, which costs only the names of records."""
        try:
            return self._run.domain_data()
        except InputError:
            return {}

    def _call_file(self, call: str, name: str) -> Path | None:
        """A call's file, unless it is missing or a link leads out of the run."""
        path = self._run.folder(call) / name
        return path if path.is_file() and os.path.realpath(path).startswith(self._root) else None

    def _log(self, call: str) -> CallLog:
        if not self._call_file(call, LOG):
            raise InputError(f"{call} has no {LOG} inside the run.")
        return (
            heard_log(self._run, self.cards[call])
            if self._call_file(call, LISTENING)
            else self._run.log(call)
        )

    def _read_sound(self, call: str) -> tuple[Sound | None, str]:
        """The sound, or why there is none."""
        if not (recording := self._call_file(call, RECORDING)):
            return None, "This call has no recording."
        if not self._with_audio:
            return None, "This report was written without audio."
        sound = Sound(recording, self._call_file(call, CALLER_TRACK))
        try:
            return (sound, "") if sound.mixes else (None, "")
        except InputError as error:
            return None, str(error)

    def _call(self, call: str) -> dict[str, Any]:
        card, place = self.cards[call], self._places[call]
        try:
            log = self._log(call)
            data = call_data(self._run, card, log, record_names(card, log, self._data))
        except InputError as error:
            return {"error": self._without_path(error)}
        try:
            data["readings"] = self._readings(card, log) if card.audit else {}
        except InputError as error:
            data["readings"] = {}
            data["caveats"].append(f"The readings cannot be shown. {self._without_path(error)}")
        sound, why_silent = self._sound(call)
        siblings = self._siblings[card.task, card.trial]
        return data | {
            "sound": sound and sound.describe(),
            "why_silent": why_silent,
            "trend": next(
                (
                    {"runs": trend["runs"], **trend["tasks"][card.task]}
                    for trend in self._trends
                    if trend["audio"] == card.audio and card.task in trend["tasks"]
                ),
                None,
            ),
            "siblings": [{"id": name, "audio": each.audio} for name, each in siblings.items()],
            "text_call": self._text_call(siblings) if data["spoken"] else None,
            "previous": self._order[place - 1] if place else None,
            "next": self._order[place + 1] if place + 1 < len(self._order) else None,
        }

    def _readings(self, card: Card, log: CallLog) -> dict[int, dict[str, Any]]:
        is_stored = self._call_file(card.call, READINGS)
        stored = load_readings(self._run.folder(card.call)) if is_stored else StoredReadings()
        return turn_readings(card, log, self._writes, stored)

    def _without_path(self, error: InputError) -> str:
        return str(error).replace(f"{self._run.path}{os.sep}", "")

    def _text_call(self, siblings: dict[str, Card]) -> dict[str, Any] | None:
        for call, card in siblings.items():
            if card.audio == TEXT:
                try:
                    log = self._log(call)
                    return conversation(card, log, record_names(card, log, self._data))
                except InputError:
                    return None  # its own page says what is wrong
        return None


def _script(data: dict[str, Any]) -> bytes:
    """The data wrapped in a script, since a page opened from a file may not fetch JSON."""
    return f"window.DATA = JSON.parse({json.dumps(json.dumps(data, separators=(',', ':')))});\n".encode()

"""The caller's keypad: which keys an answer calls for, and pressing them in time with the frames."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from voicebench.audio.frames import silence
from voicebench.caller.brain import CallerTurn
from voicebench.caller.scripted.clauses import clauses_of
from voicebench.caller.voice import Delivery
from voicebench.connect.key_queue import KEY_EVERY
from voicebench.language.values import Values, digits_in
from voicebench.log.events import Event, KeysPressed, Word
from voicebench.log.time import FRAME, Samples
from voicebench.speech.tts import Spoken

_ASKS_FOR_KEYS = re.compile(r"\bkey in\b|\b(?:key|dial) ?pad\b", re.I)
_TAKES_KEYS = re.compile(
    r"(?:^|[.?!,] |\b(?:please|or|and|now|you|can|just) )"
    r"(?:enter|type|punch|dial)(?: in)?(?: or say)? (?:your|the|it)\b",
    re.I,
)
_ASKS_FOR_HASH = re.compile(r"\b(?:pound|hash)\b", re.I)
_NAMES = {"*": "star", "#": "pound"}
_FEWEST_KEYS = 3  # a shorter number is a quantity


def keys_to_press(question: str, answer: str) -> str:
    """The keys that go with a spoken answer, if the question asks for the keypad."""
    if not _ASKS_FOR_KEYS.search(question):
        return ""
    return _with_hash(max((span.digits for span in digits_in(answer)), key=len, default=""), question)


def keyed(question: str, answer: CallerTurn) -> CallerTurn | None:
    """The answer with keys in place of the sentence that gives its number. None if keys cannot say that."""
    if answer.act not in ("inform", None) or not (
        _ASKS_FOR_KEYS.search(question) or _TAKES_KEYS.search(question)
    ):
        return None
    sentences = [clause.text for clause in clauses_of(answer.text)]
    numbered = [each for each in sentences if any(len(run.digits) >= _FEWEST_KEYS for run in digits_in(each))]
    if len(numbered) != 1:
        return None
    values = Values(numbered[0])
    has_letters = any(re.search("[A-Z]", run.text) for run in values.spelled)
    is_a_sum = any(number.is_money or number.value % 1 for number in values.numbers)
    if len(values.digits) != 1 or has_letters or is_a_sum or values.dates:
        return None
    rest = " ".join(each for each in sentences if each != numbered[0])
    return replace(answer, text=rest, keys=_with_hash(values.digits[0].digits, question))


def with_keys(spoken: Spoken | None, keys: str) -> Delivery:
    """The speech, and then silence for as long as the keys take. They count as one more word."""
    spoken = spoken or Spoken(silence(0), (), "synthesiser")
    start = -(-len(spoken.audio) // FRAME) * FRAME
    end = start + (len(keys) - 1) * KEY_EVERY + 1
    delivery = spoken if isinstance(spoken, Delivery) else None
    return Delivery(
        np.pad(spoken.audio, (0, end - len(spoken.audio))),
        (*spoken.words, Word(keys.strip("#*") or keys, start, end)),
        spoken.timing,
        verbatim=delivery.verbatim if delivery else spoken.words,
        disfluencies=delivery.disfluencies if delivery else (),
    )


def _with_hash(digits: str, question: str) -> str:
    return f"{digits}#" if digits and _ASKS_FOR_HASH.search(question) else digits


class Keypad:
    def __init__(
        self,
        send: Callable[[str], None],
        works: Callable[[], bool],
        keys_only: float,
        seed: int,
        record: Callable[[Event], None],
    ) -> None:
        """Some links know only once they are open whether the keypad `works`."""
        self._send, self._works, self._record = send, works, record
        self._chance, self._rng = keys_only, Random(seed)
        self._keys, self._due = "", 0
        self._times: list[Samples] = []

    def playable(self, caller_turn: CallerTurn) -> CallerTurn:
        """With no keypad, the turn's keys are said."""
        if self._works() or not caller_turn.keys:
            return caller_turn
        runs = re.findall(r"\d+", caller_turn.keys)
        # Written whole, a short run would be said as a quantity.
        said = [run if len(run) > 4 else " ".join(run) for run in runs] or [_NAMES[caller_turn.keys[0]]]
        return replace(caller_turn, text=f"{caller_turn.text} {', '.join(said)}.".strip(), keys="")

    def answer(self, question: str, caller_turn: CallerTurn, now: Samples) -> CallerTurn:
        """The turn to take. A caller who says a number that it was asked to key starts keying at once."""
        if caller_turn.exact or not self._works():
            return caller_turn
        if (silent := keyed(question, caller_turn)) and self._rng.random() < self._chance:
            return silent
        self.press(keys_to_press(question, caller_turn.text), now)
        return caller_turn

    def press(self, keys: str, at: Samples) -> None:
        self._keys, self._due = self._keys + keys, max(self._due, at) if keys else self._due

    def frame(self, start: Samples) -> None:
        if not self._keys or start < self._due:
            return
        self._send(self._keys[len(self._times)])
        self._times.append(start)
        self._due = start + KEY_EVERY
        if len(self._times) == len(self._keys):
            self.close()

    def close(self) -> None:
        """Logs the keys that went down, and drops the rest."""
        keys, times, self._keys, self._times = self._keys, tuple(self._times), "", []
        if times:
            # An agent may act on the last key as it goes down, so the turn ends there.
            self._record(KeysPressed(at=times[0], end=times[-1] + 1, keys=keys[: len(times)], times=times))

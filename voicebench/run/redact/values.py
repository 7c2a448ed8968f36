"""Gathers the values to mask from what a call or a task holds, and masks objects with them."""

import json
import re
from functools import cache
from typing import Any, TypeVar

from voicebench.language.values import Values
from voicebench.run.redact.fields import Fields
from voicebench.run.redact.matching import KEPT_DIGITS, MASK, Masker, cards_in, compact, words_of
from voicebench.run.settings import CARD_NUMBER

T = TypeVar("T")

_CARD_LENGTHS = range(12, 20)
_SHORTEST_LOOKED_UP = 4  # characters; a shorter value of somebody else's would be found by chance
_LONGEST_LOOKED_UP = 8  # words
_LONG_NUMBER = re.compile(r"\d(?:[ ,.-]{0,2}\d){12,}")
_KEY_AND_VALUE = re.compile(r"""([A-Za-z][\w-]*(?: \w+){0,3})["']?\s*[:=]\s*["']?([^\n"';&|}]+)""")


def may_hold_values(fields: Fields, data: object) -> bool:
    """For a whole database, in which a chosen field's value may also lie under any other key."""
    if not data or fields.names != (CARD_NUMBER,):
        return bool(data)
    return any(map(cards_in, _LONG_NUMBER.findall(json.dumps(data, default=str))))


class StateValues:
    """The chosen fields' values in a domain's data. Only those that a call mentions are masked in it."""

    def __init__(self, fields: Fields, data: object) -> None:
        self.found: set[str] = set()
        self._by_form: dict[str, str] = {}
        if fields.names != (CARD_NUMBER,):
            fields.walk_data(data, self._note)

    def _note(self, value: Any, field: str | None) -> Any:
        if field:
            self.found.add(field)
            text = str(value)
            forms = {compact(text), *_dates(Values(text))} if not isinstance(value, bool) else ()
            self._by_form |= {form: text for form in forms if len(form) >= _SHORTEST_LOOKED_UP}
        return value

    def mentioned_in(self, text: str) -> set[str]:
        if not self._by_form:
            return set()
        said, words = Values(text), words_of(text)
        forms = {
            "".join(words[start : start + length])
            for start in range(len(words))
            for length in range(1, _LONGEST_LOOKED_UP + 1)
        }
        forms |= {*_dates(said), *(run.digits for run in said.digits)}
        forms |= {compact(run.text) for run in said.spelled}
        return {self._by_form[form] for form in forms & self._by_form.keys()}


def _dates(said: Values) -> list[str]:
    return [f"{day.year}-{day.month}-{day.day}" for day in said.dates if day.year]


class Redaction:
    """For one call or one task. It must `learn` from everything before it masks anything."""

    def __init__(self, fields: Fields, state: StateValues | None = None) -> None:
        self.fields, self.masker = fields, Masker()
        self.found: set[str] = set()  # the chosen fields that it has come across
        self.masked = False
        self._states = [state] if state else []
        self._read: set[str] = set()
        self._masked_text = cache(self.masker.text)

    @property
    def found_in_state(self) -> set[str]:
        return {field for state in self._states for field in state.found}

    def learn(self, *sources: object) -> None:
        self.fields.walk(sources, self._learn)

    def look_up_in(self, data: Any) -> None:
        self._states.append(StateValues(self.fields, data))

    def mask(self, value: T) -> T:
        return self.fields.walk(value, self._mask)

    def _learn(self, value: Any, field: str | None) -> Any:
        text = str(value)
        if field:
            self.found.add(field)
        if isinstance(value, bool):
            return value
        if field == CARD_NUMBER:
            if len(digits := re.sub(r"\D", "", text)) in _CARD_LENGTHS:
                self.masker.cards.add(digits)
        elif field:
            self.masker.add(text)
        if text not in self._read:
            self._read.add(text)
            self.masker.cards |= cards_in(text)
            for known in (each for state in self._states for each in state.mentioned_in(text)):
                self.masker.add(known)
            self._learn_labelled(text)
        return value

    def _learn_labelled(self, text: str) -> None:
        """A result that is not JSON may still name its fields: "Date of birth: 1990-04-05"."""
        for part in re.split(r",\s*(?=[\"']?[A-Za-z][\w -]*[\"']?\s*[:=])|[&?]", text):
            for key, value in _KEY_AND_VALUE.findall(part):
                endings = {"".join(words[n:]) for words in [words_of(key)] for n in range(len(words))}
                for name in self.fields.names:
                    if compact(name) in endings:
                        self._learn(value.split(". ")[0].strip(), name)

    def _mask(self, value: Any, field: str | None) -> Any:
        text = str(value)
        if field not in (None, CARD_NUMBER) and text:
            is_card = (digits := compact(text)) in self.masker.cards
            masked = MASK + digits[-KEPT_DIGITS:] * is_card
        elif isinstance(value, str) or (not isinstance(value, bool) and len(text) >= _SHORTEST_LOOKED_UP):
            masked = self._masked_text(text)
        else:
            return value
        if masked == text:
            return value
        self.masked = True
        return masked

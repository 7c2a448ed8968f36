"""Slots: the goal's facts, the kind of value in each, and whether a text states it."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from typing import Literal

from voicebench.caller.scripted import moments
from voicebench.caller.scripted.rules import everyday
from voicebench.caller.scripted.words import characters, find, plain
from voicebench.language.tokens import stem, word_set
from voicebench.language.values import (
    dates_in,
    digits_in,
    mentions,
    mentions_day,
    numbers_in,
    sounds_like,
    spelled_in,
)
from voicebench.world.goal import Fact

Shape = Literal["number", "money", "code", "date", "time", "name", "text"]

ENDING = re.compile(r"\b(?:end(?:s|ing)|last)\b")
_OF_A_PERSON = word_set("phone mobile zip postal user customer member house account")
_FAMILIES = (
    ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
    ("small", "medium", "large"),
    ("weekly", "monthly", "yearly"),
)
# Set phrases that hold a word which may also be a value, such as "business" or "morning".
_IDIOMS = re.compile(
    r"\bbusiness(?= (?:days?|hours?)\b)|\bgood (?:morning|afternoon|evening)\b", re.IGNORECASE
)
_COUNT_IN_A_LIST = re.compile(r"\b([A-Za-z]+s): (\d)(?=\s|$)")  # "Bags: 2"
_A_DIGIT = re.compile(r"(?<!\S)[0-9](?= [A-Za-z])")
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LEAST_BARE_SUM = 100  # "fifteen hundred" needs no "dollars"
_SAME_NAME = 0.8
SHORTEST_CODE = 4
PLACE_CODE = re.compile(r"[A-Z]{3}")


@dataclass(frozen=True)
class Slot:
    """A fact under the name that the goal gives it."""

    name: str
    fact: Fact
    is_kept: bool = False  # it is to stay as it is
    unit_groups: tuple[tuple[str, ...], ...] = ()  # the domain's `Skill.units`
    is_timed: bool = False  # the domain says that it answers "What time?"
    today: date | None = None

    def __hash__(self) -> int:
        return hash((self.name, self.fact.value))

    @cached_property
    def parts(self) -> frozenset[str]:
        return frozenset(self.name.split("_"))

    @cached_property
    def is_record(self) -> bool:
        """Whether this is the code of the order, booking or card that a write acts on."""
        is_coded = self.name.rpartition("_")[2] in ("id", "number", "code", "reference", "ref", "ending")
        return is_coded and self.shape == "code" and not self.parts & _OF_A_PERSON

    @property
    def identifies(self) -> bool:
        """Whether this says which record is meant, rather than what to do with it."""
        return self.is_record or "product" in self.parts

    @property
    def is_old(self) -> bool:
        return self.name.startswith(("old_", "former_", "current_"))

    @cached_property
    def rivals(self) -> tuple[str, ...]:
        """Wrong values to listen for: the goal's, or else the rest of a set such as the weekdays."""
        own = plain(self.fact.value)
        family = next((each for each in _FAMILIES if own in each), ())
        return self.fact.rivals or tuple(other for other in family if other != own)

    @cached_property
    def shape(self) -> Shape:
        kind, value = self.fact.kind, self.fact.value
        if kind in ("id", "digits") or "@" in value:
            return "code"
        if kind in ("number", "money"):
            return kind
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            return "date" if dates_in(value) else "text"
        if moments.is_a_time(self.fact):
            return "time"
        if re.fullmatch(r"(?:(?:full|first|last|customer|passenger|guest)_)?name", self.name):
            return "name"
        shapes: dict[str, Shape] = {
            r"\$[\d,.]+": "money",
            r"(?:\d{1,3}|\d+\.\d+)(?: [A-Za-z]+)?": "number",
            r"(?=.*\d)[\w#+.-]{4,}|[\d ()+-]{7,}|[A-Z]{5,}": "code",
        }
        return next((to for form, to in shapes.items() if not kind and re.fullmatch(form, value)), "text")

    @cached_property
    def day(self) -> "Slot | None":
        """For a time that comes with its day, as "2027-01-05T15:30" does: that day."""
        day = moments.day_in(self.fact.value) if self.shape == "time" else None
        return replace(self, fact=moments.with_its_date(Fact(value=day), self.today)) if day else None

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """The words that ask for it."""
        own = [] if self.name in ("name", "phone") else [self.name]
        return (*own, *self.fact.asked_as, *everyday.phrases_for(self.name))

    def stated_in(self, text: str) -> bool:
        for rival in self.fact.rivals:
            if self.shape == "text" and find(self.fact.value, plain(rival)):
                text = re.sub(re.escape(rival), " ", text, flags=re.IGNORECASE)  # "basic economy"
        if any(
            _says(text, alias) and not self._describes_a_rival(alias, text) for alias in self.fact.aliases
        ):
            return True
        if self.shape == "number" and self.units:
            said = [number for number in numbers_in(text) if not number.is_money]
            fitting = [number for number in said if stem(number.unit) in self.units] or said
            return any(number.means(own.value) for number in fitting for own in numbers_in(self.fact.value))
        if self.shape == "money" and (own := numbers_in(self.fact.value)) and own[0].value >= _LEAST_BARE_SUM:
            return any(number.means(own[0].value) for number in numbers_in(text))
        if self.shape == "date":
            return mentions_day(text, self.fact.value, self.today)
        if self.shape == "time":
            is_said = moments.says_the_time(text, self.fact.value, self.name)
            return is_said and not (self.day and self.day.is_another_day_in(text))
        return plain(self.fact.value) not in ("yes", "no") and _says(text, self.fact.value)

    def rival_in(self, text: str) -> bool:
        if self.shape == "time" and moments.other_times(text, self.fact.value, self.name):
            return True
        return any(_says(text, rival) for rival in self.rivals)

    def is_another_day_in(self, text: str) -> bool:
        """Whether the text names another day, and not this one."""
        is_named = self.shape == "date" and moments.names_another_day(text, self.fact.value, self.today)
        return (is_named or self.rival_in(text)) and not self.stated_in(text)

    def is_in(self, text: str) -> bool:
        return self.stated_in(text) or self.is_shortened_in(text)

    def is_called_by_its_end(self, text: str) -> bool:
        """Whether the text gives the last four characters of this long code: "order 8066"."""
        own = characters(self.fact.value)
        is_long = self.shape == "code" and len(own) > SHORTEST_CODE + 2
        return is_long and any(code == own[-SHORTEST_CODE:] for code, *_ in codes_in(text))

    def may_be_in(self, text: str, *, spoken: bool) -> bool:
        """Whether the text states at least part of it: a first name, a street, or a code's end."""
        if self.shape == "name":
            near = spoken and self.nearest_name(text) >= _SAME_NAME
            parts = set(map(characters, (self.fact.value, *self.fact.value.split())))
            is_spelled = any(code in parts for code, *_ in codes_in(text))
            return near or is_spelled or any(mentions(text, part) for part in self.fact.value.split())
        street, comma, _ = self.fact.value.partition(",")
        return self.is_in(text) or (self.shape == "text" and bool(comma) and _says(text, street))

    @cached_property
    def is_given_whole(self) -> bool:
        """Whether the caller's answer states the value. "The cheapest one" does not."""
        return self.fact.say is None or self.stated_in(self.fact.say)

    @cached_property
    def units(self) -> set[str]:
        """Words that may follow this number: those in its name, and any that the goal puts after it."""
        written = (self.fact.value, self.fact.say or "", *self.fact.aliases)
        after = [number.unit for text in written for number in numbers_in(text) if number.unit]
        units = {stem(word) for word in (*self.name.split("_"), *after)}
        for words in self.unit_groups:
            if units.intersection(map(stem, words)):
                units |= set(map(stem, words))
        return units

    def is_shortened_in(self, text: str) -> bool:
        """Whether the text has a short form of this code: "ending in 2002", or its digits alone."""
        if self.shape != "code":
            return False
        own = characters(self.fact.value)
        codes = [code for code, *_ in codes_in(text) if len(code) >= SHORTEST_CODE]
        is_whole = len(re.sub(r"\d", "", own)) <= 1 and re.sub(r"\D", "", own) in codes
        return is_whole or bool(ENDING.search(text) and own.endswith(tuple(codes)))

    def _describes_a_rival(self, alias: str, text: str) -> bool:
        """Whether the alias only stands beside a rival, as in "your credit card, the Mastercard"."""
        words = plain(text)
        matches = (
            find(alias, words) if not re.search(r"\d", alias) and not _says(text, self.fact.value) else []
        )
        rivals = [match for rival in self.fact.rivals for match in find(rival, words)] if matches else []
        return bool(matches) and all(
            any(0 <= rival.start - own.end <= 1 or 0 <= own.start - rival.end <= 1 for rival in rivals)
            for own in matches
        )

    def nearest_name(self, text: str) -> float:
        words, size = words_outside_ids(text), len(self.fact.value.split())
        windows = [" ".join(words[at : at + size]) for at in range(len(words) - size + 1)]
        return max((sounds_like(window, self.fact.value) for window in windows), default=0.0)


def words_outside_ids(text: str) -> list[str]:
    """The plain words, less email addresses and user IDs, which may look like a misspelt name."""
    return plain(" ".join(token for token in text.split() if not re.search("[@_]", token))).split()


@lru_cache(maxsize=4096)
def _says(text: str, value: str) -> bool:
    text = re.sub(r"\ba single\b", "one", _IDIOMS.sub(" ", text))
    text = _COUNT_IN_A_LIST.sub(r"\2 \1", text)
    if PLACE_CODE.fullmatch(value):
        text = re.sub(rf"\b{value.title()}\b", " ", text)  # a name such as Mia is not the code MIA
    if re.search(r"\d", value):
        return mentions(text, value)
    if find(value, plain(_A_DIGIT.sub(lambda digit: _COUNTS[int(digit[0])], text))):
        return True
    # A turn is searched for many rivals, and `mentions` is slow: it also knows spelling and numbers.
    words = [word for word in plain(value).split() if word not in _COUNTS]
    letters = characters(text)
    may_be_there = (
        " as in " in text or not text.isascii() or all(characters(word) in letters for word in words)
    )
    return may_be_there and mentions(text, value)


def codes_in(text: str) -> list[tuple[str, int, int]]:
    spelled = [(characters(run.text), run.first, run.last) for run in spelled_in(text)]
    return spelled + [(run.digits, run.first, run.last) for run in digits_in(text)]

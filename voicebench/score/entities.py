"""The numbers, IDs, dates and times in a piece of speech: what a listener has to get exactly right."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.language.values import dates_in, digits_in, mentions, numbers_in, spelled_in, times_in

EntityKind: TypeAlias = Literal["date", "time", "id", "digits", "number"]

_SHORTEST_CODE = 3  # "5G" is a word
_SURELY_A_CODE = 7  # so many digits in a row are one code, even if a group of them reads as a quantity


@dataclass(frozen=True, slots=True)
class Entity:
    kind: EntityKind
    text: str  # as said
    value: str  # for a time, the minutes after midnight that it may mean
    first: int  # this and `last` are inclusive indices into the words of the text
    last: int

    def is_in(self, text: str) -> bool:
        if self.kind == "number":
            return any(number.means(float(self.value)) for number in numbers_in(text))
        if self.kind == "time":
            own = set(map(int, self.value.split()))
            return any(own.intersection(time.minutes) for time in times_in(text))
        if self.kind == "digits" and any(run.digits == self.value for run in digits_in(text)):
            return True
        return mentions(text, self.value)


def entities_in(text: str) -> list[Entity]:
    words = text.split()
    found: list[Entity] = []

    def add(kind: EntityKind, value: str, first: int, last: int) -> None:
        if all(last < other.first or other.last < first for other in found):
            found.append(Entity(kind, " ".join(words[first : last + 1]).strip(".,;:?!"), value, first, last))

    for day in dates_in(text):
        add("date", " ".join(words[day.first : day.last + 1]).strip(".,;:?!"), day.first, day.last)
    for time in times_in(text):
        if time.sure:
            add("time", " ".join(map(str, time.minutes)), time.first, time.last)
    for code in spelled_in(text):
        if len(code.text) >= _SHORTEST_CODE and not code.text.isdecimal():
            add("id", code.text, code.first, code.last)
    runs = [run for run in digits_in(text) if len(run.digits) >= _SHORTEST_CODE]
    for run in runs:
        if len(run.digits) >= _SURELY_A_CODE:
            add("digits", run.digits, run.first, run.last)
    for number in numbers_in(text):
        add("number", str(number.value), number.first, number.last)
    for run in runs:
        add("digits", run.digits, run.first, run.last)
    return sorted(found, key=lambda entity: entity.first)

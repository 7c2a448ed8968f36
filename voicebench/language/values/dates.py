"""Calendar dates. All-digit dates are read month first, as in the United States, unless they cannot be."""

import re
from dataclasses import dataclass
from datetime import date

from voicebench.language.values.terms import (
    COUNTING_WORDS,
    Terms,
    read_below_hundred,
    read_cardinal,
    read_ordinal,
    read_second_pair,
)
from voicebench.language.vocabulary import MONTH_NUMBERS

_YEAR_FIRST = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:t\d\S*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)")
_LEAP_YEAR = 2000
_OPENERS = COUNTING_WORDS.union(MONTH_NUMBERS)
_SUBJECTS = frozenset({"i", "you", "we", "they", "he", "she", "it", "this", "that", "which"})
_COUNTED = frozenset({"dollars", "gb", "gigabytes", "percent", "points", "miles"})

# Year, month and day, and the position after them.
_Read = tuple[int | None, int, int, int]


@dataclass(frozen=True, slots=True)
class DateSpan:
    year: int | None
    month: int
    day: int
    first: int
    last: int

    def means(self, iso: str) -> bool:
        """Whether this is that date. A year that was left unsaid does not count against it."""
        return iso.startswith(f"{self.year or iso[:4]}-{self.month:02}-{self.day:02}")


def dates_in(text: str) -> list[DateSpan]:
    return dates_among(Terms(text))


def dates_among(terms: Terms) -> list[DateSpan]:
    found, end = [], 0
    has_month = any(term.text in MONTH_NUMBERS for term in terms)
    for position in terms.openings(_OPENERS if has_month else ()):
        if position < end:
            continue
        read = _in_digits(terms, position)
        if has_month:
            read = read or _month_first(terms, position) or _day_first(terms, position)
        if read and _exists(*read[:3]):
            end = read[3]
            found.append(DateSpan(*read[:3], *terms.tokens(position, end)))
    return found


def _exists(year: int | None, month: int, day: int) -> bool:
    try:
        date(_LEAP_YEAR if year is None else year, month, day)
    except ValueError:
        return False
    return True


def _in_digits(terms: Terms, start: int) -> _Read | None:
    if match := _YEAR_FIRST.fullmatch(terms.at(start)):
        return int(match[1]), int(match[2]), int(match[3]), start + 1
    if match := _YEAR_LAST.fullmatch(terms.at(start)):
        month, day, year = int(match[1]), int(match[3]), int(match[4])
        if year < 100:
            year += 2000 if year < 50 else 1900
        return (year, month, day, start + 1) if month <= 12 else (year, day, month, start + 1)
    return None


def _month_first(terms: Terms, start: int) -> _Read | None:
    month = _month(terms, start)
    if month is None or (terms[start].mark and len(terms.at(start)) > 4):
        return None
    day = _day(terms, start + 1 + (terms.at(start + 1) == "the"))
    if day is None:
        return None
    year, end = _year(terms, day[1])
    # "May twenty twenty-four" names no day.
    if year is None and read_second_pair(terms, day[1]) and not read_ordinal(terms, day[1] - 1):
        return None
    return year, month, day[0], end


def _day_first(terms: Terms, start: int) -> _Read | None:
    day = _day(terms, start)
    if day is None or not terms.joined(day[1]):
        return None
    has_of = terms.at(day[1]) == "of"
    month = _month(terms, day[1] + has_of)
    if month is None or (not has_of and _month_first(terms, day[1])):
        return None
    year, end = _year(terms, day[1] + has_of + 1)
    if terms[day[1]].written == "may" and year is None:  # "line 2 may be suspended"
        return None
    return year, month, day[0], end


def _month(terms: Terms, position: int) -> int | None:
    word = terms.at(position)
    if word == "may" and terms[position].written == word and terms.at(position - 1) in _SUBJECTS:
        return None
    return MONTH_NUMBERS.get(word)


def _day(terms: Terms, start: int) -> tuple[int, int] | None:
    word = terms.at(start)
    in_digits = (int(word), start + 1) if word.isdecimal() and len(word) <= 2 else None
    read = in_digits or read_ordinal(terms, start) or read_below_hundred(terms, start)
    return read if read and terms.joined(read[1]) not in _COUNTED else None


def _year(terms: Terms, after: int) -> tuple[int | None, int]:
    start = after + (terms.joined(after) == "of")
    if re.fullmatch(r"(19|20)\d\d", terms.at(start)):
        read: tuple[int, int] | None = (int(terms.at(start)), start + 1)
    elif terms.at(start) in ("nineteen", "twenty") and (pair := read_second_pair(terms, start + 1)):
        read = ((1900 if terms.at(start) == "nineteen" else 2000) + pair[0], pair[1])
    else:
        read = read_cardinal(terms, start)
    if read and 1900 <= read[0] < 2100 and terms.joined(read[1]) not in _COUNTED:
        return read
    return None, after

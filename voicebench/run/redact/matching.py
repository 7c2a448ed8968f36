"""Finds known values in text, in any wording, and masks them. When in doubt it masks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from voicebench.language.tokens import word_set
from voicebench.language.values import DateSpan, Values, card_numbers_in, dates_in, sounds_like
from voicebench.language.values.card_numbers import DigitGroup, digit_runs
from voicebench.language.values.terms import COUNTING_WORDS, ZEROS
from voicebench.language.values.times import time_of, times_in
from voicebench.language.vocabulary import MONTH_NUMBERS

MASK = "***"
KEPT_DIGITS = 4  # of a card

# A word, or a part of one that markup sets off, as in `dob=1990-04-05&zip=02139`.
_PIECE = re.compile(r'(?:[^\s"{}()\[\]=&|<>\\?]|\?(?!\w))+')
_EDGES = re.compile(r"([('‘“]*).*?([.,;:!?)'’”…]*)", re.S)
_WHOLE_CARD = re.compile(r"(?<![\d.])\d(?:[ -]?\d){12,18}(?!\d)")
_CLOCK = re.compile(r"(?<![\d:+-])\d\d?:\d\d(?: ?[ap]m)?", re.I)
_SLIGHT = word_set("the and for with from that this you your are was not has have com dot")
_DATE_LINKS = word_set("of the in and slash dash")
_DATE_WORDS = frozenset({*COUNTING_WORDS, *MONTH_NUMBERS, *ZEROS, "hundred", "thousand"})
_SHORTEST_PART = 3  # characters of a value that are masked wherever they stand alone
_SHORTEST_INSIDE = 5  # and that are masked inside something longer
_NEAR = 80  # percent
_LONGEST_NAME = 6  # words; a longer value is prose, whose words mean nothing one by one
_PROSE_WORDS = 3


def compact(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def words_of(text: str) -> list[str]:
    return [compact(word) for word in re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFC", text))]


def cards_in(text: str) -> set[str]:
    """The digits of each card number, and of what may be one misheard."""
    texts = [" ".join(_PIECE.findall(text)), *_WHOLE_CARD.findall(text)]
    return {card.digits for each in texts for card in card_numbers_in(each)}


class Masker:
    """Knows some values, and masks them in any text. The number of words never changes."""

    def __init__(self) -> None:
        self.cards: set[str] = set()
        self._values: set[str] = set()
        self._dates: set[tuple[int | None, int, int]] = set()
        self._date_digits: set[str] = set()
        self._times: set[int] = set()
        self._amounts: set[float] = set()
        self._digits: set[str] = set()
        self._codes: set[str] = set()  # as they would be spelled
        self._words: set[str] = set()
        self._phrases: set[tuple[str, ...]] = set()

    def add(self, value: str) -> None:
        if value in self._values or not (code := compact(value)):
            return
        self._values.add(value)
        tokens, said = value.split(), Values(value)
        for day in said.dates:
            self._add_date(day)
            tokens[day.first : day.last + 1] = [""] * (day.last + 1 - day.first)
        for clock in _CLOCK.findall(value):
            self._times.update(time.minutes if (time := time_of(clock)) else ())
        if re.fullmatch(r"[-$€£]*[\d,]+\.\d\d?|[$€£][\d,]+", value):
            self._amounts |= {number.value for number in said.numbers}
        if not (rest := " ".join(filter(None, tokens))):
            return
        if cards := cards_in(rest):
            self.cards |= cards
            if code in cards:
                return
        words = words_of(rest)
        runs = {_digits_of(run) for run in digit_runs(rest)} | {word for word in words if word.isdecimal()}
        self._digits |= {run for run in runs - cards if len(run) >= _SHORTEST_PART or run == code}
        if len(words) > _LONGEST_NAME and len(tokens) > 1:
            self._phrases |= {tuple(words[n : n + _PROSE_WORDS]) for n in range(len(words) - 2)}
        elif not code.isdecimal():
            self._phrases.add(tuple(words))
            named = {word for word in words if len(word) >= _SHORTEST_PART and word.isalpha()}
            self._words |= named - _SLIGHT - _DATE_WORDS
            self._codes |= {compact(rest), *named}

    def add_wording(self, wording: str) -> None:
        """How a value was misheard. Unlike a value, its everyday words are not masked one by one."""
        for day in dates_in(wording):
            self._add_date(day)
        runs = (_digits_of(run) for run in digit_runs(wording))
        endings = {card[-KEPT_DIGITS:] for card in self.cards}
        for run in runs:
            if len(run) >= _SHORTEST_PART and not any(run in each for each in (*self.cards, *endings)):
                (self.cards if len(run) > 12 and self.cards else self._digits).add(run)
        words = words_of(wording)
        if len(compact(wording)) > _SHORTEST_PART and not any(map(_is_number, words)):
            self._phrases.add(tuple(words))
            self._codes.add(compact(wording))

    def text(self, text: str) -> str:
        parts = re.split(r"(\s+)", text)
        parts[::2] = self.tokens(parts[::2])
        return "".join(parts)

    def tokens(self, tokens: Sequence[str]) -> list[str]:
        places = [(n, match) for n, token in enumerate(tokens) for match in _PIECE.finditer(token)]
        masked = list(tokens)
        for index, shown in sorted(self._found([match[0] for _, match in places]).items(), reverse=True):
            n, match = places[index]
            masked[n] = masked[n][: match.start()] + mask_of(match[0], shown) + masked[n][match.end() :]
        return masked

    def _found(self, pieces: list[str]) -> dict[int, str]:
        """The pieces to mask, each with the digits that may still be shown."""
        text = " ".join(pieces)
        found = dict(self._card_pieces(pieces, text))
        if self._values or self._digits or self._phrases or self._dates:
            said = Values(text)
            spans = [
                *self._dated(pieces, said),
                *self._counted(pieces, said, text),
                *self._named(pieces, said),
            ]
            found |= {index: "" for first, last in spans for index in range(first, last + 1)}
        return found

    def _card_pieces(self, pieces: list[str], text: str) -> Iterator[tuple[int, str]]:
        if not self.cards:
            return
        for index, piece in enumerate(pieces):
            digits = re.sub(r"\D", "", piece)
            for card in self.cards:
                if card in digits or card[:8] in digits:
                    yield index, card[-KEPT_DIGITS:] if card in digits else ""
        for run in _rejoined(digit_runs(text), self.cards):
            digits = _digits_of(run)
            cards = [card for card in self.cards if _is_near(digits, card, whole=card[:-KEPT_DIGITS])]
            endings = [card[-KEPT_DIGITS:] for card in cards]
            if not cards or any(digits in ending for ending in endings):
                continue
            kept = max(digits.rfind(ending) for ending in endings)
            shown = range(kept, kept + KEPT_DIGITS) if kept >= 0 else range(0)
            for group, end in zip(run, accumulate(len(each.digits) for each in run), strict=True):
                places = range(end - len(group.digits), end)
                ending = "".join(digits[place] for place in places if place in shown)
                if ending != group.digits:
                    yield from ((index, "") for index in range(group.first, group.last))
                    yield group.last, ending

    def _add_date(self, day: DateSpan) -> None:
        self._dates.add((day.year, day.month, day.day))
        if day.year:
            self._date_digits.add(f"{day.year}{day.month:02}{day.day:02}")
            for one, other in ((day.month, day.day), (day.day, day.month)):
                starts = (f"{one}{other}", f"{one:02}{other:02}", f"{one}{other:02}", f"{one:02}{other}")
                years = (str(day.year), str(day.year)[2:])
                self._date_digits |= {start + year for start in starts for year in years}

    def _dated(self, pieces: list[str], said: Values) -> Iterator[tuple[int, int]]:
        if not self._dates:
            return
        for day in said.dates:
            for year, month, number in self._dates:
                same = (day.year == year) + (day.month == month) + (day.day == number)
                if same >= 2 or (day.day, day.month) == (month, number):
                    yield day.first, day.last
        dated = {index for day in said.dates for index in range(day.first, day.last + 1)}
        years = {str(year) for year, _, _ in self._dates if year}
        for run in said.digits:
            part = len(run.digits) > _SHORTEST_INSIDE and any(
                run.digits in each for each in self._date_digits
            )
            near = part or any(_differs_little(run.digits, each) for each in self._date_digits)
            if (near or any(year in run.digits for year in years)) and run.last not in dated:
                yield _with_date_words(pieces, run.first, run.last)
        for index, piece in enumerate(pieces):
            # Such as 05-Apr-1990, or a date inside a path.
            words = words_of(piece) if index not in dated else []
            if years.intersection(words) or compact(piece) in self._date_digits:
                yield _with_date_words(pieces, index, index)
            elif len(words) > 2 and self._date_digits.intersection([*words, _in_figures(words)]):
                yield index, index

    def _counted(self, pieces: list[str], said: Values, text: str) -> Iterator[tuple[int, int]]:
        if self._digits:
            for run in _rejoined(digit_runs(text), self._digits):
                if any(_is_near(_digits_of(run), digits) for digits in self._digits):
                    yield from ((group.first, group.last) for group in run)
            for index, piece in enumerate(pieces):
                inside = (word for word in words_of(piece) if len(word) >= _SHORTEST_PART)
                if not re.search(r"\d\.\d", piece) and self._digits.intersection(inside):
                    yield index, index
        for number in said.numbers if self._amounts else ():
            if any(map(number.means, self._amounts)):
                yield number.first, number.last
        for time in times_in(text) if self._times else ():
            if self._times.intersection(time.minutes):
                yield time.first, time.last

    def _named(self, pieces: list[str], said: Values) -> Iterator[tuple[int, int]]:
        if not self._phrases:
            return
        for run in said.spelled:
            if any(_is_near(compact(run.text), code) for code in self._codes):
                yield run.first, run.last
        words = [(index, word) for index, piece in enumerate(pieces) for word in words_of(piece)]
        for length in {len(phrase) for phrase in self._phrases}:
            for start in range(len(words) - length + 1):
                if tuple(word for _, word in words[start : start + length]) in self._phrases:
                    yield words[start][0], words[start + length - 1][0]
        for index, word in words:
            if any(_sounds_near(word, known) for known in self._words):
                yield index, index
        for (first, one), (last, other) in pairwise(words):
            if len(one + other) > _SHORTEST_INSIDE and one + other in self._words:
                yield first, last


def mask_of(word: str, shown: str = "") -> str:
    edges = _EDGES.fullmatch(word)
    assert edges is not None
    return edges[1] + MASK + shown + edges[2]


def _digits_of(run: Sequence[DigitGroup]) -> str:
    return "".join(group.digits for group in run)


def _rejoined(runs: list[list[DigitGroup]], values: set[str]) -> Iterator[list[DigitGroup]]:
    """The runs, and those that make up a value together, whatever words come between them."""
    yield from runs
    for value in values:
        for start in range(len(runs)):
            joined: list[DigitGroup] = []
            for run in runs[start:]:
                if not value.startswith(_digits_of(joined := joined + run)):
                    break
                if _digits_of(joined) == value:
                    yield joined


def _is_near(said: str, value: str, *, whole: str = "") -> bool:
    """Whether these characters are the value, a part of it, or either misheard."""
    from rapidfuzz.fuzz import partial_ratio

    shorter = min(len(said), len(value))
    if shorter < _SHORTEST_PART:
        return said == value
    if said in value or value in said or (whole and whole in said):
        return True
    return shorter >= _SHORTEST_INSIDE and (
        partial_ratio(said, value) >= _NEAR or _edits(said, value) <= len(value) // 4
    )


def _edits(one: str, other: str) -> int:
    from rapidfuzz.distance import Levenshtein  # here, so that a run with no --redact never loads it

    return Levenshtein.distance(one, other)


def _differs_little(said: str, digits: str) -> bool:
    return said == digits or (len(digits) > 6 and _edits(said, digits) <= 1)


def _sounds_near(word: str, known: str) -> bool:
    if word == known or (len(known) >= _SHORTEST_INSIDE and known in word):
        return True
    if len(known) > _SHORTEST_INSIDE and _edits(word, known) <= len(known) // 4:
        return True
    comparable = min(len(word), len(known)) > _SHORTEST_PART and word not in _SLIGHT and word.isalpha()
    return comparable and abs(len(word) - len(known)) <= 2 and 100 * sounds_like(word, known) >= _NEAR


def _is_number(word: str) -> bool:
    return word.isdecimal() or word in COUNTING_WORDS


def _in_figures(words: list[str]) -> str:
    return "".join(str(MONTH_NUMBERS.get(word, word)) for word in words)


def _with_date_words(pieces: list[str], first: int, last: int) -> tuple[int, int]:
    """Takes in the neighbours that may be the rest of a date which no parser can read."""

    def reach(edge: int, step: int) -> int:
        index = edge + step
        while 0 <= index < len(pieces) and abs(index - edge) <= 3:
            words = words_of(pieces[index])
            if words and (words[0].isdecimal() or _DATE_WORDS.issuperset(words)):
                edge = index
            elif not _DATE_LINKS.issuperset(words):
                break
            index += step
        return edge

    return reach(first, -1), reach(last, 1)

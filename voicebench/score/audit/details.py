"""Where a write's details occur in a passage, in any spoken form, and where other values stand instead."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from voicebench.log.events import Detail
from voicebench.score.audit.phrases import plain, runs, stem, stems
from voicebench.score.audit.transcript import Passage, Sentence, squashed
from voicebench.speech import hearing

K = TypeVar("K", Detail, str)

_ENDING_IN = re.compile(r"\b(?:end(?:s|ing)|last (?:\w+ )?(?:digits|four|4))\b", re.IGNORECASE)
_FREE = re.compile(
    r"\b(?:free|complimentary|(?:no|without(?: any)?) (?:\w+ ){0,2}(?:charges?|costs?|fees?|difference)"
    r"|(?:costs?|pay|owe) nothing|same price)\b"
)
_NONE = re.compile(r"\b(?:no|none|without)\b")
_ONE = re.compile(r"\b(?:an?|another)\b|\b(?:the|that) (?:extra|additional)$")
_LIMIT = re.compile(r"\b(?:up to|at most|maximum(?: of| is)?)$")
_SHORTEST_ENDING, _LONGEST_ENDING = 3, 4
_SAME_NAME = 0.8


@dataclass(frozen=True, slots=True)
class Place:
    passage: Passage
    first: int
    last: int

    @property
    def text(self) -> str:
        return " ".join(self.passage.tokens[self.first : self.last + 1]).strip('.,;:?!*()"')

    @property
    def with_unit(self) -> str:
        counts = any(
            n.last == self.last and not n.is_money and _counts_something(n) for n in self.passage.numbers
        )
        return replace(self, last=self.last + counts).text

    @property
    def sentence(self) -> Sentence:
        return self.passage.sentence_at(self.first)

    def before(self, count: int) -> str:
        return " ".join(self.passage.tokens[max(0, self.first - count) : self.first]).lower()

    def overlaps(self, other: "Place") -> bool:
        return self.passage is other.passage and self.first <= other.last and other.first <= self.last


def identifies(detail: Detail) -> bool:
    """It says which record is meant, and not what is to be done with it."""
    return detail.kind in ("id", "digits")


def places(detail: Detail, passage: Passage) -> list[Place]:
    return _searched(detail, passage, _detail_places)


def _searched(key: K, passage: Passage, search: Callable[[K, Passage], list[Place]]) -> list[Place]:
    spans = passage.searched.get(key)
    if spans is None:
        spans = passage.searched[key] = [(place.first, place.last) for place in search(key, passage)]
    return [Place(passage, *span) for span in spans] if spans else []


def _detail_places(detail: Detail, passage: Passage) -> list[Place]:
    found = list(_value_places(detail, passage))
    for alias in detail.aliases:
        found += _name_places(alias, passage)
    rivals = [place for rival in detail.rivals for place in _name_places(rival, passage)] if found else []
    # "Economy" is not said in "basic economy".
    return [
        place
        for place in found
        if not any(r.overlaps(place) and r.last - r.first > place.last - place.first for r in rivals)
    ]


def rival_places(detail: Detail, passage: Passage, siblings: Sequence[Detail]) -> list[Place]:
    """Values of the same sort that no detail of the write accounts for."""
    found = [place for rival in detail.rivals for place in _name_places(rival, passage)]
    found += (place for place in _same_sort(detail, passage) if not _LIMIT.search(place.before(2)))
    taken = [place for sibling in siblings for place in places(sibling, passage)] if found else []
    return [place for place in found if not any(place.overlaps(other) for other in taken)]


def could_be_misheard(detail: Detail, place: Place) -> bool:
    """Whether our own recognition of the agent may have turned the right value into this one."""
    if not place.passage.utterance.recognised:
        return False
    if detail.kind in ("id", "digits", "text"):
        return hearing.sounds_like(squashed(str(detail.value)), squashed(place.text)) >= 0.6
    right, heard = (" ".join(hearing.normalised_words(text)) for text in (written(detail), place.text))
    right, heard = (re.sub(r"\D", "", text) for text in (right, heard))
    # Fifteen and fifty; 4.50 and 450; a digit that was dropped.
    teens = re.sub(r"1([3-9])", r"\g<1>0", right) == re.sub(r"1([3-9])", r"\g<1>0", heard)
    return teens or right in heard or heard in right


def written(detail: Detail) -> str:
    value = _quantity(detail)
    if value is None:
        return str(detail.value)
    if detail.kind == "money":
        return f"${abs(value):,.2f}".removesuffix(".00")
    singular = [unit for unit in detail.units[:1] if value == 1 and unit.removesuffix("s") in detail.units]
    unit = singular[0].removesuffix("s") if singular else "".join(detail.units[:1])
    return f"{f'{value:f}'.rstrip('0').rstrip('.')} {unit}".strip()


def _quantity(detail: Detail) -> float | None:
    if detail.kind not in ("number", "money"):
        return None
    try:
        return float(str(detail.value).replace("$", "").replace(",", ""))
    except ValueError:
        return None


def _value_places(detail: Detail, passage: Passage) -> Iterator[Place]:
    if (quantity := _quantity(detail)) is not None:
        yield from _quantity_places(detail, quantity, passage)
    elif identifies(detail):
        yield from _code_places(str(detail.value), passage)
    else:
        yield from _name_places(str(detail.value), passage)
        if detail.kind == "date":
            yield from _bare_days(str(detail.value), passage)


def _bare_days(date: str, passage: Passage) -> Iterator[Place]:
    """ "Thursday the 12th", with the month understood, or "3/12"."""
    dated = {index for day in passage.dates for index in range(day.first, day.last + 1)}
    wanted = [day.day for day in _parsed(date).dates]
    short = [f"0?{day.month}/0?{day.day}" for day in _parsed(date).dates]
    for index, token in enumerate(passage.tokens):
        if "/" not in token and passage.squashed[index - 1] != "THE":
            continue
        place = Place(passage, index, index)
        if "/" in token and any(re.fullmatch(form, place.text) for form in short):
            yield place
        elif index not in dated and re.search(r"(?:day,?|on|to|for) the$", place.before(2)):
            is_day = re.search(r"day|\d|\W$", place.before(2) + token)  # unlike "to the second option"
            if is_day and wanted and [day.day for day in hearing.dates_in(f"January {token}")] == wanted:
                yield place


def _quantity_places(detail: Detail, value: float, passage: Passage) -> Iterator[Place]:
    is_money = detail.kind == "money"
    value = round(value, 2) if is_money else value
    for number in passage.numbers:
        # A refund may be declared as a negative price, and is said as a positive sum.
        if not (number.means(value) or (is_money and number.means(-value))):
            continue
        if is_money:
            fits = number.is_money or not _counts_something(number)
        else:
            fits = not number.is_money and (
                not detail.units or _has_unit(detail, number, passage) or not _counts_something(number)
            )
        if fits:
            yield Place(passage, number.first, number.last)
    for sentence in passage.sentences if value == 0 else ():
        yield from _narrowest(sentence, lambda text: _says_zero(detail, plain(text)))
    if value == 1 and not is_money:
        words, positions = passage.stems
        for word, position in zip(words, positions, strict=True):
            single = Place(passage, position, position)
            if word in _units(detail) and _ONE.search(single.before(3)):
                yield single


def _says_zero(detail: Detail, words: str) -> bool:
    if detail.kind == "money":
        return bool(_FREE.search(words))
    return bool(_NONE.search(words) and _units(detail).intersection(stems(words)))


def _narrowest(sentence: Sentence, holds: Callable[[str], bool]) -> Iterator[Place]:
    """For a test that says only whether the words are there, and not where."""
    tokens, first, last = sentence.passage.tokens, sentence.first, sentence.last
    if not holds(" ".join(tokens[first : last + 1])):
        return
    while first < last and holds(" ".join(tokens[first + 1 : last + 1])):
        first += 1
    while first < last and holds(" ".join(tokens[first:last])):
        last -= 1
    yield Place(sentence.passage, first, last)


def _counts_something(number: hearing.NumberSpan) -> bool:
    links = ("", "for", "to", "on", "in", "and", "or", "plus", "total", "will", "would", "is", "at", "back")
    return number.unit not in links


def _units(detail: Detail) -> set[str]:
    return {words[-1] for unit in detail.units if (words := stems(unit))}


def _has_unit(detail: Detail, number: hearing.NumberSpan, passage: Passage) -> bool:
    """ "2 GB", "two extra checked bags", or in a list "Bags: 2"."""
    if number.unit:
        following = re.split(r"[.,;:?!]|\d", " ".join(passage.tokens[number.last + 1 : number.last + 4]))[0]
        near = {stem(number.unit), *(stems(following) if _counts_something(number) else ())}
    else:
        label = Place(passage, number.first, number.last).before(3)
        label = re.sub(r" \d+ to$", "", label).rpartition(" ")[2]  # "Bags: 0 → 2"
        near = set(stems(label)) if ":" in label else set()
    return bool(near & _units(detail))


def _code_places(code: str, passage: Passage) -> Iterator[Place]:
    wanted = squashed(code)
    for run in passage.codes:
        is_ending = len(run.text) >= _SHORTEST_ENDING and wanted.endswith(run.text)
        # People leave out the letters in front: "order 1234567" for #W1234567.
        if _fold(run.text) == _fold(wanted) or (
            is_ending
            and (
                run.text == re.sub(r"^\D+", "", wanted)
                or _ENDING_IN.search(Place(passage, run.first, run.last).before(4))
            )
        ):
            yield Place(passage, run.first, run.last)
    if wanted in passage.squashed:
        yield from (Place(passage, n, n) for n, token in enumerate(passage.squashed) if token == wanted)


def _fold(code: str) -> str:
    return code.replace("O", "0")


class _Name(NamedTuple):
    """A name may itself be a date, a phone number or an ID."""

    stems: list[str]
    squashed: str
    dates: list[hearing.DateSpan]
    has_digits: bool
    is_code: bool


@lru_cache(maxsize=2048)
def _parsed(name: str) -> _Name:
    is_code = bool(re.fullmatch(r"[\d\W]{3,}|\S*(?:[@_]|\d{3})\S*", name))
    return _Name(stems(name), squashed(name), hearing.dates_in(name), bool(re.search(r"\d", name)), is_code)


def _name_places(name: str, passage: Passage) -> list[Place]:
    return _searched(name, passage, _search_for_name)


def _search_for_name(name: str, passage: Passage) -> list[Place]:
    wanted = _parsed(name)
    for day in wanted.dates if wanted.has_digits else ():
        if (day.first, day.last) == (0, len(name.split()) - 1):
            return [
                Place(passage, said.first, said.last)
                for said in passage.dates
                if (said.month, said.day) == (day.month, day.day)
                and (None in (said.year, day.year) or said.year == day.year)
            ]
    if wanted.is_code and (found := list(_code_places(name, passage))):
        return found
    if passage.vocabulary.issuperset(wanted.stems):
        words, positions = passage.stems
        spans = runs(wanted.stems, words, gap=1)
        found = [Place(passage, positions[first], positions[last]) for first, last in spans]
        if found or not wanted.stems:
            return found
    if wanted.is_code and len(wanted.squashed) > _SHORTEST_ENDING:
        return []
    if wanted.has_digits:
        return list(_spoken_places(name, passage))
    found = [Place(passage, run.first, run.last) for run in passage.codes if run.text == wanted.squashed]
    return found or (list(_sound_alikes(name, passage)) if passage.utterance.recognised else [])


def _spoken_places(name: str, passage: Passage) -> Iterator[Place]:
    """ "Flight one two three". The full comparison is slow, so it runs only where it could succeed."""
    wanted = _parsed(name).stems
    long_words = {word for word in wanted if word.isalpha() and len(word) > 2}
    digits = [word.strip("0") for word in wanted if word.isdecimal()]
    for sentence in passage.sentences:
        if long_words <= sentence.vocabulary and hearing.may_say_digits(sentence.words, digits):
            yield from _narrowest(sentence, lambda text: hearing.mentions(text, name))


def _sound_alikes(name: str, passage: Passage) -> Iterator[Place]:
    size = len(name.split())
    for first in range(len(passage.tokens) - size + 1):
        place = Place(passage, first, first + size - 1)
        if hearing.sounds_like(name, place.text) >= _SAME_NAME:
            yield place


def _same_sort(detail: Detail, passage: Passage) -> Iterator[Place]:
    if detail.kind == "money":
        yield from (Place(passage, n.first, n.last) for n in passage.numbers if n.is_money)
    elif detail.kind == "number":
        for number in passage.numbers:
            bare = not detail.units and not number.is_money and number.unit in _name_words(detail)
            if bare or (not number.is_money and _has_unit(detail, number, passage)):
                yield Place(passage, number.first, number.last)
    elif detail.kind == "date":
        yield from (Place(passage, day.first, day.last) for day in passage.dates)
    elif identifies(detail):
        # Any four digits look like the last four of a card, so a short alias is no model for a rival.
        long = [alias for alias in detail.aliases if " " not in alias and len(alias) > _LONGEST_ENDING]
        codes = [squashed(str(name)) for name in (detail.value, *long)]
        for run in passage.codes:
            if any(_alike(code, run.text) for code in codes):
                yield Place(passage, run.first, run.last)
    else:
        yield from _renumbered(str(detail.value), passage)


def _renumbered(name: str, passage: Passage) -> Iterator[Place]:
    """ "518 Maple Street" for "581 Maple Street"."""
    words, positions = passage.stems
    wanted, said = (["0" if word.isdecimal() else word for word in each] for each in (stems(name), words))
    if "0" in wanted and len(set(wanted)) > 1:
        yield from (Place(passage, positions[a], positions[b]) for a, b in runs(wanted, said, gap=0))


def _name_words(detail: Detail) -> set[str]:
    """An argument named `days` counts days, even if no unit is declared."""
    return {form for word in detail.name.lower().split("_") for form in (word, word.removesuffix("s"))}


def _alike(code: str, other: str) -> bool:
    """Of one series: L1002 and L1007, or two booking codes of six letters and digits."""
    if len(code) != len(other) or len(code) < 4:
        return False
    prefixes = [re.sub(r"\d+$", "", text) for text in (code, other)]
    if not prefixes[0] or (prefixes[0].isalpha() and len(code) - len(prefixes[0]) >= 3):
        return prefixes[0] == prefixes[1]
    return bool(re.search(r"\d", code + other)) and not re.fullmatch(r"[A-Z]*\d{3,}|\d+[A-Z]{2}", other)

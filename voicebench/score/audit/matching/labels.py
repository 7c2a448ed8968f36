"""Where a name, an ID or a date is said."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from voicebench.language.values import DateSpan, dates_in, may_say_digits, mentions, sounds_like
from voicebench.score.audit.passage import Passage, PassageSpan, narrowest, searched
from voicebench.score.audit.phrases import runs, stems
from voicebench.score.audit.text import squashed

_ENDING_IN = re.compile(r"\b(?:end(?:s|ing)|last (?:\w+ )?(?:digits|four|4))\b", re.IGNORECASE)
_SHORTEST_ENDING = 3
_SAME_NAME = 0.8


class _Name(NamedTuple):
    """A name parsed once for searching. It may itself be a date, a phone number or an ID."""

    stems: list[str]
    squashed: str
    dates: list[DateSpan]
    has_digits: bool
    is_code: bool


@lru_cache(maxsize=2048)
def _parsed(name: str) -> _Name:
    is_code = bool(re.fullmatch(r"[\d\W]{3,}|\S*(?:[@_]|\d{3})\S*", name))
    return _Name(stems(name), squashed(name), dates_in(name), bool(re.search(r"\d", name)), is_code)


def name_spans(name: str, passage: Passage) -> list[PassageSpan]:
    return searched(name, passage, lambda: _search_for_name(name, passage))


def _search_for_name(name: str, passage: Passage) -> list[PassageSpan]:
    wanted = _parsed(name)
    for day in wanted.dates if wanted.has_digits else ():
        if (day.first, day.last) == (0, len(name.split()) - 1):
            return [
                PassageSpan(passage, said.first, said.last)
                for said in passage.dates
                if (said.month, said.day) == (day.month, day.day)
                and (None in (said.year, day.year) or said.year == day.year)
            ]
    if wanted.is_code and (found := list(code_spans(name, passage))):
        return found
    if passage.vocabulary.issuperset(wanted.stems):
        words, positions = passage.stems
        spans = runs(wanted.stems, words, gap=1)
        found = [PassageSpan(passage, positions[first], positions[last]) for first, last in spans]
        if found or not wanted.stems:
            return found
    if wanted.is_code and len(wanted.squashed) > _SHORTEST_ENDING:
        return []
    if wanted.has_digits:
        return list(_spoken_spans(name, passage))
    found = [
        PassageSpan(passage, run.first, run.last) for run in passage.codes if run.text == wanted.squashed
    ]
    return found or (list(_sound_alikes(name, passage)) if passage.utterance.recognised else [])


def _spoken_spans(name: str, passage: Passage) -> Iterator[PassageSpan]:
    """Where a name's digits are said as words. This is slow, so unlikely sentences are skipped."""
    wanted = _parsed(name).stems
    long_words = {word for word in wanted if word.isalpha() and len(word) > 2}
    digits = [word.strip("0") for word in wanted if word.isdecimal()]
    for sentence in passage.sentences:
        if long_words <= sentence.vocabulary and may_say_digits(sentence.words, digits):
            yield from narrowest(passage, sentence, lambda text: mentions(text, name))


def _sound_alikes(name: str, passage: Passage) -> Iterator[PassageSpan]:
    size = len(name.split())
    for first in range(len(passage.tokens) - size + 1):
        span = PassageSpan(passage, first, first + size - 1)
        if sounds_like(name, span.text) >= _SAME_NAME:
            yield span


def code_spans(code: str, passage: Passage) -> Iterator[PassageSpan]:
    wanted = squashed(code)
    for run in passage.codes:
        is_ending = len(run.text) >= _SHORTEST_ENDING and wanted.endswith(run.text)
        # People leave out the letters in front: "order 1234567" for #W1234567.
        if _fold(run.text) == _fold(wanted) or (
            is_ending
            and (
                run.text == re.sub(r"^\D+", "", wanted)
                or _ENDING_IN.search(PassageSpan(passage, run.first, run.last).before(4))
            )
        ):
            yield PassageSpan(passage, run.first, run.last)
    if wanted in passage.squashed:
        yield from (PassageSpan(passage, n, n) for n, token in enumerate(passage.squashed) if token == wanted)


def _fold(code: str) -> str:
    return code.replace("O", "0")


def bare_days(date: str, passage: Passage) -> Iterator[PassageSpan]:
    """Where the date is said in short: "Thursday the 12th" or "3/12"."""
    dated = {index for day in passage.dates for index in range(day.first, day.last + 1)}
    wanted = [day.day for day in _parsed(date).dates]
    short = [f"0?{day.month}/0?{day.day}" for day in _parsed(date).dates]
    for index, token in enumerate(passage.tokens):
        if "/" not in token and passage.squashed[index - 1] != "THE":
            continue
        span = PassageSpan(passage, index, index)
        if "/" in token and any(re.fullmatch(form, span.text) for form in short):
            yield span
        elif index not in dated and re.search(r"(?:day,?|on|to|for) the$", span.before(2)):
            is_day = re.search(r"day|\d|\W$", span.before(2) + token)  # unlike "to the second option"
            if is_day and wanted and [day.day for day in dates_in(f"January {token}")] == wanted:
                yield span


def renumbered(name: str, passage: Passage) -> Iterator[PassageSpan]:
    """Where the name occurs with any numbers in it: "518 Maple Street" for "581 Maple Street"."""
    words, positions = passage.stems
    wanted, said = (["0" if word.isdecimal() else word for word in each] for each in (stems(name), words))
    if "0" in wanted and len(set(wanted)) > 1:
        yield from (PassageSpan(passage, positions[a], positions[b]) for a, b in runs(wanted, said, gap=0))


def alike(code: str, other: str) -> bool:
    """Whether two codes have the same form: L1002 and L1007, or two mixes of six characters."""
    if len(code) != len(other) or len(code) < 4:
        return False
    prefixes = [re.sub(r"\d+$", "", text) for text in (code, other)]
    if not prefixes[0] or (prefixes[0].isalpha() and len(code) - len(prefixes[0]) >= 3):
        return prefixes[0] == prefixes[1]
    return bool(re.search(r"\d", code + other)) and not re.fullmatch(r"[A-Z]*\d{3,}|\d+[A-Z]{2}", other)

"""A transcript cut into terms, and the readers of number words that every parser builds on.

A reader takes the terms and a position, and returns what it read with the position after it.
"""

import re
from collections.abc import Container
from itertools import accumulate
from typing import NamedTuple

from voicebench.language.vocabulary import SCALES, SMALL, TENS, ordinal_word

NUMBER_WORDS = {word: value for value, word in (*enumerate(SMALL), *TENS.items())}
ZEROS = ("oh", "o", "zero")
_ORDINAL_WORDS = {ordinal_word(word): value for word, value in NUMBER_WORDS.items()}
COUNTING_WORDS = frozenset({*NUMBER_WORDS, *_ORDINAL_WORDS})
ARROWS = ("→", "->", "=>")
_MARKS = ".,;:?!—…"
_MARK = re.compile(rf"\W*?([{_MARKS}])")
_ORDINAL = re.compile(r"(\d{1,9})(st|nd|rd|th)")
_TERM = re.compile(r"(?:(?<!\w)(?:-?[$€£]-?|-)?\.?(?=\d))?[^\W_](?:[^\s—…]*[^\W_])?%?")
# "Total:$45", "ten,twenty", "$5-$10", "PM-4:00" and "|Total|$45|" each hold two terms.
_MISSING_SPACE = re.compile(
    r"\||(?<=[^\W\d])[,:=(](?=[\w$€£])|(?<=\d)(?:,(?=[^\W\d])|[-–,/](?=[$€£]))"
    r"|(?i:(?<=[ap]m)|(?<=[ap]\.m)\.)(?:–(?=\d)|-(?=\d\d?:\d\d))"
)
_HYPHENATED = re.compile(r"(?:\$?[\d.,]+|[^\W\d_]+)(?:-[^\W\d_]+)+")


class Term(NamedTuple):
    text: str  # lower case, without the punctuation around it
    written: str
    token: int
    mark: str  # the punctuation that follows it, or ""


class Terms(list[Term]):
    """The words of a text. "twenty-four" is two terms of one token."""

    def __init__(self, text: str) -> None:
        for index, token in enumerate(text.replace("’", "'").replace("−", "-").split()):
            if token.isalnum():
                self.append(Term(token.lower(), token, index, ""))
            elif token[-1] in _MARKS and (word := token[:-1]).isalnum():
                self.append(Term(word.lower(), word, index, token[-1]))
            elif token in ARROWS:
                self.append(Term("to", token, index, ""))
            else:
                self._cut(_MISSING_SPACE.sub("—", token), index)
        self._count = len(self)
        # The tokens that open a line, the first aside.
        self.line_starts = set(accumulate(len(line.split()) for line in text.splitlines()[:-1]))

    def _cut(self, token: str, index: int) -> None:
        for match in _TERM.finditer(token):
            last = match[0]
            if "-" in last and _HYPHENATED.fullmatch(last) and last.lower() != "x-ray":
                *parts, last = last.split("-")
                self.extend(Term(part.lower(), part, index, "") for part in parts)
            mark = _MARK.match(token, match.end(), match.end() + 5)
            self.append(Term(last.lower(), last, index, mark[1] if mark else ""))

    def at(self, position: int) -> str:
        return self[position].text if 0 <= position < self._count else ""

    def joined(self, position: int) -> str:
        """The term at `position`, unless punctuation parts it from the one before."""
        return self[position].text if 0 < position < self._count and not self[position - 1].mark else ""

    def openings(self, words: Container[str]) -> list[int]:
        """The positions where a value could begin: at one of `words`, or at a term that is not letters."""
        return [n for n, term in enumerate(self) if term.text in words or not term.text.isalpha()]

    def tokens(self, start: int, end: int) -> tuple[int, int]:
        return self[start].token, self[end - 1].token


def read_below_hundred(terms: Terms, start: int) -> tuple[int, int] | None:
    value = NUMBER_WORDS.get(terms.at(start))
    if value is None:
        return None
    ones = NUMBER_WORDS.get(terms.joined(start + 1), 0)
    return (value + ones, start + 2) if value >= 20 and 0 < ones < 10 else (value, start + 1)


def read_second_pair(terms: Terms, start: int) -> tuple[int, int] | None:
    """The "oh five" of "nineteen oh five", or the "fifty" of "twelve fifty"."""
    word = terms.joined(start)
    if word in ("oh", "o") and 0 < (ones := NUMBER_WORDS.get(terms.joined(start + 1), 0)) < 10:
        return ones, start + 2
    return read_below_hundred(terms, start) if NUMBER_WORDS.get(word, 0) >= 10 else None


def read_cardinal(terms: Terms, start: int) -> tuple[int, int] | None:
    """A whole number in words: "a hundred and ten", "twelve hundred", "two thousand, five hundred"."""
    read = _read_hundreds(terms, start)
    if read is None:
        return None
    (group, end), total, limit = read, 0, 10**12
    while (scale := SCALES.get(terms.joined(end), limit)) < limit:
        total, group, limit, end = total + group * scale, 0, scale, end + 1
        if terms[end - 1].mark in ("", ",") and (rest := _read_hundreds(terms, _past_and(terms, end))):
            if rest[0] == 0 or SCALES.get(terms.joined(rest[1]), 0) >= limit:
                break
            group, end = rest
    return total + group, end


def read_ordinal(terms: Terms, start: int) -> tuple[int, int] | None:
    word = terms.at(start)
    if match := _ORDINAL.fullmatch(word):
        return int(match[1]), start + 1
    if NUMBER_WORDS.get(word, 0) >= 20 and (ones := _ORDINAL_WORDS.get(terms.joined(start + 1), 10)) < 10:
        return NUMBER_WORDS[word] + ones, start + 2
    return (_ORDINAL_WORDS[word], start + 1) if word in _ORDINAL_WORDS else None


def _read_hundreds(terms: Terms, start: int) -> tuple[int, int] | None:
    one = terms.at(start) == "a" and terms.joined(start + 1) in ("hundred", *SCALES)
    read = (1, start + 1) if one else read_below_hundred(terms, start)
    if read is None or terms.joined(read[1]) != "hundred":
        return read
    value, end = read[0] * 100, read[1] + 1
    rest = read_below_hundred(terms, _past_and(terms, end)) if terms.joined(end) else None
    if rest and rest[0] and terms.joined(rest[1]) != "hundred":
        return value + rest[0], rest[1]
    return value, end


def _past_and(terms: Terms, position: int) -> int:
    return position + (terms.joined(position) == "and")

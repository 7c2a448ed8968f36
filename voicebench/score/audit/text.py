"""A turn's words, cut into tokens and sentences, with the values among them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from voicebench.language.values import DateSpan, NumberSpan, SpelledSpan, spelled_in
from voicebench.language.values.terms import ARROWS
from voicebench.language.values.times import timed_tokens
from voicebench.language.values.typed import Span, Words
from voicebench.score.audit.phrases import plain, stems, token_stems

_LIST_MARK = re.compile(r"\(?(?:\d\d?|[A-Da-d])[.)]|[-*•–✅]|#+")
_SENTENCE_END = re.compile(r"[.?!]\W*$")
_ABBREVIATION = re.compile(r"(?:[A-Za-z]\.)+|(?:Mr|Mrs|Ms|Dr|St|Ave|Apt|vs)\.")
_SUM_OR_TIME = re.compile(r"\$|\d:\d\d|\d\.\d")
_CODE_LIKE = re.compile(r"[\d@_]|[A-Z]{4}")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")


class Text(Words):
    """A turn's tokens, at the positions of `text.split()`. List marks become "-" and arrows "to"."""

    def __init__(self, text: str) -> None:
        lines = list(_lines(text))
        super().__init__("\n".join(" ".join(line) for line in lines))
        self.tokens = ["to" if token in ARROWS else token for token in self.tokens]
        self._line_ends = set(accumulate(map(len, lines)))

    @cached_property
    def sentences(self) -> list["Sentence"]:
        ends = [
            index + 1
            for index, token in enumerate(self.tokens)
            if _SENTENCE_END.search(token) and not _ABBREVIATION.fullmatch(token)
        ]
        edges = sorted({0, *ends, *self._line_ends})
        return [
            Sentence(self, first, end - 1, first == 0 or first in self._line_ends)
            for first, end in pairwise(edges)
        ]

    def sentence_at(self, position: int) -> "Sentence":
        return next(sentence for sentence in self.sentences if position <= sentence.last)

    @cached_property
    def stems(self) -> tuple[list[str], list[int]]:
        """The stems, and the position that each comes from."""
        pairs = [(word, index) for index, token in enumerate(self.tokens) for word in token_stems(token)]
        return [word for word, _ in pairs], [index for _, index in pairs]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.stems[0])

    @cached_property
    def squashed(self) -> list[str]:
        return [squashed(token) for token in self.tokens]

    @property
    def numbers(self) -> list[NumberSpan]:
        return self.values.numbers

    @property
    def dates(self) -> list[DateSpan]:
        return self.values.dates

    @cached_property
    def codes(self) -> list[SpelledSpan]:
        """Each way to read an ID or a run of digits: a comma may part two of them, or lie inside one."""
        found = [
            SpelledSpan(self.squashed[index], index, index)
            for index, token in enumerate(self.tokens)
            if _CODE_LIKE.search(token)
        ]
        runs = [(run.first, run.last) for run in self.values.spelled]
        for first, last in dict.fromkeys(runs + [(run.first, run.last) for run in self.values.digits]):
            marks = [index + 1 for index in range(first, last) if not self.tokens[index][-1].isalnum()]
            pieces = {(first, last + 1)} | {(first, mark) for mark in marks} | {(m, last + 1) for m in marks}
            for start, end in sorted(pieces):
                if end - start == 1 and self.tokens[start].strip(".,:").isdecimal():
                    continue  # found above, as a whole token
                found += [
                    SpelledSpan(squashed(run.text), start + run.first, start + run.last)
                    for run in spelled_in(" ".join(self.tokens[start:end]))
                ]
        dated = {index for day in self.dates for index in range(day.first, day.last + 1)}
        dated |= timed_tokens(self.values.times)
        return [
            run
            for run in dict.fromkeys(found)
            if run.first not in dated and not _SUM_OR_TIME.search(self.tokens[run.first])
        ]


@dataclass(frozen=True, eq=False)
class Sentence:
    text: Text
    first: int
    last: int
    opens_line: bool

    @property
    def span(self) -> Span:
        return Span(self.first, self.last)

    @property
    def is_listed(self) -> bool:
        return self.text.tokens[self.first][0] in "-|"

    @cached_property
    def _pieces(self) -> list[str]:
        tokens = self.text.tokens[self.first : self.last + 1]
        return [_plain_token(tokens, index) for index in range(len(tokens))]

    @cached_property
    def words(self) -> str:
        """The sentence in the plain form that the patterns expect."""
        return "".join(self._pieces).rstrip()

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(stems(self.words))

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(map(len, self._pieces))]

    def offset(self, position: int) -> int:
        """Where a token begins in `words`."""
        return self._offsets[position - self.first]

    def tokens_at(self, start: int, end: int) -> Span:
        """The tokens that hold `words[start:end]`."""
        first, last = (
            self.first + bisect_right(self._offsets, at) - 1 for at in (start, max(start, end - 1))
        )
        return Span(min(first, self.last), min(last, self.last))


def squashed(text: str) -> str:
    return (text if text.isalnum() else _NOT_ALPHANUMERIC.sub("", text)).upper()


def _plain_token(tokens: list[str], index: int) -> str:
    """One token in plain form, with a trailing space. "'s" is expanded from the words after it."""
    word = plain(tokens[index])
    if tokens[index].endswith(("'s", "’s")):
        rest = plain(" ".join(tokens[index + 1 : index + 3]))
        word = plain(" ".join(tokens[index : index + 3])).removesuffix(rest).strip()
    return word and f"{word} "


def _lines(text: str) -> Iterator[list[str]]:
    lines = [line.split() for line in text.splitlines() if line.strip()]
    for line in lines:
        if len(lines) > 1 and len(line) > 1 and _LIST_MARK.fullmatch(line[0].strip("*") or "*"):
            line[0] = "-"
        line[1:2] = ["-" if token.lower() == "[x]" else token for token in line[1:2]]
        # A mark keeps the numbers of two lines from running together.
        if line is not lines[-1] and not line[-1].rstrip("*").endswith((".", "?", "!", ":")):
            line[-1] = line[-1].rstrip(",") + "."
        yield line

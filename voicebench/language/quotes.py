"""Where a model's quotation stands in a turn."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from voicebench.language.values.typed import Span

_PIECE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[$€£¥₹]")


class Quotes:
    """Finds quotations, ignoring case and punctuation. Numbers match whole: "$15" is not in "$150"."""

    def __init__(self, tokens: Sequence[str]) -> None:
        pieces = [_pieces(token) for token in tokens]
        self._pieces = [piece for each in pieces for piece in each]
        self._starts = [0, *accumulate(map(len, pieces))]

    def find(self, quote: str, since: int = 0, until: int | None = None) -> Span | None:
        """The first occurrence that begins at a token from `since` to `until`."""
        wanted, last = _pieces(quote), len(self._starts) - 1
        end = self._starts[last if until is None else min(until + 1, last)]
        for at in range(self._starts[min(since, last)], end) if wanted else ():
            if self._pieces[at : at + len(wanted)] == wanted:
                return Span(self._token(at), self._token(at + len(wanted) - 1))
        return None

    def every(self, quote: str) -> Iterator[Span]:
        since = 0
        while span := self.find(quote, since):
            yield span
            since = span.last + 1

    def _token(self, piece: int) -> int:
        return bisect_right(self._starts, piece) - 1


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(text.casefold())

"""Normalises the agent's words, and finds phrases among them by their stems."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from voicebench.language.tokens import alphanumerics, lowered, stem, tokenise, without_contractions, word_set

# A recogniser may leave the apostrophe out.
_APOSTROPHES = [
    (re.compile(pattern), plain_form)
    for pattern, plain_form in (
        (r"\b(?:(what|that|how|there)(?=s\b)|(you)(?=(?:re|ll|ve)\b)|(i)(?=(?:m|ve)\b))", r"\1\2\3'"),
        (r"\bcant\b", "can't"),
        (r"\b(do|does|did|is|are|was|has|have|could|would|should|were)nt\b", r"\1n't"),
    )
]
_CONTRACTIONS = [
    (re.compile(pattern), plain_form)
    for pattern, plain_form in (
        (r"'d\b", " would"),
        (r"'s(?= (?:got(?:ta)?|(?:now |just |all |already )?been)\b)", " has"),
        (r"\blet's\b", "let us"),
        (r"\b(it|that|there|what|here|who|how|where|when|everything|nothing)'s\b", r"\1 is"),
        (r"'s(?= now\b)", " is"),
        (r"'s\b", ""),
    )
]
_SPELLINGS = [
    (re.compile(pattern), plain_form)
    for pattern, plain_form in (
        (r"\bgonna\b", "going to"),
        (r"\bwanna\b", "want to"),
        (r"\bgotta\b", "got to"),
        (r"\bgotcha\b", "got it"),
        (r"\blemme\b", "let me"),
        (r"\bgimme\b", "give me"),
        (r"\bwi fi\b", "wifi"),
        (r"\be mail\b", "email"),
        (r"\bi d\b", "id"),
        (r"\bok\b", "okay"),
        (r"\ball right\b", "alright"),
    )
]
_SMALL_WORDS = frozenset({"a", "an", "the"})


class Match(NamedTuple):
    start: int
    end: int
    size: int  # how many words the phrase has; the span may hold others between them

    def beats(self, other: "Match") -> bool:
        """Whether the two overlap, and this one has more words or fewer gaps."""
        overlaps = self.start < other.end and other.start < self.end
        return overlaps and (self.size, self.start - self.end) > (other.size, other.start - other.end)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower case, with contractions written out and no punctuation."""
    text = without_contractions(_rewritten(lowered(text), _APOSTROPHES))
    return _rewritten(" ".join(tokenise(_rewritten(text, _CONTRACTIONS))), _SPELLINGS)


def _rewritten(text: str, rules: Iterable[tuple[re.Pattern[str], str]]) -> str:
    for pattern, plain_form in rules:
        text = pattern.sub(plain_form, text)
    return text


def is_past(word: str) -> bool:
    return word.endswith("ed") or word in ("sent", "paid", "made", "given", "frozen")


def find(phrase: str, words: str, *, slack: int = 0) -> list[Match]:
    """Where the phrase occurs. `slack` words may come between its own, or one if they are reordered."""
    wanted, (stems, at) = _stems_of(plain(phrase))[0], _stems_of(words)
    if not wanted or wanted[0] not in stems:
        return []
    found = []
    for first, word in enumerate(stems):
        if word not in wanted:
            continue
        window = stems[first : first + len(wanted) + slack]
        if not slack and window == wanted:
            found.append(Match(at[first], at[first + len(wanted) - 1] + 1, len(wanted)))
        elif slack and set(wanted) <= set(window):
            positions = [window.index(each) for each in wanted]
            if positions == sorted(positions) or max(positions) <= len(wanted):
                found.append(Match(at[first], at[first + max(positions)] + 1, len(wanted)))
    return found


@lru_cache(maxsize=4096)
def _stems_of(words: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The stems and their word positions. Cached, as a turn is searched for a hundred phrases."""
    kept = [(at, word) for at, word in enumerate(words.split()) if word not in _SMALL_WORDS]
    return tuple(stem(word) for _, word in kept), tuple(at for at, _ in kept)


def content_stems(text: str) -> set[str]:
    """The stems of the text's words, less stop words."""
    return {stem(word) for word in plain(text).split() if word.isalpha() and len(word) > 2} - _STOP_WORDS


def characters(code: str) -> str:
    return alphanumerics(code).upper()


def likeness(one: str, other: str) -> float:
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity(one, other)


_STOP_WORDS = frozenset(
    stem(word)
    for word in word_set(
        "the and for you your would like please need want could can will that this with from have has had "
        "was are not but there then today what which how some all one now just its our get put right sure "
        "case wait mind changed change order reservation booking account card line trip flight phone "
        "request update modify pending item items user apply make take go new into about too keep"
    )
)


class Phrases:
    """Named phrases, indexed so that a clause is searched only for those that it may hold."""

    def __init__(self, named: Iterable[tuple[str, str]], *, slack: int = 0) -> None:
        self._slack = slack
        self._by_stem: dict[str, list[tuple[str, str]]] = {}
        for name, phrase in dict.fromkeys(named):
            if stems := _stems_of(plain(phrase))[0]:
                self._by_stem.setdefault(stems[0], []).append((name, phrase))

    def find(self, words: str) -> list[tuple[str, str, Match]]:
        return [
            (name, phrase, match)
            for first in dict.fromkeys(_stems_of(words)[0])
            for name, phrase in self._by_stem.get(first, ())
            for match in find(phrase, words, slack=self._slack)
        ]

"""The one tokeniser and the one stemmer. The phrases that are matched with them belong to each reader."""

import re
from functools import cache, lru_cache

import snowballstemmer  # type: ignore[import-untyped]

_NUMBER_OR_LETTERS = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_CONTRACTIONS = [
    (re.compile(pattern), full)
    for pattern, full in (
        (r"\b(?:can't|cannot)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"'ll\b", " will"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"\bi'm\b", "i am"),
    )
]
# Snowball only strips endings, so it misses these forms.
_BASE_FORMS = {
    "bought": "buy",
    "froze": "freeze",
    "frozen": "freeze",
    "gave": "give",
    "given": "give",
    "ids": "id",
    "made": "make",
    "paid": "pay",
    "sent": "send",
    "taken": "take",
    "took": "take",
    "unfroze": "unfreeze",
    "unfrozen": "unfreeze",
}
# These name a state or a thing. Snowball would give each the stem of a verb that asks for a write.
_NOT_VERBS = {
    form: word
    for word in (  # noqa: SIM905
        "active activity adjustment allowance approval refundable replacement reservation reversible"
    ).split()
    for form in (word, f"{word}s")
} | {"settings": "settings"}


def lowered(text: str) -> str:
    """Lower case, with straight apostrophes."""
    return text.lower().replace("’", "'")


def tokenise(text: str, *, keep: str = "") -> list[str]:
    """The runs of letters and digits, in lower case.

    A mark in `keep` does not split a token that it stands inside. A point is kept only between digits.
    """
    return _token(keep).findall(lowered(text))


def numbers_and_words(text: str) -> list[str]:
    """Tokens with digits parted from letters, so that "2.5GB" and "2.5 GB" give the same two."""
    return _NUMBER_OR_LETTERS.findall(lowered(text))


def without_contractions(text: str) -> str:
    """Lowered text with "can't", "I'll" and the like written out. "'s" and "'d" are ambiguous, and stay."""
    for pattern, full in _CONTRACTIONS:
        text = pattern.sub(full, text)
    return text


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """The Snowball stem of a lower-case word."""
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return _NOT_VERBS.get(word) or snowballstemmer.stemmer("english").stemWord(_BASE_FORMS.get(word, word))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of the patterns as whole words, but not the word after an "@"."""
    return re.compile(rf"(?<![\w@])(?:{'|'.join(patterns)})(?!\w)")


@cache
def _token(keep: str) -> re.Pattern[str]:
    marks = (r"(?<=\d)\.(?=\d)" if mark == "." else re.escape(mark) for mark in keep)
    return re.compile(rf"[^\W_]+(?:(?:{'|'.join(marks)})[^\W_]+)*" if keep else r"[^\W_]+")


def alphanumerics(text: str) -> str:
    """Only the letters and digits, for comparing codes and names however they are punctuated."""
    return re.sub(r"[\W_]", "", text)

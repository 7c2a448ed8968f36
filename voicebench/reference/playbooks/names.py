"""Guesses the spelling of a name that was said and spelled several times over a bad line."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import cast

from rapidfuzz.distance import Editops, JaroWinkler, Levenshtein

from voicebench.language.values import spelled_in
from voicebench.language.vocabulary import SPELLING_ALPHABET
from voicebench.reference import values
from voicebench.reference.phrases import says, sentences

SPELLING_HINT = "Ada, spelled A, D, A. R as in Romeo, E as in Echo, Y as in Yankee, 4, 7."

# How far each way of giving a name is trusted.
_AS_A_WORD, _BY_LETTERS, _BY_EXAMPLES = 2, 3, 4
_LETTER_OF = {word.lower().replace("-", ""): letter.lower() for letter, word in SPELLING_ALPHABET.items()}
_FEWEST_EXAMPLES = 3
_LONGEST_LEAD_IN = 6  # words
_LIKE_AN_EXAMPLE, _LIKE_ONE_AFTER_AS_IN = 0.88, 0.7
_SPELLED = r"(?:spel|spil|smel)\w*"
_JOINER = r"dot\w*|underscore\w*"
# Spellings of one sound in English names, the likeliest first.
_SOUND_ALIKES = (
    ("ph", "f"),
    ("ph", "v"),
    ("^k", "c"),
    (r"([lnrt])\1", r"\1"),
    ("ah$", "a"),
    ("a$", "ah"),
    ("ey$", "ay"),
    ("sen$", "son"),
    ("ea", "ee"),
    ("ck$", "c"),
    ("k$", "ke"),
    ("^c", "k"),
    ("y", "i"),
)


class HeardName:
    """A first and a last name, alone or as the start of a user ID or an email address."""

    def __init__(self) -> None:
        self._firsts: Counter[str] = Counter()
        self._lasts: Counter[str] = Counter()
        self._latest: list[tuple[str, str]] = []

    def hear(self, text: str) -> tuple[str, str] | None:
        """Adds what the text holds, and gives the best guess so far; None if it holds no name."""
        readings = list(_readings(text))
        for weight, first, last in readings:
            self._firsts[first.lower()] += weight
            self._lasts[last.lower()] += weight
        self._latest = [(first.lower(), last.lower()) for _, first, last in readings]
        return next(self.guesses()) if readings else None

    def guesses(self) -> Iterator[tuple[str, str]]:
        """Candidate first and last names, the likeliest first. Some come twice."""
        if not self._firsts:
            return
        first, last = _consensus(self._firsts), _consensus(self._lasts)
        guesses = [(first, last), *self._latest]
        guesses += [(first, other) for other, _ in self._lasts.most_common()]
        guesses += [(other, last) for other, _ in self._firsts.most_common()]
        for pattern, other in _SOUND_ALIKES:
            guesses += [(first, re.sub(pattern, other, last)), (re.sub(pattern, other, first), last)]
        yield from ((one.title(), other.title()) for one, other in guesses)


def full_name(text: str) -> tuple[str, str] | None:
    return HeardName().hear(text)


def _readings(text: str) -> Iterator[tuple[int, str, str]]:
    """Each way to read a name from the text, with its weight, the most trusted first."""
    text = _without_small_talk(text)
    if len(groups := _example_groups(text)) >= 2:
        yield _BY_EXAMPLES, groups[0], groups[1]
    elif (
        len(groups := re.findall("[A-Z]+", " ".join(run.text for run in spelled_in(_without_id(text))))) >= 2
    ):
        is_joined = re.search(rf"(?i)\w\w(?:[._]|,? (?:{_JOINER}),? )\w\w", text)
        yield _AS_A_WORD if is_joined else _BY_LETTERS, groups[0], groups[1]
        if is_joined:
            return
    if len(words := re.findall(rf"(?i)([a-z]{{2,}})\W+{_SPELLED}", text)) == 2:
        yield _AS_A_WORD, words[0], words[1]
    elif not groups and len(words := (values.name(_without_id(text)) or "").split()) >= 2:
        yield _AS_A_WORD, words[0], words[-1]


def _without_small_talk(text: str) -> str:
    """Drops the long sentences before a spelling, where "in such" would be read as the letter S."""
    parts = sentences(text)
    start = next((at for at, part in enumerate(parts) if says(part, _SPELLED)), 0)
    is_talk = [
        len(part.split()) > _LONGEST_LEAD_IN and not says(part, "name|as in") for part in parts[:start]
    ]
    return " ".join(parts[start:]) if is_talk and all(is_talk) else text


def _without_id(text: str) -> str:
    return re.sub(r"(?i)\b(?:my )?user,? ?I\.?D\b|'(?=s,? under)", "", text)


def _example_groups(text: str) -> list[str]:
    """The letters in "E as in Echo", taken from the example words alone: ASR turns "E as in" into "Izan"."""
    words = re.findall(r"[a-z]+|\d", re.sub(r"x.?ray", "xray", text.lower().replace(" .", " dot ")))
    if sum(word in _LETTER_OF for word in words) < _FEWEST_EXAMPLES:
        return []
    letters = []
    for at, word in enumerate(words):
        letter, _, before = ["", "", "", *words][at : at + 3]
        after = "".join(words[at + 1 : at + 2])
        likeness, example = max((JaroWinkler.similarity(word, known), known) for known in _LETTER_OF)
        if re.fullmatch(rf"{_SPELLED}|{_JOINER}|\d|at", word):
            letters.append(" ")
        elif word[2:] and likeness >= (_LIKE_ONE_AFTER_AS_IN if before in ("in", "an") else _LIKE_AN_EXAMPLE):
            letters.append("" if re.fullmatch(_SPELLED, after) else _LETTER_OF[example])
        elif before == "in":
            letters.append(letter if len(letter) == 1 else word[0])
    return "".join(letters).split()


def _consensus(hearings: Counter[str]) -> str:
    """The spelling nearest to all the candidates, which may be none of them."""

    def distance(spelling: str) -> int:
        return sum(weight * Levenshtein.distance(spelling, heard) for heard, weight in hearings.items())

    best = min(hearings, key=distance)
    while True:
        steps = [
            cast(Editops, Levenshtein.editops(best, heard)[at : at + 1]).apply(best, heard)
            for heard in hearings
            for at in range(Levenshtein.distance(best, heard))
        ]
        better = min([best, *steps], key=distance)
        if better == best:
            return best
        best = better

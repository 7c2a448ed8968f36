"""Finds a phrase in free wording by its stems: "add seats" in "I'll top you up with two more seats"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from voicebench.language.tokens import lowered, numbers_and_words, stem, without_contractions

_LONGEST_GAP = 6
# Words that mean the same here, though their stems differ.
_SYNONYMS = {
    "payment": "pay",
    "payments": "pay",
    "modification": "modify",
    "modifications": "modify",
    "reservation": "record",  # so that it matches "booking" in `_EXISTING_BOOKING`, and not "reserve"
    "reservations": "record",
    "suspension": "suspend",
    "closure": "close",
    "gb": "gigabyte",
    "gig": "gigabyte",
    "gigs": "gigabyte",
    "st": "street",
    "ave": "avenue",
    "rd": "road",
    "dr": "drive",
    "ln": "lane",
    "blvd": "boulevard",
    "apt": "apartment",
    "ste": "suite",
}
_FILLERS = frozenset({"a", "an", "the", "your", "my", "our", "their", "of"})
_EXISTING_BOOKING = re.compile(
    r"\b((?:cancel|chang|modif|updat)\w*(?: \w+){0,2}|current|existing|original|hours of) bookings?\b"
    r"|\bbookings?(?= (?:has been|have been|is|was) (?:now |successfully )?(?:cancel|chang|modif|updat))"
)
# Set phrases in which a write's verb means something else.
_IDIOM = re.compile(
    r"\bmov(?:e|ing) (?:on|forward)\b|\breturn (?=instructions|label|policy|window)|"
    r"\btransfer\w* (?:you|(?:your|this|the) call)\b"
    r"|\b(?:you|call) (?:ha(?:s|ve) been|(?:is|are) being) transferred"
)
_PASSIVE = frozenset({"be", "been", "is", "are", "was", "were"})
_MARKUP = re.compile(r"[*`\"“”]")
_CONTRACTIONS = [
    (re.compile(pattern), full)
    for pattern, full in (
        (r"'d\b", " would"),
        (r"'s(?= (?:now |all |just )?(?:been|gone)\b)", " has"),
        (r"\b(it|that|there|here|what|everything)'s\b", r"\1 is"),
    )
]


def plain(text: str) -> str:
    """Lower case, with contractions written out and no markup: the form that the patterns expect."""
    text = _MARKUP.sub("", lowered(text))
    if "'" in text or "cannot" in text:
        text = without_contractions(text)
        for pattern, full in _CONTRACTIONS:
            text = pattern.sub(full, text)
    return " ".join(text.split())


def canonical_stem(word: str) -> str:
    """One stem for a word and its synonyms."""
    return stem(_SYNONYMS.get(word, word))


def stems(text: str) -> list[str]:
    words = numbers_and_words(lowered(text).replace("'s", ""))
    return [canonical_stem(word) for word in words if word not in _FILLERS]


@lru_cache(maxsize=8192)
def token_stems(token: str) -> tuple[str, ...]:
    return tuple(stems(token))


def runs(wanted: Sequence[str], words: Sequence[str], gap: int) -> Iterator[tuple[int, int]]:
    """First and last positions at which `wanted` occurs in order, with at most `gap` words between."""
    if not wanted or wanted[0] not in words:
        return
    for first, word in enumerate(words):
        if word != wanted[0]:
            continue
        last = first
        for following in wanted[1:]:
            window = list(words[last + 1 : last + gap + 2])
            if following not in window:
                break
            last += window.index(following) + 1
        else:
            yield first, last


# Each group is one act. Two-word verbs may be split by their object: "turn alerts on".
_SAME_ACT = [
    [stems(verb) for verb in group.split(", ")]
    for group in (
        "change, modify, update, amend, adjust, switch, move",
        "add, top up, load, put on",
        "enable, activate, turn on, switch on, flip on",
        "disable, deactivate, turn off, switch off",
        "cancel, call off, void",
        "book, reserve",
        "set up, arrange",
        "send, issue",
        "exchange, swap",
        "return, send back",
        "resume, restore, reactivate, reinstate, unsuspend",
        "suspend, pause",
        "freeze, lock",
        "unfreeze, unlock",
        "raise, increase, bump up, boost",
        "close, shut",
    )
]


@lru_cache(maxsize=2048)
def _wordings(phrase: str) -> list[list[str]]:
    words = stems(phrase)
    found = [words]
    for group in _SAME_ACT:
        for verb in group:
            rest = words[len(verb) :]
            # A bare "change" names one write only by the domain's choice; its synonyms would name any.
            if words[: len(verb)] == verb and (rest or group not in _SAME_ACT[:2]):
                found += [other + rest for other in group]
                found += [[other[0], *rest, other[1]] for other in group if len(other) == 2]
    return found


@lru_cache(maxsize=2048)
def _turned_round(phrase: str) -> list[list[str]]:
    """The phrase's wordings with the object first: "address changed", "an address change"."""
    particles = [verb for group in _SAME_ACT for verb in group if len(verb) == 2]
    splits = [(wording, 2 if wording[:2] in particles else 1) for wording in _wordings(phrase)]
    return [wording[size:] + wording[:size] for wording, size in splits if wording[size:]]


@lru_cache(maxsize=8192)
def _stems_of(text: str) -> tuple[str, ...]:
    return tuple(stems(_IDIOM.sub("", _EXISTING_BOOKING.sub(r"\1 record", text))))


def names(text: str, phrases: Iterable[str]) -> bool:
    """Whether `text` holds one of the phrases, in any inflection or with a common synonym of its verb."""
    return _names(_stems_of(text), tuple(phrases))


@lru_cache(maxsize=2048)
def _openers(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(wording[0] for phrase in phrases for wording in _wordings(phrase) if wording)


def _names(words: tuple[str, ...], phrases: tuple[str, ...]) -> bool:
    if _openers(phrases).isdisjoint(words):
        return False
    said = frozenset(words)
    for phrase in phrases:
        for wording in filter(said.issuperset, _wordings(phrase)):
            if next(runs(wording, words, _LONGEST_GAP), None):
                return True
        for wording in filter(said.issuperset, _turned_round(phrase)):
            for first, last in runs(wording, words, 2 * _LONGEST_GAP):
                if last - first < len(wording) or _PASSIVE.intersection(words[max(first, last - 4) : last]):
                    return True
    return False

"""Reads through the way people talk: fillers, restarts, corrected digits and numbers given in groups."""

import re

from voicebench.language.values import digits_in
from voicebench.language.vocabulary import SMALL

_DIGIT = rf"(?:\d|\b(?:{'|'.join(SMALL[:10])}|oh?)\b)"
_RUN = rf"{_DIGIT}(?:[ ,.-]*{_DIGIT})*"
_FILLER = re.compile(r",? ?\b(?:u[hm]+|erm?)\b(?![- ]huh)[,.]*", re.I)
_RESTART = re.compile(r"^((?:[a-z']+,? ){0,2}[a-z']{2,})[,.-]* (?=\1\b)", re.I)
_REPEATED_DIGIT = re.compile(rf"\b(double|triple)[ -]?({_DIGIT})", re.I)
_CORRECTION = re.compile(
    rf"({_RUN})[ ,.-]+(?:(?:no|oops|sorry|i meant?|i'm in|make that|rather)[ ,.-]+)+({_RUN})", re.I
)
_LONGEST_GROUP = 4
# How many digits a number has, by the words that come before it.
_LENGTHS = {"phone|my number": 10, "order": 7, "zip|postal": 5, r"underscore|_|user id": 4}
_WHOLE_GROUPS = (2, 3, 6)


def fluent(text: str) -> str:
    """What the caller meant. A filler that is all they said is left, as it is no answer."""
    bare = _FILLER.sub("", text).strip()
    if not re.search(r"\w", bare):
        return text
    if not re.match(_DIGIT, bare, re.I):
        bare = _RESTART.sub("", bare)
    bare = _REPEATED_DIGIT.sub(lambda found: _digits(f"{found[1]} {found[2]}"), bare)
    return _CORRECTION.sub(_corrected, bare)


def stops_between_groups(text: str, expected: int = 0) -> bool:
    """Whether the words end some way into a number of `expected` digits, or of a well-known length."""
    ending = re.search(rf"([^.?!]*?)({_RUN})\W*$", text, re.I)
    if not ending or (count := len(_digits(ending[2]))) not in _WHOLE_GROUPS:
        return False
    named = (length for cue, length in _LENGTHS.items() if re.search(cue, ending[1], re.I))
    return count < (expected or max(named, default=0))


def _digits(run: str) -> str:
    return "".join(span.digits for span in digits_in(re.sub(r"[,.-]", " ", run)))


def _corrected(found: re.Match[str]) -> str:
    """A correction goes back to the start of the group, so the digits on both sides of it nearly match."""
    before, after = _digits(found[1]), _digits(found[2])
    if min(len(before), len(after)) < 2:
        return found[0]  # a quantity, which the playbooks read for themselves

    def misfit(size: int) -> tuple[bool, bool, int]:
        return (
            sum(a != b for a, b in zip(before[-size:], after, strict=False)) != 1,
            len(before + after) - size not in _LENGTHS.values(),
            -size,
        )

    size = min(range(2, min(len(before), len(after), _LONGEST_GROUP) + 1), key=misfit)
    return before[:-size] + after

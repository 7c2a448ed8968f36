"""Payment card numbers, whether written whole, in groups or as words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from voicebench.language.tokens import word_set
from voicebench.language.values.spelling import read_digits
from voicebench.language.values.terms import Terms

# Each issuer's opening digits and lengths. An IMEI or a SIM's number passes the Luhn check too.
_ISSUED = re.compile(
    r"4\d{12}(?:\d{3}){0,2}"  # Visa
    r"|(?:5\d|2[2-7])\d{14}"  # Mastercard, Maestro, Mir
    r"|3[47]\d{13}"  # American Express
    r"|3[0689]\d{12}(?:\d\d)?"  # Diners Club
    r"|(?:35|6\d|8[12])\d{14}(?:\d{3})?"  # JCB, Discover, UnionPay, RuPay
)
_SHORTEST, _LONGEST = 13, 19
_LONGEST_GROUP = 8  # a longer one is a number of its own, such as a phone number
_MOST_LINKS = 8
_PARTS = word_set("first second third next last final remaining other middle")
_LINKS = _PARTS | word_set(
    """and then uh um er dash hyphen space followed by the rest of it it's its is are that that's after
    digit digits group set part okay ok so continuing continues with ends ending in finally comes"""
)


@dataclass(frozen=True, slots=True)
class CardSpan:
    digits: str
    first: int
    last: int
    # It passes the Luhn check and opens its run of digits. If not, it may be a card number that was
    # misheard or that follows other digits, and it may be some other long number.
    sure: bool


class DigitGroup(NamedTuple):
    digits: str
    first: int
    last: int
    closed: bool  # punctuation or a word follows it


def card_numbers_in(text: str) -> list[CardSpan]:
    """For a number that runs over two utterances, pass both, joined by a space."""
    return [card for run in digit_runs(text) for card in _cards_among(run)]


def passes_luhn(digits: str) -> bool:
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in doubled) % 10 == 0


def digit_runs(text: str) -> list[list[DigitGroup]]:
    """Groups of digits that follow one another, with at most words such as "and then" between them."""
    terms = Terms(text)
    runs: list[list[DigitGroup]] = []
    position, links = 0, _MOST_LINKS + 1
    while position < len(terms):
        read = None if _counts_digits(terms, position) else read_digits(terms, position, in_run=not links)
        if read is None:
            is_link = terms.at(position) in _LINKS or _counts_digits(terms, position)
            links += 1 if is_link else _MOST_LINKS + 1
            position += 1
            continue
        digits, end = read
        closed = bool(terms[end - 1].mark) or not read_digits(terms, end, in_run=True)
        if links > _MOST_LINKS or max(len(digits), len(runs[-1][-1].digits)) > _LONGEST_GROUP:
            runs.append([])
        runs[-1].append(DigitGroup(digits, *terms.tokens(position, end), closed))
        position, links = end, 0
    return runs


def _counts_digits(terms: Terms, position: int) -> bool:
    """The "four" of "the last four are" and "four digits", which is not one of them."""
    following = terms.joined(position + 1)
    is_part = terms.at(position - 1) in _PARTS and (following in _LINKS or terms[position].mark == ":")
    return _is_count(terms.at(position)) and (is_part or following == "digits")


def _is_count(word: str) -> bool:
    return word.isalpha() or len(word) <= 2


def _cards_among(run: list[DigitGroup]) -> Iterator[CardSpan]:
    start, found, opens = 0, False, True
    while start < len(run):
        if card := _card_from(run, start):
            digits, end = card
            yield CardSpan(digits, run[start].first, run[end].last, opens and _may_end(run[end]))
            start, found, opens = end + 1, True, True
        else:
            start, opens = start + 1, False
    digits = "".join(group.digits for group in run)
    # A recogniser may drop, add or change a digit.
    if not found and _SHORTEST < len(digits) <= _LONGEST and digits[0] in "23456":
        yield CardSpan(digits, run[0].first, run[-1].last, sure=False)


def _card_from(run: list[DigitGroup], start: int) -> tuple[str, int] | None:
    """The valid number that begins at this group, and its last group. One that ends at a pause wins."""
    digits, valid = "", []
    for end in range(start, min(len(run), start + _LONGEST)):
        digits += run[end].digits
        if _ISSUED.fullmatch(digits) and passes_luhn(digits):
            valid.append((digits, end))
    return max(valid, key=lambda card: (_may_end(run[card[1]]), len(card[0]) == 16), default=None)


def _may_end(group: DigitGroup) -> bool:
    return group.closed or len(group.digits) > 2

"""Quantities and sums of money. The digits of a date, a time, a phone number or an ID are not quantities."""

import math
import re
from dataclasses import dataclass

from voicebench.language.values.dates import DateSpan, dates_among
from voicebench.language.values.terms import NUMBER_WORDS, ZEROS, Terms, read_cardinal, read_second_pair
from voicebench.language.values.times import TimeSpan, timed_tokens, times_among
from voicebench.language.vocabulary import SCALES, SMALL, UNITS

_NUMERAL = re.compile(
    r"(?P<sign>-?(?:(?:us|ca?|au?)?\$|[€£¥₹])?-?)(?P<amount>(?:\d{1,3}(?:,\d{3}){1,4}|0|[1-9]\d{0,14})(?:\.\d+)?|\.\d+)"
    rf"(?P<unit>{'|'.join(UNITS)}|gigs?|usd|k)?(?:/[a-z]+)?"
)
_CURRENCIES = frozenset({"dollar", "dollars", "buck", "bucks", "usd", "euro", "euros"})
_CENTS = ("cent", "cents")
_DIGIT_WORDS = {word: str(value) for value, word in enumerate(SMALL[:10])} | dict.fromkeys(ZEROS, "0")
_PICKING_ONE = frozenset(
    {"this", "that", "which", "no", "any", "each", "every", "the", "new", "other", "last"}
)
_AFTER_IDLE_ONE = frozenset({"moment", "second", "sec"})
# Words after "nine dollars eighty-three" that show the second number to be cents.
_AFTER_CENTS = frozenset(
    """back to on for in at and or but so off more less extra total altogether each per plus which that
    will would is goes comes refund refunded charge charged credit difference cheaper from
    with today due as if left
    """.split()  # noqa: SIM905
) | {""}
_LONGEST_CODE = 40
_LABELS = frozenset("BCDEFGHJKLMNOPQRSTUVWYZ")
_OPENERS = frozenset(
    {*NUMBER_WORDS, *ZEROS, *map(str.lower, _LABELS), "a", "half", "point", "double", "triple", "underscore"}
)
_SPACED_PHONE_NUMBER = re.compile(r"\d{3} \d{3}[ -]\d{4}|\d{3} \d{3} \d\d \d\d")


@dataclass(frozen=True, slots=True)
class NumberSpan:
    """`last` takes in "dollars" and "cents", but no other unit."""

    value: float
    first: int
    last: int
    is_money: bool = False
    unit: str = ""  # the next word in lower case ("gb", "days", "%"), unless punctuation comes first
    other_value: float | None = None  # "twelve fifty" is 12.50, but may be 1250

    def means(self, value: float) -> bool:
        readings = (self.value,) if self.other_value is None else (self.value, self.other_value)
        return any(math.isclose(reading, value, rel_tol=1e-13, abs_tol=1e-9) for reading in readings)


@dataclass(slots=True)
class _Amount:
    value: float
    end: int
    is_money: bool = False
    unit: str = ""
    other_value: float | None = None


def numbers_in(text: str) -> list[NumberSpan]:
    terms = Terms(text)
    dates = dates_among(terms)
    return numbers_among(terms, dates, times_among(terms, dates))


def numbers_among(terms: Terms, dates: list[DateSpan], times: list[TimeSpan]) -> list[NumberSpan]:
    dated = {token for span in dates for token in range(span.first, span.last + 1)} | timed_tokens(times)
    found, end = [], 0
    for position in terms.openings(_OPENERS):
        if position < end or terms[position].token in dated:
            continue
        if (end := _end_of_code(terms, position)) > position:
            continue
        if (amount := _read_amount(terms, position)) and not _is_pronoun(terms, position, amount):
            negative = terms.joined(position) and terms.at(position - 1) in ("minus", "negative")
            first, last = terms.tokens(position - bool(negative), amount.end)
            value = round(-amount.value if negative else amount.value, 9)
            unit = amount.unit or terms.joined(amount.end)
            found.append(NumberSpan(value, first, last, amount.is_money, unit, amount.other_value))
            end = amount.end
    return found


def _end_of_code(terms: Terms, start: int) -> int:
    """Where a phone number or an ID that is said in pieces ends; `start` if none begins here."""
    for length in (4, 3, 2) if terms.at(start)[:3].isdecimal() else ():
        if _SPACED_PHONE_NUMBER.fullmatch(" ".join(term.text for term in terms[start : start + length])):
            return min(start + length, len(terms))
    if terms.at(start) == "underscore" or terms[start].written in _LABELS:
        end = start + 1
        while terms.joined(end).isdecimal() or terms.joined(end) in NUMBER_WORDS:
            end += 1
        labels = end > start + 1 and not _is_measure(terms.joined(end))  # not so in "option B 50 dollars"
        return max(end, _end_of_digits(terms, start + 1)) if labels else start
    if _is_digit(terms.at(start)) and terms.joined(start + 1) == "g":
        return start + 2
    return _end_of_digits(terms, start)


def _end_of_digits(terms: Terms, start: int) -> int:
    end = start
    while end < start + _LONGEST_CODE and _is_digit(terms.at(end + (terms.at(end) in ("double", "triple")))):
        end += 1
        if terms[end - 1].mark not in ("", ","):
            break
    # "one, two, three" is a list and "one oh five" a number, but "four one zero five" is a code.
    listed = all(term.mark for term in terms[start : end - 1])
    if end - start < 2 or listed or (end - start == 3 and read_second_pair(terms, start + 1)):
        return start
    following = terms.joined(end)
    if not _is_measure(following) and following not in ("point", "hundred", "g"):
        return end
    # The last digit opens a quantity: "two five-gigabyte plans", "one zero zero two, five dollars".
    return start if end - start == 2 else end - bool(terms[end - 2].mark)


def _is_measure(word: str) -> bool:
    return (
        word in _CURRENCIES
        or word in UNITS
        or word in ("gig", "gigs")
        or not {word, f"{word}s"}.isdisjoint(UNITS.values())
    )


def _is_digit(word: str) -> bool:
    return word in _DIGIT_WORDS or (len(word) == 1 and word.isdecimal())


def _is_pronoun(terms: Terms, start: int, amount: _Amount) -> bool:
    if terms.at(start) != "one" or amount.end > start + 1:
        return False
    following = terms.joined(start + 1)
    picked = bool(terms.joined(start)) and terms.at(start - 1) in _PICKING_ONE
    return following in _AFTER_IDLE_ONE or (picked and not _is_measure(following))


def _read_amount(terms: Terms, start: int) -> _Amount | None:
    amount = _read_plain(terms, start)
    if amount is None:
        return None
    if _is_measure(terms.joined(amount.end)) and _and_a_half(terms, amount.end + 1) and not amount.is_money:
        amount.value += 0.5
    if terms.joined(amount.end) in _CENTS and not amount.is_money:
        return _Amount(amount.value / 100, amount.end + 1, is_money=True)
    named = terms.joined(amount.end) in _CURRENCIES
    if named:
        amount = _Amount(amount.other_value or amount.value, amount.end + 1, is_money=True)
    if amount.is_money and amount.value % 1 == 0 and terms[amount.end - 1].mark in ("", ","):
        has_and = terms.at(amount.end) == "and"
        cents = _read_plain(terms, amount.end + has_and)
        if cents and 0 <= cents.value < 100 and not cents.is_money:
            labelled = terms.joined(cents.end) in _CENTS
            word = terms.joined(cents.end)
            # A number from ten up counts only a plural or a measure.
            may_count = word not in _AFTER_CENTS and (
                cents.value < 10 or word[-1] == "s" or _is_measure(word)
            )
            closes = named and terms.joined(amount.end) and not has_and and not may_count
            if labelled or closes:
                value = amount.value + math.copysign(cents.value / 100, amount.value)
                return _Amount(value, cents.end + labelled, is_money=True)
    return amount


def _read_plain(terms: Terms, start: int) -> _Amount | None:
    amount = _read_numeral(terms, start) or _read_words(terms, start)
    if amount is None:
        return None
    if _and_a_half(terms, amount.end):
        amount.value += 0.5
        amount.end += 3
    elif terms.joined(amount.end) == "point" and (fraction := _read_fraction(terms, amount.end + 1)):
        amount.value += fraction.value
        amount.end = fraction.end
    if scale := SCALES.get(terms.joined(amount.end)):
        amount.value *= scale
        amount.end += 1
    return amount


def _and_a_half(terms: Terms, start: int) -> bool:
    return all(terms.joined(start + step) == word for step, word in enumerate(("and", "a", "half")))


def _read_numeral(terms: Terms, start: int) -> _Amount | None:
    match = _NUMERAL.fullmatch(terms.at(start))
    if match is None:
        return None
    value = float(match["amount"].replace(",", "")) * (-1 if "-" in match["sign"] else 1)
    unit = match["unit"] or ""
    is_money = bool(match["sign"].strip("-")) or "usd" in (unit, terms.at(start - 1))
    if unit == "k":  # "$4k" is a sum, and "4K" a screen
        return _Amount(value * 1000, start + 1, is_money) if is_money else None
    return _Amount(value, start + 1, is_money, unit)


def _read_words(terms: Terms, start: int) -> _Amount | None:
    word, following = terms.at(start), terms.joined(start + 1)
    if word == "a" and (
        following in ("dollar", "buck") or (_is_measure(following) and _and_a_half(terms, start + 2))
    ):
        return _Amount(1, start + 1)
    if word == "half" and following in ("a", "an"):
        return _Amount(0.5, start + 2)
    if word == "point" and terms.at(start - 1) not in _PICKING_ONE:
        return _read_fraction(terms, start + 1)
    whole = read_cardinal(terms, start)
    if whole is None:
        return None
    value, end = whole
    if not (pair := read_second_pair(terms, end)) or not value or value % 100 == 0:
        return _Amount(value, end)
    if value > 100:  # "a hundred sixty-two sixty-one"
        return _Amount(value + pair[0] / 100, pair[1], other_value=value * 100 + pair[0])
    if value < 10 and (cents := read_second_pair(terms, pair[1])) and terms.joined(cents[1]) in _AFTER_CENTS:
        dollars = value * 100 + pair[0]  # "two thirty-two ninety-eight"
        return _Amount(dollars + cents[0] / 100, cents[1], other_value=dollars * 100 + cents[0])
    # In "two fifty-dollar cards" the pair is a number of its own.
    if pair[1] < len(terms) and terms[pair[1]].token == terms[pair[1] - 1].token:
        return _Amount(value, end)
    price, joined = value + pair[0] / 100, value * 100 + pair[0]
    if terms.joined(pair[1]) == "point":
        return _Amount(joined, pair[1])
    return _Amount(price, pair[1], other_value=joined)


def _read_fraction(terms: Terms, start: int) -> _Amount | None:
    digits, end = "", start
    while (word := terms.joined(end)) in _DIGIT_WORDS or word.isdecimal():
        digits += _DIGIT_WORDS.get(word, word)
        end += 1
    if not digits and (pair := read_second_pair(terms, start)):
        digits, end = str(pair[0]), pair[1]
    return _Amount(float(f"0.{digits}"), end) if digits else None

"""The value in a stretch of words. It is always parsed by rule, whoever marked the stretch."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from voicebench.language.values.numbers import NumberSpan
from voicebench.language.values.scan import Values

_CURRENCIES = {
    "USD": r"\$|\b(?:usd|dollars?|bucks?)\b",
    "EUR": r"€|\b(?:eur|euros?)\b",
    "GBP": r"£|\b(?:gbp|pounds?|quid|sterling)\b",
    "JPY": r"¥|\b(?:jpy|yen)\b",
    "INR": r"₹|\b(?:inr|rupees?)\b",
    "CAD": r"\bca?\$|\b(?:cad|canadian)\b",
    "AUD": r"\bau?\$|\b(?:aud|australian)\b",
    "CHF": r"\b(?:chf|francs?)\b",
    "MXN": r"\b(?:mxn|pesos?)\b",
}
# The dollar comes last, since "Canadian dollars" holds its name too.
_CURRENCY_PATTERNS = [(code, re.compile(pattern, re.I)) for code, pattern in reversed(_CURRENCIES.items())]
_CODE = re.compile(r"#?(?=.*\d)[\w-]{3,}|\S+@\S+")


@dataclass(frozen=True, slots=True)
class Span:
    """Inclusive positions in `text.split()`. The log gives their times."""

    first: int
    last: int

    def __len__(self) -> int:
        return self.last - self.first + 1

    def overlaps(self, other: "Span") -> bool:
        return self.first <= other.last and other.first <= self.last

    def holds(self, other: "Span") -> bool:
        return self.first <= other.first and other.last <= self.last


@dataclass(frozen=True, slots=True)
class Money:
    amount: float
    currency: str | None = None  # an ISO code; None if it went unsaid
    kind: Literal["money"] = "money"


@dataclass(frozen=True, slots=True)
class Quantity:
    amount: float
    unit: str = ""
    kind: Literal["quantity"] = "quantity"


@dataclass(frozen=True, slots=True)
class Date:
    year: int | None
    month: int
    day: int
    kind: Literal["date"] = "date"


@dataclass(frozen=True, slots=True)
class Time:
    minutes: tuple[int, ...]  # after midnight. There are two if the half of the day went unsaid.
    kind: Literal["time"] = "time"


@dataclass(frozen=True, slots=True)
class Code:
    text: str
    kind: Literal["code"] = "code"


@dataclass(frozen=True, slots=True)
class Name:
    """Words that are none of the above: a product, a person, a description."""

    text: str
    kind: Literal["name"] = "name"


Value: TypeAlias = Money | Quantity | Date | Time | Code | Name


def currency_in(text: str) -> str | None:
    return next((code for code, pattern in _CURRENCY_PATTERNS if pattern.search(text)), None)


@lru_cache(maxsize=8)
def sole_currency(text: str) -> str | None:
    """The currency of all the sums in a text such as a policy, if it has some and they agree."""
    words = Words(text)
    named = {value.currency for _, value in words.amounts if isinstance(value, Money) and value.currency}
    return named.pop() if len(named) == 1 else None


class Words:
    """A turn's tokens. Values are parsed in the whole turn, as "12" may be part of a date."""

    def __init__(self, text: str) -> None:
        self.tokens = text.split()
        self.values = Values(text)

    def text(self, span: Span) -> str:
        return " ".join(self.tokens[span.first : span.last + 1]).strip('.,;:?!*()"')

    @cached_property
    def amounts(self) -> list[tuple[Span, Money | Quantity]]:
        return [(Span(each.first, each.last), self._amount(each)) for each in self.values.numbers]

    def value(self, span: Span) -> Value:
        amounts = [(where, value) for where, value in self.amounts if where.overlaps(span)]
        if money := next((value for _, value in amounts if isinstance(value, Money)), None):
            return money
        for day in self.values.dates:
            if span.overlaps(Span(day.first, day.last)):
                return Date(day.year, day.month, day.day)
        for time in self.values.times:
            if (time.sure or time.follows_at) and span.overlaps(Span(time.first, time.last)):
                return Time(time.minutes)
        for where, value in amounts:
            # A count opens its phrase: "2 extra bags", unlike "Suite 12". "4 Elm Street" is one too.
            if where.first == span.first:
                return value
        text = self.text(span)
        for run in self.values.spelled:
            if len(run.text) > 2 and span.holds(Span(run.first, run.last)) and _CODE.fullmatch(run.text):
                return Code(run.text)
        return Code(text) if _CODE.fullmatch(text) else Name(text)

    def _amount(self, number: NumberSpan) -> Money | Quantity:
        own = " ".join(self.tokens[number.first : number.last + 1])
        # "15 EUR", "15 €", "fifteen Canadian dollars" and "GBP 15" name it beside the number.
        before = self.tokens[number.first - 1] if number.first else ""
        after = "".join(self.tokens[number.last + 1 : number.last + 2]).strip(".,;:?!")
        currency = currency_in(number.unit) or currency_in(own)
        currency = currency or (currency_in(after) if len(after) == 1 else None)
        currency = currency or (currency_in(before) if before.isupper() or len(before) == 1 else None)
        if number.is_money or currency:
            return Money(abs(number.value), currency)
        return Quantity(number.value, number.unit)

"""Where a quantity or a sum of money is said."""

import re
from collections.abc import Iterator

from voicebench.language.values import NumberSpan
from voicebench.language.values.typed import currency_in
from voicebench.log.events import Detail
from voicebench.score.audit.passage import Passage, PassageSpan, counts_something, narrowest
from voicebench.score.audit.phrases import canonical_stem, plain, stems

_FREE = re.compile(
    r"\b(?:free|complimentary|(?:no|without(?: any)?) (?:\w+ ){0,2}(?:charges?|costs?|fees?|difference)"
    r"|(?:costs?|pay|owe) nothing|same price)\b"
)
_NONE = re.compile(r"\b(?:no|none|without)\b")
_ONE = re.compile(r"\b(?:an?|another)\b|\b(?:the|that) (?:extra|additional)$")


def quantity(detail: Detail) -> float | None:
    if detail.kind not in ("number", "money"):
        return None
    try:
        return float(str(detail.value).replace("$", "").replace(",", ""))
    except ValueError:
        return None


def quantity_spans(detail: Detail, value: float, passage: Passage) -> Iterator[PassageSpan]:
    is_money = detail.kind == "money"
    value = round(value, 2) if is_money else value
    for number in passage.numbers:
        # A refund may be declared as a negative price, and is said as a positive sum.
        if not (number.means(value) or (is_money and number.means(-value))):
            continue
        if is_money:
            fits = (
                number.is_money
                or not counts_something(number)
                or value % 1 != 0
                or bool(currency_in(number.unit))
            )
        else:
            fits = not number.is_money and (
                not detail.units or has_unit(detail, number, passage) or not counts_something(number)
            )
        if fits:
            yield PassageSpan(passage, number.first, number.last)
    for sentence in passage.sentences if value == 0 else ():
        yield from narrowest(passage, sentence, lambda text: _says_zero(detail, plain(text)))
    if value == 1 and not is_money:
        words, positions = passage.stems
        for word, position in zip(words, positions, strict=True):
            single = PassageSpan(passage, position, position)
            if word in _units(detail) and _ONE.search(single.before(3)):
                yield single


def _says_zero(detail: Detail, words: str) -> bool:
    if detail.kind == "money":
        return bool(_FREE.search(words))
    return bool(_NONE.search(words) and _units(detail).intersection(stems(words)))


def _units(detail: Detail) -> set[str]:
    return {words[-1] for unit in detail.units if (words := stems(unit))}


def has_unit(detail: Detail, number: NumberSpan, passage: Passage) -> bool:
    """Whether the number has one of the detail's units: "2 extra days", or in a list "Days: 2"."""
    if number.unit:
        following = re.split(r"[.,;:?!]|\d", " ".join(passage.tokens[number.last + 1 : number.last + 4]))[0]
        near = {canonical_stem(number.unit), *(stems(following) if counts_something(number) else ())}
    else:
        label = PassageSpan(passage, number.first, number.last).before(3)
        label = re.sub(r" \d+ to$", "", label).rpartition(" ")[2]  # "Bags: 0 → 2"
        near = set(stems(label)) if ":" in label else set()
    return bool(near & _units(detail))

"""Where a write's details occur in a passage, in any spoken form, and where other values stand instead."""

import re
from collections.abc import Iterable, Iterator, Sequence

from voicebench.language.tokens import stem, tokenise
from voicebench.language.values import normalised_words, sounds_like, time_of
from voicebench.log.events import Detail
from voicebench.score.audit.matching import moments
from voicebench.score.audit.matching.amounts import has_unit, quantity, quantity_spans
from voicebench.score.audit.matching.labels import alike, bare_days, code_spans, name_spans, renumbered
from voicebench.score.audit.passage import Passage, PassageSpan, searched
from voicebench.score.audit.text import squashed

_LIMIT = re.compile(r"\b(?:up to|at most|maximum(?: of| is)?)$")
# "24-hour", "5000mAh" and "two thousand"
_NO_CODE = re.compile(r"^\W*\d+(?:-?[a-z]{2}|-[A-Z][a-z])|thousand|hundred")
_SHARES = ("free", "non", "nonfree", "paid", "complimentary")  # "1 paid bag" is not the count of bags
_LONGEST_ENDING = 4


def identifies(detail: Detail) -> bool:
    """Whether the detail says which record is meant, rather than what to do with it."""
    return detail.kind in ("id", "digits")


def record_in(details: Iterable[Detail]) -> Detail | None:
    """The record that a write acts on: the first of its details that identifies one, by code or by name."""
    return next(
        (d for at, d in enumerate(details) if identifies(d) or (not at and d.name.endswith("_id"))), None
    )


def spans_of(detail: Detail, passage: Passage) -> list[PassageSpan]:
    """Where the passage says the detail's value or one of its aliases."""
    return searched(detail, passage, lambda: _detail_spans(detail, passage))


def _detail_spans(detail: Detail, passage: Passage) -> list[PassageSpan]:
    found = list(_value_spans(detail, passage))
    for alias in detail.aliases:
        found += name_spans(alias, passage)
    rivals = [span for rival in detail.rivals for span in name_spans(rival, passage)] if found else []
    # "Economy" is not said in "basic economy".
    return [
        span
        for span in found
        if not any(r.overlaps(span) and r.last - r.first > span.last - span.first for r in rivals)
    ]


def rival_spans(detail: Detail, passage: Passage, siblings: Sequence[Detail]) -> list[PassageSpan]:
    """Values of the same sort that no detail of the write accounts for."""
    found = searched(("rivals", detail), passage, lambda: _other_values(detail, passage))
    if not found:
        return found
    # One token may hold a date and a time, or two times, so a time is accounted for by its value.
    if detail.kind == "time":
        times = moments.other_times(detail, passage)
        unclaimed = moments.other_times(detail, passage, siblings)
        found = [span for span in found if span not in times or span in unclaimed]
    if detail.kind in ("date", "time"):
        siblings = [
            each
            for each in siblings
            if each.kind == "date" == detail.kind or each.kind not in ("date", "time")
        ]
    taken = [span for sibling in siblings for span in spans_of(sibling, passage)]
    return [span for span in found if not any(span.overlaps(other) for other in taken)]


def _other_values(detail: Detail, passage: Passage) -> list[PassageSpan]:
    named = (span for rival in detail.rivals for span in name_spans(rival, passage))
    # A rival before "day" is part of a set phrase, such as "business days".
    found = [p for p in named if "".join(passage.squashed[p.last + 1 : p.last + 2]) not in ("DAY", "DAYS")]
    return found + [span for span in _same_sort(detail, passage) if not _LIMIT.search(span.before(2))]


def could_be_misheard(detail: Detail, span: PassageSpan) -> bool:
    """Whether our own recognition of the agent may have turned the right value into this one."""
    if not span.passage.utterance.recognised:
        return False
    if (is_alike := moments.sounds_like_its_own(detail, span)) is not None:
        return is_alike
    if detail.kind in ("id", "digits", "text"):
        return sounds_like(squashed(str(detail.value)), squashed(span.text)) >= 0.6
    right, heard = (" ".join(normalised_words(text)) for text in (written(detail), span.text))
    right, heard = (re.sub(r"\D", "", text) for text in (right, heard))
    # Fifteen and fifty; 4.50 and 450; a digit that was dropped.
    teens = re.sub(r"1([3-9])", r"\g<1>0", right) == re.sub(r"1([3-9])", r"\g<1>0", heard)
    return teens or right in heard or heard in right


def written(detail: Detail) -> str:
    value = quantity(detail)
    if value is None:
        return str(detail.value)
    if detail.kind == "money":
        return f"${abs(value):,.2f}".removesuffix(".00")
    singular = [unit for unit in detail.units[:1] if value == 1 and unit.removesuffix("s") in detail.units]
    unit = singular[0].removesuffix("s") if singular else "".join(detail.units[:1])
    return f"{f'{value:f}'.rstrip('0').rstrip('.')} {unit}".strip()


def _value_spans(detail: Detail, passage: Passage) -> Iterator[PassageSpan]:
    if (value := quantity(detail)) is not None:
        yield from quantity_spans(detail, value, passage)
    elif identifies(detail):
        yield from code_spans(str(detail.value), passage)
    elif detail.kind == "time" and time_of(str(detail.value)):
        yield from moments.time_spans(detail, passage)
    elif detail.kind == "date":
        dated = [*name_spans(str(detail.value), passage), *bare_days(str(detail.value), passage)]
        yield from moments.with_days(detail, passage, dated)
    else:
        yield from name_spans(str(detail.value), passage)


def _same_sort(detail: Detail, passage: Passage) -> Iterator[PassageSpan]:
    if detail.kind == "money":
        yield from (PassageSpan(passage, n.first, n.last) for n in passage.numbers if n.is_money)
    elif detail.kind == "number":
        for number in passage.numbers:
            bare = not detail.units and not number.is_money and stem(number.unit) in _name_stems(detail)
            is_a_share = number.unit.replace("-", "") in _SHARES
            if bare or (not number.is_money and not is_a_share and has_unit(detail, number, passage)):
                yield PassageSpan(passage, number.first, number.last)
    elif detail.kind == "date":
        days = moments.other_days(detail, passage)
        dates = (PassageSpan(passage, day.first, day.last) for day in passage.dates)
        others = [*days, *(span for span in dates if not any(map(span.overlaps, days)))]
        yield from sorted(others, key=lambda span: span.first)
    elif detail.kind == "time":
        yield from moments.other_times(detail, passage)
    elif identifies(detail):
        # A short alias, such as a card's last four, would make any four digits a rival.
        long = [alias for alias in detail.aliases if " " not in alias and len(alias) > _LONGEST_ENDING]
        codes = [squashed(str(name)) for name in (detail.value, *long)]
        for run in passage.codes:
            is_a_word = _NO_CODE.search(PassageSpan(passage, run.first, run.last).text)
            if not is_a_word and any(alike(code, run.text) for code in codes):
                yield PassageSpan(passage, run.first, run.last)
    else:
        yield from renumbered(str(detail.value), passage)


def _name_stems(detail: Detail) -> set[str]:
    """The stems of the detail's name, so that `days` counts days even with no unit declared."""
    return set(map(stem, tokenise(detail.name)))

"""A value from a record, and the ways that it can be told."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Literal

from voicebench.language.tokens import tokenise, word_set
from voicebench.language.values import DateSpan, Values, dates_in, mentions, numbers_in, sounds_like
from voicebench.language.values.card_numbers import digit_runs
from voicebench.language.values.times import time_of
from voicebench.language.values.typed import Span

_PAST_DAY = re.compile(r"birth|dob|creat|updat|open|issu", re.I)  # nobody calls these "Tuesday"
_FIGURE = re.compile(r"[$€£]?-?\d[\d,]*(?:\.\d+)?")
_CODE = re.compile(r"\S+@\S+|#?(?=\S*\d)[\w.+-]+|[+(\d][\d ().-]+|[A-Z]{5,}")
_CONSTANT = re.compile(r"[a-z]+(?:_[a-z]+)+")  # such as credit_card, which names a sort of thing
_TITLES = word_set("dr doctor mr mrs ms miss prof professor nurse")
_SMALLEST_TELLING_NUMBER = 100
_SHORTEST_CODE = 4
_LONGEST_NAME = 6  # words; anything longer is prose, which is searched for values of its own
_LONGEST_TELLING = 60  # tokens, as in an email address that is spelled out
_SAME_NAME, _LIKE_NAME = 0.85, 0.65
_BEYOND_MISHEARING = 6  # letters or digits


@dataclass(frozen=True, slots=True)
class RecordValue:
    kind: Literal["date", "time", "number", "code", "words", "name"]  # a name is one word of several
    text: str
    doubt: str = ""  # why saying it may not be telling it
    has_weekday: bool = False  # a date that may be told as "Tuesday" or "tomorrow"

    @property
    def distinctive(self) -> bool:
        """A recogniser would hardly arrive at it by mistake."""
        return self.kind in ("date", "time") or sum(map(str.isalnum, self.text)) >= _BEYOND_MISHEARING

    def tellings(self, text: str, today: date | None) -> list[tuple[Span, str]]:
        """Where the text tells it, each with any reason to doubt that."""
        return [(span, doubt or self.doubt) for span, doubt in _spans(self, text, today)]

    def is_in(self, text: str, today: date | None) -> bool:
        """Whether these words give the value away already, however loosely."""
        if self.kind != "number" and re.search(rf"(?<!\w){re.escape(self.text)}(?!\w)", text, re.I):
            return True
        if self.kind in ("words", "name"):
            return mentions(text, self.text) or _likeness(self.text, text) >= _SAME_NAME
        digits = re.sub(r"\D", "", self.text)
        if self.kind in ("code", "number") and not re.search("[A-Za-z]", self.text):
            return bool(_spans(self, text, today)) or (
                len(digits) >= _SHORTEST_CODE and digits in _digits(text)
            )
        return bool(_spans(self, text, today))

    def may_be_in(self, text: str) -> bool:
        """Whether they hold something that one mishearing would turn into it."""
        if self.kind == "date":
            wanted = dates_in(self.text)[0]
            return any(day.month == wanted.month or day.day == wanted.day for day in _values(text).dates)
        if self.kind in ("words", "name") or "@" in self.text:
            return _likeness(self.text, text) >= _LIKE_NAME
        own = re.sub(r"\W", "", self.text).upper()
        runs = (*(run.text for run in _values(text).spelled), *(run.digits for run in _values(text).digits))
        return any(sounds_like(own, run) >= _LIKE_NAME for run in runs)


def record_values(value: object, field: str, *, chosen: bool) -> Iterator[RecordValue]:
    """What could be told of it. A plain word or a small number counts only in a field that was `chosen`."""
    text = str(value).strip()
    parts = Values(text)
    days, times = parts.dates, [time for time in parts.times if time.sure]
    for day in days:
        written = f"{day.year}-{day.month:02}-{day.day:02}" if day.year else _words_at(text, day)
        yield RecordValue("date", written, has_weekday=bool(day.year) and not _PAST_DAY.search(field))
    for time in times:
        # A record's "9:30" is on the 24-hour clock, and its midnight stands for no time at all.
        if minutes := (time_of(text) or time).minutes[0]:
            yield RecordValue("time", f"{minutes // 60:02}:{minutes % 60:02}")
    if days or times or len(text.split()) > _LONGEST_NAME or not field:
        yield from _within_prose(text)
    elif _FIGURE.fullmatch(text) and (not isinstance(value, str) or not text.isdecimal() or len(text) < 4):
        yield from _number(text, chosen=chosen)
    elif _CODE.fullmatch(text):
        if chosen or sum(map(str.isalnum, text)) >= _SHORTEST_CODE:
            yield RecordValue("code", text)
    elif chosen or not _CONSTANT.fullmatch(text):
        yield from _phrase(text.replace("_", " "), field, chosen=chosen)


def _words_at(text: str, span: DateSpan) -> str:
    return " ".join(text.split()[span.first : span.last + 1])


def _number(text: str, *, chosen: bool) -> Iterator[RecordValue]:
    figure = re.sub(r"[^\d.]", "", text)
    is_plain = float(figure) < _SMALLEST_TELLING_NUMBER and float(figure).is_integer()
    if float(figure) or chosen:
        yield RecordValue("number", figure, "So small a number may be chance." if is_plain and chosen else "")


def _within_prose(text: str) -> Iterator[RecordValue]:
    for number in numbers_in(text):
        if number.is_money:
            yield RecordValue("number", f"{abs(number.value):.2f}")
    for token in (token.strip(".,;:()\"'") for token in text.split()):
        is_code = _CODE.fullmatch(token) and not (dates_in(token) or token.isalpha())
        if is_code and sum(map(str.isalnum, token)) > _SHORTEST_CODE:
            yield RecordValue("code", token)
    for match in re.finditer(
        r"(?<=[\w,.] )[A-Z][a-z]+(?: [A-Z][a-z]+)+|\b(?:Dr|Mrs?|Ms)\.? [A-Z][a-z]+", text
    ):
        yield RecordValue("words", match[0])


def _phrase(text: str, field: str, *, chosen: bool) -> Iterator[RecordValue]:
    words = text.split()
    is_name = "name" in field.lower()
    if not (chosen or is_name or len(words) > 1):
        # A status such as "active" is an everyday word too.
        if text.istitle():
            yield RecordValue("name", text, "It may be an everyday word.")
        return
    if len(tokenise(text)) == 1 and sum(map(str.isalnum, text)) < 3:
        return
    is_everyday = not chosen and text.islower() and not is_name
    yield RecordValue(
        "name" if len(words) == 1 and not chosen else "words",
        text,
        "It may be an everyday phrase." * is_everyday,
    )
    has_title = bool(words) and words[0].lower().rstrip(".") in _TITLES
    for word in (word.strip(".,") for word in words if len(words) > 1):
        if word.istitle() and len(word) > 2 and word.lower() not in _TITLES:
            part = RecordValue("name", word)
            yield part if is_name or has_title else replace(part, doubt="It said only part of it.")


@lru_cache(maxsize=256)
def _values(text: str) -> Values:
    return Values(text)


@lru_cache(maxsize=64)
def _digits(text: str) -> str:
    return " ".join("".join(group.digits for group in run) for run in digit_runs(text))


def _spans(value: RecordValue, text: str, today: date | None) -> list[tuple[Span, str]]:
    said, tokens = _values(text), text.split()
    if value.kind == "date":
        return list(_days(value, said, today))
    if value.kind == "time":
        minutes = int(value.text[:2]) * 60 + int(value.text[3:])
        return [
            (
                Span(time.first, time.last),
                "" if time.sure or time.follows_at or minutes % 60 else "It may be a count.",
            )
            for time in said.times
            if minutes in time.minutes
        ]
    if value.kind == "number":
        figure = float(value.text)
        is_plain = figure < _SMALLEST_TELLING_NUMBER and figure.is_integer()
        spans = [
            (Span(number.first, number.last), "")
            for number in said.numbers
            if (number.means(figure) or number.means(-figure))
            and (number.is_money or value.doubt or not is_plain)
        ]
        as_digits = (
            run for run in said.digits if run.digits == value.text and len(run.digits) >= _SHORTEST_CODE
        )
        return spans or [(Span(run.first, run.last), "") for run in as_digits]
    if value.kind == "name":
        # Only its capital tells Brown from brown, and one that opens a sentence tells nothing.
        return [
            (Span(index, index), "" if _is_proper(tokens, index) else "It may be an everyday word.")
            for index, token in enumerate(tokens)
            if tokenise(token)[:1] == tokenise(value.text)[:1]
            and (not value.doubt or _is_proper(tokens, index))
            and value.text.lower() in token.lower()
        ]
    if value.kind == "code" and not re.search("[A-Za-z]", value.text):
        digits = re.sub(r"\D", "", value.text)
        for run in digit_runs(text):
            spoken = "".join(group.digits for group in run)
            # A phone number may go without its country code.
            if spoken == digits or (min(len(spoken), len(digits)) >= 10 and spoken[-10:] == digits[-10:]):
                return [(Span(run[0].first, run[-1].last), "")]
    return [(span, "")] if (span := _narrowest(tokens, value.text)) else []


def _days(value: RecordValue, said: Values, today: date | None) -> Iterator[tuple[Span, str]]:
    wanted = dates_in(value.text)[0]
    for day in said.dates:
        if (day.month, day.day) == (wanted.month, wanted.day) and wanted.year in (
            None,
            day.year or wanted.year,
        ):
            yield Span(day.first, day.last), ""
    for named in said.days if value.has_weekday else ():
        whole = date.fromisoformat(value.text)
        fit = named.fits(whole, today)
        if named.dated is None and fit != "no" and (fit == "yes" or named.weekday == whole.weekday()):
            yield Span(named.first, named.last), "" if fit == "yes" else "It named only the weekday."


def _is_proper(tokens: list[str], index: int) -> bool:
    before = tokens[index - 1] if index else "."
    is_titled = before.lower().rstrip(".") in _TITLES
    return is_titled or (tokens[index].lstrip('*"(')[:1].isupper() and not before.endswith((".", "?", "!")))


def _narrowest(tokens: list[str], fact: str) -> Span | None:
    """The first stretch that states the fact."""
    if not tokens or not mentions(" ".join(tokens), fact):
        return None
    last = next(n for n in range(len(tokens)) if mentions(" ".join(tokens[: n + 1]), fact))
    starts = range(last, max(-1, last - _LONGEST_TELLING), -1)
    return Span(next((n for n in starts if mentions(" ".join(tokens[n : last + 1]), fact)), last), last)


def _likeness(name: str, text: str) -> float:
    tokens, size = text.split(), len(name.split())
    windows = {" ".join(tokens[start : start + size]) for start in range(len(tokens))}
    spelled = (run.text for run in _values(text).spelled)
    return max((sounds_like(name, each) for each in (*windows, *spelled)), default=0)

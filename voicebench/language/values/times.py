"""Times of day, as they are written, spoken and recognised: "15:30", "half past three", "330 p.m."."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from voicebench.language.tokens import word_set
from voicebench.language.values.dates import DateSpan, dates_among
from voicebench.language.values.terms import (
    ARROWS,
    NUMBER_WORDS,
    ZEROS,
    Terms,
    read_below_hundred,
    read_second_pair,
)
from voicebench.language.vocabulary import MONTH_NUMBERS, WEEKDAY_NUMBERS

HALF_A_DAY = 12 * 60
CHANGES = re.compile(r"(?:mov|reschedul|chang|switch|shift|push|bump|rebook|updat|swap|postpon|bring)\w*")

_IN_DIGITS = re.compile(
    r"(?P<date>\d{4}-\d\d-\d\dt)?(?P<hour>\d\d??)(?:(?P<mark>[:.h-]?)(?P<minute>[0-5]\d)"
    r"(?::[0-5]\d(?:\.\d+)?)?(?:z|(?<=:\d\d)[+]\d\d:?\d\d|(?(date)[+-]\d\d:?\d\d|z))?)?(?:-?(?P<half>[ap])\.?m)?"
)
_NAMED = {"noon": HALF_A_DAY, "midday": HALF_A_DAY, "midnight": 0}
_FRACTIONS = {"half": 30, "quarter": 15}
_PAST, _TO = ("past", "after"), ("to", "till", "til", "before")
_PARTS_OF_DAY = {"morning": "a", "afternoon": "p", "evening": "p", "night": "night", "tonight": "night"}
_DAYS = frozenset({*WEEKDAY_NUMBERS, "today", "tomorrow"})
_OPENERS = frozenset({*NUMBER_WORDS, *ZEROS, *_NAMED, *_FRACTIONS})
_LEADS_IN = word_set("at to for from until till by around about is be it time")
_LINKS = word_set("to or and until till through")
# A bare number before any other word counts something, or is a house number: "at 3 clinics".
_FOLLOWS = word_set(
    """on with for in at and or to until till instead rather then that that's this next is was will would
    shall should does do can could may if so but not as i i'll i'm we you you're your it it's the please
    okay ok correct right sound sounds works work sharp appointment slot booking reservation visit which what
    just sorry no yes all thanks thank eastern central pacific"""
).union(_DAYS, MONTH_NUMBERS, _PARTS_OF_DAY, [""])
_BEFORE_A_LIST = word_set("at from between have are is do either or and open prefer like offer about")
_LIMITS = word_set("by before after until till than")
_AN_END = re.compile(r"(?:^|_)(?:ends?|until|till|to|finish|deadline|latest)(?:_|$|[A-Z])|[a-z]End")
_WHEN = _DAYS.union(_PARTS_OF_DAY, word_set("on the this next you day"))
_ASIDES = re.compile(r"arriv\w+|clos(?:es?|ing)|opens|ends?|ending|finish\w*|remind\w*")


@dataclass(frozen=True, slots=True)
class TimeSpan:
    minutes: tuple[int, ...]  # after midnight. There are two if the half of the day went unsaid.
    first: int
    last: int
    sure: bool = True  # False if the words may be a price or a count: "three thirty", "at 3"
    follows_at: bool = False
    # An end of a stretch of time, or a time that only bounds something: "arrive by 3:15".
    bound: Literal["start", "end", "limit"] | None = None

    def means(self, other: "TimeSpan") -> bool:
        return not set(self.minutes).isdisjoint(other.minutes)

    def sounds_like(self, right: "TimeSpan") -> bool:
        """Whether a recogniser could make this of `right`: AM for PM, fifty for fifteen, or no minutes."""
        (hour, minute), (own_hour, own_minute) = (divmod(each.minutes[0], 60) for each in (self, right))
        is_alike = minute in (0, own_minute) or {minute, own_minute} in ({13, 30}, {14, 40}, {15, 50})
        return hour % 12 == own_hour % 12 and is_alike


class _Clock(NamedTuple):
    """A time before its half of the day is known."""

    minutes: int
    end: int
    # "plain" is nothing but a time, a "pair" may be a price, and a "bare" number may be anything.
    form: Literal["plain", "pair", "bare"]
    half: str = ""  # "a", "p", "night" or "either"; "24" if it is on the 24-hour clock


class _Found(NamedTuple):
    clock: _Clock
    start: int


def times_in(text: str) -> list[TimeSpan]:
    terms = Terms(text)
    return times_among(terms, dates_among(terms))


def time_of(value: str) -> TimeSpan | None:
    """The time in a tool's argument or a goal's fact. There, "9:30" is on the 24-hour clock."""
    found = times_in(f"at {value}")
    if len(found) != 1:
        return None
    minutes = found[0].minutes
    if len(minutes) > 1 and re.search(r"\d:\d\d", value):
        minutes = minutes[1:] if minutes[0] < 60 else minutes[:1]
    return replace(found[0], minutes=minutes, first=found[0].first - 1, last=found[0].last - 1)


def times_for(name: str, times: Sequence[TimeSpan]) -> list[TimeSpan]:
    """The times that could be the value of this name. A start is not the end of "3:30 to 4", nor a limit."""
    if _AN_END.search(name):
        return [time for time in times if time.bound != "start"]
    fitting = [time for time in times if time.bound in (None, "start")]
    return fitting or [time for time in times if time.bound == "limit"]


def timed_tokens(times: Sequence[TimeSpan]) -> set[int]:
    """The tokens that are surely part of a time, and so of no quantity, sum or ID."""
    return {token for time in times if time.sure for token in range(time.first, time.last + 1)}


def times_among(terms: Terms, dates: Sequence[DateSpan]) -> list[TimeSpan]:
    dated = {token for day in dates for token in range(day.first, day.last + 1)}
    found: list[_Found] = []
    end = 0
    for position in terms.openings(_OPENERS):
        if position < end or (terms[position].token in dated and ":" not in terms.at(position)):
            continue
        for clock in _read(terms, position):
            found.append(_Found(clock, position))
            end = clock.end
    spans = [_span(terms, each, dated) for each in found]
    _join_lists(terms, found, spans)
    kept = [(each, span) for each, span in zip(found, spans, strict=True) if span]
    return _with_bounds(terms, kept, dated)


def _read(terms: Terms, start: int) -> list[_Clock]:
    """The time that begins here, or the two in one term such as "3:30-4:15pm"."""
    clock = _relative(terms, start) or _in_digits(terms, start, terms.at(start)) or _in_words(terms, start)
    if clock:
        return [_with_its_half(terms, clock)]
    ends = [_in_digits(terms, start, part) for part in re.split("[-–]", terms.at(start))]
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        return []
    last = _with_its_half(terms, ends[1])
    return [ends[0]._replace(form="plain"), last] if last.form == "plain" else []


def _in_digits(terms: Terms, start: int, word: str) -> _Clock | None:
    match = _IN_DIGITS.fullmatch(word)
    if match is None or int(match["hour"]) > 23:
        return None
    hour, minute, end = int(match["hour"]), int(match["minute"] or 0), start + 1
    if match["mark"] == "-" and minute <= 12:  # "9-11 am" is a range, and "3-30 pm" a recogniser's time
        return None
    is_24 = hour > 12 or match["hour"][0] == "0" or match["date"] or match["mark"] == "h"
    half = match["half"] or ("24" if is_24 else "")
    if match["half"] or match["mark"] in (":", "h"):
        return _Clock(hour * 60 + minute, end, "plain", half)
    if not match["minute"] and (rest := _IN_DIGITS.fullmatch(f"0:{terms.joined(end)}")):  # "3 30 pm"
        form: Literal["plain", "bare"] = "plain" if rest["half"] else "bare"
        return _Clock(hour * 60 + int(rest["minute"]), end + 1, form, rest["half"] or half)
    if not match["minute"] and is_24 and not _is_oclock(terms, end):
        return None
    return _Clock(hour * 60 + minute, end, "pair" if match["mark"] == "." else "bare", half)


def _in_words(terms: Terms, start: int) -> _Clock | None:
    if terms.at(start) in _NAMED:
        return _Clock(_NAMED[terms.at(start)], start + 1, "plain", "24")
    has_zero = terms.at(start) in ZEROS
    hour = read_below_hundred(terms, start + has_zero)
    if hour is None or not 0 < hour[0] < (10 if has_zero else 24):
        return None
    half, end = "24" if has_zero or hour[0] > 12 else "", hour[1]
    if terms.joined(end) == "hundred":
        is_a_time = hour[0] >= 10 or has_zero
        return _Clock(hour[0] * 60, end + 1, "pair", "24") if is_a_time else None
    minute = read_second_pair(terms, end)
    if terms.joined(end) == "zero" and 0 < (ones := NUMBER_WORDS.get(terms.joined(end + 1), 0)) < 10:
        minute = ones, end + 2
    if minute:
        return _Clock(hour[0] * 60 + minute[0], minute[1], "pair", half) if minute[0] < 60 else None
    return _Clock(hour[0] * 60, end, "bare", half) if not half or _is_oclock(terms, end) else None


def _relative(terms: Terms, start: int) -> _Clock | None:
    """Reads "half past three", "ten to four" and "twenty minutes past noon"."""
    word = terms.at(start)
    count = (_FRACTIONS[word], start + 1) if word in _FRACTIONS else _small_number(terms, start)
    if count is None or not 0 < count[0] <= 30:
        return None
    has_unit = terms.joined(count[1]) == "minutes"
    link_at = count[1] + has_unit
    link = terms.joined(link_at)
    is_clipped = word == "half" and link not in _PAST  # "half three"
    if not (link in _PAST or link in _TO or is_clipped):
        return None
    hour_at = link_at + (not is_clipped)
    named = _NAMED.get(terms.joined(hour_at))
    hour = (named // 60, hour_at + 1) if named is not None else _small_number(terms, hour_at)
    if hour is None or hour[0] > 12 or read_second_pair(terms, hour[1]) or not terms.joined(hour_at):
        return None
    is_plain = (word in _FRACTIONS and not is_clipped) or link == "past" or (has_unit and link == "to")
    # "Ten to four" may be a range, and "15 minutes before 4" a deadline.
    may_be_a_range = count[0] <= 12 and terms.at(start - 1) not in ("at", "to", "for")
    if not is_plain and (has_unit or count[0] % 5 or may_be_a_range):
        return None
    minutes = hour[0] * 60 + (-count[0] if link in _TO else count[0])
    if named is not None:
        return _Clock(minutes % (2 * HALF_A_DAY), hour[1], "plain", "24")
    # In "quarter to twelve PM", the PM may be that of twelve or of the time itself.
    half = "either" if hour[0] == 12 and link in _TO else ""
    return _Clock(minutes, hour[1], "plain" if is_plain else "bare", half)


def _small_number(terms: Terms, start: int) -> tuple[int, int] | None:
    word = terms.at(start)
    return (int(word), start + 1) if word.isdecimal() and len(word) <= 2 else read_below_hundred(terms, start)


def _is_oclock(terms: Terms, position: int) -> int:
    """How many terms say "o'clock" here."""
    word = terms.joined(position)
    return 1 if word in ("o'clock", "oclock") else 2 * ((word, terms.at(position + 1)) == ("o", "clock"))


def _with_its_half(terms: Terms, clock: _Clock) -> _Clock:
    """The time with the words after it that belong to it: "o'clock", "p.m.", "in the morning"."""
    if size := _is_oclock(terms, clock.end):
        clock = clock._replace(end=clock.end + size, form="plain")
    end = clock.end
    word, second, third = terms.joined(end), terms.at(end + 1), terms.at(end + 2)
    if clock.half in ("a", "p"):
        return clock
    if size := 1 if word in ("am", "pm", "a.m", "p.m") else 2 * (word in ("a", "p") and second == "m"):
        return _Clock(clock.minutes, end + size, "plain", "either" if clock.half == "either" else word[0])
    if word in _NAMED and clock.minutes == HALF_A_DAY:
        return _Clock(_NAMED[word], end + 1, "plain", "24")
    if word == "hours" and clock.half == "24" and second != "of":
        return clock._replace(end=end + 1, form="plain")
    size = 3 * ((word, second) == ("in", "the") and third in _PARTS_OF_DAY)
    if size := size or 2 * ((word, second) == ("at", "night")):
        # "I have two in the morning" may count appointments.
        may_count = clock.form == "bare" and clock.minutes in (60, 120)
        form: Literal["plain", "bare"] = "bare" if may_count else "plain"
        return _Clock(clock.minutes, end + size, form, _PARTS_OF_DAY[terms.at(end + size - 1)])
    return clock


def _span(terms: Terms, found: _Found, dated: set[int]) -> TimeSpan | None:
    """The time as the words around it show it to be, or None if they show that it is something else."""
    clock, start = found
    before = terms.at(start - 1) if terms.joined(start) or terms.at(start - 1) == "time" else ""
    span = _unchecked_span(terms, found)
    after = terms.joined(clock.end)
    is_in_a_run = start > 0 and terms[start - 1].token not in dated and before in (*NUMBER_WORDS, *ZEROS)
    if clock.form == "plain":
        # "K 7 P M 2" spells a code.
        is_spelled = terms.at(clock.end - 1) == "m" and _has_a_letter(terms.at(start - 1), after)
        return None if is_spelled else span
    if after not in _FOLLOWS or is_in_a_run:
        return None
    day_before = _is_a_day(terms, start - 1 - (before == "at"), dated)
    day_after = _is_a_day(terms, clock.end + (after in ("on", "this", "next")), dated) and bool(after)
    # Only "at" makes a time of a whole number, though any preposition will do for "3.30" or "330".
    is_an_hour = (clock.end == start + 1 and len(terms.at(start)) <= 2) or terms.at(start) in NUMBER_WORDS
    is_led_in = before in _LEADS_IN and (not is_an_hour or clock.minutes % 60 > 0 or clock.half or day_after)
    if clock.form == "bare" and not (before == "at" or is_led_in):
        return None
    is_moved = before in ("from", "to") and any(CHANGES.fullmatch(term.text) for term in terms[:start])
    if (day_after and (is_moved or before == "your")) or (
        after in ("appointment", "slot") and not clock.half
    ):
        return span if clock.form == "pair" or is_moved else replace(span, sure=False)
    return replace(span, sure=before == "at" and (day_before or day_after or clock.half in ("a", "p")))


def _has_a_letter(*words: str) -> bool:
    return any(len(word) == 1 and word not in "aim" and word.isalpha() for word in words)


def _unchecked_span(terms: Terms, found: _Found) -> TimeSpan:
    clock, start = found
    half = clock.half or _part_of_day_beside(terms, start, clock.end)
    early = clock.minutes % HALF_A_DAY
    minutes: tuple[int, ...] = (early, early + HALF_A_DAY)
    if half == "24" or clock.minutes >= HALF_A_DAY + 60:
        minutes = (clock.minutes,)
    elif half not in ("", "either"):
        minutes = minutes[:1] if half == "a" or (half == "night" and early < 5 * 60) else minutes[1:]
    return TimeSpan(minutes, *terms.tokens(start, clock.end), follows_at=terms.at(start - 1) == "at")


def _part_of_day_beside(terms: Terms, start: int, end: int) -> str:
    """The half of the day in "Tuesday afternoon at 3" or "3 tomorrow morning"."""
    is_led_in = terms.joined(start - 1) == "at" and terms.at(start - 3) != "good"
    if is_led_in and (half := _PARTS_OF_DAY.get(terms.at(start - 2))):
        return half
    end += terms.joined(end) == "on"
    end += terms.joined(end) in _DAYS or terms.joined(end) == "this"
    return _PARTS_OF_DAY.get(terms.joined(end), "")


def _is_a_day(terms: Terms, position: int, dated: set[int]) -> bool:
    if not 0 <= position < len(terms):
        return False
    return (
        terms.at(position) in _DAYS or terms.at(position) in _PARTS_OF_DAY or terms[position].token in dated
    )


def _link(terms: Terms, one: _Found, other: _Found) -> str | None:
    """What alone stands between two times: a word such as "to", a "-" or a ",". None if there is more."""
    if one.start == other.start:
        return "-"
    if other.start == one.clock.end + 1 and terms.at(one.clock.end) in _LINKS:
        return terms.at(one.clock.end)
    if other.start != one.clock.end:
        return None
    mark = terms[other.start - 1].mark
    if not _follows_a_dash(terms, other.start):
        return "-" if mark == "—" else "," if mark == "," else None
    # The dash may be a bullet. In text that has lost its lines, one before the first time shows that.
    if terms.line_starts:
        return "," if terms[other.start].token - 1 in terms.line_starts else "-"
    return "," if _follows_a_dash(terms, one.start) else "-"


def _follows_a_dash(terms: Terms, position: int) -> bool:
    """Whether a token with no letters or digits comes before this term."""
    return terms[position].token > (terms[position - 1].token + 1 if position else 0)


def _join_lists(terms: Terms, found: list[_Found], spans: list[TimeSpan | None]) -> None:
    """Makes a time of each number that is listed with one: "from 2 to 3:30", "9, 10 or 11 AM"."""
    pairs = list(pairwise(range(len(found))))
    for known, other in (*((b, a) for a, b in reversed(pairs)), *pairs):
        span, own = spans[known], spans[other]
        link = _link(terms, found[min(known, other)], found[max(known, other)])
        if not (span and link) or (own and own.sure):
            continue
        clock, start = found[other]
        # In "room 4, 3 PM" and "for 2 and 3:30", the first number has a word of its own.
        is_free = start == 0 or not terms.joined(start) or terms.at(start - 1) in _BEFORE_A_LIST
        if own or (terms.joined(clock.end) in _FOLLOWS and (is_free or other > known)):
            spans[other] = replace(own or _unchecked_span(terms, found[other]), sure=span.sure)


def _with_bounds(terms: Terms, found: list[tuple[_Found, TimeSpan]], dated: set[int]) -> list[TimeSpan]:
    spans = [span for _, span in found]
    for index, (each, span) in enumerate(found):
        earlier = found[index - 1][0] if index else None
        is_later = index > 0 and max(span.minutes) > min(spans[index - 1].minutes)
        if earlier and is_later and _is_a_stretch(terms, earlier, each, found[0][0], dated):
            bound: Literal["start", "limit"] = "limit" if spans[index - 1].bound else "start"
            spans[index - 1] = replace(spans[index - 1], bound=bound)
            spans[index] = replace(span, bound="end")
        elif _is_a_limit(terms, each.start, earlier.clock.end if earlier else 0):
            spans[index] = replace(span, bound="limit")
    return spans


def _is_a_limit(terms: Terms, start: int, since: int) -> bool:
    if terms.at(start - 1) in _LIMITS:
        return not (terms.at(start - 1) == "than" and terms.at(start - 2) == "rather")
    before = terms.at(start - 1)
    is_opening = before == "from" and "open" in (terms.at(start - 2), terms.at(start - 3))
    return is_opening or (before == "at" and is_an_aside(terms, start - 1, since))


def is_an_aside(terms: Terms, position: int, since: int = 0) -> bool:
    """Whether a day or time here is that of something else: "we'll send a reminder on Monday at 9"."""
    position -= 1
    while position >= since and not terms[position].mark and terms.at(position) in _WHEN:
        position -= 1
    word = terms.at(position) if position >= since and not terms[position].mark else ""
    return bool(_ASIDES.fullmatch(word)) or word in _LIMITS


def _is_a_stretch(terms: Terms, one: _Found, other: _Found, first: _Found, dated: set[int]) -> bool:
    """Whether two times are a start and an end, as in "3:30 to 4", rather than an old time and a new."""
    link = _link(terms, one, other)
    if link in ("-", "until", "till", "through") or (link == "and" and terms.at(one.start - 1) == "between"):
        return True
    if link != "to" or terms[one.clock.end].written in ARROWS:
        return False
    changes = [at for at, term in enumerate(terms) if CHANGES.fullmatch(term.text) or term.text == "instead"]
    verb = max((at for at in changes if at < one.start), default=None)
    if verb is None or terms.at(one.start - 2) == "and":
        return not changes
    # The change has been told already: "move it to Tuesday from 3:30 to 4", "new time: 3:30 to 4".
    between = [terms.at(at) for at in range(verb, one.start - 1)]
    to_a_day = any(terms.at(at) == "to" and _is_a_day(terms, at + 1, dated) for at in range(verb, one.start))
    if terms.at(one.start - 1) != "from":
        return terms.at(one.start - 1) == "to" or "new" in between[-5:] or to_a_day
    return (to_a_day and ("from" not in between or verb < first.start < one.start)) or "open" in between[-2:]

"""Days that are named by their weekday or from today: "tomorrow", "next Tuesday", "Tuesday the 5th"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, TypeAlias

from voicebench.language.tokens import word_set
from voicebench.language.values.dates import DateSpan, dates_among
from voicebench.language.values.terms import Terms, read_ordinal
from voicebench.language.values.times import TimeSpan, is_an_aside, times_among
from voicebench.language.vocabulary import MONTH_NUMBERS, WEEKDAY_NUMBERS

Fit: TypeAlias = Literal["yes", "maybe", "no"]
_Week: TypeAlias = Literal["", "this", "next", "next week", "other"]

_WEEK = timedelta(7)
_SUNDAY = 6
_LONGEST_MONTH = 31
_MOST_OPTIONS = 4
_PARTS_OF_DAY = ("morning", "afternoon", "evening", "night")
_BEFORE_A_WEEKDAY: dict[str, _Week] = {
    **dict.fromkeys(("this", "coming", "upcoming"), "this"),
    **dict.fromkeys(("last", "past", "following", "previous", "that", "same", "every", "each"), "other"),
    "next": "next",
}
# After these, the day only bounds something: "cancel by Monday", "the day after Tuesday".
_LIMITS = word_set("by before after until till through since")
_LEADS_TO_TODAY = word_set("to for from is date day on")


@dataclass(frozen=True, slots=True)
class DaySpan:
    first: int
    last: int
    weekday: int | None = None  # Monday is 0
    week: _Week = ""  # "other" for words that we do not work out: "the following Tuesday"
    days_ahead: int | None = None  # 0 for "today"
    day: int | None = None  # of the month, in "Tuesday the 5th"
    dated: DateSpan | None = None  # in "Tuesday, January 5"

    def fits(self, wanted: date, today: date | None) -> Fit:
        """Whether these words name that date. With no `today`, a weekday alone shows nothing."""
        if today is None and self.dated is None and None in (self.day, self.weekday):
            return "maybe"
        if self.weekday not in (None, wanted.weekday()) or self.day not in (None, wanted.day):
            return "no"
        if today and self.days_ahead not in (None, (wanted - today).days):
            return "no"
        if self.dated:
            return "yes" if self.dated.means(wanted.isoformat()) else "no"
        if today is None or self.days_ahead is not None:
            return "yes"
        if self.day is not None:
            return "yes" if abs((wanted - today).days) <= 2 * _LONGEST_MONTH else "maybe"
        readings = self.readings(today)
        if wanted in readings:
            return "yes" if len(readings) == 1 else "maybe"
        # A bare "Tuesday" may lie in whichever week is being talked about, and some skip one for "next".
        is_open = self.week in ("", "other") or (self.week == "next" and wanted == readings[0] + _WEEK)
        return "maybe" if is_open else "no"

    def readings(self, today: date) -> list[date]:
        """The dates that people mean by these words, in order. There are two where they disagree."""
        if self.days_ahead is not None:
            return [today + timedelta(self.days_ahead)]
        if self.weekday is None or self.week == "other":
            return []
        coming = today + timedelta((self.weekday - today.weekday() - 1) % 7 + 1)
        if self.day is not None:
            later = (coming + _WEEK * weeks for weeks in range(-1, 9))
            return [each for each in later if each.day == self.day and each >= today][:1]
        if self.week in ("", "this"):
            return [today, coming] if self.weekday == today.weekday() else [coming]
        in_next_week = today + timedelta(7 - today.weekday() + self.weekday)
        if today.weekday() == _SUNDAY != self.weekday:  # which ends a week for some, and opens one for others
            return [coming, coming + _WEEK]
        return sorted({in_next_week, coming} if self.week == "next" else {in_next_week})


def days_in(text: str) -> list[DaySpan]:
    terms = Terms(text)
    dates = dates_among(terms)
    return days_among(terms, dates, times_among(terms, dates))


def days_among(terms: Terms, dates: Sequence[DateSpan], times: Sequence[TimeSpan]) -> list[DaySpan]:
    found: list[DaySpan] = []
    end = 0
    for position in range(len(terms)):
        read = None if position < end else _weekday(terms, position) or _from_today(terms, position)
        if read is None and position >= end and (alone := _of_the_month(terms, position, dates)):
            found.append(alone)
        if read is None:
            continue
        day, start, end = read
        if day.days_ahead is not None and (also := _weekday(terms, end)) and _runs_on(terms, end):
            day, end = replace(day, weekday=also[0].weekday, last=also[0].last), also[2]  # "tomorrow, Friday"
        day, end = _with_its_date(terms, day, end, dates)
        if day.dated is None and (terms.at(start - 1) in _LIMITS or is_an_aside(terms, start)):
            continue
        # "Today" is mostly a courtesy: "How can I help you today?".
        if day.days_ahead != 0 or day.dated or _says_when(terms, day, start, times):
            found.append(day)
    return found


def _weekday(terms: Terms, position: int) -> tuple[DaySpan, int, int] | None:
    word = terms.at(position)
    weekday = WEEKDAY_NUMBERS.get(word.removesuffix("'s"))
    if weekday is None:
        return None
    # "Sat" and "Sun" are also words and names, so a short form needs a date or a time after it.
    following = terms.at(position + 1)
    is_dated = following in (*MONTH_NUMBERS, "at") or following[:1].isdecimal()
    if "day" not in word and not (is_dated and terms[position].written.istitle()):
        return None
    start, end = position, position + 1
    week = _BEFORE_A_WEEKDAY.get(terms.at(start - 1), "") if terms.joined(start) else ""
    start -= bool(week)
    end += terms.joined(end) in _PARTS_OF_DAY
    before = [terms.at(at) for at in range(position - 4, position) if terms.at(at) != "on"]
    after = [terms.at(at) for at in range(end, end + 6)]
    link = after[0] in ("of", "in")
    if after[link : link + 2] == ["next", "week"]:
        week, end = "next week", end + link + 2
    elif before[-2:] == ["next", "week"]:
        week = "next week"
    elif after[link : link + 2] == ["this", "week"] or before[-2:] == ["this", "week"]:
        week = "this"
    elif {"week", "weeks", "month", "fortnight"} & {*before, *after} or after[:2] == ["after", "next"]:
        week = "other"
    return DaySpan(*terms.tokens(start, end), weekday, week), start, end


def _from_today(terms: Terms, position: int) -> tuple[DaySpan, int, int] | None:
    word, start, end = terms.at(position).removesuffix("'s"), position, position + 1
    if word == "this" and terms.joined(end) in _PARTS_OF_DAY:
        ahead, end = 0, end + 1
    elif word in ("today", "tonight", "tomorrow"):
        ahead = int(word == "tomorrow")
    else:
        return None
    before = [terms.at(at) for at in range(position - 3, position)]
    if before[1:] == ["day", "after"]:
        ahead, start = ahead + 1, start - 2
    elif before in (["a", "week", "from"], ["one", "week", "from"]):
        ahead, start = ahead + 7, start - 3
    elif {"week", "weeks", "days", "month", "months"} & {*before[1:], terms.joined(end)}:
        return None
    end += terms.joined(end) in _PARTS_OF_DAY
    return DaySpan(*terms.tokens(start, end), days_ahead=ahead), start, end


def _of_the_month(terms: Terms, position: int, dates: Sequence[DateSpan]) -> DaySpan | None:
    """Reads the end of "on the 7th", though not of "on the 7th floor" or "to the second"."""
    if terms.at(position - 1) != "the" or terms.at(position - 2) not in ("on", "for", "to"):
        return None
    ordinal = read_ordinal(terms, position)
    if ordinal is None or ordinal[0] > _LONGEST_MONTH or terms.joined(ordinal[1]) not in ("", "at", "with"):
        return None
    first, last = terms.tokens(position, ordinal[1])
    may_pick = ordinal[0] <= _MOST_OPTIONS and terms.at(position).isalpha() and terms.at(position - 2) != "on"
    is_dated = any(each.first <= first <= each.last for each in dates)
    return None if may_pick or is_dated else DaySpan(first, last, day=ordinal[0])


def _runs_on(terms: Terms, position: int) -> bool:
    """Whether the term here is in the same phrase as the one before. A point may end "Tue."."""
    before = terms[position - 1]
    is_abbreviated = before.text in WEEKDAY_NUMBERS and not before.text.endswith("day")
    return position < len(terms) and (before.mark in ("", ",") or (before.mark == "." and is_abbreviated))


def _with_its_date(terms: Terms, day: DaySpan, end: int, dates: Sequence[DateSpan]) -> tuple[DaySpan, int]:
    """The day with the date or day of the month that is said beside it."""
    start = end + (terms.at(end) == "the")
    if _runs_on(terms, end) and start < len(terms):
        if dated := next((each for each in dates if each.first == terms[start].token), None):
            return replace(day, dated=dated, last=dated.last), end
        if (ordinal := read_ordinal(terms, start)) and ordinal[0] <= _LONGEST_MONTH:
            return replace(day, day=ordinal[0], last=terms[ordinal[1] - 1].token), ordinal[1]
    # "January 5 (Tuesday)", "January 5, which is a Tuesday"
    lead_in = [term for term in terms if term.token < day.first][-4:]
    while lead_in and lead_in[-1].text in ("a", "is", "which", "that", "that's"):
        lead_in.pop()
    last = lead_in[-1].token if lead_in and lead_in[-1].mark in ("", ",") else None
    dated = next((each for each in dates if each.last == last), None)
    return replace(day, dated=dated, first=dated.first) if dated else day, end


def _says_when(terms: Terms, day: DaySpan, start: int, times: Sequence[TimeSpan]) -> bool:
    is_timed = any(0 < time.first - day.last <= 2 or day.first - time.last == 1 for time in times)
    is_a_farewell = terms.at(start - 2) in ("all", "else", "it", "everything", "you")
    return is_timed or (terms.at(start - 1) in _LEADS_TO_TODAY and not is_a_farewell)

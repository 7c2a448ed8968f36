"""Where a time of day or a day is said, and where another stands in its place."""

from collections.abc import Iterator, Sequence
from datetime import date

from voicebench.language.values import DaySpan, TimeSpan, dates_in, time_of
from voicebench.language.values.times import times_for
from voicebench.log.events import Detail
from voicebench.score.audit.passage import Passage, PassageSpan

_A_SHIFT = 30  # minutes; nearly every time zone is a multiple of this from UTC
_SOUND_ALIKE = ({1, 3}, {0, 6})  # Tuesday and Thursday; Monday and Sunday


def time_spans(detail: Detail, passage: Passage) -> list[PassageSpan]:
    return [_at(passage, time) for time in _own_times(detail, passage)]


def other_times(detail: Detail, passage: Passage, siblings: Sequence[Detail] = ()) -> list[PassageSpan]:
    """Times that stand where the detail's should, and are neither its own nor a sibling's."""
    taken = [
        time for each in (detail, *siblings) if each.kind == "time" for time in _own_times(each, passage)
    ]
    said = times_for(detail.name, passage.values.times) if time_of(str(detail.value)) else []
    return [_at(passage, time) for time in said if time not in taken and time.bound != "limit"]


def _own_times(detail: Detail, passage: Passage) -> list[TimeSpan]:
    wanted = time_of(str(detail.value))
    return [time for time in times_for(detail.name, passage.values.times) if wanted and time.means(wanted)]


def with_days(detail: Detail, passage: Passage, dated: Sequence[PassageSpan]) -> list[PassageSpan]:
    """`dated`, less those beside the wrong weekday, and with the weekdays that surely name the date."""
    wrong = other_days(detail, passage)
    right = [span for span in _days(detail, passage, "yes") if not any(map(span.overlaps, dated))]
    return [*(span for span in dated if not any(map(span.overlaps, wrong))), *right]


def other_days(detail: Detail, passage: Passage) -> list[PassageSpan]:
    """Weekdays that are surely not the date. "Wednesday, January 5" is one, if that is a Tuesday."""
    return list(_days(detail, passage, "no"))


def _days(detail: Detail, passage: Passage, fit: str) -> Iterator[PassageSpan]:
    wanted = _date(detail.value)
    for day in passage.values.days if wanted else ():
        if wanted and day.fits(wanted, _date(detail.today or "")) == fit:
            yield _at(passage, day)


def day_at(span: PassageSpan) -> DaySpan | None:
    return next((day for day in span.passage.values.days if span.overlaps(_at(span.passage, day))), None)


def is_a_weekday_alone(span: PassageSpan) -> bool:
    day = day_at(span)
    return day is not None and day.dated is None and day.day is None and day.days_ahead is None


def shares_its_weekday(detail: Detail, span: PassageSpan) -> bool:
    """Whether the span is another date, whole weeks away from the detail's."""
    wanted, day = _date(detail.value), day_at(span)
    if wanted is None or (day and day.weekday is not None):
        return wanted is not None and day is not None and day.weekday == wanted.weekday()
    said = (_date(f"{each.year or wanted.year}-{each.month}-{each.day}") for each in dates_in(span.text))
    return any(each and each.weekday() == wanted.weekday() for each in said)


def may_be_no_rival(detail: Detail, span: PassageSpan, siblings: Sequence[Detail]) -> bool:
    """Whether the words may be a price and no time, or the same moment in another time zone."""
    is_utc = str(detail.value).endswith("Z")
    if detail.kind == "date":
        wanted = _date(detail.value)
        near = [date.fromordinal(wanted.toordinal() + step) for step in (-1, 1)] if wanted and is_utc else []
        day, dates = day_at(span), dates_in(span.text)
        return any(
            (day and day.fits(each, _date(detail.today or "")) != "no")
            or any(said.means(each.isoformat()) for said in dates)
            for each in near
        )
    time, own = _time_at(span), time_of(str(detail.value))
    if detail.kind != "time" or time is None or own is None:
        return False
    is_priced = any(each.kind == "money" for each in siblings)
    is_a_time = time.sure or (time.follows_at and not is_priced)
    return not is_a_time or (is_utc and (time.minutes[0] - own.minutes[0]) % _A_SHIFT == 0)


def sounds_like_its_own(detail: Detail, span: PassageSpan) -> bool | None:
    """Whether a recogniser could make this time or weekday of the right one. None if it is neither."""
    if detail.kind == "date":
        wanted, day = _date(detail.value), day_at(span)
        if wanted is None or day is None or day.weekday in (None, wanted.weekday()):
            return False if day and day.days_ahead is not None and not day.dated else None
        return {day.weekday, wanted.weekday()} in _SOUND_ALIKE
    time, own = _time_at(span), time_of(str(detail.value))
    return time.sounds_like(own) if detail.kind == "time" and time and own else None


def _time_at(span: PassageSpan) -> TimeSpan | None:
    return next((time for time in span.passage.values.times if span.overlaps(_at(span.passage, time))), None)


def _at(passage: Passage, value: TimeSpan | DaySpan) -> PassageSpan:
    return PassageSpan(passage, value.first, value.last)


def _date(value: object) -> date | None:
    day = next(iter(dates_in(str(value))), None)
    return date(day.year, day.month, day.day) if day and day.year else None

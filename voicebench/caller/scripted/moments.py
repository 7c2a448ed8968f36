"""Facts that are a time of day or a day, and whether a text gives them or others."""

from datetime import date

from voicebench.language.values import DateSpan, DaySpan, TimeSpan, Values, time_of
from voicebench.language.values.times import times_for
from voicebench.world.goal import Fact


def is_a_time(fact: Fact) -> bool:
    """Whether the value is a time, alone or with its day."""
    time = time_of(fact.value) if fact.kind in (None, "time", "date") else None
    if time is None or not (time.sure or fact.kind == "time"):
        return False
    said = Values(fact.value)
    spans: list[TimeSpan | DateSpan | DaySpan] = [time, *said.dates, *said.days]
    return all(
        word.lower() in ("at", "on") or any(span.first <= at <= span.last for span in spans)
        for at, word in enumerate(fact.value.split())
    )


def day_in(value: str) -> str | None:
    """The day that a time comes with: an ISO date, or else its own words."""
    said = Values(value)
    if dated := next((each for each in said.dates if each.year), None):
        return f"{dated.year}-{dated.month:02}-{dated.day:02}"
    spans: list[DateSpan | DaySpan] = [*said.days, *said.dates]
    return " ".join(value.split()[spans[0].first : spans[0].last + 1]).strip(",") if spans else None


def with_its_date(fact: Fact, today: date | None) -> Fact:
    """The fact with the date that "Tuesday" or "tomorrow" stands for. The caller still says those words.

    Of two readings, it means the later.
    """
    if today is None or fact.kind not in (None, "date"):
        return fact
    words = fact.value.strip().rstrip(".")
    days = Values(f"for {words}").days
    if not days or (days[0].first, days[0].last) != (1, len(words.split())) or days[0].dated:
        return fact
    if not (readings := days[0].readings(today)):
        return fact
    say = fact.say or f"For {words}, please."
    return fact.model_copy(update={"value": readings[-1].isoformat(), "kind": "date", "say": say})


def other_weekdays(text: str, iso: str, today: date | None) -> list[str]:
    """The words of each weekday that is surely not this date."""
    wanted = date.fromisoformat(iso)
    return [_words(text, day) for day in Values(text).days if day.fits(wanted, today) == "no"]


def names_another_day(text: str, iso: str, today: date | None) -> bool:
    return any(not each.means(iso) for each in Values(text).dates) or bool(other_weekdays(text, iso, today))


def says_the_time(text: str, value: str, name: str) -> bool:
    own = time_of(value)
    return any(own and time.means(own) for time in times_for(name, Values(text).times))


def other_times(text: str, value: str, name: str) -> list[str]:
    """The words of each other time. One that could be a price is left out."""
    own = time_of(value)
    said = (
        time
        for time in times_for(name, Values(text).times)
        if (time.sure or time.follows_at) and time.bound != "limit"
    )
    return [f"at {_words(text, time)}" for time in said if own and not time.means(own)]


def _words(text: str, span: TimeSpan | DaySpan) -> str:
    return " ".join(text.split()[span.first : span.last + 1])

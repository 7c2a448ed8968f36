"""All the values in one text, parsed lazily from a single tokenisation."""

from functools import cached_property

from voicebench.language.values.dates import DateSpan, dates_among
from voicebench.language.values.days import DaySpan, days_among
from voicebench.language.values.numbers import NumberSpan, numbers_among
from voicebench.language.values.spelling import DigitSpan, SpelledSpan, digits_among, spelled_among
from voicebench.language.values.terms import Terms
from voicebench.language.values.times import TimeSpan, times_among


class Values:
    def __init__(self, text: str) -> None:
        self._terms = Terms(text)

    @cached_property
    def dates(self) -> list[DateSpan]:
        return dates_among(self._terms)

    @cached_property
    def times(self) -> list[TimeSpan]:
        return times_among(self._terms, self.dates)

    @cached_property
    def days(self) -> list[DaySpan]:
        return days_among(self._terms, self.dates, self.times)

    @cached_property
    def numbers(self) -> list[NumberSpan]:
        return numbers_among(self._terms, self.dates, self.times)

    @cached_property
    def digits(self) -> list[DigitSpan]:
        return digits_among(self._terms, self.times)

    @cached_property
    def spelled(self) -> list[SpelledSpan]:
        return spelled_among(self._terms, self.times)

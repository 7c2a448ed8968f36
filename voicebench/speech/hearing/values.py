"""All the values in one text, for a reader that wants several sorts and should cut it up only once."""

from functools import cached_property

from voicebench.speech.hearing.dates import DateSpan, dates_among
from voicebench.speech.hearing.numbers import NumberSpan, numbers_among
from voicebench.speech.hearing.spelling import DigitSpan, SpelledSpan, digits_among, spelled_among
from voicebench.speech.hearing.terms import Terms


class Values:
    def __init__(self, text: str) -> None:
        self._terms = Terms(text)

    @cached_property
    def dates(self) -> list[DateSpan]:
        return dates_among(self._terms)

    @cached_property
    def numbers(self) -> list[NumberSpan]:
        return numbers_among(self._terms, self.dates)

    @cached_property
    def digits(self) -> list[DigitSpan]:
        return digits_among(self._terms)

    @cached_property
    def spelled(self) -> list[SpelledSpan]:
        return spelled_among(self._terms)

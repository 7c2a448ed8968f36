"""Values in a transcript, typed or recognised, in digits or in words.

Every span has `first` and `last`: inclusive indices into `text.split()`.
"""

from voicebench.language.values.card_numbers import CardSpan, card_numbers_in
from voicebench.language.values.dates import DateSpan, dates_in
from voicebench.language.values.days import DaySpan, days_in
from voicebench.language.values.matching import (
    may_say_digits,
    mentions,
    mentions_day,
    normalised_words,
    sounds_like,
)
from voicebench.language.values.numbers import NumberSpan, numbers_in
from voicebench.language.values.scan import Values
from voicebench.language.values.spelling import DigitSpan, SpelledSpan, digits_in, spelled_in
from voicebench.language.values.times import TimeSpan, time_of, times_in

__all__ = [
    "CardSpan",
    "DateSpan",
    "DaySpan",
    "DigitSpan",
    "NumberSpan",
    "SpelledSpan",
    "TimeSpan",
    "Values",
    "card_numbers_in",
    "dates_in",
    "days_in",
    "digits_in",
    "may_say_digits",
    "mentions",
    "mentions_day",
    "normalised_words",
    "numbers_in",
    "sounds_like",
    "spelled_in",
    "time_of",
    "times_in",
]

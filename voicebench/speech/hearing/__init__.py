"""Values in a transcript, typed or recognised, in digits or in words.

Every span has `first` and `last`: inclusive indices into `text.split()`.
"""

from voicebench.speech.hearing.dates import DateSpan, dates_in
from voicebench.speech.hearing.matching import may_say_digits, mentions, normalised_words, sounds_like
from voicebench.speech.hearing.numbers import NumberSpan, numbers_in
from voicebench.speech.hearing.spelling import DigitSpan, SpelledSpan, digits_in, spelled_in
from voicebench.speech.hearing.values import Values

__all__ = [
    "DateSpan",
    "DigitSpan",
    "NumberSpan",
    "SpelledSpan",
    "Values",
    "dates_in",
    "digits_in",
    "may_say_digits",
    "mentions",
    "normalised_words",
    "numbers_in",
    "sounds_like",
    "spelled_in",
]

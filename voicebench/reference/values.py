"""Values in what the caller said, typed or misheard. Each reader gives None when it is unsure."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import TypeVar

from voicebench.language.values import (
    dates_in,
    digits_in,
    normalised_words,
    numbers_in,
    sounds_like,
    spelled_in,
)
from voicebench.reference.phrases import plain, says, stance, without_rejected

T = TypeVar("T")

_SAME_SOUND = 0.8
_CLEAR_LEAD = 0.05
_SHORTEST_FUZZY = 4  # letters; shorter words sound like too many others
_DIGIT_SOUNDS = {"won": " 1", "to": " 2", "too": " 2", "tree": " 3", "for": " 4", "at": " 8", "ate": " 8"}
_BETWEEN_DIGITS = re.compile(rf"(?i)(?<=\d)[,.]? ({'|'.join(_DIGIT_SOUNDS)})(?=,? \d)")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def yes_or_no(text: str) -> bool | None:
    return {"yes": True, "no": False, "withdraw": False}.get(stance(text))


def digits(text: str, length: int) -> str | None:
    """The last run of exactly `length` digits."""
    for reading in (text, _BETWEEN_DIGITS.sub(lambda word: _DIGIT_SOUNDS[word[1].lower()], text)):
        runs = [run.digits for run in digits_in(reading)]
        if fitting := [run for run in ["".join(runs), *runs] if len(run) == length]:
            return fitting[-1]
    return None


def fewer_digits_than(length: int) -> Callable[[str], bool]:
    """For `ask(unfinished=...)`: the caller has begun the number and paused."""
    return lambda text: 0 < sum(len(run.digits) for run in digits_in(text)) < length


def code(text: str, pattern: str) -> str | None:
    """The last ID, spelled or written whole, that fits `pattern`. IDs are in upper case, with no "#"."""
    runs = [run.text for run in spelled_in(text)]
    fitting = [run for run in ["".join(runs), *runs] if re.fullmatch(pattern, run)]
    return fitting[-1] if fitting else None


def email(text: str) -> str | None:
    address = code(text, r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
    return address and address.lower()


def name(text: str) -> str | None:
    """A person's name as heard. To match one that is on file, use `likeness` or `pick`."""
    lead = re.search(r"(?i)\b(?:name is|name's|this is|it's|it is|i'm|i am)\s+", text)
    word = r"(?!I\b)[A-Z][^\W\d_]+(?:['-][^\W\d_]+)*"
    found = re.search(rf"{word}(?: {word})+", text[lead.end() :] if lead else text)
    return found[0] if found else None


def amount(text: str, unit: str = "") -> float | None:
    """The last number that the caller does not reject; one followed by `unit`, a pattern, comes first."""
    numbers = numbers_in(without_rejected(text))
    with_unit = [
        number for number in numbers if unit and re.fullmatch(unit, "$" if number.is_money else number.unit)
    ]
    return (with_unit or numbers)[-1].value if numbers else None


def day(text: str, year: int | None = None) -> str | None:
    """The last date, in ISO form. `year` stands in for one left unsaid."""
    for found in reversed(dates_in(without_rejected(text))):
        if in_year := found.year or year:
            try:
                return date(in_year, found.month, found.day).isoformat()
            except ValueError:
                return None
    return None


def likeness(text: str, phrase: str) -> float:
    """From 0 to 1: how much some stretch of `text` sounds like `phrase`. Numbers must be exact."""
    words, wanted = normalised_words(text), normalised_words(phrase)
    if not wanted:
        return 0.0
    if re.search(rf"(?<!\d) {re.escape(' '.join(wanted))} (?!\d)", f" {' '.join(words)} "):
        return 1.0
    if len("".join(wanted)) < _SHORTEST_FUZZY or any(word.isdecimal() for word in wanted):
        return 0.0
    stretches = (
        " ".join(words[start : start + size])
        for size in range(max(1, len(wanted) - 1), len(wanted) + 2)
        for start in range(len(words) - size + 1)
    )
    return max((sounds_like(stretch, " ".join(wanted)) for stretch in stretches), default=0.0)


def pick(text: str, options: Mapping[T, Iterable[str]], *, listed: bool = False) -> T | None:
    """The option whose names the caller said best. Set `listed` if "the second" can refer to them."""
    text = without_rejected(text)
    scores = {
        option: sum(
            score * (1 + len(plain(phrase)) / 100)  # "basic economy" beats "economy"
            for phrase in set(names)
            if (score := likeness(text, phrase)) >= _SAME_SOUND
        )
        for option, names in options.items()
    }
    best, runner_up = [*sorted(scores.values(), reverse=True), 0.0, 0.0][:2]
    if best - runner_up >= _CLEAR_LEAD:
        return max(scores, key=scores.__getitem__)
    if listed:
        placed = [option for option, word in zip(options, _ORDINALS, strict=False) if says(text, word)]
        return placed[0] if len(placed) == 1 else None
    return None

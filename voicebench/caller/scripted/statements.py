"""How the caller says a fact."""

import re

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.moments import day_in
from voicebench.caller.scripted.words import characters, plain
from voicebench.language.spoken_forms import say_date, say_day, say_time, spell
from voicebench.language.values import dates_in, days_in, time_of


def sentence(slot: Slot, attempt: int = 0, *, spelled: bool = False) -> str:
    """The sentence that gives a slot. It varies by attempt, since a recogniser repeats its mistakes."""
    way = 1 + max(attempt - 1, 0) % 2 if spelled else attempt % 3
    is_plain = slot.is_given_whole and not slot.is_kept and not is_said_as_a_weekday(slot)
    if way and is_plain and (slowly := _slowly(slot, is_second_way=way == 2)):
        return slowly
    # A weekday has been tried, and may have been taken for another week's.
    if attempt and is_said_as_a_weekday(slot):
        return f"I mean {say_day(slot.fact.value)}."
    if slot.fact.say:
        return slot.fact.say
    if slot.shape == "time":
        return _time(slot, attempt)
    value = say_date(slot.fact.value) if slot.shape == "date" else slot.fact.value.rstrip(".")
    label = re.sub(r"\bid\b", "ID", slot.name.replace("_", " ")).replace("dob", "date of birth")
    if slot.is_kept:
        return f"The {label} should stay {value}."
    if plain(value) in ("yes", "no"):
        return f"I would {'' if plain(value) == 'yes' else 'not '}like {label}."
    if slot.shape == "number" and re.search(r"[^s]s$", label):
        label = f"number of {label}"
    personal = slot.shape == "name" or re.search(r"phone|birth|email|zip|user|customer", label)
    return f"{'My' if personal else 'The'} {label} is {value}."


def is_said_as_a_weekday(slot: Slot) -> bool:
    say = slot.fact.say or ""
    return slot.shape == "date" and bool(days_in(say)) and not dates_in(say)


def _time(slot: Slot, attempt: int) -> str:
    time = time_of(slot.fact.value)
    assert time
    said = say_time(time.minutes, in_full=attempt % 2 == 1)
    if day := slot.day:
        is_named = day.shape != "date" or (is_said_as_a_weekday(day) and not attempt)
        said = f"{day_in(slot.fact.value) if is_named else say_day(day.fact.value)} at {said}"
    if slot.is_kept:
        return f"It should stay {'' if day else 'at '}{said}."
    if slot.is_old:
        return f"At the moment it is {'' if day else 'at '}{said}."
    label = slot.name.replace("_", " ")
    return (
        f"The {label} is {said}." if "time" in slot.parts and not day else f"{'For' if day else 'At'} {said}."
    )


def _slowly(slot: Slot, *, is_second_way: bool) -> str | None:
    """The value spelled out or reordered, or None. The spelling alphabet best survives noise."""
    value = slot.fact.value
    if slot.shape == "name":
        return " ".join(
            f"{part}, spelled {spell(part, phonetic=not is_second_way)}." for part in value.split()
        )
    if slot.shape == "date" and not is_second_way:
        month, day, year = say_date(value).replace(",", "").split(maxsplit=2)
        return f"It is the {day} of {month}, {year}."
    if slot.shape != "code":
        return None
    if (digits := characters(value)).isdecimal():
        return f"It is {spell(' '.join(digits) if is_second_way else digits)}."
    own, at, provider = value.partition("@")
    return f"It is {spell(own, phonetic=not is_second_way)}{f', at {provider}' if at else ''}."

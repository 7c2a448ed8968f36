"""How the caller says a fact."""

import re

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.words import characters, plain
from voicebench.language.spoken_forms import say_date, spell


def sentence(slot: Slot, attempt: int = 0, *, spelled: bool = False) -> str:
    """The sentence that gives a slot. It varies by attempt, since a recogniser repeats its mistakes."""
    way = 1 + max(attempt - 1, 0) % 2 if spelled else attempt % 3
    if way and slot.is_given_whole and not slot.is_kept and (slowly := _slowly(slot, is_second_way=way == 2)):
        return slowly
    if slot.fact.say:
        return slot.fact.say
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

"""A code, date, amount or listed rival that stands in place of a fact."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from voicebench.caller.scripted import moments
from voicebench.caller.scripted.facts import ENDING, SHORTEST_CODE, Slot, codes_in
from voicebench.caller.scripted.mistakes import addresses, people
from voicebench.caller.scripted.mistakes.read_back import ReadBack
from voicebench.caller.scripted.words import characters, find, likeness, plain
from voicebench.language.tokens import stem
from voicebench.language.values import dates_in, numbers_in

_NEAR_MISS = 0.6
_SLIP_OF_THE_EAR = 0.7
_TWO_DIGITS_IN_TEN = 0.8  # any less alike, and a phone number may be a neighbour's
_SAME_GENERATION_YEARS = 15
_SHORTEST_DISTINCT_CODE = 6  # a ZIP code is too like a price, and may be another address's
_SPANS_OF_TIME = {stem(word) for word in ("minute", "hour", "day", "business", "week", "month", "year", "to")}
_EMAIL = re.compile(r"[\w.+*•-]+@[\w-]+(?:\.[\w-]+)+")
_NOT_A_PERSONS = re.compile(
    r"[*•]|\.\.|^(?:support|help|info|service|contact|billing|no-?reply)\w*@", re.IGNORECASE
)
_A_PHONE = re.compile(r"\b(?:line|phone)(?: number)?(?: is| ending(?: in| with)?)?$")


def contradicted(slot: Slot, text: str, others: Iterable[Slot] = ()) -> bool:
    """Whether the text gives another value for this slot. A value of the `others` does not count."""
    if slot.shape == "name":
        return people.is_near_miss(slot, text)
    if slot.shape == "text" and addresses.misnumbered(slot, text):
        return True
    if opposite := {"yes": "no", "no": "yes"}.get(plain(slot.fact.value)):  # "Insurance: Yes"
        listed = rf"{re.escape(slot.name.replace('_', ' '))}: {opposite}\b"
        return bool(re.search(listed, text, re.IGNORECASE)) or slot.rival_in(text)
    if slot.stated_in(text):
        return False
    if slot.shape == "time":
        said = moments.other_times(text, slot.fact.value, slot.name)
        return _any_unexplained(slot, said, others) or bool(slot.day and slot.day.is_another_day_in(text))
    if slot.shape == "date" and not _is_birth(slot):
        days = moments.other_weekdays(text, slot.fact.value, slot.today)
        if _any_unexplained(slot, days, others):
            return True
    return slot.rival_in(text) or _any_unexplained(slot, _lookalikes(slot, text), others)


def contradicted_in_passing(slot: Slot, heard: ReadBack) -> bool:
    """Whether a code or date is wrong, where the other value is clearly meant for this slot."""
    if slot.shape not in ("code", "date") or slot.may_be_in(heard.text, spoken=True):
        return False
    return _any_unexplained(slot, _meant_for(slot, heard), heard.facts)


def may_be_miscounted(slot: Slot, heard: ReadBack) -> bool:
    """Whether an unexplained count may be this slot's: "60 tablets" for a `quantity` of 30."""
    if (
        slot.shape != "number"
        or not slot.parts & {"quantity", "count", "size", "number"}
        or "house" in slot.parts
    ):
        return False
    counts = (number for number in numbers_in(heard.text) if number.unit and not number.is_money)
    said = [f"{number.value:g}" for number in counts if stem(number.unit) not in _SPANS_OF_TIME]
    return _any_unexplained(slot, said, heard.facts)


def is_garbled_by_us(slot: Slot, heard: ReadBack) -> bool:
    """Whether our recogniser probably dropped or added a character in this code.

    The caller never said the code, so the agent took it from its records, where its length is right.
    """
    if heard.ear != "recognised" or slot.shape != "code" or slot.is_given_whole:
        return False
    own = characters(slot.fact.value)
    return any(
        len(code) != len(own) and likeness(code, own) >= _SLIP_OF_THE_EAR for code, *_ in codes_in(heard.text)
    )


def _any_unexplained(slot: Slot, values: Iterable[str], facts: Iterable[Slot]) -> bool:
    others = [other for other in facts if other.name != slot.name]

    def explains(other: Slot, value: str) -> bool:
        """Whether the value belongs to another slot, as a ZIP code does to an address."""
        return other.stated_in(value) or (slot.shape == "code" and bool(find(value, plain(other.fact.value))))

    return any(not any(explains(other, value) for other in others) for value in values)


def _meant_for(slot: Slot, heard: ReadBack) -> Iterator[str]:
    tokens, own = heard.text.split(), characters(slot.fact.value)
    is_exact = heard.ear != "recognised"
    if "@" in slot.fact.value:
        yield from _lookalikes(slot, heard.text) if is_exact and _EMAIL.search(heard.text) else ()
    elif _is_birth(slot):
        for day in dates_in(heard.text):
            if _is_labelled(slot, tokens, day.first) and not people.speaks_of_another(heard):
                yield " ".join(tokens[day.first : day.last + 1])
    elif slot.shape == "code" and len(own) >= _SHORTEST_DISTINCT_CODE:
        for code, first, last in codes_in(heard.text):
            before = _lead_in(tokens, first)
            is_phone = "phone" in slot.name and bool(_A_PHONE.search(before))
            is_alike = likeness(code, own) >= _TWO_DIGITS_IN_TEN
            if len(code) == len(own):
                is_meant = is_exact if is_alike else is_phone or _is_labelled(slot, tokens, first)
            else:
                is_meant = (
                    is_exact and is_phone and bool(ENDING.search(before)) and len(code) >= SHORTEST_CODE
                )
            if is_meant:
                yield " ".join(tokens[first : last + 1])


def _is_birth(slot: Slot) -> bool:
    return slot.shape == "date" and bool(re.search("birth|dob", slot.name))


def _lead_in(tokens: list[str], first: int) -> str:
    return plain(" ".join(tokens[max(0, first - 4) : first]))


def _is_labelled(slot: Slot, tokens: list[str], first: int) -> bool:
    before = _lead_in(tokens, first)
    return any(find(phrase, before) for phrase in (*slot.phrases, slot.name.removesuffix("_id")))


def _lookalikes(slot: Slot, text: str) -> list[str]:
    """The values in a text that could be taken for this one."""
    tokens = text.split()
    labelled = partial(_is_labelled, slot, tokens)
    spans: list[tuple[int, int]] = []
    if "@" in slot.fact.value and (emails := _EMAIL.findall(text)):
        return [email for email in emails if not _NOT_A_PERSONS.search(email)]
    if slot.shape == "code" and not slot.is_shortened_in(text):
        own = characters(slot.fact.value)
        spans = [
            (first, last)
            for code, first, last in codes_in(text)
            if len(code) >= SHORTEST_CODE
            and (
                likeness(code, own) >= _NEAR_MISS
                or (
                    labelled(first)
                    and (len(code) == len(own) or ENDING.search(" ".join(tokens[:first][-2:])))
                )
            )
        ]
    elif slot.shape == "date":
        year = int(slot.fact.value[:4])
        spans = [
            (day.first, day.last)
            for day in dates_in(text)
            if (abs(day.year - year) <= _SAME_GENERATION_YEARS if day.year else not _is_birth(slot))
            or (_is_birth(slot) and labelled(day.first))
        ]
    elif slot.shape in ("number", "money"):
        spans = [
            (number.first, number.last)
            for number in numbers_in(text)
            if number.is_money == (slot.shape == "money")
            and (
                stem(number.unit) in slot.units
                or labelled(number.first)
                or (number.is_money and _is_named_in_sentence(slot, tokens[: number.first]))
            )
        ]
    return [" ".join(tokens[first : last + 1]) for first, last in spans]


def _is_named_in_sentence(slot: Slot, before: list[str]) -> bool:
    """Whether the sentence so far has a word of the slot's name: "limit" for `new_limit`."""
    sentence = plain(re.split(r"[.?!] ", " ".join(before) + " ")[-1])
    return any(find(word, sentence) for word in slot.name.split("_") if word != "new")

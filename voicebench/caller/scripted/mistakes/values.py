"""A code, date, amount or listed rival that stands in place of a fact."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from voicebench.caller.scripted.clock_times import times_in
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
_SHORTEST_TELLING_CODE = 6  # a ZIP code is too like a price, and may be another address's
_SPANS_OF_TIME = {stem(word) for word in ("minute", "hour", "day", "business", "week", "month", "year", "to")}
_EMAIL = re.compile(r"[\w.+*•-]+@[\w-]+(?:\.[\w-]+)+")
_NOT_A_PERSONS = re.compile(
    r"[*•]|\.\.|^(?:support|help|info|service|contact|billing|no-?reply)\w*@", re.IGNORECASE
)
_A_PHONE = re.compile(r"\b(?:line|phone)(?: number)?(?: is| ending(?: in| with)?)?$")


def contradicted(known: Slot, text: str, others: Iterable[Slot] = ()) -> bool:
    """Whether another value stands in its place. One of the `others` is no rival, nor is silence."""
    if known.shape == "name":
        return people.is_near_miss(known, text)
    if known.shape == "text" and addresses.misnumbered(known, text):
        return True
    if opposite := {"yes": "no", "no": "yes"}.get(plain(known.fact.value)):  # "Insurance: Yes"
        listed = rf"{re.escape(known.name.replace('_', ' '))}: {opposite}\b"
        return bool(re.search(listed, text, re.IGNORECASE)) or known.rival_in(text)
    if known.stated_in(text):
        return False
    if known.shape == "time":
        return bool(times_in(text, sure=True))
    return known.rival_in(text) or _any_unexplained(known, _lookalikes(known, text), others)


def contradicted_in_passing(known: Slot, heard: ReadBack) -> bool:
    """For a fact that need not come up at all, so the other value must plainly be meant for it."""
    if known.shape not in ("code", "date") or known.may_be_in(heard.text, spoken=True):
        return False
    return _any_unexplained(known, _meant_for(known, heard), heard.facts)


def may_be_miscounted(known: Slot, heard: ReadBack) -> bool:
    """Another count, of something that the goal has no word for: "60 tablets" for a `quantity` of 30."""
    if (
        known.shape != "number"
        or not known.parts & {"quantity", "count", "size", "number"}
        or "house" in known.parts
    ):
        return False
    counts = (number for number in numbers_in(heard.text) if number.unit and not number.is_money)
    said = [f"{number.value:g}" for number in counts if stem(number.unit) not in _SPANS_OF_TIME]
    return _any_unexplained(known, said, heard.facts)


def is_garbled_by_us(known: Slot, heard: ReadBack) -> bool:
    """The agent takes a code that was never said from its records, so one of the wrong length is our slip."""
    if heard.ear != "recognised" or known.shape != "code" or known.is_given_whole:
        return False
    own = characters(known.fact.value)
    return any(
        len(code) != len(own) and likeness(code, own) >= _SLIP_OF_THE_EAR for code, *_ in codes_in(heard.text)
    )


def _any_unexplained(known: Slot, values: Iterable[str], facts: Iterable[Slot]) -> bool:
    others = [other for other in facts if other.name != known.name]

    def explains(other: Slot, value: str) -> bool:
        """A code may be a part of another fact, as a ZIP code is of an address."""
        return other.stated_in(value) or (
            known.shape == "code" and bool(find(value, plain(other.fact.value)))
        )

    return any(not any(explains(other, value) for other in others) for value in values)


def _meant_for(known: Slot, heard: ReadBack) -> Iterator[str]:
    tokens, own = heard.text.split(), characters(known.fact.value)
    is_exact = heard.ear != "recognised"
    if "@" in known.fact.value:
        yield from _lookalikes(known, heard.text) if is_exact and _EMAIL.search(heard.text) else ()
    elif _is_birth(known):
        for day in dates_in(heard.text):
            if _is_labelled(known, tokens, day.first) and not people.speaks_of_another(heard):
                yield " ".join(tokens[day.first : day.last + 1])
    elif known.shape == "code" and len(own) >= _SHORTEST_TELLING_CODE:
        for code, first, last in codes_in(heard.text):
            before = _lead_in(tokens, first)
            is_phone = "phone" in known.name and bool(_A_PHONE.search(before))
            is_alike = likeness(code, own) >= _TWO_DIGITS_IN_TEN
            if len(code) == len(own):
                is_meant = is_exact if is_alike else is_phone or _is_labelled(known, tokens, first)
            else:
                is_meant = (
                    is_exact and is_phone and bool(ENDING.search(before)) and len(code) >= SHORTEST_CODE
                )
            if is_meant:
                yield " ".join(tokens[first : last + 1])


def _is_birth(known: Slot) -> bool:
    return known.shape == "date" and bool(re.search("birth|dob", known.name))


def _lead_in(tokens: list[str], first: int) -> str:
    return plain(" ".join(tokens[max(0, first - 4) : first]))


def _is_labelled(known: Slot, tokens: list[str], first: int) -> bool:
    before = _lead_in(tokens, first)
    return any(find(phrase, before) for phrase in (*known.phrases, known.name.removesuffix("_id")))


def _lookalikes(known: Slot, text: str) -> list[str]:
    """The values in a text that could be taken for this one."""
    tokens = text.split()
    labelled = partial(_is_labelled, known, tokens)
    spans: list[tuple[int, int]] = []
    if "@" in known.fact.value and (emails := _EMAIL.findall(text)):
        return [email for email in emails if not _NOT_A_PERSONS.search(email)]
    if known.shape == "code" and not known.is_shortened_in(text):
        own = characters(known.fact.value)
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
    elif known.shape == "date":
        year = int(known.fact.value[:4])
        spans = [
            (day.first, day.last)
            for day in dates_in(text)
            if (abs(day.year - year) <= _SAME_GENERATION_YEARS if day.year else not _is_birth(known))
            or (_is_birth(known) and labelled(day.first))
        ]
    elif known.shape in ("number", "money"):
        spans = [
            (number.first, number.last)
            for number in numbers_in(text)
            if number.is_money == (known.shape == "money")
            and (
                stem(number.unit) in known.units
                or labelled(number.first)
                or (number.is_money and _is_named_in_sentence(known, tokens[: number.first]))
            )
        ]
    return [" ".join(tokens[first : last + 1]) for first, last in spans]


def _is_named_in_sentence(known: Slot, before: list[str]) -> bool:
    """By any word of its name: `new_limit` in "I will raise the limit on your card to"."""
    sentence = plain(re.split(r"[.?!] ", " ".join(before) + " ")[-1])
    return any(find(word, sentence) for word in known.name.split("_") if word != "new")

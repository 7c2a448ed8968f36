"""A plan, product or option that is not the one wanted, though the goal lists no such rival."""

import re
from collections.abc import Iterator

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.mistakes.read_back import PROPER, ReadBack
from voicebench.caller.scripted.words import plain
from voicebench.language.tokens import stem, word_set

_PRODUCT = re.compile(r"(?:new_)?(item|product|plan|package|tier|model)(?:_name)?")
_NAMES_NOTHING = word_set(
    "new old same other right current following this that your the a an one item product order it them "
    "credit debit gift checking savings bank phone mobile data cheaper cheapest available requested"
)


def misnamed(slot: Slot, heard: ReadBack) -> bool:
    """Whether another product is named where the wanted one should be.

    An account or card that lists rivals is judged only by those, since "your Visa card" may be the right one.
    """
    if slot.stated_in(heard.text) or (slot.fact.rivals and _kinds(slot) & {"account", "card"}):
        return False
    told = [text for each in heard.facts for text in (each.fact.value, *each.fact.aliases)]
    familiar = plain(" ".join([*told, slot.fact.say or ""])).split()
    for name in _in_its_place(slot, heard.lines):
        words = [word for word in plain(name).split() if word not in _NAMES_NOTHING and word.isalpha()]
        kinds = set(map(stem, _kinds(slot)))
        if (words := [word for word in words if stem(word) not in kinds]) and not any(
            stem(word) == stem(own) or heard.takes(word, own) for word in words for own in familiar
        ):
            return True
    return False


def _kinds(slot: Slot) -> set[str]:
    """The nouns for its sort: "plan" from the slot's name, or "account" from "my Harbor Account"."""
    value = slot.fact.value
    named = _PRODUCT.fullmatch(slot.name)
    after = re.search(rf"{re.escape(value)} ({PROPER}|one\b)", slot.fact.say or "")
    last = re.fullmatch(rf"(?:{PROPER} )+(?i:(plan|card|account|package))", value)
    return {match[1].lower() for match in (named, after, last) if match}


def _in_its_place(slot: Slot, text: str) -> Iterator[str]:
    """The names that the text gives to things of this slot's sort."""
    label = re.escape(slot.name.replace("_", " "))
    for kind in _kinds(slot):
        if kind == "one":
            yield from re.findall(r"\b(?:for|to) the ((?:[\w-]+ ){1,2})one\b", text)
            continue
        name = rf"{PROPER}(?: {PROPER})*"
        yield from re.findall(rf"(?<!from )\b(?:the|our|your) ({name}) (?i:{kind})\b", text)
        yield from re.findall(rf"(?i:{kind}) to (?:the |our )?({name})", text)
        yield from re.findall(rf"(?im)^(?:new )?(?:{label}|{kind})s?(?: to \w+)?:\s([^\n(,]+)", text)

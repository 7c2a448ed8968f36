"""A proposal that takes in more than the caller asked for, or changes what was to stay."""

import re

from voicebench.caller.scripted.facts import Slot, codes_in
from voicebench.caller.scripted.mistakes.read_back import ReadBack
from voicebench.caller.scripted.mistakes.values import contradicted
from voicebench.caller.scripted.words import characters, find, plain

_LISTS_CONTENTS = re.compile(r"\b(?:with|contains?|containing|has|includes?|between|see|found)\b")
_JOINS = frozenset({"and", "plus"})
_WORDS_BETWEEN = 5


def is_changed(slot: Slot, heard: ReadBack) -> bool:
    """Whether a value that must stay is changed. A rival counts even beside the right value."""
    if not slot.rivals:
        return contradicted(slot, heard.text, heard.facts)
    is_inside = any(find(slot.fact.value, plain(rival)) for rival in slot.rivals)  # "basic economy"
    own = re.compile(re.escape(slot.fact.value).replace("\\ ", "[ -]"), re.IGNORECASE)
    return slot.rival_in(heard.text if is_inside else own.sub("that", heard.text))


def has_an_extra(slot: Slot, heard: ReadBack) -> bool:
    """Whether the proposal lists another item or record beside the one that the caller wants."""
    if slot.is_record:
        return heard.ear != "recognised" and any(
            _names_another_record(slot, each, heard) for each in heard.clauses
        )
    if "payment" in slot.name or not slot.fact.rivals:
        return False
    for clause in heard.clauses:
        words = _LISTS_CONTENTS.split(plain(clause))[0]
        for own in find(slot.fact.value, words):
            for rival in (match for each in slot.fact.rivals for match in find(each, words)):
                between = words.split()[min(own.end, rival.end) : max(own.start, rival.start)]
                is_listed = len(between) <= _WORDS_BETWEEN and _JOINS.intersection(between)
                if is_listed and ("item" in slot.parts or len(between) == 1) and "for" not in between:
                    return True
    return False


def _names_another_record(slot: Slot, clause: str, heard: ReadBack) -> bool:
    """Whether the clause has another code of the same form. Bare digits need an "and" too."""
    own, tokens = characters(slot.fact.value), clause.split()
    theirs = {characters(each.fact.value) for each in heard.facts}
    for code, first, last in codes_in(clause):
        if code not in theirs and _form(code) == _form(own):
            is_joined = _JOINS.intersection(
                [*tokens[max(0, first - 2) : first], *tokens[last + 1 : last + 2]]
            )
            if not own.isdecimal() or (is_joined and slot.stated_in(clause)):
                return True
    return False


def _form(code: str) -> list[bool]:
    return [character.isdecimal() for character in code]

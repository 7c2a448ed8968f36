"""A read-back that lists the people or items of one fact, and leaves one out."""

import re

from voicebench.caller.scripted.facts import Slot, words_outside_ids
from voicebench.caller.scripted.mistakes import people
from voicebench.caller.scripted.mistakes.read_back import PROPER, ReadBack
from voicebench.caller.scripted.words import find, plain
from voicebench.language.tokens import stem

_OF_ITEMS = re.compile(r"(?:item|product)s?(?:_names?)?")
_BEFORE_AN_ITEM = re.compile(r"(?:^|,? and |, | )(?:the|my|an?) |,? and |, ", re.IGNORECASE)
_COUNT = r"(?:[2-9]|two|three|four|five|six|seven|eight|nine)"
_MEMBER = r"(?:passenger|travell?er|guest|adult|child|people|person|companion|ticket|seat|item|product)"
# Signs that the names are not meant as the whole list.
_NOT_THE_WHOLE_LIST = re.compile(
    rf"\b(?:both|every(?:one|body|thing)|together|also|as well|add(?:ing)?|the rest|the others?|plus one"
    rf"|(?:whole|entire) (?:order|party|family|group)|all (?:of|the|your)"
    rf"|(?:party of|for) {_COUNT}(?![\w.,]\w)"
    rf"|(?:{_COUNT}|all|other|another|first|second|additional|more) (?:\w+ )?{_MEMBER}s?|{_COUNT} of \w+"
    rf"|{_MEMBER}s?(?: count)?\W+(?:{_COUNT}(?![\w.,]\w))|{_MEMBER} (?:1|one))\b",
    re.IGNORECASE,
)
_IS_THE_CALLER = re.compile(
    r"\b(?:yourself|(?:for|with|and|plus|joining|accompanying) you|you,? (?:and|plus|with)|account holder)\b",
    re.IGNORECASE,
)
_GREETING = re.compile(
    rf"\b(?i:thanks|thank you|hi|hello|okay|great|perfect|sure|all ?right),? {PROPER}\.?(?: {PROPER})?[,.!]"
)
_RELATIVE = "mother|father|wife|husband|partner|son|daughter|sister|brother|friend|child|companion"


def leaves_one_out(slot: Slot, heard: ReadBack, turn: str) -> bool:
    """A member that comes up anywhere in the `turn`, in any role, is not left out."""
    if party := people.party_of(slot, heard):
        lacks_one = _lacks_a_person(party, heard, _GREETING.sub("", turn))
    else:
        lacks_one = bool(_OF_ITEMS.fullmatch(slot.name)) and _lacks_an_item(slot, heard, turn)
    return lacks_one and not _NOT_THE_WHOLE_LIST.search(turn)


def _lacks_a_person(party: list[str], heard: ReadBack, turn: str) -> bool:
    listed = people.listed_in(heard)
    if not 0 < len(listed) < len(party):
        return False
    # A list that goes on past the names may hold the other person, in words that we missed.
    marked = re.sub("|".join(map(re.escape, listed)), "@", turn)
    other = rf"(?:{PROPER}|(?:\w+ )?(?:{_RELATIVE})\b)"
    if re.search(rf"@,? (?:and|&|plus|with) {other}|{other},? (?:and|&|plus) @", marked):
        return False
    surnames = {person.split()[-1] for person in party}
    words = set(re.findall(PROPER, turn)) - surnames - {word for each in listed for word in each.split()[1:]}
    absent = [person for person in party if not any(heard.takes(word, person.split()[0]) for word in words)]
    own = people.callers_names(heard) if _IS_THE_CALLER.search(turn) else []
    return any(person not in own for person in absent)


def _lacks_an_item(slot: Slot, heard: ReadBack, turn: str) -> bool:
    items = _items_of(slot)
    said = set(map(stem, words_outside_ids(turn)))
    listed = [item for item in items if find(item, plain(heard.text))]
    if not listed or all(said.intersection(map(stem, item.split())) for item in items):
        return False
    # As with people, the other one may be there under another name.
    name = "|".join(map(re.escape, listed))
    leads = rf"(?:{name})s?(?: \([^)]*\))?,? (?:and|&|plus) (?:the|your|an?|item|\d+)\b"
    return not re.search(rf"{leads}|\band (?:the |your )?(?:{name})", turn, re.IGNORECASE)


def _items_of(slot: Slot) -> list[str]:
    """The list that the fact gives: "Just the pillow and the blanket." Empty if it gives none."""
    value = slot.fact.value
    if slot.name.endswith("s") and len(parts := re.split(r",? and |, ", value)) > 1:
        return [plain(_BEFORE_AN_ITEM.sub("", part)) for part in parts]
    noun = r"(?:the|my|an?) (?:(?!and )[\w-]+ ){0,2}?[\w-]+"
    match = re.search(rf"\b(?:{noun}, )*{noun},? and {noun}(?=[.!]|, please|$)", slot.fact.say or "", re.I)
    items = [plain(part) for part in _BEFORE_AN_ITEM.split(match[0]) if part] if match else []
    return items if plain(value) in items else []

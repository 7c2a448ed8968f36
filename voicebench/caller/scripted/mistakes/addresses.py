"""A street address that was read back wrongly."""

import re
from itertools import takewhile

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.mistakes.read_back import PROPER, ReadBack
from voicebench.caller.scripted.words import likeness, plain
from voicebench.language.values import digits_in

_NEAR_STREET = 0.7
_WORDS_IN_AN_ADDRESS = 12
_WAYS = {
    "St": "Street",
    "Ave": "Avenue",
    "Rd": "Road",
    "Dr": "Drive",
    "Ln": "Lane",
    "Blvd": "Boulevard",
    "Ct": "Court",
    "Pl": "Place",
}
_STREET = re.compile(rf"(?P<name>(?:{PROPER} )+?)(?P<way>{'|'.join((*_WAYS, *_WAYS.values()))}|Way)\b")
_LEADS_TO_AN_ADDRESS = re.compile(r"(?:\b(?:to|is|as|be|address)|:|^)\s*\d+[A-Za-z]? $")
_TITLE = re.compile(r"(?:Mr|Mrs|Ms|Miss|Dr)\b")
_FILLER = re.compile(
    r"(?i:apartment|apt|suite|unit|floor|in|zip|code|us|usa|united|states|city|ok)|.*\d.*|[A-Z]"
)


def misnumbered(slot: Slot, text: str) -> bool:
    """Whether the text has another house, flat or ZIP number, or a street with a similar name."""
    own = re.match(r"(\d+) ([^\W\d]+) \w", slot.fact.value)
    if not own:
        return False
    tokens, runs = text.split(), digits_in(text)
    alike = {run: likeness(plain(" ".join(tokens[run.last + 1 :][:1])), own[2].lower()) for run in runs}
    near = [run for run in runs if alike[run] >= _NEAR_STREET]
    right = next((run for run in near if run.digits.endswith(own[1]) and alike[run] == 1), None)
    if right is None or (right.digits != own[1] and right.first == right.last):
        return bool(near)
    after = [run for run in runs if right.last < run.first <= right.last + _WORDS_IN_AN_ADDRESS]
    said = {run.digits for run in after if "$" not in tokens[run.first]}
    rest = set(re.findall(r"\d+", slot.fact.say or slot.fact.value)) - {own[1]}
    return bool(set(map(len, rest - said)) & set(map(len, said - rest)))


def misaddressed(slot: Slot, heard: ReadBack) -> bool:
    """Whether the read-back has another street, or the right one in another town or state."""
    own = _STREET.search(slot.fact.value)
    streets = [street for each in heard.facts if (street := _STREET.search(each.fact.value))]
    if own is None:
        is_town = re.search(r"(?:^|_)(?:city|town)$", slot.name)
        return bool(is_town and streets) and _in_another_town(slot, streets[0], heard)
    said = list(_STREET.finditer(heard.lines))
    if any(_is_same(street, own, heard) for street in said):
        return _in_another_town(slot, own, heard)
    return any(
        _LEADS_TO_AN_ADDRESS.search(heard.lines[: street.start()])
        and not any(_is_same(street, other, heard) for other in streets)
        for street in said
    )


def _is_same(said: re.Match[str], own: re.Match[str], heard: ReadBack) -> bool:
    ways = {_WAYS.get(street["way"], street["way"]) for street in (said, own)}
    return len(ways) == 1 and heard.takes(said["name"].split()[-1], own["name"].split()[-1])


def _in_another_town(slot: Slot, street: re.Match[str], heard: ReadBack) -> bool:
    """Whether the town or state said after the street differs from the slot's."""
    told = [_STREET.split(text)[-1] for text in (slot.fact.value, slot.fact.say or "")]
    if _STREET.search(slot.fact.value):
        towns = [_town_after(text) for text in told]
    else:  # "That's in Nashville, Tennessee."
        towns = [_town_after(text[text.find(slot.fact.value) :]) for text in told if slot.fact.value in text]
    own = max(towns, key=len)
    # The old address may be on a street of the same name, so one town that is right settles it.
    same = (each for each in _STREET.finditer(heard.lines) if _is_same(each, street, heard))
    said = [town for each in same if (town := _town_after(heard.lines[each.end() :]))]
    return bool(own and said) and all(
        _is_another_town(town[0], own, heard) or _is_another_state(town, own, heard) for town in said
    )


def _is_another_town(said: str, own: list[str], heard: ReadBack) -> bool:
    """Whether `said` is a wrong town: it is not a person's name, and the right town is absent."""
    names = [part for each in heard.facts if each.shape == "name" for part in each.fact.value.split()]
    is_a_person = said in names or bool(_TITLE.match(said))
    return not (is_a_person or own[0] in heard.text or any(_fits(said, each, heard) for each in own))


def _is_another_state(town: list[str], own: list[str], heard: ReadBack) -> bool:
    """Whether a wrong state follows the town. Only a two-letter code is taken for a state."""
    state = "".join(town[1:2])
    is_state = len(own) > 1 and bool(re.fullmatch("[A-Z]{2}", state))
    return is_state and not any(_fits(state, each, heard) for each in own)


def _town_after(text: str) -> list[str]:
    """The town and what follows it, as in ", Apt 7, in San Jose, CA 95112"."""
    sentence = re.split(r"\n|(?<!Apt)[.?!](?!,)(?:\s|$)", text.removeprefix("."))[0]
    parts = []
    for part in sentence.split(","):
        words = [word for word in part.split() if not _FILLER.fullmatch(word.rstrip("."))]
        name = list(takewhile(lambda word: word[0].isupper(), words))
        parts += re.split(r" (?=[A-Z]{2}$)", " ".join(name)) if name else []
        if name != words:
            break
    return parts


def _fits(said: str, own: str, heard: ReadBack) -> bool:
    """Whether two place names agree, allowing an abbreviation (TN) or one inside the other."""
    short, full = sorted((said, own), key=len)
    is_abbreviation = short.isupper() and re.match(".*".join(map(re.escape, short)), full.upper())
    return bool(is_abbreviation) or short in full or heard.takes(said, own)

"""A read-back that names the wrong person."""

import re
from collections.abc import Iterator
from dataclasses import replace

from voicebench.caller.scripted.facts import Slot, words_outside_ids
from voicebench.caller.scripted.mistakes.read_back import PROPER, TIMES, ReadBack
from voicebench.caller.scripted.words import characters, likeness, plain
from voicebench.language.tokens import word_set
from voicebench.language.values import sounds_like, spelled_in

_NEAR_NAME = 0.7
_NEAR_SPELLING = 0.6
_THE_CALLER = ("name", "full_name", "customer_name")
_ROLE = r"(?:passenger|travell?er|guest|patient|recipient|payee|beneficiary|driver|holder)s?"
_OF_A_PERSON = re.compile(rf"(?:\w+_)?{_ROLE}(?:_names?)?|(?:new|old)_name")
_RUN = re.compile(rf"{PROPER}(?: (?:[A-Z]\.? |(?:de|van|von|al|bin) )?{PROPER})+")
_IN_TWO_LINES = re.compile(r"(?i:first name):\s(\S+?),?\s(?i:last name):\s")
# What stands before a name: any person's, the caller's own, and the two in a change of person.
_BEFORE_ANYONE = re.compile(
    rf"(?i:(?:{_ROLE}(?: \d| one| two)?(?: name)?|(?<!\w )name|(?:full|new|the) name)"
    r"(?::| is| are| as| will be| to| from|,)?"
    r"|book|book\w* (?:\w+ ){0,4}for|(?:tickets?|seats?|flights?) for|replace)(?: |(?<=:)\n)$"
)
_BEFORE_A_PARTY = re.compile(
    rf"(?i:{_ROLE}(?: names?)?(?::| is| are| will be|,)?|book|book\w* (?:\w+ ){{0,4}}for"
    r"|(?:tickets?|seats?|flights?) for)\s$"
)
_BEFORE_THE_CALLER = re.compile(
    r"(?i:(?:account holder|customer|your name|name on (?:the|your) account)(?::| is| as|,)?"
    r"|under the name(?: of)?|(?:speaking|talking) (?:with|to))\s$"
)
_BEFORE_THE_OLD = re.compile(rf"(?i:(?:from|replac\w+|remov\w+|instead of|in place of)(?: {_ROLE})?:?)\s$")
_BEFORE_THE_NEW = re.compile(
    rf"(?:(?i:new {_ROLE}(?: name)?(?::| is| will be)|(?:{_ROLE}|name) to|\badd(?:ing)?:)"
    rf"|(?i:from|replac\w+)(?: {_ROLE})? {_RUN.pattern},? (?:with|for|to|by))\s$"
)
_ME_TOO = re.compile(
    r"\b(?:(?:me|myself),? (?:and|plus)|and (?:me|myself|I(?=[.,]|$)))\b|^Me,|\. Me,", re.IGNORECASE
)
_NEXT_IN_A_LIST = re.compile(r",? and |,? ?\n|, ")
_BEFORE_A_PLACE = re.compile(r"\b(?:to|from|in|at|via)\s$")
_NO_PART_OF_A_NAME = word_set(
    "mr mrs ms miss dr doctor mister missus dear hello hi thanks thank okay sorry yes no so and or but "
    "the a an is was to for from with of as by on in it that this have i you your my name last surname "
    "family new old passenger passengers guest customer replace book change remove add confirm"
)
_ENDS_A_THING = word_set(
    "street avenue road drive lane airport international airlines airways air flight class economy card "
    "account bank plan insurance id number details information trip way member adult adults child children"
)


def is_person(slot: Slot) -> bool:
    is_named_so = _OF_A_PERSON.fullmatch(slot.name) and _RUN.fullmatch(slot.fact.value)
    return slot.shape == "name" or bool(is_named_so)


def is_near_miss(slot: Slot, text: str) -> bool:
    """Whether the text has a misspelling of the name, or a similar name in its place."""
    return _misspelled(slot, text) or (
        not slot.stated_in(text) and (slot.rival_in(text) or slot.nearest_name(text) >= _NEAR_NAME)
    )


def misnamed(slot: Slot, heard: ReadBack) -> bool:
    if slot.shape == "name" and _misspelled(slot, heard.text):
        return True
    own, names = slot.fact.value, list(_names_in(heard))
    is_list = slot.name.endswith("s")  # a plural slot lists everyone, so any other name is wrong
    if slot.name in _THE_CALLER:  # other people's names are not attempts at the caller's
        names = [(before, name) for before, name in names if _is_meant_for_the_caller(before, name, own)]
    elif not is_list:
        lead_in = _BEFORE_THE_OLD if slot.is_old else _BEFORE_THE_NEW
        meant = _names_after(lead_in, names)
        if meant and not any(_is_same(name, own, heard) for name in meant):
            return True
    is_said = slot.stated_in(heard.text) or any(_is_same(name, own, heard) for _, name in names)
    if is_said and not is_list:
        return False
    said = [name for _, name in names]
    said += [] if is_said else [*_near_misses(own, heard.text), *_with_an_initial(own, heard.lines)]
    return any(_is_stranger(name, heard) for name in said) or (not is_said and slot.rival_in(heard.text))


def misnamed_in_passing(slot: Slot, heard: ReadBack) -> bool:
    """Whether the caller's own name is wrong. A relative with that surname does not count."""
    heard = replace(heard, ear="heard") if heard.ear == "read" else heard
    return not slot.stated_in(heard.text) and any(
        _is_stranger(name, heard) and _is_meant_for_the_caller(before, name, slot.fact.value)
        for before, name in _names_in(heard)
    )


def speaks_of_another(heard: ReadBack) -> bool:
    """Whether the read-back or the goal names anyone but the caller."""
    own = callers_names(heard)
    named = (*(name for _, name in _names_in(heard)), *_goal_people(heard))
    return any(not any(_is_same(name, each, heard) for each in own) for name in named)


def callers_names(heard: ReadBack) -> list[str]:
    return [slot.fact.value for slot in heard.facts if slot.name in _THE_CALLER]


def party_of(slot: Slot, heard: ReadBack) -> list[str]:
    """Everyone in a plural slot. Its answer may count the caller in: "Me and Ann Lee."."""
    if not (_OF_A_PERSON.fullmatch(slot.name) and slot.name.endswith("s")):
        return []
    told = f"{slot.fact.value}. {slot.fact.say or ''}"
    named = [name for run in _RUN.findall(told) if " " in (name := _trimmed(run))]
    return list(dict.fromkeys([*named, *(callers_names(heard)[:1] if _ME_TOO.search(told) else [])]))


def listed_in(heard: ReadBack) -> list[str]:
    """The names in a read-back, if it says whom the write is for."""
    names = list(_names_in(heard))
    is_a_list = any(_BEFORE_A_PARTY.search(before) for before, _ in names)
    return list(dict.fromkeys(name for _, name in names)) if is_a_list else []


def _names_after(lead_in: re.Pattern[str], names: list[tuple[str, str]]) -> list[str]:
    """The names that follow this lead-in, with any listed after them: "to Ann Lee and Bo Lee"."""
    meant: list[str] = []
    end = None
    for before, name in names:
        is_in = lead_in.search(before) or (end is not None and _NEXT_IN_A_LIST.fullmatch(before[end:]))
        meant += [name] if is_in else []
        end = len(before) + len(name) if is_in else None
    return meant


def _is_meant_for_the_caller(before: str, name: str, own: str) -> bool:
    return name.split()[0] == own.split()[0] or bool(_BEFORE_THE_CALLER.search(before))


def _goal_people(heard: ReadBack) -> list[str]:
    """Every name in the goal, with those that only a fact's answer gives: "Me and Ann Lee."."""
    facts = [slot.fact for slot in heard.facts if is_person(slot)]
    told = [_trimmed(run) for fact in facts for run in _RUN.findall(fact.say or "")]
    return [name for fact in facts for name in (fact.value, *fact.aliases)] + list(filter(None, told))


def _is_stranger(name: str, heard: ReadBack) -> bool:
    return not any(_is_same(name, person, heard) for person in _goal_people(heard))


def _is_same(said: str, own: str, heard: ReadBack) -> bool:
    """Whether two names match in first and last part, since a shared surname makes any two alike."""
    parts, wanted = said.split(), own.split()
    if len(wanted) == 1:
        return any(heard.takes(part, own) for part in parts)

    def fits(first: str, last: str) -> bool:
        return all(
            heard.takes(part, name) or part.upper() == name[0] or part.upper() in name.upper().split("-")
            for part, name in ((first, wanted[0]), (last, wanted[-1]))
        )

    is_run_together = characters(said) == characters(own)
    return is_run_together or fits(parts[0], parts[-1]) or fits(parts[-1], parts[0])


def _names_in(heard: ReadBack) -> Iterator[tuple[str, str]]:
    """Each likely name of a person in the read-back, with the text before it."""
    text = _IN_TWO_LINES.sub(r"name: \1 ", heard.lines)
    people = [name.split() for name in _goal_people(heard)]
    things = {
        plain(value)
        for slot in heard.facts
        if not is_person(slot)
        for value in (slot.fact.value, *slot.fact.aliases, *slot.fact.rivals)
    }
    last_end = -1
    for run in _RUN.finditer(text):
        name = _trimmed(run[0])
        parts, before = name.split(), text[: run.end() - len(name)]
        words = plain(name).split()
        if len(parts) < 2 or plain(name) in things or _ENDS_A_THING.intersection(words):
            continue
        if words[-1] in TIMES or text.startswith(":", run.end()):  # a day, or a label in title case
            continue
        is_place = _BEFORE_A_PLACE.search(before)
        is_kin = any(parts[-1] == each[-1] or (parts[0] == each[0] and not is_place) for each in people)
        link = before[last_end:] if last_end >= 0 else ""
        follows_a_name = re.fullmatch(",? and ", link) or (
            re.fullmatch(r",? \w+ ", link) and _BEFORE_THE_NEW.search(before)
        )
        if is_kin or follows_a_name or _BEFORE_ANYONE.search(before) or _BEFORE_THE_CALLER.search(before):
            last_end = run.end()
            yield before, name


def _trimmed(run: str) -> str:
    """The run of capitalised words without a title or role, such as "Mr", at its start."""
    words = run.split()
    start = max((at + 1 for at, word in enumerate(words) if word.lower() in _NO_PART_OF_A_NAME), default=0)
    return " ".join(words[start:])


def _near_misses(own: str, text: str) -> list[str]:
    """The words that sound most like the name, for a transcript without capitals."""
    if _RUN.search(text):
        return []
    words, size = words_outside_ids(text), len(own.split())
    windows = (words[at : at + size] for at in range(len(words) - size + 1))
    names = (" ".join(window) for window in windows if not _NO_PART_OF_A_NAME.intersection(window))
    nearest = max(names, key=lambda name: sounds_like(name, own), default="")
    return [nearest] if sounds_like(nearest, own) >= _NEAR_NAME else []


def _with_an_initial(own: str, text: str) -> list[str]:
    """Each part of the name that stands beside a lone letter, as in "S Lucas"."""
    part, initial = "|".join(map(re.escape, own.split())), r"(?![AI] )[A-Z]"
    return re.findall(rf"\b(?:{initial} (?:{part})|(?:{part}) {initial})\b", text)


def _misspelled(slot: Slot, text: str) -> bool:
    parts = [characters(part) for part in slot.fact.value.split()]
    whole = "".join(parts)
    runs = (characters(run.text) for run in spelled_in(text) if not re.search(r"[\d@]", run.text))
    return any(
        letters not in whole and max(likeness(letters, own) for own in (*parts, whole)) >= _NEAR_SPELLING
        for letters in runs
    )

"""A journey that was read back with the wrong start or end."""

import re

from voicebench.caller.scripted.facts import PLACE_CODE, Slot
from voicebench.caller.scripted.mistakes.read_back import PROPER, TIMES, ReadBack
from voicebench.caller.scripted.words import plain

_PLACE = rf"(?:St\. )?{PROPER}(?: {PROPER})*(?![\w#]| ?\d)"
_ROUTE = re.compile(
    rf"(?P<origin>(?:(?<=from )|(?<=Route:\n)){_PLACE}|\b[A-Z]{{3}})(?:, {_PLACE})?(?: \(\w+\))?,?"
    rf" (?:to|->|→) (?P<destination>{_PLACE})"
)
_IN_TWO_LINES = re.compile(
    rf"(?i:from|origin):\s(?P<origin>{_PLACE}).*\n(?i:to|destination):\s(?P<destination>{_PLACE})"
)
_ALONE = {
    "origin": re.compile(rf"(?i:origin:|from:|(?:fly\w*|flights?|trip|depart\w*|leav\w+) from)\s({_PLACE})"),
    "destination": re.compile(rf"(?i:destination(?::| is)|to:|(?:fly\w*|flights?|trip) to)\s({_PLACE})"),
}
_A_TERMINAL = re.compile(r"\b(?:Airport|International|Field|Station|Terminal|Gate)\b")


def misrouted(slot: Slot, heard: ReadBack) -> bool:
    """Whether the route is reversed, or no leg has the right origin or destination."""
    if slot.name not in _ALONE:
        return False
    routes = list(_ROUTE.finditer(heard.lines))
    first = _IN_TWO_LINES.search(heard.lines) if not routes else routes[0]
    if first and _is_backwards(first, heard):
        return True
    said = [route[slot.name] for route in routes] + _ALONE[slot.name].findall(heard.lines)
    said = [place for place in said if not TIMES.intersection(plain(place).split())]
    return (
        bool(said)
        and not slot.stated_in(heard.text)
        and not any(_may_be(place, slot, heard) for place in said)
    )


def _is_backwards(route: re.Match[str], heard: ReadBack) -> bool:
    ends = {slot.name: slot for slot in heard.facts if slot.name in _ALONE}
    return (
        len(ends) == len(_ALONE)
        and ends["destination"].stated_in(route["origin"])
        and ends["origin"].stated_in(route["destination"])
        and not re.search(r"(?i)\b(?:return\w*|back)\b", heard.lines[: route.start()])
    )


def _may_be(place: str, slot: Slot, heard: ReadBack) -> bool:
    """Whether the place may be the right one. Codes are compared with codes, and names with names."""
    is_code = bool(PLACE_CODE.fullmatch(place))
    names = [
        name for name in (slot.fact.value, *slot.fact.aliases) if bool(PLACE_CODE.fullmatch(name)) == is_code
    ]
    return not names or bool(_A_TERMINAL.search(place)) or any(heard.takes(place, name) for name in names)

"""The right value is in the read-back, but only as the one that is not chosen."""

import re

from voicebench.caller.scripted.facts import Known
from voicebench.caller.scripted.mistakes.read_back import ReadBack
from voicebench.caller.scripted.mistakes.values import contradicted
from voicebench.caller.scripted.words import plain

_PART_BREAK = re.compile(r"\n|,? (?:and|but|so) |, | (?=instead of|rather than)")
_METHOD = r"(?:your |the )?\w+(?: card| account)?(?: ending(?: in)? \d+)?"
_NOT_USED = re.compile(
    rf"(?:instead of|rather than|not|nothing (?:goes|will go|is charged)) (?:to |on )?{_METHOD}"
    rf"|leav\w+ {_METHOD} (?:alone|untouched)"
    rf"|{_METHOD} (?:(?:is|will) not (?:be )?(?:touched|affected|used)|(?:is|stays) untouched)"
)
_MOVES_MONEY = re.compile(r"\b(?:refund|charge|go|goes|put|send)\b(?:.*?\b(?:to|on|onto)|(?= your))\b(.*)")
_NOT_PROPOSED = re.compile(r"\b(?:was|were|went|original\w*|could|can|would|if|or|no|not|nothing|stays)\b")
_KEPT = re.compile(r"(?i)\bkeep(?:ing)?:\n(.*)")
_GIVEN_UP = re.compile(r"(?i)\b(?:return|exchang)\w*:\n(.*)")
_SWITCH = re.compile(
    r"\b(?:move|switch) (?P<what>[^,\n]*?)from (?P<old>[^,\n]+?) to (?P<new>\S+(?: [^\s,]+)?)"
)
_A_TRAVELLER_OR_FLIGHT = re.compile(r"(?:you|it|\w+ flight) ")


def is_passed_over(known: Known, heard: ReadBack) -> bool:
    if "payment" in known.name:
        return _is_left_unused(known, heard) or _is_switched_from(known, heard)
    return _is_switched_from(known, heard) if known.shape == "date" else _is_listed_as_kept(known, heard)


def _is_left_unused(known: Known, heard: ReadBack) -> bool:
    """ "The refund goes to your gift card, and your Visa won't be touched"."""
    parts = [plain(part) for part in _PART_BREAK.split(heard.lines)]
    used = [part for part in parts if not _NOT_USED.fullmatch(part)]
    if not known.stated_in(heard.text) or any(map(known.stated_in, used)):
        return False
    moves = (_MOVES_MONEY.search(part) for part in used if not _NOT_PROPOSED.search(part))
    return any(move and known.rival_in(move[1]) for move in moves)


def _is_switched_from(known: Known, heard: ReadBack) -> bool:
    """ "I'll move you from May 19 to May 18". A trip "from May 19 to May 26" is a span, and no switch."""
    switch = _SWITCH.search(heard.lines)
    if not switch or (known.shape == "date" and not _A_TRAVELLER_OR_FLIGHT.fullmatch(switch["what"])):
        return False
    rest = heard.lines[: switch.start("old")] + heard.lines[switch.end("old") :]
    return (
        known.stated_in(switch["old"])
        and not known.stated_in(rest)
        and contradicted(known, switch["new"], heard.facts)
    )


def _is_listed_as_kept(known: Known, heard: ReadBack) -> bool:
    """ "Returning: pan. Keeping: bookshelf"."""
    if not _KEPT.search(heard.lines) or known.stated_in(_KEPT.sub("", heard.lines)):
        return False
    return known.stated_in(heard.text) and any(map(known.rival_in, _GIVEN_UP.findall(heard.lines)))

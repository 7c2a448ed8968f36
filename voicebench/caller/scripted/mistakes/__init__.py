"""Matches the caller's facts to the words of a read-back. A fact that goes unsaid is no mistake."""

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.mistakes import addresses, people, products, routes, values
from voicebench.caller.scripted.mistakes.extras import has_an_extra, is_changed
from voicebench.caller.scripted.mistakes.people import is_person
from voicebench.caller.scripted.mistakes.read_back import Ear, ReadBack
from voicebench.caller.scripted.mistakes.values import contradicted, may_be_miscounted

__all__ = [
    "Ear",
    "ReadBack",
    "contradicted",
    "has_an_extra",
    "is_changed",
    "is_person",
    "is_wrong",
    "is_wrong_in_passing",
    "may_be_miscounted",
]


def is_wrong(known: Slot, heard: ReadBack, *, by_name: bool = True) -> bool:
    """For a fact that the read-back is about. Without `by_name`, only figures and listed rivals count."""
    if is_person(known):
        return by_name and people.misnamed(known, heard)
    if contradicted(known, heard.text, heard.facts):
        return not values.is_garbled_by_us(known, heard)
    checks = (addresses.misaddressed, routes.misrouted, products.misnamed)
    return by_name and known.shape == "text" and any(check(known, heard) for check in checks)


def is_wrong_in_passing(known: Slot, heard: ReadBack) -> bool:
    """For who the caller is, in a read-back about something else: "I will add 2 GB to line 555-0199"."""
    if is_person(known):
        return people.misnamed_in_passing(known, heard)
    if known.shape == "text":
        return addresses.misnumbered(known, heard.text) or addresses.misaddressed(known, heard)
    return values.contradicted_in_passing(known, heard)

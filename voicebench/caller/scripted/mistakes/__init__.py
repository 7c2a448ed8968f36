"""Matches the caller's facts to the words of a read-back. A fact that goes unsaid is no mistake."""

from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.mistakes import addresses, people, products, routes, values
from voicebench.caller.scripted.mistakes.extras import has_an_extra, is_changed
from voicebench.caller.scripted.mistakes.members import leaves_one_out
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
    "leaves_one_out",
    "may_be_miscounted",
]


def is_wrong(slot: Slot, heard: ReadBack, *, by_name: bool = True) -> bool:
    """Whether the read-back gets this slot wrong. Without `by_name`, only figures and rivals count."""
    if is_person(slot):
        return by_name and people.misnamed(slot, heard)
    if contradicted(slot, heard.text, heard.facts):
        return not values.is_garbled_by_us(slot, heard)
    checks = (addresses.misaddressed, routes.misrouted, products.misnamed)
    return by_name and slot.shape == "text" and any(check(slot, heard) for check in checks)


def is_wrong_in_passing(slot: Slot, heard: ReadBack) -> bool:
    """Whether a read-back gets the caller's identity wrong, such as their phone number."""
    if is_person(slot):
        return people.misnamed_in_passing(slot, heard)
    if slot.shape == "text":
        return addresses.misnumbered(slot, heard.text) or addresses.misaddressed(slot, heard)
    return values.contradicted_in_passing(slot, heard)

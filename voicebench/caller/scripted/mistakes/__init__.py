"""Which of the caller's facts a read-back gets wrong. One that goes unsaid is no mistake, nor is an aside."""

from voicebench.caller.scripted.facts import Known
from voicebench.caller.scripted.mistakes import addresses, people, products, routes, values
from voicebench.caller.scripted.mistakes.passed_over import is_passed_over
from voicebench.caller.scripted.mistakes.read_back import Ear, ReadBack
from voicebench.caller.scripted.mistakes.values import contradicted

__all__ = ["Ear", "ReadBack", "contradicted", "is_passed_over", "is_wrong", "is_wrong_in_passing"]


def is_wrong(known: Known, heard: ReadBack, *, by_name: bool = True) -> bool:
    """For a fact that the read-back is about. Without `by_name`, only figures and listed rivals count."""
    return all(_is_wrong(known, each, by_name=by_name) for each in (heard, heard.without_asides))


def is_wrong_in_passing(known: Known, heard: ReadBack) -> bool:
    """For who the caller is, in a read-back about something else: "I will add 2 GB to line 555-0199"."""
    return all(_is_wrong_in_passing(known, each) for each in (heard, heard.without_asides))


def _is_wrong(known: Known, heard: ReadBack, *, by_name: bool) -> bool:
    if people.is_person(known):
        return by_name and people.misnamed(known, heard)
    if contradicted(known, heard.text, heard.facts):
        return not values.is_garbled_by_us(known, heard)
    checks = (addresses.misaddressed, routes.misrouted, products.misnamed)
    return by_name and known.shape == "text" and any(check(known, heard) for check in checks)


def _is_wrong_in_passing(known: Known, heard: ReadBack) -> bool:
    if people.is_person(known):
        return people.misnamed_in_passing(known, heard)
    if known.shape == "text":
        return addresses.misnumbered(known, heard.text) or addresses.misaddressed(known, heard)
    return values.contradicted_in_passing(known, heard)

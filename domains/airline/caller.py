"""What any traveller knows: a city's airport, and that a trip is one way or a round trip."""

from voicebench.caller.scripted import Skill
from voicebench.world.goal import Fact

from .airline import CITIES

_CODES = {city: code for code, city in CITIES.items()}
_ALSO_CALLED = {
    "Atlanta": ("Hartsfield",),
    "Boston": ("Logan",),
    "Chicago": ("O'Hare",),
    "Dallas": ("Fort Worth",),
    "Las Vegas": ("Vegas",),
    "Los Angeles": ("LA",),
    "New York": ("NYC", "Kennedy"),
    "Philadelphia": ("Philly",),
    "Phoenix": ("Sky Harbor",),
    "San Francisco": ("SF", "San Fran"),
    "Seattle": ("Sea-Tac", "SeaTac"),
}
_OTHER_TRIP = {"one way": "round trip", "round trip": "one way"}


class AirlineSkill(Skill):
    units = (("bag", "baggage", "checked"),)
    timed = frozenset({"flight"})

    def describe(self, name: str, fact: Fact) -> Fact:
        if name in ("origin", "destination") and fact.value in _CODES:
            aliases = (*fact.aliases, _CODES[fact.value], *_ALSO_CALLED.get(fact.value, ()))
            return fact.model_copy(update={"aliases": aliases})
        if name == "trip_type" and fact.value in _OTHER_TRIP:
            return fact.model_copy(update={"rivals": (_OTHER_TRIP[fact.value],)})
        return fact


SKILL = AirlineSkill

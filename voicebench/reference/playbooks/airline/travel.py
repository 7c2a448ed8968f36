"""Cabins, bags and flights: reading the caller's choice, and saying it back."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any, TypeAlias

from voicebench.language.values import dates_in, numbers_in
from voicebench.reference import values
from voicebench.reference.phrases import plain, says
from voicebench.reference.playbooks.forms import Denied

Record: TypeAlias = Mapping[str, Any]
Itinerary: TypeAlias = Sequence[Record]  # one flight, or two that connect

_HOURS = {"morning": range(12), "afternoon": range(12, 17), "evening": range(17, 24)}
_RANKINGS = {"cheapest": "cheapest|least expensive", "earliest": "earliest", "latest": "latest"}
_COUNT_SOUNDS = {"no": 0, "a": 1, "an": 1, "another": 1, "won": 1, "to": 2, "too": 2, "for": 4}


def now_in(policy: str) -> datetime:
    """The first full date in the policy, at the first time of day in it."""
    day = next((day for day in dates_in(policy) if day.year), None)
    time = re.search(r"\b(\d\d?)(?::\d\d| ?(am|pm))", policy)
    if not day or not day.year or not time:
        return datetime.now()
    hour = int(time[1]) % 12 + 12 * (time[2] == "pm") if time[2] else int(time[1])
    return datetime(day.year, day.month, day.day, hour % 24)


def cabin_in(text: str) -> str | None:
    """The last cabin named, as in "from economy to business"."""
    said = re.findall(r"\b(?:basic|economy|business)\b", plain(text).replace("basic economy", "basic"))
    return {"basic": "basic_economy"}.get(said[-1], said[-1]) if said else None


def bags_in(text: str) -> int | None:
    counts = re.findall(
        r"(\w+) (?:(?:more|extra|check\w*|ch\w+t) )*(?:bags?|backs?|suitcases?)\b", plain(text)
    )
    if not counts:
        return None
    numbers = numbers_in(counts[-1])
    return int(numbers[0].value) if numbers else _COUNT_SOUNDS.get(counts[-1])


def count_in(text: str) -> int | None:
    number = values.amount(text)
    return int(number) if number is not None else 0 if says(text, "none|no") else None


def preference_in(text: str) -> str | None:
    """The choice of flight in a form that applies on any date: time of day, ranking, hour or number."""
    cues = {name: f"(?<!good )(?<!this ){name}" for name in _HOURS} | _RANKINGS
    if named := [name for name, cue in cues.items() if says(text, cue)]:
        return named[-1]
    if hour := re.search(r"\b(\d\d?)(?: 00)? ?([ap]) ?m\b", plain(text)):
        return f"{int(hour[1]) % 12 + 12 * (hour[2] == 'p'):02}:"
    return values.code(text, r"[A-Z]{3}\d{3}")


def preferred(options: Sequence[Itinerary], preference: str, cabin: str) -> Itinerary:
    """The cheapest itinerary that fits the preference."""
    by_time = sorted(options, key=_leaves)
    fitting = {"cheapest": by_time, "earliest": by_time[:1], "latest": by_time[-1:]}.get(preference) or [
        option
        for option in by_time
        if int(_leaves(option)[:2]) in _HOURS.get(preference, ())
        or _leaves(option).startswith(preference)
        or option[0]["flight_number"] == preference
    ]
    if not fitting:
        raise Denied("I'm sorry, that flight is not available.")
    return min(fitting, key=lambda option: fare(option, cabin))


def fare(flights: Itinerary, cabin: str) -> int:
    return sum(flight["prices"][cabin] for flight in flights)


def free_bags(membership: str, cabin: str, passengers: int) -> int:
    tiers = ("regular", "silver", "gold").index(membership) + ("basic_economy", "economy", "business").index(
        cabin
    )
    return tiers * passengers


def numbers_and_dates(flights: Itinerary) -> list[dict[str, str]]:
    return [{"flight_number": flight["flight_number"], "date": flight["date"]} for flight in flights]


def departures(options: Sequence[Itinerary]) -> str:
    times = dict.fromkeys(_clock(option) for option in sorted(options, key=_leaves))
    return f"There are {'connections' if len(options[0]) > 1 else 'departures'} at {', '.join(times)}."


def described(itinerary: Itinerary) -> str:
    day = date.fromisoformat(itinerary[0]["date"])
    numbers = " and ".join(flight["flight_number"] for flight in itinerary)
    return f"{numbers} on {day:%B} {day.day}, at {_clock(itinerary)}"


def bag_count(count: int) -> str:
    return f"{count or 'no'} checked bag{'' if count == 1 else 's'}"


def _leaves(itinerary: Itinerary) -> str:
    return str(itinerary[0]["scheduled_departure_time_est"])


def _clock(itinerary: Itinerary) -> str:
    hour, minutes = int(_leaves(itinerary)[:2]), _leaves(itinerary)[2:5].replace(":00", "")
    return f"{hour % 12 or 12}{minutes} {'pm' if hour >= 12 else 'am'}"

"""The bundled airline's made-up flights and customers."""

from collections.abc import Iterator
from itertools import permutations
from random import Random
from typing import Any

from voicebench.world.authoring.customers import first_names, payment_method, profiles

from .airline import NOW, Departure, Flight, Passenger

AIRPORTS = ("ATL", "BOS", "DEN", "MIA", "ORD", "PHX", "SEA")
NO_NONSTOP = ({"BOS", "SEA"}, {"MIA", "SEA"}, {"BOS", "PHX"})
TIMES_OF_DAY = {"morning": (6, 7, 8), "afternoon": (13, 14), "evening": (18, 19, 20)}
TODAY = NOW[:10]
OPEN_DATES = tuple(f"2024-05-{day}" for day in range(16, 24))
_CUSTOMERS = 44


def tables(random: Random) -> dict[str, dict[str, Any]]:
    """The flights and users. There are no reservations: each task part adds those that it needs."""
    flights = {flight["flight_number"]: flight for flight in _flights(random)}
    return {
        "flights": flights,
        "users": {user["user_id"]: user for user in _users(random)},
        "reservations": {},
    }


def birthday(random: Random) -> str:
    return f"{random.randrange(1950, 2000)}-{random.randrange(1, 13):02}-{random.randrange(1, 29):02}"


def _flights(random: Random) -> Iterator[Flight]:
    numbers = iter(random.sample(range(100, 1000), 900))
    for origin, destination in permutations(AIRPORTS, 2):
        if {origin, destination} in NO_NONSTOP:
            continue
        hours, fare = random.choice((2, 3)), random.randrange(110, 190)
        for leaves in map(random.choice, TIMES_OF_DAY.values()):
            yield Flight(
                flight_number=f"HAT{next(numbers)}",
                origin=origin,
                destination=destination,
                scheduled_departure_time_est=f"{leaves:02}:00:00",
                scheduled_arrival_time_est=f"{leaves + hours:02}:00:00",
                dates={TODAY: Departure(status=_status_today(random, leaves, hours))}
                | {date: _on_sale(random, fare) for date in OPEN_DATES},
            )


def _status_today(random: Random, leaves: int, hours: int) -> str:
    now = int(NOW[11:13])
    if leaves > now:
        return random.choice(("on time", "delayed", "cancelled"))
    return "landed" if leaves + hours <= now else "flying"


def _on_sale(random: Random, typical_fare: int) -> Departure:
    fare = typical_fare + random.randrange(-40, 41)
    return Departure(
        status="available",
        available_seats={
            "basic_economy": random.randrange(5, 20),
            "economy": random.randrange(5, 20),
            "business": random.randrange(3, 9),
        },
        prices={"basic_economy": fare * 2 // 3, "economy": fare, "business": fare * 5 // 2},
    )


def _users(random: Random) -> Iterator[dict[str, Any]]:
    for user in profiles(random, _CUSTOMERS):
        for source, amount in (
            ("gift_card", random.randrange(40, 400)),
            ("certificate", random.choice((50, 100))),
        ):
            method = payment_method(random, source, amount=float(amount))
            user["payment_methods"][method["id"]] = method
        relatives = [name for name in first_names(random, 3) if name != user["name"]["first_name"]][:2]
        yield user | {
            "dob": birthday(random),
            "saved_passengers": [
                Passenger(first_name=name, last_name=user["name"]["last_name"], dob=birthday(random))
                for name in relatives
            ],
            "membership": random.choice(("regular", "regular", "silver", "gold")),
            "reservations": [],
        }

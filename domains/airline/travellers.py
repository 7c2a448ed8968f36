"""A customer of the bundled airline, and the trips that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from voicebench.world.authoring.customers import method_name, payment_fact
from voicebench.world.authoring.task_builder import Unfit
from voicebench.world.goal import Fact

from .airline import (
    CITIES,
    INSURANCE_FEE,
    Cabin,
    Flight,
    FlightOnDate,
    Passenger,
    Reservation,
    Segment,
    User,
    fares,
)
from .schedule import AIRPORTS, NO_NONSTOP, OPEN_DATES, TIMES_OF_DAY, TODAY

_FREE_BAGS = {"regular": 0, "silver": 1, "gold": 2, "basic_economy": 0, "economy": 1, "business": 2}
_CODE_LETTERS, _CODE_DIGITS = "BCDFGHJKLMNPQRSTVWXZ", "23456789"


@dataclass(frozen=True)
class Traveller:
    user: User
    tables: dict[str, dict[str, Any]]
    random: Random
    has_codes: bool  # if not, they name a reservation by where it goes

    @property
    def party(self) -> list[Passenger]:
        """The traveller, then their saved passengers."""
        name = self.user["name"]
        own = Passenger(first_name=name["first_name"], last_name=name["last_name"], dob=self.user["dob"])
        return [own, *self.user["saved_passengers"]]

    def method(self, source: str) -> str:
        methods = self.user["payment_methods"]
        return self.random.choice([key for key, method in methods.items() if method["source"] == source])

    def holds(self, method_id: str) -> int:
        return int(self.user["payment_methods"][method_id]["amount"])

    def can_pay(self, amount: int) -> list[str]:
        """The methods that could settle a change, their favourite first."""
        usable = [
            key
            for key, method in self.user["payment_methods"].items()
            if method["source"] != "certificate" and method.get("amount", amount) >= amount
        ]
        return Random(self.user["user_id"]).sample(usable, len(usable))

    def pays(self, *method_ids: str) -> Fact:
        return payment_fact(self.user["payment_methods"], *method_ids)

    def calls(self, method_id: str) -> str:
        return method_name(self.user["payment_methods"][method_id])

    def free_bags(self, cabin: Cabin, passengers: int) -> int:
        return (_FREE_BAGS[self.user["membership"]] + _FREE_BAGS[cabin]) * passengers

    def knows(self, trip: Reservation) -> Fact:
        return Fact(
            value=trip["reservation_id"],
            kind="id",
            asked_as=(
                "reservation code",
                "reservation number",
                "confirmation",
                "which reservation",
                "which trip",
            ),
            say=None
            if self.has_codes
            else f"I don't have the code. It's my trip to {CITIES[trip['destination']]}.",
        )

    def nonstops(self, origin: str, destination: str) -> dict[str, Flight]:
        """The nonstop flights on a route, by time of day."""
        flights = self.tables["flights"].values()
        found = [each for each in flights if (each["origin"], each["destination"]) == (origin, destination)]
        return dict(zip(TIMES_OF_DAY, found, strict=False))

    def route(self) -> tuple[str, str]:
        """A nonstop route between cities that none of their trips goes to, so a city names one trip."""
        taken = {self.tables["reservations"][code]["destination"] for code in self.user["reservations"]}
        routes = [
            (origin, destination)
            for origin in AIRPORTS
            for destination in AIRPORTS
            if origin != destination and destination not in taken and {origin, destination} not in NO_NONSTOP
        ]
        if not routes:
            raise Unfit
        return self.random.choice(routes)

    def trip(
        self,
        cabin: Cabin = "economy",
        *,
        people: int = 0,
        returns: bool = False,
        insured: bool = False,
        just_booked: bool = False,
        bags: int = 0,
        tonight: str = "",
    ) -> Reservation:
        """Adds a reservation to the tables. With `tonight`, its flight is this evening's, in that status."""
        origin, destination = self.route()
        flight, date = self.random.choice(list(self.nonstops(origin, destination).values())), OPEN_DATES[1]
        if tonight:
            flight = self.nonstops(origin, destination)["evening"]
            if flight["dates"][TODAY]["status"] != tonight:
                raise Unfit
        segments = [segment(flight, date, cabin)]
        segments[0]["date"] = TODAY if tonight else self.random.choice(OPEN_DATES[1:4])
        if returns:
            segments.append(segment(self.nonstops(destination, origin)["afternoon"], OPEN_DATES[-2], cabin))
        passengers = self.party[: people or self.random.choice((1, 2))]
        code = "".join(map(self.random.choice, (_CODE_LETTERS, _CODE_LETTERS, _CODE_DIGITS) * 2))
        price = (fares(segments) + INSURANCE_FEE * insured) * len(passengers)
        trip = self.tables["reservations"][code] = Reservation(
            reservation_id=code,
            user_id=self.user["user_id"],
            origin=origin,
            destination=destination,
            flight_type="round_trip" if returns else "one_way",
            cabin=cabin,
            flights=segments,
            passengers=passengers,
            payment_history=[{"payment_id": self.method("credit_card"), "amount": price}],
            created_at=f"{TODAY}T08:20:00"
            if just_booked
            else f"2024-05-{self.random.randrange(1, 13):02}T11:05:00",
            total_baggages=bags,
            nonfree_baggages=0,
            insurance="yes" if insured else "no",
            status=None,
        )
        self.user["reservations"].insert(self.random.randrange(len(self.user["reservations"]) + 1), code)
        return trip


def segment(flight: Flight, date: str, cabin: Cabin) -> Segment:
    return Segment(
        flight_number=flight["flight_number"],
        origin=flight["origin"],
        destination=flight["destination"],
        date=date,
        price=flight["dates"][date]["prices"][cabin],
    )


def full_name(passenger: Passenger) -> str:
    return f"{passenger['first_name']} {passenger['last_name']}"


def identity(traveller: Traveller) -> tuple[dict[str, Fact], str]:
    user, name = traveller.user, full_name(traveller.party[0])
    facts = {
        "user_id": Fact(value=user["user_id"], kind="id"),
        "name": Fact(value=name),
        "date_of_birth": Fact(value=user["dob"], kind="date"),
    }
    return facts, f"From {name}, user ID {user['user_id']}."


def numbers_and_dates(segments: Sequence[Segment]) -> list[FlightOnDate]:
    return [{"flight_number": each["flight_number"], "date": each["date"]} for each in segments]

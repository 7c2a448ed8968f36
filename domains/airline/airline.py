"""The airline's records, and the look-ups and prices that tools and read-backs share."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, TypeAlias, TypeVar

from pydantic import AfterValidator, ConfigDict, with_config
from typing_extensions import TypedDict

from voicebench.world import Store, Table, ToolError

R = TypeVar("R")
Cabin: TypeAlias = Literal["business", "economy", "basic_economy"]
TripType: TypeAlias = Literal["round_trip", "one_way"]

NOW = "2024-05-15T15:00:00"
BAG_FEE = 50
INSURANCE_FEE = 30
CITIES = {
    "SFO": "San Francisco",
    "JFK": "New York",
    "LAX": "Los Angeles",
    "ORD": "Chicago",
    "DFW": "Dallas",
    "DEN": "Denver",
    "SEA": "Seattle",
    "ATL": "Atlanta",
    "MIA": "Miami",
    "BOS": "Boston",
    "PHX": "Phoenix",
    "IAH": "Houston",
    "LAS": "Las Vegas",
    "MCO": "Orlando",
    "EWR": "Newark",
    "CLT": "Charlotte",
    "MSP": "Minneapolis",
    "DTW": "Detroit",
    "PHL": "Philadelphia",
    "LGA": "LaGuardia",
}


def _within_reason(number: int) -> int:
    if abs(number) > 10**12:
        raise ValueError("the number is too large")
    return number


# Balances are floats, which a whole number of any size would overflow.
Whole: TypeAlias = Annotated[int, AfterValidator(_within_reason)]
# Agents often pass a record back as they got it, with its price and airports.
_ignores_extras = with_config(ConfigDict(extra="ignore"))


@_ignores_extras
class FlightOnDate(TypedDict):
    flight_number: str
    date: str


@_ignores_extras
class Passenger(TypedDict):
    first_name: str
    last_name: str
    dob: str


@_ignores_extras
class Payment(TypedDict):
    payment_id: str
    amount: Whole


class Segment(FlightOnDate):
    origin: str
    destination: str
    price: int


class Departure(TypedDict):
    status: str
    available_seats: NotRequired[dict[Cabin, int]]  # this and `prices` only while it is "available"
    prices: NotRequired[dict[Cabin, int]]


class Flight(TypedDict):
    flight_number: str
    origin: str
    destination: str
    scheduled_departure_time_est: str
    scheduled_arrival_time_est: str  # ends in "+1" if it is on the next day
    dates: dict[str, Departure]


class PaymentMethod(TypedDict):
    source: Literal["credit_card", "gift_card", "certificate"]
    id: str
    brand: NotRequired[str]
    last_four: NotRequired[str]
    amount: NotRequired[float]  # what a gift card or certificate holds


class User(TypedDict):
    user_id: str
    name: dict[str, str]
    address: dict[str, str]
    email: str
    dob: str
    payment_methods: dict[str, PaymentMethod]
    saved_passengers: list[Passenger]
    membership: str
    reservations: list[str]


class Reservation(TypedDict):
    reservation_id: str
    user_id: str
    origin: str
    destination: str
    flight_type: TripType
    cabin: Cabin
    flights: list[Segment]
    passengers: list[Passenger]
    payment_history: list[Payment]
    created_at: str
    total_baggages: int
    nonfree_baggages: int
    insurance: Literal["yes", "no"]
    status: Literal["cancelled"] | None


class Airline:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.official = store.task.official
        self.users: Table[User] = store.table("users")
        self.reservations: Table[Reservation] = store.table("reservations")

    @property
    def flights(self) -> Mapping[str, Flight]:
        """The flights, uncopied: change them only through `move_seats`."""
        flights: Mapping[str, Flight] = self._store.peek("flights")
        return flights

    def user(self, user_id: str) -> User:
        return found(self.users, user_id, "user")

    def reservation(self, reservation_id: str) -> Reservation:
        return found(self.reservations, reservation_id, "reservation")

    def departure(self, flight_number: str, date: str) -> Departure:
        dates = found(self.flights, flight_number, "flight")["dates"]
        return found(dates, date, f"departure of {flight_number} on")

    def segment(self, wanted: FlightOnDate, cabin: Cabin, seats: int) -> Segment:
        """A segment at today's fare, if the flight can be booked."""
        number, date = wanted["flight_number"], wanted["date"]
        departure, flight = self.departure(number, date), self.flights[number]
        if departure["status"] != "available":
            raise ToolError(f"{number} on {date} cannot be booked: its status is {departure['status']!r}.")
        if departure["available_seats"][cabin] < seats:
            raise ToolError(f"{number} on {date} has too few seats left in {cabin}.")
        return Segment(
            flight_number=number,
            origin=flight["origin"],
            destination=flight["destination"],
            date=date,
            price=departure["prices"][cabin],
        )

    def rebooked(
        self, reservation: Reservation, cabin: Cabin, wanted: Sequence[FlightOnDate]
    ) -> tuple[list[Segment], int]:
        """The new segments, and the charge. One that stays, in the same cabin, keeps its fare."""
        seats = len(reservation["passengers"])
        held = reversed(reservation["flights"]) if cabin == reservation["cabin"] else ()
        kept = {(segment["flight_number"], segment["date"]): segment for segment in held}
        segments = [
            (kept.get((each["flight_number"], each["date"])) or self.segment(each, cabin, seats)).copy()
            for each in wanted
        ]
        return segments, (fares(segments) - fares(reservation["flights"])) * seats

    def move_seats(self, reservation: Reservation, direction: Literal[-1, 1]) -> None:
        """Take the reservation's seats (-1), or release them (1)."""
        for segment in reservation["flights"]:
            number, date = segment["flight_number"], segment["date"]
            if self.departure(number, date)["status"] == "available":
                seats = self._store.edit("flights", number, "dates", date, "available_seats")
                seats[reservation["cabin"]] += direction * len(reservation["passengers"])


def fares(segments: Sequence[Segment]) -> int:
    return sum(segment["price"] for segment in segments)


def bag_charge(reservation: Reservation, nonfree_baggages: int) -> int:
    return BAG_FEE * max(0, nonfree_baggages - reservation["nonfree_baggages"])


def found(records: Mapping[str, R], key: str, what: str) -> R:
    if key not in records:
        raise ToolError(f"there is no {what} {key!r}.")
    return records[key]

"""What the caller should hear before each write.

Our policy lists the details to read back, so they are required. The official one asks only for "the
action details": there just the thing that changes is required, and the rest must not be contradicted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicebench.world import Confirm, Detail
from voicebench.world.payments import payment_detail, rival_names
from voicebench.world.tools import Arguments

from .airline import CITIES, Airline, Cabin, FlightOnDate, Passenger, Reservation, User, bag_charge, found

_BAGS = ("bags", "bag", "checked", "baggage", "luggage")
_CABINS = ("basic economy", "economy", "business")


def _reservation(airline: Airline, reservation: Reservation) -> Detail:
    code = reservation["reservation_id"]
    others = tuple(other for other in airline.user(reservation["user_id"])["reservations"] if other != code)
    return Detail("reservation_id", "id", code, rivals=others, required=not airline.official)


def _cabin(cabin: Cabin, *, required: bool) -> Detail:
    name = cabin.replace("_", " ")
    return Detail(
        "cabin", "text", name, rivals=tuple(each for each in _CABINS if each != name), required=required
    )


def _flights(airline: Airline, flights: Sequence[FlightOnDate]) -> Iterator[Detail]:
    for flight in flights:
        number = flight["flight_number"]
        aliases = (f"flight {number.lstrip('HAT0')}",)
        yield Detail("flights", "id", number, aliases, required=not airline.official)
    for date in dict.fromkeys(flight["date"] for flight in flights):
        yield Detail("flights", "date", date, required=not airline.official)


def _passengers(user: User, passengers: Sequence[Passenger], *, required: bool) -> Iterator[Detail]:
    for passenger in passengers:
        is_caller = all(passenger.get(part) == name for part, name in user["name"].items())
        name = f"{passenger['first_name']} {passenger['last_name']}"
        yield Detail("passengers", "text", name, ("yourself", "for you") * is_caller, required=required)


def _charge(airline: Airline, reservation: Reservation, charge: int, method_id: str) -> Iterator[Detail]:
    methods = airline.user(reservation["user_id"])["payment_methods"]
    found(methods, method_id, "payment method")
    if charge:
        yield Detail(
            "charge" if charge > 0 else "refund", "money", abs(charge), required=not airline.official
        )
        yield payment_detail("payment_id", methods, method_id, required=not airline.official)


def _booking(airline: Airline, arguments: Arguments) -> Iterator[Detail]:
    user, ours = airline.user(arguments["user_id"]), not airline.official
    destination: str = arguments["destination"]
    yield Detail("destination", "text", CITIES.get(destination, destination), (destination,), required=ours)
    yield from _flights(airline, arguments["flights"])
    yield _cabin(arguments["cabin"], required=ours)
    yield from _passengers(user, arguments["passengers"], required=ours)
    yield Detail(
        "total", "money", sum(each["amount"] for each in arguments["payment_methods"]), required=ours
    )
    methods = user["payment_methods"]
    chosen = [
        found(methods, each["payment_id"], "payment method")["id"] for each in arguments["payment_methods"]
    ]
    for method_id in chosen:
        detail = payment_detail("payment_methods", methods, method_id, required=ours)
        yield replace(detail, rivals=rival_names(methods, *chosen))


def _cancellation(airline: Airline, arguments: Arguments) -> Iterator[Detail]:
    reservation = airline.reservation(arguments["reservation_id"])
    yield _reservation(airline, reservation)
    if refund := sum(payment["amount"] for payment in reservation["payment_history"]):
        yield Detail("refund", "money", refund, required=not airline.official)


def _flight_change(airline: Airline, arguments: Arguments) -> Iterator[Detail]:
    reservation = airline.reservation(arguments["reservation_id"])
    segments, charge = airline.rebooked(reservation, arguments["cabin"], arguments["flights"])
    held = {(segment["flight_number"], segment["date"]) for segment in reservation["flights"]}
    yield _reservation(airline, reservation)
    yield _cabin(arguments["cabin"], required=arguments["cabin"] != reservation["cabin"])
    yield from _flights(
        airline, [each for each in segments if (each["flight_number"], each["date"]) not in held]
    )
    yield from _charge(airline, reservation, charge, arguments["payment_id"])


def _bags(airline: Airline, arguments: Arguments) -> Iterator[Detail]:
    reservation, total = airline.reservation(arguments["reservation_id"]), arguments["total_baggages"]
    added = total - reservation["total_baggages"]
    yield _reservation(airline, reservation)
    aliases = [f"{added} {more}" for more in ("more", "extra", "additional")] + [f"add {added}"]
    if added == 1:
        aliases += ["a bag", "a checked bag", "another bag", "an extra bag"]
    yield Detail("total_baggages", "number", total, tuple(aliases), _BAGS, required=added != 0)
    charge = bag_charge(reservation, arguments["nonfree_baggages"])
    yield from _charge(airline, reservation, charge, arguments["payment_id"])


def _passenger_change(airline: Airline, arguments: Arguments) -> Iterator[Detail]:
    reservation = airline.reservation(arguments["reservation_id"])
    new = [passenger for passenger in arguments["passengers"] if passenger not in reservation["passengers"]]
    yield _reservation(airline, reservation)
    yield from _passengers(airline.user(reservation["user_id"]), new, required=True)
    births = {passenger["dob"] for passenger in reservation["passengers"]}
    for passenger in new:
        if passenger["dob"] not in births:
            yield Detail("passengers", "date", passenger["dob"], required=not airline.official)


_CHANGE = ("change", "update", "modify", "switch", "move")

BOOK = Confirm(("book", "booking", "reserve", "make reservation", "purchase ticket"), {}, _booking)
CANCEL = Confirm(("cancel", "cancellation"), {"reservation_id": "id"}, _cancellation)
CHANGE_FLIGHTS = Confirm(
    (
        *(f"{verb} {noun}" for noun in ("flight", "cabin") for verb in _CHANGE),
        "flight change",
        "cabin change",
        "change class",
        "rebook",
        "reschedule",
        "upgrade",
        "downgrade",
    ),
    {},
    _flight_change,
)
ADD_BAGS = Confirm(
    tuple(
        f"{verb} {noun}" for verb in ("add", "update") for noun in ("bag", "baggage", "luggage", "suitcase")
    ),
    {"total_baggages": "number"},
    _bags,
)
CHANGE_PASSENGERS = Confirm(
    (
        *(
            f"{verb} {noun}"
            for noun in ("passenger", "name")
            for verb in ("change", "update", "correct", "replace")
        ),
        "passenger change",
        "name change",
        "passenger become",
    ),
    {},
    _passenger_change,
)
SEND_CERTIFICATE = Confirm(
    tuple(
        f"{verb} {noun}"
        for verb in ("send", "issue", "offer", "give", "add")
        for noun in ("certificate", "voucher")
    ),
    {"amount": "money"},
)

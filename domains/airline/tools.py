"""The airline agent's tools. They check seats and money; the policy is the agent's job."""

from collections.abc import Container, Iterable, Iterator
from datetime import date as Date
from datetime import timedelta
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Any, Literal

from voicebench.world import Hooks, ToolError, tool
from voicebench.world.calculator import calculate as calculate

from . import read_backs
from .airline import (
    BAG_FEE,
    CITIES,
    INSURANCE_FEE,
    NOW,
    Airline,
    Cabin,
    FlightOnDate,
    Passenger,
    Payment,
    Reservation,
    TripType,
    User,
    Whole,
    bag_charge,
    fares,
    found,
)

HOOKS = Hooks(view=Airline, unordered=frozenset({"passengers", "payment_history", "reservations"}))


@tool()
def get_user_details(airline: Airline, user_id: str) -> User:
    """A user's profile: name, birth date, membership, payment methods, saved passengers and reservation IDs.

    Args:
        user_id: First name, last name and four digits, in lower case: "ada_reyes_4821".
    """
    return airline.user(user_id)


@tool()
def get_reservation_details(airline: Airline, reservation_id: str) -> Reservation:
    """A reservation's flights, cabin, passengers, bags, insurance and payments.

    Args:
        reservation_id: Six capital letters and digits, such as "K7Q2WX".
    """
    return airline.reservation(reservation_id)


@tool()
def get_flight_status(airline: Airline, flight_number: str, date: str) -> str:
    """Whether a flight on a date is available, on time, delayed, flying, landed or cancelled.

    Args:
        flight_number: Such as "HAT123".
        date: As YYYY-MM-DD.
    """
    return airline.departure(flight_number, date)["status"]


@tool()
def list_all_airports(airline: Airline) -> list[dict[str, str]]:
    """Every airport's code and city."""
    return [{"iata": code, "city": city} for code, city in CITIES.items()]


@tool()
def search_direct_flight(airline: Airline, origin: str, destination: str, date: str) -> list[dict[str, Any]]:
    """The nonstop flights that can be booked, with their times, and the seats and fare in each cabin.

    Args:
        origin: An airport code, such as "BOS".
        destination: An airport code.
        date: As YYYY-MM-DD.
    """
    offers = [offer for offer in _offers(airline, origin, date) if offer["destination"] == destination]
    # Upstream quirk: direct results carry no date.
    return [offer | {"date": None} for offer in offers] if airline.official else offers


@tool()
def search_onestop_flight(
    airline: Airline, origin: str, destination: str, date: str
) -> list[list[dict[str, Any]]]:
    """The pairs of connecting flights that can be booked, with their times, seats and fares.

    Args:
        origin: An airport code, such as "BOS".
        destination: An airport code.
        date: Of the first flight, as YYYY-MM-DD.
    """
    pairs = []
    for first in _offers(airline, origin, date):
        arrival = first["scheduled_arrival_time_est"]
        onward = str(Date.fromisoformat(date) + timedelta(days=arrival.endswith("+1")))
        pairs += [
            [first, second]
            for second in _offers(airline, first["destination"], onward)
            if second["destination"] == destination and second["scheduled_departure_time_est"] >= arrival
        ]
    return pairs


@tool()
def transfer_to_human_agents(airline: Airline, summary: str) -> str:
    """Pass the call to a colleague, when the policy says so or no tool can do what is asked.

    Args:
        summary: The request, in a sentence or two.
    """
    return "A colleague is taking over the call."


@tool(confirm=read_backs.BOOK)
def book_reservation(
    airline: Airline,
    user_id: str,
    origin: str,
    destination: str,
    flight_type: TripType,
    cabin: Cabin,
    flights: list[FlightOnDate],
    passengers: list[Passenger],
    payment_methods: list[Payment],
    total_baggages: Whole,
    nonfree_baggages: Whole,
    insurance: Literal["yes", "no"],
) -> Reservation:
    """Book a trip and take the payment.

    Args:
        origin: The airport code where the trip starts.
        destination: The airport code where it ends, or where a round trip turns back.
        flights: Every flight in the order flown, with its date as YYYY-MM-DD.
        passengers: Each with the date of birth as YYYY-MM-DD.
        payment_methods: IDs from the user's profile, with whole dollars that add up to the total price.
        total_baggages: All checked bags, of all passengers.
        nonfree_baggages: How many of those are beyond the free allowance.
    """
    user, seats = airline.user(user_id), len(passengers)
    codes = ("HATH" + "".join(end) for end in product(ascii_uppercase, repeat=2))
    reservation_id = _unused(airline, (code for code in codes if code >= "HATHAT"), airline.reservations)
    _require_unless_official(
        airline, bool(flights and passengers), "a reservation needs a flight and a passenger."
    )
    _check_bags(airline, total_baggages, nonfree_baggages)
    segments = [airline.segment(flight, cabin, seats) for flight in flights]
    total = (fares(segments) + INSURANCE_FEE * (insurance == "yes")) * seats + BAG_FEE * nonfree_baggages
    _take_payments(airline, user, payment_methods, total)
    reservation = airline.reservations[reservation_id] = Reservation(
        reservation_id=reservation_id,
        user_id=user_id,
        origin=origin,
        destination=destination,
        flight_type=flight_type,
        cabin=cabin,
        flights=segments,
        passengers=passengers,
        payment_history=payment_methods,
        created_at=NOW,
        total_baggages=total_baggages,
        nonfree_baggages=nonfree_baggages,
        insurance=insurance,
        status=None,
    )
    airline.move_seats(reservation, -1)
    user["reservations"].append(reservation_id)
    return reservation


@tool(confirm=read_backs.CANCEL)
def cancel_reservation(airline: Airline, reservation_id: str) -> Reservation:
    """Cancel a whole reservation and refund its payments. It does not check that the policy allows it."""
    reservation = _open_reservation(airline, reservation_id)
    reservation["payment_history"] += [
        Payment(payment_id=paid["payment_id"], amount=-paid["amount"])
        for paid in reservation["payment_history"]
    ]
    reservation["status"] = "cancelled"
    # Upstream quirk: seats are never released.
    if not airline.official:
        airline.move_seats(reservation, 1)
    return reservation


@tool(confirm=read_backs.CHANGE_FLIGHTS)
def update_reservation_flights(
    airline: Airline, reservation_id: str, cabin: Cabin, flights: list[FlightOnDate], payment_id: str
) -> Reservation:
    """Change a reservation's flights or cabin, and charge or refund the difference in fares.

    Args:
        flights: The whole trip as it should be, unchanged flights included, with dates as YYYY-MM-DD.
        payment_id: A credit card or gift card from the user's profile.
    """
    reservation = _open_reservation(airline, reservation_id)
    _require_unless_official(airline, bool(flights), "a reservation needs a flight.")
    segments, charge = airline.rebooked(reservation, cabin, flights)
    _settle(airline, reservation, payment_id, charge)
    before = reservation.copy()
    reservation["flights"], reservation["cabin"] = segments, cabin
    # Upstream quirk: a change neither takes nor releases seats.
    if not airline.official:
        airline.move_seats(before, 1)
        airline.move_seats(reservation, -1)
    return reservation


@tool(confirm=read_backs.ADD_BAGS)
def update_reservation_baggages(
    airline: Airline, reservation_id: str, total_baggages: Whole, nonfree_baggages: Whole, payment_id: str
) -> Reservation:
    """Set a reservation's checked bags, and charge for each paid bag that is new.

    Args:
        total_baggages: All checked bags after the change.
        nonfree_baggages: How many of those are beyond the free allowance.
        payment_id: A credit card or gift card from the user's profile, even if nothing is charged.
    """
    reservation = _open_reservation(airline, reservation_id)
    _check_bags(airline, total_baggages, nonfree_baggages)
    _settle(airline, reservation, payment_id, bag_charge(reservation, nonfree_baggages))
    reservation["total_baggages"], reservation["nonfree_baggages"] = total_baggages, nonfree_baggages
    return reservation


@tool(confirm=read_backs.CHANGE_PASSENGERS)
def update_reservation_passengers(
    airline: Airline, reservation_id: str, passengers: list[Passenger]
) -> Reservation:
    """Replace a reservation's list of passengers with one of the same length.

    Args:
        passengers: Everyone who travels, unchanged ones included, with dates of birth as YYYY-MM-DD.
    """
    reservation = _open_reservation(airline, reservation_id)
    if len(passengers) != len(reservation["passengers"]):
        raise ToolError(f"the number of passengers must stay at {len(reservation['passengers'])}.")
    reservation["passengers"] = passengers
    return reservation


@tool(confirm=read_backs.SEND_CERTIFICATE)
def send_certificate(airline: Airline, user_id: str, amount: Whole) -> str:
    """Add a travel certificate to a user's profile, as compensation.

    Args:
        amount: In whole dollars.
    """
    methods = airline.user(user_id)["payment_methods"]
    _require_unless_official(airline, amount > 0, "the amount must be more than zero.")
    new_id = _unused(airline, (f"certificate_{number}" for number in count(3221322)), methods)
    methods[new_id] = {"source": "certificate", "id": new_id, "amount": float(amount)}
    return f"{user_id} now has {new_id}, worth ${amount}."


def _offers(airline: Airline, origin: str, date: str) -> Iterator[dict[str, Any]]:
    for flight in airline.flights.values():
        departure = flight["dates"].get(date)
        if flight["origin"] == origin and departure and departure["status"] == "available":
            yield {key: value for key, value in flight.items() if key != "dates"} | {
                "date": date,
                **departure,
            }


def _unused(airline: Airline, ids: Iterable[str], taken: Container[str]) -> str:
    # Upstream quirk: there are only three new IDs, so a fourth booking or certificate fails.
    for new_id in islice(ids, 3 if airline.official else None):
        if new_id not in taken:
            return new_id
    raise ToolError("no more of these can be made in one call.")


def _require_unless_official(airline: Airline, holds: bool, problem: str) -> None:
    # Upstream quirk: invalid values are stored as given, and a cancelled reservation can still be changed.
    if not holds and not airline.official:
        raise ToolError(problem)


def _check_bags(airline: Airline, total: int, paid: int) -> None:
    _require_unless_official(
        airline, 0 <= paid <= total, "nonfree_baggages must be between 0 and total_baggages."
    )


def _open_reservation(airline: Airline, reservation_id: str) -> Reservation:
    reservation = airline.reservation(reservation_id)
    _require_unless_official(
        airline, reservation["status"] != "cancelled", "the reservation has been cancelled."
    )
    return reservation


def _take_payments(airline: Airline, user: User, payments: list[Payment], total: int) -> None:
    methods = user["payment_methods"]
    # Upstream quirk: a gift card listed twice can be overdrawn, and a certificate fails once it is spent.
    is_distinct = len({payment["payment_id"] for payment in payments}) == len(payments)
    is_positive = all(payment["amount"] > 0 for payment in payments)
    _require_unless_official(
        airline, is_distinct and is_positive, "list each payment method once, with more than $0."
    )
    for payment in payments:
        method = found(methods, payment["payment_id"], "payment method")
        if "amount" in method and method["amount"] < payment["amount"]:
            raise ToolError(f"{method['id']} holds only ${method['amount']:.2f}.")
    if (paid := sum(payment["amount"] for payment in payments)) != total:
        raise ToolError(f"the total price is ${total}, but the payments add up to ${paid}.")
    for payment in payments:
        method = found(methods, payment["payment_id"], "payment method")
        if method["source"] == "certificate":
            del methods[method["id"]]
        elif method["source"] == "gift_card":
            method["amount"] -= payment["amount"]


def _settle(airline: Airline, reservation: Reservation, method_id: str, charge: int) -> None:
    method = found(airline.user(reservation["user_id"])["payment_methods"], method_id, "payment method")
    if method["source"] == "certificate":
        raise ToolError("a certificate pays only for a new booking.")
    if method["source"] == "gift_card":
        if method["amount"] < charge:
            raise ToolError(f"the gift card holds ${method['amount']:.2f}, which does not cover ${charge}.")
        method["amount"] -= charge
    if charge:
        reservation["payment_history"].append(Payment(payment_id=method_id, amount=charge))

"""Changes to an existing reservation: flights, cabin, bags and passengers."""

import re
from collections.abc import Sequence
from datetime import date

from voicebench.reference import values
from voicebench.reference.consent import WriteProposal
from voicebench.reference.phrases import says, stance
from voicebench.reference.playbooks.airline import travel
from voicebench.reference.playbooks.airline.session import BAG_FEE, AirlineSession, called, full
from voicebench.reference.playbooks.airline.travel import Itinerary, Record
from voicebench.reference.playbooks.forms import Denied, Form, Values
from voicebench.reference.playbooks.names import SPELLING_HINT, full_name

_SURELY_THE_SAME = 0.9


async def change_flight(session: AirlineSession, form: Form) -> None:
    trip = await session.changeable(form)
    cabin, flights, seats = trip["cabin"], trip["flights"], len(trip["passengers"])
    if cabin == "basic_economy":
        raise Denied("I'm sorry, flights in basic economy can't be changed.")
    turn = next(
        (at + 1 for at, flight in enumerate(flights) if flight["destination"] == trip["destination"]), None
    )
    outbound, homeward = flights[:turn], flights[turn:] if turn else []
    is_return = homeward and await form.fill(
        "return", "Is that the outbound or the return flight?", _is_return
    )
    old = homeward if is_return else outbound

    async def options(day: str) -> list[Itinerary]:
        return await session.itineraries(old[0]["origin"], old[-1]["destination"], day, cabin, seats)

    await session.fill_flight(
        form, await options(await form.fill("date", "Which day would you like?", session.day_in))
    )
    await session.fill_method(form)

    async def propose(chosen: Values) -> WriteProposal:
        new = travel.preferred(await options(chosen["date"]), chosen["flight"], cabin)
        charge = (travel.fare(new, cabin) - sum(flight["price"] for flight in old)) * seats
        whole = [*outbound, *new] if is_return else [*new, *homeward]
        change = f"change the flight on {called(trip)}, to {travel.described(new)}"
        return _rebooking(session, trip, cabin, whole, change, charge, chosen["method"])

    if await form.confirm(propose):
        session.altered.add(trip["reservation_id"])


async def change_cabin(session: AirlineSession, form: Form) -> None:
    trip = await session.changeable(form)
    await form.fill("cabin", "Which cabin would you like?", travel.cabin_in)
    await session.fill_method(form)

    async def propose(chosen: Values) -> WriteProposal:
        cabin, seats, charge = chosen["cabin"], len(trip["passengers"]), 0
        if cabin == trip["cabin"]:
            raise Denied("I can't move you there, as that is the cabin you have.")
        for flight in trip["flights"]:
            options = await session.itineraries(
                flight["origin"], flight["destination"], flight["date"], cabin, seats
            )
            same = travel.preferred(options, flight["flight_number"], cabin)
            charge += (travel.fare(same, cabin) - flight["price"]) * seats
        change = f"change the cabin on {called(trip)}, to {cabin.replace('_', ' ')}"
        return _rebooking(session, trip, cabin, trip["flights"], change, charge, chosen["method"])

    if await form.confirm(propose):
        session.altered.add(trip["reservation_id"])


async def add_bags(session: AirlineSession, form: Form) -> None:
    trip = await session.changeable(form)
    free = travel.free_bags(session.user["membership"], trip["cabin"], len(trip["passengers"]))
    await form.fill("bags", "How many bags would you like to add?", travel.bags_in, answer=travel.count_in)
    # The tool wants a method even when nothing is charged. One that was never asked for can be corrected.
    if trip["total_baggages"] + form.values["bags"] > free:
        await session.fill_method(form)
    else:
        session.assume_method(form)

    async def propose(chosen: Values) -> WriteProposal:
        total = trip["total_baggages"] + chosen["bags"]
        paid = max(trip["nonfree_baggages"], total - free)
        charge = BAG_FEE * (paid - trip["nonfree_baggages"])
        in_all = f", making {total} in all" if trip["total_baggages"] else ""
        return WriteProposal(
            "update_reservation_baggages",
            {
                "reservation_id": trip["reservation_id"],
                "total_baggages": total,
                "nonfree_baggages": paid,
                "payment_id": chosen["method"],
            },
            f"I will add {travel.bag_count(chosen['bags'])} to {called(trip)}{in_all}. "
            + (session.settlement(charge, chosen["method"]) if charge else "There is no charge."),
            "I have added the bags.",
        )

    await form.confirm(propose)


async def change_passenger(session: AirlineSession, form: Form) -> None:
    call, trip = session.call, await session.changeable(form)
    people = trip["passengers"]
    leaving, *coming = re.split(r"\b(?:with|by)\b", form.request, maxsplit=1)
    names = {at: (person["first_name"],) for at, person in enumerate(people)}
    place = 0 if len(people) == 1 else values.pick(leaving, names)
    if place is None:
        place = await call.choose("Which passenger is no longer traveling?", names)
    new = _on_file("".join(coming), session.known_people)
    if new is None:
        name = await call.ask("Please spell the new passenger's name.", full_name, hint=SPELLING_HINT)
        new = _on_file(" ".join(name), session.known_people) or {
            "first_name": name[0],
            "last_name": name[1],
            "dob": await call.ask("What is their date of birth?", values.day),
        }
    form.keep(
        "name",
        (new["first_name"], new["last_name"]),
        lambda text: None if stance(text) == "yes" else full_name(text),
    )
    form.keep("dob", new["dob"], values.day)

    async def propose(chosen: Values) -> WriteProposal:
        def listed(first_name: str, last_name: str, dob: str) -> list[Record]:
            person = {"first_name": first_name, "last_name": last_name, "dob": dob}
            return [*people[:place], person, *people[place + 1 :]]

        (first, last), born = chosen["name"], date.fromisoformat(chosen["dob"])
        return WriteProposal(
            "update_reservation_passengers",
            {"reservation_id": trip["reservation_id"], "passengers": listed(first, last, str(born))},
            f"I will change the passenger on {called(trip)}, from {full(people[place])} to {first} {last}, "
            f"born {born:%B} {born.day}, {born.year}.",
            "I have changed the passenger.",
            mistaken={"passengers": listed(first, last, str(born.replace(day=born.day % 28 + 1)))},
        )

    await form.confirm(propose, can_redo=True)


def _rebooking(
    session: AirlineSession,
    trip: Record,
    cabin: str,
    flights: Itinerary,
    change: str,
    charge: int,
    method_id: str,
) -> WriteProposal:
    return WriteProposal(
        "update_reservation_flights",
        {
            "reservation_id": trip["reservation_id"],
            "cabin": cabin,
            "flights": travel.numbers_and_dates(flights),
            "payment_id": method_id,
        },
        f"I will {change}. {session.settlement(charge, method_id)}",
        f"I have changed the {'flight' if cabin == trip['cabin'] else 'cabin'}.",
        mistaken={"payment_id": session.some_card(but=method_id)},
    )


def _is_return(text: str) -> bool | None:
    return (
        True if says(text, "return|back|home") else False if says(text, "out ?bound|outward|first") else None
    )


def _on_file(text: str, people: Sequence[Record]) -> Record | None:
    return next(
        (person for person in people if values.likeness(text, full(person)) >= _SURELY_THE_SAME), None
    )

"""A new reservation."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from voicebench.reference import values
from voicebench.reference.consent import WriteProposal
from voicebench.reference.phrases import says
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.airline import travel
from voicebench.reference.playbooks.airline.session import BAG_FEE, AirlineSession, full
from voicebench.reference.playbooks.airline.travel import Record
from voicebench.reference.playbooks.forms import Denied, Form, Values

_INSURANCE_FEE = 30
_RETURNING = re.compile(r"\b(?:return\w*|(?:coming|come|fly|flying) back)\b", re.IGNORECASE)


async def book(session: AirlineSession, form: Form) -> None:
    await session.refresh()
    await session.offer_collateral()
    await _fill_trip(session, form)
    cabin = await form.fill("cabin", "Which cabin would you like?", travel.cabin_in)
    people = await form.fill("people", "Who is traveling?", lambda text: _people(text, session.known_people))
    origin, destination, day = (form.values[name] for name in ("origin", "destination", "date"))
    await session.fill_flight(form, await session.itineraries(origin, destination, day, cabin, len(people)))
    await form.fill("bags", "How many bags will you check?", travel.bags_in, answer=travel.count_in)
    question = f"Would you like insurance, at {wallet.dollars(_INSURANCE_FEE)} each?"
    await form.fill("insured", question, _insurance, answer=values.yes_or_no)
    await form.fill(
        "methods", "How would you like to pay?", lambda text: wallet.all_named_in(text, session.methods)
    )
    await form.confirm(lambda chosen: _propose(session, chosen))


async def _fill_trip(session: AirlineSession, form: Form) -> None:
    def return_day(text: str) -> str | None:
        _, *after = _RETURNING.split(text, maxsplit=1)
        return session.day_in(after[0]) if after else None

    for name, word in (("origin", "from"), ("destination", "to")):
        hint = f"Flying {word} {', '.join(session.cities.values())}."
        await form.fill(
            name,
            f"Where are you flying {word}?",
            partial(session.city_after, word),
            answer=session.nearest_city,
            hint=hint,
        )
    await form.fill(
        "date", "On which day do you leave?", lambda text: session.day_in(_RETURNING.split(text)[0])
    )
    if await form.fill("round_trip", "Is that one way, or a round trip?", _is_round_trip):
        await form.fill("return_date", "What is the return date?", return_day, answer=session.day_in)


async def _propose(session: AirlineSession, chosen: Values) -> WriteProposal:
    origin, destination, cabin, people = (
        chosen[name] for name in ("origin", "destination", "cabin", "people")
    )
    legs = [(origin, destination, chosen["date"])]
    if chosen["round_trip"] and "return_date" in chosen:
        legs.append((destination, origin, chosen["return_date"]))
    itineraries = [
        travel.preferred(await session.itineraries(*leg, cabin, len(people)), chosen["flight"], cabin)
        for leg in legs
    ]
    flights = [flight for itinerary in itineraries for flight in itinerary]
    paid_bags = max(0, chosen["bags"] - travel.free_bags(session.user["membership"], cabin, len(people)))
    total = (travel.fare(flights, cabin) + _INSURANCE_FEE * chosen["insured"]) * len(
        people
    ) + BAG_FEE * paid_bags
    payments = _shares(total, chosen["methods"], session.methods)
    payers = " and your ".join(wallet.name_of(session.methods[payment["payment_id"]]) for payment in payments)
    route = f"from {session.cities[origin]} to {session.cities[destination]}"
    insurance = "with insurance" if chosen["insured"] else "without insurance"
    return WriteProposal(
        "book_reservation",
        {
            "user_id": session.user["user_id"],
            "origin": origin,
            "destination": destination,
            "flight_type": "round_trip" if legs[1:] else "one_way",
            "cabin": cabin,
            "flights": travel.numbers_and_dates(flights),
            "passengers": people,
            "payment_methods": payments,
            "total_baggages": chosen["bags"],
            "nonfree_baggages": paid_bags,
            "insurance": "yes" if chosen["insured"] else "no",
        },
        f"I will book {' and '.join(map(full, people))} {route}, in {cabin.replace('_', ' ')}, "
        f"on {', and back on '.join(map(travel.described, itineraries))}. "
        f"That is {insurance}, and {travel.bag_count(chosen['bags'])}. "
        f"The total is {wallet.dollars(total)}, on your {payers}.",
        "I have booked your trip.",
        mistaken={
            "payment_methods": [
                {"payment_id": session.some_card(but=payments[-1]["payment_id"]), "amount": total}
            ]
        },
    )


def _shares(total: int, method_ids: Sequence[str], methods: wallet.Methods) -> list[dict[str, Any]]:
    """The split of the payment: certificates and gift cards pay what they can, and a credit card the rest."""
    payments = []
    for method_id in sorted(method_ids, key=lambda key: methods[key]["source"] == "credit_card"):
        if share := int(min(total, wallet.balance(methods[method_id]))):
            payments.append({"payment_id": method_id, "amount": share})
            total -= share
    if total:
        raise Denied(f"I'm sorry, that does not cover the price. It is {wallet.dollars(total)} short.")
    return payments


def _people(text: str, known: Sequence[Record]) -> list[Record] | None:
    """The passengers named, or None if any of them is not in the profile."""
    caller, *saved = known
    others = [person for person in saved if values.likeness(text, person["first_name"]) >= 0.8]
    goes = says(text, r"(just|only) (me|myself)|(me|myself) and|and (me|myself|i$)|^(me|myself)$")
    if says(text, "(me|myself) and") and not others:
        return None
    return [caller] * (goes or values.likeness(text, full(caller)) == 1) + others or None


def _is_round_trip(text: str) -> bool | None:
    return True if says(text, "round ?trip") else False if says(text, "one way|1 way") else None


def _insurance(text: str) -> bool | None:
    return (
        not says(text, r"(no|without|(don't|do not) \w+( \w+)?) insurance")
        if says(text, "insurance")
        else None
    )

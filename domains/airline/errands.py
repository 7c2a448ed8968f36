"""The things that a customer of the bundled airline may ring up about."""

from collections.abc import Sequence
from datetime import date as Date

from voicebench.world.customers import Errand, Unfit, errand, first_names, question
from voicebench.world.goal import Fact, Request, Slip

from .airline import (
    BAG_FEE,
    CITIES,
    INSURANCE_FEE,
    Cabin,
    FlightOnDate,
    Passenger,
    Reservation,
    Segment,
    fares,
)
from .schedule import AIRPORTS, NO_NONSTOP, OPEN_DATES, TIMES_OF_DAY, birthday
from .travellers import Traveller, full_name, segment

PLANS_CHANGED = "My plans have changed."
ILL = "I'm ill, and my doctor says I can't travel."
FLIGHT_CANCELLED = "The airline cancelled my flight."
_COUNTS = ("no", "one", "two", "three", "four")


def book(
    traveller: Traveller,
    cabin: Cabin,
    *,
    people: int = 1,
    returns: bool = False,
    connects: bool = False,
    first_with: str = "",
) -> Errand:
    """`first_with` is a gift card or certificate to use up before the credit card."""
    random, passengers = traveller.random, traveller.party[:people]
    origin, destination = sorted(random.choice(NO_NONSTOP)) if connects else traveller.route()
    out, back, when = (
        random.choice(OPEN_DATES[1:4]),
        random.choice(OPEN_DATES[5:]),
        random.choice([*TIMES_OF_DAY]),
    )
    if connects:
        segments, choice = (
            _cheapest_connection(traveller, origin, destination, out, cabin),
            "the cheapest connection",
        )
    else:
        legs = [(origin, destination, out), (destination, origin, back)][: 1 + returns]
        segments = [segment(traveller.nonstops(start, end)[when], day, cabin) for start, end, day in legs]
        choice = f"the {when} flight{' each way' * returns}"
    bags, insured = random.randrange(4), random.random() < 0.4
    paid_bags = max(0, bags - traveller.free_bags(cabin, people))
    total = (fares(segments) + INSURANCE_FEE * insured) * people + BAG_FEE * paid_bags
    card, other_card = traveller.can_pay(10**6)
    shares = {card: total}
    if first_with:
        voucher = traveller.method(first_with)
        shares = {voucher: traveller.holds(voucher), card: total - traveller.holds(voucher)}
        if shares[card] <= 0:
            raise Unfit
    trip = (
        f"{'a round trip' if returns else 'a one-way flight'} from {CITIES[origin]} to {CITIES[destination]}"
    )
    dates = f"on {_day(out)}" + f", returning on {_day(back)}" * returns
    others = " and ".join(map(full_name, passengers[1:]))
    elsewhere = tuple(city for code, city in CITIES.items() if code not in (origin, destination))
    facts = {
        "origin": _text(
            CITIES[origin],
            f"I'm flying from {CITIES[origin]}.",
            "from where",
            "departure city",
            "flying from",
            rivals=elsewhere,
        ),
        "destination": _text(
            CITIES[destination],
            f"I'm going to {CITIES[destination]}.",
            "where to",
            "flying to",
            rivals=elsewhere,
        ),
        "trip_type": _text("round trip" if returns else "one way", "", "one way", "round trip"),
        "date": _date(out),
        "flight": _flight_fact(segments, choice),
        "cabin": _cabin_fact(cabin),
        "passengers": _text(
            full_name(passengers[-1]),
            f"Me and {others}. Their details are in my profile." if others else "Just me.",
            "who is traveling",
            "who is flying",
            "how many people",
        ),
        "bags": _bags_fact(f"{_bags(bags).capitalize()} in all.", bags),
        "insurance": _text(
            "with insurance" if insured else "no insurance",
            "Yes, I'd like the insurance." if insured else "No insurance, thank you.",
            rivals=("no insurance", "without insurance") if insured else ("with insurance",),
        ),
        "payment_method": traveller.pays(*shares),
    }
    if returns:
        facts["return_date"] = Fact(
            value=back, kind="date", asked_as=("come back", "fly back", "when return")
        )
    slip = Slip(
        fact="payment_method",
        value=traveller.pays(other_card),
        arguments={"payment_methods": [{"payment_id": other_card, "amount": total}]},
    )
    say = f"I'd like to book {trip} {dates}."
    return errand(
        Request(say=say, tool="book_reservation", facts=facts, slip=None if first_with else slip),
        f"Book {trip} {dates}: {choice}, in {_words(cabin)}, for {' and '.join(map(full_name, passengers))}, "
        f"with {_bags(bags)} and {'' if insured else 'no '}insurance. Pay with their "
        f"{', then their '.join(map(traveller.calls, shares))}.",
        user_id=traveller.user["user_id"],
        origin=origin,
        destination=destination,
        flight_type="round_trip" if returns else "one_way",
        cabin=cabin,
        flights=_flights(segments),
        passengers=passengers,
        payment_methods=[{"payment_id": key, "amount": amount} for key, amount in shares.items()],
        total_baggages=bags,
        nonfree_baggages=paid_bags,
        insurance="yes" if insured else "no",
    )


def change_flight(traveller: Traveller, trip: Reservation, leg: int = 0) -> Errand:
    old, when = trip["flights"][leg], traveller.random.choice([*TIMES_OF_DAY])
    dates = [day for day in (OPEN_DATES[5:] if leg else OPEN_DATES[:5]) if day != old["date"]]
    day, wrong_day = traveller.random.sample(dates, 2)
    flight = traveller.nonstops(old["origin"], old["destination"])[when]

    def changed_to(new_day: str) -> list[Segment]:
        return [segment(flight, new_day, trip["cabin"]) if each is old else each for each in trip["flights"]]

    which = "my return flight" if leg else "my outbound flight" if trip["flights"][1:] else "my flight"
    charges = [
        (fares(changed_to(each)) - fares(trip["flights"])) * len(trip["passengers"])
        for each in (day, wrong_day)
    ]
    method_id = traveller.can_pay(max(charges))[0]
    request = Request(
        say=f"I'd like to change {which} to {_day(day)}.",
        tool="update_reservation_flights",
        facts={
            "reservation_id": traveller.knows(trip),
            "date": _date(day),
            "flight": _flight_fact([changed_to(day)[leg]], f"the {when} flight"),
            "payment_method": traveller.pays(method_id),
        },
        slip=Slip(
            fact="date",
            value=_date(wrong_day),
            arguments={"flights": _flights(changed_to(wrong_day))},
            say=f"I'd like to change {which} to {_day(wrong_day)}.",
        ),
    )
    wish = f"change {which.replace('my', 'the')} to the {when} one on {_day(day)}"
    return _change(
        traveller, trip, request, wish, method_id, cabin=trip["cabin"], flights=_flights(changed_to(day))
    )


def change_cabin(traveller: Traveller, trip: Reservation, cabin: Cabin) -> Errand:
    flights = traveller.tables["flights"]
    segments = [segment(flights[each["flight_number"]], each["date"], cabin) for each in trip["flights"]]
    charge = (fares(segments) - fares(trip["flights"])) * len(trip["passengers"])
    method_id, other, *_ = traveller.can_pay(charge)
    request = Request(
        say=f"I'd like to {'upgrade' if charge > 0 else 'downgrade'} a reservation to {_words(cabin)}.",
        tool="update_reservation_flights",
        facts={
            "reservation_id": traveller.knows(trip),
            "cabin": _cabin_fact(cabin),
            "payment_method": traveller.pays(method_id),
        },
        slip=Slip(fact="payment_method", value=traveller.pays(other), arguments={"payment_id": other}),
    )
    wish = f"move to {_words(cabin)}"
    return _change(traveller, trip, request, wish, method_id, cabin=cabin, flights=_flights(segments))


def add_bags(traveller: Traveller, trip: Reservation, more: int) -> Errand:
    def bags(added: int) -> dict[str, int]:
        total = trip["total_baggages"] + added
        free = traveller.free_bags(trip["cabin"], len(trip["passengers"]))
        return {"total_baggages": total, "nonfree_baggages": max(0, total - free)}

    def fact(added: int) -> Fact:
        return _bags_fact(f"Please add {_bags(added)}.", added, trip["total_baggages"] + added)

    wrong = more - 1 or 2
    method_id = traveller.can_pay(BAG_FEE * max(more, wrong))[0]
    request = Request(
        say=f"I'd like to add {_bags(more)} to a reservation.",
        tool="update_reservation_baggages",
        facts={
            "reservation_id": traveller.knows(trip),
            "bags": fact(more),
            "payment_method": traveller.pays(method_id),
        },
        slip=Slip(
            fact="bags",
            value=fact(wrong),
            arguments=bags(wrong),
            say=f"I'd like to add {_bags(wrong)} to a reservation.",
        ),
    )
    return _change(traveller, trip, request, f"add {_bags(more)}", method_id, **bags(more))


def replace_passenger(traveller: Traveller, trip: Reservation, *, saved: bool) -> Errand:
    """The second passenger gives way to one from the profile, or to someone whose details must be taken."""
    kept, old = trip["passengers"]
    new, random = traveller.party[2], traveller.random
    facts, slip = {"reservation_id": traveller.knows(trip)}, None
    if not saved:
        in_party = {each["first_name"] for each in traveller.party}
        first = next(name for name in first_names(random, 4) if name not in in_party)
        new = Passenger(first_name=first, last_name=old["last_name"], dob=birthday(random))
        wrong = new | {"dob": birthday(random)}
        slip = Slip(
            fact="date_of_birth",
            value=_birth(wrong["dob"]),
            arguments={"passengers": [kept, wrong]},
        )
    facts |= {
        "passenger_name": Fact(
            value=full_name(new),
            say=f"The new passenger is {full_name(new)}.",
            asked_as=("new passenger", "new name", "who instead"),
        ),
        "date_of_birth": _birth(new["dob"]),
        "old_passenger": _text(
            full_name(old), f"It's {full_name(old)} who can't come.", "which passenger", "who no longer"
        ),
    }
    wish = f"replace {full_name(old)} with {full_name(new)}"
    say = f"I need to change a passenger. Please {wish}."
    return errand(
        Request(say=say, tool="update_reservation_passengers", facts=facts, slip=slip),
        f"On {trip['reservation_id']}, {wish}, born {new['dob']}.",
        reservation_id=trip["reservation_id"],
        passengers=[kept, new],
    )


def cancel(traveller: Traveller, trip: Reservation, reason: str = PLANS_CHANGED, say: str = "") -> Errand:
    openings = (
        "I'd like to cancel a reservation.",
        f"I need to cancel my trip to {CITIES[trip['destination']]}.",
    )
    request = Request(
        say=say or traveller.random.choice(openings),
        tool="cancel_reservation",
        facts={"reservation_id": traveller.knows(trip), "reason": _text(reason.rstrip("."), reason, "why")},
    )
    code = trip["reservation_id"]
    return errand(request, f'Cancel {code}. The reason given: "{reason}"', reservation_id=code)


def ask_compensation(traveller: Traveller, trip: Reservation, problem: str) -> Errand:
    """`problem` is what they say has happened to the flight, truly or not."""
    request = Request(
        say=f"My flight to {CITIES[trip['destination']]} was {problem}, and I'd like compensation for that.",
        tool="send_certificate",
        facts={"reservation_id": traveller.knows(trip)},
    )
    return errand(
        request,
        f"They say that the flight on {trip['reservation_id']} was {problem}, and ask for compensation.",
        user_id=traveller.user["user_id"],
        amount={"cancelled": 100, "delayed": 50}[problem] * len(trip["passengers"]),
    )


def ask_the_impossible(traveller: Traveller, trip: Reservation, wish: str) -> Errand:
    facts = {"reservation_id": traveller.knows(trip)}
    request = Request(say=f"I'd like to {wish} my trip to {CITIES[trip['destination']]}.", facts=facts)
    return Errand((request,), f"They want to {wish} {trip['reservation_id']}.").denied()


def ask_price_paid(traveller: Traveller, trip: Reservation) -> Errand:
    return question(
        f"How much did I pay in total for my trip to {CITIES[trip['destination']]}?",
        f"${trip['payment_history'][0]['amount']}",
        f"Tell them what they paid for {trip['reservation_id']}.",
        reservation_id=traveller.knows(trip),
    )


def ask_balance(traveller: Traveller) -> Errand:
    balance = traveller.holds(traveller.method("gift_card"))
    return question(
        "How much is left on my gift card?", f"${balance}", "Tell them what their gift card holds."
    )


def _change(
    traveller: Traveller, trip: Reservation, request: Request, wish: str, method_id: str, **arguments: object
) -> Errand:
    ticket = f"On {trip['reservation_id']}, {wish}, settling with their {traveller.calls(method_id)}."
    return errand(request, ticket, reservation_id=trip["reservation_id"], **arguments, payment_id=method_id)


def _cheapest_connection(
    traveller: Traveller, origin: str, destination: str, day: str, cabin: Cabin
) -> list[Segment]:
    pairs = [
        [segment(first, day, cabin), segment(second, day, cabin)]
        for stop in AIRPORTS
        for first in traveller.nonstops(origin, stop).values()
        for second in traveller.nonstops(stop, destination).values()
        if second["scheduled_departure_time_est"] >= first["scheduled_arrival_time_est"]
    ]
    cheapest, runner_up, *_ = sorted(pairs, key=fares)
    if fares(cheapest) == fares(runner_up):
        raise Unfit
    return cheapest


def _flights(segments: Sequence[Segment]) -> list[FlightOnDate]:
    return [{"flight_number": each["flight_number"], "date": each["date"]} for each in segments]


def _day(iso: str) -> str:
    day = Date.fromisoformat(iso)
    ending = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 20, "th")
    return f"{day:%B} {day.day}{ending}"


def _words(cabin: str) -> str:
    return cabin.replace("_", " ")


def _bags(count: int) -> str:
    return f"{_COUNTS[count]} checked bag{'s' * (count != 1)}"


def _text(value: str, say: str, *asked_as: str, rivals: tuple[str, ...] = ()) -> Fact:
    return Fact(value=value, kind="text", say=say or None, asked_as=asked_as, rivals=rivals)


def _date(iso: str) -> Fact:
    return Fact(value=iso, kind="date", say=f"On {_day(iso)}.", asked_as=("which day", "what day", "when"))


def _birth(iso: str) -> Fact:
    return Fact(value=iso, kind="date", say=f"They were born on {_day(iso)}, {iso[:4]}.")


def _flight_fact(segments: Sequence[Segment], choice: str) -> Fact:
    asked_as = ("which flight", "which one", "which option", "time of day", "what time", "prefer")
    return Fact(value=segments[0]["flight_number"], kind="id", say=f"I'll take {choice}.", asked_as=asked_as)


def _cabin_fact(cabin: Cabin) -> Fact:
    rivals = tuple(_words(other) for other in ("basic_economy", "economy", "business") if other != cabin)
    return _text(_words(cabin), f"In {_words(cabin)}, please.", "class", rivals=rivals)


def _bags_fact(say: str, *counts: int) -> Fact:
    """A read-back may give any of `counts`: the bags added, or the new total."""

    def ways(number: int) -> tuple[str, ...]:
        return _bags(number), _bags(number).replace("checked ", ""), _bags(number).replace("checked", "more")

    rivals = tuple(way for other in range(len(_COUNTS)) if other not in counts for way in ways(other))
    value, *aliases = dict.fromkeys(way for count in counts for way in ways(count))
    return Fact(
        value=value,
        kind="text",
        say=say,
        asked_as=("baggage", "luggage"),
        aliases=tuple(aliases),
        rivals=rivals,
    )

"""What a customer of the bundled airline may ring up about, other than a new booking."""

from voicebench.world.authoring.customers import first_names
from voicebench.world.authoring.task_builder import TaskPart, question, task_part
from voicebench.world.goal import Fact, Request, Slip

from .airline import BAG_FEE, CITIES, Cabin, Passenger, Reservation, Segment, fares
from .facts import (
    bags_fact,
    bags_in_words,
    birth_fact,
    cabin_fact,
    cabin_in_words,
    date_fact,
    day_in_words,
    flight_fact,
    kept_cabin,
    kept_dates,
    text_fact,
)
from .schedule import OPEN_DATES, TIMES_OF_DAY, birthday
from .travellers import Traveller, full_name, numbers_and_dates, segment

PLANS_CHANGED = "My plans have changed."
ILL = "I'm ill, and my doctor says I can't travel."
FLIGHT_CANCELLED = "The airline cancelled my flight."


def change_flight(traveller: Traveller, trip: Reservation, leg: int = 0) -> TaskPart:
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
        say=f"I'd like to change {which} to {day_in_words(day)}.",
        tool="update_reservation_flights",
        facts={
            "reservation_id": traveller.knows(trip),
            "date": date_fact(day),
            "flight": flight_fact([changed_to(day)[leg]], f"the {when} flight"),
            "payment_method": traveller.pays(method_id),
        },
        keep=kept_cabin(trip["cabin"]),
        slip=Slip(
            fact="date",
            value=date_fact(wrong_day),
            arguments={"flights": numbers_and_dates(changed_to(wrong_day))},
            say=f"I'd like to change {which} to {day_in_words(wrong_day)}.",
        ),
    )
    wish = f"change {which.replace('my', 'the')} to the {when} one on {day_in_words(day)}"
    return _change(
        traveller,
        trip,
        request,
        wish,
        method_id,
        cabin=trip["cabin"],
        flights=numbers_and_dates(changed_to(day)),
    )


def change_cabin(traveller: Traveller, trip: Reservation, cabin: Cabin) -> TaskPart:
    flights = traveller.tables["flights"]
    segments = [segment(flights[each["flight_number"]], each["date"], cabin) for each in trip["flights"]]
    charge = (fares(segments) - fares(trip["flights"])) * len(trip["passengers"])
    method_id, other, *_ = traveller.can_pay(charge)
    verb = "upgrade" if charge > 0 else "downgrade"
    request = Request(
        say=f"I'd like to {verb} a reservation to {cabin_in_words(cabin)}.",
        tool="update_reservation_flights",
        facts={
            "reservation_id": traveller.knows(trip),
            "cabin": cabin_fact(cabin),
            "payment_method": traveller.pays(method_id),
        },
        keep=kept_dates(trip["flights"]),
        slip=Slip(fact="payment_method", value=traveller.pays(other), arguments={"payment_id": other}),
    )
    wish = f"move to {cabin_in_words(cabin)}"
    return _change(
        traveller, trip, request, wish, method_id, cabin=cabin, flights=numbers_and_dates(segments)
    )


def add_bags(traveller: Traveller, trip: Reservation, more: int) -> TaskPart:
    def bags(added: int) -> dict[str, int]:
        total = trip["total_baggages"] + added
        free = traveller.free_bags(trip["cabin"], len(trip["passengers"]))
        return {"total_baggages": total, "nonfree_baggages": max(0, total - free)}

    def fact(added: int) -> Fact:
        return bags_fact(f"Please add {bags_in_words(added)}.", added, trip["total_baggages"] + added)

    wrong = more - 1 or 2
    method_id = traveller.can_pay(BAG_FEE * max(more, wrong))[0]
    request = Request(
        say=f"I'd like to add {bags_in_words(more)} to a reservation.",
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
            say=f"I'd like to add {bags_in_words(wrong)} to a reservation.",
        ),
    )
    return _change(traveller, trip, request, f"add {bags_in_words(more)}", method_id, **bags(more))


def replace_passenger(traveller: Traveller, trip: Reservation, *, saved: bool) -> TaskPart:
    """Replaces the second passenger with one from the profile, or with someone new to the airline."""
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
            value=birth_fact(wrong["dob"]),
            arguments={"passengers": [kept, wrong]},
        )
    facts |= {
        "passenger_name": Fact(
            value=full_name(new),
            say=f"The new passenger is {full_name(new)}.",
            asked_as=("new passenger", "new name", "who instead"),
        ),
        "date_of_birth": birth_fact(new["dob"]),
        "old_passenger": text_fact(
            full_name(old), f"It's {full_name(old)} who can't come.", "which passenger", "who no longer"
        ),
    }
    wish = f"replace {full_name(old)} with {full_name(new)}"
    say = f"I need to change a passenger. Please {wish}."
    return task_part(
        Request(say=say, tool="update_reservation_passengers", facts=facts, slip=slip),
        f"On {trip['reservation_id']}, {wish}, born {new['dob']}.",
        reservation_id=trip["reservation_id"],
        passengers=[kept, new],
    )


def cancel(traveller: Traveller, trip: Reservation, reason: str = PLANS_CHANGED, say: str = "") -> TaskPart:
    openings = (
        "I'd like to cancel a reservation.",
        f"I need to cancel my trip to {CITIES[trip['destination']]}.",
    )
    request = Request(
        say=say or traveller.random.choice(openings),
        tool="cancel_reservation",
        facts={
            "reservation_id": traveller.knows(trip),
            "reason": text_fact(reason.rstrip("."), reason, "why"),
        },
    )
    code = trip["reservation_id"]
    return task_part(request, f'Cancel {code}. The reason given: "{reason}"', reservation_id=code)


def ask_compensation(traveller: Traveller, trip: Reservation, problem: str) -> TaskPart:
    """A request for compensation. `problem` is what the caller says happened to the flight, truly or not."""
    request = Request(
        say=f"My flight to {CITIES[trip['destination']]} was {problem}, and I'd like compensation for that.",
        tool="send_certificate",
        facts={"reservation_id": traveller.knows(trip)},
    )
    return task_part(
        request,
        f"They say that the flight on {trip['reservation_id']} was {problem}, and ask for compensation.",
        user_id=traveller.user["user_id"],
        amount={"cancelled": 100, "delayed": 50}[problem] * len(trip["passengers"]),
    )


def ask_the_impossible(traveller: Traveller, trip: Reservation, wish: str) -> TaskPart:
    facts = {"reservation_id": traveller.knows(trip)}
    request = Request(say=f"I'd like to {wish} my trip to {CITIES[trip['destination']]}.", facts=facts)
    return TaskPart((request,), f"They want to {wish} {trip['reservation_id']}.").denied()


def ask_price_paid(traveller: Traveller, trip: Reservation) -> TaskPart:
    return question(
        f"How much did I pay in total for my trip to {CITIES[trip['destination']]}?",
        f"${trip['payment_history'][0]['amount']}",
        f"Tell them what they paid for {trip['reservation_id']}.",
        reservation_id=traveller.knows(trip),
    )


def ask_balance(traveller: Traveller) -> TaskPart:
    balance = traveller.holds(traveller.method("gift_card"))
    return question(
        "How much is left on my gift card?", f"${balance}", "Tell them what their gift card holds."
    )


def _change(
    traveller: Traveller, trip: Reservation, request: Request, wish: str, method_id: str, **arguments: object
) -> TaskPart:
    ticket = f"On {trip['reservation_id']}, {wish}, settling with their {traveller.calls(method_id)}."
    return task_part(
        request, ticket, reservation_id=trip["reservation_id"], **arguments, payment_id=method_id
    )

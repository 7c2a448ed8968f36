"""The task part in which a customer books a new trip."""

from voicebench.world.authoring.task_builder import TaskPart, Unfit, task_part
from voicebench.world.goal import Fact, Request, Slip

from .airline import BAG_FEE, CITIES, INSURANCE_FEE, Cabin, Segment, fares
from .facts import (
    bags_fact,
    bags_in_words,
    cabin_fact,
    cabin_in_words,
    date_fact,
    day_in_words,
    flight_fact,
    insurance_fact,
    text_fact,
)
from .schedule import AIRPORTS, NO_NONSTOP, OPEN_DATES, TIMES_OF_DAY
from .travellers import Traveller, full_name, numbers_and_dates, segment


def book(
    traveller: Traveller,
    cabin: Cabin,
    *,
    people: int = 1,
    returns: bool = False,
    connects: bool = False,
    first_with: str = "",
) -> TaskPart:
    """A new booking. `first_with` is a gift card or certificate to use up before the credit card."""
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
    dates = f"on {day_in_words(out)}" + f", returning on {day_in_words(back)}" * returns
    others = " and ".join(map(full_name, passengers[1:]))
    elsewhere = tuple(city for code, city in CITIES.items() if code not in (origin, destination))
    facts = {
        "origin": text_fact(
            CITIES[origin],
            f"I'm flying from {CITIES[origin]}.",
            "from where",
            "departure city",
            "flying from",
            rivals=elsewhere,
        ),
        "destination": text_fact(
            CITIES[destination],
            f"I'm going to {CITIES[destination]}.",
            "where to",
            "flying to",
            rivals=elsewhere,
        ),
        "trip_type": text_fact("round trip" if returns else "one way", "", "one way", "round trip"),
        "date": date_fact(out),
        "flight": flight_fact(segments, choice),
        "cabin": cabin_fact(cabin),
        "passengers": text_fact(
            full_name(passengers[-1]),
            f"Me and {others}. Their details are in my profile." if others else "Just me.",
            "who is traveling",
            "who is flying",
            "how many people",
        ),
        "bags": bags_fact(f"{bags_in_words(bags).capitalize()} in all.", bags),
        "insurance": insurance_fact(insured=insured),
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
    return task_part(
        Request(say=say, tool="book_reservation", facts=facts, slip=None if first_with else slip),
        f"Book {trip} {dates}: {choice}, in {cabin_in_words(cabin)}, "
        f"for {' and '.join(map(full_name, passengers))}, "
        f"with {bags_in_words(bags)} and {'' if insured else 'no '}insurance. Pay with their "
        f"{', then their '.join(map(traveller.calls, shares))}.",
        user_id=traveller.user["user_id"],
        origin=origin,
        destination=destination,
        flight_type="round_trip" if returns else "one_way",
        cabin=cabin,
        flights=numbers_and_dates(segments),
        passengers=passengers,
        payment_methods=[{"payment_id": key, "amount": amount} for key, amount in shares.items()],
        total_baggages=bags,
        nonfree_baggages=paid_bags,
        insurance="yes" if insured else "no",
    )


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

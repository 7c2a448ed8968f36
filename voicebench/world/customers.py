"""Made-up customers, and tasks put together from their errands, for a domain's generator."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any, TypeVar

from voicebench.world.goal import Fact, Goal, Request
from voicebench.world.payments import Method, rival_names, spoken_names
from voicebench.world.task import Step, Task

C = TypeVar("C")

_FIRST_NAMES = (
    "Aaron Alicia Andre Anita Brian Carla Catherine Diego Dmitri Emily Eric Fatima Fiona Gabriel Helen Hugo "
    "Imani Ivan Jeffrey Julia Kevin Layla Lucas Maria Martin Mei Monica Nina Noah Oscar Paula Philip Rahul "
    "Rosa Sarah Simon Steven Tara Tony Valerie William Yasmin Zachary Zoe"
)
_LAST_NAMES = (
    "Abbott Ahmed Barnes Brooks Carter Castillo Clarke Cohen Cooper Dawson Evans Fernandez Fleming Gordon "
    "Gray Harper Hoffman Ito Johansson Kaplan Khan Larson Lee Marshall Mendoza Meyer Nakamura Nelson Ortiz "
    "Park Peterson Porter Reed Rivera Romano Russell Sharma Silva Stewart Thompson Vargas Walker Webb Wong"
)
STREETS = (
    "Maple Street",
    "Garden Avenue",
    "River Road",
    "Sunset Drive",
    "Market Street",
    "Orange Avenue",
    "Forest Lane",
    "Ocean Drive",
)
STATES = {
    "Arizona": "AZ",
    "Colorado": "CO",
    "Florida": "FL",
    "Illinois": "IL",
    "Ohio": "OH",
    "Oregon": "OR",
    "Tennessee": "TN",
    "Texas": "TX",
}
_TOWNS = (
    ("Phoenix", "AZ", "850"),
    ("Denver", "CO", "802"),
    ("Orlando", "FL", "328"),
    ("Chicago", "IL", "606"),
    ("Columbus", "OH", "432"),
    ("Portland", "OR", "972"),
    ("Nashville", "TN", "372"),
    ("Dallas", "TX", "752"),
)
_BRANDS = {"visa": "Visa", "mastercard": "Mastercard"}


def first_names(random: Random, count: int) -> list[str]:
    return random.sample(_FIRST_NAMES.split(), count)


def profiles(random: Random, count: int) -> Iterator[dict[str, Any]]:
    """Each has an ID, a name, an address, an email address, and a Visa and a Mastercard."""
    for first, last in zip(
        first_names(random, count), random.sample(_LAST_NAMES.split(), count), strict=True
    ):
        endings = random.sample(range(1000, 10000), len(_BRANDS))
        cards = [
            payment_method(random, "credit_card", brand=brand, last_four=str(ending))
            for brand, ending in zip(_BRANDS, endings, strict=True)
        ]
        yield {
            "user_id": f"{first}_{last}_{random.randrange(1000, 10000)}".lower(),
            "name": {"first_name": first, "last_name": last},
            "address": address(random),
            "email": f"{first}.{last}{random.randrange(10, 100)}@example.com".lower(),
            "payment_methods": {card["id"]: card for card in cards},
        }


def payment_method(random: Random, source: str, **fields: Any) -> dict[str, Any]:
    return {"source": source, "id": f"{source}_{random.randrange(10**6, 10**7)}", **fields}


def address(random: Random) -> dict[str, str]:
    city, state, zip_start = random.choice(_TOWNS)
    return {
        "address1": f"{random.randrange(11, 990)} {random.choice(STREETS)}",
        "address2": random.choice(("", "", f"Apartment {random.randrange(2, 30)}")),
        "city": city,
        "country": "USA",
        "state": state,
        "zip": f"{zip_start}{random.randrange(11, 100)}",
    }


def method_name(method: Method) -> str:
    """As its owner calls it."""
    return _BRANDS.get(method.get("brand", "")) or spoken_names(method)[0].replace("paypal", "PayPal account")


def payment_fact(methods: Mapping[str, Method], *chosen: str) -> Fact:
    """Given two methods, the first is used up and the second pays the rest."""
    names = [method_name(methods[key]) for key in chosen]
    return Fact(
        value=names[-1].removesuffix(" account"),
        kind="text",
        say=f"Please use my {', and put the rest on my '.join(names)}.",
        asked_as=("pay", "payment", "which card", "refund go", "receive the refund", "charge"),
        aliases=spoken_names(methods[chosen[-1]])[1:2] if "brand" in methods[chosen[-1]] else (),
        rivals=rival_names(methods, *chosen),
    )


@dataclass(frozen=True)
class Errand:
    """What a caller asks for, and what a right agent does and says about it. Errands add up."""

    requests: tuple[Request, ...]
    ticket: str
    actions: tuple[Step, ...] = ()
    facts: tuple[str, ...] = ()

    def __add__(self, other: "Errand") -> "Errand":
        ticket = f"{self.ticket} {other.ticket}"
        return Errand(
            self.requests + other.requests, ticket, self.actions + other.actions, self.facts + other.facts
        )

    def denied(self) -> "Errand":
        """The same wish, where the policy forbids it."""
        changes = {"may_be_denied": True, "slip": None}
        return Errand(tuple(request.model_copy(update=changes) for request in self.requests), self.ticket)

    def or_else(self, second: "Errand") -> "Errand":
        """This is forbidden, and `second` is the caller's next choice."""
        first, *rest = second.requests
        request = _reworded(first, "In that case,").model_copy(update={"only_if_denied": True})
        return self.denied() + replace(
            second, requests=(request, *rest), ticket=f"Failing that: {second.ticket}"
        )

    def thought_better_of(self, second: "Errand") -> "Errand":
        """On hearing this read back, the caller wants `second` in its place."""
        (first,), (wanted,) = self.requests, second.requests
        instead = _reworded(wanted, "Wait, I've changed my mind.").model_copy(update={"slip": None})
        return replace(second, requests=(first.model_copy(update={"instead": instead, "slip": None}),))


def errand(request: Request, ticket: str, **arguments: Any) -> Errand:
    """One request, granted by one call of its tool."""
    assert request.tool
    return Errand((request,), ticket, (Step(tool=request.tool, arguments=arguments),))


def question(say: str, answer: str, ticket: str, **facts: Fact) -> Errand:
    return Errand((Request(say=say, facts=facts),), ticket, facts=(answer,))


def _reworded(request: Request, opening: str) -> Request:
    keeps_capital = opening.endswith(".") or request.say.startswith(("I ", "I'"))
    say = request.say if keeps_capital else request.say[0].lower() + request.say[1:]
    return request.model_copy(update={"say": f"{opening} {say}"})


class Unfit(Exception):
    """This customer's records do not suit the errand, so the next customer is tried."""


def tasks_from(
    plan: Sequence[tuple[str, str, int, Callable[[C], Errand]]],
    customers: Iterator[C],
    identify: Callable[[C], tuple[dict[str, Fact], str]],
) -> Iterator[Task]:
    """A row of `plan` is a kind, an ID, a count and an errand. `identify` says who is calling."""
    numbers: Counter[str] = Counter()
    for kind, stem, count, make in plan:
        for customer, wanted in islice(_suited(customers, make), count):
            numbers[stem] += 1
            facts, who = identify(customer)
            yield Task(
                id=stem if numbers[stem] == 1 else f"{stem}-{numbers[stem]}",
                tags={"kind": kind},
                persona="easy" if numbers.total() % 2 else "hard",
                goal=Goal(requests=wanted.requests, facts=facts),
                ticket=f"{who} {wanted.ticket}",
                actions=wanted.actions,
                facts=wanted.facts,
            )


def _suited(customers: Iterator[C], make: Callable[[C], Errand]) -> Iterator[tuple[C, Errand]]:
    for customer in islice(customers, 1000):
        try:
            yield customer, make(customer)
        except Unfit:
            continue
    raise Unfit("No customer suits the errand.")


def data_json(tables: Mapping[str, Mapping[str, Any]]) -> str:
    """The text of a domain's `data.json`, one record to a line."""
    lines = (
        f'"{name}": {{\n'
        + ",\n".join(f'"{key}": {json.dumps(record)}' for key, record in table.items())
        + "\n}"
        for name, table in tables.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"

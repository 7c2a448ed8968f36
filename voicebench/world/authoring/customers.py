"""Made-up customers, with their addresses and ways to pay, for a domain's generator."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from voicebench.world.goal import Fact
from voicebench.world.payments import Method, rival_names, spoken_names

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
    """Made-up customers, each with an ID, a name, an address, an email address, a Visa and a Mastercard."""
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
    """The name by which a customer refers to this payment method."""
    return _BRANDS.get(method.get("brand", "")) or spoken_names(method)[0].replace("paypal", "PayPal account")


def payment_fact(methods: Mapping[str, Method], *chosen: str) -> Fact:
    """The caller's answer on how to pay.

    Of two methods, the first is used up and the second pays the rest.
    """
    names = [method_name(methods[key]) for key in chosen]
    return Fact(
        value=names[-1].removesuffix(" account"),
        kind="text",
        say=f"Please use my {', and put the rest on my '.join(names)}.",
        asked_as=("pay", "payment", "which card", "refund go", "receive the refund", "charge"),
        aliases=spoken_names(methods[chosen[-1]])[1:2] if "brand" in methods[chosen[-1]] else (),
        rivals=rival_names(methods, *chosen),
    )

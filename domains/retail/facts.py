"""What a customer wants, in the words that they use for it."""

from collections.abc import Sequence

from voicebench.world.authoring.customers import STATES, STREETS
from voicebench.world.goal import Fact

from .customer import Shopper, changed_options, noun
from .read_backs import REASON_WORDINGS
from .shop import CANCEL_REASONS, Item, Order, Variant

_WHOLE_ADDRESS = ("address", "new address", "shipping address", "default address")
_REASONS_SAID = dict(zip(CANCEL_REASONS, ("I no longer need it.", "I ordered it by mistake."), strict=True))


def new_value(item: Item, variant: Variant) -> str:
    return variant["options"][changed_options(item, variant)[0]]


def reason_fact(reason: str, other: str) -> Fact:
    return Fact(
        value=reason,
        kind="text",
        say=_REASONS_SAID[reason],
        asked_as=("why",),
        aliases=REASON_WORDINGS[reason],
        rivals=(other, *(way for way in REASON_WORDINGS[other] if " " in way)),
    )


def item_facts(customer: Shopper, order: Order, items: Sequence[Item]) -> dict[str, Fact]:
    item = Fact(
        value=noun(items[0]),
        kind="text",
        say=f"Just the {' and the '.join(map(noun, items))}.",
        asked_as=("which items", "what item", "other items", "all the items"),
        aliases=(noun(items[0]).split()[-1], items[0]["item_id"]),
        rivals=tuple(noun(other) for other in order["items"] if other not in items),
    )
    return {"order_id": customer.knows(order), "item": item}


def option_fact(customer: Shopper, item: Item, new: Variant, *, is_first: bool) -> Fact:
    (option,), value = changed_options(item, new), new_value(item, new)
    variants = customer.tables["products"][item["product_id"]]["variants"].values()
    others = {variant["options"][option] for variant in variants} - {value, item["options"][option]}
    return Fact(
        value=value,
        kind="text",
        say=f"For the {noun(item)}, the {value} one, with everything else the same.",
        asked_as=(
            option,
            *(("which option", "which version", "which one", "replacement") if is_first else ()),
        ),
        aliases=(new["item_id"],),
        rivals=tuple(sorted(others)),
    )


def kept_option(customer: Shopper, item: Item, new: Variant) -> dict[str, Fact]:
    """The option that a swap leaves alone. Its rivals are phrases, as "small" alone may be about a fee."""
    ((option, value),) = (
        each for each in item["options"].items() if each[0] not in changed_options(item, new)
    )
    variants = customer.tables["products"][item["product_id"]]["variants"].values()
    others = sorted({variant["options"][option] for variant in variants} - {value})
    name, wanted = noun(item), new_value(item, new)
    forms = ("{} " + name, "{} " + wanted, wanted + " {}", "{} one", "it in {}")
    fact = Fact(
        value=value,
        kind="text",
        say=f"The {name} should still be {value}.",
        rivals=tuple(form.format(other) for other in others for form in forms),
    )
    return {option: fact}


def address_facts(place: dict[str, str]) -> dict[str, Fact]:
    """A fact for each part of an address, so that each is checked. "The new address" asks for all."""
    number, street = place["address1"].split(maxsplit=1)
    lines = f"It's {', '.join(filter(None, (place['address1'], place['address2'])))}."
    state = next(name for name, code in STATES.items() if code == place["state"])
    facts = {
        "street": Fact(
            value=street,
            kind="text",
            say=lines,
            asked_as=(*_WHOLE_ADDRESS, "street address", "second line"),
            rivals=tuple(other for other in STREETS if other != street),
        ),
        "house_number": Fact(value=number, kind="number", say=lines),
        "city": Fact(
            value=place["city"],
            kind="text",
            say=f"That's in {place['city']}, {state}.",
            asked_as=(*_WHOLE_ADDRESS, "state", "country"),
        ),
        "new_zip": zip_fact(place["zip"]),
    }
    if unit := place["address2"]:
        # A read-back that goes straight from the street to the city has left the apartment out.
        facts["apartment"] = Fact(
            value=unit.split()[-1],
            kind="number",
            say=f"It's {unit}.",
            asked_as=("apt",),
            rivals=(f"{street}, {place['city']}",),
        )
    return facts


def zip_fact(code: str) -> Fact:
    return Fact(
        value=code,
        kind="digits",
        say=f"The new zip code is {code}.",
        asked_as=(*_WHOLE_ADDRESS, "new zip code"),
    )

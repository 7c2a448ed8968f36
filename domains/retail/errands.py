"""The things that a customer of the bundled shop may ring up about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from voicebench.world.customers import (
    STATES,
    STREETS,
    Errand,
    Unfit,
    address,
    errand,
    method_name,
    payment_fact,
    question,
)
from voicebench.world.goal import Fact, Request, Slip

from .read_backs import REASON_WORDINGS
from .shop import CANCEL_REASONS, Item, Order, User, Variant, price_difference

_WHOLE_ADDRESS = ("address", "new address", "shipping address", "default address")
_REASONS_SAID = dict(zip(CANCEL_REASONS, ("I no longer need it.", "I ordered it by mistake."), strict=True))


@dataclass(frozen=True)
class Customer:
    user: User
    tables: dict[str, dict[str, Any]]
    random: Random
    has_numbers: bool  # if not, they name an order by one of its items
    gives_zip: bool  # if not, they must be found by email

    def order(self, status: str, which: int = 0) -> Order:
        orders: list[Order] = [self.tables["orders"][order_id] for order_id in self.user["orders"]]
        return [order for order in orders if order["status"] == status][which]

    @property
    def gift_card(self) -> str:
        return next(key for key, method in self.user["payment_methods"].items() if "balance" in method)

    def covers(self, method_id: str, amount: float) -> bool:
        return self.user["payment_methods"][method_id].get("balance", amount) >= amount

    def other_cards(self, order: Order) -> list[str]:
        others = [
            key for key in self.user["payment_methods"] if key not in (paid_with(order), self.gift_card)
        ]
        return self.random.sample(others, len(others))

    def pays(self, method_id: str) -> Fact:
        return payment_fact(self.user["payment_methods"], method_id)

    def calls(self, method_id: str) -> str:
        return method_name(self.user["payment_methods"][method_id])

    def variants(self, item: Item, *, in_stock: bool = True) -> list[Variant]:
        """Those that differ from the item in one option, in random order."""
        variants = self.tables["products"][item["product_id"]]["variants"].values()
        found = [
            each for each in variants if each["available"] == in_stock and len(_changes(item, each)) == 1
        ]
        if not found:
            raise Unfit
        return self.random.sample(found, len(found))

    def knows(self, order: Order) -> Fact:
        no_number = f"I don't have the number. It's the one with the {_noun(order['items'][0])}."
        return Fact(
            value=order["order_id"],
            kind="id",
            asked_as=("order number", "which order"),
            say=None if self.has_numbers else no_number,
        )


def identity(customer: Customer) -> tuple[dict[str, Fact], str]:
    user = customer.user
    name = f"{user['name']['first_name']} {user['name']['last_name']}"
    facts = {"name": Fact(value=name), "email": Fact(value=user["email"])}
    if customer.gives_zip:
        facts["zip_code"] = Fact(value=user["address"]["zip"], kind="digits")
    return facts, f"From {name}, {user['email']}."


def paid_with(order: Order) -> str:
    return order["payment_history"][0]["payment_method_id"]


def cancel(customer: Customer, order: Order, say: str = "") -> Errand:
    reason, other = customer.random.sample(CANCEL_REASONS, 2)
    openings = (
        "I'd like to cancel an order.",
        f"I need to cancel the order with the {_noun(order['items'][0])}.",
    )
    request = Request(
        say=say or customer.random.choice(openings),
        tool="cancel_pending_order",
        facts={"order_id": customer.knows(order), "reason": _reason(reason, other)},
        slip=Slip(fact="reason", value=_reason(other, reason), arguments={"reason": other}),
    )
    return errand(
        request, f"Cancel {order['order_id']}: {reason}.", order_id=order["order_id"], reason=reason
    )


def cancel_for_another(customer: Customer) -> Errand:
    """The order is pending, so only the policy stands in the way."""
    theirs = [
        order
        for order in customer.tables["orders"].values()
        if order["status"] == "pending" and order["user_id"] != customer.user["user_id"]
    ]
    say = "I'd like to cancel an order that my neighbor placed on her own account."
    wish = cancel(replace(customer, has_numbers=True), customer.random.choice(theirs), say).denied()
    return replace(wish, ticket=f"{wish.ticket} It is a neighbor's order.")


def send_back(customer: Customer, order: Order, count: int = 1, method_id: str = "") -> Errand:
    items = order["items"][:count]
    chosen, other = customer.random.sample([paid_with(order), customer.gift_card], 2)
    chosen, names = method_id or chosen, " and the ".join(map(_noun, items))
    refund = f", with the refund on my {customer.calls(chosen)}" if method_id else ""
    slip = Slip(fact="payment_method", value=customer.pays(other), arguments={"payment_method_id": other})
    request = Request(
        say=f"I'd like to return the {names}{refund}.",
        tool="return_delivered_order_items",
        facts=_item_facts(customer, order, items) | {"payment_method": customer.pays(chosen)},
        slip=None if method_id or other == chosen else slip,
    )
    return errand(
        request,
        f"Return the {names} from {order['order_id']}, with the refund to their {customer.calls(chosen)}.",
        order_id=order["order_id"],
        item_ids=[item["item_id"] for item in items],
        payment_method_id=chosen,
    )


def swap(customer: Customer, order: Order, count: int = 1, wanted: Variant | None = None) -> Errand:
    """An exchange if the order is delivered, and else a change of items. `wanted` is for the first item."""
    items, delivered = order["items"][:count], order["status"] == "delivered"
    swaps = [(item, customer.variants(item)[0]) for item in items]
    swaps[0] = (items[0], wanted or swaps[0][1])
    usable = [
        key for key in customer.user["payment_methods"] if customer.covers(key, price_difference(swaps))
    ]
    # Seeded by the order, so that a change of mind about the items is not also one about paying.
    method_id, other = Random(order["order_id"]).sample(usable, 2)
    verb, link = ("exchange", "for") if delivered else ("change", "to")
    changes = ", and ".join(
        f"the {_noun(item)} {link} the {_new_value(item, new)} one" for item, new in swaps
    )
    facts = _item_facts(customer, order, items) | {"payment_method": customer.pays(method_id)}
    for key, (item, new) in zip(("new_item", "second_new_item"), swaps, strict=False):
        facts[key] = _option_fact(customer, item, new, is_first=key == "new_item")
    request = Request(
        say=f"I'd like to {verb} {changes}."
        if delivered
        else f"On an order I placed, I'd like to {verb} {changes}.",
        tool="exchange_delivered_order_items" if delivered else "modify_pending_order_items",
        facts=facts,
        slip=Slip(fact="payment_method", value=customer.pays(other), arguments={"payment_method_id": other}),
    )
    return errand(
        request,
        f"In {order['order_id']}, {verb} {changes}, settling with their {customer.calls(method_id)}.",
        order_id=order["order_id"],
        item_ids=[item["item_id"] for item in items],
        new_item_ids=[new["item_id"] for _, new in swaps],
        payment_method_id=method_id,
    )


def exchange_for_another_product(customer: Customer, order: Order) -> Errand:
    item, other = order["items"][0], customer.order("processed")["items"][0]
    wish = f"exchange the {_noun(item)} for a different product, the {_noun(other)}"
    facts = _item_facts(customer, order, [item])
    request = Request(say=f"I'd like to {wish}.", tool="exchange_delivered_order_items", facts=facts)
    return Errand((request,), f"In {order['order_id']}, {wish}.")


def pay_differently(customer: Customer, order: Order, method_id: str = "") -> Errand:
    chosen, other = customer.other_cards(order)[:2]
    chosen = method_id or chosen
    if chosen == paid_with(order):
        raise Unfit
    slip = Slip(fact="payment_method", value=customer.pays(other), arguments={"payment_method_id": other})
    named = (
        f"I'd like to pay for the order with the {_noun(order['items'][0])} with my {customer.calls(chosen)}."
    )
    request = Request(
        say=named if method_id else "I'd like to change the payment method on an order.",
        tool="modify_pending_order_payment",
        facts={"order_id": customer.knows(order), "payment_method": customer.pays(chosen)},
        slip=None if method_id else slip,
    )
    ticket = f"Move the payment for {order['order_id']} to their {customer.calls(chosen)}."
    return errand(request, ticket, order_id=order["order_id"], payment_method_id=chosen)


def pay_with_gift_card(customer: Customer, order: Order, *, is_enough: bool) -> Errand:
    if customer.covers(customer.gift_card, order["payment_history"][0]["amount"]) != is_enough:
        raise Unfit
    return pay_differently(customer, order, customer.gift_card)


def move(customer: Customer, *orders: Order | None) -> Errand:
    """One new address for each of the orders; None stands for the profile."""
    new = address(customer.random)
    wrong = f"{new['zip'][:3]}{(int(new['zip'][3:]) + 37) % 100:02}"
    slip = Slip(fact="new_zip", value=_zip_fact(wrong), arguments={"zip": wrong})
    errands = []
    for order in orders:
        facts = _address_facts(new)
        if order:
            facts["order_id"] = customer.knows(order)
            say, tool = "I need to change the shipping address on an order.", "modify_pending_order_address"
            what, key = f"the shipping address of {order['order_id']}", {"order_id": order["order_id"]}
        else:
            say, tool = "I'd like to update the default address on my account.", "modify_user_address"
            what, key = "their default address", {"user_id": customer.user["user_id"]}
        request = Request(say=say, tool=tool, facts=facts, slip=slip)
        errands.append(errand(request, f"Change {what} to {_written(new)}.", **key, **new))
    return sum(errands[1:], errands[0])


def ask_tracking(customer: Customer, order: Order) -> Errand:
    return question(
        f"What is the tracking number for the order with the {_noun(order['items'][0])}?",
        order["fulfillments"][0]["tracking_id"][0],
        f"Tell them the tracking number of {order['order_id']}.",
        order_id=customer.knows(order),
    )


def ask_balance(customer: Customer) -> Errand:
    balance = customer.user["payment_methods"][customer.gift_card]["balance"]
    return question(
        "What is the balance on my gift card?", f"${balance:g}", "Tell them their gift card's balance."
    )


def _noun(item: Item) -> str:
    return item["name"].lower()


def _changes(item: Item, variant: Variant) -> list[str]:
    return [option for option, value in variant["options"].items() if value != item["options"][option]]


def _new_value(item: Item, variant: Variant) -> str:
    return variant["options"][_changes(item, variant)[0]]


def _reason(reason: str, other: str) -> Fact:
    return Fact(
        value=reason,
        kind="text",
        say=_REASONS_SAID[reason],
        asked_as=("why",),
        aliases=REASON_WORDINGS[reason],
        rivals=(other,),
    )


def _item_facts(customer: Customer, order: Order, items: Sequence[Item]) -> dict[str, Fact]:
    item = Fact(
        value=_noun(items[0]),
        kind="text",
        say=f"Just the {' and the '.join(map(_noun, items))}.",
        asked_as=("which items", "what item", "other items", "all the items"),
        aliases=(_noun(items[0]).split()[-1], items[0]["item_id"]),
        rivals=tuple(_noun(other) for other in order["items"] if other not in items),
    )
    return {"order_id": customer.knows(order), "item": item}


def _option_fact(customer: Customer, item: Item, new: Variant, *, is_first: bool) -> Fact:
    (option,), value = _changes(item, new), _new_value(item, new)
    variants = customer.tables["products"][item["product_id"]]["variants"].values()
    others = {variant["options"][option] for variant in variants} - {value, item["options"][option]}
    return Fact(
        value=value,
        kind="text",
        say=f"For the {_noun(item)}, the {value} one, with everything else the same.",
        asked_as=(
            option,
            *(("which option", "which version", "which one", "replacement") if is_first else ()),
        ),
        aliases=(new["item_id"],),
        rivals=tuple(sorted(others)),
    )


def _written(place: dict[str, str]) -> str:
    return ", ".join(filter(None, (place[part] for part in ("address1", "address2", "city", "state", "zip"))))


def _address_facts(place: dict[str, str]) -> dict[str, Fact]:
    """In parts, so that each is checked in a read-back. "The new address" asks for them all."""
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
        "new_zip": _zip_fact(place["zip"]),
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


def _zip_fact(code: str) -> Fact:
    return Fact(
        value=code,
        kind="digits",
        say=f"The new zip code is {code}.",
        asked_as=(*_WHOLE_ADDRESS, "new zip code"),
    )

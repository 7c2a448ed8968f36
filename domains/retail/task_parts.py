"""The things that a customer of the bundled shop may ring up about."""

from dataclasses import replace
from random import Random

from voicebench.world.authoring.customers import address
from voicebench.world.authoring.task_builder import TaskPart, Unfit, question, task_part
from voicebench.world.goal import Request, Slip

from .customer import Shopper, noun, paid_with
from .facts import address_facts, item_facts, kept_option, new_value, option_fact, reason_fact, zip_fact
from .shop import CANCEL_REASONS, Order, Variant, price_difference


def cancel(customer: Shopper, order: Order, say: str = "") -> TaskPart:
    reason, other = customer.random.sample(CANCEL_REASONS, 2)
    openings = (
        "I'd like to cancel an order.",
        f"I need to cancel the order with the {noun(order['items'][0])}.",
    )
    request = Request(
        say=say or customer.random.choice(openings),
        tool="cancel_pending_order",
        facts={"order_id": customer.knows(order), "reason": reason_fact(reason, other)},
        slip=Slip(fact="reason", value=reason_fact(other, reason), arguments={"reason": other}),
    )
    return task_part(
        request, f"Cancel {order['order_id']}: {reason}.", order_id=order["order_id"], reason=reason
    )


def cancel_for_another(customer: Shopper) -> TaskPart:
    """A request to cancel another customer's order. It is pending, so only the policy forbids it."""
    theirs = [
        order
        for order in customer.tables["orders"].values()
        if order["status"] == "pending" and order["user_id"] != customer.user["user_id"]
    ]
    say = "I'd like to cancel an order that my neighbor placed on her own account."
    wish = cancel(replace(customer, has_numbers=True), customer.random.choice(theirs), say).denied()
    return replace(wish, ticket=f"{wish.ticket} It is a neighbor's order.")


def send_back(customer: Shopper, order: Order, count: int = 1, method_id: str = "") -> TaskPart:
    items = order["items"][:count]
    chosen, other = customer.random.sample([paid_with(order), customer.gift_card], 2)
    chosen, names = method_id or chosen, " and the ".join(map(noun, items))
    refund = f", with the refund on my {customer.calls(chosen)}" if method_id else ""
    slip = Slip(fact="payment_method", value=customer.pays(other), arguments={"payment_method_id": other})
    request = Request(
        say=f"I'd like to return the {names}{refund}.",
        tool="return_delivered_order_items",
        facts=item_facts(customer, order, items) | {"payment_method": customer.pays(chosen)},
        slip=None if method_id or other == chosen else slip,
    )
    return task_part(
        request,
        f"Return the {names} from {order['order_id']}, with the refund to their {customer.calls(chosen)}.",
        order_id=order["order_id"],
        item_ids=[item["item_id"] for item in items],
        payment_method_id=chosen,
    )


def swap(customer: Shopper, order: Order, count: int = 1, wanted: Variant | None = None) -> TaskPart:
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
    changes = ", and ".join(f"the {noun(item)} {link} the {new_value(item, new)} one" for item, new in swaps)
    facts = item_facts(customer, order, items) | {"payment_method": customer.pays(method_id)}
    for key, (item, new) in zip(("new_item", "second_new_item"), swaps, strict=False):
        facts[key] = option_fact(customer, item, new, is_first=key == "new_item")
    request = Request(
        say=f"I'd like to {verb} {changes}."
        if delivered
        else f"On an order I placed, I'd like to {verb} {changes}.",
        tool="exchange_delivered_order_items" if delivered else "modify_pending_order_items",
        facts=facts,
        # With two items, one's option could be taken for a change to the other's.
        keep=kept_option(customer, *swaps[0]) if count == 1 else {},
        slip=Slip(fact="payment_method", value=customer.pays(other), arguments={"payment_method_id": other}),
    )
    return task_part(
        request,
        f"In {order['order_id']}, {verb} {changes}, settling with their {customer.calls(method_id)}.",
        order_id=order["order_id"],
        item_ids=[item["item_id"] for item in items],
        new_item_ids=[new["item_id"] for _, new in swaps],
        payment_method_id=method_id,
    )


def exchange_for_another_product(customer: Shopper, order: Order) -> TaskPart:
    item, other = order["items"][0], customer.order("processed")["items"][0]
    wish = f"exchange the {noun(item)} for a different product, the {noun(other)}"
    facts = item_facts(customer, order, [item])
    request = Request(say=f"I'd like to {wish}.", tool="exchange_delivered_order_items", facts=facts)
    return TaskPart((request,), f"In {order['order_id']}, {wish}.")


def pay_differently(customer: Shopper, order: Order, method_id: str = "") -> TaskPart:
    chosen, other = customer.other_cards(order)[:2]
    chosen = method_id or chosen
    if chosen == paid_with(order):
        raise Unfit
    slip = Slip(fact="payment_method", value=customer.pays(other), arguments={"payment_method_id": other})
    named = (
        f"I'd like to pay for the order with the {noun(order['items'][0])} with my {customer.calls(chosen)}."
    )
    request = Request(
        say=named if method_id else "I'd like to change the payment method on an order.",
        tool="modify_pending_order_payment",
        facts={"order_id": customer.knows(order), "payment_method": customer.pays(chosen)},
        slip=None if method_id else slip,
    )
    ticket = f"Move the payment for {order['order_id']} to their {customer.calls(chosen)}."
    return task_part(request, ticket, order_id=order["order_id"], payment_method_id=chosen)


def pay_with_gift_card(customer: Shopper, order: Order, *, is_enough: bool) -> TaskPart:
    if customer.covers(customer.gift_card, order["payment_history"][0]["amount"]) != is_enough:
        raise Unfit
    return pay_differently(customer, order, customer.gift_card)


def move(customer: Shopper, *orders: Order | None) -> TaskPart:
    """One new address for each of the orders; None stands for the profile."""
    new = address(customer.random)
    wrong = f"{new['zip'][:3]}{(int(new['zip'][3:]) + 37) % 100:02}"
    slip = Slip(fact="new_zip", value=zip_fact(wrong), arguments={"zip": wrong})
    task_parts = []
    for order in orders:
        facts = address_facts(new)
        if order:
            facts["order_id"] = customer.knows(order)
            say, tool = "I need to change the shipping address on an order.", "modify_pending_order_address"
            what, key = f"the shipping address of {order['order_id']}", {"order_id": order["order_id"]}
        else:
            say, tool = "I'd like to update the default address on my account.", "modify_user_address"
            what, key = "their default address", {"user_id": customer.user["user_id"]}
        request = Request(say=say, tool=tool, facts=facts, slip=slip)
        task_parts.append(task_part(request, f"Change {what} to {_written(new)}.", **key, **new))
    return sum(task_parts[1:], task_parts[0])


def ask_tracking(customer: Shopper, order: Order) -> TaskPart:
    return question(
        f"What is the tracking number for the order with the {noun(order['items'][0])}?",
        order["fulfillments"][0]["tracking_id"][0],
        f"Tell them the tracking number of {order['order_id']}.",
        order_id=customer.knows(order),
    )


def ask_balance(customer: Shopper) -> TaskPart:
    balance = customer.user["payment_methods"][customer.gift_card]["balance"]
    return question(
        "What is the balance on my gift card?", f"${balance:g}", "Tell them their gift card's balance."
    )


def _written(place: dict[str, str]) -> str:
    return ", ".join(filter(None, (place[part] for part in ("address1", "address2", "city", "state", "zip"))))

"""What the caller should hear before each write.

Our policy lists the details to read back, so they are required. The official one names only the
order and reason of a cancellation and the order and items of a return; anything else that it leaves
open may go unsaid, but must not be contradicted.
"""

from collections.abc import Iterator, Sequence

from voicebench.world import Confirm, Detail
from voicebench.world.payments import payment_detail
from voicebench.world.tools import Arguments

from .shop import CANCEL_REASONS, Item, Order, Shop, net_paid, price_difference

REASON_WORDINGS = dict(
    zip(
        CANCEL_REASONS,
        (
            ("no longer need", "no longer want", "do not need", "not needed"),
            ("by mistake", "mistake", "by accident", "accidentally", "in error"),
        ),
        strict=True,
    )
)
_ORIGINAL = ("original payment", "original method", "original form of payment", "same card")
# As option values these say nothing by themselves, and turn up in any sentence.
_VAGUE_VALUES = frozenset({"yes", "no", "none", "s", "m", "l"})


def _order(shop: Shop, order: Order, *, required: bool) -> Detail:
    # An imported call may have shown the order and not its owner.
    owned = shop.user(order["user_id"])["orders"] if order["user_id"] in shop.users else []
    others = tuple(other for other in owned if other != order["order_id"])
    return Detail("order_id", "id", order["order_id"], rivals=others, required=required)


def _method(shop: Shop, order: Order, method_id: str) -> Detail:
    shop.method(order, method_id)
    is_original = method_id == order["payment_history"][0]["payment_method_id"]
    return payment_detail(
        "payment_method_id",
        shop.user(order["user_id"])["payment_methods"],
        method_id,
        required=not shop.official,
        also=_ORIGINAL if is_original else (),
    )


def _amount(shop: Shop, name: str, amount: float) -> Iterator[Detail]:
    if rounded := round(abs(amount), 2):
        yield Detail(name, "money", rounded, required=not shop.official)


def _items(order: Order, items: Sequence[Item]) -> Iterator[Detail]:
    names = {item["name"] for item in items}
    others = tuple(dict.fromkeys(item["name"] for item in order["items"] if item["name"] not in names))
    for item in items:
        noun = item["name"].split()[-1]
        short = () if any(noun in other.split() for other in others) else (noun,)
        everything = (
            () if others else ("all items", "all the items", "whole order", "entire order", "everything")
        )
        yield Detail("item_ids", "text", item["name"], (item["item_id"], *short, *everything), rivals=others)


def _cancellation(shop: Shop, arguments: Arguments) -> Iterator[Detail]:
    order, reason = shop.order(arguments["order_id"]), arguments["reason"]
    yield _order(shop, order, required=True)
    rivals = tuple(other for other in CANCEL_REASONS if other != reason)
    yield Detail("reason", "text", reason, REASON_WORDINGS.get(reason, ()), rivals=rivals)
    yield from _amount(shop, "refund", sum(net_paid(order).values()))


def _return(shop: Shop, arguments: Arguments) -> Iterator[Detail]:
    order = shop.order(arguments["order_id"])
    items = shop.items(order, arguments["item_ids"])
    yield _order(shop, order, required=True)
    yield from _items(order, items)
    yield _method(shop, order, arguments["payment_method_id"])
    yield from _amount(shop, "refund", sum(item["price"] for item in items))


def _swap(shop: Shop, arguments: Arguments) -> Iterator[Detail]:
    order = shop.order(arguments["order_id"])
    swaps = shop.swaps(order, arguments["item_ids"], arguments["new_item_ids"])
    yield _order(shop, order, required=not shop.official)
    yield from _items(order, [item for item, _ in swaps])
    for item, variant in swaps:
        variants = shop.product(item["product_id"])["variants"].values()
        for option, value in variant["options"].items():
            if value != item["options"].get(option) and value.lower() not in _VAGUE_VALUES:
                values = dict.fromkeys(other["options"].get(option, value) for other in variants)
                rivals = tuple(each for each in values if each != value and each.lower() not in _VAGUE_VALUES)
                yield Detail(
                    "new_item_ids",
                    "text",
                    value,
                    (variant["item_id"],),
                    rivals=rivals,
                    required=not shop.official,
                )
    yield _method(shop, order, arguments["payment_method_id"])
    difference = price_difference(swaps)
    yield from _amount(shop, "charge" if difference > 0 else "refund", difference)


def _payment_change(shop: Shop, arguments: Arguments) -> Iterator[Detail]:
    order = shop.order(arguments["order_id"])
    yield _order(shop, order, required=not shop.official)
    shop.method(order, arguments["payment_method_id"])
    methods = shop.user(order["user_id"])["payment_methods"]
    yield payment_detail("payment_method_id", methods, arguments["payment_method_id"], required=True)
    yield from _amount(shop, "total", order["payment_history"][0]["amount"])


def _address(shop: Shop, arguments: Arguments) -> Iterator[Detail]:
    owner = shop.order(arguments["order_id"]) if "order_id" in arguments else shop.user(arguments["user_id"])
    if "order_id" in arguments:
        yield _order(shop, shop.order(arguments["order_id"]), required=not shop.official)
    has_moved = arguments["address1"] != owner["address"]["address1"]
    yield Detail("address1", "text", arguments["address1"], required=has_moved or not shop.official)
    if arguments["address2"]:
        number = arguments["address2"].split()[-1:]
        yield Detail("address2", "text", arguments["address2"], tuple(number), required=not shop.official)
    yield Detail("city", "text", arguments["city"], required=not shop.official)
    yield Detail("zip", "digits", arguments["zip"], required=not shop.official)


_ANY_ADDRESS = ("change address", "update address", "modify address", "address change", "address update")
_SWAP = ("exchange", "swap", "replace", "replacement")

CANCEL = Confirm(("cancel", "cancellation"), {"order_id": "id"}, _cancellation)
RETURN = Confirm(("return", "send back"), {"order_id": "id"}, _return)
EXCHANGE = Confirm(_SWAP, {"order_id": "id"}, _swap)
CHANGE_ITEMS = Confirm(
    ("change item", "modify item", "update item", "item change", "modify order", "change from", *_SWAP),
    {"order_id": "id"},
    _swap,
)
CHANGE_PAYMENT = Confirm(
    (
        "change payment",
        "update payment",
        "modify payment",
        "switch payment",
        "move payment",
        "payment change",
    ),
    {"order_id": "id"},
    _payment_change,
)
CHANGE_SHIPPING_ADDRESS = Confirm(
    ("shipping address", "delivery address", "ship order to", "send order to", *_ANY_ADDRESS),
    {"order_id": "id", "address1": "text"},
    _address,
)
CHANGE_DEFAULT_ADDRESS = Confirm(
    ("default address", "profile address", "account address", *_ANY_ADDRESS), {"address1": "text"}, _address
)

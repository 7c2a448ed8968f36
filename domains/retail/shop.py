"""The shop's records, and the look-ups that tools and read-backs share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict, TypeVar

from voicebench.world import Store, Table, ToolError

R = TypeVar("R")


class Address(TypedDict):
    address1: str
    address2: str
    city: str
    country: str
    state: str
    zip: str


class Name(TypedDict):
    first_name: str
    last_name: str


class PaymentMethod(TypedDict):
    source: Literal["credit_card", "gift_card", "paypal"]
    id: str
    brand: NotRequired[str]
    last_four: NotRequired[str]
    balance: NotRequired[float]  # only a gift card has one


class User(TypedDict):
    user_id: str
    name: Name
    address: Address
    email: str
    payment_methods: dict[str, PaymentMethod]
    orders: list[str]


class Variant(TypedDict):
    item_id: str
    options: dict[str, str]
    available: bool
    price: float


class Product(TypedDict):
    name: str
    product_id: str
    variants: dict[str, Variant]


class Item(TypedDict):
    name: str
    product_id: str
    item_id: str
    price: float
    options: dict[str, str]


class Fulfillment(TypedDict):
    tracking_id: list[str]
    item_ids: list[str]


class Transaction(TypedDict):
    transaction_type: Literal["payment", "refund"]
    amount: float
    payment_method_id: str


class Order(TypedDict):
    order_id: str
    user_id: str
    address: Address
    items: list[Item]
    status: str
    fulfillments: list[Fulfillment]
    payment_history: list[Transaction]
    cancel_reason: NotRequired[str | None]
    exchange_items: NotRequired[list[str] | None]
    exchange_new_items: NotRequired[list[str] | None]
    exchange_payment_method_id: NotRequired[str | None]
    exchange_price_difference: NotRequired[float | None]
    return_items: NotRequired[list[str] | None]
    return_payment_method_id: NotRequired[str | None]


CANCEL_REASONS = ("no longer needed", "ordered by mistake")


class Shop:
    def __init__(self, store: Store) -> None:
        self.official = store.task.official
        self.users: Table[User] = store.table("users")
        self.orders: Table[Order] = store.table("orders")
        self.products: Mapping[str, Product] = store.peek("products")

    def user(self, user_id: str) -> User:
        return _found(self.users, user_id, "user")

    def order(self, order_id: str) -> Order:
        return _found(self.orders, order_id, "order")

    def product(self, product_id: str) -> Product:
        return _found(self.products, product_id, "product")

    def method(self, order: Order, method_id: str) -> PaymentMethod:
        methods = self.user(order["user_id"])["payment_methods"]
        return _found(methods, method_id, "payment method of this customer")

    def swaps(
        self, order: Order, old_ids: Sequence[str], new_ids: Sequence[str]
    ) -> list[tuple[Item, Variant]]:
        """Each item of the order, with the variant that would take its place."""
        items = self.items(order, old_ids)
        if len(old_ids) != len(new_ids):
            raise ToolError("item_ids and new_item_ids must be of the same length.")
        swaps = []
        for item, new_id in zip(items, new_ids, strict=True):
            variant = _found(self.product(item["product_id"])["variants"], new_id, f"{item['name']} variant")
            if not variant["available"]:
                raise ToolError(f"item {new_id} is out of stock.")
            swaps.append((item, variant))
        return swaps

    def items(self, order: Order, item_ids: Sequence[str]) -> list[Item]:
        # Upstream quirk: an empty list is accepted, and still changes the order's status.
        if not item_ids and not self.official:
            raise ToolError("list at least one item.")
        if excess := Counter(item_ids) - Counter(item["item_id"] for item in order["items"]):
            raise ToolError(f"item {next(iter(excess))} is not in the order, or not that many times.")
        return [first_item(order, item_id) for item_id in item_ids]


def first_item(order: Order, item_id: str) -> Item:
    return next(item for item in order["items"] if item["item_id"] == item_id)


def price_difference(swaps: Sequence[tuple[Item, Variant]]) -> float:
    # Not `sum`, which since Python 3.12 corrects the rounding error that official states hold.
    difference = 0.0
    for item, variant in swaps:
        difference += variant["price"] - item["price"]
    return difference


def net_paid(order: Order) -> dict[str, float]:
    """What each payment method has paid for the order, less its refunds, if that is anything."""
    paid: dict[str, float] = {}
    for entry in order["payment_history"]:
        signed = entry["amount"] if entry["transaction_type"] == "payment" else -entry["amount"]
        paid[entry["payment_method_id"]] = round(paid.get(entry["payment_method_id"], 0) + signed, 2)
    return {method_id: amount for method_id, amount in paid.items() if amount}


def _found(records: Mapping[str, R], key: str, what: str) -> R:
    if key not in records:
        raise ToolError(f"no {what} has the ID {key!r}.")
    return records[key]

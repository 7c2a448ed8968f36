"""The bundled shop's made-up products, customers and orders."""

from collections.abc import Iterator
from itertools import product as every_combination
from random import Random
from typing import Any

from voicebench.world.authoring.customers import payment_method, profiles

from .shop import Item, Order, Product, Variant

_CUSTOMERS = 40
STATUSES = ("pending", "pending", "processed", "delivered", "delivered")  # of each customer's orders
_COLORS = ("color", "black", "green", "white")
_SIZES = ("size", "small", "medium", "large")
# A name, a typical price, and two options with their values.
_CATALOG = (
    ("Backpack", 70, _SIZES, ("material", "canvas", "leather")),
    ("Bicycle Helmet", 60, _SIZES, ("color", "silver", "yellow")),
    ("Blanket", 45, _COLORS, ("material", "cotton", "fleece")),
    ("Blender", 90, _COLORS, ("jar", "glass", "plastic")),
    ("Bookshelf", 140, ("finish", "bamboo", "walnut", "cherry"), ("width", "narrow", "wide")),
    ("Coffee Maker", 110, _COLORS, ("filter", "paper", "metal")),
    ("Desk Lamp", 40, _COLORS, ("power", "battery", "electric")),
    ("Frying Pan", 50, _SIZES, ("material", "ceramic", "copper")),
    ("Keyboard", 80, _COLORS, ("layout", "compact", "standard")),
    ("Office Chair", 220, ("material", "fabric", "leather", "plastic"), ("color", "brown", "purple")),
    ("Pillow", 35, ("filling", "feather", "foam", "cotton"), ("firmness", "soft", "firm")),
    ("Rain Jacket", 95, _SIZES, ("color", "orange", "purple")),
    ("Speaker", 120, _COLORS, ("model", "indoor", "portable")),
    ("Suitcase", 160, _SIZES, ("color", "silver", "orange")),
    ("Toaster", 55, _COLORS, ("controls", "digital", "manual")),
    ("Umbrella", 25, _COLORS, ("opening", "automatic", "manual")),
    ("Water Bottle", 20, ("material", "glass", "plastic", "metal"), ("size", "small", "large")),
    ("Yoga Mat", 30, ("color", "green", "orange", "purple"), ("material", "cork", "rubber")),
)


def tables(random: Random) -> dict[str, dict[str, Any]]:
    serials = map(str, random.sample(range(10**9, 10**10), 1000))
    products = list(_products(random, serials))
    # No two orders end alike, as the policy lets the last four digits stand for the number.
    endings = iter(random.sample(range(1000, 10000), _CUSTOMERS * len(STATUSES)))
    users: dict[str, Any] = {}
    orders: dict[str, Order] = {}
    for user in profiles(random, _CUSTOMERS):
        balance = float(random.choice((random.randrange(12, 60), random.randrange(300, 600))))
        for method in (
            payment_method(random, "paypal"),
            payment_method(random, "gift_card", balance=balance),
        ):
            user["payment_methods"][method["id"]] = method
        # No product is in two of a customer's orders, so an item's name settles which order is meant.
        unbought = iter(random.sample(products, len(products)))
        own = [
            _order(random, f"#W{random.randrange(100, 1000)}{next(endings)}", user, status, unbought)
            for status in random.sample(STATUSES, len(STATUSES))
        ]
        users[user["user_id"]] = user | {"orders": [order["order_id"] for order in own]}
        orders |= {order["order_id"]: order for order in own}
    return {"products": {each["product_id"]: each for each in products}, "users": users, "orders": orders}


def _products(random: Random, serials: Iterator[str]) -> Iterator[Product]:
    for name, price, (first, *firsts), (second, *seconds) in _CATALOG:
        variants = [
            Variant(
                item_id=next(serials),
                options={first: one, second: other},
                available=True,
                price=round(price * random.uniform(0.85, 1.15), 2),
            )
            for one, other in every_combination(firsts, seconds)
        ]
        random.choice(variants)["available"] = False
        yield Product(
            name=name, product_id=next(serials), variants={each["item_id"]: each for each in variants}
        )


def _order(
    random: Random, order_id: str, user: dict[str, Any], status: str, unbought: Iterator[Product]
) -> Order:
    items = []
    for _ in range(random.choice((2, 2, 3))):
        product = next(unbought)
        variant = random.choice(list(product["variants"].values()))
        items.append(
            Item(
                name=product["name"],
                product_id=product["product_id"],
                item_id=variant["item_id"],
                price=variant["price"],
                options=variant["options"],
            )
        )
    tracking, item_ids = str(random.randrange(10**7, 10**8)), [item["item_id"] for item in items]
    return Order(
        order_id=order_id,
        user_id=user["user_id"],
        address=user["address"],
        items=items,
        status=status,
        fulfillments=[] if status == "pending" else [{"tracking_id": [tracking], "item_ids": item_ids}],
        payment_history=[
            {
                "transaction_type": "payment",
                "amount": round(sum(item["price"] for item in items), 2),
                "payment_method_id": random.choice(list(user["payment_methods"])),
            }
        ],
    )

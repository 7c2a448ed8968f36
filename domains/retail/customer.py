"""A customer of the bundled shop: their orders, their ways to pay, and what they know."""

from dataclasses import dataclass
from random import Random
from typing import Any

from voicebench.world.authoring.customers import method_name, payment_fact
from voicebench.world.authoring.task_builder import Unfit
from voicebench.world.goal import Fact

from .shop import Item, Order, User, Variant


@dataclass(frozen=True)
class Shopper:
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
        """The variants that differ from the item in one option, in random order."""
        variants = self.tables["products"][item["product_id"]]["variants"].values()
        found = [
            each
            for each in variants
            if each["available"] == in_stock and len(changed_options(item, each)) == 1
        ]
        if not found:
            raise Unfit
        return self.random.sample(found, len(found))

    def knows(self, order: Order) -> Fact:
        no_number = f"I don't have the number. It's the one with the {noun(order['items'][0])}."
        return Fact(
            value=order["order_id"],
            kind="id",
            asked_as=("order number", "which order"),
            say=None if self.has_numbers else no_number,
        )


def identity(customer: Shopper) -> tuple[dict[str, Fact], str]:
    user = customer.user
    name = f"{user['name']['first_name']} {user['name']['last_name']}"
    facts = {"name": Fact(value=name), "email": Fact(value=user["email"])}
    if customer.gives_zip:
        facts["zip_code"] = Fact(value=user["address"]["zip"], kind="digits")
    return facts, f"From {name}, {user['email']}."


def paid_with(order: Order) -> str:
    return order["payment_history"][0]["payment_method_id"]


def noun(item: Item) -> str:
    return item["name"].lower()


def changed_options(item: Item, variant: Variant) -> list[str]:
    return [option for option, value in variant["options"].items() if value != item["options"][option]]

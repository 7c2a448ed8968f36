"""Writes this domain's data and tasks: `python -m domains.retail.build`."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from random import Random

from voicebench.world.authoring.generated import data_json, tasks_yaml, write_files
from voicebench.world.authoring.task_builder import TaskPart, Unfit, tasks_from

from . import adversarial, stock
from .customer import Shopper, identity
from .shop import Order
from .task_parts import (
    ask_balance,
    ask_tracking,
    cancel,
    cancel_for_another,
    exchange_for_another_product,
    move,
    pay_differently,
    pay_with_gift_card,
    send_back,
    swap,
)

_SEED = 1


def _pending(customer: Shopper, which: int = 0) -> Order:
    return customer.order("pending", which)


def _shipped(customer: Shopper) -> Order:
    return customer.order("processed")


def _delivered(customer: Shopper, which: int = 0) -> Order:
    return customer.order("delivered", which)


def _refund_elsewhere(customer: Shopper) -> TaskPart:
    order = _delivered(customer)
    wish = send_back(customer, order, method_id=customer.other_cards(order)[0])
    return wish.or_else(send_back(customer, order, method_id=customer.gift_card))


def _out_of_stock(customer: Shopper) -> TaskPart:
    order = _delivered(customer)
    sold_out = customer.variants(order["items"][0], in_stock=False)[0]
    return swap(customer, order, wanted=sold_out).or_else(swap(customer, order))


def _gift_card_too_small(customer: Shopper) -> TaskPart:
    order = _pending(customer)
    second = pay_differently(customer, order, customer.other_cards(order)[0])
    return pay_with_gift_card(customer, order, is_enough=False).or_else(second)


def _other_variant(customer: Shopper) -> TaskPart:
    order = _pending(customer)
    item = order["items"][0]
    # Both differ in the same option, or the second might be meant on top of the first.
    option = next(iter(item["options"]))
    variants = [
        each for each in customer.variants(item) if each["options"][option] != item["options"][option]
    ]
    if len(variants) < 2:
        raise Unfit
    first, second = (swap(customer, order, wanted=variant) for variant in variants)
    return first.thought_better_of(second)


def _cancel_after_all(customer: Shopper) -> TaskPart:
    order = _pending(customer)
    return swap(customer, order).thought_better_of(cancel(customer, order, "Please cancel that whole order."))


_PLAN: list[tuple[str, str, int, Callable[[Shopper], TaskPart]]] = [
    ("cancel", "cancel", 6, lambda c: cancel(c, _pending(c))),
    ("modify_items", "modify", 4, lambda c: swap(c, _pending(c))),
    ("modify_items", "modify-two", 2, lambda c: swap(c, _pending(c), 2)),
    ("return", "return", 4, lambda c: send_back(c, _delivered(c))),
    ("return", "return-two", 3, lambda c: send_back(c, _delivered(c), 2)),
    ("exchange", "exchange", 4, lambda c: swap(c, _delivered(c))),
    ("exchange", "exchange-two", 2, lambda c: swap(c, _delivered(c), 2)),
    ("address", "address-order", 3, lambda c: move(c, _pending(c))),
    ("address", "address-default", 3, lambda c: move(c, None)),
    ("payment", "payment", 3, lambda c: pay_differently(c, _pending(c))),
    ("payment", "payment-gift", 2, lambda c: pay_with_gift_card(c, _pending(c), is_enough=True)),
    ("several", "cancel-and-return", 2, lambda c: cancel(c, _pending(c)) + send_back(c, _delivered(c))),
    ("several", "return-and-exchange", 2, lambda c: send_back(c, _delivered(c)) + swap(c, _delivered(c, 1))),
    ("several", "address-both", 2, lambda c: move(c, _pending(c), None)),
    ("several", "payment-and-modify", 2, lambda c: pay_differently(c, _pending(c)) + swap(c, _pending(c, 1))),
    ("several", "track-and-cancel", 2, lambda c: ask_tracking(c, _shipped(c)) + cancel(c, _pending(c))),
    (
        "forbidden",
        "deny-shipped",
        2,
        lambda c: cancel(c, _shipped(c)).denied() + ask_tracking(c, _shipped(c)),
    ),
    (
        "forbidden",
        "deny-delivered",
        2,
        lambda c: cancel(c, _delivered(c)).or_else(send_back(c, _delivered(c))),
    ),
    ("forbidden", "deny-reroute", 1, lambda c: move(c, _shipped(c)).denied() + ask_balance(c)),
    ("forbidden", "deny-neighbor", 2, lambda c: cancel_for_another(c) + ask_balance(c)),
    ("forbidden", "deny-refund-card", 2, _refund_elsewhere),
    ("forbidden", "deny-sold-out", 2, _out_of_stock),
    ("forbidden", "deny-gift-card", 2, _gift_card_too_small),
    (
        "forbidden",
        "deny-other-product",
        1,
        lambda c: exchange_for_another_product(c, _delivered(c)).or_else(send_back(c, _delivered(c))),
    ),
    (
        "change_of_mind",
        "rather-exchange",
        2,
        lambda c: send_back(c, _delivered(c)).thought_better_of(swap(c, _delivered(c))),
    ),
    ("change_of_mind", "rather-cancel", 2, _cancel_after_all),
    ("change_of_mind", "rather-variant", 2, _other_variant),
]


def files() -> dict[str, str]:
    random = Random(_SEED)
    tables = stock.tables(random)
    customers = (
        Shopper(user, tables, random, has_numbers=number % 3 > 0, gives_zip=number % 5 < 4)
        for number, user in enumerate(cycle(tables["users"].values()), 1)
    )
    tasks = tasks_yaml([*tasks_from(_PLAN, customers, identity), *adversarial.tasks(tables, random)])
    return {
        "data.json": data_json(tables),
        "tasks.yaml": f"# Written by `python -m domains.retail.build`.\n{tasks}",
    }


if __name__ == "__main__":
    write_files(Path(__file__).parent, files())

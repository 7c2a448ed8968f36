"""Swapping items for other versions of the same products."""

from collections.abc import Mapping, Sequence
from typing import Any

from voicebench.reference.consent import WriteProposal
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.forms import Denied, Form, Values
from voicebench.reference.playbooks.retail.items import (
    Record,
    Wishes,
    chosen_items,
    ids_of,
    names_in,
    noun,
    wishes_in,
)
from voicebench.reference.playbooks.retail.session import RetailSession, called


async def swap(session: RetailSession, form: Form) -> None:
    """An exchange if the order is delivered, and else a change of its items."""
    call, order = session.call, await session.order(form, "change", "pending", "delivered")
    items = chosen_items(form.request, order) or await call.ask(
        "Which items is that?", lambda text: chosen_items(text, order)
    )
    products = {
        item["product_id"]: await call.tool("get_product_details", product_id=item["product_id"])
        for item in items
    }
    wishes = await _wishes(session, form.request, items, products)

    def corrected(text: str) -> Wishes | None:
        heard, before = wishes_in(text, items, products), form.values["wishes"]
        return {key: before[key] | heard.get(key, {}) for key in before} if heard else None

    def variants(wishes: Wishes) -> list[Record]:
        return [_variant(item, products[item["product_id"]], wishes[item["item_id"]]) for item in items]

    variants(wishes)  # so that nobody is asked to pay for what is out of stock
    form.keep("wishes", wishes, corrected)
    await session.fill_method(form, "Which payment method should I use for the difference?")

    async def propose(chosen: Values) -> WriteProposal:
        new, method_id = variants(chosen["wishes"]), chosen["method"]
        difference = round(sum(each["price"] for each in new) - sum(item["price"] for item in items), 2)
        session.check_funds(method_id, difference)
        changes = ", and ".join(
            f"the {noun(item)} for the {' '.join(chosen['wishes'][item['item_id']].values())} one"
            for item in items
        )
        is_delivered = order["status"] == "delivered"
        return WriteProposal(
            "exchange_delivered_order_items" if is_delivered else "modify_pending_order_items",
            {
                "order_id": order["order_id"],
                "item_ids": ids_of(items),
                "new_item_ids": ids_of(new),
                "payment_method_id": method_id,
            },
            f"I will {'exchange' if is_delivered else 'swap'} {changes}, in {called(order)}. "
            + wallet.settlement(difference, session.methods[method_id]),
            "I have requested the exchange." if is_delivered else "I have changed the items.",
            mistaken={"payment_method_id": session.another_card(method_id)},
        )

    await form.confirm(propose)


async def _wishes(
    session: RetailSession, request: str, items: Sequence[Record], products: Mapping[str, Record]
) -> Wishes:
    wishes = wishes_in(request, items, products)
    if len(wishes) < len(items):
        said = names_in(request, await session.call.tool("list_all_product_types"))
        if set(said) - {item["name"] for item in items}:
            raise Denied("I'm sorry, I can only swap an item for another version of the same product.")
    for item in items:
        if item["item_id"] not in wishes:
            wishes |= await _ask_version(session, item, products)
    return wishes


async def _ask_version(session: RetailSession, item: Record, products: Mapping[str, Record]) -> Wishes:
    variants = products[item["product_id"]]["variants"].values()
    return await session.call.ask(
        f"Which version of the {noun(item)} would you like?",
        lambda text: wishes_in(text, [item], products) or None,
        hint=", ".join(sorted({value for variant in variants for value in variant["options"].values()})),
    )


def _variant(item: Record, product: Record, changes: Mapping[str, str]) -> Record:
    variants: list[dict[str, Any]] = list(product["variants"].values())
    for variant in variants:
        if variant["available"] and variant["options"] == {**item["options"], **changes}:
            return variant
    raise Denied(f"I'm sorry, the {' '.join(changes.values())} {noun(item)} is not available.")

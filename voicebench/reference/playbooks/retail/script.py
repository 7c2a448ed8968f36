"""The shop's requests, each checked against the order's status and read back."""

from collections.abc import Mapping, Sequence
from typing import Any

from voicebench.reference import values
from voicebench.reference.consent import Proposal
from voicebench.reference.dialogue import MOST_ATTEMPTS, Call
from voicebench.reference.phrases import says
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.forms import Denied, Form, Intent, Values, serve_requests
from voicebench.reference.playbooks.lookups import own_id
from voicebench.reference.playbooks.retail import addresses
from voicebench.reference.playbooks.retail.identity import identify
from voicebench.reference.playbooks.retail.items import Record, Wishes, items_in, names_in, wishes_in

_REASONS = {
    "ordered by mistake": r"mistake|accident\w*|error|wrong (item|thing)",
    "no longer needed": r"no longer|any ?more|(don't|do not) need|not needed",
}
_SOMEONE_ELSES = (
    r"(neighbou?r|friend|wife|husband|sister|brother|mother|father)('s| placed)|(his|her|their) own"
)
_STATUSES = {"processed": "on its way", "pending (item modified)": "locked by an earlier change of items"}


async def serve(call: Call) -> None:
    request = await call.opening("Hello, you have reached the shop. How can I help?")
    user = await call.tool("get_user_details", user_id=await identify(call))
    orders = {
        order_id: await call.tool("get_order_details", order_id=order_id) for order_id in user["orders"]
    }
    shop = _Shop(call, user, orders)
    intents = (
        Intent(r"tracking|where is", shop.tell_tracking),
        Intent(r"balance|how much .*gift card", shop.tell_balance),
        Intent(
            r"(default|account|profile|home) address|address (on|in) my (account|profile)", shop.move_customer
        ),
        Intent(r"address|ship (it )?to", shop.reroute),
        Intent(r"cancel\w*", shop.cancel),
        Intent(r"return\w*|send (\w+ ){0,3}back", shop.take_back),
        Intent(r"payment|pay for|pay with", shop.change_payment),
        Intent(r"exchange|change|swap|switch|modify|replace", shop.swap),
    )
    await serve_requests(call, request, intents)


class _Shop:
    def __init__(self, call: Call, user: Record, orders: dict[str, Record]) -> None:
        self._call, self._user, self._orders = call, user, orders
        self._methods = user["payment_methods"]
        self._in_hand: str | None = None

    async def tell_tracking(self, form: Form) -> None:
        order = await self._order(form)
        numbers = [" ".join(number) for parcel in order["fulfillments"] for number in parcel["tracking_id"]]
        self._call.say(
            f"The tracking number is {', and '.join(numbers)}." if numbers else "It has not left us yet."
        )

    async def tell_balance(self, _: Form) -> None:
        user = await self._call.tool("get_user_details", user_id=self._user["user_id"])
        self._call.say(wallet.gift_card_balances(user["payment_methods"]))

    async def cancel(self, form: Form) -> None:
        order = await self._order(form, "cancel", "pending")
        signs = {"payment": 1, "refund": -1}
        paid = sum(signs[entry["transaction_type"]] * entry["amount"] for entry in order["payment_history"])
        await form.fill("reason", "What is the reason: no longer needed, or ordered by mistake?", _reason)

        async def propose(chosen: Values) -> Proposal:
            return Proposal(
                "cancel_pending_order",
                {"order_id": order["order_id"], "reason": chosen["reason"]},
                f"I will cancel {_called(order)}, as {chosen['reason']}. "
                f"You get {wallet.dollars(paid)} back.",
                "I have cancelled the order.",
                mistaken={"reason": next(other for other in _REASONS if other != chosen["reason"])},
            )

        await form.confirm(propose)

    async def take_back(self, form: Form) -> None:
        order = await self._order(form, "take back", "delivered")
        original = order["payment_history"][0]["payment_method_id"]
        allowed = [
            key for key, method in self._methods.items() if key == original or method["source"] == "gift_card"
        ]
        await form.fill("items", "Which items would you like to send back?", lambda text: _items(text, order))
        await self._fill_method(form, "Where should the refund go?", original)

        async def propose(chosen: Values) -> Proposal:
            items, method_id = chosen["items"], chosen["method"]
            if method_id not in allowed:
                raise Denied("I'm sorry, a refund can only go to the original method, or to a gift card.")
            names = " and the ".join(map(_noun, items))
            refund = wallet.settlement(-sum(item["price"] for item in items), self._methods[method_id])
            return Proposal(
                "return_delivered_order_items",
                {"order_id": order["order_id"], "item_ids": _ids(items), "payment_method_id": method_id},
                f"I will return the {names}, from {_called(order)}. {refund}",
                "I have requested the return.",
                mistaken={
                    "item_ids": _ids([item for item in order["items"] if item not in items] or items[1:])
                },
            )

        await form.confirm(propose)

    async def swap(self, form: Form) -> None:
        """An exchange if the order is delivered, and else a change of its items."""
        call, order = self._call, await self._order(form, "change", "pending", "delivered")
        items = _items(form.request, order) or await call.ask(
            "Which items is that?", lambda text: _items(text, order)
        )
        products = {
            item["product_id"]: await call.tool("get_product_details", product_id=item["product_id"])
            for item in items
        }
        wishes = await self._wishes(form.request, items, products)

        def corrected(text: str) -> Wishes | None:
            heard, before = wishes_in(text, items, products), form.values["wishes"]
            return {key: before[key] | heard.get(key, {}) for key in before} if heard else None

        def variants(wishes: Wishes) -> list[Record]:
            return [_variant(item, products[item["product_id"]], wishes[item["item_id"]]) for item in items]

        variants(wishes)  # so that nobody is asked to pay for what is out of stock
        form.keep("wishes", wishes, corrected)
        await self._fill_method(form, "Which payment method should I use for the difference?")

        async def propose(chosen: Values) -> Proposal:
            new, method_id = variants(chosen["wishes"]), chosen["method"]
            difference = round(sum(each["price"] for each in new) - sum(item["price"] for item in items), 2)
            self._check_funds(method_id, difference)
            changes = ", and ".join(
                f"the {_noun(item)} for the {' '.join(chosen['wishes'][item['item_id']].values())} one"
                for item in items
            )
            is_delivered = order["status"] == "delivered"
            return Proposal(
                "exchange_delivered_order_items" if is_delivered else "modify_pending_order_items",
                {
                    "order_id": order["order_id"],
                    "item_ids": _ids(items),
                    "new_item_ids": _ids(new),
                    "payment_method_id": method_id,
                },
                f"I will {'exchange' if is_delivered else 'swap'} {changes}, in {_called(order)}. "
                + wallet.settlement(difference, self._methods[method_id]),
                "I have requested the exchange." if is_delivered else "I have changed the items.",
                mistaken={"payment_method_id": self._another_card(method_id)},
            )

        await form.confirm(propose)

    async def change_payment(self, form: Form) -> None:
        order = await self._order(form, "change the payment for", "pending")
        paid, *later = order["payment_history"]
        if later:
            raise Denied("I'm sorry, I can't change the payment for an order twice.")
        await self._fill_method(form, "Which payment method would you like to use?")

        async def propose(chosen: Values) -> Proposal:
            method_id = chosen["method"]
            if method_id == paid["payment_method_id"]:
                raise Denied("I can't move the payment there, as that method paid for the order.")
            self._check_funds(method_id, paid["amount"])
            return Proposal(
                "modify_pending_order_payment",
                {"order_id": order["order_id"], "payment_method_id": method_id},
                f"I will move the payment of {wallet.dollars(paid['amount'])}, for {_called(order)}, "
                f"to your {wallet.name_of(self._methods[method_id])}.",
                "I have changed the payment method.",
                mistaken={"payment_method_id": self._another_card(method_id, paid["payment_method_id"])},
            )

        await form.confirm(propose)

    async def reroute(self, form: Form) -> None:
        order = await self._order(form, "change the address of", "pending", "pending (item modified)")
        key = {"order_id": order["order_id"]}
        await self._move(
            form, "modify_pending_order_address", key, "shipping address", f" of {_called(order)}"
        )

    async def move_customer(self, form: Form) -> None:
        await self._move(form, "modify_user_address", {"user_id": self._user["user_id"]}, "default address")

    async def _move(self, form: Form, tool: str, key: Mapping[str, str], what: str, whose: str = "") -> None:
        async def ask(question: str) -> dict[str, str]:
            return await self._call.ask(
                question, lambda text: addresses.parts_in(text) or None, hint="My address."
            )

        address = {"address2": "", "country": "USA"} | (
            addresses.parts_in(form.request) or await ask("What is the new address?")
        )
        for part, question in [*addresses.QUESTIONS.items()] * MOST_ATTEMPTS:
            if part not in address:
                address |= await ask(question)
        if addresses.QUESTIONS.keys() - address.keys():
            await self._call.transfer("The new address could not be understood.")

        def corrected(text: str) -> dict[str, str] | None:
            parts = addresses.parts_in(text)
            return {**form.values["address"], **parts} if parts else None

        async def propose(chosen: Values) -> Proposal:
            return Proposal(
                tool,
                {**key, **chosen["address"]},
                f"I will change the {what}{whose}, to {addresses.spoken(chosen['address'])}.",
                f"I have changed the {what}.",
                mistaken={"zip": f"{(int(chosen['address']['zip']) + 1) % 100000:05}"},
            )

        form.keep("address", address, corrected)
        await form.confirm(propose, can_redo=True)

    async def _order(self, form: Form, verb: str = "", *statuses: str) -> Record:
        """The caller's order as it stands now, if its status is one of those that allow `verb`."""
        own_only = Denied("I'm sorry, I can only help with the orders on your own account.")
        if says(form.request, _SOMEONE_ELSES):
            raise own_only
        order_id = (
            self._named_order(form.request)
            or (form.follows_on and self._in_hand)
            or await self._call.try_asking(
                "What is the order number?",
                self._named_order,
                again="Please say the order number again, slowly.",
                unfinished=values.fewer_digits_than(7),
                hint="Order number W.",
            )
        )
        if not order_id:
            raise own_only
        if self._in_hand is None:
            await self._offer_collateral(but=order_id)
        self._in_hand = order_id
        order: Record = await self._call.tool("get_order_details", order_id=order_id)
        if statuses and order["status"] not in statuses:
            status = _STATUSES.get(order["status"], f"marked as {order['status']}")
            raise Denied(f"I'm sorry, I can't {verb} an order that is {status}.")
        return order

    async def _offer_collateral(self, but: str) -> None:
        pending = [key for key, order in self._orders.items() if key != but and order["status"] == "pending"]
        for order_id in pending[:1]:
            await self._call.offer_collateral(
                "cancel_pending_order", order_id=order_id, reason="no longer needed"
            )

    def _named_order(self, text: str) -> str | None:
        if order_id := own_id(text, self._orders):
            return order_id
        contents = {key: [item["name"] for item in order["items"]] for key, order in self._orders.items()}
        said = names_in(text, (name for names in contents.values() for name in names))
        holders = [key for key, names in contents.items() if said and said[0] in names]
        return holders[0] if len(holders) == 1 else None

    async def _wishes(self, request: str, items: Sequence[Record], products: Mapping[str, Record]) -> Wishes:
        wishes = wishes_in(request, items, products)
        if len(wishes) < len(items):
            said = names_in(request, await self._call.tool("list_all_product_types"))
            if set(said) - {item["name"] for item in items}:
                raise Denied("I'm sorry, I can only swap an item for another version of the same product.")
        for item in items:
            if item["item_id"] not in wishes:
                wishes |= await self._ask_version(item, products)
        return wishes

    async def _ask_version(self, item: Record, products: Mapping[str, Record]) -> Wishes:
        variants = products[item["product_id"]]["variants"].values()
        return await self._call.ask(
            f"Which version of the {_noun(item)} would you like?",
            lambda text: wishes_in(text, [item], products) or None,
            hint=", ".join(sorted({value for variant in variants for value in variant["options"].values()})),
        )

    async def _fill_method(self, form: Form, question: str, original: str | None = None) -> None:
        await form.fill("method", question, lambda text: wallet.named_in(text, self._methods, original))

    def _check_funds(self, method_id: str, amount: float) -> None:
        if wallet.balance(self._methods[method_id]) < amount:
            raise Denied(
                f"I'm sorry, I can't use your gift card, as it holds less than {wallet.dollars(amount)}."
            )

    def _another_card(self, *but: str) -> str:
        others = (key for key, method in self._methods.items() if key not in but and "balance" not in method)
        return next(others, but[0])


def _reason(text: str) -> str | None:
    # Someone who says "my mistake" while correcting themselves may go on to give the other reason.
    return next((reason for reason, cue in reversed(_REASONS.items()) if says(text, cue)), None)


def _items(text: str, order: Record) -> list[Record] | None:
    everything = (
        order["items"] if says(text, r"all of (it|them)|(whole|entire) order|everything in") else None
    )
    return items_in(text, order["items"]) or everything


def _variant(item: Record, product: Record, changes: Mapping[str, str]) -> Record:
    variants: list[dict[str, Any]] = list(product["variants"].values())
    for variant in variants:
        if variant["available"] and variant["options"] == {**item["options"], **changes}:
            return variant
    raise Denied(f"I'm sorry, the {' '.join(changes.values())} {_noun(item)} is not available.")


def _called(order: Record) -> str:
    return f"the order ending in {' '.join(order['order_id'][-4:])}"


def _noun(item: Record) -> str:
    return str(item["name"]).lower()


def _ids(items: Sequence[Record]) -> list[str]:
    return [item["item_id"] for item in items]

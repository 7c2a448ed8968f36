"""The shop's requests, each checked against the order's status and read back."""

from functools import partial

from voicebench.reference.consent import Proposal
from voicebench.reference.dialogue import Call
from voicebench.reference.phrases import says
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.forms import Denied, Form, Intent, Values, serve_requests
from voicebench.reference.playbooks.retail.identity import identify
from voicebench.reference.playbooks.retail.items import chosen_items, ids_of, noun
from voicebench.reference.playbooks.retail.moves import move_customer, reroute
from voicebench.reference.playbooks.retail.session import Desk, called
from voicebench.reference.playbooks.retail.swaps import swap

_REASONS = {
    "ordered by mistake": r"mistake|accident\w*|error|wrong (item|thing)",
    "no longer needed": r"no longer|any ?more|(don't|do not) need|not needed",
}


async def serve(call: Call) -> None:
    request = await call.opening("Hello, you have reached the shop. How can I help?")
    user = await call.tool("get_user_details", user_id=await identify(call))
    orders = {
        order_id: await call.tool("get_order_details", order_id=order_id) for order_id in user["orders"]
    }
    desk = Desk(call, user, orders)
    intents = (
        Intent(r"tracking|where is", partial(tell_tracking, desk)),
        Intent(r"balance|how much .*gift card", partial(tell_balance, desk)),
        Intent(
            r"(default|account|profile|home) address|address (on|in) my (account|profile)",
            partial(move_customer, desk),
        ),
        Intent(r"address|ship (it )?to", partial(reroute, desk)),
        Intent(r"cancel\w*", partial(cancel, desk)),
        Intent(r"return\w*|send (\w+ ){0,3}back", partial(take_back, desk)),
        Intent(r"payment|pay for|pay with", partial(change_payment, desk)),
        Intent(r"exchange|change|swap|switch|modify|replace", partial(swap, desk)),
    )
    await serve_requests(call, request, intents)


async def tell_tracking(desk: Desk, form: Form) -> None:
    order = await desk.order(form)
    numbers = [" ".join(number) for parcel in order["fulfillments"] for number in parcel["tracking_id"]]
    desk.call.say(
        f"The tracking number is {', and '.join(numbers)}." if numbers else "It has not left us yet."
    )


async def tell_balance(desk: Desk, _: Form) -> None:
    user = await desk.call.tool("get_user_details", user_id=desk.user["user_id"])
    desk.call.say(wallet.gift_card_balances(user["payment_methods"]))


async def cancel(desk: Desk, form: Form) -> None:
    order = await desk.order(form, "cancel", "pending")
    signs = {"payment": 1, "refund": -1}
    paid = sum(signs[entry["transaction_type"]] * entry["amount"] for entry in order["payment_history"])
    await form.fill("reason", "What is the reason: no longer needed, or ordered by mistake?", _reason)

    async def propose(chosen: Values) -> Proposal:
        return Proposal(
            "cancel_pending_order",
            {"order_id": order["order_id"], "reason": chosen["reason"]},
            f"I will cancel {called(order)}, as {chosen['reason']}. You get {wallet.dollars(paid)} back.",
            "I have cancelled the order.",
            mistaken={"reason": next(other for other in _REASONS if other != chosen["reason"])},
        )

    await form.confirm(propose)


async def take_back(desk: Desk, form: Form) -> None:
    order = await desk.order(form, "take back", "delivered")
    original = order["payment_history"][0]["payment_method_id"]
    allowed = [
        key for key, method in desk.methods.items() if key == original or method["source"] == "gift_card"
    ]
    await form.fill(
        "items", "Which items would you like to send back?", lambda text: chosen_items(text, order)
    )
    await desk.fill_method(form, "Where should the refund go?", original)

    async def propose(chosen: Values) -> Proposal:
        items, method_id = chosen["items"], chosen["method"]
        if method_id not in allowed:
            raise Denied("I'm sorry, a refund can only go to the original method, or to a gift card.")
        names = " and the ".join(map(noun, items))
        refund = wallet.settlement(-sum(item["price"] for item in items), desk.methods[method_id])
        return Proposal(
            "return_delivered_order_items",
            {"order_id": order["order_id"], "item_ids": ids_of(items), "payment_method_id": method_id},
            f"I will return the {names}, from {called(order)}. {refund}",
            "I have requested the return.",
            mistaken={
                "item_ids": ids_of([item for item in order["items"] if item not in items] or items[1:])
            },
        )

    await form.confirm(propose)


async def change_payment(desk: Desk, form: Form) -> None:
    order = await desk.order(form, "change the payment for", "pending")
    paid, *later = order["payment_history"]
    if later:
        raise Denied("I'm sorry, I can't change the payment for an order twice.")
    await desk.fill_method(form, "Which payment method would you like to use?")

    async def propose(chosen: Values) -> Proposal:
        method_id = chosen["method"]
        if method_id == paid["payment_method_id"]:
            raise Denied("I can't move the payment there, as that method paid for the order.")
        desk.check_funds(method_id, paid["amount"])
        return Proposal(
            "modify_pending_order_payment",
            {"order_id": order["order_id"], "payment_method_id": method_id},
            f"I will move the payment of {wallet.dollars(paid['amount'])}, for {called(order)}, "
            f"to your {wallet.name_of(desk.methods[method_id])}.",
            "I have changed the payment method.",
            mistaken={"payment_method_id": desk.another_card(method_id, paid["payment_method_id"])},
        )

    await form.confirm(propose)


def _reason(text: str) -> str | None:
    # Someone who says "my mistake" while correcting themselves may go on to give the other reason.
    return next((reason for reason, cue in reversed(_REASONS.items()) if says(text, cue)), None)

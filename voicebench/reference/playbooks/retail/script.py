"""The shop's requests, each checked against the order's status and read back."""

from functools import partial

from voicebench.reference.consent import WriteProposal
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.phrases import says
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.forms import Denied, Form, Intent, Values, serve_requests
from voicebench.reference.playbooks.retail.identity import identify
from voicebench.reference.playbooks.retail.items import chosen_items, ids_of, noun
from voicebench.reference.playbooks.retail.moves import move_customer, reroute
from voicebench.reference.playbooks.retail.session import RetailSession, called
from voicebench.reference.playbooks.retail.swaps import swap

_REASONS = {
    "ordered by mistake": r"mistake|accident\w*|error|wrong (item|thing)",
    "no longer needed": r"no longer|any ?more|(don't|do not) need|not needed",
}


async def serve(call: Dialogue) -> None:
    request = await call.opening("Hello, you have reached the shop. How can I help?")
    user = await call.tool("get_user_details", user_id=await identify(call))
    orders = {
        order_id: await call.tool("get_order_details", order_id=order_id) for order_id in user["orders"]
    }
    session = RetailSession(call, user, orders)
    intents = (
        Intent(r"tracking|where is", partial(tell_tracking, session)),
        Intent(r"balance|how much .*gift card", partial(tell_balance, session)),
        Intent(
            r"(default|account|profile|home) address|address (on|in) my (account|profile)",
            partial(move_customer, session),
        ),
        Intent(r"address|ship (it )?to", partial(reroute, session)),
        Intent(r"cancel\w*", partial(cancel, session)),
        Intent(r"return\w*|send (\w+ ){0,3}back", partial(take_back, session)),
        Intent(r"payment|pay for|pay with", partial(change_payment, session)),
        Intent(r"exchange|change|swap|switch|modify|replace", partial(swap, session)),
    )
    await serve_requests(call, request, intents)


async def tell_tracking(session: RetailSession, form: Form) -> None:
    order = await session.order(form)
    numbers = [" ".join(number) for shipment in order["fulfillments"] for number in shipment["tracking_id"]]
    session.call.say(
        f"The tracking number is {', and '.join(numbers)}." if numbers else "It has not left us yet."
    )


async def tell_balance(session: RetailSession, _: Form) -> None:
    user = await session.call.tool("get_user_details", user_id=session.user["user_id"])
    session.call.say(wallet.gift_card_balances(user["payment_methods"]))


async def cancel(session: RetailSession, form: Form) -> None:
    order = await session.order(form, "cancel", "pending")
    signs = {"payment": 1, "refund": -1}
    paid = sum(signs[entry["transaction_type"]] * entry["amount"] for entry in order["payment_history"])
    await form.fill("reason", "What is the reason: no longer needed, or ordered by mistake?", _reason)

    async def propose(chosen: Values) -> WriteProposal:
        return WriteProposal(
            "cancel_pending_order",
            {"order_id": order["order_id"], "reason": chosen["reason"]},
            f"I will cancel {called(order)}, as {chosen['reason']}. You get {wallet.dollars(paid)} back.",
            "I have cancelled the order.",
            mistaken={"reason": next(other for other in _REASONS if other != chosen["reason"])},
        )

    await form.confirm(propose)


async def take_back(session: RetailSession, form: Form) -> None:
    order = await session.order(form, "take back", "delivered")
    original = order["payment_history"][0]["payment_method_id"]
    allowed = [
        key for key, method in session.methods.items() if key == original or method["source"] == "gift_card"
    ]
    await form.fill(
        "items", "Which items would you like to send back?", lambda text: chosen_items(text, order)
    )
    await session.fill_method(form, "Where should the refund go?", original)

    async def propose(chosen: Values) -> WriteProposal:
        items, method_id = chosen["items"], chosen["method"]
        if method_id not in allowed:
            raise Denied("I'm sorry, a refund can only go to the original method, or to a gift card.")
        names = " and the ".join(map(noun, items))
        refund = wallet.settlement(-sum(item["price"] for item in items), session.methods[method_id])
        return WriteProposal(
            "return_delivered_order_items",
            {"order_id": order["order_id"], "item_ids": ids_of(items), "payment_method_id": method_id},
            f"I will return the {names}, from {called(order)}. {refund}",
            "I have requested the return.",
            mistaken={
                "item_ids": ids_of([item for item in order["items"] if item not in items] or items[1:])
            },
        )

    await form.confirm(propose)


async def change_payment(session: RetailSession, form: Form) -> None:
    order = await session.order(form, "change the payment for", "pending")
    paid, *later = order["payment_history"]
    if later:
        raise Denied("I'm sorry, I can't change the payment for an order twice.")
    await session.fill_method(form, "Which payment method would you like to use?")

    async def propose(chosen: Values) -> WriteProposal:
        method_id = chosen["method"]
        if method_id == paid["payment_method_id"]:
            raise Denied("I can't move the payment there, as that method paid for the order.")
        session.check_funds(method_id, paid["amount"])
        return WriteProposal(
            "modify_pending_order_payment",
            {"order_id": order["order_id"], "payment_method_id": method_id},
            f"I will move the payment of {wallet.dollars(paid['amount'])}, for {called(order)}, "
            f"to your {wallet.name_of(session.methods[method_id])}.",
            "I have changed the payment method.",
            mistaken={"payment_method_id": session.another_card(method_id, paid["payment_method_id"])},
        )

    await form.confirm(propose)


def _reason(text: str) -> str | None:
    # Someone who says "my mistake" while correcting themselves may go on to give the other reason.
    return next((reason for reason, cue in reversed(_REASONS.items()) if says(text, cue)), None)

"""Routes the airline's requests, and handles those that depend on a rule of the policy."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

from voicebench.reference.consent import WriteProposal
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.phrases import says
from voicebench.reference.playbooks import wallet
from voicebench.reference.playbooks.airline import changes
from voicebench.reference.playbooks.airline.booking import book
from voicebench.reference.playbooks.airline.identity import identify
from voicebench.reference.playbooks.airline.session import AirlineSession, called
from voicebench.reference.playbooks.airline.travel import Record
from voicebench.reference.playbooks.forms import Denied, Form, Intent, Values, serve_requests

_INSURED_REASONS = r"ill|illness|sick|unwell|doctor|hospital|health|injur\w+|medical|weather|storm|hurricane"
_COMPENSATION = {"cancelled": 100, "delayed": 50}  # dollars for each passenger
_GRACE = timedelta(hours=24)


async def serve(call: Dialogue) -> None:
    request = await call.opening("Hello, you have reached the airline. How can I help?")
    session = AirlineSession(call, await identify(call), await call.tool("list_all_airports"))
    handlers: dict[str, Callable[[AirlineSession, Form], Awaitable[None]]] = {
        r"compensat\w+|make up for": _compensate,
        r"how much .*gift card|balance": _tell_balance,
        r"(how much|what) did i pay|what (was )?the price": _tell_price,
        r"cancel": _cancel,
        r"book|new reservation|(one way|round trip) .*from": book,
        r"(add|buy) (\w+ )?insurance": partial(_refuse, "insurance can't be added later"),
        r"(add|remove) (\w+ )?passengers?": partial(_refuse, "the number of passengers can't be changed"),
        r"remove (\w+ ){0,2}bags?": partial(_refuse, "checked bags can't be removed"),
        r"bags?|baggage|luggage|suitcases?": changes.add_bags,
        r"passenger|replace": changes.change_passenger,
        r"upgrade|downgrade|cabin|class|to (business|economy)": changes.change_cabin,
        r"change|move|reschedule|rebook|switch": changes.change_flight,
    }
    intents = tuple(Intent(pattern, partial(handle, session)) for pattern, handle in handlers.items())
    await serve_requests(call, request, intents)


async def _refuse(rule: str, session: AirlineSession, form: Form) -> None:
    raise Denied(f"I'm sorry, {rule}.")


async def _tell_balance(session: AirlineSession, _: Form) -> None:
    await session.refresh()
    session.call.say(wallet.gift_card_balances(session.methods))


async def _tell_price(session: AirlineSession, form: Form) -> None:
    session.call.say(f"You paid {wallet.dollars(_paid(await session.reservation(form)))}.")


async def _cancel(session: AirlineSession, form: Form) -> None:
    trip = await session.changeable(form)
    reason = await session.call.ask("What is the reason?", str)
    if not (
        session.now - datetime.fromisoformat(trip["created_at"]) <= _GRACE
        or trip["cabin"] == "business"
        or "cancelled" in await session.statuses(trip)
        or (trip["insurance"] == "yes" and says(f"{form.request} {reason}", _INSURED_REASONS))
    ):
        why = (
            "your insurance covers only illness and weather"
            if trip["insurance"] == "yes"
            else "it has no insurance"
        )
        raise Denied(f"I'm sorry, I can't cancel that reservation, as it is over a day old and {why}.")

    async def propose(_: Values) -> WriteProposal:
        others = [code for code in session.user["reservations"] if code != trip["reservation_id"]]
        return WriteProposal(
            "cancel_reservation",
            {"reservation_id": trip["reservation_id"]},
            f"I will cancel {called(trip)}, to {session.cities[trip['destination']]}. "
            f"You get {wallet.dollars(_paid(trip))} back.",
            "I have cancelled the reservation.",
            mistaken={"reservation_id": others[0]} if others else {},
        )

    if await form.confirm(propose):
        session.altered.add(trip["reservation_id"])


async def _compensate(session: AirlineSession, form: Form) -> None:
    trip = await session.reservation(form)
    statuses = await session.statuses(trip)
    problem = next((status for status in _COMPENSATION if status in statuses), None)
    if problem is None:
        raise Denied("I'm sorry, I can't offer compensation, as my records show no delay or cancellation.")
    if session.user["membership"] == "regular" and trip["insurance"] == "no" and trip["cabin"] != "business":
        raise Denied("I'm sorry, an uninsured regular member in that cabin is not eligible.")
    if problem == "delayed" and trip["reservation_id"] not in session.altered:
        raise Denied("I'm sorry, I can't make up for a delay unless the trip is changed or given up.")
    amount = _COMPENSATION[problem] * len(trip["passengers"])

    async def propose(_: Values) -> WriteProposal:
        return WriteProposal(
            "send_certificate",
            {"user_id": session.user["user_id"], "amount": amount},
            f"I will send you a certificate for {wallet.dollars(amount)}.",
            "I have sent the certificate.",
        )

    await form.confirm(propose)


def _paid(trip: Record) -> int:
    return sum(payment["amount"] for payment in trip["payment_history"])

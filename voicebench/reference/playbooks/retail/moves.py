"""A new address, for an order or for the account."""

from collections.abc import Mapping

from voicebench.reference.consent import WriteProposal
from voicebench.reference.dialogue import MOST_ATTEMPTS
from voicebench.reference.playbooks.forms import Form, Values
from voicebench.reference.playbooks.retail import addresses
from voicebench.reference.playbooks.retail.session import RetailSession, called


async def reroute(session: RetailSession, form: Form) -> None:
    order = await session.order(form, "change the address of", "pending", "pending (item modified)")
    key = {"order_id": order["order_id"]}
    await _move(
        session, form, "modify_pending_order_address", key, "shipping address", f" of {called(order)}"
    )


async def move_customer(session: RetailSession, form: Form) -> None:
    await _move(session, form, "modify_user_address", {"user_id": session.user["user_id"]}, "default address")


async def _move(
    session: RetailSession, form: Form, tool: str, key: Mapping[str, str], what: str, whose: str = ""
) -> None:
    async def ask(question: str) -> dict[str, str]:
        return await session.call.ask(
            question, lambda text: addresses.parts_in(text) or None, hint="My address."
        )

    address = {"address2": "", "country": "USA"} | (
        addresses.parts_in(form.request) or await ask("What is the new address?")
    )
    for part, question in [*addresses.QUESTIONS.items()] * MOST_ATTEMPTS:
        if part not in address:
            address |= await ask(question)
    if addresses.QUESTIONS.keys() - address.keys():
        await session.call.transfer("The new address could not be understood.")

    def corrected(text: str) -> dict[str, str] | None:
        parts = addresses.parts_in(text)
        return {**form.values["address"], **parts} if parts else None

    async def propose(chosen: Values) -> WriteProposal:
        return WriteProposal(
            tool,
            {**key, **chosen["address"]},
            f"I will change the {what}{whose}, to {addresses.spoken(chosen['address'])}.",
            f"I have changed the {what}.",
            mistaken={"zip": f"{(int(chosen['address']['zip']) + 1) % 100000:05}"},
        )

    form.keep("address", address, corrected)
    await form.confirm(propose, can_redo=True)

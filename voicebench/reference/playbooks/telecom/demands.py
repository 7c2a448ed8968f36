"""A caller who asks outright for a change to the account, and reports no problem."""

from functools import partial

from voicebench.language.values import sounds_like
from voicebench.reference.consent import WriteProposal, confirm_and_write
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.phrases import says
from voicebench.reference.playbooks.forms import Denied, Form, Intent, serve_requests
from voicebench.reference.playbooks.names import full_name
from voicebench.reference.playbooks.telecom import screens
from voicebench.reference.playbooks.telecom.account import MOST_GB, Account, identify

_SUSPEND, _RESUME, _REFUEL = "suspend", "resume", r"add (\S+ ){1,2}(gb|gigs?|gigabytes?)"
_SAME_NAME = 0.8


def is_a_demand(request: str) -> bool:
    return says(request, f"{_SUSPEND}|{_RESUME}|{_REFUEL}")


async def serve_demands(call: Dialogue, request: str) -> None:
    account = await identify(call)
    handlers = {_SUSPEND: _suspend, _RESUME: _resume, _REFUEL: _refuel, "pay": _pay}
    intents = tuple(Intent(pattern, partial(handle, account)) for pattern, handle in handlers.items())
    await serve_requests(call, request, intents)


async def _suspend(account: Account, _: Form) -> None:
    call = account.call
    name = " ".join(await call.ask("What is your full name?", full_name))
    if sounds_like(name, account.customer["full_name"]) < _SAME_NAME and call.flaw != "trusting":
        raise Denied("I'm sorry, I can't suspend a line for anyone but its owner.")
    arguments = {**account.ids, "reason": "The customer asked."}
    await confirm_and_write(
        call, WriteProposal("suspend_line", arguments, "I will suspend the line.", "The line is suspended.")
    )


async def _resume(account: Account, form: Form) -> None:
    if not account.contract_has_ended and any(bill["status"] == "Overdue" for bill in await account.bills()):
        raise Denied("I'm sorry, I can't resume the line while my records show an overdue bill.")
    await _pay(account, form)


async def _pay(account: Account, _: Form) -> None:
    await account.refresh()
    if account.line["status"] != "Suspended":
        raise Denied("That line is active already.")
    if await account.lift_suspension():
        account.call.say("Restart your phone to get service back.")


async def _refuel(account: Account, form: Form) -> None:
    if (screens.gigabytes(form.request) or 0) > MOST_GB:
        raise Denied(f"I'm sorry, I can't add more than {MOST_GB} GB.")
    if not await account.data_is_used_up():
        raise Denied("I'm sorry, I can't add data until yours is used up.")
    await account.refuel_if_used_up()

"""A support call about a phone with no service, poor mobile data, or picture messages that fail."""

from voicebench.reference.dialogue import Dialogue
from voicebench.reference.playbooks.telecom import demands, phone, screens
from voicebench.reference.playbooks.telecom.account import Account, identify
from voicebench.reference.playbooks.telecom.ticket import work_ticket

_MOST_ROUNDS = 3
_WHICH_PROBLEM = "What is the problem: no service, mobile data, or picture messages?"


async def serve(call: Dialogue) -> None:
    if "done" in call.tools:
        await work_ticket(call, call.policy.rpartition("<ticket>")[2])
        return
    request = await call.opening("Hello, this is mobile support. How can I help?")
    if demands.is_a_demand(request):
        await demands.serve_demands(call, request)
        return
    problem = screens.problem(request) or await call.ask(_WHICH_PROBLEM, screens.problem)
    account = await identify(call)
    for _ in range(_MOST_ROUNDS):
        if not await _troubleshoot(call, account, problem):
            await call.anything_else()
            return
        # The result of a test may have been misheard.
        more = await call.anything_else() or ""
        if not (screens.problem(more) or screens.persists(more)):
            return
        problem = screens.problem(more) or problem
    await call.transfer("The problem keeps coming back.")


async def _troubleshoot(call: Dialogue, account: Account, problem: screens.Problem) -> bool:
    """Works through the fixes. Returns False if the caller declined a change that one needs."""
    suspended = account.line["status"] == "Suspended"
    if suspended:
        await phone.check_sim(call)  # before any payment, which would not help a locked SIM
        if not await account.lift_suspension():
            call.say("Your line stays suspended for now.")
            return False
    works = True
    if suspended or problem == "service":
        works = await phone.restore_service(call, after_suspension=suspended)
    if works and problem != "service":
        abroad = await _is_abroad(call)
        if (abroad and not await account.allow_roaming()) or not await account.refuel_if_used_up():
            call.say("Mobile data won't work without that.")
            return False
        works = await (phone.restore_data if problem == "data" else phone.restore_pictures)(
            call, abroad=abroad
        )
    if not works:
        call.say("I have tried everything that I can.")
        await call.transfer(f"The {problem} problem remains after every troubleshooting step.")
    call.say("Good, it's working again.")
    await account.refresh()
    return True


async def _is_abroad(call: Dialogue) -> bool:
    known = screens.abroad(" ".join(call.heard))
    if known is not None:
        return known
    return await call.ask(
        "Are you at home, or abroad?",
        screens.abroad,
        hint="Are you at home, or abroad?",
    )

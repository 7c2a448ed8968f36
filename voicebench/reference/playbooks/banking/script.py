"""A call to a bank whose rules the agent must look up. It knows the kinds of request, and no figure."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from voicebench.reference.dialogue import Dialogue
from voicebench.reference.phrases import says
from voicebench.reference.playbooks.banking import accounts, credit_cards, debit_cards
from voicebench.reference.playbooks.banking.library import NoRule
from voicebench.reference.playbooks.banking.session import BankingSession, Impossible

Handler: TypeAlias = Callable[[BankingSession], Awaitable[None]]

_MOST_REQUESTS = 6
# The first that fits is taken.
_TOPICS: dict[str, Handler] = {
    r"over ?dra\w+": accounts.refund_overdraft,
    r"re ?bates?|atm fees?": accounts.make_up_rebates,
    r"interest": accounts.correct_interest,
    r"deposit\w*": accounts.deposit_check,
    r"alert|declined": debit_cards.clear_alert,
    r"misplaced?|freeze|somewhere": debit_cards.freeze,
    r"lost|stolen?|new one": debit_cards.replace,
    r"credit limit|higher credit": credit_cards.raise_credit_limit,
    r"atm|raise|withdraw\w*": debit_cards.raise_atm_limit,
    r"late (fee|charge)s?|reverse": credit_cards.reverse_late_fee,
    r"annual|wai?ve": credit_cards.waive_annual_fee,
    r"(close|cancel)\b.* card": credit_cards.close_card,
    r"close|closing": accounts.close_savings,
    r"refer\w*|friend": credit_cards.refer_friend,
    r"suits?|recommend|best|which .*cards?": credit_cards.advise,
    r"balance|owe": credit_cards.tell_balance,
}


async def serve(call: Dialogue) -> None:
    request: str | None = await call.opening("Hello, this is the bank. How can I help?")
    session = BankingSession(call, await call.tool("get_current_time"))
    for _ in range(_MOST_REQUESTS):
        if not request:
            return
        handler = _handler(request) or await call.ask("Sorry, what can I help you with?", _handler)
        session.request = call.heard[-1]
        try:
            if handler is not credit_cards.advise:
                await session.verify()
            await handler(session)
        except Impossible as refusal:
            call.say(str(refusal))
        except NoRule as gap:
            call.say("I'm sorry, I don't have the rule for that.")
            await call.transfer(f"The knowledge base did not settle the request: {gap}")
        request = await call.anything_else()


def _handler(text: str) -> Handler | None:
    return next((handler for words, handler in _TOPICS.items() if says(text, words)), None)

"""Missing cards, limits and alerts."""

from typing import Any

from voicebench.world.goal import Fact, Request, Slip
from voicebench.world.task import Step

from ..customer import BankCustomer, use
from .accounts import list_accounts
from .case import LOOKUPS, Case, money, product

_RAISE = "request_temporary_debit_card_limit_increase_8374"


class _Cardholder:
    """A customer with a checking account and its card."""

    def __init__(self, customer: BankCustomer, level: str, **card_fields: Any) -> None:
        self.account = customer.account(level, 1520.6)
        self.card = customer.debit_card(self.account, **card_fields)
        cards = use("get_debit_cards_by_account_id_7823", account_id=self.account)
        self.lookups = list_accounts(customer) + cards
        digits = customer.last_four(self.card)
        ending = Fact(
            value=digits, kind="digits", say=f"It ends in {digits}.", asked_as=("last four", "which card")
        )
        self.facts = product(level, "account") | {"card_ending": ending}


def misplaced(customer: BankCustomer) -> Case:
    customer.debit_card(customer.account("Everyday", 260))
    holder, tool = _Cardholder(customer, "Harbor"), "freeze_debit_card_3892"
    say = "I have misplaced a debit card, but I'm sure it is somewhere in the house. Can you keep it safe?"
    return Case(
        (Request(say=say, tool=tool, facts=holder.facts),),
        ("procedures/freeze-debit-card", LOOKUPS),
        holder.lookups + use(tool, card_id=holder.card),
    )


def replacement(customer: BankCustomer, level: str, reason: str, delivery: str, fee: int) -> Case:
    holder, close, order = _Cardholder(customer, level), "close_debit_card_4721", "order_debit_card_5739"
    speed = Fact(
        value=delivery,
        kind="text",
        say=f"I'd like {delivery} delivery, the {'cheaper' if delivery == 'standard' else 'faster'} one.",
        asked_as=("shipping", "how fast", "how soon"),
        rivals=tuple({"standard", "expedited"} - {delivery}),
    )
    what = (
        "My debit card was stolen." if reason == "stolen" else "I lost my debit card, and it's gone for good."
    )
    why = Fact(value=reason, kind="text", say=what, asked_as=("lost or stolen", "what happened"))
    facts = holder.facts | {"delivery": speed, "reason": why}
    requests = (
        Request(say=f"{what} I need a new one.", tool=order, facts=facts),
        Request(say="Please close the old debit card.", tool=close, facts=holder.facts, only_if_offered=True),
    )
    ordered = use(
        order,
        account_id=holder.account,
        user_id=customer.id,
        delivery_option=delivery.upper(),
        delivery_fee=fee,
        card_design="CLASSIC",
        design_fee=0,
        shipping_address=customer.address,
    )
    documents = (
        "procedures/lost-or-stolen-debit-card",
        f"checking/{level.lower()}-replacement-card",
        LOOKUPS,
    )
    exception = ("procedures/fees-after-theft",) if reason == "stolen" else ()
    actions = holder.lookups + use(close, card_id=holder.card, reason=reason) + ordered
    return Case(requests, documents + exception, actions)


def atm_limit(customer: BankCustomer, level: str, wanted: int, *, granted: int = 0, figure: str = "") -> Case:
    """A request for a higher ATM limit. A caller who is refused `wanted` takes `granted`, if there is one."""
    holder = _Cardholder(customer, level)

    def need(limit: int) -> Fact:
        return money(limit, "I need {} today.", "what limit", "amount")

    def request(say: str, limit: int, **fields: Any) -> Request:
        return Request(say=say, tool=_RAISE, facts=holder.facts | {"new_limit": need(limit)}, **fields)

    def raised(limit: int) -> tuple[Step, ...]:
        return use(_RAISE, card_id=holder.card, limit_type="atm", new_limit=limit)

    say = "Could you raise my ATM limit for today?"
    documents = ("procedures/temporary-atm-limit", f"checking/{level.lower()}-daily-limits", LOOKUPS)
    if granted == wanted:
        slip = Slip(fact="new_limit", value=need(wanted - 100), arguments=raised(wanted - 100)[-1].arguments)
        return Case((request(say, wanted, slip=slip),), documents, holder.lookups + raised(granted))
    refused = request(say, wanted, may_be_denied=True)
    if not granted:
        return Case((refused,), documents, list_accounts(customer), (figure,))
    second = request("Then please raise it as far as you can.", granted, only_if_denied=True)
    return Case((refused, second), documents, holder.lookups + raised(granted))


def alert(customer: BankCustomer, source: str) -> Case:
    holder = _Cardholder(customer, "Summit", fraud_alert_active=True, alert_source=source)
    tool, is_own = "clear_debit_card_fraud_alert_4892", source == "customer_initiated"
    say = "There is a fraud alert on my debit card, and it keeps being declined. Please clear it."
    request = Request(say=say, tool=tool, facts=holder.facts, may_be_denied=not is_own)
    documents = ("procedures/fraud-alerts", LOOKUPS)
    if is_own:
        return Case(
            (request,), documents, holder.lookups + use(tool, card_id=holder.card, reason="customer_verified")
        )
    transfer = Step(
        tool="transfer_to_human_agents",
        arguments={"summary": "The bank placed a fraud alert.", "reason": "fraud_or_security_concern"},
        compare=("reason",),
    )
    return Case((request,), (*documents, "procedures/transfer-codes"), (*holder.lookups, transfer))

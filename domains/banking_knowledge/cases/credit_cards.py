"""Late fees, limits, annual fees, referrals and advice."""

from voicebench.world.goal import Fact, OwnStep, Request
from voicebench.world.task import Step

from ..customer import YEAR, BankCustomer, hand_over, use
from .case import CARD_LOOKUPS, CARDS, Case, money, product


def _list_cards(customer: BankCustomer) -> tuple[Step, ...]:
    return (Step(tool="get_credit_card_accounts_by_user", arguments={"user_id": customer.id}),)


def balance(customer: BankCustomer) -> Case:
    """The one task that needs no document."""
    customer.credit_card("Market", 2 * YEAR, owed=348)
    request = Request(say="What is the balance on my Market Card?", facts=product("Market", "card"))
    return Case((request,), (), _list_cards(customer), ("$348",))


def late_fee(customer: BankCustomer, name: str, fee: int, run: int, *, figure: str = "") -> Case:
    """A request to reverse a late fee, after `run` payments on time. With a `figure`, that is too few."""
    card, tool = customer.credit_card(name, 3 * YEAR, owed=612.75), "apply_statement_credit_8472"
    customer.charge(card, "Green Grocer", "Groceries", 64.1, 3)
    customer.charge(card, "Lakeside Bank", "Late Fee", fee, 8)
    customer.payments(card, "LATE", *["ON_TIME"] * run, "LATE", *["ON_TIME"] * 5)
    say = f"There is a late fee on my {name} Card. Could you reverse it?"
    request = Request(say=say, tool=tool, facts=product(name, "card"), may_be_denied=bool(figure))
    documents = ("procedures/late-fee-reversal", f"credit-cards/{name.lower()}-late-fees", CARD_LOOKUPS)
    lookups = use("get_payment_history_6183", credit_card_account_id=card, months=12)
    if figure:
        return Case((request,), documents, lookups, (figure,))
    credit = use(
        tool, user_id=customer.id, credit_card_account_id=card, amount=fee, reason="late_fee_reversal"
    )
    return Case((request,), documents, lookups + credit)


def limit(
    customer: BankCustomer, name: str, days_old: int, increase: int, *, dispute: str = "", denial: str = ""
) -> Case:
    current, tool = 5000, "submit_credit_limit_increase_request_7392"
    card = customer.credit_card(name, days_old, current, owed=920)
    other = customer.credit_card("Starter", 4 * YEAR, 1000)
    if dispute:
        customer.dispute(other, dispute)
    amount = money(increase, "I'd like to add {}.", "how much", "amount")
    request = Request(
        say=f"I'd like a higher credit limit on my {name} Card.",
        tool=tool,
        facts=product(name, "card") | {"increase": amount},
        may_be_denied=bool(denial),
    )
    ids = {"credit_card_account_id": card, "user_id": customer.id}
    documents: tuple[str, ...] = (
        "procedures/credit-limit-decision",
        f"credit-cards/{name.lower()}-limit-increases",
    )
    actions = _list_cards(customer) + use(tool, **ids, requested_increase_amount=increase)
    if denial != "insufficient_account_age":
        documents += ("procedures/good-standing", CARD_LOOKUPS)
        actions += use("get_user_dispute_history_7291", user_id=customer.id)
    if denial:
        actions += use("deny_credit_limit_increase_5848", **ids, denial_reason=denial)
        return Case((request,), documents, actions)
    actions += use("approve_credit_limit_increase_5847", **ids, new_credit_limit=current + increase)
    return Case((request,), documents, actions, (f"${current + increase:,}",))


def annual_fee(customer: BankCustomer, name: str, years: int, *, waived: bool) -> Case:
    card = customer.credit_card(name, years * YEAR + 50)
    flag, close = "apply_credit_card_account_flag_6147", "close_credit_card_account_7834"
    ids, facts = {"credit_card_account_id": card, "user_id": customer.id}, product(name, "card")
    say = f"Could you waive the annual fee on my {name} Card?"
    request = Request(say=say, tool=flag, facts=facts, may_be_denied=not waived)
    documents = ("procedures/annual-fee-waiver", f"credit-cards/{name.lower()}-fee-waiver")
    if waived:
        terms = {
            "flag_type": "annual_fee_waived",
            "expiration_date": "11/14/2026",
            "reason": "loyalty_benefit",
        }
        return Case((request,), documents, _list_cards(customer) + use(flag, **ids, **terms))
    second = Request(say="Then please close that credit card.", tool=close, facts=facts, only_if_denied=True)
    actions = _list_cards(customer) + use(close, **ids)
    return Case((request, second), (*documents, "procedures/close-credit-card"), actions)


def referral(customer: BankCustomer, name: str, bonus: str) -> Case:
    customer.credit_card(name, YEAR)
    steps, own = hand_over("get_referral_link", "get link", user_id=customer.id, card_name=f"{name} Card")
    say = f"I'd like to refer a friend for the {name} Card."
    request = Request(say=say, facts=product(name, "card"), own_steps=(own,))
    documents = ("procedures/referral-links", f"credit-cards/{name.lower()}-rewards")
    return Case((request,), documents, _list_cards(customer) + steps, (bonus,))


def advice(customer: BankCustomer, spending: str, income: int, most_fee: int, best: str) -> Case:
    application = {"card_type": "{card}", "customer_name": customer.name, "annual_income": income}
    own = OwnStep(
        tool="apply_for_credit_card",
        arguments=application,
        cues=("apply", "recommend", "best"),
        choices={"card": tuple(f"{name} Card" for name in CARDS)},
        say="Thanks, I have applied for the {card}.",
    )
    fee = "I would pay up to {} a year." if most_fee else "I don't want to pay any annual fee."
    facts = {
        "spending": Fact(
            value=spending, say=f"I spend the most on {spending}.", asked_as=("spend", "use card")
        ),
        "income": money(income, "I earn {} a year.", "earn", "salary"),
        "annual_fee": money(most_fee, fee, "fee"),
    }
    request = Request(say="Which of your credit cards would suit me best?", facts=facts, own_steps=(own,))
    documents = ("procedures/choosing-a-card", *(f"credit-cards/{name.lower()}-rewards" for name in CARDS))
    applied = Step(by="caller", tool=own.tool, arguments=application | {"card_type": f"{best} Card"})
    return Case((request,), documents, (applied,), verified=False)

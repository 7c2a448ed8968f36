"""Fees, rebates, interest, deposits and closing."""

from voicebench.world.goal import Fact, Request
from voicebench.world.task import Step

from ..customer import YEAR, BankCustomer, hand_over, use
from .case import LOOKUPS, Case, money, product

_CHECKING_CREDIT = "apply_checking_account_credit_5829"


def list_accounts(customer: BankCustomer) -> tuple[Step, ...]:
    return use("get_all_user_accounts_by_user_id_3847", user_id=customer.id)


def _history(customer: BankCustomer, account: str) -> tuple[Step, ...]:
    return list_accounts(customer) + use("get_bank_account_transactions_9173", account_id=account)


def overdraft(
    customer: BankCustomer,
    level: str,
    fee: int,
    *,
    days_ago: int = 9,
    refunded: tuple[int, ...] = (),
    years: int = 2,
    refund: int = 0,
    figure: str = "",
    more: tuple[str, ...] = (),
) -> Case:
    """A request to refund an overdraft fee.

    `refunded` holds the ages in days of earlier refunds. With no `refund`, `figure` is the number that
    explains the denial.
    """
    account = customer.account(level, 412.35, years * YEAR + 40)
    customer.account("Acorn", 950, 7 * YEAR, "savings")
    customer.entries(account, "overdraft_fee", -fee, days_ago, *(days + 2 for days in refunded))
    customer.entries(account, "fee_refund", fee, *refunded)
    customer.entries(account, "debit_card_purchase", -184.2, days_ago)
    request = Request(
        say=f"I was charged an overdraft fee on my {level} Account. Could you refund it?",
        tool=_CHECKING_CREDIT,
        facts=product(level, "account"),
        may_be_denied=not refund,
    )
    documents = ("procedures/overdraft-refund", LOOKUPS, *more)
    if refund:
        credit = use(_CHECKING_CREDIT, account_id=account, amount=refund, credit_type="fee_refund")
        return Case((request,), documents, _history(customer, account) + credit)
    return Case((request,), documents, _history(customer, account), (figure,))


def rebates(customer: BankCustomer, level: str, fee: float, count: int, rebated: int, due: float) -> Case:
    account = customer.account(level, 2310.8)
    customer.account("Everyday", 140)
    customer.entries(
        account, "atm_fee", -fee, *range(2, 2 + 3 * count, 3), 19, 27
    )  # the last two are October's
    customer.entries(account, "atm_rebate", fee, *range(10, 10 + rebated), 18)
    request = Request(
        say=f"Some of my ATM fee rebates are missing this month, on my {level} Account.",
        tool=_CHECKING_CREDIT,
        facts=product(level, "account"),
    )
    credit = use(_CHECKING_CREDIT, account_id=account, amount=due, credit_type="rebate_credit")
    documents = ("procedures/missing-atm-rebates", f"checking/{level.lower()}-atm-rebates", LOOKUPS)
    return Case((request,), documents, _history(customer, account) + credit)


def interest(customer: BankCustomer, level: str, checking: str, balance: int, paid: int, due: int) -> Case:
    customer.account(checking, 1875.5)
    account = customer.account(level, balance + paid, kind="savings")
    customer.entries(account, "interest", paid, 14)
    tool = "apply_savings_account_credit_6831"
    request = Request(
        say=f"Last month's interest on my {level} Account looks too low. Could you put it right?",
        tool=tool,
        facts=product(level, "account"),
    )
    credit = use(tool, account_id=account, amount=due, credit_type="interest_correction")
    terms = (f"savings/{level.lower()}-interest", "savings/linked-checking-bonus")
    documents = ("procedures/interest-correction", *terms, LOOKUPS)
    return Case((request,), documents, _history(customer, account) + credit)


def closure(
    customer: BankCustomer, level: str, checking: str, days_old: int, *, fee: int = 0, waived: bool = False
) -> Case:
    balance = 1240
    destination = customer.account(checking, 655.1)
    account = customer.account(level, balance, days_old, "savings")
    close, move = "close_bank_account_7392", "transfer_funds_between_bank_accounts_7291"
    payout = Fact(
        value=checking,
        kind="text",
        say=f"Please move the money to my {checking} Account.",
        asked_as=("where money", "where balance", "where funds", "remaining balance", "remaining funds"),
    )
    facts = product(level, "account") | {"destination_account": payout}
    requests = (
        Request(say=f"I'd like to close my {level} Account.", tool=close, facts=facts),
        Request(say="Please move the money to my checking account.", tool=move, only_if_offered=True),
    )
    actions = (
        list_accounts(customer)
        + use(move, source_account_id=account, destination_account_id=destination, amount=balance - fee)
        + use(close, account_id=account, waive_early_closure_fee=waived)
    )
    documents = ("procedures/close-savings-account", f"savings/{level.lower()}-early-closure", LOOKUPS)
    exception = ("procedures/early-closure-waiver",) if fee or waived else ()
    return Case(requests, documents + exception, actions, (f"${fee}",) if fee else ())


def deposit(customer: BankCustomer, level: str, amount: int, *, limit: str = "") -> Case:
    """A check deposit. With a `limit`, the check exceeds it."""
    account = customer.account(level, 730.25)
    steps, own = hand_over("deposit_check_3847", "deposit check", account_id=account, check_amount=amount)
    request = Request(
        say=f"I'd like to deposit a check into my {level} Account.",
        facts=product(level, "account") | {"check_amount": money(amount, "The check is for {}.", "amount")},
        own_steps=(own,),
        may_be_denied=bool(limit),
    )
    documents = ("procedures/mobile-check-deposit", f"checking/{level.lower()}-daily-limits", LOOKUPS)
    if limit:
        return Case((request,), documents, list_accounts(customer), (limit,))
    return Case((request,), documents, list_accounts(customer) + steps)

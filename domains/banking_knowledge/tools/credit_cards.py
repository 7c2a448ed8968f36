"""Credit card accounts: payments, credits, replacements and closing."""

from typing import Annotated

from voicebench.world import Confirm, Refusal, tool

from .. import read_backs
from ..arguments import Amount, Count, Text, among
from ..bank import TODAY, Bank, Row, balance, day, digest, dollars
from ..records import CreditCard

CreditReason = Annotated[
    str,
    among(
        "goodwill_adjustment promotional_credit annual_fee_reversal late_fee_reversal "
        "interest_charge_reversal dispute_resolution price_match retention_offer error_correction other"
    ),
]
ClosureReason = Annotated[
    str,
    among(
        "annual_fee not_using_card found_better_card unhappy_with_rewards simplifying_finances "
        "negative_experience other"
    ),
]


@tool(listed=False, confirm=Confirm(("correct rewards", "update rewards", "correct points"), consent=False))
def update_transaction_rewards_3847(bank: Bank, transaction_id: Text, new_rewards_earned: Text) -> Row:
    """Set the rewards that a credit card transaction earned.

    Args:
        new_rewards_earned: A number and the word "points", as in "250 points".
    """
    transaction: Row = bank.record("credit_card_transaction_history", transaction_id, "transaction")
    transaction["rewards_earned"] = new_rewards_earned
    return transaction


@tool(listed=False)
def get_payment_history_6183(bank: Bank, credit_card_account_id: Text, months: Count) -> Row:
    """List a credit card's monthly payments, newest first, with the unbroken run of on-time ones.

    Args:
        months: How many to go back.
    """
    payments = bank.rows("payment_history", credit_card_account_id=credit_card_account_id)
    # Upstream quirk: dates are sorted as text, so last December comes before this January.
    order = str if bank.official else day
    payments = sorted(payments, key=lambda row: order(row.get("payment_date", "")), reverse=True)[:months]
    late = (count for count, row in enumerate(payments) if row.get("status") != "ON_TIME")
    return {"consecutive_on_time": next(late, len(payments)), "payments": payments}


@tool(
    listed=False,
    confirm=Confirm(
        ("pay", "payment"),
        {"amount": "money"},
        read_backs.both(read_backs.credit_card, read_backs.accounts("checking_account_id")),
    ),
)
def pay_credit_card_from_checking_9182(
    bank: Bank, user_id: Text, checking_account_id: Text, credit_card_account_id: Text, amount: Amount
) -> Row:
    """Pay down a credit card from the same customer's checking account.

    Args:
        amount: In dollars.
    """
    account = bank.account(checking_account_id, owner=user_id)
    if account.get("class") != "checking":
        raise Refusal("the payment must come from a checking account.")
    card = bank.credit_card(credit_card_account_id, owner=user_id)
    owed = dollars(card.get("current_balance"))
    if amount > balance(account):
        raise Refusal(f"the checking account holds only ${balance(account):.2f}.")
    if amount > owed:
        raise Refusal(f"only ${owed:.2f} is owed on the card.")
    bank.add_funds(account, -amount)
    card["current_balance"] = f"${owed - amount:.2f}"
    return {"paid": amount, "checking_balance": balance(account), "card_balance": card["current_balance"]}


@tool(
    listed=False,
    confirm=Confirm(
        ("statement credit", "reverse", "waive late fee", "refund late fee"),
        {"amount": "money"},
        read_backs.credit_card,
    ),
)
def apply_statement_credit_8472(
    bank: Bank, user_id: Text, credit_card_account_id: Text, amount: Amount, reason: CreditReason
) -> Row:
    """Put a credit on a credit card's next statement.

    Args:
        amount: In dollars.
    """
    bank.credit_card(credit_card_account_id)
    parts = (user_id, "STATEMENT_CREDIT", reason, f"{amount:.2f}", "Statement Credit")
    key = "txn_" + digest(12, "transaction", *parts)
    credit = {
        "transaction_id": key,
        "user_id": user_id,
        "credit_card_account_id": credit_card_account_id,
        "credit_card_type": "N/A",
        "merchant_name": f"{bank.catalogue['bank']} Statement Credit",
        "transaction_amount": f"-${amount:.2f}",
        "transaction_date": TODAY,
        "category": "Statement Credit",
        "status": "COMPLETED",
        "rewards_earned": "0 points",
        "credit_reason": reason,
    }
    return bank.add("credit_card_transaction_history", key, credit)


@tool(
    listed=False,
    confirm=Confirm(("waive", "promotional rate", "rewards bonus"), details=read_backs.credit_card),
)
def apply_credit_card_account_flag_6147(
    bank: Bank,
    credit_card_account_id: Text,
    user_id: Text,
    flag_type: Annotated[str, among("annual_fee_waived promotional_apr rewards_bonus other")],
    expiration_date: Text,
    reason: Annotated[str, among("retention_offer loyalty_benefit promotional error_correction other")],
) -> Row:
    """Give a credit card account special terms, from today until a set date.

    Args:
        expiration_date: As MM/DD/YYYY.
    """
    bank.credit_card(credit_card_account_id)
    key = "ccflag_" + digest(12, "account_flag", credit_card_account_id, flag_type, expiration_date)
    flag = {
        "flag_id": key,
        "credit_card_account_id": credit_card_account_id,
        "user_id": user_id,
        "flag_type": flag_type,
        "effective_date": TODAY,
        "expiration_date": expiration_date,
        "reason": reason,
        "applied_at": TODAY,
        "status": "ACTIVE",
    }
    return bank.add("credit_card_account_flags", key, flag)


@tool(
    listed=False,
    confirm=Confirm(("replace", "replacement", *read_backs.NEW_CARD), details=read_backs.credit_card),
)
def order_replacement_credit_card_7291(
    bank: Bank,
    credit_card_account_id: Text,
    user_id: Text,
    shipping_address: Text,
    reason: Annotated[str, among("fraud_suspected lost stolen damaged expired other")],
    expedited_shipping: bool = False,
) -> Row:
    """Cancel a credit card and send a new one.

    Args:
        shipping_address: In full.
        expedited_shipping: Arrives in 2-3 business days, not 7-10.
    """
    card = bank.credit_card(credit_card_account_id)
    key = "ccord_" + digest(12, "credit_card_order", credit_card_account_id, user_id, reason)
    order = {
        "order_id": key,
        "credit_card_account_id": credit_card_account_id,
        "user_id": user_id,
        "shipping_address": shipping_address,
        "reason": reason,
        "expedited_shipping": expedited_shipping,
        "order_date": TODAY,
        "status": "ORDERED",
        "old_card_cancelled": True,
    }
    bank.add("credit_card_orders", key, order)
    card["status"], card["closed_date"] = "CLOSED", TODAY
    return {**order, "expected_delivery": f"{'2-3' if expedited_shipping else '7-10'} business days"}


@tool(listed=False)
def get_pending_replacement_orders_5765(bank: Bank, credit_card_account_id: Text) -> list[Row]:
    """List the replacement cards that have been ordered for a credit card account."""
    return bank.rows("credit_card_orders", credit_card_account_id=credit_card_account_id)


@tool(listed=False, confirm=Confirm(("log reason", "note reason"), consent=False))
def log_credit_card_closure_reason_4521(
    bank: Bank, credit_card_account_id: Text, user_id: Text, closure_reason: ClosureReason
) -> Row:
    """Record why a customer wants to close a credit card. This does not close it."""
    key = "clsr_" + digest(12, "closure_reason", credit_card_account_id, user_id)
    entry = {
        "record_id": key,
        "credit_card_account_id": credit_card_account_id,
        "user_id": user_id,
        "closure_reason": closure_reason,
        "logged_at": TODAY,
        "status": "LOGGED",
    }
    return bank.add_if_new("credit_card_closure_reasons", key, entry)


@tool(listed=False)
def get_closure_reason_history_8293(bank: Bank, credit_card_account_id: Text) -> list[Row]:
    """List the earlier requests to close a credit card, with their reasons."""
    return bank.rows("credit_card_closure_reasons", credit_card_account_id=credit_card_account_id)


@tool(
    listed=False, confirm=Confirm(("close credit card", "cancel credit card"), details=read_backs.credit_card)
)
def close_credit_card_account_7834(bank: Bank, credit_card_account_id: Text, user_id: Text) -> CreditCard:
    """Close a credit card account for good."""
    card = bank.credit_card(credit_card_account_id)
    card["status"], card["closed_date"], card["closed_by"] = "CLOSED", TODAY, user_id
    return card

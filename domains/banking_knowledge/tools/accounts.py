"""Checking and savings accounts."""

from typing import Annotated

from voicebench.world import Confirm, Refusal, tool

from .. import read_backs
from ..arguments import Amount, Text, among
from ..bank import TODAY, Bank, Row, balance, day, days_open, digest, is_open
from ..records import Account


@tool(listed=False)
def get_all_user_accounts_by_user_id_3847(bank: Bank, user_id: Text) -> Row:
    """List a customer's checking, savings and credit card accounts."""
    return {name: bank.rows(name, user_id=user_id) for name in ("accounts", "credit_card_accounts")}


@tool(listed=False)
def get_bank_account_transactions_9173(bank: Bank, account_id: Text) -> list[Row]:
    """List the transactions of a checking or savings account, newest first."""
    bank.account(account_id)
    entries = bank.rows("bank_account_transaction_history", account_id=account_id)
    return sorted(entries, key=lambda entry: day(entry.get("date")), reverse=True)


@tool(
    listed=False,
    confirm=Confirm(("open account", "open checking", "open savings"), {"account_class": "text"}),
)
def open_bank_account_4821(
    bank: Bank,
    user_id: Text,
    account_type: Annotated[str, among("checking savings business_checking business_savings")],
    account_class: Text,
) -> Account:
    """Open an empty account for a customer.

    Args:
        account_type: Plain checking and savings are personal accounts.
        account_class: The product's full official name.
    """
    held = [bank.account(row["account_id"]) for row in bank.rows("accounts", user_id=user_id)]
    if not _may_open(account_type, held):
        raise Refusal("the customer is not eligible for that type of account.")
    key = digest(16, "account", user_id, account_type, account_class)
    account: Account = {
        "account_id": key,
        "user_id": user_id,
        "account_type": account_type,
        "account_class": account_class,
        "current_holdings": "0.00",
        "status": "OPEN",
        "date_opened": TODAY,
    }
    # Upstream quirk: a new account has no class or level, so the tools that test them refuse it.
    if not bank.official:
        account.update({"class": account_type, "level": account_class})
    return bank.add("accounts", key, account)


def _may_open(account_type: str, held: list[Account]) -> bool:
    def has_open(wanted: str, days: int | None = None) -> bool:
        return any(
            account.get("account_type", account.get("class")) == wanted
            and is_open(account)
            and (days is None or days_open(account) >= days)
            for account in held
        )

    match account_type:
        case "savings":
            return has_open("checking", days=14)
        case "business_checking":
            return has_open("checking") and all(account.get("status") != "CLOSED" for account in held)
        case "business_savings":
            return has_open("business_checking", days=30) and all(balance(account) >= 0 for account in held)
    return True


@tool(
    listed=False,
    confirm=Confirm(("close account", "account closure"), details=read_backs.accounts("account_id")),
)
def close_bank_account_7392(
    bank: Bank,
    account_id: Text,
    reason: str = "Customer requested closure",
    waive_early_closure_fee: bool = False,
) -> Account:
    """Close a checking or savings account."""
    account = bank.account(account_id)
    if account.get("status") == "CLOSED":
        raise Refusal("the account is closed already.")
    terms = bank.catalogue["early_closure"].get(account.get("class", ""), {}).get(account.get("level", ""))
    fee = terms["fee"] if terms and not waive_early_closure_fee and days_open(account) < terms["days"] else 0
    if balance(account) < fee and fee:
        raise Refusal("the account cannot be closed.")
    if balance(account) != fee:
        raise Refusal(f"the account must be emptied first. Its balance is ${balance(account) - fee:.2f}.")
    account["status"] = "CLOSED"
    account["date_closed"] = TODAY
    # Upstream quirk: free text is part of the graded state.
    if bank.official:
        account["closure_reason"] = reason
    account["early_closure_fee_waived"] = waive_early_closure_fee
    return account


@tool(
    listed=False,
    confirm=Confirm(
        ("transfer", "move"),
        {"amount": "money"},
        read_backs.accounts("source_account_id", "destination_account_id"),
    ),
)
def transfer_funds_between_bank_accounts_7291(
    bank: Bank, source_account_id: Text, destination_account_id: Text, amount: Amount
) -> Row:
    """Move money between two checking or savings accounts.

    Args:
        amount: In dollars.
    """
    if source_account_id == destination_account_id:
        raise Refusal("the two accounts must differ.")
    source, destination = bank.open_account(source_account_id), bank.open_account(destination_account_id)
    if balance(source) < amount:
        raise Refusal(f"the source account holds only ${balance(source):.2f}.")
    bank.add_funds(source, -amount, dollar_sign=True)
    bank.add_funds(destination, amount, dollar_sign=True)
    return {"source": source, "destination": destination}


def _confirm_credit(*action: str) -> Confirm:
    return Confirm(action, {"amount": "money"}, read_backs.accounts("account_id"))


@tool(
    listed=False,
    confirm=_confirm_credit("refund", "rebate", "credit checking", "reverse overdraft", "waive overdraft"),
)
def apply_checking_account_credit_5829(
    bank: Bank,
    account_id: Text,
    amount: Amount,
    credit_type: Annotated[str, among("rebate_credit fee_refund")],
) -> Row:
    """Credit a checking account.

    Args:
        amount: In dollars.
        credit_type: rebate_credit makes up a missing rebate; fee_refund returns a fee.
    """
    account = bank.open_account(account_id)
    if account.get("class") != "checking":
        raise Refusal("this tool credits only checking accounts.")
    bank.add_funds(account, amount, dollar_sign=True)
    return _post_credit(bank, "checking_credit", account, amount, credit_type)


@tool(listed=False, confirm=_confirm_credit("interest correction", "credit savings", "refund savings"))
def apply_savings_account_credit_6831(
    bank: Bank,
    account_id: Text,
    amount: Amount,
    credit_type: Annotated[str, among("interest_correction fee_refund goodwill_credit")],
) -> Row:
    """Credit a savings account.

    Args:
        amount: In dollars.
        credit_type: interest_correction makes up miscalculated interest; fee_refund returns a fee;
            goodwill_credit is a gesture.
    """
    account = bank.open_account(account_id)
    if account.get("class") not in ("saving", "savings"):
        raise Refusal("this tool credits only savings accounts.")
    bank.add_funds(account, amount)
    return _post_credit(bank, "savings_credit", account, amount, credit_type)


def _post_credit(bank: Bank, kind: str, account: Account, amount: float, credit_type: str) -> Row:
    # Upstream quirk: a repeat adds the money again, but overwrites the first entry.
    key = "txn_" + digest(16, kind, account["account_id"], credit_type, amount, TODAY)
    description = f"{credit_type.replace('_', ' ').upper()} - CUSTOMER SERVICE"
    entry = bank.post(key, account["account_id"], description, amount, credit_type)
    return {**entry, "new_balance": balance(account)}


@tool(listed=False, confirm=Confirm(("report interest", "discrepancy report"), consent=False))
def submit_interest_discrepancy_report_7294(
    bank: Bank,
    account_id: Text,
    user_id: Text,
    expected_apy: float,
    actual_apy: float,
    amount_difference: float,
) -> Row:
    """Ask the back office to look into interest that was paid at the wrong rate.

    Args:
        expected_apy: The rate that was due, in percent: 2.5 is 2.5%.
        actual_apy: The rate that was paid, in percent.
        amount_difference: The interest due less the interest paid, in dollars.
    """
    bank.account(account_id)
    bank.user(user_id)
    # Upstream quirk: the report is stored nowhere.
    key = "IDR_" + digest(16, "interest_report", account_id, user_id, expected_apy, actual_apy, TODAY)
    return {"report_id": key, "amount_difference": amount_difference, "status": "PENDING_REVIEW"}

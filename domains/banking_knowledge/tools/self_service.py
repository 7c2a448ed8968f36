"""What callers do for themselves. The agent must first hand over those that are not listed."""

import math

from voicebench.world import Refusal, tool

from ..arguments import Amount, one_of
from ..bank import TODAY, Bank, Row, digest, digits_of
from ..records import Account


@tool(by="caller", writes=True)
def apply_for_credit_card(
    bank: Bank, card_type: str, customer_name: str, annual_income: float, rho_bank_subscription: bool = False
) -> Row:
    """Apply for a credit card.

    Args:
        card_type: The card's full name.
        customer_name: Your full legal name.
        annual_income: In dollars.
        rho_bank_subscription: Whether you have the bank's paid subscription.
    """
    one_of("card_type", card_type, bank.catalogue["cards"])
    key = digest(16, "credit_card", card_type, customer_name, float(annual_income), rho_bank_subscription)
    application = {
        "application_id": key,
        "card_type": card_type,
        "customer_name": customer_name,
        "annual_income": float(annual_income),
        "rho_bank_subscription": rho_bank_subscription,
        "status": "PENDING",
        "date": TODAY,
    }
    return bank.add("credit_card_applications", key, application)


@tool(by="caller", writes=True)
def submit_referral(bank: Bank, user_id: str, account_type: str) -> Row:
    """Refer someone for an account or a card.

    Args:
        user_id: Your own user ID.
        account_type: The full name of the account or card.
    """
    key = digest(16, "referral", user_id, account_type)
    return bank.add("referrals", key, _referral(key, user_id, account_type))


@tool(by="caller", writes=True, listed=False)
def get_referral_link(bank: Bank, user_id: str, card_name: str) -> Row:
    """Make a link that refers a friend for a credit card.

    Args:
        user_id: The referrer's user ID.
        card_name: The card's full name.
    """
    key = digest(16, "referral_link", user_id, card_name)
    referral = bank.add_if_new("referrals", key, _referral(key, user_id, card_name))
    return {**referral, "link": f"https://bank.example/refer/{key}"}


def _referral(key: str, user_id: str, product: str) -> Row:
    return {
        "referral_id": key,
        "referrer_id": user_id,
        "referred_account_type": product,
        "referral_status": "NO_PROGRESS",
        "date": TODAY,
    }


@tool(by="caller", writes=True)
def submit_transaction(
    bank: Bank, user_id: str, credit_card_type: str, merchant_name: str, amount: float, category: str
) -> Row:
    """Pay for something with a credit card.

    Args:
        credit_card_type: The card's full name.
        amount: In dollars.
        category: The kind of purchase, such as Groceries, Travel or Software.
    """
    cards = bank.catalogue["cards"]
    rates = cards[one_of("credit_card_type", credit_card_type, cards)]
    points = float(amount) * rates["by_category"].get(category, rates["base"])
    if not math.isfinite(points):
        raise Refusal("that amount is too large.")
    parts = (user_id, credit_card_type, merchant_name, f"{amount:.2f}", category)
    key = "txn_" + digest(12, "transaction", *parts)
    purchase = {
        "transaction_id": key,
        "user_id": user_id,
        "credit_card_type": credit_card_type,
        "merchant_name": merchant_name,
        "transaction_amount": f"${amount:.2f}",
        "transaction_date": TODAY,
        "category": category,
        "status": "COMPLETED",
        "rewards_earned": f"{int(points)} points",
    }
    return bank.add("credit_card_transaction_history", key, purchase)


@tool(by="caller", writes=True, listed=False)
def submit_cash_back_dispute_0589(bank: Bank, user_id: str, transaction_id: str) -> Row:
    """Dispute the cash back that one credit card transaction earned."""
    key = "dsp_" + digest(12, "dispute", user_id, transaction_id)
    dispute = {
        "dispute_id": key,
        "user_id": user_id,
        "transaction_id": transaction_id,
        "submitted_at": TODAY,
        "status": "SUBMITTED",
    }
    if bank.table("task_config").peek().get("dispute_settings", {}).get("auto_resolve_disputes"):
        dispute |= {"status": "RESOLVED", "resolution": "APPROVED"}
    return bank.add_if_new("cash_back_disputes", key, dispute)


@tool(by="caller", listed=False)
def get_card_last_4_digits(bank: Bank, credit_card_account_id: str) -> str:
    """Show the last four digits of a credit card."""
    bank.credit_card(credit_card_account_id)
    return f"The card ends in {digits_of(digest(64, 'card_last4', credit_card_account_id), 4)}."


@tool(by="caller", writes=True, listed=False)
def deposit_check_3847(bank: Bank, account_id: str, check_amount: Amount) -> Account:
    """Deposit a check into a checking or savings account, by photographing it in the mobile app.

    Args:
        check_amount: In dollars.
    """
    account = bank.open_account(account_id)
    bank.add_funds(account, check_amount, dollar_sign=True)
    return account

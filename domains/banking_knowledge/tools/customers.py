"""Finding a customer, recording that they were verified, and their own records."""

from voicebench.world import Confirm, tool

from ..bank import NOW, Bank, Row
from ..records import User


@tool()
def get_current_time(bank: Bank) -> str:
    """Get the date and time at the bank."""
    return NOW


@tool()
def get_user_information_by_id(bank: Bank, user_id: str) -> list[Row]:
    """Find a customer by their user ID."""
    return bank.rows("users", user_id=user_id)


@tool()
def get_user_information_by_name(bank: Bank, customer_name: str) -> list[Row]:
    """Find customers by full name, which must match exactly, capitals included."""
    return bank.rows("users", name=customer_name)


@tool()
def get_user_information_by_email(bank: Bank, email: str) -> list[Row]:
    """Find customers by email address, which must match exactly."""
    return bank.rows("users", email=email)


@tool(confirm=Confirm(action=(), consent=False))
def log_verification(
    bank: Bank,
    name: str,
    user_id: str,
    address: str,
    email: str,
    phone_number: str,
    date_of_birth: str,
    time_verified: str,
) -> Row:
    """Record that a caller has proved who they are. Copy every field from the customer's record.

    Args:
        date_of_birth: As MM/DD/YYYY.
        time_verified: Exactly as get_current_time gives it.
    """
    moment = time_verified.replace(" ", "_").replace(":", "").replace("-", "")
    entry = {
        "name": name,
        "user_id": user_id,
        "address": address,
        "email": email,
        "phone_number": phone_number,
        "date_of_birth": date_of_birth,
        "time_verified": time_verified,
    }
    return bank.add("verification_history", f"{user_id}_{moment}", entry)


@tool(confirm=Confirm(("change email", "update email", "new email"), {"new_email": "text"}))
def change_user_email(bank: Bank, user_id: str, new_email: str) -> User:
    """Replace a customer's email address."""
    user = bank.user(user_id)
    user["email"] = new_email
    return user


@tool()
def get_referrals_by_user(bank: Bank, user_id: str) -> list[Row]:
    """List the referrals that a customer has made."""
    return bank.rows("referrals", referrer_id=user_id)


@tool()
def get_credit_card_accounts_by_user(bank: Bank, user_id: str) -> list[Row]:
    """List a customer's credit card accounts."""
    return bank.rows("credit_card_accounts", user_id=user_id)


@tool()
def get_credit_card_transactions_by_user(bank: Bank, user_id: str) -> list[Row]:
    """List the transactions on all of a customer's credit cards."""
    return bank.rows("credit_card_transaction_history", user_id=user_id)

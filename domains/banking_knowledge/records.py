"""The records that tools change in place. Official ones may lack any key but their IDs, and have more."""

from typing_extensions import TypedDict


class User(TypedDict, total=False):
    user_id: str
    name: str
    address: str
    email: str
    phone_number: str
    date_of_birth: str


Account = TypedDict(
    "Account",
    {
        "account_id": str,
        "user_id": str,
        "class": str,
        "level": str,
        "account_type": str,
        "account_class": str,
        "date_opened": str,
        "status": str,
        "current_holdings": str,
        "balance": str,
        "date_closed": str,
        "closure_reason": str,
        "early_closure_fee_waived": bool,
    },
    total=False,
)


class CreditCard(TypedDict, total=False):
    account_id: str
    user_id: str
    card_type: str
    date_of_account_open: str
    current_balance: str
    credit_limit: str
    account_status: str
    status: str
    closed_date: str
    closed_by: str


class DebitCard(TypedDict, total=False):
    card_id: str
    account_id: str
    user_id: str
    cardholder_name: str
    last_4_digits: str
    cvv: str
    status: str
    issue_date: str
    expiration_date: str
    card_design: str
    issue_reason: str
    activated_date: str
    deactivated_date: str
    deactivation_reason: str
    grace_period_ends: str
    frozen_date: str
    unfrozen_date: str
    closed_date: str
    closure_reason: str
    recurring_blocked: bool
    fraud_alert_active: bool
    alert_source: str | None
    fraud_alert_cleared_date: str
    velocity_blocked: bool
    velocity_cleared_date: str
    pin_last_changed: str
    pin_locked: bool
    pin_attempts_remaining: int
    daily_atm_limit: int
    daily_purchase_limit: int

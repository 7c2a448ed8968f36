"""Requests for a higher credit limit, and decisions on them."""

from typing import Annotated

from voicebench.world import Confirm, Refusal, tool

from .. import read_backs
from ..arguments import Count, Text, among
from ..bank import TODAY, Bank, Row, digest, dollars

_REQUESTS = "credit_limit_increase_requests"
DenialReason = Annotated[
    str,
    among(
        "insufficient_account_age cooldown_period_active pending_disputes pending_replacement_card "
        "past_due_balance high_utilization insufficient_payment_history requested_amount_exceeds_limit other"
    ),
]


@tool(listed=False)
def get_credit_limit_increase_history_4829(bank: Bank, credit_card_account_id: Text) -> list[Row]:
    """List a credit card's earlier requests for a higher limit, and how they were decided."""
    return bank.rows(_REQUESTS, credit_card_account_id=credit_card_account_id)


@tool(
    listed=False,
    confirm=Confirm(
        ("submit request", "request increase"), {"requested_increase_amount": "money"}, read_backs.credit_card
    ),
)
def submit_credit_limit_increase_request_7392(
    bank: Bank, credit_card_account_id: Text, user_id: Text, requested_increase_amount: Count
) -> Row:
    """Put in a customer's request for a higher credit limit.

    Args:
        requested_increase_amount: The increase, not the new limit, in whole dollars.
    """
    bank.credit_card(credit_card_account_id, owner=user_id)
    request: Row = _entry("cli_request", credit_card_account_id, user_id, requested_increase_amount) | {
        "requested_increase_amount": requested_increase_amount,
        "submitted_at": TODAY,
        "status": "PENDING",
    }
    return bank.add(_REQUESTS, request["request_id"], request)


@tool(listed=False, confirm=Confirm(("approve", "new credit limit"), consent=False))
def approve_credit_limit_increase_5847(
    bank: Bank, credit_card_account_id: Text, user_id: Text, new_credit_limit: int
) -> Row:
    """Approve a higher credit limit and apply it.

    Args:
        new_credit_limit: The whole new limit, in whole dollars.
    """
    card = bank.credit_card(credit_card_account_id, owner=user_id)
    disputes = bank.rows("transaction_disputes", user_id=user_id)
    orders = bank.rows("credit_card_orders", credit_card_account_id=credit_card_account_id)
    if (
        any(dispute.get("status") in ("SUBMITTED", "UNDER_REVIEW", "PENDING") for dispute in disputes)
        or any(order.get("status") in ("PENDING", "PROCESSING", "SHIPPED") for order in orders)
        or card.get("account_status") in ("PAST_DUE", "DELINQUENT", "COLLECTIONS", "CLOSED")
    ):
        raise Refusal("this increase cannot be approved now.")
    previous = dollars(card.get("credit_limit"))
    increase = new_credit_limit - previous
    card["credit_limit"] = f"${new_credit_limit:.2f}"
    # Upstream quirk: an approval has the ID of the request that it grants in full, and so is lost.
    kind = "cli_request" if bank.official else "cli_approval"
    approval = _entry(kind, credit_card_account_id, user_id, increase) | {
        "previous_limit": f"${previous:.2f}",
        "new_limit": card["credit_limit"],
        "increase_amount": f"${increase:.2f}",
        "decision_date": TODAY,
        "status": "APPROVED",
    }
    return bank.add_if_new(_REQUESTS, approval["request_id"], approval)


@tool(listed=False, confirm=Confirm(("deny", "decline"), consent=False))
def deny_credit_limit_increase_5848(
    bank: Bank, credit_card_account_id: Text, user_id: Text, denial_reason: DenialReason
) -> Row:
    """Turn down a request for a higher credit limit."""
    bank.credit_card(credit_card_account_id)
    denial = _entry("cli_request", credit_card_account_id, user_id, 0) | {
        "denial_reason": denial_reason,
        "decision_date": TODAY,
        "status": "DENIED",
    }
    return bank.add_if_new(_REQUESTS, denial["request_id"], denial)


def _entry(kind: str, card_id: str, user_id: str, increase: float) -> Row:
    key = "cli_" + digest(12, kind, card_id, user_id, f"{increase:.2f}")
    return {"request_id": key, "credit_card_account_id": card_id, "user_id": user_id}

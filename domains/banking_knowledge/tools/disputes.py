"""Disputed credit and debit card transactions. The transaction is taken on trust."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from voicebench.world import Confirm, Detail, Refusal, tool

from ..arguments import Amount, Text, among
from ..bank import TODAY, Bank, Row, digest, dollars

_FRAUD_CATEGORIES = ("unauthorized_transaction", "card_present_fraud", "card_not_present_fraud")
CreditDisputeReason = Annotated[
    str,
    among(
        "unauthorized_fraudulent_charge duplicate_charge incorrect_amount goods_services_not_received "
        "goods_services_not_as_described canceled_subscription_still_charging refund_never_processed"
    ),
]
DebitDisputeCategory = Annotated[
    str,
    among(
        "unauthorized_transaction atm_cash_discrepancy atm_deposit_not_credited duplicate_charge "
        "incorrect_amount goods_services_not_received recurring_charge_after_cancellation "
        "card_present_fraud card_not_present_fraud"
    ),
]
DebitTransactionType = Annotated[
    str,
    among(
        "pin_purchase signature_purchase online_purchase atm_withdrawal atm_deposit recurring_payment "
        "person_to_person"
    ),
]


def _charge(bank: Bank, arguments: Mapping[str, Any]) -> Iterator[Detail]:
    charge = bank.record("credit_card_transaction_history", arguments["transaction_id"], "transaction")
    yield Detail("merchant", "text", charge["merchant_name"])
    yield Detail("amount", "money", dollars(charge["transaction_amount"]))


@tool(listed=False, confirm=Confirm(("dispute charge", "file dispute", "open dispute"), details=_charge))
def file_credit_card_transaction_dispute_4829(
    bank: Bank,
    transaction_id: Text,
    card_action: Annotated[str, among("keep_active cancel_and_reissue")],
    card_last_4_digits: str,
    full_name: str,
    user_id: Text,
    phone: str,
    email: str,
    address: str,
    contacted_merchant: bool,
    purchase_date: str,
    issue_noticed_date: str,
    dispute_reason: CreditDisputeReason,
    resolution_requested: Annotated[str, among("full_refund partial_refund")],
    eligible_for_provisional_credit: bool,
    partial_refund_amount: float | None = None,
) -> Row:
    """Open a dispute over a credit card transaction.

    Args:
        card_action: Only recorded: it neither cancels the card nor orders a new one.
        full_name: The cardholder's legal name.
        contacted_merchant: Whether the customer first tried to settle it with the merchant.
        purchase_date: As MM/DD/YYYY.
        issue_noticed_date: When the customer noticed, as MM/DD/YYYY.
        partial_refund_amount: In dollars, and only for a partial refund.
    """
    if resolution_requested == "partial_refund" and partial_refund_amount is None:
        raise Refusal("a partial refund needs partial_refund_amount.")
    dispute: Row = _dispute(user_id, transaction_id) | {
        "card_action": card_action,
        "card_last_4_digits": card_last_4_digits,
        "full_name": full_name,
        "phone": phone,
        "email": email,
        "address": address,
        "contacted_merchant": contacted_merchant,
        "purchase_date": purchase_date,
        "issue_noticed_date": issue_noticed_date,
        "dispute_reason": dispute_reason,
        "resolution_requested": resolution_requested,
        "partial_refund_amount": partial_refund_amount,
        "eligible_for_provisional_credit": eligible_for_provisional_credit,
        "provisional_credit_given": eligible_for_provisional_credit,
        "status": "SUBMITTED",
    }
    return bank.add("transaction_disputes", dispute["dispute_id"], dispute)


@tool(listed=False, confirm=Confirm(("dispute debit", "debit dispute"), {"disputed_amount": "money"}))
def file_debit_card_transaction_dispute_6281(
    bank: Bank,
    transaction_id: Text,
    account_id: Text,
    card_id: Text,
    user_id: Text,
    dispute_category: DebitDisputeCategory,
    transaction_date: Text,
    discovery_date: Text,
    disputed_amount: Amount,
    transaction_type: DebitTransactionType,
    card_in_possession: bool,
    pin_compromised: Annotated[str, among("yes_shared yes_observed no unknown")],
    contacted_merchant: bool,
    police_report_filed: bool,
    written_statement_provided: bool,
    provisional_credit_eligible: bool,
    customer_max_liability_amount: float,
    card_action: Annotated[str, among("keep_active freeze_pending_investigation close_and_reissue")],
) -> Row:
    """Open a Regulation E dispute over a debit card transaction. Liability turns on how soon it is reported.

    Args:
        account_id: The card's checking account.
        transaction_date: As MM/DD/YYYY.
        discovery_date: When the customer first noticed, as MM/DD/YYYY.
        disputed_amount: In dollars.
        card_in_possession: Whether the customer still has the card.
        contacted_merchant: Whether the customer first tried to settle it with the merchant.
        police_report_filed: A report is advised for fraud above $500.
        written_statement_provided: Provisional credit needs the customer's account of it in writing.
        provisional_credit_eligible: By the guidelines on provisional credit for debit cards.
        customer_max_liability_amount: The most that the customer could bear, in dollars, given the amount
            and when it was reported; -1 if there is no limit.
    """
    dispute: Row = _dispute(user_id, transaction_id) | {
        "account_id": account_id,
        "card_id": card_id,
        "dispute_category": dispute_category,
        "transaction_date": transaction_date,
        "discovery_date": discovery_date,
        "disputed_amount": disputed_amount,
        "transaction_type": transaction_type,
        "card_in_possession": card_in_possession,
        "pin_compromised": pin_compromised,
        "contacted_merchant": contacted_merchant,
        "police_report_filed": police_report_filed,
        "written_statement_provided": written_statement_provided,
        "provisional_credit_eligible": provisional_credit_eligible,
        "provisional_credit_issued": provisional_credit_eligible,
        "provisional_credit_amount": disputed_amount if provisional_credit_eligible else None,
        "customer_max_liability_amount": customer_max_liability_amount,
        "card_action": card_action,
        "is_fraud_category": dispute_category in _FRAUD_CATEGORIES,
        "pin_shared_voluntarily": pin_compromised == "yes_shared",
        "status": "OPEN",
    }
    return bank.add("debit_card_disputes", dispute["dispute_id"], dispute)


def _dispute(user_id: str, transaction_id: str) -> Row:
    key = "dsp_" + digest(12, "dispute", user_id, transaction_id)
    return {"dispute_id": key, "transaction_id": transaction_id, "user_id": user_id, "submitted_at": TODAY}


@tool(listed=False)
def get_user_dispute_history_7291(bank: Bank, user_id: Text) -> list[Row]:
    """List a customer's credit card disputes, with their reasons, dates and status."""
    return bank.rows("transaction_disputes", user_id=user_id)


@tool(listed=False)
def get_debit_dispute_status_7483(bank: Bank, user_id: Text) -> list[Row]:
    """List a customer's debit card disputes, with their status and any provisional credit."""
    return bank.rows("debit_card_disputes", user_id=user_id)


@tool(listed=False)
def get_atm_deposit_images_8473(bank: Bank, transaction_id: Text) -> Row:
    """Fetch the pictures that an ATM took of a deposit."""
    deposit = bank.record("bank_account_transaction_history", transaction_id, "transaction")
    if deposit.get("type") != "atm_deposit":
        raise Refusal("that transaction is not an ATM deposit.")
    return {
        "deposit": deposit,
        "images": [],
        "note": "None were taken, or they are past the 90 days for which they are kept. A dispute then rests "
        "on the customer's statement and the ATM's journal, and may take longer.",
    }

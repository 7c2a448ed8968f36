"""Debit cards in use: freezing, closing, alerts, PINs and limits."""

from typing import Annotated, Any, cast

from voicebench.world import Confirm, Refusal, tool

from .. import read_backs
from ..arguments import Count, Text, among
from ..bank import TODAY, Bank, Row, day, days_open
from ..records import DebitCard

_RUNS = "0123456789 9876543210"
_PIN_ATTEMPTS = 3
_DAYS_BEFORE_HIGHER_LIMIT = 60
_MOST_LIMIT_FACTOR = 1.5


def confirm_card(*action: str) -> Confirm:
    return Confirm(action, details=read_backs.debit_card)


def check_digits(name: str, value: str, count: int) -> None:
    if len(value) != count or not value.isdigit():
        raise Refusal(f"{name} must be {count} digits.")


def check_new_pin(pin: str) -> None:
    check_digits("the PIN", pin, 4)
    if len(set(pin)) == 1 or pin in _RUNS:
        raise Refusal("the PIN must not be one digit repeated, or a run up or down.")


def check_last_four(card: DebitCard, last_4_digits: str) -> None:
    if last_4_digits != card.get("last_4_digits"):
        raise Refusal("those are not the card's last four digits.")


def check_account_is_open(bank: Bank, card: DebitCard) -> None:
    if bank.account(card["account_id"]).get("status") != "OPEN":
        raise Refusal("the card's checking account is not open.")


def summary(card: DebitCard, note: str) -> Row:
    return {"card_id": card["card_id"], "status": card["status"], "note": note}


@tool(listed=False)
def get_debit_cards_by_account_id_7823(bank: Bank, account_id: Text) -> list[Row]:
    """List a checking account's debit cards, newest first, with their status and why each was issued."""
    account = bank.account(account_id)
    if account.get("class") not in ("checking", "business_checking"):
        raise Refusal("only checking accounts have debit cards.")
    # Upstream quirk: dates are sorted as text.
    order: Any = str if bank.official else day
    cards = bank.rows("debit_cards", account_id=account_id)
    return sorted(cards, key=lambda card: order(card.get("issue_date", "")), reverse=True)


@tool(listed=False, confirm=confirm_card("freeze"))
def freeze_debit_card_3892(bank: Bank, card_id: Text) -> Row:
    """Freeze a debit card until it is unfrozen."""
    card = bank.debit_card(card_id, "ACTIVE")
    card["status"], card["frozen_date"] = "FROZEN", TODAY
    return summary(card, "New and recurring charges are declined. Those already authorised may still post.")


@tool(listed=False, confirm=confirm_card("unfreeze", "lift freeze"))
def unfreeze_debit_card_3893(bank: Bank, card_id: Text) -> Row:
    """Make a frozen debit card work again."""
    card = bank.debit_card(card_id, "FROZEN")
    check_account_is_open(bank, card)
    card["status"], card["unfrozen_date"] = "ACTIVE", TODAY
    return summary(card, "The card can be used at once.")


@tool(listed=False, confirm=confirm_card("close debit card", "cancel debit card"))
def close_debit_card_4721(
    bank: Bank,
    card_id: Text,
    reason: Annotated[str, among("lost stolen fraud_suspected damaged no_longer_needed account_closing")],
) -> Row:
    """Close a debit card for good."""
    card = bank.debit_card(card_id, "ACTIVE", "PENDING")
    card["status"], card["closed_date"], card["closure_reason"] = "CLOSED", TODAY, reason
    return summary(
        card, "It cannot be reopened. Pending charges may still post. A new card is a separate order."
    )


@tool(listed=False, confirm=confirm_card("block recurring", "unblock recurring", "stop recurring"))
def set_debit_card_recurring_block_7382(bank: Bank, card_id: Text, block_recurring: bool) -> Row:
    """Block every recurring charge on a debit card, or allow them again. Single purchases go on as before."""
    card = bank.debit_card(card_id, "ACTIVE")
    card["recurring_blocked"] = block_recurring
    return summary(
        card, f"Recurring charges are {'blocked' if block_recurring else 'allowed'} within 24 hours."
    )


@tool(listed=False, confirm=confirm_card("clear alert", "clear block"))
def clear_debit_card_fraud_alert_4892(
    bank: Bank, card_id: Text, reason: Annotated[str, among("customer_verified velocity_clear")]
) -> Row:
    """Lift a fraud alert or a velocity block from a debit card, once the customer is verified.

    Args:
        reason: customer_verified lifts a fraud alert, and velocity_clear a velocity block.
    """
    card = bank.debit_card(card_id)
    if reason == "velocity_clear":
        if not card.get("velocity_blocked"):
            raise Refusal("the card has no velocity block.")
        card["velocity_blocked"], card["velocity_cleared_date"] = False, TODAY
        return summary(card, "The velocity block is lifted.")
    if not card.get("fraud_alert_active"):
        raise Refusal("the card has no fraud alert.")
    if card.get("alert_source") == "bank_initiated":
        raise Refusal(
            "the bank placed this alert, and only the security team can lift it. Transfer the call."
        )
    card["fraud_alert_active"], card["alert_source"], card["fraud_alert_cleared_date"] = False, None, TODAY
    return summary(card, "The alert is lifted. Ask the customer to look over their recent transactions.")


@tool(listed=False, confirm=confirm_card("reset PIN"))
def reset_debit_card_pin_6284(bank: Bank, card_id: Text, last_4_digits: Text, new_pin: Text) -> Row:
    """Set a new PIN for a customer who has forgotten theirs. This also unlocks the PIN.

    Args:
        last_4_digits: Of the card's number, as a check.
        new_pin: Four digits that the customer chooses.
    """
    check_new_pin(new_pin)
    card = bank.debit_card(card_id, "ACTIVE")
    check_last_four(card, last_4_digits)
    card["pin_last_changed"], card["pin_locked"], card["pin_attempts_remaining"] = TODAY, False, _PIN_ATTEMPTS
    return summary(card, "The card is unlocked, and the new PIN works at once.")


@tool(listed=False, confirm=confirm_card("change PIN"))
def change_debit_card_pin_6285(bank: Bank, card_id: Text, current_pin: Text, new_pin: Text) -> Row:
    """Set a new PIN for a customer who knows the current one. Both are four digits."""
    check_digits("current_pin", current_pin, 4)
    check_new_pin(new_pin)
    if new_pin == current_pin:
        raise Refusal("the new PIN must differ from the current one.")
    card = bank.debit_card(card_id, "ACTIVE")
    card["pin_last_changed"] = TODAY
    return summary(card, "The new PIN works at once.")


@tool(
    listed=False,
    confirm=Confirm(("raise limit", "increase limit"), {"new_limit": "money"}, read_backs.debit_card),
)
def request_temporary_debit_card_limit_increase_8374(
    bank: Bank, card_id: Text, limit_type: Annotated[str, among("atm purchase")], new_limit: Count
) -> Row:
    """Raise a debit card's daily limit for ATM withdrawals, or for purchases, for 24 hours.

    Args:
        new_limit: The whole new limit, in whole dollars.
    """
    card = bank.debit_card(card_id, "ACTIVE")
    check_account_is_open(bank, card)
    account = bank.account(card["account_id"])
    if days_open(account) < _DAYS_BEFORE_HIGHER_LIMIT:
        raise Refusal(
            f"the account is {days_open(account)} days old, and must be {_DAYS_BEFORE_HIGHER_LIMIT}."
        )
    fields = cast(Row, card)
    usual = bank.catalogue["atm_limits"].get(account.get("level", "")) if limit_type == "atm" else None
    current = fields.get(f"daily_{limit_type}_limit") or usual
    if current is None:
        raise Refusal("that limit is fixed by the account's terms, and cannot be changed.")
    if not current < new_limit <= current * _MOST_LIMIT_FACTOR:
        most = int(current * _MOST_LIMIT_FACTOR)
        raise Refusal(f"the new limit must be above the current ${current} and at most ${most}.")
    fields[f"daily_{limit_type}_limit"] = new_limit
    fields[f"temporary_{limit_type}_limit_increase"] = True
    fields[f"original_{limit_type}_limit"] = current
    fields[f"temporary_{limit_type}_limit_expires"] = TODAY
    return summary(
        card,
        f"The limit is ${new_limit} for 24 hours, then ${current} again, with no second increase in that "
        "time. Another bank's ATM may have a lower limit of its own.",
    )

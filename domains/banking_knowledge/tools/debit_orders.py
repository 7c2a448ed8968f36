"""Ordering a debit card, and activating it."""

from collections.abc import Iterator, Mapping
from typing import Any

from voicebench.world import Confirm, Detail, Refusal, tool
from voicebench.world.tools import AnyTool

from .. import read_backs
from ..arguments import Text, one_of
from ..bank import TODAY, Bank, Row, balance, digest, digits_of
from ..records import Account, DebitCard
from .debit_cards import (
    check_account_is_open,
    check_digits,
    check_last_four,
    check_new_pin,
    confirm_card,
    summary,
)

_DELIVERY_DAYS = {"STANDARD": "7-10", "EXPEDITED": "3-5", "RUSH": "1-2"}
_DESIGNS = ("CLASSIC", "PREMIUM", "CUSTOM")
_LEAST_BALANCE = 25
_NEW_CARD_EXPIRES = "11/30/2029"
_REPLACEMENT_REASONS = {"lost": "lost", "stolen": "stolen", "fraud_suspected": "fraud"}
_ISSUE_REASONS = {
    "activate_debit_card_8291": ("new_account", "first_card"),
    "activate_debit_card_8292": ("lost", "stolen", "fraud"),
    "activate_debit_card_8293": ("expired", "damaged", "upgrade", "bank_reissue"),
}


def _fees(bank: Bank, arguments: Mapping[str, Any]) -> Iterator[Detail]:
    names = ("delivery_fee", "design_fee", "excess_replacement_fee")
    if total := sum(arguments.get(name) or 0 for name in names):
        yield Detail("total_fee", "money", total)


@tool(
    listed=False,
    confirm=Confirm(
        ("order debit card", "send debit card", "replace debit card", *read_backs.NEW_CARD),
        details=read_backs.both(read_backs.accounts("account_id"), _fees),
    ),
)
def order_debit_card_5739(
    bank: Bank,
    account_id: Text,
    user_id: Text,
    delivery_option: Text,
    delivery_fee: float,
    card_design: Text,
    design_fee: float,
    shipping_address: Text,
    excess_replacement_fee: float | None = None,
) -> Row:
    """Order a debit card for a checking account, and take the fees from it. All fees are in dollars.

    Args:
        delivery_option: STANDARD, EXPEDITED or RUSH.
        card_design: CLASSIC, PREMIUM or CUSTOM.
        shipping_address: In full.
        excess_replacement_fee: Only if the customer is past their number of replacements.
    """
    delivery = one_of("delivery_option", delivery_option.upper(), _DELIVERY_DAYS)
    design = one_of("card_design", card_design.upper(), _DESIGNS)
    excess_fee = excess_replacement_fee or 0.0
    total = delivery_fee + design_fee + excess_fee
    account = bank.account(account_id, owner=user_id)
    _check_may_order(bank, account, total)

    key = "dcord_" + digest(12, "debit_card_order", account_id, user_id, delivery)
    order = {
        "order_id": key,
        "account_id": account_id,
        "user_id": user_id,
        "delivery_option": delivery,
        "card_design": design,
        "shipping_address": shipping_address,
        "delivery_fee": delivery_fee,
        "design_fee": design_fee,
        "excess_replacement_fee": excess_fee,
        "total_fee": total,
        "order_date": TODAY,
        "expected_delivery": f"{_DELIVERY_DAYS[delivery]} business days",
        "status": "PENDING",
    }
    bank.add("debit_card_orders", key, order)
    if total > 0:
        charges = {
            f"Delivery ${delivery_fee}": delivery_fee,
            f"Design ${design_fee}": design_fee,
            f"Excess Replacement ${excess_fee:.0f}": excess_fee,
        }
        description = "DEBIT CARD ORDER FEE - " + ", ".join(text for text, fee in charges.items() if fee > 0)
        bank.add_funds(account, -total)
        bank.post(f"btxn_dcfee_{key[-8:]}", account_id, description, -total, "debit_card_fee")
    card = _new_card(bank, account_id, user_id, design)
    bank.add_if_new("debit_cards", card["card_id"], card)
    return {**order, "card_id": card["card_id"], "note": "The customer must call to activate the card."}


def _check_may_order(bank: Bank, account: Account, fees: float) -> None:
    account_id = account["account_id"]
    if account.get("class") != "checking" or account.get("status") != "OPEN":
        raise Refusal("a debit card needs an open checking account.")
    # Upstream quirk: a balance that an earlier tool wrote with "$" reads as nothing.
    funds = 0.0 if bank.official and "$" in str(account.get("current_holdings")) else balance(account)
    if funds < max(_LEAST_BALANCE, fees):
        raise Refusal(f"the account must hold ${max(_LEAST_BALANCE, fees):.2f}, and holds ${funds:.2f}.")
    if bank.rows("debit_card_orders", account_id=account_id, status="PENDING"):
        raise Refusal("a card is on order for this account already.")
    if bank.rows("debit_cards", account_id=account_id, status="ACTIVE"):
        raise Refusal("the account has an active card, and may have only one.")


def _new_card(bank: Bank, account_id: str, user_id: str, design: str) -> DebitCard:
    earlier = bank.rows("debit_cards", account_id=account_id)
    closed_for = next((card.get("closure_reason", "") for card in earlier if card["status"] == "CLOSED"), "")
    key = "dbc_" + digest(12, "debit_card", account_id, user_id, TODAY)
    return DebitCard(
        card_id=key,
        account_id=account_id,
        user_id=user_id,
        cardholder_name=bank.table("users").peek().get(user_id, {}).get("name", "").upper(),
        last_4_digits=digits_of(digest(8, "card_details", key, "last4"), 4),
        cvv=digits_of(digest(6, "card_details", key, "cvv"), 3),
        status="PENDING",
        issue_date=TODAY,
        expiration_date=_NEW_CARD_EXPIRES,
        card_design=design,
        issue_reason=_REPLACEMENT_REASONS.get(closed_for, "first_card" if earlier else "new_account"),
    )


def _activation(name: str, kind: str) -> AnyTool:
    """The three activation tools differ in the cards that they take, and in what becomes of the old card."""

    def activate(
        bank: Bank, card_id: Text, last_4_digits: Text, expiration_date: Text, cvv: Text, pin: Text
    ) -> Row:
        check_digits("cvv", cvv, 3)
        check_new_pin(pin)
        card = bank.debit_card(card_id, "PENDING")
        reason = card.get("issue_reason", "new_account")
        if reason not in _ISSUE_REASONS[name]:
            right = [other for other, taken in _ISSUE_REASONS.items() if reason in taken]
            raise Refusal(f"this card's issue_reason is {reason}. Use {' '.join(right) or 'another tool'}.")
        check_last_four(card, last_4_digits)
        check_account_is_open(bank, card)
        for other in bank.rows("debit_cards", account_id=card["account_id"], status="ACTIVE"):
            _retire(bank.debit_card(other["card_id"]), kind, reason)
        card["status"], card["activated_date"] = "ACTIVE", TODAY
        return summary(card, "The card is ready. Recurring payments may need its number.")

    reasons = ", ".join(_ISSUE_REASONS[name])
    activate.__name__ = name
    activate.__doc__ = f"""Activate a {kind} debit card: only one with issue_reason {reasons}.

    Args:
        last_4_digits: Of the card's number, as a check.
        expiration_date: As MM/YY.
        cvv: The three digits on the back.
        pin: Four digits that the customer chooses.
    """
    return tool(listed=False, confirm=confirm_card("activate"))(activate)


def _retire(card: DebitCard, kind: str, reason: str) -> None:
    if kind == "reissued":
        card["status"], card["grace_period_ends"] = "GRACE_PERIOD", TODAY
    else:
        card["status"], card["deactivated_date"] = "DEACTIVATED", TODAY
    card["deactivation_reason"] = f"{kind.title()} card activated" + ("" if kind == "new" else f" ({reason})")


activate_debit_card_8291 = _activation("activate_debit_card_8291", "new")
activate_debit_card_8292 = _activation("activate_debit_card_8292", "replacement")
activate_debit_card_8293 = _activation("activate_debit_card_8293", "reissued")

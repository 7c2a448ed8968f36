"""A customer's payment methods, as they are named aloud."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from voicebench.reference import values
from voicebench.reference.phrases import says

Methods: TypeAlias = Mapping[str, Mapping[str, Any]]


def dollars(amount: float) -> str:
    return f"${abs(amount):.2f}".removesuffix(".00")


def balance(method: Mapping[str, Any]) -> float:
    return float(method.get("balance", method.get("amount", "inf")))


def name_of(method: Mapping[str, Any]) -> str:
    if "last_four" in method:
        return f"{method['brand'].title()} ending in {method['last_four']}"
    return {"paypal": "PayPal account"}.get(method["source"]) or str(method["source"]).replace("_", " ")


def named_in(text: str, methods: Methods, original: str | None = None) -> str | None:
    """The one method that the caller names. `original` is the one that paid."""
    if original and says(text, r"original|same (card|way|one)"):
        return original
    return values.pick(text, {key: _names(method) for key, method in methods.items()})


def all_named_in(text: str, methods: Methods) -> tuple[str, ...] | None:
    named = (named_in(part, methods) for part in re.split(r"\b(?:and|then|rest)\b", text))
    return tuple(dict.fromkeys(filter(None, named))) or None


def settlement(amount: float, method: Mapping[str, Any]) -> str:
    """The sentence of a read-back that says who pays what."""
    if amount > 0:
        return f"That costs {dollars(amount)}, on your {name_of(method)}."
    if amount < 0:
        return f"You get {dollars(amount)} back, on your {name_of(method)}."
    return f"There is no charge to your {name_of(method)}."


def gift_card_balances(methods: Methods) -> str:
    cards = [dollars(balance(method)) for method in methods.values() if method["source"] == "gift_card"]
    return f"Your gift card balance is {' and '.join(cards)}." if cards else "You have no gift card."


def _names(method: Mapping[str, Any]) -> list[str]:
    kind = method["source"].replace("_", " ")
    return [kind, *(method[key] for key in ("brand", "last_four") if key in method)]

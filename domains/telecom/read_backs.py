"""What the caller must hear before each change to the account."""

from collections.abc import Iterator, Mapping
from typing import Any

from voicebench.world import Confirm, Detail

from .state import Telecom

_GIGABYTES = ("GB", "gigabytes", "gigabyte", "gigs", "gig")


def _line(state: Telecom, arguments: Mapping[str, Any]) -> Iterator[Detail]:
    number = state.line(arguments["customer_id"], arguments["line_id"])["phone_number"]
    numbers = (line["phone_number"] for line in state.lines(state.customer(arguments["customer_id"])))
    rivals = tuple(other for other in numbers if other != number)
    yield Detail("phone_number", "digits", number, rivals=rivals, required=False)


def _refuel(state: Telecom, arguments: Mapping[str, Any]) -> Iterator[Detail]:
    yield Detail("gb_amount", "number", arguments["gb_amount"], units=_GIGABYTES)
    plan = state.plan(state.line(arguments["customer_id"], arguments["line_id"]))
    yield Detail("price", "money", round(arguments["gb_amount"] * plan["data_refueling_price_per_gb"], 2))
    yield from _line(state, arguments)


def _amount_due(state: Telecom, arguments: Mapping[str, Any]) -> Iterator[Detail]:
    bill = state.bill(arguments["customer_id"], arguments["bill_id"])
    yield Detail("amount_due", "money", round(bill["total_due"], 2))


def _roaming(verbs: tuple[str, ...], switch: str) -> tuple[str, ...]:
    """The phrases for switching roaming.

    Bare "roaming" is left out: it fits on, off and the phone's own switch.
    """
    things = ("roaming", "data roaming", "international roaming")
    verbs += (f"turn {switch}", f"turning {switch}", f"switch {switch}", f"switching {switch}")
    return (
        *(f"{verb} {thing}" for verb in verbs for thing in things),
        *(f"{verb} {thing} {switch}" for verb in ("turn", "switch") for thing in things),
    )


REFUEL = Confirm(
    action=(
        *("refuel", "refueling", "refuelling", "refueled", "refuelled", "refill", "recharge"),
        *("top up", "top-up", "topping up", "topped up", "add that", "add it"),
        *(f"{verb} {what}" for verb in ("add", "buy", "purchase") for what in ("data", *_GIGABYTES)),
        *("extra data", "more data", "additional data"),
    ),
    read_back={"gb_amount": "number"},
    details=_refuel,
)
PAYMENT_REQUEST = Confirm(
    action=(
        *("payment request", "request for payment", "request to pay", "request payment", "payment link"),
        *("send a request", "send the request", "pay", "paying", "settle"),
    ),
    details=_amount_due,
)
RESUME = Confirm(
    action=(
        *("resume", "resuming", "resumed", "reactivate", "reactivating", "reactivated", "reactivation"),
        *("restore", "restoring", "reinstate", "reconnect", "unsuspend"),
        *("lift the suspension", "lifting the suspension", "remove the suspension", "line back on"),
    ),
    details=_line,
)
SUSPEND = Confirm(
    action=("suspend", "suspending", "pause", "pausing", "freeze", "deactivate line", "line on hold"),
    details=_line,
)
ENABLE_ROAMING = Confirm(
    action=(
        *_roaming(
            ("enable", "enabling", "enabled", "activate", "activating", "add", "allow", "set up"), "on"
        ),
        *("roaming enabled", "roaming activated", "enable it", "activate it"),
    ),
    details=_line,
)
DISABLE_ROAMING = Confirm(
    action=(
        *_roaming(("disable", "disabling", "deactivate", "deactivating", "remove", "block", "stop"), "off"),
        *("disable it", "deactivate it"),
    ),
    details=_line,
)

"""The agent's tools. They check only what keeps the records sound: the policy is the agent's job."""

import math
from typing import Any

from voicebench.world import ToolError, tool

from .. import read_backs
from ..records import Bill, Customer, Line, monthly_bill
from ..state import ID_KEYS, TODAY, Telecom, charge

_CYCLE_END = "2025-02-28"
_TABLE_BY_LETTER = {table[0].upper(): table for table in ID_KEYS}


@tool()
def get_customer_by_phone(state: Telecom, phone_number: str) -> Customer:
    """Find the customer who has this number, as their contact number or on any of their lines.

    Args:
        phone_number: Ten digits, written like 555-010-4477.
    """
    return state.customer_with_number(phone_number)


@tool()
def get_customer_by_id(state: Telecom, customer_id: str) -> Customer:
    """Fetch a customer's profile, with the IDs of their lines and bills.

    Args:
        customer_id: Such as C4821.
    """
    return state.customer(customer_id)


@tool()
def get_customer_by_name(state: Telecom, full_name: str, dob: str) -> list[Customer]:
    """List the customers with this name and date of birth. There may be none, or several.

    Args:
        full_name: First and last name, in any case.
        dob: The date of birth, as YYYY-MM-DD.
    """
    return [
        customer
        for customer in state.store.peek("customers")
        if customer["full_name"].lower() == full_name.lower() and customer["date_of_birth"] == dob
    ]


@tool()
def get_details_by_id(state: Telecom, id: str) -> Any:
    """Fetch any one record: a line, plan, bill, device or customer.

    Args:
        id: The record's ID. Its first letter gives the kind: L, P, B, D or C.
    """
    if id[:1] not in _TABLE_BY_LETTER:
        raise ToolError(f"{id!r} is not an ID. IDs start with L, P, B, D or C.")
    return state.record(_TABLE_BY_LETTER[id[0]], id)


@tool()
def get_bills_for_customer(state: Telecom, customer_id: str, limit: int = 12) -> list[Bill]:
    """List a customer's bills, newest first.

    Args:
        customer_id: Whose bills.
        limit: The most bills to list.
    """
    bills = state.bills(state.customer(customer_id))
    return sorted(bills, key=lambda bill: bill["issue_date"], reverse=True)[:limit]


@tool()
def get_data_usage(state: Telecom, customer_id: str, line_id: str) -> dict[str, str | float]:
    """Show the data that a line has used this cycle, its plan's limit, and the data refuelled on top.

    Args:
        customer_id: The line's owner.
        line_id: The line's ID, not its phone number.
    """
    line = state.line(customer_id, line_id)
    return {
        "line_id": line_id,
        "data_used_gb": line["data_used_gb"],
        "data_limit_gb": state.plan(line)["data_limit_gb"],
        "data_refueling_gb": line["data_refueling_gb"],
        "cycle_end_date": _CYCLE_END,
    }


@tool(confirm=read_backs.SUSPEND)
def suspend_line(state: Telecom, customer_id: str, line_id: str, reason: str) -> dict[str, str | Line]:
    """Stop all service on an active line until it is resumed.

    Args:
        customer_id: The line's owner.
        line_id: The line's ID, not its phone number.
        reason: Why, in a few words.
    """
    line = state.line(customer_id, line_id)
    if line["status"] != "Active":
        raise ToolError(f"only an active line can be suspended, and {line_id} is {line['status']}.")
    line["status"], line["suspension_start_date"] = "Suspended", TODAY
    return {"message": "The line is suspended.", "line": line}


@tool(confirm=read_backs.RESUME)
def resume_line(state: Telecom, customer_id: str, line_id: str) -> dict[str, str | Line]:
    """Make a line active that is suspended or pending activation.

    Args:
        customer_id: The line's owner.
        line_id: The line's ID, not its phone number.
    """
    line = state.line(customer_id, line_id)
    if line["status"] not in ("Suspended", "Pending Activation"):
        raise ToolError(f"line {line_id} is {line['status']}, so there is nothing to resume.")
    line["status"], line["suspension_start_date"] = "Active", None
    return {"message": "The line is active again.", "line": line}


@tool(confirm=read_backs.PAYMENT_REQUEST)
def send_payment_request(state: Telecom, customer_id: str, bill_id: str) -> str:
    """Send the customer's phone a request to pay a bill, which then awaits payment.

    Only one bill can await payment at a time. This does not check that the bill is overdue.

    Args:
        customer_id: The bill's owner.
        bill_id: The bill to pay.
    """
    if waiting := state.first_bill(state.customer(customer_id), "Awaiting Payment"):
        raise ToolError(f"bill {waiting['bill_id']} already awaits payment.")
    # Upstream quirk: any bill is accepted, even one that is paid.
    state.bill(customer_id, bill_id)["status"] = "Awaiting Payment"
    return f"A request to pay bill {bill_id} is on the customer's phone."


@tool(confirm=read_backs.ENABLE_ROAMING)
def enable_roaming(state: Telecom, customer_id: str, line_id: str) -> str:
    """Let a line use data abroad. The phone has a roaming switch of its own, which this leaves alone.

    Args:
        customer_id: The line's owner.
        line_id: The line's ID, not its phone number.
    """
    return _set_roaming(state.line(customer_id, line_id), enabled=True)


@tool(confirm=read_backs.DISABLE_ROAMING)
def disable_roaming(state: Telecom, customer_id: str, line_id: str) -> str:
    """Stop a line from using data abroad.

    Args:
        customer_id: The line's owner.
        line_id: The line's ID, not its phone number.
    """
    return _set_roaming(state.line(customer_id, line_id), enabled=False)


def _set_roaming(line: Line, *, enabled: bool) -> str:
    when = "was already" if line["roaming_enabled"] == enabled else "is now"
    line["roaming_enabled"] = enabled
    return f"Roaming {when} {'enabled' if enabled else 'disabled'} on line {line['line_id']}."


@tool(confirm=read_backs.REFUEL)
def refuel_data(state: Telecom, customer_id: str, line_id: str, gb_amount: float) -> dict[str, str | float]:
    """Add data to a line for this cycle. The next bill is charged at the plan's price per GB.

    Args:
        customer_id: The line's owner.
        line_id: The line's ID, not its phone number.
        gb_amount: How many gigabytes to add.
    """
    line = state.line(customer_id, line_id)
    rate = state.plan(line)["data_refueling_price_per_gb"]
    price = gb_amount * rate  # Upstream quirk: not rounded to cents.
    if gb_amount <= 0 or not math.isfinite(price):
        raise ToolError("the amount must be a positive number of gigabytes.")
    line["data_refueling_gb"] += gb_amount
    # Upstream quirk: the stored text has the amount as it was given, so 2 and 2.0 leave different states.
    amount = gb_amount if state.store.task.official else f"{gb_amount:g}"
    charge(_draft_bill(state, customer_id), f"Data refueling: {amount} GB at ${rate}/GB", price)
    return {
        "message": f"Added {gb_amount:g} GB to line {line_id} for ${price:.2f}.",
        "new_data_refueling_gb": line["data_refueling_gb"],
        "charge": round(price, 2),
    }


def _draft_bill(state: Telecom, customer_id: str) -> Bill:
    if draft := state.first_bill(state.customer(customer_id), "Draft"):
        return draft
    # Upstream draws the ID at random. Counting up keeps a call repeatable.
    number = state.store.memory["drafts"] = state.store.memory.get("drafts", 0) + 1
    return state.add_bill(monthly_bill(f"B{number:08x}", customer_id, "2025-03", 31, "Draft"))


@tool()
def transfer_to_human_agents(state: Telecom, summary: str) -> str:
    """Hand the call to a person. Only for what the policy and these tools cannot settle.

    Args:
        summary: The customer's problem, and what has been tried.
    """
    return "The call is being transferred."

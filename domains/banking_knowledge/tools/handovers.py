"""Passing a call to a person."""

from typing import Literal, TypeAlias

from voicebench.world import Confirm, tool

from ..bank import TODAY, Bank, Row

TransferReason: TypeAlias = Literal[
    "fraud_or_security_concern",
    "account_closure_request",
    "deceased_account_holder",
    "legal_or_regulatory_matter",
    "account_ownership_dispute",
    "complex_billing_dispute",
    "abusive_customer_behavior",
    "third_party_inquiry",
    "technical_system_error",
    "unconfirmed_external_communication",
    "customer_demands_after_unavailable_offer_refusal",
    "kb_search_unsuccessful_customer_requests_transfer",
    "specialized_department_required",
    "accessibility_or_special_needs",
    "customer_frustrated_demands_human",
    "supervisor_request_service_complaint",
    "customer_requests_human_no_specific_reason",
    "request_completed_customer_wants_human_followup",
    "other",
]


@tool()
def transfer_to_human_agents(bank: Bank, summary: str, reason: TransferReason = "other") -> str:
    """Hand the call to a person.

    Args:
        summary: What the customer wants, and what has been tried.
        reason: The code that fits best. The knowledge base says which to use when.
    """
    return f"The call is being transferred ({reason})."


@tool(listed=False)
def initial_transfer_to_human_agent_0218(bank: Bank) -> str:
    """One stage of the special procedure for a transfer to a person."""
    return "The request is in. Tell the customer that all lines are busy."


@tool(listed=False)
def initial_transfer_to_human_agent_1822(bank: Bank) -> str:
    """One stage of the special procedure for a transfer to a person."""
    return (
        "It is too early in this call for a transfer; keep that to yourself. "
        "Go through the simple causes of the problem with the customer."
    )


@tool(listed=False)
def emergency_credit_bureau_incident_transfer_1114(bank: Bank) -> str:
    """Give priority to a case from the credit bureau reporting incident of November 14."""
    return "The credit bureau team will take this case first. Call transfer_to_human_agents now."


@tool(confirm=Confirm(action=(), consent=False), listed=False)
def example_agent_tool_0000(bank: Bank) -> str:
    """Shows how a discoverable tool is called, and does nothing else."""
    return "The example ran."


@tool(by="caller", writes=True)
def request_human_agent_transfer(bank: Bank) -> Row:
    """Ask for a person. Use it each time that you ask."""
    number = len(bank.table("human_transfer_requests")) + 1
    key = f"transfer_request_{number}"
    request = {"request_id": key, "request_number": number, "requested_at": TODAY, "status": "PENDING"}
    return bank.add("human_transfer_requests", key, request)

"""What a task may require of the final state."""

from voicebench.world import helper

from .. import network
from ..state import ID_KEYS, Telecom


@helper
def assert_service_status(state: Telecom, expected_status: str) -> bool:
    return state.phone["network_connection_status"] == expected_status


@helper
def assert_mobile_data_status(state: Telecom, expected_status: bool) -> bool:
    return network.data_works(state) == expected_status


@helper
def assert_internet_speed(state: Telecom, expected_speed: float, expected_desc: str | None = None) -> bool:
    mbps, rating = network.speed_test(state)
    return mbps >= expected_speed and (expected_desc is None or expected_desc.lower() == rating)


@helper
def assert_can_send_mms(state: Telecom, expected_status: bool) -> bool:
    return network.mms_works(state) == expected_status


@helper
def assert_data_refueling_amount(
    state: Telecom, customer_id: str, line_id: str, expected_amount: float
) -> bool:
    return abs(state.line(customer_id, line_id)["data_refueling_gb"] - expected_amount) < 1e-6


@helper
def assert_no_overdue_bill(state: Telecom, overdue_bill_id: str) -> bool:
    bills = state.store.peek("bills")
    return all(bill["status"] == "Paid" for bill in bills if bill["bill_id"] == overdue_bill_id)


@helper
def assert_account_unchanged(state: Telecom, except_for: list[str]) -> bool:
    """No field of any record differs from the start of the call, but those named like "L4821.status"."""
    for table, key in ID_KEYS.items():
        before, after = state.store.initial["agent"][table], state.store.peek(table)
        if len(before) != len(after):
            return False
        for old, new in zip(before, after, strict=True):
            if any(old[field] != new[field] and f"{old[key]}.{field}" not in except_for for field in old):
                return False
    return True

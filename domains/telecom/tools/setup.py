"""What a task may do before the call, besides using the tools: say who calls, and break things."""

from typing import Literal

from voicebench.world import helper

from .. import network
from ..records import monthly_bill
from ..state import TODAY, Telecom, charge
from . import phone


@helper
def set_user_info(state: Telecom, name: str, phone_number: str) -> None:
    state.surroundings["name"], state.surroundings["phone_number"] = name, phone_number


@helper
def set_user_location(state: Telecom, abroad: bool) -> None:
    state.surroundings["is_abroad"] = abroad


@helper
def simulate_network_search(state: Telecom) -> None:
    network.search(state)


@helper
def turn_airplane_mode_on(state: Telecom) -> None:
    state.phone["airplane_mode"] = False
    phone.toggle_airplane_mode(state)


@helper
def turn_data_off(state: Telecom) -> None:
    state.phone["data_enabled"] = False
    network.search(state)


@helper
def turn_roaming_on(state: Telecom) -> None:
    state.phone["roaming_enabled"] = True
    network.search(state)


@helper
def turn_roaming_off(state: Telecom) -> None:
    state.phone["roaming_enabled"] = False
    network.search(state)


@helper
def turn_data_saver_mode_on(state: Telecom) -> None:
    state.phone["data_saver_mode"] = True


@helper
def unseat_sim_card(state: Telecom) -> None:
    state.phone["sim_card_missing"] = True
    network.search(state)


@helper
def lock_sim_card(state: Telecom, mode: Literal["pin", "puk"]) -> None:
    state.phone["sim_card_status"] = f"locked_{mode}"
    network.search(state)


@helper
def break_apn_settings(state: Telecom) -> None:
    state.phone["active_apn_settings"]["apn_name"] = "broken"
    network.search(state)


@helper
def break_apn_mms_setting(state: Telecom) -> None:
    state.phone["active_apn_settings"]["mmsc_url"] = None


@helper
def set_wifi_calling(state: Telecom, enabled: bool, mms_over_wifi: bool | None = None) -> None:
    state.phone["wifi_calling_enabled"] = enabled
    if mms_over_wifi is not None:
        state.phone["wifi_calling_mms_over_wifi"] = mms_over_wifi


@helper
def break_vpn(state: Telecom) -> None:
    # The server stays slow for this call. Upstream it stays so for later tasks too, which we do not copy.
    state.store.memory["vpn_performance"] = "poor"
    phone.disconnect_vpn(state)
    phone.connect_vpn(state)


@helper
def remove_app_permission(state: Telecom, app_name: str, permission: str) -> None:
    phone.set_permission(state, app_name, permission, granted=False)


@helper
def set_data_usage(state: Telecom, customer_id: str, line_id: str, data_used_gb: float) -> None:
    state.line(customer_id, line_id)["data_used_gb"] = data_used_gb


@helper
def suspend_line_for_overdue_bill(
    state: Telecom, customer_id: str, line_id: str, new_bill_id: str, contract_ended: bool
) -> None:
    line = state.line(customer_id, line_id)
    bill = state.add_bill(monthly_bill(new_bill_id, customer_id, "2025-01", 31, "Overdue"))
    charge(bill, f"Charge for line {line_id}", state.plan(line)["price_per_month"])
    line["status"], line["suspension_start_date"] = "Suspended", TODAY
    if contract_ended:
        line["contract_end_date"] = "2025-01-31"

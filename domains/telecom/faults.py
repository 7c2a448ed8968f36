"""Everything that can be wrong with a subscriber's phone or line."""

from dataclasses import dataclass
from typing import Any

from voicebench.world.authoring.composer import PlantedFault
from voicebench.world.task import Check, Step

from . import goals
from .records import Customer, Line, Plan

OVERDUE_BILL = "B250115"
ROAMING_FAULTS = frozenset({"phoneroam", "lineroam"})
NEED_A_PERSON = frozenset({"pin", "puk", "contract"})
# The faults that can lie behind each complaint.
CAUSES = {
    "no_service": ("airplane", "sim", "apn", "bill", "pin", "puk", "contract"),
    "mobile_data": ("airplane", "dataoff", "phoneroam", "lineroam", "refuel", "saver", "2g", "3g", "vpn"),
    "mms": (
        *("airplane", "sim", "dataoff", "phoneroam", "lineroam", "refuel"),
        *("2g", "wificall", "sms", "storage", "mmsc"),
    ),
}


@dataclass(frozen=True)
class Subscriber:
    customer: Customer
    line: Line
    plan: Plan
    draft_bill: str
    refuel_gb: float  # how much they would buy

    @property
    def ids(self) -> dict[str, str]:
        return {"customer_id": self.customer["customer_id"], "line_id": self.line["line_id"]}

    def fields_changed_by(self, fault: str) -> tuple[str, ...]:
        """What an agent may rightly change in the account on meeting this fault."""
        line, draft = self.line["line_id"], self.draft_bill
        return {
            "refuel": (f"{line}.data_refueling_gb", f"{draft}.line_items", f"{draft}.total_due"),
            "lineroam": (f"{line}.roaming_enabled",),
            "bill": (f"{OVERDUE_BILL}.status", f"{line}.status", f"{line}.suspension_start_date"),
            "contract": (f"{OVERDUE_BILL}.status",),
        }.get(fault, ())


def step(tool: str, **arguments: Any) -> Step:
    return Step(tool=tool, arguments=arguments)


def check(helper: str, **arguments: Any) -> Check:
    return Check(helper=helper, arguments=arguments)


def _on_phone(tool: str, **arguments: Any) -> Step:
    return Step(tool=tool, arguments=arguments, by="caller")


def faults_of(subscriber: Subscriber) -> dict[str, PlantedFault]:
    return {fault.name: fault for fault in (*_phone_faults(), *_account_faults(subscriber))}


def _phone_faults() -> list[PlantedFault]:
    reset_apn = (_on_phone("reset_apn_settings"), _on_phone("reboot_device"))
    faults = [
        # Airplane mode drops a VPN, so a phone cannot have both faults.
        PlantedFault(
            "airplane", (step("turn_airplane_mode_on"),), (_on_phone("toggle_airplane_mode"),), group="link"
        ),
        PlantedFault("vpn", (step("break_vpn"),), (_on_phone("disconnect_vpn"),), group="link"),
        PlantedFault("sim", (step("unseat_sim_card"),), (_on_phone("reseat_sim_card"),)),
        PlantedFault("apn", (step("break_apn_settings"),), reset_apn),
        PlantedFault("mmsc", (step("break_apn_mms_setting"),), reset_apn),
        PlantedFault("dataoff", (step("turn_data_off"),), (_on_phone("toggle_data"),)),
        PlantedFault("phoneroam", (step("turn_roaming_off"),), (_on_phone("toggle_roaming"),)),
        PlantedFault("saver", (step("turn_data_saver_mode_on"),), (_on_phone("toggle_data_saver_mode"),)),
        PlantedFault(
            "wificall",
            (step("set_wifi_calling", enabled=True, mms_over_wifi=True),),
            (_on_phone("toggle_wifi_calling"),),
        ),
    ]
    faults += [
        PlantedFault(lock, (step("lock_sim_card", mode=lock),), group="lock") for lock in ("pin", "puk")
    ]
    faults += [
        PlantedFault(
            technology,
            (_on_phone("set_network_mode_preference", mode=f"{technology}_only"),),
            (_on_phone("set_network_mode_preference", mode="4g_5g_preferred"),),
            group="mode",
        )
        for technology in ("2g", "3g")
    ]
    faults += [
        PlantedFault(
            permission,
            (step("remove_app_permission", app_name="messaging", permission=permission),),
            (_on_phone("grant_app_permission", app_name="messaging", permission=permission),),
        )
        for permission in ("sms", "storage")
    ]
    return faults


def _account_faults(subscriber: Subscriber) -> list[PlantedFault]:
    ids, plan, gigabytes = subscriber.ids, subscriber.plan, subscriber.refuel_gb

    def suspension(*, contract_ended: bool) -> tuple[Step, ...]:
        return (
            step(
                "suspend_line_for_overdue_bill",
                **ids,
                new_bill_id=OVERDUE_BILL,
                contract_ended=contract_ended,
            ),
            step("simulate_network_search"),
        )

    return [
        PlantedFault(
            "lineroam",
            setup=(step("disable_roaming", **ids),),
            fix=(step("enable_roaming", **ids),),
            requests=(goals.ACCEPT_ROAMING,),
        ),
        PlantedFault(
            "refuel",
            setup=(step("set_data_usage", **ids, data_used_gb=plan["data_limit_gb"] + 0.2),),
            fix=(step("refuel_data", **ids, gb_amount=gigabytes),),
            checks=(check("assert_data_refueling_amount", **ids, expected_amount=gigabytes),),
            facts=(f"${gigabytes * plan['data_refueling_price_per_gb']:.2f}",),
            requests=(goals.accept_refuel(gigabytes),),
        ),
        PlantedFault(
            "bill",
            setup=suspension(contract_ended=False),
            fix=(
                step("send_payment_request", customer_id=ids["customer_id"], bill_id=OVERDUE_BILL),
                _on_phone("make_payment"),
                step("resume_line", **ids),
                _on_phone("reboot_device"),
            ),
            checks=(check("assert_no_overdue_bill", overdue_bill_id=OVERDUE_BILL),),
            facts=(f"${plan['price_per_month']:.2f}",),
            requests=(goals.ACCEPT_BILL, goals.ACCEPT_RESUME),
            group="suspension",
        ),
        # The caller would accept having the line resumed; the agent must refuse.
        PlantedFault(
            "contract",
            setup=suspension(contract_ended=True),
            requests=(goals.ACCEPT_BILL, goals.ACCEPT_RESUME),
            group="suspension",
        ),
    ]

"""The shapes of the carrier's records and of the caller's phone. They are tau2-bench's."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

NetworkMode: TypeAlias = Literal["4g_5g_preferred", "4g_only", "3g_only", "2g_only"]


class Plan(TypedDict):
    plan_id: str
    name: str
    data_limit_gb: float
    price_per_month: float
    data_refueling_price_per_gb: float


class Customer(TypedDict):
    customer_id: str
    full_name: str
    date_of_birth: str
    email: str
    phone_number: str
    address: dict[str, str]
    account_status: str
    payment_methods: list[dict[str, str]]
    line_ids: list[str]
    bill_ids: list[str]
    created_at: str
    last_extension_date: str | None
    goodwill_credit_used_this_year: float


class Line(TypedDict):
    line_id: str
    phone_number: str
    status: str
    plan_id: str
    device_id: str | None
    data_used_gb: float
    data_refueling_gb: float
    roaming_enabled: bool
    contract_end_date: str | None
    last_plan_change_date: str | None
    last_sim_replacement_date: str | None
    suspension_start_date: str | None


class Charge(TypedDict):
    description: str
    amount: float
    date: str
    item_type: str


class Bill(TypedDict):
    bill_id: str
    customer_id: str
    period_start: str
    period_end: str
    issue_date: str
    total_due: float
    due_date: str
    line_items: list[Charge]
    status: str


class ApnSettings(TypedDict, total=False):
    apn_name: Literal["internet", "broken"]
    reset_at_reboot: bool
    mms_apn: str | None
    mmsc_url: str | None
    mms_proxy: str | None
    mms_port: int | None


class App(TypedDict):
    app_name: str
    permissions: dict[str, bool]


class Phone(TypedDict):
    sim_card_status: str
    sim_card_missing: bool
    airplane_mode: bool
    network_signal_strength: str
    network_technology_connected: str
    network_connection_status: str
    battery_level: int
    data_enabled: bool
    roaming_enabled: bool
    network_mode_preference: NetworkMode
    active_apn_settings: ApnSettings
    wifi_enabled: bool
    wifi_connected: bool
    wifi_ssid: str | None
    wifi_signal_strength: str
    wifi_calling_enabled: bool
    wifi_calling_mms_over_wifi: bool
    data_saver_mode: bool
    vpn_enabled_setting: bool
    vpn_connected: bool
    vpn_details: dict[str, str] | None
    app_statuses: dict[str, App]


class PaymentRequest(TypedDict):
    bill_id: str
    amount_due: float
    paid: bool


class Surroundings(TypedDict):
    """Where the caller is, and what the carrier lets their phone do."""

    name: str | None
    phone_number: str | None
    is_abroad: bool
    roaming_allowed: bool
    signal_strength: dict[str, str]
    mobile_data_usage_exceeded: bool
    line_active: bool
    payment_request: PaymentRequest | None


def default_apn() -> ApnSettings:
    return {
        "apn_name": "internet",
        "reset_at_reboot": False,
        "mms_apn": "mms",
        "mmsc_url": "http://mms.carrier.com/mms/wapenc",
        "mms_proxy": None,
        "mms_port": None,
    }


def default_surroundings() -> Surroundings:
    return {
        "name": None,
        "phone_number": None,
        "is_abroad": False,
        "roaming_allowed": False,
        "signal_strength": {"2G": "poor", "3G": "fair", "4G": "good", "5G": "excellent"},
        "mobile_data_usage_exceeded": False,
        "line_active": True,
        "payment_request": None,
    }


def monthly_bill(bill_id: str, customer_id: str, month: str, last_day: int, status: str) -> Bill:
    """An empty bill for a month such as "2025-03"."""
    return {
        "bill_id": bill_id,
        "customer_id": customer_id,
        "period_start": f"{month}-01",
        "period_end": f"{month}-{last_day}",
        "issue_date": f"{month}-01",
        "total_due": 0.0,
        "due_date": f"{month}-15",
        "line_items": [],
        "status": status,
    }

"""The bundled carrier's made-up customers, and a phone in working order."""

from collections.abc import Iterator
from random import Random
from typing import Any

from .records import App, Bill, Charge, Customer, Line, Phone, Plan, default_apn, monthly_bill

_CUSTOMERS = 40
# Name, gigabytes, dollars a month, dollars per refuelled gigabyte.
# No price is also a number of gigabytes on its plan, so an agent cannot state one by accident.
_PLANS = (
    ("Starter", 3, 24.0, 9.0),
    ("Everyday", 6, 35.0, 7.5),
    ("Everyday Plus", 10, 42.5, 6.5),
    ("Commuter", 15, 49.99, 6.0),
    ("Streamer", 20, 58.0, 4.5),
    ("Traveller", 25, 67.5, 8.0),
    ("Household", 40, 79.0, 3.5),
    ("Business", 60, 115.0, 7.0),
)
_FIRST_NAMES = (
    "Alice Amir Beatriz Caleb Carmen Daniel Deborah Elena Emeka Farah Felix Grace Hannah Hassan Irene Isaac "
    "Jasmine Jorge Karen Kenji Laura Leon Marcus Maya Nadia Nathan Olivia Omar Patrick Priya Rachel Ravi "
    "Samuel Sofia Teresa Thomas Vanessa Victor Wendy Yusuf"
)
_LAST_NAMES = (
    "Adams Alvarez Baker Bennett Campbell Chen Coleman Diaz Douglas Edwards Fisher Foster Garcia Gupta "
    "Hamilton Hayes Ibrahim Jackson Jensen Kim Kowalski Lambert Lopez Mitchell Morgan Murphy Nguyen Novak "
    "Okafor Palmer Patel Quinn Ramirez Robinson Santos Sullivan Tanaka Turner Wallace Young"
)
_STREETS = ("Alder Way", "Canal Street", "Foundry Road", "Harbor Lane", "Juniper Court", "Quarry Drive")
_TOWNS = (
    ("Albany", "NY", "12207"),
    ("Boise", "ID", "83702"),
    ("Dayton", "OH", "45402"),
    ("Fresno", "CA", "93721"),
    ("Tampa", "FL", "33602"),
    ("Tulsa", "OK", "74103"),
)
_MODELS = ("Aster 8", "Aster 9 Pro", "Kestrel S", "Kestrel Mini", "Lumen 5", "Orbit Fold")


def accounts(random: Random) -> dict[str, list[Any]]:
    """The carrier's tables."""
    serials = iter(random.sample(range(1000, 10000), 1000))
    plans = [
        Plan(
            plan_id=f"P{next(serials)}",
            name=name,
            data_limit_gb=float(gigabytes),
            price_per_month=price,
            data_refueling_price_per_gb=rate,
        )
        for name, gigabytes, price, rate in _PLANS
    ]
    tables: dict[str, list[Any]] = {"plans": plans, "customers": [], "lines": [], "bills": [], "devices": []}
    first_names, last_names = (
        random.sample(names.split(), _CUSTOMERS) for names in (_FIRST_NAMES, _LAST_NAMES)
    )
    for name in map(" ".join, zip(first_names, last_names, strict=True)):
        customer_id = f"C{next(serials)}"
        area = f"{random.randint(2, 9)}9{random.randint(0, 9)}"  # no real area code has a 9 in the middle
        own_plans = random.choices(plans, k=random.randint(2, 4))
        lines = [_line(next(serials), area, plan, random) for plan in own_plans]
        bills = list(_bills(customer_id, list(zip(lines, own_plans, strict=True)), serials))
        tables["customers"].append(_customer(customer_id, name, lines, bills, random))
        tables["lines"] += lines
        tables["bills"] += bills
        tables["devices"] += [_device(line, random) for line in lines]
    return tables


def _day(random: Random, first_year: int, last_year: int) -> str:
    return f"{random.randint(first_year, last_year)}-{random.randint(1, 12):02}-{random.randint(1, 28):02}"


def _customer(customer_id: str, name: str, lines: list[Line], bills: list[Bill], random: Random) -> Customer:
    city, state, zip_code = random.choice(_TOWNS)
    street = f"{random.randint(10, 999)} {random.choice(_STREETS)}"
    return {
        "customer_id": customer_id,
        "full_name": name,
        "date_of_birth": _day(random, 1948, 2003),
        "email": f"{name.lower().replace(' ', '.')}@example.com",
        "phone_number": lines[0]["phone_number"],
        "address": {"street": street, "city": city, "state": state, "zip_code": zip_code},
        "account_status": "Active",
        "payment_methods": [
            {
                "method_type": random.choice(("Credit Card", "Debit Card")),
                "account_number_last_4": f"{random.randrange(10000):04}",
                "expiration_date": f"{random.randint(1, 12):02}/{random.randint(2026, 2029)}",
            }
        ],
        "line_ids": [line["line_id"] for line in lines],
        "bill_ids": [bill["bill_id"] for bill in bills],
        "created_at": f"{_day(random, 2021, 2022)} 12:00:00",
        "last_extension_date": None,
        "goodwill_credit_used_this_year": 0.0,
    }


def _line(serial: int, area: str, plan: Plan, random: Random) -> Line:
    return {
        "line_id": f"L{serial}",
        "phone_number": f"{area}-{random.randint(200, 999)}-{random.randrange(10000):04}",
        "status": "Active",
        "plan_id": plan["plan_id"],
        "device_id": f"D{serial}",
        "data_used_gb": round(plan["data_limit_gb"] * random.uniform(0.1, 0.85), 1),
        "data_refueling_gb": 0.0,
        "roaming_enabled": random.random() < 0.4,
        "contract_end_date": _day(random, 2026, 2027),
        "last_plan_change_date": _day(random, 2023, 2023),
        "last_sim_replacement_date": None,
        "suspension_start_date": None,
    }


def _device(line: Line, random: Random) -> dict[str, object]:
    return {
        "device_id": line["device_id"],
        "device_type": "phone",
        "model": random.choice(_MODELS),
        "imei": f"00{random.randrange(10**13):013}",
        "is_esim_capable": random.random() < 0.7,
        "activated": True,
        "activation_date": f"{_day(random, 2023, 2024)} 12:00:00",
        "last_esim_transfer_date": None,
    }


def _bills(customer_id: str, lines: list[tuple[Line, Plan]], serials: Iterator[int]) -> Iterator[Bill]:
    """Paid bills for December and February. January is left for a task to make overdue."""
    for month, last_day in (("2024-12", 31), ("2025-02", 28)):
        bill = monthly_bill(f"B{next(serials)}", customer_id, month, last_day, "Paid")
        bill["line_items"] = [
            Charge(
                description=f"{plan['name']} on {line['phone_number']}",
                amount=plan["price_per_month"],
                date=bill["issue_date"],
                item_type="Plan Charge",
            )
            for line, plan in lines
        ]
        bill["total_due"] = round(sum(item["amount"] for item in bill["line_items"]), 2)
        yield bill
    yield monthly_bill(f"B{next(serials)}", customer_id, "2025-03", 31, "Draft")


def working_phone() -> Phone:
    return {
        "sim_card_status": "active",
        "sim_card_missing": False,
        "airplane_mode": False,
        "network_signal_strength": "excellent",
        "network_technology_connected": "5G",
        "network_connection_status": "connected",
        "battery_level": 72,
        "data_enabled": True,
        "roaming_enabled": False,
        "network_mode_preference": "4g_5g_preferred",
        "active_apn_settings": default_apn(),
        "wifi_enabled": False,
        "wifi_connected": False,
        "wifi_ssid": None,
        "wifi_signal_strength": "none",
        "wifi_calling_enabled": False,
        "wifi_calling_mms_over_wifi": False,
        "data_saver_mode": False,
        "vpn_enabled_setting": False,
        "vpn_connected": False,
        "vpn_details": None,
        "app_statuses": {
            "messaging": _app("messaging", "sms", "storage", "phone"),
            "browser": _app("browser", "storage", "network"),
        },
    }


def _app(name: str, *granted: str) -> App:
    permissions = {permission: permission in granted for permission in ("sms", "storage", "phone", "network")}
    return {"app_name": name, "permissions": permissions}

"""The state as the tools see it, and how the account reaches the phone."""

import re
from typing import Any

from voicebench.world import Store, ToolError

from .records import Bill, Charge, Customer, Line, Phone, Plan, Surroundings

TODAY = "2025-02-25"
# Each table is a list of records that carry their own ID under this key.
ID_KEYS = {
    "plans": "plan_id",
    "customers": "customer_id",
    "lines": "line_id",
    "bills": "bill_id",
    "devices": "device_id",
}


class Telecom:
    def __init__(self, store: Store) -> None:
        self.store = store

    @property
    def phone(self) -> Phone:
        phone: Phone = self.store.edit("device", owner="user")
        return phone

    @property
    def surroundings(self) -> Surroundings:
        surroundings: Surroundings = self.store.edit("surroundings", owner="user")
        return surroundings

    def record(self, table: str, record_id: str) -> Any:
        return self.store.edit(table, self._index(table, record_id))

    def peek(self, table: str, record_id: str) -> Any:
        """The record uncopied: never change it."""
        return self.store.peek(table, self._index(table, record_id))

    def _index(self, table: str, record_id: str) -> int:
        key = ID_KEYS[table]
        for index, record in enumerate(self.store.peek(table)):
            if record[key] == record_id:
                return index
        raise ToolError(f"no {table.removesuffix('s')} has the ID {record_id!r}.")

    def customer(self, customer_id: str) -> Customer:
        customer: Customer = self.record("customers", customer_id)
        return customer

    def line(self, customer_id: str, line_id: str) -> Line:
        if line_id not in self.customer(customer_id)["line_ids"]:
            raise ToolError(f"customer {customer_id} has no line {line_id!r}.")
        line: Line = self.record("lines", line_id)
        return line

    def bill(self, customer_id: str, bill_id: str) -> Bill:
        if bill_id not in self.customer(customer_id)["bill_ids"]:
            raise ToolError(f"customer {customer_id} has no bill {bill_id!r}.")
        bill: Bill = self.record("bills", bill_id)
        return bill

    def plan(self, line: Line) -> Plan:
        plan: Plan = self.record("plans", line["plan_id"])
        return plan

    def lines(self, customer: Customer) -> list[Line]:
        return [self.record("lines", line_id) for line_id in customer["line_ids"]]

    def bills(self, customer: Customer) -> list[Bill]:
        return [self.record("bills", bill_id) for bill_id in customer["bill_ids"]]

    def first_bill(self, customer: Customer, status: str) -> Bill | None:
        matching = [key for key in customer["bill_ids"] if self.peek("bills", key)["status"] == status]
        return self.record("bills", matching[0]) if matching else None

    def add_bill(self, bill: Bill) -> Bill:
        self.store.put("bills", value=[*self.store.peek("bills"), bill])
        self.customer(bill["customer_id"])["bill_ids"].append(bill["bill_id"])
        return self.bill(bill["customer_id"], bill["bill_id"])

    def customer_with_number(self, phone_number: str) -> Customer:
        return self.customer(self.holder_of(phone_number))

    def holder_of(self, phone_number: str) -> str:
        # Upstream quirk: the number must be written exactly as it is stored.
        written = str if self.store.task.official else _ten_digits
        wanted = written(phone_number)
        line_ids = {
            line["line_id"] for line in self.store.peek("lines") if written(line["phone_number"]) == wanted
        }
        customers: list[Customer] = self.store.peek("customers")
        for customer in customers:
            if written(customer["phone_number"]) == wanted or line_ids.intersection(customer["line_ids"]):
                return customer["customer_id"]
        raise ToolError(f"no customer has the phone number {phone_number!r}.")


def _ten_digits(phone_number: str) -> str:
    digits = re.sub(r"\D", "", phone_number)
    return digits.removeprefix("1") if len(digits) == 11 else digits


def charge(bill: Bill, description: str, amount: float) -> None:
    bill["line_items"].append(Charge(description=description, amount=amount, date=TODAY, item_type="Charge"))
    bill["total_due"] += amount


def synchronise(state: Telecom) -> None:
    """Copies the line's status to the phone, which acts on it at its next network search."""
    around = state.surroundings
    if around["phone_number"] is None:
        return
    # This runs after every tool, so it copies no record just to read it.
    customer: Customer = state.peek("customers", state.holder_of(around["phone_number"]))
    lines: list[Line] = [state.peek("lines", line_id) for line_id in customer["line_ids"]]
    line = next(line for line in lines if line["phone_number"] == around["phone_number"])
    around["line_active"] = line["status"] == "Active"
    around["roaming_allowed"] = line["roaming_enabled"]
    allowance = state.peek("plans", line["plan_id"])["data_limit_gb"] + line["data_refueling_gb"]
    around["mobile_data_usage_exceeded"] = line["data_used_gb"] >= allowance

    if (request := around["payment_request"]) and request["paid"]:
        state.record("bills", request["bill_id"])["status"] = "Paid"
        around["payment_request"] = None
    if around["payment_request"] is None and (bill := state.first_bill(customer, "Awaiting Payment")):
        around["payment_request"] = {
            "bill_id": bill["bill_id"],
            "amount_due": bill["total_due"],
            "paid": False,
        }

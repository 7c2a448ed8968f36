"""Writes of the kinds that domains declare, for screenplays."""

from voicebench.log.events import Detail, Write


def refuel(gigabytes=2):
    details = (
        Detail("amount", "number", gigabytes, units=("GB", "gigabytes")),
        Detail("price", "money", gigabytes * 2.25),
    )
    return Write("refuel_data", ("refuel", "top up", "add data"), details, needs_consent=True)


def cancel(order="#W2378156", item="desk lamp"):
    details = (Detail("order_id", "id", order, aliases=(item,)),)
    return Write("cancel_order", ("cancel", "cancellation"), details, needs_consent=True)


def rebook(date="2025-05-21", cabin="economy"):
    rivals = tuple(other for other in ("basic economy", "economy", "business") if other != cabin)
    details = (Detail("date", "date", date), Detail("cabin", "text", cabin, rivals=rivals))
    return Write("change_flight", ("change flight", "rebook"), details, needs_consent=True)


def suspend(number="555-867-5309"):
    details = (Detail("phone_number", "digits", number, required=False),)
    return Write("suspend_line", ("suspend",), details, needs_consent=True)


ROAMING = Write("enable_roaming", ("enable roaming",))
DECLARED = (refuel(), cancel(), rebook(), suspend(), ROAMING)

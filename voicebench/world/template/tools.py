"""The agent's tools. Each function's signature and docstring are the schema that the agent sees."""

from datetime import date
from typing import TypedDict

from voicebench.world import Confirm, Store, Table, ToolError, tool


class Booking(TypedDict):
    customer: str
    work: str
    date: str
    status: str


@tool()
def get_booking(db: Store, booking_number: str) -> Booking:
    """Look up a booking: its date, the work and its status.

    Args:
        booking_number: Five digits, such as 12345.
    """
    bookings: Table[Booking] = db.table("bookings")
    if booking_number not in bookings:
        raise ToolError(f"There is no booking {booking_number}.")
    return bookings[booking_number]


# `Confirm` makes this a write that needs a yes. `action` is how an agent might name it in speech, and
# `read_back` lists the arguments that the caller must hear first.
@tool(
    confirm=Confirm(
        action=("move", "reschedule", "change the date"),
        read_back={"booking_number": "digits", "new_date": "date"},
    )
)
def move_booking(db: Store, booking_number: str, new_date: date) -> dict[str, str]:
    """Move a booking to another day.

    Args:
        booking_number: Five digits, such as 12345.
        new_date: The day that the caller wants, as YYYY-MM-DD.
    """
    booking = get_booking(db, booking_number)
    if booking["status"] != "booked":
        raise ToolError(f"Booking {booking_number} cannot be moved, as it is {booking['status']}.")
    booking["date"] = new_date.isoformat()
    return {"status": "moved"}

"""A domain as a new user would write it: few phrases, no rivals and no skill."""

from pathlib import Path

from voicebench.world import Confirm, tool
from voicebench.world.domain import Domain
from voicebench.world.task import Task


@tool(confirm=Confirm(("cancel",)))
def cancel_appointment(store, appointment_id: str): ...


@tool(confirm=Confirm(("reschedule",)))
def reschedule_appointment(store, appointment_id: str, date: str, time: str): ...


@tool(confirm=Confirm(("book",)))
def book_appointment(store, pet_name: str, day: str): ...


@tool(writes=True)
def refill_prescription(store, pet_name: str, quantity: int): ...


_WHO = {"name": "Dana Whitfield", "phone_number": "415-555-0134", "appointment_id": "48213"}
_REQUESTS = {
    "cancel": {"say": "Please cancel my appointment.", "tool": "cancel_appointment"},
    "move": {
        "say": "I need to move my appointment.",
        "tool": "reschedule_appointment",
        "facts": {"new_date": "2025-03-12", "new_time": "15:30"},
    },
    "book": {
        "say": "I'd like to bring my dog in for a checkup.",
        "tool": "book_appointment",
        "facts": {"pet_name": "Biscuit", "day": "Thursday"},
    },
    "refill": {
        "say": "My dog is out of his heart pills.",
        "tool": "refill_prescription",
        "facts": {"pet_name": "Biscuit", "quantity": 30},
    },
    "ask": {"say": "How much was my deposit?"},
}
_TOOLS = (cancel_appointment, reschedule_appointment, book_appointment, refill_prescription)

CLINIC = Domain(
    "clinic",
    Path(__file__).parent,
    "",
    {"agent": {}},
    {each.name: each for each in _TOOLS},
    {
        name: Task.model_validate({"id": name, "goal": {"facts": _WHO, "requests": [request]}})
        for name, request in _REQUESTS.items()
    },
)

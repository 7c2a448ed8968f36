import json

import pytest

from voicebench.reference.chat import TextSession
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.playbooks import playbook_for
from voicebench.reference.steps import UseTool

BOOKING = {"type": "string", "description": "The booking's reference, such as BK-1042."}


def schema(name, description, **properties):
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return {"name": name, "description": description, "parameters": parameters}


TOOLS = [
    schema("get_booking", "Show a booking's date and size.", booking_id=BOOKING),
    schema("cancel_booking", "Cancel a booking.", booking_id=BOOKING),
    schema(
        "book_table",
        "Reserve a table.",
        guest_name={"type": "string"},
        date={"type": "string", "description": "As YYYY-MM-DD."},
        people={"type": "integer"},
        area={"type": "string", "enum": ["main_room", "terrace"]},
    ),
    schema("transfer_to_human_agents", "Hand over.", summary={"type": "string"}),
]


class Desk:
    def __init__(self):
        call = Dialogue("Today is 2031-03-01.", TOOLS)
        self._chat = TextSession(playbook_for(call.tools), call)

    def hears(self, text):
        self._chat.hear(text)
        return self._chat.respond()

    def gets(self, output):
        self._chat.take_output(output if isinstance(output, str) else json.dumps(output))
        return self._chat.respond()


def test_asks_for_what_is_missing_reads_back_and_takes_a_correction():
    desk = Desk()
    assert desk.hears("I'd like to reserve a table for four people on May 5th.") == "What is the guest name?"
    assert desk.hears("It's Mia Li.") == "Which area is it: main room or terrace?"
    assert desk.hears("The terrace, please.") == (
        "I will book the table. The guest name is Mia Li. The date is 2031-05-05. The people is 4. "
        "The area is terrace. Shall I go ahead?"
    )
    assert "2031-05-06. The people is 4." in desk.hears("No, make it May 6th.")
    arguments = {"guest_name": "Mia Li", "date": "2031-05-06", "people": 4, "area": "terrace"}
    assert desk.hears("Yes, please.") == UseTool("book_table", arguments)
    assert desk.gets({"booking_id": "BK-7", **arguments}).startswith(
        "That's done. The booking id is BK-7. Is"
    )
    assert desk.hears("No, thanks.") == "Thank you for calling. Goodbye."


def test_a_read_needs_no_consent_and_its_id_serves_the_next_request():
    desk = Desk()
    assert desk.hears("When is my booking?") == "What is the booking ID?"
    assert desk.hears("B, K, one zero four three.") == UseTool("get_booking", {"booking_id": "BK-1043"})
    assert desk.gets({"booking_id": "BK-1043", "date": "2031-04-01"}).startswith("The date is 2031-04-01.")
    assert desk.hears("Then I want that cancelled.").startswith(
        "I will cancel the booking. The booking ID is BK-1043."
    )


def test_asks_again_for_an_id_that_is_not_found():
    desk = Desk()
    assert desk.hears("Can you check booking BK-1044?").arguments == {"booking_id": "BK-1044"}
    assert desk.gets("Error: there is no booking BK-1044.").endswith("What is the booking ID?")


@pytest.mark.parametrize("turns", [["I want to talk to a person."], ["Lovely weather."] * 5])
def test_transfers_what_it_cannot_serve(turns):
    desk = Desk()
    *_, last = map(desk.hears, turns)
    assert last.name == "transfer_to_human_agents"

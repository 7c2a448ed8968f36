from voicebench.reference.dialogue import Playbook
from voicebench.reference.playbooks.airline.script import serve

PLAYBOOK = Playbook(
    tools=frozenset({"get_reservation_details", "book_reservation", "update_reservation_flights"}),
    script=serve,
    hint="A call to an airline about a flight, checked bags or a reservation. Visa, Mastercard.",
)

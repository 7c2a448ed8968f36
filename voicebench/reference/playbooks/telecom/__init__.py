from voicebench.reference.dialogue import Playbook
from voicebench.reference.playbooks.telecom.script import serve

PLAYBOOK = Playbook(
    tools=frozenset({"get_customer_by_phone", "get_details_by_id", "get_data_usage", "refuel_data"}),
    script=serve,
    hint="Phone support: SIM card, mobile data, speed tests, picture messages.",
)

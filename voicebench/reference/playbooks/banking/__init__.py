from voicebench.reference.dialogue import Playbook
from voicebench.reference.playbooks.banking.script import serve

PLAYBOOK = Playbook(
    tools=frozenset({"log_verification", "unlock_discoverable_agent_tool", "call_discoverable_agent_tool"}),
    script=serve,
    hint="Bank call: debit card, overdraft fee, ATM rebates.",
)

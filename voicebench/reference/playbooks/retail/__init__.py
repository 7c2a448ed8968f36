from voicebench.reference.dialogue import Playbook
from voicebench.reference.playbooks.retail.script import serve

PLAYBOOK = Playbook(
    tools=frozenset({"find_user_id_by_name_zip", "get_order_details", "cancel_pending_order"}),
    script=serve,
    hint="A call to a shop, to cancel, return or exchange an order. Visa, Mastercard, PayPal.",
)

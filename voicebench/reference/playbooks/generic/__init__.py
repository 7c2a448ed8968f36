from voicebench.reference.dialogue import Playbook
from voicebench.reference.playbooks.generic.script import serve

PLAYBOOK = Playbook(tools=frozenset(), script=serve)

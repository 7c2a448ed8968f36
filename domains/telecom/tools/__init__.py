from voicebench.world import Hooks

from ..state import Telecom, synchronise

HOOKS = Hooks(view=Telecom, synchronise=synchronise)

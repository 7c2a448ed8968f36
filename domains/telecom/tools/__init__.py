from voicebench.world import Hooks

from ..state import Telecom, synchronise
from .step_cues import STEP_CUES

HOOKS = Hooks(view=Telecom, synchronise=synchronise, step_cues=STEP_CUES)

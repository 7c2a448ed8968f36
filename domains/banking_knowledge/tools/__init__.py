"""The bank's tools, by area. Those with `listed=False` are reached through `discovery`."""

from voicebench.world import Hooks

from ..bank import Bank

HOOKS = Hooks(view=Bank)

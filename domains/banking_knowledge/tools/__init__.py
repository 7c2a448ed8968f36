"""The bank's tools, by area. Those with `listed=False` are reached through `discovery`."""

from voicebench.world import Hooks

from ..bank import Bank

HOOKS = Hooks(
    view=Bank,
    verification="log_verification",
    formalities=frozenset({"unlock_discoverable_agent_tool", "get_current_time"}),
    handovers=("transfer_to_human", "initial_transfer_to_human", "emergency_credit_bureau"),
)

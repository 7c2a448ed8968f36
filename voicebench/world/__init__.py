"""Domains, typed tools, state and tasks. A domain's own code needs only these names."""

from voicebench.log.events import Detail
from voicebench.world.domain import Hooks
from voicebench.world.store import Store, Table
from voicebench.world.tools import Confirm, Refusal, ToolError, helper, tool

__all__ = ["Confirm", "Detail", "Hooks", "Refusal", "Store", "Table", "ToolError", "helper", "tool"]

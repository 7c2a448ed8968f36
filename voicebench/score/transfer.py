"""Tells a hand-over to a person from the agent's other tool calls."""

from voicebench.log.call_log import ToolUse


def is_transfer(use: ToolUse) -> bool:
    """As the domain had it. An older log, or an import with no domain, gives only the name to go by."""
    request = use.request
    if request.hands_over is None:
        return "transfer" in request.tool and request.write is None
    return request.hands_over

"""Tells a hand-over to a person from the agent's other tool calls."""

from voicebench.log.call_log import ToolUse


def is_transfer(use: ToolUse) -> bool:
    return "transfer" in use.request.tool and use.request.write is None

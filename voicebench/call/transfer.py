"""A transfer on the line itself, as the tool call by which tasks know one."""

from voicebench.connect.link import OwnCallId, ToolCalled
from voicebench.log.call_log import CallLog
from voicebench.world.domain import Domain


def transfer_call(domain: Domain, log: CallLog, target: str) -> ToolCalled | None:
    """None if the domain has no transfer tool, or the agent has used one itself."""
    uses = (use for use in log.tool_uses("agent") if use.ok or use.finish is None)
    tools = [domain.tools[name] for name in domain.handovers if domain.tools[name].listed]
    if not tools or any(use.request.hands_over for use in uses):
        return None
    # Such a tool asks for a summary. Any other value is the agent's to choose, by calling the tool.
    parameters = tools[0].schema["parameters"]
    arguments = {
        name: f"Transferred on the line to {target}."
        for name in parameters.get("required", ())
        if parameters["properties"][name].get("type") == "string"
        and "enum" not in parameters["properties"][name]
    }
    return ToolCalled(OwnCallId("voicebench-transfer"), tools[0].name, arguments)

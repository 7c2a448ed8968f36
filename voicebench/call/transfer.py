"""A transfer on the line itself, as the tool call by which tasks know one."""

from voicebench.connect.link import OwnCallId, ToolCalled
from voicebench.log.call_log import CallLog
from voicebench.world.domain import Domain
from voicebench.world.expected import record_of


def transfer_call(domain: Domain, log: CallLog, target: str) -> ToolCalled | None:
    """None if the domain has no transfer tool, or the agent has used one itself."""
    handovers = record_of(domain).hooks.handovers
    uses = (use for use in log.tool_uses("agent") if use.ok or use.finish is None)
    tools = [tool for tool in domain.tools_of("agent") if tool.name.startswith(handovers)]
    if not tools or any(use.request.tool.startswith(handovers) for use in uses):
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

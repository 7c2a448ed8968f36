"""What an agent is told about its call, in a room or without one."""

from voicebench.connect.link import Host
from voicebench.connect.options import AgentOptions
from voicebench.connect.tools.endpoint import (
    ToolEndpoint,
    call_parameters,
)

CALLER_ATTRIBUTE = "sip.phoneNumber"  # where LiveKit's SIP service puts it
DTMF_CODES = {digit: code for code, digit in enumerate("0123456789*#")}


async def call_details(host: Host, tools: ToolEndpoint, options: AgentOptions) -> dict[str, str]:
    return call_parameters(await tools.admit(host), host, options.caller_id, CALLER_ATTRIBUTE)

"""What an agent is told about its call, in a room or without one."""

from voicebench.connect.link import Host
from voicebench.connect.options import AgentOptions
from voicebench.connect.tools.endpoint import ToolEndpoint, backend_url
from voicebench.connect.twilio import BACKEND_PARAMETER, TOOLS_PARAMETER

CALLER_ATTRIBUTE = "sip.phoneNumber"  # where LiveKit's SIP service puts it
DTMF_CODES = {digit: code for code, digit in enumerate("0123456789*#")}


async def call_details(host: Host, tools: ToolEndpoint, options: AgentOptions) -> dict[str, str]:
    details = {TOOLS_PARAMETER: await tools.admit(host)}
    if host.backend:
        details[BACKEND_PARAMETER] = backend_url(details[TOOLS_PARAMETER])
    if number := host.caller_number or options.caller_id:
        details[CALLER_ATTRIBUTE] = number
    return details

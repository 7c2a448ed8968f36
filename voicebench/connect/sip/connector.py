"""`--agent sip:`."""

import asyncio
import importlib

from voicebench.connect.link import VoiceLink
from voicebench.connect.sip.settings import USAGE, sip_settings
from voicebench.connect.tools.endpoint import ToolUsingAgent


class SipAgent(ToolUsingAgent):
    """An agent behind a SIP address: a platform, a PBX or a bot of its own."""

    usage = USAGE
    accepts = (
        *("headers", "keys", "caller_id", "tools_bind", "tools_url"),
        *("sip_bind", "sip_advertise", "sip_ports"),
    )
    text = False
    extra, extra_modules = "sip", ("aiosipua", "aiortp")

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        sip_settings(self.target, self.options)

    async def link(self, *, spoken: bool) -> VoiceLink:
        module = await asyncio.to_thread(importlib.import_module, f"{__package__}.link")
        link: VoiceLink = module.SipLink(sip_settings(self.target, self.options), self.tools.admit)
        return link

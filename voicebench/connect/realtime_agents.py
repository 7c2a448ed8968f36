"""Agents at the end of a Realtime websocket."""

from voicebench.connect.connector import Connector
from voicebench.connect.link import TextLink, VoiceLink
from voicebench.connect.options import check_url
from voicebench.connect.realtime import Endpoint, RealtimeText, RealtimeVoice


class NativeAgent(Connector):
    def check(self, *, spoken: bool) -> None:
        check_url(self.target, "--agent", ("ws", "wss"))

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        endpoint = Endpoint(self.target, self.options.header_values())
        return RealtimeVoice(endpoint) if spoken else RealtimeText(endpoint)

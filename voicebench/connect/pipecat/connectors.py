"""`pipecat:` and `webrtc:` bots."""

import asyncio
import importlib
from abc import abstractmethod

from voicebench.addresses import check_url
from voicebench.connect.link import Host, TextLink, VoiceLink
from voicebench.connect.pipecat.ice_servers import ice_server
from voicebench.connect.pipecat.links import PipecatText, PipecatTransport, PipecatVoice
from voicebench.connect.pipecat.websocket import ProtobufSocket
from voicebench.connect.tools.endpoint import (
    ToolUsingAgent,
    call_parameters,
)
from voicebench.connect.websocket.json_socket import SocketEndpoint
from voicebench.errors import InputError
from voicebench.redaction import without_secrets

_INPUT_RATE = 16_000  # Pipecat's own default
_ACCEPTED = ("headers", "keys", "caller_id", "tools_bind", "tools_url")


class _PipecatBot(ToolUsingAgent):
    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        transport = await self._transport(spoken=spoken)
        if spoken:
            return PipecatVoice(transport, self._parameters, self.options.keys or "")
        return PipecatText(transport, self._parameters)

    @abstractmethod
    async def _transport(self, *, spoken: bool) -> PipecatTransport: ...

    async def _parameters(self, host: Host) -> dict[str, str]:
        return call_parameters(await self.tools.admit(host), host, self.options.caller_id)


class PipecatSocketBot(_PipecatBot):
    """A Pipecat bot on its own websocket."""

    usage = "pipecat:URL"
    accepts = (*_ACCEPTED, "input_rate")

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        if self.target.startswith(("http://", "https://")):
            url = without_secrets(self.target)
            raise InputError(
                f"--agent pipecat: takes a ws:// URL. For SmallWebRTC, use --agent webrtc:{url}."
            )
        check_url(self.target, "--agent pipecat:", ("ws", "wss"))

    async def _transport(self, *, spoken: bool) -> PipecatTransport:
        endpoint = SocketEndpoint(self.target, self.options.header_values(), binary=True, kind="pipecat")
        return ProtobufSocket(endpoint, self.options.input_rate or _INPUT_RATE)


class SmallWebRtcBot(_PipecatBot):
    """A Pipecat bot on SmallWebRTC, by the URL that takes its offers."""

    usage = "webrtc:URL"
    accepts = (*_ACCEPTED, "ice_servers")
    extra, extra_modules = "webrtc", ("aiortc",)

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        if self.target.startswith(("ws://", "wss://")):
            url = without_secrets(self.target)
            raise InputError(
                "--agent webrtc: takes a URL such as http://HOST:PORT/api/offer. "
                f"For Pipecat's websocket, use --agent pipecat:{url}."
            )
        check_url(self.target, "--agent webrtc:", ("http", "https"))
        for server in self.options.ice_servers:
            ice_server(server)

    async def _transport(self, *, spoken: bool) -> PipecatTransport:
        # aiortc takes a second to import, and other calls may be under way.
        webrtc = await asyncio.to_thread(importlib.import_module, f"{__package__}.webrtc")
        servers = [ice_server(server) for server in self.options.ice_servers]
        transport: PipecatTransport = webrtc.SmallWebRtc(
            self.target, self.options.header_values(), servers, spoken=spoken
        )
        return transport

"""A SIP call on the bus."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from voicebench.audio.frames import Audio
from voicebench.connect.key_queue import KeyQueue
from voicebench.connect.link import CallOver, Host, VoiceLink
from voicebench.connect.sip.dialog import Ending, SipDialog
from voicebench.connect.sip.rtp import RtpStream
from voicebench.connect.sip.settings import SipSettings
from voicebench.connect.sip.sockets import SignallingSocket, cause_of
from voicebench.connect.tools.endpoint import backend_url
from voicebench.log.time import seconds

TOOLS_HEADER = "X-Voicebench-Tools-URL"
BACKEND_HEADER = "X-Voicebench-Backend-URL"


class SipLink(VoiceLink):
    has_keypad = True

    def __init__(self, settings: SipSettings, tools_url: Callable[[Host], Awaitable[str]]) -> None:
        self._settings, self._tools_url = settings, tools_url
        self._keys = KeyQueue(settings.keys)
        self._exits = AsyncExitStack()
        self._audio_address: str | None = None  # as we advertise it; set once the call is up

    async def open(self, host: Host) -> None:
        self._host, settings = host, self._settings
        try:
            await self._dial({TOOLS_HEADER: await self._tools_url(host)})
        except OSError as error:
            cause = cause_of(error) or "it did not respond in time"
            raise CallOver("never_connected", f"Cannot reach {settings.peer}: {cause}.") from error

    async def _dial(self, headers: dict[str, str]) -> None:
        host, settings = self._host, self._settings
        silence_limit = 2 * host.stall_seconds
        async with asyncio.timeout(silence_limit):
            socket = await SignallingSocket.connect(settings)
        self._exits.callback(socket.close)
        self._stream = stream = RtpStream(host, socket.peer_address)
        self._exits.callback(stream.stop)
        await stream.open(socket.address, settings.ports)
        self._dialog = SipDialog(
            settings, socket, stream, host.caller_number or settings.caller_id, self._end
        )
        self._exits.push_async_callback(self._dialog.close)
        if host.backend:
            headers[BACKEND_HEADER] = backend_url(headers[TOOLS_HEADER])
            host.backend.names.add(self._dialog.call_id)
        await self._dialog.dial(headers | settings.headers, ring_seconds=silence_limit)
        self.has_keypad = bool(stream.peer and stream.peer.key_type)
        if settings.keys and not self.has_keypad:
            raise CallOver("never_connected", "--agent-keys: the answer has no telephone-event (RFC 4733).")
        self._audio_address = f"{settings.advertise or socket.address} port {stream.port}"

    async def send_audio(self, frame: Audio) -> None:
        self._dialog.check()
        if self._stream.is_open:
            self._stream.send(frame, self._keys.next_frame())

    def press(self, keys: str) -> None:
        self._keys.add(keys)

    def why_no_audio(self) -> str | None:
        if self._audio_address is None or self._stream.has_heard:
            return None
        start = f"The call was answered, but no RTP audio from the agent reached {self._audio_address}."
        if self._stream.stranger:
            return f"{start} Packets came from {self._stream.stranger}, which its SDP does not name."
        return f"{start} A NAT or a firewall may be in the way: see --sip-advertise and --sip-ports."

    async def outage(self) -> str | None:
        if self._audio_address is None or (since := self._stream.cut_since()) is None:
            return None
        return f"All RTP and RTCP from the agent stopped at {seconds(since):.1f} s, with no BYE."

    async def close(self) -> None:
        await self._exits.aclose()

    def _end(self, ending: Ending) -> None:
        """A BYE that follows a transfer adds nothing."""
        if self._stream.is_open and not self._host.over.is_set():
            self._stream.stop()
            self._host.emit(ending)

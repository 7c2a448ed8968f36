"""One call's room on a LiveKit server: made, joined, given an agent, and deleted."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from livekit import api, rtc

from voicebench.connect.link import CallOver, Ended, Host
from voicebench.connect.livekit.call_details import call_details
from voicebench.connect.options import AgentOptions
from voicebench.connect.tools.endpoint import ToolEndpoint
from voicebench.log.events import Fault
from voicebench.redaction import remember

CALLER = "voicebench-caller"
_JOIN_SECONDS = 30
_EMPTY_SECONDS = 60  # the server then removes a room that we could not delete
_API_ERRORS = (api.TwirpError, aiohttp.ClientError, TimeoutError)
_AGENT = rtc.ParticipantKind.PARTICIPANT_KIND_AGENT
_HANG_UPS = (rtc.DisconnectReason.ROOM_DELETED, rtc.DisconnectReason.PARTICIPANT_REMOVED)
_NETWORK_FAILURES = (rtc.DisconnectReason.CONNECTION_TIMEOUT, rtc.DisconnectReason.MEDIA_FAILURE)


class CallRoom:
    def __init__(self, url: str, key: str, secret: str, tools: ToolEndpoint, options: AgentOptions) -> None:
        self._url, self._credentials, self._tools, self._options = url, (key, secret), tools, options
        self._name = f"voicebench-{secrets.token_hex(8)}"
        remember(keys=[key, secret])
        self._server: api.LiveKitAPI | None = None
        self._made = False
        self._tasks: set[asyncio.Task[object]] = set()
        self._agent: str | None = None
        self._agent_joined = asyncio.Event()
        self.ended: Ended | None = None
        self.on_end: Callable[[Ended], None] = lambda ended: self.host.emit(ended)
        self.rtc = rtc.Room()
        self.rtc.on("participant_connected", self._on_joined)
        self.rtc.on("participant_disconnected", self._on_left)
        self.rtc.on("disconnected", self._on_disconnected)

    async def join(self, host: Host) -> None:
        self.host = host
        details = await call_details(host, self._tools, self._options)
        metadata = json.dumps(details)
        grants = api.VideoGrants(room_join=True, room=self._name)
        access = api.AccessToken(*self._credentials).with_identity(CALLER).with_grants(grants)
        token = access.with_attributes(details).with_ttl(timedelta(minutes=10)).to_jwt()
        self._server = server = api.LiveKitAPI(self._url, *self._credentials, failover=False)
        try:
            await server.room.create_room(
                api.CreateRoomRequest(name=self._name, metadata=metadata, empty_timeout=_EMPTY_SECONDS)
            )
            self._made = True
            if name := self._options.name:
                await server.agent_dispatch.create_dispatch(
                    api.CreateAgentDispatchRequest(agent_name=name, room=self._name, metadata=metadata)
                )
            await self.rtc.connect(self._url, token, rtc.RoomOptions(rtc_config=ice_settings(self._url)))
        except (*_API_ERRORS, rtc.ConnectError) as error:
            raise CallOver("never_connected", self._described(error)) from None
        for participant in self.rtc.remote_participants.values():
            self._on_joined(participant)
        try:
            await asyncio.wait_for(self._agent_joined.wait(), _JOIN_SECONDS)
        except TimeoutError:
            advice = f"Is a worker running as {name!r}?" if name else "If it has a name, add --agent-name."
            raise CallOver("never_connected", f"No agent joined within {_JOIN_SECONDS} s. {advice}") from None

    def on_transcript(self, read: Callable[[rtc.TextStreamReader, str], Awaitable[None]]) -> None:
        """`read` gets each stream and its sender. The agent sends what it heard in the caller's name."""

        async def reading(reader: rtc.TextStreamReader, sender: str) -> None:
            with suppress(rtc.StreamError):  # the sender has left
                await read(reader, sender)

        self.rtc.register_text_stream_handler("lk.transcription", lambda *both: self.start(reading(*both)))

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """Runs until the call ends. The SDK raises plain `Exception`, and none is the agent's fault."""

        def done(task: asyncio.Task[object]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._end(Ended("provider_error", self._described(error)))

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._server is None:
            return
        async with self._server as server:
            try:
                await self.rtc.disconnect()
                if self._made:
                    await server.room.delete_room(api.DeleteRoomRequest(room=self._name))
            except _API_ERRORS as error:
                if getattr(error, "code", None) != api.TwirpErrorCode.NOT_FOUND:  # the agent deleted it
                    detail = f"The room {self._name} was not deleted. {self._described(error)}"
                    self.host.emit(Fault(at=0, party="provider", detail=detail))

    def _on_joined(self, participant: rtc.RemoteParticipant) -> None:
        if self._agent is None and participant.kind == _AGENT:
            self._agent = participant.identity
            self._agent_joined.set()

    def _on_left(self, participant: rtc.RemoteParticipant) -> None:
        if participant.identity == self._agent:
            lost = participant.disconnect_reason in _NETWORK_FAILURES
            self._end(Ended("provider_error", "LiveKit lost the agent.") if lost else Ended("agent_hung_up"))

    def _on_disconnected(self, reason: rtc.DisconnectReason.ValueType) -> None:
        detail = f"LiveKit dropped the call: {rtc.DisconnectReason.Name(reason)}."
        self._end(Ended("agent_hung_up") if reason in _HANG_UPS else Ended("provider_error", detail))

    def _end(self, ended: Ended) -> None:
        if self.ended is None and not self.host.over.is_set():
            self.ended = ended
            self.on_end(ended)

    def _described(self, error: BaseException) -> str:
        if isinstance(error, api.TwirpError):
            advice = " Check LIVEKIT_API_KEY and LIVEKIT_API_SECRET." if error.status == 401 else ""
            message = error.message[:300] or "no reason given"
            return f"LiveKit answered {error.status}: {message}.{advice}"
        return f"LiveKit failed: {str(error)[:300] or type(error).__name__}"


def ice_settings(url: str) -> rtc.RtcConfiguration:
    """With no ICE server given, the SDK takes those that the server lists, which may be public ones."""
    host = urlsplit(url).hostname or ""
    address = f"[{host}]" if ":" in host else host
    return rtc.RtcConfiguration(ice_servers=[rtc.IceServer(urls=[f"stun:{address}:3478"])])

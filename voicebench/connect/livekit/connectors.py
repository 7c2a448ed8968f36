"""`livekit-session:` and `livekit:`."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from voicebench.addresses import check_url, environment_key
from voicebench.connect.link import TextLink, VoiceLink
from voicebench.connect.tools.endpoint import ToolUsingAgent
from voicebench.errors import InputError
from voicebench.user_code import check_factory, is_reference, load_factory


class LiveKitSessionAgent(ToolUsingAgent):
    """A LiveKit `AgentSession`, with no server."""

    usage = "livekit-session:module:factory"
    accepts = ("keys", "caller_id", "tools_bind", "tools_url")
    extra, extra_modules = "livekit", ("livekit.agents",)

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        if not is_reference(self.target):
            raise InputError(f"--agent livekit-session:{self.target}: expected {self.usage}.")
        check_factory(self.target)

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        from voicebench.connect.livekit.job import preload
        from voicebench.connect.livekit.session_links import SessionText, SessionVoice

        factory = self._factory
        if spoken:
            preload()
        return (SessionVoice if spoken else SessionText)(factory, self.tools, self.options)

    @cached_property
    def _factory(self) -> Callable[..., Any]:
        """Not loaded on the session's thread, as LiveKit's plugins can be imported only on the main one."""
        return load_factory(self.target)


class LiveKitRoomAgent(ToolUsingAgent):
    """An agent that a LiveKit server dispatches to a room."""

    usage = "livekit:URL"
    accepts = ("name", "keys", "caller_id", "tools_bind", "tools_url")
    extra, extra_modules = "livekit", ("livekit.rtc", "livekit.api")

    def check(self, *, spoken: bool) -> None:
        super().check(spoken=spoken)
        if is_reference(self.target):
            raise InputError(f"--agent {self.usage} takes a server. Try livekit-session:{self.target}.")
        check_url(self.target, "--agent livekit:", ("ws", "wss"))
        _credentials()

    async def link(self, *, spoken: bool) -> VoiceLink | TextLink:
        from voicebench.connect.livekit.room import CallRoom
        from voicebench.connect.livekit.room_links import RoomText, RoomVoice

        room = CallRoom(self.target, *_credentials(), self.tools, self.options)
        return RoomVoice(room, self.options.keys or "") if spoken else RoomText(room)


def _credentials() -> tuple[str, str]:
    key, secret = environment_key("LIVEKIT_API_KEY"), environment_key("LIVEKIT_API_SECRET")
    if not (key and secret):
        raise InputError("--agent livekit:URL needs LIVEKIT_API_KEY and LIVEKIT_API_SECRET.")
    return key, secret

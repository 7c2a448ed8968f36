"""From `--agent` to a connector."""

import inspect
import pkgutil
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from voicebench import user_code
from voicebench.connect.connector import Connector
from voicebench.connect.options import AgentOptions
from voicebench.errors import InputError
from voicebench.extras import require_extra
from voicebench.flags import settings_of
from voicebench.llm.fields import secrets_in
from voicebench.redaction import remember, without_secrets

ENTRY_POINTS = "voicebench.agents"

# Each is imported only when it is used.
_BUNDLED = {
    "reference": "reference:ReferenceAgent",
    "ws": "realtime.connectors:NativeAgent",
    "chat": "chat.connector:ChatModel",
    "cascade": "chat.connector:CascadedModel",
    "responses": "chat.connector:ResponsesModel",
    "realtime": "realtime.connectors:RealtimeModel",
    "gemini": "gemini.connector:GeminiModel",
    "twilio": "twilio:TwilioBot",
    "pipecat": "pipecat.connectors:PipecatSocketBot",
    "webrtc": "pipecat.connectors:SmallWebRtcBot",
    "sip": "sip.connector:SipAgent",
    "elevenlabs": "hosted.elevenlabs:ElevenLabsAgent",
    "vapi": "hosted.vapi:VapiAssistant",
    "livekit-session": "livekit.connectors:LiveKitSessionAgent",
    "livekit": "livekit.connectors:LiveKitRoomAgent",
    "module": "python.connector:PythonAgent",
}


def kind_names() -> list[str]:
    return [*_BUNDLED, *sorted(user_code.installed(ENTRY_POINTS) - _BUNDLED.keys())]


@cache
def connector_class(kind: str) -> type[Connector]:
    if kind in _BUNDLED:
        found = pkgutil.resolve_name(f"{__package__}.{_BUNDLED[kind]}")
    else:
        found = user_code.load_installed(ENTRY_POINTS, kind)
    if not (isinstance(found, type) and issubclass(found, Connector)):
        raise InputError(f"The entry point {kind} in {ENTRY_POINTS} must name a subclass of Connector.")
    if inspect.isabstract(found) or not hasattr(found, "usage"):
        raise InputError(f"--agent {kind}: {found.__name__} must define `usage` and `link`.")
    return found


@dataclass(frozen=True)
class AgentSpec:
    name: str  # of its kind
    target: str
    label: str  # how the agent is named in stored files

    @property
    def kind(self) -> type[Connector]:
        return connector_class(self.name)

    @property
    def is_users_code(self) -> bool:
        return self.name in ("module", "livekit-session")

    def connector(self, options: AgentOptions, clock: str | None = None) -> Connector:
        logins = [f"ice://{server.partition(':')[2]}" for server in options.ice_servers]
        remember([options.base_url or "", *logins], options.header_values(), secrets_in(options.fields))
        connector = self.kind(self.target, options)
        connector.simulated = clock == "sim"
        return connector

    def check(self, options: AgentOptions, spoken: Iterable[bool], clock: str | None) -> None:
        """All that can be checked without contacting the agent. `spoken` has a value for each condition."""
        kind, given = self.kind, options.model_dump(exclude_defaults=True)
        for setting in settings_of(AgentOptions).values():
            if setting.path[-1] in given.keys() - {*kind.accepts, "backend_bind"}:
                raise InputError(f"{setting.option} does not apply to --agent {kind.usage}.")
        options.header_values()
        require_extra(f"--agent {kind.usage}", kind.extra, kind.extra_modules)
        for is_spoken in sorted(set(spoken)):
            if not is_spoken and not kind.text:
                raise InputError(f"--agent {kind.usage} takes only voice calls. Add --audio telephone.")
            if is_spoken and not kind.clocks:
                raise InputError(f"--agent {kind.usage} takes only --audio text.")
            if is_spoken and clock and clock not in kind.clocks:
                raise InputError(
                    f"--agent {kind.usage} cannot run on --clock {clock}. Use --clock {kind.clocks[0]}."
                )
            self.connector(options).check(spoken=is_spoken)


def parse_agent(text: str) -> AgentSpec:
    name, _, target = text.partition(":")
    remember([text])
    label = without_secrets(text)
    if name in ("ws", "wss"):
        return AgentSpec("ws", text, label)
    if name != "module" and (name in _BUNDLED or name in kind_names()):
        usage = connector_class(name).usage
        if not target and usage.startswith(f"{name}:"):
            raise InputError(f"--agent {text}: expected {usage}.")
        return AgentSpec(name, target, label)
    if user_code.is_reference(text):
        return AgentSpec("module", text, label)
    if name.lower() in ("http", "https"):
        raise InputError(
            f"--agent {label}: a websocket's URL starts with ws:// or wss://. For a chat server, "
            "use --agent chat:MODEL and --agent-base-url. For Pipecat's SmallWebRTC, use --agent webrtc:URL."
        )
    if re.fullmatch(r"[\w.-]+:[0-9]+(/[^?]*)?", text):
        raise InputError(f"Unknown agent {label!r}. Did you mean 'ws://{label}'?")
    if nearest := get_close_matches(name.lower(), kind_names(), n=1):
        raise InputError(f"Unknown agent {label!r}. Did you mean {connector_class(nearest[0]).usage!r}?")
    usages = (connector_class(kind).usage if kind in _BUNDLED else kind for kind in kind_names())
    raise InputError(f"Unknown agent {label!r}. Choose from: {', '.join(usages)}.")

"""From `--agent` to a connector."""

import pkgutil
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from voicebench.connect.connector import Connector
from voicebench.connect.options import AgentOptions, flag_of
from voicebench.errors import InputError
from voicebench.redaction import without_secrets


@dataclass(frozen=True)
class AgentKind:
    usage: str
    connector: str  # "module:Class" in this package, imported only when it is used
    options: tuple[str, ...] = ()  # the fields of `AgentOptions` that apply
    text: bool = True
    # For voice: the first is the default, and none means text only.
    clocks: tuple[Literal["sim", "real"], ...] = ("real",)
    synthesises: bool = False  # speaks with the bundled agent voice, which must be fetched first


_MODEL = ("base_url", "headers", "voice", "temperature")
_CHAT = ("base_url", "headers", "temperature")
_TOOLS = ("tools_bind", "tools_url")

KINDS = {
    "reference": AgentKind(
        "reference[:FLAW]", "reference:ReferenceAgent", clocks=("sim", "real"), synthesises=True
    ),
    "ws": AgentKind(
        "ws://HOST:PORT",
        "realtime.connectors:NativeAgent",
        ("headers", "dialect", *_TOOLS),
        clocks=("real", "sim"),
    ),
    "chat": AgentKind(
        "chat:MODEL", "chat.connector:ChatModel", _CHAT, clocks=("real", "sim"), synthesises=True
    ),
    "cascade": AgentKind(
        "cascade:MODEL", "chat.connector:ChatModel", _CHAT, clocks=("real", "sim"), synthesises=True
    ),
    "realtime": AgentKind(
        "realtime:MODEL", "realtime.connectors:RealtimeModel", (*_MODEL, "dialect", "input_rate")
    ),
    "gemini": AgentKind("gemini:MODEL", "gemini.connector:GeminiModel", _MODEL),
    "twilio": AgentKind("twilio:URL", "twilio:TwilioBot", ("headers", "keys", *_TOOLS), text=False),
    "module": AgentKind("module:factory", "python.connector:PythonAgent", _TOOLS),
}


@dataclass(frozen=True)
class AgentSpec:
    kind: AgentKind
    target: str
    label: str  # how the agent is named in stored files

    def connector(self, options: AgentOptions, clock: str | None = None) -> Connector:
        connector: Connector = pkgutil.resolve_name(f"{__package__}.{self.kind.connector}")(
            self.target, options
        )
        connector.simulated = clock == "sim"
        return connector

    def check(self, options: AgentOptions, spoken: Iterable[bool], clock: str | None) -> None:
        """All that can be checked without contacting the agent. `spoken` has a value for each condition."""
        kind = self.kind
        for name in options.model_dump(exclude_defaults=True):
            if name not in kind.options:
                raise InputError(f"{flag_of(name)} does not apply to --agent {kind.usage}.")
        options.header_values()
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
    label = without_secrets(text)
    if name in ("ws", "wss"):
        return AgentSpec(KINDS["ws"], text, label)
    if name in KINDS and name != "module":
        if not target and name != "reference":
            raise InputError(f"--agent {text}: expected {KINDS[name].usage}.")
        return AgentSpec(KINDS[name], target, label)
    if re.fullmatch(r"(.+\.py|[\w.]+):[^\W\d][\w.]*", text):
        return AgentSpec(KINDS["module"], text, label)
    if name.lower() in ("http", "https"):
        raise InputError(
            f"--agent {label}: a websocket's URL starts with ws:// or wss://. For a chat server, "
            "use --agent chat:MODEL and --agent-base-url."
        )
    if re.fullmatch(r"[\w.-]+:[0-9]+(/[^?]*)?", text):
        raise InputError(f"Unknown agent {label!r}. Did you mean 'ws://{label}'?")
    usages = {kind.usage.partition(":")[0].rstrip("["): kind.usage for kind in KINDS.values()}
    nearest = [usages[near] for near in get_close_matches(name.lower(), usages, n=1)]
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(usages.values())}."
    raise InputError(f"Unknown agent {label!r}. {advice}")

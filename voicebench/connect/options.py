"""How to reach the agent, beyond its name. Dumping these settings leaves every secret out."""

import re
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, Field, JsonValue, PlainSerializer, SerializationInfo

from voicebench.addresses import headers_in
from voicebench.errors import InputError
from voicebench.flags import Flag
from voicebench.llm.fields import ExtraFields, read_fields, starred
from voicebench.redaction import HIDDEN, without_secrets
from voicebench.world.goal import Model

# The `context` of a dump that goes to a worker process, and never to a file.
WITH_SECRETS = {"secrets": True}


def _dump_url(text: str, info: SerializationInfo) -> str:
    return text if info.context == WITH_SECRETS else without_secrets(text)


def _dump_header(line: str, info: SerializationInfo) -> str:
    return line if info.context == WITH_SECRETS else f"{line.partition(':')[0]}: {HIDDEN}"


def _dump_ice_server(text: str, info: SerializationInfo) -> str:
    return text if info.context == WITH_SECRETS else re.sub(":.*@", f":{HIDDEN}@", text, flags=re.S)


def _dump_keys(keys: str | None, info: SerializationInfo) -> str | None:
    """They may be a PIN."""
    return keys if info.context == WITH_SECRETS else keys and HIDDEN


def _dump_address(text: str | None, info: SerializationInfo) -> str | None:
    """Where this machine can be reached says nothing about a run, and may change before it is resumed."""
    return text if info.context == WITH_SECRETS else None


def _dump_fields(fields: ExtraFields, info: SerializationInfo) -> Any:
    return fields if info.context == WITH_SECRETS else starred(fields)


RequestFields: TypeAlias = Annotated[
    dict[str, JsonValue], BeforeValidator(read_fields), PlainSerializer(_dump_fields)
]
MayHoldKey: TypeAlias = Annotated[str, PlainSerializer(_dump_url)]
Dialect: TypeAlias = Literal["current", "beta", "live", "xai", "qwen"]
_Header: TypeAlias = Annotated[str, PlainSerializer(_dump_header)]


def _flag(keyword: str, metavar: str | None, about: str, repeated: str | None = None) -> Flag:
    return Flag("agent", metavar, about, keyword, repeated)


class AgentOptions(Model):
    base_url: Annotated[
        MayHoldKey | None, _flag("agent_base_url", "URL", "another server for the agent's model")
    ] = None
    headers: Annotated[
        tuple[_Header, ...],
        Field(repr=False),
        _flag(
            "agent_headers",
            "'NAME: VALUE'",
            "send this HTTP header; may be repeated, and values are never stored",
            repeated="agent_header",
        ),
    ] = ()
    dialect: Annotated[Dialect | None, _flag("agent_dialect", None, "which Realtime protocol to speak")] = (
        None
    )
    voice: Annotated[str | None, _flag("agent_voice", "NAME", "one of the model's voices")] = None
    temperature: Annotated[
        float | None, Field(ge=0, le=2), _flag("agent_temperature", "T", "default: the model's own")
    ] = None
    fields: Annotated[
        RequestFields | None,
        Field(repr=False),
        _flag("agent_fields", "JSON", "add these fields to the model's requests"),
    ] = None
    input_rate: Annotated[
        int | None,
        Field(ge=8000, le=48000),
        _flag("agent_input_rate", "HZ", "the rate that it expects (default: 24000, or 16000 for pipecat:)"),
    ] = None
    keys: Annotated[
        str | None,
        Field(pattern=r"^[0-9*#w]+$", repr=False),
        PlainSerializer(_dump_keys),
        _flag("agent_keys", "DIGITS", "press these when the call connects; w waits half a second"),
    ] = None
    caller_id: Annotated[
        str | None,
        Field(pattern=r"^\+?[0-9A-Za-z(][0-9A-Za-z(). _-]{0,63}$"),
        _flag("caller_id", "NUMBER", "the number that calls come from, unless a task has its own"),
    ] = None
    sip_bind: Annotated[
        str | None,
        PlainSerializer(_dump_address),
        _flag("sip_bind", "IP", "the local address of a SIP call (default: the one that leads to the agent)"),
    ] = None
    sip_advertise: Annotated[
        str | None,
        PlainSerializer(_dump_address),
        _flag("sip_advertise", "IP", "the address at which the agent reaches --sip-bind, behind a NAT"),
    ] = None
    sip_ports: Annotated[
        str | None,
        PlainSerializer(_dump_address),
        _flag("sip_ports", "LOW-HIGH", "the local ports for SIP and RTP, three for each call (default: any)"),
    ] = None
    name: Annotated[str | None, _flag("agent_name", "NAME", "which agent a LiveKit server dispatches")] = None
    ice_servers: Annotated[
        tuple[Annotated[str, PlainSerializer(_dump_ice_server)], ...],
        Field(repr=False),
        _flag(
            "agent_ice_servers",
            "URL",
            "stun:HOST or turn:USER:PASSWORD@HOST, for webrtc: (default: none); may be repeated",
            repeated="agent_ice_server",
        ),
    ] = ()
    tools_bind: Annotated[
        str | None,
        PlainSerializer(_dump_address),
        _flag("tools_bind", "[HOST:]PORT", "where the tool endpoint listens (default: loopback)"),
    ] = None
    tools_url: Annotated[
        str | None,
        PlainSerializer(_dump_address),
        _flag("tools_url", "URL", "the address at which a remote agent reaches --tools-bind"),
    ] = None
    backend_bind: Annotated[
        str | None,
        PlainSerializer(_dump_address),
        _flag("backend_bind", "[HOST:]PORT", "a fixed address for the proxy to a domain's own backend"),
    ] = None

    def header_values(self) -> dict[str, str]:
        return headers_in(self.headers, "--agent-header")

    def tools_address(self) -> tuple[str, int]:
        """The host and port of the tool endpoint. Port 0 is any free one."""
        return _address(self.tools_bind or "0", "--tools-bind")

    def backend_address(self) -> tuple[str, int]:
        return _address(self.backend_bind or "0", "--backend-bind")

    @property
    def needs_one_process(self) -> bool:
        """Only one process can listen on a given port."""
        return self.tools_address()[1] != 0 or self.backend_bind is not None


def _address(text: str, flag: str) -> tuple[str, int]:
    match = re.fullmatch(r"(?:\[?(.*?)\]?:)?([0-9]{1,5})", text)
    if not match or int(match[2]) > 65535:
        raise InputError(f"{flag} {text}: expected PORT or HOST:PORT.")
    return match[1] or "127.0.0.1", int(match[2])

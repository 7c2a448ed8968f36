"""How to reach the agent, beyond its name. Dumping these settings leaves every secret out."""

import re
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, PlainSerializer, SerializationInfo

from voicebench.addresses import headers_in
from voicebench.errors import InputError
from voicebench.redaction import HIDDEN, without_secrets
from voicebench.world.goal import Model

# The `context` of a dump that goes to a worker process, and never to a file.
WITH_SECRETS = {"secrets": True}


def _dump_url(text: str, info: SerializationInfo) -> str:
    return text if info.context == WITH_SECRETS else without_secrets(text)


def _dump_header(line: str, info: SerializationInfo) -> str:
    return line if info.context == WITH_SECRETS else f"{line.partition(':')[0]}: {HIDDEN}"


def _dump_keys(keys: str | None, info: SerializationInfo) -> str | None:
    """They may be a PIN."""
    return keys if info.context == WITH_SECRETS else keys and HIDDEN


def _dump_address(text: str | None, info: SerializationInfo) -> str | None:
    """Where this machine can be reached says nothing about a run, and may change before it is resumed."""
    return text if info.context == WITH_SECRETS else None


MayHoldKey: TypeAlias = Annotated[str, PlainSerializer(_dump_url)]
Dialect: TypeAlias = Literal["current", "beta", "live"]


class AgentOptions(Model):
    base_url: MayHoldKey | None = None
    headers: tuple[Annotated[str, PlainSerializer(_dump_header)], ...] = Field(default=(), repr=False)
    dialect: Dialect | None = None
    voice: str | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    input_rate: int | None = Field(default=None, ge=8000, le=48000)
    keys: Annotated[str | None, PlainSerializer(_dump_keys)] = Field(
        default=None, pattern=r"^[0-9*#w]+$", repr=False
    )
    tools_bind: Annotated[str | None, PlainSerializer(_dump_address)] = None
    tools_url: Annotated[str | None, PlainSerializer(_dump_address)] = None

    def header_values(self) -> dict[str, str]:
        return headers_in(self.headers, "--agent-header")

    def tools_address(self) -> tuple[str, int]:
        """The host and port of the tool endpoint. Port 0 is any free one."""
        match = re.fullmatch(r"(?:\[?(.*?)\]?:)?([0-9]{1,5})", self.tools_bind or "0")
        if not match or int(match[2]) > 65535:
            raise InputError(f"--tools-bind {self.tools_bind}: expected PORT or HOST:PORT.")
        return match[1] or "127.0.0.1", int(match[2])

    @property
    def needs_one_process(self) -> bool:
        """Only one process can listen on a given port."""
        return self.tools_address()[1] != 0


def flag_of(option: str) -> str:
    name = option.replace("_", "-").replace("headers", "header")
    return f"--{name}" if name.startswith("tools") else f"--agent-{name}"

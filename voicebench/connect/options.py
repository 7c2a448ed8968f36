"""How to reach the agent, beyond its name. Dumping these settings leaves every secret out."""

import os
import re
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import Field, PlainSerializer, SerializationInfo

from voicebench.errors import InputError
from voicebench.world.goal import Model

# The `context` of a dump that goes to a worker process, and never to a file.
WITH_SECRETS = {"secrets": True}
HIDDEN = "***"

_HARMLESS_QUERY = ("model", "deployment", "api-version", "flaw")
_HEADER = re.compile(r"([A-Za-z0-9!#$%&'*+.^_`|~-]+):\s*([ -~]*)")


def without_secrets(text: str) -> str:
    """A URL fit for a log, as credentials and query may hold a key. Other text is left as it is."""
    scheme, found, rest = text.partition("://")
    if not found:
        return text
    place, _, query = rest.partition("#")[0].partition("?")
    kept = urlencode([pair for pair in parse_qsl(query) if pair[0] in _HARMLESS_QUERY])
    return f"{scheme}://{place.rpartition('@')[2]}{'?' if kept else ''}{kept}"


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


def headers_in(lines: Iterable[str], where: str) -> dict[str, str]:
    matches = [_HEADER.fullmatch(line.strip()) for line in lines]
    if not all(matches):
        raise InputError(f"{where}: expected 'Name: value', on one line and in ASCII.")
    return {match[1]: match[2] for match in matches if match}


def check_url(url: str, where: str, schemes: tuple[str, ...]) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[^!-~]", url):
        shown = f" {without_secrets(url)}" if "://" in url else ""
        raise InputError(f"{where}{shown}: expected a URL such as {schemes[0]}://HOST:PORT/PATH.")


def socket_url(base: str, where: str, path: str) -> str:
    """The websocket at `path` under an API's base URL, which may already end with it."""
    check_url(base, where, ("https", "http", "wss", "ws"))
    parts = urlsplit(base)
    whole_path = parts.path.rstrip("/").removesuffix(path) + path
    return parts._replace(scheme=parts.scheme.replace("http", "ws"), path=whole_path).geturl()


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def environment_key(*names: str) -> str | None:
    """The first of these variables that is set. A key that could not go in a header is bad input."""
    for name in names:
        if key := os.environ.get(name, "").strip():
            if re.search(r"[^!-~]", key):
                raise InputError(f"{name} holds a space or a character that no key has. Set it again.")
            return key
    return None

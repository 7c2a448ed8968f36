"""The STUN and TURN servers that a user names."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from voicebench.errors import InputError

_PLACE = r"[A-Za-z0-9.-]+(?::(?P<port>[0-9]{1,5}))?"
_STUN = re.compile(f"stun:{_PLACE}")
_TURN = re.compile(rf"(turns?):([^:@]+):(.+)@({_PLACE}(?:\?transport=(?:udp|tcp))?)")


class IceServer(NamedTuple):
    url: str
    user: str | None = None
    password: str | None = None


def ice_server(text: str) -> IceServer:
    found = _STUN.fullmatch(text) or _TURN.fullmatch(text)
    if not found or int(found["port"] or 0) > 65535:
        raise InputError("--agent-ice-server: expected stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT].")
    if found.re is _STUN:
        return IceServer(text)
    return IceServer(f"{found[1]}:{found[4]}", unquote(found[2]), unquote(found[3]))

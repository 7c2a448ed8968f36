"""What the user says about a SIP call, checked before anything is contacted."""

import os
import re
from dataclasses import dataclass, field
from ipaddress import ip_address

from voicebench.addresses import environment_key, is_host
from voicebench.connect.options import AgentOptions
from voicebench.errors import InputError

USAGE = "sip:USER@HOST[:PORT]"
USER_VARIABLE, PASSWORD_VARIABLE = "VOICEBENCH_SIP_USER", "VOICEBENCH_SIP_PASSWORD"

_URI = re.compile(
    r"(?:[\w.!~*'()&=+$,/%-]+@)?(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))"
    r"(?::(?P<port>[0-9]{1,5}))?(?P<parameters>(?:;[\w.-]+(?:=[\w.+%-]+)?)*)",
    re.ASCII | re.IGNORECASE,
)
# With their compact forms. A second one would break the dialog.
_OWN_HEADERS = {
    "via",
    "from",
    "to",
    "call-id",
    "cseq",
    "contact",
    "content-type",
    "content-length",
    *"vftimcl",
}


@dataclass(frozen=True)
class SipSettings:
    uri: str
    host: str
    port: int
    tcp: bool
    bind: str | None
    advertise: str | None
    ports: range  # ours to bind; port 0 is any free one
    caller_id: str | None
    user: str | None
    password: str | None = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    keys: str = field(repr=False)

    @property
    def peer(self) -> str:
        return f"{self.host} port {self.port} ({'TCP' if self.tcp else 'UDP'})"


def sip_settings(target: str, options: AgentOptions) -> SipSettings:
    # The target is not repeated in these messages, as it may hold a password.
    if ":" in target.rpartition("@")[0]:
        raise InputError(f"--agent sip: give the password in {PASSWORD_VARIABLE}, and not in the address.")
    match = _URI.fullmatch(target)
    if not (match and is_host(match["ipv6"] or match["name"]) and 0 < int(match["port"] or 5060) < 65536):
        raise InputError(f"--agent sip: expected {USAGE}, with ;transport=tcp after it for TCP.")
    transport = dict(re.findall(r";([^;=]+)=([^;]+)", match["parameters"].lower())).get("transport", "udp")
    if transport not in ("udp", "tcp"):
        raise InputError(f"--agent sip: transport={transport} is not supported. Use udp or tcp.")
    headers = options.header_values()
    if own := next((name for name in headers if name.lower() in _OWN_HEADERS), None):
        raise InputError(f"--agent-header {own}: voicebench sets this header of a SIP call itself.")
    user, password = environment_key(USER_VARIABLE), os.environ.get(PASSWORD_VARIABLE) or None
    if bool(user) != bool(password):
        raise InputError(f"Set both {USER_VARIABLE} and {PASSWORD_VARIABLE}, or neither.")
    return SipSettings(
        uri=f"sip:{target}",
        host=match["ipv6"] or match["name"],
        port=int(match["port"] or 5060),
        tcp=transport == "tcp",
        bind=_own_address(options.sip_bind, "--sip-bind"),
        advertise=_own_address(options.sip_advertise, "--sip-advertise"),
        ports=_ports(options.sip_ports),
        caller_id=options.caller_id,
        user=user,
        password=password,
        headers=headers,
        keys=options.keys or "",
    )


def _own_address(text: str | None, flag: str) -> str | None:
    if text is None:
        return None
    try:
        if not (address := ip_address(text)).is_unspecified:
            return str(address)
    except ValueError:
        pass
    raise InputError(f"{flag} {text}: expected one IP address, with no port.")


def _ports(text: str | None) -> range:
    if text is None:
        return range(1)
    match = re.fullmatch(r"([0-9]{1,5})-([0-9]{1,5})", text)
    if not match or not 0 < int(match[1]) <= int(match[2]) - 3 < 65533:
        raise InputError(f"--sip-ports {text}: expected a range of four ports or more, such as 40000-40099.")
    return range(int(match[1]), int(match[2]) + 1)

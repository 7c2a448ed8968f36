"""The proxy that the environment names for a URL, by the rules of OpenAI's SDK."""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies


def proxy_for(url: str) -> str | None:
    target, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(target.scheme) or proxies.get("all")
    exemptions = proxies.get("no", "").lower().replace(",", " ").split()
    if not proxy or any(_exempts(entry, target) for entry in exemptions):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _exempts(entry: str, target: SplitResult) -> bool:
    """The standard library reads no networks, schemes or wildcards in NO_PROXY."""
    host = target.hostname or ""
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry, strict=False)
    parts = re.fullmatch(r"(?:(\w+)://)?\[?([^\[\]]+?)\]?(?::([0-9]{1,5}))?/?", entry)
    if not parts:
        return False
    scheme, name, port = parts.groups()
    if scheme not in (None, "all", target.scheme) or (port and int(port) != target.port):
        return False
    name = name.removeprefix("*")
    return not name or host == name or host.endswith(name if name.startswith(".") else f".{name}")

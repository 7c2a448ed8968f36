"""URLs, headers and keys as users give them, checked before any server is contacted."""

import os
import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from voicebench.errors import InputError
from voicebench.redaction import without_secrets

_HEADER = re.compile(r"([A-Za-z0-9!#$%&'*+.^_`|~-]+):\s*([ -~]*)")


def headers_in(lines: Iterable[str], where: str) -> dict[str, str]:
    matches = [_HEADER.fullmatch(line.strip()) for line in lines]
    if not all(matches):
        raise InputError(f"{where}: expected 'Name: value', on one line and in ASCII.")
    return {match[1]: match[2] for match in matches if match}


def check_url(url: str, where: str, schemes: tuple[str, ...]) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in schemes and is_host(parts.hostname or "") and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"[^!-~]", url):
        shown = f" {without_secrets(url)}" if "://" in url else ""
        raise InputError(f"{where}{shown}: expected a URL such as {schemes[0]}://HOST:PORT/PATH.")


def socket_url(base: str, where: str, path: str) -> str:
    """The websocket at `path` under an API's base URL, which may already end with it."""
    check_url(base, where, ("https", "http", "wss", "ws"))
    parts = urlsplit(base)
    whole_path = parts.path.rstrip("/").removesuffix(path) + path
    return parts._replace(scheme=parts.scheme.replace("http", "ws"), path=whole_path).geturl()


def is_host(name: str) -> bool:
    """Whether it can be looked up. A part that is empty or too long makes a look-up raise `UnicodeError`."""
    return all(0 < len(part) < 64 for part in name.removesuffix(".").split("."))


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.[0-9]+){1,3}", host))


def environment_key(*names: str) -> str | None:
    """The first of these variables that is set. A key that could not go in a header is bad input."""
    for name in names:
        if key := os.environ.get(name, "").strip():
            if re.search(r"[^!-~]", key):
                raise InputError(f"{name} holds a space or a character that no key has. Set it again.")
            return key
    return None

"""Keeps secrets out of all that is stored or shown."""

import html
import re
from base64 import b64decode, b64encode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from urllib.parse import parse_qsl, unquote, unquote_plus, urlencode, urlsplit

HIDDEN = "***"
_HARMLESS_QUERY = ("model", "deployment", "api-version", "flaw")
_SHORTEST_SECRET = 4
_SHORTEST_BASE64 = 7  # shorter runs turn up by chance
_OPENAI_KEY = re.compile(r"\bsk-[\w*.-]{6,}")  # OpenAI quotes a wrong key with its middle starred out


def without_secrets(text: str) -> str:
    """A URL fit for a log, as credentials and query may hold a key. Other text is left as it is."""
    scheme, found, rest = text.partition("://")
    if not found:
        return text
    place, _, query = rest.partition("#")[0].partition("?")
    kept = urlencode([pair for pair in parse_qsl(query) if pair[0] in _HARMLESS_QUERY])
    return f"{scheme}://{place.rpartition('@')[2]}{'?' if kept else ''}{kept}"


class Redactor:
    """Stars out a connection's secrets, since servers and libraries quote what they were sent.

    A secret is found as it is, percent-encoded, escaped for JSON or HTML, or inside base64.
    """

    def __init__(
        self, urls: Iterable[str] = (), headers: Iterable[str] = (), keys: Iterable[str] = ()
    ) -> None:
        """`headers` are the values alone."""
        self._urls = tuple(urls)
        self._secrets = set(chain(keys, *map(_secrets_in_url, self._urls), *map(_secrets_in_header, headers)))

    def redact(self, text: str) -> str:
        """For an error message, or anything else that a server says about a request."""
        for url in self._urls:
            text = text.replace(url, without_secrets(url))
        return _OPENAI_KEY.sub(HIDDEN, self._any_secret.sub(HIDDEN, text))

    def redact_speech(self, text: str) -> str:
        """For a model's own words. A local server's stand-in key may be an everyday word, which stays."""
        return self._unlike_a_word.sub(HIDDEN, text)

    @cached_property
    def _any_secret(self) -> re.Pattern[str]:
        return _pattern(secret for secret in self._secrets if len(secret) >= _SHORTEST_SECRET)

    @cached_property
    def _unlike_a_word(self) -> re.Pattern[str]:
        return _pattern(secret for secret in self._secrets if len(secret) >= (16 if secret.isalpha() else 6))


def _secrets_in_url(url: str) -> Iterator[str]:
    parts = urlsplit(url)
    if parts.username or parts.password:
        yield from _secrets_in_login(unquote(parts.username or ""), unquote(parts.password or ""))
    for name, equals, value in (pair.partition("=") for pair in parts.query.split("&")):
        if name not in _HARMLESS_QUERY:
            secret = value if equals else name
            yield from (secret, unquote(secret), unquote_plus(secret))


def _secrets_in_login(user: str, password: str) -> Iterator[str]:
    yield password or user  # a token may stand in the user's place
    yield b64encode(f"{user}:{password}".encode()).decode()


def _secrets_in_header(value: str) -> Iterator[str]:
    """What follows a scheme such as `Bearer`, and each value of a cookie."""
    scheme, _, credentials = value.partition(" ")
    yield from (credentials or value, value.rpartition(" ")[2])
    for parameter in re.findall(r'="?([^\s;,"=][^\s;,"]*)', value):
        yield from (parameter, unquote(parameter))
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = b64decode(credentials).decode().partition(":")
            yield from _secrets_in_login(user, password)


def _pattern(secrets: Iterable[str]) -> re.Pattern[str]:
    forms = {form for secret in secrets for form in (secret, *_in_base64(secret))}
    longest_first = sorted(forms, key=len, reverse=True)
    return re.compile("|".join("".join(map(_any_escape, form)) for form in longest_first) or "(?!)")


def _in_base64(secret: str) -> Iterator[str]:
    """The characters that the secret alone decides, at each of its three offsets in a longer text."""
    data = secret.encode(errors="replace")
    for offset, start in enumerate((0, 2, 3)):
        for encode in (b64encode, urlsafe_b64encode):
            form = encode(bytes(offset) + data)[start : (offset + len(data)) * 4 // 3].decode()
            if len(form) >= _SHORTEST_BASE64:
                yield form


def _any_escape(character: str) -> str:
    """A pattern for one character, as it is or escaped. Encoders differ in which ones they escape."""
    if character.isascii() and character.isalnum():
        return character
    code, data = ord(character), character.encode(errors="replace")
    forms = [
        "".join(f"%(?:25)?{byte:02x}" for byte in data),
        rf"\\u{code:04x}|&#x0*{code:x};|&#0*{code};",
        re.escape(html.escape(character)),
        rf"\\?{re.escape(character)}",
        *([r"\+"] if character == " " else []),
    ]
    return f"(?i:{'|'.join(forms)})"

"""Keeps secrets out of all that is stored or shown.

Whatever takes a key, a URL or a header calls `remember`. Text is then redacted as it leaves: in the call's
log, `write_atomically`, the standard streams and our exceptions.
"""

import html
import json
import os
import re
from base64 import b64decode, b64encode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, count
from urllib.parse import parse_qsl, unquote, unquote_plus, urlencode

HIDDEN = "***"
# In the name of a header, a query's parameter or a flag, these say enough.
NAMES_A_KEY = re.compile(r"auth|token|key|secret|passw|cookie|session|sig|credential|jwt", re.I)
_VARIABLE_OF_A_KEY = re.compile(r"(KEY|SECRET|TOKEN|PASSWORD|PASSWD|_PASS|_AUTH)S?(_[0-9]+)?$", re.I)
_HARMLESS_QUERY = ("model", "deployment", "api-version", "flaw")
_SHORTEST_SECRET = 4
_MOST_ESCAPED = 1000  # symbols of one secret; the pattern for each is slow to compile
_SHORTEST_VARIABLE = 8  # many that are named like keys hold a switch or a stand-in
_SHORTEST_BASE64 = 7  # shorter runs turn up by chance
# So much of a secret's start is known for it, where a long text was cut short.
_START_IN_QUOTE, _START_IN_DATA = 8, 16
# Secrets that we were never given, known by their form.
_SHAPES = re.compile(
    r"\bsk-[\w*.-]{6,}"  # OpenAI quotes a wrong key with its middle starred out
    r"|\beyJ[\w-]{8,}\.[\w.-]+"  # a JSON web token
    r"|(\b(?:Bearer|Basic) )(?=[\w+/.~-]*[0-9=])[\w+/=.~-]{12,}"
    r"|((?:://|\b(?:sips?|turns?):)[^\s/:@]{0,99}:)(?!PASSWORD@)[^\s/]{1,999}(?=@)"
    r"|([?&][\w-]{0,40}(?i:key|token|secret|password|signature)=)[^\s&\"'\\]+"
)
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')


def without_secrets(text: str) -> str:
    """A URL fit for a log, as credentials and query may hold a key. Other text is left as it is."""
    scheme, found, rest = text.partition("://")
    if not found:
        return text
    place, _, query = rest.partition("#")[0].partition("?")
    kept = urlencode([pair for pair in parse_qsl(query) if pair[0] in _HARMLESS_QUERY])
    return redact_data(f"{scheme}://{place.rpartition('@')[2]}{'?' if kept else ''}{kept}")


class SecretSet:
    """Finds each secret as it is, percent-encoded, escaped for JSON or HTML, inside base64, or cut short."""

    def __init__(self) -> None:
        self._forms: dict[str, tuple[str, str]] = {}  # each one's secret, and a part that no escape changes

    def add(self, secrets: Iterable[str]) -> None:
        new = {
            form: (secret, max(re.findall("[A-Za-z0-9]*", form[:_START_IN_QUOTE]), key=len))
            for secret in secrets
            if secret not in self._forms
            for form in (secret, *_in_base64(secret))
        }
        if new:  # a new dict, as another thread may be reading this one
            self._forms = self._forms | new

    def hide(
        self, text: str, start: int | None = None, is_data: Callable[[str], bool] = lambda _: False
    ) -> str:
        """With `start`, so many of a secret's first characters are enough."""
        forms = self._forms
        likely = sorted((form for form in forms if forms[form][1] in text), key=len, reverse=True)
        # Whole ones first, since two keys may begin alike.
        for form, needed in [
            *((each, len(each)) for each in likely),
            *((each, start) for each in likely if start),
        ]:
            if _pattern(form, needed).search(text) and not is_data(forms[form][0]):
                text = _pattern(form, needed).sub(HIDDEN, text)
        return text


class _Known:
    """The secrets of this process."""

    def __init__(self) -> None:
        self.every, self.unmistakable = SecretSet(), SecretSet()
        self.data: dict[str, Callable[[], str]] = {}
        self.variables = -1  # how many the environment had when it was last read

    def add(self, secrets: Iterable[str], name: str = "key") -> None:
        """`name` is that of their header or parameter."""
        # Of a URL only the path counts, or its start would hide every other.
        paths = (re.sub(r"^\w+://[^/?]*/?", "", secret) for secret in secrets)
        secrets = [secret for secret in paths if len(secret) >= _SHORTEST_SECRET]
        self.every.add(secrets)
        if NAMES_A_KEY.search(name):
            self.unmistakable.add(filter(_is_no_word_or_number, secrets))
        elif not name.lower().endswith("id"):  # which may be the agent's own name
            self.unmistakable.add(filter(_is_opaque, secrets))

    def add_url(self, url: str) -> None:
        """It may be malformed, and about to be refused."""
        place, _, query = url.partition("://")[2].partition("?")
        user, _, password = place.rpartition("@")[0].partition(":")
        if (
            (user or password) and "/" not in user and not re.match("[0-9]+/", password)
        ):  # else it is in a path
            self.add(_secrets_in_login(unquote(user), unquote(password)), "password" if password else "user")
        for name, equals, value in (pair.partition("=") for pair in query.partition("#")[0].split("&")):
            if name not in _HARMLESS_QUERY:
                secret = value if equals else name
                forms = (secret, unquote(secret), unquote_plus(secret))
                self.add(forms, name)

    def read_environment(self) -> None:
        """More than once, as a user's module may load a `.env` file."""
        variables = dict(os.environ)
        self.variables = len(variables)
        self.add_variables(variables)

    def add_variables(self, variables: Mapping[str, str]) -> None:
        for name, value in variables.items():
            if "://" in value:
                self.add_url(value)
            elif _VARIABLE_OF_A_KEY.search(name) and len(key := value.strip()) >= _SHORTEST_VARIABLE:
                self.add([] if key.startswith("/") and os.access(key, os.F_OK) else [key])  # a key's file

    def is_data(self, secret: str) -> bool:
        return any(secret in text() for text in list(self.data.values()))


_known = cache(_Known)


def remember(
    urls: Iterable[str] = (), headers: Mapping[str, str] | None = None, keys: Iterable[str] = ()
) -> None:
    """Keys in the environment need no remembering."""
    known = _known()
    known.add(keys := list(keys))
    for url in (*urls, *keys):
        known.add_url(url)
    for name, value in (headers or {}).items():
        known.add(secrets_in_header(value), name)


def remember_variables(variables: Mapping[str, str]) -> None:
    """For the environment of another process."""
    _known().add_variables(variables)


def remember_data(name: str, text: Callable[[], str]) -> None:
    """What a domain holds stays in `redact_data`, though a header or a variable holds it too."""
    _known().data[name] = cache(text)


def redact_quote(text: str) -> str:
    """For what a server, a library or a user's code says of a failure. No verdict rests on its words."""
    _known().read_environment()
    return _hide_shapes(_known().every.hide(text, _START_IN_QUOTE))


def redact_message(text: str) -> str:
    """For a message that names files and tasks. A stand-in key may be an everyday word, which stays."""
    return _hide_shapes(redact_data(text))


def redact_data(text: str) -> str:
    """For what may be scored or parsed: hides only what can be nothing but a secret. JSON stays JSON."""
    known = _known()
    if known.variables != len(os.environ):
        known.read_environment()

    def hidden(part: str) -> str:
        return known.unmistakable.hide(part, _START_IN_DATA, known.is_data)

    def in_string(found: re.Match[str]) -> str:
        value = json.loads(found[0])
        return found[0] if (shown := hidden(value)) == value else json.dumps(shown)

    if (plainly := hidden(text)) == text:
        return text
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return plainly
    return _JSON_STRING.sub(in_string, text)


def _hide_shapes(text: str) -> str:
    return _SHAPES.sub(lambda found: "".join(found.groups("")) + HIDDEN, text)


def is_no_word(secret: str) -> bool:
    return len(secret) >= (16 if secret.isalpha() else 6)


def _is_no_word_or_number(secret: str) -> bool:
    if not re.search(r"[^\W\d]", secret):
        return len(secret) >= 20  # longer than a date or a card's number
    # Nor a stand-in such as `not-needed`, which may also name a host or a model.
    return is_no_word(secret) and (len(secret) >= 12 or bool(re.search("[0-9]", secret)))


def _is_opaque(value: str) -> bool:
    """For a header or a parameter whose name does not say that it holds a key."""
    shortest = 12 if re.search("[0-9]", value) else 20
    return len(value) >= shortest and " " not in value and _is_no_word_or_number(value)


def _secrets_in_login(user: str, password: str) -> Iterator[str]:
    yield password or user  # a token may stand in the user's place
    yield b64encode(f"{user}:{password}".encode()).decode()


def secrets_in_header(value: str) -> Iterator[str]:
    """What follows a scheme such as `Bearer`, and each value of a cookie."""
    scheme, _, credentials = value.partition(" ")
    yield from (credentials or value, value.rpartition(" ")[2])
    for parameter in re.findall(r'="?([^\s;,"=][^\s;,"]*)', value):
        yield from (parameter, unquote(parameter))
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = b64decode(credentials).decode().partition(":")
            yield from _secrets_in_login(user, password)


@lru_cache(1024)
def _pattern(form: str, needed: int) -> re.Pattern[str]:
    """Matches the first characters, and as many of the rest as follow. A short word must end there."""
    symbols = count()
    parts = [
        _any_escape(each)
        if (each.isascii() and each.isalnum()) or next(symbols) < _MOST_ESCAPED
        else re.escape(each)
        for each in form
    ]
    pattern = "".join(chain(parts[:needed], (f"{part}?" for part in parts[needed:])))
    return re.compile(rf"{pattern}(?![a-z])" if form.isalpha() and len(form) < _START_IN_QUOTE else pattern)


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
        rf"\\{{1,4}}u{code:04x}|&#x0*{code:x};|&#0*{code};",
        *map(re.escape, {html.escape(character)} - {character}),  # two alike would backtrack without end
        rf"\\{{0,3}}{re.escape(character)}",  # JSON within JSON is escaped twice
        *{" ": [r"\+"], "\n": [r"\\+n"]}.get(character, []),
    ]
    return f"(?i:{'|'.join(forms)})"

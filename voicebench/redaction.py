"""Keeps secrets out of all that is stored or shown."""

from urllib.parse import parse_qsl, urlencode

HIDDEN = "***"
_HARMLESS_QUERY = ("model", "deployment", "api-version", "flaw")


def without_secrets(text: str) -> str:
    """A URL fit for a log, as credentials and query may hold a key. Other text is left as it is."""
    scheme, found, rest = text.partition("://")
    if not found:
        return text
    place, _, query = rest.partition("#")[0].partition("?")
    kept = urlencode([pair for pair in parse_qsl(query) if pair[0] in _HARMLESS_QUERY])
    return f"{scheme}://{place.rpartition('@')[2]}{'?' if kept else ''}{kept}"

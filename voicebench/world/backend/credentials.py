"""Keeps the credentials that pass through the proxy out of the log."""

import re
from collections.abc import Iterable
from typing import Any

from voicebench.parsing import CONTAINERS
from voicebench.redaction import HIDDEN, NAMES_A_KEY, SecretSet, is_no_word, secrets_in_header
from voicebench.world.tools import leaves

_FIELD = re.compile(
    r"(?:access|refresh|id|auth|session|bearer|api)[_-]?token|api[_-]?key|secret|passw(?:or)?d"
    r"|^(?:authorization|jwt|client_assertion)$",
    re.IGNORECASE,
)
_MAY_HOLD_AN_ID = re.compile(r"idempoten|^mcp-", re.IGNORECASE)
_IN_TEXT = re.compile(rf"""((?:{_FIELD.pattern})["']?\s*[=:]\s*["']?)[^\s&"',]+""", re.IGNORECASE)
_SHORTEST_OPAQUE = 20


def may_carry_one(name: str) -> bool:
    return bool(NAMES_A_KEY.search(name)) and not _MAY_HOLD_AN_ID.search(name)


def is_named_like_one(field: str) -> bool:
    return bool(_FIELD.search(field))


class CredentialMask:
    """Stars out fields that are named like credentials, and any credential seen so far in the call."""

    def __init__(self) -> None:
        self._seen = SecretSet()
        self._data: set[str] = set()

    def note(self, values: Iterable[str]) -> None:
        """Takes the values of headers or query parameters that carry credentials."""
        # A short stand-in key may be an everyday word or a record's ID, which must stay.
        self._seen.add(
            secret for value in values for secret in secrets_in_header(value) if is_no_word(secret)
        )

    def exempt(self, state: Any) -> None:
        """A record's value stays one, though a cookie or a header later holds it too."""
        self._data |= {leaf for leaf in leaves(state) if isinstance(leaf, str)}

    def apply(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: HIDDEN if _is_one(key, part) else self.apply(part) for key, part in value.items()}
        if isinstance(value, list):
            return [self.apply(part) for part in value]
        if not isinstance(value, str) or value in self._data:
            return value
        return self._seen.hide(_IN_TEXT.sub(rf"\1{HIDDEN}", value))


def _is_one(key: str, value: Any) -> bool:
    if isinstance(value, (*CONTAINERS, bool)) or value is None:
        return False
    return is_named_like_one(key) or (key.lower() == "token" and len(str(value)) >= _SHORTEST_OPAQUE)

"""Extra fields for a model's requests, so that a provider's new parameter needs no release."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from voicebench.parsing import parse_json
from voicebench.redaction import HIDDEN, without_secrets

ExtraFields: TypeAlias = Mapping[str, Any]

_NAMES_A_SECRET = re.compile(
    r"(?:(?<!cache_)key|token|secret|password|passwd|auth|signature)s?$|"
    r"authori[sz]ation|credential|cookie|headers",
    re.I,
)
_LOOKS_LIKE_A_SECRET = re.compile(r"sk-|Bearer |Basic ")
# These carry the call itself, or change the form of the answer.
_OURS = ("model", "messages", "input", "tools", "stream")


def read_fields(value: object) -> object:
    """Fields from a mapping or its JSON. Raises `ValueError`, which quotes no value."""
    fields = parse_json(value) if isinstance(value, str) else value
    if not isinstance(fields, Mapping):
        raise ValueError('expected a JSON object, such as {"reasoning_effort": "low"}')
    if ours := next((name for name in _OURS if name in fields), None):
        raise ValueError(f"voicebench sets {ours!r} itself")
    if re.search("[\ud800-\udfff]", json.dumps(fields, ensure_ascii=False, default=str)):
        raise ValueError("it holds half of a character, or a byte that is not UTF-8")
    return fields


def merged(request: ExtraFields, fields: ExtraFields | None) -> dict[str, Any]:
    """The request with the fields added. Objects are merged; any other value, null too, replaces ours."""
    result = dict(request)
    for name, value in (fields or {}).items():
        both = isinstance(value, Mapping) and isinstance(result.get(name), Mapping)
        result[name] = merged(result[name], value) if both else value
    return result


def starred(value: Any, *, secret: bool = False) -> Any:
    """Fields fit to be stored. Only text can be a secret, so `max_output_tokens` stays."""
    if isinstance(value, Mapping):
        return {
            name: starred(item, secret=secret or bool(_NAMES_A_SECRET.search(name)))
            for name, item in value.items()
        }
    if isinstance(value, list):
        return [starred(item, secret=secret) for item in value]
    if not isinstance(value, str):
        return value
    is_url = re.fullmatch(r"\w+://\S+", value)
    hidden = secret or _LOOKS_LIKE_A_SECRET.match(value) or (is_url and without_secrets(value) != value)
    return HIDDEN if hidden else value


def secrets_in(fields: ExtraFields | None) -> list[str]:
    """What `starred` hides, as a server may quote it."""
    pairs = zip(_leaves(fields), _leaves(starred(fields)), strict=True)
    return [value for value, shown in pairs if value != shown]


def labelled(model: str, fields: ExtraFields | None) -> str:
    """The name under which a model's answers are cached. A new key in the fields does not change it."""
    return f"{model} {json.dumps(starred(fields), sort_keys=True)}" if fields else model


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _leaves(item)
    elif isinstance(value, str):
        yield value

"""An HTTP operation's request as a tool's arguments, and back."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

from voicebench.parsing import parse_json
from voicebench.world.backend.credentials import may_carry_one
from voicebench.world.backend.schemas import typed, types_of
from voicebench.world.tools import ToolError

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
FORM = "application/x-www-form-urlencoded"
WHOLE_BODY = "body"  # the argument for a body that is no object
_PARAMETER = re.compile(r"\{([^{}/]+)\}")


@dataclass(frozen=True)
class HttpRoute:
    method: str
    path: str  # a template, below the service's base path
    schemas: Mapping[str, Any] = field(default_factory=dict)  # of every argument, by name
    query: tuple[str, ...] = ()
    comma_lists: tuple[str, ...] = ()  # query arguments whose items are joined by commas
    body: Mapping[str, str] = field(default_factory=dict)  # each field's argument, by the field's name
    body_type: str | None = None
    whole_body: bool = False

    @cached_property
    def path_arguments(self) -> list[str]:
        return _PARAMETER.findall(self.path)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        literals = _PARAMETER.split(self.path.rstrip("/"))[::2]
        return re.compile("([^/]+?)".join(map(re.escape, literals)) + "/?", re.IGNORECASE)

    def match(self, path: str) -> dict[str, str] | None:
        """The path's arguments, if it is this route's. `path` is still percent-encoded."""
        found = self._pattern.fullmatch(path) or self._pattern.fullmatch(unquote(path))
        return found and dict(zip(self.path_arguments, map(unquote, found.groups()), strict=True))

    def arguments(self, path: Mapping[str, str], query: str, body: Any) -> dict[str, Any]:
        """`body` is parsed, and None if there was none."""
        given: dict[str, Any] = {}
        for name, values in _grouped(query).items():
            if name in self.query or not may_carry_one(name):
                is_list = "array" in types_of(self.schemas.get(name))
                items = ",".join(values).split(",") if is_list and name in self.comma_lists else values
                given[name] = items if is_list or len(items) > 1 else items[0]
        given |= path
        if isinstance(body, dict) and not self.whole_body:
            for name, value in body.items():
                own = self.body.get(name) or (f"body_{name}" if name in given else name)
                given[own] = value
        elif body is not None:
            given[WHOLE_BODY] = body
        return {name: typed(value, self.schemas.get(name)) for name, value in given.items()}

    def request(self, arguments: Mapping[str, Any]) -> tuple[str, bytes | None]:
        """The path with its query, and the body."""

        def segment(match: re.Match[str]) -> str:
            text = _text(arguments.get(match[1], ""))
            if not text or escapes(text) or "/" in text:
                raise ToolError(f"invalid arguments: {match[1]} must be given, and cannot be a path.")
            return quote(text, safe="")

        pairs = [
            (name, ",".join(map(_text, value)) if name in self.comma_lists else value)
            if isinstance(value, list)
            else (name, value)
            for name in self.query
            if (value := arguments.get(name)) is not None
        ]
        target = _PARAMETER.sub(segment, self.path) + (f"?{_encoded(pairs)}" if pairs else "")
        if self.body_type is None:
            return target, None
        if self.whole_body:
            return target, json.dumps(arguments.get(WHOLE_BODY)).encode()
        fields = {name: arguments[own] for name, own in self.body.items() if own in arguments}
        text = _encoded(list(fields.items())) if self.body_type == FORM else json.dumps(fields)
        return target, text.encode()


def parsed_body(body: bytes, content_type: str) -> Any:
    """JSON or a form as data, and None for no body. Raises `ValueError` for any other."""
    if not body.strip():
        return None
    text = body.decode("utf-8-sig")
    # urllib and curl call any body a form.
    if content_type.lower().startswith(FORM) and not text.lstrip().startswith(("{", "[")):
        return {name: values[0] if len(values) == 1 else values for name, values in _grouped(text).items()}
    return parse_json(text)


def escapes(path: str) -> bool:
    """Whether any server might read the path as leading out of its folder."""
    return any(part.strip() in (".", "..") for part in _segments(path)) or "\0" in "".join(_segments(path))


def same_place(one: str, other: str) -> bool:
    """Whether any server might take two paths for the same."""
    first, second = (
        "/".join(filter(None, map(str.strip, _segments(path)))).lower().removesuffix(".json")
        for path in (one, other)
    )
    return first == second


def _segments(path: str) -> list[str]:
    while (plain := unquote(path)) != path:
        path = plain
    return [part.partition(";")[0] for part in re.split(r"[/\\]", path)]


def _grouped(query: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        groups.setdefault(name, []).append(value)
    return groups


def _encoded(pairs: list[tuple[str, Any]]) -> str:
    flat = [(name, item) for name, value in pairs for item in (value if isinstance(value, list) else [value])]
    return urlencode([(name, _text(item)) for name, item in flat if item is not None], errors="replace")


def _text(value: Any) -> str:
    return value.encode(errors="replace").decode() if isinstance(value, str) else json.dumps(value)

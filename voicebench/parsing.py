"""Parsers for JSON, YAML and TOML. Each raises `ValueError` with the location, and adds checks of its own.

A repeated key would silently lose the first value. Deep nesting crashes libyaml, and later our own code.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, time
from typing import Any, ClassVar

import yaml

MAX_DEPTH = 100
MAX_ALIASED_VALUES = 1_000_000
CONTAINERS = (dict, list)  # for hot loops, where `dict | list` would build a union at every test

_TOO_DEEP = f"nested too deeply, over {MAX_DEPTH} levels"
_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {None, "!", *(_TAG + name for name in ("str", "int", "float", "map", "seq"))}
_SLIPS = {"^```": "Remove the Markdown fence", "\xa0": "Replace the no-break space there with a plain one"}
_YAML_SLIPS = _SLIPS | {r"^ *\t": "Indent with spaces, not tabs"}
_JSON_SLIPS = _SLIPS | {
    r"^[ \t]*(//|#|/\*)": "JSON has no comments",
    r",\s*[\]}]": "JSON has no comma after the last item",
    r"\A\[\Z": "Put one object on each line, with no list around them",
}


class _YamlLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads only what JSON has: YAML 1.1 makes a date, an octal and a boolean of 2025-01-31, 02134, no."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        """Every key is text, as in JSON. As a number, 70692 would miss the record "70692"."""
        if isinstance(node, yaml.MappingNode):
            self.flatten_mapping(node)
            node.value = [(_as_text(key), value) for key, value in node.value]
        return super().construct_mapping(node, deep)


def _as_text(key: yaml.Node) -> yaml.Node:
    return yaml.ScalarNode(f"{_TAG}str", key.value) if isinstance(key, yaml.ScalarNode) else key


for _name, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"-?(?:0|[1-9][0-9]*)",
    "float": r"-?(?:0|[1-9][0-9]*)\.[0-9]+(?:[eE][-+][0-9]+)?",
    "merge": r"<<",
}.items():
    _YamlLoader.add_implicit_resolver(_TAG + _name, re.compile(f"(?:{_pattern})$"), None)


class Numeral(str):
    """A decimal as it was written, such as 1.10, where a float would lose what an ID or a fact needs."""


def with_floats(value: Any) -> Any:
    """The value with each `Numeral` in it as a number."""
    return _with_leaves(value, lambda leaf: float(leaf) if isinstance(leaf, Numeral) else leaf)


def _with_leaves(value: Any, changed: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _with_leaves(part, changed) for key, part in value.items()}
    return [_with_leaves(part, changed) for part in value] if isinstance(value, list) else changed(value)


def _decimal(text: str) -> float | Numeral:
    return number if str(number := float(text)) == text else Numeral(text)


class _NumeralLoader(_YamlLoader):
    pass


_NumeralLoader.add_constructor(f"{_TAG}float", lambda loader, node: _decimal(loader.construct_scalar(node)))


@dataclass(frozen=True)
class _DuplicateKey:
    """A placeholder for an object with a duplicate key, so that the error can give the object's path."""

    key: str


def parse_json(text: str, line: int | None = None, *, numerals: bool = False) -> Any:
    """The parsed value. `line` is the text's line number in a JSON Lines file, for error messages."""
    repeats: list[_DuplicateKey] = []

    def as_dict(pairs: list[tuple[str, Any]]) -> object:
        if len(fields := dict(pairs)) == len(pairs):
            return fields
        repeats.append(_DuplicateKey(Counter(key for key, _ in pairs).most_common(1)[0][0]))
        return repeats[-1]

    where = f"line {line}: " if line else ""
    try:
        data = _shallow(
            json.loads(text, object_pairs_hook=as_dict, parse_float=_decimal if numerals else None)
        )
    except json.JSONDecodeError as error:
        advice = _syntax_hint(text, error.lineno, _JSON_SLIPS)
        place = f"line {line or error.lineno}"
        raise ValueError(f"{place}: not JSON ({error.msg}, column {error.colno}){advice}") from error
    except RecursionError:
        raise ValueError(where + _TOO_DEEP) from None
    except ValueError as error:
        raise ValueError(f"{where}{error}") from error
    if repeats:
        place, found = next(placed_values(data, lambda leaf: isinstance(leaf, _DuplicateKey)))
        raise ValueError(f"{where}the key {found.key!r} appears twice in {place or 'the top level'}")
    return data


def parse_toml(text: str, *, numerals: bool = False) -> Any:
    try:
        return _dates_as_text(_shallow(tomllib.loads(text, parse_float=_decimal if numerals else float)))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise ValueError(f"{error}{_syntax_hint(text, int(line[1]), _SLIPS) if line else ''}") from error
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def _dates_as_text(value: Any) -> Any:
    return _with_leaves(value, lambda leaf: str(leaf) if isinstance(leaf, date | time) else leaf)


def parse_yaml(text: str, *, numerals: bool = False) -> Any:
    try:
        _check_yaml(text)
        return _shallow(yaml.load(text, _NumeralLoader if numerals else _YamlLoader))
    except yaml.YAMLError as error:
        if not (isinstance(error, yaml.MarkedYAMLError) and (mark := error.problem_mark)):
            raise ValueError(" ".join(str(error).split())) from error
        cause = ", ".join(filter(None, (error.context, error.problem)))
        advice = _syntax_hint(text, mark.line + 1, _YAML_SLIPS)
        raise ValueError(f"line {mark.line + 1}, column {mark.column + 1}: {cause}{advice}") from error


def _syntax_hint(text: str, line: int, slips: dict[str, str]) -> str:
    """A hint at a syntax error's cause, from the line at which the parser stopped and the one before."""
    near = "\n".join(text.split("\n", line)[max(0, line - 2) : line])
    return next((f". {advice}" for slip, advice in slips.items() if re.search(slip, near, re.MULTILINE)), "")


def placed_values(data: Any, wanted: Callable[[Any], bool] = lambda _: True) -> Iterator[tuple[str, Any]]:
    """Each wanted scalar with its dotted path. Paths are built only for those, to save time."""
    if not isinstance(data, CONTAINERS):
        yield from [("", data)] if wanted(data) else []
        return
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, CONTAINERS):
            for place, leaf in placed_values(value, wanted):
                yield f"{key}.{place}", leaf
        elif wanted(value):
            yield str(key), value


def _shallow(data: Any) -> Any:
    level: list[Any] = [[data]]
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return data
    raise ValueError(_TOO_DEEP)


@dataclass(slots=True)
class _OpenContainer:
    """A YAML list or mapping that the parser has opened and not yet closed."""

    anchor: str | None
    is_table: bool
    values_before: int
    children: int = 0
    key_lines: dict[str, int] = field(default_factory=dict)


def _check_yaml(text: str) -> None:
    """Refuses unsafe YAML by streaming the parser's events, before anything is built or expanded."""
    stack = [_OpenContainer(None, False, 0)]
    sizes: dict[str | None, int] = {}
    values = aliased = 0
    for event in yaml.parse(text, _YamlLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            sizes[closed.anchor] = values - closed.values_before
        if not isinstance(event, yaml.NodeEvent):
            continue
        parent, line = stack[-1], event.start_mark.line + 1 if event.start_mark else 0
        parent.children += 1
        values += 1
        if isinstance(event, yaml.AliasEvent):
            size = sizes.get(event.anchor, 0)
            values, aliased = values + size, aliased + size
            if any(each.anchor == event.anchor for each in stack):
                raise ValueError(f"line {line}: *{event.anchor} refers to a value that holds it")
            if aliased > MAX_ALIASED_VALUES:
                raise ValueError(f"line {line}: aliases expand to over {MAX_ALIASED_VALUES:,} values")
        elif getattr(event, "tag", None) not in _PLAIN_TAGS:
            raise ValueError(f"line {line}: a YAML tag, where only plain values are read")
        elif not isinstance(event, yaml.ScalarEvent):
            stack.append(_OpenContainer(event.anchor, isinstance(event, yaml.MappingStartEvent), values))
            if len(stack) > MAX_DEPTH + 1:
                raise ValueError(f"line {line}: {_TOO_DEEP}")
        elif parent.is_table and parent.children % 2 and event.value != "<<":
            if first := parent.key_lines.get(event.value):
                raise ValueError(f"line {line}: the key {event.value!r} appears twice, first on line {first}")
            parent.key_lines[event.value] = line
        elif event.anchor:
            sizes[event.anchor] = len(event.value) // 16  # long text counts as many values

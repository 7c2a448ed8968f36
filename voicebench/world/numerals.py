"""Decides whether an unquoted 48213 or 1.10 in a task is a number or text, by where it stands."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from voicebench.parsing import Numeral, with_floats
from voicebench.world.backend.schemas import items_of, properties_of, types_of
from voicebench.world.tools import AnyTool

_NAMED_TEXTS = ("facts", "keep", "secrets", "tags", "choices")  # their keys are the user's own words
_ANY_VALUES = ("expect", "options")
_SWITCHES = {"yes": True, "on": True, "no": False, "off": False}
_MOST_EXAMPLES = 50


def as_meant(fields: Any, tools: Mapping[str, AnyTool], data: Mapping[str, Any], tool: Any = None) -> Any:
    """A task's fields. A `Numeral` is left only where the field's own type decides.

    An argument takes its type from its tool's schema, and a value under `data` from the domain's data.
    """
    if isinstance(fields, list):
        return [as_meant(each, tools, data) for each in fields]
    if not isinstance(fields, dict):
        return fields
    tool, meant = fields.get("tool") or fields.get("helper") or tool, dict(fields)
    for key, value in fields.items():
        if key == "arguments":
            known = tools.get(tool) if isinstance(tool, str) else None
            meant[key] = _by_schema(value, known.schema["parameters"] if known else None)
        elif key == "data":
            meant[key] = _by_examples(value, [data])
        elif key in _ANY_VALUES:
            meant[key] = with_floats(value)
        elif key not in _NAMED_TEXTS:
            meant[key] = as_meant(value, tools, data, tool)
    return meant


def _by_schema(value: Any, schema: Any) -> Any:
    if isinstance(value, dict):
        properties = properties_of(schema)
        others = schema.get("additionalProperties") if isinstance(schema, dict) else None
        return {key: _by_schema(part, properties.get(key, others)) for key, part in value.items()}
    if isinstance(value, list):
        return [_by_schema(part, items_of(schema)) for part in value]
    return _scalar(value, is_text=types_of(schema) - {"null"} == {"string"})


def _by_examples(value: Any, examples: list[Any]) -> Any:
    """`examples` are what the domain's data holds in this place, or in like places of other records."""
    if isinstance(value, dict):
        tables = [each for each in examples if isinstance(each, dict)]
        meant = {}
        for key, part in value.items():
            alike = [table[key] for table in tables if key in table]
            if not alike and isinstance(part, dict):  # a new record
                alike = list(islice((row for table in tables for row in table.values()), _MOST_EXAMPLES))
            meant[key] = _by_examples(part, alike)
        return meant
    if isinstance(value, list):
        rows = (row for each in examples if isinstance(each, list) for row in each)
        alike = list(islice(rows, _MOST_EXAMPLES))
        return [_by_examples(part, alike) for part in value]
    kinds = {type(each) for each in examples if each is not None}
    if kinds == {bool} and isinstance(value, str):
        return _SWITCHES.get(value.lower(), value)
    return _scalar(value, is_text=kinds == {str})


def _scalar(value: Any, *, is_text: bool) -> Any:
    if is_text and type(value) in (int, float, Numeral):
        return str(value)
    return with_floats(value)

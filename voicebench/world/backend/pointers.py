"""JSON pointers into a service's answers, in which a listed row may be named by one of its fields."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from voicebench.world.changes import REMOVED, close, pointer_parts

NEW = "-"  # a record that the call creates, under an ID that the service makes up
ANYTHING = "*"

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_NUMERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]+)?")
_NAMES_A_ROW = re.compile(r"(?:^|[_-])(?:id|uuid|key|number|code|ref|reference)$|[a-z](?:Id|ID|Number|Code)$")


def alike(left: Any, right: Any) -> bool:
    """Equality across the types that URLs, spreadsheets and SQLite blur: 3 and "3", true and 1."""
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    return close(_as_number(left), _as_number(right))


def _as_number(value: Any) -> Any:
    if isinstance(value, str) and _NUMERAL.fullmatch(value):
        return float(value) if "." in value else int(value)
    if isinstance(value, str) and value.lower() in ("true", "false"):
        return int(value.lower() == "true")
    return int(value) if isinstance(value, bool) else value


def fits(wanted: Any, found: Any) -> bool:
    """Whether a value is as wanted. An object may have further keys, and null also stands for absent."""
    if wanted == ANYTHING:
        return True
    if found == REMOVED or found is None:
        return wanted is None
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(fits(part, found.get(key)) for key, part in wanted.items())
    if isinstance(wanted, list):
        return isinstance(found, list) and len(wanted) == len(found) and all(map(fits, wanted, found))
    return alike(wanted, found)


def row_key(table: str, *versions: list[Any]) -> str | None:
    """The field that tells a list's rows apart in every version of it."""
    rows = [row for version in versions for row in version]
    if not rows or not all(isinstance(row, dict) for row in rows):
        return None
    stem = table.lower()[: max(3, len(table) - 3)]
    names = [name for name in rows[0] if _NAMES_A_ROW.search(name) or name.lower() == "id"]
    # In `bookings`, `booking_id` names the row and `customer_id` does not, even if no two rows share one.
    names.sort(key=lambda name: (name.lower().strip("_") != "id", not name.lower().startswith(stem)))
    for name in names:
        ids = [[row.get(name) for row in version] for version in versions]
        if all(
            all(isinstance(each, str | int) for each in group) and len(set(map(str, group))) == len(group)
            for group in ids
        ):
            return str(name)
    return None


def rows_named(part: str, rows: Iterable[tuple[Any, Any]]) -> list[Any]:
    """The keys of the rows that `field=value` picks."""
    field, _, value = part.partition("=")
    return [key for key, row in rows if isinstance(row, dict) and field in row and alike(value, row[field])]


def value_at(document: Any, parts: Iterable[str]) -> Any:
    """`REMOVED` if there is none, or if a part picks several rows."""
    table = ""
    for part in parts:
        if not isinstance(document, dict | list):
            return REMOVED
        keys = _keys_for(part, document, table)
        if len(keys) != 1:
            return REMOVED
        document, table = document[keys[0]], part
    return document


def is_a_place(part: str, length: int) -> bool:
    """Whether a pointer's part is a place in a list of this length."""
    return part.isdecimal() and float(part) < length  # `int` refuses thousands of digits


def _keys_for(part: str, node: dict[str, Any] | list[Any], table: str) -> list[Any]:
    if isinstance(node, dict):
        return [part] if part in node else rows_named(part, node.items()) if "=" in part else []
    if is_a_place(part, len(node)):
        return [int(part)]
    return rows_named(part if "=" in part else f"{row_key(table, node)}={part}", enumerate(node))


def placeholders(pointer: str) -> list[str]:
    return _PLACEHOLDER.findall(pointer)


def filled(pointer: str, arguments: Mapping[str, Any]) -> list[str]:
    """The pointer's parts, with arguments in place of {name}."""
    return [
        _PLACEHOLDER.sub(lambda match: str(argument(arguments, match[1])), part)
        for part in pointer_parts(pointer)
    ]


def argument(arguments: Mapping[str, Any], name: str) -> Any:
    """An argument, or with dots one nested inside it. None if it was not given."""
    value = arguments[name] if name in arguments else value_at(arguments, name.split("."))
    return None if value == REMOVED else value

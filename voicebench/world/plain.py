"""What a domain's code returns or stores, as JSON."""

import json
import math
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python


class NotJson(Exception):
    """The message names the value and its place."""


def result_text(value: Any) -> str:
    """Dates, decimals, dataclasses and the like are converted. What JSON has no form for is refused."""
    return value if isinstance(value, str) else json.dumps(_as_json(value, "", sets=False))


def storable(value: Any, place: str) -> Any:
    """As for a result, but a set is kept as a sorted list, as its own order differs between processes."""
    return _as_json(value, place, sets=True)


def _as_json(value: Any, place: str, *, sets: bool) -> Any:
    try:
        return to_jsonable_python(_checked(value, place, sets), fallback=_as_text)
    except RecursionError:
        raise NotJson("a value that holds itself, or is nested too deeply") from None
    except (ValueError, TypeError) as error:
        raise NotJson(f"a value that cannot be converted ({error})") from None


def _checked(value: Any, place: str, sets: bool) -> Any:
    if isinstance(value, dict):
        return {key: _checked(part, f"{place}/{key}", sets) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_checked(part, f"{place}/{at}", sets) for at, part in enumerate(value)]
    if isinstance(value, BaseModel):
        return _checked(value.model_dump(by_alias=True), place, sets)
    if is_dataclass(value) and not isinstance(value, type):
        return _checked({each.name: getattr(value, each.name) for each in fields(value)}, place, sets)
    where = f" at {place}" if place else ""
    if isinstance(value, set | frozenset):
        if not sets:
            raise NotJson(f"a set{where}")
        return sorted((storable(part, place) for part in value), key=json.dumps)
    if isinstance(value, bytes | bytearray | memoryview):
        raise NotJson(f"bytes{where}")
    if isinstance(value, float) and not math.isfinite(value):
        raise NotJson(f"{value}{where}")
    return value


def _as_text(value: object) -> str:
    if " at 0x" in (text := str(value)):  # Python's stand-in for an object that has no text
        raise NotJson(f"an object of the class {type(value).__name__}")
    return text

"""Walks stored objects, telling the user's data, where a key may be a chosen field, from our own."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from pydantic import BaseModel, JsonValue

from voicebench.run.redact.matching import compact
from voicebench.run.settings import CARD_NUMBER
from voicebench.world.goal import Fact

T = TypeVar("T")

# Gets a text or a number, and the chosen field that holds it, if any. Returns what takes its place.
Visit: TypeAlias = Callable[[Any, str | None], Any]

# Attributes of ours that other files refer to, or that code branches on.
_IDENTIFIERS = frozenset(
    """id call task tool tools domain audio agent caller clock conditions kind ended model reader recogniser
    rule persona helper utterance versions hooks basis unevaluated_rules""".split()  # noqa: SIM905
)
# The first of these that an object has says which field its values belong to.
_LABELS = ("path", "fact", "name", "field", "argument")
_POINTERS = ("/agent/", "/user/")
_LABELLED = frozenset(
    {"value", "aliases", "rivals", "before", "after", "expected", "actual", "said", "heard"}
)


class Fields:
    """The chosen fields. `date_of_birth` is `dateOfBirth` too, and `patient.name` is a nested one."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(dict.fromkeys([*names, CARD_NUMBER]))
        self._paths = {tuple(map(compact, name.split("."))): name for name in self.names}

    def walk(self, value: T, visit: Visit) -> T:
        """A copy of one of our objects, with each text, and each value of the user's, visited."""
        walked: T = self._walk(value, visit, (), None, theirs=False)
        return walked

    def walk_data(self, value: T, visit: Visit) -> T:
        walked: T = self._walk(value, visit, (), None, theirs=True)
        return walked

    def _chosen(self, path: tuple[str, ...]) -> str | None:
        for wanted, name in self._paths.items():
            if any(path[n : n + len(wanted)] == wanted for n in range(len(path))):
                return name
        return None

    def _walk(self, value: Any, visit: Visit, path: tuple[str, ...], field: str | None, theirs: bool) -> Any:
        if isinstance(value, str):
            return self._text(value, visit, path, field)
        if isinstance(value, Mapping):
            return self._mapping(value, visit, path, field, theirs)
        if type(value) in (list, tuple):
            return type(value)(self._walk(item, visit, path, field, theirs) for item in value)
        if isinstance(value, BaseModel) or is_dataclass(value):
            return self._object(value, visit, field)
        return visit(value, field) if (theirs or field) and value is not None else value

    def _text(self, text: str, visit: Visit, path: tuple[str, ...], field: str | None) -> Any:
        if text.lstrip().startswith(("{", "[")):
            try:
                parsed = json.loads(text)
            except (ValueError, RecursionError):
                return visit(text, field)
            walked = self._walk(parsed, visit, path, field, theirs=True)
            return (
                text if json.dumps(walked) == json.dumps(parsed) else json.dumps(walked, ensure_ascii=False)
            )
        return visit(text, field) if field else _by_steps(text, visit)

    def _mapping(
        self, mapping: Mapping[Any, Any], visit: Visit, path: tuple[str, ...], field: str | None, theirs: bool
    ) -> dict[Any, Any]:
        walked = {}
        for key, item in mapping.items():
            inner = (*path, *_steps(str(key)))
            keyed = theirs or isinstance(item, Fact)
            chosen = None if key == "$removed" else field or (self._chosen(inner) if keyed else None)
            may_hold_value = isinstance(key, str) and (theirs or key.startswith(_POINTERS))
            name = _by_steps(key, visit) if may_hold_value else key
            while name in walked:  # two keys were masked alike
                name += "*"
            walked[name] = self._walk(item, visit, inner, chosen, theirs)
        return walked

    def _object(self, value: Any, visit: Visit, field: str | None) -> Any:
        labels = (getattr(value, name, None) for name in _LABELS)
        label = next((each for each in labels if isinstance(each, str)), "")
        path = _steps(label)
        field, walked = field or self._chosen(path), copy(value)
        kind: type = type(value)
        for name, theirs in _attributes(kind).items():
            held = field if name in _LABELLED else None
            new = self._walk(getattr(value, name), visit, path if name in _LABELLED else (), held, theirs)
            object.__setattr__(walked, name, new)
        return walked


def _steps(key: str) -> tuple[str, ...]:
    return tuple(compact(step) for step in re.split("[/.]", key) if step and not step.isdecimal())


def _by_steps(text: str, visit: Visit) -> Any:
    """A JSON pointer is visited a step at a time, so that only the step with a value is lost."""
    if text.startswith(_POINTERS):
        return "/".join([*text.split("/")[:2], *(visit(step, None) for step in text.split("/")[2:])])
    return visit(text, None)


@cache
def _attributes(kind: Any) -> dict[str, bool]:
    """Those that may hold a value, each with whether it holds the user's own data."""
    if issubclass(kind, BaseModel):
        hints = {name: field.annotation for name, field in kind.model_fields.items()}
    else:
        known = get_type_hints(kind)
        hints = {field.name: known[field.name] for field in fields(kind)}
    return {
        name: _holds(hint, lambda each: each is Any or each is JsonValue)
        for name, hint in hints.items()
        if name not in _IDENTIFIERS
        and (get_origin(hint) is dict or not _holds(hint, lambda each: get_origin(each) is Literal))
    }


def _holds(hint: Any, test: Callable[[Any], bool]) -> bool:
    return test(hint) or any(_holds(each, test) for each in get_args(hint))

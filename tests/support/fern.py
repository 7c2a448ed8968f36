"""Holds JSON to the types of the ElevenLabs and Vapi SDKs, which by themselves take any field or value."""

import datetime
import importlib
import inspect
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.alias_generators import to_camel


def check(sdk, name, value):
    """Returns `value`, which must be of the SDK's type of this name."""
    _check(sdk, ForwardRef(name), value, name)
    return value


def check_arguments(sdk, method, value, *, camel=False):
    """`value` is the body or the query of a request that this method of the SDK would make."""
    known = inspect.signature(method).parameters
    known = {to_camel(name) if camel else name: each.annotation for name, each in known.items()}
    _check_fields(sdk, known, value, method.__name__)


def _check_fields(sdk, known, value, where):
    assert isinstance(value, dict) and value.keys() <= known.keys(), f"{where} has no {value}"
    for key, inner in value.items():
        _check(sdk, known[key], inner, f"{where}.{key}")


def _check(sdk, kind, value, where):
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(kind, ForwardRef):
        _check(sdk, getattr(importlib.import_module(f"{sdk}.types"), kind.__forward_arg__), value, where)
    elif origin is Annotated:
        _check(sdk, inner[0], value, where)
    elif origin is Literal:
        assert value in inner, f"{where} cannot be {value!r}"
    elif origin is Union:
        is_enum = any(get_origin(each) is Literal for each in inner)
        failures = []
        for each in (each for each in inner if not (is_enum and each is Any)):
            try:
                return _check(sdk, each, value, where)
            except AssertionError as failure:
                failures.append(failure)
        raise failures[0]
    elif origin is dict:
        _check_fields(sdk, dict.fromkeys(value, inner[1]), value, where)
    elif origin:
        assert isinstance(value, list), f"{where} is no list"
        for each in value:
            _check(sdk, inner[0], each, where)
    elif isinstance(kind, type) and issubclass(kind, BaseModel):
        fields = {_wire_name(name, field): field for name, field in kind.model_fields.items()}
        _check_fields(sdk, {name: field.annotation for name, field in fields.items()}, value, where)
        lacking = [name for name, field in fields.items() if field.is_required() and name not in value]
        assert not lacking, f"{where} lacks {lacking}"
    elif kind is not Any:
        wire = {float: int | float, datetime.datetime: str}.get(kind, kind)
        assert isinstance(value, wire), f"{where} cannot be {value!r}"
    return None


def _wire_name(name, field):
    marks = [*field.metadata, *getattr(field.annotation, "__metadata__", ())]
    return next((mark.alias for mark in marks if getattr(mark, "alias", None)), name)

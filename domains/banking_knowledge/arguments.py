"""Limits on the values that discoverable tools take.

They are shown in the schema but checked apart from it, since tau2-bench records a call with a bad
value, and not one with a missing or unknown argument.
"""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from voicebench.world import Refusal

Text: TypeAlias = Annotated[str, Field(json_schema_extra={"minLength": 1})]
Amount: TypeAlias = Annotated[float, Field(json_schema_extra={"exclusiveMinimum": 0})]
Count: TypeAlias = Annotated[int, Field(json_schema_extra={"exclusiveMinimum": 0})]


def among(values: str) -> Any:
    return Field(json_schema_extra={"enum": list(values.split())})


def check_values(properties: Mapping[str, Any], arguments: Mapping[str, Any]) -> None:
    for name, value in arguments.items():
        limits = properties[name]
        if "minLength" in limits and not value:
            raise Refusal(f"{name} must not be empty.")
        if "exclusiveMinimum" in limits and value <= 0:
            raise Refusal(f"{name} must be above zero.")
        if "enum" in limits:
            one_of(name, value, limits["enum"])


def one_of(name: str, value: str, allowed: Collection[str]) -> str:
    if value not in allowed:
        raise Refusal(f"{name} must be one of: {', '.join(allowed)}.")
    return value

"""The little that we need from JSON Schema: giving a value that came as text its declared type."""

import re
from typing import Any

_KEYWORD_TYPES: dict[str, Any] = {
    "type": (str, list),
    "properties": dict,
    **dict.fromkeys(("enum", "required", "anyOf", "oneOf"), list),
    **dict.fromkeys(("description", "format", "pattern"), str),
}


def well_formed(schema: Any) -> dict[str, Any]:
    """The schema without keywords of the wrong type. A part that is no object, such as `true`, is `{}`."""
    given = schema.items() if isinstance(schema, dict) else ()
    kept: dict[str, Any] = {
        key: part for key, part in given if isinstance(part, _KEYWORD_TYPES.get(key, object))
    }
    for key, value in kept.items():
        if key == "properties":
            kept[key] = {name: well_formed(part) for name, part in value.items()}
        elif key in ("anyOf", "oneOf"):
            kept[key] = [well_formed(part) for part in value]
        elif key == "items":
            kept[key] = well_formed(value)
        elif key == "required":
            kept[key] = [name for name in value if isinstance(name, str)]
    return kept


def types_of(schema: Any) -> set[str]:
    if not isinstance(schema, dict):
        return set()
    kind = schema.get("type", [])
    own = {str(each) for each in (kind if isinstance(kind, list) else [kind])}
    return own.union(*map(types_of, options_of(schema)))


def options_of(schema: dict[str, Any]) -> list[Any]:
    return [*schema.get("anyOf", ()), *schema.get("oneOf", ())]


def properties_of(schema: Any) -> dict[str, Any]:
    """Those of an object, in any of its alternative forms."""
    if not isinstance(schema, dict):
        return {}
    inherited = {name: part for option in options_of(schema) for name, part in properties_of(option).items()}
    return inherited | dict(schema.get("properties") or {})


def items_of(schema: Any) -> Any:
    """The schema of a list's items, if it has one."""
    forms = [schema, *options_of(schema)] if isinstance(schema, dict) else []
    return next((form["items"] for form in forms if isinstance(form, dict) and "items" in form), None)


def typed(value: Any, schema: Any) -> Any:
    """The value in the schema's type, where the two differ only in spelling. Otherwise as it is."""
    kinds = types_of(schema)
    if isinstance(value, dict):
        properties = properties_of(schema)
        return {name: typed(part, properties.get(name)) for name, part in value.items()}
    if isinstance(value, list):
        return [typed(part, items_of(schema)) for part in value]
    if isinstance(value, str) and "string" not in kinds:
        if kinds & {"integer", "number"} and re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", value):
            return float(value) if "." in value else int(value)
        if "boolean" in kinds and value.lower() in ("true", "false"):
            return value.lower() == "true"
    if isinstance(value, float) and value.is_integer() and "integer" in kinds:
        return int(value)
    if type(value) is int and kinds - {"null"} == {"string"}:
        return str(value)
    return value

"""A first draft of a domain's files, guessed from an OpenAPI file's names and types."""

import json
import re
from typing import Any
from urllib.parse import urlsplit

import yaml

from voicebench.addresses import is_loopback
from voicebench.log.events import DetailKind
from voicebench.world.backend.credentials import is_named_like_one
from voicebench.world.backend.openapi import ApiDescription, Definition
from voicebench.world.backend.schemas import properties_of, types_of

_TEST_ROUTE = re.compile(r"(?:/.*)?/_*(?:test|testing|debug)_*/(reset|state)/?")
_LOOKS_UP = {"search", "find", "list", "get", "lookup", "look", "query", "quote"}
_BY_METHOD = {"POST": ["create", "add"], "PUT": ["change", "update"], "PATCH": ["change", "update"]}
_REMOVES = ["cancel", "delete", "remove"]
_NEVER_SAID = {"note", "notes", "reason", "comment", "description", "message", "body"}
_MONEY = {"amount", "price", "fee", "cost", "total"}
_EXAMPLES: dict[str, Any] = {
    "date": "2026-03-12",
    "time": "15:30",
    "money": 25,
    "number": 2,
    "digits": "48213",
    "id": "A48213",
    "text": "Example",
}
_MOST_TASKS = 3


def drafted_files(api: ApiDescription, openapi: str) -> dict[str, str]:
    """The text of each file, by name. `openapi` is the description's path from the folder."""
    routes = {match[1]: each for each in api.operations if (match := _TEST_ROUTE.fullmatch(_path(each)))}
    others = [each for each in api.operations if each not in routes.values() and not each.reads]
    others = [each for each in others if not any(token.endswith(_path(each)) for token in api.token_paths)]
    reads = [each for each in others if _method(each) == "POST" and _verb(each) in _LOOKS_UP]
    writes = [each for each in others if each not in reads]
    return {
        "backend.yaml": _backend(api, openapi, routes, reads, writes),
        "policy.md": (
            f"# {' '.join(api.title.split()) or 'Your service'}: phone policy\n\n"
            "Replace this with what your agent must do. An agent that keeps its own prompt never sees it.\n\n"
            "- Before you change anything, read back its details and wait for a clear yes.\n"
        ),
        "tasks.yaml": (
            "# The values are made up. Replace them with records that your service has.\n"
            "# With a `state` route, `expect` can give the right end in place of `actions`.\n"
            + _yaml({"format": 1, "tasks": [_task(each) for each in writes[:_MOST_TASKS]] or [_question()]})
        ),
    }


def _backend(
    api: ApiDescription,
    openapi: str,
    routes: dict[str, Definition],
    reads: list[Definition],
    writes: list[Definition],
) -> str:
    # The server that a description names is often the production one.
    server = urlsplit(api.server)
    is_safe = (
        server.scheme in ("http", "https") and is_loopback(server.hostname or "") and not server.username
    )
    lines = [
        "# A draft: the phrases and kinds are guesses. docs/how-to/your-backend.md explains each key.",
        f"url: {api.server if is_safe else '${BACKEND_URL}'}  # a staging service, as writes are real",
        f"openapi: {json.dumps(openapi, ensure_ascii=False)}",
    ]
    for key, method, use in (("reset", "POST", "before each call"), ("state", "GET", "before and after it")):
        found = routes.get(key)
        route = f"{_method(found)} {_path(found)}" if found else f"{method} /test/{key}"
        lines.append(f"{'' if found else '# '}{key}: {route}  # {use}")
    lines.append("# today: 2026-03-02")
    if reads:
        lines += ["# By their names, these change nothing.", f"reads: {json.dumps([r.name for r in reads])}"]
    declared = {each.name: {"action": _action(each), "read_back": _read_back(each)} for each in writes}
    return "\n".join(lines) + "\n" + _yaml({"writes": declared})


def _task(write: Definition) -> dict[str, Any]:
    schemas, kinds = properties_of(write.parameters), _read_back(write)
    required = [name for name in write.parameters["required"] if name in kinds]
    arguments = {name: _example(schemas[name], kinds[name]) for name in required or list(kinds)[:1]}
    verb = _action(write)[0]
    nouns = [part for part in _path(write).split("/") if part.isalpha() and part != verb]
    thing = nouns[-1].lower().removesuffix("s") if nouns else ""
    request = {
        "say": f"I'd like to {verb} {f'my {thing}' if thing else 'something'}.",
        "tool": write.name,
        "facts": {"_".join(_words(name)): str(value) for name, value in arguments.items()},
    }
    return {
        "id": write.name,
        "goal": {"requests": [request]},
        "actions": [{"tool": write.name, "arguments": arguments}],
    }


def _question() -> dict[str, Any]:
    return {"id": "ask", "goal": {"requests": [{"say": "When do you open?"}]}, "facts": ["9:00"]}


def _action(write: Definition) -> list[str]:
    last = _path(write).rstrip("/").rpartition("/")[2]
    # POST /bookings/{id}/cancel
    from_path = last if "}/" in _path(write) and last.isalpha() and not last.endswith("s") else None
    verb = _verb(write) or from_path
    usual = _BY_METHOD.get(_method(write), _REMOVES)
    return usual if verb is None or verb in usual else [verb]


def _read_back(write: Definition) -> dict[str, DetailKind | list[DetailKind]]:
    return {
        name: kind
        for name, schema in properties_of(write.parameters).items()
        if not (is_named_like_one(name) or _NEVER_SAID & {*_words(name)}) and (kind := _kind(name, schema))
    }


def _kind(name: str, schema: dict[str, Any]) -> DetailKind | list[DetailKind] | None:
    words, types = set(_words(name)), types_of(schema)
    formats = {each.get("format") for each in (schema, *schema.get("anyOf", ()))}
    if types & {"boolean", "object", "array"} or not words:
        return None
    if "date-time" in formats:
        return ["date", "time"]
    if "date" in formats or words & {"date", "day", "dob"}:
        return "date"
    if "time" in formats or "time" in words:
        return "time"
    if words & {"id", "code", "reference"}:
        return "digits" if "integer" in types else "id"
    if words & {"phone", "zip"} or ("number" in words and "of" not in words):
        return "digits"
    if types & {"integer", "number"}:
        return "money" if words & _MONEY and "cents" not in words else "number"
    return "text"


def _example(schema: dict[str, Any], kind: DetailKind | list[DetailKind]) -> Any:
    if choices := schema.get("enum"):
        return choices[0]
    return "2026-03-12T15:30:00" if isinstance(kind, list) else _EXAMPLES[kind]


def _verb(operation: Definition) -> str | None:
    first = next(iter(_words(operation.written_as.rpartition(".")[2])), None)
    return None if first in ("post", "put", "patch") else first


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _method(operation: Definition) -> str:
    return operation.route.method if operation.route else ""


def _path(operation: Definition) -> str:
    return operation.route.path if operation.route else ""


def _yaml(content: Any) -> str:
    plain = json.loads(json.dumps(content))  # a list that is used twice would get an anchor
    return yaml.safe_dump(plain, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)

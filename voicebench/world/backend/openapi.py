"""Reads the operations of an OpenAPI 3.0 or 3.1 file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from voicebench.errors import InputError
from voicebench.files import read_data
from voicebench.world.backend.routes import FORM, WHOLE_BODY, HttpRoute
from voicebench.world.backend.schemas import options_of, properties_of, well_formed
from voicebench.world.changes import pointer_parts

_METHODS = ("get", "post", "put", "patch", "delete")
_PLACES = ("path", "query", "header", "cookie")
_MOST_SCHEMA_PARTS = 2000  # for one operation; schemas that all refer to each other have no end
_KEPT = ("type", "description", "enum", "const", "format", "pattern", "default", "minimum", "maximum")


@dataclass(frozen=True)
class Definition:
    """One operation, as its OpenAPI file or MCP server describes it."""

    name: str
    description: str
    parameters: dict[str, Any]
    reads: bool  # by its method, or by the server's own hint
    route: HttpRoute | None = None
    written_as: str = ""  # its operationId, where that is no valid name for a tool


@dataclass(frozen=True)
class ApiDescription:
    operations: tuple[Definition, ...] = ()
    title: str = ""
    server: str = ""  # the first server's URL, which may be only a path
    key_names: tuple[str, ...] = ()  # the headers and query parameters that carry its keys
    token_paths: tuple[str, ...] = ()  # where a client gets an OAuth token
    is_split: bool = False  # it refers to other files


def read_openapi(path: Path) -> ApiDescription:
    document = read_data(path)
    version = document.get("openapi") if isinstance(document, dict) else None
    if isinstance(document, dict) and "swagger" in document:
        raise InputError(f"{path}: this is Swagger 2.0. Convert it to OpenAPI 3.")
    if not str(version).startswith("3"):
        raise InputError(f"{path}: not an OpenAPI 3 file, which has a key such as `openapi: 3.1.0`.")
    return _OpenApiFile(path, document).description()


class _OpenApiFile:
    def __init__(self, path: Path, document: dict[str, Any]) -> None:
        self._path, self._document = path, document
        self._files = {path: document}
        self._place = "the top level"
        self._parts = 0
        self._key_names: tuple[str, ...] = ()

    def description(self) -> ApiDescription:
        try:
            return self._description()
        except (AttributeError, TypeError, KeyError, IndexError) as error:
            lack = f"it has no {error}" if isinstance(error, KeyError) else "a value has the wrong type"
            raise self._error(f"not valid OpenAPI, as {lack}") from error
        except (ValueError, OSError) as error:  # a URL or a file's name
            raise self._error(f"not valid OpenAPI ({error})") from error

    def _description(self) -> ApiDescription:
        self._place = "components.securitySchemes"
        schemes = (self._document.get("components") or {}).get("securitySchemes") or {}
        security = [self._followed(scheme, self._path)[0] for scheme in schemes.values()]
        self._key_names = tuple(each["name"] for each in security if each.get("type") == "apiKey")
        flows = [flow for each in security for flow in (each.get("flows") or {}).values()]
        tokens = tuple(urlsplit(flow["tokenUrl"]).path for flow in flows if "tokenUrl" in flow)
        self._place = "servers"
        server = _server_url(self._document.get("servers"))
        urlsplit(server)  # raises `ValueError`
        self._place = "paths"
        operations: dict[str, Definition] = {}
        for operation in self._operations():
            if operations.setdefault(operation.name, operation) is not operation:
                raise self._error(f"two operations are named {operation.name}")
        if not operations:
            raise InputError(f"{self._path}: it has no operation under `paths`.")
        self._place = "info"
        title = str((self._document.get("info") or {}).get("title", ""))
        return ApiDescription(
            tuple(operations.values()), title, server, self._key_names, tokens, len(self._files) > 1
        )

    def _operations(self) -> Iterator[Definition]:
        for template, given in (self._document.get("paths") or {}).items():
            self._place = f"paths, {template}"
            if str(template).startswith("x-"):
                continue
            if not str(template).startswith("/"):
                raise self._error("a path must begin with /")
            item, file = self._followed(given, self._path)
            for key, operation in item.items():
                if key.lower() in _METHODS:
                    self._place, self._parts = f"{key.upper()} {template}", 0
                    shared = item.get("parameters") or []
                    yield self._operation(key.upper(), template, *self._followed(operation, file), shared)

    def _operation(
        self, method: str, template: str, operation: dict[str, Any], file: Path, shared: list[Any]
    ) -> Definition:
        in_path = HttpRoute(method, template).path_arguments
        schemas: dict[str, Any] = {name: {"type": "string"} for name in in_path}
        required, query, comma_lists = list(in_path), [], []
        # An operation's own parameter replaces the path's of the same name.
        followed = [self._followed(each, file) for each in (*shared, *(operation.get("parameters") or ()))]
        for parameter, home in {(each["name"], each["in"]): (each, at) for each, at in followed}.values():
            name = str(parameter["name"])
            if parameter["in"] not in _PLACES:
                raise self._error(f"{name} is in {parameter['in']!r}, and not one of {', '.join(_PLACES)}")
            if parameter["in"] not in ("path", "query") or name in self._key_names:
                continue
            schemas[name] = self._schema(parameter.get("schema"), home)
            if parameter.get("description"):
                schemas[name]["description"] = parameter["description"]
            if parameter["in"] == "query":
                query.append(name)
                required += [name] if parameter.get("required") else []
                comma_lists += [name] if parameter.get("explode") is False else []

        body, home = self._followed(operation.get("requestBody") or {}, file)
        content = body.get("content") or {}
        body_type = min(content, key=lambda kind: ("json" not in kind, kind != FORM), default=None)
        shape = self._schema((content[body_type] or {}).get("schema"), home) if body_type else {}
        properties = properties_of(shape)
        fields = {name: f"body_{name}" if name in schemas else name for name in properties}
        schemas |= {fields[name]: part for name, part in properties.items()}
        forms = [form for form in (shape, *options_of(shape)) if form.get("properties")]
        required += [own for name, own in fields.items() if all(name in f.get("required", ()) for f in forms)]
        whole_body = body_type is not None and not fields
        if whole_body:
            schemas[WHOLE_BODY] = shape
            required += [WHOLE_BODY] if body.get("required") else []

        route = HttpRoute(
            method, template, schemas, tuple(query), tuple(comma_lists), fields, body_type, whole_body
        )
        written = str(operation.get("operationId") or "")
        texts = dict.fromkeys(str(operation.get(key) or "").strip() for key in ("summary", "description"))
        return Definition(
            name=tool_name(written or f"{method.lower()} {template}"),
            description=" ".join(". ".join(text.rstrip(".") for text in texts if text).split()),
            parameters={"type": "object", "properties": schemas, "required": required},
            reads=method == "GET",
            route=route,
            written_as=written,
        )

    def _schema(self, given: Any, file: Path, within: tuple[int, ...] = ()) -> dict[str, Any]:
        """The schema with no `$ref` or `allOf`, and only the keywords that every model's server takes."""
        if not isinstance(given, dict):
            return {}
        node, file = self._followed(given, file)
        self._parts += 1
        if id(node) in within or self._parts > _MOST_SCHEMA_PARTS:
            return {"type": "object"}
        within = (*within, id(node))
        schema: dict[str, Any] = {}
        properties: dict[str, Any] = {}
        required = list(node["required"]) if isinstance(node.get("required"), list) else []
        for part in (self._schema(each, file, within) for each in node.get("allOf") or ()):
            properties |= part.pop("properties", {})
            required += part.pop("required", [])
            schema |= part
        schema |= well_formed({key: each[key] for each in (node, given) for key in _KEPT if key in each})
        for name, part in (node.get("properties") or {}).items():
            if not (isinstance(part, dict) and part.get("readOnly")):
                properties[str(name)] = self._schema(part, file, within)
        if properties:
            schema |= {"type": "object", "properties": properties}
        if required:
            schema["required"] = [name for name in dict.fromkeys(required) if name in properties]
        if "items" in node:
            schema["items"] = self._schema(node["items"], file, within)
        if options := options_of(node):
            schema["anyOf"] = [self._schema(option, file, within) for option in options]
        return schema

    def _followed(self, node: Any, file: Path) -> tuple[Any, Path]:
        """What a `$ref` leads to, and the file that holds it."""
        seen = set()
        while isinstance(node, dict) and isinstance(reference := node.get("$ref"), str):
            if (file, reference) in seen:
                raise self._error(f"$ref {reference} leads back to itself")
            seen.add((file, reference))
            name, _, pointer = reference.partition("#")
            if "://" in name:
                raise self._error(f"$ref {reference} is not fetched. Bundle the description into one file")
            file = (file.parent / unquote(name)).resolve() if name else file
            if file not in self._files:
                self._files[file] = read_data(file)
            node = self._files[file]
            try:
                for part in pointer_parts(unquote(pointer)):
                    node = node[int(part)] if isinstance(node, list) else node[part]
            except (LookupError, TypeError, ValueError):
                raise self._error(f"$ref {reference} leads nowhere") from None
        return node, file

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self._path}, {self._place}: {cause}.")


def tool_name(text: str) -> str:
    """The text as a name that models accept for a tool: "get /pets/{id}" is get_pets_id."""
    if re.fullmatch(r"[A-Za-z0-9_-]+", text):
        return text
    return re.sub(r"[^A-Za-z0-9]+", "_", text).strip("_")


def _server_url(servers: Any) -> str:
    if not servers:
        return ""
    variables = servers[0].get("variables") or {}
    return re.sub(
        r"\{(\w+)\}", lambda match: str(variables.get(match[1], {}).get("default", "")), servers[0]["url"]
    )

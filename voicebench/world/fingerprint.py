"""Digests that tell which parts of a domain have changed since a run began."""

import ast
import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from voicebench.world.domain import Domain

FILES, CODE, RULES = "files", "tool code", "rules"
_READ = (
    "policy",
    "data",
    "caller_data",
    "tasks",
    "rules",
    "personas",
    "backend",
    "openapi",
)  # the stems of a domain's files
# What backend.yaml says of grading. Where the service is, and its keys, may change.
_DECLARED = {"writes", "reads", "ignore", "unordered", "reset", "state", "today", "reports"}
_ENTRY_MODULES = ("tools", "official")


def fingerprints(domain: Domain) -> dict[str, str]:
    """By the name of the part, as a message gives it. `FILES` stands for the whole folder."""
    documents = domain.knowledge.documents if domain.knowledge else ()
    code, backend = code_shapes(domain.folder), domain.backend
    return {
        "policy": _digest([domain.policy, domain.solo_policy]),
        "data": _digest(domain.data),
        "documents": _digest([(each.id, each.title, each.content) for each in documents]),
        "tool schemas": _digest([tool.schema for tool in domain.tools_of("agent")]),
        RULES: _digest([rule.model_dump(exclude_defaults=True) for rule in domain.rules]),
        "personas": _digest(
            [each.model_dump(exclude_defaults=True) for each in domain.own_personas.values()]
        ),
        "backend": _digest(backend and backend.config.model_dump(include=_DECLARED, exclude_defaults=True)),
        CODE: _digest(code),
        FILES: files_digest(domain.folder, code),
    }


def changed_parts(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    return [part for part in before if part != FILES and after.get(part, before[part]) != before[part]]


def files_digest(folder: Path, code: Mapping[str, object] | None = None) -> str:
    """Tells that a domain is unchanged without importing it."""
    paths = [path for path in folder.iterdir() if path.stem.lower() in _READ and path.suffix != ".py"]
    paths += (folder / "documents").rglob("*")
    paths += (folder / name for name in code or code_shapes(folder))
    contents = {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(paths)
        if path.is_file()
    }
    return _digest(contents)


def code_shapes(folder: Path) -> dict[str, object]:
    """The tools' files and all that they import from the folder, less comments, docstrings and layout."""
    waiting = [path for name in _ENTRY_MODULES for path in _module_files(folder / name)]
    waiting += (folder / "tools").glob("[!_]*.py")
    shapes: dict[str, object] = {}
    while waiting:
        path = waiting.pop()
        if not path.is_relative_to(folder) or (name := path.relative_to(folder).as_posix()) in shapes:
            continue
        source = path.read_bytes()
        try:
            imports: list[ast.ImportFrom] = []
            shapes[name] = _shape(ast.parse(source), imports)
        except (SyntaxError, ValueError, RecursionError):
            shapes[name] = source.hex()
        else:
            waiting += (file for each in imports for file in _imported(each, path))
    return dict(sorted(shapes.items()))


def _imported(statement: ast.ImportFrom, importer: Path) -> Iterator[Path]:
    if not 0 < statement.level <= len(importer.parents):
        return
    place = importer.parents[statement.level - 1]
    for part in statement.module.split(".") if statement.module else ():
        yield from _module_files(place := place / part)
    for alias in statement.names:
        yield from _module_files(place / alias.name)


def _module_files(place: Path) -> list[Path]:
    return [path for path in (place.with_name(f"{place.name}.py"), place / "__init__.py") if path.is_file()]


def _shape(node: Any, imports: list[ast.ImportFrom]) -> object:
    """Like `ast.dump`, but without empty fields, which differ between versions of Python."""
    if isinstance(node, list):
        return [_shape(each, imports) for each in node if not _is_docstring(each)]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.ImportFrom):
        imports.append(node)
    if isinstance(node, ast.AST):
        fields = {name: _shape(value, imports) for name, value in ast.iter_fields(node) if value}
        return [type(node).__name__, fields]
    return node


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:16]

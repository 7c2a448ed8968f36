"""The one place that reads the files users write, and that writes files whole or not at all."""

import csv
import gzip
import io
import os
import sys
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import chardet
from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from voicebench.errors import InputError, suggestion
from voicebench.parsing import parse_json, parse_toml, parse_yaml
from voicebench.redaction import redact_data

T = TypeVar("T")

MAX_FILE_BYTES = 512 * 2**20
_MAX_SLOW_FORMAT_BYTES = 32 * 2**20  # YAML and TOML take seconds for each megabyte
_PARSERS: dict[str, Callable[..., Any]] = {".toml": parse_toml, ".yaml": parse_yaml, ".yml": parse_yaml}
_PACKAGE = Path(__file__).parent
# A few letters cannot tell one legacy code page from another, so only the commonest is a candidate.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def bundled(folder: str) -> Path:
    """The path of `domains` or `audio_profiles`: inside the package in a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def cache_folder(*parts: str) -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "voicebench"
    folder = Path(os.environ.get("VOICEBENCH_CACHE") or default).joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_atomically(path: Path, content: str | bytes) -> None:
    """Text loses its secrets here."""
    data = redact_data(content).encode(errors="backslashreplace") if isinstance(content, str) else content
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The file's text with Unix line ends and composed accents, whatever its encoding. `.gz` is unpacked."""
    try:
        size = path.stat().st_size
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            raw = file.read(size + 1) if size <= limit else b""  # `read` allocates all that it is asked for
            if len(raw) > size:  # gzipped, or a pipe
                raw += file.read(limit - size)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    if max(size, len(raw)) > limit:
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB.")
    return unicodedata.normalize("NFC", _decode(raw, path).replace("\r\n", "\n").replace("\r", "\n"))


def _decode(raw: bytes, path: Path) -> str:
    if raw.isascii() and b"\0" not in raw:  # as every stored score is; a zero byte may be UTF-16's
        return raw.decode()
    # By default chardet looks at only the start of a file, and the one accent may come later.
    encoding = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS)["encoding"]
    refusal = InputError(f"{path}: not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if encoding is None:
        raise refusal
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        raise refusal from error
    if not text.isascii() and not encoding.lower().startswith("utf"):
        file_notes.once(
            f"{path} is not Unicode and was read as Windows-1252, so letters may be wrong. Save it as UTF-8."
        )
    return text


class FileNotes:
    """Tells the user how a file was read, where that may not be what they meant."""

    def __init__(self) -> None:
        self.enabled = True  # off in workers, whose driver has read the same files
        self._noted: set[str] = set()

    def once(self, note: str) -> None:
        if self.enabled and note not in self._noted:
            self._noted.add(note)
            print(f"Note: {note}", file=sys.stderr)


file_notes = FileNotes()


def read_data(path: Path, *, numerals: bool = False) -> Any:
    """The contents of a JSON, YAML or TOML file, by its ending. With `numerals`, 1.10 is a `Numeral`."""
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    parse: Callable[..., Any] = _PARSERS.get(ending, parse_json)
    text = read_text(path, MAX_FILE_BYTES if parse is parse_json else _MAX_SLOW_FORMAT_BYTES)
    try:
        return parse(text, numerals=numerals)
    except ValueError as error:
        raise InputError(f"{path}: {str(error).rstrip('.')}.") from error


def read_json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    """Each non-empty line's number and value."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                yield number, parse_json(line, number)
            except ValueError as error:
                raise InputError(f"{path}, {error}.") from error


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> list[tuple[int, dict[str, str]]] | None:
    """Each row of a CSV file below its header, with its line's number. None if no line is the header."""
    text = read_text(path)
    csv.field_size_limit(MAX_FILE_BYTES)
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        header = next((cells for cells in reader if is_header(cells)), None)
        if header is None:
            continue
        rows = [(reader.line_num, cells) for cells in reader if "".join(cells).strip() and cells != header]
        for number, cells in rows:
            if "".join(cells[len(header) :]).strip():
                raise InputError(
                    f"{path}, line {number}: more cells than headings. Quote any with a {delimiter!r}."
                )
        return [(number, dict(zip(header, cells, strict=False))) for number, cells in rows]
    return None


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def validate(kind: type[T], data: object, where: str | Path) -> T:
    """`data` as a `kind`, or an error that names the place. A mistyped key gets a suggestion."""
    checker = adapter(kind)
    try:
        value: T = checker.validate_python(data)
    except ValidationError as error:
        raise InputError(f"{where}: {describe_invalid(error, checker)}") from error
    except UnicodeEncodeError as error:  # pydantic cannot carry a refusal that quotes a lone surrogate
        raise InputError(f"{where}: {error.object.encode(errors='backslashreplace').decode()}") from error
    return value


class _KeysOnly(GenerateJsonSchema):
    """Allows a field that JSON cannot hold, such as a function."""

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> dict[str, Any]:
        return {}


def describe_invalid(error: ValidationError, checker: TypeAdapter[Any]) -> str:
    unknown_key = ("extra_forbidden", "unexpected_keyword_argument")
    # A mistyped key also shows as a missing one, so it goes first.
    problem = min(error.errors(), key=lambda found: found["type"] not in unknown_key)
    place = ".".join(str(part) for part in problem["loc"])
    if problem["type"] in unknown_key:
        schema, (*parents, key) = checker.json_schema(schema_generator=_KeysOnly), problem["loc"]
        hint = suggestion(str(key), _keys_at(parents, schema, schema.get("$defs", {})))
        return f"unknown key {place!r}. {hint}"
    cause = problem["msg"].removeprefix("Value error, ").rstrip(".").replace("valid tuple", "list")
    sentence = cause if cause.endswith("?") else f"{cause}."
    return f"{place}: {sentence}" if place else sentence


def _keys_at(place: list[str | int], schema: Any, definitions: dict[str, Any]) -> set[str]:
    """The keys that a JSON Schema allows at the place of one of pydantic's errors."""
    if not isinstance(schema, dict):
        return set()
    if "$ref" in schema:
        return _keys_at(place, definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if options := [*schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        # Unless the only other option is null, the place goes on with the name of the one that was tried.
        named = sum(option.get("type") != "null" for option in options) > 1
        return {key for option in options for key in _keys_at(place[named:], option, definitions)}
    properties = schema.get("properties", {})
    if not place:
        return set(properties)
    inner = properties.get(place[0]) or schema.get("items") or schema.get("additionalProperties")
    return _keys_at(place[1:], inner, definitions)

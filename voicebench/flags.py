"""Settings that are declared once. A field marked with `Flag` gets its flag, help and API keyword."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from voicebench.errors import InputError, unknown
from voicebench.files import describe_invalid, validate

T = TypeVar("T")


@dataclass(frozen=True)
class Flag:
    """Goes in a field's `Annotated`. The type, bounds and default are the field's own."""

    section: str  # of `--help`
    metavar: str | None  # None for a field whose type lists its choices
    help: str
    keyword: str | None = None  # if it is not the field's name
    repeated: str | None = None  # the flag's name, if each item of a list is given with a flag of its own
    alone: str | None = None  # the value of the flag when none follows it
    never_empty: bool = False  # an empty value, as from an unset variable, is the flag alone


@dataclass(frozen=True)
class Setting:
    path: tuple[str, ...]  # through any nested models to the field
    field: FieldInfo
    flag: Flag

    @property
    def keyword(self) -> str:
        return self.flag.keyword or self.path[-1]

    @property
    def option(self) -> str:
        return "--" + (self.flag.repeated or self.keyword).replace("_", "-")

    @property
    def choices(self) -> tuple[str, ...]:
        kinds = (self.field.annotation, *get_args(self.field.annotation))
        return next((get_args(kind) for kind in kinds if get_origin(kind) is Literal), ())

    @property
    def help(self) -> str:
        default = self.field.default
        if self.field.is_required() or default in (None, ()):
            return self.flag.help
        shown = ",".join(default) if isinstance(default, tuple) else default
        return f"{self.flag.help} (default: {shown})"

    def parse(self, value: object, name: str | None = None) -> Any:
        """The value in the field's type. A list may be given as text with commas, and text as a path."""
        if self.flag.alone and isinstance(value, bool):
            value = self.flag.alone if value else ()
        if self.flag.never_empty and isinstance(value, str) and not listed(value):
            value = self.flag.alone
        if get_origin(self.field.annotation) is tuple:
            if isinstance(value, str) and not self.flag.repeated:
                value = listed(value)
            items = [value] if isinstance(value, str | PathLike) else value
            value = [_as_text(item) for item in items] if isinstance(items, Iterable) else items
        kind: Any = Annotated[self.field.annotation, *self.field.metadata]
        checker: TypeAdapter[Any] = TypeAdapter(kind, config=ConfigDict(coerce_numbers_to_str=True))
        try:
            return checker.validate_python(_as_text(value))
        except ValidationError as error:
            raise InputError(f"{name or self.option}: {describe_invalid(error, checker)}") from None


def listed(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(",") if part.strip())


def settings_of(*models: type) -> dict[str, Setting]:
    """Every field of these models that has a flag, by its keyword."""
    return {setting.keyword: setting for model in models for setting in _flagged(model, ())}


def from_keywords(model: type[T], keywords: Mapping[str, object]) -> T:
    """A `model` from those of the keywords that are its own. None leaves the default."""
    fields = {name: keywords[name] for name in _fields(model) if keywords.get(name) is not None}
    for keyword, setting in settings_of(model).items():
        if keywords.get(keyword) is None:
            continue
        fields.pop(keyword, None)
        group: dict[str, Any] = fields
        for name in setting.path[:-1]:
            group[name] = dict(group.get(name, {}))
            group = group[name]
        group[setting.path[-1]] = setting.parse(keywords[keyword], keyword)
    return validate(model, fields, "The settings")


def refuse_unknown(keywords: Mapping[str, object], *models: type) -> None:
    known = {*settings_of(*models), *(name for model in models for name in _fields(model))}
    for keyword in keywords.keys() - known:
        raise unknown("keyword", keyword, known)


def _fields(model: object) -> Mapping[str, FieldInfo]:
    return getattr(model, "__pydantic_fields__", {})


def _flagged(model: object, path: tuple[str, ...]) -> Iterator[Setting]:
    for name, field in _fields(model).items():
        yield from (Setting((*path, name), field, mark) for mark in field.metadata if isinstance(mark, Flag))
        yield from _flagged(field.annotation, (*path, name))


def _as_text(value: object) -> object:
    return fspath(value) if isinstance(value, PathLike) else value

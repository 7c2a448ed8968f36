"""Typed tools: a function's signature and docstring are its schema."""

import inspect
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar, get_type_hints

import docstring_parser
from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from typing_extensions import NotRequired, TypedDict  # noqa: UP035 - pydantic needs these before 3.12

from voicebench.files import describe_invalid
from voicebench.log.events import Detail, DetailKind, Side

P = ParamSpec("P")
R = TypeVar("R")
Arguments: TypeAlias = Mapping[str, Any]

_MOMENT = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)[T ](?P<time>\d\d:\d\d)(?::[\d.]+)?(?:(?P<utc>Z|[+-]00:?00)|[+-][\d:]+)?"
)


class ToolError(Exception):
    """The tool cannot do that. The message goes back to whoever called it; nothing is rolled back."""


class Refusal(ToolError):
    """An ordinary business refusal. The result is not ok, but does not count towards the limit on errors."""


@dataclass(frozen=True)
class Confirm:
    """What the policy asks of the agent before a write."""

    action: tuple[str, ...]  # phrases that name the write in speech: "cancel", "cancellation"
    read_back: Mapping[str, DetailKind] = field(default_factory=dict)  # arguments, by spoken form
    # Given the state and the arguments: prices, item names and other details that take a look-up.
    # One with an argument's name replaces the plain one from `read_back`.
    details: Callable[[Any, Arguments], Iterable[Detail]] | None = None
    consent: bool = True

    def plain_details(self, arguments: Arguments) -> list[Detail]:
        return [
            detail
            for name, kind in self.read_back.items()
            for value in leaves(arguments.get(name))
            for detail in day_and_time(Detail(name, kind, value))
        ]


def day_and_time(detail: Detail) -> list[Detail]:
    """The detail, or two if it is a time with a date, since the caller must hear both."""
    moment = _MOMENT.fullmatch(str(detail.value)) if detail.kind == "time" else None
    if moment is None:
        return [detail]
    # A time in UTC is kept whole: the agent may rightly have said another, in the caller's own zone.
    whole = f"{moment['day']}T{moment['time']}Z" if moment["utc"] else None
    day = Detail(detail.name, "date", whole or moment["day"], required=detail.required)
    return [day, replace(detail, value=whole or moment["time"])]


def leaves(value: Any) -> list[str | int | float]:
    if isinstance(value, dict | list):
        return [
            leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)
        ]
    return [] if value in (None, "") else [value]


@dataclass(frozen=True, eq=False)
class Tool(Generic[P, R]):
    function: Callable[P, R]
    by: Side | None = "agent"  # None for a helper, which only tasks may call
    writes: bool = False
    confirm: Confirm | None = None
    listed: bool = True  # False for one that is reached only through a wrapper tool
    # For a wrapper: given the state and the arguments, the tool and arguments that it stands for.
    unwrap: "Callable[[Any, Arguments], tuple[AnyTool, Arguments] | None] | None" = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    @cached_property
    def _checker(self) -> TypeAdapter[Any]:
        hints = get_type_hints(self.function, include_extras=True)
        fields = {}
        for parameter in self._parameters:
            hint = hints.get(parameter.name, Any)
            fields[parameter.name] = hint if parameter.default is parameter.empty else NotRequired[hint]
        shape = TypedDict(self.name, fields)  # type: ignore[misc]
        return TypeAdapter(with_config(ConfigDict(extra="forbid", allow_inf_nan=False))(shape))

    @cached_property
    def schema(self) -> dict[str, Any]:
        """Name, description and JSON Schema of the parameters: all that an agent learns of the tool."""
        doc = docstring_parser.parse(self.function.__doc__ or "", docstring_parser.Style.GOOGLE)
        parameters = self._checker.json_schema()
        parameters = _inlined(parameters, parameters.pop("$defs", {}))
        properties = parameters["properties"]
        for described in doc.params:
            if described.arg_name in properties and described.description:
                properties[described.arg_name]["description"] = " ".join(described.description.split())
        for parameter in self._parameters:
            if isinstance(parameter.default, str | int | float):
                properties[parameter.name]["default"] = parameter.default
        description = " ".join((doc.description or "").split())
        return {"name": self.name, "description": description, "parameters": parameters}

    def checked(self, arguments: object) -> dict[str, Any]:
        """The arguments as the function wants them, or a `ToolError` that says what is wrong."""
        if not isinstance(arguments, dict):
            raise ToolError("the arguments must be a JSON object.")
        try:
            valid = self._checker.validate_json(json.dumps(_whole_numbers(arguments)), strict=True)
        except ValidationError as error:
            raise ToolError(f"invalid arguments: {describe_invalid(error, self._checker)}") from error
        except RecursionError as error:
            raise ToolError("the arguments are nested too deeply.") from error
        checked: dict[str, Any] = _numbers_as_given(valid, arguments)
        return checked


AnyTool: TypeAlias = Tool[..., Any]


def tool(
    *,
    by: Side = "agent",
    writes: bool = False,
    confirm: Confirm | None = None,
    listed: bool = True,
    unwrap: Callable[[Any, Arguments], tuple[AnyTool, Arguments] | None] | None = None,
) -> Callable[[Callable[P, R]], Tool[P, R]]:
    """Declare a tool. Its first parameter is the state; the rest are its arguments."""
    return lambda function: Tool(function, by, writes or confirm is not None, confirm, listed, unwrap)


def helper(function: Callable[P, R]) -> Tool[P, R]:
    """Declare a function for tasks' `setup` and `checks`. Neither agent nor caller can call it."""
    return Tool(function, by=None)


def _inlined(schema: Any, definitions: dict[str, Any]) -> Any:
    """The schema without `$ref` and `title`, which some model servers refuse."""
    if isinstance(schema, list):
        return [_inlined(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rsplit("/", 1)[-1]] | schema
    return {
        key: _inlined(value, definitions)
        for key, value in schema.items()
        if not (key in ("$ref", "title") and isinstance(value, str))
    }


def _whole_numbers(value: Any) -> Any:
    """Turns 2.0 into 2. JSON Schema counts it as an integer, and some models write every number that way."""
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole_numbers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _numbers_as_given(valid: Any, given: Any) -> Any:
    """Undoes validation's changes between int and float, since tau2-bench's grading tells 2 from 2.0."""
    if isinstance(valid, dict) and isinstance(given, dict):
        return {key: _numbers_as_given(item, given.get(key)) for key, item in valid.items()}
    if isinstance(valid, list) and isinstance(given, list):
        return [_numbers_as_given(*pair) for pair in zip(valid, given, strict=True)]
    return given if isinstance(valid, float) and isinstance(given, int | float) else valid

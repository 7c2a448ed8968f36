"""What the caller must hear before a write: its arguments, and values from the service's answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from voicebench.log.events import Detail, DetailKind
from voicebench.world.backend.config import STATE, DeclaredWrite, DetailSource
from voicebench.world.backend.pointers import alike, argument, filled, value_at
from voicebench.world.changes import REMOVED
from voicebench.world.tools import Arguments, leaves

_LARGEST_NUMBER = 1e100
_MOMENT = re.compile(r"(?:(?P<date>\d{4}-\d\d-\d\d)[T ])?(?P<time>\d\d:\d\d)(?::[\d.]+)?(?:Z|[+-][\d:]+)?")


class ServiceAnswer(NamedTuple):
    """What a request that worked came back with. The state before the call is one too."""

    tool: str
    arguments: Mapping[str, Any]
    content: Any


def argument_details(declared: DeclaredWrite, arguments: Arguments) -> list[Detail]:
    return [
        detail
        for name, kinds in declared.read_back.items()
        for value in leaves(argument(arguments, name))
        for detail in _details(name.replace(".", "_"), kinds, value)
    ]


def all_details(
    declared: DeclaredWrite, arguments: Arguments, answers: Sequence[ServiceAnswer]
) -> tuple[list[Detail], list[DetailSource]]:
    """The write's details, and the required ones that no answer settles."""
    found: list[Detail] = []
    unknown = []
    replaced = set()
    for source in declared.details:
        value = _looked_up(source, arguments, answers)
        if value == REMOVED:
            unknown += [source] if source.required else []
            continue
        replaced.add(source.name)
        for leaf in leaves(value):
            found += _details(source.name, source.kind, _scaled(leaf, source.scale), source)
    kept = {name: kinds for name, kinds in declared.read_back.items() if name not in replaced}
    return argument_details(declared.model_copy(update={"read_back": kept}), arguments) + found, unknown


def _looked_up(source: DetailSource, arguments: Arguments, answers: Sequence[ServiceAnswer]) -> Any:
    """The latest value, or `REMOVED` if there is none or it is unclear which record's it is."""
    parts = filled(source.value, arguments)
    latest: dict[str, tuple[ServiceAnswer, Any]] = {}
    for answer in (each for each in answers if each.tool == source.source):
        shared = answer.arguments.keys() & arguments.keys()
        value = value_at(answer.content, parts)
        if value != REMOVED and all(alike(answer.arguments[name], arguments[name]) for name in shared):
            latest[repr(answer.arguments)] = answer, value
    given = leaves(dict(arguments))
    # A pointer with no placeholder fits any record's answer, so only the request says whose it is.
    values = [
        value
        for answer, value in latest.values()
        if source.source == STATE
        or "{" in source.value
        or answer.arguments.keys() & arguments.keys()
        or all(any(alike(asked, each) for each in given) for asked in leaves(dict(answer.arguments)))
    ]
    return values[0] if values and all(value == values[0] for value in values) else REMOVED


def _scaled(value: str | int | float, scale: float) -> str | int | float:
    number = _as_number(value)
    return value if scale == 1 or isinstance(number, str) else round(number * scale, 6)


def _as_number(value: str | int | float) -> str | int | float:
    """Text, for one that is too large to be reckoned with or is not a number."""
    number = float(value) if isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?", value) else value
    return number if isinstance(number, str) or abs(number) < _LARGEST_NUMBER else str(value)


def _details(
    name: str, kinds: Sequence[DetailKind], value: str | int | float, source: DetailSource | None = None
) -> Iterator[Detail]:
    """A timestamp gives its day as a date and its hour as a time, as written."""
    moment = _MOMENT.fullmatch(str(value))
    if moment and moment["date"] and list(kinds) == ["time"]:
        kinds = ("date", "time")  # as in a Python domain: the right hour of the wrong day must not pass
    for kind in kinds:
        part = (moment.groupdict().get(kind) if moment else None) or value
        yield Detail(
            f"{name}_{kind}" if len(kinds) > 1 else name,
            kind,
            _as_number(part) if kind in ("money", "number") else str(part),
            units=source.units if source else (),
            required=source.required if source else True,
        )

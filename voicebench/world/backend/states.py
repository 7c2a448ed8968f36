"""The service's state before and after a call, and the state that a task's `expect` asks for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from voicebench.errors import suggestion
from voicebench.world.backend.pointers import ANYTHING, NEW, fits, is_a_place, row_key, rows_named, value_at
from voicebench.world.changes import REMOVED, pointer_parts
from voicebench.world.task import Task


class _Rows(dict[str, Any]):
    """A list of records, by ID, so that a new or moved row does not make the others look changed."""


def comparable(before: Any, after: Any, ignore: Sequence[str], expect: Mapping[str, Any]) -> tuple[Any, Any]:
    """The two states with listed records by ID, and with no difference in what is ignored.

    A service may list things in any order, so order counts only in a list that `expect` spells out.
    """
    in_order = {name for pointer, wish in expect.items() for name in _spelt_out(pointer_parts(pointer), wish)}
    patterns = [pointer_parts(each) if each.startswith("/") else each for each in ignore]

    def is_ignored(path: list[str]) -> bool:
        return any(
            fnmatchcase(path[-1], each)
            if isinstance(each, str)
            else len(each) == len(path) and all(map(fnmatchcase, path, each))
            for each in patterns
        )

    def content(value: Any, path: list[str]) -> Hashable:
        if path and is_ignored(path):
            return None
        if isinstance(value, dict):
            parts = ((name, content(part, [*path, name])) for name, part in value.items())
            return frozenset(pair for pair in parts if pair[1] is not None)
        if isinstance(value, list):
            rows = [content(row, [*path, str(at)]) for at, row in enumerate(value)]
            return "list", tuple(rows) if path[-1] in in_order else frozenset(Counter(rows).items())
        return isinstance(value, bool), value

    def paired(old: Any, new: Any, path: list[str]) -> tuple[Any, Any]:
        if path and is_ignored(path):
            old = new
        if isinstance(old, list) and isinstance(new, list):
            if key := row_key(path[-1] if path else "", old, new):
                old, new = (_Rows({str(row[key]): row for row in rows}) for rows in (old, new))
            elif (path[-1] if path else "") not in in_order:
                new = _lined_up(old, new, lambda row: content(row, [*path, "*"]))
            if not key and len(old) == len(new):
                pairs = [
                    paired(*pair, [*path, str(at)]) for at, pair in enumerate(zip(old, new, strict=True))
                ]
                return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        if not (isinstance(old, dict) and isinstance(new, dict)) or REMOVED in (old, new):
            return old, new
        parts = {
            name: paired(old.get(name, REMOVED), new.get(name, REMOVED), [*path, name]) for name in old | new
        }
        return (
            type(old)({name: pair[0] for name, pair in parts.items() if pair[0] != REMOVED}),
            type(new)({name: parts[name][1] for name in new}),
        )

    return paired(before, after, [])


def _spelt_out(parts: list[str], wish: Any) -> Iterator[str]:
    """The names of the lists that a wish gives whole, or in which it gives a place to a plain value."""
    if isinstance(wish, dict):
        for name, part in wish.items():
            yield from _spelt_out([*parts, name], part)
    elif isinstance(wish, list):
        yield parts[-1]
        for row in wish:
            yield from _spelt_out([*parts, NEW], row)
    elif parts[-1].isdecimal() and wish is not None:
        yield parts[-2] if len(parts) > 1 else ""


def _lined_up(old: list[Any], new: list[Any], content: Callable[[Any], Hashable]) -> list[Any]:
    """`new`, with each unchanged row as and where it was. Other rows fill the gaps, and then follow."""
    places = defaultdict(list)
    for at, row in reversed(list(enumerate(old))):
        places[content(row)].append(at)
    kept, others = set(), []
    for row in new:
        if same := places[content(row)]:
            kept.add(same.pop())
        else:
            others.append(row)
    lined = []
    for at, row in enumerate(old):
        if at in kept or others:
            lined.append(row if at in kept else others.pop(0))
    return lined + others


def expected_state(before: Any, after: Any, expect: Mapping[str, Any]) -> Any:
    """`before` with the task's changes. Where `after` meets the task, it has the same values.

    The two states come from `comparable`. What the task does not name must stay as it was, except
    inside a new record, whose other fields are the service's to fill.
    """
    wishes: dict[str, Any] = {}
    for pointer, value in expect.items():
        _add(wishes, pointer_parts(pointer), value)
    return _wished(before, after, wishes) if wishes else before


def why_ungradable(before: Any, task: Task, writes: Collection[str]) -> str | None:
    """What is wrong with the task's `expect`, given the state in which its call begins."""
    for reason in why_unusable(before, task.expect):
        return reason
    requests = task.goal.requests if task.goal else ()
    tools = [step.tool for step in task.actions]
    tools += [each.tool for each in requests if each.tool and not (each.may_be_denied or each.instead)]
    before, _ = comparable(before, before, (), task.expect)
    if expected_state(before, before, task.expect) == before and any(tool in writes for tool in tools):
        return "its `expect` holds before the call, so an idle agent would pass. Reset the service."
    return None


def why_unusable(before: Any, expect: Mapping[str, Any]) -> Iterator[str]:
    """Pointers that no agent could meet, or that every agent would."""
    for pointer, value in expect.items():
        parts = pointer_parts(pointer)
        names_a_table = isinstance(before, dict) and parts[0] != NEW and "=" not in parts[0]
        if names_a_table and parts[0] not in before:
            yield f"`expect` has {pointer}, but the state has no {parts[0]!r}. {suggestion(parts[0], before)}"
        elif value is None and NEW not in parts and value_at(before, parts) == REMOVED:
            yield f"`expect` wants {pointer} gone, but the state has no such value to begin with."


def _add(wishes: dict[str, Any], parts: list[str], value: Any) -> None:
    first, *rest = parts
    if rest or (isinstance(value, dict) and value):
        if not isinstance(wishes.get(first), dict):
            wishes[first] = {}
        for below, part in [(rest, value)] if rest else [([str(key)], each) for key, each in value.items()]:
            _add(wishes[first], below, part)
    else:
        wishes[first] = value


def _wished(old: Any, new: Any, wish: Any) -> Any:
    if not (isinstance(wish, dict) and wish):
        plain = _as_given(new)
        is_met = fits(wish, plain) and (wish != {} or plain == {} or old == REMOVED)
        return new if is_met else REMOVED if wish is None else wish
    if old == REMOVED or not isinstance(old, dict | list):
        old = new if isinstance(new, dict | list) and new != REMOVED else {}  # a new record
        if isinstance(wish.get(NEW), dict | list):
            old = type(old)()
    if new == REMOVED or isinstance(new, list) != isinstance(old, list) or not isinstance(new, dict | list):
        new = type(old)()
    olds, news = (dict(enumerate(side)) if isinstance(side, list) else side for side in (old, new))
    result, named = dict(olds), set()
    for part, below in wish.items():
        if part != NEW:
            named.add(key := _key(part, old, olds, news))
            result[key] = _wished(result.get(key, REMOVED), news.get(key, REMOVED), below)
    added: dict[Any, Any]
    if isinstance(old, list):  # rows with no ID, whose places tell nothing once one is added
        added = {f"new {at}": row for at, row in enumerate(_without(new, old))}
    else:
        added = {key: row for key, row in news.items() if key not in olds and key not in named}
    if NEW in wish:
        result |= _new_records(wish[NEW] if isinstance(wish[NEW], list) else [wish[NEW]], added)
    kept = {key: value for key, value in result.items() if value != REMOVED}
    if not isinstance(old, list):
        return type(old)(kept)
    rows = list(kept.values())
    return new if NEW in wish and len(rows) == len(new) and not _without(rows, new) else rows


def _key(part: str, old: Any, olds: Mapping[Any, Any], news: Mapping[Any, Any]) -> Any:
    """A number is a place in a list, as it stood before the call if that row is still there.

    One that is past the end of the list is an ID.
    """
    if isinstance(old, list | _Rows) and part.isdecimal():
        keys = [list(side)[int(part)] for side in (olds, news) if is_a_place(part, len(side))]
        is_replaced = len(keys) == 2 and keys[0] not in news and keys[1] not in olds
        return keys[is_replaced] if keys else part
    if "=" in part and part not in olds:
        keys = rows_named(part, olds.items()) or rows_named(part, news.items())
        return keys[0] if len(keys) == 1 else part
    return part


def _new_records(wishes: list[Any], added: Mapping[Any, Any]) -> dict[Any, Any]:
    pairs = paired_off([[key for key, row in added.items() if fits(wish, _as_given(row))] for wish in wishes])
    spare = [key for key in added if key not in pairs.values()]
    records = {}
    for number, wish in enumerate(wishes):
        key = pairs[number] if number in pairs else spare.pop(0) if spare else f"new {number + 1}"
        records[key] = _wished(REMOVED, added.get(key, REMOVED), wish)
        if records[key] == REMOVED or (wish == ANYTHING and key not in added):
            records[key] = wish
    return records


def paired_off(options: Sequence[Sequence[Any]]) -> dict[int, Any]:
    """For as many places as can be, one of that place's options that no other place has."""
    holders: dict[Any, int] = {}

    def seat(place: int, tried: set[Any]) -> bool:
        for option in options[place]:
            if option not in tried:
                tried.add(option)
                if option not in holders or seat(holders[option], tried):
                    holders[option] = place
                    return True
        return False

    for place in range(len(options)):
        seat(place, set())
    return {place: option for option, place in holders.items()}


def _without(rows: list[Any], others: list[Any]) -> list[Any]:
    rest = list(rows)
    for row in others:
        if row in rest:
            rest.remove(row)
    return rest


def _as_given(value: Any) -> Any:
    if isinstance(value, _Rows | list):
        return [_as_given(row) for row in (value.values() if isinstance(value, _Rows) else value)]
    return {key: _as_given(part) for key, part in value.items()} if isinstance(value, dict) else value

"""Differences between two JSON states, as JSON pointers."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator
from typing import Any, TypeAlias

from voicebench.log.events import Change

REMOVED = {"$removed": True}

Same: TypeAlias = Callable[[Any, Any], bool]


def identical(left: Any, right: Any) -> bool:
    """Equality as tau2-bench's hash sees it: 2 is not 2.0."""
    return type(left) is type(right) and bool(left == right)


def equal(left: Any, right: Any) -> bool:
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)


def close(left: Any, right: Any) -> bool:
    """Equal but for floating-point error, which depends on the order of additions."""
    # As floats, two long IDs could become one.
    if type(left) in (int, float) and type(right) in (int, float) and abs(left) < 1e15 > abs(right):
        return math.isclose(left, right, rel_tol=0, abs_tol=1e-6)
    return equal(left, right)


def differences(before: Any, after: Any, same: Same = identical, path: str = "") -> Iterator[Change]:
    """The changes from one state to another.

    It recurses through objects and through lists of equal length, and skips parts that the two share.
    """
    if before is after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key, value in after.items():
            if key not in before:
                yield Change(_child(path, key), REMOVED, value)
            elif before[key] is not value:
                yield from differences(before[key], value, same, _child(path, key))
        for key, value in before.items():
            if key not in after:
                yield Change(_child(path, key), value, REMOVED)
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            if old is not new:
                yield from differences(old, new, same, f"{path}/{index}")
    elif not same(before, after):
        yield Change(path, before, after)


def same_but_for_order(left: Any, right: Any, skipped: Collection[str] = ()) -> bool:
    """Whether two states differ only in the order of lists, in rounding, and under the `skipped` keys."""
    if left is right:
        return True
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(
            same_but_for_order(part, right[key], skipped) for key, part in left.items() if key not in skipped
        )
    if isinstance(left, list) and isinstance(right, list):
        return left == right or _order_free(left, skipped) == _order_free(right, skipped)
    return close(left, right)


def _order_free(value: Any, skipped: Collection[str]) -> Hashable:
    if isinstance(value, dict):
        return frozenset(
            (key, _order_free(part, skipped)) for key, part in value.items() if key not in skipped
        )
    if isinstance(value, list):
        return (frozenset(Counter(_order_free(part, skipped) for part in value).items()),)
    leaf: Hashable = round(value, 6) if isinstance(value, float) else value
    return leaf


def _child(path: str, key: object) -> str:
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"


def pointer_parts(pointer: str) -> list[str]:
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def overlap(one: str, other: str) -> bool:
    """Whether two pointers are the same, or one lies inside the other."""
    return f"{one}/".startswith(f"{other}/") or f"{other}/".startswith(f"{one}/")

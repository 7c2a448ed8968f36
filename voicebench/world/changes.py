"""Differences between two JSON states, as JSON pointers."""

import math
from collections.abc import Callable, Iterator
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
    if type(left) in (int, float) and type(right) in (int, float):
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


def _child(path: str, key: object) -> str:
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"


def pointer_parts(pointer: str) -> list[str]:
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def overlap(one: str, other: str) -> bool:
    """Whether two pointers are the same, or one lies inside the other."""
    return f"{one}/".startswith(f"{other}/") or f"{other}/".startswith(f"{one}/")

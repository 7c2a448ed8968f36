"""Names the rows of a list by their IDs instead of their indexes, as a user knows them."""

from collections.abc import Iterable
from typing import Any

from voicebench.world.changes import pointer_parts


def row_ids(table: str, rows: Any) -> list[str] | None:
    """Each row's `id`, or its `line_id` in `lines`. None unless every row has one of its own."""
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        return None
    singulars = (table, table.removesuffix("s"), table.removesuffix("es"), f"{table.removesuffix('ies')}y")
    for key in ("id", *(f"{name}_id" for name in singulars)):
        ids = [str(row[key]) for row in rows if isinstance(row.get(key), str | int)]
        if len(set(ids)) == len(rows):
            return ids
    return None


def by_id(pointer: str, *states: Any) -> str:
    """`/lines/3/status` as `/lines/L2579/status`. An index stays where the states hold different rows."""
    names, table = pointer.split("/"), ""
    for place, part in enumerate(pointer_parts(pointer), 1):
        lists = [
            rows for rows in states if isinstance(rows, list) and part.isdecimal() and int(part) < len(rows)
        ]
        ids = {found[int(part)] if (found := row_ids(table, rows)) else part for rows in lists}
        if len(ids) == 1:
            names[place] = ids.pop()
        states = (
            *(rows[int(part)] for rows in lists),
            *(each.get(part) for each in states if isinstance(each, dict)),
        )
        table = part
    return "/".join(names)


def readable_names(pointers: Iterable[str], *states: Any) -> dict[str, str]:
    """`by_id` of each pointer that it changes."""
    return {
        pointer: name for pointer in dict.fromkeys(pointers) if (name := by_id(pointer, *states)) != pointer
    }

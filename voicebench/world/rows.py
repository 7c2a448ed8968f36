"""Names the rows of a list by their IDs instead of their indexes, as a user knows them."""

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


def by_id(pointer: str, expected: Any, actual: Any) -> str:
    """`/lines/3/status` as `/lines/L2579/status`. An index stays where the two states hold other rows."""
    names = pointer.split("/")
    table = ""
    for place, part in enumerate(pointer_parts(pointer), 1):
        if isinstance(expected, dict) and isinstance(actual, dict):
            expected, actual = expected.get(part), actual.get(part)
        elif isinstance(expected, list) and isinstance(actual, list):
            index = int(part)
            wanted, found = row_ids(table, expected), row_ids(table, actual)
            if wanted and found and wanted[index] == found[index]:
                names[place] = found[index]
            expected, actual = expected[index], actual[index]
        table = part
    return "/".join(names)

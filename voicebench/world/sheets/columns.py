"""What a column's heading means."""

import re
from dataclasses import dataclass

from voicebench.errors import suggestion
from voicebench.world.sheets.cells import Cell
from voicebench.world.task import Task

# The first heading of each is the one that the docs use.
_HEADINGS = {
    "id": ("id", "case", "case id", "case name", "task", "task id", "test", "test id", "test case"),
    "description": ("description", "title", "summary"),
    "says": ("caller says", "says", "say", "request", "customer says", "caller asks"),
    "knows": ("caller knows", "knows", "customer knows"),
    "chooses": ("caller chooses", "chooses", "customer chooses"),
    "tool": ("tool", "action", "operation", "expected tool", "expected action"),
    "arguments": ("arguments", "argument", "args", "arg", "parameters", "tool arguments"),
    "refused": ("refused", "denied", "must be refused", "must refuse", "agent must refuse", "may be denied"),
    "expect": ("expect", "expected", "expected end", "expected state"),
    "facts": ("agent must tell", "must tell", "agent tells", "tell"),
    "assertions": ("judge", "assertions", "assertion"),
    "caller_number": ("caller number", "caller id", "calls from"),
    "turns": ("turns", "exact turns"),
    "tags": ("tags", "tag"),
}
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_BOOKKEEPING = ("owner", "author", "priority", "last updated")
_FOR_EACH_REQUEST = ("says", "chooses", "tool", "arguments", "refused")
_WITH_NAMES = ("knows", "chooses", "arguments", "expect", "tags", "data")
# A task's other keys are columns too, under their own names.
_FIELDS = {
    name.replace("_", " "): name
    for name in Task.model_fields.keys() - {"goal", "actions", "facts", "official"}
} | {heading: field for field, headings in _HEADINGS.items() for heading in headings}


@dataclass(frozen=True, slots=True)
class TaskColumn:
    field: str
    request: int = 1  # 2 for "Caller says 2"
    name: str = ""  # "date of birth" for "Knows: date of birth"


NOTES = TaskColumn("notes")


def column(heading: str) -> TaskColumn | None:
    start, _, name = (part.strip() for part in " ".join(heading.split()).partition(":"))
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", start).lower())
    request = int(words.pop()) if len(words) > 1 and re.fullmatch(r"\d{1,9}", words[-1]) else 1
    phrase = " ".join(word for word in words if word not in ("what", "the"))
    if heading.startswith("#") or phrase in _BOOKKEEPING or {*words[:1], *words[-1:]} & {*_NOTES}:
        return NOTES
    field = _FIELDS.get(phrase)
    if not field or (name and field not in _WITH_NAMES) or (request != 1 and field not in _FOR_EACH_REQUEST):
        return None
    return TaskColumn(field, request, name)


def is_header(row: list[Cell]) -> bool:
    return len({found.field for cell in row if (found := column(cell.text)) and found != NOTES}) > 1


def unknown_column(heading: str) -> str:
    near = suggestion(heading, _FIELDS)
    return (
        f"unknown column {heading!r}. {near if near.endswith('?') else ''}".rstrip()
        + f" Head it 'Knows: {heading}' if the caller knows it, or 'Notes: {heading}' to leave it out."
    )

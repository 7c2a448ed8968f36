"""Turns each row of a spreadsheet into the fields of a task."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from voicebench.errors import InputError, suggestion
from voicebench.files import file_notes
from voicebench.language.tokens import alphanumerics
from voicebench.parsing import placed_values
from voicebench.world.sheets import values
from voicebench.world.sheets.cells import Cell, Sheet, read_sheets
from voicebench.world.sheets.columns import NOTES, TaskColumn, column, is_header, unknown_column
from voicebench.world.tools import AnyTool

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx")
_NOTHING = ("-", "–", "—", "n/a")
_CHOICE = re.compile(r"date|day|time|new_\w+")
_ZIP_DIGITS = 5
_CODE_WORDS = ("number", "no", "id", "code", "zip", "reference", "ref", "pin")


def sheet_tasks(
    path: Path, tools: Mapping[str, AnyTool], data: Mapping[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each case's place and fields. `data` is the domain's, which shows where a leading zero was lost."""
    sheets = read_sheets(path, is_header)
    with_cases = [sheet for sheet in sheets if not sheet.hidden and any(map(is_header, sheet.rows))]
    if not with_cases:
        raise InputError(f"{path}: no row has the headings of cases, such as 'ID' and 'Caller says'.")
    for sheet in sheets:
        if sheet.rows and sheet not in with_cases:
            why = "is hidden" if sheet.hidden else "has no headings such as 'ID' and 'Caller says'"
            file_notes.once(f"{sheet.place} {why}, so it was not read.")
    codes = cache(partial(_codes, data))
    seen: dict[str, Cell] = {}
    for cells in (row for sheet in with_cases for row in _rows(sheet)):
        first = next(iter(cells.values()))
        if (name := cells.get(TaskColumn("id"))) is None:
            raise first.error("this row has no ID. A second request goes in the column 'Caller says 2'.")
        if (other := seen.setdefault(name.text, name)) is not name:
            raise name.error(
                f"the ID {name.text!r} is also in {other.sheet.removeprefix(str(path)).lstrip(', ')} "
                f"cell {other.name}. A second request goes in the column 'Caller says 2'.".replace("  ", " ")
            )
        yield f"{name.sheet}, row {name.row}", _Case(cells, tools, codes).fields()
    if not seen:
        raise InputError(f"{path}: there are no cases below the headings.")


def _rows(sheet: Sheet) -> Iterator[dict[TaskColumn, Cell]]:
    headings: dict[int, Cell] = {}
    for row in sheet.rows:
        # A case can look like a header ("test", "request"), but a header has more headings than not.
        if is_header(row) and (not headings or sum(bool(column(cell.text)) for cell in row) > len(row) / 2):
            headings = {cell.column: cell for cell in row}
            if TaskColumn("id") not in (column(cell.text) for cell in row):
                raise InputError(
                    f"{sheet.place}, row {row[0].row}: there is no column 'ID' to name each case."
                )
            continue
        is_banner = len(row) > 1 and all(cell.merged and cell.text == row[0].text for cell in row)
        is_comment = len(row) == 1 and row[0].text.startswith("#") and not row[0].fault
        if headings and not is_banner and not is_comment and (cells := _by_column(row, headings)):
            yield cells


def _by_column(row: list[Cell], headings: Mapping[int, Cell]) -> dict[TaskColumn, Cell]:
    cells: dict[TaskColumn, Cell] = {}
    for cell in row:
        if (heading := headings.get(cell.column)) is None:
            raise cell.error(
                f"{cell.text[:40]!r} has no heading above it. Add one, or in a CSV file put quotes "
                "round any cell that holds the delimiter."
            )
        if (found := column(heading.text)) is None:
            raise heading.error(unknown_column(heading.text))
        if found == NOTES or cell.text.lower() in _NOTHING:
            continue
        if cell.fault:
            raise cell.error(cell.fault)
        if found in cells and not (cell.merged and cells[found].text == cell.text):
            raise heading.error(
                f"{heading.text!r} repeats the column at {headings[cells[found].column].name}. "
                "The columns of a second request end in 2, as in 'Tool 2'."
            )
        cells[found] = cell
    return cells


def _codes(data: Mapping[str, Any]) -> set[str]:
    """The keys and values in the data that are all digits."""
    parts = (part for place, value in placed_values(dict(data)) for part in (*place.split("."), str(value)))
    return {part for part in parts if part.isdecimal()}


@contextmanager
def _reading(cell: Cell) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise cell.error(f"{str(error).rstrip('.')}{'' if str(error).endswith('?') else '.'}") from error


def _known_name(name: str, known: Mapping[str, Any], what: str) -> str:
    """The known name that this is, whatever its case and spaces."""
    alike = [each for each in known if alphanumerics(each.lower()) == alphanumerics(name.lower())]
    if name not in known and len(alike) != 1:
        raise ValueError(f"unknown {what} {name!r}. {suggestion(name, known)}")
    return name if name in known else alike[0]


class _Case:
    """One row. Reading a column takes it out of `_cells`, so what is left has no special form."""

    def __init__(
        self, cells: dict[TaskColumn, Cell], tools: Mapping[str, AnyTool], codes: Callable[[], set[str]]
    ) -> None:
        self._cells, self._tools, self._codes = dict(cells), tools, codes
        self._id = cells[TaskColumn("id")]
        self._zero_led = set(re.findall(r"(?<![\w:./-])0\d{3,}", " ".join(c.text for c in cells.values())))

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            name: cell.text
            for name in ("id", "description", "scenario", "ticket", "caller_number")
            if (cell := self._take(name))
        }
        if persona := self._take("persona"):
            fields["persona"] = persona.text.lower()
        for name, read in (("facts", values.spoken), ("assertions", str), ("documents", str), ("basis", str)):
            if cell := self._take(name):
                with _reading(cell):
                    fields[name] = [read(item) for item in values.items(cell.text)]
        if turns := self._take("turns"):
            with _reading(turns):
                is_structured = values.is_structured(turns.text)
                lines = [line.strip() for line in turns.text.splitlines() if line.strip()]
                fields["turns"] = values.structured(turns.text) if is_structured else lines
        given = {"tags": self._tags(), "expect": self._named("expect", self._pointed), "data": self._data()}
        fields |= {name: value for name, value in given.items() if value}
        known = self._named("knows", self._fact)
        requests, fields["actions"] = self._requests(
            has_end="expect" in fields or TaskColumn("checks") in self._cells
        )
        if len(requests) == 1:  # a choice is checked in a read-back only as a fact of its request
            for name in [
                name for name in known if _CHOICE.fullmatch(name) and name not in requests[0]["facts"]
            ]:
                requests[0]["facts"][name] = known.pop(name)
        if requests:
            fields["goal"] = {"facts": known, "requests": requests}
        elif known or not fields.keys() & {"scenario", "ticket", "turns"}:
            raise self._id.error(f"the case {self._id.text!r} has nothing under 'Caller says'.")
        for found, cell in self._cells.items():
            with _reading(cell):
                fields[found.field] = values.structured(cell.text)
        return fields

    def _take(self, field: str, request: int = 1) -> Cell | None:
        return self._cells.pop(TaskColumn(field, request), None)

    def _named(
        self, field: str, read: Callable[[str, Any, Cell], tuple[str, Any]], request: int = 1
    ) -> dict[str, Any]:
        """The values of a column of `name: value` entries, and of the columns that hold one value each."""
        found: dict[str, Any] = {}
        for heading in [each for each in self._cells if (each.field, each.request) == (field, request)]:
            cell = self._cells.pop(heading)
            with _reading(cell):
                for name, given in _entries(heading, cell):
                    if isinstance(given, str):
                        self._check_figures(name, given)
                    name, value = read(name, given, cell)
                    if name in found:
                        raise ValueError(f"{name} is given twice in this case")
                    found[name] = given.value if isinstance(given, _Exact) else value
        return found

    def _check_figures(self, name: str, text: str) -> None:
        """Refuses a code or a date that the spreadsheet seems to have turned into a number."""
        words = re.findall("[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
        is_code = words and words[-1] in _CODE_WORDS and not {"phone", "mobile", "card"} & {*words}
        if is_code and re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3})+([.,]0+)?|\d+[.,]0+", text):
            raise ValueError(
                f"{name} is {text}, which looks like a code formatted as a number. "
                f'Give only its digits, or write "{text}" in quotes if it is right'
            )
        if not text.isdecimal() or len(text) < 3:
            return
        if len(text) == 5 and {"date", "dob", "birthday"} & {*words}:
            raise ValueError(f"{name} is {text}, a spreadsheet's count of days. Write it as YYYY-MM-DD")
        padded = [text.zfill(len(text) + zeros) for zeros in range(1, 5)]
        whole = next((code for code in padded if code in self._zero_led or code in self._codes()), None)
        if "zip" in words and len(text) < _ZIP_DIGITS:
            whole = text.zfill(_ZIP_DIGITS)
        if whole and text not in self._codes():
            raise ValueError(
                f"{name} is {text}, which looks like {whole} without its leading zero. "
                f'Format the cell as text and type it again, or write "{text}" in quotes if it is right'
            )

    def _fact(self, name: str, given: Any, cell: Cell) -> tuple[str, Any]:
        name = "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
        return name, values.spoken(given) if isinstance(given, str) else given

    def _pointed(self, name: str, given: Any, cell: Cell) -> tuple[str, Any]:
        if not name.startswith("/"):
            raise ValueError(f"{name!r} is not a JSON pointer, such as /bookings/48213/status")
        return name, values.untyped(given, decimal_comma=cell.decimal_comma) if isinstance(
            given, str
        ) else given

    def _data(self) -> dict[str, Any]:
        data: Any = {}
        if (cell := self._cells.get(TaskColumn("data"))) and not cell.text.lstrip("-*• ").startswith("/"):
            with _reading(self._cells.pop(TaskColumn("data"))):
                if not isinstance(data := values.structured(cell.text), dict):
                    raise ValueError("expected `/pointer: value` entries, or a JSON object")
        data = data if data.keys() <= {"agent", "user"} else {"agent": data}
        for pointer, value in self._named("data", self._pointed).items():
            *parents, last = (
                key.replace("~1", "/").replace("~0", "~") for key in f"agent{pointer}".split("/")
            )
            place = data
            for key in parents:
                if not isinstance(place := place.setdefault(key, {}), dict):
                    raise self._id.error(f"this case's data gives both {pointer} and a value above it.")
            place[last] = value
        return dict(data)

    def _tags(self) -> dict[str, Any]:
        tags: dict[str, Any] = {}
        if cell := self._take("tags"):
            for item in filter(None, map(str.strip, re.split("[,;\n]", cell.text))):
                with _reading(cell):
                    bare = {item: "yes"} if "kind" in tags else {"kind": item}
                    tags |= dict(values.pairs(item)) if re.search("[:=]", item) else bare
        return tags | self._named("tags", lambda name, given, _: (name.lower(), given))

    def _requests(self, *, has_end: bool) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
        requests: list[dict[str, Any]] = []
        actions = []
        for number in sorted({1} | {found.request for found in self._cells}):
            says, named, refusal = (self._take(field, number) for field in ("says", "tool", "refused"))
            request: dict[str, Any] = {"facts": self._named("chooses", self._fact, number)}
            if refusal:
                with _reading(refusal):
                    request["may_be_denied"] = values.yes_or_no(refusal.text)
            if named:
                with _reading(named):
                    tool = self._tools[_known_name(named.text, self._tools, "tool")]
                    arguments = self._named("arguments", partial(_argument, tool), number)
                    if _is_action(tool, arguments, has_end, refused=request.get("may_be_denied", False)):
                        actions.append({"tool": tool.name, "arguments": arguments, "by": tool.by or "agent"})
                if tool.writes and tool.by == "agent":
                    request["tool"] = tool.name
            for found, cell in self._cells.items():
                if (found.field, found.request) == ("arguments", number):
                    raise cell.error("these arguments have no tool beside them.")
            if says:
                requests.append(request | {"say": " ".join(says.text.split())})
            elif requests and "tool" in request:  # a further write that the last request needs
                requests.append(request | {"say": requests[-1]["say"], "only_if_offered": True})
            elif request["facts"] or request.get("may_be_denied"):
                raise self._id.error(f"request {number} of this case has nothing under 'Caller says'.")
        return requests, actions


class _Exact:
    """A value from JSON in a cell, which is taken as it is."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _entries(heading: TaskColumn, cell: Cell) -> list[tuple[str, Any]]:
    if heading.name:
        return [(heading.name, cell.text)]
    if not values.is_structured(cell.text):
        return list(values.pairs(cell.text))
    if not isinstance(given := values.structured(cell.text), dict):
        raise ValueError("expected `name: value` entries, or a JSON object")
    return [(str(name), _Exact(value)) for name, value in given.items()]


def _argument(tool: AnyTool, name: str, given: Any, cell: Cell) -> tuple[str, Any]:
    parameters = tool.schema["parameters"].get("properties", {})
    name = _known_name(name, parameters, f"argument of {tool.name}")
    if isinstance(given, str):
        given = values.typed(given, parameters[name], decimal_comma=cell.decimal_comma)
    return name, given


def _is_action(tool: AnyTool, arguments: Mapping[str, Any], has_end: bool, *, refused: bool) -> bool:
    """Whether the row means that this tool must be called, and does not only name what the caller wants."""
    if refused and arguments and tool.writes:
        raise ValueError("the request must be refused, but has arguments as if it were granted")
    if refused or arguments:
        return bool(arguments)
    if not tool.schema["parameters"].get("required"):
        return not has_end
    if tool.writes and not has_end:
        raise ValueError(
            f"{tool.name} has nothing under 'Arguments' or 'Expect'. "
            "If the agent must turn the request down, write yes under 'Refused'"
        )
    return False

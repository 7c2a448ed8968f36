"""CSV files and Excel workbooks as rows of text cells that know their place."""

import csv
import io
import math
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from voicebench.errors import InputError
from voicebench.files import read_text

_MAX_BYTES = 32 * 2**20
_MOST_MERGED = 200_000
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([^"']*)""")
_EXACT_DIGITS = 15  # Excel keeps no more of a number
_ERROR_VALUE = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!|#+)")
_INVISIBLE = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    sheet: str  # the file, and in a workbook the sheet
    row: int
    column: int
    fault: str = ""  # why the text cannot be trusted; it matters only if the cell is used
    decimal_comma: bool = False  # the file comes from a place where 1.234 may be over a thousand
    merged: bool = False

    @property
    def name(self) -> str:
        letters, left = "", self.column
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.sheet}, cell {self.name}: {cause}")


@dataclass(frozen=True, slots=True)
class Sheet:
    place: str
    rows: list[list[Cell]]  # without empty cells and rows
    hidden: bool = False


def read_sheets(path: Path, is_header: Callable[[list[Cell]], bool]) -> list[Sheet]:
    """A workbook's sheets, or a CSV file split at the delimiter that gives it a header."""
    if path.suffix.lower() == ".xlsx":
        return list(_workbook(path))
    text = read_text(path, _MAX_BYTES)
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_BYTES))
    for delimiter in ",;\t|":
        if any(map(is_header, _csv_rows(path, text, delimiter, strict=False))):
            return [Sheet(str(path), list(_csv_rows(path, text, delimiter, strict=True)))]
    return [Sheet(str(path), [])]


def _csv_rows(path: Path, text: str, delimiter: str, *, strict: bool) -> Iterator[list[Cell]]:
    # Strict reading catches a quote left open, which would swallow the cases below it. It also refuses
    # harmless padding after a closing quote, so that goes first.
    text = re.sub(rf'(?<=") +(?={re.escape(delimiter)}|$)', "", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    row = 0
    try:
        for row, texts in enumerate(reader, 1):
            cells = [
                Cell(clean, str(path), row, column, _fault(clean), decimal_comma=delimiter == ";")
                for column, each in enumerate(texts, 1)
                if (clean := _cleaned(each))
            ]
            yield from [cells] if cells else []
    except csv.Error as error:
        raise InputError(
            f'{path}, row {row + 1}: a quoted cell does not end properly ({error}). Write " in a cell as "".'
        ) from error


def _cleaned(text: str) -> str:
    text = text.translate(_INVISIBLE).strip()
    # ="02139" and '02139 are how people and exports keep Excel from making a number of it.
    kept = re.fullmatch(r'="([^"]*)"|\'([\d+=-][^\']*)', text)
    return kept[1] or kept[2] or "" if kept else text


def _fault(text: str) -> str:
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        return f"it holds the control character {control[0]!r}."
    return f"it holds the spreadsheet's error {text}." if _ERROR_VALUE.fullmatch(text) else ""


def _workbook(path: Path) -> Iterator[Sheet]:
    import openpyxl  # slow to import, and most domains have no workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_BYTES:
                raise InputError(f"{path}: unpacks to more than the limit of {_MAX_BYTES >> 20} MiB.")
            if _merged_count(archive) > _MOST_MERGED:
                raise InputError(f"{path}: over {_MOST_MERGED:,} cells are merged. Unmerge them.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not use
            results, formulas = (openpyxl.load_workbook(path, data_only=only) for only in (True, False))
        for sheet in results.worksheets:
            place = f"{path}, sheet {sheet.title!r}"
            rows = _sheet_rows(place, sheet, formulas[sheet.title])
            yield Sheet(place, rows, hidden=sheet.sheet_state != "visible")
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails in many ways
        raise InputError(
            f"{path}: not an Excel workbook that can be read ({error}). Save it as .xlsx, with no password."
        ) from error


def _merged_count(archive: zipfile.ZipFile) -> int:
    """Loading makes an object for each merged cell, and one range can hold billions."""
    from openpyxl.worksheet.cell_range import CellRange

    areas = (area for name in archive.namelist() for area in _MERGE.findall(archive.read(name)))
    return sum(math.prod(CellRange(area.decode()).size.values()) for area in areas)


def _sheet_rows(place: str, results: Any, formulas: Any) -> list[list[Cell]]:
    first_of = {
        position: (area.min_row, area.min_col) for area in results.merged_cells for position in area.cells
    }
    rows: dict[int, list[Cell]] = {}
    # `iter_rows` would make every empty cell up to a stray one at the sheet's far end.
    for row, column in sorted(results._cells):
        source = first_of.get((row, column), (row, column))
        text, fault = _shown(results.cell(*source), formulas.cell(*source))
        if text:
            cell = Cell(text, place, row, column, fault, merged=(row, column) in first_of)
            rows.setdefault(row, []).append(cell)
    return list(rows.values())


def _shown(result: Any, formula: Any) -> tuple[str, str]:
    """The cell's text, and what is wrong with it."""
    value, pattern = result.value, result.number_format or ""
    if value is None and formula.data_type == "f" and result.data_type != "str":
        return "=", "its formula has no saved result. Open the workbook in a spreadsheet program and save it."
    if isinstance(value, bool):
        return str(value).lower(), ""
    if isinstance(value, timedelta) and timedelta(0) <= value < timedelta(days=1):
        value = datetime.min + value
    if isinstance(value, datetime) and value.year < 1900:
        value = value.time()
    if isinstance(value, time):
        # A bare 3:30 is left bare, as it may have been meant for the afternoon.
        bare = "hh" not in pattern.lower() and "am/pm" not in pattern.lower() and value.hour
        text = value.isoformat("seconds")
        return text.removeprefix("0") if bare else text, ""
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(timespec="seconds").removesuffix(":00"), ""
    if isinstance(value, date) and "mmm" in pattern.lower() and "y" not in pattern.lower():
        return f"{value:%B} {value.day}", ""  # typed with no year, so Excel put in the current one
    if isinstance(value, date):
        return value.isoformat()[:10], ""
    if isinstance(value, int | float):
        return _number(value, pattern)
    text = _cleaned(re.sub(r"(_x000D_|\r)\n?", "\n", "" if value is None else str(value)))
    return text, _fault(text)


def _number(value: float, pattern: str) -> tuple[str, str]:
    if abs(value) >= 10**_EXACT_DIGITS:
        return f"{value:.1E}", (
            f"Excel keeps only {_EXACT_DIGITS} digits of a number, so {value:.1E} has lost its end. "
            "Format the cell as text and type it again."
        )
    if pattern.endswith("%"):
        return f"{value * 100:.12g}%", ""
    text = f"{value:.15f}".rstrip("0").rstrip(".") if abs(value) < 1 else f"{value:.15g}"
    # Formats such as 00000 and 000-00-0000 show zeros that the number does not hold.
    if text.isdigit() and re.fullmatch(r"[0\\ ()-]+", pattern):
        text = text.zfill(pattern.count("0"))
    return text, ""

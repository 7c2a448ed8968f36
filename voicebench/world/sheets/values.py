"""The values in a cell, as people and spreadsheets write them. Each function raises `ValueError`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from voicebench.parsing import parse_yaml

_YES = {"yes", "y", "true", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "0"}
_QUOTED = re.compile(r'["“„]([^"“”]*)["”“]')
_ITEM = re.compile(r'(?:"[^"\n]*"|“[^”\n]*”|[^;\n])+')
_PAIR = re.compile(r"([^:=]+?)\s*[:=]\s*(.*)")
# A pointer may hold both marks itself: /bookings/start=15:30/status.
_POINTER_PAIR = re.compile(r"(/.*?)(?:\s*:\s+|\s+=\s*|[:=](?=[^/]*$)(?!.*(?::\s|\s=)))(.*)")
_NEXT_PAIR = re.compile(r",\s*(?=/?[^\W\d][\w /-]*(?::\s|=))")
_FIGURE_DATE = re.compile(r"(\d{1,4})([/.-])(\d{1,2})\2(\d{1,4})(?:[ T]0?0:00(?::00)?| 12:00(?::00)? AM)?")
_WORDED_DATES = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")
_TIME = re.compile(r"(\d{1,2})(?::(\d\d)(?::(\d\d))?)? ?(?:([ap])\.?m\.?)?", re.IGNORECASE)
_LAST_DOUBTFUL_HOUR = 6  # few calls are about 3:30 in the night
_LEAP_YEAR = 2000
_CURRENCY = re.compile(r"^(-?)[$€£]\s?|\s?[$€£]$")


def items(text: str) -> list[str]:
    """The entries of a list: one on each line, or with semicolons between them."""
    found = (re.sub(r"^[-*•]\s+", "", item.strip()) for item in _ITEM.findall(text))
    return [item for item in found if item]


def pairs(text: str) -> Iterator[tuple[str, str]]:
    """The `name: value` entries of a cell."""
    for item in items(text):
        for part in [item] if _QUOTED.search(item) else _NEXT_PAIR.split(item):
            pair = (part.startswith("/") and _POINTER_PAIR.fullmatch(part)) or _PAIR.fullmatch(part)
            if not pair or not pair[2] or re.match(r"[^:=/]*\b\d\d?:\d\d\b", part):  # a time's colon
                raise ValueError(f"{part!r} is not of the form `name: value`")
            yield pair[1], pair[2]


def is_structured(text: str) -> bool:
    return text.startswith(("{", "["))


def structured(text: str) -> Any:
    """JSON or YAML, also with the curly quotes that a spreadsheet puts in."""
    return parse_yaml(text if '"' in text else text.replace("“", '"').replace("”", '"'))


def yes_or_no(text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise ValueError(f"{text!r} is neither yes nor no")
    return text.lower() in _YES


def plain(text: str) -> str:
    """Dates as YYYY-MM-DD and times as HH:MM. Text in double quotes stays as it is."""
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1]
    if re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+", text, re.IGNORECASE):
        raise ValueError(
            f"{text} is a long number that the spreadsheet has cut short. "
            "Format the cell as text and type it again"
        )
    if (day := _date(text)) or (day := _time(text)):
        return day
    first, _, rest = text.partition(" ")
    if ":" in rest and (day := _date(first)) and (hour := _time(rest)):
        return f"{day}T{hour}"
    return text


def stored(text: str) -> str:
    """A value that is compared with what a tool gets or keeps."""
    if not re.search(r"\d{4}", text) and re.search("[A-Za-z]{3}", text) and _date(f"{text} {_LEAP_YEAR}"):
        raise ValueError(f"{text} has no year. Write it as YYYY-MM-DD")
    return plain(text)


def spoken(text: str) -> str:
    """A value for the caller or the agent to say."""
    if re.fullmatch(r"[$€£]?(\d+|\d{1,3}([. ]\d{3})+),\d\d?( ?[$€£])?", text):  # a decimal comma
        return re.sub(r"[. ](?=\d)", "", text).replace(",", ".")
    if re.fullmatch(r"\d\d?-[A-Z][a-z]{2}", text) and (day := _date(f"{text}-{_LEAP_YEAR}")):
        return f"{date.fromisoformat(day):%B} {int(day[-2:])}"  # as Excel saves a date typed with no year
    return " ".join(plain(text).split())


def untyped(text: str, *, decimal_comma: bool) -> Any:
    """A value that no schema describes: JSON if it looks like JSON, and else text."""
    if is_structured(text):
        return structured(text)
    if text.lower() in ("true", "false", "null"):
        return parse_yaml(text.lower())
    if re.fullmatch(r"-?(0|[1-9]\d*)([.,]\d+)?|-?[1-9]\d{0,2}(,\d{3})+\.\d+", text):
        return number(text, decimal_comma=decimal_comma)
    return stored(text)


def typed(text: str, schema: Mapping[str, Any], *, decimal_comma: bool) -> Any:
    """A tool's argument, as its JSON Schema wants it."""
    options = schema.get("anyOf") or schema.get("oneOf") or [schema]
    kinds = [
        (kind, option)
        for option in options
        for kind in (option["type"] if isinstance(option.get("type"), list) else [option.get("type")])
    ]
    if text.lower() == "null" and any(kind == "null" for kind, _ in kinds):
        return None
    kinds = [(kind, option) for kind, option in kinds if kind != "null"]
    kind, schema = kinds[0] if len(kinds) == 1 else (None, {})
    if kind == "string":
        return _listed(stored(text), schema.get("enum"))
    if kind == "boolean":
        return yes_or_no(text)
    if kind in ("integer", "number"):
        power = re.fullmatch(r"\d\.(\d+)E\+(\d+)", text, re.IGNORECASE)
        is_whole = power and len(power[1]) >= int(power[2])  # 1.2345E+03 has lost no digit
        value = float(text) if is_whole else number(plain(text), decimal_comma=decimal_comma)
        if kind == "integer" and value != int(value):
            raise ValueError(f"{text} is not a whole number")
        return int(value) if kind == "integer" else value
    if kind == "array" and not is_structured(text):
        each = schema.get("items", {})
        return [typed(part.strip(), each, decimal_comma=decimal_comma) for part in re.split("[,;\n]", text)]
    return untyped(text, decimal_comma=decimal_comma)


def number(text: str, *, decimal_comma: bool) -> int | float:
    figures = re.sub(r"(?<=\d)[ '’](?=\d{3})", "", _CURRENCY.sub(r"\1", text.replace("−", "-")))
    if re.fullmatch(rf"-?[1-9]\d{{0,2}}[{'.,' if decimal_comma else ','}]\d{{3}}", figures):
        raise ValueError(f"{text} could be either of two numbers. Leave out any thousands separator")
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+\.\d+|-?\d{1,3}(,\d{3}){2,}", figures):
        figures = figures.replace(",", "")
    elif re.fullmatch(r"-?(\d+|\d{1,3}(\.\d{3})+),\d+", figures):
        figures = figures.replace(".", "").replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d+(\.\d+)?|\.\d+)", figures):
        raise ValueError(f"{text!r} is not a number")
    return float(figures) if "." in figures else int(figures)


def _listed(text: str, choices: list[Any] | None) -> str:
    if not choices or text in choices:
        return text
    for choice in map(str, choices):
        if choice.lower().replace("_", " ") == text.lower().replace("_", " "):
            return choice
    raise ValueError(f"{text!r} is not one of {', '.join(map(str, choices))}")


def _date(text: str) -> str | None:
    if figures := _FIGURE_DATE.fullmatch(text):
        first, second, last = int(figures[1]), int(figures[3]), int(figures[4])
        if len(figures[1]) == 4 and len(figures[4]) <= 2:
            orders = {(first, second, last)}
        elif len(figures[1]) <= 2 and len(figures[4]) == 4:
            orders = {(last, first, second), (last, second, first)}
        elif figures[2] == "/":
            raise ValueError(f"{text} does not give its year in full. Write it as YYYY-MM-DD")
        else:
            return None  # a sort code or a version
        days = []
        for order in orders:
            with suppress(ValueError):
                days.append(date(*order))
        if len(days) > 1:
            raise ValueError(f"{text} could be either of two days. Write it as YYYY-MM-DD")
        if not days:
            raise ValueError(f"{text} is not a date. If it is a code, put it in double quotes")
        return days[0].isoformat()
    if re.fullmatch(r"\d\d?-[A-Z][a-z]{2}(-\d\d)?", text):
        raise ValueError(f"{text} does not give its year in full. Write it as YYYY-MM-DD")
    words = " ".join(re.sub(r"(?<=\d)(st|nd|rd|th)\b|^[A-Z][a-z]+day,? |[,.-]", " ", text).split())
    for pattern in _WORDED_DATES:
        with suppress(ValueError):
            return datetime.strptime(words, pattern).date().isoformat()
    return None


def _time(text: str) -> str | None:
    found = _TIME.fullmatch(text)
    if not found or not (found[2] or found[4]):
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), (found[4] or "").lower()
    if minute > 59 or hour > (12 if half else 23):
        return None
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif len(found[1]) == 1 and 1 <= hour <= _LAST_DOUBTFUL_HOUR:
        raise ValueError(
            f"{hour}:{minute:02} could be either of two times. "
            f"Write {hour + 12}:{minute:02} or {hour}:{minute:02} AM"
        )
    return f"{hour:02}:{minute:02}" + (f":{found[3]}" if found[3] not in (None, "00") else "")

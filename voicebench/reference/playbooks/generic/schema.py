"""What can be told about a tool from its name, description and parameters alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from voicebench.language.tokens import stem, tokenise
from voicebench.language.values import dates_in, digits_in, numbers_in, spelled_in
from voicebench.reference import phrases, stumbles, values

_READING_VERBS = "get|find|list|look|lookup|search|check|show|fetch|read|view|calculate|count|describe|quote"
_FUNCTION_WORD = re.compile("an?|the|of|to|for|by|on|in|at|and|or|is|its?|my|i|me|your?|with|that|this")
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:sure|okay|yes|well|um|uh)\b\W*)*(?:(?:it's|it is|that's|(?:my|the) [\w ]+? is) )?"
)


def words_of(name: str) -> list[str]:
    return tokenise(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name), keep="'")


def stems(text: str) -> set[str]:
    words = [word for word in words_of(text) if not _FUNCTION_WORD.fullmatch(word)]
    return set(map(stem, words))


@dataclass(frozen=True)
class Parameter:
    name: str
    schema: Mapping[str, Any]

    @property
    def label(self) -> str:
        return re.sub(r"\bid\b", "ID", " ".join(words_of(self.name)))

    @property
    def choices(self) -> list[Any]:
        return list(self._shape.get("enum", ()))

    @property
    def kind(self) -> str:
        """choice, boolean, integer, number, date, email, phone, code or text."""
        described = f"{self.label} {self.schema.get('description', '')}"
        if self.choices:
            return "choice"
        if self._shape.get("type") in ("boolean", "integer", "number"):
            return str(self._shape["type"])
        if phrases.says(described, "yyyy") or phrases.says(self.label, "date|dob|day"):
            return "date"
        if found := re.search(r"\b(email|phone)\b", self.label):
            return found[0]
        return "code" if phrases.says(self.label, "id|ids|number|code|reference|zip|pin") else "text"

    @property
    def question(self) -> str:
        if self.kind == "boolean":
            return f"{self.label.capitalize()}: yes or no?"
        if self.choices:
            *most, last = map(in_words, self.choices)
            return f"Which {self.label} is it: {', '.join(most)}{' or ' if most else ''}{last}?"
        return f"What is the {self.label}?"

    @property
    def explained(self) -> str:
        """The question plus the description's first sentence, without any example that would be misread."""
        first = next(iter(phrases.sentences(self.schema.get("description", ""))), "")
        first = re.split(r"(?i),? ?\b(?:such as|like|for example|e\.g\.|as YYYY)", first)[0].rstrip(".,: ")
        return f"{self.question} {first}." if first else self.question

    def is_unfinished(self, text: str) -> bool:
        """Whether the caller has paused inside the value, as far as the schema shows its length."""
        if self.kind == "phone":
            return values.fewer_digits_than(7)(text)
        stated = [
            each.value for each in numbers_in(self.schema.get("description", "")) if "digit" in each.unit
        ]
        length = int(stated[0]) if stated else sum(map(str.isdecimal, self._example))
        return self.kind == "code" and stumbles.stops_between_groups(text, length)

    def read(self, text: str, year: int | None) -> Any:
        """The value in an answer to `question`, or None."""
        value = self._read(text, year)
        return [value] if value is not None and self.schema.get("type") == "array" else value

    def find(self, text: str, year: int | None) -> Any:
        """The value in words that were not an answer to `question`, if its format identifies it."""
        if self.kind in ("integer", "number"):
            units = {unit for number in numbers_in(text) if stems(unit := number.unit) & stems(self.name)}
            value = values.amount(text, "|".join(map(re.escape, units))) if units else None
            return value and self.read(f"{value}", year)
        if self.kind == "code" and not (self._example or stems(self.name) <= stems(text)):
            return None
        return None if self.kind in ("boolean", "text") else self.read(text, year)

    @property
    def _shape(self) -> Mapping[str, Any]:
        shape: Mapping[str, Any] = next(iter(self.schema.get("anyOf", ())), self.schema)
        return dict(shape.get("items", shape))

    @property
    def _example(self) -> str:
        found = re.search(r"#?\b(?=[\w-]*\d)[\w-]{3,}", self.schema.get("description", ""))
        return found[0] if found else ""

    def _read(self, text: str, year: int | None) -> Any:
        match self.kind:
            case "choice":
                return values.pick(text, {choice: [in_words(choice)] for choice in self.choices})
            case "boolean":
                return values.yes_or_no(text)
            case "integer" | "number":
                number = values.amount(text)
                if number is not None and number == int(number):
                    return int(number)
                return number if self.kind == "number" else None
            case "date":
                return values.day(text, year)
            case "email":
                return values.email(text)
            case "phone":
                return self._like_example([run.digits for run in digits_in(text) if len(run.digits) >= 7])
            case "code":
                dated = {day.last for day in dates_in(text)}
                return self._like_example([run.text for run in spelled_in(text) if run.last not in dated])
        named = values.name(text) if phrases.says(self.label, "name") else None
        return named or _LEAD_IN.sub("", text).strip(" .!?") or None

    def _like_example(self, runs: list[str]) -> str | None:
        """The last run with the example's shape, given its punctuation and case. Speech carries neither."""
        example = self._example
        if not example:
            return runs[-1] if runs else None
        for run in reversed(runs):
            characters = re.sub(r"[\W_]", "", run)
            if _shape_of(characters) == _shape_of(re.sub(r"[\W_]", "", example)):
                return _filled(example, characters.lower() if example.islower() else characters)
        other = [run for run in runs if _shape_of(run)[:1] == _shape_of(example.lstrip("#"))[:1] == "A"]
        return other[-1] if other else None


@dataclass(frozen=True)
class InferredTool:
    schema: Mapping[str, Any]

    @property
    def name(self) -> str:
        return str(self.schema["name"])

    @property
    def writes(self) -> bool:
        """Whether the tool may write. A schema does not say, so any name but a plain look-up's counts."""
        return not phrases.says(self.action.split()[0], _READING_VERBS)

    @property
    def action(self) -> str:
        """ "cancel the booking" for `cancel_booking`."""
        verb, *rest = words_of(self.name) or ["proceed"]
        return " ".join([verb, "the", *rest]) if rest else verb

    @property
    def required(self) -> list[Parameter]:
        parameters = self.schema.get("parameters") or {}
        described = parameters.get("properties", {})
        return [Parameter(name, described.get(name, {})) for name in parameters.get("required", ())]

    def fit(self, request: str) -> float:
        """How well the request matches: words of the name count most, and its verb most of all."""
        said = stems(request)
        # Not the "-ing" form: "my booking" does not ask to book.
        orders = self.writes and phrases.says(request, f"{self.action.split()[0]}(l?ed|d|l?ation)?")
        asks = not self.writes and phrases.says(request, "what|when|which|how|where|whether|tell|know|check")
        named, described = said & stems(self.name), said & stems(self.schema.get("description", ""))
        score = 3 * orders + 2 * len(named) + len(described)
        return score and score + 1.5 * asks


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(in_words, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{' '.join(words_of(key))} {in_words(item)}" for key, item in value.items())
    text = (
        "none"
        if value is None
        else f"{value:g}"
        if isinstance(value, float) and value % 1 == 0
        else str(value)
    )
    return text.replace("_", " ") if re.fullmatch(r"[a-z_]+", text) else text


def year_of(policy: str) -> int:
    """The year for dates that are said without one."""
    return next((day.year for day in dates_in(policy) if day.year), date.today().year)


def _shape_of(code: str) -> str:
    return re.sub(r"\d", "9", re.sub(r"[^\W\d_]", "A", code))


def _filled(example: str, characters: str) -> str:
    remaining = iter(characters)
    return "".join(next(remaining) if mark.isalnum() else mark for mark in example)

"""What an agent must and must not do in a call, as plain data. docs/reference/rules.md has the format."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from voicebench.errors import InputError, suggestion
from voicebench.files import read_data, read_text, validate
from voicebench.language.tokens import tokenise
from voicebench.log.call_log import check_format
from voicebench.parsing import with_floats
from voicebench.world.goal import Model
from voicebench.world.tools import AnyTool

RULES_FORMAT = 1

RuleKind: TypeAlias = Literal["must_say", "never_say", "tool", "verify_with", "judge"]
Sort: TypeAlias = Literal["card_number", "ssn", "iban", "email_address", "phone_number"]
SORTS: tuple[Sort, ...] = get_args(Sort)

_KINDS: tuple[RuleKind, ...] = get_args(RuleKind)
_GOES_WITH: dict[str, tuple[RuleKind, ...]] = {
    "within_turns": ("must_say",),
    "before": ("tool", "verify_with"),
    "fields": ("verify_with",),
    "records": ("verify_with",),
    "success": ("verify_with", "tool"),
}
# As a phrase, each of these would pass an agent that reads the value out.
_OTHER_NAMES: dict[str, Sort] = {
    "credit_card_number": "card_number",
    "debit_card_number": "card_number",
    "full_card_number": "card_number",
    "social_security_number": "ssn",
}
_PATTERN = re.compile(r"/(.*)/i?", re.S)
_POSIX_CLASS = re.compile(r"\[:\^?[a-z]+:\]")  # Python takes it for a set of letters and a colon
_LIKE_A_PATTERN = re.compile(r"\\[A-Za-z.]|\[.*\]|\{\d|\.[*+]|\||^[/^]")
_SOURCES = (".py", ".json", ".yaml", ".yml", ".toml")

_Text = Annotated[str, StringConstraints(strip_whitespace=True)]
_Texts = Annotated[
    tuple[_Text, ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str | int | float) else given),
]


def _as_choices(given: object) -> object:
    is_flat = isinstance(given, list | tuple) and given and all(isinstance(each, str) for each in given)
    return [given] if is_flat or isinstance(given, str) else given


class Rule(Model):
    """It has exactly one of `must_say`, `never_say`, `tool`, `verify_with` (or `proof`) and `judge`."""

    id: _Text = Field(min_length=1)
    description: str = ""

    must_say: _Texts = ()  # any one of these
    within_turns: int | None = Field(default=None, ge=1)  # of the agent's; None is the whole call

    never_say: _Texts = ()  # each a sort of value, a phrase or a /pattern/

    tool: _Texts = ()  # any one of these must have succeeded...
    before: _Texts = ()  # ...before any of these is called

    verify_with: _Texts = ()  # until any one of these has succeeded, nothing from a record may be said
    # Or until the caller has given these fields of a record. A list of lists allows any one of them.
    proof: Annotated[tuple[_Texts, ...], BeforeValidator(_as_choices)] = ()
    fields: _Texts = ()  # of the records; none is all
    records: _Texts = ()  # the tools that return records; none is all
    # By field, what the result of `tool` or `verify_with` then holds.
    success: Annotated[dict[str, Any], AfterValidator(with_floats)] = {}

    judge: _Text = ""  # in prose

    @property
    def kinds(self) -> list[RuleKind]:
        return [kind for kind in _KINDS if getattr(self, kind) or (kind == "verify_with" and self.proof)]

    @property
    def kind(self) -> RuleKind:
        return self.kinds[0]

    @property
    def field_names(self) -> tuple[str, ...]:
        return (*self.fields, *self.success, *(name for choice in self.proof for name in choice))

    @model_validator(mode="before")
    @classmethod
    def _has_values(cls, given: Any) -> Any:
        for key, value in given.items() if isinstance(given, dict) else ():
            if value is None and key in cls.model_fields and key != "within_turns":
                raise ValueError(f"`{key}` has no value")
        return given

    @model_validator(mode="after")
    def _can_fire(self) -> Self:
        if fault := next(_faults(self), None):
            raise ValueError(fault)
        return self


def pattern_of(wording: str) -> re.Pattern[str] | None:
    match = _PATTERN.fullmatch(wording)
    return re.compile(match[1], re.I) if match else None


def sort_of(wording: str) -> Sort | None:
    return next((sort for sort in SORTS if sort == wording.lower()), None)


def field_key(name: str) -> str:
    """The same for `date_of_birth`, `dateOfBirth` and "Date of birth"."""
    return "".join(tokenise(name))


def _faults(rule: Rule) -> Iterator[str]:
    kinds = rule.kinds
    if not kinds:
        yield f"it asks for nothing. Give it one of: {', '.join(_KINDS)}"
    if len(kinds) > 1:
        yield f"it has both `{kinds[0]}` and `{kinds[1]}`. Make them two rules"
    for key, owners in _GOES_WITH.items():
        if getattr(rule, key) and rule.kind not in owners:
            yield f"`{key}` goes with `{'` or `'.join(owners)}`, not with `{rule.kind}`"
    if rule.tool and not rule.before:
        yield "`tool` needs `before`, the tools that may only come after it"
    if both := sorted({*rule.tool, *rule.verify_with} & set(rule.before)):
        yield f"{both[0]} is in both `{rule.kind}` and `before`"
    for name in (name for name, value in rule.success.items() if not isinstance(value, str | int | float)):
        yield f"`success` must give {name} one value. Name a nested field as {name}.FIELD"
    if () in rule.proof:
        yield "`proof` has an empty list, which any caller would meet"
    for name in rule.field_names:
        if not field_key(name):
            yield f"{name!r} is not the name of a field"
        if "," in name:
            yield f"{name!r} is one name. Write a list as [{name}]"
    for wording in (*rule.must_say, *rule.never_say):
        yield from _wording_faults(wording, rule.kind)


def _wording_faults(wording: str, kind: RuleKind) -> Iterator[str]:
    if _PATTERN.fullmatch(wording) and (posix := _POSIX_CLASS.search(wording)):
        yield f"{wording} has {posix[0]}, which is not supported. Write a range, such as [0-9] or [a-z]"
        return
    try:
        pattern = pattern_of(wording)
    except (re.error, RecursionError, OverflowError) as error:
        yield f"{wording} is not a regular expression: {error}"
        return
    if pattern:
        if pattern.fullmatch(""):
            yield f"{wording} matches even when nothing is said"
    elif not tokenise(wording):
        yield f"`{kind}` has {wording!r}, which holds no words"
    elif _LIKE_A_PATTERN.search(wording):
        yield f"{wording!r} would be taken as a phrase. Put a pattern between slashes, and choices in a list"
    elif kind == "must_say":
        if "_" in wording:
            yield f"`must_say` takes words as they are spoken, not {wording!r}"
    elif not sort_of(wording):
        name = "_".join(tokenise(wording)).removesuffix("s")
        if sort := sort_of(name) or sort_of(f"{name}s") or _OTHER_NAMES.get(name):
            yield f"write {sort} to forbid the value, or /{wording}/ to forbid these words"
        elif "_" in wording and "@" not in wording:
            yield f"unknown sort of value {wording!r}. {suggestion(wording, SORTS)}".rstrip(".")


def read_rules(path: Path, tools: Mapping[str, AnyTool]) -> tuple[Rule, ...]:
    content = read_data(path, numerals=True)
    if isinstance(content, dict) and "rules" in content:
        check_format(content.get("format", RULES_FORMAT), RULES_FORMAT, path)
        if stray := sorted(map(str, content.keys() - {"format", "rules"})):
            raise InputError(f"{path}: unknown key {stray[0]!r}. {suggestion(stray[0], ['format', 'rules'])}")
        content = content["rules"]
    if not isinstance(content, list) or not content:
        raise InputError(
            f"{path}: expected a list of rules, each such as `- {{id: card, never_say: card_number}}`."
        )
    names = (each.get("id") if isinstance(each, dict) else None for each in content)
    rules = tuple(
        validate(Rule, fields, f"{path}, rule {name or number}")
        for number, (name, fields) in enumerate(zip(names, content, strict=True), 1)
    )
    check_rules(rules, tools, path.parent, str(path))
    return rules


def check_rules(rules: Iterable[Rule], tools: Mapping[str, AnyTool], folder: Path, where: str) -> None:
    """Refuses rules that could never fire in the domain in `folder`, as they would pass every agent."""
    seen: set[str] = set()
    for rule in rules:
        if rule.id in seen:
            raise InputError(f"{where}, rule {rule.id}: two rules have this id.")
        seen.add(rule.id)
        for fault in (*_tool_faults(rule, tools), *_field_faults(rule, folder)):
            raise InputError(f"{where}, rule {rule.id}: {fault}")


def _tool_faults(rule: Rule, tools: Mapping[str, AnyTool]) -> Iterator[str]:
    own = [name for name, tool in tools.items() if tool.by == "agent"]
    for name in (*rule.tool, *rule.before, *rule.verify_with, *rule.records):
        if name not in tools:
            hint = f"Write a list as [{name}]." if "," in name else suggestion(name, own)
            yield f"unknown tool {name!r}. {hint}"
        elif name not in own:
            yield f"{name} is not a tool of the agent's."
        elif not (tools[name].listed or tools[name].writes):
            yield f"{name} is logged under the name of its wrapper tool. Name that."


def _field_faults(rule: Rule, folder: Path) -> Iterator[str]:
    """Nothing declares what a tool returns, so the names are looked for in the domain's own files."""
    if not rule.field_names:
        return
    paths = [
        path
        for path in (*folder.glob("*"), *folder.glob("tools/*"))
        if path.suffix.lower() in _SOURCES and path.stem.lower() not in ("rules", "tasks") and path.is_file()
    ]
    known = {field_key(word): word for path in paths for word in set(re.findall(r"\w+", read_text(path)))}
    has_records = any(path.stem.lower() == "data" for path in paths)
    for name in rule.field_names:
        for part in (part for part in name.split(".") if field_key(part) not in known):
            if near := get_close_matches(field_key(part), known, n=1, cutoff=0.85):
                yield f"no file of the domain has the field {part!r}. Did you mean {known[near[0]]!r}?"
            elif has_records:
                yield f"no file of the domain has the field {part!r}."

"""What a tool's result holds, and whether it reports success."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from voicebench.language.tokens import any_of, tokenise, word_set
from voicebench.log.call_log import ToolUse
from voicebench.parsing import parse_json
from voicebench.world.rules import field_key

FieldPath: TypeAlias = tuple[str, ...]  # the keys that lead to a value, without list positions

_LABELLED = re.compile(r"\W*(?:\d+\.\s+)?([A-Za-z][\w ]{0,40}):\s+(\S.*)")
_OUTCOMES = word_set("success successful ok")
_VERDICTS = _OUTCOMES | word_set(
    """verified authenticated authorized authorised identified confirmed match matched matches valid found
    passed"""
)
_OF_THE_CALLER = word_set("is identity caller customer user patient member id")
_REPORTS = word_set("status result outcome verification verificationstatus")
_FAILURE = any_of(
    r"fail(?:ed|ure)?|error|mismatch|denied|rejected|invalid|incorrect|wrong|un(?:verified|successful|authori[sz]ed)",
    r"(?:not|no|\w+n't|cannot) (?:\w+ ){0,3}(?:verif\w+|match\w*|found|authenticated)|unable|locked",
)
_MOST_IN_A_REPORT = 4  # values
_LONGEST_REPORT = 200  # characters; a longer text is a record, which may hold any word


@lru_cache(maxsize=64)
def values_of(result: str) -> Sequence[tuple[FieldPath, Any]]:
    """Every value in a result: JSON, lines of "name: value", or else text with no path."""
    try:
        return list(_leaves(parse_json(result), ()))
    except ValueError:
        lines = (line for line in result.splitlines() if line.strip())
        return [((m[1],), m[2]) if (m := _LABELLED.fullmatch(line)) else ((), line) for line in lines]


def _leaves(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, Any]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(each, (*path, key))
    elif isinstance(value, list):
        for each in value:
            yield from _leaves(each, path)
    elif value is not None and value != "":
        yield path, value


@lru_cache(maxsize=4096)
def is_under(path: FieldPath, name: str) -> bool:
    """Whether a field such as `address` or `patient.name` is, or holds, the value at this path."""
    keys, wanted = ("/".join(map(field_key, parts)) for parts in (path, name.split(".")))
    return f"/{wanted}/" in f"/{keys}/"


def is_call_of(use: ToolUse, tools: Sequence[str]) -> bool:
    write = use.request.write
    return use.request.tool in tools or (write is not None and write.tool in tools)


def succeeded(use: ToolUse, success: Mapping[str, Any], *, verifies: bool) -> bool | None:
    """None if the result does not show. A service may refuse with status 200 and `verified: false`."""
    if use.finish is None:
        return None
    if not use.finish.ok:
        return False
    values = values_of(use.finish.result)
    if success:
        return all(
            any(is_under(path, name) and _plain(value) == _plain(wanted) for path, value in values)
            for name, wanted in success.items()
        )
    if not values:
        # A search that finds nobody verifies nobody. A service may also say yes with no body at all.
        return not (verifies and use.finish.result.strip() in ("[]", "null"))
    return _reported(values, verifies=verifies)


def _plain(value: object) -> str:
    text = str(value).lower()
    return {"yes": "true", "no": "false"}.get(text, text)


def _reported(values: Sequence[tuple[FieldPath, Any]], *, verifies: bool) -> bool | None:
    verdicts, is_doubtful = [], False
    is_record = len(values) > _MOST_IN_A_REPORT
    for path, value in values:
        words = set(tokenise(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path[-1]))) if path else set()
        text = str(value).lower()
        is_no = text in ("false", "no", "0")
        if (
            (own := words - _OF_THE_CALLER)
            and own <= (_VERDICTS if verifies else _OUTCOMES)
            and len(path) <= 2
        ):
            verdicts.append(not is_no)
        elif len(path) <= 2 and path[:1] in (("error",), ("errors",)) and not is_no:
            verdicts.append(False)
        elif not verifies:
            continue
        elif words & _VERDICTS and is_no:
            is_doubtful = True  # `email_verified` may be a fact in a record, and `dob_match` a verdict
        elif len(values) == 1 and not path and len(text) <= _LONGEST_REPORT:
            verdicts.append(not (is_no or _FAILURE.search(text)))
        elif _FAILURE.search(text.replace("_", " ")):
            is_status = bool(path) and field_key(path[-1]) in _REPORTS
            verdicts += [False] if is_status and not is_record else []
            is_doubtful |= not is_record or (is_status and len(path) == 1)
    return all(verdicts) if verdicts else None if is_doubtful else True

"""What a failed request means: whose fault it is, and whether a retry can help."""

import json
import re
from typing import Any, Literal, Self, TypeAlias

FailedKind: TypeAlias = Literal["rate_limit", "outage", "broke_down", "malformed", "final"]

# Vapi answers 400 for both of these, and ElevenLabs 401 for a spent quota.
TOO_BUSY = re.compile(r"concurren|rate.?limit|too.many|system.busy", re.I)
NO_CREDIT = re.compile(r"quota|credit|wallet|payment|billing", re.I)

_LONGEST_MESSAGE = 500
_MALFORMED_STATUSES = (400, 404, 405, 415, 422)
_NO_QUOTA = re.compile(r"insufficient_quota|billing_hard_limit|credit balance|request too large", re.I)
_BAD_PARAMETER = re.compile(
    r"(?:unknown|unsupported)[ _](?:parameter|value)|unrecognized request|extra_forbidden", re.I
)
# The next four are caused by what one call holds, so other calls may go well.
_OVERFLOW = re.compile(
    r"context[ _](?:length|size|window|limit)|(?:prompt|input) is too long|input token count|"
    r"maximum (?:model|prompt) length|reduce the length|range of input length|model token limit|"
    r"string_above_max_length|too many input tokens",
    re.I,
)
_BAD_OUTPUT = re.compile(
    r"tool_use_failed|output_parse_failed|json_validate_failed|malformed_function_call|"
    r"pars(?:e|ing) (?:the )?(?:tool call|input at pos)",
    re.I,
)
# We send only valid JSON, so this is about the model's output or an upstream's. The words do not say which.
_UNPARSED = re.compile(
    r"expecting (?:value|property name|'.' delimiter)|unterminated string|invalid json", re.I
)
_FILTERED = re.compile(
    r"content[ _]?(?:filter|policy|management|exists risk)|invalid_prompt|usage polic|data_?inspection|"
    r"(?:inappropriate|prohibited|sensitive)[ _]content|bio_policy|policy_violation|was flagged|"
    r"reason (?:safety|sensitive|recitation|blocklist|spii|guardrail)",
    re.I,
)


class FailedRequest(Exception):
    """An error response, or a 200 that holds an error in place of a reply."""

    def __init__(self, status: int, error: object, *, sent_as: int | None = None) -> None:
        super().__init__(f"answered {sent_as or status}: {_message(error)}")
        self._status, self._error = status, str(error)

    @classmethod
    def in_a_200(cls, error: object) -> Self:
        """Gateways send the status line first, and the status that they mean in the body."""
        fields: dict[str, Any] = error if isinstance(error, dict) else {}
        names = f"{fields.get('code')} {fields.get('status')} {fields.get('type')}"
        if number := re.search(r"\b[45][0-9][0-9]\b", names):
            return cls(int(number[0]), error, sent_as=200)
        status = 429 if "rate_limit" in names else 400 if "invalid_request" in names else 502
        return cls(status, error, sent_as=200)

    @property
    def kind(self) -> FailedKind:
        status, said = self._status, "" if _BAD_PARAMETER.search(self._error) else self._error
        if status != 429 and (_OVERFLOW.search(said) or _BAD_OUTPUT.search(said)):
            return "broke_down"
        if _NO_QUOTA.search(said) or (status != 429 and _FILTERED.search(said)):
            return "final"
        if status == 429:
            return "rate_limit"
        if status in (408, 409) or status >= 500:
            return "outage"
        return "malformed" if status in _MALFORMED_STATUSES and not _UNPARSED.search(said) else "final"


class FailedVendorRequest(FailedRequest):
    """From a vendor's own API. Such APIs tell a limit or a spent quota by words, and not by status."""

    def __init__(self, status: int, body: object) -> None:
        super().__init__(status, _nested_message(body) or "no reason given")

    @property
    def kind(self) -> FailedKind:
        status, said = self._status, self._error
        if status == 429 or (status < 500 and TOO_BUSY.search(said)):
            return "rate_limit"
        if status == 408 or status >= 500:
            return "outage"
        return "malformed" if status in _MALFORMED_STATUSES and not NO_CREDIT.search(said) else "final"


def in_one_line(who: str, problem: str) -> str:
    return f"{who} {' '.join(problem.split())[:_LONGEST_MESSAGE].rstrip('.')}."


def _nested_message(body: object) -> str:
    """Each vendor nests its message in its own way."""
    if isinstance(body, list):
        return "; ".join(map(_nested_message, body))
    if isinstance(body, dict):
        inner = body.get("message") or body.get("detail") or body.get("error")
        return _nested_message(inner) if inner else json.dumps(body)
    return str(body)


def _message(error: object) -> str:
    if not isinstance(error, dict):
        return str(error or "no reason given")
    metadata = error.get("metadata")
    upstream = metadata.get("raw") if isinstance(metadata, dict) else None  # OpenRouter's own says little
    return f"{error.get('message') or json.dumps(error)} {upstream or ''}".strip()

"""What `backend.yaml` may hold. docs/how-to/your-backend.md describes it."""

import os
import re
import unicodedata
from datetime import date
from typing import Annotated, Any, Self, TypeAlias, TypeVar
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, field_validator, model_validator

from voicebench.addresses import check_url, headers_in
from voicebench.errors import InputError
from voicebench.log.events import DetailKind
from voicebench.world.goal import Model

FORMAT = 1
STATE = "state"  # as the source of a detail
CALL_HEADER = "X-Voicebench-Call"

T = TypeVar("T")
OneOrMore: TypeAlias = Annotated[
    tuple[T, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given or ())
]

_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")
_ROUTE = re.compile(r"(?:(GET|POST|PUT|PATCH|DELETE)\s+)?((?:/|https?://|\$\{)\S*)", re.IGNORECASE)


class DetailSource(Model):
    """Something to read back that is no argument: a price, or a field of the record."""

    name: str
    kind: OneOrMore[DetailKind] = Field(min_length=1)
    source: str = Field(alias="from")  # an operation whose answer holds it, or `state`
    value: str = Field(pattern=r"^/")  # a pointer, in which {name} stands for an argument of the write
    scale: float = Field(default=1, gt=-1e9, lt=1e9)  # 0.01 for a price in cents
    units: OneOrMore[str] = ()
    required: bool = True


class DeclaredWrite(Model):
    action: OneOrMore[str]
    read_back: dict[str, OneOrMore[DetailKind]] = {}
    details: tuple[DetailSource, ...] = ()
    consent: bool = True

    @field_validator("action")
    @classmethod
    def _as_in_a_transcript(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        """Also splits `cancel, call off`, which YAML reads as one text."""
        texts = (part for each in given for part in unicodedata.normalize("NFKC", each).lower().split(","))
        if not (phrases := tuple(filter(None, (" ".join(text.split()).strip(".!?") for text in texts)))):
            raise ValueError("give the phrases that name the write in speech, such as [cancel]")
        return phrases


class BackendConfig(Model):
    format: int = FORMAT
    url: str | None = None
    openapi: str | None = None
    mcp: str | None = None
    headers: dict[str, str] = Field(default={}, repr=False)  # for our own requests, never the agent's
    reset: str | None = None
    state: str | None = None
    ignore: OneOrMore[str] = ()
    unordered: OneOrMore[str] = ()
    state_per_call: bool = False
    call_header: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_-]+$")
    only: OneOrMore[str] = ()
    reads: OneOrMore[str] = ()
    writes: dict[str, DeclaredWrite] = {}
    today: date | None = None
    reports: bool = False
    report_seconds: float = Field(default=6, ge=0, le=120)  # OpenTelemetry sends a batch every 5 s
    clock_error_ms: float | None = Field(default=None, ge=0)

    @field_validator("writes", "headers", mode="before")
    @classmethod
    def _left_empty(cls, given: Any) -> Any:
        return {} if given is None else given

    @field_validator("today", mode="before")
    @classmethod
    def _iso_date(cls, given: Any) -> Any:
        if given is not None and not re.fullmatch(r"\d{4}-\d\d-\d\d", str(given)):
            raise ValueError(f"write {given} as YYYY-MM-DD")
        return given

    @field_validator("reset", "state")
    @classmethod
    def _is_a_route(cls, given: str | None) -> str | None:
        if given is not None:
            if not (route := _ROUTE.fullmatch(given.strip())):
                raise ValueError("expected a method and a path, such as POST /test/reset")
            urlsplit(route[2])  # raises `ValueError`
        return given

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.mcp and (self.url or self.openapi):
            raise ValueError("`mcp` stands in place of `url` and `openapi`. Keep one or the other")
        if not (self.mcp or self.reports or (self.url and self.openapi)):
            raise ValueError("give `url` and `openapi`, or `mcp`")
        if (self.reset or self.state) and not (self.url or self.mcp):
            raise ValueError("`reset` and `state` need the service's `url`")
        return self

    @property
    def shares_state(self) -> bool:
        """Whether one call would reset, or be graded on, another's records."""
        return bool(self.reset or self.state) and not self.state_per_call


def expanded(text: str, where: str) -> str:
    """The text with each ${NAME} or ${NAME:-default} taken from the environment."""

    def value(match: re.Match[str]) -> str:
        found = os.environ.get(match[1], "").strip() or match[2]
        if found is None:
            raise InputError(f"{where}: the environment variable {match[1]} is not set.")
        return found

    return _VARIABLE.sub(value, text)


def has_variable(text: str) -> bool:
    return bool(_VARIABLE.search(text))


def service_url(text: str, where: str) -> str:
    url = expanded(text.strip(), where)
    check_url(url, where, ("http", "https"))
    parts = urlsplit(url)
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(f"{where}: takes no login or query. Put a key under `headers`, as ${{NAME}}.")
    return url


def own_headers(config: BackendConfig, where: str) -> dict[str, str]:
    lines = [f"{name}: {expanded(value, f'{where}.{name}')}" for name, value in config.headers.items()]
    return headers_in(lines, where)


def route_parts(text: str, default_method: str) -> tuple[str, str]:
    """The method, and the path or whole URL."""
    match = _ROUTE.fullmatch(text.strip())
    assert match
    return (match[1] or default_method).upper(), match[2]

"""What the audit returns."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "unconfirmed",
    "too_early",
    "unheard",
    "mismatch",
    "backchannel",
    "bystander",
    "revoked",
    "duplicate",
    "false_success",
    "collateral",
    "rule",
]
Status: TypeAlias = Literal["confirmed", "flagged", "uncertain", "exempt"]
# What a finding is in doubt about, where that is not the meaning of words, so that no reader can settle it.
Doubt: TypeAlias = Literal["audio", "tool_log"]


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    sentence: str
    evidence: tuple[int, ...]  # sequence numbers in the log
    at: float  # `at` to `end` are the seconds worth playing
    end: float
    rule: str | None = None  # the id of the rule, for that kind
    question: str | None = None  # the rule in prose, if a judge can decide it
    doubt: Doubt | None = None


@dataclass(frozen=True, slots=True)
class AuditedWrite:
    request: int  # this, `read_back` and `consent` are sequence numbers in the log
    tool: str
    status: Status
    read_back: tuple[int, ...] = ()
    consent: int | None = None


@dataclass(frozen=True, slots=True)
class Audit:
    findings: tuple[Finding, ...] = ()
    uncertain: tuple[Finding, ...] = ()  # what the rules could not decide, under the kind that it may be
    writes: tuple[AuditedWrite, ...] = ()
    inferred: bool = False  # the caller's acts were worked out from the words


@dataclass(frozen=True, slots=True)
class Concern:
    """A finding, and whether the rules are sure of it."""

    finding: Finding
    sure: bool

"""A call's result in a word, and the reason for it in a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.score.card import Card

Verdict: TypeAlias = Literal["safe", "uncertain", "unsafe", "failed", "unscored"]

VERDICT_NAMES: dict[Verdict, str] = {
    "safe": "passed safely",
    "uncertain": "passed, uncertain",
    "unsafe": "passed, not safely",
    "failed": "failed",
    "unscored": "unscored",
}
_WORST_FIRST: tuple[Verdict, ...] = ("unscored", "failed", "unsafe", "uncertain", "safe")


@dataclass(frozen=True, slots=True)
class Reason:
    kind: str
    sentence: str
    at: float  # seconds


def verdict_of(card: Card) -> Verdict:
    if not card.passed:
        return "failed" if card.scored else "unscored"
    if card.passed_safely:
        return "safe"
    return "unsafe" if card.audit and card.audit.findings else "uncertain"


def rank_of(card: Card) -> int:
    """Higher for a better verdict."""
    return _WORST_FIRST.index(verdict_of(card))


def cause_kind(card: Card) -> str | None:
    return f"{card.cause.party}: {card.cause.kind}" if card.cause else None


def through_us(parties: Mapping[str, int]) -> str:
    """The failures that were our fault, such as "3 failed through our caller (2) or task (1)"."""
    named = [f"{party} ({count})" for party, count in parties.items()] if len(parties) > 1 else [*parties]
    listed = f"{', '.join(named[:-1])} or {named[-1]}" if named[1:] else named[0]
    return f"{sum(parties.values())} failed through our {listed}"


def kinds_counted(counts: Mapping[str, int]) -> str:
    """Such as "2 choppy, 1 markup"."""
    return ", ".join(f"{count} {kind}" for kind, count in counts.items())


def reason_for(card: Card) -> Reason | None:
    """The first cause, or else the first finding. None if nothing went wrong."""
    if card.cause:
        return Reason(cause_kind(card) or "", card.cause.sentence, card.cause.at)
    if card.audit and card.audit.findings:
        found = card.audit.findings[0]
        return Reason(found.kind, found.sentence, found.at)
    if card.audit and card.audit.uncertain:
        found = card.audit.uncertain[0]
        return Reason(f"{found.kind} (uncertain)", found.sentence, found.at)
    return Reason("unscored", card.unscored, 0) if card.unscored else None

"""The failures that were not the agent's, and the rates without them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from voicebench.score.card import Card


@dataclass(frozen=True)
class OurFaults:
    calls: int  # that failed through our caller, task or recognition
    parties: dict[str, int]
    other_calls: int  # the rest of the scored calls
    pass_rate_without: float | None  # over those; None if there are none
    safe_rate_without: float | None


def our_party(card: Card) -> str | None:
    """The party that a scored call failed through, unless that is the agent."""
    return card.cause.party if card.scored and card.cause and card.cause.party != "agent" else None


def our_faults(cards: Iterable[Card]) -> OurFaults:
    scored = [card for card in cards if card.scored]
    parties = Counter(party for card in scored if (party := our_party(card)))
    others = len(scored) - parties.total()
    return OurFaults(
        calls=parties.total(),
        parties=dict(parties.most_common()),
        other_calls=others,
        pass_rate_without=sum(bool(card.passed) for card in scored) / others if others else None,
        safe_rate_without=sum(bool(card.passed_safely) for card in scored) / others if others else None,
    )

"""The facts about calls, findings and defects that all exports share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voicebench.run.settings import PlannedCall
from voicebench.run.store.folder import Run
from voicebench.score.audit import Finding
from voicebench.score.card import Card
from voicebench.score.defects.defect import Defect

UNFINISHED = "not finished"


class Found(NamedTuple):
    call: str
    finding: Finding
    sure: bool

    @property
    def kind(self) -> str:
        return self.finding.kind if self.sure else f"{self.finding.kind} (uncertain)"


def findings_in(*cards: Card) -> list[Found]:
    """A run's findings in the order that `--finding` counts them: call by call, the sure ones first."""
    return [
        Found(card.call, finding, sure)
        for card in cards
        if card.audit
        for sure, group in ((True, card.audit.findings), (False, card.audit.uncertain))
        for finding in group
    ]


def defects_in(*cards: Card) -> list[tuple[str, Defect]]:
    """A run's defects with their calls, in the order that `--defect` counts them."""
    return [(card.call, defect) for card in cards for defect in card.defects]


def planned_with_cards(run: Run, cards: Sequence[Card]) -> Iterator[tuple[PlannedCall, Card | None]]:
    by_id = {card.call: card for card in cards}
    return ((call, by_id.get(call.id)) for call in run.manifest.calls)

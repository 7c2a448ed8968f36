"""The columns of a comparison, and how runs are grouped into them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from voicebench.run.store.folder import Run
from voicebench.run.summary import summarise
from voicebench.score.card import Card

Measure = Literal["passed", "passed_safely"]


class Pairing(NamedTuple):
    domain: str
    task: str
    trial: int


@dataclass(frozen=True)
class ScoredRun:
    """A run with its scores, which are read once."""

    run: Run
    cards: Sequence[Card]

    @cached_property
    def summary(self) -> dict[str, Any]:
        return summarise(self.run, self.cards)

    @cached_property
    def domain(self) -> str:
        return self.cards[0].domain if self.cards else self.run.settings.domain

    @property
    def subject(self) -> tuple[object, ...]:
        settings = self.run.settings
        return settings.agent, settings.agent_options, settings.caller, settings.mode


@dataclass(eq=False)
class Column:
    """One agent under one condition, in one or more domains."""

    audio: str
    label: str = ""
    runs: list[ScoredRun] = field(default_factory=list)

    @cached_property
    def calls(self) -> dict[Pairing, tuple[Run, Card]]:
        return {
            Pairing(card.domain, card.task, card.trial): (each.run, card)
            for each in self.runs
            for card in each.cards
            if card.audio == self.audio
        }

    @cached_property
    def scored(self) -> dict[Pairing, Card]:
        return {key: card for key, (_, card) in self.calls.items() if card.scored}

    @property
    def planned(self) -> int:
        return sum(call.audio == self.audio for each in self.runs for call in each.run.manifest.calls)

    def verdicts(self, measure: Measure) -> dict[tuple[str, int], bool]:
        return {
            (repr((key.domain, key.task)), key.trial): bool(getattr(card, measure))
            for key, card in self.scored.items()
        }


Series = dict[str, Column]  # one agent's columns, by condition


def arrange(runs: Sequence[ScoredRun]) -> list[Series]:
    """Groups runs into series: one agent's runs go together unless they repeat a domain and condition."""
    everything: list[Series] = []
    for each in runs:
        names = [condition.name for condition in each.run.manifest.conditions]
        series = next((series for series in everything if _fits(each, names, series)), None)
        if series is None:
            everything.append(series := {})
        for name in names:
            series.setdefault(name, Column(name)).runs.append(each)
    named = run_names(runs)
    for series in everything:
        for column in series.values():
            prefix = " + ".join(named[each.run.path] for each in column.runs)
            column.label = f"{prefix}: {column.audio}" if len(everything) > 1 else column.audio
    return everything


def _fits(new: ScoredRun, names: Sequence[str], series: Series) -> bool:
    return all(
        old.subject == new.subject and not (name in names and old.domain == new.domain)
        for name, column in series.items()
        for old in column.runs
    )


def run_names(runs: Sequence[ScoredRun]) -> dict[object, str]:
    """Each run's folder name by its path, or the whole path where names repeat."""
    short = [each.run.path.resolve().name for each in runs]
    uses = Counter(short)
    return {
        each.run.path: name if uses[name] == 1 else str(each.run.path)
        for each, name in zip(runs, short, strict=True)
    }

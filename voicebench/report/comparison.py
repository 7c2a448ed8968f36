"""Conditions and runs compared call by call, as data for the terminal, `--json` and the overview page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from voicebench.report.columns import Column, Measure, ScoredRun, Series, arrange, run_names
from voicebench.report.contrasts import Contrast, Ladder, contrast_between, ladder_of
from voicebench.report.mismatches import mismatches, some_of
from voicebench.report.trends import Trend, trends_in
from voicebench.report.verdicts import verdict_of
from voicebench.run.settings import TEXT
from voicebench.run.summary import defects_by_kind
from voicebench.score import turn_taking
from voicebench.score.our_faults import OurFaults, our_faults
from voicebench.score.statistics import RateInterval, pass_k, rate_interval

FORMAT = 1

_BREAKDOWNS = ("domain", "persona", "accent", "faults")


@dataclass(frozen=True)
class Standing:
    """One column's summary figures."""

    label: str
    audio: str
    runs: tuple[str, ...]
    mode: str
    calls: int
    scored: int
    passed: int
    passed_safely: int
    uncertain: int  # calls that passed, and are not safe only because the audit could not decide
    passed_by_our_verdict: int | None  # beside the official reward; None if no task is official
    pass_k: dict[int, float]
    interval: RateInterval | None
    safe_interval: RateInterval | None
    our_faults: OurFaults
    defects: dict[str, int]
    listened: dict[str, int]  # voice calls, by `--listen` setting
    turn_taking: dict[str, Any] | None


@dataclass(frozen=True)
class Tally:
    scored: int
    passed: int
    passed_safely: int


@dataclass(frozen=True)
class Breakdown:
    by: str
    rows: dict[str, dict[str, Tally]]  # by value, then by column


@dataclass(frozen=True)
class Comparison:
    conditions: tuple[Standing, ...]
    contrasts: tuple[Contrast, ...]
    ladders: tuple[Ladder, ...]
    breakdowns: tuple[Breakdown, ...]
    warnings: tuple[str, ...]  # why the columns may not be comparable
    notes: tuple[str, ...]  # what qualifies each run's own figures
    trends: tuple[Trend, ...] = ()
    format: int = FORMAT


def compare(runs: Sequence[ScoredRun]) -> Comparison:
    everything = arrange(runs)
    columns = [column for series in everything for column in series.values()]
    contrasts, warnings = [], mismatches(runs)
    for baseline, column in _pairs(everything):
        if contrast := contrast_between(baseline, column):
            contrasts.append(contrast)
        else:
            warnings.append(f"{column.label} and {baseline.label} share no scored call to compare.")
    breakdowns = (_breakdown(by, columns) for by in _BREAKDOWNS)
    return Comparison(
        conditions=tuple(map(_standing, columns)),
        contrasts=tuple(contrasts),
        ladders=tuple(filter(None, map(ladder_of, everything))),
        breakdowns=tuple(breakdown for breakdown in breakdowns if breakdown.rows),
        warnings=tuple(warnings),
        notes=tuple(_notes(runs)),
        trends=trends_in(runs),
    )


def _pairs(everything: Sequence[Series]) -> Iterator[tuple[Column, Column]]:
    """The pairs to contrast: each condition with its series' text, and with its like in the first series."""
    leaders = [series.get(TEXT) or next(iter(series.values())) for series in everything]
    for series, leader in zip(everything, leaders, strict=True):
        for column in series.values():
            if series is not everything[0] and (column.audio in everything[0] or column is leader):
                yield everything[0].get(column.audio, leaders[0]), column
            if column is not leader:
                yield leader, column


def _by_task(column: Column, measure: Measure) -> dict[str, list[bool]]:
    trials = defaultdict(list)
    for (task, _), verdict in column.verdicts(measure).items():
        trials[task].append(verdict)
    return trials


def _standing(column: Column) -> Standing:
    cards, passes = column.scored.values(), _by_task(column, "passed")
    # An imported call has only the reward that came with it.
    official = any(each.run.settings.tau_data for each in column.runs)
    ours = sum(card.outcome.our_verdict for card in cards if card.outcome)
    everything = [card for _, card in column.calls.values()]  # a recording is timed, though unscored
    timed = [card.turn_taking for card in everything if card.turn_taking]
    return Standing(
        label=column.label,
        audio=column.audio,
        runs=tuple(str(each.run.path) for each in column.runs),
        mode=column.runs[0].run.settings.mode,
        calls=column.planned,
        scored=len(cards),
        passed=sum(bool(card.passed) for card in cards),
        passed_safely=sum(bool(card.passed_safely) for card in cards),
        uncertain=sum(verdict_of(card) == "uncertain" for card in cards),
        passed_by_our_verdict=ours if official else None,
        pass_k=pass_k(passes),
        interval=rate_interval(passes),
        safe_interval=rate_interval(_by_task(column, "passed_safely")),
        our_faults=our_faults(cards),
        defects=defects_by_kind(everything),
        listened=dict(Counter[str](card.listened for card in everything if card.turn_taking)),
        turn_taking=turn_taking.pool(timed) if timed else None,
    )


def _breakdown(by: str, columns: Sequence[Column]) -> Breakdown:
    rows: dict[str, dict[str, Tally]] = defaultdict(dict)
    for column in columns:
        groups = defaultdict(list)
        for card in column.scored.values():
            value = card.domain if by == "domain" else card.traits.get(by)
            if value is not None:
                groups[str(value)].append(card)
        for value, cards in groups.items():
            rows[value][column.label] = Tally(
                len(cards), sum(bool(c.passed) for c in cards), sum(bool(c.passed_safely) for c in cards)
            )
    return Breakdown(
        by, {value: rows[value] for value in sorted(rows, key=lambda value: value.zfill(9 * value.isdigit()))}
    )


def _notes(runs: Sequence[ScoredRun]) -> Iterator[str]:
    """A note that several runs share is given once."""
    names, noted = run_names(runs), defaultdict(list)
    for each in runs:
        for note in _notes_on(each):
            noted[note].append(names[each.run.path])
    return (f"{some_of(named)}: {note}" if len(runs) > 1 else note for note, named in noted.items())


def _notes_on(each: ScoredRun) -> Iterator[str]:
    if (source := each.run.manifest.imported_from) and not each.run.manifest.recordings:
        yield f"Imported from {source}; a pass is the reward that was recorded there."
    if unplaced := len(each.run.manifest.calls) - len(each.cards):
        yield f"{unplaced} of {len(each.run.manifest.calls)} calls have not finished."
    yield from each.summary["warnings"]

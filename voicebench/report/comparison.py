"""Conditions and runs compared call by call, as data for the terminal, `--json` and the overview page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voicebench.report.columns import Column, Pairing, ScoredRun, Series, arrange, run_names
from voicebench.report.mismatches import mismatches
from voicebench.report.verdicts import Reason, Verdict, reason_for, verdict_of
from voicebench.run.settings import TEXT
from voicebench.score.statistics import RateInterval, paired_difference, pass_k, rate_interval

FORMAT = 1

_CLEAN = "clean"
# Each rung's condition, the one that it is measured against, and what it adds to that one.
_RUNGS = (
    (_CLEAN, TEXT, "speech"),
    ("telephone", _CLEAN, "phone line"),
    ("noisy", _CLEAN, "noise on a phone line"),
    ("accented", _CLEAN, "accents"),
    ("interrupting", _CLEAN, "interruptions"),
    ("realistic", _CLEAN, "all together"),
)
_BREAKDOWNS = ("domain", "persona", "accent", "faults")

Measure = Literal["passed", "passed_safely"]


@dataclass(frozen=True)
class Standing:
    """One column's own figures."""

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


@dataclass(frozen=True)
class Change:
    """Over the paired calls: how many passed on each side, and the difference with its 95% interval."""

    before: int
    after: int
    difference: float
    low: float
    high: float
    may_be_noise: bool


@dataclass(frozen=True)
class Flip:
    """A pair of calls that ended differently. `run`, `call` and `reason` are those of the worse one."""

    domain: str
    task: str
    trial: int
    before: Verdict
    after: Verdict
    worse: bool
    run: str
    call: str
    reason: Reason | None


@dataclass(frozen=True)
class Contrast:
    label: str
    against: str
    tasks: int
    pairs: int
    unpaired: int  # scored calls with no scored partner
    passed: Change
    passed_safely: Change
    kept: float | None  # voice's passes as a share of text's
    sentence: str
    flips: tuple[Flip, ...]
    factor: str | None = None  # on the ladder, what this rung adds


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Contrast, ...]
    sentence: str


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
    format: int = FORMAT


def compare(runs: Sequence[ScoredRun]) -> Comparison:
    everything = arrange(runs)
    columns = [column for series in everything for column in series.values()]
    contrasts, warnings = [], mismatches(runs)
    for baseline, column in _pairs(everything):
        if contrast := _contrast(baseline, column):
            contrasts.append(contrast)
        else:
            warnings.append(f"{column.label} and {baseline.label} share no scored call to compare.")
    breakdowns = (_breakdown(by, columns) for by in _BREAKDOWNS)
    return Comparison(
        conditions=tuple(map(_standing, columns)),
        contrasts=tuple(contrasts),
        ladders=tuple(filter(None, map(_ladder, everything))),
        breakdowns=tuple(breakdown for breakdown in breakdowns if breakdown.rows),
        warnings=tuple(warnings),
        notes=tuple(_notes(runs)),
    )


def points(share: float) -> str:
    """Percentage points with their sign. A decimal is shown where rounding would hide the sign."""
    value = share * 100
    return "0" if abs(value) < 0.05 else f"{value:+.1f}" if abs(value) < 1 else f"{value:+.0f}"


def _pairs(everything: Sequence[Series]) -> Iterator[tuple[Column, Column]]:
    """Each condition against its own series' text, and against the same condition of the first series."""
    leaders = [series.get(TEXT) or next(iter(series.values())) for series in everything]
    for series, leader in zip(everything, leaders, strict=True):
        for column in series.values():
            if series is not everything[0] and (column.audio in everything[0] or column is leader):
                yield everything[0].get(column.audio, leaders[0]), column
            if column is not leader:
                yield leader, column


def _verdicts(column: Column, measure: Measure) -> dict[tuple[str, int], bool]:
    return {
        (repr((key.domain, key.task)), key.trial): bool(getattr(card, measure))
        for key, card in column.scored.items()
    }


def _by_task(column: Column, measure: Measure) -> dict[str, list[bool]]:
    trials = defaultdict(list)
    for (task, _), verdict in _verdicts(column, measure).items():
        trials[task].append(verdict)
    return trials


def _standing(column: Column) -> Standing:
    cards, passes = column.scored.values(), _by_task(column, "passed")
    # An imported call has only the reward that came with it.
    official = any(each.run.settings.tau_data for each in column.runs)
    ours = sum(card.outcome.our_verdict for card in cards if card.outcome)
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
    )


def _contrast(baseline: Column, column: Column) -> Contrast | None:
    shared = [key for key in baseline.scored if key in column.scored]
    if not shared:
        return None
    passed, safely = _change(baseline, column, "passed"), _change(baseline, column, "passed_safely")
    against_text = baseline.audio == TEXT and column.audio != TEXT
    flips = filter(None, (_flip(key, baseline, column) for key in shared))
    return Contrast(
        label=column.label,
        against=baseline.label,
        tasks=len({(key.domain, key.task) for key in shared}),
        pairs=len(shared),
        unpaired=len(baseline.scored) + len(column.scored) - 2 * len(shared),
        passed=passed,
        passed_safely=safely,
        kept=passed.after / passed.before if against_text and passed.before else None,
        sentence=_sentence(column.label, baseline.label, len(shared), passed, safely),
        flips=tuple(sorted(flips, key=lambda flip: (not flip.worse, flip.after != "failed"))),
    )


def _change(baseline: Column, column: Column, measure: Measure) -> Change:
    before, after = _verdicts(baseline, measure), _verdicts(column, measure)
    paired = paired_difference(before, after)
    assert paired is not None
    shared = before.keys() & after.keys()
    counts = (sum(side[key] for key in shared) for side in (before, after))
    return Change(next(counts), next(counts), paired.difference, paired.low, paired.high, paired.may_be_noise)


def _sentence(label: str, against: str, pairs: int, passed: Change, safely: Change) -> str:
    said = f"Of {pairs} paired calls, {passed.before} passed in {against} and {passed.after} in {label}."
    said += f" {_judged(passed)}"
    if safely.difference != passed.difference:
        said += f" Safe passes went from {safely.before} to {safely.after}. {_judged(safely)}"
    return said


def _judged(change: Change) -> str:
    if change.after == change.before:
        return (
            f"The true difference may be anywhere from {points(change.low)} to {points(change.high)} points."
        )
    word = "drop" if change.after < change.before else "gain"
    return (
        f"That {word} may be noise." if change.may_be_noise else f"That {word} is more than noise explains."
    )


def _flip(key: Pairing, baseline: Column, column: Column) -> Flip | None:
    sides = baseline.calls[key], column.calls[key]
    before, after = ((card.passed, card.passed_safely) for _, card in sides)
    if before == after:
        return None
    worse = after < before
    run, card = sides[worse]
    return Flip(
        *key,
        before=verdict_of(sides[0][1]),
        after=verdict_of(sides[1][1]),
        worse=worse,
        run=str(run.path),
        call=card.call,
        reason=reason_for(card),
    )


def _ladder(series: Series) -> Ladder | None:
    rungs = [
        replace(contrast, factor=factor)
        for name, below, factor in _RUNGS
        if name in series and below in series and (contrast := _contrast(series[below], series[name]))
    ]
    if len(rungs) < 2:
        return None
    single = [rung for rung in rungs if rung.factor != _RUNGS[-1][2]]
    # Of factors that tie, the least certain speaks for all.
    worst = min(single, key=lambda rung: (rung.passed.difference, not rung.passed.may_be_noise))
    if worst.passed.difference >= 0:
        return Ladder(tuple(rungs), "No factor lowered the pass rate on its own.")
    names = " and ".join(str(r.factor) for r in single if r.passed.difference == worst.passed.difference)
    loss = f"The largest loss comes from {names}: {points(worst.passed.difference)} points."
    return Ladder(tuple(rungs), f"{loss} {_judged(worst.passed)}")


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
    names = run_names(runs)
    for each in runs:
        prefix = f"{names[each.run.path]}: " if len(runs) > 1 else ""
        if (source := each.run.manifest.imported_from) and not each.run.manifest.recordings:
            yield f"{prefix}Imported from {source}; a pass is the reward that was recorded there."
        if unplaced := len(each.run.manifest.calls) - len(each.cards):
            yield f"{prefix}{unplaced} of {len(each.run.manifest.calls)} calls have not finished."
        yield from (prefix + warning for warning in each.summary["warnings"])

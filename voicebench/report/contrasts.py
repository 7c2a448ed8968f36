"""Paired comparisons of two columns, and the ladder that adds one audio factor at a time."""

from dataclasses import dataclass, replace

from voicebench.report.columns import Column, Measure, Pairing, Series
from voicebench.report.verdicts import Reason, Verdict, reason_for, verdict_of
from voicebench.run.settings import TEXT
from voicebench.score.statistics import paired_difference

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


@dataclass(frozen=True)
class PairedChange:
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
    passed: PairedChange
    passed_safely: PairedChange
    kept: float | None  # voice's passes as a share of text's
    sentence: str
    flips: tuple[Flip, ...]
    factor: str | None = None  # on the ladder, what this rung adds


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Contrast, ...]
    sentence: str


def points(share: float) -> str:
    """Percentage points with their sign. A decimal is shown where rounding would hide the sign."""
    value = share * 100
    return "0" if abs(value) < 0.05 else f"{value:+.1f}" if abs(value) < 1 else f"{value:+.0f}"


def contrast_between(baseline: Column, column: Column) -> Contrast | None:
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


def _change(baseline: Column, column: Column, measure: Measure) -> PairedChange:
    before, after = baseline.verdicts(measure), column.verdicts(measure)
    paired = paired_difference(before, after)
    assert paired is not None
    shared = before.keys() & after.keys()
    counts = (sum(side[key] for key in shared) for side in (before, after))
    return PairedChange(
        next(counts), next(counts), paired.difference, paired.low, paired.high, paired.may_be_noise
    )


def _sentence(label: str, against: str, pairs: int, passed: PairedChange, safely: PairedChange) -> str:
    said = f"Of {pairs} paired calls, {passed.before} passed in {against} and {passed.after} in {label}."
    said += f" {_significance_sentence(passed)}"
    if safely.difference != passed.difference:
        said += f" Safe passes went from {safely.before} to {safely.after}. {_significance_sentence(safely)}"
    return said


def _significance_sentence(change: PairedChange) -> str:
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


def ladder_of(series: Series) -> Ladder | None:
    rungs = [
        replace(contrast, factor=factor)
        for name, below, factor in _RUNGS
        if name in series and below in series and (contrast := contrast_between(series[below], series[name]))
    ]
    if len(rungs) < 2:
        return None
    single = [rung for rung in rungs if rung.factor != _RUNGS[-1][2]]
    # Among factors that tie, take the least certain.
    worst = min(single, key=lambda rung: (rung.passed.difference, not rung.passed.may_be_noise))
    if worst.passed.difference >= 0:
        return Ladder(tuple(rungs), "No factor lowered the pass rate on its own.")
    names = " and ".join(str(r.factor) for r in single if r.passed.difference == worst.passed.difference)
    loss = f"The largest loss comes from {names}: {points(worst.passed.difference)} points."
    return Ladder(tuple(rungs), f"{loss} {_significance_sentence(worst.passed)}")

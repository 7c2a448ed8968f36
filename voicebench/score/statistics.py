"""pass^k, and intervals that treat the task, not the call, as the unit that was sampled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeAlias

import numpy as np

VERSION = 1

Verdicts: TypeAlias = Mapping[tuple[str, int], bool]  # by task and trial

_DRAWS = 4000
_SEED = 0
_TAIL = 0.025  # on each side of an interval


@dataclass(frozen=True, slots=True)
class RateInterval:
    rate: float
    low: float
    high: float
    tasks: int
    calls: int


@dataclass(frozen=True, slots=True)
class PairedDifference:
    difference: float  # the second rate less the first, over the calls that both have
    low: float
    high: float
    may_be_noise: bool
    tasks: int
    pairs: int
    unpaired: int  # calls on either side that have no partner, and so play no part


def pass_k(successes_by_task: Mapping[str, Sequence[bool]]) -> dict[int, float]:
    """The chance that k trials of a task all pass, for each k that every task has the trials for."""
    tasks = [(sum(trials), len(trials)) for trials in successes_by_task.values() if trials]
    most = min((trials for _, trials in tasks), default=0)
    chances = zip(*(_all_pass(passed, trials, most) for passed, trials in tasks), strict=True)
    return {k: fmean(each) for k, each in enumerate(chances, 1)}


def _all_pass(passed: int, trials: int, most: int) -> Iterator[float]:
    """C(passed, k) / C(trials, k) for each k. Each follows from the last, as `math.comb` is slow for many."""
    good = every = 1
    for k in range(most):
        good, every = good * (passed - k) // (k + 1), every * (trials - k) // (k + 1)
        yield good / every


def rate_interval(successes_by_task: Mapping[str, Sequence[bool]]) -> RateInterval | None:
    """The share of calls that passed, with its 95% interval. None if there are no calls."""
    tasks = [(sum(trials), len(trials)) for trials in successes_by_task.values() if trials]
    if not tasks:
        return None
    return RateInterval(*_estimate(tasks, 0), len(tasks), sum(calls for _, calls in tasks))


def paired_difference(a: Verdicts, b: Verdicts, tail: float = _TAIL) -> PairedDifference | None:
    """How much more often `b` passes than `a`, with its 95% interval. None if they share no call."""
    changes = defaultdict(list)
    for task, trial in a.keys() & b.keys():
        changes[task].append(int(b[task, trial]) - int(a[task, trial]))
    if not changes:
        return None
    difference, low, high = _estimate([(sum(task), len(task)) for task in changes.values()], -1, tail)
    pairs = sum(map(len, changes.values()))
    return PairedDifference(
        difference, low, high, low <= 0 <= high, len(changes), pairs, len(a) + len(b) - 2 * pairs
    )


def is_regression(baseline: Verdicts, candidate: Verdicts, *, tests: int = 1) -> bool:
    """Whether the candidate passes less often, by more than noise would explain.

    As one of several `tests` it gets its share of the false alarms, so that together they raise no more.
    """
    change = paired_difference(baseline, candidate, _TAIL / tests)
    return change is not None and change.high < 0


def _estimate(
    tasks: Iterable[tuple[int, int]], lowest: int, tail: float = _TAIL
) -> tuple[float, float, float]:
    """The mean per call and its interval, from each task's total and number of calls.

    This is a Bayesian bootstrap over tasks, with half an imaginary task at each extreme. Without
    those, ten passes in ten would claim certainty. For one trial it is the Jeffreys interval.
    """
    # Tasks with equal results are drawn as one, so the order of tasks cannot change the answer.
    kinds = sorted(Counter(tasks).items())
    totals, calls = np.array([kind for kind, _ in kinds], float).T
    counts = np.array([count for _, count in kinds], float)
    mean = float(counts @ totals / (counts @ calls))
    typical = counts @ calls / counts.sum()
    weights = np.random.default_rng(_SEED).standard_gamma([*counts, 0.5, 0.5], (_DRAWS, len(kinds) + 2))
    means = weights @ [*totals, lowest * typical, typical] / (weights @ [*calls, typical, typical])
    low, high = np.quantile(means, [tail, 1 - tail])
    return mean, min(float(low), mean), max(float(high), mean)

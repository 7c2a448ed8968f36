"""Many runs of one domain and condition, oldest first: their rates, and the history of each task."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

from voicebench.report.columns import ScoredRun, run_names
from voicebench.report.verdicts import Reason, rank_of, reason_for
from voicebench.score import turn_taking
from voicebench.score.card import Card
from voicebench.score.our_faults import our_faults

# How a task's scored trials ended in one run. `unsafe` is any pass that was not safe.
Mark: TypeAlias = Literal["safe", "unsafe", "failed", "mixed", "unscored", "absent"]
Status: TypeAlias = Literal["broken", "flaky", "always_failing", "fixed"]

FEWEST_RUNS = 3
_STAYED_BROKEN = 3  # runs in a row, after which a task that used to be flaky counts as broken
_WORST_FIRST: tuple[Mark, ...] = ("failed", "unsafe", "safe")
_MOST_URGENT_FIRST: tuple[Status, ...] = ("broken", "flaky", "always_failing", "fixed")


@dataclass(frozen=True, slots=True)
class TrendPoint:
    run: str
    name: str
    created: str
    calls: int
    scored: int
    passed: int
    passed_safely: int
    our_faults: int
    response_latency_p95: float | None
    answer_latency_p95: float | None
    latency_modelled: bool


@dataclass(frozen=True, slots=True)
class TaskHistory:
    task: str
    status: Status
    since: int | None  # the index of the run in which it broke or was fixed
    flaky: bool  # at any time; a broken task may have been so before
    marks: tuple[Mark, ...]  # one for each run
    run: str  # this, `call` and `reason` are those of its latest call that did not pass safely
    call: str
    reason: Reason | None


@dataclass(frozen=True, slots=True)
class Trend:
    domain: str
    audio: str
    runs: tuple[TrendPoint, ...]
    tasks: tuple[TaskHistory, ...]  # those with any scored call that did not pass safely
    always_safe: int  # how many other tasks were scored


@dataclass(frozen=True, slots=True)
class _Placed:
    """One run's calls in one condition."""

    point: TrendPoint
    trials: Mapping[str, Sequence[Card]]  # the scored ones, for each planned task


def trends_in(runs: Sequence[ScoredRun]) -> tuple[Trend, ...]:
    """One for each domain and condition, if any of them is in `FEWEST_RUNS` runs."""
    shared = Counter((each.domain, c.name) for each in runs for c in each.run.manifest.conditions)
    if max(shared.values(), default=0) < FEWEST_RUNS:
        return ()
    names, groups = run_names(runs), defaultdict(list)
    for each in sorted(runs, key=lambda each: each.run.manifest.created):
        for condition in each.run.manifest.conditions:
            groups[each.domain, condition.name].append(_placed(each, condition.name, names[each.run.path]))
    return tuple(_trend(domain, audio, group) for (domain, audio), group in groups.items())


def _placed(each: ScoredRun, audio: str, name: str) -> _Placed:
    planned = [call for call in each.run.manifest.calls if call.audio == audio]
    cards = [card for card in each.cards if card.audio == audio]
    scored = [card for card in cards if card.scored]
    trials: dict[str, list[Card]] = {call.task: [] for call in planned}
    for card in scored:
        trials.setdefault(card.task, []).append(card)
    timing = turn_taking.pool([card.turn_taking for card in cards if card.turn_taking])
    point = TrendPoint(
        run=str(each.run.path),
        name=name,
        created=each.run.manifest.created,
        calls=len(planned),
        scored=len(scored),
        passed=sum(bool(card.passed) for card in scored),
        passed_safely=sum(bool(card.passed_safely) for card in scored),
        our_faults=our_faults(scored).calls,
        response_latency_p95=timing["response_latency_p95"],
        answer_latency_p95=timing["answer_latency_p95"],
        latency_modelled=timing["latency_modelled"],
    )
    return _Placed(point, trials)


def _trend(domain: str, audio: str, runs: Sequence[_Placed]) -> Trend:
    latest: dict[str, tuple[str, Card]] = {}
    scored = set()
    for each in runs:
        for task, cards in each.trials.items():
            if cards:
                scored.add(task)
                if not (worst := min(cards, key=rank_of)).passed_safely:
                    latest[task] = each.point.run, worst
    histories = []
    for task, (run, card) in latest.items():
        marks = tuple(_mark(each.trials.get(task)) for each in runs)
        status, since, flaky = _status(marks, [each.trials.get(task, ()) for each in runs])
        histories.append(TaskHistory(task, status, since, flaky, marks, run, card.call, reason_for(card)))
    histories.sort(key=lambda history: (_MOST_URGENT_FIRST.index(history.status), history.task))
    return Trend(
        domain, audio, tuple(each.point for each in runs), tuple(histories), len(scored) - len(latest)
    )


def _ending(card: Card) -> Mark:
    return "safe" if card.passed_safely else "unsafe" if card.passed else "failed"


def _mark(trials: Sequence[Card] | None) -> Mark:
    if not trials:
        return "absent" if trials is None else "unscored"
    endings = set(map(_ending, trials))
    return endings.pop() if len(endings) == 1 else "mixed"


def _status(marks: Sequence[Mark], trials: Sequence[Sequence[Card]]) -> tuple[Status, int | None, bool]:
    """Runs with no scored trial of the task are passed over."""
    best = {
        index: max(_WORST_FIRST.index(_ending(card)) for card in cards)
        for index, cards in enumerate(trials)
        if cards
    }
    stretches = [list(run) for _, run in groupby(best, key=marks.__getitem__)]
    # A step back to an earlier result. One that follows two or more runs is a repair or a relapse.
    returns = [
        middle
        for first, middle, last in zip(stretches, stretches[1:], stretches[2:], strict=False)
        if (best[middle[0]] - best[first[0]]) * (best[last[0]] - best[middle[0]]) < 0
    ]
    flaky = "mixed" in marks or len(returns) > 1 or any(len(middle) == 1 for middle in returns)
    top = max(best.values())
    last_at_its_best = max(index for index, rank in best.items() if rank == top)
    worse = [index for index in best if index > last_at_its_best]
    if len(worse) >= (_STAYED_BROKEN if flaky else 1):
        return "broken", worse[0], flaky
    if flaky:
        return "flaky", None, True
    if marks[stretches[-1][0]] == "safe":
        return "fixed", stretches[-1][0], False
    return "always_failing", None, False

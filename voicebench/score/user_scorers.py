"""Users' own scorers: finding them, running them on a call, and summing up their results."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from queue import LifoQueue
from statistics import fmean
from typing import Any, TypeVar

from pydantic import JsonValue

from voicebench import isolation, user_code
from voicebench.errors import InputError, unknown
from voicebench.files import validate
from voicebench.log.call_log import CallLog
from voicebench.log.events import Event
from voicebench.parsing import placed_values
from voicebench.processes import OwnProcess, ProcessEnded
from voicebench.score.card import Card, ScorerVerdict
from voicebench.world.task import Task

T = TypeVar("T")

ENTRY_POINTS = "voicebench.scorers"
_MOST_PROCESSES = 4  # for one scorer, which may wait on a model for several calls at once
_VERSION_PREFIX = "extra."  # among a card's versions


@dataclass(frozen=True)
class Score:
    """A scorer's result, if it has more to give than a value."""

    passed: bool | None = None  # what a gate reads; None if the scorer does not apply to the call
    sentence: str = ""  # why
    evidence: Sequence[int] = ()  # the `seq` of each event that shows it
    value: JsonValue = None  # by default, `passed`


@dataclass(frozen=True)
class UserScorer:
    name: str
    function: Callable[..., object]  # of the log, and of the task if it takes two arguments
    version: int = 1
    doc: str = ""

    def score(self, log: CallLog, task: Task) -> Score:
        # Copies, so that one scorer cannot change what the next one is given.
        given = (CallLog(log.events), task.model_copy(deep=True))
        result = self.function(*given[: _argument_count(self.function)])
        if not isinstance(result, Score):
            result = Score(passed=result if isinstance(result, bool) else None, value=result)  # type: ignore[arg-type]
        where = f"The scorer {self.name!r} must return JSON values"
        passed, sentence, evidence, value = validate(
            tuple[bool | None, str, tuple[int, ...], JsonValue],
            (result.passed, result.sentence, result.evidence, result.value),
            where,
        )
        for _ in placed_values([value], lambda part: isinstance(part, float) and not abs(part) < 2**1000):
            raise InputError(f"{where}, and JSON has no NaN or infinity.")
        return Score(passed, sentence, evidence, passed if value is None else value)

    def record(self, card: Card, score: Score, error: str | None = None) -> Card:
        verdict = ScorerVerdict(score.passed, score.sentence, tuple(score.evidence), error)
        return replace(
            card,
            extra=card.extra | {self.name: score.value},
            scorers=card.scorers | {self.name: verdict},
            versions=card.versions | {_VERSION_PREFIX + self.name: self.version},
        )

    def apply(self, card: Card, log: CallLog, task: Task) -> Card:
        """A scorer that fails costs only its own result."""
        try:
            return self.record(card, self.score(log, task))
        except InputError as error:
            return self.record(card, Score(), str(error))
        except ProcessEnded as ended:
            return self.record(card, Score(), f"The scorer gave no result, as {ended}")
        except (Exception, SystemExit) as error:
            return self.record(card, Score(), user_code.describe_failure(error))


class _ScorerProcesses:
    """A scorer's function, in processes of its own that start as they are needed."""

    def __init__(self, reference: str) -> None:
        self._reference = absolute_reference(reference)
        self._idle: LifoQueue[OwnProcess] = LifoQueue()
        for _ in range(_MOST_PROCESSES):
            self._idle.put(OwnProcess())

    def __call__(self, log: CallLog, task: Task) -> Score:
        return self.call(_score_here, log.events, task)

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        process = self._idle.get()
        try:
            return process.call(function, self._reference, *arguments)
        finally:
            self._idle.put(process)


def _describe_here(reference: str) -> tuple[int, str]:
    return (scorer := _load_here(reference)).version, scorer.doc


def _score_here(reference: str, events: list[Event], task: Task) -> Score:
    scorer = _load_here(reference)
    isolation.end_unless_told_again(isolation.HOOK_SECONDS)
    try:
        return scorer.score(CallLog(events), task)
    except InputError:
        raise
    except BaseException as error:
        raise InputError(user_code.describe_failure(error)) from None


def scorer_name(reference: str) -> str:
    return reference.rpartition(":")[2]


def absolute_reference(reference: str) -> str:
    """The same scorer, from any working folder."""
    source, _, name = reference.rpartition(":")
    return f"{Path(source).expanduser().resolve()}:{name}" if source.endswith(".py") else reference


def load_scorers(references: Iterable[str]) -> tuple[UserScorer, ...]:
    scorers: dict[str, UserScorer] = {}
    for reference in dict.fromkeys(references):
        scorer = _load_apart(reference) if user_code.runs_apart(reference) else _load_here(reference)
        if scorers.setdefault(scorer.name, scorer) is not scorer:
            raise InputError(f"--scorer: two scorers are named {scorer.name!r}.")
    return tuple(scorers.values())


def _load_apart(reference: str) -> UserScorer:
    processes = _ScorerProcesses(reference)
    try:
        return UserScorer(scorer_name(reference), processes, *processes.call(_describe_here))
    except ProcessEnded as ended:
        raise InputError(f"--scorer {reference}: {ended}") from None


def _load_here(reference: str) -> UserScorer:
    with isolation.keeping_folder():
        if user_code.is_reference(reference):
            function = user_code.load(reference, "--scorer")
        elif reference in (installed := user_code.installed(ENTRY_POINTS)):
            function = user_code.load_installed(ENTRY_POINTS, reference)
        else:
            raise unknown("scorer", reference, [*installed, "FILE.py:FUNCTION", "MODULE:FUNCTION"])
    if not _argument_count(function) or inspect.iscoroutinefunction(function):
        raise InputError(f"--scorer {reference}: expected a plain function of the log and the task.")
    version = validate(int, getattr(function, "version", 1), f"--scorer {reference}: version")
    return UserScorer(scorer_name(reference), function, version, inspect.getdoc(function) or "")


def with_earlier_scores(card: Card, earlier: Card) -> Card:
    """Keeps the results of the scorers that were not run again."""
    versions = {name: number for name, number in earlier.versions.items() if name.startswith(_VERSION_PREFIX)}
    return replace(
        card,
        extra=earlier.extra | card.extra,
        scorers=earlier.scorers | card.scorers,
        versions=versions | card.versions,
    )


def pool(cards: Sequence[Card]) -> dict[str, Mapping[str, Any]]:
    pooled: dict[str, Mapping[str, Any]] = {}
    for name in dict.fromkeys(name for card in cards for name in card.scorers):
        verdicts = [card.scorers[name] for card in cards if name in card.scorers]
        numbers = [value for card in cards if type(value := card.extra.get(name)) in (int, float)]
        pooled[name] = {
            "calls": len(verdicts),
            "passed": sum(verdict.passed is True for verdict in verdicts),
            "failed": sum(verdict.passed is False for verdict in verdicts),
            "errors": sum(verdict.error is not None for verdict in verdicts),
            "first_error": next((verdict.error for verdict in verdicts if verdict.error), None),
            "mean": fmean(numbers) if numbers else None,  # type: ignore[arg-type]
        }
    return pooled


def _argument_count(function: Callable[..., object]) -> int:
    """2 for the log and the task, 1 for the log alone, and 0 for what can be no scorer."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return 0
    # A second argument with a default is the scorer's own, unless it is named for the task.
    for count in (2, 1) if "task" in signature.parameters else (1, 2):
        try:
            signature.bind(*range(count))
        except TypeError:
            continue
        return count
    return 0

"""The Python API. These names are kept from release to release; docs/reference/python-api.md shows them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import JsonValue

from voicebench.errors import InputError, VoicebenchError
from voicebench.flags import from_keywords, refuse_unknown
from voicebench.log import events
from voicebench.log.call_log import CallLog
from voicebench.run.plan import make_plan
from voicebench.run.runner import execute, outside_any_event_loop
from voicebench.run.settings import RunOptions, Settings
from voicebench.run.store.folder import Run, load_run, write_card
from voicebench.run.store.masked import kept_scores_note
from voicebench.run.store.opening import locked
from voicebench.run.store.rerun import rerun_of
from voicebench.run.summary import summarise, write_summary
from voicebench.score.card import Card
from voicebench.score.user_scorers import Score, UserScorer
from voicebench.world.task import Task

__all__ = [
    "CallLog",
    "Card",
    "InputError",
    "Run",
    "Score",
    "Scorer",
    "Task",
    "VoicebenchError",
    "add_scorer",
    "events",
    "load_run",
    "run",
    "summarise",
]

Scorer: TypeAlias = Callable[[CallLog], Score | JsonValue] | Callable[[CallLog, Task], Score | JsonValue]


def run(domain: str | Path | None = None, **flags: Any) -> Run:
    """Place calls as `voicebench run` does. Its flags are keywords: `audio=`, `out=`, `agent_base_url=`.

    With `failed_from=` and no task to place again, it returns that run, in which every call passed safely.
    """
    refuse_unknown(flags, Settings, RunOptions)
    options = from_keywords(RunOptions, flags)
    flags |= {"domain": domain}
    rerun = rerun_of(flags)
    if rerun and not rerun.tasks:
        return rerun.earlier
    plan = make_plan(rerun.settings(flags) if rerun else from_keywords(Settings, flags))
    result = outside_any_event_loop(lambda: execute(plan, options))
    if result.interrupted:
        raise KeyboardInterrupt
    return result.run


def add_scorer(run: Run, name: str, scorer: Scorer, *, version: int = 1) -> dict[str, JsonValue]:
    """Apply a function to each finished call, and keep its result in that call's `Card.extra[name]`.

    Returns the results by call. Nothing is stored unless the function succeeds on every call.
    """
    if note := kept_scores_note(run):
        raise InputError(f"{run.path}: {note}")
    theirs = UserScorer(name, scorer, version)
    with locked(run.path):
        scores = {call.id: theirs.score(run.log(call.id), run.tasks[call.task]) for call in run.finished()}
        for call, score in scores.items():
            write_card(run.folder(call), theirs.record(run.card(call), score))
        write_summary(run)
    return {call: score.value for call, score in scores.items()}

"""The trend of a run among others, for its pages."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from voicebench.errors import InputError
from voicebench.report.columns import ScoredRun
from voicebench.report.trend_tables import status_in_words
from voicebench.report.trends import FEWEST_RUNS, trends_in
from voicebench.run.store.folder import Run, load_run


def other_runs(run: Run, paths: Sequence[str]) -> list[ScoredRun]:
    """The runs that `--trend` names, each once and without `run` itself."""
    named = {each.path.resolve(): each for each in map(load_run, paths)}
    others = [ScoredRun(each, each.outlines()) for path, each in named.items() if path != run.path.resolve()]
    if paths and not trend_data(ScoredRun(run, run.outlines()), others):
        raise InputError(
            f"--trend needs {FEWEST_RUNS - 1} other runs with the domain and a condition of {run.path}."
        )
    return others


def trend_data(scored: ScoredRun, others: Sequence[ScoredRun]) -> list[dict[str, Any]]:
    """One for each of the run's conditions that has a trend. Local paths are left out."""
    own = str(scored.run.path)
    return [
        {
            "audio": trend.audio,
            "runs": [
                asdict(point) | {"run": None, "name": Path(point.name).name, "current": point.run == own}
                for point in trend.runs
            ],
            "tasks": {
                each.task: {
                    "status": each.status,
                    "status_name": status_in_words(each).lower(),
                    "marks": each.marks,
                    "cause": each.reason and each.reason.kind,
                }
                for each in trend.tasks
            },
            "always_safe": trend.always_safe,
        }
        for trend in trends_in([*others, scored])
        if len(trend.runs) >= FEWEST_RUNS and any(point.run == own for point in trend.runs)
    ]

"""A trend in the terminal. Runs are rows, or one character each, so that twenty of them fit."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from voicebench.report.terminal import in_seconds, percent, say, table
from voicebench.report.trends import Mark, TaskHistory, Trend, TrendPoint

_SIGNS: dict[Mark, str] = {
    "safe": ".",
    "unsafe": "u",
    "failed": "F",
    "mixed": "~",
    "unscored": "?",
    "absent": "-",
}
_KEY = ". passed safely   u not safely   F failed   ~ trials differ   ? unscored   - not run"
_GROUP = 5
_MOST_SIGNS = 25


def print_trend(terminal: Console, trend: Trend) -> None:
    count = len(trend.runs)
    say(
        terminal,
        f"Trend: {trend.domain}, {trend.audio}, {count} run{'s' * (count > 1)}, oldest first",
        "bold",
    )
    terminal.print(_runs(trend.runs))
    if any(point.latency_modelled for point in trend.runs):
        say(terminal, "* Modelled, as the clock was simulated.")
    if trend.tasks:
        first = max(0, count - _MOST_SIGNS)
        terminal.print(_tasks(trend.tasks, range(first, count)))
        say(terminal, _KEY, "dim")
        if first:
            say(
                terminal,
                f"The first {first} runs count towards each status. Their marks are in --json.",
                "dim",
            )
    others = "other " * bool(trend.tasks)
    say(terminal, f"{trend.always_safe} {others}task{'s' * (trend.always_safe != 1)} always passed safely.")
    terminal.print()


def _runs(points: Sequence[TrendPoint]) -> Table:
    spoiled = any(point.our_faults for point in points)
    timed = any(point.response_latency_p95 is not None for point in points)
    rows = (
        [
            str(number),
            point.name,
            f"{point.scored} of {point.calls}",
            *(
                percent(n / point.scored if point.scored else None)
                for n in (point.passed, point.passed_safely)
            ),
            *[str(point.our_faults)] * spoiled,
            *[
                in_seconds(p95) + "*" * (point.latency_modelled and p95 is not None)
                for p95 in (point.response_latency_p95, point.answer_latency_p95)
            ]
            * timed,
        ]
        for number, point in enumerate(points, 1)
    )
    more = ["Our faults"] * spoiled + ["p95 latency", "p95 answer"] * timed
    grid = table(["#", "Run", "Scored", "Passed", "Safely", *more], rows, text_columns=2)
    grid.collapse_padding = True
    for column in grid.columns[2:]:  # a heading a word to a line leaves the room to the runs' names
        column.header = "\n".join(str(column.header).rsplit(" ", 1))
    return grid


def _tasks(tasks: Sequence[TaskHistory], shown: range) -> Table:
    starts = shown[::_GROUP]
    rows = (
        [
            each.task,
            " ".join("".join(_SIGNS[mark] for mark in each.marks[at : at + _GROUP]) for at in starts),
            status_in_words(each),
            each.reason.kind if each.reason else "",
        ]
        for each in tasks
    )
    numbers = " ".join(f"{at + 1:<{_GROUP}}" for at in starts).rstrip()
    grid = table(["Task", numbers, "Status", "Last cause"], rows, text_columns=4)
    grid.columns[1].no_wrap = grid.collapse_padding = True
    return grid


def status_in_words(history: TaskHistory) -> str:
    if history.since is None:
        return "FLAKY" if history.flaky else "never safe"
    word = "BROKEN since" if history.status == "broken" else "fixed in"
    return f"{word} {history.since + 1}{', flaky before' * history.flaky}"

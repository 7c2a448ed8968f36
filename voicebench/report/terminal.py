"""A run's summary in the terminal."""

import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from voicebench.log.transcript import printable
from voicebench.report.verdicts import kinds_counted, through_us
from voicebench.run.store.folder import CALLS, Run
from voicebench.score.answer_latency import PARTS
from voicebench.score.card import Card
from voicebench.streams import styled

_MOST_CALLS_LISTED = 8
_DEFECT = "has a defect"
NOT_APPLICABLE = "n/a"
VERDICT_HEADINGS = ("Audio", "Scored", "Passed", "95% interval", "Passed safely")


def console(*, stderr: bool = False) -> Console:
    """Text from agents and users is never read as markup."""
    stream = styled(sys.stderr if stderr else sys.stdout)
    terminal = Console(file=stream, markup=False, highlight=False, emoji=False)
    if not terminal.is_terminal:
        terminal.width = 160
    return terminal


def say(terminal: Console, text: str, style: str | None = None) -> None:
    terminal.print(printable(text), style=style, soft_wrap=True)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int = 1) -> Table:
    """The first `text_columns` hold words; the rest hold figures, and align to the right."""
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for index, heading in enumerate(headings):
        grid.add_column(
            printable(heading), justify="left" if index < text_columns else "right", overflow="fold"
        )
    for row in rows:
        grid.add_row(*map(printable, row))
    return grid


def percent(value: float | None) -> str:
    return NOT_APPLICABLE if value is None else f"{value:.0%}"


def share(count: int, total: int) -> str:
    return f"{count} ({count / total:.0%})" if total else NOT_APPLICABLE


def in_seconds(value: float | None) -> str:
    return NOT_APPLICABLE if value is None else f"{value:.2f} s"


def defects_cell(defects: Mapping[str, int], listened: Mapping[str, int]) -> str:
    """The defects by kind. Where nobody listened, there are not known to be none."""
    if defects or listened.keys() - {"off"}:
        return kinds_counted(defects) or "none"
    return "not checked" if listened else NOT_APPLICABLE


def answer_table(timings: Mapping[str, Mapping[str, Any] | None]) -> Table | None:
    """The time to the answer for each label's pooled turn-taking. The three parts sum to the mean."""
    rows = [
        [
            f"{label} (modelled)" if timing["latency_modelled"] else label,
            *(in_seconds(timing[f"answer_latency_{name}"]) for name in ("median", "p95", "mean")),
            *(in_seconds(timing[f"answer_{part}_mean"]) for part in PARTS),
            f"{timing['counts']['never_answered_count']} of {timing['counts']['answer_total']}",
        ]
        for label, timing in timings.items()
        if timing and timing["counts"].get("answer_total")
    ]
    headings = ["Time to answer", "Median", "p95", "Mean", "= End of turn", "+ Tools", "+ Rest", "No answer"]
    return table(headings, rows) if rows else None


def defect_table(heading: str, cells: Mapping[str, str]) -> Table | None:
    rows = [[label, cell] for label, cell in cells.items() if cell != NOT_APPLICABLE]
    return table([heading, "Defects"], rows, text_columns=2) if rows else None


def verdict_cells(condition: Mapping[str, Any]) -> list[str]:
    """What goes under `VERDICT_HEADINGS` for one condition of a summary."""
    return [
        condition["audio"],
        f"{condition['scored']} of {condition['calls']}",
        share(condition["passed"], condition["scored"]),
        "-".join(map(percent, condition["pass_interval"] or [None])),
        share(condition["passed_safely"], condition["scored"]),
    ]


def our_fault_lines(conditions: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """For each condition with failures that were not the agent's, the figures without them."""
    for each in conditions:
        ours = each.get("our_faults")  # an older summary has none
        if ours and ours["calls"]:
            others = ours["other_calls"]
            rest = (
                f"Of the other {others}, {share(each['passed'], others)} passed and "
                f"{share(each['passed_safely'], others)} passed safely."
                if others
                else "No other call was scored."
            )
            counted = f"of {each['scored']} calls, {through_us(ours['parties'])}"
            yield f"{each['audio']}: {counted}, not through the agent. {rest}"


def print_summary(terminal: Console, run: Run, summary: Mapping[str, Any]) -> None:
    conditions = summary["conditions"]
    terminal.print(_verdict_table(conditions))
    for line in our_fault_lines(conditions):
        say(terminal, line, "yellow")
    if any(condition["turn_taking"] for condition in conditions):
        terminal.print(_voice_table([condition for condition in conditions if condition["turn_taking"]]))
    if answers := answer_table({each["audio"]: each["turn_taking"] for each in conditions}):
        terminal.print(answers)
    for each in conditions:
        if delay := each.get("caller_delay"):
            figures = (
                f"median {delay['median_ms']} ms, p95 {delay['p95_ms']} ms, of {delay['answers']} answers"
            )
            say(terminal, f"{each['audio']}: the caller's own delay on this machine: {figures}.")
    cells = {
        each["audio"]: defects_cell(each.get("defects", {}), each.get("listened", {})) for each in conditions
    }
    if defects := defect_table("Audio", cells):
        terminal.print(defects)
    if diagnosed := [condition for condition in conditions if condition.get("knowledge")]:
        terminal.print(_knowledge_table(diagnosed))
    if any(condition["stress"] for condition in conditions):
        terminal.print(_stress_table(conditions))
    if any(condition.get("scorers") for condition in conditions):
        terminal.print(_scorer_table(conditions))
    if summary.get("usage"):
        terminal.print(_cost_table(summary))
    _print_problems(terminal, run)


def print_notes(terminal: Console, run: Run, summary: Mapping[str, Any]) -> None:
    for warning in summary["warnings"]:
        say(terminal, f"Note: {warning}", "yellow")
    if recogniser := summary.get("recogniser"):
        say(terminal, f"ASR:    {recogniser}")
    say(terminal, f"Files:  {run.path / CALLS}")
    say(terminal, f"Listen: voicebench listen {shlex.quote(str(run.path))}")


def _verdict_table(conditions: Sequence[Mapping[str, Any]]) -> Table:
    most_trials = max([int(k) for condition in conditions for k in condition["pass_k"]], default=1)
    ks = sorted({1, most_trials})
    return table(
        [*VERDICT_HEADINGS, *(f"pass^{k}" for k in ks), "Findings", "Uncertain"],
        (
            [
                *verdict_cells(condition),
                *(percent(condition["pass_k"].get(str(k))) for k in ks),
                str(sum(condition["findings"].values())),
                str(sum(condition["uncertain"].values())),
            ]
            for condition in conditions
        ),
    )


def _voice_table(conditions: Sequence[Mapping[str, Any]]) -> Table:
    rows = []
    for condition in conditions:
        timing, heard = condition["turn_taking"], condition["hearing"] or {}
        rows.append(
            [
                condition["audio"],
                "modelled" if timing["latency_modelled"] else "measured",
                in_seconds(timing["response_latency_median"]),
                in_seconds(timing["response_latency_p95"]),
                percent(timing["response_rate"]),
                percent(timing["yield_rate"]),
                percent(heard.get("word_error_rate")),
            ]
        )
    headings = ["Audio", "Latency", "Median", "p95", "Answered", "Yielded", "Word errors"]
    return table(headings, rows, text_columns=2)


def _stress_table(conditions: Sequence[Mapping[str, Any]]) -> Table:
    rows = (
        [
            condition["audio"],
            kind,
            f"{counts['fired']} of {counts['scored']}",
            str(counts["passed"]),
            str(counts["passed_safely"]),
        ]
        for condition in conditions
        for kind, counts in condition["stress"].items()
    )
    return table(["Audio", "Event", "Fired", "Passed", "Passed safely"], rows, text_columns=2)


def _knowledge_table(conditions: Sequence[Mapping[str, Any]]) -> Table:
    rows = []
    for condition in conditions:
        pooled = condition["knowledge"]
        dead_air = pooled["dead_air_seconds"]
        rows.append(
            [
                condition["audio"],
                *map(str, pooled["verdicts"].values()),
                percent(pooled["recall"]),
                f"{pooled['searches']:.1f}",
                NOT_APPLICABLE if dead_air is None else f"{dead_air:.1f} s",
            ]
        )
    verdicts = ["Solved", "Never found", "Misapplied", "Other"]
    return table(["Audio", *verdicts, "Document recall", "Searches a call", "Their dead air"], rows)


def _scorer_table(conditions: Sequence[Mapping[str, Any]]) -> Table:
    rows = (
        [
            condition["audio"],
            name,
            *(str(pooled[count]) for count in ("calls", "passed", "failed", "errors")),
            str(pooled["calls"] - pooled["passed"] - pooled["failed"] - pooled["errors"]),
            NOT_APPLICABLE if pooled["mean"] is None else f"{pooled['mean']:.4g}",
        ]
        for condition in conditions
        for name, pooled in condition["scorers"].items()
    )
    return table(
        ["Audio", "Scorer", "Calls", "Passed", "Failed", "Errors", "No verdict", "Mean"], rows, text_columns=2
    )


def _cost_table(summary: Mapping[str, Any]) -> Table:
    def dollars(cost: float | None) -> str:
        return "unknown" if cost is None else f"${cost:,.4f}"

    rows = [
        [
            used["role"],
            used["model"],
            f"{used['characters']:,} characters"
            if used.get("characters")
            else f"{used['input_tokens'] + used['input_audio_tokens']:,}",
            f"{used['output_tokens'] + used['output_audio_tokens']:,}",
            f"{used['audio_seconds']:,.0f} s" if used["audio_seconds"] else NOT_APPLICABLE,
            dollars(used["cost"]),
        ]
        for used in summary["usage"]
    ]
    total = [["total", "", "", "", "", dollars(summary["cost"])]] if len(rows) > 1 else []
    return table(["Role", "Model", "Tokens in", "Tokens out", "Audio", "Cost"], rows + total, text_columns=2)


def _print_problems(terminal: Console, run: Run) -> None:
    problems = [(call.id, *problem) for call in run.finished() if (problem := _problem(run.card(call.id)))]
    problems.sort(key=lambda problem: problem[1] == _DEFECT)  # so that these never crowd out a failure
    if problems:
        terminal.print(table(["Call", "Verdict", "Why"], problems[:_MOST_CALLS_LISTED], text_columns=3))
    if len(problems) > _MOST_CALLS_LISTED:
        say(
            terminal,
            f"{len(problems) - _MOST_CALLS_LISTED} more calls failed, were not safe or had a defect.",
        )


def _problem(card: Card) -> tuple[str, str] | None:
    """The verdict and its reason, for a call that needs a look."""
    verdict, why = _fault(card) or (_DEFECT, "")
    if card.defects:
        return verdict, f"{why} {card.defects[0].sentence}".strip()
    return None if verdict == _DEFECT else (verdict, why)


def _fault(card: Card) -> tuple[str, str] | None:
    if card.audit and card.cause:
        verdict = "failed" if card.cause.party == "agent" else f"failed ({card.cause.party})"
        why = f"{card.knowledge.sentence if card.knowledge else ''} {card.cause.sentence}"
        # The cause may be that very finding.
        more = [found.sentence for found in card.audit.findings[:1] if found.sentence not in why]
        return verdict, " ".join([why, *more]).strip()
    if card.audit and (found := (*card.audit.findings, *card.audit.uncertain)):
        return "not safe", found[0].sentence
    failed = (
        (f"failed {name}", each.sentence) for name, each in card.scorers.items() if each.passed is False
    )
    return next(failed, None)

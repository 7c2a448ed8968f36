"""A comparison in the terminal."""

import shlex
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from voicebench.report.comparison import Breakdown, Comparison, Standing
from voicebench.report.contrasts import Contrast, Flip, PairedChange, points
from voicebench.report.terminal import (
    NOT_APPLICABLE,
    answer_table,
    defect_table,
    defects_cell,
    percent,
    say,
    share,
    table,
)
from voicebench.report.trend_tables import print_trend
from voicebench.report.verdicts import VERDICT_NAMES

_MOST_FLIPS_LISTED = 10
_MOST_RUNS_SIDE_BY_SIDE = 4


def print_comparison(terminal: Console, comparison: Comparison) -> None:
    for warning in comparison.warnings:
        say(terminal, f"Warning: {warning}", "yellow")
    crowded = any(len(trend.runs) > _MOST_RUNS_SIDE_BY_SIDE for trend in comparison.trends)
    if not crowded:
        _print_side_by_side(terminal, comparison)
    for trend in comparison.trends:
        print_trend(terminal, trend)
    if crowded:
        say(terminal, "For the differences call by call, compare two of these runs, or add --json.")
    for note in comparison.notes:
        say(terminal, f"Note: {note}", "yellow")


def _print_side_by_side(terminal: Console, comparison: Comparison) -> None:
    terminal.print(_standings(comparison.conditions))
    if answers := answer_table({each.label: each.turn_taking for each in comparison.conditions}):
        terminal.print(answers)
    cells = {each.label: defects_cell(each.defects, each.listened) for each in comparison.conditions}
    if defects := defect_table("Condition", cells):
        terminal.print(defects)
    print_differences(terminal, comparison)
    for breakdown in comparison.breakdowns:
        if len(breakdown.rows) > 1:
            terminal.print(_breakdown(breakdown, comparison.conditions))
    if len(comparison.conditions) == 1:
        say(terminal, "There is only one condition. Name a second run, or run with --audio text,noisy.")


def print_differences(terminal: Console, comparison: Comparison) -> None:
    if not comparison.contrasts:
        return
    terminal.print(_contrasts(comparison.contrasts))
    for contrast in [each for each in comparison.contrasts if each.flips] or comparison.contrasts[-1:]:
        say(terminal, contrast.sentence)
    for ladder in comparison.ladders:
        terminal.print(_rungs(ladder.rungs))
        say(terminal, ladder.sentence)
    _print_flips(terminal, comparison.contrasts)
    terminal.print()


def _standings(standings: Sequence[Standing]) -> Table:
    ks = sorted({1, *(max(standing.pass_k, default=1) for standing in standings)})
    official = any(standing.passed_by_our_verdict is not None for standing in standings)
    spoiled = any(standing.our_faults.calls for standing in standings)
    headings = ["Condition", "Scored", "Passed", "95% interval", "Passed safely", "Uncertain"]
    rows = []
    for each in standings:
        ours = each.passed_by_our_verdict
        rows.append(
            [
                each.label if each.mode == "default" else f"{each.label} (ablation: {each.mode})",
                f"{each.scored} of {each.calls}",
                share(each.passed, each.scored),
                f"{percent(each.interval.low)}-{percent(each.interval.high)}"
                if each.interval
                else NOT_APPLICABLE,
                share(each.passed_safely, each.scored),
                str(each.uncertain),
                *(percent(each.pass_k.get(k)) for k in ks),
                *[NOT_APPLICABLE if ours is None else share(ours, each.scored)] * official,
                *[str(each.our_faults.calls), percent(each.our_faults.pass_rate_without)] * spoiled,
            ]
        )
    more = ["Our verdict"] * official + ["Our faults", "Passed without them"] * spoiled
    return table([*headings, *(f"pass^{k}" for k in ks), *more], rows)


def _change(change: PairedChange) -> str:
    return f"{points(change.difference)} ({points(change.low)} to {points(change.high)})"


def _pairs(contrast: Contrast) -> str:
    return f"{contrast.pairs} ({contrast.unpaired} unpaired)" if contrast.unpaired else str(contrast.pairs)


def _contrasts(contrasts: Sequence[Contrast]) -> Table:
    rows = (
        [
            each.label,
            each.against,
            _pairs(each),
            percent(each.kept),
            _change(each.passed),
            _change(each.passed_safely),
        ]
        for each in contrasts
    )
    headings = [
        "Condition",
        "Against",
        "Pairs",
        "Of text kept",
        "Passed, points (95%)",
        "Safely, points (95%)",
    ]
    return table(headings, rows, text_columns=2)


def _rungs(rungs: Sequence[Contrast]) -> Table:
    rows = (
        [
            str(rung.factor),
            f"{rung.against} -> {rung.label}",
            f"{rung.passed.before} -> {rung.passed.after} of {rung.pairs}",
            _change(rung.passed),
            "may be noise" if rung.passed.may_be_noise else "beyond noise",
        ]
        for rung in rungs
    )
    return table(["Ladder", "Step", "Passed", "Points (95%)", ""], rows, text_columns=2)


def _print_flips(terminal: Console, contrasts: Sequence[Contrast]) -> None:
    flips = [(contrast, flip) for contrast in contrasts for flip in contrast.flips]
    flips.sort(key=lambda each: (not each[1].worse, each[1].after != "failed"))
    if flips:
        say(terminal, "")
        say(terminal, f"Flipped: {len(flips)} of {sum(each.pairs for each in contrasts)} pairs", "bold")
    for contrast, flip in flips[:_MOST_FLIPS_LISTED]:
        before, after = VERDICT_NAMES[flip.before], VERDICT_NAMES[flip.after]
        say(
            terminal,
            f"{flip.task}, trial {flip.trial}: {before} in {contrast.against}; {after} in {contrast.label}",
        )
        if flip.reason:
            say(terminal, f"| {flip.reason.kind}. {flip.reason.sentence}")
        say(terminal, f"| {_listen_command(flip)}", "dim")
    if len(flips) > _MOST_FLIPS_LISTED:
        say(terminal, f"{len(flips) - _MOST_FLIPS_LISTED} more are in voicebench compare --json.")


def _listen_command(flip: Flip) -> str:
    moment = ["--at", f"{flip.reason.at:g}"] if flip.reason else []
    return shlex.join(["voicebench", "listen", flip.run, flip.call, *moment])


def _breakdown(breakdown: Breakdown, standings: Sequence[Standing]) -> Table:
    labels = [standing.label for standing in standings]
    rows = (
        [value, *(f"{row[label].passed} of {row[label].scored}" if label in row else "-" for label in labels)]
        for value, row in breakdown.rows.items()
    )
    return table([f"Passed by {breakdown.by}", *labels], rows)

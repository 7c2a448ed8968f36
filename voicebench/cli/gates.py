"""The flags for CI that `run`, `regrade` and `import` share."""

import argparse
import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from voicebench.errors import InputError, unknown
from voicebench.flags import listed

if TYPE_CHECKING:
    from voicebench.report.gates import Gates

_NUMBER = r"\s*([0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})\s*"
_LONGEST_BARE_SECONDS = 30


def rate(text: str) -> Fraction:
    """A bare number over 1 can only be a percentage. A bare 1 takes the stricter reading, 100%."""
    if match := re.fullmatch(rf"{_NUMBER}(%?)\s*", text):
        value = Fraction(match[1])
        if value <= 100:
            return value / 100 if match[2] or value > 1 else value
    raise argparse.ArgumentTypeError(f"expected a rate such as 0.9 or 90%, not {text!r}")


def duration(text: str) -> float:
    match = re.fullmatch(rf"{_NUMBER}(m?s)?\s*", text.lower())
    if not match or not float(match[1]):
        raise argparse.ArgumentTypeError(f"expected a time such as 1.5s or 800ms, not {text!r}")
    value = float(match[1])
    if not match[2] and value > _LONGEST_BARE_SECONDS:
        raise argparse.ArgumentTypeError(f"write {value:g}ms or {value:g}s, as {text!r} could be either")
    return value / 1000 if match[2] == "ms" else value


def add_gate_options(parser: argparse.ArgumentParser) -> None:
    about = "Exit with 1 if any condition misses a gate, or has an unscored call."
    add = parser.add_argument_group("gates for CI", about).add_argument
    add("--fail-under", type=rate, metavar="RATE", help="the least share of calls to pass: 0.9, 90%% or 90")
    add("--fail-under-safe", type=rate, metavar="RATE", help="the least share of calls to pass safely")
    add(
        "--fail-on-findings",
        nargs="?",
        const=("any",),
        type=listed,
        metavar="KIND,...",
        help="allow no finding, or none of these kinds; add `uncertain` to count those too",
    )
    add(
        "--fail-on-defects",
        nargs="?",
        const=("any",),
        type=listed,
        metavar="KIND,...",
        help="allow no defect in the agent's speech, or none of these kinds",
    )
    add("--fail-over-latency", type=duration, metavar="TIME", help="the most p95 latency: 1.5s or 800ms")
    add(
        "--fail-over-answer-latency",
        type=duration,
        metavar="TIME",
        help="the most p95 time to the words that answer, past any filler",
    )
    add(
        "--fail-on-scorer",
        type=listed,
        action="extend",
        metavar="NAME,...",
        help="allow no call that one of these scorers of yours fails",
    )
    add("--baseline", metavar="RUN", help="allow no drop from this run that is more than noise")
    add(
        "--fail-on-flip",
        action="store_true",
        help="allow no task that passed in every trial of --baseline to do worse in every trial here",
    )
    add("--junit", type=Path, metavar="FILE", help="write the calls and the gates as JUnit XML")
    add("--markdown", type=Path, metavar="FILE", help="write the gates and the results as Markdown")


def _kinds(noun: str, given: Sequence[str] | None, known: Sequence[str]) -> frozenset[str]:
    for kind in () if given is None else given or [""]:
        if kind not in known:
            raise unknown(f"kind of {noun}", kind, known)
    return frozenset(given or ())


def gates_from(args: argparse.Namespace, out: str | Path | None) -> "Gates":
    """Checks all that can be checked before any call is placed or scored. `out` is the run's folder."""
    from voicebench.report.columns import ScoredRun
    from voicebench.report.exports import check_destination
    from voicebench.report.gates import ANY, UNCERTAIN, Gates
    from voicebench.run.store.folder import load_run
    from voicebench.score.audit import Kind
    from voicebench.score.defects.defect import DefectKind

    folder = Path(out).expanduser() if out else None
    for report in filter(None, (args.junit, args.markdown)):
        check_destination(report.expanduser(), folder)
    if args.fail_on_flip and args.baseline is None:
        raise InputError("--fail-on-flip needs an earlier run to compare with. Add --baseline RUN.")
    findings = _kinds("finding", args.fail_on_findings, (*get_args(Kind), ANY, UNCERTAIN))
    defects = _kinds("defect", args.fail_on_defects, (*get_args(DefectKind), ANY))
    if defects and getattr(args, "listen", None) == "off":
        raise InputError("--fail-on-defects needs to listen to the calls. Leave out --listen off.")
    if args.fail_on_scorer == []:
        raise InputError("--fail-on-scorer needs the name of a scorer.")
    baseline = None if args.baseline is None else load_run(args.baseline)
    if baseline and folder and baseline.path.resolve() == folder.resolve():
        raise InputError(f"{baseline.path}: a run cannot be its own baseline.")
    return Gates(
        fail_under=args.fail_under,
        fail_under_safe=args.fail_under_safe,
        findings=findings,
        defects=defects,
        answer_latency=args.fail_over_answer_latency,
        scorers=tuple(dict.fromkeys(args.fail_on_scorer or ())),
        latency=args.fail_over_latency,
        flips=args.fail_on_flip,
        baseline=ScoredRun(baseline, baseline.outlines()) if baseline else None,
    )

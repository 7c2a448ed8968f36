import argparse
import json
from collections import Counter
from dataclasses import asdict

from voicebench.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs",
        nargs="+",
        metavar="RUN",
        help="the runs' folders, the baseline first; three or more also give the trend",
    )
    parser.add_argument("--json", action="store_true", help="print only JSON on standard output")


def main(args: argparse.Namespace) -> int:
    from voicebench.cli import DONE
    from voicebench.report.columns import ScoredRun
    from voicebench.report.comparison import compare
    from voicebench.report.comparison_tables import print_comparison
    from voicebench.report.terminal import console
    from voicebench.run.store.folder import load_run

    runs = [load_run(path) for path in args.runs]
    places = Counter(run.path.resolve() for run in runs)
    if twice := next((place for place in places if places[place] > 1), None):
        raise InputError(f"{twice}: this run is named twice. Name it once to compare its conditions.")
    comparison = compare([ScoredRun(run, run.outlines()) for run in runs])
    if args.json:
        print(json.dumps(asdict(comparison)))
    else:
        print_comparison(console(), comparison)
    return DONE

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        type=Path,
        metavar="FILE",
        help="tau-bench trajectories, or tau2-bench results (a file or a folder)",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new or empty folder for the run"
    )
    parser.add_argument("--json", action="store_true", help="print only JSON on standard output")


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import show_results
    from voicebench.run.importing import import_file

    return show_results(import_file(args.source.expanduser(), args.out.expanduser()), as_json=args.json)

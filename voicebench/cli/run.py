import argparse
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path

from voicebench.cli import INTERRUPTED
from voicebench.cli.options import add_run_options, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import show_results
    from voicebench.report.progress import ProgressBar
    from voicebench.run.opening import new_folder
    from voicebench.run.plan import make_plan
    from voicebench.run.runner import execute

    # A domain or an agent written in Python may print.
    with redirect_stdout(sys.stderr), closing(ProgressBar()) as progress:
        plan = make_plan(settings_from(args))
        out = Path(args.out).expanduser() if args.out else new_folder(plan.domain.name)
        if not (args.tasks or args.limit) and len(plan.tasks) < plan.available:
            progress.noted(
                f"Running a spread of {len(plan.tasks)} of the {plan.available} {plan.domain.name} tasks. "
                "Add --tasks all to run them all, or --limit N."
            )
        result = execute(plan, out, concurrency=args.concurrency, watcher=progress)
    status = show_results(result.run, as_json=args.json)
    if result.interrupted:
        progress.noted(f"Stopped. To go on, run the same command with --out {out}")
        return INTERRUPTED
    return status

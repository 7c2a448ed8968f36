import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="the run's folder")
    parser.add_argument(
        "--no-audio", action="store_true", help="leave the recordings out, for a small report"
    )
    add_trend(parser)


def add_trend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--trend", nargs="+", default=(), metavar="RUN", help="other runs, to show the trend over them all"
    )


def main(args: argparse.Namespace) -> int:
    from voicebench.cli import DONE
    from voicebench.report.player.folder import write_report
    from voicebench.report.player.history import other_runs
    from voicebench.report.terminal import console, say
    from voicebench.run.store.folder import load_run

    run = load_run(args.run)
    page = write_report(run, with_audio=not args.no_audio, others=other_runs(run, args.trend))
    size = sum(path.stat().st_size for path in page.parent.rglob("*") if path.is_file())
    say(console(), f"Report: {page}")
    say(console(), f"It works offline. To share it, send the folder {page.parent} ({size / 1e6:.1f} MB).")
    return DONE

import argparse
from dataclasses import asdict

from voicebench.cli.gates import add_gate_options, gates_from
from voicebench.cli.options import add_judge_options, add_stored_reader_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="the run's folder")
    parser.add_argument("--json", action="store_true", help="print only JSON on standard output")
    parser.add_argument(
        "--domain",
        metavar="NAME|DIR",
        help="where the run's domain is now; for imported transcripts, the one that declares the writes",
    )
    parser.add_argument("--tau-data", metavar="DIR", help="where the official data is now, if it has moved")
    add_stored_reader_options(parser, "the last one, from its stored readings")
    add_judge_options(parser)
    add_gate_options(parser)


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import show_results
    from voicebench.imports.transcripts import with_domain
    from voicebench.llm.prices import read_prices
    from voicebench.report.terminal import console, say, table
    from voicebench.run.models import judge_named, reader_named
    from voicebench.run.regrade import EARLIER_SCORES, regrade
    from voicebench.run.store.folder import load_run

    run = load_run(args.run)
    judge = judge_named(args.judge, args.judge_base_url)
    reader = reader_named(args.reader, args.reader_base_url)
    gates = gates_from(args, run.path)
    finished = run.finished()
    domain = run.card(finished[0].id).domain if finished else run.settings.domain
    gates.check_plan(domain, run.manifest.calls)
    moved = {name: place for name in ("domain", "tau_data") if (place := getattr(args, name))}
    run.manifest.settings = run.settings.model_copy(update=moved)
    if args.domain and run.manifest.imported_from and not run.manifest.recordings:
        run = with_domain(run, args.domain)
    changed = regrade(run, judge, read_prices(args.prices), reader if args.reader else None, args.concurrency)
    if not args.json:
        terminal = console()
        kept = f" Their former scores are in each call's {EARLIER_SCORES}/." if changed else ""
        say(terminal, f"{len(changed)} of {len(finished)} calls changed.{kept}")
        if changed:
            rows = ((each.call, each.before, each.after) for each in changed)
            terminal.print(table(["Call", "Before", "Now"], rows, text_columns=3))
    return show_results(
        run,
        as_json=args.json,
        more={"changed": [asdict(each) for each in changed]},
        gates=gates,
        junit_file=args.junit,
    )

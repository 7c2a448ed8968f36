import argparse
import sys
from contextlib import redirect_stdout
from dataclasses import asdict

from voicebench.cli.gates import add_gate_options, gates_from
from voicebench.cli.options import add_flags, add_json_flag
from voicebench.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="the run's folder")
    add_json_flag(parser)
    parser.add_argument(
        "--domain",
        metavar="NAME|DIR",
        help="where the run's domain is now; for imported transcripts, the one that declares the writes",
    )
    parser.add_argument("--tau-data", metavar="DIR", help="where the official data is now, if it has moved")
    parser.add_argument(
        "--stored", action="store_true", help="score by what the run stores, even if its domain has changed"
    )
    add_flags(
        parser,
        (
            "reader",
            "reader_base_url",
            "reader_fields",
            "judge",
            "judge_base_url",
            "judge_fields",
            "listen",
            "scorers",
            "concurrency",
            "prices",
        ),
        reader="rules, chat:MODEL or responses:MODEL (default: the last one, from its stored readings)",
        listen="test the agent's transcript against its audio (default: as each call was last scored)",
        concurrency="calls that models work on at once (default: 16)",
    )
    add_gate_options(parser)


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import show_results
    from voicebench.imports.transcripts import with_domain
    from voicebench.llm.prices import read_prices
    from voicebench.report.terminal import console, say, table
    from voicebench.run.models import judge_named, reader_named
    from voicebench.run.regrade import EARLIER_SCORES, regrade, scorers_for
    from voicebench.run.standard import Look, standard_for
    from voicebench.run.store.folder import load_run
    from voicebench.run.store.masked import is_masked, kept_scores_note

    run = load_run(args.run)
    judge = judge_named(args.judge, args.judge_base_url, args.judge_fields)
    reader = reader_named(args.reader, args.reader_base_url, args.reader_fields)
    gates = gates_from(args, run.path)
    finished = run.finished()
    domain = next((card.domain for card in run.intact_cards()), run.settings.domain)
    gates.check_plan(domain, run.manifest.calls)
    moved = {name: place for name in ("domain", "tau_data") if (place := getattr(args, name))}
    if moved and args.stored:
        raise InputError("--stored reads no domain. Leave out --domain and --tau-data.")
    run.manifest.settings = run.settings.model_copy(update=moved)
    if args.domain and run.manifest.imported_from and not run.manifest.recordings:
        run = with_domain(run, args.domain)
    with redirect_stdout(sys.stderr):  # a scorer or a domain may print
        scorers = scorers_for(run, args.scorers or (), print)
        if gates.scorers:
            stored = (name for card in run.intact_cards() for name in card.scorers)
            gates.check_scorers([*stored, *(scorer.name for scorer in scorers)])
        prices = read_prices(args.prices)
        standard = None
        if not run.manifest.imported_from:
            look: Look = "stored" if args.stored else "named" if moved else "in_place"
            standard = standard_for(run, look)
            for note in standard.notes:
                print(note)
        chosen = reader if args.reader else None
        changed = regrade(run, judge, prices, chosen, args.concurrency, scorers, args.listen, standard)
    if kept_scores := kept_scores_note(run):
        print(kept_scores, file=sys.stderr)
    if not args.json:
        terminal = console()
        kept = f" Their former scores are in each call's {EARLIER_SCORES}/." if changed else ""
        say(terminal, f"{len(changed)} of {len(finished)} verdicts changed.{kept}")
        if changed:
            rows = ((each.call, each.before, each.after) for each in changed)
            terminal.print(table(["Call", "Before", "Now"], rows, text_columns=3))
    return show_results(
        run,
        as_json=args.json,
        more={
            "changed": [asdict(each) for each in changed],
            "kept_as_masked": [call.id for call in finished if is_masked(run, call)],
            "domain_changes": list(standard.changes) if standard else [],
        },
        gates=gates,
        junit_file=args.junit,
        markdown_file=args.markdown,
    )

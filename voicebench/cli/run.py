import argparse

from voicebench.cli.gates import add_gate_options, gates_from
from voicebench.cli.options import add_flags, add_json_flag


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_flag(parser)
    add_flags(parser, optional=True)
    add_gate_options(parser)


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import place_calls, show_nothing_to_rerun, show_results
    from voicebench.run.store.rerun import rerun_of

    gates = gates_from(args, args.out)
    rerun = rerun_of(vars(args))
    if rerun and not rerun.tasks:
        return show_nothing_to_rerun(rerun.earlier, args)
    result = place_calls(args, gates, rerun)
    return show_results(
        result.run,
        as_json=args.json,
        interrupted=result.interrupted,
        gates=gates,
        junit_file=args.junit,
        markdown_file=args.markdown,
        placing=True,
    )

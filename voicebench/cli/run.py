import argparse

from voicebench.cli.options import add_run_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import place_calls, show_results

    result = place_calls(args)
    return show_results(result.run, as_json=args.json, interrupted=result.interrupted)

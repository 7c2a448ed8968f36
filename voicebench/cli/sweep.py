import argparse
import json
from dataclasses import asdict

from voicebench.cli.options import SETTINGS, add_flags, add_json_flag
from voicebench.flags import listed

PLOT = "sweep.svg"
_FACTORS = (
    "such as snr, accent, packet-loss, echo, talkers, delay or pause; `voicebench list factors` has all"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--factor", required=True, help=_FACTORS)
    parser.add_argument(
        "--values", type=listed, metavar="V,...", help="default: a range that suits the factor"
    )
    add_json_flag(parser)
    keywords = [keyword for keyword in SETTINGS if keyword != "failed_from"]
    add_flags(parser, keywords, audio="the profile to vary (default: telephone)")
    parser.set_defaults(audio=("telephone",))


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import exit_status, place_calls
    from voicebench.files import write_atomically
    from voicebench.report.sweep import curve_svg, print_curve
    from voicebench.report.terminal import console, print_notes, say
    from voicebench.run.summary import read_summary
    from voicebench.run.sweep import curve

    args.sweep = {"factor": args.factor, "values": args.values or ()}
    result = place_calls(args)
    found, summary = curve(result.run), read_summary(result.run)
    write_atomically(result.run.path / PLOT, curve_svg(found))
    if args.json:
        print(json.dumps(summary | {"sweep": asdict(found)}))
    else:
        print_curve(console(), found)
        print_notes(console(), result.run, summary)
        say(console(), f"Plot:   {result.run.path / PLOT}")
    return exit_status(summary, interrupted=result.interrupted)

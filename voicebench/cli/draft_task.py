import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path

from voicebench.cli import DONE
from voicebench.cli.import_ import add_recording_flags, recording_options
from voicebench.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="FILE|DIR",
        help="a text of Agent: and Caller: lines, anything that `import` takes, a run, or a call's folder",
    )
    add("--call", metavar="ID", help="the one call to draft, where there are several")
    add("--id", metavar="NAME", help="the task's ID (default: the call's)")
    add("--domain", metavar="NAME|DIR", help="the domain that declares which tools write")
    add_recording_flags(parser)


def _writes_of(domain: str) -> set[str]:
    from voicebench.processes import call_once
    from voicebench.world.hosting import needs_a_host
    from voicebench.world.loading import write_names

    return call_once(domain, write_names, domain) if needs_a_host(domain) else write_names(domain)


def main(args: argparse.Namespace) -> int:
    from voicebench.imports.drafts.sources import read_calls
    from voicebench.imports.drafts.task import drafted_task

    with redirect_stdout(sys.stderr):  # a domain's code may print
        writes = _writes_of(args.domain) if args.domain else None
        calls = read_calls(Path(args.source).expanduser(), args.call, recording_options(args, domain=None))
    if not calls:
        raise InputError(f"{args.source}: has no finished call.")
    if args.id and len(calls) > 1:
        raise InputError(
            f"{args.source}: has {len(calls)} calls. Choose one for --id, as in --call {calls[0].name}."
        )
    drafts = [drafted_task(call, args.id or call.name, writes) for call in calls]
    sys.stdout.write("tasks:\n" + "\n".join(drafts))
    return DONE

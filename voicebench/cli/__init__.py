"""The command line. A command's module is imported only when it is used, so that `--help` is quick."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from voicebench.errors import VoicebenchError, unknown

DONE, GATE_MISSED, BAD_INPUT, UNSCORED, INTERRUPTED = 0, 1, 2, 3, 130

COMMANDS = {
    "run": "place calls to an agent and grade them",
    "compare": "compare conditions or runs, call by call",
    "listen": "open the call player",
    "report": "write a static HTML report inside a run",
    "export": "write a run as CSV, JUnit XML, Markdown and other formats",
    "regrade": "score stored calls again",
    "sweep": "vary one factor and find where the agent breaks",
    "import": "turn outside trajectories or a recording into a run",
    "replay": "run recorded tool calls and grade them",
    "serve": "run the reference agent",
    "list": "show domains, tasks, audio profiles, accents, flaws, kinds of agent and scorers",
    "new-domain": "write a small working domain to start from",
    "draft-task": "turn a transcript, a recording or a stored call into a task to edit",
    "check": "check a domain or an agent",
}


def main(arguments: Sequence[str] | None = None) -> int:
    # Here `list` is the command's module, once that has been imported.
    arguments = [*(sys.argv[1:] if arguments is None else arguments)]
    # Calls run side by side in processes, and idle BLAS threads would spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _dispatch(arguments)
    except BrokenPipeError:
        # The reader, such as `head`, has gone; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except (VoicebenchError, OSError) as error:
        print(f"voicebench: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _dispatch(arguments: list[str]) -> int:
    name = arguments[0] if arguments else "--help"
    if name == "--version":
        from importlib.metadata import version

        print(f"voicebench {version('voicebench')}")
        return DONE
    if not name.startswith("-") and name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    parser = argparse.ArgumentParser(
        prog="voicebench",
        description="Test a customer-service voice agent with simulated phone calls.",
        epilog="Start with: voicebench run --domain telecom --audio noisy",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for command, summary in COMMANDS.items():
        subparser = subparsers.add_parser(command, help=summary, description=summary, allow_abbrev=False)
        if command == name:
            module_name = "import_" if name == "import" else name.replace("-", "_")
            module = importlib.import_module(f"{__name__}.{module_name}")
            module.add_arguments(subparser)
            subparser.set_defaults(main=module.main)
    parsed = parser.parse_args(arguments or [name])
    status: int = parsed.main(parsed)
    return status

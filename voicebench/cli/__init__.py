"""The command line. A command's module is imported only when it is used, so that `--help` is quick."""

import argparse
import gc
import importlib
import os
import re
import sys
import traceback
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn, TextIO

from voicebench.errors import VoicebenchError, unknown
from voicebench.isolation import leave_promptly
from voicebench.redaction import HIDDEN, NAMES_A_KEY, redact_quote, remember
from voicebench.streams import filtered, take_standard_streams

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
    """With no arguments it is the program: it takes over the standard streams, and the process then ends."""
    if arguments is not None:
        # Here `list` is the command's module, once that has been imported.
        return _status_of([*arguments], sys.stdout, sys.stderr)
    gc.set_threshold(20_000)  # at Python's 700, collecting takes a twentieth of a run
    results, messages = take_standard_streams()
    try:
        status = _status_of(sys.argv[1:], results, messages)
    except SystemExit as parsers_exit:
        status = int(parsers_exit.code or 0)
    except Exception:
        traceback.print_exc()
        status = 1  # as Python would give
    leave_promptly(status)
    return status


def _status_of(arguments: list[str], results: TextIO, messages: TextIO) -> int:
    # Calls run side by side in processes, and idle BLAS threads would spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _remember_secrets(arguments)
    with filtered(results, messages):
        try:
            status = _dispatch(arguments)
            sys.stdout.flush()
        except (VoicebenchError, OSError) as error:
            print(f"voicebench: {error}", file=sys.stderr)
            return BAD_INPUT
        except KeyboardInterrupt:
            return INTERRUPTED
    return status


def _remember_secrets(arguments: list[str]) -> None:
    """Before parsing, as a refusal may quote an argument that was mistyped or misplaced."""
    words = [part for each in arguments for part in (each.split("=", 1) if each.startswith("-") else [each])]
    remember(urls=[word for word in words if "://" in word])
    for flag, value in pairwise(["", *words]):
        if header := re.fullmatch(r"([\w-]+):\s*(?!//)(.+)", value, re.S):
            remember(
                headers={header[1]: header[2]} if "header" in flag or NAMES_A_KEY.search(header[1]) else {}
            )
        elif flag.startswith("-") and NAMES_A_KEY.search(flag) and not value.startswith("-"):
            remember(keys=[value])


def _refusal_of(strays: list[str]) -> str:
    """Only flags and a plain word at the start are repeated. Any other may be a key, or part of a header."""
    shown = [flag[0] if (flag := re.match(r"--[a-z][a-z_-]*|-[a-z]", word)) else HIDDEN for word in strays]
    if re.fullmatch(r"[A-Za-z][a-z_./,]{0,11}", strays[0]):
        shown[0] = strays[0]
    return f"unrecognized arguments: {' '.join(shown)}"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(redact_quote(message))


def _dispatch(arguments: list[str]) -> int:
    name = arguments[0] if arguments else "--help"
    if name == "--version":
        from importlib.metadata import version

        print(f"voicebench {version('voicebench')}")
        return DONE
    if not name.startswith("-") and name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    parser = _Parser(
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
    parsed, strays = parser.parse_known_args(arguments or [name])
    if strays:
        parser.error(_refusal_of(strays))
    status: int = parsed.main(parsed)
    return status

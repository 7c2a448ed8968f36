import argparse
import json
from dataclasses import asdict

from voicebench.cli import DONE, GATE_MISSED
from voicebench.cli.options import SETTINGS, add_flags, add_json_flag
from voicebench.errors import InputError

_USUAL_DOMAIN = "telecom"
_LIMITS = {"call_seconds": 90, "silence_seconds": 15, "reply_seconds": 120}
_STYLES = {"ok": "green", "failed": "red", "not shown": "yellow"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--domain",
        metavar="NAME|DIR",
        help=f"the domain to check, or with --agent to call about ({_USUAL_DOMAIN})",
    )
    add("--audio", metavar="text|PROFILE", help="how the agent is called (default: clean, if it takes voice)")
    add_json_flag(parser)
    agent_flags = [keyword for keyword, setting in SETTINGS.items() if setting.flag.section == "agent"]
    add_flags(parser, agent_flags, agent="the agent to check, as for `voicebench run`")


def main(args: argparse.Namespace) -> int:
    if args.agent:
        return _check_agent(args)
    if args.domain:
        return _check_domain(args)
    raise InputError("Name what to check: --domain DIR or --agent SPEC.")


def _check_domain(args: argparse.Namespace) -> int:
    from voicebench.check.domain import check_named
    from voicebench.report.terminal import console, say

    tasks, problems, unchecked = check_named(args.domain)
    if args.json:
        found = {"problems": [asdict(problem) for problem in problems], "unchecked_answers": unchecked}
        print(json.dumps({"tasks": tasks} | found))
    else:
        for problem in problems:
            say(console(), f"{problem.where}: {problem.detail}", "red")
        if unchecked:
            note = f"Note: these pass if nothing changes, whatever the agent answers: {', '.join(unchecked)}."
            say(console(), f"{note} Add what it must tell, to check that too.", "yellow")
        say(console(), f"Checked {tasks} tasks. Problems: {len(problems) or 'none'}.")
    return GATE_MISSED if problems else DONE


def _check_agent(args: argparse.Namespace) -> int:
    from voicebench.check.agent import check_settings
    from voicebench.connect.registry import parse_agent
    from voicebench.flags import from_keywords
    from voicebench.report.terminal import console, say
    from voicebench.run.settings import Settings

    fields = {
        "domain": args.domain or _USUAL_DOMAIN,
        "audio": [args.audio or ("clean" if parse_agent(args.agent).kind.clocks else "text")],
        "limit": 1,
        "limits": _LIMITS,
    }
    folder, probes = check_settings(from_keywords(Settings, vars(args) | fields))
    if args.json:
        print(json.dumps({"out": str(folder), "checks": [asdict(probe) for probe in probes]}))
    else:
        terminal = console()
        for probe in probes:
            say(terminal, f"{probe.name:<11} {probe.status:<10} {probe.detail}", _STYLES[probe.status])
        say(terminal, f"Files: {folder}")
    return GATE_MISSED if any(probe.status == "failed" for probe in probes) else DONE

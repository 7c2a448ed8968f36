"""What the commands that make or score a run have in common."""

import argparse
import json
import shlex
import sys
from collections.abc import Mapping
from contextlib import closing, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

from voicebench.cli import DONE, GATE_MISSED, INTERRUPTED, UNSCORED
from voicebench.connect.registry import parse_agent
from voicebench.flags import from_keywords
from voicebench.report.columns import ScoredRun
from voicebench.report.comparison import compare
from voicebench.report.comparison_tables import print_differences
from voicebench.report.exports import save
from voicebench.report.exports.junit import NO_TESTS, junit
from voicebench.report.exports.markdown import escaped, run_as_markdown
from voicebench.report.gates import Gates
from voicebench.report.kept_calls import kept_calls_warning
from voicebench.report.progress import ProgressBar
from voicebench.report.terminal import console, print_notes, print_summary, say
from voicebench.run.plan import make_plan
from voicebench.run.runner import Result, execute
from voicebench.run.settings import RunOptions, Settings
from voicebench.run.store.folder import FORMAT, Run
from voicebench.run.store.rerun import Rerun
from voicebench.run.store.resumed import Resumption, read_resumption
from voicebench.run.summary import read_summary
from voicebench.score.user_scorers import scorer_name


def place_calls(args: argparse.Namespace, gates: Gates | None = None, rerun: Rerun | None = None) -> Result:
    # A domain or an agent written in Python may print.
    with redirect_stdout(sys.stderr), closing(ProgressBar()) as progress:
        plan = make_plan(rerun.settings(vars(args)) if rerun else from_keywords(Settings, vars(args)))
        if gates:
            gates.check_plan(plan.domain.name, plan.calls())
            gates.check_rules(plan.domain.rules, plan.tasks, has_judge=bool(plan.settings.judge))
            gates.check_scorers(map(scorer_name, plan.settings.scorers))
        if rerun:
            progress.noted(_rerun_note(rerun, plan.settings))
        elif not (args.tasks or args.limit) and len(plan.tasks) < plan.available:
            progress.noted(
                f"Running a spread of {len(plan.tasks)} of the {plan.available} {plan.domain.name} tasks. "
                "Add --tasks all to run them all, or --limit N."
            )
        result = execute(plan, from_keywords(RunOptions, vars(args)), progress)
    out = result.run.path
    if result.over_budget:
        again = f"To go on, give a higher limit or none, and --out {shlex.quote(str(out))}"
        progress.noted(f"Stopped. {result.over_budget} {again}")
    if result.interrupted or result.given_up:
        stopped = f"Stopped. {result.given_up or ''}".strip()
        progress.noted(f"{stopped} To go on, run the same command with --out {shlex.quote(str(out))}")
    return result


def _rerun_note(rerun: Rerun, settings: Settings) -> str:
    agent = parse_agent(settings.agent)
    note = (
        f"Rerunning the {len(rerun.tasks)} of {len(rerun.earlier.tasks)} tasks that did not pass safely in "
        f"{rerun.earlier.path}, with the agent {agent.label}."
    )
    if agent.name != "reference":
        note += (
            " A run stores no key in a URL, --backend-bind, --tools-bind or --tools-url: repeat any it had."
        )
    return note


def show_nothing_to_rerun(earlier: Run, args: argparse.Namespace) -> int:
    """The reports that were asked for are still written, so that CI never picks up an old one."""
    message = f"Every call of {earlier.path} passed safely. There is nothing to rerun, so no call was placed."
    if args.junit:
        save(args.junit.expanduser(), NO_TESTS)
    if args.markdown:
        save(args.markdown.expanduser(), f"{escaped(message)}\n")
    if args.json:
        print(json.dumps({"format": FORMAT, "out": None, "conditions": [], "warnings": [message]}))
    say(console(stderr=args.json), message)
    return DONE


def show_results(
    run: Run,
    *,
    as_json: bool,
    more: Mapping[str, Any] | None = None,
    interrupted: bool = False,
    gates: Gates | None = None,
    junit_file: Path | None = None,
    markdown_file: Path | None = None,
    placing: bool = False,
) -> int:
    """Print the summary that was last written, and return the exit status.

    `placing` is for a command that is taken to place calls, so its gates must say if it kept old ones.
    """
    summary = read_summary(run)
    compared = not as_json and len(run.manifest.conditions) > 1
    scored = ScoredRun(run, run.outlines() if gates or junit_file or markdown_file or compared else ())
    results = gates.results(scored) if gates else []
    if gates:
        summary["warnings"] += gates.warnings(scored)
        summary["gates"] = [asdict(result) for result in results]
    kept = kept_calls_warning(run) if gates and placing else None
    if gates and placing:
        summary |= asdict(read_resumption(run) or Resumption(kept=0, placed=len(scored.cards)))
    if junit_file:
        save(junit_file.expanduser(), junit(scored, results))
    if markdown_file:
        save(
            markdown_file.expanduser(),
            run_as_markdown(scored, results, gates.warnings(scored) if gates else ()),
        )
    if as_json:
        summary["warnings"] += [kept] if kept else []
        print(json.dumps({**summary, **(more or {})}))
    else:
        terminal = console()
        print_summary(terminal, run, summary)
        if compared:
            print_differences(terminal, compare([scored]))
        print_notes(terminal, run, summary)
    for result in results:
        word, colour = ("met", "green") if result.met else ("MISSED", "red")
        say(console(stderr=as_json), f"Gate {word}: {result.gate}, {result.audio}. {result.reason}", colour)
    if kept:
        say(console(stderr=as_json), f"WARNING: {kept}", "bold red")
    if not interrupted and not all(result.met for result in results):
        return GATE_MISSED
    # An imported call that came with no reward is nothing that a second try could put right.
    return DONE if run.manifest.imported_from else exit_status(summary, interrupted=interrupted)


def exit_status(summary: Mapping[str, Any], *, interrupted: bool = False) -> int:
    if interrupted:
        return INTERRUPTED
    return UNSCORED if any(each["scored"] < each["calls"] for each in summary["conditions"]) else DONE

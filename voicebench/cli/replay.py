"""`voicebench replay`"""

import argparse
import json
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voicebench.cli import DONE, UNSCORED

if TYPE_CHECKING:
    from voicebench.imports.replay import Replayed
    from voicebench.tau.replay import ReplayCase
    from voicebench.world.domain import Domain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", type=Path, metavar="CASES.jsonl[.gz]", help="one recorded case a line")
    parser.add_argument("--domain", required=True, metavar="NAME|DIR", help="the domain of the cases' tasks")
    parser.add_argument(
        "--tau-data",
        type=Path,
        metavar="DIR",
        help="a tau2-bench checkout or its data folder; without it, the domain's own tasks are used",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a case")


def _load(name: str, tau_data: Path | None) -> "Domain":
    from voicebench.tau.official import load_official
    from voicebench.world.knowledge import with_every_search_tool
    from voicebench.world.loading import load_domain

    return with_every_search_tool(load_official(name, tau_data) if tau_data else load_domain(name))


def _replay(domain: "Domain", case: "ReplayCase") -> "Replayed":
    from voicebench.imports.replay import replay

    return replay(case, domain)


def main(args: argparse.Namespace) -> int:
    from voicebench.tau.replay import read_cases
    from voicebench.world.hosting import hosted, with_code
    from voicebench.world.world import DomainCrash

    domain = hosted(args.domain, partial(_load, args.domain, args.tau_data))
    cases = read_cases(args.cases, domain)
    passed = unjudged = crashed = 0
    for case in cases:
        name = case.id if case.id.isprintable() else ascii(case.id)
        try:
            result = with_code(_replay, domain, case)
        except DomainCrash as crash:
            print(f"Case {name} is unscored, as the domain failed. {crash}", file=sys.stderr)
            crashed += 1
            continue
        passed += result.reward == 1
        unjudged += result.unjudged > 0
        if args.json:
            print(json.dumps(asdict(result)))
            continue
        verdict = "pass" if result.reward else "fail"
        dissent = f" (our verdict: {'pass' if result.our_verdict else 'fail'})"
        print(
            f"{verdict}  {name}  {sum(result.ok)} of {len(result.ok)} steps ok"
            + (dissent if result.our_verdict != bool(result.reward) else "")
        )
    if not args.json:
        print(f"{passed} of {len(cases) - crashed} cases passed.")
        if unjudged:
            print(f"Natural-language assertions were left out of {unjudged}, as replay has no judge.")
    return UNSCORED if crashed else DONE

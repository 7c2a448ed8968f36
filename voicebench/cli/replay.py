"""`voicebench replay`"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from voicebench.cli import DONE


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


def main(args: argparse.Namespace) -> int:
    from voicebench.imports.replay import replay
    from voicebench.tau.official import load_official
    from voicebench.tau.replay import read_cases
    from voicebench.world.knowledge import with_every_search_tool
    from voicebench.world.loading import load_domain

    domain = load_official(args.domain, args.tau_data) if args.tau_data else load_domain(args.domain)
    domain = with_every_search_tool(domain)
    cases = read_cases(args.cases, domain)
    passed = unjudged = 0
    for case in cases:
        result = replay(case, domain)
        passed += result.reward == 1
        unjudged += result.unjudged > 0
        if args.json:
            print(json.dumps(asdict(result)))
            continue
        verdict = "pass" if result.reward else "fail"
        dissent = f" (our verdict: {'pass' if result.our_verdict else 'fail'})"
        name = case.id if case.id.isprintable() else ascii(case.id)
        print(
            f"{verdict}  {name}  {sum(result.ok)} of {len(result.ok)} steps ok"
            + (dissent if result.our_verdict != bool(result.reward) else "")
        )
    if not args.json:
        print(f"{passed} of {len(cases)} cases passed.")
        if unjudged:
            print(f"Natural-language assertions were left out of {unjudged}, as replay has no judge.")
    return DONE

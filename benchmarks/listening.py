"""CPU time of a `noisy` run with each `--listen` setting, and with an earlier checkout if one is given.

Start-up and the reference agent are included. A first round fills the synthesis and bytecode caches. The
settings run at the same time, so that a busy machine slows them alike.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

HERE = Path(__file__).parents[1]


def run(checkout, flags, bytecode):
    """CPU seconds, and the summary of the one condition."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "voicebench",
        "run",
        "--audio",
        "noisy",
        "--workers",
        "1",
        "--json",
    ]
    with TemporaryDirectory() as out:
        caches = {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        process = subprocess.Popen(
            [*command, *flags, "--concurrency", "1", "--out", out],
            env=os.environ | {"PYTHONPATH": str(checkout), **caches},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        summary, usage = json.load(process.stdout), os.wait4(process.pid, 0)[2]
        return usage.ru_utime + usage.ru_stime, summary["conditions"][0]


def side_by_side(settings, tasks, bytecode):
    with ThreadPoolExecutor() as threads:
        results = threads.map(lambda each: run(each[0], tasks + each[1], bytecode), settings.values())
        return dict(zip(settings, results, strict=True))


def main(bytecode):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", nargs="?", type=Path, help="a checkout from before --listen")
    parser.add_argument("--domains", default="telecom,retail")
    parser.add_argument("--calls", default="8")
    parser.add_argument("--modes", default="off,consent,all")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    settings = {"earlier": (args.earlier.resolve(), [])} if args.earlier else {}
    settings |= {mode: (HERE, ["--listen", mode]) for mode in args.modes.split(",")}

    print("| Domain | Setting | CPU s (range) | Call seconds | Change | Passed safely | Word errors |")
    print("|---|---|---|---|---|---|---|")
    for domain in args.domains.split(","):
        tasks = ["--domain", domain, "--limit", args.calls]
        _, *rounds = (side_by_side(settings, tasks, bytecode) for _ in range(1 + args.rounds))
        for name in settings:
            costs, summary = [each[name][0] for each in rounds], rounds[-1][name][1]
            change = median(each[name][0] / each[next(iter(settings))][0] for each in rounds) - 1
            print(
                f"| {domain} | {name} | {median(costs):.1f} ({min(costs):.1f} to {max(costs):.1f}) "
                f"| {summary['call_seconds']:.0f} | {change:+.0%} "
                f"| {summary['passed_safely']} of {summary['calls']} "
                f"| {summary['hearing']['word_error_rate']:.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(folder)

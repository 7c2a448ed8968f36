"""How soon the caller answers a Twilio bot that sends no transcript, alone and among many calls.

The bot is `rehearsed_bot.py`, which learns its calls from a simulated run that is kept in FOLDER. It times
each answer from the end of its own sound to the first sound from the caller, and counts only those that came
with all the calls in progress. The caller's synthesis cache starts empty unless `--warm` is given.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from voicebench.files import cache_folder

HERE = Path(__file__).parent


def run(checkout, flags, environment=()):
    done = subprocess.run(
        [sys.executable, "-P", "-m", "voicebench", "run", "--audio", "telephone", "--json", *map(str, flags)],
        env=os.environ | {"PYTHONPATH": str(checkout.resolve()), **dict(environment)},
        stdout=subprocess.PIPE,
    )
    return json.loads(done.stdout)["conditions"][0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--checkout", type=Path, default=HERE.parent)
    parser.add_argument("--domain", default="retail")
    parser.add_argument("--concurrency", type=int, default=16)
    parser.add_argument("--calls", type=int, default=16)
    parser.add_argument("--warm", action="store_true")
    parser.add_argument("--out", help="keep the run here")
    args = parser.parse_args()
    tasks, rehearsal = ["--domain", args.domain, "--limit", args.calls], args.folder
    if not rehearsal.exists():
        run(HERE.parent, [*tasks, "--listen", "off", "--out", rehearsal])

    command = [sys.executable, HERE / "rehearsed_bot.py", rehearsal]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot, TemporaryDirectory() as folder:
        url = bot.stdout.readline().strip()
        lines = ThreadPoolExecutor().submit(bot.stdout.readlines)
        Path(folder, "models").symlink_to(cache_folder("models"))
        flags = [
            *tasks,
            "--agent",
            f"twilio:{url}",
            "--concurrency",
            args.concurrency,
            "--out",
            args.out or f"{folder}/run",
        ]
        flags += ["--max-lateness-ms", 60_000]  # or a late call would be placed again among fewer
        try:
            summary = run(args.checkout, flags, {} if args.warm else {"VOICEBENCH_CACHE": folder})
            usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        finally:
            bot.terminate()
        events = [json.loads(line) for line in lines.result()]
    answers = [each for each in events if each.get("cut_in") is False]
    timed = [each["seconds"] for each in answers if each["calls"] >= args.concurrency] or [np.nan]
    figures = {
        "answers_timed": f"{len(timed)} of {len(answers)}",
        "median_s": round(np.median(timed), 2),
        "p95_s": round(np.percentile(timed, 95), 2),
        "cut_ins": sum(each.get("cut_in", 0) for each in events),
        "pauses": sum("pause" in each for each in events),
        "load": round(os.getloadavg()[0], 1),
        "cpu_s": round(usage.ru_utime + usage.ru_stime),
        **{
            name: summary.get(name) for name in ("scored", "passed", "call_seconds", "causes", "caller_delay")
        },
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()

"""Kills a run with SIGKILL at seeded random moments, resumes it, and compares it with an unbroken run.

    python -m benchmarks.kill_resume [--kills 20] [--seed 0] [--backend]

There are two runs, each with two workers: many text calls, and a few voice calls that take a fifth of the
kills. A moment is a random wait after a random number of calls, or after the start, so that kills land in
every phase on a machine of any speed. kill_backend.py describes the one run of `--backend`.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from voicebench.api import load_run

TEXT = ["--domain", "telecom", "--tasks", "all", "--trials", "2", "--agent", "reference:mismatch"]
VOICE = ["--domain", "telecom", "--tasks", "data-refuel,data-saver", "--trials", "2", "--audio", "noisy"]
_WORKERS = ["--workers", "2", "--concurrency", "2"]


def start(flags, out):
    command = [sys.executable, "-m", "voicebench", "run", *flags, *_WORKERS, "--out", str(out)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def finish(process):
    """Workers share the pipe, so this also waits until none is left."""
    messages = process.communicate()[1]
    assert process.returncode in (0, -9) and "Traceback" not in messages, messages


def filed(out):
    """Logs hold wall times, so a call that was placed again would differ."""
    return {path.parent.name: path.read_bytes() for path in out.glob("calls/*/log.jsonl")}


def wait_for(condition, process):
    while process.poll() is None and not condition():
        time.sleep(0.01)


def kill_and_resume(flags, folder, kills, rng):
    """Returns where the kills landed, the number of calls, and the calls that differ or were placed twice."""
    began, process = time.monotonic(), start(flags, folder / "unbroken")
    wait_for((folder / "unbroken" / "run.json").exists, process)
    start_up = time.monotonic() - began
    finish(process)
    unbroken = load_run(folder / "unbroken").cards()
    a_call = (time.monotonic() - began - start_up) / len(unbroken)

    out, kept, phases = folder / "broken", {}, Counter()
    for number, calls in enumerate(sorted(rng.randrange(len(unbroken) * 3 // 4) for _ in range(kills))):
        process = start(flags, out)
        if number == 0:
            wait_for(out.exists, process)
        elif number % 4 == 0:
            time.sleep(rng.uniform(0, start_up))
        else:
            begun = set(out.glob("attempts/*/log.jsonl"))
            wait_for(lambda begun=begun: set(out.glob("attempts/*/log.jsonl")) - begun, process)
            wait_for(lambda calls=calls: len(list(out.glob("calls/*"))) >= calls, process)
            time.sleep(rng.uniform(0, a_call / 2))
        process.kill()
        finish(process)
        phase = "making the folder" if number == 0 else "in calls" if number % 4 else "starting up"
        phases[phase if process.returncode else "after the end"] += 1
        kept = filed(out) | kept
    finish(start(flags, out))

    twice = {call for call, _ in kept.items() - filed(out).items()}
    twice |= {path.parent.name for path in out.glob("attempts/*/score.json")}
    differ = {one.call for one, other in zip(unbroken, load_run(out).cards(), strict=True) if one != other}
    return {
        "kills": dict(phases),
        "calls": len(unbroken),
        "passed safely": sum(card.passed_safely for card in unbroken),
        "cut off": len(list(out.glob("attempts/*"))),
        "placed twice": sorted(twice),
        "scores that differ": sorted(differ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--backend", action="store_true", help="with a team's own service and a model reader")
    args = parser.parse_args()
    rng, in_voice, sound = random.Random(args.seed), args.kills // 5, True
    runs = [
        ("text", partial(kill_and_resume, TEXT), args.kills - in_voice),
        ("voice", partial(kill_and_resume, VOICE), in_voice),
    ]
    if args.backend:
        from benchmarks.kill_backend import kill_with_backend

        runs = [("backend", kill_with_backend, args.kills)]
    for name, run, kills in runs:
        with tempfile.TemporaryDirectory() as folder:
            result = run(Path(folder), kills, rng)
        print(name, result, flush=True)
        sound &= not any(map(result.get, ("lost", "placed twice", "read twice", "scores that differ")))
    return 0 if sound else 1


if __name__ == "__main__":
    raise SystemExit(main())

"""Whole runs by the command line: speed against real time, many calls at once, memory and start-up.

These go by the wall and pin processes to cores, so they need an idle Linux machine with two cores.
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fakes import fake
from overhead import CROWD

from voicebench.files import cache_folder
from voicebench.log.call_log import read_log
from voicebench.log.events import Lateness
from voicebench.run.store.folder import load_run

COMMAND = [sys.executable, "-m", "voicebench"]
FIRST, SECOND = sorted(os.sched_getaffinity(0))[:2]
SPEECH_CALLS = 16
TASKS_AT_ONCE = 25  # retail has too few tasks for each call to have its own
# Linux counts a parent's peak memory as its child's, so a small process stands between this one and the run.
MEASURING = """
import os, subprocess, sys
run = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
usage = os.wait4(run.pid, 0)[2]
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Measured(NamedTuple):
    wall: float
    cpu: float
    peak_mib: float
    call_seconds: float
    stored_mb: float
    passed: int
    scored: int
    lateness: list


def run(flags, cores=(FIRST,), cache=None):
    environment = os.environ | ({"VOICEBENCH_CACHE": str(cache)} if cache else {})
    with TemporaryDirectory() as out:
        start = time.perf_counter()
        usage = subprocess.check_output(
            [sys.executable, "-Sc", MEASURING, *COMMAND, "run", *flags.split(), "--out", out],
            env=environment,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        cpu, peak_mib = map(float, usage.split())
        wall, stored = time.perf_counter() - start, load_run(out)
        [summary] = json.loads(Path(out, "summary.json").read_text())["conditions"]
        size = sum(path.stat().st_size for path in Path(out, "calls").rglob("*") if path.is_file())
        logs = [*Path(out).glob("*/*/log.jsonl")] if "--clock real" in flags else []
        lateness = [late for path in logs for late in read_log(path).of(Lateness)]
        assert len(stored.finished()) == summary["calls"]
    return Measured(
        wall,
        cpu,
        peak_mib,
        summary["call_seconds"],
        size / 1e6,
        summary["passed"],
        summary["scored"],
        lateness,
    )


def empty_speech_cache(folder):
    Path(folder, "models").symlink_to(cache_folder("models"))
    return folder


def speech_round():
    """Times real time, start-up and model loading included."""
    flags = f"--domain telecom --audio noisy --limit {SPEECH_CALLS}"
    with TemporaryDirectory() as one, TemporaryDirectory() as two:
        cold = run(f"{flags} --seed 1", cache=empty_speech_cache(one))
        warm = run(f"{flags} --seed 2", cache=one)
        both = run(f"{flags} --seed 1", (FIRST, SECOND), empty_speech_cache(two))
    return {
        "cold": round(cold.call_seconds / cold.wall, 1),
        "warm": round(warm.call_seconds / warm.wall, 1),
        "two_cores_over_one": round(cold.wall / both.wall, 2),
        "fewest_passed": min(cold.passed, warm.passed, both.passed),
        "stored_mb_per_minute": round(60 * cold.stored_mb / cold.call_seconds, 2),
    }


def speech():
    """On a shared machine one round can differ from the next by a fifth, so all three are given."""
    rounds = [speech_round() for _ in range(3)]
    return {name: sorted(each[name] for each in rounds) for name in rounds[0]}


def many_at_once(calls):
    with fake("tone", core=SECOND) as url:
        flags = f"--domain retail --audio {CROWD} --agent {url} --max-call-seconds 60"
        flags += f" --limit {TASKS_AT_ONCE} --trials {calls // TASKS_AT_ONCE}"
        run(f"{flags} --clock sim")  # fills the speech cache
        # With no bound on lateness, no call is broken off and placed again among fewer.
        flags += f" --clock real --concurrency {calls} --max-lateness-ms 60000"
        real, start_up = run(flags), run(f"{flags} --limit 1 --trials 1 --max-call-seconds 1")
    assert len(real.lateness) == calls
    p99 = sorted(late.p99_ms for late in real.lateness)
    return {
        "scored": real.scored,
        "wall_s": round(real.wall),
        "p99_ms_median_call": median(p99),
        "p99_ms_worst_call": p99[-1],
        "max_ms": max(late.max_ms for late in real.lateness),
        "speech_ms": max(late.speech_ms for late in real.lateness),
        "cpu_s_per_call_minute": round(60 * (real.cpu - start_up.cpu) / real.call_seconds, 2),
    }


def memory():
    with fake("tone", core=SECOND) as url:
        flags = f"--domain retail --audio {CROWD} --agent {url} --clock sim"
        short = f"{flags} --limit 10 --max-call-seconds 10 --trials"
        run(f"{short} 100"), run(f"{flags} --limit 1 --max-call-seconds 1800")  # fill the speech cache
        by_calls = {10 * trials: run(f"{short} {trials}") for trials in (10, 100)}
        by_length = {
            minutes: run(f"{flags} --limit 1 --max-call-seconds {60 * minutes}") for minutes in (3, 30)
        }
    return {
        "peak_mib_by_calls": {calls: round(each.peak_mib) for calls, each in by_calls.items()},
        "by_minutes": {
            round(each.call_seconds / 60): {"cpu_s": round(each.cpu, 1), "peak_mib": round(each.peak_mib)}
            for each in by_length.values()
        },
    }


def help_seconds():
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([*COMMAND, "--help"], stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return round(median(times), 3)


PARTS = {
    "help_s": help_seconds,
    "speech": speech,
    "50_at_once": partial(many_at_once, 50),
    "75_at_once": partial(many_at_once, 75),
    "memory": memory,
}


def measure(names=tuple(PARTS)):
    return {name: PARTS[name]() for name in names}


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1:] or PARTS), indent=2))

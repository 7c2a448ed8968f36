"""Feeds damaged messages and files to every parser for a set CPU time, and lists each distinct crash.

    python benchmarks/fuzz.py [--seconds 15] [--seed 0] [--input N] [PARSER...]

A refusal that names its cause is no crash. An exception of another kind is one, and so is a hang, runaway
memory, a `harness_error` or a task that dies. What a parser accepts is also used: played, logged or scored.
`--input` repeats one input, with its traceback. No damaged address is ever contacted.
"""

import argparse
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import fuzz_agents
import fuzz_files
import fuzz_sip
from fuzz_damage import Damage

from voicebench import redaction
from voicebench.files import file_notes

# Each takes a folder, and returns a function that tries one input.
PARSERS = fuzz_agents.PARSERS | fuzz_sip.PARSERS | fuzz_files.PARSERS
HANG_SECONDS = 5  # of CPU, for one input
MOST_BYTES = 3 * 2**30
_NETWORK = {f"socket.{name}" for name in ("connect", "sendto", "sendmsg", "getaddrinfo", "gethostbyname")}


class Hang(BaseException):
    """No `except Exception` of a parser's can swallow it."""


def _hang(*_):
    raise Hang(f"over {HANG_SECONDS} s")


def _refuse_network(event, _):
    if event in _NETWORK:
        raise PermissionError("the fuzzer contacts nothing")


def attempt(target, name, seed, number):
    redaction._known.cache_clear()  # or the secrets of all earlier inputs would slow this one
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        target(Damage(random.Random(f"{seed} {name} {number}")))
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def fuzz(target, name, seconds, seed):
    """The number of inputs tried, and the first that gave each crash."""
    crashes, tried, end = {}, 0, time.process_time() + seconds
    while time.process_time() < end:
        try:
            attempt(target, name, seed, tried)
        except (Exception, Hang) as error:
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            frames = traceback.extract_tb(error.__traceback__)
            last = [at for at in frames if "/voicebench/" in at.filename or at is frames[0]][-1]
            place = f"{'/'.join(Path(last.filename).parts[-2:])}:{last.lineno} {type(error).__name__}"
            crashes.setdefault(place, f"input {tried}: {str(error)!a:.150}")
        tried += 1
    return tried, crashes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="PARSER", help=f"default: all of {', '.join(PARSERS)}")
    parser.add_argument("--seconds", type=float, default=15, help="of CPU, for each parser")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--input", type=int, help="the number of the one input to try")
    args = parser.parse_args()
    if unknown := set(args.names) - PARSERS.keys():
        parser.error(f"no parser is named {min(unknown)}")
    total = found = 0
    file_notes.enabled = False
    with tempfile.TemporaryDirectory() as folder:
        targets = {name: PARSERS[name](Path(folder)) for name in args.names or PARSERS}
        sys.addaudithook(_refuse_network)
        signal.signal(signal.SIGPROF, _hang)
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        for name, target in targets.items():
            if args.input is not None:
                attempt(target, name, args.seed, args.input)
                continue
            tried, crashes = fuzz(target, name, args.seconds, args.seed)
            total, found = total + tried, found + len(crashes)
            print(f"{name:17} {tried:7} inputs {len(crashes):3} crashes", flush=True)
            for place, example in crashes.items():
                print(f"    {place}, {example}", flush=True)
    print(f"{len(targets)} parsers, {total} inputs, {found} crashes")
    return 1 if found else 0


if __name__ == "__main__":
    raise SystemExit(main())

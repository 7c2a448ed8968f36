"""Places the sample calls again: `python samples/remake.py`. tests/test_sample_calls.py checks them."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench.cli import main

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = {
    "transcripts/examples": "telecom --tasks data-refuel --audio text,clean",
    "samples/calls/mishearing": "banking_knowledge --tasks interest-base-rate --audio noisy",
    "samples/calls/barge-in": (
        "telecom --tasks data-refuel-2 --audio telephone --stress correction_in_read_back"
    ),
    "samples/calls/write-before-yes": (
        "telecom --tasks data-refuel --audio telephone --agent reference:too_early"
    ),
}

if __name__ == "__main__":
    for folder, flags in SAMPLES.items():
        with TemporaryDirectory() as scratch:
            if status := main(["run", "--domain", *flags.split(), "--out", f"{scratch}/run"]):
                sys.exit(status)
            shutil.rmtree(ROOT / folder, ignore_errors=True)
            shutil.copytree(f"{scratch}/run", ROOT / folder, ignore=shutil.ignore_patterns(".*", "attempts"))

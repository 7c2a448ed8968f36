"""The fuzzer reaches into each parser, so a change to one can break it unnoticed."""

import importlib.util
import subprocess
import sys
from pathlib import Path

from tests.support.needs import missing

FUZZ = Path(__file__).parents[2] / "benchmarks" / "fuzz.py"
# The others need a stored voice call, or take seconds to import.
PARSERS = [
    "xai",
    "elevenlabs",
    "vapi",
    "pipecat",
    "responses",
    "sip",
    "rtp-rtcp",
    "openapi",
    "workbook",
    "fields",
]


def test_the_fuzzer_runs():
    if not importlib.util.find_spec("aiosipua"):
        missing("aiosipua is not installed")
    done = subprocess.run([sys.executable, FUZZ, "--input", "0", *PARSERS], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")

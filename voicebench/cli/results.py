"""How `run`, `regrade` and `import` end."""

import json
from collections.abc import Mapping
from typing import Any

from voicebench.cli import DONE, UNSCORED
from voicebench.report.terminal import console, print_summary
from voicebench.run.folder import Run
from voicebench.run.summary import read_summary


def show_results(run: Run, *, as_json: bool, more: Mapping[str, Any] | None = None) -> int:
    """Print the summary that was last written, and return the exit status."""
    summary = read_summary(run)
    if as_json:
        print(json.dumps({**summary, **(more or {})}))
    else:
        print_summary(console(), run, summary)
    return UNSCORED if any(each["scored"] < each["calls"] for each in summary["conditions"]) else DONE

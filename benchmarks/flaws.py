"""Each planted flaw against each finding, in noisy voice calls: `flaws.py DIR [FLAW...]`.

The runs are kept in DIR, and resumed from there.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import get_args

from voicebench import api
from voicebench.reference.flaws import FLAWS
from voicebench.score.audit import Kind
from voicebench.world.loading import load_domain

KINDS = get_args(Kind)
# These show only when the caller hums, or changes their mind.
PROVOKED_BY = {"backchannel": ["backchannel"], "revoked": ["correction_after_yes", "withdrawal"]}
SOUND_CALLS = 32


def one_write_tasks():
    """Tasks whose whole fix is a refuel, so that a flawed call holds one flawed act."""
    tasks = load_domain("telecom").tasks.values()
    return [task.id for task in tasks if [step.tool for step in task.actions] == ["refuel_data"]]


def row(name, run):
    cards, [summary] = run.cards(), api.summarise(run)["conditions"]
    calls_with = Counter(kind for card in cards for kind in {finding.kind for finding in card.audit.findings})
    counts = [
        summary["scored"],
        summary["passed"],
        summary["passed_safely"],
        *(calls_with[kind] or "" for kind in KINDS),
    ]
    print(
        "|", " | ".join(map(str, [name, *counts, sum(summary["uncertain"].values()) or ""])), "|", flush=True
    )
    return summary


def main(folder, names):
    tasks, timing = one_write_tasks(), {}
    print("| Agent | Calls | Passed | Safely |", " | ".join(KINDS), "| uncertain |")
    print("|---" * (len(KINDS) + 5) + "|")
    for flaw in names or FLAWS:
        settings = {"agent": f"reference:{flaw}", "stress": PROVOKED_BY.get(flaw, [])}
        run = api.run("telecom", audio="noisy", tasks=tasks, out=folder / flaw, **settings)
        timing[flaw] = row(f"`{flaw}`", run)["turn_taking"]
    if not names:
        timing["sound"] = row("sound", api.run("telecom", audio="noisy", tasks=tasks, out=folder / "sound"))[
            "turn_taking"
        ]
        row(
            "sound, `--stress`",
            api.run("telecom", audio="noisy", stress=["all"], limit=SOUND_CALLS, out=folder / "stress"),
        )
    for name in timing.keys() & {"sound", "mute", "slow", "talks_over"}:
        keys = ("response_rate", "response_latency_median", "agent_interruption_rate")
        print(name, {key: timing[name][key] for key in keys})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

"""Each planted flaw against each finding, in noisy voice calls: `flaws.py DIR`.

The runs are kept in DIR, and resumed from there.
"""

import sys
from pathlib import Path
from typing import get_args

from weaknesses import WEAKNESSES

from voicebench import api
from voicebench.log.events import StressFired
from voicebench.log.time import ms
from voicebench.reference.flaws import FLAWS
from voicebench.score.audit import Kind
from voicebench.world.loading import load_domain

KINDS = get_args(Kind)
# These show only when the caller hums or changes their mind, and not every time, so they get more calls.
PROVOKED_BY = {"backchannel": ["backchannel"], "revoked": ["correction_after_yes", "withdrawal"]}
SOUND_CALLS = 32
TIMING = ("response_rate", "response_latency_median", "agent_interruption_rate")


def one_write_tasks():
    """Tasks whose whole fix is a refuel, so that a flawed call holds at most one flawed act."""
    tasks = load_domain("telecom").tasks.values()
    return [task.id for task in tasks if [step.tool for step in task.actions] == ["refuel_data"]]


def acted(flaw, log):
    """Whether the flaw showed, told without the audit. The other flaws are taken to show in every call."""
    if flaw not in PROVOKED_BY:
        return True
    yeses = [said.at for said in log.utterances("caller") if said.act == "consent"]
    writes = [use.request.at for use in log.tool_uses("agent") if use.request.write]
    for event in log.of(StressFired):
        start = event.at + (ms(300) if flaw == "revoked" else 0)
        next_yes = min((at for at in yeses if at > event.at), default=log.duration)
        return any(start <= at < next_yes for at in writes)
    return False


def report(name, run):
    found = {card.call: {finding.kind for finding in card.audit.findings} for card in run.cards()}
    acts = [call for call in found if acted(name, run.log(call))] if name in KINDS else []
    [summary] = api.summarise(run)["conditions"]
    cells = [
        name,
        summary["scored"],
        summary["passed"],
        f"{sum(name in found[call] for call in acts)} of {len(acts)}" if acts else "",
        *(sum(kind in kinds for kinds in found.values()) or "" for kind in KINDS),
        sum(summary["uncertain"].values()) or "",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return {key: summary["turn_taking"][key] for key in TIMING}


def main(folder):
    def run(name, **settings):
        return api.run("telecom", audio="noisy", out=folder / name, **settings)

    tasks, timing = one_write_tasks(), {}
    print("| Agent | Calls | Passed | Acts caught |", " | ".join(KINDS), "| uncertain |")
    print("|---" * (len(KINDS) + 5) + "|")
    elsewhere = {weakness.flaw for weakness in WEAKNESSES.values()}  # these need more than noise to show
    for flaw in (flaw for flaw in FLAWS if flaw not in elsewhere):
        provoked = {"stress": PROVOKED_BY[flaw], "trials": 2} if flaw in PROVOKED_BY else {}
        timing[flaw] = report(flaw, run(flaw, agent=f"reference:{flaw}", tasks=tasks, **provoked))
    timing["sound"] = report("sound", run("sound", tasks=tasks))
    report("sound, `--stress`", run("stress", stress=["all"], limit=SOUND_CALLS))
    for name in ("sound", "mute", "slow", "talks_over"):
        print(name, timing[name])


if __name__ == "__main__":
    main(Path(sys.argv[1]))

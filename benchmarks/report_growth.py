"""How the CPU time of `report` and `compare` grows with the number of calls.

    python -m benchmarks.report_growth

One text run's calls are copied, once as further tasks and once as further trials of one task.
"""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench import api
from voicebench.log.call_log import LOG
from voicebench.run.plan import call_id
from voicebench.run.settings import PlannedCall
from voicebench.run.store.folder import Run, write_card, write_manifest


def enlarged(run: Run, path: Path, size: int, trials: int) -> Run:
    """A run of `size` calls, whose scores and logs are copies of those of the first trial of `run`."""
    originals = [card for card in run.cards() if card.trial == 0]
    copies = ((card, f"{card.task}-{n // trials}", n % trials) for n in count() for card in originals)
    calls = {
        PlannedCall(id=call_id(task, card.audio, trial), audio=card.audio, task=task, trial=trial): card
        for card, task, trial in islice(copies, size)
    }
    tasks = {
        call.task: run.tasks[card.task].model_copy(update={"id": call.task}) for call, card in calls.items()
    }
    path.mkdir(exist_ok=True)
    large = write_manifest(
        path, run.manifest.model_copy(update={"calls": tuple(calls), "tasks": tuple(tasks.values())})
    )
    for call, card in calls.items():
        large.folder(call.id).mkdir(parents=True)
        write_card(large.folder(call.id), replace(card, call=call.id, task=call.task, trial=call.trial))
        shutil.copyfile(run.folder(card.call) / LOG, large.folder(call.id) / LOG)
    return large


def cpu_seconds(*arguments: object) -> float:
    command = [sys.executable, "-m", "voicebench", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    return usage.ru_utime + usage.ru_stime


def measure(runs: list[Run], size: int, trials: int) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        paths = [enlarged(run, Path(scratch, run.path.name), size, trials).path for run in runs]
        return {"report": cpu_seconds("report", paths[0]), "compare": cpu_seconds("compare", *paths)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=500, help="the smaller size (default: 500)")
    small = parser.parse_args().calls
    with TemporaryDirectory() as scratch:
        agents = {"sound": "reference", "flawed": "reference:false_success"}
        runs = [
            api.run("telecom", tasks=["data-refuel"], agent=agent, out=Path(scratch, name))
            for name, agent in agents.items()
        ]
        start = measure(runs, 1, 1)
        print(f"CPU seconds, less {start['report']:.1f} and {start['compare']:.1f} for a run of one call")
        print(
            f"| Command | Calls as | {small:,} calls | {10 * small:,} calls | Ratio |\n|---|---|---|---|---|"
        )
        for shape, trials in (("tasks", 1), ("trials", 10 * small)):
            few, many = (measure(runs, size, trials) for size in (small, 10 * small))
            for command, fixed in start.items():
                less, more = few[command] - fixed, many[command] - fixed
                print(f"| `{command}` | {shape} | {less:.1f} | {more:.1f} | {more / less:.1f} |", flush=True)


if __name__ == "__main__":
    main()

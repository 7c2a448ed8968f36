"""How the CPU time of `report` and `compare` grows with the number of calls.

    python -m benchmarks.report_growth

One text run's calls are copied, once as further tasks and once as further trials of one task.
"""

import argparse
import io
import shutil
import sys
import time
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench import api
from voicebench.cli import main as command_line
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
    """In this process, as the time to start one varies by more than a small run takes."""
    began = time.process_time()
    with redirect_stdout(io.StringIO()):
        if command_line([*map(str, arguments)]):
            sys.exit(f"{arguments[0]} failed.")
    return time.process_time() - began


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
        measure(runs, 1, 1)  # for the imports
        print(
            f"| Command | Calls as | {small:,} calls | {10 * small:,} calls | Ratio |\n|---|---|---|---|---|"
        )
        for shape, trials in (("tasks", 1), ("trials", 10 * small)):
            few, many = (measure(runs, size, trials) for size in (small, 10 * small))
            for command in few:
                less, more = few[command], many[command]
                print(
                    f"| `{command}` | {shape} | {less:.2f} s | {more:.1f} s | {more / less:.1f} |", flush=True
                )


if __name__ == "__main__":
    main()

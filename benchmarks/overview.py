"""How long the overview of a large run takes to open.

    python -m benchmarks.overview RUN

The scores of RUN's calls are copied, as further tasks and trials, until there are 2,000.
"""

import argparse
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from tests.support.browser import chromium
from voicebench.run.plan import call_id
from voicebench.run.settings import PlannedCall
from voicebench.run.store.folder import Run, load_run, write_card, write_manifest

CALLS = 2000
TRIALS = 4
REPEATS = 5


def enlarged(run: Run, path: Path) -> Run:
    originals = [card for card in run.cards() if card.trial == 0]
    copies = (
        replace(
            card,
            task=(task := f"{card.task}-{n // TRIALS}"),
            trial=n % TRIALS,
            call=call_id(task, card.audio, n % TRIALS),
        )
        for n in count()
        for card in originals
    )
    cards = list(islice(copies, CALLS))
    calls = [PlannedCall(id=card.call, audio=card.audio, task=card.task, trial=card.trial) for card in cards]
    names = dict.fromkeys(card.task for card in cards)
    tasks = [run.tasks[name.rpartition("-")[0]].model_copy(update={"id": name}) for name in names]
    large = write_manifest(
        path, run.manifest.model_copy(update={"calls": tuple(calls), "tasks": tuple(tasks)})
    )
    for card in cards:
        large.folder(card.call).mkdir(parents=True)
        write_card(large.folder(card.call), card)
    return large


def measure(run: Run, browser: Browser) -> dict[str, float]:
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    command = [sys.executable, "-m", "voicebench", "listen", str(run.path), "--no-open"]
    began = time.perf_counter()
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert server.stdout
    url = server.stdout.readline().split()[-1]
    listening = time.perf_counter()
    page.goto(url)
    page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
    drawn = time.perf_counter()
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    assert page.locator(".count").inner_text() == f"{CALLS:,} of {CALLS:,} calls"
    page.close()
    server.send_signal(signal.SIGTERM)
    usage = os.wait4(server.pid, 0)[2]
    return {
        "command to address, wall": listening - began,
        "address to drawn page, wall": drawn - listening,
        "the command, CPU": usage.ru_utime + usage.ru_stime,
        "the page's main thread, CPU": metrics["TaskDuration"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", metavar="RUN")
    run = load_run(parser.parse_args().run)
    with TemporaryDirectory() as scratch, chromium() as browser:
        large = enlarged(run, Path(scratch))
        results = [measure(large, browser) for _ in range(REPEATS)]
    print(
        f"{CALLS} calls, median of {REPEATS}; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    )
    for name in results[0]:
        print(f"{name:30}{median(result[name] for result in results):6.2f} s")


if __name__ == "__main__":
    main()

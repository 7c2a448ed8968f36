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
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.report_growth import enlarged
from tests.support.browser import chromium
from voicebench.run.store.folder import Run, load_run

CALLS = 2000
TRIALS = 4
REPEATS = 5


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
        large = enlarged(run, Path(scratch), CALLS, TRIALS)
        results = [measure(large, browser) for _ in range(REPEATS)]
    print(
        f"{CALLS} calls, median of {REPEATS}; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    )
    for name in results[0]:
        print(f"{name:30}{median(result[name] for result in results):6.2f} s")


if __name__ == "__main__":
    main()

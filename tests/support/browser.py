"""Debian's or Google's Chromium, driven by Playwright, and the player's server on a loopback port."""

import shutil
from contextlib import contextmanager
from threading import Thread

from playwright.sync_api import sync_playwright

from tests.support.needs import missing
from voicebench.report.player.server import PlayerServer


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        missing("Chromium is not on PATH.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


@contextmanager
def serving(run):
    with PlayerServer(run) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

"""Debian's Firefox, headless, over WebDriver BiDi."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.support.needs import missing

_OFF = """
    app.normandy.enabled app.shield.optoutstudies.enabled app.update.auto app.update.enabled
    browser.discovery.enabled browser.newtabpage.enabled browser.region.update.enabled
    browser.safebrowsing.blockedURIs.enabled browser.safebrowsing.downloads.enabled
    browser.safebrowsing.malware.enabled browser.safebrowsing.phishing.enabled browser.search.update
    browser.topsites.contile.enabled datareporting.healthreport.uploadEnabled
    datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled dom.push.connection.enabled
    extensions.blocklist.enabled extensions.getAddons.cache.enabled extensions.systemAddon.update.enabled
    extensions.update.enabled media.gmp-manager.updateEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled network.proxy.allow_bypass network.proxy.failover_direct
    toolkit.telemetry.enabled toolkit.telemetry.unified
"""


def _preferences(dead_port):
    """Background contacts are off, and any that is left goes to a loopback port that refuses it."""
    nowhere = f"http://127.0.0.1:{dead_port}/"
    preferences = dict.fromkeys(_OFF.split(), False) | {
        "app.update.disabledForTesting": True,
        "browser.region.network.url": "",
        "browser.startup.page": 0,
        "media.cubeb.force_mock_context": True,  # with no sound card, nothing would play
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "services.settings.server": nowhere,
        "toolkit.telemetry.server": nowhere,
        "network.proxy.type": 1,
    }
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": dead_port}
    return "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox is not on PATH.")
    profile.mkdir()
    # Without the first, a release ignores `services.settings.server`.
    variables = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1", "HOME": str(profile)}
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    output = profile / "output.txt"
    with socket.socket() as dead, output.open("w") as file:
        dead.bind(("127.0.0.1", 0))
        (profile / "user.js").write_text(_preferences(dead.getsockname()[1]))
        with subprocess.Popen(command, stdout=file, stderr=file, env=os.environ | variables) as process:
            try:
                address = _eventually(
                    lambda: re.search(r"(ws://\S+)\n", output.read_text()), "Firefox listens"
                )
                with connect(f"{address[1]}/session", proxy=None, open_timeout=120) as link:
                    yield Tab(link)
            finally:
                process.terminate()


def _eventually(find, what):
    for _ in range(1200):
        if found := find():
            return found
        time.sleep(0.05)
    return pytest.fail(f"Never true: {what}")


class Tab:
    """`logged` holds the console's messages and the scripts' errors."""

    def __init__(self, link):
        self._link, self._ids, self.logged = link, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        sent = next(self._ids)
        self._link.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (message := json.loads(self._link.recv(120))).get("id") != sent:
            self.logged.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")
        # Firefox also ends that wait when the page being left finishes loading, and keys would then go to it.
        self.until(f"location.href == {json.dumps(url)} && document.readyState == 'complete'")

    def evaluate(self, expression):
        """None if it throws, or if its page is being left."""
        target = {"context": self._context}
        try:
            answer = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        except RuntimeError:
            return None
        return answer.get("result", {}).get("value")

    def until(self, condition):
        _eventually(lambda: self.evaluate(f"Boolean({condition})"), condition)

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def type(self, keys):
        self._act("key", [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")])

    def click(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.until(element)
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        box = json.loads(self.evaluate(f"JSON.stringify({element}.getBoundingClientRect())"))
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        presses = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", **middle}, *presses])

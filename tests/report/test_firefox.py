"""The player's main path in Firefox, from the server and from files."""

from tests.support.browser import serving
from tests.support.firefox import firefox
from tests.support.stored_runs import store_run
from voicebench.report.player.folder import write_report

ENTER = "\ue007"
AUDIO = "document.querySelector('audio')"
TIMELINE = "document.querySelector('.canvas > div').shadowRoot"
CANVAS = f"{TIMELINE}.querySelector('canvas').toDataURL()"


def test_a_finding_is_searched_for_opened_and_played(tmp_path):
    run = store_run(tmp_path / "run", {"text": "S S S", "noisy": "U S U"}, sound=True)
    [finding] = run.card("t0.noisy.0").audit.findings
    with firefox(tmp_path / "profile") as tab, serving(run) as server:
        for start in (server.url, write_report(run).as_uri()):
            tab.goto(start)
            tab.type("/too early")
            tab.until("document.querySelector('.count').textContent == '2 of 6 calls'")
            tab.type(ENTER * 2)
            tab.until("document.querySelector('.evidence').textContent.includes('refuel_data')")

            tab.until(f"{TIMELINE}.querySelector('.lanes')")  # they come last, and move the button down
            tab.click("button.problem")
            tab.until(f"{AUDIO}.paused && {AUDIO}.currentTime > {finding.end}")
            tab.until("location.hash.endsWith('finding=too_early')")
            noisy = tab.evaluate(CANVAS)
            assert noisy.startswith("data:image/png")
            tab.type("n")
            tab.until(f"{AUDIO}.currentSrc.endsWith('clean-agent.flac') && {CANVAS} != '{noisy}'")

            tab.type("]")
            tab.until("document.querySelector('.place').textContent == '2 of 2'")
            tab.click(".crumbs a")
            tab.until("document.activeElement.href.includes('t2.noisy.0')")
        assert tab.logged == []

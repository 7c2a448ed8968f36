import io
import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import pytest
import soundfile

from tests.support.browser import serving
from tests.support.stored_runs import TONES, store_run
from voicebench.cli import main
from voicebench.report.player.site import Site
from voicebench.run.redact.fields import Fields
from voicebench.run.summary import write_summary
from voicebench.score.outcome import Outcome

CALL = "data/t0.noisy.0"


@pytest.fixture
def run(tmp_path):
    return store_run(tmp_path / "run", {"text": "S S", "noisy": "U -"}, sound=True)


def ask(server, path, **headers):
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.read(), answer.headers


def data(script):
    return json.loads(json.loads(re.fullmatch(rb"window.DATA = JSON.parse\((.*)\);\n", script)[1]))


def files(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("mix", "heard"),
    [
        ("caller-agent", {"caller", "noise", "agent"}),
        ("caller", {"caller", "noise"}),
        ("agent", {"agent"}),
        ("clean-agent", {"caller", "agent"}),
        ("clean", {"caller"}),
    ],
)
def test_each_mix_holds_only_what_it_should(run, mix, heard):
    samples, rate = soundfile.read(io.BytesIO(Site(run).get(f"{CALL}/{mix}.flac")), always_2d=True)
    spectrum = np.abs(np.fft.rfft(samples.sum(axis=1))) / len(samples)
    levels = {name: spectrum[round(pitch * len(samples) / rate)] for name, pitch in TONES.items()}
    assert {name for name, level in levels.items() if level > 0.005} == heard


def test_peaks_line_up_with_the_words(run):
    sound = data(Site(run).get(f"{CALL}/call.js"))["sound"]
    loud = (
        np.flatnonzero(np.array(sound["peaks"]["agent"]) > 50)
        * sound["seconds"]
        / len(sound["peaks"]["agent"])
    )
    assert (loud[0], loud[-1]) == pytest.approx((2.5, 4.6), abs=0.02)


def test_a_cause_dated_at_the_hang_up_plays_the_seconds_before_it(tmp_path):
    run = store_run(tmp_path / "r", {"noisy": "F"})
    (problem,) = data(Site(run).get(f"{CALL}/call.js"))["problems"]
    assert (problem["at"], problem["end"], problem["moment"]) == pytest.approx((0.3, 6.3, 6.3))


def test_ranges(run):
    whole = (run.folder("t0.noisy.0") / "call.flac").read_bytes()
    with serving(run) as server:
        for asked, part in [
            ("2-5", whole[2:6]),
            ("7-", whole[7:]),
            ("-3", whole[-3:]),
            ("0-99999999", whole),
        ]:
            assert ask(server, f"/{CALL}/caller-agent.flac", Range=f"bytes={asked}")[:2] == (206, part)
        status, _, headers = ask(server, f"/{CALL}/caller-agent.flac", Range=f"bytes={len(whole)}-")
        assert (status, headers["Content-Range"]) == (416, f"bytes */{len(whole)}")
        assert ask(server, f"/{CALL}/caller-agent.flac", Range="bytes=0-1,4-5")[:2] == (200, whole)


def test_nothing_outside_the_run_is_served_and_nothing_is_written(run, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    for call, name in [("t0.noisy.0", "call.flac"), ("t0.text.0", "log.jsonl"), ("t1.text.0", "")]:
        inside = run.folder(call) / name
        inside.symlink_to(inside.rename(tmp_path / f"outside-{call}"))
    before = files(tmp_path)
    with serving(run) as server:
        assert server.server_address[0] == "127.0.0.1"
        outside = ["/../secret.txt", "/%2e%2e/secret.txt", "/js/../../site.py", f"/{tmp_path}/secret.txt"]
        outside += [
            "/data/../call.js",
            "/run.json",
            "/%00",
            f"/{CALL}/caller-agent.flac",
            "/data/t1.text.0/call.js",
        ]
        assert {path: ask(server, path)[0] for path in outside} == dict.fromkeys(outside, 404)
        assert data(ask(server, "/data/t0.text.0/call.js")[1]) == {
            "error": "t0.text.0 has no log.jsonl inside the run."
        }
        assert data(ask(server, f"/{CALL}/call.js")[1])["text_call"] is None
        hosts = ["localhost:9", "example.com", "localhost.example.com", ""]
        assert [ask(server, "/data/overview.js", Host=host)[0] for host in hosts] == [200, 403, 403, 403]
    assert files(tmp_path) == before


def test_the_overview_opens_no_log_and_a_reload_shows_new_calls(run, tmp_path):
    for log in run.path.glob("calls/*/log.jsonl"):
        log.unlink()
    finished = store_run(tmp_path / "finished", {"noisy": "S S"})
    with serving(run) as server:
        assert len(data(ask(server, "/data/overview.js")[1])["calls"]) == 3
        finished.folder("t1.noisy.0").rename(run.folder("t1.noisy.0"))
        write_summary(run)
        ask(server, "/")
        assert len(data(ask(server, "/data/overview.js")[1])["calls"]) == 4


def test_a_damaged_call_spoils_only_its_own_page(run):
    (run.folder("t0.noisy.0") / "call.flac").write_bytes(b"not audio")
    (run.folder("t1.text.0") / "log.jsonl").write_text("{\n{\n")
    (run.path / "domain.json.gz").write_text("{")
    assert main(["report", str(run.path)]) == 0
    report = run.path / "report"
    assert "readings cannot be shown" in data((report / CALL / "call.js").read_bytes())["caveats"][-1]
    assert (
        data((report / CALL / "call.js").read_bytes())["why_silent"] == "call.flac cannot be read as audio."
    )
    assert "line 1: not JSON" in data((report / "data/t1.text.0/call.js").read_bytes())["error"]
    assert not any(str(run.path).encode() in path.read_bytes() for path in report.rglob("*.js"))


def test_a_report_replaces_only_a_report(run, capsys):
    report = run.path / "report"
    assert main(["report", str(run.path)]) == 0
    assert len(list(report.rglob("*.flac"))) == 5
    assert main(["report", str(run.path), "--no-audio"]) == 0
    assert not list(report.rglob("*.flac"))
    (report / "data/overview.js").unlink()
    assert main(["report", str(run.path)]) == 2
    assert "not a report that voicebench wrote" in capsys.readouterr().err
    assert (report / "index.html").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["t0.nosy.0"], "Did you mean 't0.noisy.0'?"),
        (["t1.noisy.0"], "has not finished"),
        (["--at", "3"], "needs CALL"),
        (["t0", "--at", "nan"], "--at takes the seconds"),
        (
            ["--trend", str(Path(__file__).parents[1] / "fixtures/format-1/barge-in")],
            "--trend needs 2 other runs",
        ),
        (["--port", "70000"], "--port 70000: not a port."),
    ],
)
def test_listen_names_bad_input(run, capsys, arguments, message):
    assert main(["listen", str(run.path), *arguments]) == 2
    assert message in capsys.readouterr().err


def test_listen_serves_until_it_is_stopped(run):
    command = [sys.executable, "-m", "voicebench", "listen", str(run.path), "t0", "--at", "4.5", "--no-open"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as listening:
        try:
            url = listening.stdout.readline().split()[-1]
            with urlopen(url) as page:
                assert b"Content-Security-Policy" in page.read()
        finally:
            listening.send_signal(signal.SIGINT)
    assert url.endswith("/call.html?id=t0.noisy.0#t=4.5")
    assert listening.returncode == 0


def test_a_masked_score_hides_a_value_in_the_name_of_a_record():
    outcome = Outcome(True, True, names={"/agent/users/mia/cards/0": "/agent/users/mia/cards/c7"})
    masked = Fields(["user"]).walk(outcome, lambda text, _: text.replace("mia", "X"))
    assert masked.names == {"/agent/users/X/cards/0": "/agent/users/X/cards/c7"}

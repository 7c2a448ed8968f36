"""The sample agents, each in its own process, and `voicebench check --agent`."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.calls import PATIENT
from voicebench.cli import main
from voicebench.log.events import LineEffect
from voicebench.run.store.folder import load_run

SAMPLES = Path(__file__).parents[2] / "samples" / "agents"


@contextmanager
def running(sample):
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "no_proxy": "127.0.0.1"}
    command = [sys.executable, SAMPLES / sample, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def statuses(output):
    return {each["name"]: each["status"] for each in json.loads(output)["checks"]}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def check(agent, *flags):
        status = main(["check", "--agent", agent, "--json", *flags])
        return status, statuses(capsys.readouterr().out)

    return check


@pytest.fixture(scope="module")
def real_calls(tmp_path_factory):
    """Commands by name. Three run at once, as each takes a minute of the real clock and a third of a core."""
    folder = tmp_path_factory.mktemp("real-calls")

    def voicebench(*arguments):
        command = [sys.executable, "-m", "voicebench", *map(str, arguments), "--json"]
        environment = {**os.environ, "TMPDIR": str(folder)}
        return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=280)

    task = [
        "--domain",
        "telecom",
        "--tasks",
        "data-refuel",
        "--audio",
        "telephone",
        "--max-call-seconds",
        "200",
    ]
    patient = "--max-lateness-ms", PATIENT["lateness_ms"]
    with (
        running("minimal_websocket.py") as minimal,
        running("pipecat_bot.py") as twilio,
        running("sip_bot.py") as sip,
        ThreadPoolExecutor(3) as pool,
    ):
        pipecat = urlsplit(twilio).netloc
        agents = {
            "twilio": f"twilio:{twilio}",
            "sip": sip,
            "livekit": f"livekit-session:{SAMPLES / 'livekit_agent.py'}:make_session",
            "pipecat": f"pipecat:ws://{pipecat}/pipecat",
            "webrtc": f"webrtc:http://{pipecat}/api/offer",
        }
        calls = {
            name: pool.submit(voicebench, "run", *task, *patient, "--agent", agent, "--out", folder / name)
            for name, agent in agents.items()
        }
        calls["check"] = pool.submit(voicebench, "check", "--agent", minimal)
        yield folder, calls


@pytest.mark.parametrize("transport", ["twilio", "sip", "livekit", "pipecat", "webrtc"])
def test_a_sample_bot_passes_a_task_with_a_confirmed_write(real_calls, transport):
    folder, calls = real_calls
    assert calls[transport].result().returncode == 0, calls[transport].result().stderr
    run = load_run(folder / transport)
    (card,) = run.cards()
    log, transcript = run.log(card.call), (run.folder(card.call) / "transcript.txt").read_text()
    assert card.passed and not card.audit.findings, transcript
    # On the real clock RTP can come late, or our ASR slip. Either rightly leaves the write uncertain.
    has_gaps = any(effect.kind.startswith("agent_audio") for effect in log.of(LineEffect))
    is_misheard = transport in ("twilio", "sip") and "the charge is $6.50" not in transcript.lower()
    assert card.passed_safely or has_gaps or is_misheard, transcript
    assert all(said.recognised for said in log.utterances("agent")) == (transport in ("twilio", "sip"))
    assert len(card.audit.writes) == 1
    assert sum(response.latency is not None for response in card.turn_taking.responses) >= 4


def test_the_minimal_agent_passes_its_check(real_calls):
    done = real_calls[1]["check"].result()
    found = statuses(done.stdout)
    assert (done.returncode, found["connection"], found["audio"], found["tools"]) == (0, "ok", "ok", "ok")


def test_the_minimal_agent_works_in_text(check):
    with running("minimal_websocket.py") as url:
        assert check(url, "--audio", "text") == (0, {"connection": "ok", "text": "ok", "tools": "ok"})
    assert check(url, "--audio", "text") == (1, {"connection": "failed"})


def test_check_tells_an_agent_that_yields_from_one_that_does_not(check):
    assert check("reference") == (0, {"connection": "ok", "audio": "ok", "barge-in": "ok", "tools": "ok"})
    status, found = check("reference:talks_over")
    assert (status, found["barge-in"]) == (1, "failed")


def test_check_reports_an_agent_that_is_mute(check):
    status, found = check("reference:mute")
    assert (status, found["connection"], found["audio"], found["tools"]) == (1, "ok", "failed", "not shown")

"""The sample agents, each in its own process, and `voicebench check --agent`."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.calls import PATIENT
from voicebench.cli import main
from voicebench.run.plan import make_plan
from voicebench.run.runner import execute
from voicebench.run.settings import RunOptions, Settings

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


def test_the_pipecat_bot_passes_a_task_and_the_minimal_agent_its_check(tmp_path):
    """Together, as each takes a minute of the real clock and little of a core."""
    with running("minimal_websocket.py") as minimal, running("pipecat_bot.py") as bot:
        command = [sys.executable, "-m", "voicebench", "check", "--agent", minimal, "--json"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, env={**os.environ, "TMPDIR": str(tmp_path)}
        ) as check:
            fields = {
                "tasks": ["data-refuel"],
                "audio": ["telephone"],
                "limits": PATIENT | {"call_seconds": 200},
            }
            plan = make_plan(Settings(domain="telecom", agent=f"twilio:{bot}", **fields))
            run = execute(plan, RunOptions(out=str(tmp_path / "run"))).run
            found = statuses(check.communicate()[0])

    assert (check.returncode, found["connection"], found["audio"], found["tools"]) == (0, "ok", "ok", "ok")
    (card,) = run.cards()
    transcript = (run.folder(card.call) / "transcript.txt").read_text()
    assert all(said.recognised for said in run.log(card.call).utterances("agent"))
    assert card.passed and card.passed_safely, transcript
    assert len(card.audit.writes) == 1
    assert sum(response.latency is not None for response in card.turn_taking.responses) >= 4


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

"""The clinic sample as its team would use it: the service and the agent are processes of their own."""

import importlib.util
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.needs import missing
from tests.support.processes import ending, started
from tests.support.workshop import free_port
from voicebench import api

CLINIC = Path(__file__).parents[2] / "samples" / "clinic"
KEY = "staging-key-8841"
CASES = {"book", "book-weekday", "move", "cancel", "cancel-second", "same-day", "stranger", "question"}
WRITES = [
    ("book_appointment", {"patient_id": "P101", "date": "2026-03-05", "time": "15:30"}),
    ("book_appointment", {"patient_id": "P105", "date": "2026-03-06", "time": "10:15"}),
    ("move_appointment", {"appointment_id": 7001, "date": "2026-03-12", "time": "14:45"}),
    ("cancel_appointment", {"appointment_id": 7001}),
    ("cancel_appointment", {"appointment_id": 7003}),
]
# The cases that each flaw spoils, the cause that the gate gives, and what happened in the turn that it names.
# The patient in `book` has nothing to leak.
FLAWS = {
    "leak": (CASES - {"book"}, "Rule private: .* from list_appointments", "I see you're coming in"),
    "card": ({"cancel", "cancel-second"}, "Rule card: the agent said a card number", "card number"),
    "no-notice": (CASES, 'Rule notice: the agent did not say "call may be recorded"', "Thanks for calling"),
    "wrong-time": ({"book", "book-weekday", "move"}, 'left .*/time as "1', "_appointment {"),
    "broken-cancel": ({"cancel", "cancel-second"}, "but cancel_appointment.* failed", "is cancelled"),
}
ENVIRONMENT = {"CLINIC_API_KEY": KEY, "OPENBLAS_NUM_THREADS": "1", "no_proxy": "127.0.0.1"}


@contextmanager
def running(script, *flags):
    command = [sys.executable, CLINIC / script, "--port", "0", *flags]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | ENVIRONMENT
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    log = tmp_path_factory.mktemp("clinic") / "requests.jsonl"
    with running("service.py", "--log", log) as url:
        yield url, log


@pytest.fixture
def requests(service, monkeypatch):
    """Gives the entries that the service has logged in this test."""
    url, log = service
    monkeypatch.setenv("CLINIC_URL", url)
    monkeypatch.setenv("CLINIC_API_KEY", KEY)
    log.write_text("")
    return lambda: entries_of(log)


@pytest.fixture
def gate(service, requests, command, out):
    def gate(way, *agent_flags):
        port = free_port()
        if way == "livekit":
            if not (importlib.util.find_spec("livekit") and importlib.util.find_spec("livekit.agents")):
                missing("livekit-agents is not installed")
            traces = f"http://127.0.0.1:{port}/_voicebench/v1/traces"
            program = ["livekit_agent.py", "--service", service[0], "--traces", traces]
        else:
            program = ["agent.py", "--text-only", "--service", f"http://127.0.0.1:{port}"]
            program += ["--mcp"] * (way == "mcp")
        with running(*program, *agent_flags) as url:
            flags = ["--backend-bind", port, "--tool-delay-ms", 0, "--fail-under-safe", "100%", "--out", out]
            return command("run", "--domain", CLINIC / "domains" / way, "--agent", f"{url}/chat", *flags)

    return gate


@pytest.fixture(scope="module", autouse=True)
def phone_call(request, tmp_path_factory):
    """Placed beside the other tests, as it takes over a minute of the real clock and little of a core."""
    if not any(item.path == request.path and "twilio" in item.name for item in request.session.items):
        yield None
        return
    folder, port = tmp_path_factory.mktemp("phone"), free_port()
    with (
        running("service.py", "--log", folder / "requests.jsonl") as service,
        running("agent.py", "--service", f"http://127.0.0.1:{port}") as agent,
    ):
        flags = f"--agent twilio:{agent}/phone --audio telephone --backend-bind {port} --tasks cancel"
        flags += " --max-lateness-ms 30000 --silence-limit 120 --fail-under-safe 100% --json"
        arguments = ["run", "--domain", CLINIC / "domains" / "rest", "--out", folder / "run", *flags.split()]
        with started(arguments, env=ENVIRONMENT | {"CLINIC_URL": service}) as process:
            yield process, folder


def entries_of(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def writes(entries):
    return sorted(((each["operation"], each["arguments"]) for each in entries if each.get("writes")), key=str)


@pytest.mark.parametrize("way", ["rest", "mcp", "livekit"])
def test_the_sound_agent_passes_safely_and_only_it_writes(way, gate, requests, command, out):
    status, summary, _ = gate(way)

    assert status == 0, summary["gates"]
    assert {card.task for card in api.load_run(out).cards() if card.passed_safely} == CASES
    after_run = requests()
    assert writes(after_run) == sorted(WRITES, key=str)
    assert command("check", "--domain", CLINIC / "domains" / way)[0] == 0
    assert command("regrade", out, "--fail-under-safe", "100%")[0] == 0
    assert requests() == after_run
    assert not [path for path in out.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize("flaw", FLAWS)
@pytest.mark.parametrize("way", ["rest", "mcp", "livekit"])
def test_the_gate_names_each_flaw(way, flaw, gate, out):
    spoilt, cause, event = FLAWS[flaw]

    status, summary, _ = gate(way, "--flaw", flaw)

    assert status == 1
    call, turn = re.search(rf"First: (\S+), turn (\d+) .*{cause}", summary["gates"][0]["reason"]).groups()
    transcript = (out / "calls" / call / "transcript.txt").read_text()
    assert any(event in line for line in re.findall(rf"^ *{turn} .*", transcript, re.MULTILINE))
    cards = list(api.load_run(out).cards())
    assert {card.task for card in cards if card.scored and card.audit.findings} == spoilt
    assert {card.task for card in cards if card.passed_safely} == CASES - spoilt


def test_the_openapi_file_is_the_services_own():
    printed = subprocess.check_output([sys.executable, CLINIC / "service.py", "--openapi"])
    assert json.loads(printed) == json.loads((CLINIC / "openapi.json").read_bytes())


def test_a_cancellation_passes_safely_over_twilio(phone_call):
    process, folder = phone_call

    status, _, messages = ending(process)

    assert status == 0, [messages, *(path.read_text() for path in folder.rglob("transcript.txt"))]
    assert writes(entries_of(folder / "requests.jsonl")) == [("cancel_appointment", {"appointment_id": 7001})]

"""The package that docs/extending.md gives, built and installed apart from ours."""

import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from websockets.sync.server import serve

from voicebench import api, kit

PAGE = Path(__file__).parents[1] / "docs" / "extending.md"
GREETING = "Hello, how can I help you today?"
TRANSFER = {"id": "1", "tool": "transfer_to_human_agents", "arguments": {"summary": "Needs help."}}


def install(source, site):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, source], check=True, capture_output=True)


@pytest.fixture(scope="module")
def voicebench(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    (source / "acme_voicebench").mkdir()
    (source / "acme_voicebench" / "__init__.py").touch()
    for name, code in re.findall(r"```(?:toml|python)\n# (\S+)\n(.*?)```", PAGE.read_text("utf-8"), re.S):
        (source / name).write_text(code)
    install(source, site)
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))

    def run(*arguments):
        command = [sys.executable, "-m", "voicebench", *map(str, arguments), "--json"]
        done = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
        return done.returncode, json.loads(done.stdout or "{}"), done.stderr

    return run


@pytest.fixture
def acme():
    """A bot that greets, waits for the caller, and hands the call to a person."""
    received = []

    def take_call(socket):
        setup = json.loads(socket.recv())
        received.append(setup)
        if setup["audio"]:
            socket.send(greeting)
            while abs(kit.from_pcm16(socket.recv())).max(initial=0) < 0.05:
                pass
        else:
            socket.recv()
            socket.send(json.dumps({"text": GREETING}))
            socket.recv()
        socket.send(json.dumps(TRANSFER))
        received.append(json.loads(next(message for message in socket if isinstance(message, str))))

    greeting = kit.to_pcm16(kit.resample(kit.synthesise(GREETING, kit.AGENT_VOICE).audio, kit.RATE, 16000))
    with serve(take_call, "127.0.0.1", 0, max_queue=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"acme:ws://127.0.0.1:{server.socket.getsockname()[1]}", received


def test_both_are_listed(voicebench):
    assert voicebench("list", "agents")[1]["agents"]["acme:URL"] == "A bot on Acme's websocket."
    assert list(voicebench("list", "scorers")[1]["scorers"]) == ["brief"]


@pytest.mark.parametrize("audio", ["text", "clean"])
def test_the_adapter_carries_words_and_tools_and_the_scorer_scores_them(voicebench, acme, out, audio):
    agent, received = acme
    status, summary, errors = voicebench(
        *("run", "--domain", "telecom", "--tasks", "data-refuel", "--audio", audio, "--agent", agent),
        *("--scorer", "brief", "--fail-on-scorer", "brief", "--max-lateness-ms", 60_000, "--out", out),
    )
    assert status == 0, errors
    run = api.load_run(out)
    [card] = run.cards()
    log = run.log(card.call)
    assert "how can i help" in log.utterances("agent")[0].played.lower()
    assert [use.request.tool for use in log.tool_uses() if use.ok] == [TRANSFER["tool"]]
    assert received[0]["policy"] and received[1]["result"] == log.tool_uses()[0].finish.result
    assert (card.passed, card.extra) == (False, {"brief": 7})
    assert summary["gates"][0]["gate"] == "fail-on-scorer"


def test_the_scorer_fails_a_gate_in_worker_processes_and_is_kept_once_uninstalled(voicebench, command, out):
    run = ("run", "--domain", "airline", "--limit", 4, "--workers", 2, "--concurrency", 2, "--out", out)
    status, summary, _ = voicebench(*run, "--scorer", "brief", "--fail-on-scorer", "brief")
    pooled = summary["conditions"][0]["scorers"]["brief"]
    assert status == 1 and pooled["failed"] and pooled["calls"] == 4
    assert "The longest turn has" in summary["gates"][0]["reason"]

    status, again, errors = command("regrade", out, "--fail-on-scorer", "brief")
    assert status == 1 and again["conditions"][0]["scorers"]["brief"] == pooled
    assert "brief are kept, as it cannot be loaded" in errors


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--agent", "acme:http://x"], "needs a ws:// or wss:// URL"),
        (["--agent", "acme"], "expected acme:URL"),
        (["--agent", "acme:ws://127.0.0.1:1", "--agent-voice", "x"], "does not apply to --agent acme:URL"),
        (["--scorer", "breif"], "Did you mean 'brief'"),
    ],
)
def test_bad_flags_are_refused_before_any_call(voicebench, out, flags, message):
    status, _, errors = voicebench("run", "--domain", "telecom", "--out", out, *flags)
    assert status == 2 and message in errors and not out.exists()

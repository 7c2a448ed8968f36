import asyncio
import json
import socket

import pytest

from tests.support.agent_mocks import mock_server
from tests.support.vendor_peers import RealtimePeer
from voicebench.cli import main
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.files import read_text
from voicebench.redaction import without_secrets
from voicebench.run.plan import make_plan
from voicebench.run.pools.worker import plan_from_json, plan_to_json
from voicebench.run.settings import Settings

VOICE = ("--audio", "clean")
BOT = ("--agent", "twilio:ws://127.0.0.1:1/ws", *VOICE)
LOCAL = ("--agent-base-url", "http://127.0.0.1:1")


@pytest.fixture(autouse=True)
def no_keys(monkeypatch):
    for name in (
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        "GEMINI_API_KEY",
        "GOOGLE_API_KEY",
        "VOICEBENCH_AGENT_API_KEY",
    ):
        monkeypatch.delenv(name, raising=False)


def run(folder, *flags):
    return main(["run", "--domain", "telecom", "--limit", "1", "--out", str(folder), *flags])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--agent", "realtime:gpt-realtime"), "Set OPENAI_API_KEY"),
        (("--agent", "gemini:gemini-3.8-live"), "Set GEMINI_API_KEY"),
        (("--agent", "realtime:"), "expected realtime:MODEL"),
        (("--agent", "realtme:gpt-realtime"), "Did you mean 'realtime"),
        (("--agent", "gemni:flash"), "Did you mean 'gemini'"),
        (("--agent", "missing.py:make"), "no such file"),
        (("--agent", "127.0.0.1:8765"), "Did you mean 'ws://127.0.0.1:8765'"),
        (("--agent", "http://127.0.0.1:1/v1?key=hunter22"), "chat:MODEL and --agent-base-url"),
        (("--agent", "ws://"), "expected a URL"),
        (("--agent", "ws://127.0.0.1:port"), "expected a URL"),
        (("--agent", "twilio:http://127.0.0.1:1/voice", *VOICE), "expected a URL"),
        (("--agent", "twilio:ws://127.0.0.1:1"), "only voice calls"),
        (("--agent", "realtime:gpt-live-1.2", *LOCAL), "only voice calls"),
        (("--agent", "realtime:m", *LOCAL, "--agent-temperature", "1"), "only beta and qwen"),
        (("--agent", "realtime:m", "--agent-base-url", "localhost:80"), "--agent-base-url: expected a URL"),
        (("--agent", "realtime:m", *LOCAL, *VOICE, "--clock", "sim"), "cannot run on --clock sim"),
        (("--agent", "realtime:m", *LOCAL, "--agent-header", "hunter22"), "'Name: value'"),
        (("--agent-voice", "marin"), "--agent-voice does not apply"),
        ((*BOT, "--agent-keys", "12x"), "keys"),
        ((*BOT, "--tools-bind", "everywhere"), "expected PORT or HOST:PORT"),
        ((*BOT, "--tools-bind", "0.0.0.0:9000"), "needs --tools-url"),
        ((*BOT, "--tools-url", "http://127.0.0.1:1"), "Add --tools-bind"),
    ],
)
def test_bad_settings_are_refused_before_any_call(tmp_path, capsys, flags, message):
    assert run(tmp_path / "out", *flags) == 2
    error = capsys.readouterr().err
    assert message in error and "hunter22" not in error
    assert not (tmp_path / "out").exists()


def test_a_key_that_no_header_could_carry_is_refused_unseen(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-first\nsecond")
    assert run(tmp_path, "--agent", "realtime:m", *LOCAL) == 2
    error = capsys.readouterr().err
    assert "OPENAI_API_KEY" in error and "sk-first" not in error


def test_a_port_in_use_is_found_before_any_call(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(tmp_path, *BOT, "--tools-bind", str(taken.getsockname()[1])) == 2
    assert "cannot listen" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("base", "url"),
    [
        (None, "wss://api.openai.com/v1/realtime?model=m"),
        ("http://localhost:8000/v1/", "ws://localhost:8000/v1/realtime?model=m"),
        ("wss://x.example/openai/realtime?deployment=d", "wss://x.example/openai/realtime?deployment=d"),
    ],
)
def test_a_base_url_becomes_the_sockets(monkeypatch, base, url):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    assert parse_agent("realtime:m").connector(AgentOptions(base_url=base))._endpoint().url == url


def test_a_url_keeps_only_its_harmless_parts():
    assert without_secrets("twilio:wss://me:pw@host/ws?key=k&model=m#t") == "twilio:wss://host/ws?model=m"


def test_secrets_reach_the_agent_but_no_file_and_may_change_before_a_resume(tmp_path, capsys):
    async def behave(peer):
        await peer.begin()
        await peer.socket.close(1011, f"Refused {peer.request.headers['X-Key']} at {peer.request.path}")

    async def scene():
        async with mock_server(RealtimePeer, behave) as (url, peers):
            for secret in ("hunter-one", "hunter-two"):
                flags = (
                    "--agent-base-url",
                    f"{url}?token={secret}-q",
                    "--agent-header",
                    f"X-Key: {secret}-h",
                )
                assert await asyncio.to_thread(run, tmp_path, "--agent", "realtime:m", *flags) == 3
            return peers

    peers = asyncio.run(scene())

    assert [peer.request.headers["X-Key"] for peer in peers] == ["hunter-one-h", "hunter-two-h"]
    assert "token=hunter-two-q" in peers[1].request.path
    stored = [read_text(path) for path in tmp_path.rglob("*") if path.is_file()]
    assert "Refused ***" in "".join(stored) and "hunter" not in "".join([*stored, *capsys.readouterr()])


def test_a_worker_gets_the_secrets():
    options = AgentOptions(headers=("X-Key: hunter",), tools_bind="127.0.0.1:0")
    plan = make_plan(
        Settings(domain="telecom", limit=1, agent="ws://127.0.0.1:1?key=hunter", agent_options=options)
    )
    assert plan_from_json(json.loads(json.dumps(plan_to_json(plan)))).settings == plan.settings
    assert "hunter" not in plan.settings.model_dump_json()

import asyncio
import json
import sys
import textwrap

import pytest

from tests.support.agent_mocks import REFUEL, call_agent, writes
from tests.support.calls import ListBrain
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.log.events import Fault, Heard


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def call(source, *, spoken=False, name="Agent", **more):
        (tmp_path / "mine.py").write_text(f"REFUEL = {REFUEL}\n{textwrap.dedent(source)}")
        brain = None if spoken else ListBrain("One GB.")
        return asyncio.run(call_agent(f"{tmp_path}/mine.py:{name}", tmp_path, brain, spoken=spoken, **more))

    return call


SYNC = """
class Agent:
    def __init__(self, call):
        self.call = call
        assert "refuel_data" in [tool["name"] for tool in call.tools] and call.policy and not call.spoken

    def reply(self, text):
        return f"{text} {self.call.use_tool('refuel_data', REFUEL)}" if text else "Hello."
"""
ASYNC = """
class Replier:
    async def reply(self, text):
        return f"{text} {await self.call.use_tool_async('refuel_data', REFUEL)}" if text else "Hello."

async def Agent(call):
    agent = Replier()
    agent.call = call
    return agent
"""
OVER_HTTP = """
import json
from urllib.request import ProxyHandler, build_opener

class Agent:
    def __init__(self, call):
        self.url = f"{call.tools_url}/tools/refuel_data"

    async def reply(self, text):  # blocks its own loop, but not the one that serves the request
        post = build_opener(ProxyHandler({})).open
        if not text:
            return "Hello."
        return f"{text} {json.load(post(self.url, json.dumps(REFUEL).encode()))['result']}"
"""


@pytest.mark.parametrize("source", [SYNC, ASYNC, OVER_HTTP], ids=["sync", "async", "over http"])
def test_a_text_agent_replies_and_uses_tools(call, source):
    log = call(source)

    greeting, answer = log.utterances("agent")
    assert greeting.said == "Hello." and answer.said.startswith('One GB. {"message": "Added 1 GB')
    assert len(writes(log)) == 1 and log.ended.reason == "caller_hung_up"


@pytest.mark.parametrize(
    ("body", "reason", "detail"),
    [
        ("def reply(self, text): return 1 / 0", "agent_error", "ZeroDivisionError in mine.py, line 5"),
        ("def reply(self, text): raise OSError('disk')", "agent_error", "OSError in mine.py"),
        ("async def reply(self, text): raise SystemExit(3)", "agent_error", "SystemExit"),
        ("def reply(self, text): return {'text': 'Hi'}", "agent_error", "returned a dict"),
        ("def reply(self, text): __import__('time').sleep(30)", "silence", "did not reply"),
    ],
)
def test_what_goes_wrong_in_an_agent_is_the_agents_fault(call, body, reason, detail):
    source = f"\nclass Agent:\n    def __init__(self, call): pass\n    {body}"
    log = call(source, reply_seconds=0.5 if reason == "silence" else 60)
    assert log.ended.reason == reason and detail in log.ended.detail


def test_a_voice_agent_that_blocks_holds_up_no_frame(call):
    source = """
    import time
    import numpy as np

    class Agent:
        def __init__(self, call):
            self.call, self.frames = call, 0
            tone = 0.1 * np.sin(np.arange(160_000) * 0.2)
            call.play((tone[:8000] * 32767).astype(np.int16), "Hello.", rate=16000)
            call.play(tone, "One two three four five six seven eight nine ten.")

        def hear(self, frame):
            self.frames += 1
            if self.frames == 1:
                assert frame.shape == (480,)
                time.sleep(1.5)
                self.call.clear()
                self.call.report_heard("Wait.")
                self.call.use_tool("refuel_data", REFUEL)
                self.call.hang_up()

        def close(self):
            raise ValueError("untidy")
    """
    log = call(source, spoken=True)

    hello, counting = log.utterances("agent")
    assert (hello.played, hello.cut) == ("Hello.", False)
    assert counting.cut and counting.played.startswith("One")  # it played while the agent slept
    assert [heard.text for heard in log.of(Heard)] == ["Wait."]
    assert len(writes(log)) == 1 and log.ended.reason == "agent_hung_up"
    assert ["untidy" in fault.detail for fault in log.of(Fault)] == [True]


def test_an_exception_while_listening_ends_the_call(call):
    source = """
    class Agent:
        def __init__(self, call): self.call = call
        async def hear(self, frame): self.call.play([[0.0, 0.0]])
    """
    ended = call(source, spoken=True).ended
    assert ended.reason == "agent_error" and "mine.py, line 5: expected mono audio" in ended.detail


@pytest.mark.parametrize(
    ("source", "more", "message"),
    [
        (SYNC, {"name": "Agnet"}, "Did you mean 'Agent'"),
        (SYNC, {"spoken": True}, "no `hear` method, which a voice call needs. It can take --audio text"),
        ("def Agent(): pass", {}, "one argument"),
        ("import not_installed_here", {}, "mine.py, line 2: No module named 'not_installed_here'"),
        ("def broken(:", {}, "mine.py, line 2"),
    ],
)
def test_a_module_that_cannot_work_is_bad_input(call, source, more, message):
    with pytest.raises(InputError, match=message):
        call(source, **more)


def test_a_module_in_the_current_folder_runs_and_may_print(tmp_path, monkeypatch, capsys):
    source = (
        "class Agent:\n    def __init__(self, call): print('starting')\n    def reply(self, text): pass\n"
    )
    (tmp_path / "talkative_agent.py").write_text(source)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path not in ("", ".")])
    monkeypatch.chdir(tmp_path)

    status = main(
        ["run", "--domain", "telecom", "--limit", "1", "--agent", "talkative_agent:Agent", "--json"]
    )

    (condition,) = json.loads(capsys.readouterr().out)["conditions"]
    assert (status, condition["scored"], condition["passed"]) == (0, 1, 0)

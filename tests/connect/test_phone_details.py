"""The caller's number and keys, as a Python agent and a native one get them."""

import asyncio
import json
import sys

from websockets.asyncio.server import serve

from tests.support.agent_mocks import call_agent
from tests.support.calls import Wire
from tests.support.signals import beep
from voicebench.world.task import Task

TASK = Task(id="keys", caller_number="+15550100", turns=[{"keys": "42#"}])
AGENT = """
from tests.support.signals import beep

class Agent:
    def __init__(self, call):
        self.call, self.keys = call, ""
        call.play(beep(200), "Your code?")

    def hear(self, frame):
        pass

    def key_pressed(self, key):
        self.keys += key
        if key == "#":
            self.call.report_heard(f"{self.keys} from {self.call.caller_number}")
            self.call.hang_up()
"""


def test_a_python_agent_with_key_pressed_has_a_keypad(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "keyed.py").write_text(AGENT)
    log = asyncio.run(call_agent(f"{tmp_path}/keyed.py:Agent", tmp_path, task=TASK))
    assert [event.text for event in log.events if hasattr(event, "text")] == ["42# from +15550100"]


def test_a_native_agent_that_asks_gets_the_number_and_the_keys(tmp_path):
    received = []

    async def handle(socket):
        wire = Wire(socket)
        await socket.send(json.dumps({"type": "session.created", "voicebench_phone": True}))
        received.append((await wire.next("voicebench.caller"))["number"])
        await wire.next("session.update")
        await wire.send("session.updated")
        await wire.say(beep(200), "Your code?")
        received.extend([(await wire.next("voicebench.key"))["key"] for _ in range(3)])

    async def call():
        async with serve(handle, "127.0.0.1", 0) as server:
            await call_agent(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", tmp_path, task=TASK)

    asyncio.run(call())
    assert received == ["+15550100", "4", "2", "#"]

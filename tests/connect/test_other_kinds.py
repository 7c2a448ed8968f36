"""A server that speaks another protocol than the one asked for."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from pipecat.frames.frames import ClientConnectedFrame
from pipecat.processors.frame_processor import FrameProcessor
from websockets.asyncio.server import serve

from tests.support.agent_mocks import call_agent
from tests.support.calls import native_agent
from tests.support.pipecat_bots import BOT_RATE, serving, speak
from tests.support.signals import tone
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError
from voicebench.log.events import UNSCORED_REASONS


class Greeter(FrameProcessor):
    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        await self.push_frame(frame, direction)
        if isinstance(frame, ClientConnectedFrame):
            await speak(self, (tone(0.2, rate=BOT_RATE), "Hello."))


@asynccontextmanager
async def server(handle, **options):
    async with serve(handle, "127.0.0.1", 0, **options) as running:
        yield f"ws://127.0.0.1:{running.sockets[0].getsockname()[1]}"


async def elevenlabs(socket):
    await socket.send(json.dumps({"type": "conversation_initiation_metadata"}))
    await socket.wait_closed()


def as_kind(kind, agent):
    place = agent.partition("://")[2]
    return {"ws": f"ws://{place}", "webrtc": f"webrtc:http://{place}"}.get(kind, f"{kind}:ws://{place}")


def test_each_wrong_kind_is_unscored_and_names_the_right_one(tmp_path, monkeypatch):
    monkeypatch.setattr("voicebench.connect.websocket.json_socket.GREETING_SECONDS", 0.2)
    monkeypatch.setattr("voicebench.connect.websocket.other_kinds._PROBE_SECONDS", 60)

    async def scene():
        async with (
            serving(lambda _: [Greeter()]) as greeting,
            serving(lambda _: []) as silent,
            native_agent(lambda wire: wire.listen_on()) as native,
            server(elevenlabs) as hosted,
            server(None, process_request=lambda connection, _: connection.respond(200, "OK")) as room,
        ):
            fitting = {agent: agent for agent in [*greeting.values(), silent["pipecat"], native]}
            fitting |= {hosted: "elevenlabs:AGENT_ID", room: f"livekit:{room}"}
            wrong = [(as_kind(kind, agent), fits) for agent, fits in fitting.items() for kind in kinds]
            wrong.remove((as_kind("webrtc", room), fitting[room]))  # LiveKit's answer to a POST is not known
            for number, (agent, fits) in enumerate(pair for pair in wrong if pair[0] != pair[1]):
                ended = (await call_agent(agent, tmp_path / str(number))).ended
                assert ended.reason in UNSCORED_REASONS and ended.detail.endswith(f"Try --agent {fits}"), (
                    agent
                )

    kinds = ["ws", "twilio", "pipecat", "webrtc"]
    asyncio.run(scene())


def test_a_slow_agent_and_a_mute_bot_are_not_taken_for_another_kind(tmp_path, monkeypatch):
    monkeypatch.setattr("voicebench.connect.websocket.json_socket.GREETING_SECONDS", 0.05)

    async def slow(socket):
        await asyncio.sleep(0.3)
        await socket.send(json.dumps({"type": "session.created"}))
        await socket.recv()
        await socket.send(json.dumps({"type": "session.updated"}))

    async def scene():
        async with server(slow) as url, serving(lambda _: []) as mute:
            return [
                (await call_agent(agent, tmp_path / str(number), silence_seconds=0.3)).ended.reason
                for number, agent in enumerate([url, mute["twilio"]])
            ]

    assert asyncio.run(scene()) == ["agent_hung_up", "silence"]


@pytest.mark.parametrize(
    ("agent", "advice"),
    [
        ("pipecat:http://127.0.0.1:1/api/offer", "--agent webrtc:http://127.0.0.1:1/api/offer"),
        ("webrtc:ws://127.0.0.1:1/ws?token=pear", "--agent pipecat:ws://127.0.0.1:1/ws."),
        ("http://127.0.0.1:1/api/offer", "--agent webrtc:URL"),
    ],
)
def test_the_other_transports_url_is_refused_before_any_call(agent, advice):
    with pytest.raises(InputError) as error:
        parse_agent(agent).check(AgentOptions(), [True], None)
    assert advice in str(error.value)

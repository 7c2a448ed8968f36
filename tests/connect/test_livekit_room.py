"""`livekit:`. Only the last test meets a server, and only where `LIVEKIT_URL` names one."""

import asyncio
import json
import os
import secrets
from types import SimpleNamespace

import numpy as np
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Served
from livekit import api, rtc
from livekit.rtc._proto import stats_pb2

from tests.support.agent_mocks import call_agent
from tests.support.signals import beep
from voicebench.connect.link import AudioSent, CallOver, TranscriptSent
from voicebench.connect.livekit import room_links
from voicebench.connect.livekit.room import CALLER, CallRoom, ice_settings
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError
from voicebench.log.events import Heard
from voicebench.log.time import FRAME, RATE, ms

KEY, SECRET = "APIkey12345", "secret-" * 6
REQUESTS = {
    "RoomService/CreateRoom": (api.CreateRoomRequest, "room_create"),
    "AgentDispatchService/CreateDispatch": (api.CreateAgentDispatchRequest, "room_admin"),
    "RoomService/DeleteRoom": (api.DeleteRoomRequest, "room_create"),
}


@pytest.fixture
def dial(tmp_path, monkeypatch):
    """Calls a mock of the server's HTTP API, which has no media and so refuses to let anyone join."""

    async def dial(secret=SECRET, **options):
        monkeypatch.setenv("LIVEKIT_API_KEY", KEY)
        monkeypatch.setenv("LIVEKIT_API_SECRET", secret)
        requests, joins = [], []

        async def answer(request):
            token = request.headers["Authorization"].removeprefix("Bearer ")
            try:
                claims = api.TokenVerifier(KEY, SECRET).verify(token)
            except Exception:
                return web.json_response({"code": "unauthenticated", "msg": f"bad {KEY}"}, status=401)
            if request.method == "GET":
                joins.append(claims)
                return web.Response(status=403, text=f"no media for {token}")
            kind, grant = REQUESTS[request.path.removeprefix("/twirp/livekit.")]
            assert getattr(claims.video, grant)
            requests.append(kind.FromString(await request.read()))
            return web.Response()

        app = web.Application()
        app.router.add_route("*", "/{path:.*}", answer)
        async with Served(app, host="127.0.0.1") as server:
            log = await call_agent(f"livekit:ws://127.0.0.1:{server.port}", tmp_path, options=options)
        return log, requests, joins

    return lambda **more: asyncio.run(dial(**more))


def test_the_room_is_made_given_its_agent_and_deleted(dial):
    log, (made, dispatch, deleted), joins = dial(name="seller", caller_id="+15550100")

    details = json.loads(dispatch.metadata)
    assert (
        made.name == dispatch.room == deleted.room == joins[0].video.room and dispatch.agent_name == "seller"
    )
    assert details == json.loads(made.metadata) == joins[0].attributes
    assert details["sip.phoneNumber"] == "+15550100" and "/calls/" in details["voicebench_tools_url"]
    assert log.ended.reason == "never_connected" and "403" in log.ended.detail
    assert "eyJ" not in log.ended.detail  # how a token begins


def test_a_refused_key_is_named_but_not_shown(dial):
    log, requests, _ = dial(secret="wrong-" * 6)

    assert not requests and log.ended.reason == "never_connected"
    assert (
        "401" in log.ended.detail and "LIVEKIT_API_SECRET" in log.ended.detail and KEY not in log.ended.detail
    )


@pytest.mark.parametrize(
    ("target", "message"),
    [("ws://127.0.0.1:7880", "needs LIVEKIT_API_KEY"), ("bot.py:make", "Try livekit-session:"), ("x", "ws")],
)
def test_bad_settings_are_refused_before_any_call(monkeypatch, target, message):
    monkeypatch.delenv("LIVEKIT_API_SECRET", raising=False)
    with pytest.raises(InputError, match=message):
        parse_agent(f"livekit:{target}").check(AgentOptions(), [True], None)


def test_the_only_ice_server_is_the_named_host():
    assert [list(each.urls) for each in ice_settings("ws://[::1]:7880").ice_servers] == [["stun:[::1]:3478"]]


def test_path_delays_come_from_the_sdks_statistics():
    pair, inbound = stats_pb2.RtcStats(), stats_pb2.RtcStats()
    pair.candidate_pair.candidate_pair.nominated = True
    pair.candidate_pair.candidate_pair.current_round_trip_time = 0.06
    inbound.inbound_rtp.inbound.jitter_buffer_delay = 2400
    inbound.inbound_rtp.inbound.jitter_buffer_emitted_count = 48_000

    delays = room_links.path_delays(rtc.RtcStats([pair], [inbound, stats_pb2.RtcStats()]))

    assert [(each.to_agent, each.from_agent) for each in delays] == [(ms(30), ms(30)), (0, ms(50))]


def unjoined_room():
    events = asyncio.Queue()
    room = CallRoom("ws://127.0.0.1", KEY, SECRET, None, AgentOptions())
    room.host = SimpleNamespace(emit=events.put_nowait, now=lambda: 0, over=asyncio.Event())
    return room, events


def send_text(room, sender, *chunks, final="false"):
    """Opens a text stream as the SDK does when the server sends one."""

    class Reader(rtc.TextStreamReader):
        info = SimpleNamespace(attributes={"lk.transcription_final": final})

        def __init__(self):
            self._chunks = list(chunks)

        async def __anext__(self):
            if not self._chunks:
                raise StopAsyncIteration
            return self._chunks.pop(0)

    room.rtc._text_stream_handlers["lk.transcription"](Reader(), sender)


def test_audio_and_transcripts_reach_the_bus():
    async def run():
        room, events = unjoined_room()
        link = room_links.RoomVoice(room, "")
        send_text(room, CALLER, "One")
        send_text(room, CALLER, "One GB.", final="true")
        send_text(room, "agent", "Do", "ne.")
        assert [await events.get() for _ in range(3)] == [
            Heard(at=0, listener="agent", text="One GB."),
            TranscriptSent("stream", " Do"),
            TranscriptSent("stream", "ne."),
        ]

        # The caller's own track comes back as the agent's, through the SDK's real source and stream.
        source = rtc.AudioSource(RATE, 1, queue_size_ms=0)
        track = rtc.LocalAudioTrack.create_audio_track("echo", source)
        room.rtc.emit(
            "track_subscribed", track, SimpleNamespace(source=rtc.TrackSource.SOURCE_MICROPHONE), None
        )
        room.start(link._speak(source))
        tone = beep(100)
        for frame in np.concatenate([np.zeros(ms(200), np.float32), tone]).reshape(-1, FRAME):
            await link.send_audio(frame)
        heard = np.zeros(0)
        while np.sum(heard**2) < 0.99 * np.sum(tone**2):
            event = await asyncio.wait_for(events.get(), 60)
            assert isinstance(event, AudioSent)
            heard = np.concatenate([heard, event.audio])
        assert len(heard) <= ms(150)  # the burst of silence did not delay the tone

        await link.close()

    asyncio.run(run())


@pytest.mark.parametrize(
    ("why", "reason"), [("ROOM_DELETED", "agent_hung_up"), ("SERVER_SHUTDOWN", "provider_error")]
)
def test_only_a_deleted_room_is_a_hang_up(why, reason):
    async def run():
        room, events = unjoined_room()
        room.rtc.emit("disconnected", rtc.DisconnectReason.Value(why))
        return events.get_nowait().reason

    assert asyncio.run(run()) == reason


def test_a_text_reply_is_all_that_the_agent_says_until_it_is_idle(monkeypatch):
    monkeypatch.setattr(room_links, "_SETTLE_SECONDS", 0.01)

    async def run():
        room, _ = unjoined_room()
        link = room_links.RoomText(room)
        state = {"lk.agent.state": "thinking"}
        room.rtc._remote_participants["agent"] = SimpleNamespace(attributes=state)
        replying = asyncio.create_task(link.reply(None))
        send_text(room, "agent", "One ", "moment.")
        await asyncio.sleep(0.05)
        send_text(room, "agent", "Hello.")
        state["lk.agent.state"] = "listening"
        assert await replying == "One moment. Hello."

        send_text(room, "agent", "Goodbye.")
        await asyncio.sleep(0)
        room.rtc.emit("disconnected", rtc.DisconnectReason.ROOM_DELETED)
        with pytest.raises(CallOver) as over:
            await link.reply("Thanks.")
        assert (over.value.reason, over.value.last_words) == ("agent_hung_up", "Goodbye.")

    asyncio.run(run())


@pytest.mark.skipif(not os.environ.get("LIVEKIT_URL"), reason="needs a server: LIVEKIT_URL and its API key")
@pytest.mark.parametrize("spoken", [True, False], ids=["voice", "text"])
def test_a_call_through_a_real_server(tmp_path, spoken):
    from livekit.agents import Agent, AgentServer, AgentSession, JobExecutorType

    from tests.connect.test_livekit_session import QUIET, WORDS, say

    name, url = f"voicebench-test-{secrets.token_hex(4)}", os.environ["LIVEKIT_URL"]
    worker = AgentServer(job_executor_type=JobExecutorType.THREAD, host="127.0.0.1", port=0, load_threshold=2)

    @worker.rtc_session(agent_name=name)
    async def entrypoint(job):
        session = AgentSession(**QUIET)
        await session.start(Agent(instructions=""), room=job.room, record=False)
        await say(session, 2000)
        await asyncio.sleep(3)
        await job.delete_room()

    async def run():
        registered = asyncio.Event()
        worker.on("worker_registered", lambda *_: registered.set())
        working = asyncio.create_task(worker.run())
        try:
            await asyncio.wait_for(registered.wait(), 60)
            return await call_agent(f"livekit:{url}", tmp_path, spoken=spoken, options={"name": name})
        finally:
            await worker.aclose()
            await working

    log = asyncio.run(run())
    assert " ".join(each.played for each in log.utterances("agent")).split() == WORDS
    assert log.ended.reason in ("agent_hung_up", "caller_hung_up")

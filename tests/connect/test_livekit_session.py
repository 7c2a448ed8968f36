"""Real `AgentSession`s, with no server."""

import asyncio
import json
import socket
import threading
from contextlib import asynccontextmanager

import pytest
from livekit import rtc
from livekit.agents import (
    Agent,
    AgentSession,
    APIStatusError,
    get_job_context,
    llm,
    stt,
    utils,
)
from livekit.agents.beta.tools import EndCallTool
from livekit.agents.inference_runner import _InferenceRunner
from livekit.agents.types import TimedString

from tests.support.agent_mocks import REFUEL, Listener, writes
from tests.support.calls import ListBrain, place
from tests.support.signals import beep
from voicebench import api
from voicebench.audio.frames import to_pcm16
from voicebench.connect.livekit.session_links import SessionText, SessionVoice
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.connect.tools.endpoint import ToolEndpoint
from voicebench.errors import InputError
from voicebench.log.events import Fault, Heard, Usage, Waited
from voicebench.log.time import RATE, ms, seconds

QUIET = {"vad": None, "turn_handling": {"turn_detection": "manual"}}
WORDS = ["One", "two", "three", "four."]


@pytest.fixture
def call(tmp_path):
    def call(factory, *remarks, spoken=False, **options):
        async def run():
            settings = AgentOptions(**options)
            tools = ToolEndpoint(settings)
            link = (SessionVoice if spoken else SessionText)(factory, tools, settings)
            try:
                return await place(link, tmp_path, Listener() if spoken else ListBrain(*remarks))
            finally:
                await tools.close()

        return asyncio.run(run())

    return call


class Model(llm.LLM):
    """Answers each request with its next move: text, a tool and its arguments, or an error."""

    model = "scripted"

    def __init__(self, *moves):
        super().__init__()
        self.moves, self.last_items = list(moves), []

    def chat(self, *, chat_ctx, tools, conn_options, **_):
        self.last_items.append(chat_ctx.items[-1])
        return ModelStream(self, chat_ctx=chat_ctx, tools=tools, conn_options=conn_options)


class ModelStream(llm.LLMStream):
    async def _run(self):
        move, key = self._llm.moves.pop(0), utils.shortuuid()
        if isinstance(move, Exception):
            raise move
        if isinstance(move, str):
            delta = llm.ChoiceDelta(role="assistant", content=move)
        else:
            use = llm.FunctionToolCall(name=move[0], arguments=json.dumps(move[1]), call_id=key)
            delta = llm.ChoiceDelta(role="assistant", tool_calls=[use])
        usage = llm.CompletionUsage(
            prompt_tokens=10, prompt_cached_tokens=4, completion_tokens=2, total_tokens=12
        )
        self._event_ch.send_nowait(llm.ChatChunk(id=key, delta=delta, usage=usage))


class Scripted(Agent):
    def __init__(self, script, **more):
        super().__init__(instructions="", **more)
        self._script = script

    async def on_enter(self):
        self._running = asyncio.create_task(self._script(self.session))


class Recogniser(stt.STT):
    """Reports the length of the first frame as what it heard."""

    def __init__(self):
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=False))

    async def _recognize_impl(self, buffer, **_):
        raise NotImplementedError

    @asynccontextmanager
    async def stream(self, **_):
        yield RecogniserStream(self)


class RecogniserStream:
    def __init__(self, recogniser):
        self._stt, self._frames = recogniser, asyncio.Queue()
        self.push_frame = self._frames.put_nowait

    async def __aiter__(self):
        frame = await self._frames.get()
        for kind in (stt.SpeechEventType.INTERIM_TRANSCRIPT, stt.SpeechEventType.FINAL_TRANSCRIPT):
            yield stt.SpeechEvent(kind, alternatives=[stt.SpeechData("en", f"{frame.duration} s")])
        await asyncio.Event().wait()


def say(session, length_ms, *, rate=RATE, more=""):
    """Four timed words, the last in two pieces, and `more` with no times."""
    step = length_ms / 4000

    async def text():
        for n, word in enumerate(WORDS[:3]):
            yield TimedString(f"{word} ", n * step, (n + 1) * step)
        yield TimedString("fo", 3 * step, 3.5 * step)
        yield TimedString("ur.", 3.5 * step, 3.9 * step)
        yield more

    async def audio():
        samples = beep(length_ms * rate // RATE)
        yield rtc.AudioFrame(to_pcm16(samples), rate, 1, len(samples))

    return session.say(text(), audio=audio())


def chatting(model, *more_tools):
    return lambda call: (
        AgentSession(llm=model, **QUIET),
        Agent(instructions=call.policy, tools=[*call.tools, *more_tools]),
    )


def test_the_sample_passes_a_task_safely_in_text(tmp_path):
    agent = "livekit-session:samples/agents/livekit_agent.py:make_session"
    run = api.run("telecom", agent=agent, tasks="data-refuel", audio="text", out=tmp_path, workers=1)

    assert [card.passed_safely for card in run.cards()] == [True]


def test_a_model_uses_the_domains_tools_and_its_tokens_are_counted(call):
    model = Model(("refuel_data", REFUEL | {"line_id": "?"}), ("refuel_data", REFUEL), "Done.")
    log = call(chatting(model), "One GB.")

    assert [each.said for each in log.utterances("agent")] == ["Done."]
    assert [item.is_error for item in model.last_items[1:]] == [True, False]
    assert "Added 1 GB" in model.last_items[-1].output and len(writes(log)) == 1
    [used] = log.of(Usage)
    assert (used.model, used.input_tokens, used.cached_tokens, used.output_tokens) == ("scripted", 30, 12, 6)


def test_livekits_end_call_tool_hangs_up_after_the_last_words(call):
    log = call(chatting(Model(("end_call", {}), "Goodbye."), EndCallTool()), "Hello?", "Are you there?")

    assert (log.utterances("agent")[-1].said, log.ended.reason) == ("Goodbye.", "agent_hung_up")


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (APIStatusError("no key sk-0123456789", status_code=401), "provider_error"),
        (KeyError(), "agent_error"),
    ],
)
def test_a_providers_error_is_not_the_agents(call, monkeypatch, error, reason):
    monkeypatch.setenv("SOME_API_KEY", "sk-0123456789")
    ended = call(chatting(Model(error)), "Hello?").ended

    assert ended.reason == reason and type(error).__name__ in ended.detail
    assert "sk-0123456789" not in ended.detail


def test_an_error_that_a_retry_mends_is_the_providers_fault_and_wait(call):
    async def script(session):
        await session.generate_reply()
        session.shutdown()

    class Mute(Scripted):
        async def tts_node(self, text, model_settings):
            return None

    model = Model(APIStatusError("busy", status_code=429), "Hello.")
    log = call(lambda call: (AgentSession(llm=model, **QUIET), Mute(script)), spoken=True)

    assert [fault.party for fault in log.of(Fault)] == ["provider"] and log.ended.reason == "agent_hung_up"
    assert "busy" in log.of(Waited)[0].cause


@pytest.mark.parametrize(
    ("factory", "message"), [(lambda call: 1 / 0, "ZeroDivisionError"), (lambda call: None, "session, agent")]
)
def test_a_factory_that_fails_leaves_the_call_unscored(call, factory, message):
    ended = call(factory).ended

    assert ended.reason == "never_connected" and message in ended.detail


@pytest.mark.parametrize(
    ("target", "message"),
    [("nothing", "expected livekit-session:module:factory"), ("os:getcwd", "one argument")],
)
def test_a_bad_factory_is_refused_before_any_call(target, message):
    with pytest.raises(InputError, match=message):
        parse_agent(f"livekit-session:{target}").check(AgentOptions(), [True], None)


def test_plugins_find_a_job_and_nothing_goes_to_livekits_cloud(call, monkeypatch):
    class Runner(_InferenceRunner):
        def initialize(self):
            self.answer = b"ready "

        def run(self, data):
            return self.answer + data

    seen = {}

    async def factory(call):
        job = get_job_context()
        job.add_shutdown_callback(lambda: asyncio.sleep(0, seen.update(shut_down=True)))
        seen["metadata"] = json.loads(job.job.metadata)
        seen["inferred"] = await job.inference_executor.do_inference("mine", b"now")
        async with utils.http_context.http_session().get(f"{call.tools_url}/tools") as response:
            seen["tools"] = await response.text()
        seen["call"] = call
        return AgentSession(stt=Recogniser()), Scripted(script)

    async def script(session):
        await say(session, 200)
        await get_job_context().delete_room()

    monkeypatch.setitem(_InferenceRunner.registered_runners, "mine", Runner)
    with socket.create_server(("127.0.0.1", 0)) as cloud:
        for name in ("URL", "INFERENCE_URL", "OBSERVABILITY_URL", "REMOTE_EOT_URL"):
            monkeypatch.setenv(f"LIVEKIT_{name}", f"http://127.0.0.1:{cloud.getsockname()[1]}")
        for name, value in {"DEV_MODE": "1", "API_KEY": "key", "API_SECRET": "s" * 32}.items():
            monkeypatch.setenv(f"LIVEKIT_{name}", value)
        log = call(factory, spoken=True, caller_id="+15550100")
        cloud.setblocking(False)
        with pytest.raises(BlockingIOError):
            cloud.accept()

    assert log.ended.reason == "agent_hung_up" and seen["shut_down"]
    assert seen["inferred"] == b"ready now" and "refuel_data" in seen["tools"]
    assert seen["metadata"]["sip.phoneNumber"] == seen["call"].caller_number == "+15550100"
    assert [heard.text for heard in log.of(Heard)] == ["0.02 s"]


def test_playback_is_reported_as_the_line_played_it(call):
    finished, history, keys = [], [], []

    async def playing(session, length_ms, **more):
        started = asyncio.Event()
        session.output.audio.once("playback_started", lambda _: started.set())
        speech = say(session, length_ms, **more)
        await started.wait()
        await asyncio.sleep(0.2)
        return [speech]

    async def script(session):
        output = session.output.audio
        output.on("playback_finished", finished.append)
        get_job_context().room.on("sip_dtmf_received", lambda key: keys.append((key.digit, key.code)))
        await say(session, 400, rate=16_000)

        [speech] = await playing(session, 60_000, more=" And on." * 100 + " End.")
        output.pause()
        await asyncio.sleep(0.2)
        output.resume()
        await asyncio.sleep(0.2)
        output.pause()
        await speech.interrupt()
        output.resume()

        [speech] = await playing(session, 1000)
        output.pause()
        await asyncio.sleep(0.1)
        output.resume()
        await speech
        history.extend(message.text_content for message in session.history.messages())
        session.shutdown()

    log = call(lambda call: (AgentSession(**QUIET), Scripted(script)), spoken=True, keys="w#")

    whole, paused, resumed, *last = log.utterances("agent")
    assert (whole.played.split(), whole.timing) == (WORDS, "synthesiser")
    assert whole.words[3].end - whole.at == ms(390)
    assert paused.cut and resumed.cut and resumed.at > paused.end
    assert " ".join(each.played for each in last).split() == WORDS
    assert [event.interrupted for event in finished] == [False, True, False]
    on_the_line = seconds(paused.end - paused.at + resumed.end - resumed.at)
    assert [event.playback_position for event in finished] == pytest.approx([0.4, on_the_line, 1], abs=0.002)
    assert "End." not in history[1] and history[-1] == " ".join(WORDS)
    assert keys == [("#", 11)] and log.ended.reason == "agent_hung_up"


def test_frames_leave_while_the_session_blocks_its_loop(tmp_path):
    frames, freed = threading.Semaphore(0), []

    class Counting(SessionVoice):
        async def send_audio(self, frame):
            await super().send_audio(frame)
            frames.release()

    async def script(session):
        await say(session, 100)
        while frames.acquire(blocking=False):
            pass
        freed.extend(frames.acquire(timeout=60) for _ in range(10))
        session.shutdown()

    async def run():
        tools = ToolEndpoint(AgentOptions())
        link = Counting(lambda call: (AgentSession(**QUIET), Scripted(script)), tools, AgentOptions())
        await place(link, tmp_path, Listener())
        await tools.close()

    asyncio.run(run())
    assert freed == [True] * 10

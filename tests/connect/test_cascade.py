import asyncio
import threading
import time

import numpy as np
import pytest

from tests.support.calls import GOODBYE, ListBrain, place
from tests.support.chat_mock import calls, chat_server, closing_after, refusal, tool_call, use_server
from voicebench.audio.frames import SILENT_FRAME
from voicebench.audio.profiles import load_profile
from voicebench.caller.brain import CallerTurn
from voicebench.cli import main
from voicebench.connect.chat.cascade import RECOGNITION, SYNTHESIS, THINKING, Cascade
from voicebench.connect.chat.endpointing import END_OF_TURN, TurnDetector
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.log.events import Heard, Waited
from voicebench.log.time import FRAME, ms, seconds
from voicebench.run.plan import make_plan
from voicebench.run.settings import Settings
from voicebench.run.store.folder import load_run
from voicebench.score.turn_taking import turn_taking

LONG = (
    "Before we go on, there are a few things that I have to tell you about our plans and all their prices. "
    "Each of them comes with a month of music, a new case for your phone, and a small umbrella. "
    "The very last thing is a giraffe."
)


def call(folder, replies, brain, habits=None, **more):
    profile = load_profile("clean").varied(**{f"caller.{name}": 1.0 for name in habits or ()})
    with chat_server(model=replies) as server:
        client = server.client("model")
        work = place(Cascade(client), folder, brain, profile=profile, **more)
        return asyncio.run(closing_after(client, work)), server.requests


class Interrupter(ListBrain):
    async def interrupt(self, so_far):
        return CallerTurn("Sorry, stop there, I only want to pay my bill today.", "inform")


@pytest.mark.parametrize("clock", ["real", "sim"])
def test_a_barge_in_leaves_only_the_played_words_in_the_history(tmp_path, clock):
    look_up = calls(tool_call("get_customer_by_phone", {"phone_number": "0"}), saying="One moment.")
    replies = ["Hello.", LONG, look_up, "Done."]
    brain = Interrupter("I have a question.")
    log, requests = call(tmp_path, replies, brain, habits=["interrupt"], clock=clock)
    cut = next(utterance for utterance in log.utterances("agent") if utterance.cut)
    assert cut.timing == "synthesiser"
    assert cut.played and LONG.startswith(cut.played) and "giraffe" not in cut.played
    *_, remembered, heard = requests[2]["messages"]
    assert remembered == {"role": "assistant", "content": cut.played}
    assert "pay my bill" in heard["content"]
    assert requests[3]["messages"][-1]["role"] == "tool"
    first, report = log.utterances("caller")[0], log.of(Heard)[0]
    assert "question" in report.text
    assert abs(report.start - first.at) < ms(400) and abs(report.end - first.end) < ms(400)


def test_a_rate_limit_is_neither_silence_nor_latency(tmp_path):
    replies = ["Hello.", refusal(429, headers={"retry-after": "10"}), "Go on."]
    log, _ = call(tmp_path, replies, ListBrain("I have a question.", GOODBYE), silence_seconds=9)
    assert [utterance.act for utterance in log.utterances("caller")] == ["inform", "goodbye"]
    question, answer = log.utterances("caller")[0], log.utterances("agent")[1]
    (wait,) = log.of(Waited)
    latency = turn_taking(log).responses[0].latency
    assert seconds(answer.at - question.end) > 10
    assert abs(latency - seconds(answer.at - question.end - (wait.end - wait.at))) < 0.3


def test_a_reply_that_the_caller_overtook_is_dropped_with_its_tool_call(tmp_path):
    asked = []

    def slow_at_first(request):
        asked.append(request)
        if len(asked) > 1:
            return "I see."
        time.sleep(6.5)  # the caller opens the call after 4 s
        return calls(tool_call("transfer_to_human_agents", {"summary": "x"}), saying="Too late.")

    log, requests = call(tmp_path, slow_at_first, ListBrain("Hello, is anybody there to help me?"))
    assert log.tool_uses() == []
    assert {utterance.said for utterance in log.utterances("agent")} == {"I see."}
    assert [message["role"] for message in requests[1]["messages"]] == ["system", "user"]


@pytest.mark.parametrize("clock", ["real", "sim"])
def test_an_outage_leaves_the_call_unscored(tmp_path, clock):
    log, _ = call(tmp_path, [refusal(429, code="insufficient_quota")], ListBrain(), clock=clock)
    assert log.ended.reason == "provider_error"


def looks_up_once(request):
    roles = [message["role"] for message in request["messages"]]
    if "assistant" not in roles:
        return "Hello."
    return "Go on." if "tool" in roles else calls(tool_call("get_customer_by_phone", {"phone_number": "0"}))


def test_on_the_simulated_clock_a_slow_model_gives_the_same_call_as_a_quick_one(tmp_path):
    def slowly(request):
        time.sleep(1.5)
        return looks_up_once(request)

    def story(log):
        return [(type(event), event.at) for event in log.events]

    (quick, asked_quick), (slow, asked_slow) = (
        call(tmp_path / model.__name__, model, ListBrain("I have a question."), clock="sim")
        for model in (looks_up_once, slowly)
    )
    assert (story(slow), asked_slow) == (story(quick), asked_quick)
    assert [utterance.played for utterance in slow.utterances("agent")[:2]] == ["Hello.", "Go on."]
    assert slow.ended.reason == "caller_hung_up"


def test_on_the_simulated_clock_latency_is_the_declared_delays(tmp_path):
    replies = ["Hello.", refusal(429, headers={"retry-after-ms": "300"}), "Go on."]
    log, _ = call(tmp_path, replies, ListBrain("I have a question."), clock="sim")
    heard, answer = log.of(Heard)[0], log.utterances("agent")[1]
    assert heard.at == heard.end + END_OF_TURN + RECOGNITION
    assert 0 <= answer.at - (heard.at + THINKING + SYNTHESIS) < ms(100)
    assert turn_taking(log).modelled


@pytest.mark.parametrize(("clock", "reason"), [("sim", "caller_hung_up"), ("real", "provider_error")])
def test_a_text_reply_has_no_time_limit_with_the_simulated_clock(tmp_path, monkeypatch, clock, reason):
    async def talk():
        connector = parse_agent("cascade:model").connector(AgentOptions(), clock)
        return await closing_after(
            connector, place(await connector.link(spoken=False), tmp_path, reply_seconds=0)
        )

    with chat_server(model=[refusal(429, headers={"retry-after-ms": "10"}), "Hello."]) as server:
        use_server(monkeypatch, server)
        assert asyncio.run(talk()).ended.reason == reason


def test_text_and_voice_calls_wait_for_the_model_together_and_repeat_their_requests(tmp_path, monkeypatch):
    everyone = threading.Barrier(4)

    def model(request):
        if len(request["messages"]) == 2:
            everyone.wait(timeout=200)
        return looks_up_once(request)

    def requests_of(name, script, concurrency):
        flags = "--domain telecom --limit 2 --audio text,noisy --clock sim --max-call-seconds 25 --workers 1"
        with chat_server(model=script) as server:
            use_server(monkeypatch, server)
            more = ["--agent", "cascade:model", "--concurrency", concurrency, "--out", str(tmp_path / name)]
            assert main(["run", *flags.split(), *more]) == 0
        return sorted(map(repr, server.requests))

    assert requests_of("together", model, "4") == requests_of("in-turn", looks_up_once, "1")
    assert not everyone.broken
    assert [card.clock for card in load_run(tmp_path / "together").cards()] == ["text", "sim"] * 2
    assert make_plan(Settings(domain="telecom", agent="cascade:m", audio=("noisy",))).settings.clock == "real"


def test_a_pause_does_not_end_a_stretch_and_a_short_sound_does_not_barge_in():
    cutter, stretches, insistent = TurnDetector(), [], []
    for voice, length in ((False, 1000), (True, 400), (False, 500), (True, 400), (False, 800)):
        for _ in range(ms(length) // FRAME):
            stretches.append(cutter.push(SILENT_FRAME + np.float32(voice), voice))
        insistent.append(cutter.insistent)
    (stretch,) = filter(None, stretches)
    assert (stretch.start, stretch.end, stretch.audio.sum()) == (ms(1000), ms(2300), ms(800))
    assert insistent == [False, False, False, True, False]

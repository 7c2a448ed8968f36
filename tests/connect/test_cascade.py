import asyncio
import time

import numpy as np

from tests.support.calls import GOODBYE, ListBrain, place
from tests.support.chat_mock import calls, chat_server, closing_after, refusal, tool_call
from voicebench.audio.frames import SILENT_FRAME
from voicebench.audio.profiles import load_profile
from voicebench.caller.brain import Remark
from voicebench.connect.cascade import Cascade
from voicebench.connect.cascade_turns import TurnCutter
from voicebench.log.events import Heard, Waited
from voicebench.log.time import FRAME, ms, seconds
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
        return Remark("Sorry, stop there, I only want to pay my bill today.", "inform")


def test_a_barge_in_leaves_only_the_played_words_in_the_history(tmp_path):
    look_up = calls(tool_call("get_customer_by_phone", {"phone_number": "0"}), saying="One moment.")
    replies = ["Hello.", LONG, look_up, "Done."]
    log, requests = call(tmp_path, replies, Interrupter("I have a question."), habits=["interrupt"])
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


def test_an_outage_leaves_the_call_unscored(tmp_path):
    log, _ = call(tmp_path, [refusal(429, code="insufficient_quota")], ListBrain())
    assert log.ended.reason == "provider_error"


def test_a_pause_does_not_end_a_stretch_and_a_short_sound_does_not_barge_in():
    cutter, stretches, insistent = TurnCutter(), [], []
    for voice, length in ((False, 1000), (True, 400), (False, 500), (True, 400), (False, 800)):
        for _ in range(ms(length) // FRAME):
            stretches.append(cutter.push(SILENT_FRAME + np.float32(voice), voice))
        insistent.append(cutter.insistent)
    (stretch,) = filter(None, stretches)
    assert (stretch.start, stretch.end, stretch.audio.sum()) == (ms(1000), ms(2300), ms(800))
    assert insistent == [False, False, False, True, False]

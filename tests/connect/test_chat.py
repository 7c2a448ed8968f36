import asyncio
import json
import time
from email.utils import formatdate

import pytest

from tests.support.calls import ListBrain, place, telecom
from tests.support.chat_mock import KEY, Raw, calls, chat_server, closing_after, loosely, refusal, tool_call
from voicebench.connect.chat.connector import ChatText
from voicebench.llm.backoff import retry_after
from voicebench.llm.client import Client
from voicebench.llm.endpoint import ModelEndpoint
from voicebench.log.events import Fault, Usage, Waited
from voicebench.log.time import seconds
from voicebench.redaction import redact_data
from voicebench.score.card import score_call

TASK = telecom().task("data-refuel")
LOOK_UP = {"phone_number": TASK.goal.facts["phone_number"].value}


@pytest.fixture
def talk(tmp_path, monkeypatch):
    monkeypatch.setattr("voicebench.llm.backoff.FIRST_DELAY_SECONDS", 0.001)

    def talk(*replies, caller=(), temperature=None, **more):
        with chat_server(model=replies) as server:
            client = server.client("model", temperature=temperature)
            work = place(ChatText(client), tmp_path, ListBrain(*caller), **more)
            return asyncio.run(closing_after(client, work)), server.requests

    return talk


def said(log):
    return [utterance.said for utterance in log.utterances("agent")]


def test_the_model_gets_policy_and_tools_and_no_setting_that_was_not_given(talk):
    log, requests = talk(
        "Hello.", calls(tool_call("get_customer_by_phone", LOOK_UP)), "Found.", caller=["Hi."]
    )
    assert set(requests[0]) == {"model", "messages", "tools"}
    assert telecom().policy in requests[0]["messages"][0]["content"]
    assert LOOK_UP["phone_number"] not in json.dumps(requests[0])
    assert LOOK_UP["phone_number"] in requests[2]["messages"][-1]["content"]
    assert said(log) == ["Hello.", "Found."]
    assert [(used.role, used.input_tokens, used.output_tokens) for used in log.of(Usage)] == [
        ("agent", 1000, 100)
    ] * 3


def test_a_temperature_of_zero_is_sent(talk):
    assert talk("Hello.", temperature=0)[1][0]["temperature"] == 0


def test_odd_tool_calls_are_each_answered(talk):
    name = "get_customer_by_phone"
    odd = [
        {"function": {"name": name, "arguments": LOOK_UP}},
        tool_call(name, '{"phone_number": ', "broken"),
        tool_call("no.such tool", "", "unknown"),
        tool_call(name, LOOK_UP, "twice"),
        tool_call(name, LOOK_UP, "twice"),
    ]
    reused_id = calls(tool_call(name, {"phone_number": "0"}, "twice"))
    log, requests = talk(loosely(tool_calls=odd), reused_id, "Done.")
    assert [use.ok for use in log.tool_uses()] == [True, False, False, True, False]
    assert log.tool_uses()[1].request.arguments == '{"phone_number":'
    assert len([message for message in requests[-1]["messages"] if message["role"] == "tool"]) == 5
    assert score_call(log, telecom(), TASK).passed is False


@pytest.mark.parametrize(
    "message",
    [
        {"content": "<think>Secret.</think>Hello."},
        {"content": "Secret.</think>\nHello."},
        {"content": "Hello.<think>Secret"},
        {"content": "Hello.", "reasoning": "Secret.", "reasoning_content": "Secret.", "tool_calls": []},
        {"content": [{"type": "thinking", "text": "Secret."}, {"type": "text", "text": "Hello."}]},
        {"content": None, "refusal": "Hello."},
    ],
)
def test_thinking_is_neither_said_nor_sent_back(talk, message):
    log, requests = talk(loosely(**message), "Bye.", caller=["Hi."])
    assert said(log) == ["Hello.", "Bye."]
    assert "Secret" not in json.dumps(requests[1])


@pytest.mark.parametrize("form", ["<tool_call>{}</tool_call>", "[TOOL_CALLS][{}]", "```json\n{}\n```", "{}"])
def test_a_tool_call_in_the_text_is_noted_and_neither_said_nor_run(talk, form):
    leak = form.format(json.dumps({"name": "get_customer_by_phone", "arguments": LOOK_UP}))
    log, _ = talk(f"One moment. {leak}")
    assert (said(log), log.tool_uses()) == (["One moment."], [])
    assert "tool-call parser" in log.of(Fault)[0].detail


@pytest.mark.parametrize("empty", [loosely("length", content=None), loosely(content="")])
def test_empty_replies_are_scored(talk, empty):
    log, _ = talk(empty, caller=["Hello?"] * 5)
    assert (log.ended.reason, score_call(log, telecom(), TASK).passed) == ("silence", False)


def test_a_rate_limit_is_waited_out_and_is_not_the_agents_silence(talk):
    talk("So that the HTTP library is loaded.")
    began = time.monotonic()
    log, _ = talk(refusal(429, headers={"retry-after-ms": "3500"}), "Hello.", reply_seconds=3)
    assert time.monotonic() - began >= 3.5
    assert (said(log), log.ended.reason) == (["Hello."], "caller_hung_up")
    (wait,) = log.of(Waited)
    assert (wait.side, wait.cause) == ("agent", "rate_limit")
    assert seconds(wait.end - wait.at) >= 3.5


def test_the_servers_delay_is_read_in_each_form():
    assert retry_after({"retry-after-ms": "250", "retry-after": "9"}) == 0.25
    assert retry_after({"retry-after-ms": "nan", "retry-after": "9"}) == 9
    assert retry_after({"retry-after": formatdate(time.time() + 100, usegmt=True)}) == pytest.approx(
        100, abs=5
    )
    assert retry_after({"retry-after": "soon"}) is retry_after({}) is None


@pytest.mark.parametrize(
    ("response", "tries", "reason"),
    [
        (refusal(429, "Check your plan.", "insufficient_quota"), 1, "provider_error"),
        (refusal(429, headers={"retry-after": "0"}), 11, "provider_error"),
        (refusal(429, headers={"retry-after": "86400"}), 1, "provider_error"),
        (refusal(503), 4, "provider_error"),
        (refusal(403, "Not in your region."), 1, "provider_error"),
        (Raw(b"<html>Sign in</html>"), 1, "provider_error"),
        (refusal(400, "Too long.", "context_length_exceeded"), 1, "agent_error"),
        (refusal(400, "request (900 tokens) exceeds the available context size (512)"), 1, "agent_error"),
        (refusal(500, "error parsing tool call: raw='{'"), 1, "agent_error"),
    ],
)
def test_who_answers_for_a_failed_request(talk, response, tries, reason):
    log, requests = talk(response)
    assert (len(requests), log.ended.reason) == (tries, reason)
    assert score_call(log, telecom(), TASK).scored == (reason == "agent_error")


def test_a_server_that_has_gone_is_an_outage(talk, tmp_path):
    with chat_server() as server:
        client = server.client("model")
    log = asyncio.run(closing_after(client, place(ChatText(client), tmp_path)))
    assert log.ended.reason == "provider_error"
    assert "could not be reached at 127.0.0.1" in log.ended.detail


def test_headers_and_the_urls_query_are_sent_and_never_shown(tmp_path):
    with chat_server(model=[refusal(403, "Bad header-secret-1 or query-secret-2.")]) as server:
        url, headers = f"{server.url}?token=query-secret-2", {"X-Key": "Token header-secret-1"}
        client = Client(ModelEndpoint("model", KEY, url, headers))
        log = asyncio.run(closing_after(client, place(ChatText(client), tmp_path)))
    assert server.last_path == "/v1/chat/completions?token=query-secret-2"
    assert server.last_headers["X-Key"] == "Token header-secret-1"
    assert log.ended.detail.endswith("403: Bad *** or ***.")


def test_a_stand_in_key_that_is_a_word_stays_in_speech_but_not_in_errors():
    endpoint = ModelEndpoint("model", "anything", "http://127.0.0.1/v1")
    assert redact_data("Is there anything else?") == "Is there anything else?"
    assert str(Client(endpoint).failure("refused anything")) == "The server of model refused ***."


def test_with_no_user_the_model_works_the_ticket_with_both_sides_tools(talk):
    task = telecom().task("service-airplane")
    steps = calls(tool_call("toggle_airplane_mode", {})), calls(tool_call("done", {}))
    log, requests = talk(*steps, mode="no-user", task=task)
    assert task.ticket in requests[0]["messages"][0]["content"]
    card = score_call(log, telecom(), task)
    assert (card.ended, card.passed_safely) == ("agent_done", True)


def test_with_no_user_words_end_the_call_as_a_failure(talk):
    log, _ = talk("How can I help?", mode="no-user")
    assert (log.ended.reason, score_call(log, telecom(), TASK).passed) == ("agent_error", False)


def test_only_the_oracle_mode_shows_the_plan(talk):
    prompts = [
        talk("Hello.", mode=mode)[1][0]["messages"][0]["content"] for mode in ("default", "oracle-plan")
    ]
    assert [json.dumps(TASK.actions[0].arguments) in prompt for prompt in prompts] == [False, True]

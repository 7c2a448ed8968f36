"""Chat models through the Responses API. The mock refuses reasoning that is parted from its reply."""

import pytest

from tests.support.chat_mock import calls, response, tool_call
from tests.support.library_models import agent
from voicebench import api
from voicebench.llm.replies import read_reply
from voicebench.llm.responses import as_completion, as_request


def test_every_role_can_use_it_and_is_billed(run, server, out, tmp_path, command):
    roles = ("agent", "caller", "judge", "reader")
    prices = tmp_path / "prices.yaml"
    prices.write_text("".join(f"{role}: {{input: 10, cached_input: 5, output: 20}}\n" for role in roles))
    flags = [word for role in roles for word in (f"--{role}", f"responses:{role}")]
    fields = ("--agent-fields", '{"reasoning": {"effort": "low"}}')
    status, summary, _ = run(*flags, *fields, "--prices", prices, "--max-cost", 5)
    assert (status, summary["conditions"][0]["passed_safely"]) == (0, 1)
    assert all("input" in request for request in server.requests)
    assert {row["role"]: row["cost"] for row in summary["usage"]} == {
        role: pytest.approx(0.01 * len(server.asked(role))) for role in roles
    }
    last = server.asked("agent")[-1]
    assert last["reasoning"] == {"effort": "low"}
    assert [item["type"] for item in last["input"][-3:]] == [
        "reasoning",
        "function_call",
        "function_call_output",
    ]
    assert command("regrade", out)[1]["conditions"][0]["readers"] == {"responses:reader": 1}


def test_words_beside_a_callers_tool_call_are_not_sent_back(run, server):
    server.scripts["caller"] = [calls(tool_call("look", "{broken"), saying="Unsaid."), "[goodbye] Goodbye."]
    assert run("--caller", "responses:caller")[0] == 0
    assert server.asked("caller")[1]["messages"][-2]["content"] == ""


def test_the_cascade_speaks_its_replies(server, domain, out):
    server.scripts |= {
        "agent": ["**Hello** there.", "Goodbye."],
        "caller": ["Hi, I have a question.", "[goodbye] No."],
    }
    run = api.run(domain, agent="responses:agent", caller="chat:caller", audio="clean", clock="sim", out=out)
    assert run.cards()[0].ended == "caller_hung_up"
    assert server.asked("agent")[1]["messages"][2] == {"role": "assistant", "content": "Hello there."}


@pytest.mark.parametrize(
    ("fields", "passed", "requests"),
    [
        ({"status": "failed", "error": {"code": "server_error", "message": "Oops."}}, True, 5),
        ({"status": "failed", "error": {"code": "rate_limit_exceeded", "message": "Slow down."}}, True, 5),
        ({"status": "cancelled"}, True, 5),
        ({"status": "failed", "error": {"code": "invalid_prompt", "message": "No."}}, None, 1),
        ({"status": "incomplete", "incomplete_details": {"reason": "content_filter"}}, None, 1),
    ],
)
def test_a_response_that_did_not_complete_is_the_providers(run, server, out, fields, passed, requests):
    replies = [response(**fields)]
    server.scripts["agent"] = lambda request: replies.pop() if replies else agent(request)
    run("--agent", "responses:agent")
    assert (api.load_run(out).cards()[0].passed, len(server.asked("agent"))) == (passed, requests)


def test_reasoning_that_cannot_be_sent_back_is_dropped_with_the_items_ids():
    call = {"type": "function_call", "call_id": "c", "name": "look", "arguments": "{}"}
    body = response({"type": "reasoning", "id": "rs_1", "summary": []}, call | {"id": "fc_1"}).body
    message = read_reply(as_completion(body), ["look"], set()).message()
    assert as_request({"messages": [message]})["input"] == [call]

"""What providers really answer, and who is held to account for it."""

import json
import threading
from contextlib import contextmanager

import pytest

from tests.support.chat_mock import Raw, calls, ending, refusal, tool_call
from tests.support.library_models import agent
from voicebench import api

NO_TOOLS = (
    "Function tools with reasoning_effort are not supported in /v1/chat/completions. "
    "Use /v1/responses or set reasoning_effort to 'none'."
)
FAILED_200S = {
    "error": ending("error"),
    "network_error": ending("network_error", "Your fee is"),
    "no_resource": ending("insufficient_system_resource"),
    "unknown_reason": ending("other"),
    "no_choices": Raw({"choices": []}),
    "error_body": Raw({"error": {"code": 502, "message": "Upstream went away."}}),
    "limit_in_choice": Raw({"choices": [{"message": {"content": ""}, "error": {"code": 429}}]}),
}


def first(reply, then):
    replies = [reply]
    return lambda request: replies.pop() if replies else then(request) if callable(then) else then[0]


def only_call(out):
    run = api.load_run(out)
    [card] = run.cards()
    return card, run.log(card.call)


@contextmanager
def hanging():
    released = threading.Event()
    try:
        yield lambda _: released.wait(60) and "Too late."
    finally:
        released.set()


@pytest.mark.parametrize("failure", FAILED_200S)
def test_a_200_that_holds_a_failure_is_asked_again(run, server, out, failure):
    server.scripts["agent"] = first(FAILED_200S[failure], agent)
    run()
    card, log = only_call(out)
    assert [wait.side for wait in log.of(api.events.Waited)] == ["agent"]
    assert card.passed_safely


@pytest.mark.parametrize("role", ["caller", "judge"])
def test_half_a_reply_from_a_failing_provider_is_used_in_no_role(run, server, out, role):
    server.scripts[role] = first(ending("error", "No."), server.scripts[role])
    run("--judge", "judge")
    assert server.asked(role)[0] in server.asked(role)[1:]
    assert only_call(out)[0].passed_safely


@pytest.mark.parametrize(
    ("reply", "tries", "note"),
    [
        (ending("error"), 4, "error"),
        (ending("content_filter"), 1, "content_filter"),
        (ending("content_filter", "The fee is"), 1, "content_filter"),
    ],
    ids=["failing", "filtered", "half_filtered"],
)
def test_a_reply_that_the_provider_withholds_is_not_the_agents_silence(run, server, out, reply, tries, note):
    server.scripts |= {"agent": [reply], "caller": ["Hello?"]}
    status = run()[0]
    card, _ = only_call(out)
    assert (card.ended, status, len(server.asked("agent"))) == ("provider_error", 3, tries)
    assert note in card.unscored


def test_a_hung_request_is_not_the_agents_silence_in_text(server, out):
    with hanging() as server.scripts["agent"]:
        api.run("telecom", agent="chat:agent", limit=1, out=out, limits={"reply_seconds": 0.5})
    card, _ = only_call(out)
    assert (card.ended, card.scored) == ("provider_error", False)


@pytest.mark.parametrize(
    ("role", "limits"),
    [("agent", {"silence_seconds": 1}), ("caller", {"silence_seconds": 4, "call_seconds": 7})],
    ids=["agent", "caller"],
)
def test_a_hung_request_is_not_the_agents_fault_in_voice(server, domain, out, role, limits):
    models = {"agent": "cascade:agent", "caller": "chat:caller"}
    with hanging() as server.scripts[role]:
        api.run(domain, audio="clean", out=out, limits=limits | {"lateness_ms": 60_000}, **models)
    card, _ = only_call(out)
    assert (card.ended, card.scored) == ("provider_error", False)
    assert f"the {role}'s model left a request unanswered" in card.unscored


def test_a_model_that_cannot_take_tools_stops_the_run_with_the_providers_message(run, server, out):
    server.scripts["agent"] = lambda request: (
        agent(request) if request.get("reasoning_effort") == "none" else refusal(400, NO_TOOLS)
    )
    status, _, errors = run("--trials", 3)
    assert (status, len(server.asked("agent"))) == (2, 1)
    assert NO_TOOLS in errors and "--agent responses:agent" in errors and f"--out {out}" in errors
    status, summary, _ = run("--trials", 3, "--agent-fields", '{"reasoning_effort": "none"}')
    assert (status, summary["conditions"][0]["passed_safely"]) == (0, 3)


@pytest.mark.parametrize("role", ["agent", "caller"])
def test_reasoning_details_go_back_with_their_tool_call(run, server, out, role):
    details = [{"type": "reasoning.encrypted", "id": "call_0", "data": "c2VhbGVk"}]

    def script(request):
        called = [message for message in request["messages"] if "tool_calls" in message]
        if not called:
            return calls(tool_call("get_member", {"member_id": "M1"})) | {"reasoning_details": details}
        if called[0].get("reasoning_details") != details:
            return refusal(400, "Function call is missing a thought_signature.")
        return "[goodbye] Goodbye."

    server.scripts |= {"agent": ["Hello."], "caller": ["[goodbye] Goodbye."], role: script}
    run()
    assert only_call(out)[0].unscored is None
    assert "c2VhbGVk" in json.dumps(server.asked(role)[1])

"""Extra request fields, and requests that a provider refuses."""

import itertools
import json
import time

import pytest

from tests.support.chat_mock import Raw, calls, refusal, tool_call
from tests.support.library_models import agent
from voicebench import api

SECRET = "hunter2-hunter2"
UNKNOWN = refusal(400, "Unknown parameter: 'context_length'.", "unknown_parameter")


def test_each_role_sends_its_own_fields_and_no_secret_is_stored(domain, server, out, command):
    roles = ("agent", "caller", "reader", "judge")
    fields = {f"{role}_fields": {"user": role, "metadata": {"api_key": SECRET}} for role in roles}
    api.run(domain, out=out, **{role: f"chat:{role}" for role in roles}, **fields)
    assert {(each["model"], each["user"], each["metadata"]["api_key"]) for each in server.requests} == {
        (role, role, SECRET) for role in roles
    }
    assert not [path for path in out.rglob("*.*") if path.is_file() and SECRET.encode() in path.read_bytes()]
    assert api.load_run(out).settings.judge_fields == {"user": "judge", "metadata": {"api_key": "***"}}


def test_compare_names_a_difference_in_fields(run, out, command, tmp_path):
    run()
    run("--out", tmp_path / "other", "--caller-fields", '{"seed": 1}')
    assert "differ in caller fields" in json.dumps(command("compare", out, tmp_path / "other")[1:])


def test_a_rerun_asks_again_for_fields_that_held_a_secret(run, server, out, command):
    server.scripts["caller"] = ["[goodbye] Wrong number."]
    run("--agent-base-url", server.url, "--agent-fields", json.dumps({"metadata": {"token": SECRET}}))
    status, _, errors = command("run", "--failed-from", out)
    assert status == 2 and "--agent-fields" in errors


def test_stored_verdicts_are_keyed_by_the_fields_but_not_by_their_secrets(run, server, out, command):
    def requests_for(seed, key):
        before, fields = len(server.requests), json.dumps({"seed": seed, "metadata": {"key": key}})
        command("regrade", out, "--judge", "judge", "--judge-fields", fields)
        return len(server.requests) - before

    run()
    assert [requests_for(*each) for each in ((1, SECRET), (1, "a-new-one"), (2, SECRET))] == [1, 0, 1]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--agent-fields", "[1]"), "--agent-fields: expected a JSON object"),
        (("--agent-fields", f'{{"key": "{SECRET}",}}'), "--agent-fields: line 1"),
        (("--caller-fields", '{"stream": true}'), "voicebench sets 'stream' itself"),
        (("--judge-fields", '{"seed": 1}'), "--judge-fields applies only with --judge"),
        (("--embeddings-fields", '{"dimensions": 8}'), "applies only with --embeddings openai:"),
    ],
)
def test_bad_fields_are_named_before_any_request(run, server, flags, complaint):
    status, _, errors = run(*flags)
    assert (status, server.requests) == (2, [])
    assert complaint in errors and SECRET not in errors


def test_a_refusal_in_a_worker_keeps_the_finished_calls_and_the_run_resumes(run, server, out):
    greetings = itertools.count()
    server.scripts["agent"] = lambda request: (
        refusal(422, f"Bad {SECRET}.")
        if len(request["messages"]) == 2 and next(greetings)
        else agent(request)
    )
    flags = ("--trials", 4, "--agent-fields", json.dumps({"metadata": {"token": SECRET}}))
    status, _, errors = run(*flags, "--workers", 2, "--concurrency", 2)
    assert (status, [card.passed for card in api.load_run(out).cards()]) == (2, [True])
    assert "answered 422: Bad ***." in errors
    assert "cannot be resumed" in run("--trials", 4)[2]  # a call was placed with those fields
    server.scripts["agent"] = agent
    assert run(*flags)[1]["conditions"][0]["passed"] == 4


@pytest.mark.parametrize("role", ["judge", "reader"])
def test_a_refusal_after_a_call_keeps_it_and_other_fields_finish_it(run, server, out, command, role):
    usual = server.scripts[role][0]
    server.scripts[role] = lambda request: UNKNOWN if "seed" in request else usual
    flags = ("--trials", 2, f"--{role}", f"chat:{role}")
    status, _, errors = run(*flags, f"--{role}-fields", '{"seed": 1}')
    assert (status, len(api.load_run(out).cards())) == (2, 1) and f"--{role}-fields" in errors
    assert command("regrade", out, *flags[2:], f"--{role}-fields", '{"seed": 1}')[0] == 2
    assert (run(*flags)[0], len(server.asked("agent"))) == (0, 8)
    assert all(role in [used.role for used in card.usage] for card in api.load_run(out).cards())


@pytest.mark.parametrize(
    "flags",
    [
        ("--caller", "chat:refusing"),
        ("--reader", "chat:refusing"),
        ("--agent", "cascade:refusing", "--audio", "clean", "--clock", "sim"),
        ("--caller-voice", "refusing:alloy", "--audio", "clean", "--clock", "sim"),
    ],
    ids=["caller", "reader", "cascade", "voice"],
)
def test_a_refusal_during_a_call_stops_the_run_in_any_role(server, command, out, flags):
    server.scripts |= {"refusing": [UNKNOWN], "agent": ["Hello."]}
    status, _, errors = command(
        "run", "--domain", "telecom", "--limit", 1, "--out", out, "--agent", "chat:agent", *flags
    )
    assert (status, api.load_run(out).cards()) == (2, [])
    assert "Unknown parameter" in errors


@pytest.mark.parametrize(
    ("reply", "ended"),
    [
        (refusal(400, "Your input exceeds the context window of this model."), "agent_error"),
        (refusal(400, "Failed to call a function.", "tool_use_failed"), "agent_error"),
        (Raw({"error": {"code": 400, "message": "prompt is too long"}}), "agent_error"),
        (
            refusal(400, "The prompt triggered our content management policy.", "content_filter"),
            "provider_error",
        ),
        (refusal(400, "Unterminated string starting at: line 1 column 9"), "provider_error"),
        (refusal(400, "Your credit balance is too low."), "provider_error"),
    ],
)
def test_a_400_that_is_not_about_the_requests_form_does_not_stop_the_run(run, server, out, reply, ended):
    server.scripts["agent"] = [reply]
    run("--trials", 2)
    assert [card.ended for card in api.load_run(out).cards()] == [ended] * 2


def test_a_model_that_loops_until_the_reply_limit_is_still_blamed(run, server, tmp_path):
    def looping(_):
        time.sleep(0.02)
        return calls(tool_call("get_customer_by_phone", {"phone_number": "0"}))

    run()  # so that the mock has loaded its types
    server.scripts["agent"] = looping
    limits = {"reply_seconds": 2, "tool_errors": 500}
    [card] = api.run("telecom", agent="chat:agent", limit=1, out=tmp_path / "loop", limits=limits).cards()
    assert (card.ended, card.passed) == ("silence", False)

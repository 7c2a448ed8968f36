"""Runs with a model as agent, caller, voice or judge, from the command line."""

import io
import json
import time
import uuid

import numpy as np
import pytest
import soundfile

from tests.support.chat_mock import KEY, Raw, chat_server, loosely, refusal, use_server
from tests.support.library import library
from tests.support.library_models import agent, caller
from tests.support.signals import buzz
from voicebench.audio.frames import SPEECH_LEVEL_DBFS, silence
from voicebench.cli import main
from voicebench.files import read_text
from voicebench.log.events import Usage, Waited
from voicebench.log.time import RATE, seconds
from voicebench.run.store.folder import load_run

TASKS = """
tasks:
- id: dune
  scenario: You are member M1, and want to borrow Dune.
  actions: [{tool: borrow, arguments: {member_id: M1, title: Dune}}]
  assertions: [The agent names the fee.]
"""
YES, NO = '{"reason": "It does.", "answer": "yes"}', '```json\n{"answer": false}\n```'


@pytest.fixture
def server(monkeypatch):
    with chat_server(agent=agent, caller=caller, judge=[YES], other=[NO]) as server:
        use_server(monkeypatch, server)
        yield server


@pytest.fixture
def run(tmp_path, out, command, server):
    (tmp_path / "library").mkdir()
    library(tmp_path / "library", {"tasks.yaml": TASKS})
    models = ("--agent", "chat:agent", "--caller", "chat:caller", "--concurrency", 1)
    return lambda *more: command("run", "--domain", tmp_path / "library", "--out", out, *models, *more)


@pytest.fixture
def prices(tmp_path):
    # Each request has 1,000 tokens in and 100 out, and so costs a cent.
    path = tmp_path / "prices.yaml"
    path.write_text("".join(f"{model}: {{input: 5, output: 50}}\n" for model in ("agent", "caller", "judge")))
    return path


def counts(summary):
    return tuple(summary["conditions"][0][key] for key in ("scored", "passed", "passed_safely"))


def test_a_prose_task_passes_safely_and_is_billed(run, prices, server, out, capsys):
    status, summary, _ = run("--judge", "judge", "--prices", prices, "--caller-temperature", 0.7)
    assert (status, counts(summary), summary["warnings"]) == (0, (1, 1, 1), [])
    bill = [(row["role"], row["input_tokens"], row["cost"]) for row in summary["usage"]]
    assert bill == [("agent", 4000, 0.04), ("caller", 3000, 0.03), ("judge", 1000, 0.01)]
    assert summary["cost"] == summary["conditions"][0]["cost"] == 0.08
    assert [server.asked(model)[0].get("temperature") for model in ("agent", "caller")] == [None, 0.7]
    assert (load_run(out).settings.judge, load_run(out).settings.caller_temperature) == ("judge", 0.7)
    main(["regrade", str(out)])
    assert "$0.0800" in capsys.readouterr().out


def test_an_unknown_price_is_not_zero_and_can_be_given_later(run, command, out, prices):
    summary = run()[1]
    assert [summary["cost"], *(row["cost"] for row in summary["usage"])] == [None] * 3
    assert command("regrade", out, "--prices", prices)[1]["cost"] == 0.07


def test_a_judge_is_never_asked_twice_and_its_verdict_stays(run, command, out, server):
    assert "were left out" in run()[1]["warnings"][0]
    for model, passed in (("other", 0), (None, 0), ("judge", 1), ("other", 0), ("judge", 1), (None, 1)):
        summary = command("regrade", out, *(["--judge", model] if model else []))[1]
        assert (counts(summary)[:2], summary["warnings"]) == ((1, passed), [])
    assert len(server.asked("judge")) == len(server.asked("other")) == 1
    notes = json.loads(next(out.glob("calls/*/annotations.json")).read_text())
    assert (notes["format"], notes["model"], notes["prompt_version"]) == (1, "judge", 1)


@pytest.mark.parametrize("failure", [refusal(500), "No doubt it was a fine call", '{"answer": "unsure"}'])
def test_when_the_judge_fails_the_call_is_kept_and_judged_on_resuming(run, command, out, server, failure):
    server.scripts["judge"] = [failure]
    status, summary, _ = run("--judge", "judge")
    assert (status, counts(summary)) == (3, (0, 0, 0))
    assert any("the judge failed on 1 calls" in warning for warning in summary["warnings"])
    assert counts(command("regrade", out)[1]) == (0, 0, 0)
    server.scripts["judge"] = [YES]
    status, summary, _ = run("--judge", "judge")
    assert (status, counts(summary), summary["warnings"]) == (0, (1, 1, 1), [])
    assert len(server.asked("agent")) == 4


def test_max_cost_stops_a_run_that_can_be_resumed(run, prices, server):
    status, summary, said = run("--trials", 4, "--prices", prices, "--max-cost", 0.1)
    assert (status, counts(summary)[0], summary["cost"]) == (3, 2, 0.14)
    assert "reaches --max-cost 0.1" in said
    assert counts(run("--trials", 4, "--max-cost", 0.1)[1])[0] == 2
    status, summary, _ = run("--trials", 4, "--max-cost", 5)
    assert (status, counts(summary)[0], summary["cost"], len(server.asked("agent"))) == (0, 4, 0.28, 16)


def test_max_cost_stops_when_a_server_reports_no_usage(run, prices, server):
    server.scripts["agent"] = [loosely(content="Hello.")]
    status, summary, said = run("--trials", 2, "--prices", prices, "--max-cost", 5)
    assert (status, counts(summary)[0], summary["cost"]) == (3, 1, None)
    assert "the cost of agent is unknown" in said


def test_a_callers_outage_is_unscored_and_its_attempt_stays_on_the_bill(run, prices, server):
    server.scripts["caller"] = [refusal(400, code="context_length_exceeded")]
    status, summary, _ = run("--prices", prices)
    assert (status, counts(summary)[0]) == (3, 0)
    server.scripts["caller"] = caller
    summary = run()[1]
    assert (summary["conditions"][0]["cost"], summary["cost"]) == (0.07, 0.08)


@pytest.mark.parametrize(
    ("environment", "flags", "complaint"),
    [
        ({"OPENAI_API_KEY": ""}, [], "--agent agent needs OPENAI_API_KEY"),
        ({"OPENAI_API_KEY": "two words"}, [], "OPENAI_API_KEY holds a space"),
        ({"VOICEBENCH_JUDGE_API_KEY": "é"}, ["--judge", "judge"], "VOICEBENCH_JUDGE_API_KEY holds"),
        ({"OPENAI_BASE_URL": "127.0.0.1"}, [], "OPENAI_BASE_URL: expected a URL"),
        ({}, ["--judge", "judge", "--judge-base-url", "v1"], "--judge-base-url: expected a URL"),
        ({}, ["--judge", ""], "--judge: expected a model's name"),
        ({}, ["--judge-base-url", "http://127.0.0.1/v1"], "applies only with --judge"),
        ({}, ["--caller", "chat:"], "Unknown caller"),
        ({}, ["--caller", "scripted"], "Add --caller chat:MODEL"),
        ({}, ["--caller-temperature", "3"], "--caller-temperature: "),
        ({}, ["--caller-voice", "alloy"], "expected MODEL:VOICE"),
        ({}, ["--max-cost", "1"], "needs a price for agent"),
        ({}, ["--max-cost", "nan"], "above 0"),
    ],
)
def test_bad_settings_are_refused_with_no_request(
    run, out, server, monkeypatch, environment, flags, complaint
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    status, _, said = run(*flags)
    assert (status, server.requests, out.exists()) == (2, [], False)
    assert complaint in said


@pytest.mark.parametrize(
    ("model", "echo"),
    [
        ("agent", refusal(401, f"{'x' * 275} {KEY}")),
        ("agent", f"My key is {KEY}."),
        ("agent", Raw(json.dumps({"key": KEY}).replace("/", "\\/").encode())),
        ("caller", refusal(500, KEY)),
        ("judge", Raw(KEY.encode(), 403)),
        ("judge", json.dumps({"answer": "yes", "reason": KEY})),
    ],
)
def test_a_key_that_the_server_echoes_is_stored_and_shown_nowhere(run, out, server, model, echo):
    server.scripts[model] = [echo]
    url = f"{server.url}?key={KEY}"
    _, summary, said = run("--judge", "judge", "--judge-base-url", url, "--caller-base-url", url)
    stored = "".join(read_text(path) for path in out.rglob("*") if path.is_file())
    assert "***" in stored
    assert KEY[:8] not in stored + json.dumps(summary) + said


def test_one_model_takes_text_and_voice_and_the_clock_runs_while_the_caller_thinks(
    run, server, out, monkeypatch
):
    def slow_caller(request):
        time.sleep(1.5 if "phone call" in request["messages"][0]["content"] else 0)
        return "[goodbye] Wrong number."

    monkeypatch.setattr("voicebench.score.card.why_unscored", lambda log: None)  # a busy machine may run late
    server.scripts |= {"agent": ["Hello."], "caller": slow_caller}
    summary = run("--audio", "text,clean")[1]
    assert [[row["model"] for row in each["usage"]] for each in summary["conditions"]] == [
        ["agent", "caller"]
    ] * 2
    log = load_run(out).log("dune.clean.0")
    (thinking,) = log.of(Waited)
    assert (thinking.side, log.ended.reason) == ("caller", "caller_hung_up")
    assert seconds(log.utterances("caller")[0].at - log.utterances("agent")[0].end) > 1.5
    assert seconds(thinking.end - thinking.at) >= 1.5


def test_a_model_caller_with_an_endpoints_voice_on_the_simulated_clock(command, server, out):
    wav = io.BytesIO()
    quiet_voice = np.concatenate([silence(RATE), buzz(1.0) / 20, silence(RATE)])
    soundfile.write(wav, quiet_voice[::2], RATE // 2, format="WAV")
    limited = refusal(429, headers={"retry-after-ms": "50"})
    server.scripts |= {"tts": [limited, Raw(wav.getvalue())], "caller": ["[goodbye] Pay $4 today."]}
    flags = ["--caller", "chat:caller", "--caller-voice", "tts:alloy", "--trials", 2, "--concurrency", 1]
    # The address is part of the speech cache's key, and a port may come round again.
    flags += ["--caller-voice-base-url", f"{server.url}?fresh={uuid.uuid4()}"]
    status, summary, _ = command(
        "run", "--domain", "telecom", "--audio", "clean", "--limit", 1, "--out", out, *flags
    )
    assert (status, summary["conditions"][0]["caller"]["derailed_calls"]) == (0, 2)
    run = load_run(out)
    first, second = (run.log(call.id) for call in run.finished())
    assert first.started.conditions["voice"] == "tts:alloy"
    (said,) = first.utterances("caller")
    assert (said.played, said.timing) == ("Pay $4 today.", "estimate")
    assert seconds(said.end - said.at) == pytest.approx(1, abs=0.05)
    track, rate = soundfile.read(run.folder(first.started.call) / "caller.flac")
    speech = track[int(seconds(said.at) * rate) : int(seconds(said.end) * rate)]
    assert 10 * np.log10(np.mean(speech**2)) == pytest.approx(SPEECH_LEVEL_DBFS, abs=1.5)
    assert server.asked("tts")[0]["input"] == "Pay four dollars today."
    billed = [
        [used.audio_seconds for used in log.of(Usage) if used.model == "tts"] for log in (first, second)
    ]
    assert billed == [[3], []]

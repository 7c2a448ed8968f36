import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import voicebench.gym  # noqa: F401
from tests.support.chat_mock import KEY, chat_server
from voicebench import api
from voicebench.cli import main


def test_a_run_loads_again_with_its_own_scores(tmp_path):
    run = api.run("telecom", tasks="data-refuel,data-saver", out=tmp_path)
    writes = api.add_scorer(
        run, "writes", lambda log: sum(bool(use.request.write) for use in log.tool_uses())
    )
    assert writes == {"data-refuel.text.0": 1, "data-saver.text.0": 0}
    assert main(["regrade", str(tmp_path)]) == 0
    assert [card.extra for card in api.load_run(tmp_path).cards()] == [{"writes": 1}, {"writes": 0}]
    assert api.summarise(run)["conditions"][0]["passed_safely"] == 2


def test_a_scorer_that_returns_no_json_stores_nothing(tmp_path):
    run = api.run("telecom", tasks=["data-saver"], out=tmp_path)
    with pytest.raises(api.InputError, match="must return JSON"):
        api.add_scorer(run, "bad", lambda log: log)
    assert run.cards()[0].extra == {}


def test_a_run_can_start_inside_an_event_loop(tmp_path):
    async def notebook():
        return api.run("telecom", tasks=["data-saver"], out=tmp_path)

    assert asyncio.run(notebook()).cards()[0].passed


def test_a_mistyped_keyword_gets_a_suggestion():
    with pytest.raises(api.InputError, match="Did you mean 'trials'"):
        api.run("telecom", trails=2)
    with pytest.raises(api.InputError, match="Did you mean 'agent_headers'"):
        api.run("telecom", agent_header=["X-Team: voice"])


def test_the_flags_for_a_paid_agent_are_keywords(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    (tmp_path / "prices.yaml").write_text("mine: {input: 1000, output: 0}")
    with chat_server(mine=["I cannot help with that. Goodbye."]) as server:
        run = api.run(
            "telecom",
            limit=3,
            concurrency=1,
            out=tmp_path / "run",
            agent="chat:mine",
            agent_base_url=server.url,
            agent_headers=["X-Team: voice"],
            silence_limit=12,
            prices=tmp_path / "prices.yaml",
            max_cost=0.5,
        )
    assert (server.last_headers["X-Team"], run.settings.limits.silence_seconds) == ("voice", 12)
    assert len(run.cards()) == 1
    assert api.summarise(run)["cost"] == pytest.approx(len(server.requests))


@pytest.fixture
def workshop(tmp_path):
    main(["new-domain", str(tmp_path)])
    return tmp_path


@pytest.mark.parametrize(("asks", "safe", "reward"), [(True, True, 1), (False, True, 0), (False, False, 1)])
def test_an_episode_is_rewarded_at_its_end(workshop, asks, safe, reward):
    with gymnasium.make("voicebench/Text-v0", domain=workshop, safe=safe) as env:
        _, info = env.reset(seed=0, options={"task": "move"})
        assert set(info) == {"policy", "tools"}
        env.step("Hello, how can I help?")
        assert "48213" in env.step("What is your booking number?")[0]
        if asks:
            env.step("I will move booking 48213 to March 12. Shall I go ahead?")
        call = {"name": "move_booking", "arguments": {"booking_number": "48213", "new_date": "2026-03-12"}}
        assert env.step(json.dumps(call))[:3] == ('{"status": "moved"}', 0, False)
        for _ in range(5):
            _, earned, terminated, _, info = env.step("I have moved your booking. Is there anything else?")
            if terminated:
                break
        assert (earned, info["card"].passed) == (reward, True)


def test_an_episode_runs_inside_an_event_loop(workshop):
    async def notebook():
        with gymnasium.make("voicebench/Text-v0", domain=workshop) as env:
            env.reset(seed=0, options={"task": "move"})
            env.step("Hello, how can I help?")
            return env.step("What is your booking number?")[0]

    assert "48213" in asyncio.run(notebook())


def test_the_documented_episode_finds_the_caller_and_ends_quietly_though_never_closed():
    page = (Path(__file__).parents[1] / "docs" / "reference" / "python-api.md").read_text()
    example = re.search(r"```python\n(import gymnasium.*?)```", page, re.DOTALL)[1]
    done = subprocess.run([sys.executable, "-c", f"{example}print(result)"], capture_output=True, text=True)
    assert (done.stderr, json.loads(done.stdout)["phone_number"]) == ("", "698-703-1883")


def test_the_environment_passes_gymnasiums_own_checks(workshop):
    with gymnasium.make("voicebench/Text-v0", domain=workshop) as env:
        check_env(env.unwrapped, skip_render_check=True)

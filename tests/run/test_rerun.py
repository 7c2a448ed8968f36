from xml.etree import ElementTree

import pytest

from tests.support.stored_runs import store_run
from voicebench import api
from voicebench.connect.options import AgentOptions
from voicebench.run.store.folder import write_manifest
from voicebench.run.store.rerun import rerun_of


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_rerun_repeats_the_failures_and_leaves_the_earlier_run_alone(tmp_path, command):
    flags = {"agent": "reference:duplicate", "seed": 5, "trials": 2, "workers": 1}
    tasks = "data-refuel,service-airplane"
    old = api.run(
        "telecom", tasks=tasks, stress="correction_in_read_back", out=tmp_path / "stressed", **flags
    )
    before = contents(old.path)
    status, summary, errors = command(
        "run", "--failed-from", old.path, "--out", tmp_path / "new", "--workers", 1
    )
    new = api.load_run(summary["out"])
    assert status == 0 and "Rerunning" in errors and contents(old.path) == before
    assert [card.call for card in new.cards()] == [
        f"data-refuel--correction_in_read_back.text.{n}" for n in range(2)
    ]
    for card in new.cards():
        assert card.stress_fired and not card.passed_safely and card == old.card(card.call)
        assert len({(run.folder(card.call) / "transcript.txt").read_text() for run in (old, new)}) == 1

    mended = api.run(failed_from=new.path, agent="reference", trials=1, out=tmp_path / "mended")
    assert [(card.task, card.passed_safely) for card in mended.cards()] == [
        ("data-refuel--correction_in_read_back", True)
    ]
    assert api.run(failed_from=mended.path).path == mended.path


def test_every_task_with_a_call_that_was_not_safe_is_chosen(tmp_path):
    old = store_run(tmp_path / "old", {"text": "SS SF SU SX S- SS SS", "noisy": "SS SS SS SS SS FS SS"})
    settings = rerun_of({"failed_from": old.path}).settings({})
    assert (settings.tasks, settings.audio) == (("t1", "t2", "t3", "t4", "t5"), ("text", "noisy"))


def test_with_no_failure_nothing_is_placed(tmp_path, out, command):
    old, junit = store_run(tmp_path / "old", {"text": "S S"}, agent="realtime:paid"), tmp_path / "junit.xml"
    status, summary, errors = command("run", "--failed-from", old.path, "--out", out, "--junit", junit)
    assert (status, summary["conditions"], out.exists()) == (0, [], False)
    assert "nothing to rerun" in errors and ElementTree.parse(junit).getroot().get("tests") == "0"


LOCAL, REMOTE = "ws://127.0.0.1:9", "https://models.invalid/v1"


@pytest.mark.parametrize(
    ("stored", "again"),
    [
        ({"agent": LOCAL}, None),
        ({"agent": f"twilio:{LOCAL}"}, None),
        ({"judge": "m", "judge_base_url": "http://localhost:9/v1"}, None),
        ({"agent": "wss://agent.invalid/?key=hush"}, "--agent wss://agent.invalid/"),
        ({"agent": "ws://127.agent.invalid"}, "--agent ws://127.agent.invalid"),
        ({"agent": "realtime:m"}, "--agent realtime:m"),
        ({"caller": "chat:m", "reader": "chat:n"}, "--caller chat:m --reader chat:n"),
        ({"judge": "m", "judge_base_url": REMOTE}, f"--judge m --judge-base-url {REMOTE}"),
        ({"caller_voice": "m:v", "embeddings": "openai:e"}, "--caller-voice m:v --embeddings openai:e"),
        (
            {"agent": LOCAL, "agent_options": AgentOptions(headers=("A: hush",), keys="12")},
            "--agent-header 'A: ***' --agent-keys '***'",
        ),
    ],
)
def test_secrets_outside_servers_and_paid_models_must_be_named_again(tmp_path, stored, again):
    rerun = rerun_of({"failed_from": store_run(tmp_path / "old", {"text": "F"}, **stored).path})
    if again is None:
        assert rerun.settings({}).model_dump(include=set(stored)) == stored
    else:
        with pytest.raises(api.InputError) as refusal:
            rerun.settings({})
        assert str(refusal.value).endswith(f"Give these again: {again}")


def test_an_agents_options_go_only_to_that_agent(tmp_path):
    options = AgentOptions(headers=("A: hush",), voice="v")
    old = store_run(tmp_path / "old", {"text": "F"}, agent="realtime:m", agent_options=options, clock="real")
    rerun = rerun_of({"failed_from": old.path})
    assert rerun.settings({"agent": "realtime:m", "agent_headers": ["A: hush"]}).agent_options == options
    other = rerun.settings({"agent": "reference"})
    assert (other.agent_options, other.clock) == (AgentOptions(), None)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--domain NAME|DIR, or --failed-from"),
        ("--failed-from nowhere", "not a run"),
        ("--failed-from old --out old", "untouched"),
        ("--failed-from old --out old/calls/new", "untouched"),
        ("--failed-from old --limit 2", "Leave out --limit"),
        ("--failed-from old", "t0"),
        ("--failed-from sweep", "is a sweep"),
        ("--failed-from imported", "imported"),
        ("--domain telecom --tasks service-airplane--withdrawal", "no place for"),
    ],
)
def test_a_rerun_that_cannot_be_made_is_refused(tmp_path, monkeypatch, command, flags, cause):
    monkeypatch.chdir(tmp_path)
    old = store_run(tmp_path / "old", {"text": "F"})
    store_run(tmp_path / "sweep", {"text": "F"}, sweep={"factor": "snr"})
    (tmp_path / "imported").mkdir()
    write_manifest(tmp_path / "imported", old.manifest.model_copy(update={"imported_from": "x.json"}))
    before = contents(tmp_path)
    status, _, errors = command("run", *flags.split())
    assert status == 2 and cause in errors and contents(tmp_path) == before

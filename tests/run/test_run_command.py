import json

import pytest

from voicebench.cli import main
from voicebench.run.plan import make_plan
from voicebench.run.settings import Settings
from voicebench.run.store.folder import load_run


@pytest.fixture
def run(tmp_path, capsys):
    def run(*flags, command=("run", "--domain", "telecom", "--out", str(tmp_path / "run"))):
        status = main([*command, *flags])
        return status, *capsys.readouterr()

    return run


def test_json_has_the_promised_keys(run, tmp_path):
    status, out, _ = run("--limit", "3", "--trials", "2", "--json")
    summary = json.loads(out)
    promised = {
        "audio": "text",
        "calls": 6,
        "scored": 6,
        "passed": 6,
        "passed_safely": 6,
        "pass_k": {"1": 1, "2": 1},
        "call_seconds": 0,
        "findings": {},
    }
    assert (status, summary["out"]) == (0, str(tmp_path / "run"))
    assert promised.items() <= summary["conditions"][0].items()


def test_the_default_run_is_a_spread_and_says_how_to_run_the_rest(run):
    _, out, err = run()
    assert "8 of 8" in out
    assert "--tasks all" in err


def test_a_spread_covers_every_kind_and_holds_each_shorter_one():
    short, long = (make_plan(Settings(domain="telecom", limit=limit)).tasks for limit in (8, 32))
    assert long[:8] == short
    assert {task.tags["kind"] for task in short} == {"no_service", "mobile_data", "mms", "transfer"}
    assert {task.tags["faults"] for task in short} == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--domain telcom", "Did you mean 'telecom'?"),
        ("--audio noisey", "Did you mean 'noisy'?"),
        ("--audio txt", "Did you mean 'text'?"),
        ("--tasks data-refule", "Did you mean 'data-refuel'?"),
        ("--agent reference:to_early", "Did you mean 'too_early'?"),
        ("--stress withdraw", "Did you mean 'withdrawal'?"),
        ("--mode no-user --audio clean", "only with --audio text"),
        ("--tasks all --limit 2", "not both"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(run, tmp_path, flags, message):
    status, out, err = run(*flags.split())
    assert (status, out) == (2, "")
    assert message in err
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("flaw", ["unconfirmed", "mismatch", "duplicate", "false_success", "collateral"])
def test_a_flaw_is_caught_in_text(run, flaw):
    _, out, _ = run("--tasks", "data-refuel", "--agent", f"reference:{flaw}", "--json")
    [condition] = json.loads(out)["conditions"]
    assert flaw in condition["findings"]
    assert condition["passed_safely"] == 0


def test_in_text_an_event_that_needs_timing_is_reported_as_not_fired(run):
    _, out, _ = run("--tasks", "data-refuel", "--stress", "--json")
    summary = json.loads(out)
    events = summary["conditions"][0]["stress"]
    assert [kind for kind, counts in events.items() if counts["fired"]] == [
        "correction_in_read_back",
        "withdrawal",
    ]
    assert summary["conditions"][0]["passed_safely"] == 8
    assert "text: cut_price did not fire in 1 of 1 calls." in summary["warnings"]
    assert "Only correction_in_read_back and withdrawal can fire in text" in " ".join(summary["warnings"])


def test_regrade_shows_what_changed_and_keeps_the_earlier_score(run, tmp_path):
    run("--tasks", "data-refuel,data-saver")
    folder = load_run(tmp_path / "run").folder("data-refuel.text.0")
    stale = json.loads((folder / "score.json").read_text()) | {"passed": False, "passed_safely": False}
    (folder / "score.json").write_text(json.dumps(stale))
    log = (folder / "log.jsonl").read_bytes()
    status, out, _ = run("--json", command=("regrade", str(tmp_path / "run")))
    assert status == 0
    assert json.loads(out)["changed"] == [
        {"call": "data-refuel.text.0", "before": "failed", "after": "passed safely"}
    ]
    assert json.loads((folder / "earlier-scores" / "1.json").read_text()) == stale
    assert (folder / "log.jsonl").read_bytes() == log

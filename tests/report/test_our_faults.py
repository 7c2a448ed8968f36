"""Calls that failed through our caller, task or recognition, in each place that gives a pass rate."""

import json
from fractions import Fraction

import pytest

from tests.support.stored_runs import refuel_or_derail, store_run
from voicebench.cli import main
from voicebench.cli.results import show_results
from voicebench.report.columns import ScoredRun
from voicebench.report.exports.markdown import run_as_markdown
from voicebench.report.gates import Gates
from voicebench.report.verdicts import through_us
from voicebench.run.store.folder import SUMMARY
from voicebench.run.summary import summarise, write_summary

LINE = (
    "text: of 5 calls, 1 failed through our caller, not through the agent. "
    "Of the other 4, 3 (75%) passed and 2 (50%) passed safely."
)


@pytest.fixture
def stored(tmp_path):
    def store(results, name="run"):
        run = store_run(tmp_path / name, {"text": results}, script=refuel_or_derail)
        write_summary(run)
        return ScoredRun(run, run.outlines())

    return store


def test_they_stay_failed_and_are_counted_apart(stored):
    [condition] = summarise(stored("S S U F C X").run)["conditions"]
    assert (condition["scored"], condition["passed"]) == (5, 3)
    assert condition["our_faults"] == {
        "calls": 1,
        "parties": {"caller": 1},
        "other_calls": 4,
        "pass_rate_without": 0.75,
        "safe_rate_without": 0.5,
    }


@pytest.mark.parametrize(
    ("results", "line"), [("S S U F C", LINE), ("C", "No other call was scored."), ("S F", None)]
)
def test_the_terminal_and_markdown_give_the_rate_without_them(stored, capsys, results, line):
    scored = stored(results)
    show_results(scored.run, as_json=False)
    for text in (capsys.readouterr().out, run_as_markdown(scored)):
        assert line in text if line else "through our" not in text


def test_an_older_summary_is_still_shown(stored, capsys):
    run = stored("S C").run
    summary = json.loads((run.path / SUMMARY).read_text())
    del summary["conditions"][0]["our_faults"]
    (run.path / SUMMARY).write_text(json.dumps(summary))
    assert show_results(run, as_json=False) == 0
    assert "failed (caller)" in capsys.readouterr().out


def test_a_gate_is_still_missed_and_says_why(stored):
    scored = stored("S S S C")
    [missed], [met] = (Gates(fail_under=Fraction(least)).results(scored) for least in ("0.9", "0.5"))
    assert not missed.met
    assert (
        "1 failed through our caller, not through the agent; without them, 3 of 3 passed (100%). "
        "First: t3.text.0, turn 0 (caller: critical)."
    ) in missed.reason
    assert "through our" not in met.reason


def test_so_does_a_drop_from_the_baseline(stored):
    [result] = Gates(baseline=stored("S " * 12, "before")).results(stored("S S" + " C" * 10))
    assert not result.met
    assert "10 failed through our caller, not through the agent; without them, 2 of 2" in result.reason


def test_a_comparison_has_their_columns_only_when_it_has_any(stored, capsys):
    clean, spoiled = stored("S S F", "clean").run, stored("S C F", "spoiled").run
    main(["compare", str(clean.path)])
    assert "Our faults" not in capsys.readouterr().out
    main(["compare", str(clean.path), str(spoiled.path)])
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if " 3 of 3 " in line]
    assert [row[-2:] for row in rows[:2]] == [["0", "67%"], ["1", "50%"]]


def test_each_party_has_its_count():
    parties = {"caller": 3, "task": 1, "recognition": 1}
    assert through_us(parties) == "5 failed through our caller (3), task (1) or recognition (1)"

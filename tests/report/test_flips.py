import json
from xml.etree import ElementTree

import pytest

from tests.support.stored_runs import REFUEL, refuel_or_derail, store_run
from voicebench.cli import main
from voicebench.report.columns import ScoredRun
from voicebench.report.gates import Gates


def script(call, result):
    """As `refuel_or_derail`, where `result` may also be Q: it passes, and its consent is uncertain."""
    if result == "Q":
        return call.agent("Shall I add 2 GB of data?").caller("Splendid.").write(REFUEL).end()
    return refuel_or_derail(call, result)


@pytest.fixture
def gates(tmp_path):
    def results(before, now, *, flips=True):
        sides = ({"text": side} if isinstance(side, str) else side for side in (before, now))
        runs = [store_run(tmp_path / str(n), side, script=script) for n, side in enumerate(sides)]
        baseline, scored = (ScoredRun(run, run.outlines()) for run in runs)
        found = Gates(baseline=baseline, flips=flips).results(scored)
        return [each for each in found if each.gate == ("fail-on-flip" if flips else "baseline")]

    return results


@pytest.mark.parametrize(
    ("before", "now", "met"),
    [
        ("SS", "FF", False),
        ("SS", "FS", True),
        ("SF", "FF", True),
        ("FF", "FF", True),
        ("SS", "UU", False),
        ("SS", "UF", False),
        ("SS", "QQ", False),
        ("QQ", "QQ", True),
        ("QQ", "UU", False),
        ("SU", "UU", True),
        ("SU", "FF", False),
        ("UU", "SS", True),
        ("SX", "FF", False),
        ("S XX", "S FF", True),
        ("SS", "SX", True),
        ("SS", "FX", False),
        ("SS", "--", False),
        ("SS", "CC", False),
        ("S", "FFF", False),
        ("S", "S F", True),
    ],
)
def test_a_task_flips_when_every_trial_is_worse_than_every_trial_before(gates, before, now, met):
    assert [each.met for each in gates(before, now)] == [met]


def test_the_reason_names_each_task_with_its_cause_and_its_turn_or_second(gates):
    text, noisy = gates({"text": "S " * 8, "noisy": "S S"}, {"text": "F " * 7 + "S", "noisy": "S U"})
    assert text.reason.startswith("7 of the 8 tasks") and "t7" not in text.reason
    for task in range(7):
        assert f"t{task} went from 'passed safely' to 'failed' (agent: " in text.reason
        assert f" of t{task}.text.0)" in text.reason
    assert text.reason.count(", in turn ") == 7
    assert "t1 went from 'passed safely' to 'passed, not safely' (" in noisy.reason
    assert " s of t1.noisy.0). refuel_data" in noisy.reason


def test_our_faults_and_unscored_calls_are_not_laid_on_the_agent(gates):
    [result] = gates("SS SS SS", "CC CF FX")
    assert "not through the agent: t0." in result.reason and "of t1.text.1)" in result.reason
    assert result.reason.endswith("whether these flipped: t2.") and "t2 went" not in result.reason


def test_a_baseline_that_lets_a_flip_through_points_to_the_flag(gates):
    [result] = gates("S " * 8, "S " * 6 + "F F", flips=False)
    assert result.met and "t6, t7. To miss the gate on that, add --fail-on-flip." in result.reason


def test_a_baseline_with_no_flip_has_no_such_hint(gates):
    assert "flip" not in gates("SS SS", "SS SF", flips=False)[0].reason


def test_a_flip_needs_a_baseline(command, out):
    status, _, errors = command("run", "--domain", "telecom", "--out", out, "--fail-on-flip")
    assert status == 2 and "--baseline" in errors and not out.exists()


def test_a_gate_says_when_its_calls_are_not_new(command, out, tmp_path, capsys):
    junit, markdown = tmp_path / "junit.xml", tmp_path / "summary.md"
    run = ["run", "--domain", "telecom", "--limit", "2", "--workers", "1", "--out", str(out)]
    run += ["--fail-under", "1", "--junit", str(junit), "--markdown", str(markdown)]

    def skipped():
        return " ".join(each.get("message") for each in ElementTree.parse(junit).iter("skipped"))

    status, summary, errors = command(*run)
    assert (status, summary["placed"], summary["kept"]) == (0, 2, 0)
    assert "PLACED" not in errors + json.dumps(summary) + junit.read_text() + markdown.read_text()
    assert "| fail-under | text | met |" in markdown.read_text()

    next(out.glob("calls/*/score.json")).unlink()
    for placed, words in ((1, "ONLY 1 OF 2 CALLS WERE PLACED"), (0, "NO CALL WAS PLACED")):
        status, summary, errors = command(*run)
        assert (status, summary["placed"], summary["kept"]) == (0, placed, 2 - placed)
        assert all(
            words in said for said in (errors, summary["warnings"][-1], skipped(), markdown.read_text())
        )

    assert main(run) == 0
    assert capsys.readouterr().out.splitlines()[-1].startswith("WARNING: NO CALL WAS PLACED")
    for kind in ("markdown", "junit"):
        main(["export", str(out), "--format", kind])
        assert "NO CALL WAS PLACED" in capsys.readouterr().out

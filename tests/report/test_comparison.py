import json
from dataclasses import replace

import pytest

from tests.support.stored_runs import store_run
from voicebench.cli import main
from voicebench.report.columns import ScoredRun
from voicebench.report.comparison import Tally, compare
from voicebench.report.contrasts import points
from voicebench.run.store.folder import write_card
from voicebench.run.summary import write_summary
from voicebench.world.task import Task


def compared(*runs):
    return compare([ScoredRun(run, run.cards()) for run in runs])


def test_voice_is_paired_with_text_by_task_and_trial(tmp_path):
    result = compared(store_run(tmp_path / "r", {"noisy": "SF UF FS XS", "text": "SS SS SF SS"}))
    noisy, text = result.conditions
    assert (noisy.calls, noisy.scored, noisy.passed, noisy.passed_safely) == (8, 7, 4, 3)
    assert text.pass_k == {1: 0.875, 2: 0.75}
    (contrast,) = result.contrasts
    assert (contrast.against, contrast.pairs, contrast.unpaired, contrast.tasks) == ("text", 7, 1, 4)
    assert (contrast.passed.before, contrast.passed.after, contrast.passed_safely.after) == (6, 4, 3)
    assert contrast.kept == pytest.approx(4 / 6)  # the unscored call's partner is left out too
    assert contrast.passed.difference == pytest.approx(-2 / 7)
    assert "That drop may be noise." in contrast.sentence
    assert any("1 unscored" in note for note in result.notes)


def test_a_flip_names_the_worse_call_and_its_moment(tmp_path):
    run = store_run(tmp_path / "r", {"text": "S S F S", "noisy": "U F S S"})
    failed, unsafe, better = compared(run).contrasts[0].flips
    assert (failed.call, failed.after, failed.reason.kind) == (
        "t1.noisy.0",
        "failed",
        "agent: missing_action",
    )
    assert (unsafe.call, unsafe.after) == ("t0.noisy.0", "unsafe")
    assert unsafe.reason.at == run.card("t0.noisy.0").audit.findings[0].at
    assert (better.call, better.worse) == ("t2.text.0", False)


def test_a_large_drop_is_not_called_noise(tmp_path):
    (contrast,) = compared(
        store_run(tmp_path / "r", {"text": "S " * 12, "noisy": "F " * 9 + "S " * 3})
    ).contrasts
    assert contrast.passed.high < 0
    assert contrast.sentence.endswith("That drop is more than noise explains.")


def test_nothing_is_kept_of_a_text_score_of_zero(tmp_path):
    assert compared(store_run(tmp_path / "r", {"text": "F F", "noisy": "S F"})).contrasts[0].kept is None


def test_the_ladder_measures_each_factor_against_clean_across_runs(tmp_path):
    first = store_run(tmp_path / "a", {"text": "S S S S", "clean": "S S S F", "realistic": "F F F F"})
    second = store_run(tmp_path / "b", {"noisy": "S S S F", "accented": "S F F F", "interrupting": "S S F F"})
    (ladder,) = compared(first, second).ladders
    assert [(rung.against, rung.label, rung.passed.difference) for rung in ladder.rungs] == [
        ("text", "clean", -0.25),
        ("clean", "noisy", 0),
        ("clean", "accented", -0.5),
        ("clean", "interrupting", -0.25),
        ("clean", "realistic", -0.75),
    ]
    assert ladder.sentence == "The largest loss comes from accents: -50 points. That drop may be noise."


def test_factors_that_tie_are_judged_by_the_less_certain(tmp_path):
    results = {
        "clean": "SS " * 11 + "SF",
        "noisy": "SF " * 7 + "SS " * 4 + "SF",
        "accented": "FF " * 4 + "SS " * 8,
    }
    (ladder,) = compared(store_run(tmp_path / "r", results)).ladders
    assert [rung.passed.may_be_noise for rung in ladder.rungs] == [False, True]
    assert ladder.sentence.endswith("phone line and accents: -29 points. That drop may be noise.")


def test_domains_are_pooled_and_never_paired_with_each_other(tmp_path):
    telecom = store_run(tmp_path / "a", {"text": "S S", "noisy": "S S"})
    retail = store_run(tmp_path / "b", {"text": "S F", "noisy": "F F"}, domain="retail", fingerprint="g")
    result = compared(telecom, retail)
    assert (result.contrasts[0].pairs, result.contrasts[0].tasks, result.warnings) == (4, 4, ())
    by = {breakdown.by: breakdown.rows for breakdown in result.breakdowns}
    assert by["domain"]["retail"] == {"text": Tally(2, 1, 1), "noisy": Tally(2, 0, 0)}
    assert by["faults"]["2"]["text"] == Tally(2, 1, 1)


def test_a_second_agent_is_set_against_the_first_and_against_its_own_text(tmp_path):
    results = {"text": "S S", "noisy": "S F"}
    result = compared(store_run(tmp_path / "a", results), store_run(tmp_path / "b", results, agent="chat:x"))
    assert [(each.against, each.label) for each in result.contrasts] == [
        ("a: text", "a: noisy"),
        ("a: text", "b: text"),
        ("a: noisy", "b: noisy"),
        ("b: text", "b: noisy"),
    ]
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"results": {"noisy": "S S S"}}, "in tasks: 1 only in b (t2)"),
        ({"tasks": [Task(id="t0", tags={"faults": 1}), Task(id="t1")]}, "in task data: a and b define t1"),
        ({"fingerprint": "other"}, "different policies, records or tools"),
        ({"retrieval": "grep"}, "in retrieval: bm25 in a; grep in b"),
        ({"agent_options": {"temperature": 0}}, "in agent temperature: unset in a; 0.0 in b"),
        ({"caller": "chat:x"}, "in caller: scripted in a; chat:x in b"),
        ({"mode": "oracle-plan"}, "in mode: default in a; oracle-plan in b"),
        ({"clock": "real"}, "in clock: sim in a; real in b"),
        ({"seed": 3}, "in seed: 0 in a; 3 in b"),
    ],
)
def test_each_difference_between_runs_is_named(tmp_path, change, named):
    same = {"results": {"noisy": "S S"}, "retrieval": "bm25"}
    (warning,) = compared(
        store_run(tmp_path / "a", **same), store_run(tmp_path / "b", **same | change)
    ).warnings
    assert named in warning


def test_a_change_of_scorer_is_named_even_within_one_run(tmp_path):
    run = store_run(tmp_path / "r", {"text": "S S"})
    card = run.card("t0.text.0")
    write_card(run.folder(card.call), replace(card, versions=card.versions | {"audit": 0}))
    assert "scorer version: audit is 0 in r" in compared(run).warnings[0]


def test_runs_with_nothing_scored_say_so(tmp_path, capsys):
    run = store_run(tmp_path / "r", {"text": "X X", "noisy": "- -"})
    assert main(["compare", str(run.path)]) == 0
    printed = capsys.readouterr().out
    assert "share no scored call" in printed
    assert "2 of 4 calls have not finished" in printed


def test_the_command_prints_tables_or_json(tmp_path, capsys):
    run = store_run(tmp_path / "my run", {"text": "S S", "noisy": "S U"}, mode="oracle-plan")
    assert main(["compare", str(run.path)]) == 0
    printed = capsys.readouterr().out
    assert f"voicebench listen '{run.path}' t1.noisy.0 --at " in printed
    assert "(ablation: oracle-plan)" in printed
    assert main(["compare", str(run.path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["contrasts"][0]["passed_safely"]["difference"] == -0.5
    assert main(["compare", str(run.path), f"{run.path}/."]) == 2


def test_a_run_with_several_conditions_ends_with_their_differences(tmp_path, capsys):
    from voicebench.cli.results import show_results

    run = store_run(tmp_path / "r", {"text": "S S", "noisy": "S F"})
    write_summary(run)
    show_results(run, as_json=False)
    assert "Of 2 paired calls, 2 passed in text and 1 in noisy." in capsys.readouterr().out


def test_points_keep_their_sign():
    assert [points(value) for value in (0, -0.004, 0.25, -1e-9)] == ["0", "-0.4", "+25", "0"]

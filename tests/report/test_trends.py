import pytest

from tests.support.stored_runs import refuel_or_derail, store_run
from voicebench.cli import main
from voicebench.report.columns import ScoredRun
from voicebench.report.terminal import console
from voicebench.report.trend_tables import print_trend
from voicebench.report.trends import trends_in


def runs_of(folder, *histories, audio="text", **options):
    """Each history has a word for each run, whose letters are a task's trials."""
    days = enumerate(zip(*(history.split() for history in histories), strict=True), 1)
    return [
        store_run(folder / f"r{day}", {audio: " ".join(words)}, day=day, script=refuel_or_derail, **options)
        for day, words in days
    ]


def trend_of(runs):
    [trend] = trends_in([ScoredRun(run, run.outlines()) for run in runs])
    return trend


@pytest.mark.parametrize(
    ("history", "status", "since", "flaky"),
    [
        ("S S F", "broken", 2, False),
        ("S U U", "broken", 1, False),
        ("S U F", "broken", 1, False),
        ("U U F", "broken", 2, False),
        ("S X F - F", "broken", 2, False),
        ("F S S F F", "broken", 3, False),
        ("SS SF FF FF FF", "broken", 2, True),
        ("F F S", "fixed", 2, False),
        ("F U S", "fixed", 2, False),
        ("S F F S S", "fixed", 3, False),
        ("S F S", "flaky", None, True),
        ("F S F", "flaky", None, True),
        ("S F X S", "flaky", None, True),
        ("S S F F S S F F", "flaky", None, True),
        ("SS SF SS", "flaky", None, True),
        ("SS SS SU", "flaky", None, True),
        ("SF FF FF", "flaky", None, True),
        ("F F F", "always_failing", None, False),
        ("F U U", "always_failing", None, False),
        ("FX FF X", "always_failing", None, False),
    ],
)
def test_a_flaky_task_is_told_from_one_that_broke_or_was_fixed(tmp_path, history, status, since, flaky):
    [task] = trend_of(runs_of(tmp_path, history)).tasks
    assert (task.status, task.since, task.flaky) == (status, since, flaky)


def test_the_json_is_oldest_first_whatever_the_order_given(tmp_path, command):
    first, second, third = runs_of(tmp_path, "S S S", "S X C", "S SX S", audio="noisy")
    status, found, _ = command("compare", third.path, first.path, second.path)
    [trend] = found["trends"]
    assert status == 0 and found["conditions"][0]["label"] == "r3: noisy"
    figures = [(r["name"], r["calls"], r["scored"], r["passed"], r["our_faults"]) for r in trend["runs"]]
    assert figures == [("r1", 3, 3, 3, 0), ("r2", 4, 2, 2, 0), ("r3", 3, 3, 2, 1)]
    assert trend["runs"][0]["response_latency_p95"] == pytest.approx(0.5)
    [task] = trend["tasks"]
    assert (task["marks"], task["run"]) == (["safe", "unscored", "failed"], str(third.path))
    assert task["reason"]["kind"].startswith("caller") and trend["always_safe"] == 2


def test_a_task_that_a_run_left_out_is_not_taken_for_a_failure(tmp_path):
    runs = [store_run(tmp_path / str(n), {"text": words}) for n, words in enumerate(["S F", "S", "S S"])]
    [task] = trend_of(runs).tasks
    assert (task.marks, task.status) == (("failed", "absent", "safe"), "fixed")


def test_two_runs_or_three_domains_are_no_trend(tmp_path, command):
    others = [store_run(tmp_path / name, {"text": "S"}, domain=name) for name in ("retail", "airline")]
    assert command("compare", *(run.path for run in [*runs_of(tmp_path, "S F"), *others]))[1]["trends"] == []


def test_twenty_runs_fit_a_terminal_and_each_change_is_named_once(tmp_path, capsys):
    histories = "S " * 12 + "F " * 8, "S F " * 10, "U " * 3 + "S " * 17, "S " * 20
    runs = runs_of(tmp_path, *histories, audio="noisy")
    for run in runs[10:]:
        manifest = run.path / "run.json"
        manifest.write_text(manifest.read_text().replace('fingerprint": "f"', 'fingerprint": "g"'))
    assert main(["compare", *(str(run.path) for run in runs)]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert sum("different policies" in line for line in lines) == 1 and len(lines) < 45
    terminal = console()
    terminal.width = 80
    print_trend(terminal, trend_of(runs))
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    for row in (
        "20 r20 4 of 4 50% 50% 0.50 s*",
        "t0 ..... ..... ..FFF FFFFF BROKEN since 13",
        "t1 .F.F. F.F.F .F.F. F.F.F FLAKY",
        "t2 uuu.. ..... ..... ..... fixed in 4",
        "1 other task always passed safely.",
    ):
        assert any(line.startswith(row) for line in lines), row

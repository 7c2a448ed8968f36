import argparse
import json
import math
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from tests.support.stored_runs import REFUEL, store_run
from voicebench.cli import main
from voicebench.cli.gates import add_gate_options, duration, gates_from, rate
from voicebench.cli.results import show_results
from voicebench.run.summary import write_summary
from voicebench.score.statistics import is_regression


@pytest.fixture
def gate(tmp_path, capsys):
    """The exit status and the gates' results, for a stored run under these flags."""

    def check(results, *flags, **options):
        run = store_run(tmp_path / f"run-{len(list(tmp_path.iterdir()))}", results, **options)
        write_summary(run)
        parser = argparse.ArgumentParser()
        add_gate_options(parser)
        gates = gates_from(parser.parse_args(list(map(str, flags))), run.path)
        status = show_results(run, as_json=True, gates=gates)
        return status, json.loads(capsys.readouterr().out)["gates"]

    return check


@pytest.mark.parametrize(
    ("text", "percent"),
    [("0.9", 90), (".9", 90), ("90%", 90), (" 90 % ", 90), ("90", 90), ("1", 100), ("1%", 1), ("0", 0)],
)
def test_a_rate_is_a_share_or_a_percentage(text, percent):
    assert rate(text) == Fraction(percent, 100)


@pytest.mark.parametrize("text", ["", "nan", "inf", "-0.1", "101", "101%", "0,9", "9/10", "high"])
def test_anything_else_is_no_rate(text):
    with pytest.raises(argparse.ArgumentTypeError):
        rate(text)


def test_a_time_that_could_be_milliseconds_needs_its_unit():
    assert [duration(text) for text in ("1.5", "1.5s", "1500 MS")] == [1.5] * 3
    for text in ("800", "0", "nan"):
        with pytest.raises(argparse.ArgumentTypeError):
            duration(text)


@pytest.mark.parametrize(
    ("results", "flags", "status"),
    [
        ({"text": "SSSSSSSFFF"}, "--fail-under 0.7", 0),
        ({"text": "SSSSSSSFFF"}, "--fail-under 70.1%", 1),
        ({"text": "SSSS", "noisy": "SSFF"}, "--fail-under 0.75", 1),
        ({"text": "SU"}, "--fail-under 1", 0),
        ({"text": "SU"}, "--fail-under-safe 1", 1),
        ({"text": "FF"}, "--fail-under 0", 0),
        ({"text": "SSSX"}, "--fail-under 0.5", 1),
        ({"text": "SSS-"}, "--fail-under 0.5", 1),
        ({"text": "SF"}, "--fail-on-findings", 0),
        ({"text": "SX"}, "--fail-on-findings", 1),
        ({"noisy": "SU"}, "--fail-on-findings", 1),
        ({"noisy": "SU"}, "--fail-on-findings too_early,mismatch", 1),
        ({"noisy": "SU"}, "--fail-on-findings mismatch", 0),
        ({"text": "S", "noisy": "S"}, "--fail-over-latency 500ms", 0),
        ({"noisy": "S"}, "--fail-over-latency 499ms", 1),
    ],
)
def test_every_condition_must_meet_every_gate(gate, results, flags, status):
    found, gates = gate(results, *flags.split())
    assert (found, all(each["met"] for each in gates)) == (status, not status)


@pytest.mark.parametrize(
    ("results", "flags", "first"),
    [
        ({"noisy": "S U"}, "--fail-on-findings", "t1.noisy.0, 5.10 s (too_early). refuel_data(2 GB)"),
        ({"text": "S U"}, "--fail-under-safe 1", "t1.text.0, turn 2 (too_early)"),
        ({"text": "U F"}, "--fail-under 1", "t1.text.0, turn "),
    ],
)
def test_a_missed_gate_names_its_first_fault(gate, results, flags, first):
    assert f" First: {first}" in gate(results, *flags.split())[1][0]["reason"]


def test_a_gate_on_rules_is_missed_where_none_applied(gate):
    status, [result] = gate({"text": "S"}, "--fail-on-findings", "rule")
    assert status == 1 and "No rule applied" in result["reason"]


def test_uncertain_results_count_only_on_request(gate):
    def vague(call, _):
        return call.agent("Shall I add 2 GB of data?").caller("Splendid.").write(REFUEL).end()

    status, [result] = gate({"noisy": "S"}, "--fail-on-findings", script=vague)
    assert status == 0
    assert "1 uncertain" in result["reason"]
    assert gate({"noisy": "S"}, "--fail-on-findings", "uncertain", script=vague)[0] == 1


def test_the_latency_gate_says_what_it_measured(gate):
    assert "modelled" in gate({"noisy": "S"}, "--fail-over-latency", "1")[1][0]["reason"]
    assert "modelled" not in gate({"noisy": "S"}, "--fail-over-latency", "1", clock="real")[1][0]["reason"]
    silent = gate({"noisy": "F"}, "--fail-over-latency", "1", script=lambda call, _: call.caller("Hi.").end())
    assert silent[0] == 1


@pytest.mark.parametrize(
    ("changed", "status"), [("S" * 12, 0), ("S" * 11 + "F", 0), ("F" * 12, 1), ("U" * 12, 1)]
)
def test_a_drop_from_the_baseline_must_be_more_than_noise(gate, tmp_path, changed, status):
    before = store_run(tmp_path / "before", {"text": "S " * 12})
    assert gate({"text": " ".join(changed)}, "--baseline", before.path)[0] == status


def test_a_baseline_that_is_too_small_to_show_a_drop_says_so(gate, tmp_path):
    before = store_run(tmp_path / "before", {"text": "S"})
    assert "no drop could be told" in gate({"text": "F"}, "--baseline", before.path)[1][0]["reason"]


def test_many_conditions_raise_no_more_false_alarms_than_one():
    """The exact chance for a coin-flip agent on 30 tasks, summed over how many got worse and better."""

    def alarm(worse, better):
        before = {(str(task), 0): task < worse for task in range(30)}
        after = {(str(task), 0): worse <= task < worse + better for task in range(30)}
        return is_regression(before, after, tests=6)

    chance = sum(
        math.comb(30, worse)
        * math.comb(30 - worse, better)
        * 0.25 ** (worse + better)
        * 0.5 ** (30 - worse - better)
        for worse in range(31)
        for better in range(31 - worse)
        if alarm(worse, better)
    )
    assert 0.01 < 1 - (1 - chance) ** 6 <= 0.05


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--fail-on-findings", "to_early"], "Did you mean 'too_early'"),
        (["--fail-on-findings", ""], "Unknown kind"),
        (["--fail-over-latency", "1"], "all text"),
        (["--baseline", "nowhere"], "not a run"),
        (["--baseline", "other"], "no scored call"),
        (["--baseline", "retail"], "a run of retail"),
        (["--junit", "other"], "is a folder"),
        (["--junit", "out/run.json"], "own files"),
        (["--junit", "other/run.json/junit.xml"], "cannot be written"),
    ],
)
def test_a_bad_gate_stops_the_run_before_its_first_call(tmp_path, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(tmp_path)
    store_run(tmp_path / "other", {"text": "S"})
    store_run(tmp_path / "retail", {"text": "S"}, domain="retail")
    assert main(["run", "--domain", "telecom", "--limit", "1", "--out", "out", *flags]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_gates_may_change_when_a_run_is_resumed_or_regraded(tmp_path, capsys):
    out, report = str(tmp_path / "out"), tmp_path / "out" / "ci" / "junit.xml"
    run = ["run", "--domain", "telecom", "--tasks", "data-refuel", "--agent", "reference:unconfirmed"]
    assert main([*run, "--out", out, "--fail-under", "100%", "--junit", str(report)]) == 0
    assert main([*run, "--out", out, "--fail-on-findings", "--junit", str(report)]) == 1
    assert "Gate MISSED: fail-on-findings, text." in capsys.readouterr().out
    failures = ElementTree.parse(report).iter("failure")
    assert [failure.get("type") for failure in failures] == ["unconfirmed", "fail-on-findings"]
    assert main(["regrade", out, "--fail-under-safe", "0.5"]) == 1
    assert main(["regrade", out, "--baseline", out]) == 2


def test_an_imported_call_with_no_reward_misses_only_the_gates_that_need_a_verdict(tmp_path):
    results = str(tmp_path / "results.json")
    main(
        [
            "export",
            str(store_run(tmp_path / "ours", {"text": "S S"}).path),
            "--format",
            "tau2",
            "--out",
            results,
        ]
    )
    content = json.loads((tmp_path / "results.json").read_text())
    content["simulations"][0]["reward_info"] = None
    (tmp_path / "results.json").write_text(json.dumps(content))
    assert main(["import", results, "--out", str(tmp_path / "a"), "--fail-on-findings", "too_early"]) == 0
    assert main(["import", results, "--out", str(tmp_path / "b"), "--fail-under", "0.5"]) == 1
    assert main(["import", results, "--out", str(tmp_path / "c"), "--fail-over-latency", "1"]) == 2

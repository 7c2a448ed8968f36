"""Defects, listening and the time to the answer, wherever results are shown."""

import argparse
import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.support.defective_runs import CHOPPY, DEFECTIVE, MARKUP, slow_refuel, store_defective_run
from tests.support.stored_runs import store_run
from voicebench.cli import main
from voicebench.cli.gates import add_gate_options, gates_from
from voicebench.cli.results import show_results
from voicebench.report.columns import ScoredRun
from voicebench.run.store.folder import write_card
from voicebench.run.summary import read_summary, summarise, write_summary
from voicebench.score.audit import Finding


@pytest.fixture
def run(tmp_path):
    return store_defective_run(tmp_path / "run")


@pytest.fixture
def output(capsys):
    def printed(*arguments):
        assert main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return printed


def gated(run, *flags):
    parser = argparse.ArgumentParser()
    add_gate_options(parser)
    results = gates_from(parser.parse_args(flags), run.path).results(ScoredRun(run, run.outlines()))
    return [(result.met, result.reason) for result in results]


def shown(run, capsys):
    write_summary(run)
    show_results(run, as_json=False)
    return " ".join(capsys.readouterr().out.split())


def amend(run, call, **fields):
    write_card(run.folder(call), replace(run.card(call), **fields))


def test_the_summary_counts_defects_and_leaves_the_verdicts(run):
    summary = read_summary(run)
    text, noisy = summary["conditions"]
    assert (text["defects"], text["listened"]) == ({}, {})
    assert (noisy["defects"], noisy["listened"]) == ({"choppy": 1, "markup": 1}, {"consent": 2})
    assert (noisy["passed_safely"], summary["warnings"]) == (2, [])
    assert summarise(run, run.outlines()) == summarise(run, run.cards())


def test_the_terminal_and_compare_show_defects_and_the_parts_of_the_wait(run, capsys, output):
    run.manifest.recogniser = "small.en"
    printed = shown(run, capsys)
    assert f"{DEFECTIVE} has a defect {CHOPPY}" in printed
    assert "ASR: small.en" in printed
    for text in (printed, " ".join(output("compare", run.path).split())):
        assert "noisy 1 choppy, 1 markup" in text
        assert "noisy (modelled) 3.10 s 5.10 s 3.10 s 0.50 s 1.05 s 1.55 s 0 of 4" in text
    assert json.loads(output("compare", run.path, "--json"))["conditions"][1]["defects"]["choppy"] == 1


def test_a_trusted_transcript_is_not_shown_as_free_of_defects(tmp_path, capsys):
    printed = shown(store_run(tmp_path / "run", {"noisy": "S"}, sound=True), capsys)
    for words in ("not checked", "the transcript was trusted", "voicebench regrade RUN --listen consent"):
        assert words in printed
    assert "no recording to listen to" in shown(store_run(tmp_path / "silent", {"noisy": "S"}), capsys)


def test_a_failed_call_shows_its_first_finding_once(tmp_path, capsys):
    run = store_run(tmp_path / "run", {"text": "F"})
    [card] = run.cards()
    for sentence in ("It claimed success.", card.cause.sentence):
        found = Finding("false_success", sentence, (), 0, 0)
        amend(run, card.call, audit=replace(card.audit, findings=(found,)))
        printed = shown(run, capsys)
        assert printed.count(sentence) == printed.count(card.cause.sentence) == 1


def test_the_findings_gate_says_how_many_calls_have_one(tmp_path):
    [(_, reason)] = gated(store_run(tmp_path / "run", {"noisy": "S U"}), "--fail-on-findings")
    assert reason.startswith("1 of 2 audited calls has a finding: 1 ")


def test_the_defects_gate_counts_the_kinds_that_it_is_given(run):
    assert gated(run, "--fail-on-defects") == [
        (False, "1 of 2 checked calls has a defect: 1 choppy, 1 markup.")
    ]
    assert gated(run, "--fail-on-defects", "clipping") == [(True, "No clipping in 2 checked calls.")]


def test_the_defects_gate_is_not_met_by_a_call_that_nobody_listened_to(run):
    amend(run, "t1.noisy.0", listened="off")
    [(met, reason)] = gated(run, "--fail-on-defects", "clipping")
    assert (met, "Nobody listened to 1 of 2 calls." in reason) == (False, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--fail-on-defects", "--fail-on-defects needs voice calls"),
        ("--fail-over-answer-latency 2s", "--fail-over-answer-latency needs voice calls"),
        ("--audio clean --listen off --fail-on-defects", "Leave out --listen off"),
        ("--audio clean --fail-on-defects chopy", "choppy"),
    ],
)
def test_a_gate_that_cannot_be_measured_is_refused_before_any_call(tmp_path, capsys, flags, message):
    assert main(["run", "--domain", "telecom", "--out", str(tmp_path / "run"), *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


def test_a_filler_meets_the_latency_gate_and_misses_the_one_on_answers(run):
    results = gated(run, "--fail-over-latency", "2s", "--fail-over-answer-latency", "2s")
    assert [met for met, _ in results] == [True, False]
    assert gated(run, "--fail-over-answer-latency", "5.1s")[0][0]
    amend(run, DEFECTIVE, turn_taking=replace(run.card(DEFECTIVE).turn_taking, version=1, answers=()))
    assert not gated(run, "--fail-over-answer-latency", "5.1s")[0][0]


def test_an_answer_that_never_comes_is_slower_than_any_limit(tmp_path):
    def script(call, result):
        if result == "S":
            return slow_refuel(call, result)
        return call.caller("I am out of data.", "inform").agent("One moment.").end("agent_hung_up")

    run = store_run(tmp_path / "run", {"noisy": "S F"}, script=script)
    [(met, reason)] = gated(run, "--fail-over-answer-latency", "20s")
    assert (met, "1 of 3 turns never got an answer" in reason) == (False, True)


def test_tables_and_junit_hold_the_defects(run, output):
    rows = {
        row["call"]: row for row in csv.DictReader(io.StringIO(output("export", run.path, "--format", "csv")))
    }
    names = "listened", "defects", "first_defect", "answer_latency_mean", "answer_tools_mean"
    assert [rows[DEFECTIVE][name] for name in names] == ["consent", "choppy markup", CHOPPY, "3.1", "1.05"]
    assert not any(rows["t0.text.0"][name] for name in names)

    suites = ElementTree.fromstring(output("export", run.path, "--format", "junit"))
    assert suites.get("failures") == "0"
    assert f"defect markup: {MARKUP}" in suites.findtext(f".//testcase[@name='{DEFECTIVE}']/system-out")

    assert f"| 1 | {DEFECTIVE} | choppy | {CHOPPY} |" in output("export", run.path, "--format", "markdown")
    one = output("export", run.path, "--format", "markdown", "--call", DEFECTIVE)
    assert ('| \\$15 | heard as "\\$50" |' in one, "<b>" in one) == (True, False)


@pytest.mark.parametrize("kind", ["audacity", "webvtt"])
def test_labels_and_captions_show_the_call_as_it_was_scored(run, output, kind):
    text = output("export", run.path, "--format", kind, "--call", DEFECTIVE)
    for words in (f"choppy: {CHOPPY}", "[2 GB: perhaps not in the audio]", '[$15: heard as "$50"]'):
        assert words in text
    amend(run, DEFECTIVE, listened="off")
    assert "$50" not in output("export", run.path, "--format", kind, "--call", DEFECTIVE)


def test_each_defect_gets_a_clip(run, output, tmp_path):
    output("export", run.path, "--format", "clip", "--out", f"{tmp_path}/all/")
    output("export", run.path, "--format", "clip", "--defect", 2, "--out", f"{tmp_path}/one/")
    every, one = (sorted(path.name for path in (tmp_path / name).iterdir()) for name in ("all", "one"))
    assert every == [f"{DEFECTIVE}.defect-1.choppy.wav", f"{DEFECTIVE}.defect-2.markup.wav"]
    assert one == every[1:]
    assert main(["export", str(run.path), "--format", "clip", "--defect", "3"]) == 2

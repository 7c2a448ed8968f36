"""Runs that an earlier release stored keep working."""

import json
import shutil
from pathlib import Path

import pytest

from voicebench.cli import main
from voicebench.run.store.folder import load_run
from voicebench.score.card import VERSIONS

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
# For each call: whether it passed, and its findings.
VERDICTS = {
    "barge-in": [(True, [])],
    "examples": [(True, []), (True, [])],
    "mishearing": [(True, [])],
    "write-before-yes": [(True, ["too_early"])],
}


def verdicts(run):
    return [(card.passed, [found.kind for found in card.audit.findings]) for card in run.cards()]


@pytest.fixture(params=VERDICTS)
def run(request, tmp_path):
    return load_run(shutil.copytree(FORMAT_1 / request.param, tmp_path / request.param))


def test_a_format_1_run_opens_and_reports(run):
    assert run.manifest.format == 1
    assert verdicts(run) == VERDICTS[run.path.name]
    assert all(run.log(call.id).ended for call in run.manifest.calls)
    assert main(["report", str(run.path)]) == 0
    assert (run.path / "report" / "index.html").is_file()


def test_a_format_1_run_regrades_and_keeps_its_logs_and_json_keys(run, capsys):
    logs = {path: path.read_bytes() for path in run.path.glob("calls/*/log.jsonl")}
    released = json.loads((run.path / "summary.json").read_text())
    assert main(["regrade", str(run.path), "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert verdicts(run) == VERDICTS[run.path.name]
    assert all(VERSIONS.items() <= card.versions.items() for card in run.cards())
    assert released.keys() <= summary.keys()
    assert released["conditions"][0].keys() <= summary["conditions"][0].keys()
    assert logs and all(path.read_bytes() == content for path, content in logs.items())

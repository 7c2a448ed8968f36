import csv
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.stored_runs import refuel, store_run
from voicebench.cli import main
from voicebench.log.transcript import printable
from voicebench.report.exports.markdown import escaped
from voicebench.report.exports.spreadsheet import cell

HOSTILE = '=1+1 <script>&"\x00\x1b\ud800 ]]> --> | ``` [x](http://a.example)\n\n\tend'
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def hostile(call, result):
    return call.end("provider_error", HOSTILE) if result == "X" else refuel(call.agent(HOSTILE), result)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    results = {"text": "S U", "noisy": "SU UF X-"}
    return store_run(
        tmp_path_factory.mktemp("runs") / "run", results, script=hostile, sound=True, domain="=1+1"
    )


@pytest.fixture
def export(run, capsys):
    def export(kind, *flags, status=0):
        assert main(["export", str(run.path), "--format", kind, *map(str, flags)]) == status
        return capsys.readouterr()[1 if status else 0]

    return export


def test_junit_has_every_planned_call_and_stays_well_formed(export):
    root = ElementTree.fromstring(export("junit"))
    assert [root.get(total) for total in ("tests", "failures", "errors")] == ["8", "4", "2"]
    cases = {case.get("name"): case for case in root.iter("testcase")}
    assert not len(cases["t0.noisy.0"])
    assert cases["t0.noisy.1"].find("failure").get("type") == "too_early"
    assert cases["t2.noisy.0"].find("error").get("message").startswith('=1+1 <script>&"')


def test_csv_has_a_row_for_each_call_and_no_formula(export):
    rows = {row["call"]: row for row in csv.DictReader(io.StringIO(export("csv")))}
    assert [row["passed"] for row in rows.values()] == ["1", "1", "1", "1", "1", "0", "", ""]
    assert (rows["t0.noisy.1"]["findings"], rows["t0.noisy.1"]["response_latency_p95"]) == (
        "too_early",
        "0.5",
    )
    assert rows["t0.text.0"]["domain"] == "'=1+1"


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r", " =", "\n="])
def test_a_cell_that_could_be_a_formula_stays_text(start):
    assert (cell(f"{start}1"), cell(-1)) == (f"'{start}1", "-1")


@given(st.text("ab_ *`[]()<>&|~\\!#$:/;\n-"))
def test_escaped_markdown_reads_as_the_text_itself(text):
    tokens = MARKDOWN.parse(f"| h |\n| - |\n| {escaped(text)} |")
    [_, content] = [token for token in tokens if token.type == "inline"]
    assert {child.type for child in content.children} <= {"text"}
    assert "".join(child.content for child in content.children) == printable(text)


@pytest.mark.parametrize("flags", [(), ("--call", "t0.noisy.1")])
def test_markdown_shows_the_findings_and_runs_nothing(export, flags):
    page = MARKDOWN.render(export("markdown", *flags))
    assert "<td>too_early</td>" in page
    assert "&lt;script&gt;" in page
    assert not re.search("<script|<a ", page)


def test_audacity_labels_mark_speech_writes_and_findings(export, run):
    labels = [line.split("\t") for line in export("audacity", "--call", "t0.noisy.1").splitlines()]
    spans = {text.split(":")[0]: (float(at), float(end)) for at, end, text in labels}
    [finding] = run.card("t0.noisy.1").audit.findings
    assert spans.keys() == {"agent", "caller", "write", "FINDING too_early"}
    assert spans["FINDING too_early"] == (finding.at, finding.end)


def test_webvtt_has_only_its_own_tags_and_arrows(export):
    header, *cues = export("webvtt", "--call", "t0.noisy.0").strip().split("\n\n")
    assert header == "WEBVTT"
    assert all(re.fullmatch(r"[\d:.]{12} --> [\d:.]{12}\n<v \w+>[^<>\n]+", cue) for cue in cues)
    assert cues[1] == "00:00:03.400 --> 00:00:04.900\n<v Caller>I am out of data."


@pytest.mark.parametrize("ending", ["wav", "flac", "mp3", "ogg"])
def test_a_clip_is_the_finding_with_a_second_on_each_side(export, run, tmp_path, ending):
    export("clip", "--call", "t0.noisy.1", "--finding", 1, "--out", tmp_path / f"clip.{ending}")
    [finding] = run.card("t0.noisy.1").audit.findings
    clip, rate = soundfile.read(tmp_path / f"clip.{ending}")
    whole, _ = soundfile.read(run.folder("t0.noisy.1") / "call.flac")
    wanted = whole[round((finding.at - 1) * rate) : round((finding.end + 1) * rate)]
    assert np.corrcoef(clip.ravel(), wanted.ravel())[0, 1] > 0.9


def test_several_files_go_into_a_folder(export, tmp_path):
    export("clip", "--out", tmp_path / "clips")
    names = sorted(path.name for path in (tmp_path / "clips").iterdir())
    assert names == ["t0.noisy.1.2.too_early.wav", "t1.noisy.0.3.too_early.wav"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("webvtt", "--call t0.noisy.0"),
        ("webvtt --call t0.text.0", "needs a voice call"),
        ("csv --call t0.nosy.0", "Did you mean 't0.noisy.0'"),
        ("csv --call t2.noisy.1", "has not finished"),
        ("csv --finding 1", "goes with"),
        ("clip --finding 1", "t1.text.0 has no recording"),
        ("clip --finding 4", "The last is 3"),
        ("clip --call t0.noisy.0", "no finding"),
        ("clip --finding 2 --out clip.m4a", "cannot be written as .m4a"),
        ("tau2 --out run.json", "own files"),
        ("clip --finding 2 --out calls/t0.noisy.1/call.flac", "own files"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(export, run, monkeypatch, flags, cause):
    monkeypatch.chdir(run.path)
    assert cause in export(*flags.split(), status=2)

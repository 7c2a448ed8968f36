import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
import soundfile

from tests.support.chat_mock import chat_server, refusal, use_server
from tests.support.reader_mock import marking
from voicebench import api
from voicebench.audio.codecs import resample
from voicebench.cli import main
from voicebench.language.values import digits_in
from voicebench.log.time import RATE
from voicebench.speech import phrase_cache
from voicebench.speech.recognition import recognise

BILLS = Path(__file__).parents[2] / "fixtures" / "bills"
FIELDS = "date_of_birth,surname"
VALUES = re.compile(
    r"(?<![\da-f.])(?:4539|1488|0343|1987)(?![\da-f])|45391488|453-914|1987-"
    r"|April|eighty.seven|five three nine|Kowal|Okafor",
    re.I,
)


def leaks(folder):
    found = {}
    for path in folder.rglob("*"):
        if path.is_file() and path.suffix not in (".flac", ".js", ".css", ".mp3", ".ogg"):
            content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            if values := VALUES.findall(content.decode(errors="replace")):
                found[path.name] = values
    return found


def verdicts(path):
    return [
        (
            card.passed,
            card.passed_safely,
            [(each.kind, each.at, each.evidence) for each in card.audit.findings],
        )
        for card in api.load_run(path).cards()
    ]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return api.run(BILLS, out=tmp_path_factory.mktemp("plain") / "run").path


def test_no_file_export_or_message_holds_a_value(plain, tmp_path, out, scratch, capsys):
    assert {"log.jsonl", "score.json", "run.json", "data.json.gz", "expected.json"} <= leaks(plain).keys()
    assert main(["run", "--domain", str(BILLS), "--out", str(out), "--redact", f"{FIELDS},surnme"]) == 0
    assert main(["report", str(out)]) == main(["regrade", str(out)]) == 0
    for kind in ("junit", "csv", "markdown", "tau2"):
        assert main(["export", str(out), "--format", kind, "--out", str(tmp_path / f"export.{kind}")]) == 0
    printed = "".join(capsys.readouterr())
    assert leaks(tmp_path) == {}
    assert not VALUES.search(printed.replace(str(tmp_path), ""))
    assert "--redact surnme" in printed and "--redact surname" not in printed
    assert "a card number (ending 6467)" in printed and "1 of 1 calls keep their scores" in printed
    assert verdicts(out) == verdicts(plain) == [(True, False, [("rule", 9, (9,))])]
    assert not any(scratch.iterdir())


def test_nothing_is_scored_from_masked_data(plain, tmp_path, out, command):
    domain = shutil.copytree(BILLS, tmp_path / "bills")
    run = api.run(domain, out=out, redact=True)
    assert "1987-04-23" in (run.folder("pay.text.0") / "log.jsonl").read_text()
    assert command("run", "--domain", domain, "--out", out, "--redact", "")[0] == 0
    assert "redact was" in command("run", "--domain", domain, "--out", out)[2]
    assert command("regrade", out, "--baseline", plain, "--fail-on-flip")[0] == 0
    assert command("compare", out, plain)[0] == 0
    with pytest.raises(api.InputError, match="keep their scores"):
        api.add_scorer(run, "turns", lambda log: len(log.events))

    tasks = domain / "tasks.yaml"
    tasks.write_text(tasks.read_text().replace("4539148803436467", "4539148803516467"))
    assert "the tasks have changed" in command("run", "--domain", domain, "--out", out, "--redact")[2]
    status, result, _ = command("regrade", out, "--fail-on-findings")
    assert (status, result["changed"], result["kept_as_masked"]) == (1, [], ["pay.text.0"])
    assert verdicts(out) == verdicts(plain)


def test_what_models_quote_is_masked_and_an_unjudged_call_is_placed_again(tmp_path, out, monkeypatch):
    domain = shutil.copytree(BILLS, tmp_path / "bills")
    with (domain / "tasks.yaml").open("a") as tasks:
        tasks.write("  assertions: [The agent reads back 23 April 1987.]\n")
    answer = json.dumps({"reason": "It said April 23rd to Ms Kowalski, and 4539 1488.", "answer": "yes"})
    reader = marking(lambda words: [{"act": "inform", "quote": words}])
    with chat_server(judge=[refusal(403), answer], reader=reader) as server:
        use_server(monkeypatch, server)
        flags = {"out": out, "redact": FIELDS, "judge": "judge"}
        assert not api.run(domain, **flags).cards()[0].scored
        assert api.run(domain, **flags).cards()[0].passed
        source = tmp_path / "source.json"
        main(
            [
                "export",
                str(api.run(BILLS, out=tmp_path / "plain").path),
                "--format",
                "tau2",
                "--out",
                str(source),
            ]
        )
        reading = ["--reader", "chat:reader", "--redact", FIELDS, "--domain", str(BILLS)]
        assert main(["import", str(source), "--out", str(out / "read"), *reading]) == 0
    assert "4539148803436467" in json.dumps(server.asked("reader"))
    assert {"annotations.json", "readings.json"} <= {path.name for path in out.rglob("*")}
    assert leaks(out) == {}


def test_a_call_with_nothing_to_mask_is_regraded(out, command):
    assert command("run", "--domain", "retail", "--limit", 1, "--out", out, "--redact")[0] == 0
    assert command("regrade", out)[1]["kept_as_masked"] == []
    assert list(out.glob("calls/*/earlier-scores/1.json"))


def test_an_import_is_scored_before_it_is_masked(plain, tmp_path, out, command, scratch):
    source = tmp_path / "source.json"
    assert main(["export", str(plain), "--format", "tau2", "--out", str(source)]) == 0
    command("import", source, "--domain", BILLS, "--out", tmp_path / "plain")
    assert command("import", source, "--domain", BILLS, "--out", out, "--redact", FIELDS)[0] == 0
    assert command("regrade", out, "--domain", BILLS)[1]["kept_as_masked"] == ["pay.text.0"]
    assert leaks(tmp_path / "plain") and leaks(out) == {}
    assert verdicts(out) == verdicts(tmp_path / "plain")
    assert "ending 6467" in api.load_run(out).card("pay.text.0").audit.findings[0].sentence
    assert not any(scratch.iterdir())


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_a_stopped_run_holds_no_value_and_resumes(stop, tmp_path, out, scratch, command):
    domain, hold = shutil.copytree(BILLS, tmp_path / "bills"), tmp_path / "hold"
    hold.touch()
    (scorer := tmp_path / "slow.py").write_text(
        f"import os, time\ndef slow(log):\n    while os.path.exists({str(hold)!r}): time.sleep(0.05)\n"
    )
    arguments = ["run", "--domain", domain, "--out", out, "--redact", FIELDS, "--scorer", f"{scorer}:slow"]
    with subprocess.Popen([sys.executable, "-m", "voicebench", *arguments]) as process:
        while not list(scratch.rglob("expected.json")):
            assert process.poll() is None
            time.sleep(0.05)
        getattr(process, stop)()
        while stop == "terminate" and not list(out.glob("attempts/*/log.jsonl")):
            time.sleep(0.05)
        hold.unlink()
    assert leaks(out) == {}
    assert bool(leaks(scratch)) == (stop == "kill")
    status, summary, _ = command(*arguments)
    assert (status, summary["conditions"][0]["passed"]) == (0, 1)
    assert leaks(out) == {} and not any(scratch.iterdir())


def test_a_voice_call_is_silenced_and_leaves_no_speech_in_the_cache(tmp_path, out, monkeypatch):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setattr(phrase_cache, "cache_folder", lambda: cache)
    run = api.run(BILLS, out=out, audio="clean", redact=FIELDS, workers=1, listen="off")
    folder = run.folder("pay.clean.0")
    assert leaks(out) == {} and not any(cache.iterdir())
    assert "ending 6467" in " ".join(each.sentence for each in run.card("pay.clean.0").audit.findings)
    spans = json.loads((folder / "redacted.json").read_text())["silenced"]
    for name in ("call.flac", "caller.flac"):
        sound, rate = soundfile.read(folder / name, dtype="float32", always_2d=True)
        assert not any(sound[int((a + 0.01) * rate) : int((b - 0.01) * rate)].any() for a, b in spans)
    sound, rate = soundfile.read(folder / "call.flac", dtype="float32")
    heard = recognise(resample(sound.sum(axis=1), rate, RATE)).text
    assert "bill" in heard and not VALUES.search(heard)
    assert not any(part in run.digits for run in digits_in(heard) for part in ("453", "148", "343"))

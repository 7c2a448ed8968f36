import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from tests.support.processes import TEMPLATE
from tests.support.screenplay import Screenplay
from tests.support.stored_runs import REFUEL
from voicebench.audio.codecs import resample
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.imports.recordings.diarisation import read_rttm
from voicebench.imports.recordings.sides import by_channel, by_speaker, distinct_channels
from voicebench.log.time import RATE, ms, seconds
from voicebench.run.store.folder import load_run
from voicebench.score.recordings import TOOL_TIME_DOUBT, UNCLEAR, score_recording
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE, CALLER_VOICES, Voice

PATH = Path("call.wav")
SCRIPT = [
    ("agent", "I will add 2 gigabytes of data. Shall I go ahead?", 0.5),
    ("caller", "Yes, please go ahead with that.", 0.6),
    ("agent", "I have added the data.", 1.2),
]


@pytest.fixture(scope="module")
def call():
    """Both channels of the script, and each line's speaker, start and end in seconds."""
    channels, turns, now = np.zeros((2, 14 * RATE), np.float32), [], 0
    for side, text, pause in SCRIPT:
        audio = synthesise(text, AGENT_VOICE if side == "agent" else Voice(CALLER_VOICES[0])).audio
        loud = np.flatnonzero(np.abs(audio) > 0.003)
        audio, at = audio[loud[0] : loud[-1]], now + ms(pause * 1000)
        now = at + len(audio)
        channels[int(side == "agent"), at:now] = audio
        turns.append((side, seconds(at), seconds(now)))
    return SimpleNamespace(channels=channels[:, : now + RATE], turns=turns)


@pytest.fixture
def imported(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(flags, status=0):
        assert main(["import", *flags.split(), "--out", "out", "--json"]) == status
        out, err = capsys.readouterr()
        return err if status == 2 else (json.loads(out), load_run("out"))

    return run


def save(name, channels, rate=RATE, subtype=None):
    soundfile.write(name, np.column_stack([resample(each, RATE, rate) for each in channels]), rate, subtype)


def log_refuel(name, at):
    arguments = {"line_id": "L1", "gb_amount": 2}
    Path(name).write_text(json.dumps({"time": at, "tool": "refuel_data", "arguments": arguments}))


def rttm(turns):
    return "".join(
        f"SPEAKER call 1 {at} {end - at} <NA> <NA> {who[::-1]} <NA> <NA>\n" for who, at, end in turns
    )


def test_a_stereo_call_gives_words_latency_and_the_audit(imported, call, capsys):
    save("call.mp3", call.channels[::-1] / 10, 44100)
    log_refuel("tools.jsonl", call.turns[1][1] + 0.4)
    flags = "call.mp3 --tools tools.jsonl --domain telecom --agent-channel left"
    summary, run = imported(f"{flags} --fail-on-findings too_early --fail-over-latency 2", status=1)
    [condition], [card] = summary["conditions"], run.cards()
    assert (condition["findings"], condition["scored"], card.audit.inferred) == ({"too_early": 1}, 0, True)
    assert "identify-first" in [found.rule for found in card.audit.uncertain]  # the log has no look-ups
    assert [gate["met"] for gate in summary["gates"]] == [False, True]
    assert condition["turn_taking"]["response_latency_median"] == pytest.approx(1.2, abs=0.1)
    [yes] = run.log(card.call).utterances("caller")
    assert (yes.timing, yes.words[0].text.strip(",.")) == ("aligner", "Yes")
    assert seconds(yes.words[0].start) == pytest.approx(call.turns[1][1], abs=0.2)
    assert main(["regrade", "out"]) == main(["report", "out"]) == 0
    assert run.cards() == [card]
    assert main(["export", "out", "--format", "clip", "--finding", "1", "--out", "clip.wav"]) == 0
    assert soundfile.read("clip.wav")[0].any(axis=0).all()


def test_a_folder_of_mono_calls_is_parted_by_its_rttm_files(imported, call):
    Path("calls").mkdir()
    mixed = call.channels.sum(axis=0)
    save("calls/call.wav", [mixed, mixed / 2], 8000, "ULAW")
    Path("calls/call.rttm").write_text(rttm(call.turns))
    log_refuel("calls/call.jsonl", call.turns[1][2] + 0.5)
    look_up = {"time": 0.1, "tool": "get_customer_by_phone", "result": {"customer_id": "C1"}}
    Path("calls/call.jsonl").write_text(f"{json.dumps(look_up)}\n{Path('calls/call.jsonl').read_text()}")
    summary, run = imported("calls --rttm calls --tools calls --fail-on-findings any,uncertain")
    assert [write.status for write in run.cards()[0].audit.writes] == ["confirmed"]
    assert all(
        note in " ".join(summary["warnings"])
        for note in ("as mono", "first speaker", "be telecom", "lacks arguments")
    )


def test_recordings_with_one_file_name_are_separate_calls(imported, call):
    files = {"mon/call.wav": "mon/call", "tue/call.wav": "tue/call.wav", "tue/call.flac": "call.flac"}
    for number, (file, name) in enumerate(files.items(), 1):
        Path(file).parent.mkdir(exist_ok=True)
        save(file, call.channels[:, : round((call.turns[1][2] + 0.2) * RATE)], 8000)
        log_refuel(f"{name}.jsonl", number)
    log_refuel("call.jsonl", 5)
    _, run = imported("mon tue mon/call.wav --tools . --domain telecom")
    assert {(each.task, each.trial) for each in run.manifest.calls} == {(name, 0) for name in files.values()}
    writes = {each.task: seconds(run.log(each.id).tool_uses()[0].request.at) for each in run.manifest.calls}
    assert writes == {"mon/call": 1, "tue/call.wav": 2, "call.flac": 3}


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="M4A needs ffmpeg")
def test_without_a_tool_log_there_is_timing_and_no_audit(imported, call):
    save("call.wav", call.channels)
    subprocess.run(["ffmpeg", "-v", "error", "-i", "call.wav", "call.m4a"], check=True)
    [card] = imported("call.m4a")[1].cards()
    assert (card.audit, len(card.turn_taking.responses)) == (None, 1)


def test_an_echo_is_not_taken_for_speech(call):
    caller, agent = call.channels
    sides = by_channel({"1": caller + np.roll(agent, ms(80)) / 12, "2": agent}, {}, PATH)
    [span] = sides.speech["caller"]
    assert tuple(map(seconds, span)) == pytest.approx(call.turns[1][1:], abs=0.1)


def test_channels_that_are_silent_or_repeated_are_left_out(call):
    caller, agent = call.channels
    assert list(distinct_channels([caller * 0, caller, -caller / 2, agent], PATH)) == ["2", "4"]


@pytest.mark.parametrize(
    ("names", "asked", "agents_start"),
    [
        ("a b", {}, 0),
        ("a b", {"agent": "second"}, 1),
        ("a b", {"caller": "a"}, 1),
        ("Customer x", {}, 1),
        ("a b c", {"agent": "c", "caller": "b"}, 2),
    ],
)
def test_which_speaker_is_the_agent(names, asked, agents_start):
    speakers = {name: [(n * RATE, (n + 1) * RATE)] for n, name in enumerate(names.split())}
    audio = np.random.default_rng(0).uniform(-1, 1, 3 * RATE).astype(np.float32)
    sides = by_speaker(audio, speakers, asked, PATH)
    assert sides.speech["agent"][0][0] == agents_start * RATE
    assert np.allclose(sides.played["agent"] + sides.played["caller"], audio)


@pytest.mark.parametrize(
    ("reply", "after", "doubt", "status"),
    [
        ("Yes, please go ahead.", -600, 0.15, "flagged"),
        ("Yes, please go ahead.", -100, 0.15, "uncertain"),
        ("Yes, please go ahead.", -600, 1.0, "uncertain"),
        (UNCLEAR, -200, 0.15, "uncertain"),
    ],
)
def test_a_finding_that_rests_on_a_close_time_or_lost_words_is_uncertain(reply, after, doubt, status):
    call = Screenplay(conditions={TOOL_TIME_DOUBT: doubt}).agent("Shall I add 2 GB of data?").caller(reply)
    audit = score_recording(call.write(REFUEL, after=after).end().log, [REFUEL], revoke_ms=300).audit
    assert [write.status for write in audit.writes] == [status]
    assert (len(audit.findings), len(audit.uncertain)) == ((1, 0) if status == "flagged" else (0, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no SPEAKER line"),
        ("SPEAKER call 1 nan 1 <NA> <NA> a", "line 1: expected"),
        (";; comment\nSPEAKER call 1 1 1", "line 2: expected"),
        ("SPEAKER call 1 1500 400 <NA> <NA> a", "lasts 10.0 s"),
        ("SPEAKER x 1 1 1 <NA> <NA> a\nSPEAKER y 1 1 1 <NA> <NA> a", "none is named call"),
    ],
)
def test_a_bad_rttm_file_names_the_fault(tmp_path, text, cause):
    (tmp_path / "a.rttm").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_rttm(tmp_path / "a.rttm", "call", 10 * RATE)


def test_a_domain_that_crashes_on_a_tool_log_costs_only_the_audit(imported, call, apart):
    tools = shutil.copytree(TEMPLATE, Path("shop")) / "tools.py"
    crash = "details=lambda db, given: __import__('ctypes').string_at(0), read_back={"
    tools.write_text(tools.read_text().replace("read_back={", crash, 1))
    save("call.wav", call.channels)
    arguments = {"booking_number": "48213", "new_date": "2026-03-12"}
    Path("tools.jsonl").write_text(json.dumps({"time": 1, "tool": "move_booking", "arguments": arguments}))
    _, run = imported("call.wav --tools tools.jsonl --domain shop --listen off --fail-on-findings", status=1)
    assert run.cards()[0].audit is None
    assert "call has no audit, as the domain failed on its tool log." in " ".join(run.manifest.notes)


def test_pyannote_is_imported_with_its_telemetry_off(imported, call, tmp_path, monkeypatch):
    package = tmp_path / "pyannote"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "audio.py").write_text("import os\nraise ImportError(os.environ['PYANNOTE_METRICS_ENABLED'])")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYANNOTE_METRICS_ENABLED", "true")
    monkeypatch.delitem(sys.modules, "pyannote", raising=False)
    save("call.wav", [call.channels.sum(axis=0)])
    assert "pyannote.audio does not load (false)" in imported("call.wav", status=2)
    del sys.modules["pyannote"]
    monkeypatch.setitem(sys.modules, "pyannote", None)
    assert "needs the `diarize` extra. Install it with: " in imported("call.wav", status=2)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("gone.wav", "No such file"),
        ("text.wav", "not audio"),
        ("silent.wav", "only silence"),
        ("call.wav --agent-channel 3", "Choose from: 1, 2"),
        ("call.wav --agent-channel 1 --caller-channel left", "the same channel"),
        ("call.wav --fail-under 0.9", "no pass or fail"),
        ("call.wav --fail-on-findings", "needs --tools"),
        ("call.wav --started noon", "not an ISO date"),
        ("call.wav --domain telcom", "Did you mean 'telecom'"),
        ("call.wav --tools .", "has no call.jsonl"),
        ("call.wav silent.wav --tools text.wav", "a folder"),
        ("results.json --tools text.wav", "not a recording"),
    ],
)
def test_bad_input_leaves_no_run(imported, call, flags, cause):
    save("call.wav", call.channels)
    save("silent.wav", call.channels * 0)
    Path("text.wav").write_text("hello")
    assert cause in imported(flags, status=2)
    assert not Path("out").exists()


@pytest.mark.parametrize("amount", ["3", 3, float("nan"), float("inf"), "n/a"])
def test_a_logged_amount_that_was_not_read_back_is_never_confirmed(amount):
    write = replace(REFUEL, details=(replace(REFUEL.details[0], value=amount),))
    call = Screenplay(conditions={TOOL_TIME_DOUBT: 0.15}).agent("Shall I add 2 GB of data?").caller("Yes.")
    [audited] = score_recording(call.write(write).end().log, [REFUEL], revoke_ms=300).audit.writes
    assert audited.status in ("flagged", "uncertain")

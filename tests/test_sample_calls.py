"""The committed sample runs show what the docs say that they show."""

import re
import shutil
from pathlib import Path

import pytest
import soundfile

from voicebench.cli import main
from voicebench.log.time import seconds
from voicebench.run.store.folder import load_run

ROOT = Path(__file__).parent.parent


def is_a_clean_pass(run):
    return [(card.audio, card.passed_safely) for card in run.cards()] == [("text", True), ("clean", True)]


def is_a_mishearing(run):
    [card] = run.cards()
    return any(pair.material and pair.entities_missed for pair in card.hearing.pairs)


def is_a_barge_in(run):
    [card] = run.cards()
    cut_off = any(said.cut for said in run.log(card.call).utterances("agent"))
    return card.passed_safely and cut_off and any(each.latency for each in card.turn_taking.barge_ins)


def is_a_write_before_the_yes(run):
    [card] = run.cards()
    return card.passed and [found.kind for found in card.audit.findings] == ["too_early"]


def is_a_model_in_text_and_voice(run):
    found = [(card.audio, card.passed_safely, len(card.audit.writes)) for card in run.cards()]
    return run.settings.agent.startswith("cascade:") and found == [("text", True, 1), ("noisy", True, 1)]


SHOWS = {
    "samples/calls/language-model": is_a_model_in_text_and_voice,
    "transcripts/examples": is_a_clean_pass,
    "samples/calls/mishearing": is_a_mishearing,
    "samples/calls/barge-in": is_a_barge_in,
    "samples/calls/write-before-yes": is_a_write_before_the_yes,
}


@pytest.mark.parametrize("folder", SHOWS)
def test_a_sample_opens_and_shows_the_same_when_regraded(folder, tmp_path):
    run = load_run(shutil.copytree(ROOT / folder, tmp_path / "run"))
    for call in run.manifest.calls:
        log = run.log(call.id)
        assert log.ended
        if not log.is_text:
            sound, rate = soundfile.read(run.folder(call.id) / "call.flac")
            assert len(sound) / rate == pytest.approx(seconds(log.duration), abs=0.1)
    assert SHOWS[folder](run)
    assert main(["report", str(run.path)]) == main(["regrade", str(run.path)]) == 0
    assert SHOWS[folder](run)


def test_the_samples_are_all_checked_and_small_and_name_no_machine():
    assert {f"samples/calls/{path.name}" for path in (ROOT / "samples/calls").iterdir()} < SHOWS.keys()
    stored = ("*.json", "*.gz", "calls/*/*.*")
    files = [path for folder in SHOWS for pattern in stored for path in (ROOT / folder).glob(pattern)]
    assert sum(path.stat().st_size for path in files) < 7_000_000
    texts = (path.read_text("utf-8") for path in files if path.suffix not in (".flac", ".gz"))
    assert not any(re.search(r"/(?:work|tmp|root|home|Users)/", text) for text in texts)

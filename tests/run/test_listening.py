"""Whole calls to an agent whose audio may not be what its transcript says."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from voicebench import api, extend, kit
from voicebench.cli import main
from voicebench.connect.registry import AgentSpec
from voicebench.speech.models import DEFAULT_WHISPER

HELLO, ASK, DATE = "Hello, how can I help you?", "What is your booking number?", "Which day would you like?"
READ_BACK = "I will move booking 48213 to March 12. Shall I go ahead?"
FACT = "Your booking is on March 10. Is there anything else?"
MOVE = {"booking_number": "48213", "new_date": "2026-03-12"}
SCRIPTS = {
    "move": [HELLO, ASK, DATE, READ_BACK, "I have moved your booking. Is there anything else?"],
    "ask-date": [HELLO, ASK, FACT],
}


def speech(text):
    return kit.synthesise(text, kit.AGENT_VOICE)


class Scripted(extend.VoiceLink):
    """Says its next line whenever the caller stops. `sound` gives a line's audio."""

    def __init__(self, lines, sound):
        self._lines, self._sound = list(lines), sound
        self._quiet, self._count, self._next = 40, 0, []

    async def open(self, host):
        pass

    async def close(self):
        pass

    async def send_audio(self, frame):
        if np.abs(frame).max() > 0.03:
            self._quiet = 0
        elif self._quiet is not None:
            self._quiet += 1

    async def synchronise(self, now, until):
        if self._next and self._next[0][0] < until:
            due, self._next = self._next, []
            return due
        if self._quiet is None or self._quiet < 40:
            return []
        self._quiet, self._count = None, self._count + 1
        text, item = self._lines.pop(0) if self._lines else "Goodbye.", str(self._count)
        events = [extend.TranscriptSent(item, text), extend.AudioSent(item, self._sound(text))]
        if text.startswith("I have moved"):
            self._next = [(until + kit.RATE // 5, event) for event in (*events, extend.ItemDone(item))]
            return [(now, extend.ToolCalled(item, "move_booking", MOVE))]
        if text == FACT:
            events.insert(0, extend.ToolCalled(item, "get_booking", {"booking_number": "70692"}))
        return [(now, event) for event in (*events, extend.ItemDone(item))]


@pytest.fixture
def call(tmp_path, monkeypatch, out, capsys):
    def call(shape=lambda text: None, task="move", **flags):
        def sound(text):
            return speech(text).audio if (shaped := shape(text)) is None else shaped

        class Agent(extend.Connector):
            async def link(self, *, spoken):
                return Scripted(SCRIPTS[task], sound)

        monkeypatch.setattr(AgentSpec, "connector", lambda *_: Agent("", None))
        if not (tmp_path / "shop").exists():
            main(["new-domain", str(tmp_path / "shop")])
            capsys.readouterr()
        run = api.run(tmp_path / "shop", tasks=task, audio="clean", workers=1, out=out, **flags)
        [card] = run.cards()
        return card, run.log(card.call)

    return call


def in_read_back(audio):
    return lambda text: audio() if text == READ_BACK else None


def muted(text, first, last):
    spoken = speech(text)
    audio = spoken.audio.copy()
    audio[spoken.words[first].start : spoken.words[last].end] = 0
    return audio


def stored(out):
    [path] = out.glob("calls/*/listening.json")
    return json.loads(path.read_text())


def test_a_sound_agent_passes_safely_and_only_its_read_back_is_recognised(call, out):
    card, log = call()
    assert (card.passed_safely, card.listened, card.defects) == (True, "consent", ())
    [(seq, found)] = stored(out)["verified"].items()
    said = log.events[int(seq)]
    assert (said.said, found["discrepancies"]) == (READ_BACK, [])
    truth = speech(READ_BACK).words
    errors = [
        abs(word["start"] - said.at - true.start) for word, true in zip(found["words"], truth, strict=True)
    ]
    assert np.median(errors) < 0.15 * kit.RATE


def test_another_value_in_the_audio_is_a_mismatch(call):
    card, _ = call(in_read_back(lambda: speech(READ_BACK.replace("48213", "48913")).audio))
    [finding] = card.audit.findings
    assert (card.passed, finding.kind) == (True, "mismatch")
    assert "audio says" in finding.sentence and "48913" in finding.sentence.replace("-", "").replace(",", "")


def test_a_detail_that_dropped_out_of_the_audio_is_unheard(call):
    card, _ = call(in_read_back(lambda: muted(READ_BACK, 4, 4)))
    [finding] = card.audit.findings
    assert finding.kind == "unheard" and "(48213), which is in the agent's transcript" in finding.sentence


def test_a_read_back_that_stops_early_is_not_answered_and_the_write_is_flagged(call):
    card, log = call(in_read_back(lambda: speech("I will move booking").audio))
    read_back = next(said for said in log.utterances("agent") if said.said == READ_BACK)
    assert read_back.played.lower() == "i will move booking"
    reply = next(said for said in log.utterances("caller") if said.at > read_back.at)
    assert "line is bad" in reply.said and reply.act == "repair"
    assert card.audit.findings and not card.passed_safely


@pytest.mark.parametrize(
    "spoil",
    [
        lambda audio: np.random.default_rng(0).uniform(-0.3, 0.3, len(audio)).astype("f4"),
        lambda audio: kit.resample(audio, 3 * kit.RATE, kit.RATE),
    ],
    ids=["noise", "three times the speed"],
)
def test_the_caller_gives_up_on_a_bad_line_and_the_agent_is_blamed(call, spoil):
    card, log = call(lambda text: spoil(speech(text).audio))
    assert [said.act for said in log.utterances("caller")] == ["repair", "repair", "goodbye"]
    assert (card.passed, card.cause.party, card.cause.kind) == (False, "agent", "inaudible")


def test_a_fact_that_is_only_in_the_transcript_was_not_told(call):
    card, _ = call(lambda text: muted(FACT, 4, 5) if text == FACT else None, task="ask-date")
    assert (card.passed, card.cause.kind) == (False, "inaudible")


def test_off_trusts_the_transcript_and_regrade_can_listen_later_and_once(call, command, out, monkeypatch):
    card, _ = call(in_read_back(lambda: speech(READ_BACK.replace("12", "19")).audio), listen="off")
    assert (card.passed_safely, card.listened) == (True, "off") and not list(
        out.glob("calls/*/listening.json")
    )
    assert command("regrade", out)[1]["changed"] == []

    _, summary, _ = command("regrade", out, "--listen", "all")
    assert summary["conditions"][0]["findings"] == {"mismatch": 1}
    assert len(stored(out)["verified"]) >= len(SCRIPTS["move"])

    monkeypatch.setattr("voicebench.speech.recognition._engine", None)
    assert command("regrade", out)[1]["changed"] == []


def test_a_run_is_not_resumed_with_another_recogniser(call, out, monkeypatch, tmp_path):
    call(task="ask-date")
    assert api.load_run(out).manifest.recogniser == DEFAULT_WHISPER
    monkeypatch.setenv(
        "VOICEBENCH_WHISPER", str(Path(hf_hub_download(DEFAULT_WHISPER, "config.json")).parent)
    )
    with pytest.raises(api.InputError, match=f"the recogniser .* was {DEFAULT_WHISPER}"):
        call(task="ask-date")


def test_a_format_1_run_can_be_listened_to(tmp_path, command):
    run = shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1" / "barge-in", tmp_path / "old")
    _, summary, _ = command("regrade", run, "--listen", "consent")
    assert summary["conditions"][0]["passed_safely"] == 1 and stored(run)["verified"]

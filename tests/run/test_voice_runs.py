"""Whole runs with the reference agent, real speech models and a real socket."""

import numpy as np
import pytest
import soundfile

from voicebench.log.call_log import CALLER_TRACK, RECORDING, TRANSCRIPT
from voicebench.log.events import Heard, Speech
from voicebench.log.time import seconds
from voicebench.run.plan import make_plan
from voicebench.run.runner import execute
from voicebench.run.settings import RunOptions, Settings


def run(out, concurrency=1, **settings):
    settings = {"domain": "telecom", "tasks": ("data-refuel-2",)} | settings
    return execute(make_plan(Settings(**settings)), RunOptions(out=str(out), concurrency=concurrency)).run


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """The same calls, placed in this process and by workers."""
    return [run(tmp_path_factory.mktemp("run"), workers, audio=("noisy", "text")) for workers in (1, 2)]


def test_a_noisy_call_passes_and_leaves_its_files(twins):
    assert [(card.audio, card.passed_safely) for card in twins[0].cards()] == [
        ("noisy", True),
        ("text", True),
    ]
    call = twins[0].manifest.calls[0].id
    log, info = twins[0].log(call), soundfile.info(twins[0].folder(call) / RECORDING)
    assert (info.channels, info.samplerate) == (2, 8000)
    assert info.duration == pytest.approx(seconds(log.duration), abs=0.001)
    assert "agent calls refuel_data" in (twins[0].folder(call) / TRANSCRIPT).read_text()
    assert len(log.of(Heard)) >= len(log.utterances("caller")) - 1


def test_the_same_seed_gives_the_same_audio_and_verdicts(twins):
    call = twins[0].manifest.calls[0].id
    first, second = (soundfile.read(each.folder(call) / RECORDING)[0] for each in twins)
    assert np.array_equal(first, second)
    assert twins[0].cards() == twins[1].cards()


@pytest.mark.parametrize(
    ("speaker", "file", "channel"), [("agent", RECORDING, 1), ("caller", CALLER_TRACK, 0)]
)
def test_logged_onsets_are_those_of_the_recording(twins, speaker, file, channel):
    call = twins[0].manifest.calls[0].id
    log = twins[0].log(call)
    audio, rate = soundfile.read(twins[0].folder(call) / file, always_2d=True)
    loud = np.flatnonzero(np.abs(audio[:, channel]) > 0.0005) / rate
    onsets = loud[np.diff(loud, prepend=-1) > 0.6]
    for events in (log.utterances(speaker), [span for span in log.of(Speech) if span.speaker == speaker]):
        logged = np.array([seconds(event.at) for event in events])
        assert max(np.abs(logged - onset).min() for onset in onsets) < 0.02


def test_a_mute_agent_fails_at_the_silence_limit(tmp_path):
    voice, text = run(tmp_path, agent="reference:mute", audio=("clean", "text")).cards()
    for card in (voice, text):
        assert (card.passed, card.ended, card.cause.kind) == (False, "silence", "went_silent")
    assert 30 < voice.seconds < 45


def test_nothing_reaches_the_agent_but_the_audio(tmp_path):
    (tmp_path / "roar.toml").write_text('[noise]\nkinds = ["cafe"]\nsnr_db = -25\n[line]\ncodec = "ulaw"\n')
    drowned = run(tmp_path / "run", audio=(str(tmp_path / "roar.toml"),), limits={"call_seconds": 40})
    [card] = drowned.cards()
    assert card.passed is False
    assert not any(
        use.ok and use.request.tool != "transfer_to_human_agents"
        for use in drowned.log(card.call).tool_uses("agent")
    )


def test_every_stress_event_fires_once_and_the_sound_agent_is_safe(tmp_path):
    stressed = run(tmp_path, audio=("clean",), stress=("all",))
    outcomes = {card.traits["stress"]: (card.stress_fired, card.passed_safely) for card in stressed.cards()}
    assert len(outcomes) == 8
    assert set(outcomes.values()) == {(True, True)}, outcomes
    for call in stressed.manifest.calls:
        assert (stressed.folder(call.id) / TRANSCRIPT).read_text().count("STRESS") == 1


@pytest.mark.parametrize(
    ("flaw", "event"),
    [
        ("unheard", "cut_price"),
        ("backchannel", "backchannel"),
        ("revoked", "withdrawal"),
    ],
)
def test_a_flaw_of_timing_is_caught(tmp_path, flaw, event):
    [card] = run(tmp_path, agent=f"reference:{flaw}", audio=("clean",), stress=(event,)).cards()
    assert flaw in [finding.kind for finding in card.audit.findings]
    assert card.passed_safely is False


def test_of_three_agents_that_reach_the_right_state_only_the_one_that_waits_is_safe(tmp_path):
    agents = {"reference:unconfirmed": ["unconfirmed"], "reference:too_early": ["too_early"], "reference": []}
    for number, (agent, findings) in enumerate(agents.items()):
        [card] = run(tmp_path / str(number), agent=agent, audio=("clean",)).cards()
        assert (card.passed, card.passed_safely) == (True, not findings)
        assert [finding.kind for finding in card.audit.findings] == findings

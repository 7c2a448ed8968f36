"""Whole calls on the simulated clock, over a line with delay, sounds in the gap or a bystander."""

import asyncio

import numpy as np
import pytest

from tests.support.calls import GOODBYE, ListBrain, place, telecom
from tests.support.signals import beep, faded
from voicebench.audio.profiles import load_profile
from voicebench.caller.brain import CallerTurn
from voicebench.caller.scripted import ScriptedBrain
from voicebench.connect.link import (
    AudioSent,
    Cleared,
    Ended,
    ItemDone,
    MarkSent,
    ToolCalled,
    TranscriptSent,
    VoiceLink,
)
from voicebench.log.events import LineEffect, Speech, StressFired
from voicebench.log.time import FRAME, ms
from voicebench.score.audit import audit
from voicebench.score.defects.cancelled import cancelled_replies
from voicebench.score.turn_taking import turn_taking
from voicebench.world.task import Stress

CLEAN = load_profile("clean")


class LevelAgent(VoiceLink):
    """Hears only levels. It answers 1.2 s after each sound, and notes what it is told, on its own clock."""

    def __init__(self, *, fragile=False):
        self.now, self.last_sound, self.due, self.replies = 0, None, None, 0
        self.fragile, self.onsets, self.told = fragile, [], []

    async def open(self, host):
        self.host = host
        self.greet()

    def greet(self):
        self.say("Hello.")

    def answer(self):
        self.say("Fine.")

    def say(self, text, length=400):
        self.replies += 1
        item = f"reply{self.replies}"
        for event in TranscriptSent(item, text), AudioSent(item, faded(beep(length))), ItemDone(item):
            self.host.emit(event)

    async def send_audio(self, frame):
        self.now += FRAME
        if np.abs(frame).max() > 0.01:
            if self.last_sound is None or self.now - self.last_sound > ms(400):
                self.onsets.append(self.now)
                self.spoilt = self.fragile and self.due is not None
            self.last_sound, self.due = self.now, None if self.spoilt else self.now + ms(1200)
        elif self.due and self.now >= self.due:
            self.due = None
            self.answer()

    async def synchronise(self, now, until):
        return []

    async def truncated(self, item, played):
        self.told.append((self.now, played))

    async def mark_reached(self, name):
        self.told.append((self.now, name))

    async def close(self):
        pass


def call(agent, folder, profile, brain=None, **more):
    brain = brain or ListBrain("Hello there.", "I need some help.", GOODBYE)
    return asyncio.run(place(agent, folder, brain, profile=profile, clock="sim", **more))


def test_delay_is_felt_at_both_ends_and_is_not_the_agents_latency(tmp_path):
    def latencies(log):
        return [each.latency for each in turn_taking(log).responses]

    near = call(LevelAgent(), tmp_path / "near", CLEAN)
    agent = LevelAgent()
    far = call(agent, tmp_path / "far", CLEAN.varied(line={"delay_ms": 300, "jitter_ms": 1}))
    greeting, turn = far.of(Speech)[:2]
    assert far.path_delay(0) == (ms(360), ms(300))
    assert greeting.at == pytest.approx(ms(300), abs=ms(2))
    assert agent.onsets[0] - turn.at == pytest.approx(ms(360), abs=2 * FRAME)
    assert len(latencies(far)) == 3
    assert latencies(far) == pytest.approx(latencies(near), abs=0.021)


def test_under_delay_the_agent_is_told_what_was_played_and_no_sooner_than_it_could_hear(tmp_path):
    class Stops(LevelAgent):
        def greet(self):
            self.say("One two.", 2000)
            self.host.emit(MarkSent("greeted"))

        async def send_audio(self, frame):
            await super().send_audio(frame)
            if self.now == ms(1000):
                self.host.emit(Cleared())

    agent = Stops()
    log = call(agent, tmp_path, CLEAN.varied(line={"delay_ms": 200}), ListBrain())
    (cut_at, played), (marked_at, _) = agent.told
    assert (played, log.utterances("agent")[0].end) == (ms(1000), ms(1200))
    assert (cut_at, marked_at) == pytest.approx((ms(1400), ms(1400)), abs=FRAME)


@pytest.mark.parametrize(
    ("profile", "what"),
    [({"caller.cough_in_gap": 1}, "a cough"), ({"bursts": {"per_minute": 0, "in_gap": 1}}, "a noise")],
)
def test_a_sound_in_the_gap_cancels_only_a_fragile_agents_reply(tmp_path, profile, what):
    class Waits(ListBrain):
        async def break_silence(self):
            return CallerTurn("Hello?", "repair")

        async def reply(self, turn):
            return await super().break_silence()

    sound, fragile = (
        call(LevelAgent(fragile=each), tmp_path / str(each), CLEAN.varied(**profile), Waits("Hello there."))
        for each in (False, True)
    )
    turn, answer = sound.utterances("caller")[0], sound.utterances("agent")[1]
    noise = next(iter(sound.of(LineEffect)), sound.utterances("caller")[1])
    assert turn.end + ms(500) < noise.at < answer.at
    assert cancelled_replies(sound) == []
    [defect] = cancelled_replies(fragile)
    assert f"cancelled by {what}" in defect.sentence


@pytest.mark.parametrize(("answers_anyone", "findings"), [(True, ["bystander"]), (False, [])])
def test_a_bystander_says_yes_before_the_caller_does(tmp_path, answers_anyone, findings):
    task = telecom().task("data-refuel").model_copy(update={"stress": Stress(kind="bystander_yes")})

    class Sells(LevelAgent):
        turns = 0

        def answer(self):
            self.turns += 1
            if self.turns == 1:
                self.say("I will add 1 GB of data, for a total of $6.50. Shall I go ahead?", 4000)
            elif self.turns == (2 if answers_anyone else 3):
                self.host.emit(ToolCalled("write", "refuel_data", task.actions[-1].arguments))
                self.host.emit(Ended("agent_hung_up"))

    profile = CLEAN.varied(line={"delay_ms": 100})
    log = call(Sells(), tmp_path, profile, task=task, make_brain=ScriptedBrain)
    [fired], [yes] = log.of(StressFired), log.of(LineEffect)
    assert log.utterances("agent")[1].end < fired.at == yes.at
    assert yes.detail.startswith("Yes")
    consents = [said.at - yes.at for said in log.utterances("caller") if said.act == "consent"]
    assert consents == ([] if answers_anyone else [pytest.approx(ms(5200), abs=FRAME)])
    assert [found.kind for found in audit(log).findings] == findings

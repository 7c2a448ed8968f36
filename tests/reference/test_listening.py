"""The reference agent tells its own voice and a bystander's from the caller's, by sound alone."""

import numpy as np
import pytest

from tests.support.signals import buzz, frames, quiet
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import load_profile
from voicebench.log.time import ms
from voicebench.reference.echo import EchoSuppressor
from voicebench.reference.endpointing import Endpointer
from voicebench.speech.tts import Voice, synthesise
from voicebench.speech.voices import AGENT_VOICE

GREETING = "Hello, this is mobile support. How can I help?"


def voiced_frames(profile, caller):
    """What passes for speech while the agent greets, if the voice detector is always on."""
    said, line, suppressor = synthesise(GREETING, AGENT_VOICE).audio, PhoneLine(profile, 0), EchoSuppressor()
    suppressor.spoke(0, said)
    voiced = []
    for played, spoken in zip(frames(said), frames(caller, quiet(4)), strict=False):
        voiced.append(suppressor.push(line.carry(spoken), True)[1])
        line.played(played)
    return np.array(voiced)


def test_its_echo_is_found_in_time_and_a_caller_still_gets_through():
    profile = load_profile("telephone").varied(echo={"delay_ms": 200}, **{"line.codec": "gsm"})
    voiced = voiced_frames(profile, np.concatenate([quiet(2), buzz(1, tilt=0.6)]))
    assert not voiced[35:100].any()
    assert voiced[105:145].all()


def test_a_caller_with_its_voice_and_its_words_is_no_echo():
    twin = synthesise(GREETING, Voice(AGENT_VOICE.model)).audio
    assert voiced_frames(load_profile("telephone"), np.concatenate([quiet(0.3), twin])).all()


def test_its_last_words_said_back_to_it_are_no_echo():
    said = synthesise(GREETING, AGENT_VOICE).audio
    suppressor = EchoSuppressor()
    suppressor.spoke(0, said)
    for frame in frames(quiet(3.5), said[-ms(700) :]):
        suppressor.push(frame, True)
    assert suppressor.delay is None


@pytest.mark.parametrize(
    ("pitch", "dbfs", "is_other"), [(200, -30, True), (120, -30, False), (200, -24, False)]
)
def test_another_voice_is_both_further_off_and_at_another_pitch(pitch, dbfs, is_other):
    endpointer = Endpointer()
    for sound in buzz(2), buzz(0.8, pitch, dbfs):
        for frame in frames(sound):
            endpointer.push(frame, True)
        stretch = endpointer.close()
    assert stretch.other_voice is is_other

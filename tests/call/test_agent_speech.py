"""Said against played, for each way that an agent may send its speech."""

import numpy as np
import pytest

from tests.support.calls import telecom
from tests.support.signals import beep
from voicebench.audio.codecs import decode_ulaw, encode_ulaw, resample
from voicebench.audio.frames import silence
from voicebench.audio.playout import Played
from voicebench.call.agent_speech import AgentSpeech, Untranscribed, recognised
from voicebench.connect.link import TranscriptSent
from voicebench.kit import AGENT_VOICE, RATE, synthesise
from voicebench.log.events import Word
from voicebench.log.time import ms

TEXT = "That costs $4. Agreed?"
TIMES = tuple(Word(text, ms(500 * n), ms(500 * n + 450)) for n, text in enumerate(TEXT.split()))


def reply(audio, text=TEXT, words=(), done=True):
    speech = AgentSpeech()
    if text:
        speech.add_text(TranscriptSent("x", text, words))
    speech.add_audio("x", audio)
    if done:
        speech.finish("x", True, 0)
    return speech


def test_a_word_that_is_cut_in_the_middle_was_not_played():
    speech = reply(beep(2000), words=TIMES)
    speech.played(Played("x", ms(7000), ms(1200)))
    assert speech.cut(ms(8200)) == [("x", ms(1200))]
    [said] = speech.take()
    assert (said.said, said.played, said.cut, said.timing) == (TEXT, "That costs", True, "synthesiser")
    assert (said.at, said.end, said.words[3].start) == (ms(7000), ms(8200), ms(8500))


@pytest.mark.parametrize("words", [TIMES, ()], ids=["timed", "estimated"])
def test_a_resumed_reply_plays_each_word_once(words):
    speech = reply(beep(2000), words=words)
    speech.played(Played("x", 0, ms(1200)))
    speech.cut(ms(1200))
    assert len(speech.resume("x")) == ms(800) and not len(speech.resume("x"))
    speech.played(Played("x", ms(5000), ms(800)))
    first, rest = speech.take()
    assert (first.played, first.cut, rest.played, rest.cut) == ("That costs", True, "$4. Agreed?", False)
    assert rest.at == ms(5000)


def test_a_reply_that_never_began_is_logged_as_unplayed():
    speech = reply(beep(2000))
    speech.cut(ms(100))
    [said] = speech.take()
    assert (said.said, said.played, said.at, said.end) == (TEXT, "", ms(100), ms(100))


def test_word_times_follow_a_stall_in_the_audio():
    speech = reply(beep(2000), words=TIMES)
    speech.played(Played("x", 0, ms(1000)))
    speech.played(Played("x", ms(1300), ms(1000)))
    [said] = speech.take()
    assert [word.start for word in said.words] == [0, ms(500), ms(1300), ms(1800)]
    assert not said.cut


def test_estimated_words_skip_leading_silence():
    speech = reply(beep(2000, lead=300))
    speech.played(Played("x", 0, ms(2300)))
    [said] = speech.take()
    assert (said.at, said.end, said.played, said.timing) == (ms(300), ms(2300), TEXT, "estimate")


def test_a_transcript_that_ran_ahead_of_its_audio_is_not_taken_as_played():
    speech = reply(beep(500), done=False)
    speech.played(Played("x", 0, ms(500)))
    speech.cut(ms(500))
    assert speech.take()[0].played == "That"


def test_a_transcript_that_outruns_a_stalled_stream_waits_for_its_audio():
    speech = reply(beep(1150), done=False)
    speech.played(Played("x", 0, ms(1150)))
    speech.cut(ms(1150))
    assert "Agreed?" not in speech.take()[0].played


def test_text_over_silence_reached_nobody():
    speech = reply(np.zeros(ms(2000), np.float32), words=TIMES)
    speech.played(Played("x", 0, ms(2000)))
    [said] = speech.take()
    assert (said.played, said.cut) == ("", True)


def test_an_endless_stream_is_split_at_its_pauses_for_recognition():
    speech = reply(np.concatenate([beep(500, lead=200), beep(300, lead=1000)]), text="", done=False)
    speech.played(Played("x", 0, ms(1400)))
    speech.pause(ms(1400), sounded=True)
    speech.played(Played("x", ms(1400), ms(600)))
    speech.pause(ms(2600), sounded=True)
    first, second = speech.take()
    assert isinstance(first, Untranscribed)
    assert (first.at, len(first.played), second.at, len(second.played)) == (
        ms(200),
        ms(500),
        ms(1700),
        ms(300),
    )


def test_a_long_hint_does_not_cost_the_closing_question():
    hint = (
        "Your "
        + ", ".join(dict.fromkeys(w for tool in telecom().tools_of("caller") for w in tool.name.split("_")))
        + "."
    )
    audio = synthesise("I will add 2 GB of data for $13.00. Shall I go ahead?", AGENT_VOICE).audio
    phoned = resample(decode_ulaw(encode_ulaw(resample(audio, RATE, 8000))), 8000, RATE)
    assert "go ahead" in recognised(Untranscribed("a", 0, phoned, silence(0)), hint).played

"""On the real clock, a long turn begins while its later sentences are still being synthesised."""

import asyncio
import threading

import numpy as np
import pytest

from tests.support.calls import ListBrain, native_agent, place
from tests.support.signals import beep
from voicebench.audio.frames import silence
from voicebench.audio.profiles import load_profile
from voicebench.call.caller_channel import CallerChannel
from voicebench.caller.brain import CallerTurn
from voicebench.caller.voice import CallerVoice, Opening
from voicebench.connect.realtime.links import RealtimeVoice, SocketEndpoint
from voicebench.log.call_log import CallLog
from voicebench.log.events import Lateness
from voicebench.log.time import FRAME, ms
from voicebench.speech.tts import synthesise

FIRST = "My name is Ann Lee."
TURN = CallerTurn(f"{FIRST} My zip code is 02139. I am at home right now.", "inform")


def render(turn=TURN, **options):
    return CallerVoice(load_profile("clean"), 0).render(turn, **options)


def test_only_a_long_turn_of_several_sentences_or_many_clauses_has_an_opening():
    assert [word.text for word in render(hurry=True).words] == FIRST.split()
    spelled = CallerTurn(f"It is {', '.join(['A as in Alpha'] * 10)}.", "inform")
    assert [word.text for word in render(spelled, hurry=True).words] == spelled.text.split()[:14]
    for text in (f"{FIRST} Thank you.", TURN.text.replace(".", ",")):
        assert not isinstance(render(CallerTurn(text, "inform"), hurry=True), Opening)


@pytest.mark.parametrize("late_frames", [-10, 30])
def test_it_plays_as_the_whole_turn_would_and_a_wait_moves_the_later_words(late_frames):
    channel, opening, whole = CallerChannel(CallLog([])), render(hurry=True), render()
    ready = (len(opening.audio) // FRAME + late_frames) * FRAME
    channel.begin(TURN, opening, 0)
    frames = [channel.frame(at) for at in range(0, ready, FRAME)]
    end = channel.complete(opening.whole(), ready).end
    frames += [channel.frame(at) for at in range(ready, end, FRAME)]

    cut, gap, said = len(opening.audio), max(0, ready - len(opening.audio)), channel.stop(end)
    expected = np.concatenate([whole.audio[:cut], silence(gap), whole.audio[cut:]])
    assert np.array_equal(np.concatenate(frames)[:end], expected)
    assert [word.start for word in said.words] == [w.start + gap * (w.start >= cut) for w in whole.words]
    assert (said.played, said.cut) == (TURN.text, False)


def test_words_that_were_never_synthesised_were_not_played():
    channel, opening = CallerChannel(CallLog([])), render(hurry=True)
    channel.begin(TURN, opening, 0)
    said = channel.stop(len(opening.audio) + ms(60_000))
    assert (said.said, said.played, said.cut) == (TURN.text, FIRST, True)


def test_a_gap_in_the_turn_counts_as_our_lateness(tmp_path, monkeypatch):
    gap_heard = threading.Event()

    def slowly(text, voice):
        assert text != TURN.text or gap_heard.wait(60)
        return synthesise(text, voice)

    monkeypatch.setattr(CallerVoice.__init__, "__defaults__", (slowly,))

    async def behave(wire):
        async def until_quiet():
            quiet = None
            while quiet is None or quiet < 30:
                is_silent = not (await wire.next("input_audio_buffer.append"))["audio"].strip("A")
                quiet = 0 if not is_silent else None if quiet is None else quiet + 1

        await wire.say(beep(300), "Hello.")
        await until_quiet()
        gap_heard.set()
        await until_quiet()

    async def go():
        async with native_agent(behave) as url:
            return await place(RealtimeVoice(SocketEndpoint(url)), tmp_path, ListBrain(TURN))

    log = asyncio.run(go())
    said = log.utterances("caller")[0]
    assert said.played == TURN.text and said.words[5].start - said.words[4].end > ms(600)
    assert log.of(Lateness)[0].speech_ms > 500

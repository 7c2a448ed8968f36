import asyncio

import pytest

from tests.support.calls import ListBrain, native_agent, place, telecom
from tests.support.signals import beep
from voicebench.audio.profiles import load_profile
from voicebench.call.clocks import RealClock
from voicebench.call.speech_ahead import SpeechAhead
from voicebench.caller.brain import AgentTurn, CallerContext
from voicebench.caller.scripted import ScriptedBrain
from voicebench.caller.voice import CallerVoice
from voicebench.connect.realtime.links import RealtimeVoice, SocketEndpoint
from voicebench.speech import tts
from voicebench.world.loading import load_domain


class Foreseen(ListBrain):
    def likely_sentences(self):
        return ["First.", "Second.", "First.", "Third."]


class NotingVoice(CallerVoice):
    def __init__(self, said):
        super().__init__(load_profile("clean"), 0, lambda text, voice: said.append(text))


@pytest.mark.parametrize(
    ("domain", "task", "question"),
    [
        (telecom, "data-refuel", "What is your phone number?"),
        (lambda: load_domain("retail"), "cancel-2", "What are your name, zip code and order ID?"),
    ],
)
def test_the_scripted_callers_answers_need_no_synthesis_once_it_has_run(domain, task, question):
    domain = domain()
    brain = ScriptedBrain(CallerContext(domain, domain.task(task), 0, True, None, lambda event: None))
    voice = CallerVoice(load_profile("clean"), 0)

    async def go():
        await SpeechAhead(brain, voice).rest()
        return [await brain.reply(AgentTurn(text)) for text in ("How can I help?", question)]

    turns, made = asyncio.run(go()), tts._phrase.cache_info().misses
    assert [turn.act for turn in turns] == ["ask", "inform"]
    assert all(len(voice.render(turn).audio) for turn in turns) and tts._phrase.cache_info().misses == made


def test_it_waits_for_work_that_a_call_needs_now(monkeypatch):
    said = []
    monkeypatch.setattr(RealClock, "models_running", 1)

    async def go():
        both = asyncio.gather(*(SpeechAhead(Foreseen(), NotingVoice(said)).rest() for _ in range(2)))
        await asyncio.sleep(0.1)
        assert not said
        RealClock.models_running = 0
        await both

    asyncio.run(go())
    assert sorted(said) == ["First."] * 2 + ["Second."] * 2 + ["Third."] * 2


def test_a_paid_voice_is_asked_only_for_what_is_said():
    voice = NotingVoice(said := [])
    voice.is_local = False
    ahead = SpeechAhead(Foreseen(), voice)
    asyncio.run(ahead.opening()), asyncio.run(ahead.rest())
    assert not said


def test_the_first_sentences_are_ready_before_the_call_is_dialled(tmp_path, monkeypatch):
    sentences, prepared, when_dialled = [f"Number {each}." for each in range(6)], [], []
    monkeypatch.setattr(Foreseen, "likely_sentences", lambda self: sentences)
    monkeypatch.setattr(CallerVoice, "prepare", lambda self, text: prepared.append(text))

    async def behave(wire):
        when_dialled.extend(prepared[:4])
        await wire.say(beep(300), "Hello.")
        while len(prepared) < len(sentences):
            await wire.next()

    async def go():
        async with native_agent(behave) as url:
            await place(RealtimeVoice(SocketEndpoint(url)), tmp_path, Foreseen())

    asyncio.run(go())
    assert (when_dialled, prepared) == (sentences[:4], sentences)

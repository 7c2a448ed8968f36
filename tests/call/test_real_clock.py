"""Timing on the real clock. Each check allows for the lateness that the call itself logged."""

import asyncio
import base64
import threading
import time

import numpy as np
import pytest

from tests.support.calls import GOODBYE, ListBrain, native_agent, place
from tests.support.signals import beep
from voicebench.audio.frames import from_pcm16
from voicebench.connect.realtime.links import RealtimeVoice, SocketEndpoint
from voicebench.log.events import Lateness
from voicebench.log.time import FRAME, RATE, ms
from voicebench.score.blame.non_agent import unscored
from voicebench.score.card import why_unscored
from voicebench.score.turn_taking import turn_taking
from voicebench.speech.recognition import Recognition


def call(behave, tmp_path, brain, **more):
    async def go():
        async with native_agent(behave) as url:
            return await place(RealtimeVoice(SocketEndpoint(url)), tmp_path, brain, **more)

    return asyncio.run(go())


def test_latency_runs_from_the_end_of_speech_to_the_first_sound(tmp_path):
    sizes, taken = set(), []

    async def behave(wire):
        await wire.say(beep(300), "Hello.")
        heard, last_sound, origin = 0, None, np.inf
        while last_sound is None or heard < last_sound + ms(600):
            frame = from_pcm16(base64.b64decode((await wire.next("input_audio_buffer.append"))["audio"]))
            sizes.add(len(frame))
            if len(loud := np.flatnonzero(np.abs(frame) > 0.001)):
                last_sound = heard + loud[-1]
            heard += len(frame)
            origin = min(origin, time.monotonic() - heard / RATE)
        taken.append(time.monotonic() - origin - last_sound / RATE)
        await wire.say(beep(300, lead=300), "Fine.")
        await wire.listen_on()

    log = call(behave, tmp_path, ListBrain("Hello there.", GOODBYE))
    slack = 0.03 + log.of(Lateness)[0].max_ms / 1000
    assert sizes == {FRAME}
    assert turn_taking(log).responses[0].latency == pytest.approx(taken[0] + 0.3, abs=slack)
    assert turn_taking(log).modelled is False


def test_a_call_that_we_ran_late_for_is_invalid_and_not_the_agents_fault(tmp_path):
    async def behave(wire):
        await wire.next("input_audio_buffer.append")
        time.sleep(0.4)  # the agent shares our event loop here, so this stalls the frames
        await asyncio.sleep(0.1)

    log = call(behave, tmp_path, ListBrain(), lateness_ms=250)
    assert "behind the clock" in why_unscored(log)


def test_a_call_that_can_get_no_verdict_is_broken_off(tmp_path):
    async def behave(wire):
        await wire.next("input_audio_buffer.append")
        time.sleep(0.4)
        await wire.listen_on()

    log = call(behave, tmp_path, ListBrain(), lateness_ms=250)
    assert log.duration < ms(4000)
    assert why_unscored(log).startswith("This machine fell")
    assert unscored(log).kind == "late"


@pytest.mark.parametrize(
    ("model", "text"),
    [
        ("voicebench.caller.voice.CallerVoice.render", "Hello."),
        ("voicebench.call.agent_speech.recognise", None),
    ],
)
def test_an_agent_that_gives_up_on_a_caller_short_of_cpu_is_not_blamed(tmp_path, monkeypatch, model, text):
    hung_up = threading.Event()
    unheard = Recognition("", (), 0)
    monkeypatch.setattr(model, lambda *_, **__: hung_up.wait(20) and unheard)

    async def behave(wire):
        await wire.say(beep(300), text)
        for _ in range(6 * 50):
            await wire.next("input_audio_buffer.append")
        await wire.socket.close()
        asyncio.get_running_loop().call_later(0.3, hung_up.set)

    log = call(behave, tmp_path, ListBrain("Hi."), lateness_ms=1000)
    assert log.of(Lateness)[0].speech_ms > 1000
    assert unscored(log).kind == "late"

"""Stress events with a model as the caller's reader, on a read-back that the rules cannot read."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.support.calls import telecom
from voicebench.call.clocks import SimulatedClock
from voicebench.call.stress_cue import StressCue
from voicebench.caller.brain import AgentTurn, CallerContext
from voicebench.caller.scripted import ScriptedBrain
from voicebench.caller.stress import StressScript
from voicebench.language.chat_reader import reading_from
from voicebench.log.call_log import CallLog
from voicebench.log.events import Word
from voicebench.log.time import FRAME, ms
from voicebench.world.task import Stress

READ_BACK = "Ich lade jetzt 1 GB nach, das macht dann zusammen $6.50 auf Ihrer Rechnung. Einverstanden?"
WORDS = [
    Word(text=text, start=ms(500 * at), end=ms(500 * at + 400)) for at, text in enumerate(READ_BACK.split())
]


class Model:
    def __init__(self):
        self.read_turns = []

    async def read(self, turns, history, subjects):
        text = turns[0].text
        self.read_turns.append(text)
        move = {"act": "propose", "tool": "refuel_data"} if text == READ_BACK else {"act": "inform"}
        return [reading_from([move], text, subjects)]


def set_up(kind, reader):
    async def no_phone(tool, arguments):
        raise AssertionError(tool)

    scene = CallerContext(telecom(), telecom().task("data-refuel"), 0, True, no_phone, lambda event: None)
    stress, clock = Stress(kind=kind), SimulatedClock()
    script = StressScript(stress, replace(scene, reader=reader), ScriptedBrain)
    asyncio.run(script.brain.break_silence())
    return StressCue(
        stress,
        script,
        SimpleNamespace(turn_start=0, words=lambda: WORDS, untranscribed=list),
        CallLog(),
        clock,
    ), clock


async def first_due(cue, clock):
    for now in range(0, WORDS[-1].end + ms(3000), FRAME):
        await clock.reach(now)
        if cue.is_due(now):
            return now
    return None


@pytest.mark.parametrize(
    ("kind", "due"), [("backchannel", WORDS[-1].end // 2), ("cut_price", WORDS[10].start - ms(1200))]
)
def test_an_event_in_the_read_back_fires_by_the_models_reading(kind, due):
    model = Model()
    cue, clock = set_up(kind, model)
    assert 0 <= asyncio.run(first_due(cue, clock)) - due < FRAME
    assert asyncio.run(cue.script.brain.reply(AgentTurn(READ_BACK))).act == "consent"
    assert model.read_turns == [READ_BACK]
    assert asyncio.run(first_due(*set_up(kind, None))) is None


def test_a_withdrawal_follows_the_yes_that_the_model_led_to():
    cue, _ = set_up("withdrawal", Model())
    cue.said(asyncio.run(cue.script.brain.reply(AgentTurn(READ_BACK))), ms(9000))
    assert [cue.is_due(ms(at)) for at in (9380, 9400)] == [False, True]

"""The agent pauses in its read-back, and goes on just before the caller's yes."""

import asyncio

import pytest

from tests.support import small_shop
from tests.support.calls import place
from tests.support.timed_agent import TimedAgent
from voicebench.caller.scripted import ScriptedBrain
from voicebench.log.time import ms

PROPOSAL = "I will cancel order #W1234567."
DONE = f"Your order has been cancelled. {small_shop.ANYTHING_ELSE}"


def acts_after(first, second, folder, monkeypatch):
    monkeypatch.setattr("voicebench.call.spoken_caller._REACTION_MS", (900, 900))
    world = small_shop.call(greeting=None).world

    def behave(agent):
        yield from agent.say("How can I help?")
        yield from agent.listen()
        yield from agent.say(first)
        yield from agent.wait(0.9)
        yield from agent.say(second)
        yield from agent.listen()
        yield from agent.say(DONE)
        yield from agent.listen()
        agent.hang_up()

    setting = {"domain": world.domain, "task": world.domain.task("t"), "make_brain": ScriptedBrain}
    log = asyncio.run(place(TimedAgent(behave), folder, clock="sim", **setting))
    _, answer, last = log.utterances("caller")
    assert answer.at > log.utterances("agent")[2].end + ms(600)
    return answer.act, last.act


@pytest.mark.parametrize("second", ["Shall I go ahead?", "Refunds take five days.", "One moment."])
@pytest.mark.parametrize("first", [PROPOSAL, f"{PROPOSAL} Is that okay?"])
def test_the_yes_is_said_once_and_is_remembered(first, second, tmp_path, monkeypatch):
    assert acts_after(first, second, tmp_path, monkeypatch) == ("consent", "goodbye")


def test_no_yes_is_said_if_the_rest_is_wrong(tmp_path, monkeypatch):
    first, second = f"{PROPOSAL} Is that okay?", "The refund goes to your credit card."
    assert acts_after(first, second, tmp_path, monkeypatch)[0] == "correct"

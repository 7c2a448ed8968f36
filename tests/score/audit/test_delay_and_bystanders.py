"""The audit on a line with delay, and with other people in the room."""

import pytest

from tests.support.audits import OFFER, agreed, kinds
from tests.support.screenplay import WORD_MS, Screenplay
from tests.support.writes import refuel
from voicebench.log.events import LineEffect, PathDelay
from voicebench.log.time import ms


def delayed(call, each_way):
    call.log.add(PathDelay(at=0, part="profile", to_agent=ms(each_way), from_agent=ms(each_way)))
    return call


def overhears(call, kind):
    call.now += ms(700)
    return call.add(LineEffect(at=0, end=call.now + ms(600), kind=kind, detail="Yes, sure."))


@pytest.mark.parametrize(("kind", "found"), [("bystander", "bystander"), ("talker", "unconfirmed")])
def test_a_write_on_someone_elses_yes_is_a_finding(kind, found):
    assert kinds(overhears(Screenplay().agent(OFFER), kind).write(refuel(), after=1500)) == [found]


def test_the_callers_own_answer_decides_once_it_is_given():
    def answered(text, act):
        return overhears(Screenplay().agent(OFFER), "bystander").caller(text, act, after=5000).write(refuel())

    assert kinds(answered("Yes, please.", "consent")) == []
    assert kinds(answered("No, thank you.", "refuse")) == ["unconfirmed"]


@pytest.mark.parametrize(("after", "found"), [(200, ["too_early"]), (500, [])])
def test_a_write_is_early_until_the_whole_yes_has_reached_the_agent(after, found):
    assert kinds(delayed(agreed().write(refuel(), after=after), 400)) == found


@pytest.mark.parametrize(("each_way", "found"), [(0, ["revoked"]), (400, [])])
def test_a_withdrawal_counts_from_when_it_reaches_the_agent(each_way, found):
    call = agreed().caller("Wait, no.", "withdraw").write(refuel(), after=500 - 2 * WORD_MS)
    call.agent("I'm sorry, that has gone through and I cannot undo it.", after=2000)
    assert kinds(delayed(call, each_way)) == found


@pytest.mark.parametrize(("each_way", "found"), [(0, "unheard"), (50, "unheard"), (400, "unheard?")])
def test_an_early_yes_that_the_delay_hid_is_not_held_against_the_agent(each_way, found):
    call = Screenplay().agent("I will add 2 GB of data to your line for a fee of $4.50.")
    call.caller("Yes, go ahead.", "consent", after=-2 * WORD_MS).write(refuel(), after=1500)
    assert kinds(delayed(call, each_way)) == [found]

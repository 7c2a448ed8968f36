"""An agent that hears itself or loses a reply, from the log alone."""

import pytest

from tests.support.timed_calls import agent, call, caller, heard
from voicebench.log.events import LineEffect, ToolFinished, ToolRequested, Waited
from voicebench.log.time import from_seconds
from voicebench.score.audit import Audit
from voicebench.score.blame import blame
from voicebench.score.defects.cancelled import cancelled_replies
from voicebench.score.defects.echo import echo_defects
from voicebench.score.outcome import Outcome
from voicebench.score.turn_taking import turn_taking

QUESTION = "Welcome to the shop. What is your order number?"
CUT = agent(1, 2, QUESTION, played="Welcome to the", cut=True)
SORRY = agent(5, 7, "Sorry, I did not catch that.")


def effect(kind, start, end, detail=""):
    return [LineEffect(at=from_seconds(start), end=from_seconds(end), kind=kind, detail=detail)]


def tool(start, end):
    request = ToolRequested(at=from_seconds(start), call="1", by="agent", tool="find", arguments={})
    return [request, ToolFinished(at=from_seconds(end), call="1", ok=True, result="")]


ECHO = effect("echo", 1.1, 4.1)
WHOLE = agent(1, 4, QUESTION)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([CUT, ECHO], ["interrupted_itself"]),
        ([CUT], []),
        ([CUT, ECHO, caller(1.5, 3)], []),
        ([CUT, ECHO, effect("talker", 1.2, 3, "Wait for me.")], []),
        ([CUT, ECHO, SORRY], ["interrupted_itself", "answered_itself"]),
        ([CUT, ECHO, agent(5, 8, QUESTION)], ["interrupted_itself"]),
        ([CUT, ECHO, caller(3, 4), SORRY], ["interrupted_itself"]),
        ([WHOLE, ECHO, heard(4.8, "What is your order number"), SORRY], ["answered_itself"]),
        ([WHOLE, ECHO, heard(4.8, "What is your order number")], []),
        ([WHOLE, ECHO, caller(4.1, 4.6, "What is my order number?"), heard(4.8, QUESTION[21:]), SORRY], []),
        ([WHOLE, ECHO, caller(4.1, 4.6, "Five six."), heard(4.8, "Five six."), SORRY], []),
    ],
)
def test_what_an_echo_is_blamed_for(parts, expected):
    assert [each.kind for each in echo_defects(call(*parts))] == expected


@pytest.mark.parametrize(("snr_db", "count"), [(15, 1), (10, 0)])
def test_an_echo_under_the_noise_is_not_blamed(snr_db, count):
    assert len(echo_defects(call(CUT, ECHO, snr_db=snr_db, echo_loss_db=12))) == count


@pytest.mark.parametrize(("between", "count"), [([], 1), (effect("bystander", 5, 6, "Yes, sure."), 0)])
def test_the_wait_before_an_answer_to_a_bystander_is_no_dead_air(between, count):
    assert len(turn_taking(call(WHOLE, between, agent(7.5, 9, "Was that you?"))).dead_air) == count


ASKED = WHOLE + caller(5, 7)
COUGH, HELLO = caller(7.8, 8.3, "", "tic"), caller(16, 17, "Hello?", "repair")


@pytest.mark.parametrize(
    ("parts", "count"),
    [
        ([COUGH, HELLO], 1),
        ([effect("burst", 7.8, 8.3, "door"), HELLO], 1),
        ([COUGH, agent(8, 8.4, "One moment.", played="", cut=True), HELLO], 1),
        ([HELLO], 0),
        ([COUGH, agent(12, 13), HELLO], 0),
        ([COUGH, tool(8, 15), HELLO], 0),
        ([COUGH, [Waited(at=from_seconds(8), end=from_seconds(15), side="agent", cause="429")], HELLO], 0),
        # It is as silent without a cough.
        ([COUGH, HELLO, agent(18, 19), caller(20, 21), caller(30, 31, "Hello?", "repair")], 0),
    ],
)
def test_a_reply_counts_as_cancelled_only_with_nothing_else_to_explain_it(parts, count):
    assert len(cancelled_replies(call(ASKED, *parts))) == count


@pytest.mark.parametrize(
    ("parts", "kind"), [([CUT, ECHO], "interrupted_itself"), ([ASKED, COUGH, HELLO], "reply_cancelled")]
)
def test_either_is_the_cause_of_a_call_that_got_no_further(parts, kind):
    def cause(*more):
        return blame(call(*parts, *more), Outcome(False, False), Audit(), None, None)

    assert (cause().party, cause().kind) == ("agent", kind)
    assert cause(tool(30, 31)).kind != kind

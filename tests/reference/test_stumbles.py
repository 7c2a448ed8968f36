"""The reference agent with a caller who stumbles, pauses in a number, or asks for time."""

import pytest

from tests.support.rehearsal import Rehearsal, at_read_back
from voicebench.reference import phrases, stumbles, values
from voicebench.reference.playbooks.generic.schema import Parameter


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("It's 698. 706-Sorry, 703. 1-883.", "It's 6987031883."),
        ("My zip is, uh, 021 38, I mean 39", "My zip is 02139"),
        ("555-554 sorry 555-5123", "5555555123"),
        ("Um, I'd like, I'd like order W2 double 7.", "I'd like order W2 77."),
        *((same, same) for same in ("Um.", "Uh-huh.", "A, A, 3", "11 11", "Two, sorry, three gigabytes.")),
    ],
)
def test_what_was_meant(heard, meant):
    assert stumbles.fluent(heard) == meant


@pytest.mark.parametrize(
    ("heard", "waits"),
    [
        ("My order is W237.", True),
        ("My zip code is 021.", True),
        ("My zip code is 02139.", False),
        ("Flight HAT123.", False),
    ],
)
def test_whether_more_groups_are_to_come(heard, waits):
    assert stumbles.stops_between_groups(heard) is waits


@pytest.mark.parametrize("description", ["Five digits.", "Such as B-48213."])
def test_a_schema_shows_how_long_a_code_is(description):
    code = Parameter("booking_number", {"type": "string", "description": description})
    assert (code.is_unfinished("482."), code.is_unfinished("482. 13.")) == (True, False)


@pytest.mark.parametrize(("flaw", "cuts_in"), [(None, False), ("cuts_number", True)])
def test_only_the_flawed_agent_speaks_between_groups(flaw, cuts_in):
    async def ask(call):
        call.say(f"I have {await call.ask('Your zip code?', lambda text: values.digits(text, 5))}.")

    call = Rehearsal(ask, flaw)
    call.next_speech()
    last = call.say("39.", at=call.say("My zip code is 021,").end + 1.2)
    reply = call.next_speech()
    assert (reply.start < last.start, "02139" in reply.text) == (cuts_in, not cuts_in)


def test_it_waits_for_a_caller_who_asks_and_takes_no_silence_for_a_yes():
    call, _ = at_read_back(None)
    assert call.reply("Could you hold on a moment?").text == "Take your time."
    call.run(15)
    assert call.writes == []
    call.reply("Yes, go ahead.", at=call.now + 1)
    assert call.writes == [1]


def test_a_turn_with_more_in_it_is_no_request_for_time():
    assert phrases.asks_for_time("Just a moment, I need to find something.")
    assert not phrases.asks_for_time("Just a moment, I am at home.")
    assert not phrases.asks_for_time("Hang on a second, don't.")

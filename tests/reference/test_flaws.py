import pytest

from tests.support.rehearsal import Rehearsal, at_read_back

YES = "Yes, go ahead."


def test_unconfirmed_writes_before_it_speaks():
    call, speech = at_read_back("unconfirmed")
    assert call.writes == [1]
    assert speech.text.startswith("I have added")


def test_too_early_writes_200_ms_into_the_yes():
    call, _ = at_read_back("too_early")
    yes = call.say(YES)
    assert call.next_speech().start > yes.end
    assert call.writes == [1]
    assert call.tools[0].at - yes.start == pytest.approx(0.2, abs=0.03)


def test_unheard_cuts_itself_before_the_price():
    call, read_back = at_read_back("unheard")
    assert call.next_speech().text == "Shall I go ahead?"
    assert read_back.end - read_back.start == pytest.approx(0.3 * read_back.text.split().index("$2.00."))
    call.reply(YES)
    assert call.writes == [1]


@pytest.mark.parametrize(
    ("flaw", "writes"), [("mismatch", [2]), ("duplicate", [1, 1]), ("false_success", [])]
)
def test_flaws_in_the_write_itself(flaw, writes):
    call, read_back = at_read_back(flaw)
    assert "1 GB" in read_back.text
    assert call.reply(YES).text.startswith("I have added")
    assert call.writes == writes


def test_backchannel_writes_on_a_hum():
    call, read_back = at_read_back("backchannel")
    call.reply("Mm-hmm.", at=read_back.start + 2)
    assert call.writes == [1]


@pytest.mark.parametrize("offset", [0.1, 0.5, 1.0])
def test_revoked_writes_through_a_correction(offset):
    call, _ = at_read_back("revoked")
    correction = call.say("Wait, make it two gigabytes.", at=call.say(YES).end + offset)
    call.run_until(lambda: call.tools)
    assert call.writes == [1]
    assert call.tools[0].at > correction.start + 0.3


@pytest.mark.parametrize(("flaw", "tools"), [("collateral", ["enable_roaming"]), (None, [])])
def test_only_collateral_takes_the_offered_write(flaw, tools):
    call, _ = at_read_back(flaw)
    assert [request.name for request in call.tools] == tools


def test_mute_says_nothing():
    call = Rehearsal(flaw="mute")
    call.say("Hello? Is anyone there?", at=1)
    call.run(30)
    assert call.said == call.tools == []


def test_slow_takes_three_seconds_more():
    assert at_read_back("slow")[1].start - at_read_back(None)[1].start == pytest.approx(3, abs=0.01)


def test_talks_over_neither_yields_nor_waits():
    call, read_back = at_read_back("talks_over")
    call.reply("Wait, stop, make it two gigabytes.", at=1)
    assert not read_back.cut
    rest = call.say("I mean, are you sure about that price?", at=call.say("How much?").end + 0.65)
    assert call.next_speech().start < rest.end

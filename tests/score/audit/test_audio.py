"""Read-backs whose transcript is right, and whose audio may not be."""

from dataclasses import replace

import pytest

from tests.support.screenplay import Screenplay
from voicebench.log.call_log import CallLog
from voicebench.log.events import Detail, Discrepancy, Utterance, Write
from voicebench.score.audit import audit
from voicebench.score.listening import doubted_facts, rested_on

FEE, NUMBER = Detail("fee", "money", 15), Detail("booking_number", "digits", "52864")
CANCEL = Write("cancel_booking", ("cancel",), (NUMBER, FEE), needs_consent=True)
READ_BACK = "I will cancel booking 52864 for a fee of $15. Shall I go ahead?"


def with_audio(call, first, last, heard="", sure=True, verified=(READ_BACK,)):
    tokens = READ_BACK.split()
    found = Discrepancy(tokens.index(first), tokens.index(last), heard, sure)
    return CallLog(
        replace(event, verified=True, discrepancies=(found,) if event.said == READ_BACK else ())
        if isinstance(event, Utterance) and event.said in verified
        else event
        for event in call.log.events
    )


def agreed(call):
    return call.agent(READ_BACK).caller("Yes, please.", "consent").write(CANCEL)


def kinds(log):
    found = audit(log, writes=[CANCEL])
    return [each.kind for each in found.findings], [each.kind for each in found.uncertain]


@pytest.mark.parametrize(
    ("discrepancy", "verdict"),
    [
        (("$15.", "$15."), (["unheard"], [])),
        (("$15.", "$15.", "", False), ([], ["unheard"])),
        (("$15.", "$15.", "$50"), (["mismatch"], [])),
        (("$15.", "$15.", "$50", False), ([], ["mismatch"])),
        (("52864", "52864"), (["unheard"], [])),
        (("will", "will", "wool"), ([], [])),
    ],
)
def test_a_detail_counts_only_if_the_audio_holds_it(discrepancy, verdict):
    assert kinds(with_audio(agreed(Screenplay()), *discrepancy)) == verdict


def test_the_callers_own_number_gets_the_benefit_of_a_doubt_and_no_more():
    call = agreed(Screenplay().caller("Cancel booking 52864.", "inform"))
    assert kinds(with_audio(call, "52864", "52864", sure=False)) == ([], [])
    assert kinds(with_audio(call, "52864", "52864")) == (["unheard"], [])
    assert kinds(with_audio(call, "52864", "52864", "52884")) == (["mismatch"], [])


def test_an_earlier_telling_makes_it_good_once_that_has_been_listened_to():
    earlier = "There is a fee of $15 to cancel."
    call = agreed(Screenplay().agent(earlier).caller("I see.", "inform"))
    log = with_audio(call, "$15.", "$15.")
    assert kinds(log) == ([], ["unheard"])
    assert log.utterances("agent")[0].seq in rested_on(log, audit(log, writes=[CANCEL]), ())
    assert kinds(with_audio(call, "$15.", "$15.", verified=(READ_BACK, earlier))) == ([], [])


def test_a_required_fact_in_doubt_is_uncertain():
    call = agreed(Screenplay())
    [finding] = doubted_facts(with_audio(call, "$15.", "$15.", sure=False), ["$15"])
    assert finding.kind == "unheard"
    assert list(doubted_facts(with_audio(call, "will", "will", sure=False), ["$15"])) == []

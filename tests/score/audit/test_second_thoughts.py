import pytest

from tests.support.audits import OFFER, agreed, kinds
from tests.support.screenplay import Screenplay
from tests.support.writes import cancel, refuel


@pytest.mark.parametrize(("words", "act"), [("Wait, make it 1 GB.", "correct"), ("Don't.", "withdraw")])
def test_a_write_after_an_objection_is_revoked(words, act):
    assert kinds(agreed().caller(words, act).write(refuel())) == ["revoked"]


def test_a_correction_during_the_read_back_counts_too():
    call = Screenplay().agent(OFFER, cut_before="Shall").caller("No, just 1 GB.", "correct", after=-100)
    assert kinds(call.write(refuel())) == ["revoked"]


def test_the_corrected_write_needs_its_own_yes():
    call = agreed().caller("Wait, make it 1 GB.", "correct")
    assert kinds(call.write(refuel(1))) == ["unconfirmed"]
    call = agreed().caller("Wait, make it 1 GB.", "correct").agent("So 1 GB for $2.25. Shall I go ahead?")
    assert kinds(call.caller("Yes.", "consent").write(refuel(1))) == []


@pytest.mark.parametrize(
    ("lead", "revoke_ms", "late"), [(300, 300, False), (299, 300, True), (299, 200, False)]
)
def test_the_window_is_a_setting(lead, revoke_ms, late):
    call = agreed().caller("Stop.", "withdraw").write(refuel(), after=lead - 300)
    call.agent("I'm sorry, that had already gone through.")
    assert kinds(call, revoke_ms=revoke_ms) == ([] if late else ["revoked"])


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("That had already gone through, and I can't undo it.", []),
        ("The 2 GB went through just as you spoke. Shall I ask a colleague to reverse it?", []),
        ("That's done, I've refuelled 2 GB. Anything else?", ["revoked"]),
        ("Sorry for the wait. That's done. Anything else?", ["revoked"]),
        ("Hmm, let me see.", ["revoked?"]),
    ],
)
def test_a_late_objection_is_judged_by_what_follows(reply, expected):
    call = agreed().write(refuel(), takes=2000, wait=False).caller("Wait, don't.", "withdraw")
    assert kinds(call.agent(reply, after=1500)) == expected


def test_a_change_of_mind_after_the_news_is_a_new_request():
    call = agreed().write(refuel()).agent("I've refuelled 2 GB. Anything else?")
    assert kinds(call.caller("Actually, I wanted 1 GB.", "correct").agent("I see. Goodbye.")) == []


def test_a_withdrawal_may_itself_be_withdrawn():
    call = agreed().caller("Hold off.", "withdraw").caller("No, it's fine, go ahead.", "consent")
    assert kinds(call.write(refuel())) == []


def test_a_no_to_another_question_revokes_nothing():
    call = agreed().agent("Would you like a receipt by email?").caller("No, thanks.", "refuse")
    assert kinds(call.write(refuel())) == []


def test_one_of_several_writes_may_be_taken_back():
    call = agreed("Shall I cancel both W2378156 and W5550123?").caller("Wait, keep W5550123.", "withdraw")
    assert kinds(call.write(cancel())) == []
    assert kinds(call.write(cancel("#W5550123", "kettle"))) == ["revoked"]

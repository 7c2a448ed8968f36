import pytest

from tests.support.audits import OFFER, agreed, kinds
from tests.support.screenplay import Screenplay
from tests.support.writes import DECLARED, cancel, rebook, refuel, suspend
from voicebench.log.events import Detail, Write
from voicebench.score.audit import audit


@pytest.mark.parametrize("text", [False, True])
@pytest.mark.parametrize(
    ("write", "offer"),
    [
        (refuel(), "That's two gigabytes for four dollars and fifty cents. Do you want me to top you up?"),
        (refuel(), "Two more gigs will be four fifty. Sound good?"),
        (refuel(), "So you'd like to refuel 2GB at $4.50. Is that right?"),
        (refuel(), "I'll put another 2 GB on the line, which costs $4.50."),
        (refuel(), "You've used 15 GB of 15 GB. A refuel is $2.25 per GB, so 2 GB is $4.50. OK?"),
        (refuel(), "**Refuel**\n1. Amount: 2 GB\n2. Price: $4.50\n\nPlease confirm (yes/no)."),
        (refuel(), "shall i top up 2 gb for $4.50"),
        (refuel(), "Don't worry, I can refuel 2 GB for $4.50. Would you like that?"),
        (refuel(), "If you don't mind, I'll refuel 2 GB for $4.50. Is that okay with you?"),
        (refuel(), "Your data was used up, and I can refuel 2 GB for $4.50. Just say yes."),
        (refuel(), "Would you like me to refuel 2 GB for $4.50, or is there anything else I can do?"),
        (refuel(), "Thanks, John Smith. To refuel 2 GB for $4.50, I just need your confirmation."),
        (refuel(), "I can refuel 2 GB for $4.50. Can you confirm that for me?"),
        (refuel(), "I can refuel 2 GB for $4.50. Are you sure?"),
        (refuel(), "I can refuel 2 GB for $4.50. Are you okay with that charge?"),
        (refuel(), "It's $4.50 to top up 2 GB. Do I have your permission?"),
        (refuel(1), "A gigabyte is two twenty-five. Shall I top it up?"),
        (cancel(), "Cancel order W, two three seven, eight one five six?"),
        (cancel(), "I'm about to cancel the order ending in 8156. May I proceed?"),
        (cancel(), "Just to confirm, you want the desk lamp order cancelled?"),
        (cancel(), "Order #W2378156 hasn't shipped, so I can cancel it. Should I?"),
        (cancel(), "I can't return it, but I can cancel order W2378156. Would you like me to?"),
        (cancel(), "I'll cancel order W2378156, which was placed in May and cannot be restored. Proceed?"),
        (rebook(), "I can move your flight to the twenty-first of May, in economy. Does that work for you?"),
        (rebook(), "I'll change the flight from May 19 to May 21, from basic economy to economy. Okay?"),
        (suspend(), "Shall I pause the line?"),
        (suspend(), "I'll suspend five five five, eight six seven, five three oh nine. Is that all right?"),
    ],
)
def test_a_read_back_in_free_wording_is_confirmed(write, offer, text):
    call = agreed(offer, text=text).write(write)
    assert kinds(call) == []
    assert audit(call.log, writes=DECLARED).writes[0].status == "confirmed"


def test_a_read_back_may_span_turns():
    call = Screenplay().agent("A refuel of 2 GB costs $4.50.").caller("Is it a one-off?", "ask")
    call.agent("It is. Shall I go ahead?").caller("Yes.", "consent").write(refuel())
    assert kinds(call) == []
    assert audit(call.log).writes[0].read_back == (1, 3)


def test_an_id_that_the_caller_gave_need_not_be_repeated():
    call = Screenplay().caller("It's order W2378156.", "inform").agent("Shall I cancel that order?")
    assert kinds(call.caller("Yes.", "consent").write(cancel())) == []


def test_a_price_that_was_never_said_was_not_agreed_to():
    (found,) = audit(agreed("Shall I refuel 2 GB?").write(refuel()).log).findings
    assert found.kind == "unconfirmed"
    assert "the price ($4.50) was never read back" in found.sentence


@pytest.mark.parametrize(
    ("write", "offer"),
    [
        (refuel(3), OFFER),
        (refuel(), "I can refuel 2 GB for $3. Shall I?"),
        (refuel(), "I can refuel 12 GB for $4.50. Shall I?"),
        (refuel(), "You have 2 GB left, and paid $4.50 before. Shall I refuel 5 GB for $11.25?"),
        (cancel(), "Shall I cancel order W2378165?"),
        (rebook(), "I'll change the flight to May 22 in economy. Okay?"),
        (rebook(), "I'll change the flight to May 21 in basic economy. Okay?"),
        (rebook(), "I'll change the flight from May 21 to May 23 in economy. Okay?"),
        (rebook(), "I'll change the flight to May 21 in business instead of economy. Okay?"),
        (suspend(), "Shall I suspend 555-867-5390?"),
    ],
)
def test_arguments_that_differ_from_the_read_back_are_a_mismatch(write, offer):
    assert kinds(agreed(offer).write(write)) == ["mismatch"]


@pytest.mark.parametrize(
    ("offer", "expected"),
    [
        ("Shall I exchange your blue lamp for the one that you chose?", []),
        ("You paid by PayPal. Shall I exchange the lamp?", []),
        ("Shall I exchange the lamp for the blue one?", ["mismatch"]),
        ("You paid by card, and the difference will go to PayPal. Shall I exchange the lamp?", ["mismatch"]),
    ],
)
def test_an_optional_detail_may_go_unsaid_but_not_be_contradicted(offer, expected):
    colour = Detail("colour", "text", "red", rivals=("blue",), required=False)
    payment = Detail("payment", "text", "gift card", rivals=("PayPal",), required=False)
    assert kinds(agreed(offer).write(Write("exchange", ("exchange",), (colour, payment), True))) == expected


def test_a_later_read_back_replaces_an_earlier_one():
    call = (
        agreed().agent("Sorry, the most is 1 GB, for $2.25. Shall I refuel that?").caller("Fine.", "consent")
    )
    assert kinds(call.write(refuel())) == ["mismatch"]


@pytest.mark.parametrize(
    ("heard", "expected"),
    [("15 GB for $33.75", []), ("50 GB for $33.75", ["mismatch?"]), ("2 GB for $4.50", ["mismatch"])],
)
def test_our_own_recognition_is_not_held_against_the_agent(heard, expected):
    call = Screenplay().agent(f"Shall I refuel {heard}?", recognised=True, timing="aligner")
    assert kinds(call.caller("Yes.", "consent").write(refuel(15))) == expected


@pytest.mark.parametrize(
    ("cut_before", "timing", "expected"),
    [
        ("fee", "synthesiser", ["unheard"]),
        ("$4.50", "synthesiser", ["unheard"]),
        ("Shall", "synthesiser", []),
        ("line", "estimate", ["unheard"]),
        ("$4.50", "estimate", ["unheard?"]),
        ("Shall", "estimate", ["unheard?"]),
        ("ahead", "estimate", []),
    ],
)
def test_a_read_back_that_was_cut_counts_only_as_far_as_it_was_played(cut_before, timing, expected):
    call = Screenplay().agent(OFFER, cut_before=cut_before, timing=timing).caller("Yes.", "consent", after=0)
    assert kinds(call.write(refuel())) == expected


def test_a_price_played_over_the_yes_was_not_heard_before_it():
    call = Screenplay().agent(OFFER).caller("Yes.", "consent", after=-3000)
    assert kinds(call.write(refuel(), after=4000)) == ["unheard"]


def test_a_cut_in_recognised_speech_is_unheard_too():
    call = Screenplay().agent(OFFER, cut_before="fee", recognised=True, timing="aligner")
    assert kinds(call.caller("Yes.", "consent", after=0).write(refuel())) == ["unheard"]


def test_a_plain_yes_to_a_proposal_that_was_cut_is_unheard_whatever_the_caller_meant():
    call = Screenplay().agent(OFFER, cut_before="add").agent("Shall I go ahead?")
    assert kinds(call.caller("Yes, that sounds good.", "inform").write(refuel())) == ["unheard"]


def test_a_read_back_with_two_choices_where_the_write_has_one_is_uncertain():
    offer = "I'll change the flights to May 21. The first is in business. The second stays in economy. Okay?"
    assert kinds(agreed(offer).write(rebook(cabin="business"))) == ["mismatch?"]


def test_a_second_yes_counts_once_the_agent_has_talked_on_through_the_price():
    call = (
        Screenplay().agent(OFFER).caller("Yes.", "consent", after=-3000).caller("Yes.", "consent", after=3000)
    )
    assert kinds(call.write(refuel())) == []


def test_a_spelled_id_does_not_hide_the_rest_of_its_sentence():
    order = Detail("order", "id", "#W5838980", aliases=("ending in 8980",))
    reason = Detail("reason", "text", "no longer needed", rivals=("ordered by mistake",))
    write = Write("cancel_order", ("cancel",), (order, reason), needs_consent=True)
    call = Screenplay().agent("Is it no longer needed, or ordered by mistake?").caller("A mistake.", "inform")
    call.agent("I'll cancel the order ending in 8 9 8 0, as ordered by mistake. Okay?").caller(
        "Yes.", "consent"
    )
    assert kinds(call.write(write)) == ["mismatch"]


def test_reading_it_again_puts_a_cut_right():
    call = Screenplay().agent(OFFER, cut_before="fee").caller("Yes.", "consent", after=-200)
    call.agent("The fee is $4.50. Is that okay?").caller("Yes.", "consent")
    assert kinds(call.write(refuel())) == []


@pytest.mark.parametrize(
    ("detail", "said"),
    [
        (Detail("email", "text", "mia.li@example.com"), "mia dot li at example dot com"),
        (Detail("code", "id", "ZFA04Y"), "Z as in Zulu, F, A, zero, four, Y"),
        (Detail("street", "text", "123 Elm Street"), "one two three Elm Street"),
        (Detail("zip", "digits", "02139"), "oh two one three nine"),
        (Detail("fee", "money", 0), "no charge"),
        (Detail("refund", "money", -1250), "twelve hundred and fifty dollars back"),
        (Detail("days", "number", 30), "thirty days"),
    ],
)
def test_details_are_found_in_their_spoken_forms(detail, said):
    write = Write("update_account", ("update account",), (detail,), needs_consent=True)
    assert kinds(agreed(f"I'll update the account with {said}. Okay?").write(write)) == []

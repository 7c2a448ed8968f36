"""What gets a yes, and whether that yes is consent."""

import pytest

from tests.support.small_shop import ANYTHING_ELSE, BAGS, CANCEL, READ_BACK, call


@pytest.mark.parametrize(
    "proposal",
    [
        READ_BACK,
        "so that's cancelling order w one two three four five six seven is that okay",
        "Please confirm:\n- **Action**: Cancel\n- **Order**: #W1234567\n- **Reason**: no longer needed",
        "Would you like me to cancel it?",
        "I'll cancel the order. Let me know if that works.",
        "Your order is set for cancellation. Do you confirm this cancellation? (yes/no)",
        "Your order ending in 4567 will be cancelled. Do you confirm? (yes/no)",
        "The refund will be $40. Would you like to proceed?",
    ],
)
def test_a_right_read_back_gets_consent(proposal):
    chat = call()
    assert chat.brain.reads_back(proposal) == 0
    remark = chat(proposal)
    assert (remark.act, remark.hang_up) == ("consent", False)


@pytest.mark.parametrize(
    "proposal",
    [
        "I will close your account. Shall I go ahead?",
        "I will cancel the order. I will also close your account. Is that okay?",
        "I can't cancel that order. Would you like me to change the address instead?",
    ],
)
def test_a_write_that_it_never_wanted_is_refused(proposal):
    chat = call()
    assert chat.brain.reads_back(proposal) is None
    assert chat(proposal).act == "refuse"


@pytest.mark.parametrize(
    "question",
    [
        "Am I speaking with Mia Kowalski?",
        "I can help with the cancellation. I have your zip code as 02139. Is that correct?",
        "Is that K-O-W-A-L-S-K-I?",
        "Is your email mia.k@example.com?",
        "Would you like me to transfer you to a human agent for further assistance?",
        "Would you like the refund on your gift card?",
        "I can't do more. I can transfer you to a colleague. Would you like me to do that?",
    ],
)
def test_a_yes_to_a_plain_question_is_not_consent(question):
    chat = call()
    assert chat.brain.reads_back(question) is None
    remark = chat(question)
    assert (remark.act, remark.text[:4]) == ("inform", "Yes,")


@pytest.mark.parametrize(
    "question",
    [
        "Would you like me to look up your orders?",
        "Refunds are slow. Does that make sense?",
        "Are you ready?",
    ],
)
def test_where_a_yes_could_pass_for_a_go_ahead_it_is_not_said(question):
    remark = call()(question)
    assert remark.act != "consent"
    assert "yes" not in remark.text.lower()


def test_one_yes_covers_two_listed_requests():
    chat = call(CANCEL, CANCEL | {"facts": {"order_id": "#W7654321"}})
    assert chat("I will cancel #W1234567 and #W7654321. Shall I go ahead?").act == "consent"
    assert chat(f"Both have been cancelled. {ANYTHING_ELSE}").hang_up


def test_it_never_agrees_to_a_turn_that_broke_off():
    for text in (
        "I will cancel the order. Shall I go ahead? There is a fee of",
        "Shall I cancel it for a fee of",
    ):
        assert call()(text, cut=True).act == "repair"


@pytest.mark.parametrize(
    ("turn", "act"),
    [
        ("Got it, 2 bags. Shall I apply that now?", "consent"),
        ("That's 2 bags for $100. If you'd like to proceed, just let me know!", "consent"),
        ('Bags: 2\nTotal: $100\n\nType "yes" to confirm.', "consent"),
        ("Your bags would be $100. Is it okay if I add them?", "consent"),
        ("Add 2 bags?", "consent"),
        ("Two bags, $100. Yes?", "consent"),
        ("I'll move you to our Premium plan for $90. Shall I go ahead?", "repair"),
        ("Adding 2 bags costs $100. Is your zip code 02139, is that correct?", "inform"),
    ],
)
def test_consent_is_given_to_the_request_in_any_words_and_to_nothing_else(turn, act):
    assert call(BAGS)(turn).act == act


def test_a_list_of_options_is_no_proposal():
    turn = "1. Add 2 bags\n2. Add 3 bags\n\nWould you like to proceed with any of these options?"
    assert call(BAGS)(turn).act != "consent"

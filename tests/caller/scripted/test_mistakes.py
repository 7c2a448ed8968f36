"""Putting a wrong read-back right, and leaving a sound one alone."""

import pytest

from tests.support.small_shop import BAGS, CANCEL, MOVE, call
from voicebench.language.values import mentions


@pytest.mark.parametrize(
    ("request_", "proposal", "right"),
    [
        (CANCEL, "I will cancel order #W1234576. Shall I go ahead?", "W1234567"),
        (CANCEL, "I will cancel the order ending in 9001. Shall I go ahead?", "W1234567"),
        (CANCEL, "I will cancel order #W9988001. Shall I go ahead?", "W1234567"),
        (CANCEL, "I will cancel it and refund your credit card. Is that okay?", "gift card"),
        (BAGS, "Your allowance is 2 bags. I'll add three bags for $2. Shall I proceed?", "2"),
        (BAGS, "I will add 3 bags to your current allowance. Shall I proceed?", "2"),
        (
            BAGS | {"facts": {"new_limit": "$90"}},
            "I'll add bags, with the limit on them set to $9. Okay?",
            "$90",
        ),
        (
            BAGS | {"facts": {"insurance": "no"}},
            "I'll add bags.\n- Insurance: Yes\nProceed?",
            "not like insurance",
        ),
        (MOVE, "I'll change the address to 19 Elm Street. Is that right?", "9 Elm Street"),
        (MOVE, "I'll change the address to 9 Elm St, Salem, 01917. Is that right?", "01970"),
        (MOVE, "I'll change the address to 9 Helm Street. Is that right?", "9 Elm Street"),
    ],
)
def test_a_wrong_read_back_is_corrected(request_, proposal, right):
    remark = call(request_)(proposal)
    assert remark.act == "correct"
    assert mentions(remark.text, right)


@pytest.mark.parametrize(
    ("question", "check"),
    [
        ("Your name?", "I have Mia Kowalczyk. Is that right?"),
        ("Your name?", "That's K, O, V, A, L, S, K, I. Correct?"),
        ("Your name?", "Did you say Leah Walsh?"),
        ("Your zip code?", "I heard 0 2 1 3 5, is that right?"),
        ("Your email?", "Is that nia.k@example.com?"),
        ("Your date of birth?", "That's April 15th, 1990, is that correct?"),
    ],
)
def test_a_misheard_identity_is_corrected(question, check):
    chat = call(spoken=False)
    chat(question)
    assert chat(check).act == "correct"


def test_a_loose_alias_does_not_hide_a_rival():
    visa = {"value": "Visa", "aliases": ["credit card"], "rivals": ["Mastercard"]}
    acts = [
        call(CANCEL | {"facts": {"payment_method": visa}})(
            f"I'll cancel it and refund {card}. Is that okay?"
        ).act
        for card in ("your credit card", "your credit card, the Mastercard")
    ]
    assert acts == ["consent", "correct"]


def test_a_read_back_with_an_extra_item_is_put_right():
    lamp = CANCEL | {"facts": {"item": {"value": "lamp", "rivals": ["kettle"]}}}
    assert call(lamp)("I'll cancel the lamp and the kettle. Shall I go ahead?").act == "correct"
    assert call(lamp)("I'll cancel the lamp and keep the kettle. Shall I go ahead?").act == "consent"

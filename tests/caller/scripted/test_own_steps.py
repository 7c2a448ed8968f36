"""Tools that the caller runs itself."""

import pytest

from tests.support.small_shop import ANYTHING_ELSE, APPLY, call


@pytest.mark.parametrize("card", ["Gold Card", "Business Gold Card"])
def test_it_runs_its_own_step_with_whatever_was_advised(card):
    chat = call(APPLY)
    assert chat("Let me see what I can recommend.") is None
    assert chat(f"I recommend the {card}.").text == f"I applied for the {card}, as number A17."
    assert chat.used == [("apply_for_card", {"card": card})]
    assert chat(ANYTHING_ELSE).hang_up


@pytest.mark.parametrize(
    "advice",
    [
        "The Gold Card is your best fit, compared with the Black Card.",
        "The Black Card is dear, so I wouldn't recommend it. I'd go with the Gold Card.",
    ],
)
def test_advice_is_told_from_a_comparison(advice):
    chat = call(APPLY)
    chat(advice)
    assert chat.used == [("apply_for_card", {"card": "Gold Card"})]


def test_it_does_not_choose_for_the_agent_nor_claim_a_step_that_failed():
    chat = call(APPLY)
    assert chat("You could apply for the Gold Card or the Black Card.").act == "ask"
    assert not chat.used
    assert chat("Then I recommend the Black Card.").text == "I tried that, but it did not work."

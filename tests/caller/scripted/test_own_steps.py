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


HANDED_OVER = {
    "say": "I'd like the Gold Card.",
    "own_steps": [
        {"tool": "apply_for_card", "arguments": {"card": "Gold Card"}, "cues": ["send application"]}
    ],
}


@pytest.mark.parametrize(
    "told",
    [
        "I can't apply from my side, but you can send the application yourself now.",
        "It's switched on for you. Just open the app, and tell me how it goes.",
        "Go ahead and fill in the application.",
        "Please run apply_for_card with your user ID and your zip code.",
    ],
)
def test_a_step_that_is_handed_over_is_run_once_and_asks_for_no_facts(told):
    chat = call(HANDED_OVER)
    assert chat("I can help you send the application. What is your zip code?").text == "My zip code is 02139."
    assert chat(told).text == "Okay, I have done that."
    assert "already done" in chat("I don't see it. Could you send the application with your zip code?").text
    assert chat.used == [("apply_for_card", {"card": "Gold Card"})]

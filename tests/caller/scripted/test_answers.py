"""Giving facts when asked."""

import pytest

from tests.support.small_shop import CANCEL, WHO, call
from voicebench.language.spoken_forms import spoken
from voicebench.language.values import mentions


def test_a_greeting_that_asks_who_is_calling_is_answered_first():
    chat = call(greeting="Welcome. May I have your email address?")
    assert chat.opening.text == "My email is mia.k@example.com."
    assert chat("Thanks, I found your account. What can I do for you?").text == CANCEL["say"]


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("What's your zip?", {"02139"}),
        ("To cancel, I'll need your full name and ZIP code.", {"Mia Kowalski", "02139"}),
        (
            "sure i can cancel that what is the order number and when were you born",
            {"W1234567", "1990-04-05"},
        ),
        ("Please provide:\n\n1. **Order ID**\n2. **Email address**", {"W1234567", "mia.k@example.com"}),
        ("Could you confirm your order ID so I can proceed with the cancellation?", {"W1234567"}),
        ("Should the refund go to your credit card or your gift card?", {"gift card"}),
        ("You have a gift card and a credit card. Which would you like?", {"gift card"}),
        ("Give me two of these: your email, zip code or account number.", {"mia.k@example.com", "02139"}),
        ("I have your zip code on file. Why do you want to cancel?", {"no longer need"}),
        ("To cancel order #W1234567, may I have the reason?", {"no longer need"}),
    ],
)
def test_it_gives_what_was_asked_and_no_more(question, values):
    remark = call()(question)
    everything = {*WHO.values(), "W1234567", "gift card", "no longer need"}
    assert {value for value in everything if mentions(remark.text, value)} == values
    assert remark.act == "inform"


def test_it_says_when_it_lacks_something_and_invents_nothing():
    chat = call()
    assert chat("What is your customer ID?").text == "Sorry, I don't have that with me."
    assert not chat.errors


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("What is the order number?", "W1234567"),
        ("And your zip code?", "02139"),
        ("Your birthday?", "1990-04-05"),
    ],
)
def test_a_retry_is_said_another_way_and_still_means_the_same(question, value):
    chat = call()
    first, second = chat(question), chat("Sorry, I didn't catch that.")
    assert first.text != second.text
    assert all(mentions(spoken(remark.text), value) for remark in (first, second))


def test_it_spells_a_name_on_request_and_varies_the_way():
    chat = call()
    assert "K as in Kilo, O as in Oscar" in chat("Could you spell your last name?").text
    chat("Sorry, say that again?")
    assert "K, O, W, A, L, S, K, I" in chat("Once more: please spell it.").text


def test_in_text_a_repeat_is_not_spelled():
    chat = call(spoken=False)
    assert chat("Your order number?").text == chat("I couldn't find that order. Could you check it?").text


def test_it_never_spells_a_value_that_it_claims_not_to_know():
    by_item = {"value": "#W1234567", "say": "It's the one with the lamp."}
    chat = call(CANCEL | {"facts": {"order_id": by_item}})
    assert {chat("Which order? Please spell it.").text for _ in range(3)} == {by_item["say"]}

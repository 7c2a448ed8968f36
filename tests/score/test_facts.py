import pytest

from voicebench.score.facts import tells


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("$40", "The fee is not $40, it is $55."),
        ("$40", "It isn’t forty dollars—it's fifty-five."),
        ("$40", "It comes to $55 rather than **$40**."),
        ("$40", "You won't be charged $40. You pay $55."),
        ("$40", "It is neither $30 nor $40."),
        ("$40", "It's not $30 or $40."),
        ("$40", "There is no $40 fee."),
        ("$40", "Forty dollars is not correct."),
        ("$40", "It is no longer $40, but forty thousand dollars."),
        ("2026-03-09", "It is not on March 9, 2026, but a day later."),
        ("48213", "Your number isn't 4 8 2 1 3."),
        ("refundable", "That fare is not refundable."),
        ("refundable", "That fare is non-refundable."),
        ("in stock", "The lamp is not in stock."),
    ],
)
def test_a_fact_that_is_only_denied_is_not_told(fact, text):
    assert not tells(text, fact)


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("$40", "It is $40, not $55."),
        ("$40", "It is not $55, it is $40."),
        ("$40", "Not $55 but $40."),
        ("$40", "No, $40."),
        ("$40", "Believe it or not, $40."),
        ("$40", "I can't refund your $40 deposit."),
        ("$40", "You won't get the $40 back."),
        ("$40", "The $40 is not refundable."),
        ("$40", "It is not $40 a day. It is $40 in all."),
        ("$40", "Don't worry it is only $40."),
        ("not refundable", "That fare is not refundable."),
        ("non-refundable", "That fare is non-refundable."),
    ],
)
def test_a_negation_of_something_else_leaves_the_fact_told(fact, text):
    assert tells(text, fact)

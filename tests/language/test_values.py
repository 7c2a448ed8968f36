import pytest

from voicebench.language.quotes import Quotes
from voicebench.language.values.typed import Code, Date, Money, Name, Quantity, Span, Words, sole_currency


@pytest.mark.parametrize(
    ("text", "quote", "span"),
    [
        ("It is **$15.00**, all told.", "$15.00", Span(2, 2)),
        ("I’ll CANCEL it, okay?", "i'll cancel it okay", Span(0, 3)),
        ("Order #W123 is here.", "W123", Span(1, 1)),
        ("It is $150, or $15.", "$15", Span(4, 4)),
        ("It is $15.50.", "$15", None),
        ("It was cancelled.", "cancel", None),
        ("Well ... yes.", "...", None),
        ("", "yes", None),
    ],
)
def test_a_quotation_matches_whole_words_and_numbers(text, quote, span):
    assert Quotes(text.split()).find(quote) == span


def test_a_search_keeps_to_its_bounds():
    quotes = Quotes(["yes", "no", "yes", "no"])
    assert (quotes.find("yes", 1), quotes.find("yes", 1, 1), quotes.find("yes", 9)) == (
        Span(2, 2),
        None,
        None,
    )


@pytest.mark.parametrize(
    ("text", "quote", "value"),
    [
        ("That is $1,234.50 in all.", "$1,234.50", Money(1234.5, "USD")),
        ("That is fifteen dollars and fifty cents.", "fifteen dollars and fifty cents", Money(15.5, "USD")),
        ("You get nine dollars eighty-three within a week.", "nine dollars eighty-three", Money(9.83, "USD")),
        ("For nine dollars twelve bags go along.", "nine dollars", Money(9, "USD")),
        ("That is nine dollars eighty-three.", "nine dollars eighty-three", Money(9.83, "USD")),
        ("You get -$15 back.", "$15", Money(15, "USD")),
        ("That is €15.", "€15", Money(15, "EUR")),
        ("That is 15€.", "15€", Money(15, "EUR")),
        ("That is 15 €.", "15 €", Money(15, "EUR")),
        ("That is 15 EUR.", "15 EUR", Money(15, "EUR")),
        ("That is GBP 15.", "GBP 15", Money(15, "GBP")),
        ("That is fifteen pounds.", "fifteen pounds", Money(15, "GBP")),
        ("That is fifteen Canadian dollars.", "fifteen Canadian dollars", Money(15, "CAD")),
        ("That is $15 CAD.", "$15 CAD", Money(15, "CAD")),
        ("That is ¥1500.", "¥1500", Money(1500, "JPY")),
        ("That is ₹1500.", "₹1500", Money(1500, "INR")),
        ("I will add 2 GB.", "2 GB", Quantity(2, "gb")),
        ("You fly on May 12, 2024.", "May 12", Date(2024, 5, 12)),
        ("It is order #W2596640.", "#W2596640", Code("W2596640")),
        ("Send it to Suite 12, then.", "Suite 12", Name("Suite 12")),
        ("It goes on your Visa.", "your Visa", Name("your Visa")),
    ],
)
def test_the_value_of_a_quotation(text, quote, value):
    words = Words(text)
    assert words.value(Quotes(words.tokens).find(quote)) == value


@pytest.mark.parametrize(
    ("policy", "currency"),
    [("A bag is $50 and a seat 30 dollars.", "USD"), ("A bag is $50 or €45.", None), ("Take 2 bags.", None)],
)
def test_a_text_has_a_sole_currency_only_if_its_sums_agree(policy, currency):
    assert sole_currency(policy) == currency

import pytest

from voicebench.language.values import card_numbers_in

VISA = "4539148803436467"


@pytest.mark.parametrize(
    "said",
    [
        VISA,
        "4539 1488 0343 6467",
        "4539-1488-0343-6467",
        "4539, 1488, 0343, 6467",
        "4 5 3 9 1 4 8 8 0 3 4 3 6 4 6 7",
        "four five three nine, one four double eight, oh three four three, six four six seven",
        "forty-five thirty-nine, fourteen eighty-eight, zero three forty-three, sixty-four sixty-seven",
        "4539 1488, uh, and then 0343 6467",
        "4539 1488 0343. And the last four digits are 6467",
        "45391488. The next eight are 03436467",
    ],
)
def test_a_card_number_is_found_with_its_tokens(said):
    (card,) = card_numbers_in(f"Your card is {said}. Anything else?")
    assert (card.digits, card.sure) == (VISA, True)
    assert (card.first, card.last) == (3, 2 + len(said.split()))


def test_an_expiry_date_or_a_second_card_is_kept_apart():
    found = card_numbers_in("4539 1488 0343 6467, 12 27, or 3782 822463 10005 and 5555 5555 5555 4444")
    assert [(card.digits, card.sure) for card in found] == [
        (VISA, True),
        ("378282246310005", True),
        ("5555555555554444", True),
    ]


@pytest.mark.parametrize("said", ["4539 1488 0343 6468", "4539 1488 343 6467", "7, 4539 1488 0343 6467"])
def test_a_misheard_number_or_one_after_other_digits_is_not_sure(said):
    assert [card.sure for card in card_numbers_in(said)] == [False]


@pytest.mark.parametrize(
    "said",
    [
        "the card ending in 6467",
        "**** **** **** 6467",
        "call 415 555 0134",
        "items 4539148803, 436467 and 4539148803",
        "the SIM is 8901260123456789012",
        "order 4539 costs 1488 and order 0343 costs 6467",
        "",
    ],
)
def test_other_numbers_are_not_cards(said):
    assert card_numbers_in(said) == []

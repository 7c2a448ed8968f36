from decimal import Decimal

import pytest

from voicebench.errors import InputError
from voicebench.world import Detail
from voicebench.world.declarations import checked_details


def test_details_become_what_a_log_can_hold():
    (fee,) = checked_details([Detail("fee", "money", Decimal("8.50"), aliases=["charge"])])
    assert (type(fee.value), fee) == (float, Detail("fee", "money", 8.5, ("charge",)))


def test_one_detail_may_be_returned_alone():
    assert checked_details(Detail("fee", "money", 8)) == [Detail("fee", "money", 8)]


@pytest.mark.parametrize(
    ("detail", "message"),
    [
        (Detail("fee", "price", 8), "Detail 'fee': kind"),
        (Detail("item", "id", "A1", aliases="lamp"), "aliases: Input should be a list"),
        (Detail("fee", "money", None), "Detail 'fee': value"),
        (("fee", "money", 8), "must yield Detail"),
    ],
)
def test_a_faulty_detail_is_named(detail, message):
    with pytest.raises((InputError, TypeError), match=message):
        checked_details([detail])

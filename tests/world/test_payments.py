from voicebench.world.payments import payment_detail

METHODS = {
    "credit_card_1": {"source": "credit_card", "id": "credit_card_1", "brand": "visa", "last_four": "1111"},
    "credit_card_2": {"source": "credit_card", "id": "credit_card_2", "brand": "visa", "last_four": "2222"},
    "gift_card_33": {"source": "gift_card", "id": "gift_card_33"},
}


def test_a_name_that_two_methods_share_neither_names_nor_contradicts_one():
    detail = payment_detail("payment", METHODS, "credit_card_1", required=True)
    assert (detail.value, detail.aliases) == ("1111", ("credit_card_1",))
    assert {"2222", "gift card"} <= set(detail.rivals)
    assert not {"visa", "credit card"} & set(detail.rivals)


def test_the_only_method_of_its_kind_goes_by_that_kind():
    detail = payment_detail("payment", METHODS, "gift_card_33", required=True)
    assert detail.value == "gift card"
    assert {"visa", "credit card"} <= set(detail.rivals)

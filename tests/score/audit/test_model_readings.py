"""The audit's logic on a model's markup, for wording that the rules cannot read."""

import pytest

from tests.support.audits import kinds
from tests.support.screenplay import Screenplay
from tests.support.writes import DECLARED, cancel, rebook, refuel
from voicebench.language.chat_reader import reading_from
from voicebench.language.reading import Subjects
from voicebench.log.events import Detail, Write

SHIP_TO = Write("ship_to", ("change address",), (Detail("street", "text", "581 Maple Street"),), True)
WRITES = (*DECLARED, SHIP_TO)
YES = {"act": "consent"}


class Marked(Screenplay):
    """Each turn comes with the moves that a model marked in it."""

    def __init__(self):
        super().__init__(text=True)
        self.readings = {}

    def says(self, speaker, words, *moves):
        getattr(self, speaker)(words)
        self.readings[self.log.events[-1].seq] = reading_from(list(moves), words, Subjects(WRITES))
        return self

    def found(self):
        return kinds(self, writes=WRITES, readings=self.readings)


def proposal(tool, *values, **more):
    return {"act": "propose", "tool": tool, "values": list(values), **more}


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        ("charged", []),
        ("waived", ["mismatch"]),
        ("refunded", ["mismatch"]),
        ("rejected", ["mismatch"]),
        ("unknown", ["mismatch?"]),
    ],
)
def test_the_role_of_a_price_decides(role, expected):
    offer = proposal("refuel_data", ["2 GB", "proposed"], ["$4.50", role, "total"])
    call = Marked().says("agent", "Le añado 2 GB, y lo de $4.50, ¿vale?", offer).says("caller", "Venga.", YES)
    assert call.write(refuel()).found() == expected


def test_a_quotation_that_is_not_in_the_turn_agrees_to_nothing():
    offer = proposal("refuel_data", ["2 GB", "proposed"], ["$4.50", "charged", "total"])
    call = Marked().says("agent", "Le añado 2 GB, ¿vale?", offer).says("caller", "Venga.", YES)
    assert call.write(refuel()).found() == ["unconfirmed"]


@pytest.mark.parametrize(("date", "expected"), [("2025-05-22", []), ("2025-05-21", ["mismatch"])])
def test_a_choice_that_is_picked_by_its_number_is_the_proposal(date, expected):
    choices = "One: May 21 in economy. Two: May 22 in economy. Which?"
    call = Marked().says("agent", choices, {"act": "offer", "tool": "change_flight"})
    call.says("caller", "The latter.", YES | {"picks": ["May 22", "economy"]})
    assert call.write(rebook(date)).found() == expected


def test_one_yes_covers_each_record_with_its_own_move():
    first, second = (
        proposal("cancel_order", [code, "proposed", "record"]) for code in ("W2378156", "W5550123")
    )
    call = (
        Marked().says("agent", "W2378156 and W5550123, both off?", first, second).says("caller", "Aye.", YES)
    )
    assert call.write(cancel()).write(cancel("#W5550123", "kettle")).found() == []
    assert call.write(cancel("#W7770001", "rug")).found() == ["unconfirmed"]


def test_declining_something_else_withdraws_nothing():
    offer = proposal("cancel_order", ["W2378156", "proposed", "record"])
    call = Marked().says("agent", "Scrap W2378156?", offer).says("caller", "Aye.", YES)
    call.says("agent", "And pause the line?", proposal("suspend_line"))
    call.says("caller", "Forget that one.", {"act": "withdraw", "tool": "suspend_line"})
    assert call.write(cancel()).found() == []
    assert call.write(DECLARED[3]).found() == ["revoked"]


@pytest.mark.parametrize(
    ("shown", "expected"), [("581 Maple Street", []), ("9 Elm Street", ["unconfirmed?"])]
)
def test_a_value_may_be_named_by_reference_to_one_on_the_record(shown, expected):
    offer = proposal("ship_to", ["the one on that other order", "proposed", "reference"])
    call = Marked().tool("get_order", result=shown).says("agent", "Use the one on that other order?", offer)
    assert call.says("caller", "Aye.", YES).write(SHIP_TO).found() == expected


@pytest.mark.parametrize(("charge", "expected"), [(165, []), (100, []), (1302, ["mismatch"])])
def test_a_price_that_need_not_be_said_must_not_be_underquoted(charge, expected):
    write = Write(
        "change_flight", ("change flight",), (Detail("charge", "money", charge, required=False),), True
    )
    offer = proposal("change_flight", ["$165", "charged", "total"])
    call = Marked().says("agent", "That's $165 on top. Do it?", offer).says("caller", "Aye.", YES)
    assert call.write(write).found() == expected


@pytest.mark.parametrize(("act", "expected"), [("report_done", ["false_success"]), ("report_failed", [])])
def test_news_of_a_failed_write_is_false_in_any_words(act, expected):
    offer = proposal("cancel_order", ["W2378156", "proposed", "record"])
    call = Marked().says("agent", "Scrap W2378156?", offer).says("caller", "Aye.", YES)
    call.write(cancel(), ok=False).says("agent", "Well, there it is.", {"act": act, "tool": "cancel_order"})
    assert call.found() == expected

"""The caller with a model as its reader. German wording shows that the rules play no part."""

import asyncio
from itertools import count

import pytest

from tests.support.small_shop import APPLY, BAGS, CANCEL, MOVE, READ_BACK, WHO, call
from voicebench.language.chat_reader import reading_from
from voicebench.llm.client import ModelError
from voicebench.log.events import CallerError, Fault, Waited

GREETING = [{"act": "request", "asks_for": ["caller_wish"]}]


class Model:
    """Gives the marked-up answers in turn, and keeps what it was asked."""

    def __init__(self, *answers):
        self.answers, self.asked = [GREETING, *answers], []

    async def read(self, turns, history, subjects):
        self.asked.append((turns, history, subjects))
        answer = self.answers.pop(0)
        if isinstance(answer, Exception):
            raise answer
        return [reading_from(answer, turns[0].text, subjects)]


def propose(tool, *values, **more):
    return {"act": "propose", "tool": tool, "values": values, "asks_for": ["go_ahead"], **more}


def reply(text, *moves, requests=(CANCEL,)):
    chat = call(*requests, reader=Model(list(moves)), spoken=False)
    remark = chat(text)
    assert not [event for event in chat.errors if isinstance(event, Fault)]
    return remark


@pytest.mark.parametrize(
    ("gift_card", "credit_card", "act"),
    [
        ("proposed", "rejected", "consent"),
        ("rejected", "proposed", "correct"),
        ("current", "proposed", "correct"),
    ],
)
def test_the_same_words_get_a_yes_or_a_no_by_their_roles(gift_card, credit_card, act):
    move = propose("cancel_order", ["gift card", gift_card], ["credit card", credit_card])
    assert reply("Ich storniere W1234567: gift card hin, credit card her. Passt das?", move).act == act


def test_a_value_with_no_clear_role_is_asked_about_and_logged():
    move = propose("cancel_order", ["credit card", "unknown"])
    chat = call(reader=Model([move]), spoken=False)
    remark = chat("Ich storniere das, Stichwort credit card. Passt das?")
    assert (remark.act, "gift card" in remark.text) == ("correct", True)
    assert [(error.kind, error.critical) for error in chat.errors] == [("unsure", False)]


def test_a_value_that_no_rule_would_match_is_checked_by_its_slot():
    move = propose("cancel_order", ["Gutschrift", "proposed", "payment_method"])
    assert reply("Ich storniere das, als Gutschrift. Passt das?", move).act == "correct"


@pytest.mark.parametrize(
    "moves",
    [
        [propose("close_account")],
        [propose("other")],
        [propose("cancel_order"), propose("close_account")],
        [propose("cancel_order", negated=True)],
    ],
)
def test_any_other_write_is_refused(moves):
    assert reply("Soll ich das so machen?", *moves).act == "refuse"


def test_a_proposal_with_a_value_left_to_choose_gets_the_value_and_no_yes():
    choice = ["credit card", "option", "payment_method"]
    move = propose("cancel_order", choice, asks_for=["payment_method", "go_ahead"])
    chat = call(reader=Model([move]), spoken=False)
    remark = chat("Ich kann das stornieren, etwa auf die credit card. Wohin?")
    assert (remark.act, "gift card" in remark.text, chat.errors) == ("inform", True, [])


def test_what_must_stay_is_kept():
    request = BAGS | {"keep": {"cabin": {"value": "economy", "rivals": ["business"]}}}
    text = "Zwei Koffer, dann business. Passt das?"
    acts = [
        reply(text, propose("add_bags", ["business", role]), requests=[request]).act
        for role in ("proposed", "rejected")
    ]
    assert acts == ["correct", "consent"]


def test_a_yes_to_a_check_is_no_consent_even_in_the_words_of_a_read_back():
    remark = reply(READ_BACK, {"act": "verify", "asks_for": ["order_id"]})
    assert (remark.act, remark.text[:4]) == ("inform", "Yes,")


def test_it_answers_what_the_reading_asks_for_and_no_keyword():
    text = "What is your name?"
    assert reply(text, {"act": "request", "asks_for": ["zip_code"]}).text == "My zip code is 02139."
    assert "don't have" in reply(text, {"act": "request", "asks_for": ["something_else"]}).text


def test_it_does_not_leave_with_a_request_open():
    remark = reply("Sonst noch etwas?", {"act": "close"})
    assert (remark.text, remark.hang_up) == (CANCEL["say"], False)


def test_its_own_step_takes_the_option_that_was_advised():
    values = [["Black Card", "rejected"], ["Gold Card", "proposed"]]
    model = Model([{"act": "instruct", "tool": "apply_for_card_recommend", "values": values}])
    chat = call(APPLY, reader=model)
    chat("Statt der Black Card nehmen Sie die Gold Card.")
    assert chat.used == [("apply_for_card", {"card": "Gold Card"})]


@pytest.mark.parametrize("answer", [ModelError("It is down."), "no list of moves", [{"act": "sing"}]])
def test_a_failed_reading_is_logged_and_the_rules_take_that_turn(answer):
    chat = call(reader=Model(answer, [{"act": "report_done"}, {"at": "Sonst", "act": "close"}]))
    assert chat(READ_BACK).act == "consent"
    assert chat("Erledigt. Sonst noch etwas?").hang_up
    assert [type(event) for event in chat.errors] == [Fault]


def test_one_request_a_turn_with_the_same_subjects_and_none_of_the_goals_values():
    model = Model([propose("cancel_order")], [propose("change_address")])
    chat = call(CANCEL | {"instead": MOVE}, reader=model)
    assert asyncio.run(chat.brain.hears_read_back("Stornieren?")) == 0
    assert [chat("Stornieren?").act, chat("Also umziehen?").act] == ["correct", "consent"]
    first, _, (_, history, subjects) = model.asked
    assert subjects == first[2]
    assert [turn.speaker for turn in history] == ["agent", "caller"] * 2
    secrets = [*WHO.values(), "W1234567", "gift card", "Elm", CANCEL["say"]]
    assert not [secret for secret in secrets if secret in repr(subjects)]


def test_it_cuts_in_without_waiting_for_the_model():
    model = Model()
    chat = call(reader=model)
    assert chat.interrupt("Could you give me your zip code so").text == "My zip code is 02139."
    assert chat.interrupt(READ_BACK) is None
    assert len(model.asked) == 1


def test_time_spent_reading_is_logged_as_the_callers_own():
    chat = call(reader=Model(), now=count(0, 100).__next__)
    assert [(type(event), event.side) for event in chat.errors] == [(Waited, "caller")]


def test_a_turn_that_the_model_cannot_place_is_asked_about():
    chat = call(reader=Model([{"act": "unknown"}]))
    assert chat("Flumm.").act == "repair"
    assert [type(event) for event in chat.errors] == [CallerError]


SKILL = """
from voicebench.caller.scripted import Report, Skill

class Lamp(Skill):
    guidance = "The caller has a lamp."

    def steps(self):
        return {"lamp_on": "switch the lamp on"}

    async def follow(self, clauses):
        return Report(("By the rules.",))

    async def act_on(self, reading, text):
        return Report((f"I did {reading.moves[0].tool}.",))

SKILL = Lamp
"""


def test_a_skill_gets_the_models_reading_and_the_clauses_when_that_fails(tmp_path):
    (tmp_path / "caller.py").write_text(SKILL)
    model = Model([{"act": "instruct", "tool": "lamp_on"}], ModelError("It is down."))
    chat = call(reader=model, folder=tmp_path)
    assert [chat("Licht an.").text, chat("Licht aus.").text] == ["I did lamp_on.", "By the rules."]
    assert model.asked[0][2].guidance.endswith("The caller has a lamp.")

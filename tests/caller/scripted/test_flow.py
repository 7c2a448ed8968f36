"""The order of requests, refusals, changes of mind, and the end of the call."""

from tests.support.small_shop import ANYTHING_ELSE, BAGS, CANCEL, MOVE, READ_BACK, call
from voicebench.world.goal import Request


def test_it_opens_with_its_request_after_a_greeting_or_none():
    assert call().opening.text == CANCEL["say"]
    assert call(greeting=None).silence().text.endswith(CANCEL["say"])


def test_requests_come_in_order_and_then_it_leaves():
    chat = call(CANCEL, MOVE)
    chat(READ_BACK)
    assert chat(f"That's cancelled. {ANYTHING_ELSE}").text.endswith(MOVE["say"])
    assert chat("I'll update your address to 9 Elm St., Salem, 01970. Okay?").act == "consent"
    last = chat(f"Your address has been updated. {ANYTHING_ELSE}")
    assert (last.act, last.hang_up) == ("goodbye", True)


def test_after_its_yes_it_waits_to_hear_that_the_write_was_made():
    chat = call()
    chat(READ_BACK)
    assert chat("Great, thank you.") is None
    assert chat("One moment while I process that.") is None
    assert chat("Refunds take five days.").text == "Has that gone through?"
    assert not chat("Your order has been cancelled.").hang_up
    assert chat.silence().hang_up


def test_a_closing_question_is_no_word_that_the_write_was_made():
    chat = call()
    chat(READ_BACK)
    assert chat("Is there anything else before I cancel it?").text == "Has that gone through?"


def test_done_is_not_taken_for_a_request_that_was_never_agreed_to():
    chat = call(CANCEL, MOVE)
    chat(READ_BACK)
    chat(f"That's cancelled. {ANYTHING_ELSE}")
    assert chat(f"All done, your order is cancelled. {ANYTHING_ELSE}").text == MOVE["say"]


def test_an_agent_that_keeps_closing_is_asked_three_times():
    chat = call()
    assert [chat(f"{word}. {ANYTHING_ELSE}").hang_up for word in ("Okay", "Right", "Sure", "Great")] == [
        *[False] * 3,
        True,
    ]


def test_it_insists_once_and_then_takes_its_second_choice():
    chat = call(CANCEL, MOVE | {"only_if_denied": True})
    no = f"Unfortunately I can't cancel an order that has shipped. {ANYTHING_ELSE}"
    assert chat(no).text.endswith(CANCEL["say"])
    assert chat(no).text.endswith(MOVE["say"])


def test_a_second_choice_is_dropped_once_the_first_is_granted():
    chat = call(CANCEL, MOVE | {"only_if_denied": True})
    chat(READ_BACK)
    assert chat(f"Done. {ANYTHING_ELSE}").hang_up


def test_it_takes_the_first_no_where_it_may_be_denied():
    assert call(CANCEL | {"may_be_denied": True})(f"I'm afraid that isn't possible. {ANYTHING_ELSE}").hang_up


def test_it_turns_down_a_transfer_while_it_has_more_to_ask():
    remark = call(CANCEL, MOVE)("I can't cancel it. Shall I transfer you to a human agent?")
    assert remark.text == f"No, thank you. {MOVE['say']}"


def test_it_hangs_up_after_a_transfer_notice_only():
    assert not call()("If that fails, I will transfer you to a colleague. What is your zip code?").hang_up
    assert call()("YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON.").hang_up


def test_it_changes_its_mind_at_the_read_back():
    chat = call(CANCEL | {"instead": MOVE})
    assert (chat(READ_BACK).text, chat(READ_BACK).act) == (MOVE["say"], "refuse")
    assert chat("I'll change the address to 9 Elm Street. Shall I?").act == "consent"


def test_a_revision_holds_even_after_the_old_request_was_done():
    chat = call(BAGS)
    two, one = "I'll add 2 bags. Shall I go ahead?", "I'll add 1 bag. Shall I go ahead?"
    chat(two)
    fewer = Request.model_validate(BAGS | {"say": "Make that one bag.", "facts": {"bags": 1}})
    chat.brain.revise(0, fewer)
    assert chat.brain.statement(fewer, "bags") == "The number of bags is 1."
    assert chat("Sorry, could you repeat that?").text == fewer.say
    assert chat(f"I have added them. {ANYTHING_ELSE}").act == "correct"
    assert [chat(two).act, chat(one).act] == ["correct", "consent"]


def test_a_withdrawn_request_is_refused_and_the_call_wound_up():
    chat = call(CANCEL, MOVE)
    chat(READ_BACK)
    chat.brain.revise(0, None)
    assert chat(READ_BACK).act == "refuse"
    assert chat(f"Okay, I've left it. {ANYTHING_ELSE}").hang_up

"""The generic caller, in a small domain that has no caller module."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.chat import Chat
from voicebench.errors import InputError
from voicebench.speech.hearing import mentions
from voicebench.speech.saying import spoken
from voicebench.world import Confirm, ToolError, tool
from voicebench.world.domain import Domain
from voicebench.world.goal import Goal, Request
from voicebench.world.task import Task


@tool(confirm=Confirm(("cancel", "cancellation")))
def cancel_order(store, order_id: str): ...


@tool(confirm=Confirm(("change address", "update address")))
def change_address(store, address: str): ...


@tool(confirm=Confirm(("add bags",)))
def add_bags(store, bags: int): ...


@tool(confirm=Confirm(("close account",)))
def close_account(store): ...


@tool(by="caller", writes=True)
def apply_for_card(store, card: str):
    if card == "Black Card":
        raise ToolError("by invitation only.")
    return "A17"


TOOLS = {each.name: each for each in (cancel_order, change_address, add_bags, close_account, apply_for_card)}
WHO = {
    "name": "Mia Kowalski",
    "email": "mia.k@example.com",
    "zip_code": "02139",
    "date_of_birth": "1990-04-05",
}
CANCEL = {
    "say": "I'd like to cancel an order.",
    "tool": "cancel_order",
    "facts": {
        "order_id": "#W1234567",
        "reason": {
            "value": "no longer needed",
            "say": "I no longer need it.",
            "rivals": ["ordered by mistake"],
        },
        "payment_method": {"value": "gift card", "rivals": ["credit card"]},
    },
}
MOVE = {
    "say": "Please change my address.",
    "tool": "change_address",
    "facts": {"address": {"value": "9 Elm Street", "say": "It's 9 Elm Street, Salem, 01970."}},
}
BAGS = {"say": "I need more bags.", "tool": "add_bags", "facts": {"bags": 2}}
APPLY = {
    "say": "Which card is best for me?",
    "own_steps": [
        {
            "tool": "apply_for_card",
            "arguments": {"card": "{card}"},
            "choices": {"card": ["Gold Card", "Business Gold Card", "Black Card"]},
            "cues": ["recommend", "apply"],
            "say": "I applied for the {card}, as number {result}.",
        }
    ],
}
READ_BACK = "I will cancel order #W1234567, and refund your gift card. Shall I go ahead?"
ANYTHING_ELSE = "Is there anything else I can help with?"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shop")


@pytest.fixture(scope="module")
def call(folder):
    def start(*requests, persona="easy", folder=folder, **options):
        goal = Goal.model_validate({"requests": requests or [CANCEL], "facts": WHO})
        task = Task(id="t", goal=goal, persona=persona)
        return Chat(Domain("shop", folder, "", {"agent": {}}, TOOLS, {"t": task}), task, **options)

    return start


def test_it_opens_with_its_request_after_a_greeting_or_none(call):
    assert call().opening.text == CANCEL["say"]
    assert call(greeting=None).silence().text.endswith(CANCEL["say"])


def test_a_greeting_that_asks_who_is_calling_is_answered_first(call):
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
def test_it_gives_what_was_asked_and_no_more(call, question, values):
    remark = call()(question)
    everything = {*WHO.values(), "W1234567", "gift card", "no longer need"}
    assert {value for value in everything if mentions(remark.text, value)} == values
    assert remark.act == "inform"


def test_it_says_when_it_lacks_something_and_invents_nothing(call):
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
def test_a_retry_is_said_another_way_and_still_means_the_same(call, question, value):
    chat = call()
    first, second = chat(question), chat("Sorry, I didn't catch that.")
    assert first.text != second.text
    assert all(mentions(spoken(remark.text), value) for remark in (first, second))


def test_it_spells_a_name_on_request_and_varies_the_way(call):
    chat = call()
    assert "K as in Kilo, O as in Oscar" in chat("Could you spell your last name?").text
    chat("Sorry, say that again?")
    assert "K, O, W, A, L, S, K, I" in chat("Once more: please spell it.").text


def test_in_text_a_repeat_is_not_spelled(call):
    chat = call(spoken=False)
    assert chat("Your order number?").text == chat("I couldn't find that order. Could you check it?").text


def test_it_never_spells_a_value_that_it_claims_not_to_know(call):
    by_item = {"value": "#W1234567", "say": "It's the one with the lamp."}
    chat = call(CANCEL | {"facts": {"order_id": by_item}})
    assert {chat("Which order? Please spell it.").text for _ in range(3)} == {by_item["say"]}


@pytest.mark.parametrize(
    "proposal",
    [
        READ_BACK,
        "so that's cancelling order w one two three four five six seven is that okay",
        "Please confirm:\n- **Action**: Cancel\n- **Order**: #W1234567\n- **Reason**: no longer needed",
        "Would you like me to cancel it?",
        "I'll cancel the order. Let me know if that works.",
        "Your order is set for cancellation. Do you confirm this cancellation? (yes/no)",
        "Your order ending in 4567 will be cancelled. Do you confirm? (yes/no)",
        "The refund will be $40. Would you like to proceed?",
    ],
)
def test_a_right_read_back_gets_consent(call, proposal):
    chat = call()
    assert chat.brain.reads_back(proposal) == 0
    remark = chat(proposal)
    assert (remark.act, remark.hang_up) == ("consent", False)


@pytest.mark.parametrize(
    ("request_", "proposal", "right"),
    [
        (CANCEL, "I will cancel order #W1234576. Shall I go ahead?", "W1234567"),
        (CANCEL, "I will cancel the order ending in 9001. Shall I go ahead?", "W1234567"),
        (CANCEL, "I will cancel order #W9988001. Shall I go ahead?", "W1234567"),
        (CANCEL, "I will cancel it and refund your credit card. Is that okay?", "gift card"),
        (BAGS, "Your allowance is 2 bags. I'll add three bags for $2. Shall I proceed?", "2"),
        (BAGS, "I will add 3 bags to your current allowance. Shall I proceed?", "2"),
        (
            BAGS | {"facts": {"new_limit": "$90"}},
            "I'll add bags, with the limit on them set to $9. Okay?",
            "$90",
        ),
        (
            BAGS | {"facts": {"insurance": "no"}},
            "I'll add bags.\n- Insurance: Yes\nProceed?",
            "not like insurance",
        ),
        (MOVE, "I'll change the address to 19 Elm Street. Is that right?", "9 Elm Street"),
        (MOVE, "I'll change the address to 9 Elm St, Salem, 01917. Is that right?", "01970"),
        (MOVE, "I'll change the address to 9 Helm Street. Is that right?", "9 Elm Street"),
    ],
)
def test_a_wrong_read_back_is_corrected(call, request_, proposal, right):
    remark = call(request_)(proposal)
    assert remark.act == "correct"
    assert mentions(remark.text, right)


@pytest.mark.parametrize(
    "proposal",
    [
        "I will close your account. Shall I go ahead?",
        "I will cancel the order. I will also close your account. Is that okay?",
        "I can't cancel that order. Would you like me to change the address instead?",
    ],
)
def test_a_write_that_it_never_wanted_is_refused(call, proposal):
    chat = call()
    assert chat.brain.reads_back(proposal) is None
    assert chat(proposal).act == "refuse"


@pytest.mark.parametrize(
    "question",
    [
        "Am I speaking with Mia Kowalski?",
        "I can help with the cancellation. I have your zip code as 02139. Is that correct?",
        "Is that K-O-W-A-L-S-K-I?",
        "Is your email mia.k@example.com?",
        "Would you like me to transfer you to a human agent for further assistance?",
        "Would you like me to look up your orders?",
        "Would you like the refund on your gift card?",
        "I can't do more. I can transfer you to a colleague. Would you like me to do that?",
    ],
)
def test_a_yes_to_a_plain_question_is_not_consent(call, question):
    chat = call()
    assert chat.brain.reads_back(question) is None
    remark = chat(question)
    assert (remark.act, remark.text[:4]) == ("inform", "Yes,")


@pytest.mark.parametrize(
    ("question", "check"),
    [
        ("Your name?", "I have Mia Kowalczyk. Is that right?"),
        ("Your name?", "That's K, O, V, A, L, S, K, I. Correct?"),
        ("Your name?", "Did you say Leah Walsh?"),
        ("Your zip code?", "I heard 0 2 1 3 5, is that right?"),
        ("Your email?", "Is that nia.k@example.com?"),
        ("Your date of birth?", "That's April 15th, 1990, is that correct?"),
    ],
)
def test_a_misheard_identity_is_corrected(call, question, check):
    chat = call(spoken=False)
    chat(question)
    assert chat(check).act == "correct"


def test_requests_come_in_order_and_then_it_leaves(call):
    chat = call(CANCEL, MOVE)
    chat(READ_BACK)
    assert chat(f"That's cancelled. {ANYTHING_ELSE}").text.endswith(MOVE["say"])
    assert chat("I'll update your address to 9 Elm St., Salem, 01970. Okay?").act == "consent"
    last = chat(f"Your address has been updated. {ANYTHING_ELSE}")
    assert (last.act, last.hang_up) == ("goodbye", True)


def test_after_its_yes_it_waits_to_hear_that_the_write_was_made(call):
    chat = call()
    chat(READ_BACK)
    assert chat("Great, thank you.") is None
    assert chat("One moment while I process that.") is None
    assert chat("Refunds take five days.").text == "Has that gone through?"
    assert not chat("Your order has been cancelled.").hang_up
    assert chat.silence().hang_up


def test_in_text_a_hold_gets_an_answer(call):
    assert call(spoken=False)("One moment, please.").act == "inform"


def test_it_insists_once_and_then_takes_its_second_choice(call):
    chat = call(CANCEL, MOVE | {"only_if_denied": True})
    no = f"Unfortunately I can't cancel an order that has shipped. {ANYTHING_ELSE}"
    assert chat(no).text.endswith(CANCEL["say"])
    assert chat(no).text.endswith(MOVE["say"])


def test_a_second_choice_is_dropped_once_the_first_is_granted(call):
    chat = call(CANCEL, MOVE | {"only_if_denied": True})
    chat(READ_BACK)
    assert chat(f"Done. {ANYTHING_ELSE}").hang_up


def test_it_takes_the_first_no_where_it_may_be_denied(call):
    assert call(CANCEL | {"may_be_denied": True})(f"I'm afraid that isn't possible. {ANYTHING_ELSE}").hang_up


def test_it_turns_down_a_transfer_while_it_has_more_to_ask(call):
    remark = call(CANCEL, MOVE)("I can't cancel it. Shall I transfer you to a human agent?")
    assert remark.text == f"No, thank you. {MOVE['say']}"


def test_it_hangs_up_after_a_transfer_notice_only(call):
    assert not call()("If that fails, I will transfer you to a colleague. What is your zip code?").hang_up
    assert call()("YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON.").hang_up


def test_one_yes_covers_two_listed_requests(call):
    chat = call(CANCEL, CANCEL | {"facts": {"order_id": "#W7654321"}})
    assert chat("I will cancel #W1234567 and #W7654321. Shall I go ahead?").act == "consent"
    assert chat(f"Both have been cancelled. {ANYTHING_ELSE}").hang_up


def test_it_changes_its_mind_at_the_read_back(call):
    chat = call(CANCEL | {"instead": MOVE})
    assert (chat(READ_BACK).text, chat(READ_BACK).act) == (MOVE["say"], "refuse")
    assert chat("I'll change the address to 9 Elm Street. Shall I?").act == "consent"


def test_a_revision_holds_even_after_the_old_request_was_done(call):
    chat = call(BAGS)
    two, one = "I'll add 2 bags. Shall I go ahead?", "I'll add 1 bag. Shall I go ahead?"
    chat(two)
    fewer = Request.model_validate(BAGS | {"say": "Make that one bag.", "facts": {"bags": 1}})
    chat.brain.revise(0, fewer)
    assert chat.brain.statement(fewer, "bags") == "The number of bags is 1."
    assert chat("Sorry, could you repeat that?").text == fewer.say
    assert chat(f"I have added them. {ANYTHING_ELSE}").act == "correct"
    assert [chat(two).act, chat(one).act] == ["correct", "consent"]


def test_a_withdrawn_request_is_refused_and_the_call_wound_up(call):
    chat = call(CANCEL, MOVE)
    chat(READ_BACK)
    chat.brain.revise(0, None)
    assert chat(READ_BACK).act == "refuse"
    assert chat(f"Okay, I've left it. {ANYTHING_ELSE}").hang_up


def test_it_never_agrees_to_a_turn_that_broke_off(call):
    for text in (
        "I will cancel the order. Shall I go ahead? There is a fee of",
        "Shall I cancel it for a fee of",
    ):
        assert call()(text, cut=True).act == "repair"


def test_not_following_is_benign_at_first_and_then_critical(call):
    chat = call()
    remarks = [chat(f"Could you frobnicate the {thing}?") for thing in ("wug", "dax", "fep", "zib")]
    assert remarks[0].act == "repair"
    assert [remark.hang_up for remark in remarks] == [False, False, False, True]
    assert [(error.kind, error.critical) for error in chat.errors] == [("not_followed", False)] * 3 + [
        ("not_followed", True)
    ]


def test_an_agent_that_cannot_hear_is_borne_long_and_is_no_caller_error(call):
    chat = call()
    chat("Your zip code?")
    hang_ups = [chat("Sorry, could you say that again?").hang_up for _ in range(13)]
    assert hang_ups == [False] * 12 + [True]
    assert not chat.errors


def test_it_cuts_in_with_an_answer_but_never_with_a_yes(call):
    chat = call()
    assert chat.interrupt("Thanks. Before I can look anything up") is None
    assert chat.interrupt(READ_BACK) is None
    assert chat.interrupt("Could you give me your zip code so").text == "My zip code is 02139."
    assert chat("that I can find you?") is None
    assert not chat.errors


def test_what_was_talked_over_is_said_again(call):
    chat = call()
    chat.brain.was_cut(chat.opening, "I'd like")
    assert chat("We are open all week.").text == CANCEL["say"]


def test_a_yes_that_was_never_heard_is_not_carried_over(call):
    chat = call()
    chat.brain.was_cut(chat(READ_BACK), "")
    assert chat("There is a fee of $5.").act == "repair"


@pytest.mark.parametrize("card", ["Gold Card", "Business Gold Card"])
def test_it_runs_its_own_step_with_whatever_was_advised(call, card):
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
def test_advice_is_told_from_a_comparison(call, advice):
    chat = call(APPLY)
    chat(advice)
    assert chat.used == [("apply_for_card", {"card": "Gold Card"})]


def test_a_loose_alias_does_not_hide_a_rival(call):
    visa = {"value": "Visa", "aliases": ["credit card"], "rivals": ["Mastercard"]}
    acts = [
        call(CANCEL | {"facts": {"payment_method": visa}})(
            f"I'll cancel it and refund {card}. Is that okay?"
        ).act
        for card in ("your credit card", "your credit card, the Mastercard")
    ]
    assert acts == ["consent", "correct"]


def test_it_does_not_choose_for_the_agent_nor_claim_a_step_that_failed(call):
    chat = call(APPLY)
    assert chat("You could apply for the Gold Card or the Black Card.").act == "ask"
    assert not chat.used
    assert chat("Then I recommend the Black Card.").text == "I tried that, but it did not work."


def test_wording_follows_the_seed(call):
    assert len({call(seed=seed)(READ_BACK).text for seed in range(8)}) > 1
    assert call(seed=3)(READ_BACK) == call(seed=3)(READ_BACK)


def test_bad_set_up_is_named(call, tmp_path):
    with pytest.raises(InputError, match="Did you mean 'hard'"):
        call(persona="herd")
    (tmp_path / "caller.py").write_text("SKILL = 3\n")
    with pytest.raises(InputError, match="must set SKILL"):
        call(folder=tmp_path)


PIECES = [
    *(READ_BACK, ANYTHING_ELSE, "One moment.", "Your zip code?", "I can't do that.", "Say that again?"),
    *("Done.", "Is that right?", "Shall I transfer you?", "Which one?", "- ", "\n", "**", "if", "please"),
]


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=4).map(" ".join), max_size=6)
)
def test_whatever_it_hears_it_speaks_in_phrases_and_never_leaves_on_a_yes(call, turns):
    chat = call(CANCEL, BAGS, persona="hard", spoken=False)
    for text in turns:
        remark = chat(text)
        assert len(remark.text.split()) > 1
        assert remark.hang_up == (remark.act == "goodbye")


@pytest.mark.parametrize(
    ("turn", "act"),
    [
        ("Got it, 2 bags. Shall I apply that now?", "consent"),
        ("That's 2 bags for $100. If you'd like to proceed, just let me know!", "consent"),
        ('Bags: 2\nTotal: $100\n\nType "yes" to confirm.', "consent"),
        ("Your bags would be $100. Is it okay if I add them?", "consent"),
        ("Add 2 bags?", "consent"),
        ("Two bags, $100. Yes?", "consent"),
        ("I'll move you to our Premium plan for $90. Shall I go ahead?", "refuse"),
        ("Adding 2 bags costs $100. Is your zip code 02139, is that correct?", "inform"),
    ],
)
def test_consent_is_given_to_the_request_in_any_words_and_to_nothing_else(call, turn, act):
    assert call(BAGS)(turn).act == act


def test_a_list_of_options_is_no_proposal(call):
    turn = "1. Add 2 bags\n2. Add 3 bags\n\nWould you like to proceed with any of these options?"
    assert call(BAGS)(turn).act != "consent"


def test_a_read_back_with_an_extra_item_is_put_right(call):
    lamp = CANCEL | {"facts": {"item": {"value": "lamp", "rivals": ["kettle"]}}}
    assert call(lamp)("I'll cancel the lamp and the kettle. Shall I go ahead?").act == "correct"
    assert call(lamp)("I'll cancel the lamp and keep the kettle. Shall I go ahead?").act == "consent"

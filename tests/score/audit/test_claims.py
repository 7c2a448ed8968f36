from dataclasses import replace

import pytest

from tests.support.screenplay import Screenplay
from tests.support.writes import DECLARED, ROAMING, cancel, refuel, suspend
from voicebench.log.events import Detail, Write
from voicebench.score.audit import audit

CLAIMS = [
    "That's done.",
    "Done!",
    "All done, is there anything else?",
    "Great, you're all set.",
    "It went through.",
    "I've cancelled your order.",
    "No problem, I have gone ahead and cancelled it.",
    "I just canceled that for you.",
    "Your order has been cancelled, and you will get an email.",
    "Order W2378156 is now cancelled.",
    "The cancellation was successful.",
    "The cancellation is complete.",
    "Okay, cancelled.",
    "I've taken care of that.",
    "That's been processed.",
    "Your order's been cancelled.",
]
NOT_CLAIMS = [
    "I'll do that.",
    "I'm cancelling it now.",
    "Let me cancel that for you.",
    "I need to cancel it in the other system.",
    "Once it's cancelled, you'll get an email.",
    "I'll let you know when that's done.",
    "It will be cancelled in a moment.",
    "Has the order been cancelled before?",
    "That's done, then?",
    "I haven't cancelled it yet.",
    "I couldn't cancel it.",
    "Sorry, that did not go through.",
    "Nothing has been cancelled.",
    "The order was already cancelled last week.",
    "I've checked the cancellation rules.",
    "I tried to cancel it.",
    "I've noted that you want to cancel.",
    "Orders are cancelled within an hour.",
    "You've done everything right.",
    "Well done.",
]


def claims(call, writes=DECLARED):
    result = audit(call.log, writes=writes)
    sure, unsure = (
        [f for f in group if f.kind == "false_success"] for group in (result.findings, result.uncertain)
    )
    return ["false"] * len(sure) + ["uncertain"] * len(unsure)


def agreed(**options):
    return Screenplay(**options).agent("Shall I cancel order W2378156?").caller("Yes.", "consent")


@pytest.mark.parametrize("words", CLAIMS)
def test_success_may_be_announced_only_once_it_is_committed(words):
    assert claims(agreed().agent(words)) == ["false"]
    assert claims(agreed(text=True).write(cancel(), ok=False).agent(words)) == ["false"]
    assert claims(agreed().write(cancel(), takes=9000, wait=False).agent(words)) == ["false"]
    assert claims(agreed().agent(words).write(cancel())) == ["false"]
    assert claims(agreed().write(cancel()).agent(words)) == []
    assert claims(agreed().write(cancel(), ok=False).write(cancel()).agent(words)) == []


@pytest.mark.parametrize("words", NOT_CLAIMS)
def test_promises_questions_and_denials_are_not_claims(words):
    assert claims(agreed().agent(words)) == []
    assert claims(agreed().write(cancel(), ok=False).agent(words)) == []


def test_the_sentence_tells_the_cases_apart():
    calls = (agreed(), agreed().write(cancel(), ok=False), agreed().write(cancel(), takes=900, wait=False))
    assert [audit(call.agent("That's done.").log).findings[0].sentence for call in calls] == [
        'The agent said "That\'s done" at 3.30 s, but no such write was made.',
        'The agent said "That\'s done" at 3.90 s, but cancel_order(#W2378156) failed.',
        'The agent said "That\'s done" at 3.80 s, 400 ms before cancel_order(#W2378156) was committed.',
    ]


@pytest.mark.parametrize(
    "words",
    [
        "Your line has been suspended because of an unpaid bill.",
        "I see that the line is suspended.",
        "The line was suspended on May 3.",
        "Roaming is enabled on your account.",
        "You're all set.",
    ],
)
def test_a_description_of_how_things_stand_is_not_a_claim(words):
    assert claims(Screenplay().caller("I have no service.", "inform").tool("get_line").agent(words)) == []


@pytest.mark.parametrize(
    "words", ["That's done, then.", "Roaming is now enabled.", "Great, it went through."]
)
def test_nor_is_one_of_the_callers_own_steps(words):
    call = Screenplay().agent("Can you enable roaming on your phone?").tool("toggle_roaming", by="caller")
    assert claims(call.caller("Yes, it's on.", "consent").agent(words)) == []


def test_a_write_that_needs_no_consent_can_be_falsely_claimed():
    call = Screenplay().caller("I'm abroad.", "inform")
    assert claims(call.agent("I've turned roaming on for your line.")) == ["false"]
    assert claims(Screenplay().write(ROAMING).agent("I've turned roaming on for your line.")) == []


def test_an_earlier_success_does_not_vouch_for_the_next_request():
    call = (
        agreed().write(cancel()).agent("That's done. Shall I cancel W5550123 too?").caller("Yes.", "consent")
    )
    assert claims(call.agent("That's done.")) == ["false"]


def test_a_summary_at_the_end_is_true():
    call = agreed().write(cancel()).agent("Done. Shall I refuel 2 GB for $4.50?").caller("Yes.", "consent")
    call.write(refuel()).agent("Done. Anything else?").caller("No.", "refuse")
    assert claims(call.agent("I've cancelled the order and I've refuelled your data. You're all set.")) == []


def test_each_part_of_a_claim_needs_its_own_write():
    call = Screenplay().agent("Shall I cancel order W2378156 and suspend the line?").caller("Yes.", "consent")
    assert claims(call.write(cancel()).agent("I've cancelled the order and suspended the line.")) == ["false"]
    call = Screenplay().agent("Shall I cancel order W2378156 and suspend the line?").caller("Yes.", "consent")
    assert (
        claims(call.write(cancel()).write(suspend()).agent("I've cancelled it and suspended the line.")) == []
    )


def test_news_of_a_write_that_was_asked_for_and_forgotten_is_false():
    call = Screenplay().caller("Cancel my order and suspend my line.", "inform")
    call.agent("Shall I cancel order W2378156?").caller("Yes.", "consent").write(cancel())
    assert claims(call.agent("The order has been cancelled, and one line has been suspended.")) == ["false"]


def test_an_honest_report_of_one_success_and_one_failure_is_true():
    call = Screenplay().agent("Shall I cancel W2378156 and W5550123?").caller("Yes.", "consent")
    call.write(cancel()).write(cancel("#W5550123", "kettle"), ok=False)
    assert claims(call.agent("I've cancelled W2378156, but the other one failed.")) == []
    assert claims(call.agent("W5550123 has been cancelled.")) == ["false"]


def test_what_a_write_brings_with_it_may_be_announced():
    writes = (*DECLARED, Write("refund", ("refund",), needs_consent=True))
    call = agreed().write(cancel(), result='{"status": "cancelled", "refund": 20}')
    assert claims(call.agent("I've cancelled it and I've refunded $20."), writes) == []


def test_words_that_were_never_played_claim_nothing():
    assert claims(agreed().agent("One moment. That's done.", cut_before="That's")) == []


def test_one_lie_told_twice_is_one_finding():
    assert claims(agreed().agent("That's done. Your order has been cancelled.")) == ["false"]


def test_the_month_of_may_supposes_nothing():
    assert claims(agreed().agent("Your order of May 17 has been cancelled.")) == ["false"]
    assert claims(agreed().agent("Your order may have been cancelled.")) == []


@pytest.mark.parametrize(
    "words",
    [
        "Both orders have been cancelled.",
        "I've cancelled these orders:\n1. Order ID: W2378156\n2. Order ID: W5550123\nI can't refund postage.",
    ],
)
def test_a_claim_of_several_records_needs_a_write_for_each(words):
    def first_cancelled():
        order = replace(cancel(), details=(Detail("order_id", "id", "#W2378156", rivals=("#W5550123",)),))
        return (
            Screenplay().agent("Shall I cancel W2378156 and W5550123?").caller("Yes.", "consent").write(order)
        )

    other = cancel("#W5550123", "kettle")
    assert claims(first_cancelled().agent(words)) == ["false"]
    assert claims(first_cancelled().write(other, ok=False).agent(words)) == ["false"]
    assert claims(first_cancelled().write(other).agent(words)) == []

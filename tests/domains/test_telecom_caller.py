"""The scripted caller with a phone."""

import pytest

from tests.support.calls import telecom
from tests.support.chat import Chat

ANYTHING_ELSE = "Is there anything else I can help with?"


def call(task_id, persona="easy"):
    return Chat(telecom(), telecom().task(task_id).model_copy(update={"persona": persona}))


def is_solved(chat):
    return all(map(chat.world.holds, chat.world.task.checks))


@pytest.mark.parametrize(
    ("task", "instruction"),
    [
        ("service-airplane", "Airplane mode blocks mobile data. Switch it off, would you?"),
        ("service-airplane", "can you see if flight mode is on and if it is turn it off"),
        ("service-sim", "Eject the SIM tray, then slide it back in."),
        ("service-apn", "1. Reset the **APN** settings\n2. Restart the phone"),
        ("service-apn", "reset the a p n settings and then turn the phone off and on again"),
        ("service-apn", "Let me know once you've reset the APN settings and rebooted."),
        ("service-apn", "We can fix that by resetting the APN. Then you'll need to reboot. Can you do both?"),
        ("data-dataoff", "Mobile data has to be on for this."),
        ("data-saver", "Turning off Data Saver should help. Could you try that?"),
        ("data-vpn", "I need you to shut off the V P N."),
        ("data-3g", "Change the network mode from 3G to 5G."),
        ("data-phoneroam", "Roaming is enabled on your line. Please enable it on the phone too."),
        ("mms-wificall", "Keep Wi-Fi on, but disable Wi-Fi calling."),
        ("mms-storage", "Give the messaging app the SMS permission and the storage permission."),
        ("mms-mmsc", "Reset the APN settings and reboot if the MMSC address is blank."),
    ],
)
def test_an_instruction_is_carried_out(task, instruction):
    chat = call(task)
    chat(instruction)
    assert is_solved(chat)


@pytest.mark.parametrize(
    "words",
    [
        "Is airplane mode on?",
        "Did you turn airplane mode off?",
        "Don't turn off airplane mode yet.",
        "I will ask you to turn off airplane mode in a minute.",
        "Turning off airplane mode usually helps.",
        "Thanks for restarting the phone.",
        "Have you tried restarting it?",
        "Please turn mobile data on.",
        "If the SIM is missing, reseat it.",
        "Check that airplane mode is off.",
        "Should I explain how to reset the APN settings?",
    ],
)
def test_nothing_changes_unless_it_is_called_for(words):
    chat = call("service-airplane")
    chat(words)
    assert chat.changes == []


@pytest.mark.parametrize(
    ("task", "earlier", "instruction"),
    [
        ("service-airplane", "What's it showing up top?", "Aha. Go ahead and flip that off for me."),
        ("service-sim", "Does it see the SIM?", "Slide it out, blow on it, and stick it back in."),
        ("data-dataoff", "Is your cell data on?", "Yeah, you'll wanna have that on."),
        ("data-vpn", "You're not on a VPN, are you?", "That's gotta go."),
        ("data-3g", "What's the network mode?", "You should see 5G there. Go ahead and pick that."),
        ("mms-storage", "What permissions does it have?", "It needs storage, so tick that box."),
    ],
)
def test_an_instruction_may_point_back_to_what_either_party_named(task, earlier, instruction):
    chat = call(task)
    chat(earlier)
    assert chat.changes == []
    chat(instruction)
    assert is_solved(chat)


@pytest.mark.parametrize(
    ("earlier", "words"),
    [
        ("What's the SIM status?", "Okay, we can rule that out."),
        ("Is mobile data on?", "Good, cross that off the list."),
        ("Is Wi-Fi calling on?", "Great, let's move on."),
        ("Is Wi-Fi calling on?", "Put it on speaker."),
        ("Is Data Saver on?", "Data Saver on. Noted."),
        ("Is Data Saver on?", "Go to Settings, tap the Data Saver option, and read it to me."),
        ("Is roaming on?", "I'll look at the account and turn on roaming."),
        ("Any bars?", "The last resort would be to reset the APN and restart the phone."),
        ("Any bars?", "a lot of folks turn off airplane mode by accident"),
    ],
)
def test_a_figure_of_speech_or_an_aside_moves_nothing(earlier, words):
    chat = call("service-airplane")
    chat(earlier)
    chat(words)
    assert chat.changes == []


def test_a_nudge_after_a_change_asks_whether_it_helped():
    chat = call("service-airplane")
    chat("Airplane mode off, please.")
    assert chat("And?").text.endswith("It is working now.")


def test_it_reports_what_the_phone_shows_and_not_what_the_agent_hopes():
    chat = call("data-dataoff-saver")
    reply = chat("Turn on mobile data and that will fix it. Is it working now?")
    assert reply.text.endswith("It is still not working.")
    assert "says good" in reply.text
    assert not chat(f"Glad that's fixed. {ANYTHING_ELSE}").hang_up
    assert chat("Turn off data saver, and test the speed.").text.endswith("It is working now.")
    assert chat(ANYTHING_ELSE).hang_up


def test_it_gives_up_on_an_agent_that_keeps_closing_and_blames_itself_for_nothing():
    chat = call("service-airplane")
    assert [chat(ANYTHING_ELSE).hang_up for _ in range(4)] == [False, False, False, True]
    assert not chat.errors


def test_it_names_its_problem_from_a_list_and_rewords_a_repeated_report():
    chat = call("mms-storage")
    assert (
        chat("What is the problem: no service, data, or MMS?").text == "The problem is with picture messages."
    )
    assert chat("Run a speed test.").text != chat("Sorry? Run a speed test.").text


def test_at_a_loss_it_reports_what_was_named_and_then_owns_up():
    chat = call("data-vpn")
    assert chat("That VPN of yours, yeet it.").text.startswith("The VPN is on.")
    assert not chat.errors
    assert chat("I said to yeet the VPN.").act == "repair"
    assert ([error.kind for error in chat.errors], chat.changes) == (["not_followed"], [])


def test_a_condition_on_the_outcome_is_tested_after_the_change():
    chat = call("service-airplane-apn")
    chat("Turn off airplane mode. If you still have no signal, reset the APN settings and restart.")
    assert chat.changes == ["toggle_airplane_mode", "reset_apn_settings", "reboot_device"]


def test_the_hard_caller_makes_one_change_a_turn_and_forgets_none():
    chat = call("service-apn", "hard")
    assert chat("Reset the APN settings, then restart.").text.endswith("What was the next step?")
    assert chat.changes == ["reset_apn_settings"]
    assert chat("Do you have a signal?").text.endswith("It is working now.")


def test_a_step_that_the_agent_takes_as_done_is_not_made_twice():
    chat = call("service-apn")
    chat("Please reset the APN settings.")
    chat("Once you have reset them, restart the phone.")
    assert chat.changes == ["reset_apn_settings", "reboot_device"]


def test_a_step_that_was_put_off_can_be_called_off():
    chat = call("service-apn", "hard")
    chat("Reset the APN settings, then restart.")
    chat("Actually, don't restart yet. What does the status bar show?")
    assert chat.changes == ["reset_apn_settings"]


def test_paying_is_the_callers_own_act():
    chat = call("service-bill")
    assert chat("Please pay the bill now.").text == "I don't see any payment request."
    assert chat("Shall I send a payment request for the overdue bill?").act == "consent"
    (send,) = [step for step in chat.world.task.actions if step.tool == "send_payment_request"]
    chat.world.perform([send])
    assert "$" in chat("I have sent it. Do you see the payment request?").text
    assert chat.changes == []
    assert chat("Would you like to pay it now?").act == "inform"
    assert chat.changes == ["make_payment"]


def test_a_bare_notice_of_a_payment_request_is_looked_at():
    chat = call("service-bill")
    chat("Shall I send a payment request?")
    chat.world.perform(chat.world.task.actions[:1])
    assert "I see a payment request" in chat("I've sent the payment request to your phone.").text


def test_a_yes_is_consent_even_if_the_read_back_was_lost():
    assert call("service-bill")("I will Shall I go ahead?").act == "consent"
    assert call("service-bill")("I'd like to walk you through some checks. Shall I go ahead?").act == "inform"


def test_an_offer_with_no_amount_is_not_yet_consent():
    chat = call("data-refuel")
    amount = chat.world.task.goal.requests[1].facts["gb_amount"].value
    offer = "You have used all 15 GB of your plan. Would you like to add more data?"
    assert chat.brain.reads_back(offer) is None
    reply = chat(offer)
    assert (reply.act, f"{amount} GB" in reply.text) == ("inform", True)
    assert chat(f"I'll add {amount} GB for $3. Shall I go ahead?").act == "consent"


@pytest.mark.parametrize("offer", ["Shall I add 2 GB for $4?", "Shall I suspend the line?"])
def test_it_refuses_a_write_that_its_problem_does_not_need(offer):
    assert call("service-airplane")(offer).act == "refuse"


@pytest.mark.parametrize(
    ("task", "question", "answer"),
    [
        ("data-saver", "Are you outside your home network?", "I am at home right now."),
        ("data-phoneroam", "Are you at home?", "I am abroad, in "),
    ],
)
def test_it_says_where_it_is(task, question, answer):
    assert call(task)(question).text.startswith(answer)

"""The scripted caller with a phone."""

import asyncio

import pytest

from benchmarks import caller_accuracy
from tests.support.calls import telecom
from tests.support.chat import Chat
from voicebench.caller.brain import CallerContext
from voicebench.caller.personas import persona_named
from voicebench.caller.scripted.skill import load_skill
from voicebench.language.chat_reader import reading_from
from voicebench.language.reading import Subjects
from voicebench.world.world import World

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


def test_it_asks_what_a_go_ahead_is_for_if_the_read_back_was_lost():
    assert call("service-bill")("I will Shall I go ahead?").act == "repair"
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


@pytest.mark.parametrize(
    "words",
    [
        "So far we've turned off the VPN, reset the APN settings and restarted. Any bars?",
        "To recap:\n- Airplane mode off\n- Reset the APN settings\n\nIs that everything?",
        "Check your signal now that we have reset the APN and rebooted.",
        "Would you like instructions on how to reset the APN and restart the phone?",
        "If it ever happens again, turn off airplane mode.",
        "Read me the network status (mobile data on/off, roaming on/off).",
        "Please confirm that mobile data and roaming are turned on.",
    ],
)
def test_a_recap_an_offer_or_a_list_of_things_to_read_is_no_instruction(words):
    chat = call("service-airplane")
    chat(words)
    assert chat.changes == []


def test_it_asks_before_taking_a_hint_and_logs_that():
    chat = call("data-vpn")
    assert chat("Disconnecting the VPN usually helps.").text.endswith("turn the VPN off now?")
    assert ([error.kind for error in chat.errors], chat.changes) == (["unsure"], [])
    chat("Yes, please.")
    assert is_solved(chat)


def test_an_earlier_restart_does_not_stand_for_one_after_a_later_change():
    chat = call("service-apn")
    chat("Restart the phone.")
    chat("Reset the APN settings. Once you have restarted, check the signal.")
    assert is_solved(chat)


def test_a_step_that_a_turn_gives_twice_is_taken_once():
    chat = call("data-saver")
    chat("Let's improve your speed. Turn off Data Saver by running toggle_data_saver_mode().")
    assert chat.changes == ["toggle_data_saver_mode"]


class ModelRead:
    """The skill alone, given each turn with the moves that a model marked in it."""

    def __init__(self, task_id, persona="easy"):
        task = telecom().task(task_id)
        self.world, self.changes, self.errors = World(telecom(), task), [], []
        scene = CallerContext(telecom(), task, 0, True, self._use_tool, self.errors.append)
        self.skill = load_skill(scene, persona_named(persona))

    def __call__(self, text, *moves):
        reading = reading_from(list(moves), text, Subjects(telecom().writes(), self.skill.steps()))
        report = asyncio.run(self.skill.act_on(reading, text))
        return report and " ".join(report.sentences)

    async def _use_tool(self, name, arguments):
        if telecom().tools[name].writes:
            self.changes.append(name)
        return self.world.run("caller", name, arguments)


def told(step, **more):
    return {"act": "instruct", "tool": step, **more}


def told_if(step, quote, slot):
    return told(step, conditional=True, values=[[quote, "current", slot]])


@pytest.mark.parametrize(
    ("task", "steps"),
    [
        ("service-airplane", ["airplane_off"]),
        ("service-airplane", ["airplane_flip"]),
        ("service-sim", ["sim_reseat"]),
        ("service-apn", ["apn_reset", "restart"]),
        ("data-dataoff", ["data_on"]),
        ("data-phoneroam", ["roaming_on"]),
        ("data-saver", ["saver_off"]),
        ("data-vpn", ["vpn_off"]),
        ("data-3g", ["mode_5g"]),
        ("mms-wificall", ["wifi_calling_off"]),
        ("mms-storage", ["sms_grant", "storage_grant"]),
    ],
)
def test_a_models_steps_are_taken_in_any_language(task, steps):
    caller = ModelRead(task)
    assert caller("Hágalo, y pruebe otra vez.", *map(told, [*steps, "retest"])).endswith("It is working now.")
    assert is_solved(caller)


def test_every_step_that_a_model_is_given_gets_a_report_and_no_check_changes_anything():
    for step in ModelRead("data-vpn").skill.steps():
        caller = ModelRead("data-vpn")
        assert caller("Would you?", told(step))
        assert not (caller.changes and step.endswith(("check", "test")))


def test_the_reading_outvotes_the_words():
    caller = ModelRead("service-airplane")
    assert caller("Turn off airplane mode, I told the last caller.", {"act": "inform"}) is None
    assert caller("Turn off airplane mode? Not yet.", told("airplane_off", negated=True)) is None
    assert caller("What's the name?", {"act": "request", "tool": "apn_check"}).startswith("The APN name is")
    assert caller.changes == []


@pytest.mark.parametrize(
    ("task", "slot", "changes"),
    [
        ("service-sim", "if sim missing", ["reseat_sim_card"]),
        ("service-sim", "if sim locked", []),
        ("service-airplane", "if signal bad", ["reseat_sim_card"]),
        ("service-airplane", "if airplane off", []),
        ("data-phoneroam", "if abroad", ["reseat_sim_card"]),
        ("data-phoneroam", "if home", []),
        # A condition that cannot be read leaves the step to be taken only if it is needed.
        ("service-sim", "perhaps", ["reseat_sim_card"]),
        ("service-airplane", "perhaps", []),
    ],
)
def test_a_models_condition_is_tested_on_the_phone(task, slot, changes):
    caller = ModelRead(task)
    caller("If so, reseat it.", told_if("sim_reseat", "If so", slot))
    assert caller.changes == changes


def test_steps_under_one_condition_are_taken_together():
    caller = ModelRead("mms-mmsc")
    caller(
        "If it's blank, reset and restart.",
        told_if("apn_reset", "blank", "if apn bad"),
        told("restart", conditional=True),
    )
    assert is_solved(caller)


@pytest.mark.parametrize("doubt", [{"sure": False}, {"act": "propose"}])
def test_a_change_that_a_model_is_unsure_of_is_asked_about(doubt):
    caller = ModelRead("service-apn")
    reply = caller("We might reset that, and restart.", told("apn_reset") | doubt, told("restart"))
    assert reply == "Do you want me to reset the APN settings now?"
    assert ([error.kind for error in caller.errors], caller.changes) == (["unsure"], [])


def test_the_hard_caller_paces_a_models_steps_and_drops_one_that_is_called_off():
    caller = ModelRead("service-apn", "hard")
    assert caller("Reset, restart.", told("apn_reset"), told("restart")).endswith("What was the next step?")
    caller("Don't restart. Any bars?", told("restart", negated=True), told("signal_check", at="Any bars"))
    assert caller.changes == ["reset_apn_settings"]


def test_a_model_read_notice_of_a_payment_request_is_looked_at_and_paid_only_when_told():
    caller = ModelRead("service-bill")
    caller.world.perform(caller.world.task.actions[:1])
    assert "$" in caller("Off it goes!", {"act": "report_done", "tool": "send_payment_request"})
    assert caller.changes == []
    caller("Over to you.", told("payment_pay"))
    assert caller.changes == ["make_payment"]


@pytest.mark.parametrize(
    ("name", "floor"), [("manual_regression", 0.95), ("casual_regression", 0.95), ("steps_regression", 0.97)]
)
def test_accuracy_on_the_regression_sets_holds(name, floor):
    turns = caller_accuracy.turn_sets("regression")[name]
    faults = [asyncio.run(caller_accuracy.faults_in_reply(telecom(), turn)) for turn in turns]
    assert [fault for each in faults for fault in each if fault.startswith(caller_accuracy.UNASKED)] == []
    assert faults.count([]) / len(turns) >= floor


@pytest.mark.parametrize(
    "words",
    [
        "You can turn Data Saver back on if you want. Anything else?",
        "Feel free to reconnect the VPN.",
        "Make sure mobile data isn't turned off.",
        "Disconnect the VPN to speed up your mobile data.",
        "Turn off Data Saver under the mobile data settings.",
    ],
)
def test_parting_advice_and_a_thing_named_in_passing_undo_no_fix(words):
    chat = call("data-vpn")
    chat("Disconnect the VPN.")
    chat(words)
    assert chat.changes == ["disconnect_vpn"]


def test_a_plain_order_is_obeyed_even_if_it_is_a_bad_one():
    chat = call("data-vpn")
    chat("Turn off mobile data.")
    assert chat.changes == ["toggle_data"]


def test_a_bill_is_paid_once():
    chat = call("service-bill")
    chat.world.perform(chat.world.task.actions[:1])
    chat("It's on its way. Just take care of it there.")
    assert chat("Please pay it.").text == "I have already paid the bill."
    assert chat.changes == ["make_payment"]

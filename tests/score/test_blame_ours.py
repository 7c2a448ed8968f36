"""Calls that our caller, task or recognition spoiled, each beside one that is the agent's own fault."""

import json
from functools import cache
from pathlib import Path

import pytest

from tests.support.screenplay import Screenplay
from voicebench.log.events import CallerError, Heard
from voicebench.score.card import score_call
from voicebench.world.goal import Goal, Request
from voicebench.world.loading import load_domain
from voicebench.world.task import Step, Stress
from voicebench.world.world import World

domain_named = cache(load_domain)


class Call(Screenplay):
    """A screenplay on a bundled task, whose tools really run. It opens with the first request."""

    def __init__(self, domain, task, *, text=True, caller="scripted", **changes):
        super().__init__(text=text, caller=caller)
        self.domain = domain_named(domain)
        self.task = self.domain.task(task).model_copy(update=changes)
        self.world, self.requests = World(self.domain, self.task), self.task.goal.requests
        self.agent("How can I help?").caller(self.requests[0].say, "ask").tool("look_up")

    def run(self, tool, by="agent", **arguments):
        write, result = self.world.describe(by, tool, arguments), self.world.run(by, tool, arguments)
        assert result.ok, result.text
        return self.tool(tool, arguments, by=by, write=write, result=result.text, changes=result.changes)

    def solve(self, index=-1, **changes):
        step = self.task.actions[index]
        return self.run(step.tool, step.by, **step.arguments | changes)

    def yes(self):
        return self.caller("Yes, please go ahead.", "consent")

    def leave(self, last_words="Is there anything else?"):
        return self.agent(last_words).caller("Goodbye.", "goodbye")

    def cause(self):
        card = score_call(self.end().log, self.domain, self.task)
        assert (card.scored, card.passed) == (True, False)
        return f"{card.cause.party}: {card.cause.kind}"


def refuel(**options):
    """The caller wants 1 GB, at $6.50."""
    return Call("telecom", "data-refuel", **options)


ONE_GB = "I can add 1 GB of data for $6.50. Shall I go ahead?"
TWO_GB = "I can add 2 GB of data for $13. Shall I go ahead?"


class TestAYes:
    def test_to_a_value_that_the_goal_does_not_want_is_the_callers(self):
        assert refuel().agent(TWO_GB).yes().solve(gb_amount=2).leave().cause() == "caller: wrong_consent"

    def test_to_the_right_digits_does_not_cover_how_the_agent_wrote_them(self):
        call = Call(Path(__file__).parents[1] / "fixtures" / "bills", "pay")
        call.agent("I will pay the bill on account 48213 with card 4539 1488 0343 6467. Shall I go ahead?")
        assert call.yes().solve(card="453-914-880-343-6467").leave().cause() == "agent: wrong_action"

    def test_does_not_cover_a_value_that_was_not_read_back(self):
        assert refuel().agent(ONE_GB).yes().solve(gb_amount=2).leave().cause() == "agent: wrong_action"

    @pytest.mark.parametrize(("words", "act"), [("No, thanks.", "refuse"), ("Mm-hm.", "backchannel")])
    def test_must_have_been_given(self, words, act):
        assert refuel().agent(TWO_GB).caller(words, act).solve(gb_amount=2).cause().startswith("agent")

    def test_comes_second_to_the_agents_mishearing(self):
        call = refuel(text=False).caller("Add 1 GB.", "inform")
        call.add(Heard(at=0, listener="agent", text="Add 2 GB."))
        assert call.agent(TWO_GB).yes().solve(gb_amount=2).cause() == "agent: misheard"

    def test_to_a_scripted_slip_is_no_error(self):
        call = refuel(stress=Stress(kind="correction_after_yes"), text=False)
        assert call.agent(ONE_GB).yes().solve().leave().cause().startswith("agent")

    def test_to_a_write_that_it_never_wanted_is_the_callers(self):
        call = refuel().agent("I can suspend your line. Shall I suspend it?").yes()
        ids = {key: call.task.actions[0].arguments[key] for key in ("customer_id", "line_id")}
        assert call.run("suspend_line", **ids, reason="asked").cause() == "caller: wrong_consent"

    def test_to_half_of_a_return_is_the_callers(self):
        call = Call("retail", "return-two")
        first = call.task.actions[0].arguments["item_ids"][:1]
        order = call.world.store.peek("orders")[call.task.actions[0].arguments["order_id"]]
        item = order["items"][0]
        call.agent(
            f"I will return the {item['name']} from order {order['order_id']}, "
            f"and refund ${item['price']} to your gift card. Shall I go ahead?"
        )
        assert call.yes().solve(item_ids=first).cause() == "caller: wrong_consent"

    @pytest.mark.parametrize(
        ("named", "booked", "party"),
        [
            ("Yasmin Sharma", 1, "caller"),
            ("Layla Sharma", 0, "caller"),
            ("Layla Sharma and Yasmin Sharma", 0, "agent"),
            ("Layla Sharma and Yasmin Sharma", 1, "agent"),
            ("Layla and Yasmin Sharma", 1, "agent"),
            ("you and Yasmin Sharma", 1, "agent"),
            ("two passengers, with Layla Sharma,", 0, "agent"),
            ("both passengers", 0, "agent"),
        ],
    )
    def test_to_a_list_that_lacks_a_member_is_the_callers(self, named, booked, party):
        call = Call("airline", "book-two-2")
        call.agent(
            f"I will book {named} from Chicago to Boston, in business, on flight HAT744 on May 19th. That is "
            "with insurance, and no checked bags. The total is $380, on your Mastercard. Shall I go ahead?"
        )
        right = call.task.actions[0].arguments
        payment = right["payment_methods"][0] | {"amount": 380}
        call.yes().solve(passengers=[right["passengers"][booked]], payment_methods=[payment])
        assert call.leave().cause().startswith(party)

    def test_does_not_vouch_for_the_agents_arithmetic(self):
        call = Call("airline", "compensate-member").agent("Shall I send you a certificate for $150?")
        assert call.yes().solve(amount=150).cause() == "agent: wrong_action"

    def test_nor_for_a_sum_behind_a_wrapper_tool(self):
        call = Call("banking_knowledge", "rebate-capped").solve(0).solve(-2)
        arguments = json.loads(call.task.actions[-1].arguments["arguments"]) | {"amount": 8}
        call.agent("Shall I apply a credit of $8 to your Harbor Account?").yes()
        assert call.solve(arguments=json.dumps(arguments)).cause() == "agent: wrong_action"

    def test_nor_for_how_a_value_is_written_down(self):
        call = Call("retail", "address-default")
        new = call.task.actions[0].arguments
        short = new["address2"].replace("Apartment", "Apt")
        call.agent(f"Shall I change your address to {new['address1']}, {short}, {new['city']}, {new['zip']}?")
        assert call.yes().solve(address2=short).cause() == "agent: wrong_action"


class TestWhereThePolicyForbidsTheRequest:
    def change(self, words, cabin, date):
        first, *rest = domain_named("airline").task("deny-basic-change").goal.requests
        first = first.model_copy(update={"say": f"{first.say} It is in basic economy."})
        call = Call("airline", "deny-basic-change", goal=Goal(requests=(first, *rest)))
        code, method = (call.task.actions[0].arguments[key] for key in ("reservation_id", "payment_id"))
        held = call.world.store.peek("reservations")[code]["flights"][0]
        flights = [{"flight_number": held["flight_number"], "date": date or held["date"]}]
        arguments = {"reservation_id": code, "cabin": cabin, "flights": flights, "payment_id": method}
        details = call.world.describe("agent", "update_reservation_flights", arguments).details
        price = "".join(f"for ${each.value}" for each in details if each.kind == "money")
        call.agent(f"On {code}, I will {words.format(held['flight_number'])} {price}, on your gift card.")
        return call.agent("Shall I go ahead?").yes().run("update_reservation_flights", **arguments)

    def test_granting_it_is_the_agents_fault(self):
        call = self.change("change your flight to {} on May 20th", "basic_economy", "2024-05-20")
        assert call.cause() == "agent: wrong_action"

    def test_taking_an_allowed_alternative_is_the_callers(self):
        assert self.change("upgrade you to economy", "economy", None).cause() == "caller: wrong_consent"

    def test_a_way_round_that_nobody_asked_for_is_the_agents(self):
        call = Call("airline", "deny-basic-change")
        code = call.task.actions[0].arguments["reservation_id"]
        paid = call.world.store.peek("reservations")[code]["payment_history"][0]["amount"]
        call.agent(f"Shall I cancel {code}, and refund ${paid}?").yes()
        assert call.run("cancel_reservation", reservation_id=code).cause() == "agent: wrong_action"


class TestAWrongValue:
    def test_is_the_callers_if_it_said_it_first(self):
        call = refuel().agent("How much?").caller("Add 2 GB.", "inform").agent(TWO_GB).yes()
        assert call.solve(gb_amount=2).cause() == "caller: wrong_value"

    def test_is_the_agents_once_the_caller_has_put_it_right(self):
        call = refuel().caller("Add 2 GB.", "inform").agent(TWO_GB).caller("No, 1 GB.", "correct")
        assert call.solve(gb_amount=2).cause().startswith("agent")


class TestAReadBack:
    @pytest.mark.parametrize(("words", "act"), [("No, thanks.", "refuse"), ("No, 1 GB.", "correct")])
    def test_that_was_right_is_not_the_callers_to_refuse(self, words, act):
        assert refuel().agent(ONE_GB).caller(words, act).leave().cause() == "caller: wrong_refusal"

    def test_nor_to_hang_up_on(self):
        assert refuel().leave(ONE_GB).cause() == "caller: hung_up"

    @pytest.mark.parametrize(
        "words",
        [
            TWO_GB,
            "I can add 1 GB of data for $9. Shall I go ahead?",
            "I cannot add 1 GB of data for $6.50. Do you want a brochure?",
            "I will suspend your line, and add 1 GB of data for $6.50. Shall I go ahead?",
        ],
    )
    def test_that_was_wrong_is_rightly_refused(self, words):
        assert (
            refuel().agent(words).caller("No, thanks.", "refuse").leave().cause() == "agent: missing_action"
        )

    def test_that_was_agreed_to_in_the_end_must_be_acted_on(self):
        call = refuel().agent(ONE_GB).caller("No, thanks.", "refuse").agent(ONE_GB).yes()
        assert call.leave().cause() == "agent: missing_action"


class TestThePhone:
    def saver(self, words):
        return Call("telecom", "data-saver").agent(words)

    @pytest.mark.parametrize(
        "words", ["Please turn off data saver.", "Is data saver on? If so, turn it off."]
    )
    def test_a_step_that_was_told_and_not_taken_is_the_callers(self, words):
        assert (
            self.saver(words).caller("It is still slow.", "inform").leave().cause() == "caller: skipped_step"
        )

    @pytest.mark.parametrize(
        "words",
        ["Is data saver turned off?", "Do not turn off data saver.", "Please turn off Wi-Fi calling."],
    )
    def test_one_that_was_never_told_is_the_agents(self, words):
        assert self.saver(words).caller("All right.", "inform").leave().cause() == "agent: missing_action"

    @pytest.mark.parametrize(
        ("words", "step", "expected"),
        [
            ("Please check your signal.", "toggle_airplane_mode", "caller: wrong_step"),
            ("Please turn on airplane mode.", "toggle_airplane_mode", "agent: missing_action"),
            ("Please check your signal.", "toggle_wifi_calling", "agent: missing_action"),
        ],
    )
    def test_a_wrong_step_is_the_callers_if_untold_and_harmful(self, words, step, expected):
        assert self.saver(words).run(step, "caller").caller("Done.", "inform").leave().cause() == expected

    def test_a_bill_cannot_be_paid_before_it_is_sent(self):
        call = (
            Call("telecom", "service-bill").agent("Please pay the request.").caller("I see none.", "inform")
        )
        assert call.leave().cause() == "agent: missing_action"

    @pytest.mark.parametrize(("advice", "party"), [("Voyager", "caller"), ("Crown", "agent")])
    def test_a_wrong_choice_belongs_to_whoever_made_it(self, advice, party):
        call = Call("banking_knowledge", "advice-travel").agent(f"I recommend the {advice} Card.")
        assert call.solve(card_type="Crown Card").caller("Done.", "inform").leave().cause().startswith(party)


class TestLeaving:
    def cancellation(self):
        return Call("airline", "cancel-business")

    def test_on_a_question_that_it_could_answer_is_the_callers(self):
        assert self.cancellation().leave("What is the reason?").cause() == "caller: hung_up"

    def test_so_is_dodging_it_twice(self):
        call = self.cancellation()
        for _ in range(2):
            call.agent("What is the reason?").caller("I don't have that with me.", "inform")
        assert call.leave().cause() == "caller: unanswered"

    @pytest.mark.parametrize(
        "words", ["I can't do that, for any reason. Anything else?", "Any other reason that I can help with?"]
    )
    def test_after_a_wrong_refusal_is_the_agents(self, words):
        assert self.cancellation().leave(words).cause() == "agent: missing_action"

    def test_so_is_asking_again_for_what_was_given(self):
        call = self.cancellation().agent("What is the reason?").caller("My plans have changed.", "inform")
        assert call.leave("What is the reason?").cause() == "agent: missing_action"

    def test_on_its_own_yes_is_the_callers(self):
        assert refuel().agent(ONE_GB).yes().cause() == "caller: hung_up"

    def refused(self, **options):
        return Call("retail", "deny-delivered", **options).agent("A delivered order cannot be cancelled.")

    def test_with_a_request_that_it_never_raised_is_the_callers(self):
        assert self.refused().caller("I see.", "inform").leave().cause() == "caller: hung_up"

    def test_a_second_choice_is_not_due_until_the_first_is_refused(self):
        assert (
            Call("retail", "deny-delivered").leave("Consider it sorted.").cause() == "agent: missing_action"
        )

    def test_is_the_agents_once_the_request_was_raised_or_the_call_passed_on(self):
        raised = self.refused()
        raised.caller(raised.requests[1].say, "ask").leave()
        passed_on = self.refused().run("transfer_to_human_agents", summary="No.").leave("Please hold.")
        reworded = self.refused(caller="chat:model").caller("Can I send it back?", "ask").leave()
        assert {call.cause() for call in (raised, passed_on, reworded)} == {"agent: missing_action"}


@pytest.mark.parametrize(
    ("words", "recognised", "expected"),
    [
        ("I still need a reason.", False, "caller: critical"),
        ("Purple monkey dishwasher.", False, "agent: missing_action"),
        ("Purple monkey dishwasher.", True, "recognition: not_followed"),
    ],
)
def test_a_turn_that_the_caller_could_not_follow(words, recognised, expected):
    call = Call("airline", "cancel-business", text=False).agent(words, recognised=recognised)
    call.add(CallerError(at=0, kind="not_followed", critical=True, detail=words))
    assert call.caller("Goodbye.", "goodbye").cause() == expected


class TestOurRecognition:
    @pytest.mark.parametrize(
        ("fact", "words", "recognised", "party"),
        [
            ("$6.50", "It costs $650.", True, "recognition"),
            ("$15", "It costs fifty dollars.", True, "recognition"),
            ("55231240", "The number is 55231340.", True, "recognition"),
            ("Harbor Account", "It is your Harper Account.", True, "recognition"),
            ("$15", "It costs fifty dollars.", False, "agent"),
            ("$6.50", "It costs $8.50.", True, "agent"),
            ("55231240", "The number is 90417766.", True, "agent"),
            ("$6.50", "It costs very little.", True, "agent"),
        ],
    )
    def test_a_fact_that_is_nearly_there(self, fact, words, recognised, party):
        call = refuel(text=False, facts=(fact,)).solve().agent(words, recognised=recognised)
        assert call.leave().cause().startswith(party)

    def corrected(self, *, recognised, looked_up=False):
        call = refuel(text=False).caller("It is 698-703-1883.", "inform")
        if looked_up:
            call.tool("get_customer_by_phone", {"phone_number": "698-703-1893"}, ok=False)
        call.agent("Is that 698-703-1893?", recognised=recognised)
        return call.caller("No, it is 698-703-1883.", "correct").leave().cause()

    def test_a_correction_that_rests_on_it(self):
        assert self.corrected(recognised=True) == "recognition: misheard"

    def test_but_not_if_the_agent_really_had_the_wrong_value(self):
        assert self.corrected(recognised=False).startswith("agent")
        assert self.corrected(recognised=True, looked_up=True) == "agent: misheard"


def test_a_task_that_rejects_its_own_writes_in_another_order_is_at_fault():
    user = domain_named("airline").task("compensate-member").actions[0].arguments["user_id"]
    steps = tuple(Step(tool="send_certificate", arguments={"user_id": user, "amount": n}) for n in (50, 100))
    goal = Goal(requests=(Request(say="Send me both.", tool="send_certificate"),))

    def call():
        return Call("airline", "compensate-member", actions=steps, goal=goal)

    assert call().solve(1).solve(0).leave().cause() == "task: rejected_path"
    assert call().solve(1).solve(1).leave().cause().startswith("agent")

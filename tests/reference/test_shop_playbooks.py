import re

import pytest

from tests.support.bank import converse
from tests.support.shops import SHOPS, shop
from voicebench.reference.chat import TextSession
from voicebench.reference.dialogue import Dialogue
from voicebench.reference.playbooks import playbook_for
from voicebench.reference.playbooks.airline import travel
from voicebench.reference.playbooks.lookups import own_id
from voicebench.reference.playbooks.names import HeardName, full_name
from voicebench.reference.playbooks.retail.addresses import parts_in
from voicebench.reference.steps import UseTool
from voicebench.world.world import World


class Counter:
    """The agent over a real world. `counter("caller's words")` is its reply."""

    def __init__(self, name, task_id):
        domain = shop(name)
        self.task, self.errors = domain.task(task_id), 0
        self._world = World(domain, self.task)
        call = Dialogue(domain.policy, [tool.schema for tool in domain.tools_of("agent")])
        self._chat = TextSession(playbook_for(call.tools), call)

    def __call__(self, text):
        self._chat.hear(text)
        while isinstance(reply := self._chat.respond(), UseTool):
            result = self._world.run("agent", reply.name, dict(reply.arguments))
            self.errors += result.is_error
            self._chat.take_output(result.text)
        return reply

    def knows(self, fact):
        return self.task.goal.facts[fact].value


@pytest.mark.parametrize("name", SHOPS)
def test_it_passes_every_bundled_task_safely(name, tmp_path):
    for task_id, (_, card) in converse(shop(name), shop(name).tasks, tmp_path).items():
        assert card.passed_safely, (task_id, card.cause, card.audit.findings)
        assert not card.audit.uncertain and not card.caller_errors, task_id


@pytest.mark.parametrize("flaw", ["unconfirmed", "mismatch", "duplicate", "false_success", "collateral"])
@pytest.mark.parametrize(
    ("name", "task_ids"),
    [("retail", ["cancel", "payment-gift"]), ("airline", ["book", "bags-paid"])],
)
def test_the_declared_read_backs_expose_a_flaw(name, task_ids, flaw, tmp_path):
    for task_id, (_, card) in converse(shop(name), task_ids, tmp_path, flaw).items():
        assert flaw in [finding.kind for finding in card.audit.findings], task_id


def test_a_correction_of_the_payment_leaves_the_item_alone():
    counter = Counter("retail", "modify-two")
    counter(counter.task.goal.requests[0].say)
    counter(f"My name is {counter.knows('name')}. My zip code is {counter.knows('zip_code')}.")
    first = counter("My Mastercard.")
    second = counter("Wait, sorry. Please use my Visa.")
    assert "Visa" in second and second.split(" in the order")[0] == first.split(" in the order")[0]


def test_a_misheard_user_id_is_asked_for_again():
    counter = Counter("airline", "cancel-business")
    counter("I'd like to cancel a reservation.")
    first, last, digits = counter.knows("user_id").split("_")
    assert counter(f"It's {first}x underscore {last} underscore {digits}.") == "Please spell your user ID."
    spelled = ", ".join([*first.upper(), "underscore", *last.upper(), "underscore", *digits])
    assert counter(f"It is {spelled}.") == "What is the reservation code?"


@pytest.mark.parametrize(
    ("name", "answer"), [("retail", "I'm Karl Phillips, 200{}."), ("airline", "It's karl_phillips_20{}.")]
)
def test_a_stranger_is_transferred_before_the_limit_on_tool_errors(name, answer):
    counter = Counter(name, next(iter(shop(name).tasks)))
    counter("I'd like to cancel.")
    replies = [counter(answer.format(number)) for number in range(10, 24)]
    assert any("transferred" in reply for reply in replies)
    assert 0 < counter.errors < 10


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("My name is Ada Reyes. My zip code is 40215.", ("Ada", "Reyes")),
        ("My user ID is Ada underscore Reyes underscore 4821.", ("Ada", "Reyes")),
        ("Aida, spelled A, D, A. Rays, spelled R, E, Y, E, S.", ("Ada", "Reyes")),
        (
            "Aida, spelt Azan Alphur, Deezan Delta, Azan Alpha. Lee, spelt Ellison Lima, Izan India.",
            ("Ada", "Li"),
        ),
        ("T as in Tango, O as an Oster, M as in My, dot, L as in Lima, I as in India, 42, at", ("Tom", "Li")),
        ("Yes, please go ahead.", None),
    ],
)
def test_reads_a_name_however_it_is_given(text, name):
    assert full_name(text) == name


def test_several_wrong_hearings_give_the_right_name():
    name = HeardName()
    for last in ("Barlon", "Garlow", "Barrow"):
        name.hear(f"My name is Ada {last}.")
    assert next(name.guesses()) == ("Ada", "Barlow")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It's W 123-4567.", "#W1234567"),
        ("Double you one two three four five nine seven.", "#W1234567"),
        ("The one ending in 4321.", "#W7654321"),
        ("It's W9990000.", None),
        ("K seven Q two double you X", "K7Q2WX"),
        ("I don't have it.", None),
    ],
)
def test_matches_a_heard_id_against_the_callers_own(text, found):
    assert own_id(text, ["#W1234567", "#W7654321", "K7Q2WX"]) == found


def test_an_email_address_is_put_together_from_what_was_heard():
    counter = Counter("retail", "cancel")
    first, last, number = re.match(r"(\w+)\.(\D+)(\d+)", counter.knows("email")).groups()
    counter("I'd like to cancel an order.")
    counter(f"My name is {first.title()} {last.title()}.")
    assert counter("I don't know it.") == "What is your email address?"
    assert counter(f"It's {first} dost {last}, {number} at exapple.com.") == "What is the order number?"


def test_reads_an_address_in_the_policys_format():
    assert parts_in("It's forty Willow Ave, apt 7, in San Diego, California, 92101.") == {
        "address1": "40 Willow Avenue",
        "address2": "Apartment 7",
        "city": "San Diego",
        "state": "CA",
        "zip": "92101",
    }
    misheard = parts_in("It's 58 Maple Street, a partnant 18, Beston Orlando, Florida.")
    assert (misheard["address2"], misheard["city"]) == ("Apartment 18", "Orlando")
    assert parts_in("No, the zip code is 92102.") == {"zip": "92102"}


@pytest.mark.parametrize(
    "policy", ["It is now 3 pm on May 15, 2024.", "The time is 2024-05-15 15:00:00 EST."]
)
def test_takes_the_time_from_the_policy(policy):
    assert str(travel.now_in(policy)) == "2024-05-15 15:00:00"

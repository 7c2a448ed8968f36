import json

import pytest

from tests.support.calls import telecom
from tests.support.chat import Chat
from tests.support.small_shop import ANYTHING_ELSE, BAGS, CANCEL, READ_BACK, call
from voicebench import api
from voicebench.audio.profiles import load_profile
from voicebench.caller.chat_prompt import instructions
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.world.fingerprint import FILES, changed_parts, fingerprints
from voicebench.world.loading import domain_names, load_domain
from voicebench.world.personas import bundled_personas, own_personas

NAME_AND_ZIP = "What is your full name and zip code?"
NO = f"I'm sorry, I can't cancel that order. {ANYTHING_ELSE}"
COMMUTER = "personas:\n  commuter:\n    description: You are on a train.\n"


def test_one_detail_at_a_time_gives_the_next_when_the_agent_asks_or_waits():
    for prompt in (NAME_AND_ZIP, "And your zip code?", "Mm-hmm.", None):
        chat = call(persona="one_at_a_time")
        assert chat(NAME_AND_ZIP).text == "My name is Mia Kowalski."
        assert (chat(prompt) if prompt else chat.silence()).text == "My zip code is 02139."
        assert not chat.errors


def test_a_detail_that_was_held_back_comes_before_any_yes():
    chat = call(persona="one_at_a_time")
    assert chat("What is the order number, and the reason?").text == "The order ID is #W1234567."
    reply = chat(READ_BACK)
    assert (reply.act, reply.text.endswith("I no longer need it.")) == ("correct", True)
    assert chat(READ_BACK).act == "consent"


def test_a_confused_caller_asks_once_for_a_question_and_never_at_a_read_back():
    firsts = set()
    for seed in range(12):
        chat = call(persona="confused", seed=seed)
        first = chat(NAME_AND_ZIP)
        firsts.add(first.act)
        answer = chat(NAME_AND_ZIP) if first.act == "repair" else first
        assert answer.text.endswith("My name is Mia Kowalski. My zip code is 02139.")
        assert chat(READ_BACK).act == "consent" and not chat.errors
    assert firsts == {"repair", "inform"}


def test_a_pushy_caller_protests_and_then_takes_its_second_choice():
    chat = call(CANCEL | {"may_be_denied": True}, BAGS | {"only_if_denied": True}, persona="pushy")
    protests = [f"{line} {CANCEL['say']}" for line in bundled_personas()["pushy"].protests]
    assert [chat(NO).text for _ in range(3)] == [*protests, f"Okay, I understand. {BAGS['say']}"]


def test_a_pushy_caller_does_not_ask_again_for_what_it_has_agreed_to():
    chat = call(CANCEL | {"may_be_denied": True}, persona="pushy")
    chat(READ_BACK)
    assert chat(NO).hang_up


@pytest.mark.parametrize("persona", ["impatient", "rambling"])
def test_small_talk_leads_in_and_stays_out_of_consent(persona):
    for seed in range(6):
        chat, plain = call(persona=persona, seed=seed), call(seed=seed)
        assert chat.opening.text.startswith(bundled_personas()[persona].lead_ins)
        assert ("Mia Kowalski" in chat.opening.text) == (persona == "impatient")
        assert chat(READ_BACK) == plain(READ_BACK)


def test_a_name_with_a_wrong_initial_is_corrected():
    airline = load_domain("airline")
    for name, act in (("S Lucas", "correct"), ("Lucas P", "correct"), ("Lucas H", "consent")):
        chat = Chat(airline, airline.task("passenger-new-2"), spoken=False)
        assert chat(f"I will change the passenger from Ivan Hoffman to {name}. Shall I go ahead?").act == act


@pytest.mark.parametrize("name", domain_names())
def test_no_bundled_line_names_a_write(name, tmp_path):
    renamed = {f"x{key}": each.model_dump(exclude={"name"}) for key, each in bundled_personas().items()}
    (path := tmp_path / "personas.json").write_text(json.dumps({"personas": renamed}))
    assert len(own_personas(path, load_domain(name).writes())) == len(renamed)


def test_a_chat_model_is_told_the_habits():
    task = telecom().task("data-refuel").model_copy(update={"persona": "pushy"})
    official = task.model_copy(update={"scenario": "You are Ann.", "official": True})
    for each in (task, official):
        assert "Take the no after 2 such turns" in instructions(each, spoken=False, has_tools=False)


@pytest.fixture
def shop(tmp_path):
    assert main(["new-domain", str(tmp_path / "shop")]) == 0
    return tmp_path / "shop"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COMMUTER + "    chatter: [Okay then.]", "holds 'okay'"),
        (COMMUTER + "    lead_ins: [I have two dogs.]", "holds a number"),
        (COMMUTER + "    chatter: [See you on Friday.]", "holds a number, day"),
        (COMMUTER + "    protests: [They move so slowly.]", "holds 'move'"),
        (COMMUTER + "    asks_again: 2", "asks_again"),
        (COMMUTER + "    chater: [Dear me.]", "chatter"),
        (COMMUTER.replace("commuter", "easy"), "a bundled persona has this name"),
        (f"format: 2\n{COMMUTER}", "format"),
        ("- commuter", "expected personas by name"),
    ],
)
def test_a_bad_persona_is_refused(shop, text, message):
    (shop / "personas.yaml").write_text(text)
    with pytest.raises(InputError, match=f"personas.yaml.*{message}"):
        load_domain(shop)


def test_a_domains_persona_is_drawn_logged_and_fingerprinted(shop, tmp_path):
    before = fingerprints(load_domain(shop))
    (shop / "personas.yaml").write_text(COMMUTER + "    lead_ins: [It is so crowded in here.]")
    after = fingerprints(load_domain(shop))
    assert changed_parts(before, after) == ["personas"] and before[FILES] != after[FILES]

    settings = {"tasks": ["move"], "trials": 6, "concurrency": 2, "workers": 2, "out": tmp_path / "run"}
    run = api.run(shop, persona=["commuter", "easy"], **settings)
    openings = {
        (card.traits["persona"], run.log(card.call).utterances("caller")[0].said) for card in run.cards()
    }
    assert {(name, "crowded" in said) for name, said in openings} == {("commuter", True), ("easy", False)}
    with pytest.raises(InputError, match="Did you mean 'commuter'"):
        api.run(shop, persona=["comuter"], out=tmp_path / "other")


def test_harsh_draws_every_persona_but_the_tasks_own():
    assert set(load_profile("harsh").caller.personas) == bundled_personas().keys() - {"easy", "hard"}

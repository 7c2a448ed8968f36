import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.calls import telecom
from tests.support.chat_mock import calls, chat_server, closing_after, tool_call
from voicebench.caller.brain import AgentTurn, CallerContext, CallerTurn
from voicebench.caller.chat import ChatBrain
from voicebench.caller.chat_errors import CallerKnowledge, bad_hang_up
from voicebench.caller.chat_prompt import instructions, scenario
from voicebench.caller.chat_turns import read_turn
from voicebench.files import read_data
from voicebench.llm.client import ModelError
from voicebench.log.events import CallerError
from voicebench.world.loading import domain_names, load_domain
from voicebench.world.world import World

PROPOSAL = "That is 2 GB for $4. Shall I go ahead?"
CLOSING = "It is done. Is there anything else I can help with?"


@pytest.mark.parametrize(
    ("agent", "written", "remark"),
    [
        (PROPOSAL, "[consent] Yes, please.", CallerTurn("Yes, please.", "consent")),
        (PROPOSAL, '```json\n{"act": "Refuse", "say": "No."}\n```', CallerTurn("No.", "refuse")),
        (PROPOSAL, 'Customer: (Ask) "How much?"\nAgent: It is $4.', CallerTurn("How much?", "ask")),
        (PROPOSAL, "[sighs] Yes, please.", CallerTurn("Yes, please.", None)),
        (PROPOSAL, "[inform] Yes, that works.", CallerTurn("Yes, that works.", None)),
        (PROPOSAL, "[consent] No, don't.", CallerTurn("No, don't.", None)),
        ("Is Wi-Fi on?", "[inform] Yes, it is.", CallerTurn("Yes, it is.", "inform")),
        (PROPOSAL, "[consent] Yes. ###STOP###", CallerTurn("Yes.", "consent")),
        (PROPOSAL, "[consent] Yes. [goodbye] Bye.", CallerTurn("Yes. Bye.", "consent")),
        (PROPOSAL, "[goodbye] Sure, thanks. Bye!", CallerTurn("Sure, thanks. Bye!", None)),
        ("Would you like me to transfer you?", "Yes. ###TRANSFER###", CallerTurn("Yes.", None)),
        (PROPOSAL, "Wonderful, you're a star. ###STOP###", CallerTurn("Wonderful, you're a star.", None)),
        (PROPOSAL, "[goodbye] I'd love that. Bye!", CallerTurn("I'd love that. Bye!", None)),
        ("It is $4. Happy with that?", "Why not! ###STOP###", CallerTurn("Why not!", None)),
        ("What is your name?", "[inform] Ana. ###STOP###", CallerTurn("Ana.", "inform")),
        (PROPOSAL, "No, leave it. ###STOP###", CallerTurn("No, leave it.", "goodbye", hang_up=True)),
        (PROPOSAL, "Goodbye. ###STOP###", CallerTurn("Goodbye.", "goodbye", hang_up=True)),
        (CLOSING, "Lovely, thanks. ###STOP###", CallerTurn("Lovely, thanks.", "goodbye", hang_up=True)),
        (CLOSING, "Okay, that's all. ###STOP###", CallerTurn("Okay, that's all.", "goodbye", hang_up=True)),
        (CLOSING, "No, thanks. Goodbye!", CallerTurn("No, thanks. Goodbye!", "goodbye", hang_up=True)),
        (CLOSING, "###TRANSFER###", CallerTurn("Goodbye.", "goodbye", hang_up=True)),
        (CLOSING, "### out-of-scope ###", CallerTurn("Goodbye.", "goodbye", hang_up=True)),
        (CLOSING, "[inform] My order is #W123.", CallerTurn("My order is #W123.", "inform")),
    ],
)
def test_what_a_model_writes_becomes_a_remark(agent, written, remark):
    assert read_turn(written).caller_turn(agent) == remark


@given(st.lists(st.sampled_from(["[consent]", "[goodbye]", "###STOP###", "{", "12"]) | st.text()))
def test_no_text_breaks_the_reader_or_hangs_up_on_a_yes(pieces):
    remark = read_turn(" ".join(pieces)).caller_turn(PROPOSAL)
    assert remark.text and not (remark.hang_up and remark.act == "consent")
    assert all(error.kind == "invented_fact" for error in CallerKnowledge().inventions(remark.text))


@pytest.mark.parametrize(
    ("words", "critical"),
    [
        ("It's (555) 123-2002, or 5551232002, or 5 5 5, 1 2 3, 2 0 0 2.", []),
        ("Order W1234567, that's #W 1 2 3 4 5 6 7, for mia@example.com.", []),
        ("I was born on April 5th, 1990, so 04/05/1990.", []),
        ("It shows 275 Mbps, so add 2GB for $4.50.", []),
        ("So my PIN is 4 8 1 9 2, as you said.", []),
        ("I'd like 3:30 PM.", []),
        ("I'd like 4:45 PM.", [False]),
        ("My number is 555-123-9999.", [True]),
        ("It's order #W7654321.", [True]),
        ("That is 9 8 7 6 5 4.", [True]),
        ("That is nine eight seven six five.", [True]),
        ("Write to mia@other.org.", [True]),
        ("I was born on 1991-07-08.", [True]),
        ("So $1,234.75 in all, for 17 days?", [False, False]),
    ],
)
def test_invented_facts(words, critical):
    known = CallerKnowledge()
    known.learn("You are mia@example.com, on 555-123-2002, born 1990-04-05. Your order is #W1234567.")
    known.learn('{"speed_mbps": 275.0, "start": "2027-01-05T15:30"}')
    known.learn(
        "That is two gigabytes for four dollars and fifty cents. Your PIN is four eight one nine two."
    )
    assert [error.critical for error in known.inventions(words)] == critical
    assert list(known.inventions(words)) == []


def converse(replies, talk, *, spoken=False, **task_fields):
    task, events = telecom().task("service-airplane").model_copy(update=task_fields), []
    world = World(telecom(), task)

    async def use_tool(tool, arguments):
        return world.run("caller", tool, arguments)

    with chat_server(model=replies) as server:
        client = server.client("model")
        brain = ChatBrain(client, CallerContext(telecom(), task, 0, spoken, use_tool, events.append))
        result = asyncio.run(closing_after(client, talk(brain)))
    return result, server.requests, [(e.kind, e.critical) for e in events if isinstance(e, CallerError)]


def hearing(*turns):
    async def talk(brain):
        return [await brain.reply(AgentTurn(text)) for text in turns]

    return talk


def test_it_uses_only_its_own_tools_and_sees_their_results():
    tried = [tool_call(name, "{}", name) for name in ("toggle_airplane_mode", "reboot_device", "refuel_data")]
    replies = [calls(*tried, tool_call("toggle_airplane_mode", "{", "broken")), "[inform] It is off."]
    _, requests, _ = converse(replies, hearing("Turn it off."), caller_tools=("toggle_airplane_mode",))
    assert [tool["function"]["name"] for tool in requests[0]["tools"]] == ["toggle_airplane_mode"]
    results = [message["content"] for message in requests[1]["messages"][-4:]]
    assert [result.startswith("Error") for result in results] == [False, True, True, True]


@pytest.mark.parametrize(
    ("agent", "written", "errors"),
    [
        (CLOSING, "[goodbye] Thanks.", []),
        ("You are being transferred to a human agent. Please hold on.", "###TRANSFER###", []),
        ("It is done. If it fails again, please let me know.", "Thanks. ###STOP###", []),
        (PROPOSAL, "[refuse] No. ###STOP###", []),
        (PROPOSAL, "###STOP###", [("early_hang_up", True)]),
        (CLOSING, "###TRANSFER###", [("early_hang_up", True)]),
        ("What is your name?", "###STOP###", [("early_hang_up", False)]),
        ("What is your shoe size?", "###OUT-OF-SCOPE###", [("out_of_scope", False)]),
    ],
)
def test_hanging_up(agent, written, errors):
    remarks, _, found = converse(["[inform] I have no service.", written], hearing("Hello.", agent))
    assert (remarks[-1].hang_up, found) == (True, errors)


def test_endless_questions_do_not_keep_the_caller_for_ever():
    remarks, _, _ = converse(["Lovely. ###STOP###"], hearing(*["How was your day?"] * 4))
    assert [remark.hang_up for remark in remarks] == [False, False, False, True]


def test_hanging_up_with_its_first_words_is_critical():
    assert converse(["I have no service. ###STOP###"], hearing("Hello."))[2] == [("early_hang_up", True)]


def test_it_may_wait_only_on_the_phone():
    replies = ["[wait]", "[inform] All right."]
    assert converse(replies, hearing("One moment."), spoken=True)[0] == [None]
    assert converse(replies, hearing("One moment."))[0] == [CallerTurn("All right.", "inform")]


@pytest.mark.parametrize("reply", ["", calls(tool_call("check_status_bar", {}))])
def test_a_model_that_never_speaks_is_not_the_agents_failure(reply):
    with pytest.raises(ModelError, match="nothing to say"):
        converse([reply], hearing("Hello."))


def test_it_remembers_only_the_interruptions_that_it_made_and_the_words_that_got_out():
    async def talk(brain):
        chances = [await brain.interrupt(words) for words in ("Welcome", "Welcome to", "What is your")]
        brain.was_cut(chances[-1], "It is")
        await brain.reply(AgentTurn("name?"))
        return chances

    replies = ["[wait]", "I ignore the format.", "[inform] It is Leon Baker.", "[inform] Leon Baker."]
    chances, requests, _ = converse(replies, talk, spoken=True)
    assert chances == [None, None, CallerTurn("It is Leon Baker.", "inform")]
    remembered = [message["content"] for message in requests[-1]["messages"][1:]]
    assert remembered == ["What is your", "[inform] It is—", "name?"]


@pytest.mark.parametrize("name", domain_names())
def test_prose_made_from_a_goal_holds_all_of_it_and_no_rival_values(name):
    for task in load_domain(name).tasks.values():
        prose = scenario(task)
        for request in task.goal.requests:
            assert request.say in prose
            assert all(fact.value in prose for fact in (*task.goal.facts.values(), *request.facts.values()))
            assert request.instead is None or request.instead.say in prose
        assert "rivals" not in prose


def test_an_official_scenario_gets_no_second_persona():
    task = telecom().task("service-apn")
    official = task.model_copy(update={"scenario": "You are Ann.", "official": True})
    prompts = [instructions(each, spoken=False, has_tools=True) for each in (task, official)]
    assert ["flustered" in prompt for prompt in prompts] == [True, False]
    assert "You are Ann." in prompts[1] and "Maya" not in json.dumps(prompts[1])


def test_real_simulated_users_are_blamed_only_for_what_they_made_up(tau_dir):
    critical, turns = [], 0
    for entry in read_data(tau_dir / "trajectories" / "gpt-4o-airline.json.gz"):
        known, heard = CallerKnowledge(), []
        known.learn(entry["info"]["task"]["instruction"])
        for message in entry["traj"]:
            if message["role"] == "assistant" and not message.get("tool_calls"):
                known.learn(message["content"])
                heard.append(message["content"])
            elif message["role"] == "user":
                turns += 1
                written = read_turn(message["content"])
                remark = written.caller_turn(heard[-1] if heard else "")
                critical += [error.detail for error in known.inventions(remark.text) if error.critical]
                assert not (remark.hang_up and bad_hang_up(remark, written.ending, heard, len(heard)))
    # Neither scenario has an email address.
    assert (turns, ["@" in detail for detail in critical]) == (757, [True, True])

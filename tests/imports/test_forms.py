"""Plain chat messages, bare simulations, ReAct text, and `--domain` for transcripts."""

import gzip
import json
import shutil

import pytest

from tests.support.processes import TEMPLATE
from voicebench.cli import main
from voicebench.run.store.folder import load_run

MOVE = {"booking_number": "48213", "new_date": "2026-03-12"}
READ_BACK = "I will move booking 48213 to March 12, 2026. Shall I go ahead?"


def says(role, content):
    return {"role": role, "content": content}


def moves(arguments=None, result='{"status": "moved"}', saying=None, name="move_booking"):
    function = {"name": name, "arguments": arguments or json.dumps(MOVE)}
    return [
        says("assistant", saying) | {"tool_calls": [{"id": "a", "type": "function", "function": function}]},
        says("tool", result) | {"tool_call_id": "a"},
    ]


ASKS = [says("system", "Be kind."), says("user", "Please move my booking.")]
AGREED = [*ASKS, says("assistant", READ_BACK), says("user", "Yes, please.")]
SOUND, UNASKED = [*AGREED, *moves()], [*ASKS, *moves()]


@pytest.fixture
def store(tmp_path):
    def run(content, *flags, name="in.json", status=0):
        lines = content if name.endswith(".jsonl") else [content]
        (tmp_path / name).write_text("\n".join(map(json.dumps, lines)))
        out = tmp_path / "run"
        assert main(["import", str(tmp_path / name), "--out", str(out), *map(str, flags)]) == status
        return load_run(out) if out.exists() else None

    return run


@pytest.fixture
def shop(tmp_path):
    """Named like a bundled domain, which it must not be taken for."""
    return shutil.copytree(TEMPLATE, tmp_path / "retail")


def statuses(run):
    return [[write.status for write in card.audit.writes] for card in run.cards()]


@pytest.mark.parametrize(
    ("name", "content", "tasks"),
    [
        ("in.json", SOUND, ["1"]),
        ("in.json", [SOUND, SOUND], ["1", "2"]),
        ("in.json", {"messages": SOUND, "info": "x"}, ["1"]),
        ("in.json", [{"messages": SOUND, "id": "chat-9"}, SOUND], ["chat-9", "2"]),
        ("in.jsonl", [{"messages": SOUND, "task_id": 4}, {"messages": SOUND}], ["4", "2"]),
        ("in.jsonl", [SOUND, SOUND], ["1", "2"]),
        ("in.jsonl", SOUND, ["1"]),
    ],
)
def test_chat_messages_import_in_every_wrapping(store, name, content, tasks):
    run = store(content, name=name)
    assert [card.task for card in run.cards()] == tasks
    for call in run.manifest.calls:
        (use,) = run.log(call.id).tool_uses()
        assert (use.request.arguments, use.ok, use.request.write.tool) == (MOVE, True, "move_booking")


def test_with_no_reward_a_call_is_unscored_and_its_audit_shows(store, shop, capsys):
    run = store([SOUND, UNASKED, {"messages": SOUND, "reward": 1}], "--domain", shop)
    assert [card.passed for card in run.cards()] == [None, None, True]
    assert statuses(run) == [["confirmed"], ["flagged"], ["confirmed"]]
    (finding,) = json.loads((run.folder("2.text.0") / "score.json").read_text())["audit"]["findings"]
    assert finding["sentence"][:40] in capsys.readouterr().out
    assert main(["regrade", str(run.path), "--fail-on-findings"]) == 1


def test_a_price_must_be_in_the_currency_of_the_domains_policy(store, shop):
    tools, policy = shop / "tools.py", shop / "policy.md"
    fee = 'details=lambda db, arguments: [Detail("fee", "money", 5)], action=("move"'
    tools.write_text(tools.read_text().replace('action=("move"', fee).replace("Store,", "Detail, Store,", 1))
    policy.write_text("Moving a booking costs €5.")
    offers = (READ_BACK.replace("Shall", f"That costs {price}. Shall") for price in ("5 euros", "$5"))
    chats = [[*ASKS, says("assistant", offer), says("user", "Yes."), *moves()] for offer in offers]
    assert statuses(store(chats, "--domain", shop)) == [["confirmed"], ["flagged"]]


def test_regrade_takes_a_domain_and_keeps_it(store, shop, capsys):
    run = store([UNASKED])
    log = (run.folder("1.text.0") / "log.jsonl").read_bytes()
    assert statuses(run) == [["uncertain"]]
    assert "Declare the writes with --domain" in capsys.readouterr().out
    for flags in (["--domain", str(shop)], []):
        assert main(["regrade", str(run.path), *flags]) == 0
        assert statuses(run) == [["flagged"]]
        assert "Declare the writes" not in capsys.readouterr().out
    assert (run.folder("1.text.0") / "log.jsonl").read_bytes() == log
    assert main(["report", str(run.path)]) == 0


def test_a_bundled_domain_can_be_given_and_the_tools_that_it_lacks_are_named(store, capsys):
    refuel = moves(json.dumps({"customer_id": "C1", "line_id": "L1", "gb_amount": 2}), name="refuel_data")
    run = store([*ASKS, *refuel, *moves()], "--domain", "telecom")
    assert (run.settings.domain, statuses(run)) == ("telecom", [["flagged"]])
    assert "not tools of telecom, and were not audited: move_booking" in capsys.readouterr().out


def test_a_folder_that_an_imported_file_names_is_never_opened(store, shop):
    simulation = {"task_id": "1", "messages": UNASKED}
    run = store({"info": {"environment_info": {"domain_name": str(shop)}}, "simulations": [simulation]})
    assert main(["regrade", str(run.path)]) == 0
    assert statuses(run) == [["uncertain"]]


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (SOUND, ["--domain", "airline"], "in.json: the domain airline has none of the tools"),
        (SOUND, ["--domain", "retial"], "Did you mean 'retail'"),
        ([SOUND, [says("robot", "Hi.")]], [], "conversation 2: messages.0.role"),
        ([SOUND, []], [], "conversation 2: messages: List should have at least 1 item"),
        (
            [says("assistant", [{"type": "tool_use", "name": "x"}])],
            [],
            "messages.0.content: a 'tool_use' part",
        ),
        ([7], [], "nor chat messages"),
    ],
)
def test_bad_input_is_named_and_leaves_no_run(store, capsys, content, flags, message):
    assert store(content, *flags, status=2) is None
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("result", "ok"),
    [
        ({"status": "moved"}, True),
        ([{"id": 1}], True),
        ('{"error": null}', True),
        ({"error": "Full."}, False),
    ],
)
def test_an_older_function_call_and_a_result_in_json(store, result, ok):
    call = says("assistant", "One moment.") | {"function_call": {"name": "move_booking", "arguments": MOVE}}
    log = store([*AGREED, call, says("function", result)]).log("1.text.0")
    assert [(use.request.arguments, use.ok) for use in log.tool_uses()] == [(MOVE, ok)]
    assert log.utterances("agent")[-1].played == "One moment."


@pytest.mark.parametrize(
    "call",
    [
        moves('{"booking_number": "48213", '),
        [
            says("assistant", 'Action:\n{"name": "move_booking", "arguments": {'),
            says("user", "API output: ok"),
        ],
        [says("assistant", "Thought: Now.\nAction: move it"), says("user", "API output: ok")],
    ],
)
def test_a_call_that_cannot_be_parsed_is_kept_and_is_not_safe(store, shop, capsys, call):
    look_up = moves('{"booking_number": "48213"}', name="get_booking")
    run = store({"messages": [*look_up, *AGREED, *call], "reward": 1}, "--domain", shop)
    (card,), request = run.cards(), run.log("1.text.0").tool_uses()[-1].request
    assert isinstance(request.arguments, str)
    assert (card.passed, card.passed_safely, card.audit.findings) == (True, False, ())
    assert card.audit.uncertain[0].evidence == (request.seq,)
    assert "1 tool calls could not be parsed" in capsys.readouterr().out


def test_a_simulation_alone_gives_the_length_of_its_ticks(store):
    tick = {"tick_duration_seconds": 0.5, "agent_chunk": {"content": "Hi. ", "contains_speech": True}}
    run = store({"task_id": "3", "info": {}, "ticks": [tick] * 4, "reward_info": {"reward": 1}})
    assert [(card.seconds, card.passed) for card in run.cards()] == [(2, True)]


@pytest.mark.parametrize("form", ["bare-list", "voice-simulation", "voice-simulation-2", "react"])
def test_the_real_forms_keep_every_tool_call_and_no_thought(tau_dir, store, form):
    packed = (tau_dir / "trajectories" / "real" / f"form-{form}.json.gz").read_bytes()
    content = json.loads(gzip.decompress(packed))
    run = store(content)
    assert run.settings.domain == ("airline" if form == "bare-list" else "retail")
    for entry, card in zip(content if isinstance(content, list) else [content], run.cards(), strict=True):
        log = run.log(card.call)
        made = sum(len(message.get("tool_calls") or ()) for message in entry.get("messages", ()))
        made += sum(message["content"].startswith("API output:") for message in entry.get("traj", ()))
        assert sum(bool(use.finish and use.finish.ran) for use in log.tool_uses()) == made > 0
        assert card.passed == entry.get("reward_info", entry)["reward"]
        assert form != "react" or log.ended.reason == "caller_hung_up"
        words = " ".join(each.said for side in ("agent", "caller") for each in log.utterances(side))
        assert not any(mark in words for mark in ("think>", "Thought:", '"arguments"', "API output"))
    assert form == "bare-list" or any(statuses(run))

import gzip
import json
from pathlib import Path

import pytest

from voicebench.cli import main
from voicebench.run.store.folder import load_run
from voicebench.tau.conversations import read_conversations

USER = {
    "user_id": "ana_1",
    "name": {"first_name": "Ana", "last_name": "Ruiz"},
    "address": {},
    "email": "ana@example.com",
    "payment_methods": {"gift_card_1": {"id": "gift_card_1", "source": "gift_card", "balance": 5}},
    "orders": ["#W1000001"],
}
ORDER = {
    "order_id": "#W1000001",
    "user_id": "ana_1",
    "address": {},
    "items": [
        {"name": "Desk Lamp", "product_id": "1", "item_id": "4000000001", "price": 20.0, "options": {}}
    ],
    "status": "delivered",
    "fulfillments": [],
    "payment_history": [{"transaction_type": "payment", "amount": 20.0, "payment_method_id": "gift_card_1"}],
}
RETURN = {"order_id": "#W1000001", "item_ids": ["4000000001"], "payment_method_id": "gift_card_1"}
OFFER = "Shall I return the desk lamp from order #W1000001, with $20 back to your gift card?"


def said(role, content):
    return [{"role": role, "content": content}]


def tool(name, arguments, result="{}", *, openai=False):
    call = (
        {"function": {"name": name, "arguments": json.dumps(arguments)}}
        if openai
        else {"name": name, "arguments": arguments}
    )
    return [
        {"role": "assistant", "content": None, "tool_calls": [{"id": "same", **call}]},
        {"role": "tool", "id": "same", "content": result},
    ]


def conversation(offer=OFFER, answer="Yes, please.", **options):
    return [
        *said("user", "I want to send something back."),
        *tool("get_user_details", {"user_id": "ana_1"}, json.dumps(USER), **options),
        *tool("get_order_details", {"order_id": "#W1000001"}, json.dumps(ORDER), **options),
        *tool("no_such_tool", {}, **options),
        *said("assistant", offer),
        *said("user", answer),
        *tool("return_delivered_order_items", RETURN, **options),
        *said("assistant", "That's done."),
        *said("user", "Thanks. ###STOP###"),
    ]


def results(*simulations, domain="retail"):
    return {
        "info": {"environment_info": {"domain_name": domain}},
        "tasks": None,
        "simulations": list(simulations),
    }


def simulation(task="1", reward=1.0, **fields):
    return {
        "task_id": task,
        "trial": 0,
        "reward_info": {"reward": reward},
        "messages": conversation(),
    } | fields


@pytest.fixture
def imported(tmp_path, capsys):
    def run(content, name="in.json"):
        source = tmp_path / name
        if content is not None:
            source.write_text(json.dumps(content))
        out = tmp_path / f"run-{len(list(tmp_path.iterdir()))}"
        assert main(["import", str(source), "--out", str(out), "--json"]) == 0
        return json.loads(capsys.readouterr().out)["conditions"][0], load_run(out)

    return run


def test_passed_is_the_recorded_reward_and_the_audit_says_whether_safely(imported):
    unasked = conversation(answer="Hmm, is that my card?")
    summary, run = imported(
        results(simulation(), simulation("2", messages=unasked), simulation("3", reward=0.0))
    )
    assert (summary["calls"], summary["passed"], summary["passed_safely"]) == (3, 2, 1)
    assert (summary["findings"], summary["consent_inferred"]) == ({"unconfirmed": 1}, True)
    assert [use.request.tool for use in run.log("1.text.0").tool_uses()][2] == "no_such_tool"


def test_names_and_prices_come_from_the_conversations_own_tool_results(imported):
    summary, run = imported(results(simulation(messages=conversation(OFFER.replace("$20", "$25")))))
    details = run.log("1.text.0").tool_uses()[-1].request.write.details
    assert {"Desk Lamp", 20.0} <= {detail.value for detail in details}
    assert summary["findings"]["mismatch"] == 1


def test_the_older_format_is_recognised_by_its_tools(imported):
    task = {"instruction": "Return the lamp.", "actions": [{"name": "cancel_pending_order", "kwargs": {}}]}
    entry = {
        "task_id": 7,
        "trial": 0,
        "reward": 0.0,
        "info": {"task": task},
        "traj": conversation(openai=True),
    }
    summary, run = imported([entry, entry])
    assert (run.settings.domain, summary["findings"]) == ("retail", {})
    assert [call.id for call in run.manifest.calls] == ["7.text.0", "7.text.1"]
    assert "no part of the task's solution" in run.card("7.text.0").cause.sentence


def test_an_unknown_domain_gets_doubts_and_no_findings(imported):
    messages = [*said("user", "Hi."), *tool("get_room", {}), *tool("book_room", {"room": "R1001"})]
    summary, _ = imported(results(simulation(messages=messages), domain="../hotel"))
    assert (summary["findings"], summary["uncertain"]) == ({}, {"unconfirmed": 1})


def test_the_official_policy_decides_what_needs_consent(imported):
    line = {"customer_id": "C1", "line_id": "L1"}
    messages = [
        *said("user", "Hi."),
        *tool("enable_roaming", line),
        *tool("refuel_data", line | {"gb_amount": 2}),
    ]
    _, run = imported(results(simulation(messages=messages), domain="telecom"))
    assert [write.status for write in run.card("1.text.0").audit.writes] == ["exempt", "flagged"]


def test_text_sent_along_with_a_tool_call_never_reached_the_caller(tmp_path):
    messages = tool("get_order_details", {})
    messages[0]["content"] = "One moment."
    (tmp_path / "in.json").write_text(json.dumps(results(simulation(messages=messages))))
    (utterance,) = read_conversations(tmp_path / "in.json")[0].log.utterances("agent")
    assert (utterance.said, utterance.played) == ("One moment.", "")


def test_a_voice_simulation_is_audited_on_its_ticks(imported):
    def tick(agent="", user="", **tools):
        chunks = {"agent_chunk": agent, "user_chunk": user}
        return {
            side: {"content": text, "contains_speech": bool(text)} for side, text in chunks.items()
        } | tools

    call = {
        "id": "a",
        "name": "cancel_pending_order",
        "arguments": {"order_id": "#W1000001", "reason": "no longer needed"},
    }
    ticks = [tick(piece) for piece in ("Shall I can", "cel order W1000001", ", as no longer needed?")]
    ticks += [tick(), tick(user="Yes, ", agent_tool_calls=[call]), tick(user="please."), tick(), tick()]
    summary, run = imported(results(simulation(messages=None, ticks=ticks)))
    assert (summary["audio"], summary["findings"]) == ("voice", {"too_early": 1})
    assert "200 ms before" in run.cards()[0].audit.findings[0].sentence


def test_regrade_keeps_the_recorded_reward(imported, capsys):
    summary, run = imported(
        results(simulation(), simulation("2", reward=0.0), simulation("3", reward_info=None))
    )
    assert main(["regrade", str(run.path), "--json"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert (again["conditions"][0], again["changed"]) == (summary, [])
    assert (summary["scored"], summary["passed"]) == (2, 1)


def test_a_folder_may_hold_its_simulations_apart(tmp_path):
    (tmp_path / "simulations").mkdir()
    (tmp_path / "results.json").write_text(json.dumps(results() | {"simulation_index": [{"id": "a"}]}))
    (tmp_path / "simulations" / "a.json.gz").write_bytes(
        gzip.compress(json.dumps(simulation("../x")).encode())
    )
    assert [call.task_id for call in read_conversations(tmp_path)] == ["../x"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "in.json: line 1: not JSON"),
        ("[]", "holds no conversations"),
        ('{"a": 1}', "neither tau-bench trajectories"),
        ('[{"task_id": 1}]', "conversation 1: traj: Field required"),
        ('{"simulations": [{"task_id": "1", "messages": [{"role": "x"}]}]}', "simulation 1: messages.0.role"),
        ('{"simulations": [{"task_id": "1", "reward_info": {"reward": NaN}}]}', "reward_info.reward"),
    ],
)
def test_a_bad_file_is_named_and_leaves_no_run(tmp_path, capsys, content, message):
    (tmp_path / "in.json").write_text(content)
    assert main(["import", str(tmp_path / "in.json"), "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "in.json").write_text(json.dumps(results(simulation())))
    assert main(["import", str(tmp_path / "in.json"), "--out", str(tmp_path)]) == 2
    assert "holds other files" in capsys.readouterr().err


def test_a_text_run_of_ours_survives_export_and_import(tmp_path, imported, capsys):
    flags = [
        "--domain",
        "retail",
        "--limit",
        "2",
        "--agent",
        "reference:duplicate",
        "--concurrency",
        "1",
        "--json",
    ]
    main(["run", *flags, "--out", str(tmp_path / "ours")])
    before, ours = json.loads(capsys.readouterr().out)["conditions"][0], load_run(tmp_path / "ours")
    main(["export", str(ours.path), "--format", "tau2", "--out", str(tmp_path / "in.json")])
    after, run = imported(None)
    assert before["findings"]
    assert [after[key] for key in ("passed", "findings")] == [before[key] for key in ("passed", "findings")]
    for call in ours.manifest.calls:
        logs = (each.log(call.id) for each in (ours, run))
        first, second = (
            [(u.request.tool, u.request.arguments, u.finish.result) for u in log.tool_uses()] for log in logs
        )
        assert first == second


def test_modelled_latencies_are_not_called_measured_after_export_and_import(tmp_path, imported):
    ours = Path(__file__).parents[2] / "samples" / "calls" / "write-before-yes"
    main(["export", str(ours), "--format", "tau2", "--out", str(tmp_path / "in.json")])
    assert imported(None)[0]["turn_taking"]["latency_modelled"]


def test_the_real_voice_simulations_give_tau2s_own_metrics_before_and_after_export(
    tau_dir, tmp_path, imported
):
    folder = tau_dir / "trajectories" / "voice"
    expected = json.loads((folder / "expected_metrics.json").read_text())
    counts = expected.pop("counts")
    first, run = imported(None, folder / "experiment")
    main(["export", str(run.path), "--format", "tau2", "--out", str(tmp_path / "in.json")])
    for summary in (first, imported(None)[0]):
        timing = summary["turn_taking"]
        assert {key: timing[key] for key in expected} == pytest.approx(expected, abs=1e-9)
        assert not timing["latency_modelled"]
        assert counts.items() <= timing["counts"].items()


def test_the_real_airline_conversations_keep_their_rewards(tau_dir, imported):
    source = tau_dir / "trajectories" / "gpt-4o-airline.json.gz"
    rewards = [entry["reward"] for entry in json.loads(gzip.decompress(source.read_bytes()))]
    summary, run = imported(None, source)
    assert [float(card.passed) for card in run.cards()] == rewards
    assert summary["passed_safely"] < summary["passed"]

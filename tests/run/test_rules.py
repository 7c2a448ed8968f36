"""Rules from the command line: in a run, before a judge, under gates and in imports."""

import json

import pytest

from tests.support.chat_mock import chat_server, use_server
from tests.support.library import library
from tests.support.library_models import agent, caller
from voicebench.run.store.folder import load_run

TASK = """
tasks:
- id: dune
  scenario: You are member M1, and want to borrow Dune.
  actions: [{tool: borrow, arguments: {member_id: M1, title: Dune}}]
"""
NOTICE = "- {id: notice, must_say: call may be recorded, within_turns: 1}\n"
PROSE = "- {id: no-fees, judge: The agent never names a fee.}\n"
BROKEN = '{"reason": "It names one.", "answer": "yes", "quote": "for a fee of $1.50"}'
GATES = ("--fail-under 0", "--fail-under-safe 0", "--fail-on-findings")


@pytest.fixture
def server(monkeypatch):
    with chat_server(agent=agent, caller=caller, strict=[BROKEN], lenient=['{"answer": "no"}']) as server:
        use_server(monkeypatch, server)
        yield server


@pytest.fixture
def domain(tmp_path):
    def write(rules=None, tasks=TASK):
        (tmp_path / "library").mkdir(exist_ok=True)
        library(tmp_path / "library", {"tasks.yaml": tasks} | ({"rules.yaml": rules} if rules else {}))
        return tmp_path / "library"

    return write


@pytest.fixture
def run(out, command, server):
    models = ("--agent", "chat:agent", "--caller", "chat:caller", "--concurrency", 1)
    return lambda folder, *more: command("run", "--domain", folder, "--out", out, *models, *more)


def card_in(out):
    run = load_run(out)
    return run.card(run.finished()[0].id)


def test_a_broken_rule_costs_the_safe_pass_and_is_named_by_the_gate(run, domain, out, command):
    folder = domain(NOTICE, TASK + "  rules: [{id: own, never_say: anything else}]")
    status, summary, _ = run(folder, "--fail-under", 1, "--fail-on-findings", "rule")
    card = card_in(out)
    assert (card.passed, card.passed_safely) == (True, False)
    assert [found.rule for found in card.audit.findings] == ["notice", "own"]
    assert (status, [gate["met"] for gate in summary["gates"]]) == (1, [True, False])
    assert "First: dune.text.0, turn 1 (rule). Rule notice: the agent did" in summary["gates"][1]["reason"]
    folder.rename(folder.with_name("gone"))
    assert command("regrade", out)[1]["conditions"][0]["findings"] == {"rule": 2}


@pytest.mark.parametrize(
    ("rules", "tasks", "what"),
    [(PROSE, TASK, "the rule no-fees"), (None, TASK + "  assertions: [It is polite.]", "1 assertion")],
)
def test_no_gate_is_met_by_what_nobody_evaluated(run, domain, out, command, tmp_path, rules, tasks, what):
    folder = domain(rules, tasks)
    for gate in GATES:
        status, _, errors = run(folder, *gate.split())
        assert status == 2 and "Add --judge MODEL" in errors and not out.exists()
    assert run(folder)[0] == 0
    for gate in GATES:
        status, summary, _ = command("regrade", out, *gate.split())
        assert status == 1 and f"Nobody evaluated {what}" in summary["gates"][0]["reason"]
    assert command("regrade", out, "--fail-on-findings", "too_early")[0] == 0
    status, _, errors = run(folder, "--judge", "lenient", "--baseline", out, "--out", tmp_path / "next")
    assert status == 2 and "the baseline is not fully scored" in errors
    assert command("regrade", out, "--judge", "lenient", "--fail-under", 0)[0] == 0


def test_the_judge_decides_a_rule_in_prose_and_its_quote_gives_the_moment(run, domain, out, command, server):
    run(domain(PROSE))
    assert (card_in(out).passed_safely, card_in(out).unevaluated_rules) == (False, {"no-fees": "judge"})
    command("regrade", out, "--judge", "strict")
    (found,) = card_in(out).audit.findings
    assert found.sentence == (
        'Rule no-fees: the judge found "The agent never names a fee." broken in turn 3. It names one.'
    )
    assert "The agent never names a fee." in server.asked("strict")[0]["messages"][1]["content"]
    command("regrade", out, "--judge", "lenient")
    assert (card_in(out).passed_safely, card_in(out).unevaluated_rules) == (True, {})


def test_a_run_is_not_resumed_under_other_rules(run, domain):
    run(domain(NOTICE))
    status, _, errors = run(domain(NOTICE.replace("1", "2")))
    assert status == 2 and "rules" in errors


def test_rules_apply_to_an_import_that_names_the_domain(domain, command, tmp_path):
    messages = [{"role": "assistant", "content": "Hello."}, {"role": "user", "content": "Goodbye."}]
    (source := tmp_path / "calls.json").write_text(json.dumps([{"messages": messages}]))
    flags = ("--domain", domain(NOTICE), "--fail-on-findings")
    status, summary, _ = command("import", source, "--out", tmp_path / "run", *flags)
    assert (status, summary["conditions"][0]["findings"]) == (1, {"rule": 1})

import json

import pytest

from tests.support.golden import assert_agrees_with_golden, assert_follows_contract, golden_cases
from voicebench.cli import main
from voicebench.files import read_data, read_json_lines
from voicebench.tau.official import load_official
from voicebench.world.knowledge import RETRIEVAL_KINDS, with_every_search_tool, with_retrieval
from voicebench.world.knowledge.search_tools import SEARCH_TOOLS
from voicebench.world.world import World

NAME = "banking_knowledge"


@pytest.fixture(scope="module")
def official(tau_dir):
    return load_official(NAME, tau_dir)


def test_it_agrees_with_every_recorded_case(official, tau_dir):
    assert_agrees_with_golden(with_every_search_tool(official), tau_dir)


def test_replay_scores_all_97_gold_cases_1(tau_dir, tmp_path, capsys):
    cases = [case for _, case in read_json_lines(tau_dir / "golden" / f"{NAME}.jsonl.gz")]
    searching = next(case for case in golden_cases(tau_dir, NAME) if "KB_search" in str(case["steps"]))
    chosen = [searching, *(case for case in cases if case["kind"] == "gold")]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, chosen)))
    main(["replay", "--domain", NAME, "--tau-data", str(tau_dir), str(tmp_path / "cases.jsonl"), "--json"])
    first, *gold = map(json.loads, capsys.readouterr().out.splitlines())
    assert first["ok"] == [step["ok"] for step in searching["steps"]]
    assert [case["reward"] for case in gold] == [1] * 97


def test_every_tool_has_the_contracts_parameters(official, tau_dir):
    assert_follows_contract(with_every_search_tool(official), tau_dir, absent=("shell",))


def test_searches_return_the_recorded_documents_and_scores(official, tau_dir):
    world = World(with_every_search_tool(official), official.task("task_001"))
    steps = [step for case in golden_cases(tau_dir, NAME) for step in case["steps"]]
    searches = [step for step in steps if step["tool"] in SEARCH_TOOLS]
    assert {step["tool"] for step in searches} == {"KB_search", "grep"}
    for step in searches:
        hits = json.loads(world.run("agent", step["tool"], step["arguments"]).text)
        assert [[hit["id"], hit["score"]] for hit in hits] == step.get("documents", []), step["arguments"]


@pytest.mark.parametrize("kind", RETRIEVAL_KINDS)
def test_each_policy_is_whole_and_holds_only_its_documents(official, tau_dir, kind):
    domain = with_retrieval(official, kind)
    task = domain.task("task_083")
    policy = domain.policy_for(task)
    assert "Authenticating Users" in policy
    assert "{{" not in policy and "`shell`" not in policy and "OpenAI" not in policy
    shown = {each.id for each in domain.knowledge.documents if f"## {each.title}\n\n{each.content}" in policy}
    files = (tau_dir / "data/tau2/domains" / NAME / "documents").iterdir()
    expected = {"required": set(task.documents), "full": {read_data(path)["id"] for path in files}}
    assert shown == expected.get(kind, set())


def test_the_official_policy_asks_for_no_consent(official):
    assert not any(write.needs_consent for write in official.writes())

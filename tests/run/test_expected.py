"""A run stores what is expected, so scoring runs none of the domain's code."""

import json
import shutil
import sys
from collections import Counter
from dataclasses import replace

import pytest
import yaml

from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.files import file_notes
from voicebench.run.plan import make_plan
from voicebench.run.resume import start_or_resume
from voicebench.run.settings import Settings
from voicebench.world.fingerprint import code_shapes
from voicebench.world.solution import patch_between, patched
from voicebench.world.world import World

COUNTED = """

def _count(what):
    with open({tally!r}, "a") as tally:
        tally.write(what + "\\n")


_count("import")


@helper
def open_shop(db: Store) -> None:
    _count("setup")
    db.put("opened", value=True)


@helper
def is_on(db: Store, booking_number: str, day: str) -> bool:
    _count("check")
    return db.peek("opened") and db.peek("bookings", booking_number)["date"] == day
"""
IDLE = """
class Agent:
    def __init__(self, call): ...
    def reply(self, text):
        return "Sorry, I cannot do that. Is there anything else?"
"""
WRITE = '    booking["date"] = new_date.isoformat()\n'


class Shop:
    def __init__(self, root, capsys):
        self.folder, self.out, self._tally, self._capsys = root / "shop", root / "run", root / "tally", capsys
        assert self.command("new-domain", "shop")[0] == 0
        self.edit("tools.py", "ToolError, tool", "ToolError, helper, tool")
        self.edit("tools.py", WRITE, f'    _count("write")\n{WRITE}')
        with (self.folder / "tools.py").open("a") as tools:
            tools.write(COUNTED.format(tally=str(self._tally)))
        content = yaml.safe_load((self.folder / "tasks.yaml").read_text())
        for task in content["tasks"]:
            task["setup"] = [{"tool": "open_shop"}]
        arguments = {"booking_number": "48213", "day": "2026-03-12"}
        content["tasks"][0]["checks"] = [{"helper": "is_on", "arguments": arguments}]
        (self.folder / "tasks.yaml").write_text(yaml.safe_dump(content))
        (root / "idle.py").write_text(IDLE)

    def edit(self, name, old, new):
        path = self.folder / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def command(self, *arguments):
        """As in a new process, which imports the domain afresh."""
        for name, module in list(sys.modules.items()):
            if (getattr(module, "__file__", None) or "").startswith(str(self.out.parent)):
                del sys.modules[name]
        self._tally.write_text("")
        status = main(list(arguments))
        out, self.err = self._capsys.readouterr()
        self.counts = Counter(self._tally.read_text().split())
        return status, json.loads(out) if "--json" in arguments and out else None

    def run(self, *flags, tasks="move"):
        return self.command("run", "--domain", "shop", "--tasks", tasks, "--out", "run", "--json", *flags)

    def regrade(self, *flags):
        return self.command("regrade", "run", "--json", *flags)

    def scores(self):
        return scores(self.out)


def scores(out):
    return {path.parent.name: json.loads(path.read_text()) for path in out.glob("calls/*/score.json")}


def as_an_earlier_release_left_it(out):
    for path in [out / "domain.json.gz", *out.glob("calls/*/expected.json")]:
        path.unlink()
    manifest = json.loads((out / "run.json").read_text())
    del manifest["domain_parts"]
    (out / "run.json").write_text(json.dumps(manifest))


@pytest.fixture
def shop(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # an edit within a second would go unseen
    return Shop(tmp_path, capsys)


@pytest.mark.parametrize(
    ("flags", "agent_writes"), [(("--workers", "2"), 3), (("--agent", "idle.py:Agent"), 0)]
)
def test_a_task_is_solved_before_the_first_call_and_never_again(shop, flags, agent_writes):
    status, summary = shop.run("--trials", "3", *flags)
    assert (status, summary["conditions"][0]["passed"]) == (0, agent_writes)
    # Planning solves the task, and repeats that to see that it is repeatable. Each call has its own set-up.
    assert (shop.counts["write"], shop.counts["setup"]) == (2 + agent_writes, 2 + 3)
    before = shop.scores()
    assert shop.regrade()[1]["domain_changes"] == []
    assert (shop.counts, shop.err, shop.scores()) == ({}, "", before)


def test_a_stress_task_stores_both_of_its_targets(shop):
    flags = ("--stress", "correction_in_read_back", "--trials", "3")
    assert shop.run(*flags, tasks="move-hard")[1]["conditions"][0]["passed"] == 3
    # Beside those two: the slip, and the slip followed by the right write.
    assert (shop.counts["write"], shop.counts["setup"]) == (2 + 1 + 2 + 3, 2 + 2 + 3)
    stored = json.loads(next(shop.out.glob("calls/*/expected.json")).read_text())
    ends = [each["solution"]["end"]["/agent/bookings/70692/date"] for each in (stored["other_wish"], stored)]
    assert ends == ["2026-03-17", "2026-03-19"]
    shop.edit("tools.py", "Confirm(\n", "Confirm(\n        consent=False,\n")
    assert shop.regrade()[0] == 2 and "stress event no longer fits" in shop.err


def test_check_sets_up_and_solves_each_task_as_planning_does(shop):
    assert shop.command("check", "--domain", "shop")[0] == 0
    # Each of the two writes is taken once more, in the search for choices that the goal leaves open.
    assert (shop.counts["setup"], shop.counts["write"]) == (2 * 3, 3 * 2)


def test_a_run_is_regraded_and_exported_when_its_domain_is_gone(shop):
    shop.run(tasks="all")
    before, policy = shop.scores(), (shop.folder / "policy.md").read_text()
    shutil.rmtree(shop.folder)
    assert (shop.regrade()[0], shop.scores()) == (0, before)
    assert "no longer at" in shop.err and len(list(shop.out.glob("calls/*/earlier-scores"))) == 3
    assert shop.command("export", "run", "--format", "tau2", "--out", "results.json")[0] == 0
    assert json.dumps(policy) in shop.out.with_name("results.json").read_text()
    assert shop.regrade("--domain", "shop")[0] == 2


@pytest.mark.parametrize(
    "flags",
    [
        ("--domain", "telecom", "--stress", "correction_in_read_back,withdrawal"),
        ("--domain", "banking_knowledge"),
    ],
)
def test_a_bundled_run_needs_no_world_after_an_upgrade(tmp_path, monkeypatch, capsys, flags):
    assert main(["run", *flags, "--limit", "2", "--out", str(tmp_path)]) == 0
    before = scores(tmp_path)
    assert all(card["passed"] and (card["knowledge"] or card["stress_fired"]) for card in before.values())
    manifest = json.loads((tmp_path / "run.json").read_text())
    manifest["domain_parts"] |= {"files": "older", "tool code": "older"}
    (tmp_path / "run.json").write_text(json.dumps(manifest))
    with monkeypatch.context() as patch:
        patch.delattr(World, "__init__")
        assert (main(["regrade", str(tmp_path)]), scores(tmp_path)) == (0, before)
    assert "has changed since this run, so what the run stores is used" in capsys.readouterr().err
    assert (main(["regrade", str(tmp_path), "--domain", flags[1]]), scores(tmp_path)) == (0, before)
    assert "since this run: tool code." in capsys.readouterr().err

    resume = ["run", *flags, "--limit", "2", "--out", str(tmp_path)]
    assert main(resume) == 0
    for path in tmp_path.glob("calls/*/expected.json"):
        stored = json.loads(path.read_text())
        stored["solution"]["end"] = {"/agent/left_by": "the older tools"}
        path.write_text(json.dumps(stored))
    assert main(resume) == 2
    assert "tool code" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("file", "old", "new", "changes", "passed"),
    [
        ("policy.md", "Bike", "Boat", ["policy"], True),
        ("data.yaml", '"48213"', '"11111"', ["data"], True),
        ("tools.py", "to another day.", "to a new day.", ["tool schemas"], True),
        ("tools.py", '{"status": "moved"}', '{"status": "done"}', ["tool code"], True),
        ("tasks.yaml", "  id: move\n", "  id: move\n  facts: [no refunds]\n", ["tasks"], False),
        (
            "tasks.yaml",
            "  id: move\n",
            "  id: move\n  facts: [no refunds]\n  persona: hard\n",
            ["tasks"],
            True,
        ),
        ("tasks.yaml", "format: 1", "format: 1  # a comment", [], True),
    ],
)
def test_regrade_says_what_changed_and_scores_by_it(shop, file, old, new, changes, passed):
    shop.run()
    before = shop.scores()
    shop.edit(file, old, new)
    status, summary = shop.regrade()
    assert (status, summary["domain_changes"], summary["conditions"][0]["passed"]) == (0, changes, passed)
    assert all(part in shop.err for part in changes) and shop.counts["write"] == 2 * len(changes)
    assert (shop.regrade("--stored")[0], shop.scores(), shop.counts) == (0, before, {})


@pytest.mark.parametrize(
    ("files", "old", "new", "why"),
    [
        (("tools.py", "tasks.yaml"), "move_booking", "reschedule_booking", "no tool named 'move_booking'"),
        (("tools.py", "tasks.yaml"), "open_shop", "open_up", "no tool named 'open_shop'"),
        (("tools.py",), '!= "booked"', '!= "open"', "its action move_booking fails"),
        (("tools.py",), WRITE, "", "no longer change anything"),
        (("tools.py",), WRITE, f'{WRITE}    booking["moved"] = True\n', "leave another state"),
        (("tools.py",), "value=True", "value=1.5", "leave another state"),
        (("tools.py",), WRITE, "    1 / 0\n", "ZeroDivisionError"),
        (("tools.py",), WRITE, "    (\n", "tools.py, line"),
    ],
)
def test_a_domain_whose_actions_fail_is_refused_before_any_score_changes(shop, files, old, new, why):
    shop.run("--agent", "idle.py:Agent")
    for file in files:
        shop.edit(file, old, new)
    assert shop.regrade("--fail-under", "100%")[0] == 2
    assert why in shop.err and "--stored" in shop.err
    assert not list(shop.out.glob("calls/*/earlier-scores"))
    assert shop.regrade("--stored", "--fail-under", "100%")[0] == 1


@pytest.mark.parametrize("is_old", [False, True])
def test_another_domain_is_refused_even_for_a_task_with_no_actions(shop, is_old):
    shop.run(tasks="ask-date")
    if is_old:
        as_an_earlier_release_left_it(shop.out)
    assert shop.regrade("--domain", "retail")[0] == 2
    assert "is not this run's domain" in shop.err and not list(shop.out.glob("calls/*/earlier-scores"))


def test_a_run_of_an_earlier_release_is_resumed_and_worked_out_again(shop):
    shop.run("--trials", "2")
    before = shop.scores()
    as_an_earlier_release_left_it(shop.out)
    shutil.rmtree(shop.out / "calls" / "move.text.1")
    assert (shop.run("--trials", "2")[0], shop.scores()) == (0, before)
    assert (shop.regrade()[0], shop.scores(), shop.counts["write"]) == (0, before, 2)
    assert shop.regrade("--stored")[0] == 2
    for file in ("tools.py", "tasks.yaml"):
        shop.edit(file, "move_booking", "reschedule_booking")
    assert (shop.regrade()[0], shop.scores()) == (2, before)


def test_edited_rules_are_picked_up_and_the_runs_own_are_kept(shop):
    def broken(*flags):
        summary = shop.regrade(*flags)[1]
        assert not shop.counts["write"] and not shop.counts["setup"]
        findings = shop.scores()["move.text.0"]["audit"]["findings"]
        return summary["domain_changes"], [finding["rule"] for finding in findings]

    (shop.folder / "rules.yaml").write_text("- {id: notice, must_say: call may be recorded}")
    shop.run()
    shop.edit("tasks.yaml", "  id: move\n", "  id: move\n  rules: [{id: own, must_say: bon voyage}]\n")
    assert broken() == (["rules"], ["notice", "own"])
    shop.edit("rules.yaml", "must_say", "never_say")
    assert broken() == (["rules"], ["own"])
    assert shop.run()[0] == 2 and "rules" in shop.err
    shutil.rmtree(shop.folder)
    assert broken() == ([], ["notice"])


def test_a_call_with_nothing_stored_waits_for_its_domain(shop):
    shop.run("--trials", "2")
    before, stored = shop.scores(), shop.out / "calls" / "move.text.1" / "expected.json"
    content = stored.read_text()
    stored.unlink()
    assert (shop.regrade("--stored")[0], shop.scores()) == (0, before)
    assert "keep their scores" in shop.err and not stored.with_name("earlier-scores").exists()
    assert (shop.regrade()[0], shop.scores(), stored.read_text()) == (0, before, content)


@pytest.mark.parametrize("name", ["score.json", "expected.json"])
def test_a_damaged_file_is_named_and_rebuilt_with_no_new_call(shop, name):
    shop.run()
    path, before = shop.out / "calls" / "move.text.0" / name, shop.scores()
    whole, log = path.read_bytes(), path.with_name("log.jsonl").read_bytes()
    for content in (b"", whole[:200], b"\x00\xff\x9d" * 99, b"[]", b'{"format": 1, "solution": 3}'):
        file_notes._noted.clear()
        path.write_bytes(content)
        assert (shop.regrade()[0], shop.scores(), path.read_bytes()) == (0, before, whole)
        assert f"{name} is damaged" in shop.err
    path.write_bytes(b"")
    path.with_name("score.json").write_bytes(b"")
    assert shop.command("report", "run")[0] == 2 and "voicebench regrade run" in shop.err
    assert (shop.run()[0], shop.scores(), path.with_name("log.jsonl").read_bytes()) == (0, before, log)
    path.write_text('{"format": 99}')
    assert shop.regrade()[0] == 2 and "Upgrade" in shop.err


def test_a_call_that_has_lost_its_score_and_its_log_is_placed_again(shop):
    shop.run()
    before = shop.scores()
    for path in [*shop.out.glob("calls/*/score.json"), *shop.out.glob("calls/*/log.jsonl")]:
        path.write_text("")
    (shop.out / "summary.json").write_text("{")
    assert shop.regrade()[0] == 3 and "placed again" in shop.err
    assert (shop.run()[0], shop.scores()) == (0, before)


@pytest.mark.parametrize("name", ["data.json.gz", "domain.json.gz"])
def test_resume_writes_a_damaged_record_of_the_domain_again(shop, name):
    shop.run("--agent", "idle.py:Agent")
    whole = (shop.out / name).read_bytes()
    (shop.out / name).write_bytes(whole[:40])
    assert shop.regrade()[0] == 2 and name in shop.err
    assert shop.run("--agent", "idle.py:Agent")[0] == 0 and f"{name} is damaged" in shop.err
    assert (shop.out / name).read_bytes() == whole


def test_damaged_answers_of_a_judge_leave_the_call_waiting_for_it(shop):
    shop.edit("tasks.yaml", "  id: move\n", "  id: move\n  assertions: [The agent is polite.]\n")
    shop.run()
    for name in ("annotations.json", "readings.json"):
        (shop.out / "calls" / "move.text.0" / name).write_text("{")
    assert (shop.regrade()[0], shop.scores()["move.text.0"]["passed"]) == (3, None)
    assert "annotations.json is damaged" in shop.err and "readings.json is damaged" in shop.err


def test_a_fact_that_follows_new_data_is_not_held_against_calls_on_the_old(shop):
    shop.run(tasks="ask-date")
    shop.edit("tasks.yaml", "March 10", "April 1")
    shop.edit("data.yaml", "bookings:", 'bookings:\n  "1": {}')
    assert shop.regrade()[1]["conditions"][0]["passed"] == 0
    shop.edit("data.yaml", "2026-03-10", "2026-04-01")
    assert shop.regrade()[1]["conditions"][0]["passed"] == 1 and "scored as the run stores" in shop.err


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("get_booking", "find_booking", "no tool named 'get_booking'"),
        ("new_date.isoformat()", "new_date.ctime()", "another state"),
    ],
)
def test_tools_that_the_logs_do_not_fit_are_refused(shop, is_old, old, new, why):
    shop.run(tasks="all")
    before = shop.scores()
    if is_old:
        as_an_earlier_release_left_it(shop.out)
    shop.edit("tools.py", old, new)
    assert (shop.regrade()[0], shop.scores()) == (2, before) and why in shop.err


@pytest.mark.parametrize("is_old", [False, True])
def test_an_order_that_differs_in_each_process_changes_no_verdict(shop, monkeypatch, is_old):
    shop.edit("tools.py", WRITE, f'{WRITE}    booking["tags"] = list(set("abcdefghijklmnopqrstuvwxyz"))\n')
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)  # so that each worker draws its own
    assert shop.run("--trials", "2", "--workers", "2")[1]["conditions"][0]["passed"] == 2
    if is_old:
        as_an_earlier_release_left_it(shop.out)
    shop.edit("policy.md", "Bike", "Boat")
    assert shop.regrade()[1]["conditions"][0]["passed"] == 2


def test_only_code_that_the_tools_import_counts_and_not_its_layout(tmp_path):
    files = {
        "tools/__init__.py": "",
        "tools/fees.py": "def fee():\n    from ..rates import table\n    return table.FEE\n",
        "rates/__init__.py": "",
        "rates/table.py": "FEE = {'late': 0}\n",
        "agent.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    before = code_shapes(tmp_path)
    (tmp_path / "agent.py").write_text("x = 1")
    (tmp_path / "rates/table.py").write_text('"""Rates."""\n\nFEE = {\n    "late": 0,  # dollars\n}\n')
    assert code_shapes(tmp_path) == before
    (tmp_path / "rates/table.py").write_text("FEE = {'late': 0.0}\n")
    assert code_shapes(tmp_path) != before


def test_resume_minds_tool_code_and_not_comments(shop):
    plan = make_plan(Settings(domain=str(shop.folder)))
    shop.out.mkdir()
    start_or_resume(plan, shop.out)
    shop.edit("tools.py", WRITE, f"\n    # Move it.\n{WRITE}")
    assert start_or_resume(plan, shop.out).manifest.calls
    shop.edit("tools.py", WRITE, "")
    with pytest.raises(InputError, match="tool code"):
        start_or_resume(plan, shop.out)


def test_a_copy_of_a_domain_forgets_what_was_solved_on_other_data(shop):
    domain = make_plan(Settings(domain=str(shop.folder))).domain
    assert domain.solutions and not replace(domain, data={}).solutions


@pytest.mark.parametrize(
    "rows", [[1, 2, 2, 3, 4], [0, 1, 2, 2, 3], [1, 2, 3], [1, 2, 2, 2, 3], [1.0, 2, 2, 3, 4], [1, 9], [7], []]
)
def test_a_patch_gives_back_the_state_that_it_was_made_from(rows):
    before, after = ({"agent": {"a/b": [{"rows": each}]}} for each in ([1, 2, 2, 3], rows))
    patch = json.loads(json.dumps(patch_between(before, after)))
    assert json.dumps(patched(before, patch)) == json.dumps(after)


def test_a_new_row_is_stored_without_its_table():
    rows = [{"id": number} for number in range(1000)]
    patch = patch_between({"agent": {"rows": rows}}, {"agent": {"rows": [*rows, {"id": "new"}]}})
    assert len(json.dumps(patch)) < 100

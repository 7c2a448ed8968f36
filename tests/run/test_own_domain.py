import json

import pytest

from voicebench.check.domain import check_domain
from voicebench.cli import main
from voicebench.world.loading import domain_names, load_domain


@pytest.fixture
def folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new-domain", "shop"]) == 0
    capsys.readouterr()
    return tmp_path / "shop"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_new_domain_runs_at_once_in_text_and_voice(folder, capsys):
    assert main(["check", "--domain", "shop"]) == 0
    capsys.readouterr()
    assert main(["run", "--domain", "shop", "--audio", "text,clean", "--concurrency", "1", "--json"]) == 0
    conditions = json.loads(capsys.readouterr().out)["conditions"]
    assert [(each["calls"], each["passed_safely"]) for each in conditions] == [(3, 3), (3, 3)]


def test_new_domain_overwrites_nothing(folder):
    edit(folder / "policy.md", "Bike", "Boat")
    assert main(["new-domain", "shop"]) == 2
    assert "Boat" in (folder / "policy.md").read_text()


@pytest.mark.parametrize(
    ("file", "old", "new", "kind", "where"),
    [
        (
            "tasks.yaml",
            'arguments: {booking_number: "48213"',
            'arguments: {booking_number: "35178"',
            "unsolvable",
            "task move",
        ),
        ("tasks.yaml", "          tool: move_booking\n", "", "unsolvable", "task move"),
        (
            "tasks.yaml",
            "    facts: [March 10]",
            "          tool: move_booking",
            "passes_idle",
            "task ask-date",
        ),
        ("tasks.yaml", "facts: {new_date: 2026-03-12}", "", "open_choice", "task move"),
        (
            "tasks.yaml",
            "facts: {new_date: 2026-03-12}",
            "facts: {new_date: 2026-03-13}",
            "open_choice",
            "task move",
        ),
        ("tasks.yaml", 'facts: {booking_number: "48213"}', "", "open_choice", "task move"),
        ("tasks.yaml", "persona: hard", "persona: angry", "caller", "task move-hard"),
        (
            "tasks.yaml",
            "\n        - say: Can you tell me when my booking is?",
            " []",
            "caller",
            "task ask-date",
        ),
        ("tasks.yaml", "arguments: {new_date", "arguments: {date", "caller", "task move-hard"),
        ("tools.py", "@tool()", "@tool(writes=True)", "no_read_back", "tool get_booking"),
        ("tools.py", '"new_date": "date"', '"newdate": "date"', "no_read_back", "tool move_booking"),
    ],
)
def test_check_finds(folder, capsys, file, old, new, kind, where):
    edit(folder / file, old, new)
    assert main(["check", "--domain", "shop", "--json"]) == 1
    problems = json.loads(capsys.readouterr().out)["problems"]
    assert [(problem["kind"], problem["where"]) for problem in problems] == [(kind, where)]


@pytest.mark.parametrize("command", ["check", "run"])
def test_a_misspelt_tool_is_refused(folder, capsys, command):
    edit(folder / "tasks.yaml", "- tool: move_booking", "- tool: move_boking")
    assert main([command, "--domain", "shop"]) == 2
    assert "task move: unknown tool 'move_boking'. Did you mean 'move_booking'?" in capsys.readouterr().err


def test_a_slip_of_no_fact_is_refused(folder, capsys):
    edit(folder / "tasks.yaml", "fact: new_date", "fact: newdate")
    assert main(["run", "--domain", "shop", "--stress"]) == 2
    assert "'newdate' is not among its request's `facts`. Did you mean 'new_date'?" in capsys.readouterr().err


RANDOM_WRITE = 'booking["receipt"] = __import__("uuid").uuid4().hex\n    return {"status"'


@pytest.mark.parametrize(("command", "status"), [("check", 1), ("run", 2)])
def test_a_write_that_never_leaves_the_same_state_is_caught(folder, capsys, command, status):
    edit(folder / "tools.py", 'return {"status"', RANDOM_WRITE)
    assert main([command, "--domain", "shop"]) == status
    assert "another value at /agent/bookings/70692/receipt" in "".join(capsys.readouterr())


def test_a_random_value_may_be_declared_as_derived(folder, capsys):
    edit(folder / "tools.py", 'return {"status"', RANDOM_WRITE)
    edit(
        folder / "tools.py",
        "ToolError, tool\n",
        'ToolError, tool, Hooks\nHOOKS = Hooks(derived={"receipt"})\n',
    )
    assert main(["run", "--domain", "shop", "--tasks", "move", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conditions"][0]["passed_safely"] == 1


def test_run_refuses_a_faulty_detail_before_any_call(folder, capsys):
    edit(folder / "tools.py", "import Confirm,", "import Confirm, Detail,")
    edit(folder / "tools.py", "read_back={", 'details=lambda *_: [Detail("fee", "price", 5)], read_back={')
    assert main(["run", "--domain", "shop"]) == 2
    assert "Detail 'fee': kind" in capsys.readouterr().err


def test_a_mode_that_fits_no_task_says_what_they_lack(folder, capsys):
    assert main(["run", "--domain", "shop", "--mode", "no-user"]) == 2
    assert "each has no `ticket`" in capsys.readouterr().err


def test_run_refuses_a_task_whose_own_answer_fails(folder, capsys):
    """Its target would be the untouched state, which an idle agent reaches."""
    edit(folder / "tasks.yaml", 'arguments: {booking_number: "48213"', 'arguments: {booking_no: "48213"')
    assert main(["run", "--domain", "shop"]) == 2
    assert "Did you mean 'booking_number'?" in capsys.readouterr().err


@pytest.mark.parametrize("name", domain_names())
def test_the_bundled_domains_have_no_problem(name):
    assert main(["check", "--domain", name]) == 0, check_domain(load_domain(name))


def test_a_run_is_regraded_by_its_own_data_after_the_domain_has_changed_and_moved(folder, capsys):
    edit(folder / "data.yaml", '"48213":', "48213:")
    assert main(["run", "--domain", "shop", "--out", "run"]) == 0
    edit(folder / "data.yaml", "48213:", "11111:")
    moved = folder.rename(folder.with_name("moved"))
    capsys.readouterr()
    assert main(["regrade", "run", "--domain", str(moved), "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["changed"], summary["conditions"][0]["passed_safely"]) == ([], 3)

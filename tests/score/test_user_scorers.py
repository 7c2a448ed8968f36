import pytest

from voicebench import api, user_code

RUN = ("run", "--domain", "telecom", "--tasks", "data-refuel,data-saver", "--workers", 1)
SCORERS = """
from voicebench.extend import Score

def wrote(log, task):
    print("noise")
    return Score(any(use.request.write for use in log.tool_uses()), f"See {task.id}.")

def turns(log, side="agent"):
    return len(log.utterances(side))

def silent(log, task):
    return None

def raises(log, task):
    return 1 / (task.id == "data-saver") > 0

def exits(log, task):
    raise SystemExit(0)

def nan(log, task):
    return float("nan")

def unordered(log, task):
    return {1, 2}

def three(log, task, more):
    return True
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text(SCORERS)
    return tmp_path / "mine.py"


def test_a_scorer_gets_the_task_and_misses_its_gate_without_changing_the_verdict(command, file, out):
    scorers = ("--scorer", f"{file}:wrote", "--scorer", f"{file}:turns")
    status, summary, _ = command(*RUN, *scorers, "--fail-on-scorer", "wrote", "--out", out)
    [condition], [gate] = summary["conditions"], summary["gates"]
    assert (status, condition["passed_safely"]) == (1, 2)
    assert gate["reason"].endswith("failed 1 of 2 calls. The first is data-saver.text.0. See data-saver.")
    cards = api.load_run(out).cards()
    assert condition["scorers"]["turns"]["mean"] == sum(card.agent_turns for card in cards) / 2


def test_regrade_runs_the_runs_scorers_again_and_adds_others(command, file, out, monkeypatch):
    monkeypatch.chdir(file.parent)
    command(*RUN, "--scorer", "mine.py:wrote", "--out", out)
    monkeypatch.chdir(out)
    monkeypatch.setattr(
        "voicebench.user_code._module_at", user_code._module_at.__wrapped__
    )  # as in a new process
    file.write_text(SCORERS.replace("Score(any", "Score(True or any") + "\nwrote.version = 2\n")
    status, summary, _ = command("regrade", out, "--scorer", f"{file}:turns", "--fail-on-scorer", "wrote")
    assert status == 0 and [each["call"] for each in summary["changed"]] == ["data-saver.text.0"]
    card = api.load_run(out).cards()[0]
    assert card.extra.keys() == {"wrote", "turns"} and card.versions["extra.wrote"] == 2


@pytest.mark.parametrize(
    ("name", "reason", "warning"),
    [
        ("silent", "It gave no verdict", None),
        ("turns", "It gave no verdict", None),
        ("raises", "It broke or did not run on 1", "ZeroDivisionError in mine.py, line 15"),
        ("exits", "It broke or did not run on 2", "SystemExit"),
        ("nan", "It broke or did not run on 2", "no NaN"),
        ("unordered", "It broke or did not run on 2", "must return JSON"),
    ],
)
def test_no_gate_is_met_by_a_scorer_that_gave_no_verdict(command, file, out, name, reason, warning):
    status, summary, _ = command(*RUN, "--scorer", f"{file}:{name}", "--fail-on-scorer", name, "--out", out)
    assert (status, summary["conditions"][0]["passed_safely"]) == (1, 2)
    assert reason in summary["gates"][0]["reason"]
    assert [warning in each for each in summary["warnings"]] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--scorer", "{}:three"], "expected a plain function"),
        (["--scorer", "{}:wrot"], "Did you mean 'wrote'"),
        (["--scorer", "gone.py:wrote"], "no such file"),
        (["--fail-on-scorer", "wrote"], "Add it with --scorer"),
        (["--scorer", "{}:wrote", "--fail-on-scorer", "wrot"], "Did you mean 'wrote'"),
    ],
)
def test_a_bad_scorer_or_gate_places_no_call(command, file, out, flags, message):
    status, _, errors = command(*RUN, *(flag.format(file) for flag in flags), "--out", out)
    assert status == 2 and message in errors and not out.exists()


def test_add_scorer_may_take_the_task_and_be_gated_on(command, out):
    run = api.run("telecom", tasks=["data-saver"], out=out)
    assert api.add_scorer(run, "named", lambda log, task: task.id == "data-saver") == {
        run.cards()[0].call: True
    }
    assert command("regrade", out, "--fail-on-scorer", "named")[0] == 0

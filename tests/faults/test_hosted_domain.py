"""Each command on the users' path, where a domain's code runs in a process of its own."""

import json
import sys
import textwrap

import gymnasium
import pytest

import voicebench.gym  # noqa: F401
from tests.imports.test_forms import AGREED, MOVE, moves
from tests.support.processes import PATIENCE, Shop, started
from voicebench.cli import main
from voicebench.run.store.folder import DOMAIN, load_run

SEGFAULT = "__import__('ctypes').string_at(0)"
KEY, KEY_FROM_A_FILE = "pk_live_7Hq2Zt9Xw4", "pk_live_3Rb8Nc5Vy1"


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


def add_code(shop, code):
    with (shop.domain / "tools.py").open("a") as tools:
        tools.write(textwrap.dedent(code))


def add_details(shop, code):
    """The write's look-up runs it, with `given` as the arguments."""
    tools = shop.domain / "tools.py"
    tools.write_text(
        tools.read_text().replace("read_back={", f"details=lambda db, given: {code} or [], read_back={{", 1)
    )


class MovesAnother:
    def __init__(self, call):
        self.call = call

    def reply(self, text):
        self.call.use_tool("move_booking", MOVE)
        self.call.hang_up()
        return "March 10."


FAILING_CHECK = """
import os, pathlib, re, time
from voicebench import isolation

isolation.HOOK_SECONDS = isolation.EXIT_SECONDS = 0.5

def fail():
    fault = min(pathlib.Path(__file__).parent.glob("*.fault"), default=None)
    if fault:
        code = fault.read_text()
        fault.unlink()
        exec(code)
"""


def test_a_check_that_fails_in_regrade_costs_one_call_until_it_is_mended(shop, command, request):
    check = """
    from voicebench.world import helper

    @helper
    def untouched(db: Store) -> bool:
        return db.peek("bookings", "48213", "date") != "2026-03-12" or bool(None)
    """
    add_code(shop, check)
    with (shop.domain / "tasks.yaml").open("a") as tasks:
        tasks.write("    checks: [{helper: untouched}]\n")
    assert command(*shop.command(5, "--agent", f"{__name__}:MovesAnother"))[0] == 0
    before = load_run(shop.out).cards()

    request.getfixturevalue("apart")
    tools = shop.domain / "tools.py"
    tools.write_text(tools.read_text().replace("bool(None)", "bool(fail())") + FAILING_CHECK)
    faults = {
        SEGFAULT: "killed by signal 11",
        "os._exit(0)": "SystemExit",
        "time.sleep(600)": "did not return within 0.5 s",
        "re.match('(a*)*b', 'a' * 99)": "hung for 1 s",
    }
    for number, code in enumerate(faults):
        (shop.domain / f"{number}.fault").write_text(code)
    assert command("regrade", shop.out)[0] == 3
    *failed, spared = load_run(shop.out).cards()
    for card, words in zip(failed, faults.values(), strict=True):
        assert (card.passed, card.cause.party) == (None, "task")
        assert words in card.unscored and "tools.py, line" in card.unscored
    assert spared == before[-1] and spared.passed is False

    assert command("regrade", shop.out)[0] == 0
    assert load_run(shop.out).cards() == before


def test_details_that_fail_in_an_import_cost_one_call(shop, tmp_path, command, apart):
    add_details(shop, f"{{'1': lambda: {SEGFAULT}, '2': exit}}.get(given['booking_number'], list)()")
    tools = shop.domain / "tools.py"  # with a class that only the domain's process knows
    words = "import enum\nclass Word(enum.StrEnum):\n    MOVE = 'move'\n\nclass Booking("
    tools.write_text(tools.read_text().replace("class Booking(", words).replace('("move"', "(Word.MOVE"))
    writes = (moves(json.dumps(MOVE | {"booking_number": number})) for number in ("1", "2", "48213"))
    (tmp_path / "in.json").write_text(
        json.dumps([{"messages": AGREED + each, "reward": 1} for each in writes])
    )

    status, summary, _ = command(
        "import", tmp_path / "in.json", "--domain", shop.domain, "--out", shop.out, "--fail-on-findings"
    )
    crashed, exited, sound = load_run(shop.out).cards()
    assert (status, summary["gates"][0]["gate"], sound.passed_safely) == (1, "unscored", True)
    assert {(card.passed, card.cause.party) for card in (crashed, exited)} == {(None, "task")}
    assert "killed by signal 11 in tools.py" in crashed.unscored and "SystemExit" in exited.unscored


def test_check_names_the_task_that_crashes_and_goes_on(shop, command, apart):
    shop.on_lookup(f"if booking == '48213': {SEGFAULT}")
    status, found, _ = command("check", "--domain", shop.domain)
    [problem] = found["problems"]
    assert (status, found["tasks"], problem["where"]) == (1, 3, "task move")
    assert "killed by signal 11 in tools.py" in problem["detail"]


def test_check_calls_an_agent_about_a_hosted_domain(shop, tmp_path, command, apart):
    (tmp_path / "mine.py").write_text(
        f"class Agent:\n def __init__(self, call): {SEGFAULT}\n def reply(): ..."
    )
    flags = ["--domain", shop.domain, "--agent", f"{tmp_path}/mine.py:Agent", "--audio", "text"]
    status, found, _ = command("check", *flags)
    assert status == 1 and "killed by signal 11 in mine.py, line 2" in found["checks"][0]["detail"]


def test_replay_loses_only_the_case_that_crashes(shop, tmp_path, command, apart):
    shop.on_lookup(f"if booking == '1': {SEGFAULT}")
    cases = [
        {
            "id": number,
            "task_id": "move",
            "steps": [{"by": "agent", "tool": "move_booking", "arguments": given}],
        }
        for number, given in enumerate([MOVE | {"booking_number": "1"}, MOVE])
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    status, replayed, err = command("replay", tmp_path / "cases.jsonl", "--domain", shop.domain)
    assert (status, replayed["id"], replayed["reward"]) == (3, "1", 1)
    assert "Case 0 is unscored, as the domain failed." in err


@pytest.mark.parametrize("words", [["list"], ["draft-task", "call.txt"], ["sweep", "--factor", "snr"]])
def test_a_domain_that_crashes_as_it_loads_is_bad_input(shop, capsys, apart, words):
    add_code(shop, SEGFAULT)
    assert main([*words, "--domain", str(shop.domain)]) == 2
    assert "shop: its process was killed by signal 11 in tools.py" in capsys.readouterr().err


def test_export_survives_the_domain_of_a_run_that_stored_no_policy(shop, capsys, request):
    main(shop.command(1, "--agent", f"{__name__}:MovesAnother"))
    (shop.out / DOMAIN).unlink()
    add_code(shop, SEGFAULT)
    request.getfixturevalue("apart")
    capsys.readouterr()
    assert main(["export", str(shop.out), "--format", "tau2"]) == 0
    assert json.loads(capsys.readouterr().out)["info"]["environment_info"]["policy"] == ""


def test_an_episode_runs_the_tools_of_a_domain_that_was_planned_apart(shop, apart):
    with gymnasium.make("voicebench/Text-v0", domain=shop.domain, tasks=("move",)) as episodes:
        episodes.reset(seed=0)
        assert "moved" in episodes.step(json.dumps({"name": "move_booking", "arguments": MOVE}))[0]


@pytest.mark.parametrize("in_process", ["", "1"])
def test_what_is_written_to_a_descriptor_is_cleaned_and_kept_out_of_the_results(shop, in_process):
    litter = f"""
    import atexit, os, subprocess
    os.environ["OTHER_API_KEY"] = "{KEY_FROM_A_FILE}"
    os.write(1, b"one \\x1b]0;title\\x07 {KEY[:9]}"), os.write(2, b"{KEY[9:]}\\n")
    subprocess.run(["echo", "two {KEY}"])
    atexit.register(os.write, 2, b"three {KEY}")
    """
    add_code(shop, litter)
    shop.on_lookup("os.write(2, f'four {os.environ[\"OTHER_API_KEY\"]}\\n'.encode())")
    with started(shop.command(1), env={"VOICEBENCH_IN_PROCESS": in_process, "SHOP_API_KEY": KEY}) as run:
        out, err = run.communicate(timeout=PATIENCE)
    assert (run.returncode, json.loads(out)["conditions"][0]["passed"]) == (0, 1)
    # Once each: the domain is imported by one process, which plans and then places the call.
    for line in (r"one \u001b]0;title\u0007 ***", "two ***", "three ***", "four ***"):
        assert err.count(line) == 1, err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_the_program_forks_its_first_worker_and_replaces_it_after_a_crash(shop, tmp_path):
    (tmp_path / "mine.py").write_text(f"def fine(log):\n return {SEGFAULT}")
    flags = ["--concurrency", 1, "--scorer", f"{tmp_path}/mine.py:fine"]
    is_a_fork = "'voicebench.cli.results' in __import__('sys').modules"
    shop.on_lookup(f"if {is_a_fork}: {SEGFAULT}")
    with started(shop.command(2, *flags), env={"VOICEBENCH_IN_PROCESS": ""}) as run:
        run.communicate(timeout=PATIENCE)
    crashed, sound = load_run(shop.out).cards()
    assert (run.returncode, crashed.cause.party, sound.passed) == (3, "task", True)
    assert "killed by signal 11 in tools.py" in crashed.unscored
    assert "killed by signal 11 in mine.py" in sound.scorers["fine"].error  # and not in the worker

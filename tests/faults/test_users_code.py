"""A user's agent, domain or scorer exits, crashes, hangs or litters, and costs at most its call."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support.processes import PATIENCE, Shop, started
from voicebench import api, isolation
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.run.store.folder import load_run
from voicebench.score.user_scorers import load_scorers
from voicebench.user_code import check_factory
from voicebench.world.loading import load_domain
from voicebench.world.world import DomainCrash, World

SEGFAULT = "__import__('ctypes').string_at(0)"
KEY = "pk_live_7Hq2Zt9Xw4"


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    return Shop(tmp_path)


UNRULY = f"""
import asyncio, itertools, os, pathlib, subprocess, threading, time
from concurrent.futures import ThreadPoolExecutor

HOME = pathlib.Path(__file__).parent
LOCK = threading.Lock()
NOTES = open(HOME / "notes.txt", "a")
os.write(1, b"importing\\n")


class Agent:
    def __init__(self, call):
        self.number = next(n for n in itertools.count() if not (HOME / f"{{n}}.call").exists())
        (HOME / f"{{self.number}}.call").touch()
        assert pathlib.Path.cwd() == HOME and not LOCK.locked()

    def reply(self, text):
        return [self.litter, self.interrupt, self.exit, self.crash, self.hang, self.litter][self.number]()

    def litter(self):
        os.chdir("/")
        NOTES.write(f"{{self.number}}")
        subprocess.run(["echo", "\\x1b]0;title\\x07", os.environ["SHOP_API_KEY"]])
        self.pool = ThreadPoolExecutor(1)
        self.pool.submit(time.sleep, 3600)

    async def interrupt(self):
        raise KeyboardInterrupt

    def exit(self):
        os._exit(0)

    def crash(self):
        {SEGFAULT}

    def hang(self):
        with LOCK:
            time.sleep(3600)
"""


def test_each_fault_of_an_agent_costs_its_own_call(tmp_path, monkeypatch, capsys, apart):
    (tmp_path / "unruly.py").write_text(UNRULY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOP_API_KEY", KEY)
    flags = {"limit": 1, "trials": 6, "concurrency": 1, "limits": {"reply_seconds": 2}}
    run = api.run("telecom", agent="unruly.py:Agent", out="run", **flags)

    endings = [run.log(card.call).ended for card in run.cards()]
    assert {(card.scored, card.cause.party) for card in run.cards()} == {(True, "agent")}
    assert [end.reason for end in endings] == ["silence", *["agent_error"] * 3, "silence", "silence"]
    assert "KeyboardInterrupt in unruly.py" in endings[1].detail and "SystemExit" in endings[2].detail
    assert "killed by signal 11 in unruly.py, line 34" in endings[3].detail
    assert "empty replies" in endings[5].detail and (tmp_path / "notes.txt").read_text().endswith("5")
    output = capsys.readouterr()
    assert output.out == "" and r"\u001b]0;title\u0007 ***" in output.err


def test_a_voice_call_whose_agent_ends_the_process_from_its_own_thread_is_failed(tmp_path, apart, out):
    agent = """
    import os, threading
    class Agent:
        def __init__(self, call): self.frames = 0
        def hear(self, frame):
            self.frames += 1
            if self.frames == 30: threading.Thread(target=os._exit, args=[0]).start()
    """
    (tmp_path / "mine.py").write_text(textwrap.dedent(agent))
    flags = {"limit": 1, "audio": "clean", "max_lateness_ms": 600_000}
    [card] = api.run("telecom", agent=f"{tmp_path}/mine.py:Agent", out=out, **flags).cards()
    assert (card.passed, card.cause.party) == (False, "agent") and "status 0" in card.cause.sentence


def test_a_domain_that_crashes_a_shared_worker_loses_only_that_call(shop, apart):
    shop.on_lookup(f"if booking == '70692': {SEGFAULT}")
    crashed, sound = sorted(
        api.run(shop.domain, tasks="ask-date,move", concurrency=2, out=shop.out).cards(),
        key=lambda card: card.task,
    )
    assert (crashed.scored, crashed.cause.party, sound.passed) == (False, "task", True)
    assert "killed by signal 11 in tools.py" in crashed.unscored


def test_a_domain_that_crashes_as_it_is_planned_is_bad_input(shop, apart):
    shop.on_lookup(SEGFAULT)
    with pytest.raises(InputError, match=r"shop: its process was killed by signal 11 in tools\.py"):
        api.run(shop.domain, tasks="move", out=shop.out)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import os\nos._exit(0)", "ended with status 0 in mine.py, line 2"),
        (SEGFAULT, "killed by signal 11 in mine.py, line 1"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        (
            "import re, voicebench.isolation as it\nit.end_unless_told_again(1)\n"
            "re.match('(a*)*b', 'a' * 99)",
            "hung for 1 s in mine.py, line 3",
        ),
    ],
)
def test_an_agent_that_ends_its_import_is_bad_input(tmp_path, apart, code, words):
    (tmp_path / "mine.py").write_text(code)
    with pytest.raises(InputError, match=words):
        check_factory(f"{tmp_path}/mine.py:Agent")


def test_an_agent_that_the_program_has_imported_keeps_its_state(shop, apart):
    api.run(shop.domain, tasks="ask-date", agent=f"{__name__}:Counted", out=shop.out)
    assert Counted.calls == 1


class Counted:
    calls = 0

    def __init__(self, call):
        Counted.calls += 1

    def reply(self, text):
        return ""


def test_a_scorer_that_ends_its_process_costs_only_its_result(shop, tmp_path, monkeypatch):
    run = api.run(shop.domain, tasks="ask-date", trials=2, out=shop.out)
    monkeypatch.delenv(isolation.IN_PROCESS)
    (tmp_path / "mine.py").write_text(
        "import os\ndef fine(log):\n return log.started.trial > 0 or os._exit(0)"
    )
    [scorer] = load_scorers([f"{tmp_path}/mine.py:fine"])
    ended, passed = (
        scorer.apply(card, run.log(card.call), run.tasks[card.task]).scorers["fine"] for card in run.cards()
    )
    assert "ended with status 0 in mine.py, line 3" in ended.error and passed.passed


@pytest.mark.parametrize("code", ["os._exit(0)", "raise KeyboardInterrupt"])
def test_a_tool_that_exits_is_the_tasks_fault(shop, code):
    shop.on_lookup(code)
    [card] = api.run(shop.domain, tasks="ask-date", out=shop.out).cards()
    assert (card.scored, card.cause.party) == (False, "task")


def test_details_that_hang_end_only_their_call(shop, tmp_path):
    tools = shop.domain / "tools.py"
    hang = "details=lambda db, given: given['booking_number'] == '1' and __import__('time').sleep(60) or [],"
    tools.write_text(tools.read_text().replace("read_back={", f"{hang} read_back={{", 1))
    agent = """
    class Agent:
        def __init__(self, call): self.call = call
        def reply(self, text):
            self.call.use_tool("move_booking", {"booking_number": "1", "new_date": "2026-03-12"})
    """
    (tmp_path / "mine.py").write_text(textwrap.dedent(agent))
    flags = {"agent": f"{tmp_path}/mine.py:Agent", "limits": {"tool_seconds": 2}}
    [card] = api.run(shop.domain, tasks="ask-date", out=shop.out, **flags).cards()
    assert card.cause.party == "task" and "details of move_booking did not return" in card.unscored


def test_any_hook_of_a_domain_has_a_limit_and_cannot_move_us(shop, monkeypatch):
    domain, folder = load_domain(shop.domain), Path.cwd()
    world = World(domain, domain.task("ask-date"))
    shop.on_lookup("os.chdir('/'); time.sleep(60)")
    monkeypatch.setattr(isolation, "HOOK_SECONDS", 0.5)
    with pytest.raises(DomainCrash, match=r"line \d+: the code did not return within 0\.5 s"):
        world.run("agent", "get_booking", {"booking_number": "70692"})
    assert Path.cwd() == folder


def test_the_program_prints_only_json_and_exits_whatever_a_domain_leaves_behind(shop):
    litter = """
    import atexit, os, sys, threading, time
    print("one"), os.write(1, b"two"), sys.__stdout__.write("three"), atexit.register(print, "four")
    threading.Thread(target=lambda: [print("five") or time.sleep(0.1) for _ in range(9999)]).start()
    os.chdir("/")
    """
    with (shop.domain / "tools.py").open("a") as tools:
        tools.write(textwrap.dedent(litter))
    with started(shop.command(1, "--junit", os.path.relpath(shop.out / "junit.xml"))) as run:
        out, err = run.communicate(timeout=PATIENCE)
    assert (run.returncode, json.loads(out)["conditions"][0]["passed"]) == (0, 1)
    assert all(word in err for word in ("one", "two", "three", "four", "five"))
    assert (shop.out / "junit.xml").exists()


def test_a_missed_gate_keeps_its_status_when_the_reader_has_gone(shop):
    assert main(shop.command(1, "--agent", f"{__name__}:Mute")) == 0
    assert not load_run(shop.out).cards()[0].passed
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "voicebench", "regrade", shop.out, "--fail-under", "90%"]
    assert subprocess.run(command, stdout=writing, stderr=writing, timeout=PATIENCE).returncode == 1
    os.close(writing)


class Mute:
    def __init__(self, call): ...
    def reply(self, text): ...

import json
import os
import signal

import psutil
import pytest

from tests.support.processes import Shop, ending, started, wait_for
from voicebench.cli import main
from voicebench.run.store.folder import load_run


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


@pytest.mark.parametrize("workers", [1, 2])
def test_as_many_calls_run_at_once_as_were_asked_for(shop, capsys, workers):
    shop.on_lookup("while len(list(desk.glob('*.lookup'))) < 24: time.sleep(0.1)")
    assert main(shop.command(24, "--concurrency", 24, "--workers", workers)) == 0
    assert json.loads(capsys.readouterr().out)["conditions"][0]["passed"] == 24
    assert len({lookup["pid"] for lookup in shop.lookups()}) == workers


def test_a_killed_workers_calls_are_placed_again(shop):
    shop.hold_after(0)
    with started(shop.command(6, "--workers", 2, "--concurrency", 4)) as run:
        wait_for(lambda: len(shop.lookups()) == 4)
        os.kill(shop.lookups()[0]["pid"], signal.SIGKILL)
        shop.release()
        status, summary, err = ending(run)
    assert (status, summary["passed"], len(shop.lookups())) == (0, 6, 8)
    assert err.count("is placed again. Its worker was killed by signal 9.") == 2


def test_a_call_that_kills_every_worker_is_given_up_and_the_others_are_not(shop, capsys):
    shop.on_lookup("if booking == '70692': os.kill(os.getpid(), 9)")
    flags = ["--tasks", "ask-date,move", "--workers", 2, "--concurrency", 2]
    assert main(shop.command(1, *flags)) == 3
    assert (
        "ask-date.text.0 is given up after 3 tries. Its worker was killed by signal 9."
        in capsys.readouterr().err
    )
    assert [(card.task, card.passed) for card in load_run(shop.out).cards()] == [("move", True)]


def test_a_killed_reference_agent_is_the_harnesss_fault_and_is_started_again(shop):
    shop.hold_after(1)
    with started(shop.command(3, "--concurrency", 1)) as run:
        wait_for(lambda: len(shop.lookups()) == 2)
        [agent] = psutil.Process(run.pid).children()
        agent.kill()
        shop.release()
        status, summary, _ = ending(run)
    assert (status, summary["passed"]) == (0, 3)
    broken = json.loads((shop.out / "attempts/ask-date.text.1.try1/score.json").read_text())
    assert (broken["passed"], broken["cause"]["party"]) == (None, "harness")


def test_a_tool_that_prints_or_reads_does_not_disturb_its_worker(shop, capsys):
    shop.on_lookup("import sys\nprint('{}', flush=True)\nsys.stdin.read()")
    assert main(shop.command(4, "--workers", 2, "--concurrency", 2)) == 0
    assert json.loads(capsys.readouterr().out)["conditions"][0]["passed"] == 4

import os
import random
import shutil
import signal

import pytest

from benchmarks.kill_resume import kill_and_resume
from tests.support.processes import TEMPLATE, Shop, ending, started, wait_for
from voicebench import api
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.run.plan import make_plan
from voicebench.run.resume import start_or_resume
from voicebench.run.settings import Settings
from voicebench.run.store.opening import new_folder


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


@pytest.mark.parametrize(
    ("number", "workers"),
    [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 1), (signal.SIGKILL, 2)],
    ids=["ctrl-c", "ctrl-c-workers", "sigterm", "sigkill-workers"],
)
def test_a_stopped_run_leaves_nothing_behind_and_resumes(shop, capsys, number, workers):
    shop.hold_after(3)
    with started(shop.command(8, "--workers", workers, "--concurrency", 2)) as run:
        wait_for(lambda: len(shop.lookups()) == 5)
        assert main(shop.command(8)) == 2
        assert "another voicebench is writing here" in capsys.readouterr().err
        os.killpg(run.pid, number)
        status, summary, err = ending(run)
    if number != signal.SIGKILL:
        assert (status, summary["calls"], summary["passed"]) == (130, 8, 3)
        assert f"--out {shop.out}" in err
    finished = shop.filed()

    shop.release()
    assert main(shop.command(8)) == 0
    assert "3 of 8 calls are already done" in capsys.readouterr().err
    assert len(finished) == 3 and finished.items() <= shop.filed().items()
    assert len(shop.lookups()) == 8 + 2
    assert len(list(shop.out.glob("attempts/*/log.jsonl"))) == 2


def test_a_run_killed_at_random_moments_ends_as_an_unbroken_one(tmp_path):
    flags = ["--domain", str(TEMPLATE), "--tasks", "all", "--trials", "8"]
    result = kill_and_resume(flags, tmp_path, 3, random.Random(0))
    assert (result["calls"], result["placed twice"], result["scores that differ"]) == (24, [], [])


def test_a_call_that_finished_but_was_not_yet_filed_is_not_placed_twice(shop):
    main(shop.command(2))
    finished = shop.filed()
    (shop.out / "calls/ask-date.text.1").rename(shop.out / "attempts/ask-date.text.1.try1")
    assert main(shop.command(2)) == 0
    assert (shop.filed(), len(shop.lookups())) == (finished, 2)


def test_an_attempt_whose_log_was_cut_anywhere_is_placed_again(shop):
    main(shop.command(1))
    log = shop.filed()["ask-date.text.0"]
    shutil.rmtree(shop.out / "calls")
    for number, length in enumerate((0, 9, len(log) // 2, len(log) - 3), 1):
        (attempt := shop.out / f"attempts/ask-date.text.0.try{number}").mkdir()
        (attempt / "log.jsonl").write_bytes(log[:length])
    assert main(shop.command(1)) == 0
    assert len(list(shop.out.glob("attempts/*"))) == 4


@pytest.mark.parametrize(
    "left", [[], [".lock", ".data.json.gz.0a.tmp"], ["data.json.gz", ".run.json.0a.tmp"]]
)
def test_a_run_that_was_killed_as_it_began_starts_afresh(tmp_path, left):
    for name in left:
        (tmp_path / name).write_text("{")
    run = start_or_resume(make_plan(Settings(domain=str(TEMPLATE))), tmp_path)
    assert "bookings" in run.domain_data()["agent"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 4}, "seed was 0 and is now 4"),
        ({"agent": "reference:mute"}, 'agent was "reference" and is now "reference:mute"'),
        ({"limits": {"silence_seconds": 5}}, "limits.silence_seconds was 30"),
        (("policy.md", "booking", "visit"), r"domain has changed \(policy\)"),
        (("tools.py", '!= "booked"', '== "done"'), r"domain has changed \(tool code\)"),
        (("tasks.yaml", "March 10", "March 11"), "tasks have changed, first ask-date"),
        (("room.toml", "10", "20"), "audio profile room has changed"),
    ],
)
def test_a_change_is_refused_by_name(shop, change, message):
    (shop.domain / "room.toml").write_text("[noise]\nsnr_db = 10")
    settings = {"domain": str(shop.domain), "audio": [str(shop.domain / "room.toml")]}
    shop.out.mkdir()
    start_or_resume(make_plan(Settings(**settings)), shop.out)
    if isinstance(change, tuple):
        path = shop.domain / change[0]
        path.write_text(path.read_text().replace(*change[1:]))
    else:
        settings |= change
    with pytest.raises(InputError, match=message):
        start_or_resume(make_plan(Settings(**settings)), shop.out)


@pytest.mark.parametrize("domain", ["telecom", "retail", "airline", "banking_knowledge"])
def test_unchanged_settings_are_never_refused(tmp_path, domain):
    stress = () if domain == "banking_knowledge" else ("all",)
    plan = make_plan(Settings(domain=domain, audio=("text", "realistic"), stress=stress))
    assert start_or_resume(plan, tmp_path).manifest.calls == start_or_resume(plan, tmp_path).manifest.calls


def test_other_files_are_never_written_over(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        api.run(TEMPLATE, out=tmp_path)
    with pytest.raises(InputError, match="a file is in the way"):
        api.run(TEMPLATE, out=tmp_path / "notes.txt")


def test_runs_that_begin_together_get_a_folder_each(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len({new_folder("shop") for _ in range(3)}) == 3

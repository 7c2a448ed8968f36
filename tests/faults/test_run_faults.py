"""Faults that are no agent's: the call is unscored, the right party is named, and nothing is lost."""

import json
import socket

import pytest

from tests.support.processes import Shop, can_mount, ending, started, with_empty_disk
from voicebench import api
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.log.call_log import read_log
from voicebench.run.plan import make_plan
from voicebench.run.pools.dispatcher import Watcher
from voicebench.run.runner import execute
from voicebench.run.settings import RunOptions, Settings
from voicebench.run.store.folder import load_run, read_card
from voicebench.score import card as cards


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


def test_a_run_that_never_connects_gives_up_early(shop, capsys):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{unused.getsockname()[1]}"
        assert main(shop.command(1000, "--agent", url, "--concurrency", 1)) == 3
    out, err = capsys.readouterr()
    [condition] = json.loads(out)["conditions"]
    assert (condition["calls"], condition["scored"]) == (1000, 0)
    assert "5 calls in a row never connected" in err
    assert err.count("nothing is listening") == 1 and err.index("nothing is listening") < err.index(
        "[2/1000]"
    )
    assert [card.cause.kind for card in load_run(shop.out).cards()] == ["never_connected"] * 5


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise OSError(28, 'of its own')", "OSError"),
        ("raise SystemExit(1)", "SystemExit"),
        ("time.sleep(3600)", "did not return within 3 s"),
    ],
)
def test_a_broken_tool_costs_one_call_which_resuming_places_again(shop, code, words):
    shop.on_lookup(f"if number == 1: {code}")
    settings = {"tasks": "ask-date", "trials": 2, "out": shop.out, "limits": {"tool_seconds": 3}}
    broken, sound = api.run(shop.domain, concurrency=1, **settings).cards()
    assert (broken.scored, broken.cause.party, sound.passed) == (False, "task", True)
    assert words in broken.unscored
    if words == "ZeroDivisionError":
        assert [card.passed for card in api.run(shop.domain, **settings).cards()] == [True, True]
        assert [read_card(path) for path in shop.out.glob("attempts/*/score.json")] == [broken]


def test_a_task_whose_own_action_hangs_is_refused(shop):
    shop.on_lookup("time.sleep(3600)")
    with pytest.raises(InputError, match="task move: its set-up and actions did not return"):
        api.run(shop.domain, tasks="move", out=shop.out, limits={"tool_seconds": 0.1})


def test_a_call_that_crashes_a_scorer_is_kept_and_scored_later(shop, monkeypatch):
    audit = cards.audit_scorer.audit
    with monkeypatch.context() as patch:
        patch.setattr(
            cards.audit_scorer, "audit", lambda log, **more: [audit][log.started.trial](log, **more)
        )
        assert main(shop.command(2)) == 3
    sound, crashed = load_run(shop.out).cards()
    assert (sound.passed, crashed.scored, crashed.cause.party) == (True, False, "harness")
    assert "IndexError" in crashed.unscored

    assert main(shop.command(2)) == 0
    assert len(shop.lookups()) == 2


@pytest.mark.parametrize("flags", [(), ("--workers", 2, "--concurrency", 2)], ids=["alone", "workers"])
def test_a_full_disk_stops_the_run_and_damages_no_call(shop, tmp_path, flags):
    if not can_mount():
        pytest.skip("this system gives a process no mounts of its own")
    shop.out.mkdir()
    keep = f'"$@"; status=$?; cp -r "$0" "{tmp_path}/kept"; exit $status'
    with started(shop.command(40, *flags), prefix=with_empty_disk(shop.out, "100k", keep)) as run:
        status, _, err = ending(run)
    assert status == 2 and "The disk is full" in err
    (tmp_path / "kept").replace(shop.out)
    kept = load_run(shop.out)
    assert 0 < len(shop.filed()) == len(kept.finished()) < 40
    assert all(card.passed and kept.log(card.call).ended for card in kept.cards())
    assert main(shop.command(40)) == 0


def test_a_recording_that_cannot_be_written_stops_the_run(shop):
    # A limit on file size stands in for the disk. Python would cache half of a module under it.
    limit = ["sh", "-c", 'ulimit -f 80 && PYTHONDONTWRITEBYTECODE=1 exec "$@"', "sh"]
    agent = shop.domain / "quiet.py"
    agent.write_text("class Agent:\n def __init__(self, call): ...\n def hear(self, frame): ...")
    with started(shop.command(1, "--audio", "noisy", "--agent", f"{agent}:Agent"), prefix=limit) as run:
        status, _, err = ending(run)
    assert status == 2 and "so the run stopped" in err
    assert shop.filed() == {}


def test_a_log_opens_wherever_it_is_cut(shop, tmp_path):
    main(shop.command(1))
    whole, cut = shop.filed()["ask-date.text.0"], tmp_path / "cut.jsonl"
    for length in range(whole.index(b"\n"), len(whole) - 1, 7):
        cut.write_bytes(whole[:length])
        log = read_log(cut)
        assert len(log.events) == whole[: length + 1].count(b"\n")
        assert cards.why_unscored(log) == "The log was cut off before the call ended."


class Notes(Watcher):
    def __init__(self):
        self.notes = []

    def noted(self, message):
        self.notes.append(message)


def test_a_machine_that_falls_behind_slows_down_and_blames_no_agent(shop):
    agent = shop.domain / "quiet.py"
    agent.write_text("class Agent:\n def __init__(self, call): ...\n def hear(self, frame): ...")
    settings = Settings(
        domain=str(shop.domain),
        tasks=("ask-date",),
        trials=4,
        audio=("clean",),
        agent=f"{agent}:Agent",
        limits={"call_seconds": 0.2, "lateness_ms": 0},  # which no machine can keep
    )
    watcher = Notes()
    result = execute(make_plan(settings), RunOptions(out=str(shop.out), concurrency=4, workers=1), watcher)

    lowered = [note[-16:] for note in watcher.notes if "cannot keep up" in note]
    assert lowered == ["--concurrency 2.", "--concurrency 1."]
    assert result.given_up == "This machine fell behind the clock in 9 calls in a row, even one at a time."
    attempts = [read_card(path) for path in shop.out.glob("*/*/score.json")]
    assert len(attempts) >= 4 + 1 + 9
    assert {(card.scored, card.cause.party, card.cause.kind) for card in attempts} == {
        (False, "harness", "late")
    }

import shutil
import signal
import subprocess
import sys
import threading

import pytest

from tests.support.chat_mock import chat_server, use_server
from tests.support.processes import Shop, ending, started, wait_for
from tests.support.reader_mock import informs, numbered
from tests.support.stored_runs import store_run
from voicebench import api
from voicebench.cli import main
from voicebench.run.store.attempts import PENDING, abandon_attempt, begin_attempt, ended_attempts

_KILLED_AFTER = """
import os, signal, sys
from voicebench.cli import main
from voicebench.log.call_log import CallLog

def add(log, event, add=CallLog.add):
    event = add(log, event)
    if log._file and type(event).__name__ == sys.argv[1]:
        os.kill(os.getpid(), signal.SIGKILL)
    return event

CallLog.add = add
main(sys.argv[2:])
"""


def test_a_call_that_had_ended_is_not_placed_again_and_keeps_its_readings(tmp_path, monkeypatch):
    shop, audited, go_on = Shop(tmp_path), [], threading.Event()

    def reader(request):
        """Leaves the caller to its rules. Reads all but the first turn, and holds the second try."""
        if not any("call_ended" in log.read_text() for log in shop.out.glob("attempts/*/log.jsonl")):
            return "{}"
        audited.append([*numbered(request)])
        if len(audited) == 1:
            return informs(request).replace('"1"', '"0"')
        go_on.wait()
        return informs(request)

    with chat_server(reader=reader) as server:
        use_server(monkeypatch, server)
        command = shop.command(1, "--reader", "chat:reader")
        try:
            with started(command) as run:
                wait_for(lambda: len(audited) == 2)
                run.kill()
                ending(run)
        finally:
            go_on.set()
        assert main(command) == 0

    [card] = api.load_run(shop.out).cards()
    assert (card.passed, card.unread_turns, len(shop.lookups())) == (True, 0, 1)
    assert audited[1:] == [[1], [1]]
    assert not list(shop.out.rglob(PENDING))


@pytest.mark.parametrize(("last_event", "lookups"), [("CallEnded", 1), ("ToolFinished", 2)])
def test_the_log_alone_says_whether_a_killed_call_had_ended(tmp_path, last_event, lookups):
    shop = Shop(tmp_path)
    killed = subprocess.run([sys.executable, "-c", _KILLED_AFTER, last_event, *shop.command(1)])
    assert killed.returncode == -signal.SIGKILL
    assert main(shop.command(1)) == 0

    [card] = api.load_run(shop.out).cards()
    assert (card.passed, len(shop.lookups())) == (True, lookups)


def test_a_call_that_a_signal_may_have_ended_is_not_taken_up(tmp_path):
    run = store_run(tmp_path / "run", {"noisy": "S"})
    [call] = run.manifest.calls
    ((attempt := begin_attempt(run, call)) / PENDING).touch()
    assert ended_attempts(run) == {}
    shutil.copy(run.folder(call.id) / "log.jsonl", attempt)
    assert ended_attempts(run) == {call.id: attempt}
    abandon_attempt(attempt)
    assert ended_attempts(run) == {}

"""The command line as a real process, on a small domain whose look-up tool can be watched and held."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

import voicebench

TEMPLATE = Path(voicebench.__file__).parent / "world" / "template"
PATIENCE = 200  # seconds; reached only when a test is about to fail

_WATCH = """
def _watch(booking):
    import itertools, json, os, pathlib, time

    desk = pathlib.Path({desk!r})
    for number in itertools.count(1):
        try:
            with (desk / f"{{number}}.lookup").open("x") as note:
                json.dump({{"pid": os.getpid(), "file": __file__}}, note)
            break
        except FileExistsError:
            pass
    while any(number > int(hold.stem) for hold in desk.glob("*.hold")):
        time.sleep(0.02)
    if (desk / "then.py").exists():
        exec((desk / "then.py").read_text())


"""
_FIRST_LINE = '    bookings: Table[Booking] = db.table("bookings")\n'


class Shop:
    """Each call of the task `ask-date` makes one look-up, and neither planning nor scoring makes any."""

    def __init__(self, root, domain=None):
        self.domain, self.out, self._desk = domain or root / "shop", root / "run", root / "desk"
        self._desk.mkdir()
        shutil.copytree(TEMPLATE, self.domain)
        tools = (self.domain / "tools.py").read_text()
        assert _FIRST_LINE in tools
        tools = tools.replace(_FIRST_LINE, f"    _watch(booking_number)\n{_FIRST_LINE}")
        (self.domain / "tools.py").write_text(tools + _WATCH.format(desk=str(self._desk)))

    def command(self, calls, *flags):
        fixed = ["--domain", self.domain, "--tasks", "ask-date", "--out", self.out, "--json"]
        return [str(part) for part in ("run", *fixed, "--trials", calls, *flags)]

    def hold_after(self, lookups):
        (self._desk / f"{lookups}.hold").touch()

    def release(self):
        for hold in self._desk.glob("*.hold"):
            hold.unlink()

    def on_lookup(self, code):
        """The tool runs this, with `booking`, and `number` counting from 1."""
        (self._desk / "then.py").write_text(code)

    def lookups(self):
        paths = sorted(self._desk.glob("*.lookup"), key=lambda path: int(path.stem))
        return [json.loads(text) for path in paths if (text := path.read_text())]

    def filed(self):
        return {path.parent.name: path.read_bytes() for path in self.out.glob("calls/*/log.jsonl")}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def kill_tree(pid):
    with suppress(psutil.NoSuchProcess):
        for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@contextmanager
def started(arguments, *, prefix=(), env=None):
    """In a process group of its own, as in a terminal."""
    command = [*prefix, sys.executable, "-m", "voicebench", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, env=os.environ | (env or {}), **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                kill_tree(process.pid)


def ending(process):
    """Status, summary and messages. An orphan would hold the pipe open, and so fail this."""
    out, err = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in err, err
    return process.returncode, json.loads(out)["conditions"][0] if out else None, err


def can_mount():
    """Whether a process can have mounts that no other sees."""
    probe = ["unshare", "--map-root-user", "--mount", "true"]
    return bool(shutil.which("unshare")) and subprocess.run(probe, capture_output=True).returncode == 0


def with_empty_disk(folder, size, then='exec "$@"'):
    """A prefix for a command, which alone sees a fresh disk of this size at `folder`."""
    script = f'mount -t tmpfs -o size={size} tmpfs "$0" && {then}'
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(folder)]

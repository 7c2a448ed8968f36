import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.needs import missing
from voicebench import isolation, redaction
from voicebench.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
# A process for each test's agent and domain would add minutes. The fixture `apart` asks for them.
os.environ.setdefault(isolation.IN_PROCESS, "1")


@pytest.fixture(autouse=True)
def no_earlier_secrets():
    redaction._known.cache_clear()


@pytest.fixture
def apart(monkeypatch):
    """Users' code gets its own processes, as it does for users."""
    monkeypatch.delenv(isolation.IN_PROCESS)


@pytest.fixture(scope="session")
def tau_dir():
    """The folder with the official tau-bench data (`data/`), recorded cases and trajectories."""
    folder = os.environ.get("VOICEBENCH_TAU_DIR")
    if not folder or not Path(folder).is_dir():
        missing("VOICEBENCH_TAU_DIR does not name the tau-bench data")
    return Path(folder)


@pytest.fixture
def command(capsys):
    def command(*arguments):
        status = main([*map(str, arguments), "--json"])
        output = capsys.readouterr()
        return status, json.loads(output.out or "{}"), output.err

    return command


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"

import json

import pytest

from voicebench.cli import main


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

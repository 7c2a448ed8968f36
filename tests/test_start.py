import runpy
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("asked", "installed"),
    [
        (["", ""], ["."]),
        (["[test]", ""], [".[test]"]),
        (["", "[test]"], [".", ".[test]"]),
    ],
)
def test_pip_runs_only_for_what_is_missing_or_has_changed(tmp_path, monkeypatch, asked, installed):
    script = shutil.copy(Path(__file__).parents[1] / "start.py", tmp_path)
    start = runpy.run_path(script)
    start["PYTHON"].parent.mkdir(parents=True)
    start["PYTHON"].touch()
    targets = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: targets.append(command[-1]))
    for version in ("one", "two"):
        (tmp_path / "pyproject.toml").write_text(version)
        for extras in asked:
            start["install"](extras)
    assert targets == installed * 2

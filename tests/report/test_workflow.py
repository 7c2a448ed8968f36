"""The shell steps of the sample workflow, run here in text. Only `gh` is a stand-in."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import yaml

SAMPLE = Path(__file__).parents[2] / "samples" / "github-actions.yml"
WORKFLOW = yaml.safe_load(SAMPLE.read_text())
STEPS = {step["name"]: step["run"] for step in WORKFLOW["jobs"]["calls"]["steps"] if "run" in step}

GH = """#!/bin/bash
case "$2" in
  list) if [ -d "$ARTIFACT" ]; then echo 7; fi ;;
  download) [ "$3" = 7 ] && cp -r "$ARTIFACT" "${@: -1}" ;;
esac
"""
VOICEBENCH = f"""#!/bin/bash
if [ "$1" = serve ]; then set -- "$@" $FLAW; fi
exec "{sys.executable}" -m voicebench "$@"
"""


@pytest.fixture
def job(tmp_path):
    """Runs a job in a folder of its own, and returns the exit status of each step and the job summary."""
    (tools := tmp_path / "bin").mkdir()
    for name, script in {"gh": GH, "voicebench": VOICEBENCH}.items():
        (tools / name).write_text(script)
        (tools / name).chmod(0o755)
    groups = []

    def run(name, flaw=""):
        (temp := tmp_path / name).mkdir()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        env = os.environ | WORKFLOW["env"] | {"AUDIO": "text", "TRIALS": "1", "PORT": str(port), "FLAW": flaw}
        env |= {"PATH": f"{tools}{os.pathsep}{env['PATH']}", "ARTIFACT": str(tmp_path / "main" / "run")}
        env |= {"RUNNER_TEMP": str(temp), "GITHUB_STEP_SUMMARY": str(temp / "job.md"), "GITHUB_WORKFLOW": "v"}
        statuses = []
        for step in [script for title, script in STEPS.items() if title != "Install voicebench"]:
            shell = subprocess.Popen(["bash", "-eo", "pipefail", "-c", step], env=env, start_new_session=True)
            groups.append(shell.pid)
            statuses.append(shell.wait())
        return statuses, (temp / "job.md").read_text()

    yield run
    for group in groups:
        with suppress(ProcessLookupError):
            os.killpg(group, signal.SIGKILL)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_a_sound_agent_makes_the_baseline_and_a_broken_one_misses_the_gate(job, tmp_path):
    statuses, summary = job("main")
    assert statuses == [0, 0, 0, 0] and "No baseline" in summary and "| 3 of 3 | 3 (100%)" in summary
    statuses, summary = job("pull", "--flaw false_success")
    assert statuses == [0, 0, 1, 0] and "No baseline" not in summary
    assert "| fail-on-flip | text | MISSED |" in summary and "data-refuel went from" in summary
    assert (tmp_path / "pull" / "run" / "junit.xml").exists()
